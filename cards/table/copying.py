"""The editable position behind `cards.enter`, where a reader copies a real table card by card."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from cards.core.card import ACE, KING, PACK, SUITS, UNKNOWN, Card, Cards, rank_name
from cards.core.errors import ParseError
from cards.core.registry import parse
from cards.core.state import State
from cards.core.words import count, listing
from cards.games.cisco.rules import Cisco, fits
from cards.games.crescent.rules import MAX_ROTATIONS, PILES, Crescent, neighbours
from cards.games.criss_cross.rules import CELLS, VACATED, CrissCross

UNANSWERED = -1  # the value of a number that the reader has not given


class Draft(ABC):
    """A position that is being entered.

    Each edit is one step of undo, and a refused edit changes nothing.
    """

    packs: int
    pack: Cards = PACK
    titles: Mapping[str, str]  # of the places, in the order of a fresh deal
    foundations: tuple[str, ...] = ()  # places that are given by their top cards
    dealt = 1  # face-up cards in each place of a fresh deal
    most_down = 9
    holds_one = False  # no place ever has a second card
    ranges: Mapping[str, range]  # the values allowed for each key of `numbers`

    def __init__(self) -> None:
        self.cards: dict[str, list[Card]] = {place: [] for place in self.titles}
        self.down: dict[str, int] = {}  # for places that can have face-down cards
        self.numbers: dict[str, int] = {}  # by title
        self.place = next(iter(self.titles))
        # The place that automatic advancing has reached; "" once the reader overrides it.
        self._next = self.place
        self.wrong: int | None = None  # index in the selected place of the card to be replaced
        self._earlier: list[dict[str, Any]] = []

    @abstractmethod
    def position(self) -> State:
        """The position entered so far, which may be incomplete."""

    @abstractmethod
    def _broken_rule(self) -> str:
        """The part of `problem` that depends on the game."""

    @abstractmethod
    def summary(self) -> str:
        """A clause that states the counts, for the reader to compare with the real table."""

    def preview(self) -> State:
        """The position to draw."""
        return self.position()

    def due(self, place: str) -> int:
        """How many face-up cards a fresh deal gives a place."""
        return self.dealt

    def request(self) -> str:
        """What to pick for the selected place."""
        title = self.titles[self.place]
        if self.place in self.foundations:
            return f"the top card of each of {title}"
        if self.holds_one:
            return f"the card in {title}"
        return f"the face-up cards of {title}, from the one furthest from you"

    def questions(self) -> list[str]:
        """The keys of `numbers` that cannot be worked out from the rest."""
        return list(self.ranges)

    def problem(self) -> str:
        """Why no game could reach this position, in sentences. Empty if there is no reason."""
        for card in self._surplus():
            places = listing(self.titles[p] for p in self.titles if card in self.cards[p])
            return f"There are too many of {card.label}. Look at {places or 'the foundations'}."
        return self._broken_rule()

    def place_of(self, stack: str) -> str | None:
        return stack if stack in self.titles else None

    def put(self, card: Card, at: int) -> None:
        self.cards[self.place].insert(at, card)

    def used(self) -> Counter[Card]:
        return Counter(card for card in self.position().all_cards() if card.rank)

    def choose(self, place: str, wrong: int | None = None) -> None:
        """Select the place that the next cards go to, or a card there for the next to replace.

        The selection normally advances in the order of the deal. Choosing another place suspends
        that, until the reader chooses the place that it had reached. Choosing the selected card
        again selects its place.
        """
        self.wrong = None if (place, wrong) == (self.place, self.wrong) else wrong
        if self.wrong is None and (place == self.place or not any(self.cards.values())):
            self._next = ""
        self.place = place

    def add(self, cards: Iterable[Card]) -> None:
        """Add cards to the selected place, or over the selected card. Raises ParseError."""
        with self._step():
            for card in cards:
                if not card.rank:
                    raise ParseError("name a card that you can see")
                if card not in self.pack:
                    raise ParseError(f"this game is played without {card.label}")
                if self.wrong is None:
                    self._append(card)
                else:
                    self._replace(self.wrong, card)

    def remove(self) -> None:
        """Take out the selected card."""
        if self.wrong is not None:
            with self._step():
                del self.cards[self.place][self.wrong]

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
        self.wrong = None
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
            except (KeyError, TypeError, ValueError):
                raise ParseError("what was kept of it is damaged") from None

    def finish(self) -> State:
        """The completed position. Raises ParseError if no game could reach it."""
        if problem := self.problem():
            raise ParseError(problem)
        return parse(str(self.position()))

    @contextmanager
    def _step(self) -> Iterator[None]:
        self._earlier.append(self.record())
        try:
            yield
        except ParseError:
            self.undo()
            raise
        self.wrong = None

    def _take(self, record: dict[str, Any]) -> None:
        """Load a record. Each `index` call raises ValueError for a value that is not allowed."""
        places, downs = list(self.titles), range(self.most_down + 1)
        self.cards = {p: [PACK[PACK.index(card)] for card in record["cards"][p]] for p in places}
        self.down = {place: downs.index(record["down"][place]) for place in self.down}
        numbers = self.numbers | record["numbers"]  # a stored copy need not have every number
        self.numbers = {t: r[r.index(numbers[t])] for t, r in self.ranges.items()}
        self.place, self._next = places[places.index(record["place"])], record["next"]

    def _surplus(self) -> Counter[Card]:
        return self.used() - Counter(self.pack * self.packs)

    def _append(self, card: Card) -> None:
        before = self._surplus()
        self.put(card, len(self.cards[self.place]))
        for extra in self._surplus() - before:
            packs = count(self.packs, "pack")
            raise ParseError(f"that makes more of {extra.label} than {packs} can hold")
        is_advancing = self.holds_one or (self.place == self._next and self.problem())
        if is_advancing and len(self.cards[self.place]) == self.due(self.place):
            places = list(self.titles)
            later = places[places.index(self.place) :]
            waiting = (place for place in later if self.due(place) and not self.cards[place])
            self.place = self._next = next(waiting, self.place)

    def _replace(self, at: int, card: Card) -> None:
        """A surplus is allowed here, or two cards in each other's places could not be put right."""
        del self.cards[self.place][at]
        self.put(card, at)
        self.wrong = None
        if self._next in self.titles and len(self.cards[self._next]) < self.due(self._next):
            self.place = self._next


