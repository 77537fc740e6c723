"""Patience games as stepping state machines, with boards to play them on in Jupyter."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from cards.core.card import Card
from cards.core.errors import AmbiguousMove, IllegalMove, ParseError, SaveError
from cards.core.game import Game
from cards.core.registry import deal, parse, rules, sketch
from cards.core.rule import Ruling, Source
from cards.core.state import State, Status, Step
from cards.games import Cisco, Crescent, CrissCross

__version__ = "0.4.0"

if find_spec("cards.plugins"):  # core/ and games/ also work when copied out with just this file
    from cards import plugins

# Loaded on first use, so that dealing and stepping import no widget or image library.
_LATER = {
    "book": "book",
    "checks.check": "check",
    "coach.catalogue": "deal_of_the_day entry winnable_deals",
    "coach.hints": "hint",
    "coach.players": "players",
    "coach.playout": "PlayerError",
    "coach.results": "stored_surveys compare",
    "coach.review": "review",
    "coach.solver": "solve",
    "coach.stuck": "finishing_moves only_shuttles",
    "coach.survey": "survey",
    "homework.marking": "mark_class",
    "homework.ranking": "rank_players",
    "lessons.games": "lesson",
    "lessons.goals": "goals",
    "lessons.puzzles": "puzzles",
    "lessons.steps": "Exercise Page WrongAnswer",
    "lessons.widgets.annotated": "annotated",
    "lessons.widgets.practice": "practice",
    "lessons.widgets.walkthrough": "walkthrough",
    "more_games.citing": "Fact cite",
    "more_games.cousins.family": "FAMILY Recipe",
    "more_games.cousins.rules": "Columns",
    "more_games.patience.declarations": (
        "Count Pile Piles action automatic carry match set_up shows"
    ),
    "more_games.patience.rules": "Patience",
    "table.widgets.choosers": "typed variants",
    "table.widgets.copying_table": "enter",
    "table.widgets.explorer": "explore",
    "table.widgets.my_games": "my_games",
    "table.widgets.phases": "phase_diagram",
    "table.widgets.replay": "replay",
    "table.widgets.rules_lab": "rules_lab",
    "table.widgets.table": "play",
}
_HOMES = {name: module for module, names in _LATER.items() for name in names.split()}

__all__ = [
    "AmbiguousMove", "Card", "Cisco", "Crescent", "CrissCross", "Game",
    "IllegalMove", "ParseError", "Ruling", "SaveError", "Source", "State", "Status", "Step",
    "deal", "parse", "rules", "sketch",
]  # fmt: skip
__all__ += _HOMES

if TYPE_CHECKING:  # for editors and type checkers, which do not run __getattr__
    from cards import book
    from cards.checks.check import check
    from cards.coach import players
    from cards.coach.catalogue import deal_of_the_day, entry, winnable_deals
    from cards.coach.hints import hint
    from cards.coach.playout import PlayerError
    from cards.coach.results import compare, stored_surveys
    from cards.coach.review import review
    from cards.coach.solver import solve
    from cards.coach.stuck import finishing_moves, only_shuttles
    from cards.coach.survey import survey
    from cards.homework.marking import mark_class
    from cards.homework.ranking import rank_players
    from cards.lessons import goals
    from cards.lessons.games import lesson
    from cards.lessons.puzzles import puzzles
    from cards.lessons.steps import Exercise, Page, WrongAnswer
    from cards.lessons.widgets.annotated import annotated
    from cards.lessons.widgets.practice import practice
    from cards.lessons.widgets.walkthrough import walkthrough
    from cards.more_games.citing import Fact, cite
    from cards.more_games.cousins.family import FAMILY, Recipe
    from cards.more_games.cousins.rules import Columns
    from cards.more_games.patience.declarations import (
        Count,
        Pile,
        Piles,
        action,
        automatic,
        carry,
        match,
        set_up,
        shows,
    )
    from cards.more_games.patience.rules import Patience
    from cards.table.widgets.choosers import typed, variants
    from cards.table.widgets.copying_table import enter
    from cards.table.widgets.explorer import explore
    from cards.table.widgets.my_games import my_games
    from cards.table.widgets.phases import phase_diagram
    from cards.table.widgets.replay import replay
    from cards.table.widgets.rules_lab import rules_lab
    from cards.table.widgets.table import play


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cards' has no attribute {name!r}")
    module = import_module(f"cards.{_HOMES[name]}")
    globals()[name] = found = getattr(module, name, module)
    return found


def __dir__() -> list[str]:
    return __all__
