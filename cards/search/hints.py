"""A good next move, and the reason for it."""

from __future__ import annotations

from dataclasses import dataclass

from cards.core.game import Game
from cards.core.move import Move
from cards.core.plain import require_state
from cards.core.state import State, Status
from cards.search.advice import Line, advice_for
from cards.search.plans import line_from, line_in_game
from cards.search.solver import state_of
from cards.search.stuck import only_shuttles


@dataclass(frozen=True)
class Hint:
    """`reason` is a clause: "frees the 2♣, which the clubs foundation is waiting for"."""

    move: Move
    reason: str

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def hint(position: Game | State) -> Hint | None:
    """Advice from the cards that show, or None if no move is seen to help.

    A Game gets better advice than its bare state, since one plan can then be kept to.
    """
    line, seen = advice(position), state_of(position).visible()
    return Hint(line[0], advice_for(seen).explain(seen, line)) if line else None


def advice(position: Game | State) -> Line:
    """The hinted move, and those that are meant to follow it."""
    require_state(state_of(position), "a fair hint must know which cards are hidden")
    seen = state_of(position).visible()
    if seen.unnamed() or seen.status != Status.PLAYING or only_shuttles(seen):
        return ()
    return line_in_game(position) if isinstance(position, Game) else line_from(seen)
