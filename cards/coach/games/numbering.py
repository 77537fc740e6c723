"""A position of a `Patience` as a tuple of numbers: one for each pile, and one for its counts.

Piles that the author has declared equivalent get the same number. A number's high bits are its
pile's place, or its group's place if the group's piles are interchangeable. Sorting a tuple
therefore gives one form for all equivalent positions.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Any

from cards.coach.model import Cache
from cards.core.card import card_of
from cards.more_games.patience.definition import PileOfCards, make_pile
from cards.more_games.patience.rules import (
    Patience,
    definition_of,
    numbers_of,
    piles_of,
    with_piles,
)

Node = tuple[int, ...]
Swaps = tuple[tuple[int, int], ...]  # each old number, with the one that takes its place
PLACE = 24  # bits of a number below its place


class Numbering:
    """Gives out the numbers. The author's declarations are used only if `use_pruning` is true."""

    def __init__(self, state: Patience, use_pruning: bool) -> None:
        self._game, self._deal = type(state), state.number
        self.slots = definition_of(state).slots
        self._use_pruning, self._has_suits = use_pruning, state.suits_matter or not use_pruning
        # For each place, how many piles are interchangeable with it, itself included.
        self.alike = [
            len(s.group.points) if use_pruning and s.group.interchangeable else 1
            for s in self.slots
        ]
        self._places = [s.index - s.nth * (self.alike[s.index] > 1) for s in self.slots]
        self._numbers: dict[Hashable, int] = {}
        self.piles: dict[int, PileOfCards] = {}  # the first that was seen of those with each number
        self.counts: dict[int, tuple[int, ...]] = {}
        self._waiting: set[int] = set()
        self.placed = Cache(self._placed)  # by (place, number)

    def of_pile(self, pile: PileOfCards) -> int:
        slot = pile.slot
        shown = "".join(pile[-1:] if self._use_pruning and slot.group.only_top else pile)
        place = self._places[slot.index]
        key = place, len(pile), pile.down, shown if self._has_suits else shown[::2]
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = place << PLACE | len(self._numbers)
            self.piles[number] = pile
            if "??" in pile.face_up:
                self._waiting.add(number)
        return number

    def of_counts(self, state: Patience) -> int:
        counts = numbers_of(state)
        number = self._numbers.setdefault((counts,), len(self.slots) << PLACE | len(self._numbers))
        self.counts[number] = counts
        return number

    def is_waiting(self, node: Node) -> bool:
        """Whether a `??` is waiting to be named. No rule may be run on such a position."""
        return bool(self._waiting) and not self._waiting.isdisjoint(node)

    def in_place(self, state: Patience) -> Node:
        """A state's numbers in the order of its piles. Sort them to get its node."""
        return (*map(self.of_pile, piles_of(state)), self.of_counts(state))

    def state(self, node: Node) -> Patience:
        """One of the positions that a node stands for."""
        piles = map(self.placed.__getitem__, enumerate(node[:-1]))
        return self.made_of(piles, self.counts[node[-1]])

    def made_of(self, piles: Iterable[Any], counts: Any) -> Patience:
        return self._game(tuple(piles), counts, self._deal)

    def _placed(self, key: tuple[int, int]) -> PileOfCards:
        pile = self.piles[key[1]]
        return make_pile(self.slots[key[0]], pile, pile.down)


def places_of(numbers: Iterable[int], node: Node) -> list[int]:
    """Find a different index in `node` for each number. Raises ValueError if one is missing."""
    places: list[int] = []
    for number in numbers:
        at = node.index(number)
        while at in places:
            at = node.index(number, at + 1)
        places.append(at)
    return places


# Testing an author's declarations: `interchangeable`, `only_top` and `suits_matter`.

DEALS, MOVES = 2, 30  # the size of the quick test before a game's first search


@lru_cache(maxsize=32)
def pruning_seems_sound(game: type[Patience]) -> bool:
    """Test the declarations on a few random moves. If they fail, the solver ignores them.

    An author can easily change a rule, and forget a declaration that it makes false.
    """
    for number in range(1, DEALS + 1):
        state, random = game.deal(number), Random(number)
        for _ in range(MOVES if any(_equivalents(state, random)) else 0):
            if any(check_pruning(state)):
                return False
            if not (moves := state.legal_moves()):
                break
            state = state.after(random.choice(moves))
    return True


def check_pruning(state: Patience) -> Iterator[tuple[str, str]]:
    """Yield (kind, message) for each declaration that is false in this position.

    The solver treats equivalent positions as one, so they must have equivalent moves.
    """
    numbering = Numbering(state, use_pruning=True)

    definition = definition_of(state)
    # Which of a pair lands on top follows the order of the piles, and does not matter.
    discards = {slot for rule in definition.matches for slot in definition.slots_of(rule.targets)}
    discards -= {slot for routes in definition.routes.values() for slot in routes}

    def future(each: Patience) -> object:
        before, nodes = numbering.in_place(each), set()
        for after in map(each.after, each.legal_moves()):
            piles = zip(before, piles_of(each), piles_of(after), strict=False)
            numbers = [
                number if new is old else numbering.of_pile(new)
                for number, old, new in piles
                if new.slot not in discards
            ]
            nodes.add((*sorted(numbers), numbers_of(after)))
        return each.status, nodes

    equivalents = [] if state.place_to_name() else [*_equivalents(state, Random(str(state)))]
    own = equivalents and future(state)
    for kind, sentence, piles in equivalents:
        try:
            is_same = future(with_piles(state, piles)) == own
        except Exception:
            is_same = False
        if not is_same:
            yield kind, sentence


def _equivalents(state: Patience, random: Random) -> Iterator[tuple[str, str, list[PileOfCards]]]:
    """Yield (kind, message, piles) for positions that are declared equivalent to this one."""
    piles, definition = piles_of(state), definition_of(state)
    for name, at in definition.groups.items():
        group, twin = piles[at], [*piles]
        if definition.piles[name].interchangeable:
            others = zip(group, random.sample(group, len(group)), strict=True)
            twin[at] = [make_pile(pile.slot, other, other.down) for pile, other in others]
            sentence = f"the {name} are not interchangeable: in another order, they play otherwise"
            yield "interchangeable", sentence, [*twin]
        if definition.piles[name].only_top:
            under = (random.sample(pile[:-1], len(pile[:-1])) for pile in group)
            twin[at] = [
                make_pile(p.slot, (*u, *p[-1:]), p.down) for p, u in zip(group, under, strict=True)
            ]
            yield "only_top", f"a rule looks under the top card of {name}, which is only_top", twin
    if not state.suits_matter:
        pack = [*state.all_cards()]
        random.shuffle(pack)
        by_rank = {rank: iter([c for c in pack if c.rank == rank]) for rank in range(14)}
        twin = [make_pile(p.slot, [next(by_rank[card.rank]) for card in p], p.down) for p in piles]
        sentence = "suits_matter is False, but with other suits it plays otherwise"
        yield "suits", sentence, twin
        same = [
            make_pile(p.slot, [card_of(c.rank, "S") if c.rank else c for c in p], p.down)
            for p in piles
        ]
        yield "suits", sentence, same  # a rule may tell twins apart without reading a suit
