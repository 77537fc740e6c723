"""What hints need to know of a game. A game's own advice.py overrides what it knows better."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cards.core.move import Carry, Move
from cards.core.state import State

Line = tuple[Move, ...]


class Advice:
    # For the catalogue: the lines that a try keeps in mind, and the wins for easy and for medium.
    grading: tuple[int, int, int] | None = None
    plans_end_in_a_deal = False  # the model stops short of the next deal, so a plan must add it

    def explain(self, seen: Any, line: Sequence[Move]) -> str:
        """A clause about the first move of a line, to follow "This move"."""
        return "is the best that a short look ahead has found"

    def next_stage(self, seen: Any) -> Line:
        """The deal, rotation or the like, if there is one and it might be of use."""
        return ()

    def shows_cards(self, before: Any, move: Move, after: Any) -> bool:
        """Whether a move brought a card to light, so that it is time to think again."""
        return bool(before.visible().step(move) != after.visible())

    def can_be_undone(self, state: Any, move: Move) -> bool:
        """True for a shuttle: a move of cards that could go straight back."""
        return (
            isinstance(move, Carry)
            and Carry(move.target, move.source, move.count) in state.step(move).legal_moves()
        )

    def may_be_stuck(self, state: Any) -> State | None:
        """The position in which to look for a move that helps; None if one surely does."""
        return None

    def goes_up(self, move: Move, state: Any) -> bool:
        """Whether a move sends a card in play to a foundation."""
        return False


_USUAL = Advice()


def advice_for(state: State) -> Advice:
    part = state.description.part("advice")
    return part.ADVICE if part else _USUAL
