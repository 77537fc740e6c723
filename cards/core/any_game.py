"""Functions that work on any game, so that callers need not tell its two kinds apart.

A game is either a State or a *plain game*: a user's hashable value with `legal_moves()`,
`step(move)` and `status`, and no base class.
"""

from __future__ import annotations

from typing import Any

from cards.core.errors import IllegalMove, quote
from cards.core.state import State, Status, Step
from cards.core.words import listing


def require_game(value: Any) -> None:
    """Raise a TypeError, which says what is missing, unless the value is a game."""
    if isinstance(value, State):
        return
    if isinstance(value, type):
        raise TypeError(f"give a position, such as {value.__name__}.deal(1), not the class itself")
    needs = {"legal_moves": "legal_moves()", "step": "step(move)", "status": "status"}
    if lacks := [words for name, words in needs.items() if not hasattr(value, name)]:
        raise TypeError(
            f"give a state, such as cards.deal(...), or a game of your own: {quote(value)} "
            f"lacks {listing(lacks)}"
        )
    name = type(value).__name__
    try:
        hash(value)
    except TypeError as error:
        advice = "use a frozen dataclass or a NamedTuple, and tuples in place of lists"
        raise TypeError(f"a {name} cannot be hashed ({error}): {advice}") from None
    if callable(value.status):
        raise TypeError(f"{name}.status is a method, and must be a value: put @property above it")
    if value.status not in list(Status):
        raise TypeError(f"{name}.status is {quote(value.status)}, not 'playing', 'won' or 'lost'")


def require_state(value: Any, use: str) -> None:
    """Raise a TypeError unless the value is a State. `use` says why one is needed."""
    require_game(value)
    if not isinstance(value, State):
        raise TypeError(
            f"{type(value).__name__} has only moves and steps, and {use}. "
            "Subclass cards.Patience, and declare its piles"
        )


def title_of(state: Any) -> str:
    return state.title if isinstance(state, State) else type(state).__name__


def seen_by_player(state: Any) -> Any:
    return state.visible() if hasattr(state, "visible") else state


def read_move(state: Any, move: Any) -> Any:
    """A plain game's own `step` may check nothing, so only its legal moves are accepted."""
    if isinstance(state, State):
        return state.read_move(move)
    legal = list(state.legal_moves()) if state.status == Status.PLAYING else []
    for known in legal:
        if known == move or (isinstance(move, str) and str(known) == move.strip()):
            return known
    shown = listing([*legal[:12], *(["more"] if legal[12:] else [])]) or "none"
    raise IllegalMove("legal-moves", f"{quote(move)} is not a legal move here; those are: {shown}")


def step(state: Any, move: Any) -> Any:
    """Apply a move that `read_move` has returned."""
    after = state.step(move)
    if after is None:
        raise TypeError(f"{type(state).__name__}.step returned None: it must return a new state")
    return after


def describe_step(state: Any, move: Any, after: Any = None) -> Step:
    return state.report(move, after) if isinstance(state, State) else Step(move, str(move))
