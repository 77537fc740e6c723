"""Does a live canvas show what it should?"""

import base64
import io

from PIL import Image, ImageChops, ImageFilter

from cards.table.layouts import lay_out
from cards.table.view.layout import Viewport
from cards.table.view.pictures import paint
from cards.table.view.scene import Label, Scene


def from_url(url):
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")


def wrong_pixels(picture, state):
    """How many pixels are in patches unlike the still picture. Thin edges and type do not count."""
    width, height = picture.width // 2, picture.height // 2
    usual = lay_out(state).width
    layout = lay_out(state, Viewport(height, max_height=height * usual / width))
    shapes = list(layout.shapes())
    still = paint(Scene(layout.width, layout.height, shapes))
    assert still.size == picture.size
    unlike = ImageChops.difference(still, picture).convert("L").point(lambda v: 255 * (v > 60))
    unlike = unlike.reduce(2)
    for shape in shapes:
        if isinstance(shape, Label):  # a browser sets these in whatever font its machine has
            x, y, w, h = map(round, shape.bounds)
            unlike.paste(0, (x, y, x + w, y + h))
    return unlike.filter(ImageFilter.MinFilter(7)).histogram()[255]


def shows_cards(picture):
    """Card faces or backs, rather than a blank canvas or bare felt."""
    colours = picture.reduce(4).getcolors(1 << 20)
    return sum(n for n, (red, green, blue) in colours if red > 150 or blue > green + 10) > 300


def assert_fits(lab, index):
    """The controls, the board and the message of a cell's table can all be in view at once."""
    top = lab.page.locator(f'[data-windowed-list-index="{index}"] .cards-top:visible').last
    box, room = top.bounding_box(), lab.page.locator(".jp-WindowedPanel-outer").first.bounding_box()
    if (text := top.locator(".cards-text-beside")).count() and room["width"] < 560:
        box["height"] -= text.bounding_box()["height"] - 132  # a long text pushes the board down
    assert box["height"] <= room["height"], (index, box, room)
    assert box["x"] + box["width"] <= room["x"] + room["width"]
