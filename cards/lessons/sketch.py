"""A whole position from the few cards that matter."""

from __future__ import annotations

from cards.core.card import Cards
from cards.core.registry import read_fields
from cards.core.state import Notation, State
from cards.core.text import Fields


def sketch(text: str) -> State:
    """Like `parse`, but the cards that are not named are supplied, always in the same way.

    They stand in for each `??`. Any left over go where the game has room: as a rule, the stock.
    """
    return sketch_and_named(text)[0]


def sketch_and_named(text: str) -> tuple[State, Cards]:
    """With the cards that the text names. They are the very objects that the state holds."""
    fields = Fields(text, partial=True)
    state = read_fields(fields)
    named = state if state.number is None else state.visible()  # a deal's number names no card
    return Notation.of(state).fill(state, fields.given), tuple(named.all_cards())
