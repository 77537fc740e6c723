"""What is known of deals 1 to 1000 of the three main games, under their default rules."""

from __future__ import annotations

import csv
from dataclasses import dataclass
from datetime import date
from functools import cache

from cards.coach.budget import Budget, run_to_end
from cards.coach.engine import Search
from cards.coach.games import advice_for
from cards.coach.solver import Verdict, solve
from cards.core.errors import check_choice, quote
from cards.core.registry import deal, game_name
from cards.core.state import State
from cards.environment import SEEDS

FOLDER = SEEDS / "deals"
DIFFICULTIES = ("easy", "medium", "hard")
NODES = 500_000
TRIES = 8


@dataclass(frozen=True)
class CatalogueEntry:
    """What is known about one deal.

    Attributes:
        number: The deal's number.
        verdict: The solver's verdict, with a budget of 500,000 nodes.
        difficulty: "easy", "medium" or "hard"; None unless the deal is winnable.
        wins: How many of eight narrow beam searches, each with different weights, won it.
    """

    number: int
    verdict: Verdict
    difficulty: str | None
    wins: int


def entry(name: str, number: int) -> CatalogueEntry | None:
    """Look up a deal in the catalogue, which holds deals 1 to 1000 of the three main games.

    Args:
        name: The game's name. The catalogue is for its default rules.
        number: The deal's number.

    Returns:
        An entry with `number`, `verdict`, `difficulty` and `wins`, or None if the game or the deal
            is not in the catalogue.

    Example:
        >>> print(cards.entry("criss-cross", 273).verdict)
        unwinnable
    """
    return _read(_catalogue_name(name)).get(number)


def winnable_deals(name: str, difficulty: str | None = None) -> list[int]:
    """List the numbers of the catalogued deals that can be won.

    Args:
        name: The game's name. The list is empty for any but the three main games.
        difficulty: "easy", "medium" or "hard", or None for all three.

    Raises:
        ValueError: The difficulty is none of those.

    Example:
        >>> cards.winnable_deals("cisco")[:3]
        [1, 2, 3]
    """
    check_choice("difficulty", difficulty, (*DIFFICULTIES, None))
    return [
        number
        for number, found in _read(_catalogue_name(name)).items()
        if found.verdict == Verdict.WINNABLE and difficulty in (None, found.difficulty)
    ]


def deal_of_the_day(name: str, day: date | None = None) -> State:
    """Return a winnable opening that is the same for everyone on a given date.

    Args:
        name: The name of one of the three main games.
        day: The date; by default, today.

    Raises:
        ValueError: The game has no catalogue of winnable deals.
        TypeError: `day` is not a `datetime.date`.

    Example:
        >>> from datetime import date
        >>> state = cards.deal_of_the_day("cisco", date(2030, 1, 1))
        >>> state.number in cards.winnable_deals("cisco")
        True
    """
    numbers = winnable_deals(name)
    if not numbers:
        raise ValueError(f"no deal of {name} is known to be winnable, so it has no deal of the day")
    if day is not None and not isinstance(day, date):
        raise TypeError(f"a day is a datetime.date, not {quote(day)}")
    # The stride is prime, so every deal is used before any is repeated.
    return deal(name, numbers[(day or date.today()).toordinal() * 7919 % len(numbers)])


def measure(name: str, number: int) -> CatalogueEntry:
    """Compute a deal's entry. The result is the same on every machine."""
    state = deal(name, number)
    if not (grading := advice_for(state).grading):
        raise ValueError(f"{state.title} has no scale of difficulty")
    verdict, wins = solve(state, nodes=NODES).verdict, 0
    if verdict != Verdict.WINNABLE:
        return CatalogueEntry(number, verdict, None, wins)
    for seed in range(TRIES):
        attempt = Search(state, Budget())
        run_to_end(attempt.beam(grading.beam_width, seed))
        wins += attempt.won
    level = (wins < grading.easy_wins) + (wins < grading.medium_wins)
    return CatalogueEntry(number, verdict, DIFFICULTIES[level], wins)


def _catalogue_name(name: str) -> str | None:
    try:
        return game_name(name)
    except ValueError:
        return None  # a reader's own recipe


@cache
def _read(name: str | None) -> dict[int, CatalogueEntry]:
    if not (path := FOLDER / f"{name}.csv").exists():
        return {}
    with path.open(encoding="utf-8", newline="") as file:
        return {
            int(row["number"]): CatalogueEntry(
                int(row["number"]),
                Verdict(row["verdict"]),
                row["difficulty"] or None,
                int(row["wins"]),
            )
            for row in csv.DictReader(file)
        }
