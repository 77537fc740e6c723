"""A scene as a PNG, in the two forms that pages take. The browser edition has its own."""

from __future__ import annotations

from base64 import b64encode
from html import escape

from cards.table.view.raster import png
from cards.table.view.scene import DENSITY, MimeBundle, Scene


def element(scene: Scene, alt: str, style: str = "", density: float = DENSITY) -> str:
    """The picture as HTML."""
    source = f"data:image/png;base64,{b64encode(png(scene, density)).decode()}"
    return f'<img alt="{escape(alt)}" width="{scene.width}" style="{style}" src="{source}">'


def bundle(scene: Scene, text: str, density: int = DENSITY) -> MimeBundle:
    """What Jupyter shows: the picture, and `text` for whoever cannot see it."""
    data = {"image/png": b64encode(png(scene, density)).decode(), "text/plain": text}
    return data, {"image/png": {"width": scene.width}}
