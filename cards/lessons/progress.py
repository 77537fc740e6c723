"""A reader's progress through a walk-through."""

from __future__ import annotations

import random
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cards.lessons.migration import migration_for
from cards.lessons.puzzle_wording import PuzzleRow
from cards.lessons.steps import LessonStep, Page
from cards.table.storage.folder import Store, data_folder, digest, newest_first


def bookmark_name(steps: Sequence[LessonStep]) -> str:
    """Return the name of the folder that holds the bookmark for a list of steps.

    It is the first page's `bookmark`, if it has one, and otherwise a checksum of the steps. Steps
    with ids can be reworded without changing the checksum, and reordered if they all have one.
    """
    if isinstance(steps[0], Page) and steps[0].bookmark:
        return steps[0].bookmark
    lines = [f"{step.id or f'{step.title} {step.text}'} {step.state}" for step in steps]
    if all(step.id for step in steps):
        lines.sort()
    return digest(f"{len(steps)} steps: " + "\n".join(lines))


class Bookmark:
    """A student's place and ticks in one walk-through. With no `name`, nothing is stored.

    Attributes:
        place: The key of the step that the student had reached, or "".
        done: The keys of the exercises that have been solved.
        old_answers: Moves by step key. Release 0.2 stored homework in the bookmark.
    """

    def __init__(self, name: str, steps: Sequence[LessonStep], student: str = "") -> None:
        self.place, self.done, self.old_answers = "", set[str](), dict[str, str]()
        self._store: Store | None = None
        if not name:
            return
        migration = migration_for(name, steps)
        self._renamed = migration.keys
        folders = [
            student_folder(data_folder() / "walkthroughs" / folder, student)
            for folder in dict.fromkeys([name, *migration.folders])
        ]
        self._store = _bookmark_store(folders[0] / "bookmark.json")
        for folder in folders:
            # Release 0.1 wrote a file for each visit.
            for path in newest_first(folder.glob("*.json")):
                self._take_in(_bookmark_store(path).read())

    def write(self, place: str) -> None:
        """Store the place and the ticks, keeping any ticks that another tab has stored."""
        if self._store:
            # Failing to store a bookmark is no reason to stop the lesson.
            with suppress(OSError), self._store.changing() as record:
                done = {*self.done, *map(self._key, record["done"])}
                record |= {"step": place, "done": sorted(done)}

    def _take_in(self, record: dict[str, Any]) -> None:
        """Add a stored record. The first place and answers to be read are the ones that count."""
        self.place = self.place or self._key(record["step"])
        self.done.update(map(self._key, record["done"]))
        if isinstance(answers := record.get("answers"), dict):
            for name, moves in answers.items():
                self.old_answers.setdefault(self._key(name), str(moves))

    def _key(self, stored_name: object) -> str:
        return self._renamed.get(str(stored_name), str(stored_name))


def _bookmark_store(path: Path) -> Store:
    return Store(path, step=str, done=list)


# A student's answers to homework: a file for each exercise, whatever sheet it is on.
# Students who share a login each have a folder, so changing student moves and deletes nothing.
# The student with the empty name is whoever worked here first.


def students() -> list[str]:
    """The last to be chosen comes first."""
    paths = newest_first((data_folder() / "answers" / "students").glob("*.json"))
    return [*dict.fromkeys([*(Store(path, name=str).read()["name"] for path in paths), ""])]


def choose_student(name: str) -> None:
    """Have sheets open with this student's answers from now on. Raises OSError."""
    path = data_folder() / "answers" / "students" / f"{digest(name)}.json"
    with Store(path, name=str).changing() as record:
        record["name"] = name


def student_folder(folder: Path, student: str) -> Path:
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
        folder = student_folder(data_folder() / "answers", self._student)
        return Store(folder / f"{key}.json", moves=str, solved=bool)


def _standing(old: tuple[str, bool], new: tuple[str, bool]) -> tuple[str, bool]:
    """A solved answer stands until another solves it."""
    return old if old[1] and not new[1] else new


# How a reader's practice is going, and which puzzle should come next.

UP_AFTER = 2  # clean solutions at one level of a theme, before the next is served
BACK_AFTER = 3  # other puzzles, before a missed one comes back


class Progress:
    """The file is a log of tries, from which all else is worked out."""

    def __init__(self, game: str) -> None:
        self._store = Store(data_folder() / "practice" / f"{game}.json", tries=list)
        self._unsaved: list[tuple[str, str, bool]] = []

    def tries(self) -> list[tuple[str, str, bool]]:
        """Oldest first: a puzzle's id, its theme, and whether it was solved cleanly."""
        whole = (t for t in self._store.read()["tries"] if isinstance(t, list) and len(t) == 3)
        return [(str(key), str(theme), bool(ok)) for key, theme, ok in whole] + self._unsaved

    def add(self, row: PuzzleRow, solved: bool) -> None:
        self._unsaved.append((row.id, row.theme, solved))
        with suppress(OSError):  # practice goes on, and is remembered for today
            with self._store.changing() as record:
                record["tries"] += self._unsaved
            self._unsaved = []

    def solved(self) -> set[str]:
        return {key for key, ok in {key: ok for key, _, ok in self.tries()}.items() if ok}

    def level(self, theme: str) -> int:
        """A success is a step up, and a miss a step down."""
        steps = 0
        for ok in (ok for _, tried, ok in self.tries() if tried == theme):
            steps = min(max(steps + (1 if ok else -1), 0), 3 * UP_AFTER - 1)
        return 1 + steps // UP_AFTER

    def pick(
        self, rows: Sequence[PuzzleRow], besides: PuzzleRow | None = None, *, fresh: bool = False
    ) -> PuzzleRow:
        """A missed one that is due, unless `fresh`; else an untried one at the reader's level.

        The themes take turns, in the order of `rows`, however many puzzles each has.
        """
        tries, rows = self.tries(), [row for row in rows if row != besides] or rows
        last = {key: (at, ok) for at, (key, _, ok) in enumerate(tries)}
        due = [
            r
            for r in rows
            if r.id in last and not last[r.id][1] and last[r.id][0] < len(tries) - BACK_AFTER
        ]
        if due and not fresh:
            return min(due, key=lambda row: last[row.id])
        themes = list(dict.fromkeys(row.theme for row in rows))
        before = besides.theme if besides else tries[-1][1] if tries else None
        theme = themes[(themes.index(before) + 1) % len(themes) if before in themes else 0]
        level = self.level(theme)
        return min(
            (row for row in rows if row.theme == theme),
            key=lambda r: (last.get(r.id, (-1,))[0], abs(r.level - level), random.random()),
        )
