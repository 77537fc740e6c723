"""Can this position be won? The solver sees every card."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from cards.coach.budget import Budget, Incremental, ShouldStop, run_to_end
from cards.coach.engine import Search
from cards.coach.exploration import Exploration, Key, Order
from cards.core.any_game import require_game
from cards.core.errors import IllegalMove
from cards.core.game import Game, replay
from cards.core.move import Carry, Move
from cards.core.state import State, Status
from cards.core.words import count

DEFAULT_SECONDS = 5.0


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution:
    """The result of `solve`.

    Attributes:
        verdict: "winnable", "unwinnable" or "unknown".
        moves: Moves that win, if the position is winnable.
        nodes: How many positions were examined.
        seconds: How long the search took.
        foresaw_shuffles: The game shuffles during play, and the search knew how the cards would
            fall, as no player can. The verdict holds only for this deal's shuffles.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    seconds: float = field(default=0.0, compare=False)
    foresaw_shuffles: bool = False

    def __repr__(self) -> str:
        length = f" in {count(len(self.moves), 'move')}" if self.verdict == "winnable" else ""
        sight = ", foreseeing the shuffles" if self.foresaw_shuffles else ""
        return f"<Solution: {self.verdict}{length}{sight}>"


class CustomSolution(Solution):
    """The result of a search with the reader's own order or key. It also prints `nodes`."""

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, {count(self.nodes, 'state')} visited>"


def solve(
    position: State | Game,
    seconds: float | None = None,
    nodes: int | None = None,
    stop: ShouldStop | None = None,
    *,
    order: Order | None = None,
    key: Key | None = None,
) -> Solution:
    """Search for a win, looking at the hidden cards too.

    With `order` or `key`, it runs the simple search that `cards.explore` draws. "unwinnable" can
    then be wrong, if the key treats different positions as one.

    Args:
        position: A state or a `Game`.
        seconds: The time limit. It is 5 if neither this nor `nodes` is given.
        nodes: The most positions to examine. With this limit alone, the result repeats exactly.
        stop: A function that is called often, and returns True to end the search early.
        order: "breadth", "depth", or a priority function of `(state)` or `(state, path)`, whose
            lowest value goes first. With only a `key`, it is "depth".
        key: A function from a state to a hashable value. States with equal keys count as one.

    Returns:
        A solution with `verdict`, `moves`, `nodes` and `seconds`. The verdict is "winnable",
            "unwinnable", or "unknown" if a limit was reached or the position holds a `??`.

    Raises:
        ValueError: A limit is not a positive number, or `stop`, `order` or `key` is not valid.

    Example:
        >>> cards.solve(cards.deal("criss-cross", 1))
        <Solution: winnable in ... moves>
    """
    state = state_of(position)
    budget = Budget(DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes, stop)
    if order is None and key is None:
        return run_to_end(solve_in_steps(state, budget))
    if isinstance(state, State) and state.has_unknown and state.status != Status.WON:
        return CustomSolution(Verdict.UNKNOWN)
    search = Exploration(state, "depth" if order is None else order, key, budget)
    verdict = Verdict(search.verdict)
    return CustomSolution(verdict, search.win, budget.nodes, budget.elapsed, _foresees(state))


def solve_in_steps(state: State, budget: Budget) -> Incremental[Solution]:
    """Run the solver incrementally. A win is replayed through the rules before it is returned."""
    if state.status == Status.WON:
        return Solution(Verdict.WINNABLE)
    if isinstance(state, State) and state.has_unknown:
        return Solution(Verdict.UNKNOWN)
    search = Search(state, budget)
    yield from search.run()
    verdict, moves = Verdict.UNWINNABLE if search.lost else Verdict.UNKNOWN, list[Move]()
    if search.won:
        verdict = Verdict.WINNABLE
        moves, end = yield from shorten_solution(state, search.moves())
        if end.status != Status.WON:
            advice = "a game whose steps do not repeat causes this, and cards.check finds that"
            raise AssertionError(f"the solver's line does not win ({advice}):\n{state}")
    return Solution(verdict, tuple(moves), budget.nodes, budget.elapsed, _foresees(state))


def _foresees(state: object) -> bool:
    return isinstance(state, State) and state.knows_shuffles


def state_of(position: State | Game) -> State:
    state = position.state if isinstance(position, Game) else position
    require_game(state)
    return state


# Cutting the detours from a line, through the public rules.


def shorten_solution(state: State, line: Iterable[Move]) -> Incremental[tuple[list[Move], State]]:
    """The line with no card moved twice where once would do, and the position that it ends in."""
    moves, states = list(line), [state]
    for move in moves:
        states.append(states[-1].step(move))
        yield
    at = len(moves) - 1
    while at >= 0:
        for end, shorter in _shortcuts(moves, at):
            yield
            try:
                replayed = replay(states[at], shorter)
            except IllegalMove:
                continue
            if replayed[-1] == states[end]:
                moves[at:end], states[at : end + 1] = shorter, replayed
                break
        else:
            at -= 1
    return moves, states[-1]


def _shortcuts(moves: list[Move], at: int) -> Iterable[tuple[int, list[Move]]]:
    """Yield (end, line) for each shorter line that might replace moves[at:end]."""
    first = moves[at] if at < len(moves) else None
    if not isinstance(first, Carry) or not isinstance(first.target, int):
        return
    for later in range(at + 1, len(moves)):
        second = moves[later]
        if not isinstance(second, Carry) or second.target == first.target:
            return
        if second.source == first.target:
            break
    else:
        return
    if second.count == first.count:
        between, direct = moves[at + 1 : later], Carry(first.source, second.target, first.count)
        if direct.source == direct.target:
            yield later + 1, between
        elif not any(
            isinstance(m, Carry) and first.source in (m.source, m.target) for m in between
        ):
            yield later + 1, [*between, direct]
