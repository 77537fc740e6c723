"""The errors that a reader can cause. All are ValueErrors, and none changes a game."""

from __future__ import annotations


class IllegalMove(ValueError):
    """A move that the rules refuse. `rule` is the id of the rule that refuses it."""

    def __init__(self, rule: str, sentence: str) -> None:
        super().__init__(sentence)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, str(self))


class ParseError(ValueError):
    """Text that cannot be read. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line


class AmbiguousMove(ParseError):
    """A move named by its cards that could mean several. The message lists them."""


class SaveError(ParseError):
    """A saved game that is damaged, foreign or from a newer release."""


def quote(value: object) -> str:
    """A reader's text, cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= 42 else f"{text[:40]}…"
