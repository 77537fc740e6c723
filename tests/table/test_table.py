"""The table's behaviour, driven by the messages that its overlay sends."""

import random
import subprocess
import sys
from collections import Counter

import pytest

import cards
from cards.coach import catalogue
from cards.lessons.games import cisco, criss_cross
from cards.table import controller
from cards.table.layouts import lay_out
from cards.table.view import marks
from cards.table.view.layout import Viewport
from cards.table.view.scene import Polyline, Sprite
from cards.table.widgets import panel
from tests.support import (
    BOTH_WAYS,
    CISCO_ENDING,
    CRESCENT_SHUTTLE,
    MAIN,
    centre,
    click,
    click_at,
    click_move,
    control,
    drag,
    enter,
    keys_for,
    press,
)


def note(table):
    return table.board.note.text


def sprites(shapes):
    return [shape for shape in shapes if isinstance(shape, Sprite)]


def test_click_cancel_move_and_refusal():
    table = cards.play(cards.sketch(cisco.FRESH))
    board = table.board
    click(board, "2")
    assert board.hand.destinations() == [("1", 0)]
    click(board, "2")
    assert board.hand.held is None
    drag(board, centre(board, "7"), centre(board, "5"))
    assert note(table) == "Packing. 7♥ cannot go on 8♦: both are red."
    assert not table.game.history
    drag(board, centre(board, "2"), centre(board, "1"))
    assert list(map(str, table.game.history)) == ["2>1"]


def test_a_click_on_a_covered_card_says_that_it_is_covered():
    table = cards.play(cards.sketch(cisco.JUMBLED))
    click(table.board, "5", 4)
    click(table.board, "3", 2)
    assert note(table).startswith("Packing. K♦ is covered. Q♠ cannot go on 10♣")


def test_an_arrow_starts_on_the_card_to_pick_up():
    view = lay_out(cards.sketch(cisco.JUMBLED))
    shapes = marks.suggestion(view, view.state.read_move("5:4>3"))
    shaft = next(shape for shape in shapes if isinstance(shape, Polyline))
    assert view.spot_at(*shaft.points[0]) == ("5", 2)


def test_the_cards_that_changed_ends_are_marked():
    for state, move, count in (
        (cards.parse(BOTH_WAYS.replace("rotations: 0", "rotations: 1")), "rotate", 2),
        (criss_cross.SPENT, "transpose", 3),
    ):
        table = cards.play(state)
        click_move(table.board, move)
        view, made = table.board.card_layout, table.game.history[-1]
        marked = [view.stacks[name].cards[at] for name, at in view.shifted(made)]
        before = lay_out(state)
        firsts = [
            before.stacks[name].cards[0]
            for name in ("1", "2", "a1", "a4", "a5")
            if name in before.stacks
        ]
        assert marked == firsts and len(marked) == count
        assert set(marks.trace(view, made)) <= set(table.board.stage.surface.scene.shapes)


def test_a_hint_names_its_move_in_words():
    table = cards.play(
        cards.parse("game: cisco\nstock: 0\nfoundations: AC\n1: (50) 2C 9H\n2: (50) TS")
    )
    table.hint()
    assert note(table).startswith("Hint. Move 9♥ onto 10♠ in column 2: that frees the 2♣")


def test_code_repaints_the_board():
    game = cards.Game(cards.deal("cisco", 7))
    table = cards.play(game)
    game.step("3>4")
    assert table.game is game
    assert "AH" in {sprite.face for sprite in sprites(table.board.stage.surface.scene.shapes)}
    assert "A♥ turns up" in note(table)


@pytest.mark.parametrize("name", [*MAIN, "klondike", "miss-milligan"])
def test_random_input_never_loses_a_card(name):
    table, draw = cards.play(name, 3), random.Random(1)
    board, whole = table.board, Counter(table.game.state.all_cards())
    for _ in range(300):
        roll, legal = draw.random(), table.game.state.legal_moves()
        if roll < 0.5:
            point = draw.randrange(880), draw.randrange(520)
            for double in (False, True)[: draw.choice((1, 2))]:
                click_at(board, *point, double)
        elif roll < 0.85 or not legal:
            press(board, draw.choice([*"urfdgt? ", "Enter", "ArrowUp", "ArrowLeft", "ArrowDown"]))
        else:
            table.game.step(draw.choice(legal))
        fresh = lay_out(table.game.state, Viewport(board.card_layout.height))
        assert sprites(board.stage.surface.scene.shapes) == sprites(fresh.shapes())
    assert table.game.history
    assert Counter(table.game.state.all_cards()) == whole


