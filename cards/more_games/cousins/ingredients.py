"""The ingredients of a recipe: their choices, their validation and the opening that they give."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

from cards.core.errors import check_choice, check_options, quote
from cards.core.text.positions import normalise
from cards.core.words import count

CHOICES: dict[str, range | tuple[object, ...]] = {
    "packs": range(1, 5),
    "columns": range(1, 17),
    "opening": ("stair", "open-stair", "yukon", "single", "fours"),
    "groups": ("any", "run", "single"),
    "spaces": ("king", "any"),
    "stock": ("row", "waste", "no"),
    "draw": (1, 3),
    "passes": (*range(1, 10), None),
    "back": (False, True),
    "waiving": (False, True),
}


LABELS: dict[str, dict[object, str]] = {  # for each ingredient's choices
    "opening": {
        "stair": "staircase",
        "open-stair": "face-up staircase",
        "yukon": "staircase and four more",
        "single": "one card each",
        "fours": "four cards each",
    },
    "groups": {"any": "any packet", "run": "ordered runs", "single": "single cards"},
    "spaces": {"king": "Kings only", "any": "any card"},
    "stock": {"row": "a row at a time", "waste": "to a waste", "no": "none"},
    "passes": {None: "any number"},
    "back": {False: "cards stay", True: "cards may come back"},
    "waiving": {False: "no", True: "yes"},
}


def choice_label(ingredient: str, choice: object) -> str:
    return LABELS.get(ingredient, {}).get(choice, str(choice))


@dataclass(frozen=True)
class Ingredients:
    """The part of a Recipe that the rules read. Recipe adds `deal`, and documents the fields."""

    title: str = field(default="My game", compare=False)
    packs: int = 2
    columns: int = 10
    opening: str = "stair"
    groups: str = "any"
    spaces: str = "king"
    stock: str = "row"
    draw: int = 1
    passes: int | None = 1
    back: bool = False
    waiving: bool = False

    def __post_init__(self) -> None:
        title = self.title
        if not isinstance(title, str) or not 0 < len(title) <= 60 or not title.isprintable():
            raise ValueError(f"a title is one line of 1 to 60 characters, not {quote(title)}")
        object.__setattr__(self, "title", title.strip() or "My game")
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if isinstance(value, str):  # a choice may also be given by its label
                spelled = " ".join(value.lower().split())
                meant = (c for c in choices if spelled in (c, choice_label(name, c).lower()))
                value = next(meant, value)
            elif hasattr(value, "item"):  # one of NumPy's numbers
                value = value.item()
            check_choice(name, value, choices)
            object.__setattr__(self, name, value)
        dealt, held = 52 * self.packs - self.stock_size, 52 * self.packs
        sizes = f"{self.title} lays out {dealt} cards, and {count(self.packs, 'pack')} hold"
        sizes += f"{'s' if self.packs == 1 else ''} {held}"
        if dealt > held:
            raise ValueError(f"{sizes}: use fewer columns or more packs")
        if dealt < held and self.stock == "no":
            raise ValueError(f"{sizes}: with no stock, {held - dealt} could never be played")
        if self.stock != "waste" and (self.draw, self.passes) != (1, 1):
            raise ValueError("draw and passes apply only to stock='waste'")

    @property
    def plain_title(self) -> str:
        """The title without the characters that a `game:` line cannot hold."""
        title = re.sub(r"(?i)(deal|stock|\b\d+) ?:", r"\1", normalise(self.title.replace("#", " ")))
        return title.strip(",; ") or "My game"

    @cached_property
    def plays_as_cisco(self) -> bool:
        """Whether every ingredient is Cisco's. The title does not count."""
        return not self.differences(Ingredients())

    @property
    def rows(self) -> list[range]:
        """The columns (from 0) that each pass of the opening deal serves."""
        stair = [range(first, self.columns) for first in range(self.columns)]
        if self.opening in ("single", "fours"):
            return stair[:1] * (4 if self.opening == "fours" else 1)
        return stair + stair[1:2] * 4 if self.opening == "yukon" else stair

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column start face down."""
        if self.opening in ("stair", "yukon"):
            return tuple(range(self.columns))
        return (3 if self.opening == "fours" else 0,) * self.columns

    @property
    def stock_size(self) -> int:
        """How many cards are left after the opening deal."""
        return 52 * self.packs - sum(map(len, self.rows))

    @property
    def ingredients(self) -> dict[str, object]:
        """Every field but the title, by name."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.compare}

    def but(self, /, **changes: Any) -> Self:
        """This recipe with some ingredients, or the title, changed."""
        check_options(self.title, changes, [*CHOICES, "title"])
        if changes.get("stock", "waste") != "waste":
            changes = {"draw": 1, "passes": 1, **changes}
        return replace(self, **changes)

    def differences(self, other: Ingredients) -> dict[str, object]:
        """This recipe's ingredients, where they are not the other's."""
        theirs = other.ingredients
        return {name: value for name, value in self.ingredients.items() if value != theirs[name]}
