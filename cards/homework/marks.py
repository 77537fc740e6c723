"""A class's marks: as a table, as a file, and as what the class found hard."""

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


class Paper(NamedTuple):
    """One student's work, with an item for each exercise."""

    answers: tuple[Any, ...]
    verdicts: tuple[str, ...]
    note: str
    is_unreadable: bool = False
    who: tuple[str, ...] = ()  # the cells that say who handed it in, and when
    rows: tuple[int, ...] = ()  # of the file: the one that counted, and then any that it replaced

    @property
    def score(self) -> int:
        return self.verdicts.count(RIGHT)


class Standing(NamedTuple):
    """How the class did at one exercise."""

    exercise: str
    right: int
    tried: int
    mistake: str  # the commonest, or empty
    made_by: int


class Marks:
    """`results` has, for each student, "right" or the reason for the miss in each exercise."""

    def __init__(
        self,
        exercises: dict[str, Exercise],
        papers: dict[str, Paper],
        headings: list[str],
        other_rows: dict[int, str],
    ) -> None:
        self._exercises, self._papers = exercises, papers
        self._headings, self._other_rows = headings, other_rows
        self.exercises = tuple(exercises)
        self.results = {student: paper.verdicts for student, paper in papers.items()}
        self.scores = {student: paper.score for student, paper in papers.items()}
        self.notes = {student: paper.note for student, paper in papers.items() if paper.note}
        self.unreadable = [student for student, paper in papers.items() if paper.is_unreadable]

    @property
    def account(self) -> dict[int, str]:
        """What became of each row of the file that is not blank."""
        fates = dict(self._other_rows)
        for student, paper in self._papers.items():
            first = "unreadable" if paper.is_unreadable else "marked"
            for row in paper.rows:
                fate = first if row == paper.rows[0] else f"replaced by row {paper.rows[0]}"
                fates[row] = f"{fate}: {student}"
        return dict(sorted(fates.items()))

    @property
    def rows(self) -> list[list[str]]:
        return self._rows(["Student"], [(student,) for student in self._papers])

    @cached_property
    def hardest(self) -> list[Standing]:
        """Every exercise, with the fewest right first."""
        return sorted(map(self._standing, range(len(self.exercises))), key=lambda one: one.right)

    def replay(self, student: str, exercise: str | int) -> Game:
        """An answer as far as it is legal, for `cards.replay`. Give a title, or a number from 1."""
        titles = dict(enumerate(self.exercises, 1))
        if student not in self._papers:
            raise ValueError(f"no student is called {quote(student)}")
        title = titles.get(exercise, "") if isinstance(exercise, int) else exercise
        if title not in self._exercises:
            known = listing(map(repr, self.exercises))
            raise ValueError(f"the exercises are {known}, not {quote(exercise)}")
        game = Game(self._exercises[title].state)
        read = MoveListReader(game.state)
        with suppress(IllegalMove, ParseError):
            read.play(self._papers[student].answers[self.exercises.index(title)])
        for move in read.moves:
            game.step(move)
        return game

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """As CSV, with the file's own columns for who and when. It has a byte-order mark, so that
        spreadsheets show the suits."""
        if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise ValueError(f"marks are saved as CSV: end the name with .csv, not {quote(path)}")
        file = io.StringIO()
        rows = self._rows(self._headings, [paper.who for paper in self._papers.values()])
        cells = (
            [_as_text(cell) for cell in row] for row in (rows if self._headings else self.rows)
        )
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(cells)
        text, kind = "\ufeff" + file.getvalue(), "a table of marks as it was saved here"
        files.save(path, text, kind, lambda old: _receipt(old).exists(), replace)
        with suppress(OSError):  # the next save would then ask for replace=True
            write(_receipt(text.encode()), "")

    def _rows(self, headings: list[str], whose: list[tuple[str, ...]]) -> list[list[str]]:
        """Work that could not be read has no score, which is not the same as 0."""
        rows = [
            numbered([*headings, "Right", *self.exercises, "Note"])
        ]  # an import needs each once
        for who, paper in zip(whose, self._papers.values(), strict=True):
            score = "" if paper.is_unreadable else str(paper.score)
            rows.append([*who, score, *paper.verdicts, paper.note])
        return rows if self.notes else [row[:-1] for row in rows]

    def _remarks(self) -> list[str]:
        """So that a student who was taken for a heading is seen at once."""
        remarks = [f"Row {n} was taken for {what}" for n, what in self._other_rows.items()]
        advice = "If one is a student's, give heading= the number of the row of headings, or 0."
        return [*remarks, advice] if remarks else []

    def _standing(self, at: int) -> Standing:
        title, papers = self.exercises[at], self._papers.values()
        tries = Counter((p.answers[at], p.verdicts[at]) for p in papers if p.answers[at])
        mistakes = Counter[str]()
        for (answer, verdict), students in tries.items():
            if verdict != RIGHT:
                mistakes[_mistake(self._exercises[title], answer) or verdict] += students
        commonest = (mistakes.most_common(1) or [("", 0)])[0]
        return Standing(title, tries.total() - mistakes.total(), tries.total(), *commonest)

    def __repr__(self) -> str:
        return "\n".join([*(" | ".join(row) for row in self.rows), *self._remarks()])

    def _repr_html_(self) -> str:
        heading = ["Exercise, hardest first", "Right", "Tried", "Commonest mistake", "Made by"]
        remarks = f'<p class="mathjax_ignore">{"<br>".join(map(escape, self._remarks()))}</p>'
        return _table([heading, *self.hardest]) + remarks + _table(self.rows)


def _mistake(exercise: Exercise, answer: Any) -> str:
    """The first thing to go wrong, which is the same whatever moves came after it."""
    try:
        slip = exercise.diagnose(answer)
    except (IllegalMove, ParseError) as error:
        return str(error)
    except Exception:  # a teacher's own goal; the verdict has said so
        return ""
    if not (slip and slip.is_certain and slip.claim and slip.index is not None):
        return ""
    return f"Move {slip.index + 1}: {slip.claim.words()}"


def _table(rows: Iterable[Iterable[object]]) -> str:
    def line(row: Iterable[object], tag: str) -> str:
        return "".join(f'<{tag} style="text-align:left">{escape(str(c))}</{tag}>' for c in row)

    body = "".join(f"<tr>{line(row, 'td' if at else 'th')}</tr>" for at, row in enumerate(rows))
    return f'<table class="mathjax_ignore" style="margin-left:0">{body}</table>'


def _receipt(data: bytes) -> Path:
    """Marks that a teacher has edited must not be replaced, so we note the hash of each save."""
    return data_folder() / "saved-marks" / hashlib.sha256(data).hexdigest()


def _as_text(cell: str) -> str:
    """A spreadsheet would take some first characters to begin a formula."""
    is_risky = cell.lstrip()[:1] in tuple("=+-@＝＋－＠") or cell[:1] in ("\t", "\r")
    return f"'{cell}" if is_risky else cell
