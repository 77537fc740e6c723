"""The practice widget, which serves puzzles to suit the reader's level."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

import ipywidgets as ipw

from cards.coach.budget import Incremental, run_to_end
from cards.core.any_game import require_state
from cards.core.errors import check_choice
from cards.core.registry import Dealable, deal
from cards.lessons.generated.puzzles import THEMES, FoundPuzzles, deal_of
from cards.lessons.progress import Progress
from cards.lessons.puzzle_wording import PuzzleRow
from cards.lessons.puzzles import Puzzle, Puzzles, puzzles
from cards.lessons.steps import ExerciseResult
from cards.lessons.widgets.walkthrough import Walkthrough
from cards.more_games.patience.rules import Patience
from cards.table.view.scene import Scene
from cards.table.widgets.background import Job
from cards.table.widgets.panel import Panel

MIXED = "mixed"
NEXT = "Press Next puzzle."
MISSES = {
    ExerciseResult.FAILED: "a move went wrong first",
    ExerciseResult.SHOWN: "you pressed Show me",
}
FIRST_DEAL = 1_001  # puzzles show hidden cards, so they keep clear of the deals that readers play
IN_HAND = 8  # untried puzzles to find ahead of the reader
BARREN_DEALS = 10  # with no new puzzle, after which a search stops


def practice(name: str | Dealable, theme: str = MIXED) -> Practice:
    """Serve a game's puzzles. They get harder as you succeed, and missed ones come back.

    Args:
        name: "cisco", "crescent" or "criss-cross"; or a `Patience`, whose puzzles are found as
            they are needed.
        theme: One of `cards.puzzles(name).themes`, or "mixed" for each theme in turn. The themes
            of a `Patience` are "free a card", "empty a pile" and "spot the move".

    Returns:
        A widget. It has the current `puzzle`, and the methods `next()` and `another()`.

    Raises:
        ValueError: The game has no puzzles, or no such theme.

    Example:
        >>> cards.practice("crescent", "dig").puzzle.theme
        'dig'
    """
    opening = deal(name)
    require_state(opening, "so no puzzles")
    if isinstance(opening, Patience):
        return SearchingPractice(type(opening), theme)
    return Practice(puzzles(opening.name), theme)


class Practice(Panel):
    """The widget that `practice` returns."""

    def __init__(self, source: Puzzles | FoundPuzzles, theme: str) -> None:
        self._puzzles = source
        choices = [MIXED, *self._puzzles.themes]
        check_choice("theme", theme, choices)
        super().__init__("cards-top cards-menu")
        self.progress = Progress(self._puzzles.name)
        self._theme = self.field(
            ipw.Dropdown, "Theme", lambda _: self.next(), options=choices, value=theme
        )
        self._row: Any = self.progress.pick(self._on_offer(theme))
        self.tour = self.own(Walkthrough([self._step()], on_result=self._record, on_next=self.next))
        self._standing = self.html("cards-right")
        following = self.button("Next puzzle", self.next, "Key: N", "cards-main")
        alike = self.button("Another like this", self.another)
        menu = self.row(following, alike, self._theme, self._standing, css="cards-handles")
        self.children = (menu, self.tour)
        self.layout.max_width = self.tour.layout.max_width  # not the width of a chapter's prose
        self._begin_try()

    @property
    def puzzle(self) -> Puzzle:
        """The current puzzle."""
        return self._puzzles.pose(self._row)

    def next(self) -> None:
        """Serve the next puzzle."""
        self._serve(self.progress.pick(self._on_offer(self._theme.value), self._row))

    def another(self) -> None:
        """Serve another puzzle of the same theme and level."""
        alike = [row for row in self._rows(self._row.theme) if row.level == self._row.level]
        self._serve(self.progress.pick(alike, self._row, fresh=True))

    def samples(self) -> list[Puzzle]:
        """Return the easiest puzzle of each theme on offer, for a printed page."""
        rows = sorted(self._rows(self._theme.value), key=lambda row: -row.level)
        return [*map(self._puzzles.pose, {row.theme: row for row in rows}.values())]

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.tour.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.tour.still()[0], f"Practice: {', '.join(self._puzzles.themes)}"

    def _rows(self, theme: str) -> list[Any]:
        themes = self._puzzles.themes if theme == MIXED else [theme]
        return [row for each in themes for row in self._puzzles.rows if row.theme == each]

    def _on_offer(self, theme: str) -> list[Any]:
        return self._rows(theme)

    def _step(self) -> Puzzle:
        """Return the current puzzle. At level 1, its prompt starts by explaining the theme."""
        puzzle = self.puzzle
        idea = self._puzzles.themes[puzzle.theme]
        return replace(puzzle, prompt=f"{idea}\n\n{puzzle.prompt}") if puzzle.level == 1 else puzzle

    def _serve(self, row: PuzzleRow | Puzzle) -> None:
        self._row = row
        self.tour.load([self._step()])
        self._begin_try()

    def _begin_try(self) -> None:
        self._first_result: ExerciseResult | None = None
        is_known = self._row.id in self.progress.solved()
        self._closing_words = f"You had solved this one before. {NEXT}" if is_known else NEXT
        self._render_standing()

    def _record(self, outcome: ExerciseResult) -> str:
        """Log a result if it is the first for this puzzle, and return what to say once solved."""
        if self._first_result is None:
            self._first_result = outcome
            self.progress.add(self._row, outcome == ExerciseResult.SOLVED)
            if why := MISSES.get(outcome):
                self._closing_words = (
                    f"This try does not count, since {why}: the puzzle will be back. {NEXT}"
                )
            self._render_standing()
        return self._closing_words

    def _render_standing(self) -> None:
        row, solved = self._row, self.progress.solved()
        alike = self._rows(row.theme)
        done = f"{sum(each.id in solved for each in alike)} of {len(alike)} solved"
        self._standing.value = f"Level {row.level} · {done} in this theme"


class SearchingPractice(Practice):
    """Practice at a reader's own game. It finds one puzzle at once, and more between clicks."""

    def __init__(self, game: type[Patience], theme: str) -> None:
        check_choice("theme", theme, [MIXED, *THEMES])
        self.progress = Progress(game.name)
        self._puzzles = self._found = FoundPuzzles(game, self._deals())
        run_to_end(self._find(theme, 1))
        if not self._rows(theme):
            kind = "puzzle" if theme == MIXED else f"puzzle on the theme {theme!r}"
            raise ValueError(f"no {kind} came up in {BARREN_DEALS} deals of {game.title}")
        self._job = Job(self.guarded)
        super().__init__(self._found, theme)

    def samples(self) -> list[Puzzle]:
        run_to_end(self._find(self._theme.value, IN_HAND))
        return super().samples()

    def stop(self) -> None:
        self._job.cancel()

    def _on_offer(self, theme: str) -> list[Any]:
        """A rare theme misses its turn, rather than serve a solved puzzle again."""
        rows, solved = self._rows(theme), self.progress.solved()
        return [row for row in rows if row.id not in solved] or rows

    def _deals(self) -> Iterator[int]:
        """Go on from the last deal tried, after those whose puzzles were missed."""
        tried = {key: deal_of(key) or FIRST_DEAL for key, _, _ in self.progress.tries()}
        last, solved = max(tried.values(), default=FIRST_DEAL), self.progress.solved()
        missed = sorted({number for key, number in tried.items() if key not in solved} - {last})
        return chain(missed, count(last))

    def _find(self, theme: str, wanted: int) -> Incremental[None]:
        """Search until there are so many unsolved puzzles of a theme, or they seem to run out."""
        found, solved = self._found, self.progress.solved()
        had, last_deal = None, 0
        while (has := sum(row.id not in solved for row in self._rows(theme))) < wanted:
            if has != had:
                had, last_deal = has, found.deals_searched + BARREN_DEALS
            if found.deals_searched >= last_deal:
                return
            found.search_a_little()
            yield

    def _begin_try(self) -> None:
        super()._begin_try()
        # Missed puzzles and the one on the board do not count towards those in hand.
        spent = {self._row.id, *(key for key, _, _ in self.progress.tries())}
        wanted = IN_HAND + len(spent - self.progress.solved())
        self._job.start(self._find(self._theme.value, wanted), self._offer_themes)

    def _offer_themes(self, _: None) -> None:
        self.set(self._theme, options=(MIXED, *self._found.themes), value=self._theme.value)

    def _render_standing(self) -> None:
        row, solved = self._row, self.progress.solved()
        alike = {key for key, theme, _ in self.progress.tries() if theme == row.theme}
        self._standing.value = f"Level {row.level} · {len(alike & solved)} solved in this theme"
