import pytest

import cards
from cards.more_games.cousins.family import differing_traits, nearest

# Cards in each column, how many of them are face down, and the stock.
LAYOUTS = {
    "cisco": (range(1, 11), range(10), 49),
    "klondike": (range(1, 8), range(7), 24),
    "yukon": ([1, 6, 7, 8, 9, 10, 11], range(7), 0),
    "miss-milligan": ([1] * 8, [0] * 8, 96),
    "gargantua": (range(1, 10), range(9), 59),
    "rank-and-file": ([4] * 10, [3] * 10, 64),
    "milligan-yukon": (range(1, 9), range(8), 68),
    "lexington-harp": (range(1, 9), range(8), 68),
    "hypotenuse": (range(1, 11), range(10), 49),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_opening_layout(name):
    state, (heights, down, stock) = cards.deal(name, 1), LAYOUTS[name]
    assert [len(column) for column in state.columns] == list(heights)
    assert (list(state.face_down), len(state.stock)) == (list(down), stock)


@pytest.mark.parametrize(
    ("name", "jumble", "queen_in_space", "back"),
    [
        ("cisco", True, False, False),
        ("klondike", False, False, True),
        ("miss-milligan", False, False, False),
        ("gargantua", False, False, True),
        ("rank-and-file", False, True, True),
        ("milligan-yukon", True, False, True),
        ("lexington-harp", True, True, False),
        ("hypotenuse", False, False, True),
    ],
)
def test_what_each_cousin_allows(name, jumble, queen_in_space, back):
    state = cards.sketch(f"game: {name}\nfoundations: 2H\n1: 8D 4C\n2: 9S\n3: QH\n4: 3S")
    legal = set(map(str, state.legal_moves()))
    assert ["1:2>2" in legal, "3>5" in legal, "F2H>4" in legal] == [jumble, queen_in_space, back]


def test_a_readers_recipe_is_a_game():
    recipe = cards.Recipe("Small Cisco", packs=1, columns=6)
    state = cards.deal(recipe, 3).step("deal")
    assert cards.parse(str(state)).title == "Small Cisco"
    assert "6, 6, 6, 6, 6 and 1" in state.rule("round-deal").text


def test_a_recipe_that_borrows_a_name_survives_the_text_form():
    for title in ("Klondike", "crescent", "cisco"):
        state = cards.Recipe(title, packs=1, columns=6).deal(3)
        assert cards.parse(str(state)) == state


@pytest.mark.parametrize(
    ("ingredients", "words"),
    [
        ({"packs": 1}, "lays out 55 cards, and 1 pack holds 52"),
        ({"stock": "no"}, "49 could never be played"),
        ({"groups": "some"}, "'any', 'run' or 'single', not 'some'"),
        ({"columns": 0}, "from 1 to 16, not 0"),
        ({"title": "a\nb"}, "one line"),
    ],
)
def test_an_impossible_recipe_says_why(ingredients, words):
    with pytest.raises(ValueError, match=words):
        cards.Recipe(**ingredients)


def test_ciscos_nearest_cousins_differ_in_two_rules():
    cisco, *others = cards.FAMILY.values()
    assert {cousin.title: differing_traits(cisco, cousin) for cousin in nearest(cisco, others)} == {
        "Milligan Yukon": ["layout", "foundations"],
        "Lexington Harp": ["layout", "spaces"],
        "Hypotenuse": ["groups", "foundations"],
    }
