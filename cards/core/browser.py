"""All that the library knows of the browser edition, whose side is web/static/runtime.js.

There `PAGE` is set, and Python has one core, no threads, and neither Pillow nor joblib.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, cast


class Page(Protocol):
    address: str  # of the front page
    packs: str  # the address of the folder of card pictures
    sent: str  # the code in the link that led here

    def progress(self, title: str, done: int, total: int) -> bool:
        """Show how far a long job has got. False if the reader has pressed Stop."""

    def finished(self) -> None: ...


PAGE = cast(Page | None, sys.modules.get("patience_page"))


@contextmanager
def progress(page: Page, title: str, total: int) -> Iterator[Callable[[int, int], None]]:
    """A browser cannot interrupt Python, so Stop takes effect at the next report."""

    def report(done: int, total: int) -> None:
        if not page.progress(title, done, total):
            raise KeyboardInterrupt

    try:
        report(0, total)
        yield report
    finally:
        page.finished()
