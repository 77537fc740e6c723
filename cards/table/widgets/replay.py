"""`cards.replay`, and the Back, Next and Play controls that it shares with `cards.explore`."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

import ipywidgets as ipw

from cards.core.errors import quote
from cards.core.game import Game
from cards.table.controller import Change, Controller
from cards.table.view import marks
from cards.table.view.scene import Scene
from cards.table.widgets.background import Ticker
from cards.table.widgets.board import Board, Shortcuts
from cards.table.widgets.display import Mode
from cards.table.widgets.panel import DRAWER_WIDTH, Panel

if TYPE_CHECKING:
    from cards.coach.results import Survey

PACE = 0.9  # seconds between moves


class Stepper(Panel):
    """A widget with steps numbered from 0 to `steps`. `index` is the current one."""

    def __init__(self, css: str, steps: int, pace: float) -> None:
        super().__init__(css)
        self.index, self.steps, self._pace = 0, steps, pace
        self._ticker = Ticker(self.guarded(self._tick))
        self._play = self.button("Play", self.toggle, "Play or pause")
        self.controls = self.row(
            self.button("Back", self.back, css="cards-repeat"),
            self.button("Next", self.next, css="cards-main cards-repeat"),
            self._play,
        )

    def next(self) -> None:
        """Go forward one step."""
        self.go(self.index + 1)

    def back(self) -> None:
        """Go back one step."""
        self.go(self.index - 1)

    def go(self, index: int) -> None:
        """Go to a step. An index out of range goes to the nearest end."""
        self.index = min(max(index, 0), self.steps)
        self._show_step()

    def toggle(self) -> None:
        """Play or pause."""
        if self._ticker.running:
            self._ticker.stop()
        else:
            if self.index == self.steps:
                self.go(0)
            self._ticker.start(self._pace)
        self._play.description = "Pause" if self._ticker.running else "Play"

    def stop(self) -> None:
        self._ticker.stop()

    @abstractmethod
    def _show_step(self) -> None: ...

    @abstractmethod
    def _must_pause(self) -> bool:
        """Whether Play should pause at this step, as when no page is showing the widget."""

    def _tick(self) -> None:
        self.next()
        if self.index == self.steps or self._must_pause():
            self.toggle()


class Replay(Stepper):
    """A game's moves, with a caption for each. The game itself is left as it is."""

    def __init__(self, game: Game, seconds: float = PACE, /, **appearance: bool) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a replay takes a Game, not {quote(game)}")
        super().__init__("cards-top", len(game.history), seconds)
        self.moves, self._whole = game.history, game.until(self.steps)
        self._copy = Game(game.opening)
        self.board = self.own(
            Board(
                Controller(self._copy),
                self._mode,
                self._shortcuts(),
                self._on_change,
                appearance=appearance,
            )
        )
        self._number = self.field(
            ipw.BoundedIntText, "Go to move", self.go, "cards-short", max=self.steps
        )
        self.controls.children += (self._number, self.board.full_window_button())
        self.children = (self.controls, self.board)
        self.board.layout.max_width = f"{self.board.usual_width}px"
        self.layout.max_width = f"{self.board.usual_width + DRAWER_WIDTH}px"
        self._caption()

    @property
    def caption(self) -> str:
        """The text under the board."""
        return self.board.note.text

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.board.still()

    def _mode(self) -> Mode:
        return Mode(why_locked="This is a replay: use Next, Back or Play.")

    def _shortcuts(self) -> Shortcuts:
        return {"n": ("next move", self.next), "b": ("back", self.back)}

    def _on_change(self, change: Change) -> None:
        """Called after the board changes. For subclasses that let the reader move."""

    def _must_pause(self) -> bool:
        return self.board.is_asleep

    def _show_step(self) -> None:
        self._copy.begin(self._whole.until(self.index))
        self.set(self._number, value=self.index)
        self._caption()

    def _caption(self) -> None:
        at, total = self.index, self.steps
        if at < total:
            self.board.mark(lambda view: marks.suggestion(view, self.moves[at]))
        if at:
            step = self.board.last_step
            self.say(step.caption, heading=f"Move {at} of {total} ({step.move}).")
        else:
            self.say("The first move is marked: press Next." if total else "No move has been made.")


def replay(game: Game | Survey, *, seconds: float = PACE) -> Replay:
    """Show a game's moves one at a time, with a caption for each. The game is not changed.

    Args:
        game: A `Game`, or a survey, in which case its first lost deal is shown.
        seconds: The time between moves after Play is pressed.

    Returns:
        A widget with `next()`, `back()` and `go(index)`. Its `index` is the number of moves
        shown, and `caption` describes the last of them.

    Raises:
        TypeError: `game` is neither a `Game` nor a survey.

    Example:
        >>> game = cards.Game(cards.deal("cisco", 7))
        >>> game.step_all(["deal", "deal"])
        >>> widget = cards.replay(game)
        >>> widget.next()
        >>> widget.caption
        'Move 1 of 2 (deal). ...'
    """
    return Replay(game if not hasattr(game, "replay") else game.replay(), seconds)
