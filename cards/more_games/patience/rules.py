"""`Patience`: the base class that turns declared piles and rules into a whole game."""

from __future__ import annotations

import inspect
import re
from abc import ABCMeta
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations
from typing import Any, ClassVar, Self, TypeVar

from cards.core import registry
from cards.core.card import RANKS, SUITS, Card, Cards, hide
from cards.core.errors import IllegalMove, NoSuchOption, quote
from cards.core.move import Action, Carry, Discard, Move, Place
from cards.core.shuffle import deal_number, shuffled
from cards.core.state import LegalMoves, State
from cards.core.words import count, listing
from cards.more_games.patience import shuffles
from cards.more_games.patience.carry_table import CarryTable, PileProxy
from cards.more_games.patience.declarations import ClassBody, Count, DeclaredRule, Piles
from cards.more_games.patience.definition import (
    CarryQuery,
    Definition,
    LegalDiscard,
    MatchQuery,
    PileOfCards,
    PileSlot,
    Route,
    carry_query,
    legal_carry,
    make_pile,
    match_query,
    move_cards,
)

MOVING = "moving"  # the id of the rule that every such game has
MAX_AUTOMATIC = 500
# An author may give these names to piles or rules, and then does without the method.
_NOT_RESERVED = ("deal", "deal_rule", "moved", "other_moves", "shuffled", "swapped")

AnyPatience = TypeVar("AnyPatience", bound="Patience")


_is_listing_others = ContextVar("is_listing_others", default=False)


class EndlessRule(ValueError):
    """A rule asks for something that depends on that rule."""


class _AsksForOthers(Exception):
    """Ends a rule that calls `other_moves` while they are being listed, so that it is left out."""


class _LazyDefinition:
    """Builds a class's Definition on first use, as a class being unpickled starts out empty."""

    def __get__(self, state: object, game: Any) -> Definition:
        if "_cached_definition" not in vars(game):
            game._cached_definition = Definition(game)
        definition: Definition = game._cached_definition
        return definition


class _PatienceType(ABCMeta):
    @classmethod
    def __prepare__(cls, name: str, bases: tuple[type, ...], /, **keywords: Any) -> ClassBody:
        return ClassBody()


