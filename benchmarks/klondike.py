"""An outside check: Klondike, draw three, against Blake and Gent's 81.945% winnable."""

from __future__ import annotations

import sys
from collections import Counter

from searching import arguments, machine

import cards
from cards.coach.results import wilson
from cards.coach.solver import Verdict, solve

PUBLISHED = 0.81945  # ± 0.00084; "The Winnability of Klondike Solitaire...", arXiv:1906.12314


def main() -> None:
    parser = arguments(__doc__, 500, None)
    parser.add_argument("--seconds", type=float, default=5)
    args = parser.parse_args()
    deals = (cards.deal("klondike", number, draw=3) for number in range(1, args.deals + 1))
    tally = Counter(solve(state, args.seconds).verdict for state in deals)
    won, most = tally[Verdict.WINNABLE], args.deals - tally[Verdict.UNWINNABLE]
    low, high = wilson(won, args.deals)[0], wilson(most, args.deals)[1]
    print(machine())
    print(", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict))
    print(f"won {won / args.deals:.1%}; won or unknown {most / args.deals:.1%}")
    print(f"with 95% sampling error {low:.1%} to {high:.1%}; published {PUBLISHED:.3%}")
    if not low <= PUBLISHED <= high:
        sys.exit("The published figure is outside our range.")


if __name__ == "__main__":
    main()
