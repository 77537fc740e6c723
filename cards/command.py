"""The `cards` command: open the book in JupyterLab, or copy it to a folder."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import cards
from cards.core import bundled
from cards.core.words import count

FIRST = "1-start-here.ipynb"
FOLDER = "patience-notebooks"


def copy_book(folder: Path) -> str:
    """Copy the notebooks that the folder lacks, and say what was done. None is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = 0, 0
    for source in sorted(bundled.NOTEBOOKS.glob("*.ipynb")):
        target, content = folder / source.name, source.read_bytes()
        try:
            file = target.open("xb")
        except FileExistsError:
            kept += 1
            continue
        try:
            with file:
                file.write(content)
        except BaseException:
            target.unlink()  # half a notebook would pass for the reader's own next time
            raise
        copied += 1
    return (
        f"Copied {count(copied, 'notebook')} to {folder}"
        + f"; left {kept} of yours alone" * bool(kept)
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cards",
        usage="cards [--folder DIR] [JupyterLab options]\n       cards notebooks DIR",
        description="Open the book of patience games in JupyterLab. 'cards notebooks DIR' only "
        "copies the book to DIR. Neither ever replaces a notebook that is there already.",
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
        _open_lab(folder, rest)
    return 0


def _open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    # A default URL, unlike a file to open, also gives the right address under --no-browser.
    options = [f"--LabApp.default_url=/lab/tree/{FIRST}", *options]
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]
