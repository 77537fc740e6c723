"""Numbered deals. A deal number means the same cards for ever, so nothing here may change."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable

from cards.core.card import PACK, Card, Cards, pack_at
from cards.core.errors import quote


def packs(count: int) -> Cards:
    """Packs in order, one after the other."""
    return tuple(Card(card, pack % 2) for pack in range(count) for card in PACK)


def spare_cards(named: Iterable[Card], count: int, pack: Cards = PACK) -> list[Card]:
    """The cards of `count` packs that are not `named`, in a fixed order, to fill a sketch."""
    spare = list(pack * count)
    for card in named:
        if card.rank:
            spare.remove(card)
    return [Card(card, pack_at(at)) for at, card in enumerate(shuffled(spare, 0))]


def fill(pile: Cards, spare: list[Card]) -> Cards:
    """A pile with a spare card for each `??`."""
    return tuple(card if card.rank else spare.pop() for card in pile)


def deal_number(number: int) -> int:
    """`number` as a plain int, if it is a deal number."""
    if isinstance(number, bool) or not hasattr(number, "__index__") or number < 0:
        raise ValueError(f"a deal number is a whole number from 0 up, not {quote(number)}")
    return operator.index(number)


def shuffled(cards: Iterable[Card], number: int) -> Cards:
    # Python promises a stable sequence for random(), but not for shuffle().
    draw = random.Random(number).random
    order = list(cards)
    for i in range(len(order) - 1, 0, -1):
        j = int(draw() * (i + 1))
        order[i], order[j] = order[j], order[i]
    return tuple(order)
