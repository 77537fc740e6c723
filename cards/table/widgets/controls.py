"""The controls round a table's board: the toolbar above it, and the choice of deal below."""

from __future__ import annotations

import html
import math
import random
import re
from collections.abc import Callable

import ipywidgets as ipw

from cards.coach.catalogue import DIFFICULTIES, deal_of_the_day, winnable_deals
from cards.coach.stuck import finishing_moves
from cards.core import registry
from cards.core.errors import check_choice, quote
from cards.core.move import Action
from cards.core.state import State, Status
from cards.core.words import count, minutes_and_seconds
from cards.games import MAIN_GAMES
from cards.table.controller import Controller
from cards.table.widgets.board import Board
from cards.table.widgets.coach import Coach
from cards.table.widgets.panel import show


class Controls:
    """The toolbar: Undo, Redo, Hint and the rest, and the game's status."""

    def __init__(self, board: Board, coach: Coach, restart: Callable[[], object]) -> None:
        self._board, controller, button, gold = board, board.controller, board.button, "cards-gold"

        # Review replaces Finish, so a second press of Finish only skips the animation.
        def review() -> None:
            board.animation.cut() if board.animation.frame else coach.review()

        undo = "Take back a move (U). It is no rule of the game"
        self._undo = button("Undo", controller.undo, undo, "cards-repeat")
        self._redo = button("Redo", controller.redo, "Make it again (R)", "cards-repeat")
        self._action = button(board.view.action_title, board.act, "Key: D", "cards-main")
        self._hint = button("Hint", coach.hint, "A move and its reason, with no peeking (H)")
        self._finish = button("Finish", board.finish, "Play the rest to the foundations", gold)
        self._review = button("Review", review, "Where could it last be won?", gold)
        self._win = button("Show me a win", coach.show_win, "It peeks", "cards-peek")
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
        game, view, closed, left = board.game, board.view, board.closed, board.controller.hints_left
        self._undo.disabled = bool(closed) or not game.history
        self._redo.disabled = bool(closed) or not game.can_redo
        self._action.description = view.action_title
        set_class = (
            self._action.add_class if view.action_is_repeatable else self._action.remove_class
        )
        set_class("cards-repeat")
        self._action.disabled = bool(closed) or Action(view.action) not in view.legal
        self._hint.description = "Hint" if left is None else f"Hint ({left} left)"
        self._hint.disabled = game.status == Status.WON
        finish = not closed and finishing_moves(game.state)
        show(self._action, view.action_title)
        show(self._finish, finish)
        show(self._win, not finish and game.status == Status.PLAYING)
        show(self._review, board.ending and game.history)
        state = game.state
        varied = " (variant)" if state.options and state.name in registry.GAMES else ""
        title, moves = f"<b>{html.escape(state.title)}</b>{varied}", count(game.moves_made, "move")
        self.status.value = f"{title} · {moves} · {_clock_html(board.controller)}"


def _clock_html(controller: Controller) -> str:
    """The clock. controls.js ticks it from `data-from` to `data-to`, without the kernel."""
    left, clock = controller.seconds_left, controller.clock
    start = math.floor(clock.spent) if left is None else math.ceil(left)
    end = start + round(clock.will_run) * (1 if left is None else -1)
    time = f'<time data-from="{start}" data-to="{max(end, 0)}">{minutes_and_seconds(start)}</time>'
    return time if left is None else f"{time} left"


class DealControls:
    """New deal, the Kind menu and the deal number. Each deal uses the rules of `home()`."""

    def __init__(
        self, board: Board, home: Callable[[], State], deal_out: Callable[[State], object]
    ) -> None:
        self._board, self._home, self._deal_out = board, home, deal_out
        number = board.form("Deal no.", "Go", self._typed, "cards-short")
        self._number, self._kind = number.children[0], board.field(ipw.Dropdown, "Kind", str)
        self.controls = board.button("New deal", self.deal_again), self._kind, number

    def deal(self, number: int | None, difficulty: str) -> None:
        self._deal_out(_choose_deal(self._home(), number, difficulty))

    def deal_again(self) -> None:
        self.deal(None, self._kind.value)

    def refresh(self) -> None:
        number, levels = self._board.game.opening.number, _difficulties(self._home())
        self._number.value = "" if number is None else str(number)
        kinds = [("deal of the day" if n == "today" else f"winnable, {n}", n) for n in levels]
        kind = self._kind.value if self._kind.value in levels else "any"
        self._board.set(self._kind, options=(("any deal", "any"), *kinds), value=kind)
        show(self._kind, kinds)

    def _typed(self, text: str) -> None:
        board, text = self._board, text.strip()
        if not re.fullmatch(r"[0-9]{1,100}", text):
            board.say(f"A deal number is a whole number from 0 up, not {quote(text)}.", "refusal")
        elif (opening := self._home().new_deal(int(text))) == board.game.opening:
            board.say(f"This is deal {int(text)} already. Restart goes back to its opening.", "tip")
        else:
            self._deal_out(opening)


def _difficulties(state: State) -> tuple[str, ...]:
    """The kinds of winnable deal. The catalogue covers the main games, under their usual rules."""
    return (*DIFFICULTIES, "today") if state.name in MAIN_GAMES and not state.options else ()


def random_winnable_deal(state: State, difficulty: str | None = None) -> State:
    """Another deal of this game: a winnable one if the catalogue has any, and otherwise any."""
    numbers = winnable_deals(state.name, difficulty) if _difficulties(state) else []
    return _random_deal(state, numbers)


def _choose_deal(state: State, number: int | None, difficulty: str) -> State:
    check_choice("difficulty", difficulty, ("any", *_difficulties(state)))
    if difficulty == "today":
        number = deal_of_the_day(state.name).number
    if number is not None:
        return state.new_deal(number)
    if difficulty == "any":
        return _random_deal(state, [])
    return random_winnable_deal(state, difficulty)


def _random_deal(state: State, numbers: list[int]) -> State:
    others = [number for number in numbers if number != state.number]
    return state.new_deal(random.choice(others or range(1, 100_000)))
