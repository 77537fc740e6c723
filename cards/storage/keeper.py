"""Keeping a game as it is played: one game, one file."""

from __future__ import annotations

import secrets
import time
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.record import write_record
from cards.core.state import Status
from cards.storage.folder import folder_for, write
from cards.storage.games import Notes, kept_games, read_kept, result_of

Line = tuple[str, ...]
_KEEPERS: WeakValueDictionary[int, Keeper] = WeakValueDictionary()


def keeper_of(game: Game) -> Keeper:
    """All the tables that show one game share its keeper."""
    return _KEEPERS.get(id(game)) or _KEEPERS.setdefault(id(game), Keeper(game))


class Keeper:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._begin()
        game.watch(self._follow)

    def _begin(self) -> None:
        """Take up the file that holds just this game, if there is one."""
        self._opening = opening = self._game.opening
        self._before = self._now = self._game.history
        self._line = self._written = line = tuple(map(str, self._now))
        self.path: Path | None = None
        self.notes = Notes(opening.full_title, helped=bool(line))  # nobody saw those moves made
        text = str(opening)
        for kept in kept_games(opening.name) if line else ():
            if (kept.opening, kept.moves) == (text, line):
                self.path, self.notes = kept.path, kept.notes
                break

    def _follow(self) -> None:
        if self._game.opening is self._opening:
            self._before, self._now = self._now, self._game.history
        else:
            self._begin()

    def keep(self, table: str, seconds: float = 0, *, retraced: bool = False) -> None:
        """After the reader's move, or (`retraced`) undo or redo. Raises OSError or SaveError."""
        before, now = (tuple(map(str, moves)) for moves in (self._before, self._now))
        if not _begins_with(before, self._line):  # restarted: the kept game stays as it was
            if retraced and _begins_with(self._line, now):
                return
            self.path, self.notes = None, replace(self.notes, result="playing", tables=())
        elif before != self._line:  # code has made some moves
            self.notes = replace(self.notes, helped=True)
        self._line, result = now, result_of(self._game.state)
        if now and (result == Status.WON or self.notes.result != Status.WON):  # a win stays one
            tables = tuple(dict.fromkeys((*self.notes.tables, table)))
            self.notes = replace(self.notes, result=result, seconds=seconds, tables=tables)
            self._write(now)

    def note(self, **changes: Any) -> None:
        """Change the notes between moves. Nothing that is done after a win counts against it."""
        notes = replace(self.notes, **changes)
        if self.notes.result != Status.WON and notes != self.notes:
            self.notes = notes
            if self.path:
                with suppress(OSError, SaveError):  # the next move will report it
                    self._write(self._written)

    def _write(self, line: Line) -> None:
        if not self.path or self._has_gone_another_way(self.path, line):
            name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"
            self.path = folder_for("games", self._opening.name) / name
        write(self.path, write_record(self._opening, line, notes=asdict(self.notes)))
        self._written = line

    def _has_gone_another_way(self, path: Path, line: Line) -> bool:
        """Another table may have taken up this game too, and its moves must not be lost."""
        try:
            moves = read_kept(path).moves
        except (OSError, SaveError):
            return False
        return moves != self._written and not _begins_with(line, moves)


def _begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start
