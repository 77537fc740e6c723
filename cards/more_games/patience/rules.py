"""The short way to a whole game: declare its piles and its rules."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar, Self, TypeVar

from cards.core import registry
from cards.core.card import RANKS, SUITS, Card, Cards, hide
from cards.core.errors import IllegalMove, NoSuchOption, quote
from cards.core.move import Action, Carry, Discard, Move, Place
from cards.core.shuffle import deal_number
from cards.core.state import State
from cards.core.words import listing
from cards.more_games.patience.declarations import Count, DeclaredRule, Piles
from cards.more_games.patience.definition import (
    CarryQuery,
    Definition,
    LegalDiscard,
    MatchQuery,
    PileOfCards,
    PileSlot,
    carry_query,
    legal_carry,
    make_pile,
    match_query,
)

MOVING = "moving"  # the id of the rule that every such game has
MAX_AUTOMATIC = 500

AnyPatience = TypeVar("AnyPatience", bound="Patience")


class _OnFirstUse:
    """A class's definition, made late: a class that is being unpickled is empty at first."""

    def __get__(self, state: object, game: Any) -> Definition:
        if "_made" not in vars(game):
            game._made = Definition(game)
        definition: Definition = game._made
        return definition


class Patience(State):
    """Subclass this, with cards.Pile, cards.Piles, rules and `won`. docs/own-game.md shows how."""

    packs: ClassVar[int] = 1
    ranks: ClassVar[str] = RANKS
    suits: ClassVar[str] = SUITS
    suits_matter: ClassVar[bool] = True  # False promises that no rule reads a suit or a colour
    _definition = _OnFirstUse()
    _piles: tuple[PileOfCards, ...]
    _counts: tuple[int, ...]

    def __init_subclass__(cls, is_listed: bool = True) -> None:
        for name, value in vars(cls).items():
            is_ours = hasattr(Patience, name) or name in ("name", "title", "number", "game")
            if isinstance(value, Piles | Count | DeclaredRule) and is_ours and name != "deal":
                raise ValueError(f"{name!r} has a meaning in every game: choose another name")
        if "title" not in vars(cls):
            cls.title = re.sub("(?<=[a-z])(?=[A-Z0-9])", " ", cls.__name__).replace("_", " ")
        if is_listed:
            cls.name = registry.register_own_game(cls.title, cls)
        if any(isinstance(value, Piles | DeclaredRule) for value in vars(cls).values()) and any(
            isinstance(getattr(cls, name, None), Piles) for name in dir(cls) if name[0] != "_"
        ):
            cls._definition  # noqa: B018 (so that a slip is reported by the cell that makes it)

    def __init__(
        self, piles: Sequence[PileOfCards], counts: tuple[int, ...], number: int | None = None
    ) -> None:
        vars(self).update(_piles=tuple(piles), _counts=counts, number=number)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a position cannot be changed: return self.but({name}=...) instead")

    def __reduce__(self) -> tuple[Any, ...]:
        piles = [(tuple(pile), pile.down) for pile in self._piles]
        return _rebuild, (type(self), piles, self._counts, self.number)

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
        for option in options:
            raise NoSuchOption(f"{cls.title} has no option {quote(option)}")
        number = deal_number(number)
        state = cls(cls._definition.opening(number), cls._definition.starts, number)
        for rule in cls._definition.set_up:
            state = apply_rule(rule, state) or state
        return state._settled()

    # For the author

    def won(self) -> bool:
        """The game is won when no card is left in play."""
        return not any(pile for pile in self._piles if not pile.site.is_goal)

    def is_covered(self, pile: PileOfCards) -> bool:
        """Whether a card of another pile lies over this one."""
        return any(self._piles[index] for index in pile.site.under)

    def turn(
        self, source: PileOfCards, to: PileOfCards | Iterable[PileOfCards], count: int | str = 1
    ) -> Self:
        """Deal cards one at a time, `count` or "all" to each pile, for as long as they last."""
        piles, targets = list(self._piles), [to] if isinstance(to, PileOfCards) else list(to)
        at = source.site.index
        for _ in range(len(piles[at]) if count == "all" else int(count)):
            for target in targets:
                _shift(piles, at, target.site.index, 1)
        return self._with(piles)

    def put(self, pile: PileOfCards, cards: Iterable[Card] | Card | None) -> Self:
        """This position, with other cards in one pile."""
        piles, old = list(self._piles), self._piles[pile.site.index]
        given = () if cards is None else [cards] if isinstance(cards, str) else cards
        new = tuple(card if isinstance(card, Card) else Card(card) for card in given)
        piles[pile.site.index] = make_pile(pile.site, new, old.down and _still_down(old, new))
        return self._with(piles)

    def but(self, **changes: Any) -> Self:
        """This position, with other counts or cards by name. Piles that get nothing are emptied."""
        state, definition = self, self._definition
        for name, value in changes.items():
            if name in definition.counts:
                counts = counts_of(state) | {name: value}
                state = type(self)(state._piles, tuple(counts.values()), self.number)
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

    # What every game supplies

    @property
    def pack(self) -> Cards:
        return self._definition.pack

    def all_cards(self) -> Iterator[Card]:
        return (card for pile in self._piles for card in pile)

    def piles_in_play(self) -> tuple[Cards, ...]:
        return tuple(pile for pile in self._piles if not pile.site.group.is_stock)

    def cards_out(self) -> Cards:
        return tuple(card for pile in self._piles if pile.site.is_goal for card in pile)

    def visible(self) -> Self:
        piles = (
            make_pile(p.site, hide(p[: p.down]) + p.face_up, p.down) if p.down else p
            for p in self._piles
        )
        return type(self)(list(piles), self._counts)

    def unnamed(self) -> str | None:
        return f"in {self._waiting.site.title}" if self._waiting else None

    @cached_property
    def _waiting(self) -> PileOfCards | None:
        return next((pile for pile in self._piles if "??" in pile and "??" in pile.face_up), None)

    def _reveal(self, card: Card) -> Self:
        pile = self._waiting
        assert pile is not None
        at = pile.index("??", pile.down)
        return self.put(pile, (*pile[:at], card, *pile[at + 1 :]))._settled()

    def _with_cards(self, cards: Iterator[Card]) -> Self:
        piles = (
            make_pile(p.site, [c if c.rank else Card(next(cards), c.pack) for c in p], p.down)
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
        return [] if self.unnamed() else list(self._legal)  # no author's rule is asked about `??`

    @cached_property
    def _legal(self) -> list[Move]:
        if self._won():
            return []
        moves, piles, definition = list[Move](), self._piles, self._definition
        for site, routes in definition.routes.items():
            source = piles[site.index]
            for end, route in routes.items() if self._is_free(source) else ():
                for size in route.sizes(source):
                    asked = carry_query(route, source, piles[end.index], size)
                    if not self._objection(route.rules, asked):
                        moves.append(legal_carry(asked))
        for rule, sites in definition.matches.items():
            free = [piles[site.index] for site in sites if self._is_free(piles[site.index])]
            for match in map(match_query, combinations(free, rule.size)):
                if rule.function(self, match) and not self._objection(
                    definition.about(match.piles), match
                ):
                    cells = tuple(str(pile.site.place) for pile in match.piles)
                    moves.append(LegalDiscard(cells, cards=match.cards))
        moves += [Action(name) for name, rule in definition.actions.items() if self._result(rule)]
        return list(dict.fromkeys(moves))

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Carry):
            self._check_carry(move)
        elif isinstance(move, Discard):
            self._check_match(move)
        elif not (rule := self._definition.actions.get(str(move))):
            raise IllegalMove(MOVING, f"{move} is not a move of {self.title}")
        elif not self._result(rule):
            raise _refusal(rule, "That cannot be done just now")
        return self.after(move)

    def after(self, move: Move) -> Self:
        """The position after a move that is known to be legal."""
        piles, sites = list(self._piles), self._definition.by_place
        if isinstance(move, Carry):
            _shift(piles, sites[move.source].index, sites[move.target].index, move.count)
        elif isinstance(move, Discard):
            chosen = self.chosen(move)
            discards = self._definition.discards(chosen)
            for pile in chosen:
                _shift(piles, pile.site.index, discards.index, 1)
        else:
            return (self._result(self._definition.actions[str(move)]) or self)._settled()
        return self._with(piles)._settled()

    def at(self, place: Place) -> PileOfCards:
        """A pile by its name in the notation."""
        sites = self._definition.by_place
        site = sites.get(place) or (str(place).isdigit() and sites.get(int(place)))
        if not site:
            raise IllegalMove(MOVING, f"{self.title} has no pile {place}")
        return self._piles[site.index]

    def chosen(self, move: Discard) -> tuple[PileOfCards, ...]:
        return tuple(sorted(map(self.at, move.cells), key=lambda pile: pile.site.index))

    def lift(self, place: Place, size: int = 1) -> Cards:
        """The cards that may be picked up from a pile. Raises IllegalMove."""
        pile = self.at(place)
        routes = self._definition.routes.get(pile.site, {}).values()
        if not 1 <= size <= len(pile):
            cause = "There is no card there" if not pile else f"There are not {size} cards there"
        elif size > len(pile) - pile.down:
            cause = "A face-down card cannot move"
        elif self.is_covered(pile) or (size > 1 and not any(size in r.sizes(pile) for r in routes)):
            cause = f"{pile[-size].label} is covered"
        elif pile.site not in self._definition.in_play:
            cause = f"No rule lets {pile[-1].label} leave its place"
        else:
            return pile[-size:]
        raise IllegalMove(MOVING, cause)

    def _check_carry(self, move: Carry) -> None:
        cards = self.lift(move.source, move.count)
        source, target = self.at(move.source), self.at(move.target)
        onto = target.face_up[-1:] and f"on {target[-1].label}"
        route = self._definition.routes.get(source.site, {}).get(target.site)
        what = f"{cards[-1 if route and route.is_whole else 0].label} cannot go {onto or 'there'}"
        if not route:
            raise IllegalMove(MOVING, f"{what}: no rule allows a move between those piles")
        if move.count not in route.sizes(source):
            how = (
                "only a whole pile goes there" if route.is_whole else "cards go there one at a time"
            )
            raise IllegalMove(MOVING, f"{what}: {how}")
        if rule := self._objection(route.rules, carry_query(route, source, target, move.count)):
            raise _refusal(rule, what)

    def _check_match(self, move: Discard) -> None:
        chosen = self.chosen(move)
        cards = tuple(self.lift(pile.site.place)[0] for pile in chosen)
        what, rules = f"{listing(cards)} cannot go together", self._definition.about(chosen)
        if not rules or len(set(move.cells)) < len(chosen):
            raise IllegalMove(MOVING, f"{what}: no rule allows it")
        if rule := self._objection(rules, MatchQuery(cards, chosen)):
            raise _refusal(rule, what)

    def _objection(
        self, rules: Iterable[DeclaredRule], asked: CarryQuery | MatchQuery
    ) -> DeclaredRule | None:
        for rule in rules:
            if not rule.function(self, asked):
                return rule
        return None

    def _is_free(self, pile: PileOfCards) -> bool:
        return len(pile) > pile.down and not (pile.site.under and self.is_covered(pile))

    def _result(self, rule: DeclaredRule) -> Self | None:
        """What an action or an automatic rule makes of this position, if it changes anything."""
        after = apply_rule(rule, self)
        return after if after and after != self else None

    def _with(self, piles: Sequence[PileOfCards]) -> Self:
        return type(self)(piles, self._counts, self.number)

    def _settled(self) -> Self:
        """With its uncovered cards turned up, and its automatic rules carried out."""
        state = self
        for _ in range(MAX_AUTOMATIC):
            for pile in state._piles:
                if (
                    pile.down
                    and (new := pile.turned_up()) is not pile
                    and not state.is_covered(pile)
                ):
                    piles = list(state._piles)
                    piles[pile.site.index] = new
                    state = state._with(piles)
            rules = self._definition.automatic
            if (
                not rules
                or state.unnamed()
                or not (after := next(filter(None, map(state._result, rules)), None))
            ):
                return state
            state = after
        raise ValueError(f"the automatic rules of {self.title} never come to rest")


