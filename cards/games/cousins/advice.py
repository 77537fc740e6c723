"""What hints know of a waste and a reserve, beyond what they know of Cisco."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cards.core.card import Card
from cards.core.move import Carry, Move
from cards.core.state import State
from cards.core.words import count
from cards.games.cisco.advice import CiscoAdvice
from cards.games.cisco.rules import DEAL
from cards.games.cousins.rules import REDEAL, Columns
from cards.search.advice import Line


class CousinAdvice(CiscoAdvice):
    grading = None

    def next_stage(self, seen: Any) -> Line:
        return (REDEAL,) if seen.can_redeal and _comes_round(seen) else super().next_stage(seen)

    def is_wasteful(self, seen: Any, move: Move) -> bool:
        """Taking a card back undoes work, and waiving spends the one reserve."""
        if not isinstance(move, Carry):
            return False
        if move.target != "R":
            return str(move.source).startswith("F")
        others = (m for m in seen.legal_moves() if isinstance(m, Carry) and m.target != "R")
        return not self.gains(seen, move) or any(not self.can_be_undone(seen, m) for m in others)

    def may_be_stuck(self, state: Any) -> State | None:
        if state.recipe.stock != "waste":
            return super().may_be_stuck(state)
        seen: Columns = state.visible()
        if all(card.rank for card in seen.stock + seen.waste) or seen.unnamed():
            return seen
        # Any unseen card might come to the top of the waste, so lay them all where they will.
        known = tuple(card for card in seen.waste + seen.stock if card.rank)
        recipe = seen.recipe.but(draw=1, passes=None)
        return replace(seen, recipe=recipe, stock=known + seen.unseen(), waste=())

    def arrival(self, seen: Any, move: Carry) -> str | None:
        if move.source in ("W", "R") and move.target != "F":
            card, origin = self.moved(seen, move), "waste" if move.source == "W" else "reserve"
            return f"brings the {card.label} from the {origin} into column {move.target}"
        return super().arrival(seen, move)

    def action(self, seen: Any, move: Move) -> tuple[str, str]:
        if seen.recipe.stock != "waste":
            return super().action(seen, move)
        if move == DEAL:
            return "Draw from the stock, to bring up another card.", "The draw"
        return f"Redeal: that {self.dealing(seen, move)}.", "The redeal"

    def destination(self, seen: State, move: Carry) -> str:
        where = "into the reserve" if move.target == "R" else super().destination(seen, move)
        return f"back from its foundation, {where}" if str(move.source).startswith("F") else where

    def aside(self, card: Card, move: Carry) -> str:
        return f"lifts the {card.label} into the reserve"

    def dealing(self, seen: Any, move: Move, where: str = "the columns") -> str:
        if move == DEAL:
            return super().dealing(
                seen, move, "the waste" if seen.recipe.stock == "waste" else where
            )
        if (card := _comes_round(seen)) and card.rank:
            return f"brings the {card.label} round again, which can be played"
        return f"brings {count(len(seen.waste), 'card')} of the waste round again"


def _comes_round(seen: Columns) -> Card | None:
    """The first card of the next pass through the stock that can be played, or is unknown."""
    seen = seen.step(REDEAL)
    while seen.stock:
        seen = seen.step(DEAL)
        sources = (move.source for move in seen.legal_moves() if isinstance(move, Carry))
        if seen.unnamed() or "W" in sources:
            return seen.waste[-1]
    return None


ADVICE = CousinAdvice()
