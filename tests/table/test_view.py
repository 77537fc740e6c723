"""Layout, clicks, slides and pictures, with no widget."""

import io
from dataclasses import replace

import font_source_sans_pro as fonts
import pytest
from PIL import Image, ImageChops, ImageStat
from resvg_py import svg_to_bytes

import cards
from cards.core.card import RANKS
from cards.lessons.games import criss_cross
from cards.table.layouts import lay_out
from cards.table.view import pictures, speech, still
from cards.table.view import scene as sheet
from cards.table.view.gestures import Hand, clicks
from cards.table.view.layout import Spot, Viewport
from cards.table.view.scene import Label, Scene, Sprite, dirty_rects, with_visible_share
from cards.table.view.sliding import card_origins, frames
from cards.table.widgets.phases import PLACES, transitions
from cards.website.stand_ins.pictures import svg
from scripts.draw_pack import PIPS, draw_sheet
from tests.support import BOTH_WAYS, VARIANTS, swollen_pile, tall_column, variant_id, wander


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
@pytest.mark.parametrize("narrow", [False, True], ids=["laptop", "phone"])
def test_every_legal_move_can_be_clicked(variant, narrow):
    for state in wander(cards.deal(variant[0], 2, **variant[1]), 120).states[::12]:
        layout = lay_out(state, Viewport(narrow=narrow))
        for move in state.legal_moves():
            hand, spots = Hand(layout), clicks(layout, move)
            hit = [layout.spot_at(*layout.showing(spot).centre) for spot in spots]
            if layout.stacks[spots[0].stack].name == "R" and hit != spots:
                continue  # the middle of a waived run is covered, and cannot move by itself
            made = hand.click(hit[0])
            if len(hit) == 2:
                assert hit[1] in hand.destinations()
                made = hand.click(hit[1])
            assert made == move


@pytest.mark.parametrize(
    ("state", "name"),
    [(tall_column(), "10"), *((swollen_pile(n), str(n)) for n in (1, 3, 8, 16))],
    ids=lambda value: value if isinstance(value, str) else value.name,
)
def test_every_card_of_a_tall_pile_can_be_read_and_clicked(state, name):
    layout = lay_out(state)
    stack = layout.stacks[name]
    assert len(stack.cards) - stack.hidden >= 30
    for at in range(stack.hidden, len(stack.cards)):
        rect = layout.showing(Spot(name, at))
        assert rect.h >= (stack.sheet.index_h - 0.7) * stack.scale
        assert rect.y + rect.h <= layout.height
        assert layout.spot_at(*rect.centre) == (name, at)
        others = (layout.area(other) for other in layout.stacks if other != name)
        assert not any(rect.touches(other) for other in others)


def test_a_double_click_asks_when_a_card_fits_both_ways():
    hand = Hand(lay_out(cards.parse(BOTH_WAYS)))
    seven = hand.layout.stacks["1"].top
    assert (hand.click(seven), hand.click(seven, double=True)) == (None, None)
    assert [spot.stack for spot in hand.destinations()] == ["upC", "downC"]
    assert str(hand.click(hand.layout.stacks["downC"].top)) == "1>down"


def test_any_two_of_four_in_a_line_take_all_four():
    hand = Hand(lay_out(cards.sketch(criss_cross.CROWDED)))
    hand.click(Spot("d5", 0))
    assert str(hand.click(Spot("d2", 0))) == "d1+d2+d4+d5"


def swapped(state):
    """The same table, with the hidden cards in another order."""
    if isinstance(state, cards.Crescent):
        return replace(state, piles=tuple(pile[-2::-1] + pile[-1:] for pile in state.piles))
    if isinstance(state, cards.Cisco | cards.Columns):
        last = state.columns[-1]
        state = replace(state, columns=(*state.columns[:-1], last[-2::-1] + last[-1:]))
    return replace(state, stock=state.stock[::-1])


@pytest.mark.parametrize(
    "state",
    [
        cards.deal("cisco", 1),
        cards.deal("crescent", 1, face_down=True),
        cards.deal("criss-cross", 1),
    ],
    ids=repr,
)
def test_hidden_cards_stay_hidden(state):
    one, other = cards.parse(str(state)), cards.parse(str(swapped(state)))
    assert one != other
    assert one.visible() == other.visible()
    assert one._repr_mimebundle_() == other._repr_mimebundle_()
    assert speech.describe(lay_out(one)) == speech.describe(lay_out(other))


