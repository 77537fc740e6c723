"""A canvas that shows scenes.

ipycanvas sends all canvases through one manager, which loses its place when the page reloads and
stops for every board when one fails. So each surface has its own manager, and each batch of
commands names its canvas and sets all the state that it needs.
"""

from __future__ import annotations

import math
import sys
import time
from collections import deque
from collections.abc import Iterable
from functools import cache

import ipywidgets

from cards.core.browser import PAGE
from cards.view.scene import FONT, Box, Label, Line, Rect, Scene, Shape, Sprite, changed, in_view
from cards.view.sheet import DENSITY, Sheet
from cards.widgets.background import kernel_loop
from cards.widgets.canvas import ATTRIBUTES, COMMANDS, Canvas, Image, Manager, Pattern

FRAME_MS = 20
HURRIED = 8  # paintings within a second: at that pace, slides would leave the browser behind


class _Batch:
    def __init__(self, canvas: Canvas) -> None:
        self.commands: list[list[object]] = []
        self._canvas = canvas
        self.do("switchCanvas", _reference(canvas))
        self.do("setTransform", DENSITY, 0, 0, DENSITY, 0, 0)
        self.set(text_baseline="middle", line_join="round")

    def do(self, name: str, *args: object) -> None:
        self.commands.append([COMMANDS[name], args, 0])

    def set(self, **attributes: object) -> None:
        for name, value in attributes.items():
            self.do("set", ATTRIBUTES[name], value)

    def clip(self, rect: Rect) -> None:
        self.do("save")
        self.do("beginPath")
        self.do("rect", *rect)
        self.do("clip")

    def send(self, ahead: bool = False) -> None:
        """`ahead` is for a canvas that is not on the page, which a browser would paint later."""
        if ahead:
            self.do("drawImage", _reference(self._canvas), -2, -2, 1, 1)  # using it makes it paint
        self._canvas._canvas_manager.draw(self.commands)
        if ahead:
            sys.stdout.flush()  # returns once the kernel has sent all that is queued
        elif kernel_loop() and not PAGE:
            time.sleep(0.001)  # the kernel's sending thread needs the interpreter for a moment


def _reference(widget: ipywidgets.Widget) -> str:
    return f"IPY_MODEL_{widget.model_id}"


@cache
def _pattern(sheet: Sheet, four_colour: bool) -> Pattern:
    """The sheet, once for all boards. The browser decodes a Pattern once, and drawing waits for
    it; an Image is decoded again, and leaked, every time that it is drawn."""
    pattern = Pattern(image=Image(value=sheet.path(four_colour=four_colour).read_bytes()))
    batch = _Batch(Canvas(width=1, height=1, _canvas_manager=Manager()))
    batch.set(fill_style=_reference(pattern))
    batch.do("fillRect", 0, 0, 1, 1)  # so that it is decoded at once
    batch.send(ahead=True)
    return pattern


def send_pack(sheet: Sheet, four_colour: bool) -> str:
    """Give the browser a sheet of cards, unless it has them, and name it as a fill."""
    if _pattern(sheet, four_colour).comm is None:  # someone closed every widget
        _pattern.cache_clear()
    return _reference(_pattern(sheet, four_colour))