class Patience(State, metaclass=_PatienceType):
    """The base class for a game of your own. Declare its piles, and write its rules as methods.

    A subclass gets numbered deals, refusals, a text form, saves, a table, hints and the solver.
    Declare with `Pile`, `Piles` and `Count`; decorate rules with `carry`, `match`, `action`,
    `automatic`, `set_up` and `shows`; and override `won` if need be. See docs/own-game.md.

    Attributes:
        title: By default, made from the class's name.
        deal_rule: The rule for the deal, in your words. By default, a list of the piles.
        packs: How many packs, from 1 to 8.
        ranks: The ranks in a pack, as in "A23456789".
        suits: The suits in a pack, as in "CDHS".
        suits_matter: False promises the solver that no rule reads a suit or a colour.

    Raises:
        ValueError: On defining a subclass whose piles overlap exactly, whose deal does not use
            every card, which gives a pile or a rule a name that every game has or that it has
            used already, or which replaces a rule by a method with no decorator.

    Example:
        >>> class Aces(cards.Patience):
        ...     piles = cards.Piles(13, at=(0, 0), cards=4)
        ...     home = cards.Pile(at=(0, 1))
        ...     @cards.carry(piles, to=home)
        ...     def aces(self, move):
        ...         "Only an Ace goes home."
        ...         return move.card.rank == 1
        >>> Aces.deal(1).rule("aces").text
        'Only an Ace goes home.'
    """

    deal_rule: ClassVar[str] = ""
    packs: ClassVar[int] = 1
    ranks: ClassVar[str] = RANKS
    suits: ClassVar[str] = SUITS
    suits_matter: ClassVar[bool] = True  # False promises that no rule reads a suit or a colour
    _definition = _LazyDefinition()
    _piles: tuple[PileOfCards, ...]
    _counts: tuple[int, ...]

    def __init_subclass__(cls, is_listed: bool = True) -> None:
        for name, value in vars(cls).items():
            is_reserved = hasattr(Patience, name) or name in ("name", "title", "number", "game")
            is_declared = isinstance(value, Piles | Count | DeclaredRule)
            if is_declared and is_reserved and name not in _NOT_RESERVED:
                raise ValueError(f"{name!r} has a meaning in every game: choose another name")
            if name == "pack" and isinstance(value, int):
                raise ValueError(f"the number of packs is called packs: write packs = {value}")
            inherited = next((vars(b)[name] for b in cls.__mro__[1:] if name in vars(b)), None)
            if isinstance(inherited, DeclaredRule) and inspect.isfunction(value):
                raise ValueError(
                    f"{name!r} replaces a rule, so it needs @cards.{inherited.kind} too. "
                    f"To drop the rule, write {name} = None"
                )
        if "title" not in vars(cls):
            cls.title = re.sub("(?<=[a-z])(?=[A-Z0-9])", " ", cls.__name__).replace("_", " ")
        if is_listed:
            cls.name = registry.register_own_game(cls.title, cls)
        if any(isinstance(value, Piles | DeclaredRule) for value in vars(cls).values()) and any(
            isinstance(getattr(cls, name, None), Piles) for name in dir(cls) if name[0] != "_"
        ):
            cls._definition  # noqa: B018 (build it now, so the defining cell shows any mistake)

    def __init__(
        self, piles: Sequence[PileOfCards], counts: tuple[int, ...], number: int | None = None
    ) -> None:
        vars(self).update(_piles=tuple(piles), _counts=counts, number=number)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a position cannot be changed: return self.but({name}=...) instead")

    def __reduce__(self) -> tuple[Any, ...]:
        piles = [(tuple(pile), pile.down) for pile in self._piles]
        return _unpickle, (type(self), piles, self._counts, self.number)

    def __getitem__(self, name: str) -> Any:
        """What `self.NAME` gives in a rule: a pile, several piles or a count."""
        definition = self._definition
        if name in definition.counts:
            return self._counts[definition.counts.index(name)]
        piles = self._piles[definition.groups[name]]
        return piles[0] if definition.piles[name].is_single else piles

    __iter__ = None  # or Python would try self[0], self[1]...

    @classmethod
    def deal(cls, number: int = 1, /, **options: Any) -> Self:
        """The opening position of a numbered deal. A Patience has no options."""
        for option in options:
            raise NoSuchOption(f"{cls.title} has no option {quote(option)}")
        number = deal_number(number)
        counts = cls._definition.starts + ((number, 0) if cls._definition.shuffles else ())
        state = cls(cls._definition.opening(number), counts, number)
        for rule in cls._definition.set_up:
            state = apply_rule(rule, state) or state
        return state._settled()

    # For use in the author's rules

    def won(self) -> bool:
        """The game is won when no card is left in play."""
        return not any(pile for pile in self._piles if not pile.slot.is_goal)

    def is_safe_to_send(self, move: Carry) -> bool:
        """Override it to promise that a legal move to a goal pile cannot cost the game.

        A table whose reader has chosen "Send safe cards up" then makes the move for them.
        """
        return False

    def is_covered(self, pile: PileOfCards) -> bool:
        """Whether a card of another pile lies over this one."""
        return any(self._piles[index] for index in pile.slot.covered_by)

    def turn(
        self,
        source: PileOfCards | str,
        to: PileOfCards | str | Iterable[PileOfCards | str],
        count: int | str = 1,
        *,
        face_down: bool = False,
    ) -> Self:
        """Deal cards one at a time, `count` or "all" to each pile, for as long as they last.

        With `face_down`, each pile that gets a card is left face down. As ever, its top card then
        turns up, unless the pile is covered or `stays_down`.
        """
        piles, targets, at = list(self._piles), self._several(to), self._one(source).slot.index
        for _ in range(len(piles[at]) if count == "all" else int(count)):
            for end in (target.slot.index for target in targets if target.slot.index != at):
                is_hidden = face_down and bool(piles[at])
                piles[at], piles[end] = move_cards(piles[at], piles[end], 1)
                if is_hidden:
                    piles[end] = make_pile(piles[end].slot, piles[end], len(piles[end]))
        return self._with(piles)

    def moved(self, move: CarryQuery | MatchQuery) -> Self:
        """A copy in which a rule's `move` has been made in the usual way."""
        if isinstance(move, MatchQuery):
            sources, end = move.piles, self._definition.discards(move.piles).index
            depth, is_alone = 1, True
        else:
            sources, end = (move.source,), move.target.slot.index
            depth, is_alone = move.depth, len(move.cards) == 1
        piles = list(self._piles)
        for at in (source.slot.index for source in sources):
            piles[at], piles[end] = move_cards(piles[at], piles[end], depth, is_alone)
        return self._with(piles)

    def swapped(self, one: PileOfCards | str, other: PileOfCards | str) -> Self:
        """A copy in which the top cards of two piles have changed places."""
        one, other = self._one(one), self._one(other)
        return self.put(one, one[:-1] + other[-1:]).put(other, other[:-1] + one[-1:])

    def other_moves(self) -> list[Move]:
        """For use in a rule: the legal moves, but for those whose rules also ask this."""
        if _is_listing_others.get():
            raise _AsksForOthers
        return LegalMoves(() if self.place_to_name() else self._others)

    def put(
        self,
        pile: PileOfCards | str,
        cards: Iterable[Card] | Card | None,
        face_down: int | None = None,
    ) -> Self:
        """A copy in which one pile holds `cards`, of which the first `face_down` are hidden."""
        piles, old = list(self._piles), self._one(pile)
        given = () if cards is None else [cards] if isinstance(cards, str) else cards
        new = tuple(card if isinstance(card, Card) else Card(card) for card in given)
        down = old.down and _still_down(old, new) if face_down is None else max(face_down, 0)
        piles[old.slot.index] = make_pile(old.slot, new, down)
        return self._with(piles)

    def but(self, **changes: Any) -> Self:
        """A copy with some counts or piles replaced, by name. Piles given no cards are emptied."""
        state, definition = self, self._definition
        for name, value in changes.items():
            if name in definition.counts:
                state = state._with_count(definition.counts.index(name), value)
            elif name in definition.piles:
                piles = self._piles[definition.groups[name]]
                given = [value] if definition.piles[name].is_single else list(value)
                if len(given) > len(piles):
                    raise ValueError(f"{name} has {len(piles)} piles, not {len(given)}")
                for at, pile in enumerate(piles):
                    state = state.put(pile, given[at] if at < len(given) else ())
            else:
                known = listing([*definition.piles, *definition.counts])
                raise ValueError(f"{self.title} has no {name!r}; it has {known}")
        return state

    def shuffled(self, cards: Iterable[Card]) -> Cards:
        """The cards in a new order, which the deal fixes. To a player, they are all `??`."""
        if not self._definition.shuffles:
            raise ValueError("call self.shuffled by that name, in a method of the game's class")
        pack = [*cards]
        if not all(isinstance(card, Card) for card in pack):
            raise TypeError("shuffled takes cards, as in [card for pile in piles for card in pile]")
        return shuffles.shuffle(pack, self._counts[shuffles.SEED], self._counts[shuffles.MADE])

    # The State interface

    @property
    def knows_shuffles(self) -> bool:
        return self._definition.shuffles and self._counts[shuffles.SEED] != shuffles.UNKNOWN_SEED

    @property
    def has_unknown(self) -> bool:
        return super().has_unknown or (self._definition.shuffles and not self.knows_shuffles)

    def sample(self, seed: int = 0) -> Self:
        return with_guesses(self.visible(), seed)

    @property
    def pack(self) -> Cards:
        return self._definition.pack

    def all_cards(self) -> Iterator[Card]:
        return (card for pile in self._piles for card in pile)

    def piles_in_play(self) -> tuple[Cards, ...]:
        return tuple(pile for pile in self._piles if not pile.slot.group.is_stock)

    def cards_out(self) -> Cards:
        return tuple(card for pile in self._piles if pile.slot.is_goal for card in pile)

    def visible(self) -> Self:
        seen = self._with_backs()
        for at, shown in self._shown.items():
            pile, backs = self._piles[at], seen._piles[at]
            cards = [(pile if n in shown else backs)[n] for n in range(len(pile))]
            seen = seen.put(pile, cards, pile.down)
        return seen

    @cached_property
    def _shown(self) -> dict[int, frozenset[int]]:
        """For each pile, by its index: the face-down cards that a rule lets the player see."""
        shown: dict[int, frozenset[int]] = {}
        for rule, slots in self._definition.shows:
            seen = self._with_backs()  # so that no hidden card can change the answer
            for pile in (seen._piles[slot.index] for slot in slots):
                found = (at for at in range(pile.down) if rule.function(seen, pile, at))
                shown[pile.slot.index] = frozenset(found).union(shown.get(pile.slot.index, ()))
        return shown

    def _with_backs(self) -> Self:
        piles = (
            make_pile(p.slot, hide(p[: p.down]) + p.face_up, p.down) if p.down else p
            for p in self._piles
        )
        return with_seed(type(self)(list(piles), self._counts), shuffles.UNKNOWN_SEED)

    def place_to_name(self) -> str | None:
        if not (pile := self._pile_with_unknown):
            return None
        above = len(pile) - 1 - pile.index("??", pile.down)
        return (f"under {count(above, 'card')} " if above else "") + f"in {pile.slot.title}"

    @cached_property
    def _pile_with_unknown(self) -> PileOfCards | None:
        return next((pile for pile in self._piles if "??" in pile and "??" in pile.face_up), None)

    def _reveal(self, card: Card) -> Self:
        pile = self._pile_with_unknown
        assert pile is not None
        at = pile.index("??", pile.down)
        return self.put(pile, (*pile[:at], card, *pile[at + 1 :]))._settled()

    def _with_cards(self, cards: Iterator[Card]) -> Self:
        piles = (
            make_pile(p.slot, [c if c.rank else Card(next(cards), c.pack) for c in p], p.down)
            for p in self._piles
        )
        return self._with(list(piles))

    def _key(self) -> Hashable:
        return self._identity

    @cached_property
    def _identity(self) -> Hashable:
        return type(self), self._piles, tuple([pile.down for pile in self._piles]), self._counts

    def _won(self) -> bool:
        return bool(self.won())

    def _moves(self) -> list[Move]:
        return (
            [] if self.place_to_name() else list(self._legal)
        )  # the author's rules never see `??`

    @cached_property
    def _legal(self) -> list[Move]:
        try:
            return [] if self._won() else self._list_moves(only_others=False)
        except RecursionError:
            raise EndlessRule(
                f"a rule of {self.title} calls itself without end. It cannot use legal_moves(), "
                "status or step(), which ask the rules: use self.other_moves()"
            ) from None

    @cached_property
    def _others(self) -> list[Move]:
        return self._list_moves(only_others=True)

    def _list_moves(self, only_others: bool) -> list[Move]:
        token = _is_listing_others.set(only_others)
        try:
            actions = self._definition.actions
            return [
                *self._carries(),
                *dict.fromkeys(self._matches()),
                *[Action(name) for name, choice in actions.items() if self._result(*choice)],
            ]
        finally:
            _is_listing_others.reset(token)

    def _carries(self) -> Iterator[Move]:
        table, is_closed = _carry_table(self._definition), cache(partial(refuse_all, self))
        for route, query, is_allowed in table.candidates(self._piles, is_closed):
            if query.source.slot.covered_by and self.is_covered(query.source):
                continue
            if is_allowed or not isinstance(judge(self, route.rules, query), DeclaredRule):
                yield legal_carry(query)

    def _matches(self) -> Iterator[Move]:
        piles, definition = self._piles, self._definition
        for rule, slots in definition.matches.items():
            free = [piles[slot.index] for slot in slots if self._is_free(piles[slot.index])]
            for match in map(match_query, combinations(free, rule.size)):
                if _run(rule, self, match) and not isinstance(
                    judge(self, definition.match_rules(match.piles), match), DeclaredRule
                ):
                    cells = tuple(str(pile.slot.place) for pile in match.piles)
                    yield LegalDiscard(cells, cards=match.cards)

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Carry):
            self._check_carry(move)
        elif isinstance(move, Discard):
            self._check_match(move)
        elif str(move) not in self._definition.actions:
            raise IllegalMove(MOVING, f"{move} is not a move of {self.title}")
        return self.after(move)

    def after(self, move: Move) -> Self:
        """The position after a move whose piles exist and are free. Raises IllegalMove."""
        if not isinstance(move, Carry | Discard):
            rule, slot = self._definition.actions[str(move)]
            if not (result := self._result(rule, slot)):
                raise _refusal(rule, "That cannot be done just now")
            return result._settled()
        rules, query = query_for(self, move)
        verdict = judge(self, rules, query)
        if isinstance(verdict, DeclaredRule):
            raise _refusal(verdict, _cannot(query))
        return (verdict or Patience.moved(self, query))._settled()  # `moved` is not reserved

    def at(self, place: Place) -> PileOfCards:
        """A pile by its name in the notation."""
        slots = self._definition.by_place
        slot = slots.get(place) or (str(place).isdigit() and slots.get(int(place)))
        if not slot:
            raise IllegalMove(MOVING, f"{self.title} has no pile {place}")
        return self._piles[slot.index]

    def chosen(self, move: Discard) -> tuple[PileOfCards, ...]:
        """The piles that a discard takes its cards from, in the order declared."""
        return tuple(sorted(map(self.at, move.cells), key=lambda pile: pile.slot.index))

    def lift(self, place: Place, size: int = 1) -> Cards:
        """The cards that may be picked up from a pile. Raises IllegalMove."""
        pile = self.at(place)
        routes = self._definition.routes.get(pile.slot, {}).values()
        if not 1 <= size <= len(pile):
            cause = "There is no card there" if not pile else f"There are not {size} cards there"
        elif size > len(pile) - pile.down:
            is_shown = len(pile) - size in shown_in(self, pile) and size > 1
            cause = (
                f"{pile[-size].label} is covered" if is_shown else "A face-down card cannot move"
            )
        elif self.is_covered(pile) or (size > 1 and not any(size in r.sizes(pile) for r in routes)):
            cause = f"{pile[-size].label} is covered"
        elif pile.slot not in self._definition.in_play:
            cause = f"No rule lets {pile[-1].label} leave its place"
        else:
            return pile[-size:]
        raise IllegalMove(MOVING, cause)

    def _check_carry(self, move: Carry) -> None:
        """Check all but the author's rules."""
        self.lift(move.source, move.count)
        source, target = self.at(move.source), self.at(move.target)
        route = self._definition.routes.get(source.slot, {}).get(target.slot)
        if not route:
            cause = "no rule allows a move between those piles"
        elif move.count in route.sizes(source):
            return
        elif route.is_whole:
            cause = "only a whole pile goes there"
        else:
            cause = (
                "only a top card goes there"
                if source.slot.gives_buried
                else "cards go there one at a time"
            )
        query = carry_query(route or Route(), source, target, move.count)
        raise IllegalMove(MOVING, f"{_cannot(query)}: {cause}")

    def _check_match(self, move: Discard) -> None:
        chosen = self.chosen(move)
        for pile in chosen:
            self.lift(pile.slot.place)
        if not self._definition.match_rules(chosen) or len(set(move.cells)) < len(chosen):
            raise IllegalMove(MOVING, f"{_cannot(match_query(chosen))}: no rule allows it")

    def _several(self, given: PileOfCards | str | Iterable[PileOfCards | str]) -> list[PileOfCards]:
        """The piles that an author means by a pile, a name, or a list of those."""
        if isinstance(given, PileOfCards):
            return [self._piles[given.slot.index]]
        if isinstance(given, str):
            return [self._piles[slot.index] for slot in self._definition.slots_of([given])]
        return [pile for each in given for pile in self._several(each)]

    def _one(self, given: PileOfCards | str) -> PileOfCards:
        if len(piles := self._several(given)) != 1:
            raise ValueError(f"one pile is needed here, not {len(piles)}")
        return piles[0]

    def _is_free(self, pile: PileOfCards) -> bool:
        return len(pile) > pile.down and not (pile.slot.covered_by and self.is_covered(pile))

    def _result(self, rule: DeclaredRule, chosen: PileSlot | None = None) -> Self | None:
        """The position after an action or automatic rule, or None if it changes nothing."""
        after = apply_rule(rule, self, chosen)
        return after if after and (after._piles != self._piles or after != self) else None

    def _with(self, piles: Sequence[PileOfCards]) -> Self:
        return type(self)(piles, self._counts, self.number)

    def _with_count(self, at: int, value: int) -> Self:
        counts = [*self._counts]
        counts[at] = value
        return type(self)(self._piles, tuple(counts), self.number)

    def _settled(self) -> Self:
        """Turn up uncovered cards and apply the automatic rules, until nothing changes."""
        state = self
        for _ in range(MAX_AUTOMATIC):
            for pile in state._piles:
                if (
                    pile.down
                    and (new := pile.turned_up()) is not pile
                    and not state.is_covered(pile)
                ):
                    piles = list(state._piles)
                    piles[pile.slot.index] = new
                    state = state._with(piles)
            rules = self._definition.automatic
            if not rules or state.place_to_name():
                return state
            if not (after := next(filter(None, map(state._result, rules)), None)):
                return state
            state = after
        raise ValueError(f"the automatic rules of {self.title} never come to rest")


