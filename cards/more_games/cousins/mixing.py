"""The rules lab's menus, and what it says of a mix."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cards.core.words import listing
from cards.more_games.cousins.family import FAMILY, Recipe, differing_traits, nearest, traits
from cards.more_games.cousins.ingredients import CHOICES, choice_label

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
