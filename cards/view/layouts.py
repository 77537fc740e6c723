"""Each game's table."""

from __future__ import annotations

from cards.core.state import State
from cards.view.layout import DESKTOP, Layout, Room

LOW = 360


def lay_out(state: State, room: Room = DESKTOP) -> Layout:
    """The table for a position, as the room allows."""
    layout: Layout = state.description.part("layout").lay_out(state, room)
    return layout
