"""The text form and the move notation of the column games."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from cards.core.card import SUIT_NAMES, SUITS, UNKNOWN, Pile, card_of
from cards.core.move import Action, Carry, Move, Place
from cards.core.text import CARD, Fields, read_card, write_lines, write_options
from cards.core.words import count
from cards.games.by_cards import read_by_cards
from cards.games.columns.family import NAMES
from cards.games.columns.recipe import Recipe
from cards.games.columns.referee import fits

if TYPE_CHECKING:
    from cards.games.columns.machine import Columns

_CARRY = re.compile(rf"(\d{{1,3}}|W|R|F(?:{CARD})?)(?::(\d{{1,3}}))?>(\d{{1,3}}|[FRW])")


def write_position(state: Columns) -> str:
    recipe = state.recipe
    lines: dict[str, object] = {
        "game": state.name,
        "options" if state.title in NAMES else "recipe": write_options(state.options),
        "stock": state.stock,
        "waste": state.waste if recipe.stock == "waste" else None,
        "pass": state.pass_number if state.pass_number > 1 else None,
        "reserve": state.reserve if recipe.waiving else None,
        "foundations": state.tops,
    }
    for number, down in enumerate(state.face_down, 1):
        hidden = [f"({' '.join(state.columns[number - 1][:down])})"] if down else []
        lines[str(number)] = [*hidden, *state.face_up(number)]
    return write_lines(lines)


def read_position(recipe: Recipe, fields: Fields) -> Columns:
    from cards.games.columns.machine import machine_for  # the machine imports this module

    stock = fields.cards("stock", "")
    if stock and recipe.stock == "no":
        raise fields.error("stock", f"{recipe.title} has no stock")
    waste = fields.cards("waste", "") if recipe.stock == "waste" else ()
    pass_number = fields.number("pass", 1, recipe.passes or 1, default=1)
    reserve = fields.cards("reserve", "") if recipe.waiving else ()
    if UNKNOWN in reserve or (
        recipe.groups != "any" and not all(fits(card, on) for on, card in pairwise(reserve))
    ):
        raise fields.error("reserve", "the reserve holds one face-up card or run")
    foundations = _read_foundations(recipe, fields)
    read = [_read_column(fields, str(number)) for number in range(1, recipe.columns + 1)]
    fields.finish(recipe.packs)
    columns, down = zip(*read, strict=True)
    return machine_for(recipe)(
        recipe, columns, down, foundations, stock, waste, reserve, pass_number
    )


def _read_foundations(recipe: Recipe, fields: Fields) -> tuple[int, ...]:
    tops, heights = fields.tops("foundations", ""), []
    for suit in SUITS:
        ranks = sorted((top.rank for top in tops if top.suit == suit), reverse=True)
        if len(ranks) > recipe.packs:
            cause = f"{SUIT_NAMES[suit]} have {count(recipe.packs, 'foundation')}, not {len(ranks)}"
            raise fields.error("foundations", f"{cause}: give only the top card of each")
        heights += ranks + [0] * (recipe.packs - len(ranks))
        fields.include("foundations", (card_of(r + 1, suit) for top in ranks for r in range(top)))
    return tuple(heights)


def _read_column(fields: Fields, key: str) -> tuple[Pile, int]:
    """A column, and how many of its cards are face down."""
    words, hidden = fields.words(key, ""), list[str]()
    while words[:1] == ["("] and ")" in words:
        end = words.index(")")
        inside, words = words[1:end], words[end + 1 :]
        as_count = len(inside) == 1 and re.fullmatch(r"\d{1,2}", inside[0])
        hidden += ["??"] * int(inside[0]) if as_count else inside
    while len(words) > 1 and words[0] == "??":  # an unseen card under others is face down
        hidden.append(words.pop(0))
    if {"(", ")"} & {*words, *hidden}:
        raise fields.error(key, "face-down cards come first, in one pair of brackets: (AC 5S) QH")
    if "??" in words[:-1]:
        raise fields.error(key, "a card that lies on a face-up card is face up: name it")
    column = tuple(fields.card(key, word) for word in hidden + words)
    if hidden and not words:
        raise fields.error(
            key, "the outermost card of a column is face up: put it after the brackets"
        )
    return column, len(hidden)


def read_move(state: Columns, text: str) -> list[Move]:
    if text in ("DEAL", "REDEAL"):
        return [Action(text.lower())]
    if match := _CARRY.fullmatch(text):
        return [Carry(_place(match[1]), _place(match[3]), int(match[2] or 1))]
    piles: dict[Place, Pile] = {n: state.face_up(n) for n in range(1, len(state.columns) + 1)}
    spaces = [number for number, cards in piles.items() if not cards]
    piles |= {"W": state.waste[-1:], "R": state.reserve}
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
