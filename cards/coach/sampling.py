"""Choosing a line of play by playing out guesses at the hidden cards and the shuffles to come."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean, stdev
from typing import Any

from cards.coach.budget import Budget, BudgetExhausted
from cards.coach.engine import Search
from cards.coach.games import advice_for, model_for
from cards.coach.model import Choice, Model
from cards.core.game import after
from cards.core.move import Action, Move, MoveSequence
from cards.core.state import State

MAX_LINES = 5  # that are compared
MAX_DEALS = 20  # deals or draws in one playout. Beyond that, luck drowns the effect of one move
MAX_SAMPLES = 16
MIN_TO_DROP, MIN_TO_CHOOSE = 3, 6  # the samples that it takes to judge a line
WIN_BONUS = 10  # a win counts as this many cards better than leaving none
MARGIN = 1.5  # standard errors by which a line must beat the planned one

Step = tuple[Hashable, Choice, Hashable]  # a node, a choice, and the node that it leads to


def best_line(search: Search, planned: list[Move], max_work: int) -> list[Move]:
    """The planned line, unless another way to turn up a card does clearly better on samples.

    Every line meets the same samples, and one that falls behind the planned line is dropped. This
    goes on with the search's budget, which ends at `max_work`.
    """
    known, spent = search.state, search.work
    lines = {after(known, planned): planned} if planned else {}
    with suppress(BudgetExhausted):
        for moves in _lines_to_a_new_card(search):
            lines.setdefault(after(known, moves), moves)
            if len(lines) == MAX_LINES:
                break
    if len(lines) < 2:
        return next(iter(lines.values()), planned)
    first, *rivals = map(tuple, lines.values())
    leads = {line: list[int]() for line in rivals}  # over the first, in cards, on each sample
    with suppress(BudgetExhausted):
        for seed in range(MAX_SAMPLES):
            # Give up early if, at this pace, there will be too few samples to choose by.
            on_pace = spent + (max_work - spent) * (seed + 1) // MIN_TO_CHOOSE
            playouts = _Playouts(advice_for(known).guess(known, seed), search, on_pace)
            left = {line: playouts.cards_left(line) for line in (first, *leads)}
            for line, lead in leads.items():
                lead.append(left[first] - left[line])
            leads = {line: lead for line, lead in leads.items() if not _is_behind(lead)}
            if not leads:
                break
    ahead = [line for line, lead in leads.items() if _is_ahead(lead)]
    return list(max(ahead, key=lambda line: sum(leads[line]), default=first))


def _is_ahead(lead: list[int]) -> bool:
    return len(lead) >= MIN_TO_CHOOSE and fmean(lead) > MARGIN * stdev(lead) / len(lead) ** 0.5


def _is_behind(lead: list[int]) -> bool:
    has_never_led = len(lead) >= MIN_TO_DROP and max(lead) <= 0
    return has_never_led or (len(lead) >= MIN_TO_CHOOSE and sum(lead) <= 0)


def _lines_to_a_new_card(search: Search) -> Iterator[list[Move]]:
    """For each first move, best first: the greedy play from there, if it turns up a card."""
    model, avoid = search.model, {search.model.start, *search.avoid}
    for choice in islice(model.greedy_order(model.start), 2 * MAX_LINES):
        if (node := model.play(model.start, choice)) not in avoid:
            steps = [
                (model.start, choice, node),
                *_play_greedily(model, node, search.budget, avoid),
            ]
            if model.is_waiting(steps[-1][2]):
                yield model.line(step[:2] for step in steps)


def start_from_greedy_play(search: Search) -> None:
    """Make the greedy player's line the one to beat, since a slow search may not get as far."""
    model, trail = search.model, search.best
    with suppress(BudgetExhausted):
        for _, choice, node in _play_greedily(model, model.start, search.budget, search.avoid):
            trail = node, choice, trail
            if model.left(node) < model.left(search.best[0]):
                search.best = trail


def _play_greedily(
    model: Model[Any], node: Hashable, budget: Budget, avoid: Iterable[Hashable] = ()
) -> Iterator[Step]:
    """Play until a new card turns up, or the game is over, or it stops getting anywhere."""
    visited, fewest, idle = {node, *avoid}, model.left(node), 0
    while fewest and idle < 3 * model.max_stall and not model.is_waiting(node):
        budget.spend()
        steps = ((node, choice, model.play(node, choice)) for choice in model.greedy_order(node))
        if not (step := next((step for step in steps if step[2] not in visited), None)):
            return
        yield step
        visited.add(node := step[2])
        left = model.left(node)
        idle = 0 if left < fewest else idle + (not model.is_deal(step[1]))
        fewest = min(fewest, left)


class _Playouts:
    """Greedy play on one sample. Lines often meet, so each position's result is kept."""

    def __init__(self, sample: State, search: Search, max_work: int) -> None:
        self._sample, self._search, self._max_work = sample, search, max_work
        self._model = model_for(sample, like=search.model)
        self._results: dict[Hashable, int] = {}

    def cards_left(self, line: MoveSequence) -> int:
        model, deals = self._model, sum(isinstance(move, Action) for move in line)
        path = [model_for(after(self._sample, line), like=model).start]
        for _, choice, node in _play_greedily(model, path[0], self._search.budget):
            if self._search.work > self._max_work:
                raise BudgetExhausted
            deals += model.is_deal(choice)
            if path[-1] in self._results or deals > MAX_DEALS:
                break
            path.append(node)
        result = self._results.get(path[-1], model.left(path[-1]) or -WIN_BONUS)
        self._results.update(dict.fromkeys(path, result))
        return result
