"""Patience games as stepping state machines, with boards to play them on in Jupyter."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cards.core.card import Card
from cards.core.errors import AmbiguousMove, IllegalMove, ParseError, SaveError
from cards.core.game import Game
from cards.core.registry import deal, parse, rules
from cards.core.state import State, Status, Step
from cards.games import FAMILY, Cisco, Columns, Crescent, CrissCross, Recipe

if TYPE_CHECKING:
    from cards import book
    from cards.lessons import goals
    from cards.lessons.lesson import Exercise, Page
    from cards.lessons.sketch import sketch
    from cards.search import players
    from cards.search.hints import hint
    from cards.search.solver import solve
    from cards.search.survey import survey
    from cards.widgets.choosers import typed, variants
    from cards.widgets.my_games import my_games
    from cards.widgets.phases import phase_diagram
    from cards.widgets.replay import replay
    from cards.widgets.rules_lab import rules_lab
    from cards.widgets.table import play
    from cards.widgets.walkthrough import walkthrough

__version__ = "0.1.0"

__all__ = [
    "FAMILY", "AmbiguousMove", "Card", "Cisco", "Columns", "Crescent", "CrissCross", "Exercise",
    "Game", "IllegalMove", "Page", "ParseError", "Recipe", "SaveError", "State", "Status", "Step",
    "book", "deal", "goals", "hint", "my_games", "parse", "phase_diagram", "play", "players",
    "replay", "rules", "rules_lab", "sketch", "solve", "survey", "typed", "variants", "walkthrough",
]  # fmt: skip

# Loaded on first use, so that dealing and stepping import no widget or image library.
_LATER = {
    "book": "book", "goals": "lessons.goals", "players": "search.players",
    "Exercise": "lessons.lesson", "Page": "lessons.lesson", "sketch": "lessons.sketch",
    "hint": "search.hints", "solve": "search.solver", "survey": "search.survey",
    "phase_diagram": "widgets.phases", "replay": "widgets.replay", "play": "widgets.table",
    "rules_lab": "widgets.rules_lab", "walkthrough": "widgets.walkthrough",
    "my_games": "widgets.my_games", "typed": "widgets.choosers", "variants": "widgets.choosers",
}  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'cards' has no attribute {name!r}")
    module = import_module(f"cards.{_LATER[name]}")
    return getattr(module, name, module)


def __dir__() -> list[str]:
    return __all__
