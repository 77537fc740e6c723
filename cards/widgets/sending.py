"""A table's "Copy / Paste" drawer: a game as one line."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ipywidgets as ipw

from cards.core.browser import PAGE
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
                code = self._table.game.code
                self._code.value = f"{PAGE.address}#{code}" if PAGE else code
            except ValueError as error:
                self._code.value = ""
                self._table.say(f"{error}.", "refusal", "No code:")

    def paste(self) -> None:
        if self.open(self._pasted.value):
            self._pasted.value = ""

    def open(self, text: str) -> bool:
        """Take up a code, a link, a typed position or a saved game, or say why not."""
        table = self._table
        try:
            game = Game.from_text(text)
        except ParseError as error:
            table.say(f"{error}.", "refusal", "Not opened:")
            return False
        table.take_up(game, "Opened.")
        table.keeping.offer_further(table.take_up)
        return True

    def _contents(self) -> list[ipw.Widget]:
        table = self._table
        then = (
            "The link opens this game." if PAGE else "Anyone can paste it here, or into cards.play."
        )
        copying = table.copier("This game", "Copy", then)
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
