"""A variant's title, as a player reads it."""

import pytest

import cards
from cards.more_games.titles import plain_title
from tests.support import click_move, parts


@pytest.mark.parametrize(
    ("name", "options", "title"),
    [
        ("crescent", {}, "Crescent"),
        ("crescent", {"rotations": 5}, "Crescent (5 rotations)"),
        ("crescent", {"rotations": 1, "face_down": True}, "Crescent (1 rotation, piles face down)"),
        ("crescent", {"when_blocked": True}, "Crescent (rotate only when blocked)"),
        ("crescent", {"transfers": True}, "Crescent (cards may change foundations)"),
        ("criss-cross", {"refill": "rows"}, "Criss Cross (refilled by rows)"),
        ("cisco", {"spaces": "any"}, "Cisco (spaces: any card)"),
        (cards.Recipe("Mine (hard)", columns=9), {}, "Mine (hard)"),
    ],
)
def test_options_are_given_in_words(name, options, title):
    assert plain_title(cards.deal(name, 1, **options).full_title) == title


def test_a_kept_variant_is_shown_in_words_and_grouped_by_its_stored_title():
    for number in (1, 2):
        click_move(cards.play("crescent", number, rotations=5).board, "rotate")
    mine, tomorrow = cards.my_games(), cards.play("crescent", 2, rotations=5)
    assert mine.records["Crescent (rotations=5)"].played == 2
    for widget in (mine, tomorrow):
        text = " ".join(part.value for part in parts(widget) if type(part).__name__ == "HTML")
        text += widget.board.note.text if widget is tomorrow else ""
        assert "Crescent (5 rotations)" in text
        assert "rotations=" not in text
