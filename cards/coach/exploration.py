"""A simple search in an order that the reader chooses, recorded so that it can be drawn."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any

from cards.coach.budget import Budget, BudgetExhausted
from cards.core import any_game
from cards.core.errors import quote
from cards.core.state import Status

Order = str | Callable[..., Any]
Key = Callable[[Any], Hashable]


@dataclass(eq=False, slots=True)
class SearchNode:
    """A state that the search has found, with the history of how it was reached."""

    state: Any
    found_at: int  # the step that first saw it
    depth: int = 0
    # A (step, parent, move) for each time that a shorter path to it was found.
    parents: list[tuple[int, SearchNode, Any]] = field(default_factory=list)
    visited_at: int | None = None
    again: list[SearchNode] = field(default_factory=list)  # known states that its moves lead to

    def way(self, step: float = math.inf) -> tuple[SearchNode, Any] | None:
        """The parent and the move, as they were known at that step."""
        return next(((node, move) for at, node, move in reversed(self.parents) if at <= step), None)

    def line(self, step: float = math.inf) -> list[tuple[SearchNode, Any]]:
        """Each node on the path from the start to here, with the move made there."""
        line, node = [], self
        while way := node.way(step):
            line.append(way)
            node = way[0]
        return line[::-1]

    def path(self, step: float = math.inf) -> tuple[Any, ...]:
        return tuple(move for _, move in self.line(step))


class Exploration:
    """Each step visits the state of lowest priority, and puts its children on the frontier.

    The search stops when the budget runs out, or before it would hold more than `limit` states.
    """

    def __init__(
        self, start: Any, order: Order, key: Key | None, budget: Budget, limit: int | None = None
    ) -> None:
        self.limit, self.has_key = limit, key is not None
        self._priority, self._key = _priority(order), checked_key(key)
        self.nodes = {self._key(start): SearchNode(start, 0)}
        self.visits: list[SearchNode] = []
        self.verdict = "unknown"
        with suppress(BudgetExhausted):
            self.verdict = self._run(budget)

    @property
    def win(self) -> tuple[Any, ...]:
        return self.visits[-1].path() if self.verdict == "winnable" else ()

    def _run(self, budget: Budget) -> str:
        tie_breaks = count()
        frontier = [(self._priority(node), next(tie_breaks), node) for node in self.nodes.values()]
        while frontier:
            node = heappop(frontier)[2]
            if node.visited_at:
                continue
            budget.spend()
            state, status = node.state, node.state.status
            moves = list(state.legal_moves()) if status == Status.PLAYING else []
            children = [any_game.step(state, move) for move in moves]
            keys = list(map(self._key, children))
            if self.limit and len(self.nodes.keys() | keys) > self.limit:
                return "unknown"
            self.visits.append(node)
            node.visited_at = step = len(self.visits)
            if status == Status.WON:
                return "winnable"
            for move, child, key in zip(moves, children, keys, strict=True):
                if not (known := self.nodes.get(key)):
                    known = self.nodes[key] = SearchNode(child, step)
                elif known.visited_at or known.depth <= node.depth + 1:
                    node.again.append(known)
                    continue
                # A* needs a shorter path to replace a longer one. The new path may end in a
                # different state that has the same key.
                known.state, known.depth = child, node.depth + 1
                known.parents.append((step, node, move))
                heappush(frontier, (self._priority(known), next(tie_breaks), known))
        return "unwinnable"


def checked_key(key: Key | None) -> Key:
    """Wrap a reader's key function, so that it raises if its result is None or unhashable.

    A key with no `return` would make all states equal, and so make every game look lost.
    """
    if key is None:
        return lambda state: state
    if not callable(key):
        raise ValueError(f"key is a function of a state, not {quote(key)}")

    def checked(state: Any) -> Hashable:
        if (value := key(state)) is None:
            raise ValueError("the key function gave None: does it lack a `return`?")
        try:
            hash(value)
        except TypeError as error:
            raise TypeError(f"a key must be hashable ({error}): use tuples for lists") from None
        return value

    return checked


def _priority(order: Order) -> Callable[[SearchNode], Any]:
    if order in ("breadth", "depth"):
        return lambda node: node.depth if order == "breadth" else -node.depth
    if not callable(order):
        raise ValueError(f"order is 'breadth', 'depth' or a priority function, not {quote(order)}")
    takes_path = len(inspect.signature(order).parameters) > 1

    def priority(node: SearchNode) -> Any:
        value = order(node.state, node.path()) if takes_path else order(node.state)
        if value is None:
            raise ValueError("the priority function gave None: it must return a number")
        return value

    return priority
