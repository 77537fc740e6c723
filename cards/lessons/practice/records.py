"""A puzzle as it is found, stored and worded."""

from __future__ import annotations

from typing import NamedTuple

from cards.core.move import MoveSequence
from cards.lessons import goals


class Question(NamedTuple):
    """Homework is kept under the `task`, so reword only the `setting`, which follows it."""

    task: str
    setting: list[str]
    goal: goals.Goal = goals.won
    within: int | None = None
    barred: str = ""
    marks: tuple[str, ...] = ()


class PuzzleRow(NamedTuple):
    """`path` leads from the deal to the puzzle, and `target` is the card or column in question.

    `key` is what the clue is about. Homework is kept under `first_theme`, which never changes.
    """

    theme: str
    level: int
    key: str
    first_theme: str
    first_level: int
    deal: int
    path: str
    target: str
    solution: str

    @property
    def id(self) -> str:
        return f"{self.deal}.{len(self.path)}"


class Candidate(NamedTuple):
    target: str
    solution: MoveSequence


class Classification(NamedTuple):
    """What has been proved of a puzzle. `key` is the card or cards that its clue may name."""

    theme: str
    level: int
    key: str
