"""Still pictures, for states, saved notebooks and printed pages: PNG, or in a browser SVG."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any

from cards.core.browser import PAGE
from cards.core.state import State
from cards.view.layout import Room
from cards.view.layouts import LOW, lay_out
from cards.view.scene import Scene
from cards.view.sheet import DENSITY
from cards.view.vector import svg

if TYPE_CHECKING or not PAGE:
    from cards.view.raster import paint, png

__all__ = [
    "Bundle",
    "bundle",
    "element",
    "paint",
    "png",
    "png_bundle",
    "state_bundle",
    "state_scene",
]

Bundle = tuple[dict[str, Any], dict[str, Any]]
FITTING = "max-width:100%;height:auto"


def element(scene: Scene, alt: str, style: str = "", density: float = DENSITY) -> str:
    """The picture as HTML."""
    size = f'width="{scene.width}" style="{style}"'
    if PAGE:
        return svg(scene, PAGE.packs, f'role="img" aria-label="{escape(alt)}" {size}')
    data = b64encode(png(scene, density)).decode()
    return f'<img alt="{escape(alt)}" {size} src="data:image/png;base64,{data}">'


def bundle(scene: Scene, text: str, density: int = DENSITY) -> Bundle:
    """What Jupyter shows: the picture, and `text` for whoever cannot see it."""
    if PAGE:
        return {"text/html": element(scene, text, FITTING), "text/plain": text}, {}
    return png_bundle(png(scene, density), scene.width, text)


def png_bundle(picture: bytes, width: int, text: str) -> Bundle:
    data = {"image/png": b64encode(picture).decode(), "text/plain": text}
    return data, {"image/png": {"width": width}}


def state_scene(state: State) -> Scene:
    layout = lay_out(state, Room(LOW))
    return Scene(layout.width, layout.height, list(layout.shapes()))


def state_bundle(state: State) -> Bundle:
    return bundle(state_scene(state), str(state.visible()))
