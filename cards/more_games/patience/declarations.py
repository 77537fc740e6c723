"""What an author writes in the body of a Patience: piles, counts and rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cards.core.errors import quote
from cards.core.state import check_choice, check_switch

Point = tuple[float, float]
Function = Callable[..., Any]


class Named:
    name = ""

    def __set_name__(self, owner: Any, name: str) -> None:
        self.name, self.owner = self.name or name, owner

    def __get__(self, state: Any, owner: Any = None) -> Any:
        return self if state is None else state[self.name]


class Piles(Named):
    """Several piles. In a rule, `self.NAME` is a tuple of them.

    at: where the first lies, in cards across and down, with the rest in a row (or in rows of
        `across`); or a list with a place for each.
    cards: how many each is dealt; a list of counts; "rest"; or named cards, as in "AC AD AH AS"
    fan: None, "down" or "right"
    face_down: how many of each; a list of counts; "under" (all but the last); or "all", for ever
    goal: cards here are done with. By default, true of piles that no card can leave.
    covers: a card here blocks those of earlier piles that it overlaps
    stays_down: a face-down card does not turn up when it is uncovered
    counted: the table shows how many cards each holds
    only_top: no rule ever looks under the top card, which spares the solver much work
    interchangeable: no rule tells one of these piles from another, which does too
    """

    is_single = False

    def __init__(
        self,
        count: int,
        at: Point | Sequence[Point],
        *,
        across: int | None = None,
        cards: int | Sequence[int] | str = 0,
        fan: str | None = None,
        face_down: int | Sequence[int] | str = 0,
        goal: bool | None = None,
        covers: bool = False,
        stays_down: bool = False,
        counted: bool = False,
        only_top: bool = False,
        interchangeable: bool = False,
    ) -> None:
        check_choice("the number of piles", count, range(1, 105))
        check_choice("fan", fan, (None, "down", "right"))
        self.points = _points(count, at, across or count)
        self.cards = cards if isinstance(cards, str) else _counts("cards", cards, count)
        if isinstance(face_down, str):
            check_choice("face_down", face_down, ("all", "under"))
        self.is_stock = face_down == "all"
        self.face_down = (
            None if isinstance(face_down, str) else _counts("face_down", face_down, count)
        )
        self.fan, self.goal, self.only_top = fan, goal, only_top
        self.covers, self.counted, self.interchangeable = covers, counted, interchangeable
        self.stays_down = stays_down or self.is_stock


class Pile(Piles):
    """One pile, with the keywords of Piles. In a rule, `self.NAME` is that pile."""

    is_single = True

    def __init__(self, at: Point, **looks: Any) -> None:
        super().__init__(1, at, **looks)


class Count(Named):
    """A whole number that is part of the position, such as the redeals that are left."""

    def __init__(self, start: int) -> None:
        check_choice("a count", start, range(10_000))
        self.start = start


Groups = Piles | str | Sequence[Piles | str]


@dataclass(eq=False)
class DeclaredRule(Named):
    """One rule. Its function's docstring is its wording."""

    kind: str
    function: Function
    sources: tuple[Piles | str, ...] = ()
    targets: tuple[Piles | str, ...] = ()
    size: int = 1  # of a match
    many: bool | str = False
    whole: bool = False

    def __post_init__(self) -> None:
        self.text = " ".join((inspect.getdoc(self.function) or "").split())
        if not self.text:
            name = self.function.__name__
            raise ValueError(f"the rule {name!r} has no words: give it a docstring that states it")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()

    def __get__(self, state: Any, owner: Any = None) -> Any:
        if state is not None:
            return self.function.__get__(state)
        # An action is often called "deal", and Mine.deal(7) must still give an opening.
        inherited: Any = super(self.owner, owner)
        return inherited.deal if self.name == "deal" else self


def carry(
    source: Groups, to: Groups, *, many: bool | str = False, whole: bool = False
) -> Callable[[Function], DeclaredRule]:
    """A rule `(self, move)` for taking a card from one pile to another.

    A move is legal if some rule is about its two piles, and every such rule returns true.
    `move` has `card`, `cards`, `source`, `target` and `onto` (the target's top card, or None).

    many: a card of a fan may take along those that lie on it; with "always", of any pile
    whole: the pile moves as one, and `move.card` is its top card
    """
    if many != "always":
        check_switch("many", many)
    sources, targets = _groups(source), _groups(to)
    return lambda function: DeclaredRule("carry", function, sources, targets, 1, many, whole)


def match(source: Groups, to: Pile | str, *, size: int = 2) -> Callable[[Function], DeclaredRule]:
    """A rule `(self, move)` for discarding the top cards of `size` piles together.

    Every rule of that size that is about all those piles must return true. `move` has `cards`
    and `piles`.
    """
    check_choice("size", size, range(2, 5))
    sources, targets = _groups(source), _groups(to)
    return lambda function: DeclaredRule("match", function, sources, targets, size)


def action(pile: Any = ()) -> Any:
    """A move `(self)` of the whole table, made by clicking `pile` or else a button.

    It returns the new position, or None if it is not allowed just now.
    """
    if inspect.isfunction(pile):
        return DeclaredRule("action", pile)
    sources = _groups(pile)
    return lambda function: DeclaredRule("action", function, sources)


def automatic(function: Function) -> DeclaredRule:
    """What follows any move by itself. It returns the new position, or None if there is nothing."""
    return DeclaredRule("automatic", function)


def set_up(function: Function) -> DeclaredRule:
    """What is done once, after the deal. It returns the new position."""
    return DeclaredRule("set_up", function)


def _groups(given: Any) -> tuple[Piles | str, ...]:
    groups = tuple(given) if isinstance(given, tuple | list) else (given,)
    for group in groups:
        if not isinstance(group, Piles | str):
            raise TypeError(f"a rule is about a Pile or Piles, or its name: not {quote(group)}")
    return groups


def _points(count: int, at: Any, across: int) -> list[Point]:
    try:
        if isinstance(at[0], int | float):
            x, y = map(float, at)
            return [(x + n % across, y + n // across) for n in range(count)]
        points = [(float(x), float(y)) for x, y in at]
    except (TypeError, ValueError, LookupError):
        raise ValueError(f"at is a place such as (0, 1), or a list of them: {quote(at)}") from None
    if len(points) != count:
        raise ValueError(f"there are {count} piles, but at gives {len(points)} places")
    return points


def _counts(what: str, given: int | Sequence[int], piles: int) -> list[int]:
    counts = [given] * piles if isinstance(given, int) else list(given)
    if len(counts) != piles:
        raise ValueError(f"there are {piles} piles, but {what} gives {len(counts)} counts")
    for count in counts:
        check_choice(what, count, range(417))
    return counts
