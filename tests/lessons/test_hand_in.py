"""A student's side of homework: the answers that are kept, and the line that is copied."""

import shutil
from dataclasses import replace

import cards
from cards.launch.bundle import pack, unpack
from cards.lessons.answer_lines import key_of
from tests import STORED
from tests.support import click_move, control, enter, press

goals = cards.goals
DIG = cards.Exercise(
    "game: cisco\n1: AS 8H\n2: 9C", "Send A♠ up.", goals.on_foundation("AS"), title="Dig"
)
BUILD = cards.Exercise(
    "game: cisco\n1: 2H\n2: AH", "Send 2♥ up.", goals.on_foundation("2H"), title="Build", within=2
)
OTHER = cards.Exercise("game: cisco\n1: AD", "Send A♦ up.", goals.on_foundation("AD"))
WEEK = [DIG, BUILD]
OLD_LINE = "a1.i1YytDNSMLRzU9JRUDICUrEA0.ca21d"  # as release 0.2 wrote it


def sheet(steps=WEEK, *moves):
    tour = cards.walkthrough(steps, show_me=False)
    for move in moves:
        click_move(tour.board, move)
    return tour


def copied(tour):
    """What the page is given for the clipboard."""
    sent = []
    tour.board.stage.overlay.send = sent.append
    control(tour, "Copy").click()
    return next(message["copy"] for message in sent if "copy" in message)


def verdicts(work, steps=WEEK):
    return cards.mark_class(steps, {"A": work}).results["A"]


def test_a_solved_answer_stands_against_another_tab_and_try_again():
    first, second = sheet(WEEK, "1>2"), sheet()
    click_move(second.board, "1>F")
    assert verdicts(copied(first))[0] == "right"
    assert first.board.note.text.startswith("Copied. You have solved 1 of 2.")
    control(first, "Next").click()
    control(second, "Try again").click()
    assert (second.game.history, "stands" in second.board.note.text) == ((), True)
    click_move(second.board, "deal")
    press(second.board, "u")
    assert first.answers == second.answers == sheet().answers == ["1>2 1>F", ""]
    assert verdicts(control(first, "Your answers").value)[0] == "right"


def test_moves_from_code_are_an_answer():
    sheet().game.step_all("1>2 1>F")
    assert (sheet().answers, sheet().done) == (["1>2 1>F", ""], {"Dig"})


def test_rewording_reordering_and_adding_keep_every_answer():
    sheet(WEEK, "1>2", "1>F")
    reworded = replace(DIG, prompt="Free the Ace.", title="Ace", solution="1>2 1>F")
    assert sheet([OTHER, BUILD, reworded]).answers == ["", "", "1>2 1>F"]
    others = replace(DIG, within=3), replace(DIG, goal=goals.exposed("AS"))
    assert sheet(others).answers == ["", ""]


def test_a_teachers_own_goal_is_known_by_what_it_does():
    def own(goal):
        return replace(DIG, goal=goal, solution="")

    sheet([own(lambda state: "AS" in state.tops)], "1>2", "1>F")
    tidied = goals.Goal("the Ace is up", lambda s: any(top == "AS" for top in s.tops))
    assert sheet([own(tidied), own(lambda state: len(state.stock) < 40)]).answers == ["1>2 1>F", ""]


def test_keys_never_change():
    own = replace(DIG, goal=lambda state: "AS" in state.tops)
    assert [*map(key_of, (DIG, BUILD, own))] == ["254454f86a", "79187bd5fb", "bcb8b2aec8"]


def test_a_folder_that_cannot_be_written_is_named_once(data_folder):
    data_folder.write_text("in the way")
    tour = sheet(WEEK, "1>2")
    assert "your answers are not being kept" in tour.board.note.text
    click_move(tour.board, "1>F")
    assert (tour.board.note.text[:10], tour.answers[0]) == ("Well done!", "1>2 1>F")
    assert start_afresh(tour, "Second").board.note.text.startswith("Nothing was changed.")
    assert tour.answers[0] == "1>2 1>F"


def test_answers_and_a_line_of_the_second_release_still_count(data_folder):
    shutil.copytree(STORED / "homework-0.2", data_folder)
    assert sheet().answers == ["1>2 1>F", "2>F"]
    assert sheet([replace(BUILD, prompt="Reworded."), DIG]).answers == ["2>F", "1>2 1>F"]
    assert [verdict[:7] for verdict in verdicts(OLD_LINE)] == ["right", "after 1"]
    assert verdicts(OLD_LINE, [OTHER]) == ("that line is from another sheet",)