COLUMNS = [str(number) for number in range(1, 11)]
DEALS = "Deals left"
STOCK_SIZES = 0, 9, 19, 29, 39, 49  # by the number of deals left


class CiscoDraft(Draft):
    packs, titles = 2, {n: f"column {n}" for n in COLUMNS} | {"foundations": "the foundations"}
    foundations = ("foundations",)
    ranges = MappingProxyType({DEALS: range(UNANSWERED, len(STOCK_SIZES))})

    def __init__(self) -> None:
        super().__init__()
        self.down = {column: at for at, column in enumerate(COLUMNS)}
        self.numbers = {DEALS: UNANSWERED}

    def place_of(self, stack: str) -> str | None:
        return "foundations" if stack.startswith("F") else super().place_of(stack)

    def put(self, card: Card, at: int) -> None:
        if (
            self.place == "foundations"
            and sum(c.suit == card.suit for c in self.cards[self.place]) > 1
        ):
            raise ParseError("a suit has two foundations: give only the top card of each")
        super().put(card, at)

    def position(self) -> Cisco:
        columns = tuple((UNKNOWN,) * self.down[n] + tuple(self.cards[n]) for n in COLUMNS)
        ranks = ([c.rank for c in self.cards["foundations"] if c.suit == suit] for suit in SUITS)
        heights = tuple(h for twins in ranks for h in [*sorted(twins, reverse=True), 0, 0][:2])
        stock = (UNKNOWN,) * (104 - sum(heights) - sum(map(len, columns)))
        return Cisco(columns, tuple(self.down.values()), heights, stock)

    def preview(self) -> Cisco:
        """The cards that have still to be picked are not drawn as a sixth deal."""
        position = self.position()
        return replace(position, stock=position.stock[: STOCK_SIZES[-1]])

    def summary(self) -> str:
        return f"the stock has {count(self.position().deals_left, 'deal')} left"

    def _broken_rule(self) -> str:
        for dealt, (column, down) in enumerate(self.down.items()):
            if down > dealt:
                return f"Column {column} has {down} face down, but is dealt only {dealt}."
        if bare := [n for n in COLUMNS if self.down[n] and not self.cards[n]]:
            columns = f"column{'s' if bare[1:] else ''} {listing(bare)}"
            return f"Still missing: the face-up cards of {columns}."
        return self._miscount() or self._misfit()

    def _miscount(self) -> str:
        """Unless the reader has said how many deals are left, try the stocks on either side."""
        rest = 104 - sum(self.down.values()) - self.used().total()
        sizes = [size for size in STOCK_SIZES if size >= rest][:1]
        sizes += [size for size in STOCK_SIZES if size <= rest][-1:]
        if self.numbers[DEALS] != UNANSWERED:
            sizes = [STOCK_SIZES[self.numbers[DEALS]]]
        if rest in sizes:
            return ""
        cases = (
            f"{count(abs(size - rest), 'card')} too {'many' if size > rest else 'few'} "
            f"with {count(STOCK_SIZES.index(size), 'deal')} left"
            for size in sorted(sizes, key=lambda size: abs(size - rest))
        )
        return f"The table has {', or '.join(cases)}." + (
            " How many are left?" if sizes[1:] else ""
        )

    def _misfit(self) -> str:
        """Only a deal puts a card on one that it does not fit."""
        misfits = [
            f"{card.label} does not fit on {under.label} in column {column}"
            for column in COLUMNS
            for under, card in pairwise(self.cards[column])
            if not fits(card, under)
        ]
        if len(misfits) <= (dealt := STOCK_SIZES[-1] - len(self.position().stock)):
            return ""
        if dealt:
            return f"{len(misfits)} cards lie where they do not fit, but only {dealt} were dealt."
        return f"{misfits[0]}, and no round has been dealt."


