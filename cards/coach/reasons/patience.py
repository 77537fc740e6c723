"""Reasons for a hint in a reader's `Patience`. They assume nothing about its rules."""

from __future__ import annotations

from collections.abc import Iterator

from cards.coach.reasons.general import (
    Best,
    Clears,
    Forced,
    OnTheWay,
    Reason,
    Shows,
    Wins,
    when,
)
from cards.core.card import UNKNOWN, Card
from cards.core.move import Carry, Move, MoveSequence
from cards.more_games.patience.rules import Patience


def proposals(seen: Patience, plan: MoveSequence) -> Iterator[Reason]:
    """Untested reasons for a plan's first move, the most helpful first."""
    first = plan[:1]
    beginnings = [plan[:size] for size in range(2, len(plan) + 1)]
    # The plan's own next move comes first, so that the line agrees with the next hint.
    following = dict.fromkeys((*plan[1:2], *seen.step(plan[0]).legal_moves()))
    pairs = [(*first, move) for move in following if isinstance(move, Carry)]
    yield Wins(seen, first)
    yield from (Frees(seen, pair) for pair in pairs)
    yield from (Clears(seen, first), Shows(seen, first))
    yield from (MakesSpace(seen, pair) for pair in pairs)
    yield from (kind(seen, line) for line in beginnings for kind in (PlansToSendUp, Clears))
    yield from (OnTheWay(seen, plan), Forced(seen, first))
    yield from (Unblocks(seen, pair) for pair in pairs)
    yield from (PlansToTurn(seen, line) for line in beginnings)
    yield Best(seen, plan)


def _mover(state: Patience, move: Move) -> Card:
    """The card that a move carries, or `??` for another kind of move."""
    return state.at(move.source)[-move.count] if isinstance(move, Carry) else UNKNOWN


class _AboutLastMove(Reason):
    """A claim about the carry with which the line ends."""

    @property
    def last(self) -> Carry:
        move = self.line[-1]
        assert isinstance(move, Carry)
        return move

    @property
    def card(self) -> Card:
        return _mover(self.states[-2], self.line[-1])

    @property
    def target(self) -> str:
        return str(self.state.at(self.last.target).slot.phrase)

    @property
    def goes_up(self) -> bool:
        source, target = (self.state.at(end).slot for end in (self.last.source, self.last.target))
        return bool(target.is_goal and not source.is_goal)

    @property
    def is_stuck_now(self) -> bool:
        """Whether the card is in sight, and neither it nor a twin can move before the line."""
        moving = (_mover(self.state, move) for move in self.state.legal_moves())
        is_in_sight = self.card in self.state.at(self.last.source).face_up
        return bool(self.card.rank) and is_in_sight and self.card not in moving


class Frees(_AboutLastMove):
    """The first move uncovers a card, and the second sends it up."""

    def holds(self) -> bool:
        is_under = isinstance(first := self.line[0], Carry) and first.source == self.last.source
        return is_under and self.goes_up and self.is_stuck_now

    def words(self) -> str:
        return f"frees the {self.card.label}, which can go to {self.target}"


class MakesSpace(_AboutLastMove):
    """The first move empties a pile and fills none, and the second puts another card there."""

    def holds(self) -> bool:
        first, space = self.line[0], self.last.target
        return bool(
            isinstance(first, Carry)
            and first.source == space
            and not self.states[1].at(space)
            and self.state.at(first.target)
            and self.last.source != first.target
            and self.card.rank
        )

    def words(self) -> str:
        return f"makes a space in {self.target}, which {self.card.label} can fill"


class Unblocks(_AboutLastMove):
    def holds(self) -> bool:
        return self.is_stuck_now

    def words(self) -> str:
        return f"lets {self.card.label} go to {self.target} next, which it cannot do now"


class PlansToSendUp(_AboutLastMove):
    is_specific = False

    def holds(self) -> bool:
        is_in_sight = self.card.rank and any(
            self.card in pile.face_up for pile in self.state.piles_in_play()
        )
        return bool(is_in_sight) and self.goes_up

    def words(self) -> str:
        arrival = f"{self.card.label} goes to {self.target}"
        return f"is part of a plan in which {arrival} {when(self.line)}"


class PlansToTurn(Reason):
    is_specific = False

    def holds(self) -> bool:
        return bool(self.states[-1].place_to_name())

    def words(self) -> str:
        return f"is part of a plan to bring new cards into sight {when(self.line)}"
