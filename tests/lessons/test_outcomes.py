"""Tips and annotated games judge a move by what it achieves. Each is tried with every opening."""

import pytest

import cards
from cards.coach.tips import tips_of
from cards.core.game import after
from cards.lessons.games import annotated_game
from cards.lessons.outcomes import Outcome, judge
from tests.support import MAIN, click_move

# Every line that follows a tip, apart from the one that the tip's page shows.
ALSO_RIGHT = {
    "pairs": {"c4+c5 b3+b4"},
    "look": {"10>8 3>10 3>up", "6>14 3>6 3>up", "6>14 3>6 3>down"},
}
# By stop: every move that does as well as the game's own.
ALSO_GOOD = {
    "cisco": {4: "10>9 5:2>1", 5: "6>F", 6: "2:3>9 2>F", 9: "10:8>8"},
    "crescent": {
        2: "14>up 6>up",
        3: "11>13 15>9 9>15",
        5: "12>5 1>up 2>up 8>up 9>up",
        7: "12>14 6>1",
        9: "13>14",
        12: "10>up",
    },
    "criss-cross": {1: "e3+e4", 3: "b5>b4", 8: "b1+b5 c1+c2", 9: "close"},
}


def praised_lines(state, good, bad, line=()):
    """Try every move, and go on from each that is said to be on course."""
    for move in after(state, line).legal_moves():
        outcome = judge(state, (*line, move), good, [bad])
        if outcome == Outcome.REACHED:
            yield " ".join(map(str, (*line, move)))
        elif outcome == Outcome.ON_COURSE:
            ends = [*praised_lines(state, good, bad, (*line, move))]
            assert ends, f"{move} is said to be on course, and leads nowhere"
            yield from ends


@pytest.mark.parametrize("name", MAIN)
def test_a_tip_praises_every_line_that_follows_it_and_no_other(name):
    for page in cards.book.tip_pages(name):
        good, bad = (version.answer() for version in page.versions[1:3])
        shown = page.shows.removesuffix(" close") if page.id == "pairs" else page.shows
        assert {*praised_lines(page.state, good, bad)} == {shown, *ALSO_RIGHT.get(page.id, ())}


@pytest.mark.parametrize("name", MAIN)
def test_a_tips_page_praises_its_own_line_and_never_the_one_that_it_warns_against(name):
    tour = cards.walkthrough(cards.book.tip_pages(name))
    for index, tip in enumerate(tips_of(name).values()):
        for line, verdict in ((tip.good, "That follows the tip."), (tip.bad, "another way")):
            tour.go(index)
            said = []
            for move in line.split():
                tour.game.step(move)
                said.append(tour.board.note.text)
            assert verdict in said[-1]
        assert not any("follows the tip" in words for words in said)


def test_a_miss_says_what_the_reader_tried_and_what_the_tip_does():
    tour = cards.walkthrough(cards.book.tip_pages("criss-cross"))
    tour.game.step_all("b3+b4")
    first = tour.game.last_step.moved
    tour.game.step("close")
    assert "You tried closing up. The tip goes on by discarding" in tour.board.note.text
    assert not any(card.label in tour.board.note.text for card in first)


def test_a_move_made_after_the_tip_is_not_praised():
    tour = cards.walkthrough(cards.book.tip_pages("cisco"))
    tour.game.step_all(f"{tour.step.shows} deal")
    assert tour.board.note.text.startswith("You followed the tip, and are now playing on.")


def test_a_version_on_another_position_is_no_line_to_warn_against():
    start, other = cards.deal("cisco", 7), cards.deal("cisco", 8)
    elsewhere = cards.Page("Elsewhere", "", other, shows=str(other.legal_moves()[0]))
    versions = cards.Page("Try it", "", start), elsewhere
    tour = cards.walkthrough(cards.Page("Turn", "", start, shows="3>4", versions=versions))
    tour.game.step("3>4")
    assert tour.board.note.text.startswith("That follows the tip.")


def test_the_first_tip_of_criss_cross_takes_its_pairs_in_either_order():
    tour = cards.walkthrough(cards.book.tip_pages("criss-cross"))
    click_move(tour.board, "c4+c5")
    assert tour.board.note.text.endswith("Keep going.")
    for move in ("b3+b4", "close"):
        click_move(tour.board, move)
        assert "That follows the tip." in tour.board.note.text


@pytest.mark.parametrize("name", MAIN)
def test_a_stop_accepts_every_move_that_does_as_well_and_no_other(name):
    game, stops = annotated_game(name)
    others = {}
    for number, (at, stop) in enumerate(stops.items(), 1):
        state, model = game.states[at], game.history[at : at + stop.length]
        good = [m for m in state.legal_moves() if judge(state, [m], model) != Outcome.MISSED]
        assert not {*map(str, good)} & {*stop.losing.split()}
        good.remove(model[0])
        if good:
            others[number] = " ".join(sorted(map(str, good)))
    assert others == ALSO_GOOD[name]


@pytest.mark.parametrize(
    ("name", "at", "move"),
    [("criss-cross", 3, "e3+e4"), ("criss-cross", 34, "c1+c2"), ("crescent", 24, "11>13")],
)
def test_another_order_or_the_other_twin_is_right_at_a_stop(name, at, move):
    replay = cards.annotated(name)
    replay.go(at)
    click_move(replay.board, move)
    assert replay.caption.startswith("Right: yours can achieve as much")
