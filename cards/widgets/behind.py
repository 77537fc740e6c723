"""Slow work that must not hold up a click."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Errand:
    """One job at a time on a thread. Starting another, or cancelling, silences the last.

    Answers arrive on the kernel's own thread, since drawing from two threads loses commands.
    With no event loop, as in a script, the job is done at once.
    """

    def __init__(self, guard: Callable[[Callable[..., object]], Callable[..., None]]) -> None:
        self._guard = guard
        self._stop = threading.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def cancel(self) -> None:
        self._stop.set()

    def start(
        self, work: Callable[[Callable[[], bool]], Result], done: Callable[[Result], object]
    ) -> None:
        """`work` gets a function that says when to give up."""
        self.cancel()
        stop = self._stop = threading.Event()
        self._loop = kernel_loop()
        answer: Future[Result] = Future()

        def run() -> None:
            try:
                answer.set_result(work(stop.is_set))
            except Exception as error:
                answer.set_exception(error)
            self.call_back(lambda: stop.is_set() or done(answer.result()))

        if self._loop:
            threading.Thread(target=run, daemon=True).start()
        else:
            run()

    def call_back(self, action: Callable[[], object]) -> None:
        """From the job's thread, have the kernel's thread do something."""
        if self._loop is None:
            self._guard(action)()
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._guard(action))


class Ticker:
    """Calls `tick` every so often until stopped. It does nothing where there is no event loop."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self._tick = tick
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, seconds: float) -> None:
        def beat() -> None:
            self.start(seconds)
            self._tick()

        self.stop()
        if loop := kernel_loop():
            self._timer = loop.call_later(seconds, beat)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
