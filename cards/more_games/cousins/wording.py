"""A cousin's rules in words: Cisco's, with what its recipe changes."""

from __future__ import annotations

from dataclasses import replace

from cards.core.move import Carry, Move
from cards.core.rule import Rule, Ruling
from cards.core.state import Step, describe_move, rules_of
from cards.core.words import count
from cards.games.cisco import wording as cisco
from cards.more_games.cousins.family import CISCO, FAMILY
from cards.more_games.cousins.ingredients import Ingredients
from cards.more_games.cousins.rules import REDEAL, Columns

_OPENINGS = {
    "stair": cisco.STAIRCASE,
    "open-stair": "in a staircase, row by row from the left, with every card face up",
    "yukon": "in a staircase with only the last cards face up, then four more face-up cards on "
    "every column but the first",
    "single": "of one face-up card each",
    "fours": "of four cards each, row by row, with only the last row face up",
}
_GROUPS = {
    "any": cisco.PACKETS,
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
    back = "A top card may come back to a column." if recipe.back else cisco.NO_WAY_BACK
    sizes = recipe.packs, recipe.columns, recipe.stock_size
    book = cisco.rule_book(*sizes, _OPENINGS[recipe.opening], _GROUPS[recipe.groups], back)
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
        return cisco.report(state, move, after, "is waived")
    where = "the waste" if state.recipe.stock == "waste" else "the columns"
    return cisco.report(state, move, after, where)


def _source(recipe: Ingredients) -> str:
    known: dict[Ingredients, str] = {CISCO: cisco.SOURCE, FAMILY["milligan-yukon"]: "solitaire-gg"}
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
