"""Painting scenes on an ipycanvas canvas.

Each batch of drawing commands sets all the canvas state that it needs, so that it still works after
the page reloads.
"""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache

import ipywidgets as ipw
from ipycanvas import Canvas
from ipycanvas.canvas import Pattern

from cards.environment import PAGE
from cards.table.view.scene import (
    DENSITY,
    FONT,
    Box,
    Label,
    Polyline,
    Rect,
    Scene,
    Shape,
    Sprite,
    SpriteSheet,
    dirty_rects,
    with_visible_share,
)
from cards.table.widgets.adapters import CanvasGroup, css_classes
from cards.table.widgets.background import kernel_loop

FRAME_MS = 20
LONGEST_DRAWING = 3  # seconds; commands queued behind a slide throw if their canvas has been closed
MAX_PAINTS_PER_SECOND = 8  # above this rate, skip the slides, which would hold up quick play


def _pack(sheet: SpriteSheet, four_colour: bool) -> Pattern:
    if _pattern(sheet, four_colour).comm is None:  # someone closed every widget
        _pattern.cache_clear()
    return _pattern(sheet, four_colour)


@cache
def _pattern(sheet: SpriteSheet, four_colour: bool) -> Pattern:
    """The sprite sheet as a fill pattern, shared by all boards.

    The browser decodes a Pattern once, and drawing waits for it. An Image would be decoded again,
    and leaked, each time it was drawn.
    """
    file = sheet.path(four_colour=four_colour)
    if PAGE and not file.exists():  # the browser edition downloads only the usual pack in advance
        return Pattern(ipw.Image.from_url(PAGE.packs + file.name))
    return Pattern(ipw.Image(value=file.read_bytes()))


class Surface:
    """A canvas for the scene, and a transparent one (`lifted`) for cards being dragged."""

    def __init__(self, scene: Scene, layout: ipw.Layout) -> None:
        self._group = CanvasGroup()
        width, height = scene.width * DENSITY, scene.height * DENSITY
        self.canvas = self._group.new_canvas(width=width, height=height, layout=layout)
        self.lifted = self._group.new_canvas(
            width=1, height=1, layout=layout, **css_classes("cards-lifted")
        )
        self.manager_id = self._group.manager_id
        self.scene = scene
        self.awake = True
        self._painted: Scene | None = None
        self._is_lifting = False
        self._shown_at = deque([-math.inf] * MAX_PAINTS_PER_SECOND, MAX_PAINTS_PER_SECOND)
        self.show(scene)

    def repaint(self) -> None:
        """Paint the whole scene again, as is needed after the page reloads."""
        self.awake, self._painted = True, None
        self.show(self.scene)

    def sleep(self) -> None:
        """Shrink the canvases to free their memory, which the browser keeps even after `close`."""
        self.awake = False
        for canvas in (self.canvas, self.lifted):
            canvas.width = canvas.height = 1

    def close(self) -> None:
        """Close the canvases, once the browser has had time to draw what it has been sent."""
        self.sleep()
        loop, wait = kernel_loop(), self._shown_at[-1] + LONGEST_DRAWING - time.monotonic()
        for part in (self.canvas, self.lifted, self._group):
            loop.call_later(wait, part.close) if loop and wait > 0 else part.close()

    def show(
        self, scene: Scene, frames: Iterable[list[Shape]] = (), lifted: Sequence[Shape] = ()
    ) -> bool:
        """Paint what has changed, after playing `frames`. Returns True if any were sent."""
        self.scene = scene
        if not self.awake:
            return False
        if _resize(self.canvas, scene):
            self._painted = None
        now = time.monotonic()
        self._shown_at.append(now)
        frames = iter(frames if now >= self._shown_at[0] + 1 else ())
        with self._group.batch():  # send the first frame alone, so that the browser starts at once
            first = next(frames, None)
            self._paint(scene._replace(shapes=first) if first else scene)
            self._lift(scene, lifted)
        if first:
            with self._group.batch():
                for shapes in (*frames, scene.shapes):
                    self.canvas.sleep(FRAME_MS)  # the browser waits; the kernel does not
                    self._paint(scene._replace(shapes=shapes))
        return bool(first)

    def _lift(self, scene: Scene, shapes: Sequence[Shape]) -> None:
        if shapes:
            _resize(self.lifted, scene)
        if shapes or self._is_lifting:
            self.lifted.clear()
        self._is_lifting = bool(shapes)
        for shape in shapes:
            _draw(self.lifted, shape, 1, scene.four_colour)

    def _paint(self, scene: Scene) -> None:
        old, self._painted, canvas = self._painted, scene, self.canvas
        if old and old._replace(shapes=[]) == scene._replace(shapes=[]):
            patches = dirty_rects(old, scene)
        else:
            patches = [Rect(0, 0, scene.width, scene.height)]
        bounded = [
            (shape, shape.bounds, share) for shape, share in with_visible_share(scene.shapes)
        ]
        canvas.set_transform(DENSITY, 0, 0, DENSITY, 0, 0)
        canvas.text_baseline, canvas.line_join = "middle", "round"
        for patch in patches:
            canvas.save()
            canvas.begin_path()
            canvas.rect(*patch)
            canvas.clip()
            canvas.fill_style = scene.ground
            canvas.fill_rect(*patch)
            for shape, bounds, share in bounded:
                if patch.touches(bounds):
                    _draw(canvas, shape, share, scene.four_colour)
            canvas.restore()


