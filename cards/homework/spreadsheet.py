"""The rows of a CSV file, however a web form or a spreadsheet saved it."""

from __future__ import annotations

import csv
import io
import locale
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from warnings import warn

from cards.core.errors import ParseError

LARGEST = 50_000_000  # bytes
SEPARATORS = ",;\t|"

Row = list[str]
Rows = dict[int, Row]  # by their numbers in a spreadsheet


def read_rows(path: Path, encoding: str | None) -> Rows:
    """Those that are not blank, all of one length. Raises ParseError or OSError."""
    if path.stat().st_size > LARGEST:
        raise ParseError(f"{path.name} is larger than {LARGEST // 10**6} MB")
    numbered = enumerate(io.StringIO(_text(path, encoding), newline=""), 1)
    blank = SEPARATORS + " \r\n"
    lines = [(n, line) for n, line in numbered if line.replace('""', "").strip(blank)]
    rows = max((dict(_split(lines, separator)) for separator in SEPARATORS), key=_fit)
    width = max(map(len, rows.values()), default=0)
    filled = {n: row for n, row in rows.items() if "".join(row).strip("`-=_")}  # not a ruled line
    return {n: row + [""] * (width - len(row)) for n, row in filled.items()}


def _text(path: Path, encoding: str | None) -> str:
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


def _split(lines: list[tuple[int, str]], separator: str) -> Iterator[tuple[int, Row]]:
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


def _fit(rows: Rows) -> tuple[int, int]:
    """The right separator leaves lines of answers alone in their cells, and rows of one width."""
    split = [row for row in rows.values() if len(row) > 1]
    alone = sum(bool(re.fullmatch(r"a\d\.[\w.-]+", cell)) for row in split for cell in row)
    return alone, max(Counter(map(len, split)).values(), default=0)
