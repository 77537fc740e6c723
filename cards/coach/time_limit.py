"""A time limit for a reader's code.

It works by tracing, because Python in the browser has neither threads nor signals.
"""

from __future__ import annotations

import dis
import math
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

# Code that sleeps uses no processor time, so it is stopped after this many times the limit.
WALL_CLOCK_FACTOR = 20
_RAISE = dis.opmap["RAISE_VARARGS"]


def _is_library(frame: FrameType | None) -> bool:
    return frame is None or str(frame.f_globals.get("__name__")).startswith("cards.")


@lru_cache(256)
def _has_self_jump(code: CodeType) -> bool:
    """Whether code has a jump to itself, as `while True: pass` does. That fires no line event."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def is_raised_by_code(interrupt: KeyboardInterrupt) -> bool:
    """Whether an interrupt came from a `raise` statement, rather than from the keyboard."""
    last = interrupt.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return last is not None and last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE


class TimeLimitExceeded(BaseException):
    """Code has run for too long. This is a BaseException, so `except Exception` misses it."""


class ExecutionLimit:
    """Calls a function, and raises TimeLimitExceeded once it has run too many lines or seconds.

    The seconds are processor time, so a busy machine does not count against the function. The limit
    cannot end one long call into C, such as time.sleep.
    """

    def __init__(self, lines: float = math.inf, seconds: float = math.inf) -> None:
        self._lines, self._seconds = lines, seconds
        self._lines_left, self._wall_start, self._cpu_start = lines, math.inf, math.inf
        self._is_running = False

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._lines_left, self._wall_start, self._cpu_start = (
            self._lines,
            time.perf_counter(),
            time.process_time(),
        )
        earlier, self._is_running = sys.gettrace(), True
        sys.settrace(self._trace)
        try:
            return function(*arguments)
        except KeyboardInterrupt:  # the only way to end a long call that uses no processor time
            if time.perf_counter() - self._wall_start > self._seconds:
                raise TimeLimitExceeded from None
            raise
        finally:
            self._is_running = False
            sys.settrace(earlier)
            if self._is_exceeded():  # this overrides the function's result or exception
                raise TimeLimitExceeded from None

    def _is_exceeded(self) -> bool:
        waited = time.perf_counter() - self._wall_start  # the quicker clock to read, at every line
        return self._lines_left < 0 or (
            waited > self._seconds
            and max(time.process_time() - self._cpu_start, waited / WALL_CLOCK_FACTOR)
            > self._seconds
        )

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        self._lines_left -= 1
        if event not in ("return", "exception") and self._is_exceeded():
            raise TimeLimitExceeded(_OnDiscard(self._resume))
        if event == "call":
            if _is_library(frame):  # tracing its calls is enough, and much faster
                return None
            frame.f_trace_opcodes = _has_self_jump(frame.f_code)
        return self._trace

    def _resume(self, frame: FrameType | None) -> None:
        """Resume tracing. Python stops when a tracer raises, and a bare `except:` may loop on."""
        if self._is_running and frame:
            frame.f_trace = self._trace
            sys.settrace(self._trace)


class _OnDiscard:
    """An exception's argument. When the exception is discarded, it reports the catching frame."""

    def __init__(self, callback: Callable[[FrameType | None], None]) -> None:
        self._callback = callback

    def __del__(self) -> None:
        self._callback(sys._getframe().f_back)
