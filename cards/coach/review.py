"""Finding the move that lost a game, and explaining what a wrong move did."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cards.coach.budget import Budget, Incremental, ShouldStop, run_to_end
from cards.coach.games import advice_for
from cards.coach.reasons.general import (
    MAX_REASON_MOVES,
    Barred,
    Mistake,
    TooSoon,
    Unexplained,
    WastedMove,
    WrongMove,
    first_true,
)
from cards.coach.solver import Verdict, solve, solve_in_steps
from cards.core.errors import quote
from cards.core.game import Game, replay
from cards.core.move import Move, MoveSequence
from cards.core.state import State

FIRST_NODES = 2_000  # for each position, in the first pass over the game


@dataclass(frozen=True)
class Review:
    """The last position of a game that is known to be winnable.

    Attributes:
        index: How many moves had been made.
        state: The position.
        played: The move made there, or None if it is the game's current position.
        after: The verdict on the position after `played`, "unwinnable" or "unknown"; or None.
        line: Moves that win from `state`.
    """

    index: int
    state: State
    played: Move | None
    after: Verdict | None
    line: tuple[Move, ...]


def review(game: Game, seconds: float = 10, stop: ShouldStop | None = None) -> Review | None:
    """Find the last position of a game that is known to be winnable, looking at hidden cards too.

    Args:
        game: The game to review. It is not changed.
        seconds: The time limit.
        stop: A function that is called often, and returns True to end the search early.

    Returns:
        A review with `index`, `state`, `played`, `after` and `line`, or None if no position is
            known to be winnable.

    Raises:
        TypeError: `game` is not a `Game`.

    Example:
        >>> found = cards.review(cards.Game(cards.deal("criss-cross", 1)))
        >>> found.index, found.played
        (0, None)
    """
    if not isinstance(game, Game):
        raise TypeError(f"a review needs a Game, for its history: not {quote(game)}")
    return run_to_end(review_in_steps(game.states, game.history, Budget(seconds, stop=stop)))


def why_it_lost(state: State, played: Move, win: MoveSequence) -> Mistake:
    """Explain a move that is proved to lose, given a line that would have won."""

    def find_rest(line: MoveSequence, spare: int) -> MoveSequence | None:
        found = solve(replay(state, line)[-1], nodes=FIRST_NODES)
        return found.moves if found.verdict == Verdict.WINNABLE else None

    return what_went_wrong(state, played, win, find_rest)


def review_in_steps(
    states: tuple[State, ...], history: tuple[Move, ...], budget: Budget
) -> Incremental[Review | None]:
    # Every position before a winnable one is winnable, so the turning point can be bisected.
    # `known` is the index of the first position with no `??`.
    known = sum(getattr(state, "has_unknown", False) for state in states)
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

MAX_FIRST = 2  # moves that "it would have worked after ..." may name


def what_went_wrong(
    state: Any,
    move: Move,
    good: MoveSequence,
    find_rest: Callable[[MoveSequence, int], MoveSequence | None],
    longest: float = math.inf,
    **exercise: Any,
) -> Mistake:
    """Return the first true cause that concerns the goal, in a line of at most `longest` moves.

    The other arguments are fields of `WrongMove`. Those in `exercise` are its optional ones.
    """
    near = good[:MAX_REASON_MOVES]
    foreseen = len([*state.foresee(near)] if isinstance(state, State) else near)
    as_gerund = advice_for(state).as_gerund
    causes = _proposed(WrongMove(state, move, good, foreseen, find_rest, as_gerund, **exercise))
    return first_true(c for c in causes if len(c.line) <= longest and c.concerns_goal())


def _proposed(wrong: WrongMove) -> Iterator[Mistake]:
    state, good, advice = wrong.state, wrong.good, advice_for(wrong.state)
    yield Barred(state, good, wrong=wrong)
    # With no move to spare, first check whether the move was merely wasted, so that it is not
    # blamed for harm that it did not do.
    wasted = WastedMove(state, good, wrong=wrong)
    if len(good) != wrong.left or not wasted.holds():
        yield from _harm_done(wrong)
    yield from advice.obstacles(wrong)
    yield wasted
    yield Unexplained(state, good, wrong=wrong)


def _harm_done(wrong: WrongMove) -> Iterator[Mistake]:
    state, good, advice = wrong.state, wrong.good, advice_for(wrong.state)
    yield from advice.mistakes(wrong)
    for first in range(1, min(wrong.foreseen, MAX_FIRST, len(good) - 1) + 1):
        if move := advice.same_move(state, wrong.move, good[:first]):
            later = (*good[:first], move)
            if (rest := wrong.find_rest(later, 0)) is not None:
                yield TooSoon(state, later + rest, first=first, wrong=wrong)
    yield from advice.weaker_mistakes(wrong)
