"""The kept games: saved games, each with a few notes on how it has gone."""

from __future__ import annotations

import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from cards.coach.stuck import only_shuttles
from cards.core.errors import SaveError, check_choice, describe_exception
from cards.core.files import retrying
from cards.core.game import Game
from cards.core.state import State, Status
from cards.core.text.saves import dump, read_file, write_save
from cards.table.storage.folder import Store, data_folder, folder_for, locked, newest_first, write

TIME_UP = "out of time"
MoveTexts = tuple[str, ...]


@dataclass(frozen=True)
class Limits:
    minutes: float | None = None
    hints: int | None = None

    def __post_init__(self) -> None:
        minutes = self.minutes
        if minutes is not None and (type(minutes) not in (int, float) or not 0 < minutes <= 1e9):
            raise ValueError(
                f"minutes is a number above 0 and up to 1e9, or None for no limit, not {minutes!r}"
            )
        if self.hints is not None:
            check_choice("hints", self.hints, range(1000))


@dataclass(frozen=True)
class Notes:
    title: str = ""  # with the variant
    result: str = "playing"  # or "won", "lost" or TIME_UP
    helped: bool = False
    hints: int = 0
    seconds: float = 0.0
    tables: tuple[str, ...] = ()  # the ids of the tables that it was played on
    counts: bool = True  # whether it counts in the reader's record
    limits: Limits = Limits()


@dataclass(frozen=True)
class KeptGame:
    path: Path
    when: datetime
    number: int | None
    opening: str
    moves: MoveTexts
    notes: Notes
    knows_limits: bool  # release 0.2 kept none, and left them to the table

    @property
    def moves_made(self) -> int:
        return sum(not move.startswith("=") for move in self.moves)

    @property
    def is_unfinished(self) -> bool:
        return self.notes.result == Status.PLAYING

    def load(self) -> Game:
        """Replay the file's moves. Raises SaveError."""
        return _load(self.path)

    def afresh(self) -> KeptGame:
        """Read this game's file again. Raises SaveError."""
        try:
            return _read_kept(self.path)
        except OSError as error:
            is_gone = isinstance(error, FileNotFoundError)
            raise SaveError("that game has been deleted" if is_gone else str(error)) from None


def moves_of(game: Game) -> MoveTexts:
    return tuple(map(str, game.history))


def begins_with(moves: MoveTexts, start: MoveTexts) -> bool:
    return moves[: len(start)] == start


def result_of(state: State) -> str:
    return str(Status.LOST if only_shuttles(state) else state.status)


def keep(
    opening: State, moves: MoveTexts, end: State, notes: Notes, over: KeptGame | None = None
) -> KeptGame:
    """Write a game in place of `over`, unless that has been changed or deleted elsewhere.

    Raises OSError or SaveError.
    """
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"
    with locked():
        old = over.path if over and _is_as_left(over) else None
        path = folder_for("games", opening.name) / (old.name if old else name)
        write(path, write_save(opening, moves, end, notes=asdict(notes)))
        if old and old != path:  # its rules have a new name
            retrying(Path.unlink, old)
        return _read_kept(path)


def annotate(kept: KeptGame, notes: Notes) -> KeptGame:
    """Rewrite a game's notes and keep its date. Does nothing if the file changed elsewhere."""
    with suppress(OSError, SaveError), locked():  # the next move will report a fault
        if _is_as_left(kept):
            text = dump(read_file(kept.path) | {"notes": asdict(notes)})
            write(kept.path, text, kept.path.stat().st_mtime)
            return _read_kept(kept.path)
    return kept


def delete(kept: KeptGame) -> Callable[[], None]:
    """Delete a game, and return a function that restores it. Both raise OSError."""
    with locked():
        data, when = kept.path.read_bytes(), kept.path.stat().st_mtime
        retrying(Path.unlink, kept.path)
    return lambda: write(kept.path, data, when)  # no other game can have taken its name


def kept_games(name: str | None = None, unread: list[str] | None = None) -> Iterator[KeptGame]:
    """The kept games of one name, or all, newest first.

    The names of unreadable files are appended to `unread`.
    """
    folder, pattern = (folder_for("games", name), "*") if name else (data_folder(), "games/*/*")
    for path in newest_first(folder.glob(f"{pattern}.json")):
        try:
            yield _read_kept(path)
        except (OSError, SaveError):
            if unread is not None and path.exists():
                unread.append(path.name)


def from_opening(opening: State) -> Iterator[KeptGame]:
    text = str(opening)
    return (kept for kept in kept_games(opening.name) if kept.opening == text)


def unfinished(opening: State) -> KeptGame | None:
    """The last game from this opening, if it is not over."""
    last = next(from_opening(opening), None)
    return last if last and last.is_unfinished else None


def left_off(table: str, opening: State) -> KeptGame | None:
    """The unfinished game that a table should offer to a reader who comes back."""
    if last := next((kept for kept in kept_games() if table in kept.notes.tables), None):
        return last if last.is_unfinished else None
    unplaced = (k for k in kept_games(opening.name) if k.is_unfinished and not k.notes.tables)
    alike = (kept for kept in unplaced if kept.notes.title == opening.full_title)
    return unfinished(opening) or next(alike, None)


def _is_as_left(kept: KeptGame) -> bool:
    try:
        now = kept.afresh()
    except SaveError:
        return False
    return (now.moves, now.notes.result) == (kept.moves, kept.notes.result)


def _load(path: Path) -> Game:
    try:
        return Game.load(path)
    except SaveError:
        raise
    except Exception as error:  # a reader's own rules may raise anything
        raise SaveError(describe_exception(error)) from error


def _read_kept(path: Path) -> KeptGame:
    found = path.stat()
    return _read(path, found.st_mtime, (found.st_ino, found.st_ctime_ns, found.st_size))


@lru_cache(maxsize=10_000)
def _read(path: Path, changed: float, _version: object) -> KeptGame:
    record = Store(path, opening=list[str], moves=list[str]).load()
    if not record:
        raise SaveError("its opening or its moves are damaged")
    stored = record["notes"] if isinstance(record.get("notes"), dict) else {}
    if (notes := _notes(stored)) is None:  # kept before there were notes, so help is not known
        state, counts = _load(path).state, stored.get("counts") is not False
        notes = Notes(state.full_title, result_of(state), helped=True, counts=counts)
    number = record["deal"] if isinstance(record.get("deal"), int) else None
    opening, moves = "\n".join(record["opening"]), tuple(record["moves"])
    when = datetime.fromtimestamp(changed)
    return KeptGame(path, when, number, opening, moves, notes, "limits" in stored)


def _notes(stored: dict[str, Any]) -> Notes | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        if 0 <= stored["seconds"] < math.inf:
            return Notes(
                str(stored["title"]), str(stored["result"]), bool(stored["helped"]),
                int(stored["hints"]), float(stored["seconds"]), tuple(map(str, stored["tables"])),
                bool(stored.get("counts", True)), Limits(**stored.get("limits", {})),
            )  # fmt: skip
    return None