NUMBERS = [str(number) for number in range(1, PILES + 1)]
ROTATIONS, ALLOWANCE, USUAL_ROTATIONS = "Rotations left", "Rotations in all", 3


class CrescentDraft(Draft):
    packs, dealt, foundations = 2, 6, ("up", "down")
    titles = {n: f"pile {n}" for n in NUMBERS} | {
        w: f"the foundations that build {w}" for w in ("up", "down")
    }
    ranges = MappingProxyType(
        {ROTATIONS: range(MAX_ROTATIONS + 1), ALLOWANCE: range(USUAL_ROTATIONS, MAX_ROTATIONS + 1)}
    )

    def __init__(self) -> None:
        super().__init__()
        self.numbers = {ROTATIONS: USUAL_ROTATIONS, ALLOWANCE: USUAL_ROTATIONS}

    def place_of(self, stack: str) -> str | None:
        return super().place_of(stack.rstrip(SUITS))

    def put(self, card: Card, at: int) -> None:
        if self.place not in NUMBERS:  # a foundation's new top card replaces its old one
            self.cards[self.place] = [c for c in self.cards[self.place] if c.suit != card.suit]
        super().put(card, at)

    def position(self) -> Crescent:
        up, down = (
            tuple(next((c.rank for c in self.cards[way] if c.suit == suit), base) for suit in SUITS)
            for way, base in (("up", ACE), ("down", KING))
        )
        piles, left = tuple(tuple(self.cards[n]) for n in NUMBERS), self.numbers[ROTATIONS]
        return Crescent(piles, up, down, left, allowance=max(left, self.numbers[ALLOWANCE]))

    def questions(self) -> list[str]:
        is_variant = self.numbers[ALLOWANCE] != USUAL_ROTATIONS or self._overgrown()
        return [ROTATIONS, ALLOWANCE] if is_variant else [ROTATIONS]

    def summary(self) -> str:
        return f"you have {count(self.numbers[ROTATIONS], 'rotation')} left"

    def _broken_rule(self) -> str:
        if absent := list((Counter(PACK * 2) - self.used()).elements()):
            cards = count(len(absent), "card") if len(absent) > 8 else listing(absent)
            return f"Still missing: {cards}."
        return self._overgrown()

    def _overgrown(self) -> str:
        made = self.numbers[ALLOWANCE] - self.numbers[ROTATIONS]
        if made < 0:  # a variant with more rotations, of which any number may have been made
            return ""
        for pile in NUMBERS:
            # Above the cards that lie as they were dealt, only a rotation can leave a misfit.
            above = self.cards[pile][max(self.dealt - 1 - made, 0) :]
            if sum(not neighbours(*pair) for pair in pairwise(above)) > made:
                size, rotations = len(self.cards[pile]), count(made, "rotation")
                return (
                    f"Pile {pile} cannot have grown to these {size} cards after {rotations}: "
                    "too few lie on a neighbour. Is one from another pile, "
                    "or does your game have more rotations in all?"
                )
        return ""


STOCK, WASTE, PHASE = "In the stock", "Gone this round", "Phase"


