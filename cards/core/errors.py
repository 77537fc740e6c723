"""The errors that a user can cause, which are all ValueErrors, and checks of arguments."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path

from cards.core.words import listing


class NoTraceback(Exception):
    """A mixin for a user's mistake: a notebook shows only its message, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(NoTraceback, ValueError):
    """A move is refused. `rule` is the rule's id, or "unknown-card" while a `??` is exposed.

    Example:
        >>> cards.deal("cisco", 7).step("redeal")
        Traceback (most recent call last):
        cards.core.errors.IllegalMove: Cisco has no redeal
    """

    def __init__(self, rule: str, sentence: str) -> None:
        super().__init__(sentence)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, str(self))


class ParseError(NoTraceback, ValueError):
    """A position or move cannot be read. `line` is the line at fault, from 1, or None.

    Example:
        >>> cards.parse("game: cisco\\n1: AX")
        Traceback (most recent call last):
        cards.core.errors.ParseError: line 2: 'AX' is not a card: ...
    """

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line, self.cause = line, cause


class UnreadableMove(ParseError):
    """Text that is not a move at all."""


class AmbiguousMove(ParseError):
    """Text could mean several moves, or either a move or a comment. The message names them.

    Example:
        >>> cards.sketch("game: cisco\\n1: 7S\\n2: 7S\\n3: 8H").step("7S on 8H")
        Traceback (most recent call last):
        cards.core.errors.AmbiguousMove: '7S on 8H' could mean 1>3 or 2>3: say which
    """


class NoSuchOption(ValueError):
    """A name that is none of a game's options."""


class SaveError(ParseError):
    """A saved game is damaged, is some other kind of file, or is from a newer release.

    Example:
        >>> cards.Game.from_text("{}")
        Traceback (most recent call last):
        cards.core.errors.SaveError: it is JSON but not a saved game: ...
    """


def quote(value: object) -> str:
    """`repr(value)`, shortened to fit in a message."""
    text = repr(value)
    return text if len(text) <= 42 else f"{text[:40]}…"


def describe_exception(error: Exception) -> str:
    """An exception's type and message, and where it arose in the user's code."""
    frames, ours = traceback.extract_tb(error.__traceback__), Path(__file__).parents[1]
    last = ([f for f in frames if not Path(f.filename).is_relative_to(ours)] or frames)[-1]
    return f"{type(error).__name__}: {error} (in {last.name}, line {last.lineno})"


def check_options(title: str, given: Mapping[str, object], known: Iterable[str]) -> None:
    """Raise NoSuchOption if a name in `given` is not `known`."""
    known = list(known)
    for option in given:
        if option not in known:
            raise NoSuchOption(
                f"{title} has no option {quote(option)}; it has {listing(known) or 'none'}"
            )


def check_choice(option: str, value: object, choices: Iterable[object]) -> None:
    """Raise ValueError unless the value is one of the choices, and of the same type."""
    choices = choices if isinstance(choices, range) else list(choices)
    if type(value) not in {type(choice) for choice in choices} or value not in choices:
        allowed = (
            f"a whole number from {choices[0]} to {choices[-1]}"
            if isinstance(choices, range)
            else listing(map(repr, choices), "or")
        )
        raise ValueError(f"{option} must be {allowed}, not {quote(value)}")


def check_switch(option: str, value: object) -> None:
    """Raise ValueError unless the value is True, False or None."""
    if value not in (True, False, None):
        raise ValueError(f"{option} must be True or False, not {quote(value)}")


def check_text(**values: object) -> None:
    for name, value in values.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be text, in quotes, not {quote(value)}")
