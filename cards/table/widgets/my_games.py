"""`cards.my_games()`: the kept games by themselves, with a table for the one that is opened."""

from __future__ import annotations

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.table.storage.games import Choice, KeptGame
from cards.table.storage.records import Record
from cards.table.widgets.game_list import GameList
from cards.table.widgets.panel import Panel, show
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
        self.own(self.own(Overlay()).layout)  # never displayed, but it loads our stylesheet
        self.table: Table | None = None
        self._list = self.own(GameList(self._open, lambda: self.table not in self.children))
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
        self.children = (self._list, self._back, self.table)
        show(self._list, False)
        self.table.board.take_focus()

    def _show_list(self) -> None:
        self._list.refresh()
        self.children = (self._list,)
        show(self._list, True)
