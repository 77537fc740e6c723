"""The rules of Cisco, numbered as on its rules sheet. Columns are counted from 1."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cards.core.card import KING, SUITS, Card, Cards
from cards.core.errors import IllegalMove, check_options
from cards.core.move import Action, Carry, Move, Place
from cards.core.shuffle import deal_number, packs, shuffled
from cards.games.cisco import wording as refusal
from cards.games.cisco.position import Position

DEAL = Action("deal")


def fits(card: Card, parent: Card) -> bool:
    """2. Packing goes one rank down, in the other colour."""
    return card.rank + 1 == parent.rank and card.red != parent.red


class Rules(Position):
    """Nothing here counts on ten columns or two packs, so a subclass can vary them."""

    __slots__ = ()

    def lift(self, source: Place, size: int = 1) -> Cards:
        """2. Any face-up card moves, with all that lies on it. 3. None leaves a foundation."""
        if str(source).startswith("F"):
            raise IllegalMove("foundations", refusal.no_way_back(self, source))
        column = self.column(source)
        if not 1 <= size <= len(column) - self.face_down[int(source) - 1]:
            raise IllegalMove("packing", refusal.cannot_lift(self, int(source), size))
        return column[-size:]

    def goes_up(self, card: Card) -> bool:
        """3. An Ace starts a foundation, which then takes the next rank of its suit."""
        return card.rank - 1 in self.heights(card.suit)

    def fills_space(self, card: Card) -> bool:
        """5. Only a King fills an empty column."""
        return card.rank == KING

    def check(self, move: Carry, packet: Cards) -> None:
        """Only the innermost card of a packet has to fit."""
        card = packet[0]
        if move.target == "F":
            if len(packet) > 1 or not self.goes_up(card):
                raise IllegalMove("foundations", refusal.cannot_go_up(self, packet))
        elif move.target == move.source:
            raise IllegalMove("packing", f"{card.label} is in column {move.source} already")
        elif column := self.column(move.target):
            if not fits(card, column[-1]):
                raise IllegalMove("packing", refusal.does_not_fit(card, column[-1]))
        elif not self.fills_space(card):
            raise IllegalMove("spaces", f"{card.label} cannot fill a space: only a King can")

    def _carry(self, move: Carry, packet: Cards, **more: Any) -> Self:
        columns, down, heights = list(self.columns), list(self.face_down), list(self.foundations)
        if isinstance(move.source, int):
            at = move.source - 1
            columns[at] = columns[at][: -move.count]
            down[at] = min(down[at], max(len(columns[at]) - 1, 0))  # 4. The card beneath turns up.
        if isinstance(move.target, int):
            columns[move.target - 1] += packet
        elif move.target == "F":
            card = packet[0]
            heights[heights.index(card.rank - 1, SUITS.index(card.suit) * self.packs)] += 1
        changes = {
            "columns": tuple(columns),
            "face_down": tuple(down),
            "foundations": tuple(heights),
        }
        return self._but(changes | more)

    def _deal(self) -> Self:
        """6. At any time, one card goes on every column, empty or not, while the stock lasts."""
        if not self.stock:
            raise IllegalMove("round-deal", "The stock is empty: there is no redeal")
        dealt, stock = self.stock[: len(self.columns)], self.stock[len(self.columns) :]
        columns = tuple(column + dealt[at : at + 1] for at, column in enumerate(self.columns))
        return self._but({"columns": columns, "stock": stock})

    def _won(self) -> bool:
        """7. Every foundation has reached its King. With no legal move, the game is lost."""
        return min(self.foundations) == KING

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Carry):
            packet = self.lift(move.source, move.count)
            self.check(move, packet)
            return self._carry(move, packet)
        if move == DEAL:
            return self._deal()
        if move == Action("redeal"):
            raise IllegalMove("round-deal", f"{self.title} has no redeal")
        raise IllegalMove("packing", f"{move} is not a move of {self.title}")

    def _packets(self) -> Iterator[tuple[Place, int, Card]]:
        """Each packet that can be lifted: its place, its size and its innermost card."""
        for number, column in enumerate(self.columns, 1):
            for size in range(1, len(column) - self.face_down[number - 1] + 1):
                yield number, size, column[-size]

    def _moves(self) -> list[Move]:
        """The moves that `check` allows, found without trying them all."""
        takers: dict[tuple[int, bool], list[int]] = {}  # the rank and colour that fit -> columns
        spaces, moves = [], list[Move]()
        for number, column in enumerate(self.columns, 1):
            if column:
                takers.setdefault((column[-1].rank - 1, not column[-1].red), []).append(number)
            else:
                spaces.append(number)
        for source, size, card in self._packets():
            if size == 1 and self.goes_up(card):
                moves.append(Carry(source, "F"))
            for target in takers.get((card.rank, card.red), ()):
                if target != source:
                    moves.append(Carry(source, target, size))
            if spaces and self.fills_space(card):
                moves += [Carry(source, target, size) for target in spaces]
        return [*moves, DEAL] if self.stock else moves


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Cisco(Rules):
    """A position in Cisco. `Cisco.deal(number)` gives an opening.

    Its options are the ingredients of a `Recipe`. With any of them changed, the state is a
    `Columns`; neither class inherits from the other.

    Example:
        >>> state = cards.Cisco.deal(7)
        >>> state.face_down[2], len(state.face_up(3)), state.tops, state.deals_left
        (2, 1, (), 5)
    """

    columns: tuple[Cards, ...]  # innermost card first
    face_down: tuple[int, ...]  # how many of each column
    foundations: tuple[int, ...]  # heights, suit by suit; the taller twin first
    stock: Cards  # next card first
    number: int | None = None

    name, title = "cisco", "Cisco"
    waste = reserve = ()  # so that one player function suits every game of columns
    recipe: ClassVar[Any] = None  # set by the layer that adds options, which it then deals

    @classmethod
    def deal(cls, number: int = 1, /, **options: Any) -> Any:
        """1. Two packs, in a staircase of ten columns with only the last cards face up."""
        if options and cls.recipe:
            return cls.recipe.deal(number, **options)
        check_options(cls.title, options, ())
        number = deal_number(number)
        cards = iter(shuffled(packs(2), number))
        columns: list[Cards] = [()] * 10
        for first in range(10):
            for at in range(first, 10):
                columns[at] += (next(cards),)
        return cls(tuple(columns), tuple(range(10)), (0,) * 8, tuple(cards), number)
