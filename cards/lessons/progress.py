"""A reader's stored progress: bookmarks, homework answers and practice."""

from __future__ import annotations

import random
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cards.environment import SEEDS
from cards.lessons.puzzle_wording import PuzzleRow
from cards.lessons.puzzles import Puzzle
from cards.lessons.steps import LessonStep, Page, numbered, step_keys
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


# Homework answers are stored in a file for each exercise, whichever sheet it is on. Students who
# share a login each have a folder, so switching students never moves or deletes a file. Whoever
# worked here first has the empty name.


def students() -> list[str]:
    """Return the names of the students on this login, the most recently chosen first."""
    paths = newest_first((data_folder() / "answers" / "students").glob("*.json"))
    return [*dict.fromkeys([*(Store(path, name=str).read()["name"] for path in paths), ""])]


def choose_student(name: str) -> None:
    """Make sheets open with this student's answers from now on. Raises OSError."""
    path = data_folder() / "answers" / "students" / f"{digest(name)}.json"
    with Store(path, name=str).changing() as record:
        record["name"] = name


def student_folder(folder: Path, student: str) -> Path:
    """Return a student's subfolder. The first student uses `folder` itself."""
    return folder / digest(student) if student else folder


class Answers:
    """One student's answers, by exercise key. They are stored on disk only if `kept` is true."""

    def __init__(self, kept: bool, student: str = "") -> None:
        self._kept, self._student = kept, student
        self._unsaved: dict[str, tuple[str, bool]] = {}

    def get(self, key: str) -> tuple[str, bool]:
        """Return the moves of an answer, and whether they solved the exercise."""
        record = self._store(key).read() if self._kept else {}
        stored = record.get("moves", ""), record.get("solved", False)
        return _better_answer(stored, self._unsaved.get(key, stored))

    def give(self, key: str, moves: str, solved: bool) -> None:
        """Store an answer. If that raises OSError, the answer is still held in memory."""
        new = moves, solved
        self._unsaved[key] = new = _better_answer(self._unsaved.get(key, new), new)
        if self._kept:
            with self._store(key).changing() as record:
                stored = record["moves"], record["solved"]
                record["moves"], record["solved"] = _better_answer(stored, new)
            del self._unsaved[key]

    def _store(self, key: str) -> Store:
        folder = student_folder(data_folder() / "answers", self._student)
        return Store(folder / f"{key}.json", moves=str, solved=bool)


def _better_answer(old: tuple[str, bool], new: tuple[str, bool]) -> tuple[str, bool]:
    """Return the new answer, unless it would replace a solved answer with an unsolved one."""
    return old if old[1] and not new[1] else new


# How a reader's practice is going, and which puzzle should come next.

SOLVES_PER_LEVEL = 2  # clean solutions at one level of a theme that lead to the next level
RETRY_AFTER = 3  # other puzzles that are tried before a missed one comes back

Row = TypeVar("Row", bound=PuzzleRow | Puzzle)  # a stored puzzle, or one found in a reader's game


class Progress:
    """A reader's practice at one game. Only a log of tries is stored; the rest is derived."""

    def __init__(self, game: str) -> None:
        self._store = Store(data_folder() / "practice" / f"{game}.json", tries=list)
        self._unsaved: list[tuple[str, str, bool]] = []

    def tries(self) -> list[tuple[str, str, bool]]:
        """Return each try, oldest first: the puzzle's id and theme, and whether it was solved."""
        whole = (t for t in self._store.read()["tries"] if isinstance(t, list) and len(t) == 3)
        return [(str(key), str(theme), bool(ok)) for key, theme, ok in whole] + self._unsaved

    def add(self, row: PuzzleRow | Puzzle, solved: bool) -> None:
        """Log a try. `solved` means solved with no wrong move and no help."""
        self._unsaved.append((row.id, row.theme, solved))
        with suppress(OSError):  # if the file cannot be written, the try stays in memory
            with self._store.changing() as record:
                record["tries"] += self._unsaved
            self._unsaved = []

    def solved(self) -> set[str]:
        """Return the ids of the puzzles whose latest try was a success."""
        return {key for key, ok in {key: ok for key, _, ok in self.tries()}.items() if ok}

    def level(self, theme: str) -> int:
        """Return the level in a theme, from 1 to 3. Successes raise it, and misses lower it."""
        steps = 0
        for ok in (ok for _, tried, ok in self.tries() if tried == theme):
            steps = min(max(steps + (1 if ok else -1), 0), 3 * SOLVES_PER_LEVEL - 1)
        return 1 + steps // SOLVES_PER_LEVEL

    def pick(self, rows: Sequence[Row], besides: Row | None = None, *, fresh: bool = False) -> Row:
        """Choose the next puzzle from `rows`, avoiding `besides`.

        A missed puzzle that is due comes first, unless `fresh` is true. Otherwise the themes take
        turns, and the choice is an untried puzzle near the reader's level.
        """
        tries, rows = self.tries(), [row for row in rows if row != besides] or rows
        last = {key: (at, ok) for at, (key, _, ok) in enumerate(tries)}
        due = [
            r
            for r in rows
            if r.id in last and not last[r.id][1] and last[r.id][0] < len(tries) - RETRY_AFTER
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


# Releases 0.1 to 0.3 knew a step by its title, and named a walk-through's folder with a checksum of
# all its words. A `Bookmark` applies this migration as it reads, and stores ids at the reader's
# next move. It is not a pass over the data folder, because opening a walk-through must write
# nothing, and because old files can arrive at any time in a bundle.


class Migration(NamedTuple):
    """Where earlier releases stored one walk-through's progress, and under what names."""

    folders: list[str]
    keys: dict[str, str]  # from a step's old name to its present key


def migration_for(name: str, steps: Sequence[LessonStep]) -> Migration:
    """Return the migration for the walk-through whose bookmark is now called `name`.

    The book's steps may have been reworded, so their old titles come from a table. The old names
    of any other steps are worked out from their present wording, so a teacher may add ids to them.
    """
    titles, texts = zip(*map(_old_wording, steps), strict=True)
    lines = (
        f"{title} {text} {step.state}"
        for title, text, step in zip(titles, texts, steps, strict=True)
    )
    folders = [digest(f"{len(steps)} steps: " + "\n".join(lines))]
    released = _released_steps().get(name, {})
    if "folder" in released:
        folders.append(released["folder"])
    keys = step_keys(steps)
    renamed = dict(zip(numbered(titles), keys, strict=True)) | released.get("ids", {})
    return Migration(folders, {old: new for old, new in renamed.items() if old not in keys})


def _old_wording(step: LessonStep) -> tuple[str, str]:
    """Return the title and text by which earlier releases knew a step."""
    if isinstance(step, Puzzle):
        return step.first_theme.capitalize(), step.task
    return step.title, step.text


@cache
def _released_steps() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "released_steps.toml").read_text(encoding="utf-8"))
