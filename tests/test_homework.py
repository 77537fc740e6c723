"""A real week: two tabs, a mended slip, and answers that come back through a web form."""

import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

import cards
from cards.lessons.hand_in import Answer, key_of, write_line
from tests.support import click_move, control, press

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


def line(dig="1>2 1>F", build="2>F 1>F"):
    return write_line([Answer(key_of(DIG), dig), Answer(key_of(BUILD), build)])


def sheet(steps=WEEK, *moves):
    tour = cards.walkthrough(steps, show_me=False)
    for move in moves:
        click_move(tour.board, move)
    return tour


def verdicts(work, steps=WEEK):
    return cards.mark_class(steps, {"A": work}).results["A"]


def test_a_solved_answer_stands_against_another_tab_and_try_again():
    first, second = sheet(WEEK, "1>2"), sheet()
    click_move(second.board, "1>F")
    control(first, "Copy").click()
    assert first.board.note.text == "Your line has just changed. Press Copy again."
    control(first, "Next").click()
    control(second, "Try again").click()
    assert (second.game.history, "stands" in second.board.note.text) == ((), True)
    click_move(second.board, "deal")
    press(second.board, "u")
    assert first.answers == second.answers == sheet().answers == ["1>2 1>F", ""]
    assert verdicts(control(first, "Your answers").value)[0] == "right"
    control(first, "Copy").click()
    assert first.board.note.text.startswith("Copied. You have solved 1 of 2.")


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


def test_answers_and_a_line_of_the_second_release_still_count(data_folder):
    shutil.copytree(Path(__file__).parent / "data" / "homework-0.2", data_folder)
    assert sheet().answers == ["1>2 1>F", "2>F"]
    assert sheet([replace(BUILD, prompt="Reworded."), DIG]).answers == ["2>F", "1>2 1>F"]
    assert [verdict[:7] for verdict in verdicts(OLD_LINE)] == ["right", "after 1"]
    assert verdicts(OLD_LINE, [OTHER]) == ("that line is from another sheet",)


def test_marking_goes_by_exercise():
    assert verdicts(line(), [BUILD, OTHER, DIG]) == ("right", "it was not on their sheet", "right")
    assert verdicts(line(), [OTHER]) == ("that line is from another sheet",)
    assert cards.mark_class([DIG], {"A": line()}).notes == {
        "A": "Their sheet had 1 other exercise."
    }


@pytest.mark.parametrize(
    "work",
    [
        f"> {line('deal')}\nUse this one:\n{line()}",
        f"{line()}\n\nOn Monday, A wrote:\n{line('deal')}",
        f"See below.\n> {line()[:30]}\n> {line()[30:]}",
        f"This is homework a2. {line()}",
        f"Class a1. My line: {line()}.",
        f"Last week {write_line([Answer(key_of(OTHER), '1>F')])} and now {line()} {line()}",
        "A" + line()[1:],
        {"Build": "AH up, 2H up", "Dig": ["1>2", "1>F"]},
        np.array(["1>2 1>F", "2>F 1>F"]),
    ],
    ids=range(9),
)
def test_what_students_really_hand_in(work):
    assert verdicts(work) == ("right", "right")


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (f"{line('deal')} or {line()}", "2 different lines"),
        (f"> {line()}\nNo, this: {line('deal')[:-2]}", "cut short"),
        ({"Digg": "1>2"}, "no exercise is called 'Digg'"),
        (7, "neither a line nor a list"),
        (float("nan"), "nothing was handed in"),
    ],
    ids=range(5),
)
def test_what_is_unclear_is_not_marked(work, words):
    assert all(words in verdict for verdict in verdicts(work))


def test_a_game_in_a_link_that_mail_has_rewritten():
    game = cards.Game(cards.deal("cisco", 7))
    game.step("3>4")
    link = f"https://example.org/book/#{game.code}"
    dashed = link.replace("_", "-5F").replace("#", "-23")
    for text in (f"?url={quote(link, '')}&x=1", quote(quote(link)), dashed, "G" + game.code[1:]):
        assert cards.Game.from_text(text).history == game.history
    with pytest.raises(cards.ParseError, match="2 different codes"):
        cards.Game.from_code(f"{game.code} {game.until(0).code}")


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


def test_a_line_below_quoted_mail_is_the_one_that_counts():
    mail = f"On Monday, a teacher wrote:\n> {line('deal')}\n\nUse this: {line()}"
    assert verdicts(mail)[0] == "right"
    assert "damaged" in verdicts(mail[:-4])[0]


def test_homework_says_when_a_limit_is_passed_and_what_to_do_at_the_end():
    tour = sheet([replace(DIG, within=2)], "1>2")
    assert tour.board.note.text.endswith("you have 1 move left.")
    tour.game.step("deal")
    assert "made 2 moves, and the goal is not met" in tour.board.note.text
    assert "deal is not allowed" in sheet([replace(DIG, barred="deal")], "deal").board.note.text
    assert sheet([DIG], "1>2", "1>F").board.note.text.endswith("hand in the line.")
