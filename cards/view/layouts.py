"""Each game's table."""

from __future__ import annotations

from cards.core.state import State
from cards.games import Columns, Crescent, CrissCross
from cards.view.columns_layout import ColumnsLayout
from cards.view.crescent_layout import CrescentLayout
from cards.view.criss_cross_layout import CrissCrossLayout
from cards.view.layout import Layout

FULL_HEIGHT, LOW = 540, 360


def lay_out(state: State, height: int = FULL_HEIGHT) -> Layout:
    """The table for a position, at least `height` tall, and taller if a long pile needs it."""
    if isinstance(state, Columns):
        return ColumnsLayout(state, height)
    if isinstance(state, Crescent):
        return CrescentLayout(state, height)
    if isinstance(state, CrissCross):
        return CrissCrossLayout(state)
    raise TypeError(f"there is no table for a {type(state).__name__}")
