"""Goals for exercises. Each looks only at the position, so any way of reaching it passes.

`won` is the goal of winning the game. The functions here make other goals.

Example:
    >>> goal = cards.goals.on_foundation("AS")
    >>> state = cards.sketch("game: cisco\\n1: AS")
    >>> goal(state), goal(state.step("1>F"))
    (False, True)
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from cards.core.card import Cards
from cards.core.state import State, Status
from cards.core.text.positions import read_card
from cards.core.words import listing

__all__ = ["Goal", "discarded", "exposed", "has", "heads_column", "lies_on", "on_foundation", "won"]


@dataclass(frozen=True)
class Goal:
    """A test of a position, with words that describe it. `goals.won` is the goal of winning.

    Call a goal with a state to test it. Combine goals with `&` and `|`.

    Args:
        wanted: Words that complete the sentence "The goal is that ...".
        test: A function that takes a state, and returns a true value if the goal is met.
        key: What the goal tests, in a form that never changes. Students' answers are stored under
            it. Leave it empty for a goal of your own.
        cards: The cards that the goal names, where either twin would meet it. `Exercise` uses them
            to warn that the wrong twin could solve an exercise.

    Example:
        >>> dealt = cards.goals.Goal("the stock is empty", lambda state: not state.stock)
        >>> either = dealt | cards.goals.won
        >>> either.wanted
        'the stock is empty or the game is won'
        >>> either(cards.deal("cisco", 7))
        False
    """

    wanted: str
    test: Callable[[State], object]
    key: str = ""
    cards: Cards = ()

    def __call__(self, state: State) -> bool:
        return bool(self.test(state))

    def __and__(self, other: Goal) -> Goal:
        return self._combine("and", other, lambda s: self(s) and other(s))

    def __or__(self, other: Goal) -> Goal:
        return self._combine("or", other, lambda s: self(s) or other(s))

    def _combine(self, word: str, other: Goal, test: Callable[[State], object]) -> Goal:
        key = self.key and other.key and f"{word}{sorted((self.key, other.key))}"
        return Goal(f"{self.wanted} {word} {other.wanted}", test, key, self.cards + other.cards)


def _piles(state: State) -> tuple[Cards, ...]:
    """Return each column or pile as the player sees it, with hidden cards as `??`."""
    return state.visible().piles_in_play()


won = Goal("the game is won", lambda state: state.status == Status.WON, "won")


def on_foundation(card: str, copies: int = 1) -> Goal:
    """Make the goal that a card is on a foundation.

    Args:
        card: A card, such as "AS".
        copies: How many copies of it must be there, in a game with more than one pack.

    Raises:
        ParseError: A card cannot be read.

    Example:
        >>> state = cards.sketch("game: cisco\\n1: AS")
        >>> goal = cards.goals.on_foundation("AS")
        >>> goal(state), goal(state.step("1>F"))
        (False, True)
    """
    parsed = read_card(card)
    label = parsed.label
    wanted = (
        f"{label} is on a foundation" if copies == 1 else f"{copies} of {label} are on foundations"
    )
    return Goal(
        wanted,
        lambda state: state.cards_out().count(parsed) >= copies,
        f"up {parsed} {copies}",
        (parsed,) if copies == 1 else (),
    )


def exposed(card: str) -> Goal:
    """Make the goal that a card is in a column or pile with nothing on it.

    Args:
        card: A card, such as "AS". With two packs, either copy meets the goal.

    Raises:
        ParseError: A card cannot be read.

    Example:
        >>> state = cards.sketch("game: cisco\\n1: AS 8H\\n2: 9C")
        >>> goal = cards.goals.exposed("AS")
        >>> goal(state), goal(state.step("1>2"))
        (False, True)
    """
    parsed = read_card(card)
    return Goal(
        f"{parsed.label} is exposed",
        lambda s: any(p[-1:] == (parsed,) for p in _piles(s)),
        f"exposed {parsed}",
        (parsed,),
    )


def heads_column(card: str) -> Goal:
    """Make the goal that a card is face up in a column with nothing under it.

    Args:
        card: A card, such as "AS". With two packs, either copy meets the goal.

    Raises:
        ParseError: A card cannot be read.

    Example:
        >>> state = cards.sketch("game: cisco\\n1: 4H KS\\n2:")
        >>> goal = cards.goals.heads_column("KS")
        >>> goal(state), goal(state.step("1>2"))
        (False, True)
    """
    parsed = read_card(card)
    return Goal(
        f"{parsed.label} heads a column",
        lambda s: any(p[:1] == (parsed,) for p in _piles(s)),
        f"heads {parsed}",
        (parsed,),
    )


def lies_on(card: str, *parents: str) -> Goal:
    """Make the goal that a card lies directly on another, in a column or pile.

    Args:
        card: A card, such as "AS". With two packs, either copy meets the goal.
        *parents: The cards that it may lie on. Any one of them will do.

    Raises:
        ParseError: A card cannot be read.

    Example:
        >>> cards.goals.lies_on("8H", "9C", "9S").wanted
        '8♥ lies on 9♣ or 9♠'
    """
    parsed, under = read_card(card), [read_card(parent) for parent in parents]
    return Goal(
        f"{parsed.label} lies on {listing(under, 'or')}",
        lambda s: any(a in under and b == parsed for pile in _piles(s) for a, b in pairwise(pile)),
        f"{parsed} on {' '.join(sorted(under))}",
        (parsed, *under),
    )


def discarded(*cards: str) -> Goal:
    """Make the goal that some cards have all left play, as pairs do in Criss Cross.

    Args:
        *cards: The cards, such as "7S".

    Raises:
        ParseError: A card cannot be read.

    Example:
        >>> cards.goals.discarded("7S", "7H").wanted
        '7♠ and 7♥ are discarded'
    """
    parsed = [read_card(card) for card in cards]
    return Goal(
        f"{listing(parsed)} {'is' if len(parsed) == 1 else 'are'} discarded",
        lambda s: set(parsed) <= set(s.cards_out()),
        f"discarded {' '.join(sorted(parsed))}",
        tuple(parsed),
    )


def has(wanted: str, **values: object) -> Goal:
    """Make the goal that some attributes of the state have given values.

    Args:
        wanted: Words that complete the sentence "The goal is that ...".
        **values: The value that each attribute must have.

    Example:
        >>> state = cards.deal("crescent", 7)
        >>> goal = cards.goals.has("two rotations are left", rotations=2)
        >>> goal(state), goal(state.step("rotate"))
        (False, True)
    """
    return Goal(
        wanted,
        lambda s: all(getattr(s, name) == value for name, value in values.items()),
        f"has {sorted((name, str(value)) for name, value in values.items())}",
    )
