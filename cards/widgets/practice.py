"""Puzzles without end, served to suit the reader."""

from __future__ import annotations

from html import escape

import ipywidgets as ipw

from cards.core.state import check_choice
from cards.lessons.puzzles import Puzzle, Row, puzzles
from cards.storage.progress import Progress
from cards.view.scene import Scene
from cards.widgets.panel import Panel
from cards.widgets.walkthrough import Walkthrough

MIXED = "mixed"


def practice(name: str, theme: str = MIXED) -> Practice:
    """A main game's puzzles: harder as you succeed, with the missed ones coming back."""
    return Practice(name, theme)


class Practice(Panel):
    def __init__(self, name: str, theme: str) -> None:
        self._puzzles = puzzles(name)
        choices = [MIXED, *self._puzzles.themes]
        check_choice("theme", theme, choices)
        super().__init__("cards-menu")
        self.progress = Progress(self._puzzles.name)
        self._theme = self.field(
            ipw.Dropdown, "Theme", lambda _: self.next(), options=choices, value=theme
        )
        self._row, self._is_marked = self.progress.pick(self._rows(theme)), False
        self.tour = self.own(Walkthrough([self.puzzle]))
        self.tour.after_try, self.tour.then = self._mark, "Press Next puzzle."
        self.tour.board.shortcuts["n"] = "next puzzle", self.next
        self._standing = self.words("cards-right")
        following = self.button("Next puzzle", self.next, "Key: N", "cards-main")
        alike = self.button("Another like this", self.another)
        self.children = (self.row(following, alike, self._theme, self._standing), self.tour)
        self._write_standing()

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzles.pose(self._row)

    def next(self) -> None:
        self._serve(self.progress.pick(self._rows(self._theme.value), self._row))

    def another(self) -> None:
        """One of the same theme and level."""
        alike = [row for row in self._rows(self._row.theme) if row.level == self._row.level]
        self._serve(self.progress.pick(alike, self._row, fresh=True))

    def samples(self) -> list[Puzzle]:
        """The easiest of each theme on offer."""
        rows = sorted(self._rows(self._theme.value), key=lambda row: -row.level)
        return [*map(self._puzzles.pose, {row.theme: row for row in rows}.values())]

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.tour.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.tour.still()[0], f"Practice: {', '.join(self._puzzles.themes)}"

    def _rows(self, theme: str) -> list[Row]:
        return [row for row in self._puzzles.rows if theme in (MIXED, row.theme)]

    def _serve(self, row: Row) -> None:
        self._row, self._is_marked = row, False
        self.tour.load([self.puzzle])
        self._write_standing()

    def _mark(self, solved: bool) -> None:
        """Only the first try counts."""
        if not self._is_marked:
            self._is_marked = True
            self.progress.add(self._row, solved)
            self._write_standing()

    def _write_standing(self) -> None:
        row, solved = self._row, self.progress.solved()
        alike = self._rows(row.theme)
        done = f"{sum(each.id in solved for each in alike)} of {len(alike)} solved"
        self._standing.value = f"Level {row.level} · {escape(row.theme)}: {done}"
