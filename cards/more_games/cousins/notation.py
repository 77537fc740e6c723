"""What the cousins add to Cisco's text form: a waste, a pass and a reserve."""

from __future__ import annotations

import json
from collections.abc import Collection
from itertools import pairwise

from cards.core.card import UNKNOWN
from cards.core.errors import ParseError
from cards.core.move import Move
from cards.core.state import (
    fill_sketch,
    parse_move,
    read_position,
    write_position,
)
from cards.core.text.positions import Fields, write_lines, write_options
from cards.games.cisco import notation as cisco
from cards.games.cisco.rules import fits
from cards.more_games.cousins.family import NAMES
from cards.more_games.cousins.rules import Columns


@write_position.register(Columns)
def write(state: Columns) -> str:
    recipe = state.recipe
    head: dict[str, object] = {
        "game": state.name,
        "title": None
        if state.title in (*NAMES, state.name)
        else json.dumps(state.title, ensure_ascii=False),
        "options" if state.title in NAMES else "recipe": write_options(state.options),
        "stock": state.stock,
        "waste": state.waste if recipe.stock == "waste" else None,
        "pass": state.pass_number if state.pass_number > 1 else None,
        "reserve": state.reserve if recipe.waiving else None,
    }
    return write_lines(head | cisco.lines(state))


@read_position.register(Columns)
def read(opening: Columns, fields: Fields) -> Columns:
    recipe = opening.recipe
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
    piles = cisco.read_piles(fields, recipe.packs, recipe.columns)
    state = Columns(recipe, *piles, stock, waste, reserve, pass_number)
    if recipe.plays_as_cisco:
        cisco.check_copy(state, fields)
    return state


@parse_move.register(Columns)
def read_move(state: Columns, text: str) -> list[Move]:
    return cisco.read_move(state, text, {"W": state.waste[-1:], "R": state.reserve})


@fill_sketch.register(Columns)
def fill(state: Columns, given: Collection[str]) -> Columns:
    filled = cisco.fill(state, given, ("columns", "waste", "stock"))
    if filled.stock and state.recipe.stock == "no":
        raise ParseError(
            f"{state.title} has no stock for the other {len(filled.stock)} cards: use ??"
        )
    if state.recipe.waiving and "stock" in given and not state.stock:  # waiving needs it empty
        columns, down = list(filled.columns), list(filled.face_down)
        used = [at for at, column in enumerate(columns) if column] or [0]
        for nth, card in enumerate(filled.stock):
            at = used[nth % len(used)]
            columns[at], down[at] = (card, *columns[at]), down[at] + bool(columns[at])
        return filled._but({"columns": tuple(columns), "face_down": tuple(down), "stock": ()})
    return filled
