"""Reads a class's CSV file, however a web form or a spreadsheet saved it.

`read_rows` finds its encoding and separator. `Responses` finds its headings, and the work.
"""

from __future__ import annotations

import csv
import io
import locale
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any
from warnings import warn

from cards.core.errors import ParseError, quote
from cards.core.text.codes import looks_like
from cards.core.words import count, listing

MAX_BYTES = 50_000_000  # bytes
DELIMITERS = ",;\t|"

CsvRow = list[str]
CsvRows = dict[int, CsvRow]  # by their numbers in a spreadsheet


def read_rows(path: Path, encoding: str | None) -> CsvRows:
    """Return the rows that are not blank, padded to one length. Raises ParseError or OSError."""
    if path.stat().st_size > MAX_BYTES:
        raise ParseError(f"{path.name} is larger than {MAX_BYTES // 10**6} MB")
    numbered = enumerate(io.StringIO(_decode(path, encoding), newline=""), 1)
    blank = DELIMITERS + " \r\n"
    lines = [(n, line) for n, line in numbered if line.replace('""', "").strip(blank)]
    rows = max((dict(_split(lines, separator)) for separator in DELIMITERS), key=_separator_score)
    width = max(map(len, rows.values()), default=0)
    filled = {n: row for n, row in rows.items() if "".join(row).strip("`-=_")}  # not a ruled line
    return {n: row + [""] * (width - len(row)) for n, row in filled.items()}


def _decode(path: Path, encoding: str | None) -> str:
    from bs4 import UnicodeDammit  # slow to load

    if (data := path.read_bytes()).startswith((b"PK\3\4", b"\xd0\xcf")):
        raise ParseError(f"{path.name} is a workbook or a ZIP file: save or unpack it as CSV")
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise ParseError(f"{path.name} cannot be read as {encoding}: {error}") from None
    # Excel writes in its machine's own code page.
    found = UnicodeDammit(data, user_encodings=["utf-8", locale.getencoding(), "windows-1252"])
    if not (used := found.original_encoding or "utf-8").startswith("utf"):
        advice = 'If names look wrong, give another, such as encoding="cp1250".'
        warn(f"{path.name} is not Unicode, so it was read as {used}. {advice}", stacklevel=4)
    return found.unicode_markup or ""


