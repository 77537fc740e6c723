"""Each game's table."""

from __future__ import annotations

from cards.core.state import State
from cards.games import Columns, Crescent, CrissCross
from cards.view.columns_layout import ColumnsLayout
from cards.view.crescent_layout import CrescentLayout
from cards.view.criss_cross_layout import CrissCrossLayout
from cards.view.layout import DESKTOP, Layout, Room

LOW = 360


def lay_out(state: State, room: Room = DESKTOP) -> Layout:
    """The table for a position, as the room allows."""
    if isinstance(state, Columns):
        return ColumnsLayout(state, room)
    if isinstance(state, Crescent):
        return CrescentLayout(state, room)
    if isinstance(state, CrissCross):
        return CrissCrossLayout(state, room)
    raise TypeError(f"there is no table for a {type(state).__name__}")
