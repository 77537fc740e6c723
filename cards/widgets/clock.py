"""A table's optional time limit."""

from __future__ import annotations

import math
from collections.abc import Callable
from time import monotonic

from cards.widgets.background import Ticker


class Clock:
    """It starts with the first move, and calls `tick` every second while it runs."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self._ticker = Ticker(tick)
        self.reset(None)

    def reset(self, minutes: float | None) -> None:
        if minutes is not None and (type(minutes) not in (int, float) or not 0 < minutes <= 1e9):
            raise ValueError(
                f"minutes is a number above 0 and up to 1e9, or None for no limit, not {minutes!r}"
            )
        self.minutes = minutes
        self._spent = 0.0
        self._since: float | None = None
        self._ticker.stop()

    def run(self, running: bool) -> None:
        if running and self.minutes and self._since is None:
            self._since = monotonic()
            self._ticker.start(1)
        elif not running and self._since is not None:
            self._spent, self._since = self._spent + monotonic() - self._since, None
            self._ticker.stop()

    def catch_up(self, seconds: float) -> None:
        """A game that is taken up again has had this long already."""
        self._spent += max(seconds - self.spent, 0)

    @property
    def spent(self) -> float:
        return self._spent + (0 if self._since is None else monotonic() - self._since)

    @property
    def seconds_left(self) -> float:
        return max(self.minutes * 60 - self.spent, 0) if self.minutes else math.inf

    def __str__(self) -> str:
        return (
            "{}:{:02} left".format(*divmod(math.ceil(self.seconds_left), 60))
            if self.minutes
            else ""
        )