def _split(lines: list[tuple[int, str]], separator: str) -> Iterator[tuple[int, CsvRow]]:
    """Yield each row's number, as a spreadsheet would show it, and its cells."""
    at = breaks = 0  # a line break inside a cell does not begin a row
    while at < len(lines):
        rest = (lines[later][1] for later in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            row, size = next(reader), reader.line_num
        except csv.Error:  # a stray quotation mark must not swallow the rows below
            row, size = lines[at][1].replace('"', "").split(separator), 1
        yield lines[at][0] - breaks, [cell.strip() for cell in row]
        breaks += lines[at + size - 1][0] - lines[at][0]
        at += size


def _separator_score(rows: CsvRows) -> tuple[int, int]:
    """The right separator leaves each line of answers alone in a cell, in rows of one width."""
    split = [row for row in rows.values() if len(row) > 1]
    alone = sum(bool(re.fullmatch(r"a\d\.[\w.-]+", cell)) for row in split for cell in row)
    return alone, max(Counter(map(len, split)).values(), default=0)


ColumnChoice = str | int | Iterable[str | int]  # by heading, or by number from 1

_LINE = re.compile(r"a\d\.[\w-]{12}", re.I)  # long enough to rule out "A1.2" in a heading
_KINDS = {
    "address": re.compile(r"\S+@\S+"),
    "time": re.compile(
        r"(?=.*(?:\d{4}|\d[./-]\d+[ ./-]))"  # with a date, since "Mon 9:00" may name a class
        r"\D{0,12}[\d\W]*(?:\w+\W+)?[\dT\W]*(?<![\d:])(?!0?0:00)\d\d?:\d\d.*"
    ),
    "number": re.compile(r"[\d\W]+"),
}


def is_line(cell: str) -> bool:
    """Whether a cell holds a line of answers, even a damaged one."""
    return looks_like("a", cell) and bool(_LINE.search(cell))


def kind_of(cell: str) -> str:
    """Classify a cell as "address", "time", "number" or "text".

    Midnight is not taken for a time, since a date of birth may be written with it.
    """
    kinds = (kind for kind, form in _KINDS.items() if len(cell) < 100 and form.fullmatch(cell))
    return next(kinds, "text")


class Responses:
    """A class's file as a table.

    The work is lines of answers or, if the file has none, a column of typed moves for each
    exercise.

    Attributes:
        headings: The row of headings, or empty strings if there is none.
        body: The students' rows, by number.
        others: A description of each title or heading row, by number.
        details: The indexes of the columns that hold something other than work.
    """

    def __init__(
        self,
        rows: CsvRows,
        titles: Collection[str],
        is_moves: Callable[[str], bool],
        heading: int | None,
        lines: ColumnChoice | None,
    ) -> None:
        self._has_typed_moves = not any(is_line(cell) for row in rows.values() for cell in row)
        # A title such as "Deal" reads as a move.
        is_work = (lambda c: c not in titles and is_moves(c)) if self._has_typed_moves else is_line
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
        for row in self.body.values() if lines is None and not self._has_typed_moves else ():
            boxes = [self.headings[at] for at in usual if is_line(row[at])]
            if len(set(boxes)) < len(boxes):
                raise ParseError("two lists seem to be side by side: put one below the other")
        self._is_chosen = lines is not None
        self._work_columns = usual or [commonest]
        if lines is not None:
            self._work_columns = self.columns("lines", lines)
        elif self._has_typed_moves and all(self._columns_headed(title) for title in titles):
            self._work_columns = self.columns("lines", titles)
        if self._has_typed_moves and len(self._work_columns) != len(titles):
            raise ParseError(
                f"there are moves in {count(len(self._work_columns), 'column')}, for "
                f"{count(len(titles), 'exercise')}: give lines=, with a column for each, in order"
            )
        rest = (at for at in range(len(self.headings)) if at not in (*usual, *self._work_columns))
        self.details = [at for at in rest if self.filled(at)]  # the columns that say who and when

    def filled(self, at: int) -> list[str]:
        """Return the cells of a column that are not empty."""
        return [row[at] for row in self.body.values() if row[at]]

    def label(self, at: int) -> str | int:
        """Name a column as the teacher would: by its heading if unique, or else by its number."""
        return self.headings[at] if len(self._columns_headed(self.headings[at])) == 1 else at + 1

    def columns(self, argument: str, wanted: ColumnChoice) -> list[int]:
        """Return the indexes of the columns that the teacher gave as `argument=`."""
        found = []
        for column in [wanted] if isinstance(wanted, str | int) else wanted:
            places = self._columns_headed(column) if isinstance(column, str) else [column - 1]
            if len(places) != 1 or places[0] not in range(len(self.headings)):
                known = listing(repr(self.label(at)) for at in range(len(self.headings)))
                raise ParseError(f"there is no column {quote(column)} for {argument}=: try {known}")
            found += places
        return found

    def work_in(self, row: CsvRow) -> list[Any]:
        """Return each piece of work in a row. With no line there, return the cells as they are."""
        cells = [row[at] for at in self._work_columns]
        if self._has_typed_moves:
            return [cells]
        return [*filter(is_line, cells if self._is_chosen else row)] or cells

    def _columns_headed(self, heading: str) -> list[int]:
        wanted = heading.strip().casefold()
        return [at for at, own in enumerate(self.headings) if own and own.casefold() == wanted]


def _heading_row(rows: CsvRows, first: int, column: int) -> int:
    """Return the number of the row of headings, or 0 if there is none.

    It is the first row that spans the table, unless that row resembles a student's. The work begins
    in row `first`, and is mostly in `column`. The evidence is a column of times, addresses or
    numbers, or a cell that both rows share. On a tie, the row is taken for a student's.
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
