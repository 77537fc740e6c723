"""A real week: two tabs, a mended slip, and answers that come back through a web form."""

from urllib.parse import quote

import numpy as np
import pytest

import cards
from cards.lessons.answer_lines import SubmittedAnswer, key_of, write_line
from tests.support import click_move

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
    return write_line([SubmittedAnswer(key_of(DIG), dig), SubmittedAnswer(key_of(BUILD), build)])


def sheet(steps=WEEK, *moves):
    tour = cards.walkthrough(steps, show_me=False)
    for move in moves:
        click_move(tour.board, move)
    return tour


def verdicts(work, steps=WEEK):
    return cards.mark_class(steps, {"A": work}).results["A"]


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
        f"Before {write_line([SubmittedAnswer(key_of(OTHER), '1>F')])} and now {line()} {line()}",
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


def test_a_line_below_quoted_mail_is_the_one_that_counts():
    mail = f"On Monday, a teacher wrote:\n> {line('deal')}\n\nUse this: {line()}"
    assert verdicts(mail)[0] == "right"
    assert "damaged" in verdicts(mail[:-4])[0]
