"""The editable position behind `cards.enter`, where a reader copies a real table card by card."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from cards.core.card import ACE, KING, PACK, SUITS, UNKNOWN, Card
from cards.core.errors import ParseError
from cards.core.registry import parse
from cards.core.state import State
from cards.core.words import count, listing
from cards.games.cisco.notation import impossible
from cards.games.cisco.rules import Cisco
from cards.games.crescent.rules import MAX_ROTATIONS, PILES, Crescent
from cards.games.criss_cross.rules import CELLS, VACATED, CrissCross

MAX_FACE_DOWN = 9


class Draft(ABC):
    """A position that is being entered.

    Each edit is one step of undo, and a refused edit changes nothing.
    """

    packs: ClassVar[int]
    titles: ClassVar[dict[str, str]]  # of the places, in the order of a fresh deal
    foundations: ClassVar[tuple[str, ...]] = ()  # places that are given by their top cards
    dealt: ClassVar[int] = 1  # face-up cards in each place of a fresh deal
    holds_one: ClassVar[bool] = False  # no place ever has a second card
    ranges: ClassVar[dict[str, range]] = {}  # the values allowed for each key of `numbers`

    def __init__(self) -> None:
        self.cards: dict[str, list[Card]] = {place: [] for place in self.titles}
        self.down: dict[str, int] = {}  # for places that can have face-down cards
        self.numbers: dict[str, int] = {}  # by title
        self.place = next(iter(self.titles))
        # The place that automatic advancing has reached; "" once the reader overrides it.
        self._next = self.place
        self._earlier: list[dict[str, Any]] = []

    @abstractmethod
    def preview(self) -> State:
        """The position entered so far, which may be incomplete."""

    @abstractmethod
    def missing(self) -> str:
        """What has still to be entered, in words; empty if nothing is known to be missing."""

    def place_of(self, stack: str) -> str | None:
        return stack if stack in self.titles else None

    def put(self, card: Card) -> None:
        self.cards[self.place].append(card)

    def used(self) -> Counter[Card]:
        return Counter(card for card in self.preview().all_cards() if card.rank)

    def choose(self, place: str) -> None:
        """Select the place that the next cards go to.

        The selection normally advances in the order of the deal. Choosing another place suspends
        that, until the reader chooses the place that it had reached.
        """
        if place == self.place or not any(self.cards.values()):
            self._next = ""
        self.place = place

    def add(self, cards: Iterable[Card]) -> None:
        """Add cards to the selected place. Raises ParseError."""
        with self._step():
            for card in cards:
                if not card.rank:
                    raise ParseError("name a card that you can see")
                self.put(card)
                self._check()
                self._move_on()

    def set_down(self, down: int) -> None:
        with self._step():
            self.down[self.place], self._next = down, ""

    def set_number(self, title: str, value: int) -> None:
        with self._step():
            self.numbers[title] = value

    def clear(self) -> None:
        with self._step():
            self.cards[self.place] = []

    def undo(self) -> None:
        if self._earlier:
            self._take(self._earlier.pop())

    def record(self) -> dict[str, Any]:
        """The whole draft, as data that can be written as JSON."""
        cards = {place: list(cards) for place, cards in self.cards.items()}
        numbers = {"down": dict(self.down), "numbers": dict(self.numbers)}
        return {"cards": cards, **numbers, "place": self.place, "next": self._next}

    def restore(self, record: dict[str, Any]) -> None:
        """Load the result of `record`. Raises ParseError if it is damaged."""
        with self._step():
            try:
                self._take(record)
                self._check()
            except (KeyError, TypeError, ValueError):
                raise ParseError("what was kept of it is damaged") from None

    def finish(self) -> State:
        """The completed position. Raises ParseError, without a line number, if it is invalid."""
        try:
            return parse(str(self.preview()))
        except ParseError as error:
            raise ParseError(error.cause) from None

    @contextmanager
    def _step(self) -> Iterator[None]:
        self._earlier.append(self.record())
        try:
            yield
        except ParseError:
            self.undo()
            raise

    def _take(self, record: dict[str, Any]) -> None:
        """Load a record. Each `index` call raises ValueError for a value that is not allowed."""
        places, downs = list(self.titles), range(MAX_FACE_DOWN + 1)
        self.cards = {p: [PACK[PACK.index(card)] for card in record["cards"][p]] for p in places}
        self.down = {place: downs.index(record["down"][place]) for place in self.down}
        self.numbers = {t: r[r.index(record["numbers"][t])] for t, r in self.ranges.items()}
        self.place, self._next = places[places.index(record["place"])], record["next"]

    def _check(self) -> None:
        for extra in (card for card, copies in self.used().items() if copies > self.packs):
            packs = count(self.packs, "pack")
            raise ParseError(f"that makes more of {extra.label} than {packs} can hold")

    def _move_on(self) -> None:
        places = list(self.titles)
        is_full = len(self.cards[self.place]) >= self.dealt
        if is_full and self.missing() and (self.holds_one or self.place == self._next):
            later = places[places.index(self.place) :]
            self.place = self._next = next((p for p in later if not self.cards[p]), self.place)


COLUMNS = [str(number) for number in range(1, 11)]


class CiscoDraft(Draft):
    packs, titles = 2, {n: f"column {n}" for n in COLUMNS} | {"foundations": "the foundations"}
    foundations = ("foundations",)

    def __init__(self) -> None:
        super().__init__()
        self.down = {column: at for at, column in enumerate(COLUMNS)}

    def place_of(self, stack: str) -> str | None:
        return "foundations" if stack.startswith("F") else super().place_of(stack)

    def put(self, card: Card) -> None:
        if (
            self.place == "foundations"
            and sum(c.suit == card.suit for c in self.cards[self.place]) > 1
        ):
            raise ParseError("a suit has two foundations: give only the top card of each")
        super().put(card)

    def preview(self) -> Cisco:
        columns = tuple((UNKNOWN,) * self.down[n] + tuple(self.cards[n]) for n in COLUMNS)
        ranks = ([c.rank for c in self.cards["foundations"] if c.suit == suit] for suit in SUITS)
        heights = tuple(h for twins in ranks for h in [*sorted(twins, reverse=True), 0, 0][:2])
        stock = (UNKNOWN,) * (104 - sum(heights) - sum(map(len, columns)))
        return Cisco(columns, tuple(self.down.values()), heights, stock)

    def missing(self) -> str:
        if bare := [n for n in COLUMNS if self.down[n] and not self.cards[n]]:
            return f"the face-up cards of column{'s' if bare[1:] else ''} {listing(bare)}"
        stock = len(self.preview().stock)
        if stock and (extra := (stock - 9) % 10):
            return f"{count(extra, 'card')} or so, for a stock of 49, 39, 29, 19, 9 or 0"
        return ""

    def finish(self) -> State:
        if cause := impossible(self.preview()):
            raise ParseError(cause)
        return super().finish()


NUMBERS = [str(number) for number in range(1, PILES + 1)]
ROTATIONS = "Rotations left"


class CrescentDraft(Draft):
    packs, dealt, foundations = 2, 6, ("up", "down")
    titles = {n: f"pile {n}" for n in NUMBERS} | {
        w: f"the foundations that build {w}" for w in ("up", "down")
    }
    ranges: ClassVar = {ROTATIONS: range(MAX_ROTATIONS + 1)}

    def __init__(self) -> None:
        super().__init__()
        self.numbers = {ROTATIONS: 3}

    def place_of(self, stack: str) -> str | None:
        return super().place_of(stack.rstrip(SUITS))

    def put(self, card: Card) -> None:
        if self.place not in NUMBERS:  # a foundation's new top card replaces its old one
            self.cards[self.place] = [c for c in self.cards[self.place] if c.suit != card.suit]
        super().put(card)

    def preview(self) -> Crescent:
        up, down = (
            tuple(next((c.rank for c in self.cards[way] if c.suit == suit), base) for suit in SUITS)
            for way, base in (("up", ACE), ("down", KING))
        )
        return Crescent(
            tuple(tuple(self.cards[n]) for n in NUMBERS), up, down, self.numbers[ROTATIONS]
        )

    def missing(self) -> str:
        used = self.used()
        absent = [card for card in self.preview().pack for _ in range(2 - used[card])]
        return count(len(absent), "card") if len(absent) > 8 else listing(absent)


STOCK, WASTE, PHASE = "In the stock", "Gone this round", "Phase"


class CrissCrossDraft(Draft):
    """Criss Cross can be copied only while its rows are closed up."""

    packs, titles = 1, {cell: f"cell {cell}" for cell in CELLS}
    holds_one = True
    ranges: ClassVar = {STOCK: range(28), WASTE: range(25), PHASE: range(1, 3)}

    def __init__(self) -> None:
        super().__init__()
        self.numbers = {STOCK: 27, WASTE: 0, PHASE: 1}

    def put(self, card: Card) -> None:
        self.cards[self.place] = [card]

    def preview(self) -> CrissCross:
        rows = []
        for y in "12345":
            row: list[Card | str] = [(*self.cards[x + y], VACATED)[0] for x in "abcde"]
            while row[-1:] == [VACATED]:
                row.pop()
            rows.append(tuple(row))
        stock, waste = ((UNKNOWN,) * self.numbers[pile] for pile in (STOCK, WASTE))
        is_dealt = len(stock) < 27  # before any refill, a card that is not given is missing
        history = (UNKNOWN,) * (self._rest() if is_dealt else 0)
        return CrissCross(
            tuple(rows), stock, waste, history, self.numbers[PHASE], round=1 + is_dealt
        )

    def _rest(self) -> int:
        return 52 - sum(map(len, self.cards.values())) - self.numbers[STOCK] - self.numbers[WASTE]

    def _holes(self) -> list[str]:
        rows = self.preview().rows
        return [cell for cell, (y, x) in CELLS.items() if rows[y][x : x + 1] == (VACATED,)]

    def missing(self) -> str:
        if self.numbers[STOCK] == 27 and self._rest() > 0:
            return count(self._rest(), "card")
        return listing(self._holes()) or (
            "one card, since discards go in pairs" if self._rest() % 2 else ""
        )

    def finish(self) -> State:
        if holes := self._holes():
            raise ParseError(f"a closed-up row has no hole, but there is one at {listing(holes)}")
        return super().finish()


DRAFTS: dict[str, Callable[[], Draft]] = {
    "cisco": CiscoDraft,
    "crescent": CrescentDraft,
    "criss-cross": CrissCrossDraft,
}
