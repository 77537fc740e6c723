"""A scene repainted for white paper."""

from __future__ import annotations

from colorsys import hls_to_rgb, rgb_to_hls

from cards.core.card import SUIT_NAMES
from cards.table.view.scene import (
    CREAM,
    FELT,
    FELT_LIGHT,
    INK,
    PALE,
    SHADE,
    Box,
    Button,
    Label,
    Polyline,
    Scene,
    Shape,
    Sprite,
)

WHITE, TINT, GREY = "#ffffff", "#eef1ec", "#4d535b"
CONTRAST = 4.5  # WCAG's minimum contrast ratio for small text
AROUND_BUTTON = 12  # this far out, a shape is a button's own label or ring, and goes with it


def on_paper(scene: Scene) -> Scene:
    """The scene on a white ground, to save ink, with pale colours darkened to stay readable."""
    buttons = [shape.rect.grown(AROUND_BUTTON) for shape in scene.shapes if type(shape) is Button]
    kept = (s for s in scene.shapes if not any(button.contains(s.bounds) for button in buttons))
    shapes = [part for shape in kept for part in _printed(shape)]
    return scene._replace(shapes=shapes, ground=WHITE)


def _printed(shape: Shape) -> list[Shape]:
    match shape:
        # Its sprite is white, and would vanish.
        case Sprite(face, scale=scale) if face.startswith("slot"):
            rect, sign = shape.rect, face[len("slot-") :]
            words = SUIT_NAMES.get(sign, sign)
            size = rect.w * (0.4 if len(words) == 1 else 0.2)
            label = Label(words, *rect.centre, size, GREY)
            return [Box(rect.grown(-1), TINT, GREY, 1, 6 * scale), *([label] if words else [])]
        case Box(fill=fill, stroke=stroke):
            fill = {SHADE: TINT, FELT: WHITE, CREAM: INK}.get(fill, fill)
            edge = stroke or ("" if fill in (TINT, WHITE) else fill[:7])
            return [shape._replace(fill=fill, stroke=edge and _darkened(edge))]
        case Label(colour=colour):
            return [shape._replace(colour=_darkened(colour))]
        case Polyline(colour=colour):
            return [shape._replace(colour=TINT if colour == FELT_LIGHT else _darkened(colour))]
    return [shape]


def _darkened(colour: str) -> str:
    """The same hue, dark enough to read."""
    if colour in (CREAM, PALE):
        return INK
    hue, light, saturation = rgb_to_hls(*_rgb(colour))
    while (_luminance(TINT) + 0.05) / (_luminance(colour) + 0.05) < CONTRAST:
        light *= 0.95
        colour = "#" + bytes(round(255 * c) for c in hls_to_rgb(hue, light, saturation)).hex()
    return colour


def _rgb(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:7])]


def _luminance(colour: str) -> float:
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _rgb(colour))
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)
