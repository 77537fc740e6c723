"""The solver and hints in the games of notebooks/examples: `python -m benchmarks.examples`.

Searches are limited by nodes, and hints are timed by the processor, not by the clock.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable

import cards
from benchmarks.own import FIRST
from cards.core.move import Move
from tests.more_games.test_examples import GAMES

LONGEST_GAME = 1_000


def play(deal: cards.State, player: Callable[[cards.Game], Move | None]) -> tuple[int, float]:
    """The cards that a player leaves, and the longest that it took over a move."""
    game, longest = cards.Game(deal), 0.0
    while game.status == "playing" and len(game.history) < LONGEST_GAME:
        began = time.process_time()
        move = player(game)
        longest = max(longest, time.process_time() - began)
        if not move:
            break
        game.step(move)
    left = len([*deal.all_cards()]) - len(game.state.cards_out())
    return 0 if game.status == "won" else left, longest


def hints(name: str, deals: range) -> set[int]:
    """Compare the hints with the greedy player. Returns the deals that the hints won."""
    greedy = [
        play(GAMES[name].deal(n), lambda game: cards.players.greedy(game.state)) for n in deals
    ]
    hinted = [play(GAMES[name].deal(n), cards.players.hinted) for n in deals]
    for player, games in ("greedy", greedy), ("hinted", hinted):
        left = [left for left, _ in games]
        print(f"{name}, {player}: won {left.count(0)} of {len(deals)}; cards left {left}")
    print(f"{name}: longest hint {max(seconds for _, seconds in hinted):.2f} s", flush=True)
    return {number for number, (left, _) in zip(deals, hinted, strict=True) if not left}


def solver(name: str, deals: range, nodes: int, won_by_hints: set[int]) -> None:
    """Does `solve` decide the deals that the hints win, or one order decides with a third?"""

    def decided(nodes: int, order: str | None = None) -> set[int]:
        found = {n: cards.solve(GAMES[name].deal(n), nodes=nodes, order=order) for n in deals}
        return {number for number in deals if found[number].verdict != "unknown"}

    ours = decided(nodes)
    easy = won_by_hints | decided(nodes // 3, "depth") | decided(nodes // 3, "breadth")
    print(
        f"{name}: solve decides {len(ours)} of {len(deals)},",
        f"and {len(ours & easy)} of the {len(easy)} easy ones; missed {sorted(easy - ours)}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=100_000, help="for the solver")
    parser.add_argument("--only", choices=["hints", "solver"])
    given = parser.parse_args()
    numbers = range(FIRST, FIRST + given.deals)
    for name in given.games:
        won = hints(name, numbers) if given.only != "solver" else set()
        if given.only != "hints":
            solver(name, numbers, given.nodes, won)
