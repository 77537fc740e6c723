"""Patience games as stepping state machines, with boards to play them on in Jupyter."""

from __future__ import annotations

from cards.core.card import Card
from cards.core.errors import AmbiguousMove, IllegalMove, ParseError, SaveError
from cards.core.game import Game
from cards.core.shelf import deal, parse, rules
from cards.core.state import State, Status, Step
from cards.games import FAMILY, Cisco, Columns, Crescent, CrissCross, Recipe

__version__ = "0.1.0"

__all__ = [
    "FAMILY", "AmbiguousMove", "Card", "Cisco", "Columns", "Crescent", "CrissCross", "Game",
    "IllegalMove", "ParseError", "Recipe", "SaveError", "State", "Status", "Step", "deal", "parse",
    "rules",
]  # fmt: skip
