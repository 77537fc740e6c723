"""Limits on a search, and running a search a slice at a time."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Generator
from numbers import Integral, Real
from typing import TypeVar

from cards.core.errors import quote

ShouldStop = Callable[[], bool]


class BudgetExhausted(Exception):
    """The budget has run out."""


class Budget:
    """Counts the positions that a search examines, and ends it at the first limit it meets."""

    def __init__(
        self, seconds: float | None = None, nodes: int | None = None, stop: ShouldStop | None = None
    ) -> None:
        if seconds is not None and not (_is_a(seconds, Real) and seconds > 0):
            raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}")
        if nodes is not None and not (_is_a(nodes, Integral) and nodes > 0):
            raise ValueError(f"nodes must be a whole number from 1 up, not {quote(nodes)}")
        check_stop(stop)
        self.nodes = 0
        self._start_time = time.perf_counter()
        self._seconds, self._max_nodes, self._stop = seconds or math.inf, nodes, stop

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start_time

    @property
    def is_over(self) -> bool:
        return self.elapsed >= self._seconds or bool(self._stop and self._stop())

    def spend(self) -> None:
        """Count one position. Raises BudgetExhausted if a limit has been reached."""
        # The clock and `stop` are slow, so they are checked only at every eighth position.
        if self.nodes == self._max_nodes or (not self.nodes & 7 and self.is_over):
            raise BudgetExhausted
        self.nodes += 1


def check_stop(stop: object) -> None:
    if stop is not None and not callable(stop):
        raise ValueError(f"stop must be a function that says whether to stop, not {quote(stop)}")


def _is_a(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


# Slow work as a generator that yields often, so that a caller can do it a slice at a time.

Result = TypeVar("Result")
Incremental = Generator[None, None, Result]


def run_to_end(work: Incremental[Result]) -> Result:
    """Run incremental work without pausing, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result