class Surface:
    def __init__(self, scene: Scene, layout: ipywidgets.Layout) -> None:
        self._manager = Manager()
        size = {"width": scene.width * DENSITY, "height": scene.height * DENSITY}
        self.canvas = Canvas(**size, layout=layout, _canvas_manager=self._manager)
        self.scene = scene
        self.awake = True
        self._painted: Scene | None = None
        self._busy_until = 0.0
        self._shown_at = deque([-math.inf] * HURRIED, HURRIED)
        batch = _Batch(self.canvas)
        self._paint(batch, scene)
        batch.send(ahead=True)
        self.canvas._send_client_ready_event = True  # for a page that missed that painting

    def repaint(self) -> None:
        """Start from nothing, as the browser does after a reload."""
        self.awake, self._painted = True, None
        self.show(self.scene)

    def sleep(self) -> None:
        """Give back the bitmap. The browser keeps it for ever otherwise, even after `close`."""
        self.awake = False
        self.canvas.width = self.canvas.height = 1

    def close(self) -> None:
        self.sleep()
        self.canvas.close()
        self._manager.close()

    def show(self, scene: Scene, frames: Iterable[list[Shape]] = ()) -> None:
        """Paint what has changed, by way of `frames` unless the browser may still be busy."""
        self.scene = scene
        if not self.awake:
            return
        size = scene.width * DENSITY, scene.height * DENSITY
        if size != (self.canvas.width, self.canvas.height):
            self._painted = None
            with self.canvas.hold_sync():
                self.canvas.width, self.canvas.height = size
        batch, now = _Batch(self.canvas), time.monotonic()
        self._shown_at.append(now)
        if now >= max(self._busy_until, self._shown_at[0] + 1):
            for number, shapes in enumerate(frames, 1):
                self._paint(batch, scene._replace(shapes=shapes))
                if number == 1:  # let the browser begin while the rest is worked out
                    batch.send()
                    batch = _Batch(self.canvas)
                    self._busy_until = time.monotonic() + 0.35
                else:
                    batch.do("sleep", FRAME_MS)  # the browser waits; the kernel does not
        self._paint(batch, scene)
        batch.send()

    def _paint(self, batch: _Batch, scene: Scene) -> None:
        old, self._painted = self._painted, scene
        if old and old._replace(shapes=[]) == scene._replace(shapes=[]):
            patches = changed(old, scene)
        else:
            patches = [Rect(0, 0, scene.width, scene.height)]
        bounded = [(shape, shape.bounds, share) for shape, share in in_view(scene.shapes)]
        for patch in patches:
            batch.clip(patch)
            batch.set(fill_style=scene.ground)
            batch.do("fillRect", *patch)
            for shape, bounds, share in bounded:
                if patch.touches(bounds):
                    self._draw(batch, shape, bounds, share, scene.four_colour)
            batch.do("restore")

    def _draw(
        self, batch: _Batch, shape: Shape, bounds: Rect, share: float, four_colour: bool
    ) -> None:
        match shape:
            case Sprite(face, _, _, scale, sheet):
                left, top, across, down = sheet.cell(face)
                x, y = (bounds.x - left * scale) * DENSITY, (bounds.y - top * scale) * DENSITY
                batch.set(fill_style=send_pack(sheet, four_colour))
                batch.do("setTransform", scale, 0, 0, scale, x, y)
                cut = left, top, across, round(down * share)
                batch.do("fillRect", *(side * DENSITY for side in cut))
                batch.do("setTransform", DENSITY, 0, 0, DENSITY, 0, 0)
            case Box((x, y, w, h), fill, stroke, width, radius):
                r = min(radius, w / 2, h / 2)
                centres = (
                    (x + w - r, y + h - r),
                    (x + r, y + h - r),
                    (x + r, y + r),
                    (x + w - r, y + r),
                )
                batch.do("beginPath")
                for turn, centre in enumerate(centres):
                    batch.do("arc", *centre, r, turn * math.pi / 2, (turn + 1) * math.pi / 2)
                batch.do("closePath")
                _ink(batch, fill, stroke, width)
            case Label(text, x, y, size, colour, align, bold):
                font = f"{'bold ' * bold}{size}px {FONT}"
                batch.set(fill_style=colour, font=font, text_align=align)
                batch.do("fillText", text, x, y + size * 0.06, bounds.w)
            case Line(points, colour, width):
                batch.do("beginPath")
                for point in points:
                    batch.do("lineTo", *point)
                _ink(batch, "" if width else colour, colour if width else "", width)


def _ink(batch: _Batch, fill: str, stroke: str, width: float) -> None:
    if fill:
        batch.set(fill_style=fill)
        batch.do("fill")
    if stroke:
        batch.set(stroke_style=stroke, line_width=width)
        batch.do("stroke")
