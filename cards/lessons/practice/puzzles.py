"""The stored puzzles. A game's puzzles.py finds them, tests their themes, and words them."""

from __future__ import annotations

import csv
import string
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, overload

from cards.core.move import Move
from cards.core.registry import deal, game_name, look_up
from cards.core.state import AnyState, State
from cards.core.text.codes import sorted_moves
from cards.environment import SEEDS
from cards.lessons.practice import cisco, crescent, criss_cross
from cards.lessons.practice.records import Candidate, Classification, PuzzleRow, Question
from cards.lessons.steps import Exercise

FOLDER = SEEDS / "puzzles"
DIGITS = string.digits + string.ascii_letters


@dataclass(frozen=True, kw_only=True)
class Puzzle(Exercise):
    theme: str
    level: int
    first_theme: str  # as it was first published, since homework may have been chosen by these
    first_level: int
    task: str

    @property
    def kept_as(self) -> tuple[str, str]:
        return self.first_theme.capitalize(), self.task


@dataclass(frozen=True)
class PuzzleGenerator(Generic[AnyState]):
    """A game's puzzles. `classify` and `ask` take a position, a target and a number of moves."""

    themes: dict[str, str]  # each with its explanation
    find: Callable[[AnyState, int], Iterable[Candidate]]  # those of one level in a position
    classify: Callable[[AnyState, str, int], Classification | None]
    ask: Callable[[AnyState, str, int], Question]
    clue: Callable[[AnyState, PuzzleRow], Iterable[str]]


GENERATORS: dict[str, PuzzleGenerator[Any]] = {
    "cisco": PuzzleGenerator(cisco.THEMES, cisco.find, cisco.classify, cisco.ask, cisco.clue),
    "crescent": PuzzleGenerator(
        crescent.THEMES, crescent.find, crescent.classify, crescent.ask, crescent.clue
    ),
    "criss-cross": PuzzleGenerator(
        criss_cross.THEMES,
        criss_cross.find,
        criss_cross.classify,
        criss_cross.ask,
        criss_cross.clue,
    ),
}


def pack(states: Sequence[State], moves: Sequence[Move]) -> str:
    """A letter a move: its place among the legal moves, in the order of their notation."""
    return "".join(
        DIGITS[sorted_moves(s).index(move)] for s, move in zip(states, moves, strict=False)
    )


def unpack(state: State, path: str) -> State:
    for letter in path:
        state = state.step(sorted_moves(state)[DIGITS.index(letter)])
    return state


class Puzzles(Sequence[Puzzle]):
    """Each is set up when it is first asked for."""

    def __init__(self, name: str) -> None:
        self.name, self._part = look_up(GENERATORS, name, "puzzles")
        self.themes = self._part.themes
        with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            _, *lines = csv.reader(file)
        self.rows = [
            PuzzleRow(theme, int(level), key, first, int(was), int(number), *rest)
            for theme, level, key, first, was, number, *rest in lines
        ]
        self._made: dict[PuzzleRow, Puzzle] = {}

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
        if row not in self._made:
            state = unpack(deal(self.name, row.deal), row.path)
            asked = self._part.ask(state, row.target, len(row.solution.split()))
            self._made[row] = Puzzle(
                state, f"{asked.task}\n\n{' '.join(asked.setting)}".strip(), asked.goal,
                within=asked.within, barred=asked.barred, marks=asked.marks,
                title=row.theme[0].upper() + row.theme[1:], solution=row.solution,
                # A clue is read once the board has moved on, so it says which position it means.
                clue=" ".join(["At the start:", *self._part.clue(state, row)]),
                theme=row.theme, level=row.level,
                first_theme=row.first_theme, first_level=row.first_level, task=asked.task,
            )  # fmt: skip
        return self._made[row]

    def __repr__(self) -> str:
        return f"<{len(self)} puzzles of {self.name}: {', '.join(self.themes)}>"


def puzzles(name: str) -> Puzzles:
    """A main game's puzzles: exercises, each with a `theme` and a `level` from 1 to 3."""
    return _load(game_name(name))


_load = cache(Puzzles)
