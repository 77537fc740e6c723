"""Cisco and its cousins. Only resemblance is claimed: seeds/ has the sources."""

from __future__ import annotations

from cards.games.columns.recipe import Recipe

# Klondike's frame, Yukon's movement, Miss Milligan's deal.
CISCO = Recipe("Cisco", packs=2, columns=10, opening="stair", groups="any", stock="row")

KLONDIKE = Recipe("Klondike", 1, 7, groups="run", stock="waste", passes=None, back=True)

FAMILY = {
    "cisco": CISCO,
    "klondike": KLONDIKE,
    "yukon": Recipe("Yukon", 1, 7, opening="yukon", stock="no"),
    "miss-milligan": Recipe("Miss Milligan", 2, 8, opening="single", groups="run", waiving=True),
    "gargantua": KLONDIKE.but(title="Gargantua", packs=2, columns=9, passes=2),
    "rank-and-file": Recipe(
        "Rank and File",
        2,
        10,
        opening="fours",
        groups="run",
        spaces="any",
        stock="waste",
        back=True,
    ),
    "milligan-yukon": Recipe("Milligan Yukon", 2, 8, back=True),
    "lexington-harp": Recipe("Lexington Harp", 2, 8, spaces="any"),
    "hypotenuse": Recipe("Hypotenuse", 2, 10, groups="run", back=True),
}
NAMES = {recipe.title: name for name, recipe in FAMILY.items()}


def nearest(recipe: Recipe) -> list[Recipe]:
    """The catalogued games that differ from `recipe` in the fewest ingredients."""
    distances = {cousin: len(recipe.differences(cousin)) for cousin in FAMILY.values()}
    return [cousin for cousin, far in distances.items() if far == min(distances.values())]
