"""The errors that a reader can cause. All are ValueErrors, and none changes a game."""

from __future__ import annotations

import traceback
from pathlib import Path


class NoTraceback(Exception):
    """A reader's slip, which a notebook shows as its sentence, without the library's frames."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(NoTraceback, ValueError):
    """A move that the rules refuse. `rule` is the id of the rule that refuses it."""

    def __init__(self, rule: str, sentence: str) -> None:
        super().__init__(sentence)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, str(self))


class ParseError(NoTraceback, ValueError):
    """Text that cannot be read. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line, self.cause = line, cause


class UnreadableMove(ParseError):
    """Text that is not a move at all."""


class AmbiguousMove(ParseError):
    """Text that could mean several moves, or a move or a comment. The message lists them."""


class NoSuchOption(ValueError):
    """A name that is none of a game's options."""


class SaveError(ParseError):
    """A saved game that is damaged, foreign or from a newer release."""


def quote(value: object) -> str:
    """A reader's text, cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= 42 else f"{text[:40]}…"


def describe_exception(error: Exception) -> str:
    """An exception in a reader's code, with the last line of it that was not ours."""
    frames, ours = traceback.extract_tb(error.__traceback__), Path(__file__).parents[1]
    last = ([f for f in frames if not Path(f.filename).is_relative_to(ours)] or frames)[-1]
    return f"{type(error).__name__}: {error} (in {last.name}, line {last.lineno})"
