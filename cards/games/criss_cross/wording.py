"""The wording of Criss Cross's rules."""

from __future__ import annotations

from cards.core.move import Carry, Discard, Move
from cards.core.rule import Rule, Ruling
from cards.core.state import Step, describe_move, rules_of
from cards.core.words import count, listing
from cards.games.criss_cross.rules import CLOSE, REFILL, CrissCross

GUIDE = "criss-cross-guide"
_REFILLS = {  # the decision, and why
    "columns": ("The refill runs down each column from the left.", "That is how the deal runs."),
    "rows": ("The refill runs row by row.", "This game has the option refill='rows'."),
}


@rules_of.register(CrissCross)
def rules(state: CrissCross) -> tuple[Rule, ...]:
    other = {"refill": "rows" if state.refill == "columns" else "columns"}
    return (
        Rule(
            "deal",
            "The deal",
            "Deal 25 cards from one pack face up in a 5 by 5 grid, down column a, then b, and so "
            "on. The other 27 are the stock. A marker shows the phase, 1 or 2.",
            GUIDE,
        ),
        Rule(
            "pairs",
            "Pairs",
            "Discard two cards of one rank from the same column, face down to the active waste. "
            "Rows never pair. Of three in a line, pick two; four go together, as one move.",
            GUIDE,
        ),
        Rule(
            "diagonals",
            "Diagonals",
            "The two long diagonals pair just as the columns do.",
            GUIDE,
            Ruling(
                "The written rules do not say what becomes of a diagonal that has lost a card.",
                "A diagonal counts only if all five of its cells held cards when the rows were "
                "last closed up or refilled.",
                "A shorter line no longer runs from corner to corner.",
            ),
        ),
        Rule(
            "centre",
            "The centre",
            "The centre card lies on both diagonals, and may match on both.",
            GUIDE,
            Ruling(
                "The written rules allow it one pair “per round”.",
                "It gives one pair, your choice, and we set no further limit.",
                "Wakefield's text, from which they seem to come, does not say “per round”.",
            ),
        ),
        Rule(
            "slides",
            "Slides",
            "After one or several discards, the card directly above or below a gap may slide "
            "into it, or stay.",
            GUIDE,
            Ruling(
                "The written rules do not say whether one slide may lead to another.",
                "Only a discard makes a gap, and a card slides once. After a slide, nothing is "
                "discarded until the rows are closed.",
                "Chains would let one gap travel the length of its column.",
            ),
        ),
        Rule("closing", "Closing up", "Every row then shifts left. New pairs may appear.", GUIDE),
        Rule(
            "go-on",
            "Going on",
            "While the closed-up grid has a pair, you must go on discarding.",
            GUIDE,
        ),
        Rule(
            "transposition",
            "Transposition",
            "In phase 1, once a pair has gone this round and none is left, the leftmost card of "
            "each row of fewer than five moves to that row's end, and the row closes up. Phase 2 "
            "begins, and is played like phase 1. This happens once a round.",
            GUIDE,
        ),
        Rule(
            "new-round",
            "A new round",
            "When phase 2 has no pair left, the active waste turns face up and joins the history "
            "waste, the grid is filled from the stock as far as it goes, and the marker returns "
            "to 1.",
            GUIDE,
            Ruling(
                "The written rules give no order for the refill.", *_REFILLS[state.refill], other
            ),
        ),
        Rule(
            "end",
            "The end",
            "The game is won as the last pair goes. It is lost when a round opens with no pair, "
            "stock or no stock, or when phase 2 has no pair and the stock is empty.",
            GUIDE,
        ),
    )


@describe_move.register(CrissCross)
def report(state: CrissCross, move: Move, after: CrissCross) -> Step:
    grid = state.grid
    if isinstance(move, Discard):
        cards = tuple(grid[cell] for cell in move.cells)
        return Step(move, f"{listing(cards)} are discarded.", cards)
    if isinstance(move, Carry):
        card = grid[str(move.source)]
        return Step(move, f"{card.label} slides to {move.target}.", (card,))
    if move == REFILL:
        dealt = state.stock[: len(state.stock) - len(after.stock)]
        caption = f"Round {after.round} begins with {count(len(dealt), 'new card')}."
        return Step(move, caption, turned=state.waste, dealt=dealt, phase=1)
    now = after.grid
    moved = tuple(card for cell, card in grid.items() if now.get(cell) != card)
    if move == CLOSE:
        return Step(move, "The rows close up.", moved)
    return Step(move, "Each short row's first card goes to its end: phase 2.", moved, phase=2)
