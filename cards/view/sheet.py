"""The sheet of card pictures that live boards and still pictures both cut from.

artwork/draw_pack.py draws it.
"""

from __future__ import annotations

from pathlib import Path

from cards.core.card import RANKS, SUITS

SHEET = Path(__file__).with_name("pack.png")
CARD_W, CARD_H = 76, 106  # in board units, which are CSS pixels at full size
MARGIN = 3  # round each card, for its shadow
CELL_W, CELL_H = CARD_W + 2 * MARGIN, CARD_H + 2 * MARGIN
DENSITY = 2  # bitmap pixels to a board unit
INDEX_H = 21  # this much of a covered card shows its rank and suit

BACKS = ("back-0", "back-1")
ROWS = (
    *([rank + suit for rank in RANKS] for suit in SUITS),
    *([f"{rank}{suit}-four" for rank in RANKS] for suit in "CD"),  # the four-colour pack
    [*BACKS, "slot", *(f"slot-{mark}" for mark in (*SUITS, "K", "again"))],
)
SHEET_W, SHEET_H = 13 * CELL_W, len(ROWS) * CELL_H
_CELLS = {
    face: (x * CELL_W, y * CELL_H) for y, row in enumerate(ROWS) for x, face in enumerate(row)
}


def cell(face: str, four_colour: bool = False) -> tuple[int, int]:
    """The top left corner of a picture on the sheet, in board units."""
    return (four_colour and _CELLS.get(f"{face}-four")) or _CELLS[face]
