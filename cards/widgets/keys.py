"""The board's keys, and the guide to them."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

IN_BRIEF = "Arrows move, Enter picks up and puts down, ? lists the keys."
ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, -1), "arrowdown": (0, 1)}
BOARD_KEYS = {
    "← →": "pile to pile",
    "↑ ↓": "along a pile, or row to row",
    "Enter Space": "pick up, or put down",
    "G": "go to where the card can go",
    "F": "to a foundation, or take its pair",
    "D": "deal, rotate, close up and so on",
    "Esc": "put the card back",
    "T": "read the whole table aloud",
    "?": "this guide",
    "Tab": "leave the board",
}


def guide(more: Mapping[str, str]) -> str:
    items = (
        f"<li>{' '.join(f'<kbd>{escape(key)}</kbd>' for key in keys.split())} {escape(use)}</li>"
        for keys, use in {**BOARD_KEYS, **more}.items()
    )
    return f'<ul class="cards-keys">{"".join(items)}</ul>'
