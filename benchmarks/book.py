"""Run All in each notebook, Game.load and mark_class: `python -m benchmarks.book`."""

from __future__ import annotations

import csv
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import cards
from cards.environment import chapter_paths
from cards.lessons.answer_lines import SubmittedAnswer, key_of, write_line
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


def marking(folder: Path) -> None:
    """Five puzzles. Half of the answers are right, and the rest are six moves at random."""
    week, chance = cards.puzzles("cisco")[:5], random.Random(0)

    def attempt(puzzle: cards.Exercise) -> SubmittedAnswer:
        game = cards.Game(puzzle.state)
        if chance.random() < 0.5:
            game.step_all(puzzle.answer())
        else:
            while len(game.history) < 6 and (moves := game.state.legal_moves()):
                game.step(chance.choice(moves))
        return SubmittedAnswer(key_of(puzzle), " ".join(map(str, game.history)))

    for size in (300, 3_000):
        rows = [(f"Student {n}", write_line(map(attempt, week))) for n in range(size)]
        with open(path := folder / "class.csv", "w", newline="") as file:
            csv.writer(file).writerows([("Name", "Line"), *rows])
        start = time.perf_counter()
        cards.mark_class(week, path)._repr_html_()
        print(f"mark and show a class of {size:,}: {time.perf_counter() - start:.2f} s")


def run_all(folder: Path) -> None:
    with Server(folder) as server, chromium() as browser:
        for path in chapter_paths():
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
        marking(Path(scratch))
        run_all(Path(scratch))
