"""Criss Cross's text form, and its move notation."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from cards.core import shuffle
from cards.core.card import UNKNOWN, hide
from cards.core.errors import ParseError
from cards.core.move import Action, Carry, Discard, Move
from cards.core.state import fill_sketch, move_examples, parse_move, read_position, write_position
from cards.core.text.positions import CARD, Fields, read_card, write_lines, write_options
from cards.core.words import count, listing
from cards.games.criss_cross.rules import CELLS, GAP, VACATED, CrissCross


@move_examples.register(CrissCross)
def examples(state: CrissCross) -> str:
    return "a1+a4 or 7S+7H (a pair), a2>a1 (a slide), close, transpose or refill"


@write_position.register(CrissCross)
def write(state: CrissCross) -> str:
    lines: dict[str, object] = {
        "game": state.name,
        "options": write_options(state.options),
        "phase": state.phase,
        "round": state.round if state.round != 1 + bool(state.history) else None,
        "stock": state.stock,
        "waste": state.waste,
        "history": state.history if state.has_unknown else None,
    }
    rows = state._with({cell: f"{state.grid[cell]}*" for cell in state.slid})
    return write_lines(lines | {str(y): row for y, row in enumerate(rows, 1)})


@read_position.register(CrissCross)
def read(opening: CrissCross, fields: Fields) -> CrissCross:
    fields.place = "row"
    phase = fields.number("phase", 1, 2)
    stated = fields.number("round", 1, 99) if "round" in fields else None
    stock, waste = fields.cards("stock"), fields.cards("waste", "")
    history = fields.cards("history") if "history" in fields else None
    rows, slid = [], set[str]()
    for y in "12345":
        words = fields.words(y)
        if len(words) > 5:
            raise fields.error(y, f"a row has at most five cards, not {len(words)}")
        if len(words) < 5 and y in fields.with_empty_cell:  # here, a card's place matters
            cause = f"an empty cell could be a gap or nothing: write {GAP} in it, or take it out"
            raise fields.error(y, cause)
        slid |= {x + y for x, word in zip("abcde", words, strict=False) if word.endswith("*")}
        rows.append(
            tuple(w if w in (GAP, VACATED) else fields.card(y, w.rstrip("*")) for w in words)
        )
    if len(slid) != sum(row.count(VACATED) for row in rows):
        raise ParseError(f"each slide leaves one '{VACATED}' and one card marked '*'")
    absent = fields.finish(1, whole=history is not None)
    state = CrissCross(
        tuple(rows), stock, waste, history or (), phase, frozenset(slid), refill=opening.refill
    )
    if history is None:  # with a ?? about, the count is all that is known of the history
        unknown = list(state.all_cards()).count(UNKNOWN)
        history = hide(absent[unknown:]) if unknown else absent
    state = replace(state, history=history, round=stated or 1 + bool(history))
    if fields.is_typed and (cause := _impossible(state)):
        raise ParseError(cause)
    return state


def _impossible(state: CrissCross) -> str:
    gone = state.cards_out()
    if len(gone) % 2:
        odd = [card for card in state.history if sum(c.rank == card.rank for c in gone) % 2]
        if len(odd) == 1 and odd[0].rank:
            return f"{odd[0].label} is named nowhere, but discards come in pairs"
        return f"that leaves {count(len(gone), 'card')} discarded, but discards come in pairs"
    if state.history and len(state.stock) == 27:
        missing = listing(state.history[:8]) if state.history[0].rank else "some cards"
        return f"{missing} are named nowhere, but the history waste is empty until a refill"
    if UNKNOWN not in gone and not state.waste:
        odd = [card for card in gone if sum(c.rank == card.rank for c in gone) % 2]
        if odd:
            return f"{odd[0].label} is named nowhere, and has no partner: discards come in pairs"
    if len(state.stock) > 27:
        return f"the stock has {len(state.stock)} cards, but starts with only 27"
    return ""


@parse_move.register(CrissCross)
def read_move(state: CrissCross, text: str) -> list[Move]:
    if re.fullmatch("CLOSE(?:[ -]UP)?(?: THE ROWS)?|(?:TRANSPOSE|REFILL)(?: THE GRID)?", text):
        return [Action(re.split("[ -]", text)[0].lower())]
    spot = rf"(?:[A-E][1-5]|{CARD})"
    if match := re.fullmatch(rf"({spot})(?:>| TO )([A-E][1-5])", text):
        return [Carry(_cell(state, match[1]), match[2].lower())]
    words = re.split(r"\+| AND | WITH | ON |, ?", text)
    if 2 <= len(words) <= 4 and all(re.fullmatch(spot, word) for word in words):
        return [Discard(tuple(_cell(state, word) for word in words))]
    return []


def _cell(state: CrissCross, word: str) -> str:
    if word.lower() in CELLS:
        return word.lower()
    card = read_card(word)
    for cell, held in state.grid.items():
        if held == card:
            return cell
    raise ParseError(f"{card.label} is not in the grid")


@fill_sketch.register(CrissCross)
def fill(state: CrissCross, given: Collection[str]) -> CrissCross:
    """The cards that a sketch does not name stand in for each `??`, and then join the history."""
    unseen = state.unaccounted_cards()
    # Cards are taken from the end of `spare`. Pairs go there, so that the wastes hold pairs.
    by_rank = [[card for card in unseen if card.rank == rank] for rank in range(1, 14)]
    paired = [card for alike in by_rank for card in alike[: len(alike) // 2 * 2]]
    spare = [card for card in unseen if card not in paired] + paired
    history, waste = shuffle.fill(state.history, spare), shuffle.fill(state.waste, spare)
    spare = list(shuffle.shuffled(spare, 0))
    rows = tuple(tuple(spare.pop() if held == "??" else held for held in row) for row in state.rows)
    stock = shuffle.fill(state.stock, spare)
    return replace(state, rows=rows, stock=stock, waste=waste, history=history + tuple(spare))
