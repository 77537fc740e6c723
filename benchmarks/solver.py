"""The solver's speed on one core. With --limits: its overrun and memory when it cannot finish."""

from __future__ import annotations

import time
from collections import Counter
from itertools import pairwise
from statistics import median

from searching import MAIN_GAMES, arguments, machine

import cards
from cards.coach.solver import Verdict, solve

HARD = {"crescent": 10, "gargantua": 1}  # deals that keep the solver busy


def speed(game: str, deals: int, seconds: float) -> None:
    results = [solve(cards.deal(game, number), seconds) for number in range(1, deals + 1)]
    decided = [found.seconds for found in results if found.verdict != Verdict.UNKNOWN]
    lengths = [len(found.moves) for found in results if found.moves] or [0]
    rate = sum(found.nodes for found in results) / sum(found.seconds for found in results)
    print(
        f"{game}: decided {sum(took <= 1 for took in decided) / deals:.1%} in 1 s,",
        f"{len(decided) / deals:.1%} in {seconds:g} s;",
        f"median {1000 * median(found.seconds for found in results):.0f} ms;",
        f"{rate:,.0f} nodes/s; moves median {median(lengths):.0f}, most {max(lengths)};",
        dict(Counter(str(found.verdict) for found in results)),
        flush=True,
    )


def limits(game: str, number: int, seconds: float) -> None:
    import resource  # not on Windows; ru_maxrss is in kB on Linux

    polls = [time.perf_counter()]
    found = solve(
        cards.deal(game, number), seconds, stop=lambda: bool(polls.append(time.perf_counter()))
    )
    took, waits = time.perf_counter() - polls[0], [b - a for a, b in pairwise(polls)]
    print(
        f"{game} {number}, limit {seconds:g} s: {found.verdict} after {took:.3f} s;",
        f"peak so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB;",
        f"stop polled every {1000 * median(waits):.1f} ms, at worst {1000 * max(waits):.0f} ms",
        flush=True,
    )


def main() -> None:
    parser = arguments(__doc__, 1000, MAIN_GAMES)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--limits", action="store_true")
    args = parser.parse_args()
    print(machine())
    if args.limits:
        for seconds in (0.1, 1, 5, 60):
            for game, number in HARD.items():
                limits(game, number, seconds)
    else:
        for game in args.games:
            speed(game, args.deals, args.seconds)


if __name__ == "__main__":
    main()
