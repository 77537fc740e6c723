"""The animation frames in which cards slide from one layout to the next."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator

from cards.table.view.layout import Layout, Spot
from cards.table.view.scene import BACKS, Shape, Sprite


def _places(layout: Layout) -> dict[str, list[Spot]]:
    places = defaultdict(list)
    for stack in layout.stacks.values():
        for at, card in enumerate(stack.cards):
            places[str(card)].append(Spot(stack.name, at))
    return places


def card_origins(before: Layout, after: Layout) -> dict[Spot, Spot]:
    """Map each card's spot in `after` to its spot in `before`.

    Twins look alike, so cards that have not moved are matched first.
    """
    origins, old = {}, _places(before)
    for card, spots in _places(after).items():
        free = old[card]
        for parts in (2, 1, 0):  # the same spot, then the same stack, then anywhere
            for spot in spots:
                was = next((other for other in free if other[:parts] == spot[:parts]), None)
                if was and spot not in origins:
                    origins[spot] = was
                    free.remove(was)
    return origins


def frames(before: Layout, after: Layout, count: int) -> Iterator[list[Shape]]:
    """Yield `count` frames between two layouts, or none if no card moves."""
    trips = []
    for spot, was in card_origins(before, after).items():
        start = before.stacks[was.stack].sprite(was.at)
        end = after.stacks[spot.stack].sprite(spot.at)
        if start[1:] != end[1:]:
            trips.append((spot, was, start, end))
    trips.sort(key=lambda trip: (_swing(after, *trip) != (0, 0), trip[0].at))
    for frame in range(1, count + 1) if trips else ():
        t = math.sin(frame / (count + 1) * math.pi / 2)
        bulge = math.sin(t * math.pi)
        moving: dict[Spot, Sprite | None] = {}
        aloft = []
        for spot, was, start, end in trips:
            dx, dy = _swing(after, spot, was, start, end)
            sprite = Sprite(
                start.face if end.face in BACKS else end.face,
                round(start.x + (end.x - start.x) * t + dx * bulge),
                round(start.y + (end.y - start.y) * t + dy * bulge),
                round(start.scale + (end.scale - start.scale) * t, 3),
                end.sheet,
                end.turns,
            )
            stays = spot.stack == was.stack and not dx and was not in before.dragged_spots
            moving[spot] = sprite if stays else None
            aloft += [] if stays else [sprite]
        yield [*after.shapes(moving), *aloft]


def _swing(
    layout: Layout, spot: Spot, was: Spot, start: Sprite, end: Sprite
) -> tuple[float, float]:
    """The sideways offset that takes a rotated or transposed card round its neighbours."""
    if spot.stack == was.stack and abs(spot.at - was.at) > 1:
        return 22, 0
    if layout.rows_rotate and start.y == end.y and end.x > start.x:
        return 0, -30
    return 0, 0
