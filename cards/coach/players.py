"""Players for `survey`: functions from what is visible to a move, or to None to resign."""

from __future__ import annotations

import random as _random
from collections.abc import Callable
from typing import Any, TypeVar

from cards.coach.budget import Budget, Incremental, run_to_end
from cards.coach.games import advice_for
from cards.coach.hints import advise
from cards.coach.plans import ranked_moves
from cards.coach.solver import Solution, solve_in_steps, state_of
from cards.coach.tips import following
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.move import Move
from cards.core.plain import require_state
from cards.core.replay import replay
from cards.core.state import State
from cards.core.words import listing

__all__ = ["all_seeing", "following", "greedy", "hinted", "peeks", "random"]

Player = Callable[[Any], Move | str | None]
Function = TypeVar("Function", bound=Player)

ALL_SEEING_NODES = 100_000  # a few seconds; a clock would give each machine its own odds


def peeks(player: Function) -> Function:
    """Mark a player that is to be shown the hidden cards. Its surveys say so."""
    vars(player)["peeks"] = True
    return player


def random(state: State) -> Move | None:
    """Any legal move, each as likely as the next."""
    moves = list(state.legal_moves())
    return moves[int(_random.random() * len(moves))] if moves else None


def greedy(state: State) -> Move | None:
    """The move that gains most at once; failing that a deal, then any move but a shuttle."""
    require_state(state, "the greedy player needs piles to judge")
    seen = state.visible()
    if seen.unnamed():
        return None
    knows = advice_for(seen)
    deal = knows.next_stage(seen)
    for change, move in ranked_moves(seen):
        is_worth_it = change < 0 or not (deal or knows.can_be_undone(seen, move))
        if is_worth_it and not knows.is_wasteful(seen, move):
            return move
    return deal[0] if deal else None


def hinted(position: State | Game) -> Move | None:
    """Whatever `hint` says. In a survey it has the Game, as at the table."""
    return next(iter(advise(position)), None)


@peeks
def all_seeing(position: State | Game) -> Move | None:
    """The next move of a win that the solver finds. It keeps to that win while you do."""
    state = state_of(position)
    if isinstance(state, State) and state.has_unknown and not state.unnamed():
        raise ValueError("all_seeing was shown `??`: mark its caller with @cards.players.peeks")
    if state not in _LAST_WIN:
        moves = run_to_end(_solving(state)).moves
        _LAST_WIN.clear()
        _LAST_WIN.update(zip(replay(state, moves), moves, strict=False))
    return _LAST_WIN.get(state)


def _solving(state: State) -> Incremental[Solution]:
    return solve_in_steps(state, Budget(nodes=ALL_SEEING_NODES))


_LAST_WIN: dict[State, Move] = {}
# A survey reads marks, not names, so a wrapper made with functools.wraps is treated alike.
vars(hinted)["has_game"] = True
vars(all_seeing)["solving"] = _solving

PLAYERS: dict[str, Player] = {
    "random": random,
    "greedy": greedy,
    "hinted": hinted,
    "all-seeing": all_seeing,
}


def is_ours(player: Player) -> bool:
    return str(getattr(player, "__module__", "")).startswith("cards.")


def player_named(name: object, game: str = "") -> Player:
    if name == "tips":
        return following(game)
    for known, player in PLAYERS.items():
        if name in (known, player.__name__):
            return player
    names = listing(map(repr, PLAYERS), "or")
    raise ValueError(f"a player is a function, or one of {names}: not {quote(name)}")
