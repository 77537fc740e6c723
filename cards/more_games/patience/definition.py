"""A Patience class's declarations, validated and arranged in lookup tables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cards.core.card import PACK, Card, Cards
from cards.core.errors import check_choice
from cards.core.move import Action, Carry, Discard, Place
from cards.core.shuffle import packs, shuffled
from cards.core.text.positions import read_card
from cards.core.words import count, listing
from cards.more_games.patience.declarations import Count, DeclaredRule, Piles
from cards.more_games.patience.inspection import methods_of, references

_NUMBERED = ("columns", "piles", "rows")  # the text form reads "column 3:" as "3:"


@dataclass(eq=False)
class PileSlot:
    """The fixed facts about one pile: where it lies, what it is called and what covers it."""

    index: int
    group: Piles
    nth: int  # in its group, from 0
    place: Place  # in the notation
    title: str
    x: float
    y: float
    covered_by: tuple[int, ...] = ()  # the indexes of the piles that cover it
    is_goal: bool = False
    gives_buried: bool = False  # a covered card leaves it only alone, never with those on it

    @property
    def phrase(self) -> str:
        """Its name in a sentence: "the waste", or "fan 3"."""
        return f"the {self.title}" if self.group.is_single else self.title


class ActionChoice(NamedTuple):
    """One move that an action rule offers. A rule with `choose` offers one for each pile."""

    rule: DeclaredRule
    slot: PileSlot | None = None

    @property
    def move(self) -> Action:
        return Action(f"{self.rule.name}>{self.slot.place}" if self.slot else self.rule.name)

    @property
    def title(self) -> str:
        return f"{self.rule.title} {self.slot.phrase}" if self.slot else self.rule.title


class PileOfCards(tuple[Card, ...]):
    """A pile as a rule sees it: a tuple of cards, with the top one last."""

    slot: PileSlot
    down: int  # how many are face down

    @property
    def top(self) -> Card | None:
        """The last card, or None if the pile is empty."""
        return self[-1] if self else None

    @property
    def face_up(self) -> Cards:
        """The cards above the face-down ones."""
        return self[self.down :]

    @property
    def x(self) -> float:
        """Where the pile lies, in cards across."""
        return self.slot.x

    @property
    def y(self) -> float:
        """Where the pile lies, in cards down."""
        return self.slot.y

    @property
    def number(self) -> int:
        """Its place among its Piles, from 1."""
        return self.slot.nth + 1

    @property
    def name(self) -> str:
        """The name of its Pile or Piles."""
        return self.slot.group.name

    def turned_up(self) -> PileOfCards:
        """The pile as it will be once nothing covers it."""
        turns = 0 < self.down == len(self) and not self.slot.group.stays_down
        return make_pile(self.slot, self, self.down - 1) if turns else self


def make_pile(slot: PileSlot, cards: Iterable[Card], down: int = 0) -> PileOfCards:
    made = PileOfCards(cards)
    made.slot, made.down = slot, len(made) if slot.group.is_stock else min(down, len(made))
    return made


def move_cards(
    source: PileOfCards, target: PileOfCards, depth: int, alone: bool = False
) -> tuple[PileOfCards, PileOfCards]:
    """Two piles after the card at `depth` has moved, either `alone` or with those on it."""
    cards = source[-depth:]
    cards, staying = (cards[:1], cards[1:]) if alone else (cards, ())
    return (
        make_pile(source.slot, source[:-depth] + staying, source.down),
        make_pile(target.slot, target + cards, target.down),
    )


class Route(NamedTuple):
    """The rules for carrying cards from one pile to another."""

    rules: tuple[DeclaredRule, ...] = ()
    takes_more: bool = False  # than the top card
    is_whole: bool = False
    is_buried: bool = False  # the cards on the chosen one stay behind

    def sizes(self, source: PileOfCards) -> range:
        """The depths from which a card might be taken."""
        if self.is_whole:
            return range(len(source) or 1, len(source) - source.down + 1)
        return range(1, min(len(source) - source.down, len(source) if self.takes_more else 1) + 1)


class Definition:
    """Everything about a Patience class that is the same in every position."""

    def __init__(self, game: Any) -> None:
        self.title: str = game.title
        declared: dict[str, Any] = {}
        for base in reversed(game.__mro__):
            declared |= vars(base)
        self.piles = {name: v for name, v in declared.items() if isinstance(v, Piles)}
        self.counts = [name for name, v in declared.items() if isinstance(v, Count)]
        self.starts = tuple(declared[name].start for name in self.counts)
        self.rules = [rule for rule in declared.values() if isinstance(rule, DeclaredRule)]
        if not self.piles:
            raise ValueError(f"{self.title} has no piles: declare some with cards.Piles")
        # Only a game that shuffles has a seed, since the text form of the others must not change.
        self.shuffles = getattr(game.shuffled, "__qualname__", "") == "Patience.shuffled" and any(
            (used.kind, used.name) == ("attribute", "shuffled")
            for used in references(methods_of(game))
        )
        if self.shuffles and "seed" in (*self.piles, *self.counts):
            raise ValueError("'seed' has a meaning in a game that shuffles: choose another name")
        check_choice("packs", game.packs, range(1, 9))
        self.packs: int = game.packs
        ranks = game.ranks.upper().replace("10", "T")
        self.pack = tuple(card for card in PACK if card[0] in ranks and card.suit in game.suits)
        self.slots: list[PileSlot] = []
        self.groups: dict[str, slice] = {}
        self.overlapping: set[PileSlot] = set()
        self._place_piles()
        self.by_place = {slot.place: slot for slot in self.slots}
        self.actions = {str(choice.move): choice for choice in self._action_choices()}
        self.automatic = [rule for rule in self.rules if rule.kind == "automatic"]
        self.set_up = [rule for rule in self.rules if rule.kind == "set_up"]
        self.shows = [(r, self.slots_of(r.sources)) for r in self.rules if r.kind == "shows"]
        self.matches = {
            rule: self.slots_of(rule.sources) for rule in self.rules if rule.kind == "match"
        }
        self.routes: dict[PileSlot, dict[PileSlot, Route]] = defaultdict(dict)
        self._find_routes()
        self._whole_to = {slot: self._find_whole(slot) for slot in self.routes}
        self.named, self.order = self._plan_deal()

    def slots_of(self, groups: Iterable[Piles | str]) -> list[PileSlot]:
        names = [group if isinstance(group, str) else group.name for group in groups]
        for name in names:
            if any(rule.name == name for rule in self.rules):
                raise ValueError(f"{name!r} is a rule of {self.title}, and so cannot name a pile")
            if name not in self.groups:
                raise ValueError(
                    f"{self.title} has no piles {name!r}; it has {listing(self.groups)}"
                )
        return [slot for name in names for slot in self.slots[self.groups[name]]]

    def match_rules(self, chosen: Sequence[PileOfCards]) -> list[DeclaredRule]:
        """The rules for matching these piles."""
        return [
            rule
            for rule, slots in self.matches.items()
            if rule.size == len(chosen) and all(pile.slot in slots for pile in chosen)
        ]

    def whole_to(self, slot: PileSlot) -> frozenset[Place]:
        """The places to which this pile moves only as a whole."""
        return self._whole_to.get(slot, frozenset())

    def _action_choices(self) -> Iterator[ActionChoice]:
        for rule in (rule for rule in self.rules if rule.kind == "action"):
            slots = self.slots_of(rule.targets)
            yield from [ActionChoice(rule, slot) for slot in slots] or [ActionChoice(rule)]

    def _find_whole(self, slot: PileSlot) -> frozenset[Place]:
        return frozenset(
            end.place for end, route in self.routes.get(slot, {}).items() if route.is_whole
        )

    def discards(self, chosen: Sequence[PileOfCards]) -> PileSlot:
        rules = self.match_rules(chosen)
        for rule in (rule for rule in rules if rule.targets):
            return self.slots_of(rule.targets)[0]
        raise ValueError(f"{rules[0].name!r} must return a position, or name a pile with to=")

    def opening(self, number: int) -> tuple[PileOfCards, ...]:
        piles: list[list[Card]] = [[] for _ in self.slots]
        rest = [card for card in packs(self.packs) if card in self.pack]
        for slot, card in self.named:
            piles[slot.index].append(rest.pop(rest.index(card)))
        for slot, card in zip(self.order, shuffled(rest, number), strict=True):
            piles[slot.index].append(card)
        dealt = []
        for slot, pile in zip(self.slots, piles, strict=True):
            down = slot.group.face_down[slot.nth] if slot.group.face_down else len(pile) - 1
            dealt.append(make_pile(slot, pile[::-1] if slot.group.is_stock else pile, max(down, 0)))
        return tuple(dealt)

    def _place_piles(self) -> None:
        several = [name for name, group in self.piles.items() if not group.is_single]
        main = max(several, key=lambda n: (n in _NUMBERED, len(self.piles[n].points)), default="")
        for name, group in self.piles.items():
            self.groups[name] = slice(len(self.slots), len(self.slots) + len(group.points))
            one = re.sub("(?<!s)s$", "", name.lower())
            for nth, (x, y) in enumerate(group.points):
                place: Place = f"{name if name in _NUMBERED else one}{nth + 1}"
                place = name.lower() if group.is_single else nth + 1 if name == main else place
                title = name if group.is_single else f"{one} {nth + 1}"
                slot = PileSlot(len(self.slots), group, nth, place, title.replace("_", " "), x, y)
                self.slots.append(slot)
        for slot in self.slots:
            over = [
                other
                for other in self.slots[slot.index + 1 :]
                if max(abs(other.x - slot.x), abs(other.y - slot.y)) < 0.99
            ]
            for other in (other for other in over if (other.x, other.y) == (slot.x, slot.y)):
                raise ValueError(
                    f"{slot.title} and {other.title} both lie at ({slot.x:g}, {slot.y:g})"
                )
            self.overlapping.update([slot, *over] if over else [])
            slot.covered_by = tuple(other.index for other in over if other.group.covers)
            for each in (
                (slot, *(self.slots[at] for at in slot.covered_by)) if slot.covered_by else ()
            ):
                if each.group.interchangeable:
                    raise ValueError(f"{each.title} overlaps, so it cannot be interchangeable")

    def _find_routes(self) -> None:
        for rule in self.rules:
            sources, targets = self.slots_of(rule.sources), self.slots_of(rule.targets)
            for source in sources if rule.kind == "carry" else ():
                for target in (target for target in targets if target is not source):
                    old = self.routes[source].get(target, Route())
                    self.routes[source][target] = _route((*old.rules, rule), source)
        self.routes = dict(self.routes)
        self.in_play = {*self.routes, *(slot for slots in self.matches.values() for slot in slots)}
        for slot, routes in self.routes.items():
            deep = [route.is_buried for route in routes.values() if route.takes_more]
            slot.gives_buried = bool(deep) and all(deep)
        chosen = {choice.slot for choice in self.actions.values()}
        for slot in self.slots:
            is_dealt = any(slot.group.counts)
            is_spare = slot.group.stays_down and (is_dealt or slot.group.named)
            is_played = slot in self.in_play or (slot in chosen and is_dealt)
            usual = not (is_played or is_spare or slot.group.takes_rest)
            if slot.group.only_top and slot in self.in_play:
                raise ValueError(f"cards can leave {slot.title}, so it cannot be only_top")
            slot.is_goal = usual if slot.group.goal is None else slot.group.goal

    def _plan_deal(self) -> tuple[list[tuple[PileSlot, Card]], list[PileSlot]]:
        """The cards that are placed by name, and the pile that gets each shuffled card in turn."""
        named, order, takers = list[tuple[PileSlot, Card]](), list[PileSlot](), list[PileSlot]()
        for name, group in self.piles.items():
            slots, dealt = self.slots_of([name]), group.counts
            takers += slots if group.takes_rest else []
            named += [(slots[nth], read_card(word)) for nth, word in group.named]
            order += [s for row in range(max(dealt)) for s in slots if row < dealt[s.nth]]
        for _, card in named:
            if card not in self.pack or [c for _, c in named].count(card) > self.packs:
                raise ValueError(f"{self.title} has not enough of {card.label} to place it")
        held, laid = len(self.pack) * self.packs, len(named) + len(order)
        if laid > held or (laid < held and not takers):
            advice = "deal fewer" if laid > held else 'give one pile cards="rest"'
            raise ValueError(f"{self.title} deals {count(laid, 'card')} of {held}: {advice}")
        return named, order + [takers[n % len(takers)] for n in range(held - laid)]


def _route(rules: tuple[DeclaredRule, ...], source: PileSlot) -> Route:
    many = any(rule.many == "always" or (rule.many and source.group.fan) for rule in rules)
    whole, buried = any(rule.whole for rule in rules), any(rule.buried for rule in rules)
    if buried and (many or whole or not source.group.fan):
        raise ValueError(
            f"a buried card can be drawn from {source.title} only if that is a fan, "
            "and no rule for the same move has many= or whole="
        )
    return Route(rules, many or whole or buried, whole, buried)


# The `move` argument that a rule receives, and the moves that `legal_moves()` returns.


class CarryQuery(NamedTuple):
    """The `move` argument of a carry rule."""

    card: Card
    cards: Cards
    source: PileOfCards
    target: PileOfCards
    onto: Card | None
    depth: int


class MatchQuery(NamedTuple):
    """The `move` argument of a match rule."""

    cards: Cards
    piles: tuple[PileOfCards, ...]


def carry_query(route: Route, source: PileOfCards, target: PileOfCards, size: int) -> CarryQuery:
    """`card` is the innermost card that moves, or the top card if the pile moves whole."""
    cards = (source[-size],) if route.is_buried else source[-size:]
    return CarryQuery(cards[-1 if route.is_whole else 0], cards, source, target, target.top, size)


def match_query(piles: tuple[PileOfCards, ...]) -> MatchQuery:
    return MatchQuery(tuple([pile[-1] for pile in piles]), piles)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LegalCarry(Carry):
    """A Carry that also names its cards, for player functions. It equals the plain Carry."""

    card: Card
    cards: Cards
    onto: Card | None

    __hash__ = Carry.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Carry) and _carry_fields(self) == _carry_fields(other)

    def __repr__(self) -> str:
        return repr(Carry(*_carry_fields(self)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LegalDiscard(Discard):
    """A Discard that also names its cards. It equals the plain Discard."""

    cards: Cards

    __hash__ = Discard.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Discard) and self.cells == other.cells

    def __repr__(self) -> str:
        return repr(Discard(self.cells))


def legal_carry(query: CarryQuery) -> LegalCarry:
    card, cards, source, target, onto, depth = query
    places = source.slot.place, target.slot.place
    return LegalCarry(*places, depth, card=card, cards=cards, onto=onto)


def _carry_fields(move: Carry) -> tuple[int | str, int | str, int]:
    return move.source, move.target, move.count
