"""After a game: where was it last known to be winnable?"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cards.coach.budget import Budget, Incremental, ShouldStop, run_to_end
from cards.coach.games import advice_for
from cards.coach.reasons.general import (
    LONGEST,
    Barred,
    Mistake,
    Spent,
    TooSoon,
    Unexplained,
    WrongMove,
    first_true,
)
from cards.coach.solver import Verdict, solve, solve_in_steps
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.move import Move, MoveSequence
from cards.core.replay import replay
from cards.core.state import State

FIRST_NODES = 2_000  # for each position, in the first pass over the game


@dataclass(frozen=True)
class Review:
    """`line` wins from `state`, which came after `index` moves.

    `played` is the move made there instead, and `after` the verdict on where that led. Both are
    None if `state` is the game's present position.
    """

    index: int
    state: State
    played: Move | None
    after: Verdict | None
    line: tuple[Move, ...]


def review(game: Game, seconds: float = 10, stop: ShouldStop | None = None) -> Review | None:
    """Looks at the hidden cards too. None if no position of the game is known to be winnable."""
    if not isinstance(game, Game):
        raise TypeError(f"a review needs a Game, for its history: not {quote(game)}")
    return run_to_end(review_in_steps(game.states, game.history, Budget(seconds, stop=stop)))


def why_it_lost(state: State, played: Move, win: MoveSequence) -> Mistake:
    """What a move did that is proved to lose."""

    def way_on(line: MoveSequence, spare: int) -> MoveSequence | None:
        found = solve(replay(state, line)[-1], nodes=FIRST_NODES)
        return found.moves if found.verdict == Verdict.WINNABLE else None

    return what_went_wrong(state, played, win, way_on)


def review_in_steps(
    states: tuple[State, ...], history: tuple[Move, ...], budget: Budget
) -> Incremental[Review | None]:
    # Every position before a winnable one is winnable, so the turning point can be bisected.
    known = sum(
        getattr(state, "has_unknown", False) for state in states
    )  # the first position with no `??`
    won, lost, line, nodes = known - 1, len(states), tuple[Move, ...](), FIRST_NODES
    while won + 1 < lost and not budget.is_over:
        doubtful, at = lost, lost - 1
        while won < at < doubtful and not budget.is_over:
            found = yield from solve_in_steps(
                states[at], Budget(None, nodes, lambda: budget.is_over)
            )
            if found.verdict == Verdict.WINNABLE:
                won, line = at, found.moves
                while line and line[:1] == history[won : won + 1]:
                    won, line = won + 1, line[1:]
            else:
                doubtful = at
                lost = at if found.verdict == Verdict.UNWINNABLE else lost
            at = (won + doubtful) // 2
        nodes *= 3
    if won < known:
        return None
    if won == len(history):
        return Review(won, states[won], None, None, line)
    after = Verdict.UNWINNABLE if lost == won + 1 else Verdict.UNKNOWN
    return Review(won, states[won], history[won], after, line)


# What a move did to put a goal out of reach.

MOST_FIRST = 2  # moves that "it would have worked after ..." may name
FEW = 3  # moves left, for a search that allows two more to be quick


def what_went_wrong(
    state: Any,
    move: Move,
    good: MoveSequence,
    way_on: Callable[[MoveSequence, int], MoveSequence | None],
    left: int | None = None,
    barred: str = "",
) -> Mistake:
    """The first cause that passes its test. The arguments are those of an Attempt."""
    near = good[:LONGEST]
    foreseen = len([*state.foresee(near)] if isinstance(state, State) else near)
    doing = advice_for(state).doing
    return first_true(
        _proposed(WrongMove(state, move, good, foreseen, way_on, doing, left, barred))
    )


def _proposed(attempt: WrongMove) -> Iterator[Mistake]:
    state, good, knows = attempt.state, attempt.good, advice_for(attempt.state)
    yield Barred(state, good, attempt=attempt)
    # With no move to spare, a move that did no other harm is not blamed for any.
    if len(good) == attempt.left:
        yield Spent(state, good, attempt=attempt)
    yield from knows.mistakes(attempt)
    for first in range(1, min(attempt.foreseen, MOST_FIRST, len(good) - 1) + 1):
        if move := knows.same_move(state, attempt.move, good[:first]):
            later = (*good[:first], move)
            if (rest := attempt.way_on(later, 0)) is not None:
                yield TooSoon(state, later + rest, first=first, attempt=attempt)
    yield from knows.weaker_mistakes(attempt)
    yield Spent(state, good, attempt=attempt)
    if attempt.left and attempt.left <= FEW:
        yield Spent(state, good, more=2, attempt=attempt)
    yield Unexplained(state, good, attempt=attempt)