# Other modules reach a position's internals through these functions. They are not methods, because
# each public name on Patience is a name that an author cannot use for a pile or a rule.


def definition_of(state: Patience) -> Definition:
    return state._definition


def piles_of(state: Patience) -> tuple[PileOfCards, ...]:
    return state._piles


def counts_of(state: Patience) -> dict[str, int]:
    return dict(zip(state._definition.counts, state._counts, strict=False))


def shown_in(state: Patience, pile: PileOfCards) -> frozenset[int]:
    """The indexes of a pile's face-down cards that a rule lets the player see."""
    return state._shown.get(pile.slot.index, frozenset())


def numbers_of(state: Patience) -> tuple[int, ...]:
    """The counts, followed in a game that shuffles by its seed and the shuffles made."""
    return state._counts


def with_seed(state: AnyPatience, seed: int) -> AnyPatience:
    return state._with_count(shuffles.SEED, seed) if state._definition.shuffles else state


def with_guesses(state: AnyPatience, seed: int) -> AnyPatience:
    """A copy with a random unseen card for each `??`, and with random shuffles to come."""
    guesses = shuffled(state.unaccounted_cards(), deal_number(seed))
    return with_seed(state._with_cards(iter(guesses)), shuffles.seed_for_sample(seed))


def with_piles(state: Patience, piles: Sequence[PileOfCards]) -> Patience:
    return state._with(piles)


