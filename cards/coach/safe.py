"""Moves to the foundations that cannot cost the game. docs/coach.md says why they cannot."""

from __future__ import annotations

from cards.coach.games import advice_for
from cards.core.move import Move
from cards.core.state import State


def safe_moves(state: State) -> list[Move]:
    """The moves that send safe cards up, one after another, until none is left.

    Each is judged only by the cards that are showing when its turn comes.
    """
    moves = list[Move]()
    for _ in state.all_cards():  # a reader's game may let cards go round for ever
        if not (move := _safe_move(state)):
            break
        moves.append(move)
        state = state.step(move)
    return moves


def _safe_move(state: State) -> Move | None:
    advice, legal = advice_for(state), state.legal_moves()
    up = [move for move in legal if advice.goes_up(move, state)]
    if not up or state.place_to_name():
        return None
    seen = state.visible()
    return next((move for move in up if len(legal) == 1 or advice.is_safe(seen, move)), None)
