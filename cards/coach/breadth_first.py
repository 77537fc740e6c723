"""The library's one breadth-first search."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

Node = TypeVar("Node", bound=Hashable)
Choice = TypeVar("Choice")


def _step(state: Any, move: Any) -> Any:
    return state.step(move)


def breadth_first(
    start: Node,
    moves: Callable[[Node], Iterable[Choice]],
    play: Callable[[Node, Choice], Node] = _step,
    *,
    depth: int | None = None,
    max_expanded: float = math.inf,
    avoid: Iterable[Node] = (),
) -> Iterator[tuple[Node, tuple[Choice, ...]]]:
    """Yield each position once, nearest first, with a shortest line of moves to it.

    No line is longer than `depth`, and only the first `max_expanded` positions have their moves
    tried. A position is yielded as soon as it is found, so a caller that stops early wastes
    nothing.
    """
    queue, reached = [(start, tuple[Choice, ...]())], {start, *avoid}
    yield queue[0]
    for node, line in queue:
        if len(line) == depth:
            return
        for move in moves(node):
            if (after := play(node, move)) not in reached:
                reached.add(after)
                found = after, (*line, move)
                yield found
                if len(queue) < max_expanded:
                    queue.append(found)