def as_game(game: type[Patience], state: Patience) -> Patience:
    """The same position under the rules of a game that has the same piles."""
    return _unpickle(game, [(pile, pile.down) for pile in state._piles], state._counts)


def unlisted_subclass(game: Any, changes: Mapping[str, object]) -> type[Patience]:
    """A subclass with some attributes changed, which is not registered under the game's name."""
    body = {"title": game.title, **changes}
    made: type[Patience] = type(game)(game.__name__, (game,), body, is_listed=False)
    return made


def with_stand_in(state: Patience, stand_in: object) -> Patience:
    """A position with `stand_in` for its piles and counts, to detect a rule that reads them."""
    made = state._with(())
    vars(made).update(_piles=stand_in, _counts=stand_in)
    return made


def settled(state: Patience) -> Patience:
    return state._settled()


def apply_rule(
    rule: DeclaredRule, state: AnyPatience, chosen: PileSlot | None = None
) -> AnyPatience | None:
    """Run an action, automatic or set-up rule, and check what it returns."""
    after = _run(rule, state, state._piles[chosen.index]) if chosen else _run(rule, state)
    if after and not isinstance(after, type(state)):
        raise TypeError(f"{rule.name!r} must return a position or None, not {quote(after)}")
    return after or None


def query_for(
    state: Patience, move: Carry | Discard
) -> tuple[Sequence[DeclaredRule], CarryQuery | MatchQuery]:
    """The rules that are about a move, and the `move` argument to give them."""
    if isinstance(move, Discard):
        chosen = state.chosen(move)
        return state._definition.match_rules(chosen), match_query(chosen)
    source, target = state.at(move.source), state.at(move.target)
    route = state._definition.routes[source.slot][target.slot]
    return route.rules, carry_query(route, source, target, move.count)


