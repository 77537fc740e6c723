"""Groups the rows of a class's file by student. In doubt, it raises an error that asks which."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from cards.core.errors import ParseError, quote
from cards.core.words import listing
from cards.homework.responses import ColumnChoice, CsvRow, Responses, is_line, kind_of

# Only for choosing what to call a student, where the headings happen to be English.
_NAME = re.compile(r"(?!.*(class|course|file|group|school|team|teacher|user)).*name", re.I)
_SURNAME = re.compile("last|family|sur", re.I)


@dataclass
class Student:
    """A student's name in the marks, their rows in the file, and notes for the teacher."""

    name: str
    rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def students_of(
    table: Responses, student: ColumnChoice | None, names: ColumnChoice | None
) -> list[Student]:
    """Put each row of the table's body with exactly one student. Raises ParseError."""
    kinds = {
        at: Counter(map(kind_of, table.filled(at))).most_common(1)[0][0] for at in table.details
    }
    addresses = [at for at, kind in kinds.items() if kind == "address"]
    chosen = table.columns("student", student) if student is not None else []
    name_columns = (
        table.columns("names", names)
        if names is not None
        else chosen or _name_columns(table, kinds)
    )
    found: dict[object, Student] = {}
    taken: dict[str, Student] = {}
    for number, row in table.body.items():
        key = tuple(_identity_cell(row, at).casefold() for at in chosen or name_columns + addresses)
        if (who := key if any(key) else number) not in found:
            address = _joined(row, addresses[:1])
            name = _joined(row, name_columns) or address or f"Row {number}"
            found[who] = new = Student(name)
            while (namesake := taken.setdefault(new.name.casefold(), new)) is not new:
                new.name += f" ({address or f'row {number}'})"
                new.notes = [f"Kept apart from row {namesake.rows[0]}, which has the same name."]
        found[who].rows.append(number)
    owners: dict[str, list[Student]] = {}
    for one in found.values():
        owners.setdefault(_joined(table.body[one.rows[0]], addresses).casefold(), []).append(one)
    is_personal = _is_varied(table, addresses)
    for address, sharers in owners.items():
        for one in sharers:
            # A form may number or grade each attempt. So if the address is this student's alone,
            # cells with digits may differ.
            differ = _differences(table, one, kinds, skip_digits=bool(address) and sharers == [one])
            # Without an address or a time, rows with one name may be two students.
            has_evidence = address or "time" in kinds.values()
            if not chosen and one.rows[1:] and (differ or not has_evidence):
                raise _ambiguity_error(table, one, name_columns + addresses, differ)
            if differ:
                one.notes.append(f"Their rows differ in {_listed(table, differ)}.")
            if address and is_personal and one is not sharers[0]:
                one.notes.append(f"Kept apart from {sharers[0].name}, who gave the same address.")
    return [*found.values()]


def _differences(
    table: Responses, one: Student, kinds: dict[int, str], skip_digits: bool
) -> list[int]:
    """Return the columns, other than times, in which a student's rows disagree."""
    cells = {at: {_identity_cell(table.body[n], at).casefold() for n in one.rows} for at in kinds}
    differ = [at for at in kinds if kinds[at] != "time" and len(cells[at]) > 1]
    return [at for at in differ if not (skip_digits and re.search(r"\d", "".join(cells[at])))]


def _identity_cell(row: CsvRow, at: int) -> str:
    """Normalise a cell for comparing. A misplaced line of answers, or "anonymous", becomes ""."""
    is_empty = is_line(row[at]) or row[at].casefold() == "anonymous"
    return "" if is_empty else " ".join(unicodedata.normalize("NFC", row[at]).split())


def _joined(row: CsvRow, columns: list[int]) -> str:
    return " ".join(filter(None, (_identity_cell(row, at) for at in columns)))


def _is_varied(table: Responses, columns: list[int]) -> bool:
    """Whether the columns vary enough to name students, who send a row or two each."""
    values = {_joined(row, columns).casefold() for row in table.body.values()} - {""}
    return 2 * len(values) >= len(table.body)


def _name_columns(table: Responses, kinds: dict[int, str]) -> list[int]:
    """Choose the columns that give the students' names."""
    words = [at for at, kind in kinds.items() if kind == "text"]
    if named := [at for at in words if _NAME.match(table.headings[at])]:
        return sorted(named, key=lambda at: bool(_SURNAME.search(table.headings[at])))
    codes = [at for kind in ("address", "number") for at in kinds if kinds[at] == kind]
    if varied := [at for at in words + codes if _is_varied(table, [at])]:
        return varied[:1]
    if words + codes:
        choices = listing((f"student={table.label(at)!r}" for at in words + codes), "or")
        raise ParseError(f"which column says who a student is? Give {choices}")
    return []


def _ambiguity_error(
    table: Responses, one: Student, same: list[int], differ: list[int]
) -> ParseError:
    together, apart = ([*dict.fromkeys(map(table.label, by))] for by in (same, same + differ[:1]))
    but = f", but differ in {_listed(table, differ)}" if differ else ""
    otherwise = f"student={apart}" if differ else "changing a name in the file"
    return ParseError(
        f"rows {listing(one.rows)} share the name {quote(one.name)}{but}. Are they one student's? "
        f"Giving student={together} makes them one, and {otherwise} keeps them apart"
    )


def _listed(table: Responses, columns: list[int]) -> str:
    return listing(f"column {table.label(at)!r}" for at in columns)
