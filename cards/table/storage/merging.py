"""Taking another data folder's files into this one, so that neither side loses anything."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from cards.table.storage import game_store
from cards.table.storage.folder import VERSION, Store, data_folder, write
from cards.table.storage.game_format import DAMAGE, JsonObject, decode

MOST_NAMESAKES = 20  # how many numbered copies of a file name are checked
GAME_FOLDERS = ("deals", "games")  # today's, and that of releases up to 0.3


def merge(name: str, data: bytes, when: float) -> bool:
    """Merge one file, whose `name` is its path within the data folder.

    Returns True if anything was new, apart from games, which the caller counts by deal.
    Raises OSError.
    """
    path, kind = data_folder() / name, name.partition("/")[0]
    if kind in GAME_FOLDERS:
        return _merge_game(path, kind, data, when)
    for place in _namesakes(path) if path.suffix == ".json" else ():
        with suppress(OSError, *DAMAGE):
            ours, theirs = Store(place).load(), json.loads(data)  # ours may now be set aside
            if ours and theirs["version"] == VERSION:
                joined = JOINS[kind](ours, theirs)
                break
    else:
        return add_beside(path, data, when) is not None
    if joined != ours:
        write(place, json.dumps(joined), max(when, place.stat().st_mtime))
    return joined != ours


def _merge_game(path: Path, kind: str, data: bytes, when: float) -> bool:
    """Add a game to its deal. A file that cannot be decoded is copied as it is."""
    with suppress(*DAMAGE):
        if (record := json.loads(data))["version"] == VERSION:
            if kind == "games":
                game_store.add_old(record, path.stem, when)
            else:
                game_store.add(decode(record))
            return False
    return add_beside(path, data, when) is not None


def add_beside(
    path: Path, data: bytes, when: float, key: Callable[[bytes], object] = bytes
) -> Path | None:
    """Write a file, adding a number to its name if that is taken, and return its path.

    If a file of that name has the same `key` already, write nothing and return None.
    """
    if any(key(place.read_bytes()) == key(data) for place in _namesakes(path)):
        return None
    numbered = (path.with_stem(f"{_plain(path.stem)} ({n})") for n in count(2))
    write(place := next(free for free in chain([path], numbered) if not free.exists()), data, when)
    return place


def _plain(name: str) -> str:
    """Without the number that an earlier merging gave it."""
    return re.sub(r" \(\d+\)$", "", name)


def _namesakes(path: Path) -> list[Path]:
    plain = path.with_stem(_plain(path.stem))
    numbered = (plain.with_stem(f"{plain.stem} ({n})") for n in range(2, MOST_NAMESAKES))
    return [place for place in dict.fromkeys((path, plain, *numbered)) if place.is_file()]


def _practice(ours: JsonObject, theirs: JsonObject) -> JsonObject:
    unmatched, new = list(ours["tries"]), []
    for attempt in theirs["tries"]:
        unmatched.remove(attempt) if attempt in unmatched else new.append(attempt)
    return ours | {"tries": [*ours["tries"], *new]}


def _bookmark(ours: JsonObject, theirs: JsonObject) -> JsonObject:
    """Merge walk-through progress.

    Where both sides answered an exercise, keep our answer, unless it is empty or only theirs solved
    it.
    """
    answers = dict(ours.get("answers", {}))
    for name, moves in theirs.get("answers", {}).items():
        if not answers.get(name) or (moves and name in {*theirs["done"]} - {*ours["done"]}):
            answers[name] = moves
    done = sorted({*ours["done"], *theirs["done"]})
    return ours | {"done": done} | ({"answers": answers} if answers else {})


def _mixes(ours: JsonObject, theirs: JsonObject) -> JsonObject:
    mixes = dict(ours["mixes"])
    for title, mix in theirs["mixes"].items():
        if (_plain(title), mix) not in ((_plain(other), same) for other, same in mixes.items()):
            titles = chain([title], (f"{_plain(title)} ({number})" for number in count(2)))
            mixes[next(free for free in titles if free not in mixes)] = mix
    return ours | {"mixes": mixes}


JOINS: dict[str, Callable[[JsonObject, JsonObject], JsonObject]] = {
    "tables": lambda *both: max(both, key=lambda one: (one["when"], one["deal"])),
    "practice": _practice,
    "walkthroughs": _bookmark,
    "answers": lambda *both: max(both, key=lambda one: (one["solved"], bool(one["moves"]))),
    "mixes.json": _mixes,
    "preferences.json": lambda ours, theirs: theirs | ours,
    "copies": lambda ours, theirs: ours if any(ours["cards"].values()) else theirs,
}
