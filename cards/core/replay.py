"""Playing some moves from a position, with no Game to remember them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from cards.core.move import Move
from cards.core.state import AnyState
from cards.core.text.move_lists import MoveListReader


def replay(state: AnyState, moves: Iterable[Move] | str) -> list[AnyState]:
    """`state`, then the position after each move. Raises IllegalMove or ParseError."""
    if isinstance(moves, str):
        return MoveListReader(state).play(moves).states
    return list(accumulate(moves, lambda before, move: before.step(move), initial=state))


def after(state: AnyState, moves: Iterable[Move] | str) -> AnyState:
    """The position after all the moves."""
    return replay(state, moves)[-1]
