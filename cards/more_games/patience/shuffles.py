"""Shuffles during play. Saved games depend on their order, so nothing here may change."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from cards.core.card import Card, Cards, hide
from cards.core.shuffle import shuffled

# In a game that shuffles, a position's counts end with a seed and the number of shuffles made.
SEED, MADE = -2, -1
UNKNOWN_SEED = -1  # in a position as the player sees it

# The shuffles made so far by the rule that is running. A position is frozen, so it cannot count.
in_this_rule: ContextVar[list[int]] = ContextVar("in_this_rule")


def shuffle(cards: Iterable[Card], seed: int, made: int) -> Cards:
    """The cards are sorted first, so the order in which they were gathered makes no difference."""
    pack = sorted(cards, key=lambda card: (card, card.pack))
    if len(pack) < 2:
        return tuple(pack)
    earlier = in_this_rule.get([])
    earlier.append(made + len(earlier))
    if seed == UNKNOWN_SEED:
        return hide(pack)
    return tuple([pack[at] for at in _order(seed, earlier[-1], len(pack))])


def seed_for_sample(seed: int) -> int:
    """A seed that is not the deal's, even if the player's seed happens to be the deal's number."""
    return _hashed(f"sample {seed}")


@lru_cache(maxsize=1024)
def _order(seed: int, made: int, size: int) -> tuple[Any, ...]:
    places: Any = range(size)
    return shuffled(places, _hashed(f"shuffle {made} of {seed}"))


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
