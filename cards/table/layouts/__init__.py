"""One `Layout` subclass for each game, and `lay_out`, which chooses among them."""

from __future__ import annotations

from cards.core.state import State
from cards.games import Cisco, Crescent, CrissCross
from cards.more_games.cousins.rules import Columns
from cards.more_games.patience.rules import Patience
from cards.table.layouts.cisco import CiscoLayout, CousinLayout
from cards.table.layouts.crescent import CrescentLayout
from cards.table.layouts.criss_cross import CrissCrossLayout
from cards.table.layouts.patience import PatienceLayout
from cards.table.view.layout import DESKTOP, Layout, Viewport

COMPACT_HEIGHT = 360


def lay_out(state: State, viewport: Viewport = DESKTOP) -> Layout:
    """Lay out a position for the given screen space."""
    match state:
        case Cisco():
            return CiscoLayout(state, viewport)
        case Crescent():
            return CrescentLayout(state, viewport)
        case CrissCross():
            return CrissCrossLayout(state, viewport)
        case Columns():
            return CousinLayout(state, viewport)
        case Patience():
            return PatienceLayout(state, viewport)
    raise NotImplementedError(f"{state.title} has no layout")
