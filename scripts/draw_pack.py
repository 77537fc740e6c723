"""Draw the pack: `python scripts/draw_pack.py` rewrites the sheets in cards/table/view/packs."""

from __future__ import annotations

import io
from itertools import product

import font_source_sans_pro
import resvg_py
from imagequant import quantize_pil_image
from PIL import Image

from cards.table.view import scene
from cards.table.view.scene import CARD_H as H
from cards.table.view.scene import CARD_W as W
from cards.table.view.scene import FULL, FULL_LARGE, SLIM, SLIM_LARGE, SpriteSheet

PAPER, GOLD, SKIN, LINE = "#fffdf7", "#e3ad38", "#f8dcbd", "#2b2430"
INKS = {"C": "#1c1c24", "D": "#c8202f", "H": "#c8202f", "S": "#1c1c24"}
# The red suits are warm and the black ones are not, which a colour-blind reader can still see.
# Green clubs would look like hearts to many of them.
FOUR_INKS = {"C": "#1747c9", "D": "#d05e00", "H": "#b00000", "S": "#000000"}
NAVY, CRIMSON = "#27407c", "#b8323c"
CLOAKS = {INKS["S"]: NAVY, INKS["H"]: "#c02b38", FOUR_INKS["S"]: "#33333d"}  # otherwise, the ink

# Each fills a box from -10 to 10.
SUITS = {
    "H": "M0 10C-2 6-9.6 1-9.6-4.4C-9.6-10.6-1.8-11.2 0-5"
    "C1.8-11.2 9.6-10.6 9.6-4.4C9.6 1 2 6 0 10Z",
    "D": "M0-10.6Q3.4-4.6 8.2 0Q3.4 4.6 0 10.6Q-3.4 4.6-8.2 0Q-3.4-4.6 0-10.6Z",
    "S": "M0-10.4C2.4-6 9-2.6 9 2.4C9 7.2 3.2 8 1 4.2Q1.2 8 3.8 10H-3.8Q-1.2 8-1 4.2"
    "C-3.2 8-9 7.2-9 2.4C-9-2.6-2.4-6 0-10.4Z",
    "C": "M2.2-1.5A4.6 4.6 0 1 0-2.2-1.5L-1.6-.2A4.6 4.6 0 1 0-.9 3.4Q-1 8-3.8 10H3.8Q1 8 .9 3.4"
    "A4.6 4.6 0 1 0 1.6-.2Z",
}


def _sides(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (-1, 1)]


