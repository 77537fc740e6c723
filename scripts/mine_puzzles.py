"""Find the puzzles in numbered deals, and store them in seeds/puzzles: `make puzzles`."""

from __future__ import annotations

import csv
import sys
from collections import Counter
from itertools import count

import cards
from cards.core.registry import having, part_of
from cards.lessons.puzzles import FOLDER, Row, pack
from cards.search.detours import replay

FIRST = 2001  # past the catalogue, whose deals a reader may be playing
WANTED, FEWEST, MOST_ALIKE = 156, 25, 24  # in all; of each level; of one theme and level
APART = 5  # moves between two puzzles from one deal


def mine(name: str) -> list[Row]:
    part, rows, alike = part_of(name, "puzzles", "puzzles")[1], list[Row](), Counter()
    for number in count(FIRST):
        moves = cards.solve(cards.deal(name, number), nodes=10_000).moves
        states, last, targets = replay(cards.deal(name, number), moves), -APART, set()
        for at, state in enumerate(states):
            for found in part.find(state) if at >= last + APART else ():
                if alike[found[:2]] < MOST_ALIKE and (found.target or found.theme) not in targets:
                    solution = " ".join(map(str, found.solution))
                    rows.append(
                        Row(*found[:2], number, pack(states, moves[:at]), found.target, solution)
                    )
                    alike[found[:2]] += 1
                    targets.add(found.target or found.theme)
                    last = at
                    break
        levels = Counter(row.level for row in rows)
        if len(rows) >= WANTED and min(levels[1], levels[2], levels[3]) >= FEWEST:
            print(f"{name}: {len(rows)} from {number - FIRST + 1} deals;", sorted(alike.items()))
            return sorted(rows)
    raise AssertionError


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in sys.argv[1:] or having("puzzles"):
        found = mine(game)
        with (FOLDER / f"{game}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([Row._fields, *found])
