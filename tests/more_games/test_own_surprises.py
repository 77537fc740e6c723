"""Nothing that an author did not ask for, and the things that ordinary games need."""

import json
import re
import warnings

import pytest

import cards
from cards.core.text import codes
from cards.table.layouts import lay_out
from cards.table.view.layout import Spot, Viewport
from tests.own_games import (
    SOURCES,
    Accordion,
    BakersDozen,
    BlackHole,
    Clock,
    Elevens,
    Klondike,
    define,
)
from tests.support import click, control

LEAPS = """
class Leaps(cards.Patience):
    ranks = "A2"
    out = cards.Pile(at=(5, 0))
    piles = cards.Piles(2, at=[(0, 0), (0.8, 0.7)], cards=4)

    @cards.carry(piles, to=out, many=True)
    def going(self, move):
        "Anything goes."
        return True
"""


def moves(state):
    return " ".join(map(str, state.legal_moves()))


@pytest.mark.parametrize(
    ("old", "new", "legal"),
    [
        ("", "", "1>out 2>out"),
        ("cards=4", "cards=4, covers=True", "2>out"),
        ("many=True", "whole=True", "1:4>out 2:4>out"),
        (
            "many=True",
            'many="always"',
            "1>out 1:2>out 1:3>out 1:4>out 2>out 2:2>out 2:3>out 2:4>out",
        ),
        ("cards=4", 'cards=4, covers=True, fan="down"', "2>out 2:2>out 2:3>out 2:4>out"),
    ],
)
def test_layout_changes_a_rule_only_when_asked(old, new, legal):
    assert moves(define("Leaps", LEAPS.replace(old, new)).deal(1)) == legal


def test_a_code_of_the_second_release_is_the_same_game_or_refused():
    line = "g1.leaps_1.2_BA0.bea95"  # as release 0.2 wrote it
    define("Leaps", LEAPS.replace("many=True", 'many="always"'))
    with pytest.warns(UserWarning, match="may not be the moves that were played"):
        assert [*map(str, cards.Game.from_code(line).history)] == ["2:2>out", "2>out"]
    define("Leaps", LEAPS)
    with pytest.raises(cards.ParseError, match="class of 'leaps' has changed"):
        cards.Game.from_code(line)


@pytest.mark.parametrize(
    ("old", "new"),
    [("== 1", "in (1, 2, 3)"), ("to=self.waste)", "to=self.waste, count=2)"), ("waste", "heap")],
)
def test_a_stored_game_never_opens_as_another(tmp_path, old, new):
    game = cards.Game(define("Golf").deal(6))
    game.step("draw")
    while len(game.history) < 8:
        game.step(game.state.legal_moves()[0])
    game.save(path := tmp_path / "golf.json")
    define("Golf", SOURCES["Golf"].replace(old, new))
    outcomes = []
    for reopen in (lambda: cards.Game.from_code(game.code), lambda: cards.Game.load(path)):
        try:
            outcomes.append(str(reopen().state) == str(game.state))
        except cards.ParseError as error:
            outcomes.append("has changed since" in str(error) and "refused")
    assert outcomes == ["refused", old == "== 1" or "refused"]

    define("Golf")
    record = json.loads(path.read_text("utf-8"))
    del record["ends"]  # as in release 0.2
    assert cards.Game.from_text(json.dumps(record)).history == game.history


def test_a_friend_is_told_to_define_the_class(tmp_path, monkeypatch):
    table = cards.play(define("Golf"), 6)
    table.game.save(tmp_path / "golf.json")
    control(table, "Copy / Paste").click()
    control(table, "Copy").click()
    assert "Send your class with it" in table.board.note.text
    monkeypatch.delitem(cards.core.registry.GAMES, "golf")
    for text in (table.game.code, (tmp_path / "golf.json").read_text("utf-8")):
        with pytest.raises(cards.ParseError, match="first run the cell that defines that class"):
            cards.Game.from_text(text)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return abs", "abs", "'building' never allowed"),
        ("return self.turn", "self.turn", "'draw' never allowed"),
        ("onto.rank != 13", 'card.rank == "K"', "'kings' never allowed"),
        ("onto.rank != 13", "card.rank == move.onto.rank", "'building' and 'kings' .* in one rule"),
    ],
)
def test_check_names_a_rule_that_never_allowed_a_move(old, new, words):
    report = cards.check(define("Golf", SOURCES["Golf"].replace(old, new)), deals=1, moves=5)
    assert not report and re.search(words, str(report))


