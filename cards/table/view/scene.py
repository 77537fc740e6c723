"""A picture as a list of plain shapes, which a canvas, a PNG or an SVG can draw.

Cards are cut from the sprite sheets in packs/, which scripts/draw_pack.py draws.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from cards.core.card import RANKS, SUITS

CARD_W, CARD_H = 76, 106  # in board units, which are CSS pixels at full size
MARGIN = 3  # round each card, for its shadow
CORNER = 7  # the largest radius of a card's corner
DENSITY = 2  # bitmap pixels to a board unit
RANK_H = 14.5  # the height of a rank's lettering, in the usual pack

BACKS = ("back-0", "back-1")
ROWS = (
    *([rank + suit for rank in RANKS] for suit in SUITS),
    [*BACKS, "slot", *(f"slot-{mark}" for mark in (*SUITS, "K", "again"))],
)
_PLACES = {face: (x, y) for y, row in enumerate(ROWS) for x, face in enumerate(row)}


class SpriteSheet(NamedTuple):
    """One image that holds every card face, back and empty slot, at one size."""

    name: str
    w: int
    h: int
    index_h: int = 18  # this much of a covered card shows its rank and suit

    def path(self, density: int = DENSITY, four_colour: bool = False) -> Path:
        name = f"{self.name}-four" if four_colour else self.name
        return Path(__file__).parent / "packs" / f"{name}-{density}x.png"

    @property
    def size(self) -> tuple[int, int]:
        """The whole sheet's width and height, in board units."""
        _, _, w, h = self.cell(BACKS[0])
        return len(RANKS) * w, len(ROWS) * h

    def cell(self, face: str) -> tuple[int, int, int, int]:
        """Where a picture and its margin lie: left, top, width and height, in board units."""
        x, y = _PLACES[face]
        w, h = self.w + 2 * MARGIN, self.h + 2 * MARGIN
        return x * w, y * h, w, h


FULL = SpriteSheet("full", CARD_W, CARD_H)
SLIM = SpriteSheet("slim", 40, 58)  # for phones: the same lettering on half the width
FULL_LARGE = FULL._replace(name="full-large", index_h=26)  # with large indices
SLIM_LARGE = SLIM._replace(name="slim-large", index_h=26)
SHEETS = {sheet.name: sheet for sheet in (FULL, SLIM, FULL_LARGE, SLIM_LARGE)}


FELT, FELT_LIGHT, SHADE = "#1b5a41", "#236a4d", "#0e3324"
CREAM, PALE, GOLD, INK = "#fbf6e6", "#b9d6c6", "#f3c64e", "#20242b"
SKY, CORAL = "#6fe0ff", "#ff7a45"
FONT = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"