def test_a_state_draws_itself_with_two_backs():
    state = cards.deal("cisco", 7)
    scene = still.state_scene(state)
    assert {"back-0", "back-1", "TD"} <= {s.face for s in scene.shapes if isinstance(s, Sprite)}
    picture = Image.open(io.BytesIO(pictures.png(scene)))
    assert picture.size == (2 * scene.width, 2 * scene.height)
    assert len(picture.getcolors()) > 50


def test_only_the_cards_that_moved_slide():
    before = cards.sketch("game: cisco\n1: 7S\n2: 8H\n3: 7S")
    old, new = lay_out(before), lay_out(before.step("3>2"))
    assert {a: b for a, b in card_origins(old, new).items() if a != b} == {("2", 1): ("3", 0)}
    path = [shapes[-1].x for shapes in frames(old, new, 5)]
    assert path == sorted(path, reverse=True)
    assert old.stacks["3"].home[0] > path[0] > path[-1] > old.stacks["2"].home[0]
    assert not list(frames(old, old, 5))


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("name", ["cisco", "crescent"])
def test_painting_only_the_heads_of_a_fan_loses_nothing_but_shadow(name, narrow, monkeypatch):
    view = lay_out(cards.deal(name, 7), Viewport(narrow=narrow))
    scene = Scene(view.width, view.height, list(view.shapes()))
    assert min(share for _, share in with_visible_share(scene.shapes)) < 0.6
    heads = pictures.paint(scene, 1)
    monkeypatch.setattr(
        pictures, "with_visible_share", lambda shapes: ((shape, 1) for shape in shapes)
    )
    difference = ImageChops.difference(heads, pictures.paint(scene, 1))
    assert max(high for _, high in difference.getextrema()) < 100  # felt for card would be 220


def test_the_patches_cover_every_changed_pixel():
    state = cards.deal("crescent", 7)
    old, new = still.state_scene(state), still.state_scene(state.step(state.legal_moves()[0]))
    difference = ImageChops.difference(pictures.paint(old), pictures.paint(new))
    assert difference.getbbox()
    for x, y, w, h in dirty_rects(old, new):
        difference.paste(0, (2 * x, 2 * y, 2 * (x + w), 2 * (y + h)))
    assert not difference.getbbox()


@pytest.mark.parametrize("pack", sheet.SHEETS.values(), ids=sheet.SHEETS)
@pytest.mark.parametrize("four", [False, True], ids=["two colours", "four"])
def test_the_sheet_is_what_the_artwork_draws(pack, four):
    images = draw_sheet(pack, four), Image.open(pack.path(four_colour=four)).convert("RGBA")
    difference = ImageChops.difference(*(picture.convert("RGBa") for picture in images))
    assert max(ImageStat.Stat(difference).mean) < 0.25  # its palette accounts for 0.1
    assert max(high for _, high in difference.getextrema()) < 64
    assert all(len(set(pips)) == RANKS.index(rank) + 1 for rank, pips in PIPS.items())


def test_the_phase_diagram_has_every_transition():
    assert transitions() == transitions(400)
    assert {name for ends in transitions() for name in ends} == set(PLACES)
    assert transitions()["1: no pair", "2: pair showing"] == ("transpose",)
    assert ("1: gaps open", "lost") not in transitions()


def test_the_svg_shows_what_the_png_does():
    scene = still.state_scene(cards.deal("criss-cross", 7))
    slow = [shape for shape in scene.shapes if isinstance(shape, Sprite)][3:]  # for resvg
    shapes = [shape for shape in scene.shapes if shape not in slow]
    scene = scene._replace(shapes=[*shapes, Label("<b> & </svg>", 40, 40)])
    size = f'xmlns="http://www.w3.org/2000/svg" width="{scene.width}" height="{scene.height}"'
    drawn = svg_to_bytes(
        svg(scene, f"{sheet.FULL.path().parent}/", size),
        zoom=2,
        skip_system_fonts=True,  # which differ from machine to machine
        font_files=[fonts.SourceSansPro, fonts.SourceSansProBold],
    )
    images = Image.open(io.BytesIO(bytes(drawn))), pictures.paint(scene, 2)
    coarse = [picture.convert("RGB").reduce(16) for picture in images]
    assert max(ImageStat.Stat(ImageChops.difference(*coarse)).mean) < 0.7  # 1.3 with no text
