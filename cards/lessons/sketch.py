"""A whole position from the few cards that matter."""

from __future__ import annotations

from dataclasses import replace

from cards.core.card import PACK, Card, Pile, pack_at
from cards.core.errors import ParseError
from cards.core.shelf import read_fields
from cards.core.shuffle import shuffled
from cards.core.state import State
from cards.core.text import Fields
from cards.games import Columns, Crescent, CrissCross


def sketch(text: str) -> State:
    """Like `parse`, but the cards that are not named are supplied, always in the same way.

    They stand in for each `??`. Any left over go to the end of the stock; in Crescent, under the
    piles; in Criss Cross, to the history waste.
    """
    state = read_fields(Fields(text, partial=True))
    if isinstance(state, CrissCross):
        return _fill_grid(state)
    assert isinstance(state, Columns | Crescent)
    spare = list(PACK * (state.recipe.packs if isinstance(state, Columns) else 2))
    for card in state.all_cards():
        if card.rank:
            spare.remove(card)
    spare = [Card(card, pack_at(at)) for at, card in enumerate(shuffled(spare, 0))]
    if isinstance(state, Crescent):
        piles = [_fill(pile, spare) for pile in state.piles]
        used = [at for at, pile in enumerate(piles) if pile] or [0]
        for card in spare:
            shortest = min(used, key=lambda at: len(piles[at]))
            piles[shortest] = (card, *piles[shortest])
        return replace(state, piles=tuple(piles))
    columns = tuple(_fill(column, spare) for column in state.columns)
    waste, stock = _fill(state.waste, spare), _fill(state.stock, spare)
    if spare and state.recipe.stock == "no":
        raise ParseError(f"{state.title} has no stock for the other {len(spare)} cards: use ??")
    return replace(state, columns=columns, waste=waste, stock=stock + tuple(spare))


def _fill(pile: Pile, spare: list[Card]) -> Pile:
    return tuple(card if card.rank else spare.pop() for card in pile)


def _fill_grid(state: CrissCross) -> CrissCross:
    unseen = state.unseen()
    # Twos of a rank lie together and singles last, so that the wastes hold pairs, as in play.
    by_rank = [[card for card in unseen if card.rank == rank] for rank in range(1, 14)]
    paired = [card for alike in by_rank for card in alike[: len(alike) // 2 * 2]]
    spare = [card for card in unseen if card not in paired] + paired
    history, waste = _fill(state.history, spare), _fill(state.waste, spare)
    spare = list(shuffled(spare, 0))
    rows = tuple(tuple(spare.pop() if held == "??" else held for held in row) for row in state.rows)
    stock = _fill(state.stock, spare)
    return replace(state, rows=rows, stock=stock, waste=waste, history=history + tuple(spare))
