"""Lady Cadogan's games in notebooks/examples."""

import importlib
import json
import random
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import cards
from cards.coach.games import advice_for
from cards.core.move import Carry
from cards.environment import NOTEBOOKS
from cards.launch.bundle import pack
from cards.launch.chapters import copy_book
from cards.table.layouts import lay_out
from cards.table.view import gestures, speech
from cards.table.view.layout import Spot, Viewport

FILES = sorted((NOTEBOOKS / "examples").glob("*.py"))
GAMES = {
    name: value
    for path in FILES
    for name, value in vars(importlib.import_module(f"notebooks.examples.{path.stem}")).items()
    if isinstance(value, type)
}
WINS = json.loads((Path(__file__).parents[1] / "data" / "example-wins.json").read_text())
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def random_game(game, number, length):
    state, choose = game.deal(number), random.Random(number).choice
    for _ in range(length):
        if not (moves := state.legal_moves()):
            return
        yield state, (move := choose(moves))
        state = state.step(move)


def test_each_is_short_and_reaches_a_readers_copy(tmp_path):
    assert len(FILES) >= 8
    assert all(len(path.read_text().splitlines()) <= 60 for path in FILES)
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / "sly.py").write_text("# mine")
    copy_book(tmp_path)
    assert sorted(path.name for path in tmp_path.glob("examples/*")) == [p.name for p in FILES]
    assert (tmp_path / "examples" / "sly.py").read_text() == "# mine"
    assert [name for name in ZipFile(BytesIO(pack(tmp_path))).namelist() if "examples" in name] == [
        "files/examples/sly.py"
    ]


@each_game
def test_each_passes_check(game):
    report = cards.check(game, deals=1, moves=20)
    assert report.ok, report


@pytest.mark.parametrize("name", WINS)
def test_a_recorded_win_still_wins(name):
    game = cards.Game.from_code(WINS[name])
    assert (type(game.state), game.status) == (GAMES[name], "won")


def test_the_fourteenth_is_won_by_its_exchange():
    game = cards.Game(cards.sketch("game: the-fourteenth\n1: AS\n7: KH\n8: 7C\n21: 7D"))
    game.step_all(["7>21", "7+8", "1+21"])
    assert game.status == "won"


@pytest.mark.parametrize("name", ["Sly", "TheOlga"])
def test_a_stock_in_order_is_played_out_to_a_win(name):
    opening = GAMES[name].deal(1)
    ranks = sorted(opening.pack, key=lambda card: card.rank)
    order = [*ranks, *ranks[::-1]] if name == "Sly" else ranks * 4
    state = opening.but(**{"promenade" if name == "Sly" else "columns": []}, stock=order[::-1])
    while moves := state.legal_moves():
        ups = [m for m in moves if isinstance(m, Carry) and state.at(m.target).slot.is_goal]
        state = state.step(ups[0] if ups else moves[-1])
    assert state.status == "won"


@each_game
def test_every_move_reads_back_and_can_be_clicked(game):
    for state, move in random_game(game, 2, 40):
        assert state.read_move(str(move)) == move
        view = lay_out(state)
        hand = gestures.Hand(view)
        made = [hand.click(spot) for spot in gestures.clicks(view, move)]
        assert made[-1] == move


@each_game
@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("left_handed", [False, True])
def test_piles_stay_on_the_table_and_apart(game, narrow, left_handed):
    *_, (state, _) = random_game(game, 3, 40)
    view = lay_out(state, Viewport(narrow=narrow, left_handed=left_handed))
    rects = [
        view.area(name) for name in view.stacks if not (name.isdigit() and len(view.stacks) > 104)
    ]
    for at, rect in enumerate(rects):
        assert 0 <= rect.x <= view.width - rect.w and 0 <= rect.y <= view.height - rect.h
        assert not any(rect.touches(other) for other in rects[:at])


def test_fans_to_the_right_leave_the_foundations_together():
    view = lay_out(GAMES["LaBelleLucie"].deal(1))
    one, two, _, four = (view.stacks[f"foundation{n}"].rect(0) for n in range(1, 5))
    assert two.x - one.x < 1.2 * one.w and one.w > 52
    assert abs((one.x + four.x + four.w) / 2 - view.width / 2) < one.w / 2


def test_a_left_fan_shows_each_card_to_the_right_of_the_next():
    view = lay_out(GAMES["Fortress"].deal(1))
    for at in range(6):
        assert view.spot_at(*view.showing(Spot("1", at)).centre) == Spot("1", at)
    assert view.stacks["1"].points[-1] < view.stacks["1"].points[0]


