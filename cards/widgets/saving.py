"""A table's Save, Open and Resume."""

from __future__ import annotations

import os
import re
from pathlib import Path

import ipywidgets as ipw

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.state import Status
from cards.core.words import count
from cards.widgets.board import Board
from cards.widgets.store import Keeper, kept_games


class Saving:
    def __init__(self, board: Board) -> None:
        self._board, self._game = board, board.game
        self._keeper = Keeper()
        self._warned = False
        self._offered: set[Path] = set()
        self._replacing: Path | None = None

    def keep(self) -> None:
        """After each of the reader's moves, so that Resume finds the game tomorrow."""
        self._offered.clear()
        try:
            if self._game.history:
                self._keeper.keep(self._game)
        except (OSError, SaveError) as error:
            if not self._warned:
                self._board.say(
                    f"Resume will not find it: {error}.",
                    "tip",
                    "Play on, but this game is not being kept.",
                )
            self._warned = True

    def resume(self) -> None:
        """Bring back the last game played; each further press goes one game older."""
        trouble = ""
        for path, kept in kept_games(self._game.state.name):
            if isinstance(kept, str):
                trouble = trouble or f" One kept game was passed over: {kept}."
            elif path not in self._offered and kept.states != self._game.states:
                self._offered.add(path)
                self._game.begin(kept)
                over = "" if kept.status == Status.PLAYING else f" It was {kept.status}."
                self._board.say(
                    f"{_about(kept)}{over} Press again for an older game.{trouble}",
                    "good",
                    "Resumed.",
                )
                return
        self._offered.clear()
        self._board.say(f"There is no other kept game of {self._game.state.title}.{trouble}", "tip")

    def controls(self) -> list[ipw.Widget]:
        board, state = self._board, self._game.state
        stem = re.sub(r"\W+", "-", f"{state.name} {'' if state.number is None else state.number}")
        name = board.field(
            ipw.Text, "File", str, value=f"{stem.strip('-')}.json", continuous_update=True
        )
        save = board.button("Save", lambda: self.save(name.value), "Save this game to the file")
        load = board.button("Open", lambda: self.open(name.value), "Open the game in the file")
        where = board.words()
        where.value = "A plain name means a file beside this notebook."
        return [board.row(name, save, load, where)]

    def save(self, name: str) -> None:
        try:
            path = _path(name)
            if path.exists() and path != self._replacing:
                self._replacing = path
                self._board.say(f"{path} is there already. Press Save again to replace it.", "tip")
                return
            self._game.save(path)
        except (OSError, ValueError) as error:
            self._board.say(f"{error}.", "refusal", "Not saved.")
        else:
            self._board.say(f"{_about(self._game)} It is in {path}.", "good", "Saved.")
        self._replacing = None

    def open(self, name: str) -> None:
        try:
            game = Game.load(_path(name))
        except (OSError, ValueError) as error:
            self._board.say(f"{error}.", "refusal", "Not opened.")
        else:
            self._game.begin(game)
            self._board.say(_about(game), "good", "Opened.")


def _path(name: str) -> Path:
    if not name.strip():
        raise ValueError("Type a file name first")
    return Path(os.path.expanduser(name.strip()))


def _about(game: Game) -> str:
    deal = "" if game.state.number is None else f", deal {game.state.number}"
    return f"{game.state.title}{deal}, after {count(len(game.history), 'move')}."
