"""The solver and hints in a reader's own games, on one core: `python -m benchmarks.own`."""

from __future__ import annotations

import argparse
import random
import resource
import time
from collections import Counter

import cards
from tests.own_games import EXAMPLES, define

FIRST = 10_001  # no weight was tuned on these deals
SECONDS = 5


def plain_search(deal: cards.Patience, most: int) -> int:
    """Depth first, for Black Hole alone, with the suits dropped. Gives the states that it saw."""
    piles = [[card.rank for card in pile] for pile in deal.piles]
    start = 1, (3,) * 17
    todo, seen = [start], {start}
    while todo and len(seen) < most:
        top, heights = todo.pop()
        if not any(heights):
            break
        for at, height in enumerate(heights):
            if height and ((rank := piles[at][height - 1]) - top) % 13 in (1, 12):
                child = rank, (*heights[:at], height - 1, *heights[at + 1 :])
                if child not in seen:
                    seen.add(child)
                    todo.append(child)
    return len(seen)


def speed(deals: range, most: int = 100_000) -> None:
    """The two take turns."""
    game, states, seconds = define("BlackHole"), Counter[str](), Counter[str]()
    searches = {
        "plain": lambda deal: plain_search(deal, most),
        "solve": lambda deal: cards.solve(deal, nodes=most).nodes,
    }
    for deal in map(game.deal, deals):
        for name, search in searches.items():
            began = time.process_time()
            states[name] += search(deal)
            seconds[name] += time.process_time() - began
    plain, ours = (states[name] / seconds[name] for name in searches)
    print(f"Black Hole: {ours:,.0f} states/s; plain {plain:,.0f}; ratio {ours / plain:.2f}")


def random_play(deals: range, longest_game: int = 300) -> None:
    """Steps a second of processor time, with the two games taking turns."""
    games = {"Cisco": "cisco", "Napoleon's Square": define("NapoleonsSquare")}
    steps, seconds = Counter[str](), Counter[str]()
    for number in deals:
        for name, game in games.items():
            state, choose = cards.deal(game, number), random.Random(number).choice
            began = time.process_time()
            for _ in range(longest_game):
                if not (moves := state.legal_moves()):
                    break
                state = state.step(choose(moves))
                steps[name] += 1
            seconds[name] += time.process_time() - began
    cisco, own = (steps[name] / seconds[name] for name in games)
    print(f"Napoleon's Square: {own:,.0f} steps/s; Cisco {cisco:,.0f}; ratio {own / cisco:.2f}")


def decided(name: str, deals: range) -> None:
    game = define(name)
    found = [cards.solve(game.deal(number), SECONDS) for number in deals]
    verdicts = Counter(str(each.verdict) for each in found)
    rate = sum(each.nodes for each in found) / sum(each.seconds for each in found)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{name}: {dict(verdicts)}; {rate:,.0f} states/s; peak so far {peak:.0f} MB", flush=True)


def hints(name: str, deals: range, longest_game: int = 300) -> None:
    kind, wins, longest = define(name), 0, 0.0
    for number in deals:
        game = cards.Game(kind.deal(number))
        for _ in range(longest_game):
            began = time.perf_counter()
            hint = cards.hint(game)
            longest = max(longest, time.perf_counter() - began)
            if not hint:
                break
            game.step(hint.move)
        wins += game.status == "won"
    print(f"{name}: hints win {wins} of {len(deals)}; longest {longest:.2f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["random", "speed", "decided", "hints"])
    parser.add_argument("--deals", type=int, default=100)
    given = parser.parse_args()
    numbers = range(FIRST, FIRST + given.deals)
    if "random" in given.parts:
        random_play(numbers)
    if "speed" in given.parts:
        speed(numbers[:40])
    for name in ("FreeCell", "BlackHole", "Golf") if "decided" in given.parts else ():
        decided(name, numbers)
    for name in EXAMPLES if "hints" in given.parts else ():
        hints(name, numbers if name == "BlackHole" else numbers[:3])
