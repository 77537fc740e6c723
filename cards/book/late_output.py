"""A cell's output that is worked out between clicks, after the cell has ended."""

from __future__ import annotations

import os
from collections.abc import Callable
from html import escape

from cards.coach.budget import Incremental
from cards.table.widgets.background import Job, kernel_loop

UPDATES = 50  # of a progress bar, since each makes the page render the output again


def is_watched() -> bool:
    """False in a script, and where outputs are being stored, which turns progress bars off."""
    return bool(kernel_loop()) and os.environ.get("TQDM_DISABLE") != "1"


class LateOutput:
    """Shows progress, and then the result. Only one works at a time: a later one stops it."""

    _latest: LateOutput | None = None

    def __init__(self) -> None:
        from IPython.display import display  # slow to load

        self._job = Job(self._guarded)
        self._handle = display({"text/plain": "Measuring…"}, raw=True, display_id=True)

    def start(self, work: Incremental[object]) -> None:
        earlier, LateOutput._latest = LateOutput._latest, self
        if earlier and earlier._job.running:
            earlier._job.cancel()
            earlier._say("Stopped for a later measurement.")
        self._job.start(work, self._handle.update)

    def show_progress(self, title: str, done: int, total: int) -> None:
        if (done - 1) % max(total // UPDATES, 1) == 0:
            bar = f'<progress aria-label="Deals played" value="{done}" max="{total}"></progress> '
            self._say(f"{title}: {done} of {total} deals. You can read or play meanwhile.", bar)

    def _say(self, words: str, bar: str = "") -> None:
        self._handle.update({"text/plain": words, "text/html": bar + escape(words)}, raw=True)

    def _guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        """The event loop would only log an exception."""

        def run() -> None:
            try:
                handler()
            except Exception as error:
                self._say(f"{type(error).__name__}: {error}")

        return run
