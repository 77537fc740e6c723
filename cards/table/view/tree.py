"""A tree of dots, for drawing a search. Each kind of dot has its own shape as well as colour."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from cards.table.view.scene import (
    CORAL,
    CREAM,
    FELT,
    GOLD,
    PALE,
    SKY,
    Box,
    Label,
    Polyline,
    Rect,
    Shape,
)

Key = TypeVar("Key", bound=Hashable)
Point = tuple[float, float]

LILAC, TWIG = "#d9b8ff", "#6fa58b"
MARGIN, LEGEND = 14, 26
KINDS = ("visited", "frontier", "dead end", "winning path")


def place(
    parents: Mapping[Key, Key | None], width: int, height: int
) -> tuple[dict[Key, Point], float]:
    """Level by level, each dot as near its parent as there is room for; and the dots' radius."""
    levels = [[key for key, parent in parents.items() if parent is None]]
    while below := [key for up in levels[-1] for key, parent in parents.items() if parent is up]:
        levels.append(below)
    broad, room = max(map(len, levels)), (width - 2 * MARGIN, height - 2 * MARGIN - LEGEND)
    sideways = min(room[0] / len(levels), room[1] / broad) > min(
        room[0] / broad, room[1] / len(levels)
    )
    across, along = room[::-1] if sideways else room
    gap, step = min(across / broad, 26), min(along / max(len(levels) - 1, 1), 60)
    at: dict[Key | None, float] = {None: across / 2}
    points = {}
    for depth, level in enumerate(levels):
        for key, spot in zip(
            level, _spread([at[parents[k]] for k in level], gap, across), strict=True
        ):
            at[key], pair = spot, (MARGIN + spot, MARGIN + depth * step)
            points[key] = pair[::-1] if sideways else pair
    return points, min(max(min(gap, step) * 0.36, 2.2), 7)


def _spread(wanted: list[float], gap: float, room: float) -> list[float]:
    """Places in the same order, at least `gap` apart, and as near to those wanted as can be."""
    blocks: list[list[float]] = []
    for nth, spot in enumerate(wanted):
        blocks.append([spot - nth * gap])
        while len(blocks) > 1 and math.fsum(blocks[-2]) / len(blocks[-2]) > math.fsum(
            blocks[-1]
        ) / len(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    last = room - (len(wanted) - 0.5) * gap
    starts = (min(max(sum(block) / len(block), gap / 2), last) for block in blocks for _ in block)
    return [start + nth * gap for nth, start in enumerate(starts)]


def dot(kind: str, x: float, y: float, r: float) -> list[Shape]:
    square = Rect(x - r, y - r, 2 * r, 2 * r)
    if kind == "dead end":
        return [
            Polyline(((x - r, y - r * way), (x + r, y + r * way)), CORAL, 2.2) for way in (1, -1)
        ]
    if kind == "winning path":
        r *= 1.45
        return [Polyline(((x, y - r), (x + r, y), (x, y + r), (x - r, y)), GOLD)]
    return [Box(square, FELT, SKY, 1.6, r) if kind == "frontier" else Box(square, CREAM, radius=r)]


def loop(start: Point, end: Point) -> Polyline:
    """A bowed line, for a move that leads back."""
    (x1, y1), (x2, y2) = start, end
    far = math.hypot(x2 - x1, y2 - y1) or 1
    bow = min(3 + far / 6, 22) / far
    ts = (n / 6 for n in range(7))
    bent = ((t, bow * math.sin(t * math.pi)) for t in ts)
    return Polyline(
        tuple(
            (x1 + (x2 - x1) * t + (y2 - y1) * b, y1 + (y2 - y1) * t - (x2 - x1) * b)
            for t, b in bent
        ),
        LILAC,
        1.1,
    )


def legend(width: int, height: int) -> Iterable[Shape]:
    x, y, gap = 14.0, height - LEGEND / 2 - 2, 8 if width < 500 else 24
    for kind in (*KINDS, "cycle"):
        yield from dot(kind, x, y, 4.5) if kind in KINDS else [loop((x - 6, y + 3), (x + 6, y + 3))]
        yield Label(kind, x + 10, y, 13, PALE, "left")
        x += 6.4 * len(kind) + 18 + gap
