"""A proof that a Klondike is lost: its heaps cannot be dug out in any order.

A *heap* is a column up to its first face-up card. The rules are relaxed until nothing but the heaps
is left to search: any card of the stock may be borrowed and put back, and cards go to and from the
foundations freely. What still holds is that each card on the table needs a parent to itself.
Like `deadlock`, it is for one pack, spaces for Kings, and columns whose face-up cards form one run.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable

from cards.coach.games.cisco import DOWN
from cards.coach.model import RANK
from cards.core.card import ACE, KING

Heaps = frozenset[bytes]

SUITS_BY_COLOUR = (0, 3), (1, 2)
FACE_UP = bytes(code % DOWN for code in range(256))
MAX_SEARCH = 100  # new positions for one question, so that the solver can be stopped promptly
MAX_KNOWN = 100_000


class HeapSearch:
    """Answers for one deal. A search that was cut short goes on at the next question."""

    def __init__(self, columns: int, stock: Collection[int]) -> None:
        self._columns, self._stock = columns, stock
        self._known: dict[Heaps, bool] = {frozenset(): True}

    def is_hopeless(self, heaps: Iterable[bytes]) -> bool:
        limit = min(len(self._known) + MAX_SEARCH, MAX_KNOWN)
        return not self._may_clear(_to_dig(heap.translate(FACE_UP) for heap in heaps), limit)

    def _may_clear(self, heaps: Heaps, limit: int) -> bool:
        if heaps not in self._known and len(self._known) < limit:
            found = any(
                self._may_clear(heaps - {heap} | _to_dig([heap[:-1]]), limit)
                for heap in sorted(heaps)  # a set's order varies from run to run
                if self._has_room(heaps, heap[-1])
            )
            if not found or len(self._known) < limit:
                self._known[heaps] = found
        return self._known.get(heaps, True)

    def _has_room(self, heaps: Heaps, leaving: int) -> bool:
        """Whether a heap's top card, and every card that has left a heap already, has a place."""
        heaped, tops = set(b"".join(heaps)) - {leaving}, {heap[-1] for heap in heaps}

        def fits(rank: int, children: list[int], held: frozenset[int]) -> bool:
            """Place the cards from `rank` up.

            `children` counts the cards of each colour that need a parent of this rank. A suit is
            `held` once one of its cards stays down, since no higher one can then go up.
            """
            if rank > KING:
                return sum(children) <= self._columns - len(heaps)
            placed = []
            for suits, needed in zip(SUITS_BY_COLOUR, reversed(children), strict=True):
                on_table = in_stock = 0
                for suit in suits:
                    if (card := 16 * suit + rank) in heaped:
                        held, needed = held | {suit}, needed - (card in tops)
                    elif suit in held and card in self._stock:
                        in_stock += 1
                    elif suit in held:
                        on_table += 1
                if needed > on_table + in_stock:  # a card that could go up must stay as a parent
                    return any(fits(rank, children, held | {s}) for s in suits if s not in held)
                placed.append(max(needed, on_table))
            return fits(rank + 1, placed, held)

        return fits(ACE, [0, 0], frozenset())


def _to_dig(heaps: Iterable[bytes]) -> Heaps:
    """A King alone in a column is like one that has been moved to a space."""
    return frozenset(heap for heap in heaps if len(heap) > 1 or (heap and heap[0] & RANK != KING))
