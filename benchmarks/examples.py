"""The solver and hints in the games of notebooks/examples: `python -m benchmarks.examples`.

Every time is the processor's, and not the clock's.
"""

from __future__ import annotations

import argparse
import resource
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, takewhile
from statistics import fmean

import cards
from benchmarks.own import FIRST
from cards.coach.budget import Budget, BudgetExhausted, ShouldStop
from cards.coach.engine import MAX_WIDTH, Search
from cards.coach.solver import DEFAULT_SECONDS
from cards.core.move import Move
from tests.more_games.test_examples import GAMES

LONGEST_GAME = 1_000
NO_LIMIT = 10**12  # nodes, in place of the default limit by the clock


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


def follow_hint(game: cards.Game) -> Move | None:
    """Unlike `players.hinted`, this also finds the reason, as the table does."""
    hint = cards.hint(game)
    return hint.move if hint else None


def hints(name: str, deals: range) -> set[int]:
    """Compare the hints with the greedy player. Returns the deals that the hints won."""
    hinted = [play(GAMES[name].deal(n), follow_hint) for n in deals]
    greedy = [
        play(GAMES[name].deal(n), lambda game: cards.players.greedy(game.state)) for n in deals
    ]
    for player, games in ("greedy", greedy), ("hinted", hinted):
        left = [left for left, _ in games]
        print(f"{name}, {player}: won {left.count(0)} of {len(deals)}; {fmean(left):.1f} left")
    print(f"{name}: longest hint {max(seconds for _, seconds in hinted):.2f} s", flush=True)
    return {number for number, (left, _) in zip(deals, hinted, strict=True) if not left}


def stop_after(seconds: float) -> ShouldStop:
    end = time.process_time() + seconds
    return lambda: time.process_time() > end


def solves(deal: cards.State, seconds: float, order: str | None = None) -> bool:
    found = cards.solve(deal, nodes=NO_LIMIT, stop=stop_after(seconds), order=order)
    return found.verdict != "unknown"


def beams(search: Search) -> Iterator[None]:
    width = float(search.model.width)
    for seed in takewhile(lambda _: not search.won, count()):
        yield from search.beam(round(width), seed)
        width = min(width * search.model.growth, MAX_WIDTH)


def decides_alone(deal: cards.State, seconds: float) -> Iterator[bool]:
    """Whether each kind of search that `solve` mixes decides a deal, and then each plain order."""
    for kind in beams, Search.depth_first, Search.exhaustive:
        search = Search(deal, Budget(stop=stop_after(seconds)))
        with suppress(BudgetExhausted):
            deque(kind(search), maxlen=0)
        yield search.won or search.lost
    for order in "depth", "breadth":
        yield solves(deal, seconds, order)


def solver(name: str, deals: range, seconds: float, won_by_hints: set[int]) -> None:
    """Does `solve` decide the deals that the hints win, or one search decides in a third?"""
    deal = GAMES[name].deal
    ours = {n for n in deals if solves(deal(n), seconds)}
    easy = {n for n in deals if n in won_by_hints or any(decides_alone(deal(n), seconds / 3))}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"{name}: solve decides {len(ours)} of {len(deals)},",
        f"and {len(ours & easy)} of the {len(easy)} easy ones; missed {sorted(easy - ours)};",
        f"peak so far {peak:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first", type=int, default=FIRST)
    parser.add_argument("--seconds", type=float, default=DEFAULT_SECONDS, help="for the solver")
    parser.add_argument("--only-hints", action="store_true")
    given = parser.parse_args()
    numbers = range(given.first, given.first + given.deals)
    for name in given.games:
        won = hints(name, numbers)
        if not given.only_hints:
            solver(name, numbers, given.seconds, won)
