"""The kept games in the data folder: one file for each deal, and each table's last deal.

A deal's file is named by a hash of its opening, so it is found without a search. Every write is a
union with what the file holds, so there is never a question of what may be overwritten.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cards.core.errors import SaveError
from cards.core.files import retrying
from cards.core.state import State
from cards.table.storage.folder import Store, data_folder, digest, locked, newest_first, write
from cards.table.storage.game_format import (
    DAMAGE,
    JsonObject,
    decode,
    decode_old,
    encode,
    old_tables,
)
from cards.table.storage.games import KeptGame, holds

COARSEST_CLOCK = 2  # seconds; a file system may give two changes this close the same time


def path_of(kept: KeptGame) -> Path:
    return _path(hashlib.sha256(kept.opening.encode(errors="replace")).hexdigest()[:24])


def _path(key: str) -> Path:
    """The files are spread over 256 subfolders, so that a change means listing only a few."""
    return data_folder() / "deals" / key[:2] / f"{key}.json"


class _GameFile(Store):
    """A deal's file. One that cannot be decoded is set aside, like any other damaged file."""

    def game(self) -> KeptGame | None:
        """Raises OSError."""
        return self._decoded if self.load() else None

    def _parse(self) -> JsonObject | None:
        with suppress(*DAMAGE):
            if record := super()._parse():
                self._decoded = decode(record)
                return record
        return None


# One deal


def stored(kept: KeptGame) -> KeptGame:
    """This deal as the folder has it now. It has no attempts if it is not there."""
    with suppress(OSError):
        if found := _GameFile(path_of(kept)).game():
            return found
    return replace(kept, helped=False, attempts=())


def find(opening: State) -> KeptGame:
    """Like `stored`, for an opening, after migrating any old files."""
    migrate()
    return stored(KeptGame.of(opening))


def add(news: KeptGame, *tables: str) -> KeptGame:
    """Add to a deal, note that `tables` played it, and return it. Raises OSError or SaveError."""
    path = path_of(news)
    with locked():
        old = _GameFile(path).game()
        kept = (old or news) | news
        if kept != old:
            write(path, json.dumps(encode(kept)))
        for table in tables:
            last = _last_deal(table).read()
            # A time in the future came from a wrong clock, and must not outrank today's play.
            is_old_news = news.played < last["when"] <= time.time()
            if last["deal"] != path.stem and not is_old_news:
                with _last_deal(table).changing() as last:
                    last |= {"deal": path.stem, "when": news.played}
    return kept


def annotate(news: KeptGame) -> None:
    """Like `add`, but this never brings a game or an attempt into the folder."""
    if os.path.exists(path_of(news)):  # checked first, since taking the lock would make the folder
        with suppress(OSError, SaveError), locked():  # the next move will report a fault
            if ids := {attempt.id for attempt in stored(news).attempts}:
                add(replace(news, attempts=tuple(a for a in news.attempts if a.id in ids)))


def delete(kept: KeptGame) -> Callable[[], object]:
    """Delete a deal, and return a function that puts it back. Both raise OSError."""
    with locked(), suppress(FileNotFoundError):  # another table has deleted it
        kept |= stored(kept)
        retrying(Path.unlink, path_of(kept))
    return lambda: add(kept)


def delete_if_within(kept: KeptGame) -> None:
    """Delete a deal, unless the folder has attempts or moves that `kept` lacks."""
    with suppress(OSError), locked():
        both = (kept | stored(kept)).attempts
        if [attempt.lines for attempt in both] == [attempt.lines for attempt in kept.attempts]:
            delete(kept)


# What to offer a reader who comes back


def unfinished(opening: State) -> KeptGame | None:
    """This deal, if the reader left it in mid-game."""
    return _if_unfinished(find(opening))


def left_off(table: str, opening: State) -> KeptGame | None:
    """The table's last game if it is unfinished; or, if it has none, one that suits its opening."""
    this_deal = unfinished(opening)
    if last := _last_game(table):
        return _if_unfinished(last)
    return this_deal or _if_unfinished(_last_game(digest(opening.full_title)))


def _if_unfinished(kept: KeptGame | None) -> KeptGame | None:
    return kept if kept and kept.attempts and kept.latest.can_carry_on else None


def _last_deal(table: str) -> Store:
    return Store(data_folder() / "tables" / f"{table}.json", deal=str, when=float)


def _last_game(table: str) -> KeptGame | None:
    with suppress(OSError):
        if (key := _last_deal(table).read()["deal"]).isalnum():
            return _GameFile(_path(key)).game()
    return None


# All the deals

Version = tuple[int, bool]  # a subfolder's time, and whether a new change could keep that time
_listings: dict[str, tuple[Version, list[KeptGame]]] = {}  # by subfolder


def versions() -> dict[str, Version]:
    """A value that changes whenever a kept game does. Getting it reads no file."""
    found = {}
    with suppress(OSError), os.scandir(data_folder() / "deals") as entries:
        for entry in entries:
            changed = entry.stat().st_mtime_ns
            found[entry.path] = changed, abs(time.time() - changed / 1e9) < COARSEST_CLOCK
    return found


def kept_games(unread: list[str] | None = None) -> list[KeptGame]:
    """Every kept game, the last played first. Unreadable files' names are added to `unread`."""
    games, failed = list[KeptGame](), migrate()
    for folder, version in versions().items():
        listed_at, listing = _listings.get(folder, (None, []))
        if listed_at != version or version[1]:
            listing, failures = _list(Path(folder))
            failed += failures
            if not failures:
                _listings[folder] = version, listing
        games += listing
    if unread is not None:
        unread += failed
    return sorted(games, key=lambda kept: kept.played, reverse=True)


def _list(folder: Path) -> tuple[list[KeptGame], list[str]]:
    """The games in a subfolder, and the names of the files that cannot be read."""
    games, failed = dict[str, KeptGame](), []
    for path in folder.glob("*.json"):
        try:
            if kept := _GameFile(path).game():
                if path != path_of(kept):  # a copy, such as a syncing program makes in a conflict
                    kept = add(kept)
                    retrying(Path.unlink, path)
                games[kept.opening] = games[kept.opening] | kept if kept.opening in games else kept
        except (OSError, SaveError):
            failed.append(path.name)
    return [*games.values()], failed


# The files of releases up to 0.3


def migrate() -> list[str]:
    """Move each file in `games` into its deal, and return the names of any that could not be.

    A file is deleted only once its deal is written, and adding it twice does no harm. So this may
    be interrupted, or run by two kernels at once.
    """
    failed = []
    for path in reversed(newest_first(data_folder().glob("games/*/*.json"))):
        try:
            with locked():
                if record := Store(path, opening=list[str], moves=list[str]).load():
                    add_old(record, path.stem, path.stat().st_mtime)
                    retrying(Path.unlink, path)
        except (OSError, *DAMAGE):
            failed.append(path.name)
    return failed


def add_old(record: JsonObject, stem: str, when: float) -> None:
    """Add an old file's game to its deal. Raises OSError, or one of `DAMAGE`."""
    news = decode_old(record, stem, min(max(when, 0.0), time.time()))
    known = stored(news).attempt(stem)
    # A file that turns up again may have a new date, which must not outrank later play.
    if not (known and holds(known.lines, news.moves)):
        # Release 0.1 noted no tables, so its games are offered on any table with the same rules.
        add(news, *old_tables(record) or [digest(news.title)])
