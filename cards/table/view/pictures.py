"""Scenes as PNG images, painted by Pillow.

The browser edition replaces this module with one that draws SVG.
"""

from __future__ import annotations

import io
from base64 import b64encode
from functools import cache, lru_cache
from html import escape

import font_source_sans_pro as fonts
from PIL import Image, ImageDraw, ImageFont

from cards.table.view.scene import (
    DENSITY,
    Box,
    Label,
    MimeBundle,
    Polyline,
    Scene,
    Sprite,
    SpriteSheet,
    with_visible_share,
)


@cache
def _sheet_image(sheet: SpriteSheet, density: int, four_colour: bool) -> Image.Image:
    return Image.open(sheet.path(density, four_colour))


@lru_cache(maxsize=256)
def _card_image(
    sheet: SpriteSheet, face: str, scale: float, four_colour: bool, density: int
) -> Image.Image:
    x, y, w, h = (density * at for at in sheet.cell(face))
    picture = _sheet_image(sheet, density, four_colour).crop((x, y, x + w, y + h)).convert("RGBA")
    return picture.resize((round(w * scale), round(h * scale)), Image.Resampling.BICUBIC)


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    file = fonts.SourceSansProBold if bold else fonts.SourceSansPro
    return ImageFont.truetype(file, size * 1.06, layout_engine=ImageFont.Layout.BASIC)


def paint(scene: Scene, density: int = DENSITY) -> Image.Image:
    """The scene as an image, with `density` pixels to a board unit."""
    image = Image.new("RGB", (scene.width * density, scene.height * density), scene.ground)
    draw = ImageDraw.Draw(image, "RGBA")
    for shape, share in with_visible_share(scene.shapes):
        match shape:
            case Sprite(face, _, _, scale, sheet):
                picture = _card_image(sheet, face, scale, scene.four_colour, density)
                picture = picture.crop((0, 0, picture.width, round(picture.height * share)))
                picture = picture.rotate(-90 * shape.turns, expand=True)
                x, y, _, _ = shape.bounds
                image.paste(picture, (round(x * density), round(y * density)), picture)
            case Box(rect, fill, stroke, width, radius):
                # Pillow draws an outline inside the shape, while a canvas centres it on the edge.
                edge = width / 2 if stroke else 0
                x, y, w, h = (density * value for value in rect.grown(edge))
                corners, curve = (x, y, x + w - 1, y + h - 1), (radius + edge) * density
                draw.rounded_rectangle(
                    corners, curve, fill or None, stroke or None, round(width * density)
                )
            case Label(text, x, y, size, colour, align, bold):
                anchor = {"left": "lm", "center": "mm", "right": "rm"}[align]
                draw.text(
                    (x * density, y * density), text, colour, _font(size * density, bold), anchor
                )
            case Polyline(points, colour, width):
                path = [(x * density, y * density) for x, y in points]
                if width:
                    draw.line(path, colour, round(width * density), "curve")
                else:
                    draw.polygon(path, colour)
    return image


def png(scene: Scene, density: float = DENSITY) -> bytes:
    """The scene as a PNG file. It uses a 256-colour palette, to keep notebooks small."""
    image = paint(scene, int(density)) if density >= 1 else paint(scene, 1).reduce(int(1 / density))
    file = io.BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()


def element(scene: Scene, alt: str, style: str = "", density: float = DENSITY) -> str:
    """The scene as an HTML `img` element."""
    source = f"data:image/png;base64,{b64encode(png(scene, density)).decode()}"
    return f'<img alt="{escape(alt)}" width="{scene.width}" style="{style}" src="{source}">'


def bundle(scene: Scene, text: str, density: int = DENSITY) -> MimeBundle:
    """The scene as Jupyter display data, with `text` as its plain-text alternative."""
    data = {"image/png": b64encode(png(scene, density)).decode(), "text/plain": text}
    return data, {"image/png": {"width": scene.width}}
