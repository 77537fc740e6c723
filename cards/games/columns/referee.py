"""The rule checks of the column games. Each says nothing, or raises IllegalMove."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from cards.core.card import ACE, KING, SUIT_NAMES, Card, Pile, card_of, rank_name
from cards.core.errors import IllegalMove
from cards.core.move import Carry, Move, Place
from cards.core.words import count, listing

if TYPE_CHECKING:
    from cards.games.columns.machine import Columns


def fits(card: Card, parent: Card) -> bool:
    return card.rank + 1 == parent.rank and card.red != parent.red


def check_stock(state: Columns, move: Move) -> None:
    recipe, name = state.recipe, str(move)
    rule = {"row": "round-deal", "waste": "waste", "no": "deal"}[recipe.stock]
    if name not in ("deal", "redeal"):
        raise IllegalMove("packing", f"{name} is not a move of {state.title}")
    if name == "deal" and not state.stock:
        then = "turn the waste over with redeal" if state.can_redeal else "there is no redeal"
        raise IllegalMove(rule, f"The stock is empty: {then}")
    if name == "redeal" and not state.can_redeal:
        if recipe.passes == 1:
            raise IllegalMove(rule, f"{state.title} has no redeal")
        if state.stock:
            raise IllegalMove(rule, f"The stock still has {count(len(state.stock), 'card')}")
        raise IllegalMove(rule, "No redeal is left" if state.waste else "The waste is empty")


def lift(state: Columns, source: Place, size: int = 1) -> Pile:
    """The cards that a player may pick up from `source`, innermost first."""
    if not isinstance(size, int) or size < 1:
        raise IllegalMove("packing", "A move takes at least one card")
    if isinstance(source, int):
        return _lift_from_column(state, source, size)
    if source == "W" and state.recipe.stock == "waste":
        if not state.waste or size > 1:
            cause = "Only the top card of the waste moves" if state.waste else "The waste is empty"
            raise IllegalMove("waste", cause)
        return state.waste[-1:]
    if source == "R" and state.recipe.waiving:
        if size > len(state.reserve):
            raise IllegalMove("waiving", f"The reserve holds {count(len(state.reserve), 'card')}")
        return state.reserve[-size:]
    if source.startswith("F"):
        top = next((top for top in state.tops if top == source[1:]), None)
        if not state.recipe.back:
            what = top.label if top else "A card"
            raise IllegalMove("foundations", f"{what} cannot come back from a foundation")
        if not top or size > 1:
            raise IllegalMove("foundations", "Name the top card of one foundation, as in F7H>3")
        return (top,)
    raise _no_such_place(state, source)


def check_carry(state: Columns, move: Carry) -> Pile:
    """The cards that the move carries."""
    cards = lift(state, move.source, move.count)
    if move.target == "F":
        _check_foundation(state, move, cards)
    elif move.target == "R" and state.recipe.waiving:
        _check_waiving(state, move, cards)
    elif isinstance(move.target, int):
        _check_packing(state, move, cards, _column(state, move.target))
    elif move.target == "W" and state.recipe.stock == "waste":
        raise IllegalMove(
            "waste", f"{cards[0].label} cannot go there: only the stock feeds the waste"
        )
    else:
        raise _no_such_place(state, move.target)
    return cards


def _no_such_place(state: Columns, place: Place) -> IllegalMove:
    name = {"W": "waste", "R": "reserve"}.get(str(place), f"column {place}")
    return IllegalMove("deal", f"{state.title} has no {name}")


def _column(state: Columns, number: int) -> Pile:
    if not 1 <= number <= len(state.columns):
        raise _no_such_place(state, number)
    return state.columns[number - 1]


def _lift_from_column(state: Columns, number: int, size: int) -> Pile:
    column = _column(state, number)
    if size > len(column):
        holds = f"has only {count(len(column), 'card')}" if column else "is empty"
        raise IllegalMove("packing", f"Column {number} {holds}")
    if size > len(column) - state.face_down[number - 1]:
        raise IllegalMove("packing", f"The face-down cards in column {number} cannot move")
    cards = column[-size:]
    if size > 1 and state.recipe.groups == "single":
        raise IllegalMove("packing", f"{cards[0].label} is covered: cards move one at a time")
    if state.recipe.groups == "run":
        for parent, card in pairwise(cards):
            if not fits(card, parent):
                cause = f"{card.label} on {parent.label} breaks the run"
                raise IllegalMove("packing", f"{cards[0].label} cannot move: {cause}")
    return cards


def _check_packing(state: Columns, move: Carry, cards: Pile, column: Pile) -> None:
    card = cards[0]
    if move.source == move.target:
        raise IllegalMove("packing", f"{card.label} is in column {move.source} already")
    if move.source == "R" and cards != state.reserve:
        raise IllegalMove("waiving", f"{listing(state.reserve)} must leave the reserve together")
    if not column:
        if state.recipe.spaces == "king" and card.rank != KING:
            raise IllegalMove("spaces", f"{card.label} cannot fill a space: only a King can")
        return
    parent = column[-1]
    if fits(card, parent):
        return
    if card.rank + 1 == parent.rank:
        cause = f"both are {card.colour}"
    elif card.rank == KING:
        cause = "no card ranks above a King, so it can move only to a space"
    else:
        cause = f"it needs a {'black' if card.red else 'red'} {rank_name(card.rank + 1)}"
    raise IllegalMove("packing", f"{card.label} cannot go on {parent.label}: {cause}")


def _check_foundation(state: Columns, move: Carry, cards: Pile) -> None:
    card = cards[0]
    if str(move.source).startswith("F"):
        raise IllegalMove("foundations", f"{card.label} is on a foundation already")
    if len(cards) > 1:
        cause = f"it is covered by {cards[1].label}, and cards go up one at a time"
    elif card.rank - 1 in state.heights(card.suit):
        return
    else:
        ranks = sorted({height + ACE for height in state.heights(card.suit) if height < KING})
        wanted = listing((card_of(rank, card.suit) for rank in ranks), "or")
        cause = f"{SUIT_NAMES[card.suit]} need {wanted} next"
    raise IllegalMove("foundations", f"{card.label} cannot go to a foundation: {cause}")


def _check_waiving(state: Columns, move: Carry, cards: Pile) -> None:
    if state.stock:
        cause = "the stock must be dealt first"
    elif state.reserve:
        cause = f"the reserve already holds {listing(state.reserve)}"
    elif not isinstance(move.source, int):
        cause = "only cards from a column can"
    else:
        return
    raise IllegalMove("waiving", f"{cards[0].label} cannot be waived: {cause}")
