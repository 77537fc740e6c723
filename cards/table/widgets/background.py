"""Work that goes on between clicks, on the kernel's event loop. There is never a second thread."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Any

from cards.coach.budget import Budget, Incremental, Result

# The shortest pause between time slices, in seconds. The real pause may be longer: the timer on
# Windows ticks every 15.6 ms.
MIN_PAUSE = 0.001
# Each slice lasts WORK_RATIO times as long as the pause before it, so that a coarse timer does not
# starve the work, but never more than LONGEST_SLICE seconds.
WORK_RATIO, LONGEST_SLICE = 3, 0.05
PAUSE_AFTER_INPUT = 0.25  # seconds for which all jobs wait after a click or a key

Guard = Callable[[Callable[..., object]], Callable[..., None]]


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Job:
    """Runs one generator at a time, in short time slices, so that clicks are still handled.

    Starting another generator cancels the current one. With no event loop, as in a script, `start`
    runs it to the end at once.
    """

    _not_before = 0.0  # shared by all jobs

    def __init__(self, guard: Guard) -> None:
        self._slice = guard(self._run_slice)
        self._current: tuple[Incremental[Any], Callable[[Any], object]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.worked = 0.0  # seconds spent on the current work, not counting the pauses
        self._paused_since = 0.0

    @classmethod
    def pause_all(cls) -> None:
        """Hold back every job briefly, so that the reader's input is answered first."""
        cls._not_before = perf_counter() + PAUSE_AFTER_INPUT

    @property
    def running(self) -> bool:
        return self._current is not None

    def budget(self, seconds: float) -> Budget:
        """A budget of `seconds` of work. The pauses between slices do not count."""
        return Budget(stop=lambda: self.worked >= seconds)

    def start(self, work: Incremental[Result], done: Callable[[Result], object]) -> None:
        """Run `work`, and call `done` with its result."""
        self.cancel()
        self._current, self.worked = (work, done), 0.0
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
            self._current = None  # stays None if the work finishes or raises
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
            self._current, self.worked = (work, done), self.worked + perf_counter() - began
        self._schedule()


class Ticker:
    """Calls `tick` at an interval until stopped. It does nothing without an event loop."""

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
