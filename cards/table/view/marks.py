"""What is drawn over the cards. Each kind of mark has its own shape as well as its own colour."""

from __future__ import annotations

import math
from collections.abc import Iterable

from cards.core.move import Discard, Move, PlacedCard
from cards.table.view.gestures import Hand, clicks
from cards.table.view.layout import Layout, Spot
from cards.table.view.scene import (  # fmt: skip
    CORAL,
    CREAM,
    GOLD,
    INK,
    SHADE,
    SKY,
    Box,
    Label,
    Polyline,
    Rect,
    Shape,
    Sprite,
    arrowhead,
)

# The three colours of ring stay apart for a colour-blind reader; GOLD would be too like CORAL.
YELLOW = "#ffee58"


def ring(rect: Rect, colour: str, wash: str = "") -> list[Shape]:
    """An outline round `rect`. `wash` is the opacity of its fill, as two hex digits."""
    rect = rect.grown(1.5)
    return [Box(rect, colour + wash if wash else "", SHADE, 5.5), Box(rect, "", colour, 3.5)]


def in_hand(hand: Hand) -> list[Shape]:
    """The card in hand, and a target on each place where it can go."""
    if not hand.held:
        return []
    shapes = [] if hand.is_dragging else ring(hand.layout.picked_up(hand.held), YELLOW, "38")
    for spot in hand.destinations():
        rect = hand.layout.showing(spot)
        x, y = rect.centre
        shapes += ring(rect, SKY, "40")
        shapes += [
            Box(Rect(x - 13, y - 13, 26, 26), SHADE, SKY, 2, 13),
            arrowhead(x, y + 1.5, 0, 5.5, SKY),
        ]
    return shapes


def rings(layout: Layout, cards: Iterable[PlacedCard]) -> list[Shape]:
    """Rings round the given cards where they are visible, but not round their twins."""
    spots = (
        Spot(str(place), at) for card, place, at in cards if (str(place), at) in layout.find(card)
    )
    return [shape for spot in spots for shape in ring(layout.showing(spot), CORAL)]


def preview_border(layout: Layout) -> list[Shape]:
    """A border that shows that the table is a preview, and not the reader's game."""
    return [Box(Rect(0, 0, layout.width, layout.height).grown(-2), "", CORAL, 5, 10)]


def trace(layout: Layout, move: Move) -> list[Shape]:
    """A dot on each card that a rotation or transposition has just moved."""
    corners = ((x + w, y) for x, y, w, _ in map(layout.showing, layout.shifted(move)))
    return [Box(Rect(x - 11, y - 3, 13, 13), GOLD, SHADE, 1.5, 6.5) for x, y in corners]


def cursor(layout: Layout, spot: Spot) -> list[Shape]:
    """Brackets at the corners of the card under the keyboard cursor."""
    x, y, w, h = layout.showing(spot).grown(3)
    arm = min(16, h / 3)
    corners = [
        ((cx + 16 * dx, cy), (cx, cy), (cx, cy + arm * dy))
        for cx, dx in ((x, 1), (x + w, -1))
        for cy, dy in ((y, 1), (y + h, -1))
    ]
    return [
        Polyline(c, colour, width)
        for colour, width in (("#000000", 8), ("#ff8ae2", 4))
        for c in corners
    ]


def suggestion(layout: Layout, move: Move) -> list[Shape]:
    """A move, with an arrow from the card to where it goes."""
    if isinstance(move, Discard):
        return [
            shape
            for cell in move.cells
            for shape in ring(layout.packet(layout.stacks[cell].top), CORAL, "28")
        ]
    spots = clicks(layout, move)
    shapes = [shape for spot in spots for shape in ring(layout.picked_up(spot), CORAL, "28")]
    if len(spots) == 2:
        held = layout.showing(spots[0])
        (x1, y1), (x2, y2) = held.centre, layout.showing(spots[1]).centre
        far = math.hypot(x2 - x1, y2 - y1)
        dx, dy = (x2 - x1) / far, (y2 - y1) / far
        # Start the arrow on the card to pick up, even if only a strip of it is visible.
        tail = x1 + 0.49 * held.w * dx, y1 + min(24, 0.3 * held.h) * dy
        shaft = tail, (x2 - 18 * dx, y2 - 18 * dy)
        for colour, extra in ((SHADE, 2), (CORAL, 0)):
            head = arrowhead(*shaft[1], dx * (9 + extra), dy * (9 + extra), colour)
            shapes += [Polyline(shaft, colour, 4 + 1.5 * extra), head]
    return shapes


def pointer(layout: Layout, what: str) -> list[Shape]:
    """Mark a card ("7H", or of twins "7H in 3"), or an area by name ("stock: the stock")."""
    name, _, words = what.partition(": ")
    if name not in layout.areas and name not in layout.stacks:
        card, _, stack = name.partition(" in ")
        spots = (spot for spot in layout.find(card) if stack in ("", spot.stack))
        return [shape for spot in spots for shape in ring(layout.showing(spot), CORAL)]
    rect = layout.area(name).grown(3)
    if not words:
        return ring(rect, CORAL)
    width = len(words) * 8.2 + 20
    x = min(max(rect.centre[0], width / 2 + 4), layout.width - width / 2 - 4)
    # The label goes on bare felt under the area if there is any, and otherwise on its lower edge.
    taken = [shape.bounds for shape in layout.shapes() if isinstance(shape, Sprite | Label)]
    places = (Rect(x - width / 2, rect.y + rect.h + drop, width, 24) for drop in (3, 22))
    free = (at for at in places if at.y + at.h < layout.height and not any(map(at.touches, taken)))
    tag = next(free, Rect(x - width / 2, min(rect.y + rect.h - 25, layout.height - 28), width, 24))
    label = Label(words, *tag.centre, 15, INK, bold=True)
    return [*ring(rect, CORAL), Box(tag, CORAL, SHADE, 1.5, 12), label]


def win(layout: Layout, headline: str, words: str) -> list[Shape]:
    """The banner for a won game."""
    x, y = layout.width / 2, layout.height * layout.banner_at
    panel = Rect(x - 190, y - 64, 380, 128)
    return [
        Box(panel, SHADE, GOLD, 3, 18),
        Box(panel.grown(-7), "", "#f3c64e70", 1, 13),
        Label(headline, x, y - 16, 40, GOLD, bold=True),
        Label(words, x, y + 28, 17, CREAM),
    ]
