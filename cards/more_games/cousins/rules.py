"""What the cousins change in Cisco's rules: runs, spaces, a waste, a reserve, and a way back."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from cards.core import registry
from cards.core.card import SUITS, Card, Cards
from cards.core.errors import IllegalMove
from cards.core.move import Action, Carry, Move, Place
from cards.core.shuffle import deal_number, packs, shuffled
from cards.core.words import count, listing
from cards.games.cisco.rules import DEAL, Cisco, Rules, fits
from cards.more_games.cousins.ingredients import Ingredients

REDEAL = Action("redeal")


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Columns(Rules):
    """A position in one of Cisco's cousins, or in any `Recipe` other than Cisco's own.

    Like `Cisco`, it has `columns`, `face_down`, `face_up(n)`, `tops`, `stock`, `deals_left`,
    `waste`, `reserve` and `recipe`. Neither class inherits from the other.

    Example:
        >>> state = cards.deal("klondike", 7, draw=3).step("deal")
        >>> isinstance(state, cards.Columns), len(state.waste), state.deals_left
        (True, 3, 7)
    """

    recipe: Ingredients
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    foundations: tuple[int, ...]
    stock: Cards
    waste: Cards = ()  # top card last
    reserve: Cards = ()
    pass_number: int = 1  # stays at 1 when passes have no limit
    number: int | None = None

    @property
    def name(self) -> str:  # type: ignore[override]
        listed = _catalogued(self.title)
        return listed[0] if listed else self.recipe.plain_title

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.recipe.title

    @property
    def options(self) -> dict[str, object]:
        listed = _catalogued(self.title)
        return self.recipe.differences(listed[1]) if listed else self.recipe.ingredients

    @property
    def deals_left(self) -> int:
        size = self.recipe.draw if self.recipe.stock == "waste" else len(self.columns)
        return -(-len(self.stock) // size)

    @property
    def can_redeal(self) -> bool:
        """Whether the waste may be turned over now to make a new stock."""
        limit = self.recipe.passes
        return bool(self.waste) and not self.stock and (limit is None or self.pass_number < limit)

    def new_deal(self, number: int) -> Rules:
        return deal_recipe(self.recipe, number)

    def all_cards(self) -> Iterator[Card]:
        yield from Rules.all_cards(self)
        yield from self.waste + self.reserve

    def place_to_name(self) -> str | None:
        waiting = self.waste and not self.waste[-1].rank
        return Rules.place_to_name(self) or ("on the waste" if waiting else None)

    def _reveal(self, card: Card) -> Self:
        if Rules.place_to_name(self):
            return Rules._reveal(self, card)
        return self._replace({"waste": (*self.waste[:-1], card)})

    def _key(self) -> Hashable:
        key = Rules._key(self)
        if self.recipe.plays_as_cisco:
            return key
        return key, self.waste, self.reserve, self.pass_number, self.recipe

    # The rules that differ from Cisco's

    def fills_space(self, card: Card) -> bool:
        return self.recipe.spaces == "any" or Rules.fills_space(self, card)

    def lift(self, source: Place, size: int = 1) -> Cards:
        recipe = self.recipe
        if source == "W" and recipe.stock == "waste":
            if not self.waste or size != 1:
                cause = (
                    "Only the top card of the waste moves" if self.waste else "The waste is empty"
                )
                raise IllegalMove("waste", cause)
            return self.waste[-1:]
        if source == "R" and recipe.waiving:
            if not 1 <= size <= len(self.reserve):
                raise IllegalMove(
                    "waiving", f"The reserve holds {count(len(self.reserve), 'card')}"
                )
            return self.reserve[-size:]
        if recipe.back and _is_foundation(source):
            top = next((top for top in self.tops if source == f"F{top}"), None)
            if not top or size != 1:
                raise IllegalMove("foundations", "Name the top card of one foundation, as in F7H>3")
            return (top,)
        cards = Rules.lift(self, source, size)
        if size > 1 and recipe.groups == "single":
            raise IllegalMove("packing", f"{cards[0].label} is covered: cards move one at a time")
        for parent, card in pairwise(cards) if recipe.groups == "run" else ():
            if not fits(card, parent):
                cause = f"{card.label} on {parent.label} breaks the run"
                raise IllegalMove("packing", f"{cards[0].label} cannot move: {cause}")
        return cards

    def check(self, move: Carry, packet: Cards) -> None:
        label = packet[0].label if not isinstance(move.target, int) else ""
        if move.target == "R" and self.recipe.waiving:
            if cause := self._why_not_waive(move.source):
                raise IllegalMove("waiving", f"{label} cannot be waived: {cause}")
        elif move.target == "W" and self.recipe.stock == "waste":
            raise IllegalMove("waste", f"{label} cannot go there: only the stock feeds the waste")
        elif move.target == "F" and _is_foundation(move.source):
            raise IllegalMove("foundations", f"{label} is on a foundation already")
        elif move.source == "R" and isinstance(move.target, int) and packet != self.reserve:
            raise IllegalMove("waiving", f"{listing(self.reserve)} must leave the reserve together")
        else:
            Rules.check(self, move, packet)

    def _why_not_waive(self, source: Place) -> str:
        if self.stock:
            return "the stock must be dealt first"
        if self.reserve:
            return f"the reserve already holds {listing(self.reserve)}"
        return "" if isinstance(source, int) else "only cards from a column can"

    def _carry(self, move: Carry, packet: Cards, **more: Any) -> Self:
        if move.source == "W":
            more["waste"] = self.waste[:-1]
        elif move.source == "R":
            more["reserve"] = self.reserve[: -move.count]
        elif move.target == "R":
            more["reserve"] = packet
        elif not isinstance(move.source, int):  # the last of equal twins, to keep the taller first
            card, heights = packet[0], list(self.foundations)
            twins, first = self.heights(card.suit), SUITS.index(card.suit) * self.packs
            heights[first + twins.index(card.rank) + twins.count(card.rank) - 1] -= 1
            more["foundations"] = tuple(heights)
        return Rules._carry(self, move, packet, **more)

    def _apply(self, move: Move) -> Self:
        recipe = self.recipe
        if recipe.stock == "row" or isinstance(move, Carry) or move not in (DEAL, REDEAL):
            return Rules._apply(self, move)
        if move == DEAL and self.stock:
            dealt, stock = self.stock[: recipe.draw], self.stock[recipe.draw :]
            return self._replace({"stock": stock, "waste": self.waste + dealt})
        if move == REDEAL and self.can_redeal:
            again = self.pass_number + (recipe.passes is not None)
            return self._replace({"stock": self.waste, "waste": (), "pass_number": again})
        raise IllegalMove("waste" if recipe.stock == "waste" else "deal", self._why_not_deal(move))

    def _why_not_deal(self, move: Move) -> str:
        if move == DEAL:
            then = "turn the waste over with redeal" if self.can_redeal else "there is no redeal"
            return f"The stock is empty: {then}"
        if self.recipe.passes == 1:
            return f"{self.title} has no redeal"
        if self.stock:
            return f"The stock still has {count(len(self.stock), 'card')}"
        return "No redeal is left" if self.waste else "The waste is empty"

    def _packets(self) -> Iterator[tuple[Place, int, Card]]:
        yield from self._groups()
        if self.waste:
            yield "W", 1, self.waste[-1]
        if self.reserve:
            yield from (("R", size, self.reserve[-size]) for size in sorted({1, len(self.reserve)}))
        if self.recipe.back:
            yield from ((f"F{top}", 1, top) for top in dict.fromkeys(self.tops))

    def _groups(self) -> Iterator[tuple[Place, int, Card]]:
        groups, inner = self.recipe.groups, None
        for packet in Rules._packets(self):
            _, size, card = packet
            if size == 1 or groups == "any" or (groups == "run" and inner and fits(inner, card)):
                inner = card
                yield packet
            else:
                inner = None

    def _moves(self) -> list[Move]:
        moves = Rules._moves(self)
        if self.recipe.back or len(self.reserve) > 1:
            moves = [move for move in moves if not self._is_barred(move)]
        if self.recipe.waiving and not self.stock and not self.reserve:
            moves += [Carry(source, "R", size) for source, size, _ in self._groups()]
        return [*moves, REDEAL] if self.can_redeal else moves

    def _is_barred(self, move: Move) -> bool:
        if not isinstance(move, Carry) or isinstance(move.source, int):
            return False
        if move.target == "F":
            return _is_foundation(move.source)
        return move.source == "R" and move.count < len(self.reserve)


def _catalogued(title: str) -> tuple[str, Ingredients] | None:
    """The name and recipe of the catalogued game that has this title."""
    for name, kind in registry.GAMES.items():
        recipe = Cisco.recipe if kind is Cisco else kind
        if isinstance(recipe, Ingredients) and recipe.title == title:
            return name, recipe
    return None


def _is_foundation(place: Place) -> bool:
    return isinstance(place, str) and place.startswith("F")


def deal_recipe(recipe: Ingredients, number: int) -> Rules:
    """The opening of a numbered deal: a `Cisco` for Cisco's own recipe, and otherwise `Columns`."""
    if recipe.plays_as_cisco and recipe.title == Cisco.title:
        opening: Cisco = Cisco.deal(number)
        return opening
    number = deal_number(number)
    cards = iter(shuffled(packs(recipe.packs), number))
    columns: list[Cards] = [()] * recipe.columns
    for row in recipe.rows:
        for at in row:
            columns[at] += (next(cards),)
    foundations = (0,) * 4 * recipe.packs
    return Columns(
        recipe, tuple(columns), recipe.face_down, foundations, tuple(cards), number=number
    )
