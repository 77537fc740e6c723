"""A walk-through's progress."""

from __future__ import annotations

import json
from contextlib import suppress

from cards.storage.folder import folder_for, newest_first, read_object, write


class Bookmark:
    """The titles of the steps done, and of the one to come back to."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._folder = folder_for("walkthroughs", name)

    def read(self) -> tuple[str | None, set[str]]:
        """The newest place, and all that any visit has done."""
        place, done = None, set[str]()
        for path in newest_first(self._folder.glob("*.json")):
            record = read_object(path)
            with suppress(KeyError, TypeError):
                if record["version"] == 1:
                    done |= set(map(str, record["done"]))
                    place = place or str(record["step"])
        return place, done

    def answers(self) -> dict[str, str]:
        """The moves made in each exercise of some homework."""
        stored = read_object(self._folder / "bookmark.json").get("answers")
        return (
            {name: str(moves) for name, moves in stored.items()} if isinstance(stored, dict) else {}
        )

    def write(self, step: str, done: set[str], answers: dict[str, str]) -> None:
        record: dict[str, object] = {
            "version": 1,
            "step": step,
            "done": sorted(done | self.read()[1]),
        }
        if answers := self.answers() | answers:
            record["answers"] = answers
        with suppress(OSError):  # a lost bookmark is no reason to stop the lesson
            write(self._folder / "bookmark.json", json.dumps(record))
