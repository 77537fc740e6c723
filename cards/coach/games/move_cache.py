"""Legal moves of a reader's `Patience`, cached so that its rules run as seldom as possible.

A rule's result is cached under just the piles that it read. To learn which those are, the rule is
shown a position whose other piles are proxies, which raise when they are read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, product
from typing import Any, Generic, TypeVar

from cards.coach.games.numbering import (
    PLACE,
    Node,
    Numbering,
    Swaps,
    places_of,
    pruning_seems_sound,
)
from cards.coach.model import Cache
from cards.core.move import Carry, Discard, Move
from cards.more_games.patience.carry_table import PileProxy
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import (
    ActionChoice,
    PileOfCards,
    carry_query,
    match_query,
    move_cards,
)
from cards.more_games.patience.rules import (
    Patience,
    apply_rule,
    definition_of,
    judge,
    piles_of,
    refuse_all,
    settled,
    with_stand_in,
)

Result = TypeVar("Result")
MAX_BRANCHES = 2_000  # a function that needs more branches reads too much to be worth caching


class _Branch(dict[int, Any]):
    """A node of a decision tree: the result or next branch, by the pile number at `place`."""

    __slots__ = ("place",)

    def __init__(self, place: int) -> None:
        self.place = place


class RuleCache(Generic[Result]):
    """One function's results, in a decision tree that branches on each pile that it reads."""

    def __init__(self, numbering: Numbering, function: Callable[[Patience, Node], Result]) -> None:
        self._numbering, self._function = numbering, function
        self._root, self._branches = _Branch(-1), 0
        self._reads: list[int] = []
        self._proxies = [PileProxy(slot.index, self._reads) for slot in numbering.slots]
        self.calls = 0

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
        numbering, branch = self._numbering, self._root
        piles: list[Any] = [*self._proxies]
        while self._branches < MAX_BRANCHES:
            if (number := node[branch.place]) not in branch:
                self.calls += 1
                self._reads.clear()
                try:
                    state = numbering.made_of(piles, numbering.counts[node[-1]])
                    answer = self._function(state, node)
                except Exception:
                    if not self._reads:
                        raise
                if not self._reads:
                    branch[number] = answer
                    return answer
                branch[number] = _Branch(self._reads[0])
                self._branches += 1
            branch = branch[number]
            piles[branch.place] = numbering.placed[branch.place, node[branch.place]]
        self.calls += 1
        return self._function(numbering.state(node), node)


MAX_CACHED = 400_000
LOOKUPS_PER_CALL = 64  # this many take about as long as one call of a rule


@dataclass(eq=False, slots=True)
class NumberedMove:
    """A move, by the numbers of its piles."""

    swaps: Swaps
    piles: Node = ()  # a carry's source and target, a match's piles, or an action's chosen pile
    size: int = 0  # of a carry
    action: DeclaredRule | None = None
    deferred: Sequence[DeclaredRule] = ()  # rules that need the whole position
    is_certain: bool = False  # legal, with these swaps, in any position that has its piles
    is_deal: bool = False  # an action, unless it is for a chosen pile and leaves the stock alone

    def after(self, node: Node) -> Node:
        numbers = [*node]
        for old, new in self.swaps:
            numbers[numbers.index(old)] = new
        numbers.sort()
        return tuple(numbers)


