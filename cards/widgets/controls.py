"""The two rows of buttons round a table's board."""

from __future__ import annotations

import html
import re
from typing import TYPE_CHECKING

import ipywidgets as ipw

from cards.core import registry
from cards.core.errors import quote
from cards.core.move import Action
from cards.core.state import State, Status
from cards.core.words import count
from cards.search.stuck import finishing_moves
from cards.widgets.new_deals import levels
from cards.widgets.panel import show

if TYPE_CHECKING:
    from cards.widgets.table import Table


class Controls:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._opening: State | None = None
        self.above, self.below = self._top_row(), self._bottom_row()
        self.follow()

    def follow(self) -> None:
        """Offer what the game now allows."""
        board = self._table.board
        game, view, closed = board.game, board.view, bool(board.closed_because)
        if game.opening is not self._opening:
            self._name_the_deal()
        self._undo.disabled = closed or not game.history
        self._redo.disabled = closed or not game.can_redo
        self._action.description = view.action_title
        self._action.disabled = closed or Action(view.action) not in view.legal
        show(self._action, view.action_title)
        finish = not closed and finishing_moves(game.state)
        show(self._finish, finish)
        show(self._win, not finish and game.status == Status.PLAYING)
        show(self._review, closed or (board.ending and game.history))
        self.write_status()

    def write_status(self) -> None:
        table = self._table
        state, left = table.game.state, table.coach.hints_left
        varied = " (variant)" if state.options and state.name in registry.GAMES else ""
        parts = (
            f"<b>{html.escape(state.title)}</b>{varied}",
            count(table.game.moves_made, "move"),
            str(table.clock),
        )
        self.status.value = " · ".join(filter(None, parts))
        self._hint.description = "Hint" if left is None else f"Hint ({left} left)"

    def _top_row(self) -> tuple[ipw.Widget, ...]:
        table, gold = self._table, "cards-gold"
        board, coach, button = table.board, table.coach, table.button
        undo = "Take back a move (U). It is no rule of the game"
        self._undo = button("Undo", table.undo, undo, "cards-repeat")
        self._redo = button("Redo", table.redo, "Make it again (R)", "cards-repeat")
        self._action = button(board.view.action_title, board.act, "Key: D", "cards-main")
        self._hint = button("Hint", table.hint, "A move and its reason, with no peeking (H)")
        self._finish = button("Finish", board.finish, "Play the rest to the foundations", gold)
        self._review = button("Review", coach.review, "Where could it last be won?", gold)
        self._win = button("Show me a win", coach.show_win, "It peeks")
        self.status = table.words("cards-right")
        return (
            self._undo, self._redo,
            button("Restart", table.restart, "Back to the opening layout"),
            self._action, self._hint, self._win, self._finish, self._review,
            self.status, coach.lamp,
        )  # fmt: skip

    def _bottom_row(self) -> tuple[ipw.Widget, ...]:
        table = self._table
        handles = [drawer.handle for drawer in table.drawers]
        handles[0].add_class("cards-right")
        number = table.form("Deal no.", "Go", self._typed_number, "cards-short")
        self._number, self._kind = number.children[0], table.field(ipw.Dropdown, "Kind", str)
        new = table.button("New deal", lambda: table.new_deal(difficulty=self._kind.value))
        return new, self._kind, number, *handles

    def _name_the_deal(self) -> None:
        state = self._opening = self._table.game.opening
        self._number.value = "" if state.number is None else str(state.number)
        kinds = [
            ("deal of the day" if level == "today" else f"winnable, {level}", level)
            for level in levels(self._table.home)
        ]
        if len(self._kind.options) != len(kinds) + 1:
            self._kind.options = [("any deal", "any"), *kinds]
            self._kind.value = "any"
        show(self._kind, kinds)

    def _typed_number(self, text: str) -> None:
        table, text = self._table, text.strip()
        if not re.fullmatch(r"[0-9]{1,100}", text):
            table.say(f"A deal number is a whole number from 0 up, not {quote(text)}.", "refusal")
        elif (opening := table.home.new_deal(int(text))) != table.game.opening:
            table.deal_out(opening)