@pytest.mark.parametrize("name", [*MAIN, *list(cards.FAMILY)[1:]])
def test_every_game_can_be_played_by_keyboard(name):
    table, draw = cards.play(name, 1, animate=False), random.Random(2)
    press(table.board, "ArrowRight")
    for _ in range(40):
        if legal := table.game.state.legal_moves():
            move = draw.choice(legal)
            press(table.board, *keys_for(table.board, move))
            assert table.game.history[-1] == move


def test_finish_is_offered_not_taken_and_is_one_undo():
    assert not control(cards.play("cisco", 7), "Finish")
    for text in (CISCO_ENDING, BOTH_WAYS):
        table = cards.play(cards.parse(text))
        assert not table.game.history
        control(table, "Finish").click()
        assert note(table).startswith("You won!")
        control(table, "Undo").click()
        assert not table.game.history


@pytest.mark.parametrize("text", [cisco.SHUTTLE, CRESCENT_SHUTTLE], ids=["cisco", "crescent"])
def test_a_shuttle_is_announced(text):
    table = cards.play(cards.parse(text))
    assert table.game.status == "playing"
    assert note(table) == "Moves remain, but none of them helps."


def test_a_loss_is_announced():
    assert note(cards.play("criss-cross", 273)).startswith("Game lost.")


def test_new_deals_keep_the_options():
    table = cards.play("crescent", 1, rotations=4)
    enter(table, "Deal no.", " 42 ")
    assert table.game.state == cards.deal("crescent", 42, rotations=4)
    enter(table, "Deal no.", "<b>-1")
    assert table.game.state.number == 42
    assert "&lt;b&gt;-1" in table.board.note.value
    assert [kind for _, kind in control(table, "Kind").options] == ["any", "winnable"]


@pytest.mark.parametrize("level", catalogue.DIFFICULTIES)
def test_a_winnable_deal_by_difficulty(level):
    table = cards.play("criss-cross")
    assert catalogue.entry("criss-cross", table.game.state.number).verdict == "winnable"
    control(table, "Kind").value = level
    control(table, "New deal").click()
    assert catalogue.entry("criss-cross", table.game.state.number).difficulty == level


def test_running_out_of_time_loses(monkeypatch):
    now = [0]
    monkeypatch.setattr(controller, "monotonic", lambda: now[0])
    table = cards.play("crescent", 1, minutes=20)
    click_move(table.board, "10>up")
    now[0] = 20 * 60
    click_move(table.board, "12>up")
    assert len(table.game.history) == 1
    assert "Time is up" in note(table)
    before = table.game.history
    click_move(table.board, "rotate")
    press(table.board, "u")
    assert table.game.history == before
    control(table, "Restart").click()
    click_move(table.board, "rotate")
    assert len(table.game.history) == 1


def test_hints_are_marked_explained_and_limited():
    table = cards.play("cisco", 7, hints=1)
    for _ in range(2):
        press(table.board, "h")
        assert cards.hint(table.game).sentence in note(table)
        assert table.board.marks
    click_move(table.board, "deal")
    press(table.board, "h")
    assert note(table).startswith("No hints left")
    assert not table.board.marks


def test_the_light_and_the_review_find_the_losing_move():
    table = cards.play(
        next(s.state for s in cisco.LESSON if "time the deal" in s.title), light=True
    )
    assert table.coach.verdict == "winnable"
    for move in ("1>2", "deal"):
        click_move(table.board, move)
    assert table.coach.verdict == "unwinnable"
    table.coach.review()
    assert "after move 1" in table.replay.children[0].text
    assert "Dealing covered 3♠ in column 1" in table.replay.children[0].text
    assert control(table.replay, "Go to move").value == 1
    table.replay.go(999)
    assert table.replay.board.game.status == "won"
    control(table, "Back to my game").click()
    assert (table.replay, len(table.game.history)) == (None, 2)
    table.coach.review()
    control(table, "Try again from here").click()
    assert (table.replay, len(table.game.history)) == (None, 1)


def test_show_me_a_win_says_that_it_peeks():
    table = cards.play("criss-cross", 12)
    control(table, "Show me a win").click()
    assert "peeking" in table.replay.children[0].text
    typed = cards.play(cards.deal("cisco", 7).visible())
    control(typed, "Show me a win").click()
    assert "does not mean that the game is lost" in note(typed)