def rules_about(state: Patience, move: Move) -> Sequence[DeclaredRule]:
    if isinstance(move, Carry | Discard):
        return query_for(state, move)[0]
    return [definition_of(state).actions[str(move)].rule]


def judge(
    state: AnyPatience, rules: Iterable[DeclaredRule], query: CarryQuery | MatchQuery
) -> DeclaredRule | AnyPatience | None:
    """The first rule that refuses a move; or else the position that a rule returns, if one does."""
    effects = {}
    for rule in rules:
        if not (answer := _run(rule, state, query)):
            return rule
        if isinstance(answer, type(state)):
            effects[repr(rule.name)] = answer
    if len(effects) > 1:
        raise ValueError(f"{listing(effects)} each return a position for one move: only one may")
    return next(iter(effects.values()), None)


def refuse_all(state: Patience, rules: Iterable[DeclaredRule]) -> bool:
    """Whether one of these rules refuses without reading the move, as when a count has run out."""
    for rule in rules:
        reads: list[int] = []
        try:
            if not _run(rule, state, PileProxy(0, reads)) and not reads:
                return True
        except (EndlessRule, RecursionError):
            raise
        except Exception:  # it read the move; or it will fail again, when it is asked in earnest
            continue
    return False


_carry_table = lru_cache(maxsize=32)(CarryTable)