class CrissCrossDraft(Draft):
    """Criss Cross can be copied only while its rows are closed up."""

    packs, titles = 1, {cell: f"cell {cell}" for cell in CELLS}
    holds_one = True
    ranges = MappingProxyType({STOCK: range(28), WASTE: range(UNANSWERED, 25), PHASE: range(1, 3)})

    def __init__(self) -> None:
        super().__init__()
        self.numbers = {STOCK: 27, WASTE: UNANSWERED, PHASE: 1}

    def put(self, card: Card, at: int) -> None:
        self.cards[self.place] = [card]

    def position(self) -> CrissCross:
        rows = []
        for y in "12345":
            row: list[Card | str] = [(*self.cards[x + y], VACATED)[0] for x in "abcde"]
            while row[-1:] == [VACATED]:
                row.pop()
            rows.append(tuple(row))
        stock, waste = (UNKNOWN,) * self.numbers[STOCK], (UNKNOWN,) * self._gone()
        has_refilled = len(stock) < 27
        earlier = 27 - len(stock) if stock else 52 - len(self._filled()) - len(waste)
        history, phase = (UNKNOWN,) * earlier, self.numbers[PHASE]
        return CrissCross(tuple(rows), stock, waste, history, phase, round=1 + has_refilled)

    def preview(self) -> CrissCross:
        """While the cells are filled in the order of the deal, the empty ones are not discards."""
        filled = self._filled()
        is_dealing = self.numbers[STOCK] and filled == list(CELLS)[: len(filled)]
        return replace(self.position(), waste=()) if is_dealing else self.position()

    def questions(self) -> list[str]:
        return [STOCK, WASTE, PHASE] if self._possible_wastes()[1:] else [STOCK, PHASE]

    def summary(self) -> str:
        stock, gone = count(self.numbers[STOCK], "card"), self._gone() or "none"
        return (
            f"it is phase {self.numbers[PHASE]}, with {stock} in stock and {gone} gone this round"
        )

    def _filled(self) -> list[str]:
        return [cell for cell in CELLS if self.cards[cell]]

    def _possible_wastes(self) -> list[int]:
        """How many cards may have gone this round.

        A round begins with 25 cards, unless its refill emptied the stock: that one is always short.
        """
        filled, cells = self._filled(), list(CELLS)
        if self.numbers[STOCK]:
            return [25 - len(filled)]
        # A refill ends on the last card of a row, and leaves no earlier cell empty.
        unbroken = [cell for cell, due in zip(filled, cells, strict=False) if cell == due]
        row_ends = {cell[1]: cell for cell in filled}.values()
        may_be_fresh = self.numbers[PHASE] == 1 and any(cell in unbroken for cell in row_ends)
        return list(range(0 if may_be_fresh else 2, 25 - len(filled), 2))

    def _gone(self) -> int:
        wastes = self._possible_wastes()
        return max(self.numbers[WASTE], 0) if wastes[1:] else sum(wastes)

    def _broken_rule(self) -> str:
        stock, size, rows = self.numbers[STOCK], len(self._filled()), self.position().rows
        if holes := [cell for cell, (y, x) in CELLS.items() if rows[y][x : x + 1] == (VACATED,)]:
            return f"Still missing: {listing(holes)}, since a closed-up row has no hole."
        if not size and stock:
            return "For a game under way, close up its rows first."
        if stock and not stock % 2:
            return (
                f"The stock cannot have {stock} cards: it starts with 27, and they leave in twos."
            )
        if size % 2 != bool(stock):
            parity, when = ("odd", "Until") if stock else ("even", "Once")
            return f"{when} the stock is gone the grid has an {parity} number of cards, not {size}."
        ranks = Counter(card.rank for card in self.used())
        if len(single := [rank for rank in sorted(ranks) if ranks[rank] % 2]) > stock:
            return (
                f"Cards go in pairs, but a stock of {stock} cannot hold a partner for the odd "
                f"{listing(map(rank_name, single))}."
            )
        wastes = self._possible_wastes()
        if self.numbers[PHASE] == 2 and not any(wastes):
            return "Phase 2 comes only after a pair has gone, and this grid has lost none."
        if wastes[1:] and self.numbers[WASTE] not in wastes:
            return (
                "How many cards have gone this round? Count the active waste: "
                f"it has an even number, from {wastes[0]} to {wastes[-1]}."
            )
        return ""


DRAFTS: dict[str, Callable[[], Draft]] = {
    "cisco": CiscoDraft,
    "crescent": CrescentDraft,
    "criss-cross": CrissCrossDraft,
}
