"""Work that goes on between clicks, on the kernel's event loop. There is never a second thread."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Any

from cards.coach.budget import Budget, Incremental, Result

MIN_PAUSE = 0.001  # seconds between slices, if the timer is so fine: Windows's ticks every 15.6 ms
WORK_RATIO, LONGEST_SLICE = 3, 0.05  # a slice is so many times the rest that came before it
PAUSE_AFTER_INPUT = 0.25  # seconds without work after the reader does something

Guard = Callable[[Callable[..., object]], Callable[..., None]]


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Job:
    """One piece of work at a time, in short slices. Starting another, or cancelling, drops it.

    With no event loop, as in a script, the work is done at once.
    """

    _not_before = 0.0  # shared by all jobs

    def __init__(self, guard: Guard) -> None:
        self._slice = guard(self._run_slice)
        self._current: tuple[Incremental[Any], Callable[[Any], object]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._worked = self._paused_since = 0.0

    @classmethod
    def pause_all(cls) -> None:
        cls._not_before = perf_counter() + PAUSE_AFTER_INPUT

    @property
    def running(self) -> bool:
        return self._current is not None

    def budget(self, seconds: float) -> Budget:
        """So many seconds of this job's own time, however long it has to wait between slices."""
        return Budget(stop=lambda: self._worked >= seconds)

    def start(self, work: Incremental[Result], done: Callable[[Result], object]) -> None:
        self.cancel()
        self._current, self._worked = (work, done), 0.0
        self._schedule()
        while self._current and not self._timer:
            self._slice()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._current and (loop := kernel_loop()):
            loop.call_later(
                PAUSE_AFTER_INPUT, self._current[0].close
            )  # freeing a large search takes time
        self._current = self._timer = None

    def _schedule(self) -> None:
        self._paused_since = max(perf_counter(), Job._not_before)
        if loop := kernel_loop():
            self._timer = loop.call_later(
                max(MIN_PAUSE, Job._not_before - perf_counter()), self._slice
            )

    def _run_slice(self) -> None:
        assert self._current is not None
        (work, done), began = self._current, perf_counter()
        if not self._timer or began >= Job._not_before:
            self._current = None  # which it stays if the work ends, or fails
            until = began + min(
                WORK_RATIO * max(began - self._paused_since, MIN_PAUSE), LONGEST_SLICE
            )
            try:
                next(work)
                while perf_counter() < until:
                    next(work)
            except StopIteration as end:
                done(end.value)
                return
            self._current, self._worked = (work, done), self._worked + perf_counter() - began
        self._schedule()


class Ticker:
    """Calls `tick` every so often until stopped. It does nothing where there is no event loop."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self._tick = tick
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, seconds: float) -> None:
        def repeat() -> None:
            self.start(seconds)
            self._tick()

        self.stop()
        if loop := kernel_loop():
            self._timer = loop.call_later(seconds, repeat)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
