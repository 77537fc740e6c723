"""A good next move, and the reason for it."""

from __future__ import annotations

from dataclasses import dataclass, field

from cards.core.game import Game
from cards.core.move import Move
from cards.core.plain import require_state
from cards.core.state import State, Status
from cards.search.advice import Line, advice_for
from cards.search.plans import any_progress, line_from, line_in_game
from cards.search.solver import state_of
from cards.search.stuck import only_shuttles


@dataclass(frozen=True)
class Hint:
    """`reason` is a clause: "frees the 2♣, which the clubs foundation is waiting for"."""

    move: Move
    reason: str
    sentence: str = field(default="", compare=False)  # the move and its reason, for a reader

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def hint(position: Game | State) -> Hint | None:
    """Advice from the cards that show, or None if no move is seen to help.

    A Game gets better advice than its bare state, since one plan can then be kept to.
    """
    line, seen = advice(position), state_of(position).visible()
    knows = advice_for(seen)
    return Hint(line[0], knows.explain(seen, line), knows.suggest(seen, line)) if line else None


def advice(position: Game | State) -> Line:
    """The hinted move, and those that are meant to follow it."""
    require_state(state_of(position), "a fair hint must know which cards are hidden")
    seen = state_of(position).visible()
    if seen.unnamed() or seen.status != Status.PLAYING or only_shuttles(seen):
        return ()
    if not isinstance(position, Game):
        return line_from(seen) or any_progress(seen) or advice_for(seen).last_move(seen)
    if line := line_in_game(position):
        return line
    earlier = [state.visible() for state in position.states[-40:]]
    return any_progress(seen, earlier) or advice_for(seen).last_move(seen)
