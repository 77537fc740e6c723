"""Finding positions that show a rule at work: a move that it allows, and one that it refuses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import combinations, islice

from cards.core.card import Cards
from cards.core.errors import IllegalMove
from cards.core.move import Carry, Discard, Move
from cards.core.text.codes import sorted_moves
from cards.lessons.generated.sample_play import Turn
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import CarryQuery, PileSlot
from cards.more_games.patience.rules import (
    Patience,
    as_game,
    definition_of,
    judge,
    numbers_of,
    piles_of,
    query_for,
    rules_about,
    unlisted_subclass,
)

POSITIONS_TRIED = 60  # for a move that a rule refuses, or that sets off an automatic rule
REFUSALS = 200  # that are compared, to find a near miss
MOST_MOVES = 30  # in a position whose every move is tried


class Kind(Enum):
    """The kinds of move that each deserve an example. Each value ends a page's title."""

    PLAIN = "on another card"
    SPACE = "into a space"
    BURIED = "a buried card"


def kind_of(state: Patience, move: Move) -> Kind:
    if not isinstance(move, Carry):
        return Kind.PLAIN
    source, target = state.at(move.source), state.at(move.target)
    if move.count > 1 and move.target not in definition_of(state).whole_to(source.slot):
        return Kind.BURIED
    return Kind.PLAIN if target or is_lone_goal(target.slot) else Kind.SPACE


def is_lone_goal(slot: PileSlot) -> bool:
    """Whether a pile is like the discards, which players do not call a space when it is empty."""
    return slot.is_goal and slot.group.is_single


def main_rule(state: Patience, move: Move) -> DeclaredRule:
    """Of the rules about a move, the first with the fewest targets. The others are provisos."""
    slots_of = definition_of(state).slots_of
    return min(rules_about(state, move), key=lambda rule: len(slots_of(rule.targets)))


def allowed_by(rule: DeclaredRule, state: Patience) -> list[Move]:
    return [move for move in sorted_moves(state) if rule in rules_about(state, move)]


class Examples:
    """The moves that each rule allows and refuses in some positions."""

    def __init__(self, positions: Iterable[Patience]) -> None:
        self.positions = list(positions)
        self.used: set[Patience] = set()  # the positions that the lesson has shown
        self._allowed: dict[tuple[DeclaredRule, Kind], list[Turn]] = defaultdict(list)
        for state in self.positions:
            moves = sorted_moves(state)[::-1]  # so that the first of each kind is the one kept
            found = {(r, kind_of(state, m)): m for m in moves for r in rules_about(state, m)}
            for key, move in found.items():
                self._allowed[key].append(Turn(state, move))

    def allowed(self, rule: DeclaredRule, kind: Kind = Kind.PLAIN) -> list[Turn]:
        """One move of this kind from each position that has any, unused positions first."""
        return sorted(self._allowed[rule, kind], key=lambda turn: turn.state in self.used)

    def refused(self, rule: DeclaredRule, kind: Kind, like: Turn | None = None) -> Turn | None:
        """A move that this rule refuses, and no other does; if possible, much `like` another."""
        states = self.positions
        if kind == Kind.SPACE:
            ends = definition_of(states[0]).slots_of(rule.targets)
            states = [s for s in states if not all(piles_of(s)[end.index] for end in ends)]
        states = [*([like.state] if like else []), *_spread(states)]
        turns = (Turn(state, move) for state in states for move in _refused(rule, state, kind))
        if not like:
            return next(turns, None)
        return min(islice(turns, REFUSALS), key=lambda t: _difference(t, like), default=None)

    def setting_off(self, rule: DeclaredRule) -> Iterator[tuple[Patience, list[Move]]]:
        """Positions, each with its moves after which an automatic rule changes something."""
        for state in (s for s in _spread(self.positions) if len(s.legal_moves()) <= MOST_MOVES):
            without = as_game(game_without(type(state), rule.name), state)
            moves = sorted_moves(state)
            if found := [move for move in moves if _differs(state, without, move)]:
                yield state, found


def _spread(positions: list[Patience]) -> list[Patience]:
    return positions[:: 1 + len(positions) // POSITIONS_TRIED]


@cache
def game_without(game: type[Patience], rule: str) -> type[Patience]:
    return unlisted_subclass(game, {rule: None})


def _differs(state: Patience, without: Patience, move: Move) -> bool:
    ours, theirs = state.step(move), without.step(move)
    return (piles_of(ours), numbers_of(ours)) != (piles_of(theirs), numbers_of(theirs))


def _refused(rule: DeclaredRule, state: Patience, kind: Kind) -> Iterator[Move]:
    legal = set(state.legal_moves())
    for move in _conceivable(rule, state):
        if move in legal or kind_of(state, move) != kind:
            continue
        try:
            state.step(move)
        except IllegalMove as error:
            if error.rule == rule.name and not _another_refuses(rule, state, move):
                yield move


def _conceivable(rule: DeclaredRule, state: Patience) -> Iterator[Move]:
    """Every move that the rule is about, legal or not."""
    definition, piles = definition_of(state), piles_of(state)
    yield from (choice.move for choice in definition.actions.values() if choice.rule is rule)
    free = [s for s in definition.slots_of(rule.sources) if piles[s.index].face_up]
    free = [s for s in free if not state.is_covered(piles[s.index])]
    if rule.kind == "match":
        for slots in combinations(free, rule.size):
            yield Discard(tuple(str(slot.place) for slot in slots))
    for source in free if rule.kind == "carry" else ():
        for target, route in definition.routes.get(source, {}).items():
            for size in route.sizes(piles[source.index]) if rule in route.rules else ():
                yield Carry(source.place, target.place, size)


def _another_refuses(rule: DeclaredRule, state: Patience, move: Move) -> bool:
    if not isinstance(move, Carry | Discard):
        return False
    rules, query = query_for(state, move)
    # A later rule may take for granted what this one checks, and so fail in any way.
    with suppress(Exception):
        return isinstance(judge(state, (r for r in rules if r is not rule), query), DeclaredRule)
    return True


def cards_of(state: Patience, move: Move) -> Cards:
    """The cards that a move brings together: one and the card it goes on, or those of a match."""
    if not isinstance(move, Carry | Discard):
        return ()
    query = query_for(state, move)[1]
    if isinstance(query, CarryQuery):
        return (query.card, *query.target.face_up[-1:])
    return query.cards


def _difference(one: Turn, other: Turn) -> float:
    """How unlike two moves look, by the ranks, suits and colours of their cards."""
    return sum(abs(a - b) for a, b in zip(_looks(one), _looks(other), strict=True))


def _looks(turn: Turn) -> tuple[float, ...]:
    cards = cards_of(*turn)
    ranks = [card.rank for card in cards]
    is_carry = isinstance(turn.move, Carry) and len(cards) == 2
    suits, colours = {card.suit for card in cards}, {card.red for card in cards}
    return ranks[0] - ranks[1] if is_carry else sum(ranks), len(suits) * 0.9, len(colours) * 0.5
