"""Calling a reader's function, which may be blank, raise an error, print, or never return."""

from __future__ import annotations

import dis
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from traceback import extract_tb
from typing import Any

from cards.coach.time_limit import ExecutionLimit, TimeLimitExceeded
from cards.core.errors import describe_exception

MAX_LINES = 50_000  # per call; counting lines, not time, gives the same verdict on any machine
BLANK_OPCODES = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
ADVICE = {
    "index out of range": "Is something empty? Then it has no last item.",
    "'<' not supported": "Did two scores tie, so that Python compared what came next?",
    "'dict' object has no attribute 'add'": "An empty set is set(), and not {}.",
}


class WrongSubmission(Exception):
    """Raised by a check. Its message tells the reader what is wrong."""


class Unfinished(WrongSubmission):
    """A call was stopped at its limit of lines."""


class Submission:
    """A reader's function, with a record of its last call for use in error messages."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function, self.calls = name, function, 0
        self._last_call, self._output = name, io.StringIO()

    @property
    def is_blank(self) -> bool:
        """Whether its body is only a docstring, `...` or `pass`."""
        code = getattr(self.function, "__code__", None)
        steps = dis.get_instructions(code) if code else ()
        return bool(code) and all(
            step.opname in BLANK_OPCODES and ("CONST" not in step.opname or step.argval is None)
            for step in steps
        )

    @property
    def printed(self) -> str:
        """What the last call printed, shortened, or "" if it printed nothing."""
        text = self._output.getvalue().rstrip()
        return "\n".join(["\nIt printed:", *text[:600].splitlines()[:10]]) if text else ""

    def call(
        self, *arguments: Any, about: str = "", may_be_none: bool = False, lines: int = MAX_LINES
    ) -> Any:
        """Call the function and return its result. Raises WrongSubmission if the call fails.

        `about` describes the call in messages, where showing its arguments would not help.
        """
        self._last_call = about or f"{self.name}({', '.join(map(repr, arguments))})"
        self._output, self.calls = io.StringIO(), self.calls + 1
        try:
            with redirect_stdout(self._output):
                given = ExecutionLimit(lines).call(self.function, *arguments)
        except TimeLimitExceeded:
            words = "does not finish. Is there a loop that never ends?"
            raise Unfinished(f"{self._last_call} {words}") from None
        except WrongSubmission as wrong:
            raise self.error(str(wrong)) from None
        except (Exception, SystemExit) as error:
            raise self.error(f"raises {describe_exception(error)}.{self._advice(error)}") from None  # type: ignore[arg-type]
        if given is None and not may_be_none:
            raise self.error("gives None. Does it lack a `return`?")
        return given

    def _advice(self, error: BaseException) -> str:
        """Advise on a common error, and quote the line, since the editor shows no line numbers."""
        file = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        lines = [
            at.line for at in extract_tb(error.__traceback__) if at.filename == file and at.line
        ]
        advice = "".join(f" {words}" for sign, words in ADVICE.items() if sign in str(error))
        return advice + "".join(f"\nThe line is: {line}" for line in lines[-1:])

    def call_for_list(self, *arguments: Any) -> list[Any]:
        if not isinstance(given := self.call(*arguments), list | tuple | set | frozenset):
            raise self.error(f"gives {given!r}, and should give a list.")
        return list(given)

    def error(self, words: str) -> WrongSubmission:
        """Make an error whose message is the last call, followed by `words`."""
        return WrongSubmission(f"{self._last_call} {words}")


# The function that checks a submission, and the book's own answer.
CodeExercise = tuple[Callable[[Submission], None], Callable[..., Any]]