def _resize(canvas: Canvas, scene: Scene) -> bool:
    """Fit the canvas to the scene. Returns True if its size changed, which clears it."""
    size = scene.width * DENSITY, scene.height * DENSITY
    if size == (canvas.width, canvas.height):
        return False
    with canvas.hold_sync():
        canvas.width, canvas.height = size
    return True


def _draw(canvas: Canvas, shape: Shape, share: float, four_colour: bool) -> None:
    match shape:
        case Sprite(face, _, _, scale, sheet):
            (left, top, across, down), (x, y, _, _) = sheet.cell(face), shape.upright.bounds
            canvas.fill_style = _pack(sheet, four_colour)
            x, y = (x - left * scale) * DENSITY, (y - top * scale) * DENSITY
            # Complex numbers turn the picture about its centre.
            turn, pivot = 1j**shape.turns, complex(*shape.rect.centre) * DENSITY
            axis, origin = scale * turn, pivot + (complex(x, y) - pivot) * turn
            canvas.set_transform(
                axis.real, axis.imag, -axis.imag, axis.real, origin.real, origin.imag
            )
            canvas.fill_rect(*(side * DENSITY for side in (left, top, across, round(down * share))))
            canvas.set_transform(DENSITY, 0, 0, DENSITY, 0, 0)
        case Box((x, y, w, h), fill, stroke, width, radius):
            r = min(radius, w / 2, h / 2)
            x1, y1, x2, y2 = x + r, y + r, x + w - r, y + h - r
            canvas.begin_path()
            for turn, centre in enumerate([(x2, y2), (x1, y2), (x1, y1), (x2, y1)]):
                canvas.arc(*centre, r, turn * math.pi / 2, (turn + 1) * math.pi / 2)
            canvas.close_path()
            _ink(canvas, fill, stroke, width)
        case Label(text, x, y, size, colour, align, bold):
            canvas.fill_style, canvas.text_align = colour, align
            canvas.font = f"{'bold ' * bold}{size}px {FONT}"
            canvas.fill_text(text, x, y + size * 0.06, shape.bounds.w)
        case Polyline(points, colour, width):
            canvas.begin_path()
            for point in points:
                canvas.line_to(*point)
            _ink(canvas, "" if width else colour, colour if width else "", width)


def _ink(canvas: Canvas, fill: str, stroke: str, width: float) -> None:
    if fill:
        canvas.fill_style = fill
        canvas.fill()
    if stroke:
        canvas.stroke_style, canvas.line_width = stroke, width
        canvas.stroke()
