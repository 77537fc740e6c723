"""Watching a reader's code as it runs, with no thread or signal, since the browser has neither."""

from __future__ import annotations

import dis
import math
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

LONGEST_WAIT = 20  # times the limit, by the wall clock: code that sleeps uses no processor time
_RAISE = dis.opmap["RAISE_VARARGS"]


def _is_ours(frame: FrameType | None) -> bool:
    return frame is None or str(frame.f_globals.get("__name__")).startswith("cards.")


@lru_cache(256)
def _spins(code: CodeType) -> bool:
    """`while True: pass`, on one line, jumps to itself and so never begins a line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def is_raised_by_code(interrupt: KeyboardInterrupt) -> bool:
    """Whether it began at a `raise`. One from the keyboard arrives at some other instruction."""
    last = interrupt.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return last is not None and last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE


class TimeLimitExceeded(BaseException):
    """Code has run for too long. It is no Exception, so that `except Exception` lets it by."""


class ExecutionLimit:
    """Calls a function, and raises Overrun once it has run so many lines, or for so long.

    Seconds are the processor's, so a busy machine costs it nothing.
    It cannot end one long call into C, such as time.sleep.
    """

    def __init__(self, lines: float = math.inf, seconds: float = math.inf) -> None:
        self._lines, self._seconds = lines, seconds
        self._left, self._began, self._used = lines, math.inf, math.inf
        self._is_on = False

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._left, self._began, self._used = self._lines, time.perf_counter(), time.process_time()
        earlier, self._is_on = sys.gettrace(), True
        sys.settrace(self._trace)
        try:
            return function(*arguments)
        except KeyboardInterrupt:  # the only way to end a long call that uses no processor time
            if time.perf_counter() - self._began > self._seconds:
                raise TimeLimitExceeded from None
            raise
        finally:
            self._is_on = False
            sys.settrace(earlier)
            if self._is_spent():  # whatever else the function gave or raised
                raise TimeLimitExceeded from None

    def _is_spent(self) -> bool:
        waited = time.perf_counter() - self._began  # the quicker clock to read, at every line
        return self._left < 0 or (
            waited > self._seconds
            and max(time.process_time() - self._used, waited / LONGEST_WAIT) > self._seconds
        )

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        self._left -= 1
        if event not in ("return", "exception") and self._is_spent():
            raise TimeLimitExceeded(_WhenDropped(self._again))
        if event == "call":
            if _is_ours(frame):  # its lines are quicker untraced, and its long loops make calls
                return None
            frame.f_trace_opcodes = _spins(frame.f_code)
        return self._trace

    def _again(self, frame: FrameType | None) -> None:
        """Python stops tracing when a tracer raises, and a bare `except:` may then loop on."""
        if self._is_on and frame:
            frame.f_trace = self._trace
            sys.settrace(self._trace)


class _WhenDropped:
    """Carried by an exception, it calls back with the frame that swallows it."""

    def __init__(self, callback: Callable[[FrameType | None], None]) -> None:
        self._callback = callback

    def __del__(self) -> None:
        self._callback(sys._getframe().f_back)
