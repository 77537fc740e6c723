"""A plain search, noted down step by step so that it can be drawn and stepped back through."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any

from cards.core import plain
from cards.core.errors import quote
from cards.core.state import Status, check_choice

LIMIT, MOST = 200, 500  # states: by default, and at the very most

Priority = Callable[[Any, tuple[Any, ...]], Any]


@dataclass(eq=False)
class Node:
    state: Any
    found_at: int  # the step that first saw it
    ways: list[tuple[int, Node, Any]] = field(default_factory=list)  # (step, parent, move)
    visited_at: int | None = None
    again: list[Node] = field(default_factory=list)  # known states that its moves lead to

    def way(self, step: float = float("inf")) -> tuple[Node, Any] | None:
        """The parent and the move, as they were known at that step."""
        return next(((node, move) for at, node, move in reversed(self.ways) if at <= step), None)

    def line(self, step: float = float("inf")) -> list[tuple[Node, Any]]:
        """From the start: each node on the way here, with the move made there."""
        line, node = [], self
        while way := node.way(step):
            line.append(way)
            node = way[0]
        return line[::-1]


class Exploration:
    """Each step visits the state of lowest priority, and puts its children on the frontier."""

    def __init__(self, start: Any, order: str | Callable[..., Any], limit: int = LIMIT) -> None:
        check_choice("limit", limit, range(1, MOST + 1))
        priority, ticks, self.limit = _priority(order), count(), limit
        self.nodes = {start: Node(start, 0)}
        self.visits: list[Node] = []
        self.verdict = "unwinnable"
        waiting = [(priority(start, ()), next(ticks), self.nodes[start])]
        while waiting:
            node = heappop(waiting)[2]
            if node.visited_at:
                continue
            state, step = node.state, len(self.visits) + 1
            moves = state.legal_moves() if state.status == Status.PLAYING else []
            children = [(move, plain.step(state, move)) for move in moves]
            if len(self.nodes.keys() | {child for _, child in children}) > limit:
                self.verdict = "unknown"
                return
            node.visited_at = step
            self.visits.append(node)
            if state.status == Status.WON:
                self.verdict = "winnable"
                return
            path = tuple(move for _, move in node.line())
            for move, child in children:
                known = self.nodes.setdefault(child, Node(child, step))
                is_new = known.found_at == step and not known.ways
                if is_new or (not known.visited_at and len(path) + 1 < len(known.line())):
                    known.ways.append((step, node, move))  # A* needs the shorter way to count
                    heappush(waiting, (priority(child, (*path, move)), next(ticks), known))
                else:
                    node.again.append(known)


def _priority(order: str | Callable[..., Any]) -> Priority:
    if order in ("breadth", "depth"):
        return lambda state, path: len(path) if order == "breadth" else -len(path)
    if not callable(order):
        raise ValueError(f"order is 'breadth', 'depth' or a priority function, not {quote(order)}")
    takes_path = len(inspect.signature(order).parameters) > 1

    def priority(state: Any, path: tuple[Any, ...]) -> Any:
        value = order(state, path) if takes_path else order(state)
        if value is None:
            raise ValueError("the priority function gave None: it must return a number")
        return value

    return priority
