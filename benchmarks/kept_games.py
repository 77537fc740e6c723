"""How the table copes with many kept games: `python -m benchmarks.kept_games`."""

from __future__ import annotations

import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import cards
from cards.table.controller import Controller
from cards.table.storage.game_store import COARSEST_CLOCK
from tests.support import CISCO_ENDING, control, wander

SIZES, RUNS, MOVES = (2000, 20_000), 5, 20


def keep_games(size: int) -> None:
    """Fill the data folder with deals of Cisco, each with some random moves."""
    for number in range(100, 100 + size):
        game = wander(cards.deal("cisco", number), MOVES, number)
        Controller(cards.Game(game.opening)).play(game.history, "benchmark")


def measure(folder: str) -> dict[str, float]:
    """Processor milliseconds for each step of a visit, in a process that has read no game yet."""
    with tempfile.TemporaryDirectory() as empty:  # load the modules and the pack
        os.environ["CARDS_DATA_DIR"] = empty
        cards.play("cisco", 7).board.act()
        cards.my_games()
    os.environ["CARDS_DATA_DIR"] = folder
    times = {}

    def timed(what: str, action: Callable[[], object]) -> object:
        start = time.process_time()
        result = action()
        times[what] = 1000 * (time.process_time() - start)
        return result

    timed("open a table", lambda: cards.play("cisco", 100))
    timed("move, and keep it", cards.play("cisco", 7).board.act)
    games = timed("My games, the first time", cards.my_games)
    timed("My games again", cards.my_games)
    timed("delete", control(games, "Delete").click)
    timed("win, and compare it", cards.play(cards.parse(CISCO_ENDING)).board.finish)
    control(cards.my_games(), "Delete").click()
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for size in SIZES:
            os.environ["CARDS_DATA_DIR"] = f"{home}/{size}"
            keep_games(size)
        time.sleep(COARSEST_CLOCK)
        found: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as kernels:
            for size in SIZES * RUNS:
                for what, took in kernels.submit(measure, f"{home}/{size}").result().items():
                    found[what][size].append(took)
    for what, by_size in found.items():
        few, many = (statistics.median(by_size[size]) for size in SIZES)
        print(f"{what}: {few:.0f} ms, then {many:.0f} ms ({many / few:.1f}x)")
