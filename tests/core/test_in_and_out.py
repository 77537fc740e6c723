"""Copying a real table, a game as one line, homework, and the lab's mixes."""

import csv
import json
import textwrap
from urllib.parse import quote

import numpy as np
import pytest

import cards
from cards.core.text import codes
from cards.lessons.answer_lines import SubmittedAnswer, key_of, write_line
from tests.own_games import Pyramid
from tests.support import VARIANTS, click_move, control, enter, variant_id, wander


@pytest.mark.parametrize("variant", [*VARIANTS, (Pyramid, {})], ids=variant_id)
def test_a_code_holds_any_game(variant):
    game = wander(cards.deal(variant[0], 12345, **variant[1]), 20)
    for sent in (game, cards.Game(game.state), wander(game.state.visible(), 10)):
        assert quote(sent.code) == sent.code
        assert cards.Game.from_code(sent.code).states == sent.states
    assert (
        game.state.options
        or isinstance(game.state, cards.Patience)
        or len(cards.Game(game.opening).code) < 30
    )


def test_a_won_game_is_short_and_survives_an_email():
    game = cards.Game(cards.deal("cisco", 7))
    game.step_all(cards.solve(game, nodes=50_000).moves)
    assert len(game.code) < 600
    mail = "Try this:\r\n> " + "\r\n> ".join(textwrap.wrap(game.code, 40)) + ".\r\nLove, Gran"
    assert cards.play(mail).game.history == game.history


def test_a_code_of_version_1_means_the_same_for_ever():
    assert list(map(str, cards.Game.from_code("g1.cisco_7.3_KQ0.5b1f1").history)) == [
        "3>4",
        "3>F",
        "deal",
    ]


def test_a_damaged_code_is_refused_with_the_cause():
    good = wander(cards.deal("cisco", 7), 20).code
    for at in range(3, len(good)):
        with pytest.raises(cards.ParseError, match="damaged or cut short"):
            cards.Game.from_code(good[:at] + good[at + 1 :])
    for bad, words in [
        ("g3." + good[3:], "newer release"),
        (good + "x" * 20_000, "20,000 characters"),
        (codes.add_checksum("g1", "_" + codes.compress("\n" * 300_000)), "unpacks to more"),
        (codes.add_checksum("g1", "cisco_7", "99999_0"), "10,000 moves"),
        (codes.add_checksum("g1", "criss-cross_273", "1_0"), "do not fit"),
        ("hello", "not a game's code"),
    ]:
        with pytest.raises(cards.ParseError, match=words):
            cards.Game.from_code(bad)


def test_paste_takes_a_code_a_position_or_a_save(tmp_path):
    game = wander(cards.deal("crescent", 3), 5)
    game.save(tmp_path / "game.json")
    table = cards.play("cisco", 7)
    for text in (game.code, str(game.state), (tmp_path / "game.json").read_text(), "rubbish"):
        control(table, "Copy / Paste").click()
        assert control(table, "This game").value == table.game.code
        control(table, "A code, a typed position or a saved game").value = text
        control(table, "Paste").click()
        assert table.game.state == game.state
    assert table.board.note.text.startswith("Not opened")


def test_a_save_of_an_impossible_position_still_opens(tmp_path):
    lines = str(cards.deal("criss-cross", 7)).replace(" QS\n", "\n").splitlines()
    record = {"format": "patience-notebooks game", "version": 1, "game": "criss-cross"}
    record |= {"options": {}, "deal": None, "opening": lines, "moves": []}
    (tmp_path / "old.json").write_text(json.dumps(record))
    assert cards.Game.load(tmp_path / "old.json").state.history == ("QS",)


def test_a_fresh_cisco_deal_takes_ten_picks_and_then_the_picker_names_cards():
    real, entry = cards.deal("cisco", 7), cards.enter("cisco")
    control(entry, "Play").click()
    assert "Still missing: the face-up cards of columns 2, 3" in entry.note.text
    for column in real.columns:
        control(entry, column[-1].label).click()
    control(entry, "Play").click()
    assert entry.table.game.state == real.visible()
    click_move(entry.table.board, "3>4")
    control(entry, "A♥").click()
    assert entry.table.game.state == real.step("3>4").visible()
    assert entry.table.game.moves_made == 1
    assert control(entry, "A♥").disabled


