"""Test the stored puzzles' themes afresh, and add to any that are short: `make puzzles`.

Homework names a puzzle by its index and practice by its id, so none is ever moved or dropped.
"""

from __future__ import annotations

import csv
import sys
from collections import Counter
from collections.abc import Iterator

import cards
from cards.core.replay import replay
from cards.lessons.practice.puzzles import FOLDER, GENERATORS, PuzzleGenerator, pack, unpack
from cards.lessons.practice.records import PuzzleRow

FIRST = 2001  # past the catalogue, whose deals a reader may be playing
WANTED = {1: 15, 2: 5, 3: 2}  # of each theme, by level


def reclassified(name: str, part: PuzzleGenerator[cards.State], row: PuzzleRow) -> PuzzleRow:
    state = unpack(cards.deal(name, row.deal), row.path)
    if not (label := part.classify(state, row.target, len(row.solution.split()))):
        raise SystemExit(f"no theme of {name} is true of puzzle {row.id}")
    return row._replace(**label._asdict())


def found_in(
    name: str, part: PuzzleGenerator[cards.State], number: int, level: int
) -> Iterator[PuzzleRow]:
    """Along the deal's winning line."""
    moves = cards.solve(cards.deal(name, number), nodes=10_000).moves
    states = replay(cards.deal(name, number), moves)
    for at, state in enumerate(states):
        for target, line in part.find(state, level):
            if label := part.classify(state, target, len(line)):
                path, solution = pack(states, moves[:at]), " ".join(map(str, line))
                yield PuzzleRow(*label, label.theme, label.level, number, path, target, solution)


def more(
    name: str, part: PuzzleGenerator[cards.State], rows: list[PuzzleRow]
) -> Iterator[PuzzleRow]:
    wanted = Counter({(theme, level): n for theme in part.themes for level, n in WANTED.items()})
    short = wanted - Counter((row.theme, row.level) for row in rows)
    number = max((row.deal + 1 for row in rows), default=FIRST)
    while short:
        found = found_in(name, part, number, min(level for _, level in short))
        # One from a deal, so that no two are alike.
        if row := next((row for row in found if short[row.theme, row.level]), None):
            short -= Counter([(row.theme, row.level)])
            print(f"{name} {row.id}: {row.theme}, level {row.level}; {short.total()} to go")
            yield row
        number += 1


def store(name: str, rows: list[PuzzleRow]) -> None:
    with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([PuzzleRow._fields, *rows])


def mine(name: str) -> None:
    part = GENERATORS[name]
    rows = [reclassified(name, part, row) for row in cards.puzzles(name).rows]
    store(name, rows)
    for row in more(name, part, rows):
        rows.append(row)
        store(name, rows)  # so that a long search can be stopped, and carried on


if __name__ == "__main__":
    for game in sys.argv[1:] or GENERATORS:
        mine(game)
