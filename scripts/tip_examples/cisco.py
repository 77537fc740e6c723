"""The claims for the tips of Cisco. Each function is named after its tip's id."""

from __future__ import annotations

from collections.abc import Sequence

from cards.core.card import KING, UNKNOWN, Card
from cards.core.move import Action, Carry, Move
from cards.core.words import count
from cards.games.cisco.rules import Cisco, fits
from scripts.tip_examples import ExampleText

LOW = 3


def low(seen: Cisco, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Two packets want one card. One lies on a low card, which the other's move leaves buried."""
    match good, bad:
        case [Carry(_, int()) as dig, Carry(_, "F") as up], [Carry() as other]:
            if other.target != dig.target or not up.source == dig.source != other.source:
                return None
        case _:
            return None
    wanted, idle, spoilt = _under(seen, dig), _under(seen, other), seen.step(other)
    if not (0 < wanted.rank <= LOW < idle.rank < KING and seen.column(dig.target)):
        return None
    mine, rival, parent = _head(seen, dig), _head(seen, other), _parent(seen, dig)
    has_twin = seen.column(dig.source).count(mine) > 1
    if has_twin or seen.goes_up(idle) or _gains(seen) or _homes(spoilt, dig):
        return None
    return ExampleText(
        f"{_at(mine, dig.source)} and {_at(rival, other.source)} both fit on "
        f"{_at(parent, dig.target)}. Which should have it?",
        f"{mine.label} takes it. That uncovers {wanted.label}, which goes to a foundation.",
        f"{rival.label} takes it, and uncovers only {idle.label}. Now {mine.label} has nowhere "
        f"to go, and {wanted.label} stays under it.",
        (f"{mine} in {dig.source}", f"{rival} in {other.source}", f"{parent} in {dig.target}"),
    )


def timing(seen: Cisco, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """A packet leaves a wrong card for a right one, the only one, which a deal would cover."""
    match good, bad:
        case [Carry(_, int()) as mend, Action("deal")], [Action("deal")] if seen.deals_left > 1:
            card, under = _head(seen, mend), _under(seen, mend)
        case _:
            return None
    if not under.rank or fits(card, under) or not seen.column(mend.target):
        return None
    if _homes(seen, mend) > 1 or _gains(seen):
        return None
    parent = _parent(seen, mend)
    return ExampleText(
        "No move turns a card or sends one to a foundation. Is it time to deal?",
        f"Not quite. {_at(card, mend.source)} lies on {under.label}, where it does not belong. "
        f"Move it to {_at(parent, mend.target)}, and then deal: {under.label} is under just one "
        "card.",
        f"Deal at once, and a new card covers {_at(parent, mend.target)}. "
        f"{_at(card, mend.source)} has missed that chance, and {under.label} is under "
        f"{count(mend.count + 1, 'card')}.",
    )


def short(seen: Cisco, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """A low card that the last deal would cover gets out of its way."""
    match good, bad:
        case [Carry(_, 10) as move, Action("deal")], [Action("deal")] if seen.deals_left == 1:
            card, column = seen.column(move.source)[-1], seen.column(10)
        case _:
            return None
    if not column or not card.rank <= LOW < column[-1].rank or _gains(seen):
        return None
    carried = f", and brings {card.label} with it" if move.count > 1 else ""
    return ExampleText(
        "Only the last deal is left. Which card would you like to keep clear of it?",
        f"{_at(_head(seen, move), move.source)} goes to column 10{carried}. The deal stops at "
        f"column 9, so {card.label} stays exposed.",
        f"Deal at once, and {_at(card, move.source)} is covered. The one safe place is spent on "
        f"{column[-1].label}.",
    )


def king(seen: Cisco, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Two Kings want the only space. Each would turn a card, but one lies on more of them."""
    match good, bad:
        case [Carry(int(one), int(space)) as best], [Carry(int(two), target) as other]:
            if target != space or seen.column(space) or seen.columns.count(()) > 1:
                return None
        case _:
            return None
    mine, rival = _head(seen, best), _head(seen, other)
    more, fewer = seen.face_down[one - 1], seen.face_down[two - 1]
    if mine == rival or more < fewer + 3 or not (_turns(seen, best) and _turns(seen, other)):
        return None
    return ExampleText(
        f"Column {space} is the only space. Should {_at(mine, one)} have it, or {_at(rival, two)}?",
        f"{mine.label} lies on {count(more, 'hidden card')}. It takes the space, the first of "
        "them turns up, and you can start on the rest.",
        f"{rival.label} turns a card too, but it lay on only {fewer}. The space is gone, and "
        f"{mine.label} shuts in all {more} until you can make another.",
        (f"{mine} in {one}", f"{rival} in {two}"),
    )


def chains(seen: Cisco, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """No single move gains. One uncovers the card that a second needs, and the second turns one."""
    match good, bad:
        case [Carry(_, int()) as first, Carry(_, int()) as second], [Action("deal")]:
            if second.target != first.source or second.source == first.target:
                return None
        case _:
            return None
    link = _under(seen, first)
    if not (link.rank and seen.column(first.target) and _turns(seen, second)) or _gains(seen):
        return None
    card, blocker = _head(seen, second), _head(seen, first)
    return ExampleText(
        f"No single move turns a card. Can you turn the one under {_at(card, second.source)}?",
        f"Work backwards. {card.label} could go on {_at(link, first.source)}, but "
        f"{blocker.label} is in the way. So {blocker.label} goes on "
        f"{_at(_parent(seen, first), first.target)}, {card.label} crosses, and a card turns up.",
        f"Judge each move by itself, and you find nothing and deal. No card has turned, and "
        f"{_at(link, first.source)} is buried deeper than before.",
        (f"{card} in {second.source}",),
    )


def _at(card: Card, column: object) -> str:
    return f"{card.label} in column {column}"


def _head(seen: Cisco, move: Carry) -> Card:
    return seen.column(move.source)[-move.count]


def _parent(seen: Cisco, move: Carry) -> Card:
    return seen.column(move.target)[-1]


def _under(seen: Cisco, move: Carry) -> Card:
    """The card that a move uncovers. Its rank is 0 if it is hidden, or if there is none."""
    rest = seen.column(move.source)[: -move.count]
    return rest[-1] if rest else UNKNOWN


def _turns(seen: Cisco, move: Carry) -> bool:
    return len(seen.column(move.source)) > move.count and not _under(seen, move).rank


def _carries(seen: Cisco) -> list[Carry]:
    return [move for move in seen.legal_moves() if isinstance(move, Carry)]


def _gains(seen: Cisco) -> bool:
    return any(move.target == "F" or _turns(seen, move) for move in _carries(seen))


def _homes(seen: Cisco, move: Carry) -> int:
    """How many places would take this move's packet."""
    return sum((m.source, m.count) == (move.source, move.count) for m in _carries(seen))
