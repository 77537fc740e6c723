"""The list of kept games, under the reader's record."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from html import escape
from itertools import zip_longest

import ipywidgets as ipw

from cards.core.state import Status
from cards.core.words import count, listing
from cards.more_games.titles import plain_title
from cards.table.storage.folder import explain, set_aside
from cards.table.storage.game_store import delete, kept_games, versions
from cards.table.storage.games import (
    TIME_UP,
    Attempt,
    Choice,
    KeptGame,
    Line,
    begins_with,
    count_moves,
)
from cards.table.storage.records import Record, records
from cards.table.view.pictures import element
from cards.table.view.still import state_scene
from cards.table.widgets.background import Ticker, kernel_loop
from cards.table.widgets.panel import MessageLine, Panel, show

PAGE_SIZE = 10
POLL_SECONDS = 0.6  # between checks for games that any table or kernel has changed
HEADINGS = ("", "Played", "Won", "First attempt", "Without help", "Fewest moves", "Streak")
RESULTS = {
    "any": (*Status, TIME_UP),
    "unfinished": (Status.PLAYING,),
    "won": (Status.WON,),
    "lost": (Status.LOST, TIME_UP),
}


class GameList(Panel):
    """The record, the filters and one page of games. It is empty until `refresh` is called.

    It then follows the data folder until `is_showing()` is false. `follow_soon` starts it again.
    """

    def __init__(
        self, resume: Callable[[KeptGame, Choice | None], object], is_showing: Callable[[], bool]
    ) -> None:
        super().__init__("cards-games")
        self.games: list[KeptGame] = []
        self.records: dict[str, Record] = {}
        self._is_showing, self._first = is_showing, 0
        self._versions: object = None  # of the folder, when it was last read
        self._page: list[KeptGame] = []
        self._deleted: list[tuple[KeptGame, Callable[[], object]]] = []  # with its undelete
        self._poll = Ticker(self.guarded(self._follow))
        self._record, self.note = self.html(), self.make(MessageLine, "cards-grow")
        self._undelete = self.button("Put it back", self._put_back)
        self._message = self.row(self.note, self._undelete)
        self._title = self.field(ipw.Dropdown, "Game", self._filter, options=[("any", "")])
        self._result = self.field(ipw.Dropdown, "Result", self._filter, options=list(RESULTS))
        self._rows = [_Row(self, resume, self._delete) for _ in range(PAGE_SIZE)]
        self._newer = self.button("Newer", partial(self._turn, -PAGE_SIZE), css="cards-repeat")
        self._older = self.button("Older", partial(self._turn, PAGE_SIZE), css="cards-repeat")
        self._where = self.html()
        self._filters = self.row(self._title, self._result, css="cards-filters")
        self._paging = self.row(self._newer, self._older, self._where)
        rows = self.column((row.box for row in self._rows), "cards-kept-games")
        self.children = (self._filters, self._record, self._message, rows, self._paging)

    def refresh(self) -> None:
        """Read the folder again."""
        unread: list[str] = []
        self._read(unread)
        self._poll.start(POLL_SECONDS)
        show(self._message, False)
        if unread := unread + [path.name for path in set_aside()]:
            self.say(
                f"These files cannot be read, and are kept as they are: {listing(unread[:5])}.",
                "tip",
            )
        elif not self.games:
            self.say("No games yet. Each game is kept here from your first move.")

    def catch_up(self) -> None:
        """Read the folder again if a game has changed, even too recently for its time to show."""
        now = versions()
        if now != self._versions or any(is_recent for _, is_recent in now.values()):
            if not self.games and not self._deleted:
                self.refresh()
            else:
                self._read([])

    def follow_soon(self) -> None:
        """Follow the folder, but wait before redrawing, so that quick play is not held up."""
        self._poll.start(POLL_SECONDS) if kernel_loop() else self._follow()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        show(self._message, True)
        show(self._undelete, False)

    def still(self) -> tuple[None, str]:
        return None, "\n".join(" · ".join(_facts(kept)) for kept in self.games) or "No games yet."

    def stop(self) -> None:
        self._poll.stop()

    def _follow(self) -> None:
        self.catch_up() if self._is_showing() else self._poll.stop()

    def _read(self, unread: list[str]) -> None:
        is_first, self._versions = self._versions is None, versions()
        if (games := kept_games(unread)) != self.games or is_first:
            self.games = games
            self._draw()

    def _filter(self, _: object) -> None:
        self._turn(-self._first)

    def _turn(self, by: int) -> None:
        self._first += by
        self._draw()

    def _draw(self) -> None:
        self.records, titles = records(self.games), sorted({k.title for k in self.games})
        title = self._title.value if self._title.value in titles else ""
        self.set(
            self._title, options=(("any", ""), *((plain_title(t), t) for t in titles)), value=title
        )
        self._record.value = _record_table(
            {t: r for t, r in self.records.items() if title in ("", t)}
        )
        wanted = RESULTS[self._result.value]
        games = [k for k in self.games if title in ("", k.title) and k.result in wanted]
        last_page = max(len(games) - 1, 0) // PAGE_SIZE * PAGE_SIZE
        self._first = first = min(max(self._first, 0), last_page)
        self._page = page = games[first : first + PAGE_SIZE]
        for row, kept in zip_longest(self._rows, page):
            row.show(kept)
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
            self.say(f"{explain(error)}.", "refusal", "Not deleted:")
        else:
            self._say_deleted()
            self._undelete.focus()  # the pressed button now belongs to the next deal

    def _put_back(self) -> None:
        if self._deleted:
            self._deleted[-1][1]()
            self._deleted.pop()
            self._say_deleted()

    def _say_deleted(self) -> None:
        self._read([])
        show(self._message, False)
        if self._deleted:
            self.say(f"{_name(self._deleted[-1][0])}.", "tip", "Deleted:")
            show(self._undelete, True)


class _Row:
    """One deal in the list. If it has several lines, a menu chooses which to show and open."""

    def __init__(
        self,
        panel: Panel,
        resume: Callable[[KeptGame, Choice | None], object],
        remove: Callable[[KeptGame], object],
    ) -> None:
        self._panel, self._words = panel, panel.html("cards-grow")
        self._kept: KeptGame | None = None  # a press may arrive after the row has been emptied
        self._menu = panel.field(ipw.Dropdown, "Attempt", lambda _: self._describe())
        buttons = (
            panel.button("Open", lambda: self._kept and resume(self._kept, self._choice)),
            panel.button("Delete", lambda: self._kept and remove(self._kept)),
        )
        summary = panel.row(self._words, panel.column(buttons), css="cards-kept")
        self.box = panel.column((summary, self._menu))

    @property
    def _choice(self) -> Choice | None:
        """None for the first, which is wherever the reader has left off by now."""
        return self._menu.value if self._menu.index else None

    def show(self, kept: KeptGame | None) -> None:
        was, self._kept = self._kept, kept
        if kept and kept != was:
            self._panel.set(self._menu, options=(choices := _choices(kept)), index=0)
            show(self._menu, len(choices) > 1)
            self._describe()
        show(self.box, kept)

    def _describe(self) -> None:
        if kept := self._kept:
            picture = _picture(kept, self._menu.value[1])
            title, *rest = map(escape, _facts(kept))
            words = f"<span><b>{title}</b><br>{'<br>'.join(rest)}</span>"
            self._words.value = f"<div>{picture}{words}</div>"


def _choices(kept: KeptGame) -> tuple[tuple[str, Choice], ...]:
    """Where the reader left off, then the other attempts, then lines that Redo cannot reach."""
    places, undone = list[tuple[str, Choice]](), list[tuple[str, Choice]]()
    for number, attempt in reversed([*enumerate(kept.attempts, 1)]):
        label, place = f"{number} of {len(kept.attempts)}", attempt.place.moves
        choice = f"{label}: {_progress(attempt)}", (attempt.id, place)
        places.insert(0 if attempt is kept.latest else len(places), choice)
        redone = attempt.end.moves if begins_with(attempt.end.moves, place) else place
        for line in (line for line in attempt.lines if line != redone):
            moves = count(count_moves(line), "move")
            undone.append((f"{label}, another line: {moves}", (attempt.id, line)))
    return *places, *undone


def _progress(attempt: Attempt) -> str:
    """How an attempt stands, at the place where it was left."""
    made, last = (count_moves(visit.moves) for visit in (attempt.place, attempt.end))
    result = "unfinished" if attempt.end.result == Status.PLAYING else attempt.end.result
    if result != "unfinished" and made != last:
        return f"{count(made, 'move')} of {last}, {result}"
    return f"{count(made, 'move')}, {result}"


def _name(kept: KeptGame) -> str:
    return plain_title(kept.title) + ("" if kept.number is None else f", deal {kept.number}")


def _facts(kept: KeptGame) -> tuple[str, str, str]:
    if kept.wins:
        progress = f"won in {count(min(win.moves_made for win in kept.wins), 'move')}"
    elif kept.result == Status.WON:
        progress = f"{_progress(kept.latest)} with moves from elsewhere"
    else:
        progress = _progress(kept.latest)
    aside = "" if kept.counts else "; not in your record"
    return _name(kept), progress + aside, f"{kept.when.day} {kept.when:%b %Y, %H:%M}"


@lru_cache(maxsize=64)
def _picture(kept: KeptGame, line: Line) -> str:
    with suppress(Exception):  # a reader's own rules may raise anything, and Open will say what
        return element(state_scene(kept.load(line).state), "", density=0.25)
    return ""


def _figures(r: Record) -> tuple[object, ...]:
    return r.played, r.won, r.first_attempt, r.unaided, r.fewest or "–", r.streak


def _record_table(by_title: dict[str, Record]) -> str:
    head = "".join(f"<th>{words}</th>" if words else "<td></td>" for words in HEADINGS)
    rows = "".join(
        f"<tr><th>{escape(plain_title(title))}</th>"
        + "".join(f"<td>{n}</td>" for n in _figures(r))
        + "</tr>"
        for title, r in by_title.items()
    )
    return f'<table class="cards-record"><tr>{head}</tr>{rows}</table>' if rows else ""
