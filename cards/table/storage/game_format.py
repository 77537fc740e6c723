"""A kept game as JSON, in today's format and in that of releases up to 0.3.

docs/formats.md describes both. Decoding raises one of `DAMAGE` if the JSON is malformed.
"""

from __future__ import annotations

import json
import re
import time
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import takewhile
from typing import Any

from cards.core.errors import SaveError
from cards.core.state import Status
from cards.core.text.saves import MAX_MOVES
from cards.table.storage.games import (
    TIME_UP,
    Attempt,
    KeptGame,
    Limits,
    Line,
    Visit,
    Win,
    count_moves,
    result_of,
    tree_of,
)

JsonObject = dict[str, Any]
DAMAGE = (LookupError, TypeError, ValueError, OverflowError, AttributeError, RecursionError)
RESULTS = (*Status, TIME_UP)
LARGEST_NUMBER = 2**34  # as a time, this is a date that every system can show


def encode(kept: KeptGame) -> JsonObject:
    """A saved game of the last line played, with the attempts added. Raises SaveError."""
    lines = sorted({
        line for one in kept.attempts
        for line in (*one.lines, *one.own, one.end.moves, one.place.moves)
    })  # fmt: skip
    if max(map(len, lines)) > MAX_MOVES:
        raise SaveError(f"a kept game may have {MAX_MOVES:,} moves")
    index = {line: at for at, line in enumerate(lines)}
    attempts = [
        vars(one) | {
            "lines": [index[line] for line in one.lines],
            "own": [index[line] for line in one.own],
            "wins": [win._asdict() for win in sorted(one.wins)],
            "end": one.end._asdict() | {"moves": index[one.end.moves]},
            "place": {"when": one.place.when, "moves": index[one.place.moves]},
            "limits": one.limits and asdict(one.limits),
        }
        for one in kept.attempts
    ]  # fmt: skip
    return kept.as_save(kept.latest.end.moves) | {
        "title": kept.title,
        "helped": kept.helped,
        "lines": [*map(_branch, [(), *lines], lines)],
        "attempts": attempts,
    }


def _branch(previous: Line, line: Line) -> list[int | str]:
    """A line, as the number of moves that it shares with the previous one, and then the rest."""
    shared = sum(takewhile(bool, map(str.__eq__, previous, line)))
    return [shared, *line[shared:]]


def decode(record: JsonObject) -> KeptGame:
    lines: list[Line] = []
    for shared, *rest in record["lines"]:
        lines.append((lines[-1][:shared] if shared else ()) + _texts(rest))
    first, *others = (_attempt(stored, lines) for stored in record["attempts"])
    return _deal(record, str(record["title"]), bool(record["helped"]), first, *others)


def decode_old(record: JsonObject, stem: str, when: float) -> KeptGame:
    """A file of release 0.3 or earlier, which is one attempt. `stem` is from the file's name.

    Raises SaveError if the file has no notes and cannot be replayed.
    """
    moves, deal = _texts(record["moves"]), _deal(record, "", False)
    notes = record["notes"] if isinstance(record.get("notes"), dict) else {}
    try:
        title, result, helped = str(notes["title"]), _result(notes["result"]), bool(notes["helped"])
        limits = Limits(**notes["limits"]) if "limits" in notes else None
        hints, seconds = int(_number(notes["hints"])), _number(notes["seconds"])
    except DAMAGE:  # kept before there were notes, so help is not known
        state = deal.load(moves).state
        title, result, helped = state.full_title, result_of(state), True
        limits, hints, seconds = None, 0, 0.0
    deal = replace(deal, title=title)
    with suppress(SaveError):  # the text must be today's, but a reader's class may not be defined
        deal = KeptGame.of(deal.load(()).opening)
    began = when
    with suppress(ValueError, OverflowError):
        began = _number(time.mktime(time.strptime(stem[:15], "%Y%m%d-%H%M%S")))
    is_own = notes.get("counts") is not False
    wins = [Win(when, count_moves(moves), helped)] if is_own and result == Status.WON else []
    attempt = Attempt(
        stem, began, tree_of(moves), tree_of(moves) if is_own else (), frozenset(wins),
        Visit(when, moves, result, str(record.get("ends", ""))), Visit(when, moves),
        limits, hints, seconds,
    )  # fmt: skip
    return replace(deal, helped=helped, attempts=(attempt,))


def old_tables(record: JsonObject) -> list[str]:
    """The ids of the tables on which a game of release 0.2 or 0.3 was played."""
    with suppress(*DAMAGE):
        return [table for table in record["notes"]["tables"] if re.fullmatch(r"\w{1,40}", table)]
    return []


def _deal(record: JsonObject, title: str, helped: bool, *attempts: Attempt) -> KeptGame:
    number = record["deal"] if type(record.get("deal")) is int else None
    opening, options = "\n".join(record["opening"]), json.dumps(record["options"])
    return KeptGame(opening, str(record["game"]), options, title, number, helped, attempts)


def _attempt(stored: JsonObject, lines: list[Line]) -> Attempt:
    end, place, limits = stored["end"], stored["place"], stored["limits"]
    return Attempt(
        str(stored["id"]),
        _number(stored["began"]),
        tuple([lines[at] for at in stored["lines"]]),
        tuple([lines[at] for at in stored["own"]]),
        frozenset(
            Win(_number(win["when"]), int(win["moves_made"]), bool(win["helped"]))
            for win in stored["wins"]
        ),
        Visit(
            _number(end["when"]), lines[end["moves"]], _result(end["result"]), str(end["checksum"])
        ),
        Visit(_number(place["when"]), lines[place["moves"]]),
        None if limits is None else Limits(**limits),
        int(stored["hints"]),
        _number(stored["seconds"]),
        _number(stored["inherited_seconds"]),
    )


def _texts(moves: list[Any]) -> Line:
    if set(map(type, moves)) - {str}:
        raise TypeError("a move is not text")
    return tuple(moves)


def _number(value: float) -> float:
    if not 0 <= value < LARGEST_NUMBER:
        raise ValueError(f"{value} is out of range")
    return float(value)


def _result(value: str) -> str:
    return str(RESULTS[RESULTS.index(value)])
