"""Marks the homework that a class has handed in."""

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
from cards.homework.marks import NOTHING, RIGHT, MarkedWork, Marks
from cards.homework.responses import ColumnChoice, Responses, read_rows
from cards.homework.roster import Student, students_of
from cards.lessons.answer_lines import SubmittedAnswer, key_of, read_lines
from cards.lessons.steps import Exercise, Page, WrongAnswer, numbered

MAX_ANSWER = 10_000  # characters
NOT_SET = "it was not on their sheet"


def mark_class(
    steps: Iterable[Page | Exercise] | Exercise,
    handed_in: Mapping[str, Any] | str | os.PathLike[str],
    *,
    student: ColumnChoice | None = None,
    names: ColumnChoice | None = None,
    lines: ColumnChoice | None = None,
    heading: int | None = None,
    encoding: str | None = None,
) -> Marks:
    """Mark a class's homework, from a CSV file or a dict.

    Answers are data, so none of a student's code runs. Work that cannot be read is listed as
    unreadable, and the rest is still marked. docs/teachers.md says how a file is read.

    The keyword arguments apply only to a file. Give a column as its heading or its number from 1,
    and several columns as a list.

    Args:
        steps: The exercises that were set. Any pages among them are ignored.
        handed_in: The path of a CSV file of names and lines of answers. Or a dict from each student
            to their line, or to their moves as a list or by the exercises' titles.
        student: The columns that identify a student. Rows that agree in them are one student's, and
            the best of them counts.
        names: The columns that give each student's name in the marks.
        lines: The columns to mark.
        heading: The number of the row of headings, or 0 if there is none.
        encoding: The encoding of a file that is not Unicode, such as "cp1250".

    Returns:
        The `Marks`, which show as a table in a notebook, and can be saved as CSV.

    Raises:
        ParseError: The file cannot be understood, or it is unclear whether two rows are one
            student's. The message says which argument would settle it.
        OSError: The file cannot be opened.
        TypeError: `handed_in` is neither a path nor a dict.

    Example:
        >>> position = "game: cisco\\n1: AS 8H\\n2: 9C"
        >>> dig = cards.Exercise(position, "Send A♠ up.", cards.goals.on_foundation("AS"))
        >>> marks = cards.mark_class(dig, {"Student 1": "8H on 9C, AS up", "Student 2": "AS up"})
        >>> marks.scores
        {'Student 1': 1, 'Student 2': 0}
    """
    given = [steps] if isinstance(steps, Exercise) else list(steps)
    titled = zip(numbered(step.title for step in given), given, strict=True)
    marker = _Marker({title: step for title, step in titled if isinstance(step, Exercise)})
    if isinstance(handed_in, Mapping):
        submissions = {
            str(s): marker.mark(work)._replace(who=(str(s),)) for s, work in handed_in.items()
        }
        return Marks(marker.exercises, submissions, ["Student"], {})
    is_text = isinstance(handed_in, str) and ("\n" in handed_in or len(handed_in) > 1000)
    if is_text or not isinstance(handed_in, str | os.PathLike):
        raise TypeError(f"give a CSV file's path, or a dict by student, not {quote(handed_in)}")
    rows = read_rows(Path(handed_in).expanduser(), encoding)
    table = Responses(rows, marker.exercises, marker.is_moves, heading, lines)
    submissions = {
        one.name: marker.mark_best(table, one) for one in students_of(table, student, names)
    }
    headings = [table.headings[at] or f"Column {at + 1}" for at in table.details]
    return Marks(marker.exercises, submissions, headings, table.others)


