"""The toolbar above a table's board, and the banner over a lost game."""

from __future__ import annotations

import html
import math
from collections.abc import Callable

import ipywidgets as ipw

from cards.coach.stuck import finishing_moves
from cards.core import registry
from cards.core.move import Action
from cards.core.state import Status
from cards.core.words import count, minutes_and_seconds
from cards.table.controller import Controller
from cards.table.storage.games import TIME_UP
from cards.table.widgets.board import Board
from cards.table.widgets.coach import Coach
from cards.table.widgets.panel import show

REVIEW_TIP = "Where could it last be won?"


class Controls:
    """The toolbar: Undo, Redo, Hint and the rest, and the game's status."""

    def __init__(self, board: Board, coach: Coach, restart: Callable[[], object]) -> None:
        self._board, controller, button, gold = board, board.controller, board.button, "cards-gold"

        # Review replaces Finish, so a second press of Finish only skips the animation.
        def review() -> None:
            board.animation.cut() if board.animation.frame else coach.review()

        undo = "Take back a move (U). The real game has no undo."
        self._undo = button("Undo", controller.undo, undo, "cards-repeat")
        self._redo = button("Redo", controller.redo, "Make it again (R)", "cards-repeat")
        self._action = button(board.card_layout.action_title, board.act, "Key: D", "cards-main")
        self._hint = button("Hint", coach.hint, "A move and its reason, with no peeking (H)")
        self._finish = button("Finish", board.finish, "Play the rest to the foundations", gold)
        self._review = button("Review", review, REVIEW_TIP, gold)
        self._win = button("Show me a win", coach.show_win, "It peeks", "cards-peek")
        self._banner = LossBanner(board, coach.review, restart, self.refresh)
        self.status = board.html()
        standing = board.column([self.status, coach.lamp], "cards-right cards-status")
        self.row = board.row(
            self._undo, self._redo, button("Restart", restart, "Back to the opening layout"),
            self._action, self._hint, self._win, self._finish, self._review,
            standing, board.full_window_button(), css="cards-play-controls",
        )  # fmt: skip

    def refresh(self) -> None:
        """Enable, show and relabel the buttons to suit the position."""
        board = self._board
        game, layout, locked, left = (
            board.game,
            board.card_layout,
            board.why_locked,
            board.controller.hints_left,
        )
        self._undo.disabled = bool(locked) or not game.history
        self._redo.disabled = bool(locked) or not game.can_redo
        self._action.description = layout.action_title
        set_class = (
            self._action.add_class if layout.action_is_repeatable else self._action.remove_class
        )
        set_class("cards-repeat")
        self._action.disabled = bool(locked) or Action(layout.action) not in layout.legal
        self._hint.description = "Hint" if left is None else f"Hint ({left} left)"
        self._hint.disabled = game.status == Status.WON
        finish = not locked and finishing_moves(game.state)
        show(self._action, layout.action_title)
        show(self._finish, finish)
        show(self._win, not finish and game.status == Status.PLAYING)
        self._banner.refresh()
        show(self._review, board.ending and game.history and not self._banner.is_showing)
        state = game.state
        varied = " (variant)" if state.options and state.name in registry.GAMES else ""
        title, moves = f"<b>{html.escape(state.title)}</b>{varied}", count(game.moves_made, "move")
        tally = f'<span class="cards-tally">{moves} · {_clock_html(board.controller)}</span>'
        self.status.value = f'{title}<span class="cards-separator"> · </span>{tally}'


def _clock_html(controller: Controller) -> str:
    """The clock. controls.js ticks it from `data-from` to `data-to`, without the kernel."""
    left, clock = controller.seconds_left, controller.clock
    start = math.floor(clock.spent) if left is None else math.ceil(left)
    end = start + round(clock.will_run) * (1 if left is None else -1)
    time = f'<time data-from="{start}" data-to="{max(end, 0)}">{minutes_and_seconds(start)}</time>'
    return time if left is None else f"{time} left"


class LossBanner:
    """The banner over a lost game. It is made at the first loss, so that a table opens sooner."""

    def __init__(
        self,
        board: Board,
        review: Callable[[], object],
        restart: Callable[[], object],
        on_hide: Callable[[], object],
    ) -> None:
        self._board, self._review, self._restart, self._on_hide = board, review, restart, on_hide
        self._box: ipw.VBox | None = None
        self._is_hidden = self.is_showing = False

    def refresh(self) -> None:
        board, result = self._board, self._board.controller.result
        is_lost = result not in (Status.PLAYING, Status.WON)
        self._is_hidden &= is_lost
        self.is_showing = is_lost and not self._is_hidden
        if self.is_showing:
            self._box = self._box or self._make()
            heading, buttons = self._box.children
            heading.value = "Time is up" if result == TIME_UP else "Game lost"
            for button in buttons.children[:2]:  # a deal can be lost before its first move
                show(button, board.game.history or result == TIME_UP)
        if self._box:
            show(self._box, self.is_showing)

    def _hide(self) -> None:
        self._is_hidden = True
        self._on_hide()

    def _make(self) -> ipw.VBox:
        board = self._board
        buttons = board.row(
            board.button("Review", self._review, REVIEW_TIP, "cards-gold"),
            board.button("Try again", self._restart, "Play this deal from the start", "cards-gold"),
            board.button("Hide", self._hide, "Look at the cards"),
        )
        box = board.column([board.html(), buttons], "cards-banner")
        board.stage.children += (box,)
        return box
