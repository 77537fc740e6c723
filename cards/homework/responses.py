"""A class's spreadsheet as a table: its headings, and which cells hold the work."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any

from cards.core.errors import ParseError, quote
from cards.core.text.codes import looks_like
from cards.core.words import count, listing
from cards.homework.spreadsheet import Row, Rows

Columns = str | int | Iterable[str | int]  # by heading, or by number from 1

_LINE = re.compile(r"a\d\.[\w-]{12}", re.I)  # a heading may have "A1.2" in it
_KINDS = {
    "address": re.compile(r"\S+@\S+"),
    "time": re.compile(
        r"(?=.*(?:\d{4}|\d[./-]\d+[ ./-]))"  # with a date, since "Mon 9:00" may name a class
        r"\D{0,12}[\d\W]*(?:\w+\W+)?[\dT\W]*(?<![\d:])(?!0?0:00)\d\d?:\d\d.*"
    ),
    "number": re.compile(r"[\d\W]+"),
}


def is_line(cell: str) -> bool:
    return looks_like("a", cell) and bool(_LINE.search(cell))


def kind_of(cell: str) -> str:
    """Midnight is not taken for a time, since a date of birth may be written with it."""
    kinds = (kind for kind, form in _KINDS.items() if len(cell) < 100 and form.fullmatch(cell))
    return next(kinds, "text")


class Responses:
    """`body` has every row below the headings, and `others` says what each other row is.

    The work is lines of answers; or, if there are none, a column of moves for each exercise.
    """

    def __init__(
        self,
        rows: Rows,
        titles: Collection[str],
        is_moves: Callable[[str], bool],
        heading: int | None,
        lines: Columns | None,
    ) -> None:
        self._is_typed = not any(is_line(cell) for row in rows.values() for cell in row)
        # A title such as "Deal" reads as a move.
        is_work = (lambda c: c not in titles and is_moves(c)) if self._is_typed else is_line
        work = [(n, at) for n, row in rows.items() for at, cell in enumerate(row) if is_work(cell)]
        if not work:
            raise ParseError("no cell of that file holds a line of answers, or any moves")
        found = Counter(at for _, at in work)
        [(commonest, _)] = found.most_common(1)
        top = _heading_row(rows, work[0][0], commonest) if heading is None else heading
        if top and (top not in rows or top >= work[0][0]):
            raise ParseError(f"row {quote(top)} is blank, or is not above the first answers")
        self.headings = rows.get(top) or [""] * len(rows[work[0][0]])
        self.body = {n: row for n, row in rows.items() if n > top and row != self.headings}
        self.others = {
            n: f"{'a title' if n < top else 'the headings'}: {' | '.join(filter(None, row))}"
            for n, row in rows.items()
            if n not in self.body
        }
        # A line or two in the wrong box does not make a column of them.
        usual = [at for at in sorted(found) if 2 * found[at] > len(self.filled(at))]
        for row in self.body.values() if lines is None and not self._is_typed else ():
            boxes = [self.headings[at] for at in usual if is_line(row[at])]
            if len(set(boxes)) < len(boxes):
                raise ParseError("two lists seem to be side by side: put one below the other")
        self._is_chosen = lines is not None
        self._work = usual or [commonest]
        if lines is not None:
            self._work = self.columns("lines", lines)
        elif self._is_typed and all(self._called(title) for title in titles):
            self._work = self.columns("lines", titles)
        if self._is_typed and len(self._work) != len(titles):
            raise ParseError(
                f"there are moves in {count(len(self._work), 'column')}, for "
                f"{count(len(titles), 'exercise')}: give lines=, with a column for each, in order"
            )
        rest = (at for at in range(len(self.headings)) if at not in (*usual, *self._work))
        self.details = [at for at in rest if self.filled(at)]  # who and when

    def filled(self, at: int) -> list[str]:
        return [row[at] for row in self.body.values() if row[at]]

    def label(self, at: int) -> str | int:
        """What the teacher would call a column."""
        return self.headings[at] if len(self._called(self.headings[at])) == 1 else at + 1

    def columns(self, argument: str, wanted: Columns) -> list[int]:
        found = []
        for column in [wanted] if isinstance(wanted, str | int) else wanted:
            places = self._called(column) if isinstance(column, str) else [column - 1]
            if len(places) != 1 or places[0] not in range(len(self.headings)):
                known = listing(repr(self.label(at)) for at in range(len(self.headings)))
                raise ParseError(f"there is no column {quote(column)} for {argument}=: try {known}")
            found += places
        return found

    def work_in(self, row: Row) -> list[Any]:
        """Each thing that a row hands in. With no line in it, that is its excuse."""
        cells = [row[at] for at in self._work]
        if self._is_typed:
            return [cells]
        return [*filter(is_line, cells if self._is_chosen else row)] or cells

    def _called(self, heading: str) -> list[int]:
        wanted = heading.strip().casefold()
        return [at for at, own in enumerate(self.headings) if own and own.casefold() == wanted]


def _heading_row(rows: Rows, first: int, column: int) -> int:
    """The first row that spans the table, unless it is like a student's; 0 if there is none.

    The work begins in row `first`, and is mostly in `column`. Only a column of times, addresses
    or numbers, or a cell that both rows have, can tell. A tie makes a row a student's.
    """
    student = rows[first]
    for number, row in rows.items():
        is_wide = 2 * sum(map(bool, row)) > sum(map(bool, student)) or not row[0]
        if number >= first or (row[column] and is_wide):
            pairs = [(a, b) for a, b in zip(row, student, strict=True) if a and b]
            like = sum(a == b or kind_of(a) == kind_of(b) != "text" for a, b in pairs)
            unlike = sum(kind_of(a) == "text" != kind_of(b) for a, b in pairs)
            return number if unlike > like or not like else 0
    return 0
