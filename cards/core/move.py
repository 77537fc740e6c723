"""Moves: small named values whose `str` is their notation."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from cards.core.card import Card

Place = int | str  # a column or pile by its number from 1; anything else by its name


class PlacedCard(NamedTuple):
    """A card and its location, which tells it from its twin. `at` is its index in the pile."""

    card: Card
    place: Place
    at: int


@dataclass(frozen=True, slots=True)
class Carry:
    """Take `count` cards from one place to another: `3>7`, `3:4>7`, `3>F`, `a2>a1`."""

    source: Place
    target: Place
    count: int = 1

    def __str__(self) -> str:
        packet = "" if self.count == 1 else f":{self.count}"
        return f"{self.source}{packet}>{self.target}"


@dataclass(frozen=True, slots=True)
class Discard:
    """Throw out the cards in some cells of a grid: `a1+a4`."""

    cells: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))

    def __str__(self) -> str:
        return "+".join(self.cells)


@dataclass(frozen=True, slots=True)
class Action:
    """A move of the whole table: `deal`, `rotate`, `close`."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Reveal:
    """Say which card a `??` has turned out to be: `=7H`."""

    card: Card

    def __str__(self) -> str:
        return f"={self.card}"


Move = Carry | Discard | Action | Reveal
MoveSequence = tuple[Move, ...]
