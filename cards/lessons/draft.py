"""A real table being copied, a card at a time. A game's entry.py says what its places are."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from copy import deepcopy
from typing import ClassVar

from cards.core.card import Card
from cards.core.errors import ParseError
from cards.core.registry import parse
from cards.core.state import State
from cards.core.words import count


class Draft(ABC):
    packs: ClassVar[int]
    titles: ClassVar[dict[str, str]]  # of the places, in the order of a fresh deal
    foundations: ClassVar[tuple[str, ...]] = ()  # places that are given by their top cards
    dealt: ClassVar[int] = 1  # face-up cards in each place of a fresh deal

    def __init__(self) -> None:
        self.cards: dict[str, list[Card]] = {place: [] for place in self.titles}
        self.down: dict[str, int] = {}  # for places that can have face-down cards
        self.numbers: dict[str, tuple[int, int, int]] = {}  # by title: value, least and most
        self.place = next(iter(self.titles))
        self.moves_on = True  # until the reader chooses a place, as if copying a fresh deal
        self._earlier: list[tuple[dict[str, list[Card]], str]] = []

    @abstractmethod
    def preview(self) -> State:
        """The table so far. It need not add up."""

    @abstractmethod
    def missing(self) -> str:
        """What has still to be given, in words; empty if nothing is known to be."""

    def place_of(self, stack: str) -> str | None:
        return stack if stack in self.titles else None

    def put(self, card: Card) -> None:
        self.cards[self.place].append(card)

    def number(self, title: str) -> int:
        return self.numbers[title][0]

    def used(self) -> Counter[Card]:
        return Counter(card for card in self.preview().all_cards() if card.rank)

    def add(self, card: Card) -> None:
        """Raises ParseError, and then changes nothing."""
        before = deepcopy(self.cards), self.place
        if not card.rank:
            raise ParseError("name a card that you can see")
        self.put(card)
        for extra in (other for other, copies in self.used().items() if copies > self.packs):
            self.cards = before[0]
            raise ParseError(
                f"that makes more of {extra.label} than {count(self.packs, 'pack')} can hold"
            )
        self._earlier.append(before)
        places = list(self.titles)
        at = places.index(self.place)
        if self.moves_on and len(self.cards[self.place]) >= self.dealt and self.missing():
            self.place = places[min(at + 1, len(places) - 1)]

    def clear(self) -> None:
        self._earlier.append((deepcopy(self.cards), self.place))
        self.cards[self.place] = []

    def undo(self) -> None:
        if self._earlier:
            self.cards, self.place = self._earlier.pop()

    def finish(self) -> State:
        """Raises ParseError, in the reader's own terms."""
        try:
            return parse(str(self.preview()))
        except ParseError as error:
            raise ParseError(error.cause) from None
