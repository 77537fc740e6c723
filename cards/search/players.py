"""Players for `survey`: functions from what is visible to a move, or to None to resign."""

from __future__ import annotations

import random as _random
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from cards.core.game import Game
from cards.core.move import Move
from cards.core.state import State
from cards.search.advice import advice_for
from cards.search.detours import replay
from cards.search.hints import advice
from cards.search.plans import ranked_moves
from cards.search.solver import solve, state_of

Player = Callable[[Any], Move | str | None]
Function = TypeVar("Function", bound=Player)

ALL_SEEING_NODES = 100_000  # a few seconds; a clock would give each machine its own odds


def peeks(player: Function) -> Function:
    """Mark a player that is to be shown the hidden cards. Its surveys say so."""
    vars(player)["peeks"] = True
    return player


def random(state: State) -> Move | None:
    """Any legal move, each as likely as the next."""
    moves = state.legal_moves()
    return moves[int(_random.random() * len(moves))] if moves else None


def greedy(state: State) -> Move | None:
    """The move that gains most at once; failing that a deal, then any move but a shuttle."""
    seen = state.visible()
    if seen.unnamed():
        return None
    knows = advice_for(seen)
    deal = knows.next_stage(seen)
    for change, move in ranked_moves(seen):
        if change < 0 or not (deal or knows.can_be_undone(seen, move)):
            return move
    return deal[0] if deal else None


def hinted(position: State | Game) -> Move | None:
    """Whatever `hint` says. In a survey it has the Game, as at the table."""
    return next(iter(advice(position)), None)


@peeks
def all_seeing(position: State | Game) -> Move | None:
    """The next move of a win that the solver finds. Give it a Game, so that it keeps to one win."""
    state = state_of(position)
    if isinstance(position, Game) and state in (known := _win_from(position.opening)):
        return known[state]
    return _win_from(state).get(state)


@lru_cache(maxsize=8)
def _win_from(state: State) -> dict[State, Move]:
    moves = solve(state, nodes=ALL_SEEING_NODES).moves
    return dict(zip(replay(state, moves), moves, strict=False))


PLAYERS: dict[str, Player] = {
    "random": random,
    "greedy": greedy,
    "hinted": hinted,
    "all-seeing": all_seeing,
}
