"""Rebuild seeds/deals: python benchmarks/catalogue.py [GAME ...]"""

from __future__ import annotations

import argparse
import csv
from collections import Counter
from dataclasses import astuple, fields

from joblib import Parallel, delayed

from cards.search.catalogue import FOLDER, SCALES, Entry, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(SCALES))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    for name in args.games:
        entries = Parallel(args.jobs)(delayed(measure)(name, n) for n in range(1, args.deals + 1))
        with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(field.name for field in fields(Entry))
            writer.writerows(map(astuple, entries))
        print(name, dict(Counter(entry.difficulty or str(entry.verdict) for entry in entries)))


if __name__ == "__main__":
    main()
