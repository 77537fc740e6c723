"""How often does a player win?"""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from cards.core.errors import quote
from cards.core.registry import Kind, deal
from cards.core.shuffle import deal_number
from cards.core.state import State
from cards.core.text import write_options
from cards.core.words import count, listing
from cards.core.work import Work
from cards.search.budget import Stop, check_stop
from cards.search.players import PLAYERS, Player
from cards.search.playout import Outcome, PlayerError, play_out, playing_out

__all__ = ["PlayerError", "Survey", "survey", "wilson"]

Progress = Callable[[int, int], None]


def wilson(wins: int, played: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not played:
        return 0.0, 1.0
    z = 1.959964
    centre, scale = wins + z * z / 2, played + z * z
    reach = z * math.sqrt(wins * (played - wins) / played + z * z / 4)
    return (centre - reach) / scale if wins else 0.0, min((centre + reach) / scale, 1.0)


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

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.unresolved

    @property
    def rate(self) -> float:
        return self.wins / (self.played or 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.played)

    def __repr__(self) -> str:
        game = self.title + (f" ({write_options(self.options)})" if self.options else "")
        sight = "sees hidden cards" if self.peeks else "sees no hidden cards"
        who = f"{game}, {self.player} player ({sight})"
        if not self.played:
            return f"{who}: interrupted before any deal was finished."
        sample = count(self.played, "deal")
        sample += f" ({self.span[0]} to {self.span[1]})" if self.span else ""
        sample += ", then interrupted" if self.interrupted else ""
        low, high = self.interval
        return (
            f"{who}, {sample}: won {self.wins:,} ({self.rate:.1%}, 95% interval {low:.1%} to "
            f"{high:.1%}), lost {self.losses:,}, unresolved {self.unresolved:,} "
            f"({self.unresolved / self.played:.1%})."
        )


def survey(
    game: str | Kind,
    player: Player | str,
    deals: Iterable[int] = range(1, 201),
    *,
    progress: bool | Progress = True,
    stop: Stop | None = None,
    jobs: int = -1,
    **options: Any,
) -> Survey:
    """Let a player play numbered deals, on `jobs` cores (-1: all of them).

    `player` is a function from the visible state to a move, or "random", "greedy", "hinted" or
    "all-seeing". An interrupt, or `stop()`, ends the survey with the deals finished so far.
    """
    from joblib import Parallel, delayed

    first, (name, play), numbers = deal(game, 0, **options), _player(player), _numbers(deals)
    check_stop(stop)
    if not isinstance(jobs, int) or not jobs:
        raise ValueError(f"jobs is a number of cores, or -1 for all of them, not {quote(jobs)}")
    tally = Counter[Outcome]()
    with _reporter(progress, len(numbers), first.title) as report, suppress(KeyboardInterrupt):
        # Results come in order of deal, so a part of them is not biased towards quick games.
        outcomes = Parallel(n_jobs=jobs, return_as="generator")(
            delayed(play_out)(first.new_deal(number), play) for number in numbers
        )
        try:
            for outcome in outcomes:
                tally[outcome] += 1
                report(tally.total(), len(numbers))
                if stop and stop():
                    break
        finally:
            with suppress(KeyboardInterrupt):  # joblib drops what is left, with no warning
                outcomes.throw(KeyboardInterrupt)
    return _summed(first, name, play, numbers, tally)


def surveying(
    first: State, player: str, deals: Iterable[int], progress: Progress, stop: Stop
) -> Work[Survey]:
    """The same on one core, for a caller that has other things to do."""
    (name, play), numbers, tally = _player(player), _numbers(deals), Counter[Outcome]()
    for number in numbers:
        if stop():
            break
        tally[(yield from playing_out(first.new_deal(number), play))] += 1
        progress(tally.total(), len(numbers))
    return _summed(first, name, play, numbers, tally)


def _summed(
    first: State, name: str, play: Player, numbers: list[int], tally: Counter[Outcome]
) -> Survey:
    done = numbers[: tally.total()]
    in_a_row = len(done) > 1 and done == list(range(done[0], done[0] + len(done)))
    return Survey(
        first.name, first.title, name, tally[Outcome.WON], tally[Outcome.LOST],
        tally[Outcome.UNRESOLVED],
        span=(done[0], done[-1]) if in_a_row else None,
        options=first.options,
        peeks=getattr(play, "peeks", False),
        interrupted=len(done) < len(numbers),
    )  # fmt: skip


def _player(player: Player | str) -> tuple[str, Player]:
    for name, known in PLAYERS.items():
        if player is known or player in (name, known.__name__):
            return name, known
    if isinstance(player, str) or not callable(player):
        names = listing(map(repr, PLAYERS), "or")
        raise ValueError(f"a player is a function, or one of {names}: not {quote(player)}")
    return getattr(player, "__name__", type(player).__name__).strip("<>"), player


def _numbers(deals: Iterable[int]) -> list[int]:
    numbers = [deal_number(number) for number in deals] if isinstance(deals, Iterable) else []
    if not numbers:
        raise ValueError(f"deals are deal numbers, such as range(1, 201), not {quote(deals)}")
    return numbers


@contextmanager
def _reporter(progress: bool | Progress, total: int, title: str) -> Iterator[Progress]:
    if callable(progress):
        yield progress
    elif not progress or os.environ.get("TQDM_DISABLE") == "1":  # the notebook bar ignores it
        yield lambda done, total: None
    else:
        from tqdm.auto import tqdm

        with tqdm(total=total, desc=title, unit="deal", leave=False) as bar:
            yield lambda done, total: bar.update()
