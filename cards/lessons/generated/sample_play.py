"""Games played without a reader, in which lessons and puzzles find their positions."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import NamedTuple

from cards.core.move import Action, Carry, Discard, Move
from cards.core.text.codes import sorted_moves
from cards.more_games.patience.rules import Patience

MAX_MOVES = 250
MAX_IDLE = 6  # moves that put no card out, after which the player deals


class Turn(NamedTuple):
    """A position, and a move that is legal there."""

    state: Patience
    move: Move


def play(opening: Patience) -> Iterator[Patience]:
    """Yield the positions of one game, played as a beginner might. It is the same every time."""
    draw = random.Random(opening.number).random  # only random() is stable across Pythons
    state, met, idle = opening, {opening}, 0
    for _ in range(MAX_MOVES):
        yield state
        moves = sorted(sorted_moves(state), key=lambda m: (_priority(state, m, idle), draw()))
        steps = ((move, state.step(move)) for move in moves)
        if not (step := next((step for step in steps if step[1] not in met), None)):
            return
        idle = 0 if isinstance(step[0], Action) or goes_out(state, step[0]) else idle + 1
        met.add(state := step[1])


def goes_out(state: Patience, move: Move) -> bool:
    if isinstance(move, Carry):
        return state.at(move.target).slot.is_goal
    return isinstance(move, Discard)


def _priority(state: Patience, move: Move, idle: int) -> int:
    """The lowest goes first."""
    if isinstance(move, Action):
        return 1 if idle >= MAX_IDLE else 3
    return 0 if goes_out(state, move) else 2
