"""A good next move, and the reason for it."""

from __future__ import annotations

from dataclasses import dataclass

from cards.coach.games import advice_for
from cards.coach.plans import any_progress, line_from, line_in_game
from cards.coach.reasons.general import Reason, first_true
from cards.coach.solver import state_of
from cards.coach.stuck import only_shuttles
from cards.core.game import Game
from cards.core.move import Move, MoveSequence
from cards.core.plain import require_state
from cards.core.state import State, Status


@dataclass(frozen=True, repr=False)
class Hint:
    """A move, and a claim for it that has been tested."""

    claim: Reason

    @property
    def line(self) -> MoveSequence:
        """The moves that show the reason, the hinted one first."""
        return self.claim.line

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def reason(self) -> str:
        """A clause: "frees the 2♣, which the clubs foundation is waiting for"."""
        return self.claim.words()

    @property
    def sentence(self) -> str:
        """The move and its reason, for a reader."""
        seen = self.claim.state
        return f"{advice_for(seen).command(seen, self.move)}: that {self.reason}."

    def __repr__(self) -> str:
        return f"Hint(move={self.move!r}, reason={self.reason!r})"

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def hint(position: Game | State) -> Hint | None:
    """Advice from the cards that show, or None if no move is seen to help.

    A Game gets better advice than its bare state, since one plan can then be kept to.
    """
    plan, seen = advise(position), state_of(position).visible()
    return Hint(first_true(advice_for(seen).reasons(seen, plan))) if plan else None


def advise(position: Game | State) -> MoveSequence:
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
