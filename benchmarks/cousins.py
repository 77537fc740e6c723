"""Is Cisco much harder than the two games called Milligan Yukon?

Surveys both on the deals of Cisco's stored surveys, which benchmarks/odds.py makes.
"""

from __future__ import annotations

import argparse
import math

from searching import survey_and_store

from cards.coach.results import Survey, stored_surveys


def lead(first: Survey, second: Survey) -> tuple[float, float, float]:
    """The first's win rate less the second's, with Newcombe's 95% interval."""
    (low1, high1), (low2, high2) = first.interval, second.interval
    gap = first.rate - second.rate
    below = math.hypot(first.rate - low1, high2 - second.rate)
    return gap, gap - below, gap + math.hypot(high1 - first.rate, second.rate - low2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", nargs="+", default=["greedy", "all-seeing", "hinted"])
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    ciscos = {found.player: found for found in stored_surveys() if found.game == "cisco"}
    for player in args.players:
        for game in ("milligan-yukon", "lexington-harp"):
            cousin = survey_and_store(game, player, ciscos[player].played, args.jobs)
            gap, low, high = (100 * share for share in lead(ciscos[player], cousin))
            print(f"  Cisco less this: {gap:+.1f} points ({low:+.1f} to {high:+.1f})", flush=True)


if __name__ == "__main__":
    main()
