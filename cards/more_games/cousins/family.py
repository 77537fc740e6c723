"""`Recipe`, and the recipes of Cisco and its cousins. Only resemblance is claimed: see seeds/."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cards.core.registry import FACTORIES, GAMES
from cards.core.state import check_options
from cards.core.words import count
from cards.games.cisco.rules import Cisco, Rules
from cards.more_games.cousins.ingredients import CHOICES, Ingredients, choice_label
from cards.more_games.cousins.rules import deal_recipe


@dataclass(frozen=True)
class Recipe(Ingredients):
    """A game that packs down in alternate colours and builds up in suit. Defaults are Cisco's.

    opening: "stair" (1, 2, 3... cards, the last face up), "open-stair" (all face up), "yukon"
        (a stair, then four face up on all but column 1), "single" (one face-up card a column),
        or "fours" (four a column, the last face up)
    groups: what moves together: "any" face-up cards, an ordered "run", or a "single" card
    spaces: what fills an empty column: a "king", or "any" card
    stock: dealt a "row" at a time, or turned to a "waste"; "no" if every card is laid out
    draw, passes: for a waste, cards turned at a time and trips through the stock (None: no limit)
    back: cards may leave the foundations
    waiving: once the stock is gone, a reserve holds one card or group
    """

    @property
    def python(self) -> str:
        """The line that makes this recipe."""
        changes = (f", {name}={value!r}" for name, value in self.differences(Recipe()).items())
        return f"cards.Recipe({self.title!r}{''.join(changes)})"

    def deal(self, number: int = 1, /, **options: Any) -> Rules:
        return deal_recipe(self.but(**options) if options else self, number)


def recipe_from_line(title: str, /, **ingredients: Any) -> Recipe:
    """From the `recipe:` line of a position."""
    check_options("A recipe", ingredients, CHOICES)
    return Recipe(title, **ingredients)


# Cisco and its cousins. Only resemblance is claimed: seeds/ has the sources.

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


def traits(recipe: Recipe) -> dict[str, str]:
    """The six things by which the games are compared, in words."""
    words = {name: choice_label(name, choice) for name, choice in recipe.ingredients.items()}
    waste = f" (draw {recipe.draw}, passes: {words['passes']})" if recipe.stock == "waste" else ""
    return {
        "packs": words["packs"],
        "layout": f"{count(recipe.columns, 'column')}, {words['opening']}",
        "groups": words["groups"],
        "spaces": words["spaces"],
        "stock": words["stock"] + waste + (", then waiving" if recipe.waiving else ""),
        "foundations": words["back"],
    }


def differing_traits(recipe: Recipe, other: Recipe) -> list[str]:
    """The traits in which two games differ."""
    theirs = traits(other)
    return [trait for trait, words in traits(recipe).items() if words != theirs[trait]]


def nearest(recipe: Recipe, among: Iterable[Recipe] = FAMILY.values()) -> list[Recipe]:
    """The games that differ from `recipe` in the fewest traits."""
    distances = {cousin: len(differing_traits(recipe, cousin)) for cousin in among}
    return [cousin for cousin, far in distances.items() if far == min(distances.values())]


Cisco.recipe = CISCO
GAMES.update({name: recipe for name, recipe in FAMILY.items() if recipe is not CISCO})
FACTORIES["recipe"] = recipe_from_line