def _run(rule: DeclaredRule, state: Patience, *move: object) -> Any:
    """Call a rule's method. If it returns a position, add to that the shuffles that it made."""
    token = shuffles.in_this_rule.set(made := list[int]())
    try:
        after = rule.function(state, *move)
    except _AsksForOthers:
        return None
    finally:
        shuffles.in_this_rule.reset(token)
    if made and isinstance(after, Patience):
        return after._with_count(shuffles.MADE, made[-1] + 1)
    return after


def _still_down(old: PileOfCards, new: Cards) -> int:
    """How many cards at the bottom of a replaced pile remain face down.

    Those that have not moved do. In a `stays_down` pile, so do those that were only reordered.
    After a shuffle, as many do as before: a card that falls in its old place must not count.
    """
    if shuffles.in_this_rule.get([]):
        return old.down
    down, hidden = 0, Counter((card, card.pack) for card in old[: old.down])
    for card in new[: old.down]:
        if not (hidden[card, card.pack] if old.slot.group.stays_down else card == old[down]):
            break
        hidden[card, card.pack] -= 1
        down += 1
    return down


def _cannot(query: CarryQuery | MatchQuery) -> str:
    if isinstance(query, MatchQuery):
        return f"{listing(query.cards)} cannot go together"
    where = f"on {query.target[-1].label}" if query.target.face_up else "there"
    return f"{query.card.label} cannot go {where}"


def _refusal(rule: DeclaredRule, what: str) -> IllegalMove:
    return IllegalMove(rule.name, f"{what}. {rule.text.rstrip('.')}")


def _unpickle(game: type[Patience], piles: list[tuple[Cards, int]], *rest: Any) -> Patience:
    slots = game._definition.slots
    return game([make_pile(slot, *pile) for slot, pile in zip(slots, piles, strict=True)], *rest)
