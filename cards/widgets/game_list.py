"""The list of kept games, under the reader's record."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from html import escape

import ipywidgets as ipw

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.words import count, listing
from cards.storage.folder import write
from cards.storage.games import KeptGame, kept_games
from cards.storage.records import Record, records
from cards.view.still import element, state_scene
from cards.widgets.keeping import load
from cards.widgets.panel import Note, Panel, show

PAGE = 4
HEADINGS = ("", "Played", "Won", "Without help", "Fewest moves", "Streak")


class GameList(Panel):
    def __init__(self, take_up: Callable[[Game], object]) -> None:
        super().__init__("cards-games")
        self.games: list[KeptGame] = []
        self.records: dict[str, Record] = {}
        self._take_up, self._first = take_up, 0
        self._deleted: tuple[KeptGame, str] | None = None
        self._record, self.note = self.words(), self.make(Note, "cards-grow")
        self._undelete = self.button("Put it back", self._put_back)
        self._message = self.row(self.note, self._undelete)
        self._rows = [self._row(at) for at in range(PAGE)]
        self._newer = self.button("Newer", partial(self._turn, -PAGE), look="cards-repeat")
        self._older = self.button("Older", partial(self._turn, PAGE), look="cards-repeat")
        self._where = self.words()
        self._paging = self.row(self._newer, self._older, self._where)
        self.children = (self._record, self._message, *self._rows, self._paging)
        self.refresh()

    def refresh(self) -> None:
        damaged: list[str] = []
        self.games = list(kept_games(damaged=damaged))
        self.records = records(self.games)
        self._record.value = _record_table(self.records)
        self._turn(0)
        show(self._message, False)
        if damaged:
            self.say(
                f"These files are damaged, and were left alone: {listing(damaged[:5])}.", "tip"
            )
        elif not self.games:
            self.say("No games yet. Each game is kept here from your first move.")

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        show(self._message, True)
        show(self._undelete, False)

    def still(self) -> tuple[None, str]:
        return None, "\n".join(" · ".join(_facts(kept)) for kept in self.games) or "No games yet."

    def _row(self, at: int) -> ipw.HBox:
        buttons = (
            self.button("Open", lambda: self._open(self.games[self._first + at])),
            self.button("Delete", lambda: self._delete(self.games[self._first + at])),
        )
        return self.row(self.words("cards-grow"), self.column(buttons), look="cards-kept")

    def _turn(self, by: int) -> None:
        last_page = max(len(self.games) - 1, 0) // PAGE * PAGE
        self._first = first = min(max(self._first + by, 0), last_page)
        page = self.games[first : first + PAGE]
        for at, row in enumerate(self._rows):
            row.children[0].value = _describe(page[at]) if at < len(page) else ""
            show(row, at < len(page))
        self._newer.disabled, self._older.disabled = not first, first == last_page
        self._where.value = f"{first + 1} to {first + len(page)} of {len(self.games)}"
        show(self._paging, last_page)

    def _open(self, kept: KeptGame) -> None:
        if game := load(kept, self.say):
            self._take_up(game)

    def _delete(self, kept: KeptGame) -> None:
        try:
            self._deleted = kept, kept.path.read_text(encoding="utf-8")
            kept.path.unlink()
        except (OSError, UnicodeError) as error:
            self.refresh()
            self.say(f"{getattr(error, 'strerror', error)}.", "refusal", "Not deleted.")
        else:
            self.refresh()
            self.say(f"{_facts(kept)[0]}.", "tip", "Deleted:")
            show(self._undelete, True)

    def _put_back(self) -> None:
        if self._deleted:
            (kept, text), self._deleted = self._deleted, None
            write(kept.path, text, kept.when.timestamp())
            self.refresh()


def _facts(kept: KeptGame) -> tuple[str, str, str]:
    deal = "" if kept.number is None else f", deal {kept.number}"
    result = kept.notes.result.replace("playing", "unfinished")
    when = f"{kept.when.day} {kept.when:%b %Y, %H:%M}"
    return f"{kept.notes.title}{deal}", f"{count(kept.moves_made, 'move')}, {result}", when


@lru_cache(maxsize=64)
def _describe(kept: KeptGame) -> str:
    picture = ""
    with suppress(OSError, SaveError):  # Open will say what is wrong
        picture = element(state_scene(kept.load().state), "", density=0.25)
    title, *rest = map(escape, _facts(kept))
    return f"<div>{picture}<span><b>{title}</b><br>{'<br>'.join(rest)}</span></div>"


def _record_table(by_title: dict[str, Record]) -> str:
    head = "".join(f"<th>{words}</th>" if words else "<td></td>" for words in HEADINGS)
    rows = "".join(
        f"<tr><th>{escape(title)}</th>"
        + "".join(f"<td>{n}</td>" for n in (r.played, r.won, r.unaided, r.fewest or "–", r.streak))
        + "</tr>"
        for title, r in by_title.items()
    )
    return f'<table class="cards-record"><tr>{head}</tr>{rows}</table>' if rows else ""
