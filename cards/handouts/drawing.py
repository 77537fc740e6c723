"""Draws a handout's tables as SVG. They share one image of each card, to keep the page small."""

from __future__ import annotations

import io
import re
from base64 import b64encode
from html import escape

from PIL import Image

from cards.table.view.printing import on_paper
from cards.table.view.scene import DENSITY, FELT, SHEETS, Scene, Sprite
from cards.table.view.svg import place, svg

_USE = re.compile(r'href="#(card-([a-z-]+?)-(two|four)-([\w-]+))"')


def picture(scene: Scene, alt: str) -> str:
    """Return a scene as inline SVG for white paper. Its cards refer to `card_symbols`."""

    def card(sprite: Sprite) -> str:
        name = f"card-{sprite.sheet.name}-{'four' if scene.four_colour else 'two'}-{sprite.face}"
        return f'<use href="#{name}" {place(*sprite.bounds)}/>'

    scene = on_paper(scene) if scene.ground == FELT else scene
    # Cards drawn small on a wide table need the whole width of the paper.
    is_small = any(isinstance(shape, Sprite) and shape.scale < 0.8 for shape in scene.shapes)
    css_class = "picture wide" if is_small and scene.width > 900 else "picture"
    return svg(
        scene,
        card,
        f'class="{css_class}" width="{scene.width}" role="img" aria-label="{escape(alt)}"',
    )


def card_symbols(html: str) -> str:
    """Return a hidden SVG that defines each card used by the pictures in `html`."""
    symbols = []
    for name, size, colours, face in sorted({*_USE.findall(html)}):
        sheet, file = SHEETS[size], io.BytesIO()
        x, y, w, h = (DENSITY * at for at in sheet.cell(face))
        with Image.open(sheet.path(four_colour=colours == "four")) as whole:
            whole.crop((x, y, x + w, y + h)).save(file, "PNG")
        source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
        image = f'<image width="{w}" height="{h}" href="{source}"/>'
        symbols.append(f'<symbol id="{name}" viewBox="0 0 {w} {h}">{image}</symbol>')
    return f'<svg class="pack" aria-hidden="true">{"".join(symbols)}</svg>' if symbols else ""
