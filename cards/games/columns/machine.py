"""The state of a column game, and how its moves change it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from cards.core.card import KING, SUITS, UNKNOWN, Card, Pile, card_of, hide
from cards.core.move import Action, Carry, Move, Place
from cards.core.rule import Rule
from cards.core.shuffle import deal_number, packs, shuffled
from cards.core.state import State, Step
from cards.core.words import count, listing
from cards.games.columns import text
from cards.games.columns.family import CISCO, FAMILY, NAMES
from cards.games.columns.recipe import Recipe
from cards.games.columns.referee import check_carry, check_stock, fits
from cards.games.columns.rulebook import write_rules

DEAL, REDEAL = Action("deal"), Action("redeal")


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Columns(State):
    """A position in Cisco, one of its cousins, or a reader's own recipe."""

    recipe: Recipe
    columns: tuple[Pile, ...]  # innermost card first
    face_down: tuple[int, ...]  # how many of each column
    foundations: tuple[int, ...]  # heights, suit by suit; the taller twin first
    stock: Pile  # next card first
    waste: Pile = ()  # top card last
    reserve: Pile = ()
    pass_number: int = 1  # stays at 1 when passes have no limit
    number: int | None = None

    @property
    def name(self) -> str:
        return NAMES.get(self.title, self.title)

    @property
    def title(self) -> str:
        return self.recipe.title

    @property
    def options(self) -> dict[str, object]:
        if self.title in NAMES:
            return self.recipe.differences(FAMILY[self.name])
        return self.recipe.ingredients

    @property
    def rules(self) -> tuple[Rule, ...]:
        return write_rules(self.recipe)

    @property
    def tops(self) -> Pile:
        """The top card of each started foundation."""
        return tuple(card_of(h, suit) for suit in SUITS for h in self.heights(suit) if h)

    @property
    def deals_left(self) -> int:
        return -(-len(self.stock) // self._deal_size)

    @property
    def can_redeal(self) -> bool:
        limit = self.recipe.passes
        return bool(self.waste) and not self.stock and (limit is None or self.pass_number < limit)

    @property
    def _deal_size(self) -> int:
        return self.recipe.draw if self.recipe.stock == "waste" else len(self.columns)

    def heights(self, suit: str) -> tuple[int, ...]:
        """How many cards each foundation of a suit holds."""
        first = SUITS.index(suit) * self.recipe.packs
        return self.foundations[first : first + self.recipe.packs]

    def face_up(self, column: int) -> Pile:
        """The face-up cards of a column, which is counted from 1 as in the notation."""
        return self.columns[column - 1][self.face_down[column - 1] :]

    def new_deal(self, number: int) -> Columns:
        return lay_out(self.recipe, number)

    def all_cards(self) -> Iterator[Card]:
        for pile in (*self.columns, self.stock, self.waste, self.reserve):
            yield from pile
        for top in self.tops:
            yield from (card_of(rank, top.suit) for rank in range(1, top.rank + 1))

    def visible(self) -> Self:
        columns = tuple(
            hide(column[:down]) + column[down:]
            for column, down in zip(self.columns, self.face_down, strict=True)
        )
        return replace(self, columns=columns, stock=hide(self.stock), number=None)

    def unnamed(self) -> str | None:
        for number, column in enumerate(self.columns, 1):
            if column and not column[-1].rank:
                return f"in column {number}"
        return "on the waste" if self.waste and not self.waste[-1].rank else None

    def __str__(self) -> str:
        return text.write_position(self)

    def _reveal(self, card: Card) -> Self:
        piles = [*self.columns, self.waste]
        at = next(i for i, pile in enumerate(piles) if pile[-1:] == (UNKNOWN,))
        piles[at] = (*piles[at][:-1], card)
        return replace(self, columns=tuple(piles[:-1]), waste=piles[-1])

    def _key(self) -> Hashable:
        piles = self.columns, self.face_down, self.foundations, self.stock, self.waste
        return piles, self.reserve, self.pass_number, self.recipe

    def _won(self) -> bool:
        return min(self.foundations) == KING

    def _moves(self) -> list[Move]:
        recipe, moves = self.recipe, list[Move]()
        takers: dict[tuple[int, bool], list[int]] = {}  # rank and colour wanted -> columns
        spaces = []
        for number, column in enumerate(self.columns, 1):
            if column:
                takers.setdefault((column[-1].rank - 1, not column[-1].red), []).append(number)
            else:
                spaces.append(number)
        may_waive = recipe.waiving and not self.stock and not self.reserve
        for source, size, card in self._movable():
            in_column = isinstance(source, int)
            on_foundation = not in_column and source not in ("W", "R")
            if size == 1 and not on_foundation and card.rank - 1 in self.heights(card.suit):
                moves.append(Carry(source, "F"))
            if source == "R" and size < len(self.reserve):
                continue
            for target in takers.get((card.rank, card.red), ()):
                if target != source:
                    moves.append(Carry(source, target, size))
            if spaces and (card.rank == KING or recipe.spaces == "any"):
                moves += [Carry(source, target, size) for target in spaces]
            if may_waive and in_column:
                moves.append(Carry(source, "R", size))
        if self.stock:
            moves.append(DEAL)
        elif self.can_redeal:
            moves.append(REDEAL)
        return moves

    def _movable(self) -> Iterator[tuple[Place, int, Card]]:
        """Each group that can be picked up: its place, its size and its innermost card."""
        groups = self.recipe.groups
        for number, column in enumerate(self.columns, 1):
            for size in range(1, len(column) - self.face_down[number - 1] + 1):
                card = column[-size]
                if (
                    groups != "any"
                    and size > 1
                    and (groups == "single" or not fits(column[1 - size], card))
                ):
                    break
                yield number, size, card
        if self.waste:
            yield "W", 1, self.waste[-1]
        for size, card in enumerate(reversed(self.reserve), 1):
            yield "R", size, card
        if self.recipe.back:
            yield from ((f"F{top}", 1, top) for top in dict.fromkeys(self.tops))

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Carry):
            return self._carry(move, check_carry(self, move))
        check_stock(self, move)
        if move == REDEAL:
            again = self.pass_number + (self.recipe.passes is not None)
            return replace(self, stock=self.waste, waste=(), pass_number=again)
        dealt, stock = self.stock[: self._deal_size], self.stock[self._deal_size :]
        if self.recipe.stock == "waste":
            return replace(self, stock=stock, waste=self.waste + dealt)
        columns = tuple(column + dealt[i : i + 1] for i, column in enumerate(self.columns))
        return replace(self, stock=stock, columns=columns)

    def _carry(self, move: Carry, cards: Pile) -> Self:
        columns, down, heights = list(self.columns), list(self.face_down), list(self.foundations)
        waste, reserve, card = self.waste, self.reserve, cards[0]
        first = SUITS.index(card.suit) * self.recipe.packs
        if isinstance(move.source, int):
            at = move.source - 1
            columns[at] = columns[at][: -move.count]
            down[at] = min(down[at], max(len(columns[at]) - 1, 0))  # the uncovered card turns
        elif move.source == "W":
            waste = waste[:-1]
        elif move.source == "R":
            reserve = reserve[: -move.count]
        else:  # from the last of equal twins, so that the taller stays first
            twins = self.heights(card.suit)
            heights[first + twins.index(card.rank) + twins.count(card.rank) - 1] -= 1
        if isinstance(move.target, int):
            columns[move.target - 1] += cards
        elif move.target == "R":
            reserve = cards
        else:
            heights[heights.index(card.rank - 1, first)] += 1
        return type(self)(
            self.recipe, tuple(columns), tuple(down), tuple(heights),
            self.stock, waste, reserve, self.pass_number, self.number,
        )  # fmt: skip

    def _report(self, move: Move, after: Self) -> Step:
        if move == REDEAL:
            return Step(move, "The waste is turned over to make a new stock.", moved=self.waste)
        if not isinstance(move, Carry):
            dealt = self.stock[: self._deal_size]
            what = count(len(dealt), "card") if UNKNOWN in dealt else listing(dealt)
            where = "the waste" if self.recipe.stock == "waste" else "the columns"
            return Step(move, f"Dealt {what} onto {where}.", dealt=dealt)
        cards, turned = check_carry(self, move), Pile()
        caption = cards[0].label
        if len(cards) > 1:
            caption += f", carrying {count(len(cards) - 1, 'card')},"
        if not isinstance(move.target, int):
            caption += " goes to a foundation" if move.target == "F" else " is waived"
        elif column := self.columns[move.target - 1]:
            caption += f" goes on {column[-1].label} in column {move.target}"
        else:
            caption += f" fills the space in column {move.target}"
        if isinstance(move.source, int) and after.face_down != self.face_down:
            turned = after.face_up(move.source)
            caption += f"; {turned[0].label if turned[0].rank else 'a card'} turns up"
        return Step(move, f"{caption}.", moved=cards, turned=turned)

    def _read(self, words: str) -> list[Move]:
        return text.read_move(self, words)

    def _examples(self) -> str:
        return "3>7, 3:4>7 (a packet of four), 3>F, deal, or 7S on 8H"


class Cisco(Columns):
    """A position in Cisco."""

    __slots__ = ()

    @staticmethod
    def deal(number: int = 1, /, **options: Any) -> Columns:
        return CISCO.deal(number, **options)


def machine_for(recipe: Recipe) -> type[Columns]:
    return Cisco if recipe == CISCO else Columns


def lay_out(recipe: Recipe, number: int) -> Columns:
    number = deal_number(number)
    cards = iter(shuffled(packs(recipe.packs), number))
    columns: list[Pile] = [()] * recipe.columns
    for row in recipe.rows:
        for at in row:
            columns[at] += (next(cards),)
    foundations = (0,) * 4 * recipe.packs
    return machine_for(recipe)(
        recipe, tuple(columns), recipe.face_down, foundations, tuple(cards), number=number
    )
