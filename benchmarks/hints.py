"""Follow hints from the deal on one core, timing each hint and the two checks after each click."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any

from searching import MAIN_GAMES, arguments, machine

import cards
from cards.coach.hints import hint
from cards.coach.stuck import finishing_moves, only_shuttles
from tests.support import wander

FIRST = 20_001  # well past every deal used in tuning


def follow(name: str, deals: range, bare: bool, stray: int) -> None:
    times, wins, revisits = defaultdict[str, list[float]](list), 0, 0

    def timed(function: Callable[[Any], Any], position: object) -> Any:
        began = time.perf_counter()
        answer = function(position)
        times[function.__name__].append(1000 * (time.perf_counter() - began))
        return answer

    for number in deals:
        game = wander(cards.deal(name, number), stray, number)
        seen = set(game.states)
        while tip := timed(hint, game.state if bare else game):
            game.step(tip.move)
            timed(only_shuttles, game.state)
            timed(finishing_moves, game.state)
            if game.state in seen:
                revisits += 1
                break
            seen.add(game.state)
        wins += game.status == "won"
    print(f"{name}: won {wins} of {len(deals)}; {revisits} came back to a position")
    for what, taken in times.items():
        print(f"  {what}: median {median(taken):.2f} ms, longest {max(taken):.0f} ms", flush=True)


def main() -> None:
    parser = arguments(__doc__, 200, MAIN_GAMES)
    parser.add_argument("--bare", action="store_true", help="ask with the state, not the Game")
    parser.add_argument("--stray", type=int, default=0, help="begin with this many random moves")
    args = parser.parse_args()
    print(machine())
    for name in args.games:
        follow(name, range(FIRST, FIRST + args.deals), args.bare, args.stray)


if __name__ == "__main__":
    main()
