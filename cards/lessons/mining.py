"""What the games' puzzle finders share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from cards.core.move import Move
from cards.core.state import State
from cards.lessons.diagnosis import search
from cards.search.advice import Line
from cards.search.players import greedy

Position = TypeVar("Position", bound=State)
MOST = 1_500  # positions searched from each candidate


class Find(NamedTuple):
    theme: str
    level: int
    target: str
    solution: Line


def short_lines(
    state: Position, depth: int, allowed: Callable[[Move], bool] = lambda move: True
) -> Iterator[tuple[Line, Position, Position]]:
    """Shortest first, with the positions around the last move. None uses a hidden card."""
    todo, reached = [(state.visible(), Line())], {state.visible()}
    for before, line in todo:
        for move in filter(allowed, before.legal_moves()):
            if (after := before.step(move)) not in reached:
                reached.add(after)
                yield (*line, move), before, after
                if len(line) + 1 < depth and not after.unnamed():
                    todo.append((after, (*line, move)))
        if len(reached) > MOST:
            return


def is_tricky(state: State, goal: Callable[[State], object], moves: int) -> bool:
    """No shorter line will do, and after the greedy player's move no line is short enough."""
    obvious = greedy(state)
    starts = (state.step(obvious), state) if obvious else ()
    return bool(starts) and all(
        not goal(start) and search(start, goal, moves - 1, 4 * MOST) == (None, True)
        for start in starts
    )
