"""The walk-throughs by name."""

from __future__ import annotations

from cards.core.registry import deal, part_of
from cards.lessons.lesson import Lesson, Page
from cards.search.catalogue import winnable_deals


def lesson(name: str) -> Lesson:
    """A game's steps: the deal, the rules, the puzzles, and last a whole game."""
    name, part = part_of(name, "lesson", "walk-through")
    number = winnable_deals(name, "easy")[0]
    text = (
        f"You know every rule. This is deal {number}, one of the easier ones, and it can be won. "
        "Undo as often as you like, and ask for a hint when you want one."
    )
    return (*part.LESSON, Page("A whole game", text, deal(name, number), free=True))
