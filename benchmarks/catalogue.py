"""Rebuild the catalogue of deals in seeds/deals."""

from __future__ import annotations

import csv
from collections import Counter
from dataclasses import astuple, fields

from joblib import Parallel, delayed
from searching import MAIN_GAMES, arguments

from cards.coach.catalogue import DIFFICULTIES, FOLDER, CatalogueEntry, measure
from cards.coach.survey import survey


def main() -> None:
    parser = arguments(__doc__, 1000, MAIN_GAMES)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    for name in args.games:
        entries = Parallel(args.jobs)(delayed(measure)(name, n) for n in range(1, args.deals + 1))
        with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(field.name for field in fields(CatalogueEntry))
            writer.writerows(map(astuple, entries))
        print(name, dict(Counter(str(entry.verdict) for entry in entries)))
        for difficulty in DIFFICULTIES:  # does the grade hold for a player who cannot peek?
            if deals := [entry.number for entry in entries if entry.difficulty == difficulty]:
                result = survey(name, "greedy", deals, progress=False, jobs=args.jobs)
                print(f"  {difficulty}: {result}", flush=True)


if __name__ == "__main__":
    main()
