"""A quick proof that a Klondike is lost: some card could never move, even under relaxed rules.

It is for one pack, a waste, spaces for Kings, and columns whose face-up cards form one run.
A set of cards is an int, with a bit for each card's byte: 16 bits a suit, so `<< 1` is one rank
up. A card's *rival* is the other card of its rank and colour, which wants the same two parents.
"""

from __future__ import annotations

from cards.coach.games.cisco import DOWN, Node
from cards.coach.model import Cache
from cards.core.card import KING

FLOOR = 1 | 1 << 16 | 1 << 32 | 1 << 48  # a rank below each Ace
SUIT, ODD, KINGS = 0xFFFF, 0xFFFF | 0xFFFF << 32, FLOOR << KING


def _split(column: bytes) -> tuple[list[int], int]:
    """Return the cards that must leave one by one, and the set that moves with the last of them."""
    cards = [1 << code % DOWN for code in column]
    size = sum(code >= DOWN for code in column) + 1
    return cards[:size], sum(cards[size:])


def _rivals(cards: int) -> int:
    black = (cards & SUIT) << 48 | cards >> 48
    return black | (cards & SUIT << 16) << 16 | (cards & SUIT << 32) >> 16


def _other_colour(cards: int) -> int:
    """Clubs change places with diamonds, and hearts with spades."""
    return (cards & ODD) << 16 | cards >> 16 & ODD


def _lowest_missing(cards: int) -> int:
    """In each suit, the lowest rank that is not there. Rank 0 must be there, as `_below` puts it.

    Adding 1 to a suit's bits carries through its unbroken run of low ranks, and sets the next:
    0b1011 + 1 is 0b1100, whose only new bit is 0b0100. Ranks stop at 13, so no carry leaves a suit.
    """
    return (cards + FLOOR) & ~cards


def _below(cards: int) -> int:
    """Every rank under one card of each suit, down to rank 0: 0b1000 - 1 is 0b0111."""
    return cards - FLOOR


_SPLIT = Cache(_split)


def is_deadlocked(draw: int, node: Node) -> bool:
    """Make every move that might ever be possible, as if none could spoil another."""
    columns, wants, talon, (turned, _, _) = node
    heaps, riding, showing = [], 0, 0
    for column in filter(None, columns):
        heap, riders = _SPLIT[column]
        heaps.append(heap[:])
        riding, showing = riding | riders, showing | heap[-1]
    up = _below(sum([1 << want for want in wants]))
    free = up | riding  # the cards that have left the talon, or their heap
    while heaps:
        before, showing = (free, up), showing | free
        beside, stuck = _rivals(showing), riding & ~up
        rivalled = _rivals(stuck)
        # A card cannot go up while it holds a stuck card that its rival cannot take.
        pinned = _other_colour(stuck | rivalled) << 1 & ~beside
        pinned |= _other_colour(stuck & rivalled) << 1
        wanted = _lowest_missing(up | free & ~pinned)
        up = _below(wanted)
        movable = wanted & ~pinned | _other_colour(showing & beside) >> 1
        movable |= _other_colour(showing | beside) >> 1 & ~rivalled
        movable |= KINGS if len(heaps) < len(columns) else 0
        for heap in heaps:
            while heap and heap[-1] & movable:
                free |= heap.pop()
                showing |= heap[-1] if heap else 0
        heaps, movable, taken = list(filter(None, heaps)), movable & ~free, 0
        for place, code in enumerate(talon, 1):
            if movable >> code & 1 and (
                place % draw <= taken  # it can come to the top in a later pass
                or (place >= turned and not (place - turned) % draw)  # or in this one
                or place == len(talon)
                or free >> talon[place] & 1  # or the card on it can be played
            ):
                free |= 1 << code
            taken += free >> code & 1
        if (free, up) == before:
            return True
    return False
