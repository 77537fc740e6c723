"""The saved game: JSON with the opening layout and the moves. docs/formats.md describes it."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cards.core import registry
from cards.core.errors import IllegalMove, ParseError, SaveError, quote
from cards.core.move import Move
from cards.core.state import State
from cards.core.text.positions import Fields

FORMAT = "patience-notebooks game"
VERSION = 1
MAX_MOVES = 100_000
MAX_BYTES = 8_000_000


def write_save(opening: State, moves: Sequence[Move | str], end: State, **more: object) -> str:
    if len(moves) > MAX_MOVES:
        raise SaveError(f"a saved game may have {MAX_MOVES:,} moves; this has {len(moves):,}")
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": opening.name,
        "options": opening.options,
        "deal": opening.number,
        "opening": str(opening).splitlines(),
        "moves": [str(move) for move in moves],
        **({"ends": end_checksum(moves, end)} if registry.is_own_game(opening.name) else {}),
        **more,
    }
    return dump(record)


def dump(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=1, ensure_ascii=False) + "\n"


def read_file(path: Path) -> dict[str, Any]:
    """A saved game's JSON, once its format and version are checked."""
    with path.open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def is_save(data: bytes) -> bool:
    """Whether it is a saved game of a version that this release reads."""
    try:
        return bool(decode(data))
    except SaveError:
        return False


def replay_save(record: dict[str, Any]) -> tuple[list[State], list[Move]]:
    """Every position of a saved game and the moves between them, checked by replay."""
    texts = _field(record, "moves", list)
    if len(texts) > MAX_MOVES:
        raise SaveError(f"a saved game may have {MAX_MOVES:,} moves; this has {len(texts):,}")
    lines = _field(record, "opening", list)
    if not all(isinstance(line, str) for line in lines):
        raise SaveError('"opening" must be a list of lines of text')
    with explain_changed_class(position := "\n".join(lines), SaveError):
        states, moves = _replay(_opening(record, position), texts)
        verify_checksum(record.get("ends"), moves, states[-1])
    return states, moves


def _replay(opening: State, texts: list[Any]) -> tuple[list[State], list[Move]]:
    states, moves = [opening], []
    for number, text in enumerate(texts, 1):
        try:
            moves.append(states[-1].read_move(text))
            states.append(states[-1].step(moves[-1]))
        except IllegalMove as error:
            cause = f"move {number} ({text}) breaks the rule '{error.rule}': {error}"
            raise SaveError(cause) from error
        except ParseError as error:
            raise SaveError(f"move {number}: {error}") from error
    return states, moves


def decode(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise SaveError(f"it is too large for a saved game, which may have {MAX_BYTES:,} bytes")
    if not data.strip():
        raise SaveError("the file is empty")
    try:
        record = json.loads(data)  # takes UTF-8, -16 or -32, with or without a byte-order mark
    except RecursionError:
        raise SaveError("it is nested too deeply to be a saved game") from None
    except UnicodeDecodeError:
        raise SaveError("it is not Unicode text, so it is not a saved game") from None
    except ValueError as error:
        raise SaveError(f"it is damaged, or is not a saved game: bad JSON ({error})") from None
    if not isinstance(record, dict) or "format" not in record:
        raise SaveError(f'it is JSON but not a saved game: it lacks "format": "{FORMAT}"')
    if record["format"] != FORMAT:
        found = quote(record["format"])
        raise SaveError(f'it is not a saved game: its "format" is {found}, not {FORMAT!r}')
    version = _field(record, "version", int)
    if version > VERSION:
        raise SaveError(
            f"it has format version {version}, from a newer release; this one reads up to "
            f"version {VERSION}. Upgrade patience-notebooks to open it"
        )
    if version < 1:
        raise SaveError(f"there is no format version {version}")
    return record


def _field(record: dict[str, Any], key: str, kind: type) -> Any:
    if type(record.get(key)) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list", dict: "an object"}[kind]
        if key not in record:
            raise SaveError(f'"{key}" is missing')
        raise SaveError(f'"{key}" must be {wanted}, not {quote(record[key])}')
    return record[key]


def _opening(record: dict[str, Any], position: str) -> State:
    try:
        opening = registry.read_fields(Fields(position, trusted=True))
    except ParseError as error:
        raise SaveError(f"the opening layout is damaged: {error}") from error
    for key, kind, value in (("game", str, opening.name), ("options", dict, opening.options)):
        if _field(record, key, kind) != value:
            raise SaveError(
                f'"{key}" is {quote(record[key])}, which does not agree with the opening layout: '
                f"that has {quote(value)}"
            )
    if record.get("deal") is None:
        return opening
    number = _field(record, "deal", int)
    if number < 0:
        raise SaveError('"deal" must be a whole number from 0 up')
    # The layout overrides the deal number: the game may have begun in the middle of its deal.
    dealt = opening.new_deal(number)
    return dealt if dealt == opening else opening


# A user's own game stores a checksum of its final position, so loading can detect a changed class.


def end_checksum(moves: Iterable[object], end: State) -> str:
    """Saved games store this, so neither it nor the text form that it hashes may ever change."""
    text = "\n".join([*map(str, moves), str(end)])
    return f"{zlib.crc32(text.encode()):08x}"


def verify_checksum(stored: object, moves: Iterable[object], end: State) -> None:
    if stored is not None and stored != end_checksum(moves, end):
        raise ParseError("the same moves now lead to another position")


@contextmanager
def explain_changed_class(position: str, kind: type[ParseError]) -> Iterator[None]:
    """Wrap a replay. If the user's class is missing or has changed, raise `kind` to say so."""
    defines_its_game = any(f"\n{key}:" in position for key in registry.FACTORIES)
    named = None if defines_its_game else re.match(r"game: ([\w-]{1,100})$", position, re.M)
    if named and not registry.is_known(named[1]):
        raise kind(f"it is a game of {named[1]!r}: first run the cell that defines that class")
    try:
        yield
    except (ParseError, IllegalMove) as error:
        if not (named and registry.is_own_game(named[1])):
            raise
        cause = f"the class of {named[1]!r} has changed since this game was played ({error})"
        older = "One from release 0.2 may need covers=True or many='always'"
        raise kind(f"{cause}. Define it as it was, and open the game again. {older}") from error
