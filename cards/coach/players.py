"""Players for `cards.survey`.

A player is a function that takes the visible state, and returns a move, a move's text, or None to
resign.

Example:
    >>> cards.survey("cisco", cards.players.greedy, [1], progress=False, jobs=1).player
    'greedy'
"""

from __future__ import annotations

import random as _random
from collections.abc import Callable
from typing import Any, TypeVar

from cards.coach.budget import Budget, Incremental, run_to_end
from cards.coach.games import advice_for
from cards.coach.hints import advise, ranked_moves
from cards.coach.solver import Solution, solve_in_steps, state_of
from cards.coach.tips import following
from cards.core.any_game import require_state
from cards.core.errors import quote
from cards.core.game import Game, replay
from cards.core.move import Move
from cards.core.state import State
from cards.core.words import listing

__all__ = ["all_seeing", "following", "greedy", "hinted", "peeks", "random"]

Player = Callable[[Any], Move | str | None]
Function = TypeVar("Function", bound=Player)

ALL_SEEING_NODES = 100_000  # a few seconds; a time limit would make results vary by machine


def peeks(player: Function) -> Function:
    """Decorate a player, so that a survey shows it the hidden cards and says so in its result.

    Args:
        player: A function from a state to a move. It is marked in place and returned.

    Example:
        >>> @cards.players.peeks
        ... def cheat(state):
        ...     return cards.players.all_seeing(state)
        >>> cards.survey("criss-cross", cheat, [1], progress=False, jobs=1).peeks
        True
    """
    vars(player)["peeks"] = True
    return player


def random(state: State) -> Move | None:
    """Choose any legal move, each with equal chance, or None if there is none.

    Args:
        state: The position to move in.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> cards.players.random(state) in state.legal_moves()
        True
    """
    moves = list(state.legal_moves())
    return moves[int(_random.random() * len(moves))] if moves else None


def greedy(state: State) -> Move | None:
    """Choose the move that improves the solver's score most, without looking ahead.

    If no move improves it, this player deals. If it cannot deal, it makes any move that is not a
    shuttle (a move that could be reversed at once). With none of those, it returns None.

    Args:
        state: The position to move in. Its hidden cards are not looked at.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> cards.players.greedy(state) in state.legal_moves()
        True
    """
    require_state(state, "the greedy player needs piles to judge")
    seen = state.visible()
    if seen.place_to_name():
        return None
    advice = advice_for(seen)
    deal = advice.next_stage(seen)
    for change, move in ranked_moves(seen):
        is_worth_it = change < 0 or not (deal or advice.can_be_undone(seen, move))
        if is_worth_it and not advice.is_wasteful(seen, move):
            return move
    return deal[0] if deal else None


def hinted(position: State | Game) -> Move | None:
    """Choose the move that `cards.hint` suggests, or None if there is no hint.

    Args:
        position: A `Game` or a state. A survey gives this player the `Game`, as the table does.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> cards.players.hinted(state) in state.legal_moves()
        True
    """
    return next(iter(advise(position)), None)


@peeks
def all_seeing(position: State | Game) -> Move | None:
    """Choose the next move of a win that the solver finds, looking at the hidden cards.

    It remembers that win, so following its moves needs only one search. It returns None if it finds
    no win in 100,000 nodes.

    Args:
        position: A `Game`, or a state with all its cards known.

    Raises:
        ValueError: The state has `??` for its hidden cards. Mark the calling player with `peeks`.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> cards.players.all_seeing(state) in state.legal_moves()
        True
    """
    state = state_of(position)
    if isinstance(state, State) and state.has_unknown and not state.place_to_name():
        raise ValueError("all_seeing was shown `??`: mark its caller with @cards.players.peeks")
    if state not in _LAST_WIN:
        moves = run_to_end(_solve_in_steps(state)).moves
        _LAST_WIN.clear()
        _LAST_WIN.update(zip(replay(state, moves), moves, strict=False))
    return _LAST_WIN.get(state)


def _solve_in_steps(state: State) -> Incremental[Solution]:
    return solve_in_steps(state, Budget(nodes=ALL_SEEING_NODES))


_LAST_WIN: dict[State, Move] = {}
# A survey checks these attributes rather than the function's identity, so that they also apply to
# a wrapper made with functools.wraps.
vars(hinted)["has_game"] = True
vars(all_seeing)["solve_in_steps"] = _solve_in_steps

PLAYERS: dict[str, Player] = {
    "random": random,
    "greedy": greedy,
    "hinted": hinted,
    "all-seeing": all_seeing,
}


def is_built_in(player: Player) -> bool:
    return str(getattr(player, "__module__", "")).startswith("cards.")


def player_named(name: object, game: str = "") -> Player:
    """Look up a supplied player by name. "tips" also needs the name of the game."""
    if name == "tips":
        return following(game)
    for known, player in PLAYERS.items():
        if name in (known, player.__name__):
            return player
    names = listing(map(repr, PLAYERS), "or")
    raise ValueError(f"a player is a function, or one of {names}: not {quote(name)}")
