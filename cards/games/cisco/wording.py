"""Cisco's rules and captions in words."""

from __future__ import annotations

from cards.core.card import UNKNOWN, Cards
from cards.core.move import Carry, Move
from cards.core.rule import Rule, Ruling
from cards.core.state import Step, describe_move, rules_of
from cards.core.words import count, listing
from cards.games.cisco.rules import Rules

SOURCE = "family-account"
STAIRCASE = (
    "in a staircase, row by row from the left, each row starting one column further along. Only "
    "the last card of each column is face up"
)
PACKETS = (
    "Any face-up card, with every card lying on it (a packet), may move onto the exposed "
    "(uncovered) card of another column that is one rank higher and of the other colour. Only the "
    "packet's innermost card, the one that you pick up, must fit; the rest may be in any order."
)
NO_WAY_BACK = "No card comes back."
_KING_MOVES = Ruling(
    "The written rules do not say whether a King that already heads a column may move.",
    "A King that already heads a column may move to a space.",
    "The last deal is short, so the order of the columns matters.",
)
_NO_SKIPPING = Ruling(
    "The written rules do not say what a round-deal does about an empty column.",
    "Empty columns get their card too.",
    "The deal goes to every column, and none may be skipped.",
)


@rules_of.register(Rules)
def rules(state: Rules) -> tuple[Rule, ...]:
    return tuple(rule_book().values())


def rule_book(
    packs: int = 2,
    columns: int = 10,
    stock: int = 49,
    opening: str = STAIRCASE,
    packing: str = PACKETS,
    coming_back: str = NO_WAY_BACK,
) -> dict[str, Rule]:
    """The rules by id. The defaults are Cisco's sizes and sentences."""
    full, rest = divmod(stock, columns)
    sizes = [columns] * full + ([rest] if rest else [])
    texts = {
        ("deal", "The deal"): f"Shuffle {count(packs, 'pack')}. Deal {count(columns, 'column')} "
        f"{opening}. That is {52 * packs - stock} cards; "
        + (f"the other {stock} form the stock." if stock else "there is no stock."),
        ("packing", "Packing"): f"{packing} Face-down cards never move. A King never goes on "
        "an Ace.",
        ("foundations", "Foundations"): f"Build {4 * packs} foundations, one exposed card at a "
        f"time: an Ace starts one, then the next rank of its suit, up to the King. {coming_back}",
        ("turning", "Turning"): "A face-down card that is uncovered turns up at once, as part "
        "of the same move.",
        ("spaces", "Spaces"): "Only a King, with any cards that may move with it, fills an empty "
        "column.",
        ("round-deal", "The round-deal"): "At any time you may deal one card face up onto every "
        "column, left to right, fitting or not. It is one move and cannot be interrupted. "
        + (f"The deals are of {listing(sizes)} cards. " if sizes else "")
        + "There is no redeal.",
        ("end", "The end"): f"The game is won with all {52 * packs} cards on the foundations. It "
        "is lost when nothing can be dealt and no legal move remains.",
    }  # fmt: skip
    rulings = {"spaces": _KING_MOVES if rest else None, "round-deal": _NO_SKIPPING}
    return {
        key: Rule(key, title, text, SOURCE, rulings.get(key))
        for (key, title), text in texts.items()
    }


@describe_move.register(Rules)
def report(state: Rules, move: Move, after: Rules, where: str = "the columns") -> Step:
    if not isinstance(move, Carry):
        dealt = state.stock[: len(state.stock) - len(after.stock)]
        what = count(len(dealt), "card") if UNKNOWN in dealt else listing(dealt)
        return Step(move, f"Dealt {what} onto {where}.", dealt=dealt)
    cards, turned = state.lift(move.source, move.count), Cards()
    caption = cards[0].label
    if len(cards) > 1:
        caption += f", carrying {count(len(cards) - 1, 'card')},"
    if not isinstance(move.target, int):
        caption += " goes to a foundation" if move.target == "F" else f" {where}"
    elif column := state.column(move.target):
        caption += f" goes on {column[-1].label} in column {move.target}"
    else:
        caption += f" fills the space in column {move.target}"
    if isinstance(move.source, int) and after.face_down != state.face_down:
        turned = after.face_up(move.source)
        caption += f"; {turned[0].label if turned[0].rank else 'a card'} turns up"
    return Step(move, f"{caption}.", moved=cards, turned=turned)
