"""What a survey found, and how two surveys compare."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean, stdev
from typing import Any

from cards.coach.budget import run_to_end
from cards.coach.players import player_named
from cards.coach.playout import Outcome, play_out_in_steps
from cards.core.errors import check_choice, quote
from cards.core.files import write_atomically
from cards.core.game import Game
from cards.core.registry import deal
from cards.core.text.positions import write_options
from cards.core.words import count
from cards.environment import SEEDS
from cards.more_games.titles import plain_title

Z = 1.959964  # for 95%
MEASURES = "wins", "left"
HOW_TO_COUNT = "run a stored one again, and give a plain game a property `cards_left`"


def wilson(wins: int, played: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not played:
        return 0.0, 1.0
    centre, scale = wins + Z * Z / 2, played + Z * Z
    margin = Z * math.sqrt(wins * (played - wins) / played + Z * Z / 4)
    return (centre - margin) / scale if wins else 0.0, min((centre + margin) / scale, 1.0)


def mean_interval(values: list[int], extremes: tuple[int, int]) -> tuple[float, float]:
    """A 95% interval for a mean, after adding one deal at each extreme.

    Without those, a few deals that happened to end alike would give an interval of no width.
    """
    padded = [*values, *extremes]
    margin = Z * stdev(padded) / math.sqrt(len(padded))
    return fmean(padded) - margin, fmean(padded) + margin


@dataclass(frozen=True, repr=False)
class Survey:
    """The results of one player over some deals.

    Attributes:
        game, title, options: The game's name, its title, and the options that it was dealt with.
        player: The player's name.
        wins, losses, unresolved: How many deals ended in each way.
        span: The first and last deal, if the deals were consecutive.
        peeks: Whether the player saw the hidden cards.
        interrupted: Whether the survey was stopped before its last deal.
        command: The command that made a stored survey.
        outcomes: "won", "lost" or "unresolved", by deal number.
        resigned: How many losses were resignations by your player, with moves still left.
        left: The cards left at the end, by deal number. A win leaves 0.
    """

    game: str
    title: str
    player: str
    wins: int
    losses: int
    unresolved: int
    span: tuple[int, int] | None = None
    options: dict[str, object] = field(default_factory=dict, hash=False)
    peeks: bool = False
    interrupted: bool = False
    command: str | None = None
    outcomes: dict[int, str] = field(default_factory=dict, hash=False)
    resigned: int = field(default=0, compare=False)
    left: dict[int, int] = field(default_factory=dict, compare=False)

    @property
    def played(self) -> int:
        """The number of deals."""
        return self.wins + self.losses + self.unresolved

    @property
    def rate(self) -> float:
        """The share of deals won. Unresolved deals count as not won."""
        return self.wins / (self.played or 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `rate`."""
        return wilson(self.wins, self.played)

    @property
    def full_title(self) -> str:
        """The game's title, with its options."""
        return self.title + (f" ({write_options(self.options)})" if self.options else "")

    def replay(self, number: int | None = None) -> Game:
        """Play one deal again, by default the first that was lost, and return its `Game`.

        Raises:
            ValueError: The survey has no such deal.
        """
        if number is None:
            number = next((n for n, end in self.outcomes.items() if end == Outcome.LOST), None)
        if number not in self.outcomes:
            what = "lost no deal" if number is None else f"has no deal {quote(number)}"
            raise ValueError(f"this survey {what}")
        dealer, player = vars(self).get("_source") or (None, player_named(self.player, self.game))
        game = Game(dealer(number) if dealer else deal(self.game, number, **self.options))
        run_to_end(play_out_in_steps(game, player, number))
        return game

    def remember(self, dealer: Callable[[int], Any], player: Callable[..., Any]) -> Survey:
        """Keep the functions that `replay` needs. They are not pickled."""
        vars(self)["_source"] = dealer, player
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}

    def __repr__(self) -> str:
        sight = "sees hidden cards" if self.peeks else "sees no hidden cards"
        who = f"{plain_title(self.full_title)}, {self.player} player ({sight})"
        if not self.played:
            return f"{who}: interrupted before any deal was finished."
        sample = count(self.played, "deal")
        sample += f" ({self.span[0]} to {self.span[1]})" if self.span else ""
        sample += ", then interrupted" if self.interrupted else ""
        low, high = self.interval
        resigned = (
            f" It resigned {self.resigned:,}, by returning None while it could move."
            if self.resigned
            else ""
        )
        return (
            f"{who}, {sample}: won {self.wins:,} ({self.rate:.1%}, 95% interval {low:.1%} to "
            f"{high:.1%}), lost {self.losses:,}, unresolved {self.unresolved:,} "
            f"({self.unresolved / self.played:.1%}).{resigned}"
        )


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two surveys compared by wins: how many deals both won, only one won, or neither won."""

    names: tuple[str, str]
    both: int
    only_first: int
    only_second: int
    neither: int

    @property
    def played(self) -> int:
        """The number of deals."""
        return self.both + self.only_first + self.only_second + self.neither

    @property
    def difference(self) -> float:
        """The first survey's win rate minus the second's."""
        return (self.only_first - self.only_second) / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """Wald's 95% interval for `difference`, after adding a deal that only each one won."""
        size = self.played + 2
        one, other = (self.only_first + 1) / size, (self.only_second + 1) / size
        margin = Z * math.sqrt((one + other - (one - other) ** 2) / size)
        return max(one - other - margin, -1.0), min(one - other + margin, 1.0)

    def __repr__(self) -> str:
        (first, second), (low, high) = self.names, self.interval
        return (
            f"Of {count(self.played, 'deal')}, only {first} won {self.only_first:,} and only "
            f"{second} won {self.only_second:,}: a difference of {100 * self.difference:+.1f} "
            f"points (95% interval {100 * low:+.1f} to {100 * high:+.1f}). "
            + _conclusion(self.names, low, high)
        )


