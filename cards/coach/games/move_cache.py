"""Remembering what an author's function said, by just the piles that it looked at.

It is shown a position whose other piles are stand-ins, which raise when they are touched.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from typing import Any, Generic, NoReturn, TypeVar

from cards.coach.games.numbering import (
    PLACE,
    Node,
    Numbering,
    Swaps,
    places_of,
    pruning_seems_sound,
)
from cards.coach.model import Cache
from cards.core.move import Action, Carry, Discard, Move
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import PileOfCards, carry_query, make_pile, match_query
from cards.more_games.patience.rules import (
    Patience,
    apply_rule,
    definition_of,
    piles_of,
    settled,
    with_stand_in,
)

Result = TypeVar("Result")
MOST_FORKS = 2_000  # a function that needs more looks at so much that it is not worth remembering


class PileWasRead(Exception):
    pass


@Sequence.register  # or a `match` statement would pass it by, untouched
class PileProxy:
    """A touch puts its place in `looks`, since the rule may catch what it raises."""

    def __init__(self, place: int, looks: list[int]) -> None:
        self.touch = partial(looks.append, place)

    def __getattribute__(self, *_: object) -> NoReturn:
        object.__getattribute__(self, "touch")()
        raise PileWasRead

    __len__ = __iter__ = __getitem__ = __add__ = __radd__ = __mul__ = __rmul__ = __getattribute__
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = __getattribute__


class _Branch(dict[int, Any]):
    """What was said, or the next fork, by the number at `place`."""

    __slots__ = ("place",)

    def __init__(self, place: int) -> None:
        self.place = place


class RuleCache(Generic[Result]):
    def __init__(self, numbering: Numbering, ask: Callable[[Patience, Node], Result]) -> None:
        self._numbering, self._ask = numbering, ask
        self._root, self._forks = _Branch(-1), 0
        self._looks: list[int] = []
        self._stand_ins = [PileProxy(site.index, self._looks) for site in numbering.sites]
        self.asked = 0

    def of(self, node: Node) -> Result:
        found: Any = self._root
        try:
            while type(found) is _Branch:
                found = found[node[found.place]]
        except KeyError:
            found = self._learn(node)
        answer: Result = found
        return answer

    def _learn(self, node: Node) -> Result:
        numbering, fork = self._numbering, self._root
        piles: list[Any] = [*self._stand_ins]
        while self._forks < MOST_FORKS:
            if (number := node[fork.place]) not in fork:
                self.asked += 1
                self._looks.clear()
                try:
                    state = numbering.made_of(piles, numbering.counts[node[-1]])
                    answer = self._ask(state, node)
                except Exception:
                    if not self._looks:
                        raise
                if not self._looks:
                    fork[number] = answer
                    return answer
                fork[number] = _Branch(self._looks[0])
                self._forks += 1
            fork = fork[number]
            piles[fork.place] = numbering.placed[fork.place, node[fork.place]]
        self.asked += 1
        return self._ask(numbering.state(node), node)


# The legal moves of a numbered position. Each question is put to the author's rules just once.

MOST_REMEMBERED = 400_000


@dataclass(eq=False, slots=True)
class NumberedMove:
    """A move, by the numbers of its piles."""

    swaps: Swaps
    piles: Node = ()  # a carry's source and target, or a match's piles
    size: int = 0  # of a carry
    action: str = ""
    unasked: Sequence[DeclaredRule] = ()  # rules that must see the whole position
    is_sure: bool = False  # it is legal, and does just this, wherever its piles are found

    def after(self, node: Node) -> Node:
        numbers = [*node]
        for old, new in self.swaps:
            numbers[numbers.index(old)] = new
        numbers.sort()
        return tuple(numbers)


class MoveCache:
    def __init__(self, state: Patience) -> None:
        self.numbering = numbering = Numbering(state, pruning_seems_sound(type(state)))
        self._definition = definition = definition_of(state)
        sites, groups = definition.sites, definition.groups.values()
        self._lanes = [
            (sources, targets)
            for sources, targets in product(groups, groups)
            if sites[targets.stop - 1] in definition.routes.get(sites[sources.start], ())
        ]
        self._matched = {
            (rule.size, tuple(site.index for site in ends)): None
            for rule, ends in definition.matches.items()
        }
        self._looks: list[int] = []
        self._blank = with_stand_in(state, PileProxy(-1, self._looks))
        self._carries = Cache(self._find_carries, MOST_REMEMBERED)
        self._matches = Cache(self._find_match, MOST_REMEMBERED)
        self._shifts = Cache(self._shift, MOST_REMEMBERED)
        self._actions = [
            RuleCache(numbering, partial(self._act, r)) for r in definition.actions.values()
        ]
        self.won = RuleCache(numbering, lambda state, _: bool(state.won()))
        piles = piles_of(state)
        self._settles = bool(definition.automatic) or any(p.site.under and p.down for p in piles)
        self._has_doubts = self._settles or bool(self._matched)
        self._asked = 0

    @property
    def asked(self) -> int:
        """How often the author's code has been run."""
        return self._asked + self.won.asked + sum(action.asked for action in self._actions)

    def of(self, node: Node) -> list[NumberedMove]:
        if self.numbering.is_waiting(node):
            return []
        found: list[NumberedMove] = []
        for sources, targets in self._lanes:
            pairs = product(node[sources], node[targets])
            for ways in filter(None, map(self._carries.__getitem__, pairs)):
                found += ways
        for action in self._actions:
            if way := action.of(node):
                found.append(way)
        if not self._has_doubts:
            return found
        state = self.numbering.state(node)
        for size, places in self._matched:
            sets = combinations([node[at] for at in places if _is_free(state, at)], size)
            found += filter(None, map(self._matches.__getitem__, sets))
        found = [*filter(None, (w if w.is_sure else self._tried(w, node, state) for w in found))]
        return [self._settled(way, node) for way in found] if self._settles else found

    def move(self, way: NumberedMove, in_place: Node) -> Move:
        places = [self._definition.sites[at].place for at in places_of(way.piles, in_place)]
        if way.size:
            return Carry(places[0], places[1], way.size)
        return Action(way.action) if way.action else Discard(tuple(map(str, places)))

    def _find_carries(self, pair: Node) -> tuple[NumberedMove, ...]:
        source, target = self._lay_out(pair)
        route = self._definition.routes[source.site].get(target.site)
        if not route or len(source) == source.down:
            return ()
        ways = []
        for size in route.sizes(source):
            unasked = self._unasked(route.rules, carry_query(route, source, target, size))
            if unasked is not None:
                swaps = tuple(zip(pair, self._shifts[pair[0], pair[1], size], strict=True))
                is_sure = not (unasked or source.site.under or pair[0] == pair[1])
                self._has_doubts |= not is_sure
                ways.append(NumberedMove(swaps, pair, size, "", unasked, is_sure))
        return tuple(ways)

    def _find_match(self, numbers: Node) -> NumberedMove | None:
        piles = self._lay_out(sorted(numbers))
        rules = self._definition.about(piles)
        unasked = self._unasked(rules, match_query(piles))
        return (
            None if unasked is None else NumberedMove((), tuple(sorted(numbers)), unasked=unasked)
        )

    def _lay_out(self, numbers: Iterable[int]) -> tuple[PileOfCards, ...]:
        """Interchangeable piles take the first places of their group."""
        piles, last = list[PileOfCards](), -1
        for number in numbers:
            place = number >> PLACE
            is_twin = piles and place <= last < place + self.numbering.alike[place] - 1
            last = last + 1 if is_twin else place
            piles.append(self.numbering.placed[last, number])
        return tuple(piles)

    def _unasked(self, rules: Sequence[DeclaredRule], asked: Any) -> Sequence[DeclaredRule] | None:
        """None if one refuses; else those from the first that looks beyond the piles in hand."""
        self._asked += 1
        self._looks.clear()
        for at, rule in enumerate(rules):
            try:
                allows = bool(rule.function(self._blank, asked))
            except Exception:  # it may be that no position has these piles together
                return rules[at:]
            if self._looks or not allows:
                return rules[at:] if self._looks else None
        return ()

    def _tried(self, way: NumberedMove, node: Node, state: Patience) -> NumberedMove | None:
        """A way that may be legal, as it is in this very position."""
        if way.size and way.piles[0] == way.piles[1] and node.count(way.piles[0]) == 1:
            return None
        self._asked += 1
        piles = tuple(piles_of(state)[at] for at in places_of(way.piles, node))
        if way.size:
            route = self._definition.routes[piles[0].site][piles[1].site]
            asked: Any = carry_query(route, piles[0], piles[1], way.size)
        else:
            asked = match_query(piles)
        if state.is_covered(piles[0]) or not all(r.function(state, asked) for r in way.unasked):
            return None
        if way.size:
            return way
        swaps, discards = list[tuple[int, int]](), node[self._definition.discards(piles).index]
        for number in way.piles:
            swaps += zip((number, discards), self._shifts[number, discards, 1], strict=True)
            discards = swaps[-1][1]
        return NumberedMove(tuple(swaps), way.piles)

    def _shift(self, key: tuple[int, int, int]) -> tuple[int, int]:
        source, target, size = self.numbering.piles[key[0]], self.numbering.piles[key[1]], key[2]
        return (
            self._number(make_pile(source.site, source[:-size], source.down)),
            self._number(make_pile(target.site, target + source[-size:], target.down)),
        )

    def _number(self, pile: PileOfCards) -> int:
        return self.numbering.of_pile(pile if self._settles else pile.turned_up())

    def _act(self, rule: DeclaredRule, state: Patience, node: Node) -> NumberedMove | None:
        if not (after := apply_rule(rule, state)):
            return None
        pairs = zip(node, piles_of(state), piles_of(after), strict=False)
        swaps = [(number, self._number(new)) for number, old, new in pairs if new is not old]
        swaps.append((node[-1], self.numbering.of_counts(after)))
        changes = tuple((old, new) for old, new in swaps if old != new)
        return NumberedMove(changes, action=rule.name, is_sure=True) if changes else None

    def _settled(self, way: NumberedMove, node: Node) -> NumberedMove:
        """With all that follows it by itself."""
        self._asked += len(node) // 2
        state = self.numbering.state(moved := way.after(node))
        if (after := settled(state)) is state:
            return way
        pairs = zip(moved, self.numbering.in_place(after), strict=True)
        return replace(way, swaps=way.swaps + tuple(pair for pair in pairs if pair[0] != pair[1]))


def _is_free(state: Patience, at: int) -> bool:
    pile = piles_of(state)[at]
    return len(pile) > pile.down and not (pile.site.under and state.is_covered(pile))
