"""A table's "Copy / Paste" drawer: a game as one line."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ipywidgets as ipw

from cards.core.errors import ParseError
from cards.core.game import Game
from cards.widgets.panel import Drawer

if TYPE_CHECKING:
    from cards.widgets.table import Table


class Sending(Drawer):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "Copy / Paste", self._contents, self.follow)
        self._table = table

    def follow(self) -> None:
        if self.is_open:
            try:
                self._code.value = self._table.game.code
            except ValueError as error:
                self._code.value = ""
                self._table.say(f"{error}.", "refusal", "No code:")

    def paste(self) -> None:
        try:
            game = Game.from_text(self._pasted.value)
        except ParseError as error:
            self._table.say(f"{error}.", "refusal", "Not opened:")
        else:
            self._pasted.value = ""
            self._table.take_up(game, "Opened.")

    def _contents(self) -> list[ipw.Widget]:
        table = self._table
        copying = table.copier("This game", "Copy", "Anyone can paste it here, or into cards.play.")
        self._code = copying.children[0]
        self._pasted = table.make(
            ipw.Textarea, "cards-typed", description="A code, a typed position or a saved game",
            rows=4, continuous_update=False,
        )  # fmt: skip
        return [
            copying,
            self._pasted,
            table.row(table.button("Paste", self.paste, "Open what is in the box", "cards-paste")),
        ]
