"""A class's marks: as a table, as a CSV file, and as a summary of each exercise."""

from __future__ import annotations

import csv
import hashlib
import io
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from cards.core import files
from cards.core.errors import IllegalMove, ParseError, quote
from cards.core.game import Game
from cards.core.text.move_lists import MoveListReader
from cards.core.words import listing
from cards.lessons.steps import Exercise, numbered
from cards.table.storage.folder import data_folder, write

RIGHT, NOTHING = "right", "nothing was handed in"


class MarkedWork(NamedTuple):
    """One student's marked work. `answers` and `verdicts` have an item for each exercise."""

    answers: tuple[Any, ...]
    verdicts: tuple[str, ...]
    note: str
    is_unreadable: bool = False
    who: tuple[str, ...] = ()  # the cells that say who handed it in, and when
    rows: tuple[int, ...] = ()  # the file's row that counted, and then any that it replaced

    @property
    def score(self) -> int:
        return self.verdicts.count(RIGHT)


class ExerciseSummary(NamedTuple):
    """How the class did at one exercise."""

    exercise: str
    right: int
    tried: int
    mistake: str  # the commonest mistake, or empty
    made_by: int  # how many students made it


class Marks:
    """The marks that `mark_class` returns.

    Attributes:
        exercises: The titles of the exercises, in order.
        results: For each student, "right" or the reason for the miss, for each exercise.
        scores: For each student, the number of right answers.
        notes: For some students, something else that the teacher should know.
        unreadable: The students whose work could not be read.
    """

    def __init__(
        self,
        exercises: dict[str, Exercise],
        submissions: dict[str, MarkedWork],
        headings: list[str],
        other_rows: dict[int, str],
    ) -> None:
        self._exercises, self._submissions = exercises, submissions
        self._headings, self._other_rows = headings, other_rows
        self.exercises = tuple(exercises)
        self.results = {student: submission.verdicts for student, submission in submissions.items()}
        self.scores = {student: submission.score for student, submission in submissions.items()}
        self.notes = {
            student: submission.note
            for student, submission in submissions.items()
            if submission.note
        }
        self.unreadable = [
            student for student, submission in submissions.items() if submission.is_unreadable
        ]

    @property
    def account(self) -> dict[int, str]:
        """What became of each row of the file that is not blank, by the row's number."""
        outcomes = dict(self._other_rows)
        for student, submission in self._submissions.items():
            first = "unreadable" if submission.is_unreadable else "marked"
            for row in submission.rows:
                outcome = (
                    first if row == submission.rows[0] else f"replaced by row {submission.rows[0]}"
                )
                outcomes[row] = f"{outcome}: {student}"
        return dict(sorted(outcomes.items()))

    @property
    def rows(self) -> list[list[str]]:
        """The marks as a table of text: a row of headings, and then a row for each student."""
        return self._rows(["Student"], [(student,) for student in self._submissions])

    @cached_property
    def hardest(self) -> list[ExerciseSummary]:
        """A summary of each exercise, with the fewest right answers first."""
        return sorted(map(self._summary, range(len(self.exercises))), key=lambda one: one.right)

    def replay(self, student: str, exercise: str | int) -> Game:
        """Return a student's answer as a game, as far as it is legal, to give to `cards.replay`.

        `exercise` is a title, or a number from 1. Raises ValueError for an unknown student or
        exercise.
        """
        titles = dict(enumerate(self.exercises, 1))
        if student not in self._submissions:
            raise ValueError(f"no student is called {quote(student)}")
        title = titles.get(exercise, "") if isinstance(exercise, int) else exercise
        if title not in self._exercises:
            known = listing(map(repr, self.exercises))
            raise ValueError(f"the exercises are {known}, not {quote(exercise)}")
        game = Game(self._exercises[title].state)
        read = MoveListReader(game.state)
        with suppress(IllegalMove, ParseError):
            read.play(self._submissions[student].answers[self.exercises.index(title)])
        for move in read.moves:
            game.step(move)
        return game

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the marks as CSV, after the columns of the class's file that say who and when.

        The file has a byte-order mark, so that spreadsheets show the suits. Without `replace`, it
        replaces only unedited marks that were saved on this machine.
        """
        if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise ValueError(f"marks are saved as CSV: end the name with .csv, not {quote(path)}")
        file = io.StringIO()
        rows = self._rows(
            self._headings, [submission.who for submission in self._submissions.values()]
        )
        cells = (
            [_escape_formula(cell) for cell in row]
            for row in (rows if self._headings else self.rows)
        )
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(cells)
        text, kind = "\ufeff" + file.getvalue(), "a table of marks as it was saved here"
        files.save(path, text, kind, lambda old: _save_record(old).exists(), replace)
        with suppress(OSError):  # the next save would then ask for replace=True
            write(_save_record(text.encode()), "")

    def _rows(self, headings: list[str], whose: list[tuple[str, ...]]) -> list[list[str]]:
        """Build the table. Unreadable work has a blank score, which is not the same as 0."""
        # A gradebook needs distinct headings, so repeated ones are numbered.
        rows = [numbered([*headings, "Right", *self.exercises, "Note"])]
        for who, submission in zip(whose, self._submissions.values(), strict=True):
            score = "" if submission.is_unreadable else str(submission.score)
            rows.append([*who, score, *submission.verdicts, submission.note])
        return rows if self.notes else [row[:-1] for row in rows]

    def _remarks(self) -> list[str]:
        """List the rows taken for titles or headings, so that a student among them is noticed."""
        remarks = [f"Row {n} was taken for {what}" for n, what in self._other_rows.items()]
        advice = "If one is a student's, give heading= the number of the row of headings, or 0."
        return [*remarks, advice] if remarks else []

    def _summary(self, at: int) -> ExerciseSummary:
        title, submissions = self.exercises[at], self._submissions.values()
        tries = Counter((p.answers[at], p.verdicts[at]) for p in submissions if p.answers[at])
        mistakes = Counter[str]()
        for (answer, verdict), students in tries.items():
            if verdict != RIGHT:
                mistakes[_mistake(self._exercises[title], answer) or verdict] += students
        commonest = (mistakes.most_common(1) or [("", 0)])[0]
        return ExerciseSummary(title, tries.total() - mistakes.total(), tries.total(), *commonest)

    def __repr__(self) -> str:
        return "\n".join([*(" | ".join(row) for row in self.rows), *self._remarks()])

    def _repr_html_(self) -> str:
        heading = ["Exercise, hardest first", "Right", "Tried", "Commonest mistake", "Made by"]
        remarks = f'<p class="mathjax_ignore">{"<br>".join(map(escape, self._remarks()))}</p>'
        return _html_table([heading, *self.hardest]) + remarks + _html_table(self.rows)


def _mistake(exercise: Exercise, answer: Any) -> str:
    """Describe the first thing that goes wrong, so that answers group by it whatever follows."""
    try:
        slip = exercise.diagnose(answer)
    except (IllegalMove, ParseError) as error:
        return str(error)
    except Exception:  # from a teacher's own goal; the verdict already reports it
        return ""
    if not (slip and slip.is_certain and slip.claim and slip.index is not None):
        return ""
    return f"Move {slip.index + 1}: {slip.claim.words()}"


def _html_table(rows: Iterable[Iterable[object]]) -> str:
    def line(row: Iterable[object], tag: str) -> str:
        return "".join(f'<{tag} style="text-align:left">{escape(str(c))}</{tag}>' for c in row)

    body = "".join(f"<tr>{line(row, 'td' if at else 'th')}</tr>" for at, row in enumerate(rows))
    return f'<table class="mathjax_ignore" style="margin-left:0">{body}</table>'


def _save_record(data: bytes) -> Path:
    """An empty file named by the hash of saved marks. It shows that a file is still unedited."""
    return data_folder() / "saved-marks" / hashlib.sha256(data).hexdigest()


def _escape_formula(cell: str) -> str:
    """Put ' before a cell that a spreadsheet would otherwise run as a formula."""
    is_risky = cell.lstrip()[:1] in tuple("=+-@＝＋－＠") or cell[:1] in ("\t", "\r")
    return f"'{cell}" if is_risky else cell
