"""The packs and marks, for readers who see colours or small print less well."""

from itertools import combinations, product

import pytest
from coloraide import Color
from PIL import Image

import cards
from cards.core.card import RANKS
from cards.handouts.paper import card_symbols, picture
from cards.table.layouts import lay_out
from cards.table.view import marks, scene
from cards.table.view.layout import Spot, Viewport
from cards.table.view.scene import DENSITY, MARGIN, SHEETS, Sprite
from scripts.draw_pack import FOUR_INKS, INKS, PAPER
from tests import own_games
from tests.support import VARIANTS, swollen_pile, tall_column, wander

VISIONS = pytest.mark.parametrize("vision", ["typical", "protan", "deutan", "tritan"])


def seen(colour, vision):
    return Color(colour) if vision == "typical" else Color(colour).filter(vision).clip()


def difference(one, other, vision):
    return seen(one, vision).delta_e(seen(other, vision), method="2000")


def contrast(one, other, vision):
    return seen(one, vision).contrast(seen(other, vision))


@VISIONS
@pytest.mark.parametrize("inks", [INKS, FOUR_INKS], ids=["two colours", "four"])
def test_red_stays_apart_from_black_and_both_from_the_paper(inks, vision):
    for red, black in product("DH", "CS"):
        assert difference(inks[red], inks[black], vision) >= 24
    for ink in inks.values():
        assert contrast(ink, PAPER, vision) >= 3.4  # WCAG asks 3 of large bold text and of symbols


@VISIONS
def test_the_four_inks_stay_apart(vision):
    assert min(difference(*pair, vision) for pair in combinations(FOUR_INKS.values(), 2)) >= 15


@VISIONS
def test_the_rings_stay_apart_and_stand_out(vision):
    rings = marks.YELLOW, scene.SKY, scene.CORAL
    assert min(difference(*pair, vision) for pair in combinations(rings, 2)) >= 15
    assert min(contrast(ring, scene.SHADE, vision) for ring in rings) >= 3  # their dark edge
    assert min(difference(ring, scene.FELT, vision) for ring in rings) >= 20


def ink_height(sheet, face, left, right):
    """The height of what is printed between two verticals, in the strip of a covered card."""
    x, y = (at + MARGIN for at in sheet.cell(face)[:2])
    edges = x + left, y + 1, x + right, y + sheet.index_h
    with Image.open(sheet.path()) as image:
        strip = image.crop([DENSITY * edge for edge in edges]).convert("RGBA").convert("L")
    _, top, _, bottom = strip.point(lambda light: light < 100).getbbox()
    assert bottom < strip.height or face[0] == "Q"  # its tail reaches the edge
    return (bottom - top) / DENSITY


@pytest.mark.parametrize("name", ["full", "slim"])
def test_a_large_index_is_larger_and_fits_its_strip(name):
    large = SHEETS[f"{name}-large"]
    for rank in RANKS:
        assert ink_height(large, f"{rank}S", 2, 18) >= 1.4 * scene.RANK_H
        assert ink_height(large, f"{rank}S", 21, large.w - 2) >= 17  # the suit


@pytest.mark.parametrize("narrow", [False, True], ids=["laptop", "phone"])
def test_a_covered_card_leaves_room_for_a_large_index(narrow):
    games = [*VARIANTS, (own_games.Spider, {})]
    states = [wander(cards.deal(game, 2, **options), 30).state for game, options in games]
    for state in [*states, tall_column(), swollen_pile(8)]:
        layout = lay_out(state, Viewport(narrow=narrow, large_indices=True))
        for stack in (s for s in layout.stacks.values() if s.fanned and s.name != "R"):
            assert "large" in stack.sheet.name
            if narrow and len(stack.cards) - stack.hidden > 5:
                continue  # a phone's table cannot grow, so a long pile closes up until touched
            for at in range(stack.hidden, len(stack.cards)):
                strip = layout.showing(Spot(stack.name, at))
                assert strip.h >= (stack.sheet.index_h - 1) * stack.scale


def test_large_indices_reach_an_open_table_and_its_handout():
    board = cards.play("cisco", 7).board
    board.restyle(large_indices=True)
    shown = board.stage.surface.scene
    assert {s.sheet.name for s in shown.shapes if isinstance(s, Sprite)} == {"full-large"}
    assert 'id="card-full-large-two-TD"' in card_symbols(picture(shown, ""))
