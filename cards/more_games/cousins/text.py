"""What the cousins add to Cisco's text: a waste, a pass and a reserve, and rules for them."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from cards.core.card import UNKNOWN
from cards.core.errors import ParseError
from cards.core.move import Carry, Move
from cards.core.rule import Rule, Ruling
from cards.core.state import (
    Step,
    describe_move,
    fill_sketch,
    parse_move,
    read_position,
    rules_of,
    write_position,
)
from cards.core.text.positions import Fields, write_lines, write_options
from cards.core.words import count
from cards.games.cisco import notation as cisco_notation
from cards.games.cisco import wording as cisco_wording
from cards.games.cisco.rules import fits
from cards.more_games.cousins.family import CISCO, FAMILY, NAMES
from cards.more_games.cousins.ingredients import Ingredients
from cards.more_games.cousins.rules import REDEAL, Columns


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
    return write_lines(head | cisco_notation.lines(state))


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
    piles = cisco_notation.read_piles(fields, recipe.packs, recipe.columns)
    state = Columns(recipe, *piles, stock, waste, reserve, pass_number)
    if recipe.plays_as_cisco:
        cisco_notation.check_copy(state, fields)
    return state


@parse_move.register(Columns)
def read_move(state: Columns, text: str) -> list[Move]:
    return cisco_notation.read_move(state, text, {"W": state.waste[-1:], "R": state.reserve})


@fill_sketch.register(Columns)
def fill(state: Columns, given: Collection[str]) -> Columns:
    filled = cisco_notation.fill(state, given, ("columns", "waste", "stock"))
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
        return filled._replace({"columns": tuple(columns), "face_down": tuple(down), "stock": ()})
    return filled


# The rules and the captions of moves, in words.

_OPENINGS = {
    "stair": cisco_wording.STAIRCASE,
    "open-stair": "in a staircase, row by row from the left, with every card face up",
    "yukon": "in a staircase with only the last cards face up, then four more face-up cards on "
    "every column but the first",
    "single": "of one face-up card each",
    "fours": "of four cards each, row by row, with only the last row face up",
}
_GROUPS = {
    "any": cisco_wording.PACKETS,
    "run": "An exposed card may move onto the exposed card of another column that is one rank "
    "higher and of the other colour. Cards already packed that way (a run) may move together.",
    "single": "One exposed card at a time may move onto the exposed card of another column that "
    "is one rank higher and of the other colour.",
}
_WAIVED_RUN = Ruling(
    "The sources say that the reserve holds one card or run, but not how a run leaves it.",
    "It returns to a column whole; its exposed card may also go to a foundation.",
    "It was lifted as one thing, and foundations take one card at a time.",
)


@rules_of.register(Columns)
def rules(state: Columns) -> tuple[Rule, ...]:
    recipe = state.recipe
    back = "A top card may come back to a column." if recipe.back else cisco_wording.NO_WAY_BACK
    sizes = recipe.packs, recipe.columns, recipe.stock_size
    book = cisco_wording.rule_book(*sizes, _OPENINGS[recipe.opening], _GROUPS[recipe.groups], back)
    end = book.pop("end")
    if recipe.spaces == "any":
        text = "Any card or group that may move can fill an empty column."
        book["spaces"] = replace(book["spaces"], text=text)
    if recipe.stock != "row":
        del book["round-deal"]
        book["spaces"] = replace(book["spaces"], ruling=None)
    if recipe.stock == "waste":
        book["waste"] = Rule("waste", "Stock and waste", _waste(recipe), "")
    if recipe.waiving:
        text = (
            "Once the stock is gone, one card, or one group that may move, can be lifted from a "
            "column into the reserve. It waits there until it can be played."
        )
        book["waiving"] = Rule("waiving", "Waiving", text, "", _WAIVED_RUN)
    return tuple(replace(rule, source=_source(recipe)) for rule in (*book.values(), end))


@describe_move.register(Columns)
def report(state: Columns, move: Move, after: Columns) -> Step:
    if move == REDEAL:
        return Step(move, "The waste is turned over to make a new stock.", moved=state.waste)
    if isinstance(move, Carry):
        return cisco_wording.report(state, move, after, "is waived")
    where = "the waste" if state.recipe.stock == "waste" else "the columns"
    return cisco_wording.report(state, move, after, where)


def _source(recipe: Ingredients) -> str:
    known: dict[Ingredients, str] = {
        CISCO: cisco_wording.SOURCE,
        FAMILY["milligan-yukon"]: "solitaire-gg",
    }
    return known.get(recipe, "pysolfc" if recipe in FAMILY.values() else "recipe")


def _waste(recipe: Ingredients) -> str:
    again = {None: "as often as you like", 2: "once"}.get(recipe.passes)
    return (
        f"At any time you may turn {count(recipe.draw, 'card')} from the stock onto the waste, "
        "whose top card can be played. "
        + (
            "There is no redeal."
            if recipe.passes == 1
            else "When the stock is gone, the waste may be turned over to make a new one, "
            f"{again or count((recipe.passes or 0) - 1, 'time')}."
        )
    )