def test_a_third_copy_cannot_be_chosen_and_a_slip_adds_nothing():
    entry = cards.enter("cisco")
    enter(entry, "Or type", "7s 7s")
    assert control(entry, "7♠").disabled
    for typed, words in (("2h 7s", "more of 7♠"), ("2h zz", "'ZZ' is not a card")):
        enter(entry, "Or type", typed)
        assert words in entry.note.text
        assert entry.draft.used() == {"7S": 2}


HOMEWORK = [
    cards.Page("Read this", "Aces go up.", "game: cisco\n1: AS"),
    cards.Exercise("game: cisco\n1: AS 8H\n2: 9C", "Free A♠.", cards.goals.on_foundation("AS")),
    cards.Exercise("game: cisco\n1: AH", "And A♥.", cards.goals.on_foundation("AH"), within=1),
]


def test_homework_gives_no_help_and_keeps_the_answers():
    tour = cards.walkthrough(HOMEWORK, show_me=False)
    tour.next()
    tour.show_me()
    assert not (tour.game.history or control(tour, "Show me") or control(tour, "Hint"))
    for move in ("1>2", "1>F"):
        click_move(tour.board, move)
    tour.next()
    click_move(tour.board, "deal")
    assert "the goal is not met" in tour.board.note.text
    assert tour.answers == cards.walkthrough(HOMEWORK, show_me=False).answers == ["1>2 1>F", "deal"]
    marks = cards.mark_class(HOMEWORK, {"one": control(tour, "Your answers").value})
    assert marks.results["one"][0] == "right"
    assert "Move 1 lost it. Dealing covered A♥" in marks.results["one"][1]


def test_one_bad_submission_stops_nobody_and_nothing_becomes_a_formula(tmp_path):
    line = write_line(map(SubmittedAnswer, map(key_of, HOMEWORK[1:]), ["8H on 9C, AS up", "AH up"]))
    handed_in = {"=1+1": line, "cut": line[:-3], "none": None, "few": ["1>2"], "<b>": [5, "@x"]}
    marks = cards.mark_class(HOMEWORK, handed_in)
    assert list(marks.scores.values()) == [2, 0, 0, 0, 0]
    assert "<b>" not in marks._repr_html_()
    marks.save(tmp_path / "marks.csv")
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["'=1+1", "2", "right", "right", ""]
    assert "cut short" in rows[2][2] and rows[3][2] == "nothing was handed in"


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"solution": "1>3"}, "move 1 .* breaks the rule"),
        ({"solution": ["1>2"]}, "the goal is not met"),
        ({"marks": ("ZZ",)}, "point at nothing"),
        ({"rule": "packets"}, "no rule 'packets'"),
        ({"within": 1}, "cannot be reached"),
    ],
)
def test_an_exercise_warns_its_teacher_and_can_still_be_marked(slip, words):
    with pytest.warns(UserWarning, match=words):
        exercise = cards.Exercise(HOMEWORK[1].position, "Go.", HOMEWORK[1].goal, **slip)
    cards.walkthrough(exercise).show_me()
    with pytest.raises(cards.WrongAnswer, match="nothing was handed in"):
        exercise.mark(None)


def test_the_lab_names_keeps_and_spells_out_a_mix():
    lab = cards.rules_lab()
    control(lab, "Columns").value = "9"
    click_move(lab.table.board, "deal")
    enter(lab, "Name this mix", "Nine <lives>")
    assert (lab.table.game.state.title, len(lab.table.game.history)) == ("Nine <lives>", 1)
    assert eval(lab.recipe.python) == cards.Recipe(columns=np.int64(9))
    assert "&lt;lives&gt;" in lab._python.value
    tomorrow = cards.rules_lab()
    control(tomorrow, "Start from").value = "kept: Nine <lives>"
    assert tomorrow.note.text.startswith("This is Nine <lives>.")
    tomorrow.table.paste(cards.Game(cards.deal("klondike", 1, draw=3)))
    assert control(tomorrow, "Draw").value == "3"
    control(tomorrow, "Deals").value = 20
    control(tomorrow, "Measure the win rate").click()
    assert "Klondike (draw=3)" in repr(cards.book.odds_table(tomorrow.result))


def test_a_link_opened_again_offers_what_was_played_from_it():
    link = "https://example.org/book/#g1.cisco_7.3_KQ0.5b1f1"
    table = cards.play("crescent", 1)
    assert table.copy_drawer.open(link)
    assert "Welcome back" not in table.board.note.text
    table.board.act()
    again = cards.play("crescent", 1)
    again.copy_drawer.open(link)
    assert len(again.game.history) == 3
    control(again, "Carry on").click()
    assert again.game.history == table.game.history
