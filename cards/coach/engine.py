"""The search that serves every game.

Beams and depth-first searches find wins, and exhaustive search proves losses. A *stage* is the
play between two deals, rotations or refills.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from operator import itemgetter
from random import Random
from typing import Any

from cards.coach.budget import Budget, BudgetExhausted, Incremental
from cards.coach.games import model_for
from cards.coach.model import ADVANCE, Choice, Model
from cards.core.move import Move
from cards.core.state import State

MAX_WIDTH = 1_000
FIRST_RESTART, RESTART_GROWTH, LAST_RESTART = 600, 1.1, 50_000  # nodes of one depth-first search
DEVIATION = 0.1  # after a restart, the chance that a position's moves are tried in a random order

# A path as a linked list: its last node, the choice that led there, and the path before that.
Trail = tuple[Any, Choice, "Trail | None"]
# A move that has not been played yet: the score after it, the path before it, and the choice.
Candidate = tuple[int, Trail | None, Choice]


class Search:
    """A search from one position. `best` is the path to a win, or to the fewest cards left."""

    def __init__(self, state: State, budget: Budget, *, fair: bool = False) -> None:
        self.state, self.budget, self.fair = state, budget, fair
        self.avoid: Collection[Hashable] = ()  # nodes that the search must not enter
        self.model = model_for(state, fair=fair)
        self.best: Trail = (self.model.start, ADVANCE, None)
        self.won = self.lost = False
        self.endings: list[Candidate] = []  # the last beam's ways to end the first stage

    @property
    def work(self) -> int:
        """The nodes visited, and the model's other work counted as nodes."""
        return self.budget.nodes + self.model.extra_work

    def run(self) -> Incremental[None]:
        """Give each kind of search a turn after each beam, until decided or out of budget."""
        model, budget, width = self.model, self.budget, float(self.model.width)
        depth_first, exhaustive = self.depth_first(), self.exhaustive()
        try:
            for seed in count():
                before = budget.nodes
                yield from self.beam(round(width), seed)
                spent = budget.nodes - before
                if not self.won:
                    yield from islice(depth_first, math.ceil(spent * model.depth_first_share))
                if not self.won:
                    share = math.ceil(spent * model.exhaustive_share)
                    yield from islice(exhaustive, share if seed else min(share, 50))
                if self.won or self.lost:
                    return
                width = min(width * model.growth, MAX_WIDTH)
        except BudgetExhausted:
            return

    def beam(self, width: int, seed: int = 0) -> Incremental[None]:
        """Run one beam search, which keeps the best `width` lines after each move.

        When the score stops improving, the next stage starts from the best positions of this one.
        """
        model, is_dead = self.model, self.model.is_dead  # which remembers what it has proved
        model = model_for(self.state, fair=self.fair, seed=seed, like=model) if seed else model
        choices, advance, play, spend = model.choices, model.advance, model.play, self.budget.spend
        stage_starts: list[Candidate] = [(0, None, ADVANCE)]
        self.endings = []
        while stage_starts:
            candidates, stage_starts = stage_starts, []
            seen, best_score, stalled, best = set(self.avoid), math.inf, 0, None
            while candidates and stalled < model.max_stall * (1 if stage_starts else 3):
                candidates.sort(key=itemgetter(0))
                layer, candidates, slots = candidates, [], width
                stalled += 1
                for score, trail, choice in layer:
                    node = play(trail[0], choice) if trail else model.start
                    if trail and node in seen:
                        continue
                    spend()
                    seen.add(node)
                    if is_dead and is_dead(node):
                        yield
                        continue
                    here = node, choice, trail
                    if score < best_score:
                        best_score, stalled, best = score, 0, here
                    if model.is_won(node):
                        self.best, self.won = here, True
                        return
                    candidates += [(score + step, here, move) for step, move in choices(node)]
                    if (change := advance(node)) is not None:
                        stage_starts.append((score + change, here, ADVANCE))
                    yield
                    if not (slots := slots - 1):
                        break
            if stage_starts and not self.endings:
                self.endings = sorted(stage_starts, key=itemgetter(0))
        if best and (not self.best[2] or model.left(best[0]) < model.left(self.best[0])):
            self.best = best

    def depth_first(self) -> Iterator[None]:
        """Search depth first, and restart after ever more positions. Yields after each.

        It finds wins that the score leads away from. The searches take the moves in the rules'
        order and in the greedy player's by turns, and all but the first two stray at random.
        """
        model, limit = self.model, float(FIRST_RESTART)
        for attempt in count():
            ordered = model.greedy_order if attempt % 2 else model.rules_order
            random, seen = Random(attempt).random, {model.start, *self.avoid}
            stack: list[tuple[Trail | None, Choice]] = [(None, ADVANCE)]
            fewest, best = model.left(self.best[0]), None
            while stack and len(seen) < limit + len(self.avoid):
                trail, choice = stack.pop()
                node = model.play(trail[0], choice) if trail else model.start
                if trail and node in seen:
                    continue
                seen.add(node)
                if self._visit(here := (node, choice, trail)):
                    return
                if (left := model.left(node)) < fewest:
                    fewest, best = left, here
                choices = [] if model.is_dead and model.is_dead(node) else ordered(node)
                if attempt > 1 and random() < DEVIATION:
                    choices = [choices.pop(int(random() * n)) for n in range(len(choices), 0, -1)]
                stack += [(here, choice) for choice in reversed(choices)]
                yield
            if best and fewest < model.left(self.best[0]):
                self.best = _remove_detours(model, best)
            limit = min(limit * RESTART_GROWTH, LAST_RESTART)

    def exhaustive(self) -> Iterator[None]:
        """Visit every position, best first, giving each stage a turn. Yields after each."""
        model, seen, tie_breaks = self.model, set(self.avoid), count(0, -1)
        canonical_key = None if self.avoid else model.canonical_key
        heaps: list[list[tuple[int, int, Trail | None, Choice]]] = [[(0, 0, None, ADVANCE)]]
        while any(heaps):
            if not len(seen) & 255 and sum(map(len, heaps)) + 3 * len(seen) >= model.max_stored:
                return  # out of memory for a proof, so leave the time to the beams
            for stage, heap in enumerate(heaps):
                while heap:
                    score, _, trail, choice = heappop(heap)
                    node = model.play(trail[0], choice) if trail else model.start
                    key = canonical_key(node) if canonical_key else node
                    if not trail or key not in seen:
                        break
                else:
                    continue
                seen.add(key)
                if self._visit(here := (node, choice, trail)):
                    return
                if model.is_dead and model.is_dead(node):
                    yield
                    continue
                for step, move in model.choices(node):
                    heappush(heap, (score + step, next(tie_breaks), here, move))
                if (change := model.advance(node)) is not None:
                    if stage + 1 == len(heaps):
                        heaps.append([])
                    heappush(heaps[stage + 1], (score + change, next(tie_breaks), here, ADVANCE))
                yield
        self.lost = True

    def _visit(self, trail: Trail) -> bool:
        """Count the position at the end of a path. If it is won, keep the path and return True."""
        self.budget.spend()
        if self.model.is_won(trail[0]):
            self.best, self.won = _remove_detours(self.model, trail), True
        return self.won

    def moves(self, trail: Trail | None = None) -> list[Move]:
        """The game's own moves along a path, by default the best one."""
        steps = _unwind(trail or self.best)
        return self.model.line((previous[0], choice) for _, choice, previous in steps if previous)


def _unwind(trail: Trail | None) -> list[Trail]:
    steps = []
    while trail:
        steps.append(trail)
        trail = trail[2]
    return steps[::-1]


def _remove_detours(model: Model[Any], trail: Trail) -> Trail:
    """Remove detours: from each position, jump to the latest one that a single move reaches."""
    steps = _unwind(trail)
    index_of = {step[0]: at for at, step in enumerate(steps)}
    at, trail = 0, steps[0]
    while at < len(steps) - 1:
        at, choice = at + 1, steps[at + 1][1]
        for _, other in model.choices(trail[0]):
            if (index := index_of.get(model.play(trail[0], other), 0)) > at:
                at, choice = index, other
        trail = steps[at][0], choice, trail
    return trail
