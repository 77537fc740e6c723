"""The few models of ipycanvas's front end that a board needs.

ipycanvas's own Python classes load NumPy and Pillow, which a board never uses and which would
take half as long again as all the rest. A test checks these names against ipycanvas's.
"""

from __future__ import annotations

import json

import ipywidgets as ipw
from traitlets import Bool, Bytes, Instance, Int, Unicode

VERSION = "^0.14"
COMMANDS = {
    "fillRect": 0, "beginPath": 14, "closePath": 15, "stroke": 16, "fill": 19, "lineTo": 21,
    "rect": 22, "arc": 23, "fillText": 28, "drawImage": 31, "clip": 33, "save": 34, "restore": 35,
    "setTransform": 40, "set": 42, "sleep": 44, "switchCanvas": 60,
}  # fmt: skip
ATTRIBUTES = {
    "fill_style": 0, "stroke_style": 1, "font": 3, "text_align": 4, "text_baseline": 5,
    "line_width": 8, "line_join": 10,
}  # fmt: skip


class Manager(ipw.Widget):
    _model_module = Unicode("ipycanvas").tag(sync=True)
    _model_module_version = Unicode(VERSION).tag(sync=True)
    _model_name = Unicode("CanvasManagerModel").tag(sync=True)

    def draw(self, commands: list[list[object]]) -> None:
        data = json.dumps(commands, separators=(",", ":")).encode()
        self.send({"shape": [len(data)], "dtype": "uint8"}, [data])


class Image(ipw.CoreWidget):
    """ipywidgets' Image, without the layout that it would need to be shown."""

    _model_name = Unicode("ImageModel").tag(sync=True)

    value = Bytes().tag(sync=True)


class Pattern(ipw.Widget):
    _model_module = Unicode("ipycanvas").tag(sync=True)
    _model_module_version = Unicode(VERSION).tag(sync=True)
    _model_name = Unicode("PatternModel").tag(sync=True)

    image = Instance(Image).tag(sync=True, **ipw.widget_serialization)
    repetition = Unicode("repeat").tag(sync=True)  # Chromium paints this twice as fast as none


class Canvas(ipw.DOMWidget):
    _model_module = Unicode("ipycanvas").tag(sync=True)
    _model_module_version = Unicode(VERSION).tag(sync=True)
    _model_name = Unicode("CanvasModel").tag(sync=True)
    _view_module = Unicode("ipycanvas").tag(sync=True)
    _view_module_version = Unicode(VERSION).tag(sync=True)
    _view_name = Unicode("CanvasView").tag(sync=True)

    _canvas_manager = Instance(Manager).tag(sync=True, **ipw.widget_serialization)
    _send_client_ready_event = Bool(False).tag(sync=True)
    width = Int().tag(sync=True)
    height = Int().tag(sync=True)
    sync_image_data = Bool(False).tag(sync=True)
    image_data = Bytes(None, allow_none=True, read_only=True).tag(sync=True)
