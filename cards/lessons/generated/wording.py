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


def group_names(slots: Iterable[PileSlot]) -> str:
    return listing(dict.fromkeys(map(group_name, slots)), "or")


def destinations(slots: Iterable[PileSlot], source: PileSlot | None = None) -> str:
    """Where a card may go from `source`: "another of the fans or the waste"."""
    return listing(dict.fromkeys(_one_of(slot, source) for slot in slots), "or")


def _one_of(slot: PileSlot, source: PileSlot | None) -> str:
    name, is_another = group_name(slot), source and source.group is slot.group
    if slot.group.is_single:
        return name
    if name.endswith("s") and not name.endswith("ss"):  # a plural, unlike "the cross"
        return f"{'another' if is_another else 'one'} of {name}"
    return f"{'another' if is_another else 'a'} pile of {name}"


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


def clue_for(state: Patience, move: Move) -> str:
    """A clue to a first move. It is read after a wrong one, so it says which position it means."""
    cards = cards_of(state, move)[: 1 if isinstance(move, Carry) else None]
    return f"At the start, look at {listing(cards)}." if cards else ""
