"""Pictures on white paper, measured from their pixels."""

import pytest

import cards
from cards.book.drawings import rotations
from cards.handouts.paper import picture
from cards.lessons.steps import step_marks
from cards.table.layouts import lay_out
from cards.table.view.pictures import paint
from cards.table.view.printing import on_paper
from cards.table.view.scene import FELT_LIGHT, Label, Polyline, Scene, Sprite
from cards.table.view.still import state_scene
from cards.table.widgets.phases import diagram
from tests.cited_games import Lucie
from tests.own_games import Pyramid
from tests.support import MAIN


def luminance(pixel):
    parts = [c / 255 for c in pixel]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def faint(scene):
    """Words and lines that do not stand out from the boxes and the paper beneath them."""
    ground = [s for s in scene.shapes if not isinstance(s, Sprite | Label | Polyline)]
    beneath = paint(scene._replace(shapes=[s._replace(stroke="") for s in ground if s.fill]), 1)
    for shape in scene.shapes:
        if isinstance(shape, Label | Polyline):
            x, y = shape.bounds.centre if isinstance(shape, Polyline) else (shape.x, shape.y)
            ink = bytes.fromhex(shape.colour[1:7])
            least = 4.5 if isinstance(shape, Label) else 3
            if contrast(ink, beneath.getpixel((x, y))) < least:
                yield shape
        elif isinstance(shape, Sprite):
            yield from [shape] * shape.face.startswith("slot")
        elif shape.stroke and contrast(bytes.fromhex(shape.stroke[1:7]), (255, 255, 255)) < 3:
            yield shape


def scenes():
    yield diagram("1: pair showing")
    yield rotations().scene
    yield cards.explore(cards.sketch("game: cisco\n1: AS 8H\n2: 9C"), limit=30).still()[0]
    yield from map(state_scene, (cards.deal("klondike", 1), Pyramid.deal(1)))
    for step in (step for name in MAIN for step in cards.walkthrough(name).steps):
        view = lay_out(step.state)
        yield Scene(view.width, view.height, [*view.shapes(), *step_marks(step, view)])


def test_every_word_and_line_stands_out_on_paper():
    for scene in scenes():
        shapes = [s for s in scene.shapes if getattr(s, "colour", "") != FELT_LIGHT]  # the moon
        assert not [*faint(on_paper(scene._replace(shapes=shapes)))]


def test_the_measure_notices_cream_on_white():
    assert [*faint(diagram("won")._replace(ground="#ffffff"))]


@pytest.mark.parametrize("name", MAIN)
def test_small_cards_get_the_whole_width_of_the_page(name):
    assert ("picture wide" in picture(state_scene(cards.deal(name, 1)), "")) == (name == "crescent")


def test_a_button_on_the_felt_is_left_off_the_paper():
    scene = state_scene(cards.deal(Lucie, 4))
    on_felt, printed = (
        {getattr(s, "text", "") for s in x.shapes} for x in (scene, on_paper(scene))
    )
    assert on_felt - printed == {"Redeal"}


def test_piles_are_numbered_as_hints_name_them():
    labels = [getattr(shape, "text", "") for shape in state_scene(cards.deal(Lucie, 4)).shapes]
    at = labels.index("Foundation 1")
    assert labels[at + 1 : at + 5] == ["2", "3", "4", "Fan 1"]
