"""Names for the piles and cards of a `Patience`, in prompts and in marks on the board."""

from __future__ import annotations

from collections.abc import Iterable

from cards.core.move import Carry, Discard, Move
from cards.core.words import listing
from cards.lessons.generated.examples import cards_of
from cards.more_games.patience.definition import PileSlot
from cards.more_games.patience.rules import Patience


def group_name(slot: PileSlot) -> str:
    """The name of the piles that this one is among: "the fans"."""
    return f"the {slot.group.name.replace('_', ' ').strip()}"


def group_names(slots: Iterable[PileSlot], last: str = "or") -> str:
    return listing(dict.fromkeys(map(group_name, slots)), last)


def destinations(slots: Iterable[PileSlot]) -> str:
    """Where a card may go: "one of the fans or the waste"."""
    names = (
        f"one of {name}" if name.endswith("s") and not slot.group.is_single else name
        for slot in slots
        for name in [group_name(slot)]
    )
    return listing(dict.fromkeys(names), "or")


def marks_for(state: Patience, move: Move) -> tuple[str, ...]:
    """Marks that ring the cards of a move, or the space to which it goes."""
    if isinstance(move, Carry):
        places = [str(move.source), str(move.target)]
    else:
        places = (
            [str(p.slot.place) for p in state.chosen(move)] if isinstance(move, Discard) else []
        )
    cards = cards_of(state, move)
    rings = [f"{card} in {place}" for card, place in zip(cards, places, strict=False)]
    return (*rings, *places[len(cards) :])
