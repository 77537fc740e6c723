"""Goals for exercises. Each looks only at the position, so any way of reaching it passes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from cards.core.card import Cards
from cards.core.state import State, Status
from cards.core.text.positions import read_card
from cards.core.words import listing


@dataclass(frozen=True)
class Goal:
    """A test of a position. `wanted` completes "The goal is that ..."."""

    wanted: str
    test: Callable[[State], object]
    asks: str = ""  # the same, in a form that never changes: students' answers are kept under it
    cards: Cards = ()  # that it names, if either twin would do

    def __call__(self, state: State) -> bool:
        return bool(self.test(state))

    def __and__(self, other: Goal) -> Goal:
        return self._joined("and", other, lambda s: self(s) and other(s))

    def __or__(self, other: Goal) -> Goal:
        return self._joined("or", other, lambda s: self(s) or other(s))

    def _joined(self, word: str, other: Goal, test: Callable[[State], object]) -> Goal:
        asks = self.asks and other.asks and f"{word}{sorted((self.asks, other.asks))}"
        return Goal(f"{self.wanted} {word} {other.wanted}", test, asks, self.cards + other.cards)


def _piles(state: State) -> tuple[Cards, ...]:
    """Each column or pile, as the player sees it."""
    return state.visible().piles_in_play()


__all__ = ["Goal", "discarded", "exposed", "has", "heads_column", "lies_on", "on_foundation", "won"]
won = Goal("the game is won", lambda state: state.status == Status.WON, "won")


def on_foundation(card: str, copies: int = 1) -> Goal:
    known = read_card(card)
    label = known.label
    wanted = (
        f"{label} is on a foundation" if copies == 1 else f"{copies} of {label} are on foundations"
    )
    return Goal(
        wanted,
        lambda state: state.cards_out().count(known) >= copies,
        f"up {known} {copies}",
        (known,) if copies == 1 else (),
    )


def exposed(card: str) -> Goal:
    known = read_card(card)
    return Goal(
        f"{known.label} is exposed",
        lambda s: any(p[-1:] == (known,) for p in _piles(s)),
        f"exposed {known}",
        (known,),
    )


def heads_column(card: str) -> Goal:
    known = read_card(card)
    return Goal(
        f"{known.label} heads a column",
        lambda s: any(p[:1] == (known,) for p in _piles(s)),
        f"heads {known}",
        (known,),
    )


def lies_on(card: str, *parents: str) -> Goal:
    """`card` lies directly on any one of `parents`."""
    known, under = read_card(card), [read_card(parent) for parent in parents]
    return Goal(
        f"{known.label} lies on {listing(under, 'or')}",
        lambda s: any(a in under and b == known for pile in _piles(s) for a, b in pairwise(pile)),
        f"{known} on {' '.join(sorted(under))}",
        (known, *under),
    )


def discarded(*cards: str) -> Goal:
    known = [read_card(card) for card in cards]
    return Goal(
        f"{listing(known)} {'is' if len(known) == 1 else 'are'} discarded",
        lambda s: set(known) <= set(s.cards_out()),
        f"discarded {' '.join(sorted(known))}",
        tuple(known),
    )


def has(wanted: str, **values: object) -> Goal:
    """The state's attributes have these values: `has("phase 2 has begun", phase=2)`."""
    return Goal(
        wanted,
        lambda s: all(getattr(s, name) == value for name, value in values.items()),
        f"has {sorted((name, str(value)) for name, value in values.items())}",
    )
