"""The wording of a column game's rules, written from its recipe."""

from __future__ import annotations

from cards.core.rule import Rule, Ruling
from cards.core.words import count, listing
from cards.games.columns.family import CISCO, FAMILY
from cards.games.columns.recipe import Recipe

_OPENINGS = {
    "stair": "in a staircase, row by row from the left, each row starting one column further "
    "along. Only the last card of each column is face up",
    "open-stair": "in a staircase, row by row from the left, with every card face up",
    "yukon": "in a staircase with only the last cards face up, then four more face-up cards on "
    "every column but the first",
    "single": "of one face-up card each",
    "fours": "of four cards each, row by row, with only the last row face up",
}
_GROUPS = {
    "any": "Any face-up card, with every card lying on it (a packet), may move onto the exposed "
    "card of another column that is one rank higher and of the other colour. Only the packet's "
    "innermost card must fit; the rest may be in any order.",
    "run": "An exposed card may move onto the exposed card of another column that is one rank "
    "higher and of the other colour. Cards already packed that way (a run) may move together.",
    "single": "One exposed card at a time may move onto the exposed card of another column that "
    "is one rank higher and of the other colour.",
}
_KING_MOVES = Ruling(
    "The written rules do not say whether a King that already heads a column may move.",
    "A King that already heads a column may move to a space.",
    "The last deal is short, so the order of the columns matters.",
)
_NO_SKIPPING = Ruling(
    "The written rules do not say what a round-deal does about an empty column.",
    "Empty columns get their card too.",
    "No column may be skipped.",
)
_WAIVED_RUN = Ruling(
    "The sources say that the reserve holds one card or run, but not how a run leaves it.",
    "It returns to a column whole; its exposed card may also go to a foundation.",
    "It was lifted as one thing, and foundations take one card at a time.",
)


def write_rules(recipe: Recipe) -> tuple[Rule, ...]:
    if recipe == CISCO:
        source = "family-account"
    elif recipe == FAMILY["milligan-yukon"]:
        source = "solitaire-gg"
    else:
        source = "pysolfc" if recipe in FAMILY.values() else "recipe"
    packs, left = recipe.packs, recipe.stock_size

    def rule(rule_id: str, title: str, text: str, ruling: Ruling | None = None) -> Rule:
        return Rule(rule_id, title, text, source, ruling)

    short_deal = recipe.stock == "row" and left % recipe.columns
    book = [
        rule(
            "deal",
            "The deal",
            f"Shuffle {count(packs, 'pack')}. Deal {count(recipe.columns, 'column')} "
            f"{_OPENINGS[recipe.opening]}. That is {52 * packs - left} cards; "
            + (f"the other {left} form the stock." if left else "there is no stock."),
        ),
        rule(
            "packing",
            "Packing",
            f"{_GROUPS[recipe.groups]} Face-down cards never move. A King never goes on an Ace.",
        ),
        rule(
            "foundations",
            "Foundations",
            f"Build {4 * packs} foundations, one exposed card at a time: an Ace starts one, then "
            "the next rank of its suit, up to the King. "
            + ("A top card may come back to a column." if recipe.back else "No card comes back."),
        ),
        rule(
            "turning",
            "Turning",
            "A face-down card that becomes outermost turns up at once, as part of the same move.",
        ),
        rule(
            "spaces",
            "Spaces",
            "Only a King, with any cards that may move with it, fills an empty column."
            if recipe.spaces == "king"
            else "Any card or group that may move can fill an empty column.",
            _KING_MOVES if short_deal else None,
        ),
    ]
    if recipe.stock == "row":
        book.append(rule("round-deal", "The round-deal", _round_deal(recipe), _NO_SKIPPING))
    if recipe.stock == "waste":
        book.append(rule("waste", "Stock and waste", _waste(recipe)))
    if recipe.waiving:
        text = (
            "Once the stock is gone, one card, or one group that may move, can be lifted from a "
            "column into the reserve. It waits there until it can be played."
        )
        book.append(rule("waiving", "Waiving", text, _WAIVED_RUN))
    text = (
        f"The game is won with all {52 * packs} cards on the foundations. It is lost when "
        "nothing can be dealt and no legal move remains."
    )
    return (*book, rule("end", "The end", text))


def _round_deal(recipe: Recipe) -> str:
    full, rest = divmod(recipe.stock_size, recipe.columns)
    sizes = [recipe.columns] * full + [rest] * bool(rest)
    return (
        "At any time you may deal one card face up onto every column, left to right, fitting or "
        "not. It is one move and cannot be interrupted. "
        + (f"The deals are of {listing(sizes)} cards. " if sizes else "")
        + "There is no redeal."
    )


def _waste(recipe: Recipe) -> str:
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