class MoveCache:
    """The legal moves of each numbered position."""

    def __init__(self, state: Patience) -> None:
        self.numbering = numbering = Numbering(state, pruning_seems_sound(type(state)))
        self._definition = definition = definition_of(state)
        slots, groups = definition.slots, definition.groups.values()
        self._group_pairs = [
            (sources, targets)
            for sources, targets in product(groups, groups)
            if slots[targets.stop - 1] in definition.routes.get(slots[sources.start], ())
        ]
        self._matched = {
            (rule.size, tuple(slot.index for slot in ends)): None
            for rule, ends in definition.matches.items()
        }
        self._reads: list[int] = []
        self._blank = with_stand_in(state, PileProxy(-1, self._reads))
        self._carries = Cache(self._find_carries, MAX_CACHED)
        self._matches = Cache(self._find_match, MAX_CACHED)
        self._shifts = Cache(self._shift, MAX_CACHED)
        self._actions = [
            RuleCache(numbering, partial(self._act, r)) for r in definition.actions.values()
        ]
        self.won = RuleCache(numbering, lambda state, _: bool(state.won()))
        piles = piles_of(state)
        self._settles = bool(definition.automatic) or any(
            p.slot.covered_by and p.down for p in piles
        )
        self._needs_checks = self._settles or bool(self._matched)
        self._calls = 0
        pairs = sum(len(slots[sources]) * len(slots[ends]) for sources, ends in self._group_pairs)
        self._lookup_cost = pairs // LOOKUPS_PER_CALL

    @property
    def calls(self) -> int:
        """How often the author's code has been run, with other work counted as so many calls."""
        return self._calls + self.won.calls + sum(action.calls for action in self._actions)

    def of(self, node: Node) -> list[NumberedMove]:
        if self.numbering.is_waiting(node):
            return []
        self._calls += self._lookup_cost
        found: list[NumberedMove] = []
        for sources, targets in self._group_pairs:
            pairs = product(node[sources], node[targets])
            for moves in filter(None, map(self._carries.__getitem__, pairs)):
                found += moves
        for action in self._actions:
            if numbered := action.of(node):
                found.append(numbered)
        if not self._needs_checks:
            return found
        state = self.numbering.state(node)
        for size, places in self._matched:
            sets = combinations([node[at] for at in places if _is_free(state, at)], size)
            found += filter(None, map(self._matches.__getitem__, sets))
        is_closed = cache(partial(refuse_all, state))
        found = [move for move in found if not (move.deferred and is_closed(move.deferred))]
        found = [
            *filter(None, (w if w.is_certain else self._checked(w, node, state) for w in found))
        ]
        return [self._settled(numbered, node) for numbered in found] if self._settles else found

    def move(self, numbered: NumberedMove, in_place: Node) -> Move:
        slots = [self._definition.slots[at] for at in places_of(numbered.piles, in_place)]
        if numbered.action:
            return ActionChoice(numbered.action, *slots).move
        places = [slot.place for slot in slots]
        if numbered.size:
            return Carry(places[0], places[1], numbered.size)
        return Discard(tuple(map(str, places)))

    def _find_carries(self, pair: Node) -> tuple[NumberedMove, ...]:
        source, target = self._lay_out(pair)
        route = self._definition.routes[source.slot].get(target.slot)
        if not route or len(source) == source.down:
            return ()
        moves = []
        for size in route.sizes(source):
            deferred = self._deferred_rules(route.rules, carry_query(route, source, target, size))
            if deferred is not None:
                swaps = tuple(
                    zip(pair, self._shifts[pair[0], pair[1], size, route.is_buried], strict=True)
                )
                is_certain = not (deferred or source.slot.covered_by or pair[0] == pair[1])
                self._needs_checks |= not is_certain
                moves.append(NumberedMove(swaps, pair, size, None, deferred, is_certain))
        return tuple(moves)

    def _find_match(self, numbers: Node) -> NumberedMove | None:
        piles = self._lay_out(sorted(numbers))
        rules = self._definition.match_rules(piles)
        deferred = self._deferred_rules(rules, match_query(piles))
        return (
            None
            if deferred is None
            else NumberedMove((), tuple(sorted(numbers)), deferred=deferred)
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

    def _deferred_rules(
        self, rules: Sequence[DeclaredRule], asked: Any
    ) -> Sequence[DeclaredRule] | None:
        """Run rules on the move's own piles, and return those that need the whole position.

        Returns None if a rule refuses the move.
        """
        self._calls += 1
        deferred = []
        for rule in rules:
            self._reads.clear()
            try:
                allows = rule.function(self._blank, asked)
            except Exception:  # it may be that no position has these piles together
                allows = self._blank
            if self._reads or isinstance(allows, Patience):
                deferred.append(rule)
            elif not allows:
                return None
        return tuple(deferred)

    def _checked(self, numbered: NumberedMove, node: Node, state: Patience) -> NumberedMove | None:
        """Check a move against the whole position. Returns None if it is illegal there."""
        if (
            numbered.size
            and numbered.piles[0] == numbered.piles[1]
            and node.count(numbered.piles[0]) == 1
        ):
            return None
        self._calls += 1
        piles = tuple(piles_of(state)[at] for at in places_of(numbered.piles, node))
        if numbered.size:
            route = self._definition.routes[piles[0].slot][piles[1].slot]
            asked: Any = carry_query(route, piles[0], piles[1], numbered.size)
        else:
            asked = match_query(piles)
        if state.is_covered(piles[0]):
            return None
        verdict = judge(state, numbered.deferred, asked) if numbered.deferred else None
        if isinstance(verdict, DeclaredRule):
            return None
        if verdict:  # the move has an effect of its own
            return replace(numbered, swaps=self._changes(node, state, verdict))
        if numbered.size:
            return numbered
        swaps, discards = list[tuple[int, int]](), node[self._definition.discards(piles).index]
        for number in numbered.piles:
            swaps += zip((number, discards), self._shifts[number, discards, 1, False], strict=True)
            discards = swaps[-1][1]
        return NumberedMove(tuple(swaps), numbered.piles)

    def _shift(self, key: tuple[int, int, int, bool]) -> tuple[int, int]:
        piles = self.numbering.piles
        source, target = move_cards(piles[key[0]], piles[key[1]], *key[2:])
        return self._number(source), self._number(target)

    def _number(self, pile: PileOfCards) -> int:
        return self.numbering.of_pile(pile if self._settles else pile.turned_up())

    def _act(self, choice: ActionChoice, state: Patience, node: Node) -> NumberedMove | None:
        rule, slot = choice
        chosen = (self.numbering.of_pile(piles_of(state)[slot.index]),) if slot else ()
        after = apply_rule(rule, state, slot)
        changes = self._changes(node, state, after) if after else ()
        if not changes:
            return None
        changed = (self.numbering.piles.get(old) for old, _ in changes)
        is_deal = not slot or any(pile and pile.slot.group.is_stock for pile in changed)
        return NumberedMove(changes, chosen, action=rule, is_certain=True, is_deal=is_deal)

    def _changes(self, node: Node, state: Patience, after: Patience) -> Swaps:
        pairs = zip(node, piles_of(state), piles_of(after), strict=False)
        swaps = [(number, self._number(new)) for number, old, new in pairs if new is not old]
        swaps.append((node[-1], self.numbering.of_counts(after)))
        return tuple((old, new) for old, new in swaps if old != new)

    def _settled(self, numbered: NumberedMove, node: Node) -> NumberedMove:
        """Extend a move with the automatic moves and card turns that follow it."""
        self._calls += len(node) // 2
        state = self.numbering.state(moved := numbered.after(node))
        if (after := settled(state)) is state:
            return numbered
        return replace(numbered, swaps=numbered.swaps + self._changes(moved, state, after))


def _is_free(state: Patience, at: int) -> bool:
    pile = piles_of(state)[at]
    return len(pile) > pile.down and not (pile.slot.covered_by and state.is_covered(pile))
