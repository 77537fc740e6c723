"""`cards.my_games()`: the kept games by themselves, with a table for the one that is opened."""

from __future__ import annotations

from typing import Any

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.table.storage.games import Choice, KeptGame
from cards.table.storage.records import Record
from cards.table.widgets.adapters import css_classes
from cards.table.widgets.game_list import GameList
from cards.table.widgets.panel import HIDDEN, Panel, show
from cards.table.widgets.stage import Overlay
from cards.table.widgets.table import Table


def my_games() -> MyGames:
    """Show your record at each game, and your kept games, to open or delete.

    Every deal played on a table is kept from its first move, with all your attempts at it.

    Returns:
        A widget, with the kept games in `games` and the record in `records`.

    Example:
        >>> widget = cards.my_games()
        >>> won = {title: record.won for title, record in widget.records.items()}
        >>> sum(won.values()) <= len(widget.games)
        True
    """
    return MyGames()


class MyGames(Panel):
    """The widget that `my_games` returns."""

    def __init__(self) -> None:
        super().__init__()
        # Invisible, but it loads our stylesheet, and reports whether a page shows this widget.
        self._overlay = self.own(Overlay(layout=self.shared_layout, **css_classes(HIDDEN)))
        receive = self.guarded(self._receive)
        self._overlay.on_msg(lambda _, message, __: receive(message))
        self._is_on_a_page = True
        self.table: Table | None = None
        self._list = self.own(GameList(self._open, self._shows_list))
        self._back = self.row(self.button("Back to the list", self._show_list))
        self._show_list()

    @property
    def games(self) -> list[KeptGame]:
        """The kept games, one for each deal, newest first."""
        self._list.catch_up()
        return self._list.games

    @property
    def records(self) -> dict[str, Record]:
        """The record for each game and variant, by title."""
        self._list.catch_up()
        return self._list.records

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self._list.say(text, tone, heading)

    def still(self) -> tuple[None, str]:
        return self._list.still()

    def _shows_list(self) -> bool:
        return self._is_on_a_page and self.table not in self.children

    def _receive(self, message: dict[str, Any]) -> None:
        self._is_on_a_page = message["event"] != "hidden"
        if self._is_on_a_page:
            self._list.follow_soon()
        else:
            self._overlay.send({"ping": True})  # another page may still show it

    def _open(self, kept: KeptGame, choice: Choice | None) -> None:
        try:
            opening = kept.load(choice[1] if choice else None).opening
        except SaveError as error:
            self.say(f"{error}.", "refusal", "Not opened:")
            return
        if self.table:
            self.release(self.table)
        self.table = self.own(Table(Game(opening)))
        self.table.resume(kept, choice)
        self.children = (self._list, self._overlay, self._back, self.table)
        show(self._list, False)
        self.table.board.take_focus()

    def _show_list(self) -> None:
        self._list.refresh()
        self.children = (self._list, self._overlay)
        show(self._list, True)
