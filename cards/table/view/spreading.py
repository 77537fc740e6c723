"""On a phone, a pile that has closed up is spread out over the table when it is touched."""

from __future__ import annotations

import math
from copy import copy
from dataclasses import replace

from cards.table.view.layout import Layout
from cards.table.view.scene import GOLD, SHADE, Box, Rect, around

STEP, BACK_STEP = 27, 3  # between face-up cards, and between face-down ones
EDGE, GAP = 12, 8  # round the spread cards, and between their columns


def spread(layout: Layout, name: str) -> Layout:
    """A copy of `layout` with one stack spread out, in as many columns as it needs."""
    stack = layout.stacks[name]
    scale = max(stack.scale, 1)
    w, h, step = layout.sheet.w * scale, layout.sheet.h * scale, round(STEP * scale)
    face_up = len(stack.cards) - stack.first_face
    backs = min(stack.first_face * BACK_STEP, step)
    most = int((layout.height - 2 * EDGE - backs - h) // step) + 1
    columns = math.ceil(face_up / most)
    depth = math.ceil(face_up / columns)
    width, height = columns * (w + GAP) - GAP, backs + (depth - 1) * step + h
    left = max(min(stack.home[0] + (w - width) / 2, layout.width - EDGE - width), EDGE)
    top = min(stack.home[1], layout.height - EDGE - height)
    points = [(left, top + backs * at / stack.first_face) for at in range(stack.first_face)]
    points += [
        (left + at // depth * (w + GAP), top + backs + at % depth * step) for at in range(face_up)
    ]
    stack = replace(stack, home=points[0], points=points, scale=scale, turns=0)

    result = copy(layout)
    others = {other: each for other, each in layout.stacks.items() if other != name}
    result.stacks, result.spread_stack = others | {name: stack}, name  # the last is drawn on top
    panel = around(map(stack.rect, range(len(points)))).grown(GAP)
    felt = Rect(0, 0, layout.width, layout.height)
    result.backdrop = [Box(felt, SHADE + "90", radius=0), Box(panel, SHADE, GOLD, 1.5, 10)]
    return result
