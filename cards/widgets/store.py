"""What is kept between visits, in the reader's data folder. Trouble there never stops play."""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from cards.core.errors import SaveError
from cards.core.files import write_whole
from cards.core.game import Game

GAMES_KEPT = 50  # of each kind
_OURS = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}")


def data_folder() -> Path:
    chosen = os.environ.get("CARDS_DATA_DIR")
    return Path(chosen) if chosen else platformdirs.user_data_path("patience-notebooks", False)


def _shelf(kind: str, name: str) -> Path:
    plain = re.fullmatch("[a-z-]+", name)  # a reader's own title could be anything
    return (
        data_folder() / kind / (name if plain else hashlib.sha256(name.encode()).hexdigest()[:12])
    )


def _newest_first(shelf: Path) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in shelf.glob("*.json"):
            with suppress(OSError):  # another kernel may have tidied it away
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _new_file(shelf: Path) -> Path:
    """A file that only this writer uses, so that two kernels never write over each other."""
    shelf.mkdir(parents=True, exist_ok=True)
    return shelf / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"


class Keeper:
    """Keeps each game that one table plays in a file of its own."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._opening: object = None

    def keep(self, game: Game) -> None:
        """Raises OSError or SaveError."""
        if self.path is None or game.opening is not self._opening:
            shelf = _shelf("games", game.state.name)
            self.path, self._opening = _new_file(shelf), game.opening
            ours = [path for path in _newest_first(shelf) if _OURS.fullmatch(path.stem)]
            for old in ours[GAMES_KEPT - 1 :]:
                old.unlink(missing_ok=True)
        game.save(self.path)


def kept_games(name: str) -> Iterator[tuple[Path, Game | str]]:
    """The kept games of one kind, newest first. A file that will not open gives the reason."""
    for path in _newest_first(_shelf("games", name)):
        try:
            yield path, Game.load(path)
        except (OSError, SaveError) as error:
            yield path, str(error)


class Bookmark:
    """A walk-through's progress: the titles of the steps done, and of the last one seen."""

    def __init__(self, name: str) -> None:
        self._shelf = _shelf("walkthroughs", name)
        self._path: Path | None = None

    def read(self) -> tuple[str | None, set[str]]:
        """The newest place, and all that any visit has done."""
        place, done = None, set[str]()
        for path in _newest_first(self._shelf)[:GAMES_KEPT]:
            with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
                record = json.loads(path.read_bytes())
                if record["version"] == 1:
                    done |= set(map(str, record["done"]))
                    place = place or str(record["step"])
        return place, done

    def write(self, step: str, done: set[str]) -> None:
        """Raises OSError."""
        self._path = self._path or _new_file(self._shelf)
        write_whole(self._path, json.dumps({"version": 1, "step": step, "done": sorted(done)}))
