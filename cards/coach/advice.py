"""What hints need to know of a game. A game's own advice.py overrides what it knows better."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cards.coach.reasons.general import (
    Best,
    Clears,
    Forced,
    Mistake,
    OnTheWay,
    Reason,
    Shows,
    Wins,
    WrongMove,
)
from cards.core.move import Carry, Move, MoveSequence, PlacedCard
from cards.core.plain import describe_step
from cards.core.replay import replay
from cards.core.state import State


class Advice:
    # For the catalogue: the lines that a try keeps in mind, and the wins for easy and for medium.
    grading: tuple[int, int, int] | None = None
    plans_end_in_a_deal = False  # the model stops short of the next deal, so a plan must add it

    def command(self, seen: Any, move: Move) -> str:
        """A move as advice: "Close up"."""
        return f"Play {move}"

    def doing(self, state: Any, move: Move) -> str:
        """A move as the subject of a sentence: "closing up"."""
        return f"playing {move}"

    def reasons(self, seen: Any, plan: MoveSequence) -> Iterator[Reason]:
        """Claims for a plan's first move, the most telling first. They are not yet tested."""
        yield from (Wins(seen, plan[:1]), OnTheWay(seen, plan))
        yield from (Clears(seen, plan[:size]) for size in range(len(plan), 0, -1))
        yield from (Shows(seen, plan[:1]), Forced(seen, plan[:1]), Best(seen, plan))

    def mistakes(self, attempt: WrongMove) -> Iterator[Mistake]:
        """Claims about a wrong move that say more than that it came too soon."""
        return iter(())

    def weaker_mistakes(self, attempt: WrongMove) -> Iterator[Mistake]:
        """Those that say less."""
        return iter(())

    def same_move(self, state: Any, move: Move, first: MoveSequence) -> Move | None:
        """The move that does what `move` does, once some others have been made first."""
        later = replay(state, first)[-1]
        is_same = move in later.legal_moves() and describe_step(later, move) == describe_step(
            state, move
        )
        return move if is_same else None

    def follow(
        self, state: Any, cards: tuple[PlacedCard, ...], moves: MoveSequence
    ) -> tuple[PlacedCard, ...]:
        """Where some cards lie after some moves, if they are still in play."""
        return ()

    def best_ending(self, seen: Any, nodes: Sequence[Any]) -> int | None:
        """Which of these nodes to deal from. None leaves it to the score."""
        return None

    def next_stage(self, seen: Any) -> MoveSequence:
        """The deal, rotation or the like, if there is one and it might be of use."""
        return ()

    def is_wasteful(self, seen: Any, move: Move) -> bool:
        """True of an optional move that a player who looks no further should leave alone."""
        return False

    def last_move(self, seen: Any) -> MoveSequence:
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
