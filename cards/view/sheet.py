"""The sheets of card pictures that live boards and still pictures both cut from.

scripts/draw_pack.py draws them.
"""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from cards.core.card import RANKS, SUITS

CARD_W, CARD_H = 76, 106  # in board units, which are CSS pixels at full size
MARGIN = 3  # round each card, for its shadow
CORNER = 7  # no card's corner is rounded by more
DENSITY = 2  # bitmap pixels to a board unit
INDEX_H = 18  # this much of a covered card shows its rank and suit
RANK_H = 14.5  # the height of a rank's lettering

BACKS = ("back-0", "back-1")
ROWS = (
    *([rank + suit for rank in RANKS] for suit in SUITS),
    [*BACKS, "slot", *(f"slot-{mark}" for mark in (*SUITS, "K", "again"))],
)
_PLACES = {face: (x, y) for y, row in enumerate(ROWS) for x, face in enumerate(row)}


class Sheet(NamedTuple):
    """A pack of cards of one size."""

    name: str
    w: int
    h: int

    def path(self, density: int = DENSITY, four_colour: bool = False) -> Path:
        name = f"{self.name}-four" if four_colour else self.name
        return Path(__file__).parent / "packs" / f"{name}-{density}x.png"

    @property
    def size(self) -> tuple[int, int]:
        """Of the whole sheet, in board units."""
        _, _, w, h = self.cell(BACKS[0])
        return len(RANKS) * w, len(ROWS) * h

    def cell(self, face: str) -> tuple[int, int, int, int]:
        """Where a picture and its margin lie: left, top, width and height, in board units."""
        x, y = _PLACES[face]
        w, h = self.w + 2 * MARGIN, self.h + 2 * MARGIN
        return x * w, y * h, w, h


FULL = Sheet("full", CARD_W, CARD_H)
SLIM = Sheet("slim", 40, 58)  # for phones: the same lettering on half the width
