"""Lines of play that use only what a player can see."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate, islice, takewhile
from typing import Any, NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget, BudgetExhausted, run_to_end
from cards.coach.engine import Search, Trail
from cards.coach.games import advice_for, model_for
from cards.coach.model import ADVANCE, Choice, Model
from cards.coach.solver import shorten_solution
from cards.core.game import Game
from cards.core.move import Carry, Move, MoveSequence
from cards.core.replay import after, replay
from cards.core.state import State

MAX_SHUTTLES = 200  # positions searched for a way out of a circle
MAX_IDLE = 20  # shuttles in a row, off the plan, before the nearest way out is taken
MAX_PLANS = 25  # followed in turn, to see whether a shuttle leads anywhere
MAX_RESORT = 10_000  # positions searched when no plan gets anywhere
SPARE = 0.3  # of one plan's budget: what a hint may spend beyond it, on further plans

Avoid = Callable[[Model[Any]], set[Hashable]]  # gives nodes that a plan must not come to


class Plan(NamedTuple):
    line: MoveSequence
    effort: float  # the share of one plan's budget that it took


def make_plan(seen: State, avoid: Avoid | None = None, share: float = 1) -> Plan:
    """A win if one can be seen; else the best line up to the next deal of hidden cards."""
    search = Search(seen, Budget(), fair=True)
    model, most = search.model, round(search.model.effort * share)

    def effort() -> int:
        return search.budget.nodes + model.labour

    search.budget = Budget(nodes=most, stop=lambda: effort() > most)
    search.avoid = avoid(model) if avoid else ()
    if search.model.is_blind:
        found = _blind_line(search)
    else:
        run_to_end(search.run())
        found = search.moves()
    line = _while_known(seen, found)
    # A detour may be there to get round a position that is to be avoided.
    line, end = (line, after(seen, line)) if avoid else run_to_end(shorten_solution(seen, line))
    if advice_for(seen).plans_end_in_a_deal and not end.unnamed():
        line += advice_for(seen).next_stage(end)
    if not search.model.is_blind and not search.won:
        del line[len(line) - _shuttles_at_end(replay(seen, line), line) :]
    return Plan(tuple(line), min(effort(), most) / model.effort)


_plan = lru_cache(maxsize=128)(make_plan)


def _blind_line(search: Search) -> list[Move]:
    endings: dict[Hashable, Trail] = {}
    for planner in search.model.planners():
        search.model = planner
        with suppress(BudgetExhausted):
            run_to_end(search.beam(planner.foresight))
        for _, trail, _ in search.endings:
            if trail:
                endings.setdefault(trail[0], trail)
    nodes = list(endings)
    at = advice_for(search.state).best_ending(search.state, nodes) if nodes else None
    return search.moves(None if at is None else (None, ADVANCE, endings[nodes[at]]))


def _while_known(seen: State, line: list[Move]) -> list[Move]:
    """A line up to the move that shows a new card, when it is time to think again."""
    for at, move in enumerate(line if seen.has_unknown else ()):
        seen = seen.step(move)
        if seen.unnamed():
            return line[: at + 1]
    return line


def _shuttles_at_end(states: Sequence[State], line: Sequence[Move]) -> int:
    backwards = zip(states[-2::-1], line[::-1], strict=True)
    return sum(
        1 for _ in takewhile(lambda step: advice_for(step[0]).can_be_undone(*step), backwards)
    )


def line_in_game(game: Game) -> MoveSequence:
    """Keep to the plan made when a card last came to light. Off it, avoid the old positions."""
    states, history = game.states, game.history
    since, shows_cards = len(history), advice_for(game.state).shows_cards
    while since and not shows_cards(states[since - 1], history[since - 1], states[since]):
        since -= 1

    def goes_back(move: Move) -> bool:
        return isinstance(move, Carry) and game.state.step(move) in states

    made, (planned, spent) = history[since:], _plan(states[since].visible())
    rest = planned[len(made) :]
    if planned[: len(made)] == made and rest and not goes_back(rest[0]):
        return rest
    if not made and not planned:
        return ()
    seen = game.state.visible()
    # Fresh plans need not agree, and could shuttle through new positions almost without end.
    if _shuttles_at_end(states[-MAX_IDLE - 1 :], history[-MAX_IDLE:]) == MAX_IDLE:
        return _nearest_way_out(seen, [state.visible() for state in states[since:]])

    def avoid(model: Model[Any]) -> set[Hashable]:
        nodes = {
            model_for(state.visible(), fair=True, like=model).start for state in states[since:]
        }
        for _, choice in model.choices(model.start):
            if goes_back(model.to_moves(model.start, choice)[0]):
                nodes.add(model.play(model.start, choice))
        return nodes

    share = min(1 + SPARE - spent, 1) * model_for(seen, fair=True).replanning
    return make_plan(seen, avoid, share).line


def line_from(seen: State) -> MoveSequence:
    """A line for a position with no history, such that asking again and again cannot circle.

    Only shuttles can circle, so one is trusted only if the plans after it lead to a lasting move.
    """
    state, spent, passed = seen, 0.0, set[State]()
    while spent < SPARE and len(passed) < MAX_PLANS and state not in passed:
        plan = _plan(state)
        if not plan.line and passed:
            break
        if not plan.line or not advice_for(state).can_be_undone(state, plan.line[0]):
            return _plan(seen).line
        passed.add(state)
        state, spent = state.step(plan.line[0]), spent + plan.effort
    return _nearest_way_out(seen)


def _nearest_way_out(seen: State, avoid: Collection[State] = ()) -> MoveSequence:
    """The fewest shuttles, then the best-looking move that lasts; failing that, a deal."""

    @cache
    def best_first(state: State) -> list[Move]:
        return [move for _, move in ranked_moves(state)]

    for state, line in islice(breadth_first(seen, best_first, avoid=avoid), MAX_SHUTTLES):
        for move in best_first(state):
            if not advice_for(state).can_be_undone(state, move):
                return (*line, move)
    return advice_for(seen).next_stage(seen)


def ranked_moves(seen: State) -> list[tuple[int, Move]]:
    """The moves short of a deal, best first, each after its change in score (lower is better)."""
    return model_for(seen, fair=True).ranked_moves()


def any_progress(seen: State, avoid: Collection[State] = ()) -> MoveSequence:
    """When plans find nothing: the shortest way to turn or clear a card, by any moves at all."""
    model = model_for(seen, fair=True, last_resort=True)
    passed = {model_for(state, fair=True, like=model).start for state in avoid}

    def best_first(node: Hashable) -> list[Choice]:
        return [choice for _, choice in sorted(model.choices(node), key=lambda offer: offer[0])]

    most = min(model.effort // 2, MAX_RESORT)
    for end, choices in breadth_first(model.start, best_first, model.play, most=most, avoid=passed):
        if choices and model.is_progress(end):
            nodes = accumulate(choices, model.play, initial=model.start)
            return tuple(model.line(zip(nodes, choices, strict=False)))
        if model.labour > model.effort // 2:
            break
    return ()