PIPS = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _sides(-1, 1),
    "5": [*_sides(-1, 1), (0, 0)],
    "6": _sides(-1, 0, 1),
    "7": [*_sides(-1, 0, 1), (0, -0.5)],
    "8": [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "T": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


def path(d: str, fill: str = "none", stroke: str = LINE, width: float = 0.6) -> str:
    return (
        f'<path d="{d}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" '
        'stroke-linejoin="round" stroke-linecap="round"/>'
    )


def dot(x: float, y: float, r: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{r}" fill="{fill}"/>'


def box(inset: float, radius: float, paint: str, card: SpriteSheet = FULL) -> str:
    size = f'width="{card.w - 2 * inset}" height="{card.h - 2 * inset}"'
    return f'<rect x="{inset}" y="{inset}" {size} rx="{radius}" {paint}/>'


def pip(suit: str, x: float, y: float, size: float, ink: str, turn: int = 0) -> str:
    place = f"translate({x} {y}) rotate({turn}) scale({size / 20})"
    return f'<path d="{SUITS[suit]}" fill="{ink}" transform="{place}"/>'


def letters(text: str, x: float, y: float, size: float, paint: str) -> str:
    font = f'font-family="Source Sans Pro" font-weight="700" font-size="{size}"'
    return f'<text x="{x}" y="{y}" {font} {paint}>{text}</text>'


def both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180 {W / 2} {H / 2})">{half}</g>'


def blank(card: SpriteSheet = FULL) -> str:
    shadow = box(0, 6, 'fill="#000" opacity=".38" filter="url(#soft)"', card)
    return shadow + box(0.3, 6, f'fill="{PAPER}" stroke="#7d7a70" stroke-width=".6"', card)


def index(rank: str, suit: str, ink: str) -> str:
    text, after = {"T": ("10", 33), "Q": ("Q", 26.5), "K": ("K", 26)}.get(rank, (rank, 25))
    paint = f'fill="{ink}" letter-spacing="-1.4"'
    left = 3 if rank == "T" else 4.5
    return letters(text, left, 17.5, 22, paint) + pip(suit, after, 10.4, 13.5, ink)


def head(rank: str, cloak: str, lining: str) -> str:
    """A court card's head, about the origin."""
    face = path("M-7-6Q-8 7 0 9.5Q8 7 7-6Z", SKIN)
    face += dot(-3.4, -0.8, 0.85, LINE) + dot(2.4, -0.8, 0.85, LINE)
    face += path("M-5.2-2.8Q-3.6-3.8-2-3M1-3Q2.8-3.8 4.4-2.8M-.6-.6L-1.6 3H.2", width=0.5)
    if rank == "K":
        return (
            path("M-8-7Q-12 2-10.5 8Q-7 10-5 7H5Q7 10 10.5 8Q12 2 8-7Z", "#e6e2da")
            + face
            + path("M-7 2Q-8 12 0 17Q8 12 7 2Q4 7 0 6.6Q-4 7-7 2Z", "#e6e2da")
            + path(
                "M-.4 4Q-4 3.4-6 6.6Q-2 7 -.4 5.2Q2 7 5.4 6.6Q3.4 3.4-.4 4Z", "#cfc9bd", width=0.4
            )
            + path("M-2.4 9L-1.6 13M2.4 9L1.6 13", width=0.35)
            + path("M-8-8Q0-22 8-8Z", lining)
            + path("M-8.6-5.6L-11.5-17L-5.4-11.6L0-18.6L5.4-11.6L11.5-17L8.6-5.6Z", GOLD)
            + path("M-9.2-8.2H9.2", width=0.45)
            + dot(0, -11.6, 1.4, cloak)
        )
    if rank == "Q":
        return (
            path("M-7-8Q-13-3-11 5Q-14 12-9 16L0 11L9 16Q14 12 11 5Q13-3 7-8Z", "#a2572b")
            + path("M-3 7V12L-6 14Q0 20 6 14L3 12V7Z", SKIN)
            + face
            + path("M0-7Q-3-2.6-7.6-2.4Q-9-9 0-9Q9-9 7.6-2.4Q3-2.6 0-7Z", "#a2572b", width=0.4)
            + path("M-2.4 5.4Q-.4 4.2 1.8 5.4Q-.4 7.4-2.4 5.4Z", "#c8202f", "none")
            + dot(-4.4, 3, 1.4, "#f3b3a0")
            + dot(4, 3, 1.4, "#f3b3a0")
            + path("M-7.4-7L-9-14Q-5.6-10-4-15Q-1.4-10.6 0-16.4Q1.4-10.6 4-15Q5.6-10 9-14L7.4-7"
                   "Q0-10-7.4-7Z", GOLD)
            + "".join(dot(x, y, 1.2, cloak) for x, y in ((-9, -14.6), (0, -17), (9, -14.6)))
        )  # fmt: skip
    return (
        path("M-8-7Q-11.6 0-10 6Q-7 8-5 5H5Q7 8 10 6Q11.6 0 8-7Z", "#e8be55")
        + path("M-7 9L0 7L7 9L8 14L2 12.6L0 15L-2 12.6L-8 14Z", PAPER)
        + face
        + path("M-2.6 5.4Q-.4 6.8 2 5.2", stroke="#a8323a", width=0.7)
        + path("M3-11Q8-21 19-18Q16-10 6-9Z", PAPER)
        + path("M5-10Q10-15 17-17", width=0.35)
        + path("M-8-5.4Q-15-10-8-13.4Q2-17 10-11Q12-8 8-5.4Z", cloak)
        + path("M-8.4-7.6H8.4L8-5H-8Z", GOLD, width=0.45)
    )


def emblem(rank: str, lining: str) -> str:
    """A King holds a sword, a Queen a flower and a Jack a pennant."""
    if rank == "K":
        held = path("M12.4 43V27L14 23.6L15.6 27V43Z", "#dfe5ec") + path("M9 42H19V44.2H9Z", GOLD)
    elif rank == "Q":
        petals = ((0, -3), (2.9, -0.9), (1.8, 2.4), (-1.8, 2.4), (-2.9, -0.9))
        held = path("M14 46V32M14 41Q18 40 19 36Q15 37 14 41", "#3d8b4f", "#2c6b3b", 0.9)
        held += "".join(dot(14 + x, 30 + y, 2.3, lining) for x, y in petals) + dot(
            14, 30, 1.6, GOLD
        )
    else:
        held = path("M14 25H27L23.6 28.6L27 32H14Z", lining) + path("M14 47V24.6", width=1.3)
    return held + path("M11.4 45H16.6Q18 48 16.6 50H11.4Q10 48 11.4 45Z", SKIN, width=0.45)


def robes(suit: str, ink: str) -> tuple[str, str]:
    """The colours of a court card's cloak and its lining."""
    return CLOAKS.get(ink, ink), NAVY if suit in "DH" else CRIMSON


def court(rank: str, suit: str, ink: str) -> str:
    cloak, lining = robes(suit, ink)
    body = (
        path("M12 53Q16 40 38 33H56Q67 37 64 53Z", cloak)
        + path("M39 33L30 53H48L55 33Z", GOLD)
        + path("M42.4 34L35 53H43L51.6 34Z", lining, width=0.4)
        + path("M18 50Q22 42 34 38M58 38Q61 43 60 50", stroke=GOLD, width=0.8)
        + "".join(dot(43 - i * 1.7, 43 + i * 4, 0.9, PAPER) for i in range(3))
        + pip(suit, 54, 47, 6, PAPER)
    )
    figure = f'{body}<g transform="translate(48 23)">{head(rank, cloak, lining)}</g>'
    return both_ways(figure + emblem(rank, lining)) + path("M11.6 51.6H64.4V54.4H11.6Z", GOLD)


def face(rank: str, suit: str, ink: str) -> str:
    if rank == "A":
        ring = f'<circle cx="38" cy="53" r="26" fill="none" stroke="{GOLD}" stroke-width=".9"/>'
        middle = ring + pip(suit, W / 2, H / 2 + (suit == "H") * 2 - (suit in "CS"), 34, ink)
    elif rank in PIPS:
        size, reach = (13.6, 22) if rank in "9T" else (15.5 if rank in "678" else 18, 20.5)
        middle = "".join(
            pip(suit, W / 2 + 18 * x, H / 2 + reach * y, size, ink, 180 * (y > 0))
            for x, y in PIPS[rank]
        )
    else:
        middle = court(rank, suit, ink)
    return blank() + middle + both_ways(index(rank, suit, ink))


def slim_face(rank: str, suit: str, ink: str) -> str:
    text, left, spacing = ("10", 1, -2.6) if rank == "T" else (rank, 3.5, 0)
    corner = letters(text, left, 17.5, 22, f'fill="{ink}" letter-spacing="{spacing}"')
    if rank in "JQK":
        middle = f'<g transform="translate(19 39) scale(.95)">{head(rank, *robes(suit, ink))}</g>'
    else:
        middle = pip(suit, 20, 39, 26, ink)
    return blank(SLIM) + corner + pip(suit, 30.6, 10.4, 13.5, ink) + middle


def large_rank(rank: str, ink: str, width: float) -> str:
    """A rank half as tall again as usual, condensed if need be to fit `width`."""
    text, natural = {"T": ("10", 30), "Q": ("Q", 21), "K": ("K", 19.5)}.get(rank, (rank, 18))
    lettering = letters(text, -1.5 * (rank == "T"), 24.6, 33, f'fill="{ink}" letter-spacing="-2.5"')
    tall = 0.86 if rank == "Q" else 1  # without its tail, a covered Q would look like an O
    return f'<g transform="translate(2.2) scale({min(width / natural, 1)} {tall})">{lettering}</g>'


def full_large_face(rank: str, suit: str, ink: str) -> str:
    """The suit is both beside the rank and below it, to show whichever way the cards are fanned."""
    text, size = ("10", 52) if rank == "T" else (rank, 60)
    paint = f'fill="{ink}" text-anchor="end" letter-spacing="{-4 * (rank == "T")}"'
    corner = f'<g transform="translate(2)">{large_rank(rank, ink, 30)}</g>'
    suits = pip(suit, 60, 14, 22, ink) + pip(suit, 19, 43, 26, ink)
    return blank() + corner + suits + letters(text, 70, 93, size, paint)


def slim_large_face(rank: str, suit: str, ink: str) -> str:
    suits = pip(suit, 30, 14, 18, ink) + pip(suit, 20, 42.5, 24, ink)
    return blank(SLIM) + large_rank(rank, ink, 19 if rank == "T" else 17.5) + suits


FACES = {FULL: face, SLIM: slim_face, FULL_LARGE: full_large_face, SLIM_LARGE: slim_large_face}


def centred(drawing: str, card: SpriteSheet) -> str:
    """Something drawn in the middle of a full card, moved and shrunk to the middle of this one."""
    place = f"translate({card.w / 2} {card.h / 2}) scale({1 if card.w == W else 0.65})"
    return f'<g transform="{place} translate({-W / 2} {-H / 2})">{drawing}</g>'


def back(colour: str, weave: str, card: SpriteSheet) -> str:
    """The packs differ in weave as well as colour. The tree is a birch, for Cisco's lake."""
    tree = path("M38 66V44M38 58L31 51M38 54L45 47M38 49L34 44", stroke=PAPER, width=1.7)
    leaves = ((30, 49), (46, 45), (33, 42), (39, 40), (44, 53))
    medallion = (
        f'<ellipse cx="38" cy="53" rx="16" ry="21" fill="{colour}" stroke="{GOLD}"/>'
        + tree
        + "".join(dot(x, y, 2.3, GOLD) for x, y in leaves)
        + path("M30 67Q34 65 38 67T46 67", stroke=PAPER, width=0.9)
    )
    return (
        blank(card)
        + box(2.6, 4, f'fill="{colour}"', card)
        + box(5.5, 2, f'fill="url(#{weave})" stroke="{PAPER}" stroke-width=".6"', card)
        + centred(medallion, card)
    )


def slot(mark: str, card: SpriteSheet) -> str:
    pale = "#ffffff48"
    if mark in SUITS:
        sign = pip(mark, W / 2, H / 2, 34, pale)
    elif mark == "again":
        arrow = "M53 53A15 15 0 1 1 46 40.3M40 43.4L47.6 41.4L45.6 33.6"
        sign = path(arrow, stroke="#f3d27a", width=4)
    else:
        sign = letters(mark, W / 2, 66, 38, f'fill="{pale}" text-anchor="middle"')
    well = box(0.8, 6, f'fill="#00000024" stroke="{pale}" stroke-width="1.4"', card)
    return well + centred(sign, card)


def picture(name: str, card: SpriteSheet, four_colour: bool) -> str:
    if name in scene.BACKS:
        colour, weave = ("#a32433", "lattice") if name == "back-0" else ("#1f4788", "ripples")
        return back(colour, weave, card)
    if name.startswith("slot"):
        return slot(name[5:], card)
    ink = (FOUR_INKS if four_colour else INKS)[name[1]]
    return FACES[card](name[0], name[1], ink)


def draw_sheet(card: SpriteSheet, four_colour: bool) -> Image.Image:
    tile = 'patternUnits="userSpaceOnUse" width="8" height="8" x="2" y="1"'
    parts = [
        '<defs><filter id="soft"><feGaussianBlur stdDeviation="1"/></filter>'
        f'<pattern id="lattice" {tile}>{path("M0 0L8 8M8 0L0 8", stroke="#ffffff70")}</pattern>'
        f'<pattern id="ripples" {tile}>{path("M0 2Q4 8 8 2", stroke="#ffffff80")}</pattern></defs>'
    ]
    for row in scene.ROWS:
        for name in row:
            x, y = (at + scene.MARGIN for at in card.cell(name)[:2])
            drawn = picture(name, card, four_colour)
            parts.append(f'<g transform="translate({x} {y})">{drawn}</g>')
    w, h = card.cell("AC")[2:]
    size = f'width="{len(scene.ROWS[0]) * w}" height="{len(scene.ROWS) * h}"'
    png = resvg_py.svg_to_bytes(
        svg_string=f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>',
        zoom=scene.DENSITY,
        skip_system_fonts=True,
        font_files=[font_source_sans_pro.SourceSansProBold],
    )
    return Image.open(io.BytesIO(png)).convert("RGBA")


if __name__ == "__main__":
    for pack, four_colour in product(FACES, (False, True)):
        drawn = draw_sheet(pack, four_colour)
        for density in (scene.DENSITY, 1):
            # With a palette it looks the same, and a browser decodes it four times as fast.
            small = quantize_pil_image(drawn.reduce(scene.DENSITY // density), dithering_level=0)
            small.save(pack.path(density, four_colour), optimize=True)
