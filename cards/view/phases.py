"""Criss Cross as a small state machine, with its arrows found by playing it."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, permutations, product

from cards.core.card import PACK
from cards.core.move import Carry, Discard, Move
from cards.core.state import Status
from cards.games import CrissCross
from cards.view.scene import (
    CREAM,
    FELT,
    GOLD,
    INK,
    PALE,
    SHADE,
    Box,
    Label,
    Line,
    Rect,
    Scene,
    Shape,
    arrowhead,
)

PLACES: dict[str, tuple[float, float]] = {
    "1: pair showing": (100, 58), "1: gaps open": (440, 58), "1: no pair": (780, 58),
    "won": (290, 160), "lost": (590, 160),
    "2: no pair": (100, 262), "2: gaps open": (440, 262), "2: pair showing": (780, 262),
}  # fmt: skip
COLOURS = {
    "discard": CREAM,
    "slide": CREAM,
    "close": "#8fd8ff",
    "transpose": "#ffb38a",
    "refill": "#d9c2ff",
}
HALF_W, HALF_H = 68, 16


def situation(state: CrissCross) -> str:
    """Which box of the diagram a position is in."""
    if state.status != Status.PLAYING:
        return str(state.status)
    what = "gaps open" if state.is_open else "pair showing" if state.pairs() else "no pair"
    return f"{state.phase}: {what}"


def _kind(move: Move) -> str:
    return {Discard: "discard", Carry: "slide"}.get(type(move), str(move))


def _endings() -> Iterator[CrissCross]:
    """Every way for the last two pairs to lie in two rows. Few random games get this far."""
    last = tuple(card for card in PACK if card in ("5C", "5D", "9C", "9D"))
    gone = tuple(card for card in PACK if card not in last)
    for cards, phase in product(permutations(last), (1, 2)):
        yield CrissCross((cards[:2], cards[2:], (), (), ()), (), gone, phase=phase)


@cache
def transitions(deals: int = 40) -> dict[tuple[str, str], tuple[str, ...]]:
    """The kinds of move seen to lead from one situation to another, in seeded random games."""
    found, draw = defaultdict(set), random.Random(0).random
    for state in chain(map(CrissCross.deal, range(deals)), _endings()):
        while moves := state.legal_moves():
            move = moves[int(draw() * len(moves))]
            before, state = state, state.step(move)
            found[situation(before), situation(state)].add(_kind(move))
    return {ends: tuple(sorted(kinds)) for ends, kinds in sorted(found.items())}


def diagram(lit: str) -> Scene:
    arrows: list[Shape] = []
    words: list[Shape] = []
    for (start, end), kinds in transitions().items():
        (x, y), colour = PLACES[start], COLOURS[kinds[0]]
        if start == end:
            out = -1 if y < 160 else 1
            turns = (math.pi * step / 12 for step in range(13))
            loop = tuple(
                (x - 20 * math.cos(t), y + out * (HALF_H + 4 + 20 * math.sin(t))) for t in turns
            )
            arrows += [Line(loop, colour, 1.5), arrowhead(*loop[-1], 0, -4 * out, colour)]
            words.append(Label(", ".join(kinds), x + 28, y + out * 36, 12, colour, "left"))
            continue
        (x1, y1), (x2, y2) = _ends(start, end)
        far = math.hypot(x2 - x1, y2 - y1)
        dx, dy = (x2 - x1) / far, (y2 - y1) / far
        arrows += [
            Line(((x1, y1), (x2, y2)), colour, 1.5),
            arrowhead(x2, y2, 4.5 * dx, 4.5 * dy, colour),
        ]
        along, text = min(far / 2, 88), ", ".join(kinds)
        x, y, half = x1 + dx * along, y1 + dy * along, 3.2 * len(text) + 3
        words += [Box(Rect(x - half, y - 7, 2 * half, 14), FELT), Label(text, x, y, 12, colour)]
    for name, (x, y) in PLACES.items():
        on, rect = name == lit, Rect(x - HALF_W, y - HALF_H, 2 * HALF_W, 2 * HALF_H)
        words += [
            Box(rect.grown(2 * on), GOLD if on else SHADE, CREAM if on else PALE, 1 + 2 * on, 16),
            Label(name, x, y, 15, INK if on else CREAM, bold=on),
        ]
    return Scene(880, 320, arrows + words)


def _ends(start: str, end: str) -> tuple[tuple[float, float], tuple[float, float]]:
    """From the edge of one box to the edge of the other; side by side if an arrow comes back."""
    (x1, y1), (x2, y2) = PLACES[start], PLACES[end]
    dx, dy = x2 - x1, y2 - y1
    cut = 1 / max(abs(dx) / (HALF_W + 7), abs(dy) / (HALF_H + 7))
    aside = math.copysign(8, dx) if (end, start) in transitions() else 0
    return (x1 + dx * cut, y1 + dy * cut - aside), (x2 - dx * cut, y2 - dy * cut - aside)
