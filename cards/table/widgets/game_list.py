"""The list of kept games, under the reader's record."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from html import escape

import ipywidgets as ipw

from cards.core.state import Status
from cards.core.words import count, listing, short_title
from cards.table.storage.folder import set_aside
from cards.table.storage.games import TIME_UP, KeptGame, delete, kept_games
from cards.table.storage.records import Record, records
from cards.table.view.pictures import element
from cards.table.view.still import state_scene
from cards.table.widgets.background import Ticker, kernel_loop
from cards.table.widgets.panel import MessageLine, Panel, show

PAGE_SIZE = 10
REDRAW_DELAY = 0.6  # seconds from a move to redrawing the list, so that play is not held up
HEADINGS = ("", "Played", "Won", "Without help", "Fewest moves", "Streak")
RESULTS = {
    "any": (*Status, TIME_UP),
    "unfinished": (Status.PLAYING,),
    "won": (Status.WON,),
    "lost": (Status.LOST, TIME_UP),
}


class GameList(Panel):
    """The record, the filters and one page of games. It is empty until `refresh` is called."""

    def __init__(self, take_up: Callable[[KeptGame], object]) -> None:
        super().__init__("cards-games")
        self.games: list[KeptGame] = []
        self.records: dict[str, Record] = {}
        self._take_up, self._first = take_up, 0
        self._page: list[KeptGame] = []
        self._deleted: list[tuple[KeptGame, Callable[[], None]]] = []  # and how to put each back
        self._redraw_timer = Ticker(self.guarded(self._draw))
        self._record, self.note = self.html(), self.make(MessageLine, "cards-grow")
        self._undelete = self.button("Put it back", self._put_back)
        self._message = self.row(self.note, self._undelete)
        self._title = self.field(ipw.Dropdown, "Game", self._filter, options=[("any", "")])
        self._result = self.field(ipw.Dropdown, "Result", self._filter, options=list(RESULTS))
        self._rows = [self._row(at) for at in range(PAGE_SIZE)]
        self._newer = self.button("Newer", partial(self._turn, -PAGE_SIZE), css="cards-repeat")
        self._older = self.button("Older", partial(self._turn, PAGE_SIZE), css="cards-repeat")
        self._where = self.html()
        self._filters = self.row(self._title, self._result, css="cards-filters")
        self._paging = self.row(self._newer, self._older, self._where)
        rows = self.column(self._rows, "cards-kept-games")
        self.children = (self._filters, self._record, self._message, rows, self._paging)

    def refresh(self) -> None:
        """Read the folder again."""
        unread: list[str] = []
        self.games = list(kept_games(unread=unread))
        self._draw()
        show(self._message, False)
        if unread := unread + [path.name for path in set_aside()]:
            self.say(
                f"These files cannot be read, and are kept as they are: {listing(unread[:5])}.",
                "tip",
            )
        elif not self.games:
            self.say("No games yet. Each game is kept here from your first move.")

    def update(self, kept: KeptGame) -> None:
        """Add or replace a game that has just been kept."""
        if not self.games and not self._deleted:
            show(self._message, False)
        self.games = [kept, *(other for other in self.games if other.path != kept.path)]
        self._redraw_timer.start(REDRAW_DELAY) if kernel_loop() else self._draw()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        show(self._message, True)
        show(self._undelete, False)

    def still(self) -> tuple[None, str]:
        return None, "\n".join(" · ".join(_facts(kept)) for kept in self.games) or "No games yet."

    def stop(self) -> None:
        self._redraw_timer.stop()

    def _row(self, at: int) -> ipw.HBox:
        buttons = (
            self.button("Open", partial(self._pressed, at, self._take_up)),
            self.button("Delete", partial(self._pressed, at, self._delete)),
        )
        return self.row(self.html("cards-grow"), self.column(buttons), css="cards-kept")

    def _pressed(self, at: int, act: Callable[[KeptGame], object]) -> None:
        if at < len(self._page):  # the list may have shrunk since the button was pressed
            act(self._page[at])

    def _filter(self, _: object) -> None:
        self._turn(-self._first)

    def _turn(self, by: int) -> None:
        self._first += by
        self._draw()

    def _draw(self) -> None:
        self._redraw_timer.stop()
        self.records, titles = records(self.games), sorted({k.notes.title for k in self.games})
        title = self._title.value if self._title.value in titles else ""
        self.set(
            self._title, options=(("any", ""), *((short_title(t), t) for t in titles)), value=title
        )
        self._record.value = _record_table(
            {t: r for t, r in self.records.items() if title in ("", t)}
        )
        wanted = RESULTS[self._result.value]
        games = [k for k in self.games if title in ("", k.notes.title) and k.notes.result in wanted]
        last_page = max(len(games) - 1, 0) // PAGE_SIZE * PAGE_SIZE
        self._first = first = min(max(self._first, 0), last_page)
        self._page = page = games[first : first + PAGE_SIZE]
        for at, row in enumerate(self._rows):
            row.children[0].value = _describe(page[at]) if at < len(page) else ""
            show(row, at < len(page))
        self._newer.disabled, self._older.disabled = not first, first == last_page
        self._where.value = (
            f"{first + 1} to {first + len(page)} of {len(games):,}" if page else "No such games."
        )
        for button in (self._newer, self._older):
            show(button, page)
        show(self._filters, self.games)
        show(self._paging, last_page or (self.games and not page))

    def _delete(self, kept: KeptGame) -> None:
        try:
            self._deleted.append((kept, delete(kept)))
        except OSError as error:
            self.refresh()
            self.say(f"{error.strerror or error}.", "refusal", "Not deleted.")
        else:
            self._say_deleted()

    def _put_back(self) -> None:
        if self._deleted:
            self._deleted[-1][1]()
            self._deleted.pop()
            self._say_deleted()

    def _say_deleted(self) -> None:
        self.refresh()
        if self._deleted:
            self.say(f"{_facts(self._deleted[-1][0])[0]}.", "tip", "Deleted:")
            show(self._undelete, True)


def _facts(kept: KeptGame) -> tuple[str, str, str]:
    deal = "" if kept.number is None else f", deal {kept.number}"
    result = "unfinished" if kept.is_unfinished else kept.notes.result
    when = f"{kept.when.day} {kept.when:%b %Y, %H:%M}"
    aside = "" if kept.notes.counts else "; not in your record"
    return (
        f"{short_title(kept.notes.title)}{deal}",
        f"{count(kept.moves_made, 'move')}, {result}{aside}",
        when,
    )


@lru_cache(maxsize=64)
def _describe(kept: KeptGame) -> str:
    picture = ""
    with suppress(Exception):  # a reader's own rules may raise anything, and Open will say what
        picture = element(state_scene(kept.load().state), "", density=0.25)
    title, *rest = map(escape, _facts(kept))
    return f"<div>{picture}<span><b>{title}</b><br>{'<br>'.join(rest)}</span></div>"


def _record_table(by_title: dict[str, Record]) -> str:
    head = "".join(f"<th>{words}</th>" if words else "<td></td>" for words in HEADINGS)
    rows = "".join(
        f'<tr><th title="{escape(title)}">{escape(short_title(title))}</th>'
        + "".join(f"<td>{n}</td>" for n in (r.played, r.won, r.unaided, r.fewest or "–", r.streak))
        + "</tr>"
        for title, r in by_title.items()
    )
    return f'<table class="cards-record"><tr>{head}</tr>{rows}</table>' if rows else ""