def test_the_grace_draws_one_buried_card_once():
    state = cards.sketch("game: lucie-with-grace\nredeals: 0\n1: 5D AS 9C KD\n2: AH 2C")
    game = cards.Game(state)
    assert game.step("AS up").caption == "A♠ is drawn out, and goes to foundation 1."
    assert (game.history[0], game.state.fans[0]) == (Carry(1, "foundation1", 3), ("5D", "9C", "KD"))
    for later in (game.state, state.but(redeals=1)):
        with pytest.raises(cards.IllegalMove, match=r"A♥ cannot go there\. After the last redeal"):
            later.step("2:2>foundation2")

    view = lay_out(state)
    hand, ace, goal = gestures.Hand(view), Spot("1", 1), view.stacks["foundation1"].rect(0)
    assert view.packet_spots(ace) == [ace]
    hand.drag(ace)
    start = view.stacks["1"].rect(1)
    assert hand.drop_at(*goal.centre, goal.x - start.x, goal.y - start.y) == game.history[0]
    hand.cursor = view.stacks["1"].top
    assert [hand.steer(down=-1) for _ in range(2)][-1] == ace


def test_the_fourteenth_allows_an_exchange_only_when_stuck():
    game = GAMES["TheFourteenth"]
    with pytest.raises(cards.IllegalMove, match="when no fourteen can be made"):
        game.deal(1).step("1>2")
    stuck = cards.Game(next(s for s, m in random_game(game, 1, 60) if isinstance(m, Carry)))
    assert not stuck.state.other_moves()
    one, other = [pile for pile in stuck.state.square if pile][:2]
    step = stuck.step(f"{one.number}>{other.number}")
    assert step.caption == f"{one.top.label} and {other.top.label} change places."
    assert (stuck.state.at(one.number), stuck.state.exchanges) == (other, 1)


def test_the_olga_shows_alternate_rows_and_no_others():
    state = GAMES["TheOlga"].deal(1)
    column, seen = state.columns[0], state.visible().columns[0]
    assert (seen[::2], seen[1::2]) == (column[::2], ("??",) * 3)
    assert state.sample(1).columns[0][::2] == column[::2]
    view = lay_out(state)
    faces = [view.sprite(Spot("1", at)).face for at in range(7)]
    assert faces[::2] == [*column[::2]] and all(face.startswith("back") for face in faces[1::2])
    assert f"column 1: {column[0].label}, one face down, {column[2].label}," in speech.describe(
        view
    )
    with pytest.raises(cards.IllegalMove, match="is covered"):
        state.step("1:3>2")


def test_babette_keeps_its_gaps_and_redeals_the_last_column_first():
    state = GAMES["Babette"].deal(1)
    state = state.put(state.garden[0], "AS").put(state.garden[1], "AH").step("deal")
    with pytest.raises(cards.IllegalMove, match="the place just below it"):
        state.step("1>ace1")
    state = state.put(state.garden[8], None).step("deal")
    assert not state.garden[8] and state.garden[16]
    assert state.step("1>ace1").aces[0] == ("AS",)
    last = [pile.top for pile in state.garden[7:24:8]]
    again = state.but(stock=[]).step("redeal").step("deal")
    assert [pile.top for pile in again.garden[:3]] == last


def test_sly_counts_twenty_cards_to_a_round():
    state = GAMES["Sly"].deal(1).step("deal")
    for left in range(20, 0, -1):
        assert state.to_place == left
        assert {move.source for move in state.legal_moves()} == {"hand"}
        state = state.step("hand>1")
    assert len(state.promenade[0]) == 21 and not state.hand


def test_the_hemispheres_exchange_cards_that_are_astray():
    state = GAMES["TheHemispheres"].deal(1)
    state = state.put(state.circle[0], "QS").put(state.circle[6], "2H")
    with pytest.raises(cards.IllegalMove, match="astray"):
        state.step("2H up")
    assert state.step("1>7").step("1>foundation2").foundations[1] == ("AH", "2H")
    barrier = lay_out(state).stacks["barrier1"]
    assert barrier.rect(0).w > barrier.rect(0).h and barrier.rect(0) == barrier.sprite(0).rect


@each_game
def test_a_move_is_worded_by_cards_that_show(game):
    for state, move in random_game(game, 3, 40):
        seen = state.visible()
        words = advice_for(state).as_gerund(state, move)
        assert words == advice_for(seen).as_gerund(seen, move)
        assert not re.search("[>+_?]", words)
        assert words.startswith("exchanging") == ("change places" in state.report(move).caption)


def test_an_action_is_worded_without_its_method_name():
    class Tidy(GAMES["Fortress"]):
        @cards.action
        def close_up(self):
            """The left wing may be turned round."""
            return self.but(left_wing=self.left_wing[::-1])

    goal = cards.goals.Goal("a card is out", lambda state: state.cards_out())
    exercise = cards.Exercise("game: tidy\n1: AS\n2: 5H", "Start.", goal, within=1)
    assert exercise.diagnose("close_up").sentence.startswith("Choosing to close up ")
