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

__version__ = "0.4.0"

# Loaded on first use, so that dealing and stepping import no widget or image library.
_LATER = {
    "book": "book",
    "games.own.declare": "Count Pile Piles action automatic carry match set_up",
    "games.own.rules": "Patience",
    "lessons.check": "check",
    "lessons.goals": "goals",
    "lessons.homework": "mark_class",
    "lessons.lesson": "Exercise Page WrongAnswer",
    "lessons.puzzles": "puzzles",
    "lessons.ranking": "rank_players",
    "lessons.sketch": "sketch",
    "search.catalogue": "deal_of_the_day entry winnable_deals",
    "search.hints": "hint",
    "search.odds": "stored_surveys",
    "search.players": "players",
    "search.playout": "PlayerError",
    "search.results": "compare",
    "search.review": "review",
    "search.solver": "solve",
    "search.stuck": "finishing_moves only_shuttles",
    "search.survey": "survey",
    "widgets.annotated": "annotated",
    "widgets.choosers": "typed variants",
    "widgets.entry": "enter",
    "widgets.explorer": "explore",
    "widgets.my_games": "my_games",
    "widgets.opening": "play",
    "widgets.phases": "phase_diagram",
    "widgets.practice": "practice",
    "widgets.replay": "replay",
    "widgets.rules_lab": "rules_lab",
    "widgets.walkthrough": "walkthrough",
}
_HOMES = {name: module for module, names in _LATER.items() for name in names.split()}

__all__ = [
    "FAMILY", "AmbiguousMove", "Card", "Cisco", "Columns", "Crescent", "CrissCross", "Game",
    "IllegalMove", "ParseError", "Recipe", "SaveError", "State", "Status", "Step", "deal", "parse",
    "rules",
]  # fmt: skip
__all__ += _HOMES

if TYPE_CHECKING:  # for editors and type checkers, which do not run __getattr__
    from cards import book
    from cards.games.own.declare import Count, Pile, Piles, action, automatic, carry, match, set_up
    from cards.games.own.rules import Patience
    from cards.lessons import goals
    from cards.lessons.check import check
    from cards.lessons.homework import mark_class
    from cards.lessons.lesson import Exercise, Page, WrongAnswer
    from cards.lessons.puzzles import puzzles
    from cards.lessons.ranking import rank_players
    from cards.lessons.sketch import sketch
    from cards.search import players
    from cards.search.catalogue import deal_of_the_day, entry, winnable_deals
    from cards.search.hints import hint
    from cards.search.odds import stored_surveys
    from cards.search.playout import PlayerError
    from cards.search.results import compare
    from cards.search.review import review
    from cards.search.solver import solve
    from cards.search.stuck import finishing_moves, only_shuttles
    from cards.search.survey import survey
    from cards.widgets.annotated import annotated
    from cards.widgets.choosers import typed, variants
    from cards.widgets.entry import enter
    from cards.widgets.explorer import explore
    from cards.widgets.my_games import my_games
    from cards.widgets.opening import play
    from cards.widgets.phases import phase_diagram
    from cards.widgets.practice import practice
    from cards.widgets.replay import replay
    from cards.widgets.rules_lab import rules_lab
    from cards.widgets.walkthrough import walkthrough


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cards' has no attribute {name!r}")
    module = import_module(f"cards.{_HOMES[name]}")
    globals()[name] = found = getattr(module, name, module)
    return found


def __dir__() -> list[str]:
    return __all__