def test_own_goals_that_share_a_key_keep_their_own_answers():
    piles = "\n".join(
        f"{n}: " + " ".join(r + s for r in "765432A") for n, s in enumerate("HSCD", 1)
    )
    first, second = (
        cards.Exercise(f"game: cisco\n{piles}", "Up.", lambda s, card=card: card in s.cards_out())
        for card in ("7H", "7S")
    )
    assert key_of(first) == key_of(second)
    sheet([first]).game.step_all("1>F " * 7)
    sheet([second]).game.step_all("2>F " * 7)
    assert verdicts(sheet([second, first]).code, [first, second]) == ("right", "right")


def test_a_recipes_title_is_only_wording():
    deals = (cards.Recipe(title, columns=6).deal(7) for title in ("Our gaem", "Our game"))
    assert len({key_of(cards.Exercise(deal, "Win.")) for deal in deals}) == 1


def test_homework_says_when_a_limit_is_passed_and_what_to_do_at_the_end():
    tour = sheet([replace(DIG, within=2)], "1>2")
    assert tour.board.note.text.endswith("you have 1 move left.")
    tour.game.step("deal")
    assert "made 2 moves, and the goal is not met" in tour.board.note.text
    assert "deal is not allowed" in sheet([replace(DIG, barred="deal")], "deal").board.note.text
    assert sheet([DIG], "1>2", "1>F").board.note.text.endswith("hand in the line.")


def drawer(tour):
    if not control(tour, "Your name"):
        control(tour, "Not yours?").click()
    return tour


def start_afresh(tour, name):
    enter(drawer(tour), "Your name", name)
    return tour


def go_back(tour, label):
    choice = control(drawer(tour), "Showing")
    assert choice.label not in (None, label)  # or a browser would have no change to report
    choice.label = label
    return tour


def test_a_second_student_starts_afresh_and_the_first_loses_nothing(data_folder):
    shutil.copytree(STORED / "homework-0.2", data_folder)
    tour = start_afresh(sheet(), "Second")
    for fresh in (tour, sheet()):
        assert (fresh.answers, fresh.done, fresh.game.history) == (["", ""], set(), ())
        assert control(fresh, "Second's answers").value == fresh.code
        assert not control(fresh, "Carry on at step 2") and not control(fresh, "Download my work")
    click_move(tour.board, "1>2")
    assert control(tour, "Download my work")
    for first in (go_back(tour, "The first answers"), sheet()):
        assert (first.answers, first.done) == (["1>2 1>F", "2>F"], {"Dig"})
        assert first.solved and control(first, "Carry on at step 2")
    assert go_back(tour, "Second's answers").answers == ["1>2", ""]


def test_an_open_sheet_stays_with_its_student():
    first = sheet(WEEK, "1>2")
    second = start_afresh(sheet(), "Second")
    click_move(first.board, "1>F")
    assert (first.answers[0], second.answers[0], sheet().done) == ("1>2 1>F", "", set())


def test_a_name_that_is_taken_or_blank_changes_nothing():
    tour = start_afresh(sheet(), "Élève 2")
    click_move(tour.board, "1>2")
    for name, words in ((" e\u0301lève  2", "has started already"), (" ", "Type your name")):
        assert words in start_afresh(tour, name).board.note.text
        assert tour.answers[0] == "1>2"


def test_a_bundle_keeps_students_apart(tmp_path, monkeypatch):
    click_move(start_afresh(sheet(WEEK, "1>2", "1>F"), "../Second?").board, "deal")
    bundle = pack(tmp_path / "book")
    monkeypatch.setenv("CARDS_DATA_DIR", str(tmp_path / "home"))
    unpack(bundle, tmp_path / "book")
    assert unpack(bundle, tmp_path / "book") == "You have all of that already."
    assert (sheet().answers[0], sheet().done) == ("deal", set())
    assert go_back(sheet(), "The first answers").answers[0] == "1>2 1>F"


def test_with_no_exercise_there_is_no_homework():
    tour = sheet([cards.Page("Play", "Play on.", cards.deal("cisco", 7), free=True)])
    assert tour.helps and control(tour, "Hint") and not control(tour, "Copy")
