"""A screen reader is told all that is shown, and no more."""

import re
from collections import Counter

import pytest

import cards
from cards.core.text.positions import read_card
from cards.table.layouts import lay_out
from cards.table.view import marks, speech
from cards.table.view.layout import Viewport
from cards.table.view.scene import Label, Sprite
from tests import own_games
from tests.support import MAIN, VARIANTS, variant_id, wander

OWN = ["Pyramid", "Peaks", "Elevens", "Klondike", "BlackHole", "Accordion", "Clock", "Spider"]
GAMES = [*VARIANTS, *((getattr(own_games, name), {}) for name in OWN)]


def faces_painted(layout):
    """The faces of which more than an edge is painted."""
    sprites = [shape for shape in layout.shapes() if isinstance(shape, Sprite)]
    return Counter(
        read_card(sprite.face).label
        for at, sprite in enumerate(sprites)
        if len(sprite.face) == 2
        and not any(abs(s.x - sprite.x) < 4 and abs(s.y - sprite.y) < 4 for s in sprites[at + 1 :])
    )


def numbers(text):
    return set(re.findall(r"\d+\b(?![♣♦♥♠])", text))


@pytest.mark.parametrize("game", GAMES, ids=variant_id)
@pytest.mark.parametrize("narrow", [False, True], ids=["laptop", "phone"])
def test_every_card_that_shows_is_spoken_and_none_that_is_face_down(game, narrow):
    for state in wander(cards.deal(game[0], 2, **game[1]), 40).states[::8]:
        layout = lay_out(state, Viewport(narrow=narrow))
        text, stacks = speech.describe(layout), layout.stacks.values()
        spoken = Counter(re.findall(r"(?:10|[A2-9JQK])[♣♦♥♠]", text))
        face_up = Counter(card.label for stack in stacks for card in stack.cards[stack.hidden :])
        assert faces_painted(layout) <= spoken <= face_up
        sizes = {str(len(stack.cards)) for stack in stacks}  # spoken as "2 covered, then 7♠"
        labels = " ".join(s.text for s in layout.shapes() if isinstance(s, Label))
        assert numbers(labels) <= numbers(text) | sizes


def test_drawing_three_all_three_are_spoken():
    state = cards.deal("klondike", 7, draw=3).step("deal").step("deal")
    one, two, three = (card.label for card in state.waste[-3:])
    assert f"waste: 3 covered, then {one}, {two} and {three}" in speech.describe(lay_out(state))


def test_a_new_label_is_spoken_unless_it_says_otherwise():
    layout = lay_out(cards.deal("criss-cross", 7))
    layout.under += [Label("Score: 12", 9, 9), Label("×3", 9, 9, spoken="three lives")]
    lines = speech.describe(layout).splitlines()
    assert {"Round 1", "Phase 1", "Score: 12", "three lives"} <= set(lines)
    assert "×3" not in lines


def test_a_ring_names_the_twin_that_it_is_on():
    layout = lay_out(cards.sketch("game: cisco\n1: 7S 2D 3D\n2: 8H\n3: 7S"))
    rings = marks.pointer(layout, "7S in 1") + marks.pointer(layout, "4: a space")
    lines = speech.describe(layout, rings).splitlines()
    assert lines[-2:] == ["marked: 7♠ in column 1 and column 4", "a mark says: a space"]


@pytest.mark.parametrize("name", MAIN)
def test_every_mark_of_a_walkthrough_is_spoken(name):
    for step in cards.walkthrough(name).steps:
        layout = lay_out(step.state)
        for what in step.marks:
            assert speech.describe(layout, marks.pointer(layout, str(what))) != speech.describe(
                layout
            )


def test_the_board_is_named_for_the_game_that_is_on_it():
    table = cards.play("criss-cross", 7)
    table.deal_out(cards.deal("cisco", 7))
    assert table.board.stage.overlay.label.startswith("Cisco table.")


def test_the_copying_table_reads_out_what_has_been_copied(monkeypatch):
    copying, sent = cards.enter("cisco"), []
    copying.pick(read_card("7H"))
    monkeypatch.setattr(copying.stage.overlay, "send", sent.append)
    copying.stage.receive({"event": "key", "key": "t"})
    assert "column 1: 7 of hearts. column 2" in sent[-1]["say"]


def test_a_card_that_has_turned_up_and_has_no_name_yet_is_spoken():
    text = speech.describe(lay_out(cards.deal("cisco", 7).visible().step("3>4")))
    assert "column 3: 1 face down, then an unnamed card." in speech.aloud(text)
