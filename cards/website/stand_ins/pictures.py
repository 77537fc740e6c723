"""Takes the place of cards/table/view/pictures.py, with SVG, since there is no Pillow."""

from __future__ import annotations

from html import escape

from cards.environment import PAGE
from cards.table.view.scene import MimeBundle, Scene, Sprite
from cards.table.view.svg import place
from cards.table.view.svg import svg as drawn


def element(scene: Scene, alt: str, style: str = "", density: float = 1) -> str:
    assert PAGE
    size = f'width="{scene.width}" style="{style}"'
    return svg(scene, PAGE.packs, f'role="img" aria-label="{escape(alt)}" {size}')


def bundle(scene: Scene, text: str, density: int = 1) -> MimeBundle:
    picture = element(scene, text, "max-width:100%;height:auto")
    return {"text/html": f'<div class="cards-svg">{picture}</div>', "text/plain": text}, {}


def svg(scene: Scene, packs: str, attributes: str = "") -> str:
    """Return a scene as inline SVG, which fetches its cards from the address `packs`."""

    def card(sprite: Sprite) -> str:
        sheet = sprite.sheet
        cell = " ".join(map(str, sheet.cell(sprite.face)))
        whole = 'width="{}" height="{}"'.format(*sheet.size)
        file = sheet.path(four_colour=scene.four_colour).name
        image = f'<image href="{escape(packs)}{file}" {whole}/>'
        return f'<svg {place(*sprite.bounds)} viewBox="{cell}">{image}</svg>'

    return drawn(scene, card, attributes)
