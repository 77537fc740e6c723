"""The claims for the tips of Crescent. Each function is named after its tip's id."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from cards.core.card import KING, SUIT_NAMES, Cards
from cards.core.move import Action, Carry, Move, Place
from cards.core.words import count, listing
from cards.games.crescent.rules import Crescent, neighbours
from scripts.tip_examples import ExampleText


def breaks(seen: Crescent, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Two cards can meet either way. Each way mends a break, but one is in the worst pile."""
    if not (meeting := _meeting(good, bad)):
        return None
    one, two = meeting
    worst, other = _pile(seen, one), _pile(seen, two)
    most, fewer = _breaks(worst), _breaks(other)
    is_worst = sum(_breaks(pile) >= most for pile in seen.piles) == 1
    if not (is_worst and most >= fewer + 2 and _breaks(worst[-2:]) and _breaks(other[-2:])):
        return None
    return ExampleText(
        f"{_at(seen, one)} and {_at(seen, two)} are neighbours. Which should move to the other?",
        f"Pile {one} has {count(most, 'break')}, more than any other. {worst[-1].label} leaves "
        f"it for {other[-1].label}, and it is down to {most - 1}.",
        f"{other[-1].label} mends a break too, but pile {two} had only {fewer}. Pile {one} keeps "
        f"all {most}, with another card on top of them.",
        _marks(seen, one, two),
    )


def piles(seen: Crescent, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Two cards can meet either way, and one way empties a pile."""
    if not (meeting := _meeting(good, bad)):
        return None
    one, two = meeting
    pile, last = _pile(seen, one), _pile(seen, two)
    if len(last) != 1 or not _breaks(pile[-2:]) or _can_build(seen, 1):
        return None
    places = sum(map(bool, seen.piles))
    return ExampleText(
        f"{_at(seen, one)} and {_at(seen, two)} are neighbours. Which should move to the other?",
        f"{pile[-1].label} goes on {last[0].label}, and uncovers {pile[-2].label}. You still "
        f"have {places} piles to land on.",
        f"{last[0].label} was the last card of pile {two}, so its move uncovers nothing. That "
        f"space can never be filled, and you are down to {places - 1} piles.",
        _marks(seen, one, two),
    )


def level(seen: Crescent, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """One card fits both foundations of its suit, with no twin at hand to even them up."""
    match good, bad:
        case [Carry(source, str(way))], [Carry(same, str(other))] if source == same:
            card = _pile(seen, source)[-1]
        case _:
            return None
    more, fewer = (KING - len(seen.foundation(w, card.suit)) for w in (way, other))
    if not more >= fewer + 3 > 4 or _can_build(seen.step(bad[0]), 1):
        return None
    return ExampleText(
        f"{_at(seen, source)} fits both foundations of {SUIT_NAMES[card.suit]}. Which should "
        "have it?",
        f"The one that builds {way} lacks {count(more, 'card')}, and the other only {fewer}. "
        f"{card.label} goes {way}, and the gap between them narrows to {more - fewer - 1}.",
        f"{card.label} goes {other}, to the foundation that was ahead already. The gap widens to "
        f"{more - fewer + 1}, and the one that builds {way} still lacks {count(more, 'card')}.",
        _marks(seen, source),
    )


def runs(seen: Crescent, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """A run crosses to another pile, and frees a card for a foundation. A rotation buries that."""
    match good, bad:
        case [Carry(source, int(target)) as pour, *again, Carry(same, str())], [Action()]:
            if len(again) < 2 or set(again) != {pour} or same != source:
                return None
        case _:
            return None
    *below, wanted = _pile(seen, source)[: -len(again) - 1]
    run = _pile(seen, source)[len(below) + 1 :][::-1]
    if not below or wanted.suit == run[0].suit or _can_build(seen, 2):
        return None
    return ExampleText(
        f"A foundation is waiting for {wanted.label}, which lies under {count(len(run), 'card')} "
        f"in pile {source}. Can you reach it?",
        f"{listing(run)} are a run. The first goes on {_at(seen, target)}, and each of the others "
        f"lands on the one before. Then {wanted.label} is free.",
        f"Moving {run[0].label} alone sends nothing to a foundation, so you give up and rotate. "
        f"That spends a rotation, and {wanted.label} is under {count(len(run) + 1, 'card')}.",
        (f"{wanted} in {source}",),
    )


def look(seen: Crescent, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """A move in one suit uncovers a landing place in another, and the third move builds."""
    match good, bad:
        case [Carry(one, int(to)), Carry(two, link), Carry(three, str())], [Carry() as idle]:
            if link != one or three != two or len({one, to, two}) < 3:
                return None
        case _:
            return None
    (landing, first), (wanted, second) = _pile(seen, one)[-2:], _pile(seen, two)[-2:]
    if len({first.suit, second.suit, wanted.suit}) < 3 or idle.source in (one, to):
        return None
    if _can_build(seen, 2) or _can_build(seen.step(idle), 2) or len(_pile(seen, idle.source)) < 2:
        return None
    return ExampleText(
        "No card can go to a foundation, now or after any one move. Can you get one there in "
        "three?",
        f"{_at(seen, one)} goes on {_at(seen, to)}, which seems to gain nothing. But it uncovers "
        f"{landing.label}, where {_at(seen, two)} can land, and that frees {wanted.label} for a "
        "foundation.",
        f"{_at(seen, idle.source)} goes on {_at(seen, idle.target)}, which looks just as good. "
        "But no card can reach a foundation in the two moves after it.",
    )


def _meeting(good: Sequence[Move], bad: Sequence[Move]) -> tuple[int, int] | None:
    """The two piles, if each line is one move, and the bad one is the good one reversed."""
    match good:
        case [Carry(int(one), int(two))] if list(bad) == [Carry(two, one)]:
            return one, two
    return None


def _pile(seen: Crescent, number: Place) -> Cards:
    return seen.piles[int(number) - 1]


def _at(seen: Crescent, number: Place) -> str:
    return f"{_pile(seen, number)[-1].label} in pile {number}"


def _marks(seen: Crescent, *numbers: Place) -> tuple[str, ...]:
    return tuple(f"{_pile(seen, number)[-1]} in {number}" for number in numbers)


def _breaks(pile: Cards) -> int:
    return sum(not neighbours(*pair) for pair in pairwise(pile))


def _can_build(seen: Crescent, moves: int) -> bool:
    """Whether a card can reach a foundation within so many moves, with no rotation."""
    return moves > 0 and any(
        isinstance(move.target, str) or _can_build(seen.step(move), moves - 1)
        for move in seen.legal_moves()
        if isinstance(move, Carry)
    )
