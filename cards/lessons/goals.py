"""Goals for exercises. Each looks only at the position, so any way of reaching it passes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from cards.core.card import SUITS, Pile
from cards.core.state import State, Status
from cards.core.text import read_card
from cards.core.words import listing
from cards.games import Columns, Crescent, CrissCross


@dataclass(frozen=True)
class Goal:
    """A test of a position. `wanted` completes "The goal is that ..."."""

    wanted: str
    test: Callable[[State], object]

    def __call__(self, state: State) -> bool:
        return bool(self.test(state))

    def __and__(self, other: Goal) -> Goal:
        return Goal(f"{self.wanted} and {other.wanted}", lambda s: self(s) and other(s))

    def __or__(self, other: Goal) -> Goal:
        return Goal(f"{self.wanted} or {other.wanted}", lambda s: self(s) or other(s))


def _piles(state: State) -> tuple[Pile, ...]:
    """The face-up cards of each column or pile."""
    seen = state.visible()
    if isinstance(seen, Columns | Crescent):
        return seen.columns if isinstance(seen, Columns) else seen.piles
    raise ValueError(f"{state.title} has no piles, so this goal does not suit it")


def _built(state: State, card: str) -> int:
    """How many copies of a card are on the foundations."""
    known = read_card(card)
    if isinstance(state, Columns):
        return sum(height >= known.rank for height in state.heights(known.suit))
    if isinstance(state, Crescent):
        suit = SUITS.index(known.suit)
        return (state.up[suit] >= known.rank) + (state.down[suit] <= known.rank)
    raise ValueError(f"{state.title} has no foundations, so this goal does not suit it")


won = Goal("the game is won", lambda state: state.status == Status.WON)


def on_foundation(card: str, copies: int = 1) -> Goal:
    label = read_card(card).label
    wanted = (
        f"{label} is on a foundation" if copies == 1 else f"{copies} of {label} are on foundations"
    )
    return Goal(wanted, lambda state: _built(state, card) >= copies)


def exposed(card: str) -> Goal:
    known = read_card(card)
    return Goal(f"{known.label} is exposed", lambda s: any(p[-1:] == (known,) for p in _piles(s)))


def heads_column(card: str) -> Goal:
    known = read_card(card)
    return Goal(
        f"{known.label} heads a column", lambda s: any(p[:1] == (known,) for p in _piles(s))
    )


def lies_on(card: str, *parents: str) -> Goal:
    """`card` lies directly on any one of `parents`."""
    known, under = read_card(card), [read_card(parent) for parent in parents]
    return Goal(
        f"{known.label} lies on {listing(under, 'or')}",
        lambda s: any(a in under and b == known for pile in _piles(s) for a, b in pairwise(pile)),
    )


def discarded(*cards: str) -> Goal:
    """In Criss Cross."""
    known = [read_card(card) for card in cards]
    return Goal(
        f"{listing(known)} {'is' if len(known) == 1 else 'are'} discarded",
        lambda s: isinstance(s, CrissCross) and set(known) <= {*s.waste, *s.history},
    )


def has(wanted: str, **values: object) -> Goal:
    """The state's attributes have these values: `has("phase 2 has begun", phase=2)`."""
    return Goal(wanted, lambda s: all(getattr(s, name) == value for name, value in values.items()))