def test_a_step_after_the_deal_and_a_sketch_with_no_stock():
    for pile in BakersDozen.deal(3).columns:
        kings = [card.rank == 13 for card in pile]
        assert kings == sorted(kings, reverse=True)
    state = cards.sketch("game: bakers-dozen\n1: 5H AS\n2: 6C")
    assert (state.columns[:2], len([*state.all_cards()])) == ((("5H", "AS"), ("6C",)), 52)
    for typed in ("AS up", "1>F", "1 to foundation", "AS to the foundation", "1>up"):
        assert str(state.read_move(typed)) == "1>foundation1"


def test_a_whole_pile_goes_by_its_top_card():
    game = cards.Game(Accordion.deal(1))
    while not (big := [m for m in game.state.legal_moves() if getattr(m, "count", 0) > 1]):
        game.step(game.state.legal_moves()[-1])
    (move, *_), state = big, game.state
    assert move.card == state.at(move.source).top
    assert state.read_move(f"{move.source}>{move.target}") == move
    assert state.read_move(f"{move.card} on {move.onto}") == move
    table = cards.play(game)
    click(table.board, str(move.source))
    click(table.board, str(move.target))
    assert game.history[-1] == move
    assert f"×{move.count + len(state.at(move.target))}" in str(lay_out(game.state).counts)


def test_a_pile_that_stays_face_down():
    state = Clock.deal(1)
    assert not any(hour.face_up for hour in state.hours)
    card, after = state.hand.top, state.step("strike")
    assert after.hours[card.rank - 1].face_up == (card,)
    assert after.hand == state.hours[card.rank - 1][:1]
    assert cards.parse(str(after)) == after


@pytest.mark.parametrize("room", [Viewport(), Viewport(440, narrow=True)])
def test_every_card_of_a_fan_shows(room):
    view = lay_out(BlackHole.deal(1), room)
    for number in range(1, 18):
        stack = view.stacks[str(number)]
        assert view.showing(Spot(stack.name, 0)).w >= 0.4 * stack.rect(0).w
        assert view.spot_at(*view.showing(Spot(stack.name, 0)).centre) == (stack.name, 0)


def test_a_players_move_has_its_cards():
    state = Klondike.deal(1).visible()
    move = state.legal_moves()[0]
    assert (move.card, move.onto) == (
        state.lift(move.source, move.count)[0],
        state.at(move.target).top,
    )
    plain = state.read_move(str(move))
    assert (plain == move, hash(plain), repr(plain)) == (True, hash(move), repr(move))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("not move.onto or fits", "fits", "it raises AttributeError"),
        ("move.card.rank == 1", "move.card.rank == 'A'", "'building' never allowed"),
    ],
)
def test_check_finds_slips_about_empty_piles(old, new, words):
    report = cards.check(
        define("FreeCell", SOURCES["FreeCell"].replace(old, new)), deals=1, moves=1
    )
    assert words in str(report)


def test_check_passes_a_late_rule_and_interchangeable_pairs():
    class Grace(Elevens):
        grid = cards.Piles(9, at=(1.5, 0), across=3, cards=1, interchangeable=True)
        refill, lives = None, cards.Count(3)

        @cards.action
        def mercy(self):
            """Only with no life left."""
            return not self.lives and self.but(lives=1)

    assert cards.check(Grace, deals=1, moves=5).faults == ()


def test_an_old_code_is_refused_if_cards_would_turn_up_sooner():
    source = LEAPS.replace("many=True", 'many="always"').replace("cards=4", "cards=4, face_down=4")
    define("Leaps", source)
    with pytest.raises(cards.ParseError, match="may need covers=True"):
        cards.Game.from_code(codes.add_checksum("g1", "leaps_1"))
    game = define("Leaps", source.replace("cards=4", "cards=4, covers=True"))
    with pytest.warns(UserWarning, match="release 0.2"):
        assert cards.Game.from_code(codes.add_checksum("g1", "leaps_1")).state == game.deal(1)


def test_a_reader_is_told_of_every_code_that_cannot_be_checked_and_of_no_other():
    define("Leaps", LEAPS.replace("many=True", 'many="always"'))
    old = "g1.leaps_1.2_BA0.bea95"
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("default")  # as in a notebook, which shows a warning only once
        game, _ = cards.Game.from_code(old), cards.Game.from_code(old)
        cards.Game.from_code(game.code), cards.Game.from_code("g1.cisco_7.3_KQ0.5b1f1")
    assert [str(warning.message) for warning in told] == [codes.NO_CHECKSUM_WARNING] * 2


def test_a_table_says_that_a_pasted_code_cannot_be_checked():
    define("Leaps", LEAPS.replace("many=True", 'many="always"'))
    table = cards.play("cisco", 7)
    assert table.copy_drawer.open("g1.leaps_1.2_BA0.bea95")
    assert codes.NO_CHECKSUM_WARNING in table.board.note.text
