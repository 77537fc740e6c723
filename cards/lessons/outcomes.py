"""Judging a reader's moves against a model line, by the position that they lead to.

A tip's "Try it" and an annotated game's stops both ask for a move and have a line in mind. Any
order of moves, and either twin, is right if it achieves as much in as few moves.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto

from cards.coach.breadth_first import breadth_first
from cards.core.card import Cards
from cards.core.game import after, replay
from cards.core.move import Action, Move
from cards.core.state import State

MAX_EXPANDED = 2_000  # positions searched for a way to complete the reader's moves


class Outcome(Enum):
    REACHED = auto()
    ON_COURSE = auto()
    MISSED = auto()


def judge(
    start: State,
    moves: Sequence[Move],
    model: Sequence[Move],
    warned_against: Iterable[Sequence[Move]] = (),
) -> Outcome:
    """Say whether `moves` achieve what the `model` line does, or still can in as few moves."""
    goal, states = _goal_of(start, model, warned_against), replay(start, model)
    limit = next(made for made, state in enumerate(states) if made and goal(state))
    for made, (move, state) in enumerate(zip(moves, replay(start, moves)[1:], strict=True), 1):
        # A deal or a rotation is a cost, which only the model can justify.
        if made > limit or (isinstance(move, Action) and move not in model):
            return Outcome.MISSED
        if goal(state):
            return Outcome.REACHED
    # Only the model's own cards are moved, which keeps the search small for a line of any length.
    movers = set(map(_mover, states, model))

    def choices(state: State) -> list[Move]:
        return [move for move in state.legal_moves() if _mover(state, move) in movers]

    def distance(state: State, depth: int) -> int:
        """The fewest moves to the goal, or `depth + 1` if it is further off than `depth`."""
        ahead = breadth_first(state, choices, depth=depth, max_expanded=MAX_EXPANDED)
        return next((len(line) for there, line in ahead if goal(there)), depth + 1)

    # The model may have moves to spare, and an idle move must not pass for one of those.
    now, left = after(start, moves), distance(start, limit - 1) - len(moves)
    is_on_course = now == states[len(moves)] or (left > 0 and distance(now, left) <= left)
    return Outcome.ON_COURSE if is_on_course else Outcome.MISSED


def _goal_of(
    start: State, model: Sequence[Move], warned_against: Iterable[Sequence[Move]]
) -> Callable[[State], bool]:
    """Make the goal of clearing and turning up the same cards as the model.

    If that takes no move, or a line that is warned against does it too, then the point of the model
    is where it leaves the cards. The goal is then its last position.
    """
    end, cleared, hidden = after(start, model), Counter(start.cards_out()), _hidden(start)
    to_clear, to_turn = Counter(end.cards_out()) - cleared, hidden - _hidden(end)

    def gains_as_much(state: State) -> bool:
        has_cleared = to_clear <= Counter(state.cards_out()) - cleared
        return has_cleared and to_turn <= hidden - _hidden(state)

    if any(gains_as_much(after(start, line)) for line in ((), *warned_against)):
        return lambda state: state == end
    return gains_as_much


def _hidden(state: State) -> Counter[int]:
    """Count the face-down cards of each pile."""
    try:
        piles = enumerate(state.visible().piles_in_play())
    except ValueError:  # the game has no piles
        return Counter()
    return Counter(number for number, pile in piles for card in pile if not card.rank)


def _mover(state: State, move: Move) -> Cards | Move:
    """Return the first card that a move takes; or the move itself, if it is a deal or the like."""
    return move if isinstance(move, Action) else state.report(move).moved[:1]