@dataclass(frozen=True, repr=False)
class LeftComparison:
    """Two surveys compared by the cards left at the end of each shared deal."""

    names: tuple[str, str]
    left: tuple[tuple[int, int], ...]  # for each deal: (by the first, by the second)

    @property
    def played(self) -> int:
        """The number of deals."""
        return len(self.left)

    @property
    def difference(self) -> float:
        """How many fewer cards the first leaves than the second, on average."""
        return fmean(other - one for one, other in self.left)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for `difference`."""
        span = max(map(max, self.left)) - min(map(min, self.left)) or 1
        return mean_interval([other - one for one, other in self.left], (-span, span))

    def __repr__(self) -> str:
        (first, second), (low, high) = self.names, self.interval
        one, other = map(fmean, zip(*self.left, strict=True))
        return (
            f"Over {count(self.played, 'deal')}, {first} left {one:.1f} cards on average and "
            f"{second} left {other:.1f}: a lead for {first} of {self.difference:+.1f} cards "
            f"(95% interval {low:+.1f} to {high:+.1f}). {_conclusion(self.names, low, high)}"
        )


def _conclusion(names: tuple[str, str], low: float, high: float) -> str:
    return "That could be chance." if low <= 0 <= high else f"So {names[high < 0]} does better."


def compare(first: Survey, second: Survey, by: str = "wins") -> Comparison | LeftComparison:
    """Compare two surveys on the deals that both played.

    Pairing the results deal by deal removes the luck of the deal from the comparison.

    Args:
        first, second: Results of `cards.survey` or `cards.stored_surveys`.
        by: "wins", or "left" for the cards left, which can tell apart players who seldom win.

    Returns:
        A comparison with `played`, `difference` (the first's lead) and its 95% `interval`. It
            prints as a sentence.

    Raises:
        TypeError: An argument is not a survey.
        ValueError: The surveys share no deal, or one has not counted the cards left.

    Example:
        >>> first, second = (
        ...     cards.survey("criss-cross", player, [1, 2], progress=False, jobs=1)
        ...     for player in ("greedy", "random")
        ... )
        >>> cards.compare(first, second)
        Of 2 deals, only greedy won ... That could be chance.
    """
    check_choice("by", by, MEASURES)
    for given in (first, second):
        if not isinstance(given, Survey):
            raise TypeError(f"compare takes two results of cards.survey, not {quote(given)}")
    shared = first.outcomes.keys() & second.outcomes.keys()
    if not shared:
        raise ValueError("these surveys have no deal in common: give both the same deals")
    names = first.player, second.player
    if first.full_title != second.full_title:
        names = f"{first.full_title} ({names[0]})", f"{second.full_title} ({names[1]})"
    elif names[0] == names[1]:
        names = "the first", "the second"
    if by == "left":
        if not (first.left and second.left):
            raise ValueError(f"a survey has not counted the cards left: {HOW_TO_COUNT}")
        return LeftComparison(names, tuple((first.left[n], second.left[n]) for n in sorted(shared)))
    tally = Counter(tuple(s.outcomes[n] == Outcome.WON for s in (first, second)) for n in shared)
    return Comparison(names, *(tally[a, b] for a in (True, False) for b in (True, False)))


# Surveys too large to run in a notebook cell, stored with the commands that made them.

FOLDER = SEEDS / "odds"
_OUTCOMES = {outcome[0]: str(outcome) for outcome in Outcome}


def stored_surveys() -> list[Survey]:
    """Return the surveys that ship with the book: one for each game and player measured.

    Each has the `command` that made it.

    Example:
        >>> sorted(s.player for s in cards.stored_surveys() if s.game == "cisco")
        ['all-seeing', 'greedy', 'hinted', 'random']
    """
    records = (json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json")))
    return [from_record(record) for record in records]


def from_record(record: dict[str, Any]) -> Survey:
    """Rebuild a survey from the result of `to_record`."""
    first, last = record["span"]
    outcomes = {first + at: _OUTCOMES[end] for at, end in enumerate(record.get("outcomes", ""))}
    left = dict(enumerate(record.get("left", ()), first))
    return replace(Survey(**record), span=(first, last), outcomes=outcomes, left=left)


def to_record(result: Survey, command: str) -> dict[str, Any]:
    """Convert a finished survey to JSON data, in which each deal's outcome is one letter."""
    if result.interrupted or not result.span:
        raise ValueError("only a finished survey of an unbroken range of deals is stored")
    letters = "".join(outcome[0] for outcome in result.outcomes.values())
    left = list(result.left.values())
    return asdict(result) | {"command": command, "outcomes": letters, "left": left}


def store(result: Survey, command: str) -> None:
    """Keep a finished survey, in place of any earlier one of that game and player."""
    text = json.dumps(to_record(result, command), indent=1)
    write_atomically(FOLDER / f"{result.game}.{result.player}.json", text + "\n")
