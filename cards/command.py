"""The `cards` command: open the book in JupyterLab, or copy it to a folder."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import cards
from cards.core import bundled
from cards.launch.chapters import copy_book

FIRST = "1-start-here.ipynb"
FOLDER = "patience-notebooks"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cards",
        usage="cards [--folder DIR] [--no-wake] [JupyterLab options]\n       cards notebooks DIR",
        description="Open the book of patience games in JupyterLab. 'cards notebooks DIR' only "
        "copies the book to DIR. Neither ever replaces a notebook that you have edited.",
        epilog="Other options go to JupyterLab, for example: cards --no-browser --port=8890",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cards {cards.__version__}")
    parser.add_argument(
        "--folder",
        type=Path,
        metavar="DIR",
        help=f"where to keep your copy (default: ~/{FOLDER}; in a checkout, its own notebooks)",
    )
    parser.add_argument(
        "--no-wake", action="store_true", help="run no chapter until its button is pressed"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    only_copy = rest[:1] == ["notebooks"]
    if only_copy and (len(rest) != 2 or rest[1].startswith("-")):
        parser.error("'cards notebooks' takes one folder to copy the book to")
    if rest and not only_copy and not rest[0].startswith("-"):
        parser.error(f"there is no command {rest[0]!r}; did you mean 'cards notebooks DIR'?")
    folder = Path(rest[1]) if only_copy else options.folder
    if folder is None and bundled.IN_CHECKOUT:
        folder = bundled.NOTEBOOKS
    else:
        folder = Path(os.path.expanduser(folder or Path.home() / FOLDER)).resolve()
        try:
            print(copy_book(folder), flush=True)
        except OSError as error:
            print(f"cards: cannot copy the book to {folder}: {error.strerror}", file=sys.stderr)
            return 1
    if not only_copy:
        _open_lab(folder, rest, not options.no_wake)
    return 0


def _open_lab(folder: Path, options: list[str], wake: bool) -> None:
    from cards.launch.server import open_lab  # slow to load

    open_lab(folder, FIRST, options, wake)
