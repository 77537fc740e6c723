"""A table's "Copy / Paste" drawer: a game as one line."""

from __future__ import annotations

import warnings
from collections.abc import Callable

import ipywidgets as ipw

from cards.core import registry
from cards.core.browser import PAGE
from cards.core.errors import ParseError
from cards.core.game import Game
from cards.widgets.board import Board
from cards.widgets.drawer import Drawer


class Sending(Drawer):
    def __init__(self, board: Board, take_up: Callable[[Game], object]) -> None:
        super().__init__(board, "Copy / Paste", self._contents, self.follow)
        self._board, self._game, self._take_up = board, board.game, take_up

    def follow(self) -> None:
        if self.is_open:
            try:
                code = self._game.code
                self._code.value = f"{PAGE.address}#{code}" if PAGE and not self._is_own else code
            except ValueError as error:
                self._code.value = ""
                self._panel.say(f"{error}.", "refusal", "No code:")

    def paste(self) -> None:
        if self.open(self._pasted.value):
            self._pasted.value = ""

    def open(self, text: str) -> bool:
        """Take up a code, a link, a typed position or a saved game, or say why not."""
        try:
            with warnings.catch_warnings(record=True, action="always") as doubts:
                game = Game.from_text(text)
        except ParseError as error:
            self._panel.say(f"{error}.", "refusal", "Not opened:")
            return False
        self._take_up(game)
        if said := [str(doubt.message) for doubt in doubts if doubt.category is UserWarning]:
            self._panel.say(said[0], "tip", "Opened.")
        return True

    @property
    def _is_own(self) -> bool:
        return registry.is_own(self._game.opening.name)

    def _copy(self, _: str) -> None:
        self.follow()  # the reader may have typed in the box
        then = (
            "The link opens this game." if PAGE else "Anyone can paste it here, or into cards.play."
        )
        if self._is_own:
            then = "Send your class with it: the code opens only where that has been defined."
        if self._code.value:
            self._board.copy(self._code.value, then)

    def _contents(self) -> list[ipw.Widget]:
        panel = self._panel
        copying = panel.form("This game", "Copy", self._copy, "cards-copy")
        self._code = copying.children[0]
        self._pasted = panel.make(
            ipw.Textarea, "cards-typed", description="A code, a typed position or a saved game",
            rows=4, continuous_update=False,
        )  # fmt: skip
        paste = panel.button("Paste", self.paste, "Open what is in the box", "cards-paste")
        return [copying, self._pasted, panel.row(paste)]
