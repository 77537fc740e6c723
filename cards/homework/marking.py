"""Marking what a class has handed in."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from cards.core.errors import IllegalMove, ParseError, describe_exception, quote
from cards.core.text import codes
from cards.core.text.move_lists import MoveListReader
from cards.core.words import count, listing
from cards.homework.marks import NOTHING, RIGHT, Marks, Paper
from cards.homework.responses import Columns, Responses
from cards.homework.roster import Student, students_of
from cards.homework.spreadsheet import read_rows
from cards.lessons.answer_lines import SubmittedAnswer, key_of, read_lines
from cards.lessons.steps import Exercise, Page, WrongAnswer, numbered

MAX_ANSWER = 10_000  # characters
NOT_SET = "it was not on their sheet"


def mark_class(
    steps: Iterable[Page | Exercise] | Exercise,
    handed_in: Mapping[str, Any] | str | os.PathLike[str],
    *,
    student: Columns | None = None,
    names: Columns | None = None,
    lines: Columns | None = None,
    heading: int | None = None,
    encoding: str | None = None,
) -> Marks:
    """Mark a CSV file of names and lines; or a dict from each student to their line or moves.

    The keywords are for a file. A column is a heading or a number from 1, or a list of those.

    student: the columns that identify a student; rows that agree in them are one student's
    names: the columns to call students by
    lines: the columns to mark
    heading: the number of the row of headings, or 0 if there is none
    encoding: of a file that is not Unicode, such as "cp1250"

    Raises ParseError if the file cannot be read, or if two rows may or may not be one student's.
    """
    given = [steps] if isinstance(steps, Exercise) else list(steps)
    titled = zip(numbered(step.title for step in given), given, strict=True)
    sheet = _Sheet({title: step for title, step in titled if isinstance(step, Exercise)})
    if isinstance(handed_in, Mapping):
        papers = {str(s): sheet.mark(work)._replace(who=(str(s),)) for s, work in handed_in.items()}
        return Marks(sheet.exercises, papers, ["Student"], {})
    is_text = isinstance(handed_in, str) and ("\n" in handed_in or len(handed_in) > 1000)
    if is_text or not isinstance(handed_in, str | os.PathLike):
        raise TypeError(f"give a CSV file's path, or a dict by student, not {quote(handed_in)}")
    rows = read_rows(Path(handed_in).expanduser(), encoding)
    table = Responses(rows, sheet.exercises, sheet.is_moves, heading, lines)
    papers = {one.name: sheet.mark_best(table, one) for one in students_of(table, student, names)}
    headings = [table.headings[at] or f"Column {at + 1}" for at in table.details]
    return Marks(sheet.exercises, papers, headings, table.others)


class _Sheet:
    def __init__(self, exercises: dict[str, Exercise]) -> None:
        self.exercises = exercises
        self._keys = [*map(key_of, exercises.values())]
        # A class gives the same few answers over and over.
        self._judges = [cache(partial(_verdict, exercise)) for exercise in exercises.values()]
        self.is_moves = cache(self._is_moves)

    def _is_moves(self, text: str) -> bool:
        """Whether a cell begins with a move, legal or not."""
        for exercise in self.exercises.values():
            read = MoveListReader(exercise.state)
            try:
                read.play(text[:MAX_ANSWER])
            except IllegalMove:
                return True
            except ParseError:
                pass
            if read.moves:
                return True
        return False

    def mark_best(self, table: Responses, student: Student) -> Paper:
        """A file may be in any order, so the best counts; and of equals, the lowest down."""

        def merit(paper: Paper) -> tuple[int, bool, bool]:
            return paper.score, any(paper.answers), paper.is_unreadable

        sent = {n: [*map(self.mark, table.work_in(table.body[n]))] for n in student.rows}
        papers = {n: max(own, key=merit) for n, own in sent.items()}
        row = max(papers, key=lambda n: (merit(papers[n]), n))
        notes = [f"Row {row} counted, as the best of rows {listing(papers)}."] * (len(papers) > 1)
        notes += [f"The best cell in row {row} counted."] * (len(set(sent[row])) > 1)
        notes += [f"Row {n} is unreadable." for n in papers if papers[n].is_unreadable and n != row]
        return papers[row]._replace(
            note=" ".join([*notes, *student.notes, papers[row].note]).strip(),
            who=tuple(table.body[row][at] for at in table.details),
            rows=(row, *(n for n in papers if n != row)),
        )

    def mark(self, work: Any) -> Paper:
        try:
            answers, note = self._answers(work)
        except ParseError as error:
            note = "" if str(error) == NOTHING else f"Not marked: {str(error).rstrip('.')}."
            return Paper(("",) * len(self._keys), (str(error),) * len(self._keys), note, bool(note))
        pairs = zip(self._judges, answers, strict=True)
        verdicts = tuple(NOT_SET if moves is None else judge(moves) for judge, moves in pairs)
        return Paper(tuple(moves or "" for moves in answers), verdicts, note)

    def _answers(self, work: Any) -> tuple[list[Any], str]:
        """The moves for each exercise, and anything that the teacher should know."""
        size = len(self._keys)
        if work is None or (isinstance(work, str | float) and str(work).strip() in ("", "nan")):
            raise ParseError(NOTHING)
        if isinstance(work, str):
            if size > 1 or codes.looks_like("a", work):
                return self._from_lines(read_lines(work))
            work = [work]
        if isinstance(work, Mapping):
            if strays := [quote(title) for title in work if title not in self.exercises]:
                raise ParseError(f"no exercise is called {listing(strays, 'or')}")
            work = [work.get(title) for title in self.exercises]
        if not isinstance(work, Iterable) or isinstance(work, bytes | set):
            raise ParseError(f"that is neither a line nor a list of answers: {quote(work)}")
        if len(answers := [*map(_frozen, work)]) != size:
            few = f"there are {count(len(answers), 'answer')}, for {count(size, 'exercise')}"
            raise ParseError(few if answers else NOTHING)
        given = [*filter(None, answers)]
        if given and all(isinstance(text, str) and not self.is_moves(text) for text in given):
            raise ParseError(f"that is neither a line of answers nor moves: {quote(given[0])}")
        return answers, ""

    def _from_lines(self, lines: list[list[SubmittedAnswer]]) -> tuple[list[Any], str]:
        def is_ours(line: list[SubmittedAnswer]) -> bool:
            keys = {answer.key for answer in line}
            return len(line) == len(self._keys) if keys == {""} else not keys.isdisjoint(self._keys)

        if len(ours := [*filter(is_ours, lines)]) > 1:
            raise ParseError(f"there are {len(ours)} different lines: keep the one that is meant")
        if not ours:
            raise ParseError("that line is from another sheet")
        if not (line := ours[0])[0].key:
            note = "An older line, which names no exercises: it was marked in order."
            return [answer.moves for answer in line], note
        answers = []
        for key, judge in zip(self._keys, self._judges, strict=True):
            given = [answer.moves for answer in line if answer.key == key]
            answers.append(max(given, key=lambda moves: judge(moves) == RIGHT, default=None))
        others = sum(answer.key not in self._keys for answer in line)
        return answers, f"Their sheet had {count(others, 'other exercise')}." if others else ""


def _frozen(answer: Any) -> Any:
    """So that it can be remembered. What is no answer at all becomes its text, to be refused."""
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        with suppress(TypeError):
            hash(moves := tuple(answer))
            return moves
    return "" if answer is None else str(answer)


def _verdict(exercise: Exercise, answer: Any) -> str:
    if len(str(answer)) > MAX_ANSWER:
        return f"an answer may have {MAX_ANSWER:,} characters"
    try:
        exercise.mark(answer)
    except WrongAnswer as miss:
        return str(miss)
    except Exception as error:  # from a teacher's own goal; the other students must still be marked
        return f"it could not be marked: {describe_exception(error)}"
    return RIGHT
