"""What hints need to know of a game. A game's own advice.py overrides what it knows better."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from cards.core.card import Pile
from cards.core.move import Carry, Move
from cards.core.state import State

Line = tuple[Move, ...]


class Tip(NamedTuple):
    title: str
    text: str


class Advice:
    # For the catalogue: the lines that a try keeps in mind, and the wins for easy and for medium.
    grading: tuple[int, int, int] | None = None
    plans_end_in_a_deal = False  # the model stops short of the next deal, so a plan must add it

    def explain(self, seen: Any, line: Sequence[Move]) -> str:
        """A clause about the first move of a line, to follow "This move"."""
        return "is the best that a short look ahead has found"

    def suggest(self, seen: Any, line: Sequence[Move]) -> str:
        """One sentence: what to do, and why."""
        return f"Play {line[0]}: it {self.explain(seen, line)}."

    def what_went_wrong(self, before: Any, move: Move, good: Sequence[Move]) -> tuple[str, Pile]:
        """What a losing move did that `good` would not have, and the cards that it concerns."""
        step = before.report(move)
        return step.caption, step.moved

    def best_ending(self, seen: Any, nodes: Sequence[Any]) -> int | None:
        """Which of these nodes to deal from. None leaves it to the score."""
        return None

    def next_stage(self, seen: Any) -> Line:
        """The deal, rotation or the like, if there is one and it might be of use."""
        return ()

    def is_wasteful(self, seen: Any, move: Move) -> bool:
        """True of an optional move that a player who looks no further should leave alone."""
        return False

    def last_move(self, seen: Any) -> Line:
        """What to advise when no plan gets anywhere."""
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
