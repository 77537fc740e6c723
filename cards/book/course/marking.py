"""Calling a reader's function, which may be blank, raise, chatter or never return."""

from __future__ import annotations

import dis
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from traceback import extract_tb
from typing import Any

from cards.coach.time_limit import ExecutionLimit, TimeLimitExceeded
from cards.core.errors import describe_exception

LINES = 50_000  # for one call: a count, and not a clock, so that a slow machine marks alike
NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
USUAL_SLIPS = {
    "index out of range": "Is something empty? Then it has no last item.",
    "'<' not supported": "Did two scores tie, so that Python compared what came next?",
    "'dict' object has no attribute 'add'": "An empty set is set(), and not {}.",
}


class WrongSubmission(Exception):
    """What is wrong with an answer, in sentences."""


class Submission:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function, self.calls = name, function, 0
        self._asked, self._output = name, io.StringIO()

    @property
    def is_blank(self) -> bool:
        """Whether its body is only a docstring, `...` or `pass`."""
        code = getattr(self.function, "__code__", None)
        steps = dis.get_instructions(code) if code else ()
        return bool(code) and all(
            step.opname in NOTHING and ("CONST" not in step.opname or step.argval is None)
            for step in steps
        )

    @property
    def printed(self) -> str:
        """By the last call alone, which is the one at fault."""
        text = self._output.getvalue().rstrip()
        return "\n".join(["\nIt printed:", *text[:600].splitlines()[:10]]) if text else ""

    def ask(self, *arguments: Any, about: str = "", may_be_none: bool = False) -> Any:
        """`about` words the call, if its arguments cannot speak for themselves."""
        self._asked = about or f"{self.name}({', '.join(map(repr, arguments))})"
        self._output, self.calls = io.StringIO(), self.calls + 1
        try:
            with redirect_stdout(self._output):
                given = ExecutionLimit(LINES).call(self.function, *arguments)
        except TimeLimitExceeded:
            raise self.wrong("does not finish. Is there a loop that never ends?") from None
        except WrongSubmission as wrong:
            raise self.wrong(str(wrong)) from None
        except (Exception, SystemExit) as error:
            raise self.wrong(f"raises {describe_exception(error)}.{self._help(error)}") from None  # type: ignore[arg-type]
        if given is None and not may_be_none:
            raise self.wrong("gives None. Does it lack a `return`?")
        return given

    def _help(self, error: BaseException) -> str:
        """An editor in the page has no line numbers."""
        file = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        lines = [
            at.line for at in extract_tb(error.__traceback__) if at.filename == file and at.line
        ]
        advice = "".join(f" {words}" for sign, words in USUAL_SLIPS.items() if sign in str(error))
        return advice + "".join(f"\nThe line is: {line}" for line in lines[-1:])

    def ask_for_list(self, *arguments: Any) -> list[Any]:
        if not isinstance(given := self.ask(*arguments), list | tuple | set | frozenset):
            raise self.wrong(f"gives {given!r}, and should give a list.")
        return list(given)

    def wrong(self, words: str) -> WrongSubmission:
        """`words` follow the last call, as their subject."""
        return WrongSubmission(f"{self._asked} {words}")


CodeExercise = tuple[
    Callable[[Submission], None], Callable[..., Any]
]  # its check, and the book's answer
