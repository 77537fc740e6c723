"""Where the library is running: in a checkout, installed, or in the browser edition."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol, cast

PACKAGE = Path(__file__).resolve().parent
# Notebooks and seeds are inside the package when it is installed, and beside it in a checkout.
_HOME = PACKAGE if (PACKAGE / "seeds").is_dir() else PACKAGE.parent

NOTEBOOKS = _HOME / "notebooks"
SEEDS = _HOME / "seeds"


def chapter_paths() -> list[Path]:
    """Return the book's chapters in order of number, which puts 10 after 9."""
    return sorted(NOTEBOOKS.glob("[0-9]*-*.ipynb"), key=lambda path: int(path.name.split("-")[0]))


class HostPage(Protocol):
    """The web page of the browser edition, which website/static/runtime.js provides.

    Python has one core there, no threads, and neither Pillow nor joblib.
    """

    address: str  # of the front page
    packs: str  # the address of the folder of card pictures
    sent: str  # the code in the link that led here

    def progress(self, title: str, done: int, total: int) -> None:
        """Show how far a long job has got."""

    def finished(self) -> None: ...


PAGE = cast(HostPage | None, sys.modules.get("patience_page"))


@contextmanager
def progress(page: HostPage, title: str, total: int) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar on the page while the block runs. Yields `report(done, total)`."""
    report = partial(page.progress, title)
    try:
        report(0, total)
        yield report
    finally:
        page.finished()
