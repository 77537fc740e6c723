"""The one search that serves every game: beams to find a win, and a sweep to prove a loss."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from operator import itemgetter
from typing import Any

from cards.coach.budget import Budget, BudgetExhausted, Incremental
from cards.coach.games import model_for
from cards.coach.model import ADVANCE, Choice, Model
from cards.core.move import Move
from cards.core.state import State

MAX_WIDTH = 1_000

Trail = tuple[Any, Choice, "Trail | None"]  # a node, the choice that made it, and the way there
Offer = tuple[int, Trail | None, Choice]  # a move not yet played: its score, and where it starts


class Search:
    """A search from one position. `best` is the way to a win, or else the furthest it got."""

    def __init__(self, state: State, budget: Budget, *, fair: bool = False) -> None:
        self.state, self.budget, self.fair = state, budget, fair
        self.avoid: Collection[Hashable] = ()  # nodes
        self.model = model_for(state, fair=fair)
        self.best: Trail = (self.model.start, ADVANCE, None)
        self.won = self.lost = False
        self.endings: list[Offer] = []  # the ways that the last beam found to end the first stage

    def run(self) -> Incremental[None]:
        """Take turns at ever wider beams and at the sweep, until decided or out of budget."""
        model, budget = self.model, self.budget
        sweep, width = self.sweep(), float(model.width)
        try:
            for seed in count():
                before = budget.nodes
                yield from self.beam(round(width), seed)
                if not self.won:
                    share = math.ceil((budget.nodes - before) * model.thoroughness)
                    yield from islice(sweep, share if seed else min(share, 50))
                if self.won or self.lost:
                    return
                width = min(width * model.growth, MAX_WIDTH)
        except BudgetExhausted:
            return

    def beam(self, width: int, seed: int = 0) -> Incremental[None]:
        """Keep the best `width` lines, move by move. A stage starts from the best of the last."""
        model = self.model
        model = model_for(self.state, fair=self.fair, seed=seed, like=model) if seed else model
        choices, advance, play, spend = model.choices, model.advance, model.play, self.budget.spend
        openers: list[Offer] = [(0, None, ADVANCE)]
        self.endings = []
        while openers:
            offers, openers = openers, []
            seen, record, stalled, best = set(self.avoid), math.inf, 0, None
            while offers and stalled < model.patience * (1 if openers else 3):
                offers.sort(key=itemgetter(0))
                layer, offers, room = offers, [], width
                stalled += 1
                for score, trail, choice in layer:
                    node = play(trail[0], choice) if trail else model.start
                    if trail and node in seen:
                        continue
                    spend()
                    seen.add(node)
                    if model.is_dead and model.is_dead(node):
                        yield
                        continue
                    here = node, choice, trail
                    if score < record:
                        record, stalled, best = score, 0, here
                    if model.is_won(node):
                        self.best, self.won = here, True
                        return
                    offers += [(score + step, here, move) for step, move in choices(node)]
                    if (change := advance(node)) is not None:
                        openers.append((score + change, here, ADVANCE))
                    yield
                    if not (room := room - 1):
                        break
            if openers and not self.endings:
                self.endings = sorted(openers, key=itemgetter(0))
        if best and (not self.best[2] or model.left(best[0]) < model.left(self.best[0])):
            self.best = best

    def sweep(self) -> Iterator[None]:
        """Visit every position, best first, taking the stages in turn. Yields after each."""
        model, seen, ticks = self.model, set(self.avoid), count(0, -1)
        sweep_key = None if self.avoid else model.sweep_key
        heaps: list[list[tuple[int, int, Trail | None, Choice]]] = [[(0, 0, None, ADVANCE)]]
        while any(heaps):
            if not len(seen) & 255 and sum(map(len, heaps)) + 3 * len(seen) >= model.most_held:
                return  # no proof is in reach, so leave the time to the beams
            for stage, heap in enumerate(heaps):
                while heap:
                    score, _, trail, choice = heappop(heap)
                    node = model.play(trail[0], choice) if trail else model.start
                    key = sweep_key(node) if sweep_key else node
                    if not trail or key not in seen:
                        break
                else:
                    continue
                self.budget.spend()
                seen.add(key)
                here = node, choice, trail
                if model.is_won(node):
                    self.best, self.won = _straighten(model, here), True
                    return
                if model.is_dead and model.is_dead(node):
                    yield
                    continue
                for step, move in model.choices(node):
                    heappush(heap, (score + step, next(ticks), here, move))
                if (change := model.advance(node)) is not None:
                    if stage + 1 == len(heaps):
                        heaps.append([])
                    heappush(heaps[stage + 1], (score + change, next(ticks), here, ADVANCE))
                yield
        self.lost = True

    def moves(self, trail: Trail | None = None) -> list[Move]:
        steps = _unwind(trail or self.best)
        return self.model.line((back[0], choice) for _, choice, back in steps if back)


def _unwind(trail: Trail | None) -> list[Trail]:
    steps = []
    while trail:
        steps.append(trail)
        trail = trail[2]
    return steps[::-1]


def _straighten(model: Model[Any], trail: Trail) -> Trail:
    """A sweep wanders: from each position, jump to the latest one that a single move reaches."""
    steps = _unwind(trail)
    places = {step[0]: at for at, step in enumerate(steps)}
    at, trail = 0, steps[0]
    while at < len(steps) - 1:
        at, choice = at + 1, steps[at + 1][1]
        for _, other in model.choices(trail[0]):
            if (place := places.get(model.play(trail[0], other), 0)) > at:
                at, choice = place, other
        trail = steps[at][0], choice, trail
    return trail