MimeBundle = tuple[dict[str, Any], dict[str, Any]]  # for Jupyter: data and metadata, by MIME type


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def grown(self, by: float) -> Rect:
        """This rectangle, extended on every side."""
        return Rect(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def touches(self, other: Rect) -> bool:
        x, y, w, h = other
        return x < self.x + self.w and self.x < x + w and y < self.y + self.h and self.y < y + h

    def contains(self, other: Rect) -> bool:
        x, y, w, h = other
        return self.distance(x, y) == self.distance(x + w, y + h) == 0

    def distance(self, x: float, y: float) -> float:
        """The distance from a point to the nearest edge; 0 if the point is inside."""
        left, top, w, h = self
        return math.hypot(max(left - x, x - left - w, 0), max(top - y, y - top - h, 0))

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2


def around(rects: Iterable[Rect]) -> Rect:
    """The smallest rectangle that contains all of these."""
    edges = zip(*((x, y, x + w, y + h) for x, y, w, h in rects), strict=True)
    left, top, right, bottom = edges
    return Rect(min(left), min(top), max(right) - min(left), max(bottom) - min(top))


class Sprite(NamedTuple):
    """A picture from the sheet, placed by the card's top left corner."""

    face: str
    x: float
    y: float
    scale: float = 1
    sheet: SpriteSheet = FULL
    turns: int = 0  # clockwise, in quarters; (x, y) is the top left after turning

    @property
    def rect(self) -> Rect:
        _, x, y, scale, sheet, turns = self
        w, h = (sheet.h, sheet.w) if turns % 2 else (sheet.w, sheet.h)
        return Rect(x, y, w * scale, h * scale)

    @property
    def bounds(self) -> Rect:
        return self.rect.grown(MARGIN * self.scale)

    @property
    def upright(self) -> Sprite:
        """The same picture before it is turned about its centre."""
        (x, y), w, h = self.rect.centre, self.sheet.w * self.scale, self.sheet.h * self.scale
        return self._replace(x=x - w / 2, y=y - h / 2, turns=0) if self.turns else self


class Box(NamedTuple):
    """A rounded rectangle. `width` is that of its outline."""

    rect: Rect
    fill: str = ""
    stroke: str = ""
    width: float = 1
    radius: float = 7

    @property
    def bounds(self) -> Rect:
        return self.rect.grown(self.width)


class Button(Box):
    """The face of a button on the felt. It is left out on paper."""


class Label(NamedTuple):
    """One line of text. `y` is its middle."""

    text: str
    x: float
    y: float
    size: float = 13
    colour: str = PALE
    align: str = "center"
    bold: bool = False
    spoken: str | None = None  # for screen readers, if not `text`; "" if a stack's title says it

    @property
    def bounds(self) -> Rect:
        width = (len(self.text) * 0.62 + 0.6) * self.size  # a painter may squeeze text to fit
        left = self.x - {"left": 0, "center": width / 2, "right": width}[self.align]
        return Rect(left, self.y - self.size, width, 2 * self.size)


class Polyline(NamedTuple):
    """A line through some points; with no width, the filled shape inside them."""

    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 0

    @property
    def bounds(self) -> Rect:
        return around(Rect(x, y, 0, 0) for x, y in self.points).grown(self.width + 1)


Shape = Sprite | Box | Label | Polyline


class Scene(NamedTuple):
    """A whole picture. Its shapes are drawn in order, over the colour `ground`."""

    width: int
    height: int
    shapes: list[Shape]
    ground: str = FELT
    four_colour: bool = False


def arrowhead(x: float, y: float, dx: float, dy: float, colour: str) -> Polyline:
    """A triangle centred on (x, y), with its tip at (x + dx, y + dy)."""
    corners = (
        (x + dx, y + dy),
        (x - dx - dy * 1.1, y - dy + dx * 1.1),
        (x - dx + dy * 1.1, y - dy - dx * 1.1),
    )
    return Polyline(corners, colour)


def translated(shape: Shape, dx: float, dy: float) -> Shape:
    if isinstance(shape, Box):
        return shape._replace(rect=shape.rect._replace(x=shape.rect.x + dx, y=shape.rect.y + dy))
    if isinstance(shape, Polyline):
        return shape._replace(points=tuple((x + dx, y + dy) for x, y in shape.points))
    return shape._replace(x=shape.x + dx, y=shape.y + dy)


def beside(left: Scene, right: Scene) -> Scene:
    """Two scenes side by side."""
    shapes = [*left.shapes, *(translated(shape, left.width, 0) for shape in right.shapes)]
    height = max(left.height, right.height)
    return left._replace(width=left.width + right.width, height=height, shapes=shapes)


def with_visible_share(shapes: list[Shape]) -> Iterator[tuple[Shape, float]]:
    """Each shape, with the fraction of its height that needs painting.

    Only the top strip of a covered card in a column is visible.
    """
    for shape, over in zip_longest(shapes, shapes[1:]):
        share = 1.0
        if isinstance(shape, Sprite) and isinstance(over, Sprite) and over.y > shape.y:
            in_line = (over.x, over.scale, over.sheet) == (shape.x, shape.scale, shape.sheet)
            if in_line and not (shape.turns or over.turns) and not over.face.startswith("slot"):
                head = (over.y - shape.y) / shape.scale + MARGIN + CORNER
                share = min(head / (shape.sheet.h + 2 * MARGIN), 1)
        yield shape, share


def dirty_rects(old: Scene, new: Scene) -> list[Rect]:
    """Non-overlapping rectangles, on whole coordinates, that cover all that differs."""
    patches: list[Rect] = []
    for shape in set(old.shapes) ^ set(new.shapes):
        x, y, w, h = shape.bounds
        patch = Rect(int(x) - 1, int(y) - 1, int(w) + 3, int(h) + 3)
        while met := [other for other in patches if other.touches(patch)]:
            patches = [other for other in patches if other not in met]
            patch = around([patch, *met])
        patches.append(patch)
    return patches
