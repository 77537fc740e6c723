"""The editable position behind `cards.enter`, for any `Patience`."""

from __future__ import annotations

from collections import Counter

from cards.core.card import UNKNOWN, Card, Cards
from cards.core.errors import ParseError
from cards.core.words import count, listing
from cards.more_games.patience.definition import PileOfCards, make_pile
from cards.more_games.patience.foundations import with_foundations
from cards.more_games.patience.rules import (
    Patience,
    as_game,
    counts_of,
    definition_of,
    piles_of,
    settled,
    shown_in,
    unlisted_subclass,
    with_piles,
)
from cards.table.copying import Draft


class PatienceDraft(Draft):
    """It starts with the counts of a fresh deal.

    Nobody knows how real cards will be shuffled, so its position has no seed. After a shuffle
    each card is `??`, until the reader names it.
    """

    def __init__(self, opening: Patience) -> None:
        self._fresh = fresh = opening.visible()
        definition = definition_of(fresh)
        self.packs, self.pack = fresh.packs, fresh.pack
        self.most_down = self._size = self.packs * len(self.pack)
        stocks = [pile for pile in piles_of(fresh) if pile.slot.group.is_stock]
        self._piles = {str(p.slot.place): p for p in piles_of(fresh) if not p.slot.group.is_stock}
        if not self._piles:
            raise ValueError(f"{fresh.title} has only face-down cards, so there is nothing to copy")
        self.titles = {place: pile.slot.phrase for place, pile in self._piles.items()}
        goals = [p for p, pile in self._piles.items() if pile.slot.is_goal]
        self.foundations = tuple(
            p for p in goals if goals[1:] and self._piles[p].slot not in definition.order
        )
        self._stocks = {pile.slot: f"In {pile.slot.phrase}" for pile in stocks}
        self._counts = {name: name.replace("_", " ").capitalize() for name in definition.counts}
        numbers = {self._stocks[pile.slot]: len(pile) for pile in stocks}
        numbers |= {self._counts[name]: value for name, value in counts_of(fresh).items()}
        self.ranges = {t: range(min(n, 0), max(n, self._size) + 1) for t, n in numbers.items()}
        # An author's rules may fail on a half-copied table, so drawing it must not ask them.
        self._picture = unlisted_subclass(type(fresh), {"legal_moves": lambda state: []})
        self._last: tuple[object, Patience, str] = (None, fresh, "")
        super().__init__()
        self.numbers = numbers
        self.down = {
            p: pile.count(UNKNOWN) for p, pile in self._piles.items() if p not in self.foundations
        }
        for slot, card in definition.named:
            if (place := str(slot.place)) in self.down and card in self._piles[place].face_up:
                self.cards[place].append(card)
        waiting = (place for place in self.titles if len(self.cards[place]) < self.due(place))
        self.place = self._next = next(waiting, self.place)

    def due(self, place: str) -> int:
        pile = self._piles[place]
        return 0 if place in self.foundations else len(pile) - pile.count(UNKNOWN)

    def request(self) -> str:
        title = self.titles[self.place]
        if self.place in self.foundations:
            return f"the top card of {title}"
        if self.due(self.place) == 1 and not self._piles[self.place].slot.group.fan:
            return f"the card in {title}, or its cards, ending with the top one"
        return f"the face-up cards of {title}, ending with the uncovered one"

    def summary(self) -> str:
        numbers = (f"{title.lower()}: {number}" for title, number in self.numbers.items())
        return "your table matches" + (f" ({', '.join(numbers)})" if self.numbers else "")

    def position(self) -> Patience:
        return self._built()[0]

    def preview(self) -> Patience:
        return as_game(self._picture, self.position())

    def finish(self) -> Patience:
        if problem := self.problem():
            raise ParseError(problem)
        return settled(self.position())

    def _built(self) -> tuple[Patience, str]:
        """The position, and what is wrong with its foundations. Filling them is slow."""
        entered = {**self.record(), "place": "", "next": ""}
        if entered != self._last[0]:
            state = with_piles(self._fresh, [*map(self._pile, piles_of(self._fresh))])
            state = state.but(**{name: self.numbers[t] for name, t in self._counts.items()})
            given = {place for place in self.foundations if self.cards[place]}
            try:
                self._last = entered, with_foundations(state, given | self.down.keys()), ""
            except ParseError as error:
                self._last = entered, state, f"{error}."
        return self._last[1:]

    def _pile(self, fresh: PileOfCards) -> PileOfCards:
        slot, place = fresh.slot, str(fresh.slot.place)
        if slot in self._stocks:
            return make_pile(slot, [UNKNOWN] * self.numbers[self._stocks[slot]])
        # A rule may have some cards dealt face up among the face-down ones.
        named, shown = iter(self.cards[place]), shown_in(self._fresh, fresh)
        under, backs = list[Card](), self.down.get(place, 0)
        while backs:
            backs -= len(under) not in shown
            under.append(next(named, UNKNOWN) if len(under) in shown else UNKNOWN)
        return make_pile(slot, [*under, *named], len(under))

    def _broken_rule(self) -> str:
        state, fault = self._built()
        if fault:
            return fault
        extra = len([*state.all_cards()]) - self._size
        bare = [
            self.titles[str(pile.slot.place)]
            for pile in piles_of(state)
            if pile and not (pile.face_up or pile.slot.group.stays_down or state.is_covered(pile))
        ]
        if bare:
            piles = listing(bare) if len(bare) < 4 else count(len(bare), "pile")
            return f"Still missing: the face-up cards of {piles}."
        advice = " Is each number above right?" if self._stocks or any(self.down.values()) else ""
        if extra > 0:
            return f"The table has {count(extra, 'card')} too many.{advice}"
        absent: Cards = tuple((Counter(self.pack * self.packs) - self.used()).elements())
        if extra < 0:
            is_few = len(absent) == -extra <= 8
            return f"Still missing: {listing(absent) if is_few else count(-extra, 'card')}."
        return ""
