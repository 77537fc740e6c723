"""Cisco's text form, and its move notation."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from cards.core import shuffle
from cards.core.card import SUIT_NAMES, SUITS, Cards, card_of
from cards.core.errors import ParseError
from cards.core.move import Action, Carry, Move, Place
from cards.core.state import fill_sketch, move_examples, parse_move, read_position, write_position
from cards.core.text.moves import read_by_cards
from cards.core.text.positions import CARD, Fields, read_card, write_lines, write_pile
from cards.core.words import count
from cards.games.cisco.rules import Cisco, Rules

Sketch = TypeVar("Sketch", bound=Rules)

_CARRY = re.compile(rf"(\d{{1,3}}|W|R|F(?:{CARD})?)(?::(\d{{1,3}}))?>(\d{{1,3}}|[FRW])")
_UP = re.compile(r"^(?:COLUMN )?(\d+|W|R)(?:>| TO )(?:UP|(?:THE |A )?FOUNDATION)$")
_DEAL = re.compile(
    r"(?:DEAL(?: A ROUND| THE LAST ROUND)?|DRAW(?: THE LAST CARDS?)?)"
    r"(?:,? LEAVING \d+ CARDS? IN THE STOCK)?"
)


@move_examples.register(Rules)
def examples(state: Rules) -> str:
    return "3>7, 3:4>7 (a packet of four), 3>F, deal, or 7S on 8H"


@write_position.register(Cisco)
def write(state: Rules) -> str:
    return write_lines({"game": state.name, "stock": state.stock} | lines(state))


def lines(state: Rules) -> dict[str, Any]:
    found: dict[str, Any] = {"foundations": state.tops}
    for number, (column, down) in enumerate(zip(state.columns, state.face_down, strict=True), 1):
        found[str(number)] = write_pile(column, down)
    return found


@read_position.register(Cisco)
def read(opening: Cisco, fields: Fields) -> Cisco:
    stock = fields.cards("stock", "")
    fields.number("pass", 1, 1, default=1)  # any game of columns may have this line
    state = Cisco(*read_piles(fields, opening.packs, len(opening.columns)), stock)
    check_copy(state, fields)
    return state


def read_piles(
    fields: Fields, packs: int, width: int
) -> tuple[tuple[Cards, ...], tuple[int, ...], tuple[int, ...]]:
    """The columns, their face-down counts and the foundations: the last lines to be read."""
    fields.place = "column"
    foundations = _read_foundations(packs, fields)
    columns, down = zip(*(fields.pile(str(n)) for n in range(1, width + 1)), strict=True)
    short = [n for n, hidden in enumerate(down, 1) if hidden < n - 1]
    likely = f"; column {short[0]} has fewer face down than it was dealt" if len(short) == 1 else ""
    fields.finish(packs, likely=likely)
    return columns, down, foundations


def check_copy(state: Rules, fields: Fields) -> None:
    # Only a copy of a real table is checked. A composed position names every card, or is small.
    is_copied = fields.is_typed and state.has_unknown and sum(map(bool, state.columns)) > 5
    if is_copied and (cause := impossible(state)):
        raise ParseError(cause)


def impossible(state: Rules) -> str:
    """Why no game of Cisco could reach this position, or "" if one could."""
    for number, down in enumerate(state.face_down, 1):
        if down >= number:
            return f"column {number} has {down} face down, but is dealt only {number - 1}"
    if len(state.stock) not in (49, 39, 29, 19, 9, 0):
        return (
            f"that leaves {len(state.stock)} cards in the stock, which holds 49, 39, 29, 19, 9 or 0"
        )
    return ""


@fill_sketch.register(Cisco)
def fill(
    state: Sketch, given: Collection[str] = (), places: Sequence[str] = ("columns", "stock")
) -> Sketch:
    """The cards that a sketch does not name stand in for each `??`, and then join the stock."""
    spare = shuffle.spare_cards(state.all_cards(), state.packs)
    changes: dict[str, Any] = {"columns": tuple(shuffle.fill(c, spare) for c in state.columns)}
    changes |= {place: shuffle.fill(getattr(state, place), spare) for place in places[1:]}
    return state._replace(changes | {"stock": changes["stock"] + tuple(spare)})


def _read_foundations(packs: int, fields: Fields) -> tuple[int, ...]:
    tops, heights = fields.tops("foundations", ""), []
    for suit in SUITS:
        ranks = sorted((top.rank for top in tops if top.suit == suit), reverse=True)
        if len(ranks) > packs:
            cause = f"{SUIT_NAMES[suit]} have {count(packs, 'foundation')}, not {len(ranks)}"
            raise fields.error("foundations", f"{cause}: give only the top card of each")
        heights += ranks + [0] * (packs - len(ranks))
        fields.include("foundations", (card_of(r + 1, suit) for top in ranks for r in range(top)))
    return tuple(heights)


@parse_move.register(Cisco)
def read_move(state: Rules, text: str, others: Mapping[Place, Cards] | None = None) -> list[Move]:
    if text == "REDEAL" or _DEAL.fullmatch(text):
        return [Action("redeal" if text == "REDEAL" else "deal")]
    if match := _CARRY.fullmatch(_UP.sub(r"\1>F", text)):
        return [Carry(_place(match[1]), _place(match[3]), int(match[2] or 1))]
    piles: dict[Place, Cards] = {n: state.face_up(n) for n in range(1, len(state.columns) + 1)}
    spaces = [number for number, cards in piles.items() if not cards]
    piles |= others or {}
    piles |= {f"F{top}": (top,) for top in state.tops}
    showing = (
        (card, place, depth)
        for place, cards in piles.items()
        for depth, card in enumerate(reversed(cards), 1)
    )
    places: dict[str, list[Place]] = {word: ["F"] for word in ("F", "UP", "FOUNDATION")}
    moves = read_by_cards(text, showing, places | {"SPACE": spaces, "RESERVE": ["R"], "R": ["R"]})
    return list(dict.fromkeys(map(_onto_foundation, moves)))


def _onto_foundation(move: Move) -> Move:
    """`2S on AS` names a foundation by its top card, and all foundations are one target."""
    if isinstance(move, Carry) and str(move.target).startswith("F"):
        return Carry(move.source, "F", move.count)
    return move


def _place(word: str) -> Place:
    if word.isdigit():
        return int(word)
    return f"F{read_card(word[1:])}" if len(word) > 1 else word
