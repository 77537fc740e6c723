"""Each main game's walk-through, rulings and annotated game."""

from __future__ import annotations

from typing import Protocol

from cards.coach.catalogue import winnable_deals
from cards.core.any_game import require_state
from cards.core.game import Game
from cards.core.registry import Dealable, deal, look_up
from cards.games import MAIN_GAMES
from cards.lessons.generated.walkthrough import lesson_from_rules
from cards.lessons.steps import Annotation, Lesson, Page
from cards.more_games.patience.rules import Patience


class GameLessons(Protocol):
    """What each game's module in this package defines."""

    LESSON: Lesson
    READINGS: dict[str, tuple[Page, Page]]  # by rule: our reading of it, and the other
    ANNOTATED_DEAL: int
    ANNOTATED_MOVES: str
    STOPS: dict[int, Annotation]  # by the number of moves made before each


def lessons_of(game: str, noun: str) -> tuple[str, GameLessons]:
    """Return a game's standard name and its lessons. `noun` words the error if it has none."""
    name, _ = look_up(dict.fromkeys(MAIN_GAMES), game, noun)
    # Importing a game's lessons checks all their exercises, so only one game is imported.
    if name == "cisco":
        from cards.lessons.games import cisco

        return name, cisco
    if name == "crescent":
        from cards.lessons.games import crescent

        return name, crescent
    from cards.lessons.games import criss_cross

    return name, criss_cross


def annotated_game(name: str) -> tuple[Game, dict[int, Annotation]]:
    """Return an annotated game, and its stops by the number of moves made before each."""
    name, lessons = lessons_of(name, "annotated game")
    game = Game(deal(name, lessons.ANNOTATED_DEAL))
    game.step_all(lessons.ANNOTATED_MOVES)
    return game, lessons.STOPS


def lesson(game: str | Dealable) -> Lesson:
    """Return the steps of a game's walk-through, to reword, replace or use in your own.

    Args:
        game: A main game's name, or a `Patience`, whose steps are made from its rules.

    Returns:
        A tuple of pages and exercises: the deal, each rule, and last a whole game. Each has an
        `id` that does not change.

    Raises:
        ValueError: The game has no walk-through.

    Example:
        >>> steps = {step.id: step for step in cards.lesson("cisco")}
        >>> steps["packing"].shows
        '6>3'
    """
    opening = deal(game)
    require_state(opening, "so no walk-through")
    if isinstance(opening, Patience):
        return lesson_from_rules(type(opening))
    name, lessons = lessons_of(opening.name, "walk-through")
    number = winnable_deals(name, "easy")[0]
    text = (
        f"You know every rule. This is deal {number}, one of the easier ones, and it can be won. "
        "At a live table you can undo as often as you like, and ask for a hint.\n\n"
        "*What next?* Win it, for your last tick. Then try the chapter's puzzles, under Practise, "
        "and its tips, under Playing well."
    )
    whole_game = Page("A whole game", text, deal(name, number), free=True, id="a-whole-game")
    return (*lessons.LESSON, whole_game)
