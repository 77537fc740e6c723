"""Hints: a good next move and the reason for it, planned from what a player can know."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, islice, takewhile
from typing import Any, NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget, BudgetExhausted, run_to_end
from cards.coach.engine import Search, Trail
from cards.coach.games import advice_for, model_for
from cards.coach.memory import known_since_last_reveal
from cards.coach.model import ADVANCE, Choice, Model
from cards.coach.reasons.general import Reason, first_true
from cards.coach.sampling import best_line, start_from_greedy_play
from cards.coach.solver import shorten_solution, state_of
from cards.coach.stuck import only_shuttles
from cards.core.any_game import require_state
from cards.core.game import Game, after, replay
from cards.core.move import Carry, Move, MoveSequence
from cards.core.state import State, Status


@dataclass(frozen=True, repr=False)
class Hint:
    """A suggested move, with a reason that has been tested against the rules."""

    claim: Reason

    @property
    def line(self) -> MoveSequence:
        """The moves that show the reason, the hinted one first."""
        return self.claim.line

    @property
    def move(self) -> Move:
        """The suggested move."""
        return self.line[0]

    @property
    def reason(self) -> str:
        """A clause: "frees the 2♣, which the clubs foundation is waiting for"."""
        return self.claim.words()

    @property
    def sentence(self) -> str:
        """The move and its reason, for a reader."""
        seen = self.claim.state
        return f"{advice_for(seen).as_command(seen, self.move)}: that {self.reason}."

    def __repr__(self) -> str:
        return f"Hint(move={self.move!r}, reason={self.reason!r})"

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def hint(position: Game | State) -> Hint | None:
    """Suggest a good next move, using only the cards that a player can see, or has seen.

    The same position and history always give the same hint.

    Args:
        position: A `Game` or a state. A `Game` gets better and quicker hints, because its history
            lets them keep to one plan, and remember cards that have been hidden again.

    Returns:
        A hint with `move`, `sentence`, `reason` (the clause after "that") and `line` (the moves
            that show the reason). None if the game is over, a `??` is waiting to be named, or no
            useful move was found, which does not prove a loss.

    Example:
        >>> game = cards.Game(cards.deal("cisco", 7))
        >>> found = cards.hint(game)
        >>> found.sentence
        'Move ...: that ...'
        >>> found.move in game.state.legal_moves()
        True
    """
    plan, seen = advise(position), state_of(position).visible()
    return Hint(first_true(advice_for(seen).reasons(seen, plan))) if plan else None


def advise(position: Game | State) -> MoveSequence:
    """The hinted move, and those that are meant to follow it."""
    require_state(state_of(position), "a fair hint must know which cards are hidden")
    seen = state_of(position).visible()
    if seen.place_to_name() or seen.status != Status.PLAYING or only_shuttles(seen):
        return ()
    if not isinstance(position, Game):
        return (
            _line_without_history(seen)
            or _any_progress(seen)
            or advice_for(seen).last_resort_move(seen)
        )
    if line := _line_in_game(position):
        return tuple(_until_reveal(seen, list(line)))  # a reason speaks only of what shows now
    earlier = [state.visible() for state in position.states[-40:]]
    return _any_progress(seen, earlier) or advice_for(seen).last_resort_move(seen)


# A *shuttle* is a move that could be reversed at once. Only shuttles can make play go in a circle.
MAX_SHUTTLES = 200  # positions searched for a move that is not a shuttle
MAX_IDLE = 20  # shuttles in a row, off the plan, before the hint heads for such a move
MAX_PLANS = 25  # plans followed in turn, to see whether a shuttle leads anywhere
MAX_FALLBACK = 10_000  # positions searched when no plan makes progress
EXTRA_SHARE = 0.3  # a hint may spend this much of a plan's budget again, on replanning

Avoid = Callable[[Model[Any]], set[Hashable]]  # returns the nodes that a plan must not enter


class Plan(NamedTuple):
    line: MoveSequence
    effort: float  # the share of one plan's budget that it took


def make_plan(seen: State, avoid: Avoid | None = None, share: float = 1) -> Plan:
    """Plan a win if one can be seen, or else the best line up to the next deal of hidden cards.

    `share` scales the model's budget for a hint.
    """
    search = Search(seen, Budget(), fair=True)
    model, max_nodes = search.model, round(search.model.hint_nodes * share)
    search.budget = Budget(nodes=max_nodes, stop=lambda: search.work > max_nodes)
    search.avoid = avoid(model) if avoid else ()
    if search.model.has_unknown:
        found = _line_to_next_deal(search)
    else:
        if model.hints_start_greedy:
            start_from_greedy_play(search)
        run_to_end(search.run())
        found = search.moves()
    line = _until_reveal(seen, found)
    # With `avoid`, the line is not shortened: a shortcut could enter an avoided position.
    line, end = (line, after(seen, line)) if avoid else run_to_end(shorten_solution(seen, line))
    if advice_for(seen).plans_end_in_a_deal and not end.place_to_name():
        line += advice_for(seen).next_stage(end)
    if not search.model.has_unknown and not search.won:
        del line[len(line) - _shuttles_at_end(replay(seen, line), line) :]
    if advice_for(seen).samples(seen) and not search.won:
        line = best_line(search, line, max_nodes)
    return Plan(tuple(line), min(search.work, max_nodes) / model.hint_nodes)


_plan = lru_cache(maxsize=128)(make_plan)


def _line_to_next_deal(search: Search) -> list[Move]:
    endings: dict[Hashable, Trail] = {}
    for planner in search.model.planners():
        search.model = planner
        with suppress(BudgetExhausted):
            run_to_end(search.beam(planner.hint_width))
        for _, trail, _ in search.endings:
            if trail:
                endings.setdefault(trail[0], trail)
    nodes = list(endings)
    best_index = advice_for(search.state).best_ending(search.state, nodes) if nodes else None
    if best_index is None:
        return search.moves()
    # A trail is (node, choice, earlier trail). The node after the deal is not known.
    trail_with_deal = None, ADVANCE, endings[nodes[best_index]]
    return search.moves(trail_with_deal)


def _until_reveal(seen: State, line: list[Move]) -> list[Move]:
    """Cut a line off after the first move that reveals a card."""
    for at, move in enumerate(line if seen.has_unknown else ()):
        seen = seen.step(move)
        if seen.place_to_name():
            return line[: at + 1]
    return line


def _shuttles_at_end(states: Sequence[State], line: Sequence[Move]) -> int:
    backwards = zip(states[-2::-1], line[::-1], strict=True)
    return sum(
        1 for _ in takewhile(lambda step: advice_for(step[0]).can_be_undone(*step), backwards)
    )


def _line_in_game(game: Game) -> MoveSequence:
    """Continue the plan that was made when a card was last revealed.

    If the player has left that plan, make a new one that avoids the game's earlier positions.
    """
    states, history, known = game.states, game.history, known_since_last_reveal(game)

    def goes_back(move: Move) -> bool:
        return isinstance(move, Carry) and game.state.step(move) in states

    played_since = history[len(states) - len(known) :]
    plan = _plan(known[0])
    is_on_plan = plan.line[: len(played_since)] == played_since
    rest_of_plan = plan.line[len(played_since) :]
    if is_on_plan and rest_of_plan and not goes_back(rest_of_plan[0]):
        return rest_of_plan
    if not played_since and not plan.line:
        return ()
    seen = known[-1]
    # Fresh plans need not agree, and could shuttle through new positions almost without end.
    if _shuttles_at_end(states[-MAX_IDLE - 1 :], history[-MAX_IDLE:]) == MAX_IDLE:
        return _nearest_way_out(seen, known)

    def avoid(model: Model[Any]) -> set[Hashable]:
        nodes = {model_for(state, fair=True, like=model).start for state in known}
        for _, choice in model.choices(model.start):
            if goes_back(model.to_moves(model.start, choice)[0]):
                nodes.add(model.play(model.start, choice))
        return nodes

    share = min(1 + EXTRA_SHARE - plan.effort, 1) * model_for(seen, fair=True).replan_share
    return make_plan(seen, avoid, share).line


def _line_without_history(seen: State) -> MoveSequence:
    """Plan for a position with no history, so that repeated hints cannot go in a circle.

    A shuttle is advised only if the plans that follow it reach a move that is not a shuttle.
    """
    state, spent, visited = seen, 0.0, set[State]()
    while spent < EXTRA_SHARE and len(visited) < MAX_PLANS and state not in visited:
        plan = _plan(state)
        if not plan.line and visited:
            break
        if not plan.line or not advice_for(state).can_be_undone(state, plan.line[0]):
            return _plan(seen).line
        visited.add(state)
        state, spent = state.step(plan.line[0]), spent + plan.effort
    return _nearest_way_out(seen)


def _nearest_way_out(seen: State, avoid: Collection[State] = ()) -> MoveSequence:
    """The fewest shuttles that lead to some other move, and that move; failing that, a deal."""

    @cache
    def best_first(state: State) -> list[Move]:
        return [move for _, move in ranked_moves(state)]

    for state, line in islice(breadth_first(seen, best_first, avoid=avoid), MAX_SHUTTLES):
        for move in best_first(state):
            if not advice_for(state).can_be_undone(state, move):
                return (*line, move)
    return advice_for(seen).next_stage(seen)


def ranked_moves(seen: State) -> list[tuple[int, Move]]:
    """The (change in score, move) of each move but a deal, with the best (lowest) first."""
    return model_for(seen, fair=True).ranked_moves()


def _any_progress(seen: State, avoid: Collection[State] = ()) -> MoveSequence:
    """The shortest way to turn or clear a card by any moves, for when plans find nothing."""
    model = model_for(seen, fair=True, last_resort=True)
    visited = {model_for(state, fair=True, like=model).start for state in avoid}

    def best_first(node: Hashable) -> list[Choice]:
        return [choice for _, choice in sorted(model.choices(node), key=lambda pair: pair[0])]

    max_nodes = min(model.hint_nodes // 2, MAX_FALLBACK)
    for end, choices in breadth_first(
        model.start, best_first, model.play, max_expanded=max_nodes, avoid=visited
    ):
        if choices and model.is_progress(end):
            nodes = accumulate(choices, model.play, initial=model.start)
            return tuple(model.line(zip(nodes, choices, strict=False)))
        if model.extra_work > model.hint_nodes // 2:
            break
    return ()
