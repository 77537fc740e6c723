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
    most: float = math.inf,
    avoid: Iterable[Node] = (),
) -> Iterator[tuple[Node, tuple[Choice, ...]]]:
    """Each position once, with a shortest line to it: `start` first, then the nearest.

    No line is longer than `depth`, and only the first `most` positions have their moves tried.
    A position is given as soon as it is found, so a caller that stops early wastes nothing.
    """
    todo, reached = [(start, tuple[Choice, ...]())], {start, *avoid}
    yield todo[0]
    for node, line in todo:
        if len(line) == depth:
            return
        for move in moves(node):
            if (after := play(node, move)) not in reached:
                reached.add(after)
                found = after, (*line, move)
                yield found
                if len(todo) < most:
                    todo.append(found)
