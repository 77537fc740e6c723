"""The kept games: saved games, each with a few notes on how it has gone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.record import read_file
from cards.core.state import State, Status
from cards.search.stuck import only_shuttles
from cards.storage.folder import data_folder, folder_for, newest_first

TIME_UP = "out of time"


@dataclass(frozen=True)
class Notes:
    title: str = ""  # with the variant
    result: str = "playing"  # or "won", "lost" or TIME_UP
    helped: bool = False
    hints: int = 0
    seconds: float = 0.0  # on the clock, if there was one
    tables: tuple[str, ...] = ()  # that it has been played on


@dataclass(frozen=True)
class KeptGame:
    path: Path
    when: datetime
    number: int | None
    opening: str
    moves: tuple[str, ...]
    notes: Notes

    @property
    def moves_made(self) -> int:
        return sum(not str(move).startswith("=") for move in self.moves)

    def load(self) -> Game:
        """Raises OSError or SaveError."""
        return Game.load(self.path)


def result_of(state: State) -> str:
    return str(Status.LOST if only_shuttles(state) else state.status)


def kept_games(name: str | None = None, damaged: list[str] | None = None) -> Iterator[KeptGame]:
    """Those of one game, or all, newest first. `damaged` gets the files that were passed over."""
    folder, pattern = (folder_for("games", name), "*") if name else (data_folder(), "games/*/*")
    for path in newest_first(folder.glob(f"{pattern}.json")):
        try:
            yield read_kept(path)
        except (OSError, SaveError):
            if damaged is not None:
                damaged.append(path.name)


def read_kept(path: Path) -> KeptGame:
    """Raises OSError or SaveError."""
    found = path.stat()
    return _read(path, found.st_mtime, (found.st_ino, found.st_mtime_ns, found.st_size))


@lru_cache(maxsize=4096)
def _read(path: Path, changed: float, _version: object) -> KeptGame:
    record = read_file(path)
    notes = _notes(record.get("notes"))
    if notes is None:  # kept before there were notes, so nothing is known of help
        state = Game.load(path).state
        notes = Notes(state.full_title, result_of(state), helped=True)
    try:
        opening, moves = "\n".join(record["opening"]), tuple(record["moves"])
    except (KeyError, TypeError):
        raise SaveError("its opening or its moves are damaged") from None
    number = record["deal"] if isinstance(record.get("deal"), int) else None
    return KeptGame(path, datetime.fromtimestamp(changed), number, opening, moves, notes)


def _notes(stored: Any) -> Notes | None:
    try:
        return Notes(**{name: type(usual)(stored[name]) for name, usual in vars(Notes()).items()})
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def left_off(table: str, opening: State) -> KeptGame | None:
    """The unfinished game that a table should offer to a reader who comes back."""
    games = list(kept_games())
    if last := next((kept for kept in games if table in kept.notes.tables), None):
        return last if last.notes.result == Status.PLAYING else None
    unplaced = (k for k in games if not k.notes.tables and k.notes.title == opening.full_title)
    return unfinished(opening) or next(filter(_is_unfinished, unplaced), None)


def unfinished(opening: State) -> KeptGame | None:
    """The last game from this opening, if it is not over."""
    text = str(opening)
    last = next((kept for kept in kept_games(opening.name) if kept.opening == text), None)
    return last if last and _is_unfinished(last) else None


def _is_unfinished(kept: KeptGame) -> bool:
    return kept.notes.result == Status.PLAYING
