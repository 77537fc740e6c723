"""How long Run All takes in each notebook, and Game.load: `python -m benchmarks.book`."""

from __future__ import annotations

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import cards
from cards.core.bundled import NOTEBOOKS
from tests.browser.lab import Lab
from tests.browser.server import Server, chromium


def loading(folder: Path) -> None:
    shuttle = cards.sketch("game: cisco\n1: 8H 7S\n2: 8D")
    for moves in (1_000, 10_000, 100_000):
        game = cards.Game(shuttle)
        game.step_all(["1>2", "2>1"] * (moves // 2))
        game.save(folder / "long.json")
        start = time.perf_counter()
        cards.Game.load(folder / "long.json")
        print(f"load {moves:,} moves: {time.perf_counter() - start:.3f} s")


def run_all(folder: Path) -> None:
    with Server(folder) as server, chromium() as browser:
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            times = []
            for _ in range(3):
                shutil.copy(path, server.folder)
                lab = Lab(browser, server)
                lab.open(path.name)
                start = time.perf_counter()
                lab.command("notebook:run-all-cells")
                lab.settle(0)
                times.append(time.perf_counter() - start)
                lab.close()
            print(f"Run All, {path.stem}: {statistics.median(times):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        loading(Path(scratch))
        run_all(Path(scratch))
