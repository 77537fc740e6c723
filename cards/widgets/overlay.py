"""The layer that takes a board's clicks and keys, and speaks for it."""

from __future__ import annotations

from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Overlay(anywidget.AnyWidget):
    _esm = (_HERE / "overlay.js").read_text(encoding="utf-8")
    _css = (_HERE / "style.css").read_text(encoding="utf-8")

    label = traitlets.Unicode().tag(sync=True)
