"""A whole game with stops, at which the reader chooses before reading why."""

from __future__ import annotations

from typing import NamedTuple

from cards.core.game import Game
from cards.core.registry import deal, part_of


class Stop(NamedTuple):
    """`losing` lists moves that the note says lose; a test has the solver prove each."""

    question: str
    note: str
    losing: str = ""


def annotated_game(name: str) -> tuple[Game, dict[int, Stop]]:
    """The game, and its stops by the number of moves made before each."""
    name, part = part_of(name, "annotated", "annotated game")
    game = Game(deal(name, part.DEAL))
    game.step_all(part.MOVES)
    return game, part.STOPS
