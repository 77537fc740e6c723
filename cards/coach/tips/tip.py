"""A written tip, and what it says of an example on the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cards.core.move import Move


class TipExample(NamedTuple):
    """A tip on a board: what to ask the reader, what each line does, and the cards to ring."""

    question: str
    good: str
    bad: str
    marks: tuple[str, ...] = ()


class Tip(NamedTuple):
    """`claim(seen, good, bad)` takes what a player can see, and two legal lines from there."""

    title: str
    text: str
    claim: Callable[[Any, Sequence[Move], Sequence[Move]], TipExample | None]
