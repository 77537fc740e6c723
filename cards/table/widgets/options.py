"""A table's "Options" drawer."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import ipywidgets as ipw

from cards.core.words import count
from cards.table.storage.preferences import prefer
from cards.table.widgets.board import Board
from cards.table.widgets.coach import Coach
from cards.table.widgets.panel import Drawer, Message

LOOKS = {"animate": "Slide the cards", "four_colour": "Four-colour pack"}
LIMITS = {"minutes": ("Time", "minute", {5, 10, 20, 30}), "hints": ("Hints", "hint", {0, 3, 5, 10})}
NO_LIMIT = -1
NEXT_GAME = Message(
    "This one keeps the limits that it began with. Restart, or take a new deal.",
    "tip",
    "That is for the next game.",
)


class Options(Drawer):
    def __init__(self, board: Board, coach: Coach) -> None:
        super().__init__(board, "Options", self._contents, self.follow)
        self._board, self._coach = board, coach

    def follow(self) -> None:
        """Show the options as they are. Another table, or a menu, may have changed some."""
        board = self._board
        if not self.is_open:
            return
        for name, box in self._looks.items():
            board.set(box, value=board.looks[name])
        board.set(self._light, value=self._coach.is_lit)
        for name, (_, unit, usual) in LIMITS.items():
            now = getattr(board.control.next_limits, name)
            amounts = sorted(usual if now is None else usual | {now})
            options = (("no limit", NO_LIMIT), *((count(n, unit), n) for n in amounts))
            board.set(self._limits[name], options=options, value=NO_LIMIT if now is None else now)

    def _contents(self) -> list[ipw.Widget]:
        field, row = self._board.field, self._board.row
        self._looks = {n: field(ipw.Checkbox, LOOKS[n], partial(_prefer, n)) for n in LOOKS}
        self._light = field(ipw.Checkbox, "“Still winnable?” light (it peeks)", self._coach.light)
        self._limits = {
            n: field(ipw.Dropdown, LIMITS[n][0], partial(self._limit, n)) for n in LIMITS
        }
        return [row(*self._looks.values(), self._light), row(*self._limits.values())]

    def _limit(self, name: str, amount: int) -> None:
        control = self._board.control
        limits = replace(control.next_limits, **{name: None if amount == NO_LIMIT else amount})
        if not control.set_limits(limits):
            self._board.say(*NEXT_GAME)


def _prefer(name: str, value: bool) -> None:
    prefer(name, value)
    for board in Board.everywhere:
        board.restyle(**{name: value})
