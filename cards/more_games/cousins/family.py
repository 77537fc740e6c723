"""`Recipe`, the catalogued recipes (`FAMILY`), and how recipes compare."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cards.core.errors import check_options
from cards.core.registry import FACTORIES, GAMES
from cards.core.words import count, listing
from cards.games.cisco.rules import Cisco, Rules
from cards.more_games.cousins.ingredients import CHOICES, Ingredients, choice_label
from cards.more_games.cousins.rules import deal_recipe


@dataclass(frozen=True)
class Recipe(Ingredients):
    """Describes a game of columns that packs down in alternate colours and builds up in suit.

    A recipe works wherever a game's name does. The defaults are Cisco's, and `cards.FAMILY` has
    the catalogued recipes by name. Any ingredient is also an option of `cards.deal`.

    Args:
        title: One line of up to 60 characters.
        packs: From 1 to 4.
        columns: From 1 to 16.
        opening: "stair" (1, 2, 3... cards, the last face up), "open-stair" (all face up), "yukon"
            (a stair, then four face up on all but column 1), "single" (one face-up card a
            column), or "fours" (four a column, the last face up).
        groups: What moves together: "any" face-up cards, an ordered "run", or a "single" card.
        spaces: What fills an empty column: a "king", or "any" card.
        stock: Dealt a "row" at a time, or turned to a "waste"; "no" if every card is laid out.
        draw: For a waste, how many cards are turned at a time: 1 or 3.
        passes: For a waste, how many trips through the stock: 1 to 9, or None for no limit.
        back: Cards may leave the foundations.
        waiving: Once the stock is gone, a reserve holds one card or group.

    Raises:
        ValueError: An ingredient is not one of its choices, or the opening does not fit the packs.

    Example:
        >>> porch = cards.Recipe("Porch Patience", packs=1, columns=6, spaces="any")
        >>> len(cards.deal(porch, 1).stock)
        31
    """

    @property
    def python(self) -> str:
        """The line of Python that makes this recipe."""
        changes = (f", {name}={value!r}" for name, value in self.differences(Recipe()).items())
        return f"cards.Recipe({self.title!r}{''.join(changes)})"

    def deal(self, number: int = 1, /, **options: Any) -> Rules:
        """The opening position of a numbered deal. `options` change ingredients, as `but` does."""
        return deal_recipe(self.but(**options) if options else self, number)


def recipe_from_line(title: str, /, **ingredients: Any) -> Recipe:
    """From the `recipe:` line of a position."""
    check_options("A recipe", ingredients, CHOICES)
    return Recipe(title, **ingredients)


# The cousins resemble Cisco; no shared ancestry is claimed. seeds/ has the sources.

# Cisco has Klondike's layout, Yukon's movement and Miss Milligan's deal.
CISCO = Recipe("Cisco", packs=2, columns=10, opening="stair", groups="any", stock="row")

KLONDIKE = Recipe("Klondike", 1, 7, groups="run", stock="waste", passes=None, back=True)


class Family(dict[str, Recipe]):
    """Cisco and its eight cousins: a dict from each game's name to its `Recipe`.

    Example:
        >>> cards.FAMILY["klondike"].columns
        7
    """


FAMILY = Family(
    {
        "cisco": CISCO,
        "klondike": KLONDIKE,
        "yukon": Recipe("Yukon", 1, 7, opening="yukon", stock="no"),
        "miss-milligan": Recipe(
            "Miss Milligan", 2, 8, opening="single", groups="run", waiving=True
        ),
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
)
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


# Mixing a recipe from menus, as the rules lab does.

_TITLES = {"opening": "Opening deal", "groups": "Groups that move", "back": "Foundations"}
MENUS = {  # for each ingredient: its title, and its choices by their wording
    name: (_TITLES.get(name, name.capitalize()), {choice_label(name, c): c for c in choices})
    for name, choices in CHOICES.items()
}


def applies(ingredient: str, chosen: Mapping[str, Any]) -> bool:
    return chosen["stock"] == "waste" or ingredient not in ("draw", "passes")


def mix(chosen: Mapping[str, Any], title: str = "") -> Recipe:
    """The recipe for some menu choices. Raises ValueError if it cannot be dealt."""
    recipe = Recipe(title or "Your mix", **{n: v for n, v in chosen.items() if applies(n, chosen)})
    if title in (cousin.title for cousin in FAMILY.values()):
        raise ValueError(f"{title} is a catalogued game's name")
    return (
        recipe
        if title
        else next((cousin for cousin in FAMILY.values() if cousin == recipe), recipe)
    )


def likeness(chosen: Mapping[str, Any]) -> tuple[str, str]:
    """The catalogued game that a mix is, or is nearest to; and how they differ."""
    recipe = Recipe(**chosen)
    cousins = nearest(recipe)
    if recipe in cousins:
        return f"This is {cousins[0].title}.", ""
    mine, sentences = traits(recipe), []
    for cousin in cousins:
        odd = (
            f"{t}: {traits(cousin)[t]} (here: {mine[t]})" for t in differing_traits(recipe, cousin)
        )
        sentences.append(f"{cousin.title} has {'; '.join(odd)}.")
    return f"Nearest to {listing(cousin.title for cousin in cousins)}.", " ".join(sentences)
