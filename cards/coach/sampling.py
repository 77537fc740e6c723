"""Choosing between positions by trying each against guesses at the hidden cards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush, heapreplace
from itertools import count
from typing import Any

from cards.coach.model import ADVANCE, Choice, Model, Node

GUESSES = 100
NODES, ALL_NODES = 120, 25_000  # for one guess, and for the whole choice: under a second
PRIOR_TRIES = 10  # guesses that a candidate is taken to have had already, of which it lost one


def safest(handicaps: Sequence[float], trial: Callable[[int, int], tuple[float, int]]) -> int:
    """Which candidate loses least. `trial(candidate, guess)` gives a loss, and the nodes spent.

    The next guess always goes to the candidate that looks best, so poor ones cost little.
    """
    race = [(handicap + 1 / PRIOR_TRIES, at, 0, 0.0) for at, handicap in enumerate(handicaps)]
    heapify(race)
    spent = 0
    while spent < ALL_NODES and race[0][2] < GUESSES:
        _, at, tries, lost = race[0]
        loss, nodes = trial(at, tries)
        tries, lost, spent = tries + 1, lost + loss, spent + nodes
        heapreplace(race, (handicaps[at] + (lost + 1) / (tries + PRIOR_TRIES), at, tries, lost))
    # The prior is generous so that each candidate is tried. It counts for less in the choice.
    return min((handicaps[at] + (lost + 1) / (tries + 4), at) for _, at, tries, lost in race)[1]


def quick_search(model: Model[Node], start: Node) -> tuple[bool | None, int]:
    """Whether a short search wins, or None if it cannot tell; and the nodes that it took."""
    heap: list[tuple[int, int, Any, Choice]] = []
    score, node, seen, ticks = 0, start, set[Node](), count(0, -1)
    while len(seen) < NODES:
        seen.add(node)
        if not model.left(node):
            return True, len(seen)
        for change, choice in model.choices(node):
            heappush(heap, (score + change, next(ticks), node, choice))
        if (step := model.advance(node)) is not None:
            heappush(heap, (score + step, next(ticks), node, ADVANCE))
        while node in seen:
            if not heap:
                return False, len(seen)
            score, _, before, choice = heappop(heap)
            node = model.play(before, choice)
    return None, len(seen)
