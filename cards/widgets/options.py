"""A table's "Options" drawer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets as ipw

from cards.core.words import count
from cards.storage.preferences import prefer
from cards.widgets.board import Board
from cards.widgets.panel import Drawer

if TYPE_CHECKING:
    from cards.widgets.table import Table

LOOKS = {"animate": "Slide the cards", "four_colour": "Four-colour pack"}


class Options(Drawer):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "Options", self._contents, self.follow)
        self._table = table
        self._following = False

    def follow(self) -> None:
        """Show the options as they are. Another table, or a menu, may have changed some."""
        if not self.is_open:
            return
        table, self._following = self._table, True
        for name, box in self._looks.items():
            box.value = getattr(table.board, name)
        self._light.value = bool(table.coach.lit)
        for menu, now, usual, unit in (
            (self._minutes, table.clock.minutes, {5, 10, 20, 30}, "minute"),
            (self._hints, table.coach.hint_limit, {0, 3, 5, 10}, "hint"),
        ):
            amounts = sorted(usual if now is None else usual | {now})
            menu.options = [("no limit", -1), *((count(n, unit), n) for n in amounts)]
            menu.value = -1 if now is None else now
        self._following = False

    def _contents(self) -> list[ipw.Widget]:
        table = self._table

        def control(kind: type, title: str, change: Callable[[Any], object]) -> Any:
            return table.field(
                kind, title, lambda value: self._following or change(None if value == -1 else value)
            )

        def look(name: str) -> Any:
            return control(ipw.Checkbox, LOOKS[name], lambda value: _prefer(name, value))

        self._looks = {name: look(name) for name in LOOKS}
        self._light = control(ipw.Checkbox, "“Still winnable?” light (it peeks)", table.set_light)
        self._minutes = control(ipw.Dropdown, "Time", table.set_minutes)
        self._hints = control(ipw.Dropdown, "Hints", table.set_hints)
        boxes = (*self._looks.values(), self._light)
        return [table.row(*boxes), table.row(self._minutes, self._hints)]


def _prefer(name: str, value: bool) -> None:
    prefer(name, value)
    for board in Board.everywhere:
        setattr(board, name, value)
        board.paint()
