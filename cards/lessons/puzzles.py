"""The puzzles stored in seeds/puzzles, as exercises. scripts/mine_puzzles.py finds them."""

from __future__ import annotations

import csv
import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import overload

from cards.core.registry import deal, look_up
from cards.core.state import State
from cards.core.text.codes import sorted_moves
from cards.environment import SEEDS
from cards.lessons.puzzle_wording import WORDINGS, PuzzleRow
from cards.lessons.steps import Exercise
from cards.more_games.patience.rules import Patience

FOLDER = SEEDS / "puzzles"
DIGITS = string.digits + string.ascii_letters


@dataclass(frozen=True, kw_only=True)
class Puzzle(Exercise):
    """An exercise taken from a real deal.

    Attributes:
        theme: The idea that it practises.
        level: How hard it is, from 1 to 3.
        first_theme: Its theme when it was first published. This never changes, so homework that
            was chosen by theme can be chosen again.
        first_level: Likewise, its first level.
        task: The first paragraph of its prompt.
    """

    theme: str
    level: int
    first_theme: str
    first_level: int
    task: str


def follow_path(state: State, path: str) -> State:
    """Play a stored path. Each character is the index of a move among the sorted legal moves."""
    for letter in path:
        state = state.step(sorted_moves(state)[DIGITS.index(letter)])
    return state


def _for_next_try(clue: str) -> str:
    """A clue is read once the board has moved on, so say which position it means."""
    starts_with_word = clue.split()[0].isalpha()  # and not with a card, such as K♣
    return f"A clue for your next try: {clue[0].lower() + clue[1:] if starts_with_word else clue}"


class Puzzles(Sequence[Puzzle]):
    """One game's puzzles. Each is built when it is first asked for.

    Attributes:
        themes: Each theme, with a sentence that explains its idea.
        rows: The stored form of each puzzle.
    """

    def __init__(self, name: str) -> None:
        self.name, self._wording = look_up(WORDINGS, name, "puzzles")
        self.themes = self._wording.themes
        with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            _, *lines = csv.reader(file)
        self.rows = [
            PuzzleRow(theme, int(level), key, first, int(was), int(number), *rest)
            for theme, level, key, first, was, number, *rest in lines
        ]
        self._cache: dict[PuzzleRow, Puzzle] = {}

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, at: int) -> Puzzle: ...
    @overload
    def __getitem__(self, at: slice) -> list[Puzzle]: ...
    def __getitem__(self, at: int | slice) -> Puzzle | list[Puzzle]:
        rows = self.rows
        return [*map(self.pose, rows[at])] if isinstance(at, slice) else self.pose(rows[at])

    def pose(self, row: PuzzleRow) -> Puzzle:
        """Return the puzzle for a stored row."""
        if row not in self._cache:
            state = follow_path(deal(self.name, row.deal), row.path)
            asked = self._wording.ask(state, row.target, len(row.solution.split()))
            self._cache[row] = Puzzle(
                state, f"{asked.task}\n\n{' '.join(asked.setting)}".strip(), asked.goal,
                within=asked.within, barred=asked.barred, marks=asked.marks,
                title=row.theme[0].upper() + row.theme[1:], solution=row.solution,
                clue=_for_next_try(" ".join(self._wording.clue(state, row))),
                id=row.id, theme=row.theme, level=row.level,
                first_theme=row.first_theme, first_level=row.first_level, task=asked.task,
            )  # fmt: skip
        return self._cache[row]

    def __repr__(self) -> str:
        return f"<{len(self)} puzzles of {self.name}: {', '.join(self.themes)}>"


def puzzles(name: str) -> Puzzles:
    """Return the puzzles of a main game, for use in your own lessons and homework.

    Args:
        name: "cisco", "crescent" or "criss-cross".

    Returns:
        A sequence of exercises. Each has an `id`, a `theme` and a `level` from 1 to 3, and keeps
        its index in every release. The sequence's `themes` explains each theme.

    Raises:
        ValueError: The game has no puzzles.

    Example:
        >>> puzzle = cards.puzzles("cisco")[0]
        >>> puzzle.theme, puzzle.within
        ('free a card', 3)
    """
    opening = deal(name)
    if isinstance(opening, Patience):
        raise ValueError(f"{opening.title} has no stored puzzles: cards.practice finds some")
    return _load(opening.name)


_load = cache(Puzzles)