# The rest of this folder reads a position through these. They are not members, since every public
# name on a Patience is one that its author cannot give to a pile or a rule.


def definition_of(state: Patience) -> Definition:
    return state._definition


def piles_of(state: Patience) -> tuple[PileOfCards, ...]:
    return state._piles


def counts_of(state: Patience) -> dict[str, int]:
    return dict(zip(state._definition.counts, state._counts, strict=True))


def with_piles(state: Patience, piles: Sequence[PileOfCards]) -> Patience:
    return state._with(piles)


def unlisted_subclass(game: Any, changes: Mapping[str, object]) -> type[Patience]:
    """A subclass that does not take the game's place in the list of games."""
    body = {"title": game.title, **changes}
    made: type[Patience] = type(game)(game.__name__, (game,), body, is_listed=False)
    return made


def with_stand_in(state: Patience, stand_in: object) -> Patience:
    """One whose methods work, but which has `stand_in` in place of its piles and its counts."""
    made = state._with(())
    vars(made).update(_piles=stand_in, _counts=stand_in)
    return made


def settled(state: Patience) -> Patience:
    return state._settled()


def apply_rule(rule: DeclaredRule, state: AnyPatience) -> AnyPatience | None:
    """What a rule of the whole table makes of a position."""
    after = rule.function(state)
    if after and not isinstance(after, type(state)):
        raise TypeError(f"{rule.name!r} must return a position or None, not {quote(after)}")
    return after or None


def _still_down(old: PileOfCards, new: Cards) -> int:
    """Those that have not moved; or, if the pile stays down, any of them that lie at its bottom."""
    down, hidden = 0, Counter((card, card.pack) for card in old[: old.down])
    for card in new[: old.down]:
        if not (hidden[card, card.pack] if old.site.group.stays_down else card == old[down]):
            break
        hidden[card, card.pack] -= 1
        down += 1
    return down


def _shift(piles: list[PileOfCards], source: int, target: int, count: int) -> None:
    cards, old = piles[source][-count:], piles[source]
    piles[source] = make_pile(old.site, old[:-count], old.down)
    piles[target] = make_pile(piles[target].site, piles[target] + cards, piles[target].down)


def _refusal(rule: DeclaredRule, what: str) -> IllegalMove:
    return IllegalMove(rule.name, f"{what}. {rule.text.rstrip('.')}")


def _rebuild(game: Any, piles: list[tuple[Cards, int]], *rest: Any) -> Any:
    sites: list[PileSlot] = game._definition.sites
    return game([make_pile(site, *pile) for site, pile in zip(sites, piles, strict=True)], *rest)
