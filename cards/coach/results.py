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
from cards.core.errors import quote
from cards.core.files import write_whole
from cards.core.game import Game
from cards.core.registry import deal
from cards.core.state import check_choice
from cards.core.text.positions import write_options
from cards.core.words import count, short_title
from cards.environment import SEEDS

Z = 1.959964  # for 95%
MEASURES = "wins", "left"
HOW_TO_COUNT = "run a stored one again, and give a plain game a property `cards_left`"


def wilson(wins: int, played: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not played:
        return 0.0, 1.0
    centre, scale = wins + Z * Z / 2, played + Z * Z
    reach = Z * math.sqrt(wins * (played - wins) / played + Z * Z / 4)
    return (centre - reach) / scale if wins else 0.0, min((centre + reach) / scale, 1.0)


def mean_interval(values: list[int], extremes: tuple[int, int]) -> tuple[float, float]:
    """95%, for a mean, after adding one deal at each extreme.

    Without those, a few deals that happened to end alike would give an interval of no width.
    """
    padded = [*values, *extremes]
    reach = Z * stdev(padded) / math.sqrt(len(padded))
    return fmean(padded) - reach, fmean(padded) + reach


@dataclass(frozen=True, repr=False)
class Survey:
    """The results of one player. `rate` counts unresolved games as not won."""

    game: str
    title: str
    player: str
    wins: int
    losses: int
    unresolved: int
    span: tuple[int, int] | None = None  # the first and last deal, if they ran without a gap
    options: dict[str, object] = field(default_factory=dict, hash=False)
    peeks: bool = False
    interrupted: bool = False
    command: str | None = None  # what made a stored survey
    outcomes: dict[int, str] = field(default_factory=dict, hash=False)
    resigned: int = field(default=0, compare=False)  # losses in which moves were left
    left: dict[int, int] = field(default_factory=dict, compare=False)  # cards, by deal; 0 for a win

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.unresolved

    @property
    def rate(self) -> float:
        return self.wins / (self.played or 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.played)

    @property
    def full_title(self) -> str:
        return self.title + (f" ({write_options(self.options)})" if self.options else "")

    def replay(self, number: int | None = None) -> Game:
        """One of its deals played again, by default the first that was lost."""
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
        vars(self)["_source"] = dealer, player
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}

    def __repr__(self) -> str:
        sight = "sees hidden cards" if self.peeks else "sees no hidden cards"
        who = f"{short_title(self.full_title)}, {self.player} player ({sight})"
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
    """Two surveys on the deals that they share. `difference` is the first's lead."""

    names: tuple[str, str]
    both: int
    only_first: int
    only_second: int
    neither: int

    @property
    def played(self) -> int:
        return self.both + self.only_first + self.only_second + self.neither

    @property
    def difference(self) -> float:
        return (self.only_first - self.only_second) / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """95%, for paired shares: Wald's, after adding one deal to each kind of disagreement."""
        size = self.played + 2
        one, other = (self.only_first + 1) / size, (self.only_second + 1) / size
        reach = Z * math.sqrt((one + other - (one - other) ** 2) / size)
        return max(one - other - reach, -1.0), min(one - other + reach, 1.0)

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
    """The same by cards left. The first's lead is how many fewer it leaves, on average."""

    names: tuple[str, str]
    left: tuple[tuple[int, int], ...]  # by each, in each deal

    @property
    def played(self) -> int:
        return len(self.left)

    @property
    def difference(self) -> float:
        return fmean(other - one for one, other in self.left)

    @property
    def interval(self) -> tuple[float, float]:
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
    """Deal by deal, which takes out the luck of the deal: by "wins", or by the cards "left"."""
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
    """One survey for each game and player that has been measured."""
    records = (json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json")))
    return [from_record(record) for record in records]


def from_record(record: dict[str, Any]) -> Survey:
    first, last = record["span"]
    outcomes = {first + at: _OUTCOMES[end] for at, end in enumerate(record.get("outcomes", ""))}
    left = dict(enumerate(record.get("left", ()), first))
    return replace(Survey(**record), span=(first, last), outcomes=outcomes, left=left)


def to_record(result: Survey, command: str) -> dict[str, Any]:
    """Each deal's outcome is one letter."""
    if result.interrupted or not result.span:
        raise ValueError("only a finished survey of an unbroken range of deals is stored")
    letters = "".join(outcome[0] for outcome in result.outcomes.values())
    left = list(result.left.values())
    return asdict(result) | {"command": command, "outcomes": letters, "left": left}


def store(result: Survey, command: str) -> None:
    """Keep a finished survey, in place of any earlier one of that game and player."""
    text = json.dumps(to_record(result, command), indent=1)
    write_whole(FOLDER / f"{result.game}.{result.player}.json", text + "\n")