class _Marker:
    """Marks work against one sheet of exercises, which are given by their titles."""

    def __init__(self, exercises: dict[str, Exercise]) -> None:
        self.exercises = exercises
        self._keys = [*map(key_of, exercises.values())]
        # Cached, since a class gives the same few answers over and over.
        self._checkers = [cache(partial(_verdict, exercise)) for exercise in exercises.values()]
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

    def mark_best(self, table: Responses, student: Student) -> MarkedWork:
        """Mark all of a student's rows. The best counts, and of equals the last in the file."""

        def rank(submission: MarkedWork) -> tuple[int, bool, bool]:
            return submission.score, any(submission.answers), submission.is_unreadable

        sent = {n: [*map(self.mark, table.work_in(table.body[n]))] for n in student.rows}
        submissions = {n: max(own, key=rank) for n, own in sent.items()}
        row = max(submissions, key=lambda n: (rank(submissions[n]), n))
        notes = []
        if len(submissions) > 1:
            notes.append(f"Row {row} counted, as the best of rows {listing(submissions)}.")
        if len(set(sent[row])) > 1:
            notes.append(f"The best cell in row {row} counted.")
        for number, submission in submissions.items():
            if submission.is_unreadable and number != row:
                notes.append(f"Row {number} is unreadable.")
        return submissions[row]._replace(
            note=" ".join([*notes, *student.notes, submissions[row].note]).strip(),
            who=tuple(table.body[row][at] for at in table.details),
            rows=(row, *(n for n in submissions if n != row)),
        )

    def mark(self, work: Any) -> MarkedWork:
        """Mark one line, list or dict of answers. Unreadable work gets a note, not an error."""
        try:
            answers, note = self._answers(work)
        except ParseError as error:
            note = "" if str(error) == NOTHING else f"Not marked: {str(error).rstrip('.')}."
            return MarkedWork(
                ("",) * len(self._keys), (str(error),) * len(self._keys), note, bool(note)
            )
        pairs = zip(self._checkers, answers, strict=True)
        verdicts = tuple(NOT_SET if moves is None else check(moves) for check, moves in pairs)
        return MarkedWork(tuple(moves or "" for moves in answers), verdicts, note)

    def _answers(self, work: Any) -> tuple[list[Any], str]:
        """Return each exercise's moves (None if not on their sheet), and a note."""
        size = len(self._keys)
        if work is None or (isinstance(work, str | float) and str(work).strip() in ("", "nan")):
            raise ParseError(NOTHING)
        if isinstance(work, str):
            if size > 1 or codes.looks_like("a", work):
                return self._from_lines(read_lines(work))
            work = [work]
        if isinstance(work, Mapping):
            if unknown := [quote(title) for title in work if title not in self.exercises]:
                raise ParseError(f"no exercise is called {listing(unknown, 'or')}")
            work = [work.get(title) for title in self.exercises]
        if not isinstance(work, Iterable) or isinstance(work, bytes | set):
            raise ParseError(f"that is neither a line nor a list of answers: {quote(work)}")
        if len(answers := [*map(_hashable, work)]) != size:
            few = f"there are {count(len(answers), 'answer')}, for {count(size, 'exercise')}"
            raise ParseError(few if answers else NOTHING)
        given = [*filter(None, answers)]
        if given and all(isinstance(text, str) and not self.is_moves(text) for text in given):
            raise ParseError(f"that is neither a line of answers nor moves: {quote(given[0])}")
        return answers, ""

    def _from_lines(self, lines: list[list[SubmittedAnswer]]) -> tuple[list[Any], str]:
        """Like `_answers`, for the lines of answers that were found in one text."""

        def is_for_this_sheet(line: list[SubmittedAnswer]) -> bool:
            keys = {answer.key for answer in line}
            return len(line) == len(self._keys) if keys == {""} else not keys.isdisjoint(self._keys)

        if len(matching := [*filter(is_for_this_sheet, lines)]) > 1:
            raise ParseError(
                f"there are {len(matching)} different lines: keep the one that is meant"
            )
        if not matching:
            raise ParseError("that line is from another sheet")
        if not (line := matching[0])[0].key:
            note = "An older line, which names no exercises: it was marked in order."
            return [answer.moves for answer in line], note
        answers = []
        for key, check in zip(self._keys, self._checkers, strict=True):
            given = [answer.moves for answer in line if answer.key == key]
            answers.append(max(given, key=lambda moves: check(moves) == RIGHT, default=None))
        others = sum(answer.key not in self._keys for answer in line)
        return answers, f"Their sheet had {count(others, 'other exercise')}." if others else ""


def _hashable(answer: Any) -> Any:
    """Make an answer fit to be a cache key. Any other value becomes text, which is marked wrong."""
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        with suppress(TypeError):
            hash(moves := tuple(answer))
            return moves
    return "" if answer is None else str(answer)


def _verdict(exercise: Exercise, answer: Any) -> str:
    """Return "right", or the reason why the answer is wrong."""
    if len(str(answer)) > MAX_ANSWER:
        return f"an answer may have {MAX_ANSWER:,} characters"
    try:
        exercise.mark(answer)
    except WrongAnswer as miss:
        return str(miss)
    except Exception as error:  # from a teacher's own goal; the other students must still be marked
        return f"it could not be marked: {describe_exception(error)}"
    return RIGHT
