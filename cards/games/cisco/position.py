"""Where the cards lie in a game of columns. What may be done with them is in rules.py."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from typing import Self

from cards.core.card import SUITS, UNKNOWN, Card, Cards, card_of, hide
from cards.core.errors import IllegalMove
from cards.core.move import Place
from cards.core.state import State


class Position(State):
    __slots__ = ()
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    foundations: tuple[int, ...]
    stock: Cards

    @property
    def packs(self) -> int:
        """How many packs the game uses."""
        return len(self.foundations) // 4

    @property
    def tops(self) -> Cards:
        """The top card of each started foundation."""
        return tuple(card_of(h, suit) for suit in SUITS for h in self.heights(suit) if h)

    @property
    def deals_left(self) -> int:
        """How many more times the stock can be dealt."""
        return -(-len(self.stock) // len(self.columns))

    def heights(self, suit: str) -> tuple[int, ...]:
        """How many cards each foundation of a suit holds."""
        packs = len(self.foundations) // 4
        first = SUITS.index(suit) * packs
        return self.foundations[first : first + packs]

    @abstractmethod
    def lift(self, source: Place, size: int = 1) -> Cards:
        """The cards that a player may pick up from `source`. Raises IllegalMove."""

    def column(self, number: Place) -> Cards:
        """All the cards of a column, counted from 1. Raises IllegalMove if there is none."""
        if isinstance(number, int) and 1 <= number <= len(self.columns):
            return self.columns[number - 1]
        name = {"W": "waste", "R": "reserve"}.get(str(number), f"column {number}")
        raise IllegalMove("deal", f"{self.title} has no {name}")

    def face_up(self, column: int) -> Cards:
        """The face-up cards of a column, which is counted from 1 as in the notation."""
        return self.columns[column - 1][self.face_down[column - 1] :]

    def all_cards(self) -> Iterator[Card]:
        for pile in (*self.columns, self.stock):
            yield from pile
        yield from self.cards_out()

    def piles_in_play(self) -> tuple[Cards, ...]:
        return self.columns

    def cards_out(self) -> Cards:
        return tuple(card_of(rank + 1, top.suit) for top in self.tops for rank in range(top.rank))

    def visible(self) -> Self:
        columns = tuple(
            hide(column[:down]) + column[down:]
            for column, down in zip(self.columns, self.face_down, strict=True)
        )
        return self._but({"columns": columns, "stock": hide(self.stock), "number": None})

    def unnamed(self) -> str | None:
        for number, column in enumerate(self.columns, 1):
            if column and not column[-1].rank:
                return f"in column {number}"
        return None

    def _reveal(self, card: Card) -> Self:
        columns = list(self.columns)
        at = next(at for at, column in enumerate(columns) if column[-1:] == (UNKNOWN,))
        columns[at] = (*columns[at][:-1], card)
        return self._but({"columns": tuple(columns)})

    def _key(self) -> Hashable:
        return self.columns, self.face_down, self.foundations, self.stock
