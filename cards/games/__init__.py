"""The rules of every game. Nothing here draws."""

from __future__ import annotations

from typing import Any

from cards.core.shelf import AUTHORS, GAMES
from cards.core.state import check_options
from cards.games.columns.family import CISCO, FAMILY
from cards.games.columns.machine import Cisco, Columns
from cards.games.columns.recipe import CHOICES, Recipe
from cards.games.crescent import Crescent
from cards.games.criss_cross import CrissCross

__all__ = ["FAMILY", "Cisco", "Columns", "Crescent", "CrissCross", "Recipe"]


def _spelled_out(title: str, /, **ingredients: Any) -> Recipe:
    check_options("A recipe", ingredients, CHOICES)
    return Recipe(title, **ingredients)


GAMES.update({"cisco": CISCO, "crescent": Crescent, "criss-cross": CrissCross, **FAMILY})
AUTHORS["recipe"] = _spelled_out
