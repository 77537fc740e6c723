"""A student's answers to homework: a file for each exercise, whatever sheet it is on.

Students who share a login each have a folder, so changing student moves and deletes nothing.
The student with the empty name is whoever worked here first.
"""

from __future__ import annotations

from pathlib import Path

from cards.storage.folder import data_folder, digest, newest_first
from cards.storage.store import Store


def students() -> list[str]:
    """The last to be chosen comes first."""
    paths = newest_first((data_folder() / "answers" / "students").glob("*.json"))
    return [*dict.fromkeys([*(Store(path, name=str).read()["name"] for path in paths), ""])]


def choose_student(name: str) -> None:
    """Have sheets open with this student's answers from now on. Raises OSError."""
    path = data_folder() / "answers" / "students" / f"{digest(name)}.json"
    with Store(path, name=str).changing() as record:
        record["name"] = name


def students_part(folder: Path, student: str) -> Path:
    return folder / digest(student) if student else folder


class Answers:
    """Unless they are `kept`, they last only as long as this object."""

    def __init__(self, kept: bool, student: str = "") -> None:
        self._kept, self._student = kept, student
        self._unwritten: dict[str, tuple[str, bool]] = {}

    def get(self, key: str) -> tuple[str, bool]:
        """The moves, and whether they solved it."""
        record = self._store(key).read() if self._kept else {}
        stored = record.get("moves", ""), record.get("solved", False)
        return _standing(stored, self._unwritten.get(key, stored))

    def give(self, key: str, moves: str, solved: bool) -> None:
        """Raises OSError, but remembers the answer for today."""
        new = moves, solved
        self._unwritten[key] = new = _standing(self._unwritten.get(key, new), new)
        if self._kept:
            with self._store(key).changing() as record:
                stored = record["moves"], record["solved"]
                record["moves"], record["solved"] = _standing(stored, new)
            del self._unwritten[key]

    def _store(self, key: str) -> Store:
        folder = students_part(data_folder() / "answers", self._student)
        return Store(folder / f"{key}.json", moves=str, solved=bool)


def _standing(old: tuple[str, bool], new: tuple[str, bool]) -> tuple[str, bool]:
    """A solved answer stands until another solves it."""
    return old if old[1] and not new[1] else new
