"""A scene as inline SVG."""

from __future__ import annotations

from collections.abc import Callable
from html import escape

from cards.table.view.scene import FONT, Box, Label, Polyline, Scene, Shape, Sprite

ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def svg(scene: Scene, card: Callable[[Sprite], str], attributes: str = "") -> str:
    """The scene as an `svg` element.

    `card` gives the markup for a sprite, since only the caller knows the sprite sheet's address.
    """
    shapes = "".join(_shape(shape, card) for shape in scene.shapes)
    return (
        f'<svg viewBox="0 0 {scene.width} {scene.height}" font-family="{FONT}" '
        f'stroke-linejoin="round" {attributes}>'
        f'<rect width="100%" height="100%" fill="{scene.ground}"/>{shapes}</svg>'
    )


def _shape(shape: Shape, card: Callable[[Sprite], str]) -> str:
    match shape:
        case Sprite(turns=turns) if turns:
            turn = "rotate({} {:g} {:g})".format(90 * turns, *shape.rect.centre)
            return f'<g transform="{turn}">{card(shape.upright)}</g>'
        case Sprite():
            return card(shape)
        case Box(rect, fill, stroke, width, radius):
            radius = min(radius, rect.w / 2, rect.h / 2)
            return f'<rect {place(*rect)} rx="{radius:g}" {_ink(fill, stroke, width)}/>'
        case Label(text, x, y, size, colour, align, bold):
            return (
                f'<text x="{x:g}" y="{y:g}" dy=".35em" font-size="{size:g}" fill="{colour}" '
                f'font-weight="{700 if bold else 400}" text-anchor="{ANCHORS[align]}">'
                f"{escape(text)}</text>"
            )
        case Polyline(points, colour, width):
            ink = _ink("", colour, width) if width else _ink(colour, "", 0)
            path = " ".join(f"{x:.4g},{y:.4g}" for x, y in points)
            return f'<polyline points="{path}" {ink}/>'


def place(x: float, y: float, w: float, h: float) -> str:
    """The SVG attributes for a rectangle's position and size."""
    return f'x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}"'


def _ink(fill: str, stroke: str, width: float) -> str:
    return f'fill="{fill or "none"}" stroke="{stroke or "none"}" stroke-width="{width:g}"'
