"""Puzzles, practice, the deal of the day, annotated games and tips."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

import cards
from cards.core.bundled import NOTEBOOKS
from cards.lessons.annotated import annotated_game
from cards.search.odds import from_record
from cards.search.tips import measured
from tests.support import MAIN, click_move, control


@pytest.mark.parametrize("name", MAIN)
def test_every_puzzle_is_solved_by_its_solution_with_no_hidden_card(name):
    found = cards.puzzles(name)
    assert len({row.id for row in found.rows}) == len(found) >= 150
    levels = Counter(p.level for p in found)
    assert set(levels) == {1, 2, 3} and min(levels.values()) >= 25
    assert min(Counter(p.theme for p in found).values()) >= 10
    for puzzle in found:
        puzzle.mark(puzzle.solution)
        cards.Game(puzzle.state.visible()).step_all(puzzle.solution)  # it would ask for a `??`
    for puzzle in found[::20]:
        assert puzzle._judge.way(
            puzzle.state.step(cards.players.greedy(puzzle.state)), 1, 20_000
        ) == (None, True)


def solve(trainer):
    for move in trainer.puzzle.solution.split():
        trainer.tour.board.attempt(lambda move=move: move)
    assert trainer.tour.solved
    control(trainer, "Next puzzle").click()


def test_practice_grows_harder_brings_back_a_miss_and_remembers():
    trainer, levels = cards.practice("criss-cross", "the right slide"), []
    missed = trainer.puzzle
    click_move(trainer.tour.board, cards.players.greedy(missed.state))
    trainer.next()
    for _ in range(3):
        levels.append(trainer.puzzle.level)
        solve(trainer)
    assert (levels, trainer.puzzle) == ([1, 1, 2], missed)
    solve(trainer)
    tomorrow = cards.practice("criss-cross", "the right slide")
    assert tomorrow.puzzle.level == 3
    assert "4 of" in tomorrow._standing.value
    last = tomorrow.puzzle
    control(tomorrow, "Another like this").click()
    assert (tomorrow.puzzle.theme, tomorrow.puzzle.level) == (last.theme, 3)
    assert tomorrow.puzzle != last


def test_a_puzzle_that_forbids_dealing_does_not_invite_it():
    assert "deal" not in cards.practice("cisco").tour.board.note.text
    assert "deal" in cards.play("cisco", 7).board.note.text


@pytest.mark.parametrize("name", MAIN)
def test_the_deal_of_the_day_is_winnable_and_changes_daily(name):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(100)]
    numbers = {cards.deal_of_the_day(name, day).number for day in days}
    assert len(numbers) == 100 and numbers <= set(cards.winnable_deals(name))


@pytest.mark.parametrize("name", MAIN)
def test_an_annotated_game_wins_and_its_claims_are_proved(name):
    game, stops = annotated_game(name)
    assert (game.status, len(stops)) == ("won", 12)
    for at, stop in stops.items():
        assert ("loses" in stop.note) == bool(stop.losing)
        for move in stop.losing.split():
            assert cards.solve(game.states[at].step(move), nodes=50_000).verdict == "unwinnable"
        seen = {card.label for s in game.states[at : at + 9] for card in s.visible().all_cards()}
        assert set(re.findall(r"\w+[♣♦♥♠]", stop.question + " " + stop.note)) <= seen


def test_at_a_stop_the_reader_chooses_before_reading_why():
    replay = cards.annotated("criss-cross")
    replay.go(44)
    note = replay.stops[44].note
    assert note not in replay._page.value
    click_move(replay.board, "close")
    assert "Yours loses" in replay.caption
    assert (replay.index, note in replay._page.value) == (44, True)
    replay.next()
    assert replay.board.game.history == replay.moves[:45]


@pytest.mark.parametrize("name", MAIN)
def test_the_stored_worth_of_the_tips_is_what_the_player_does(name):
    stored = from_record(measured(name)["surveys"]["all"])
    fresh = cards.survey(name, "tips", list(stored.outcomes)[:3], jobs=1, progress=False)
    assert fresh.outcomes.items() <= stored.outcomes.items()
    assert len(cards.book.tip_pages(name)) == len(cards.book.tips_table(name).rows) - 3 >= 4


def test_following_hints_wins_every_deal_that_a_chapter_opens_on():
    text = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb"))
    tables = set(re.findall(r'cards\.play\(\\"(cisco|crescent|criss-cross)\\", deal=(\d+)', text))
    assert len(tables) >= 6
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
