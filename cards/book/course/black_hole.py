"""The last two exercises of "Write a search": a key for Black Hole, and an honest interval."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import product
from numbers import Real
from typing import NamedTuple

from cards.book.course.marking import CodeExercise, Submission, WrongSubmission
from cards.coach.results import wilson
from cards.core.card import Card, Cards, card_of

RANKS = 1, 2, 3, 12, 13  # with both ends, and a Queen that could be mistaken for an Ace and a 2
CLOSE = 0.001  # between two ends of an interval


class BlackHole(NamedTuple):
    piles: tuple[Cards, ...]
    hole: Card
    ranks: int = 13


def key(state: BlackHole) -> Hashable:
    return tuple(sorted(map(_ranks, state.piles))), state.hole.rank


@cache
def _ranks(pile: Cards) -> tuple[int, ...]:
    return tuple(card.rank for card in pile)


def bounds(won: int, lost: int, undecided: int) -> tuple[float, float]:
    deals = won + lost + undecided
    return wilson(won, deals)[0], wilson(won + undecided, deals)[1]


def _can_be_won(piles: tuple[Cards, ...], hole: Card) -> bool:
    return not any(piles) or any(
        _can_be_won((*piles[:n], pile[:-1], *piles[n + 1 :]), pile[-1])
        for n, pile in enumerate(piles)
        if pile and (pile[-1].rank - hole.rank) % 13 in (1, 12)
    )


def _endings(suits: str) -> Iterator[BlackHole]:
    """Those of up to three cards, fewest first. `suits` are the hole's and then the cards'."""
    for sizes in ((1, 0, 0), (2, 0, 0), (1, 1, 0), (3, 0, 0), (2, 1, 0), (1, 1, 1)):
        for ranks in product(RANKS, repeat=sum(sizes) + 1):
            hole, *rest = map(card_of, ranks, suits)
            yield BlackHole(tuple(tuple(rest.pop() for _ in range(n)) for n in sizes), hole)


def _check_key(answer: Submission) -> None:
    def key_of(state: BlackHole) -> Hashable:
        given: Hashable = answer.ask(state)
        try:
            hash(given)
        except TypeError:
            raise answer.wrong(f"gives {given!r}, which cannot go in a set: use tuples.") from None
        return given

    firsts: dict[Hashable, BlackHole] = {}
    for state in _endings("SHDC"):
        first = firsts.setdefault(given := key_of(state), state)
        if (wins := _can_be_won(*state[:2])) != _can_be_won(*first[:2]):
            won, lost = (state, first) if wins else (first, state)
            raise WrongSubmission(
                f"These have one key, {given!r}, but only the first can be won:\n{won}\n{lost}"
            )
    for state, other_suits in zip(_endings("SHDC"), _endings("DCSH"), strict=True):
        given, turned = key_of(state), state._replace(piles=state.piles[::-1])
        for twin, how in ((other_suits, "their suits"), (turned, "the order of their piles")):
            if key_of(twin) != given:
                raise WrongSubmission(
                    f"These differ only in {how}, but have two keys:\n{state}\n{twin}"
                )


def _check_bounds(answer: Submission) -> None:
    for tally in [
        (1, 1, 1),
        *sorted(product(range(3), repeat=3), key=sum)[1:],
        (70, 10, 20),
        (800, 150, 50),
    ]:
        given, (won, _, undecided) = answer.ask(*tally), tally
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        if not is_pair or not all(isinstance(end, Real) for end in given):
            raise answer.wrong(f"gives {given!r}, and should give two numbers: low, high.")
        cases = ("low", "lost", won), ("high", "won", won + undecided)
        for end, wanted, (which, fate, wins) in zip(given, bounds(*tally), cases, strict=True):
            if not abs(end - wanted) < CLOSE:
                raise answer.wrong(
                    f"has {end:.3f} for its {which} end, and should have {wanted:.3f}: if every "
                    f"undecided deal were {fate}, the wins would be {wins} of {sum(tally)}."
                )


TASKS: dict[str, CodeExercise] = {"key": (_check_key, key), "bounds": (_check_bounds, bounds)}
