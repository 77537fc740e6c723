"""In a sketch, a foundation may be given by its top card. The rules say what lies under that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from cards.core.card import Card, Cards
from cards.core.errors import ParseError
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import PileOfCards, PileSlot, carry_query, make_pile
from cards.more_games.patience.rules import Patience, definition_of, judge, piles_of


def with_foundations(state: Patience, given: Collection[str]) -> Patience:
    """A sketch in which each goal pile holds the cards that play must have put under its own."""
    definition = definition_of(state)
    goals = [pile for pile in piles_of(state) if pile.slot.is_goal]
    for pile in goals if len(goals) > 1 else ():  # a single one takes all the spare cards
        start = tuple(card for slot, card in definition.named if slot is pile.slot)
        if str(pile.slot.place) not in given:
            under = () if _too_many(state, start) else start
        elif pile and pile[0].rank and pile[:1] != start[:1] and pile.slot not in definition.order:
            under = _built_up_to(state, pile, start)
        else:
            continue
        if extra := _too_many(state, under):
            raise ParseError(
                f"{extra.label} must lie under {pile[0].label} in {pile.slot.title}, "
                "but it is somewhere else"
            )
        state = state.put(pile, (*under, *pile))
    return state


def _too_many(state: Patience, more: Cards) -> Card | None:
    """The first of some cards that the packs cannot supply."""
    held = Counter([*state.all_cards(), *more])
    return next((card for card in more if held[card] > state.packs), None)


def _built_up_to(state: Patience, pile: PileOfCards, start: Cards) -> Cards:
    """The shortest pile on which the rules allow this pile's first card, or else `start`."""
    spare_first = sorted(state.pack, key=lambda card: bool(_too_many(state, (card,))))
    piles, tops = [start], {*start[-1:]}
    for under in piles:  # it grows as it is read, so the search is breadth first
        if _accepts(state, pile.slot, under, pile[0]):
            return under
        for card in spare_first:
            if card not in tops and _accepts(state, pile.slot, under, card):
                tops.add(card)
                piles.append((*under, card))
    return start


def _accepts(state: Patience, goal: PileSlot, under: Cards, card: Card) -> bool:
    target = make_pile(goal, under)
    state = state.put(target, under)
    routes = {r[goal]: slot for slot, r in definition_of(state).routes.items() if goal in r}
    for route, slot in routes.items():
        query = carry_query(route, make_pile(slot, (card,)), target, 1)
        with suppress(Exception):  # a rule may fail on a position that play cannot reach
            if not isinstance(judge(state, route.rules, query), DeclaredRule):
                return True
    return False
