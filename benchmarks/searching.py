"""What the search benchmarks share."""

from __future__ import annotations

import argparse
import os
import platform
import shlex
import sys
from pathlib import Path

from cards.coach.results import Survey, store
from cards.coach.survey import survey

MAIN_GAMES = ["cisco", "crescent", "criss-cross"]
FIRST = 20_001  # of the stored surveys: no tuning may use these deals


def arguments(about: str | None, deals: int, games: list[str] | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    if games:
        parser.add_argument("games", nargs="*", default=games)
    parser.add_argument("--deals", type=int, default=deals, help="how many deals to play")
    return parser


def machine() -> str:
    return f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"


def command() -> str:
    return shlex.join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:]])


def survey_and_store(game: str, player: str, deals: int, jobs: int) -> Survey:
    numbers = range(FIRST, FIRST + deals)
    result = survey(game, player, numbers, progress=sys.stderr.isatty(), jobs=jobs)
    store(result, command())
    print(result, flush=True)
    return result
