"""Practice, and the deal of the day."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

import cards
from cards.environment import NOTEBOOKS
from tests.support import MAIN, click_move, control


def solve(trainer):
    for move in trainer.puzzle.solution.split():
        trainer.tour.board.attempt(lambda move=move: move)
    assert trainer.tour.solved
    return trainer.tour.board.note.text


def slip(trainer):
    click_move(trainer.tour.board, cards.players.greedy(trainer.puzzle.state))


def test_practice_grows_harder_brings_back_a_miss_and_remembers():
    trainer, levels = cards.practice("criss-cross", "the right slide"), []
    missed = trainer.puzzle
    slip(trainer)
    for _ in range(4):
        control(trainer, "Next puzzle").click()
        levels.append(trainer.puzzle.level)
        solve(trainer)
    assert (levels[:3], trainer.puzzle) == ([1, 1, 2], missed)
    tomorrow = cards.practice("criss-cross", "the right slide")
    assert tomorrow.puzzle.level == 3
    assert "4 of" in tomorrow._standing.value
    last = tomorrow.puzzle
    control(tomorrow, "Another like this").click()
    assert (tomorrow.puzzle.theme, tomorrow.puzzle.level) == (last.theme, 3)
    assert tomorrow.puzzle != last


@pytest.mark.parametrize("name", MAIN)
@pytest.mark.parametrize("attempt", [solve, lambda trainer: None], ids=["solving", "skipping"])
def test_the_themes_take_turns_from_the_first_level(name, attempt):
    trainer, themes, served = cards.practice(name), cards.puzzles(name).themes, Counter()
    for _ in range(2 * len(themes)):
        served[trainer.puzzle.theme, trainer.puzzle.level] += 1
        attempt(trainer)
        trainer.next()
    assert served == {(theme, 1): 2 for theme in themes}


def test_only_the_first_level_opens_with_the_idea():
    trainer, told = cards.practice("crescent", "dig"), []
    for _ in range(3):
        told.append(cards.puzzles("crescent").themes["dig"] in trainer.tour.step.text)
        solve(trainer)
        trainer.next()
    assert told == [True, True, False]


@pytest.mark.parametrize(
    ("miss", "why"),
    [(slip, "a move went wrong first"), (lambda t: t.tour.show_me(), "you pressed Show me")],
)
def test_practice_says_why_a_try_did_not_count(miss, why):
    trainer = cards.practice("criss-cross", "the right slide")
    miss(trainer)
    control(trainer, "Try again").click()
    assert f"does not count, since {why}" in solve(trainer)
    assert "· 0 of" in trainer._standing.value
    trainer.next()
    assert "does not count" not in solve(trainer)
    assert "· 1 of" in trainer._standing.value


def test_a_puzzle_that_forbids_dealing_does_not_invite_it():
    assert "deal" not in cards.practice("cisco").tour.board.note.text
    assert "deal" in cards.play("cisco", 7).board.note.text


@pytest.mark.parametrize("name", MAIN)
def test_the_deal_of_the_day_is_winnable_and_changes_daily(name):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(100)]
    numbers = {cards.deal_of_the_day(name, day).number for day in days}
    assert len(numbers) == 100 and numbers <= set(cards.winnable_deals(name))


def test_following_hints_wins_every_deal_that_a_chapter_opens_on():
    text = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb"))
    tables = set(re.findall(r'cards\.play\(\\"(cisco|crescent|criss-cross)\\", deal=(\d+)', text))
    assert {name for name, _ in tables} == set(MAIN)
    for name, number in tables:
        assert cards.survey(name, "hinted", [int(number)], jobs=1, progress=False).wins, (
            name,
            number,
        )


def test_an_optional_move_does_the_greedy_player_no_great_harm():
    plain, waiving = (
        cards.survey("cisco", "greedy", range(1, 11), jobs=1, progress=False, waiving=waiving)
        for waiving in (False, True)
    )
    assert waiving.wins >= plain.wins - 1


def test_a_hint_takes_a_card_back_from_a_foundation_where_that_turns_a_card():
    state = cards.sketch(
        "game: klondike\nfoundations: TC KD 7H KS\n1: (TH QC KC) JH\n2: (JC QH KH 8H) 9H"
    )
    assert str(cards.hint(state).move) == str(cards.hint(cards.Game(state)).move) == "FTC>1"