def test_the_table_asks_which_card_turned_up():
    table = cards.play(cards.deal("cisco", 7).visible())
    click_move(table.board, "3>4")
    assert note(table).startswith("Which card is showing in column 3?")
    enter(table, "The card is", "1x")
    assert table.game.state.place_to_name()
    enter(table, "The card is", "a ♥")
    assert table.game.state.face_up(3) == ("AH",)
    assert not control(table, "The card is")


def test_a_handlers_exception_is_shown_and_recorded(monkeypatch):
    table = cards.play("cisco", 7)
    monkeypatch.setattr(table.board.hand, "click", lambda *_: 1 / 0)
    click(table.board, "1")
    assert note(table).startswith("Something went wrong. ZeroDivisionError")
    assert isinstance(panel.FAULTS.pop(), ZeroDivisionError)


def test_a_table_carries_a_still_and_no_hidden_card():
    data, _ = cards.play("cisco", 7)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)
    assert data["text/plain"] == str(cards.deal("cisco", 7).visible())


def test_a_title_stays_text():
    table = cards.play(cards.Recipe("<img src=x>"), 1)
    assert "&lt;img src=x&gt;" in table.controls.status.value


def test_a_closed_table_lets_go_of_its_game():
    table = cards.play("cisco", 7)
    table.close()
    table.game.step("deal")
    assert table.board.card_layout.state == table.game.opening
    assert table.board.stage.surface.canvas.width == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"minutes": 0}, "above 0"),
        ({"light": "no"}, "True or False"),
        ({"minutes": 1e308}, "up to"),
        ({"hints": -1}, "hints must be"),
        ({"colour": 1}, "no option"),
    ],
)
def test_a_bad_table_option_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        cards.play("crescent", 1, **arguments)


def test_a_replay_has_a_caption_for_each_move():
    game = cards.Game(cards.deal("cisco", 7))
    game.step_all("3>4 3>F deal")
    replay = cards.replay(game)
    replay.next()
    replay.next()
    assert replay.caption.startswith("Move 2 of 3 (3>F). A♥ goes to a foundation")
    replay.back()
    assert replay.board.game.state == game.states[1]
    assert len(game.history) == 3


def test_the_phase_diagram_follows_the_game():
    game = cards.Game(cards.deal("criss-cross", 1))
    diagram = cards.phase_diagram(game)
    assert diagram.lit == "1: pair showing"
    game.step("a1+a2")
    assert diagram.lit == "1: gaps open"


def test_the_lab_names_the_mix_and_measures_it():
    lab = cards.rules_lab()
    assert lab.note.text == "This is Cisco."
    control(lab, "Groups that move").value = "ordered runs"
    assert lab.note.text.startswith("Nearest to Cisco and Hypotenuse.")
    control(lab, "Foundations").value = "cards may come back"
    assert lab.table.game.state == cards.deal("hypotenuse", 7)
    control(lab, "Packs").value = "1"
    assert "lays out 55 cards" in lab.note.text
    control(lab, "Start from").value = "klondike"
    control(lab, "Deals").value = 20
    control(lab, "Measure the win rate").click()
    assert (lab.result.game, lab.result.played) == ("klondike", 20)


def test_a_measured_rate_lasts_until_the_rules_change():
    lab = cards.rules_lab("klondike")
    control(lab, "Columns").value = "6"
    control(lab, "Deals").value = 20
    control(lab, "Measure the win rate").click()
    measured = lab.result
    enter(lab, "Name this mix", "Six")
    lab.table.deal_out(lab.recipe.deal(2))
    assert (lab.recipe.title, lab.result.played) == ("Six", 20) and lab.result is measured
    control(lab, "Columns").value = "5"
    assert lab.result is None


@pytest.mark.parametrize("name", [*MAIN, "klondike"])
def test_a_click_applies_its_move_once(name, monkeypatch):
    table, applied = cards.play(name, 7), []
    kind = type(table.game.state)
    apply = kind._apply
    monkeypatch.setattr(kind, "_apply", lambda *args: applied.append(args[1]) or apply(*args))
    choose = random.Random(0).choice
    for _ in range(12):
        move = choose(table.game.state.legal_moves())
        applied.clear()
        click_move(table.board, move)
        assert applied == [move] == [table.game.history[-1]]


def test_a_first_table_loads_no_hints_and_no_file_lock():
    script = "import sys, cards; cards.play('cisco', 7)._repr_mimebundle_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cards.table.widgets.table" in loaded
    assert not {"filelock", "cards.coach.hints", "cards.coach.review"} & set(loaded)
