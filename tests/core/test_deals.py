"""A deal number means the same cards for ever. Never change a value in this file."""

import hashlib

import pytest

import cards

PINNED = {
    "cisco": "9528d20da2e651fa",
    "crescent": "12aa63f0f174640a",
    "criss-cross": "c99db1f31728184a",
    "klondike": "d75cfea013a995db",
    "yukon": "586d2b2196529565",
    "miss-milligan": "52c576c9cca8b9b9",
    "gargantua": "823208a920b4b92e",
    "rank-and-file": "31a9ad2979213a07",
    "milligan-yukon": "b429fff147ba7ad1",
    "lexington-harp": "52f426f2e9097738",
    "hypotenuse": "77135284e8f66500",
}


@pytest.mark.parametrize("name", PINNED)
def test_pinned_deals(name):
    text = "\n".join(str(cards.deal(name, number)) for number in (0, 1, 42, 1000, 2**70))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == PINNED[name]


@pytest.mark.parametrize("number", [-1, 1.5, "7", None, True])
def test_a_bad_deal_number_is_named(number):
    with pytest.raises(ValueError, match="whole number from 0 up"):
        cards.deal("cisco", number)


@pytest.mark.parametrize("name", ["Criss Cross", "CRISS_CROSS", " crisscross "])
def test_names_are_forgiving(name):
    assert cards.deal(name, 3) == cards.CrissCross.deal(3)


def test_a_wrong_name_gets_the_list():
    with pytest.raises(ValueError, match=r"'scorpion'.* cisco, crescent, criss-cross, klondike"):
        cards.deal("scorpion", 1)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("crescent", {"rotation": 4}, "no option 'rotation'; it has rotations"),
        ("crescent", {"rotations": -1}, "from 0 to 99, not -1"),
        ("crescent", {"transfers": "yes"}, "False or True, not 'yes'"),
        ("criss-cross", {"refill": "up"}, "'columns' or 'rows'"),
        ("klondike", {"draw": 2}, "1 or 3, not 2"),
        ("klondike", {"draw": True}, "1 or 3, not True"),
        ("cisco", {"draw": 3}, "only to stock='waste'"),
    ],
)
def test_a_bad_option_is_named(name, options, words):
    with pytest.raises(ValueError, match=words):
        cards.deal(name, 1, **options)
