"""The kinds of mistake in a game of piles.

Each replays the line that would have worked, card for card, after the wrong move. The cause is
whatever stops it first.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from cards.coach.reasons.general import Mistake, WrongMove
from cards.coach.reasons.piles import PileGame, TrackedMove, TrackedPosition
from cards.core.move import Carry, PlacedCard


class Breakdown:
    """`stopped` is the good line's first deed that cannot now be done, and `there` is where."""

    def __init__(self, game: PileGame, attempt: WrongMove) -> None:
        self.game, self.before = game, TrackedPosition.begin(game, attempt.state)
        self.wrong, self.after = self.before.deed(attempt.move), self.before.step(attempt.move)
        self.good = self.before.deeds(attempt.good[: attempt.foreseen])
        self.stopped, self.there = TrackedMove(attempt.move), self.after
        to_do = list(self.good)
        if self.wrong in to_do:
            to_do.remove(self.wrong)
        for deed in to_do:
            if not (move := self.there.move_for(deed)):
                self.stopped = deed
                break
            self.there = self.there.step(move)

    def placed(self, *names: PlacedCard | None) -> tuple[PlacedCard, ...]:
        """Where the wrong move has left some cards."""
        return tuple(self.after.find(name) or name._replace(place="") for name in names if name)

    def has_covered(self, name: PlacedCard | None) -> bool:
        """It was free, the wrong move covered it, and it is covered still."""
        return bool(
            name
            and self.before.is_free(name)
            and all(t.find(name) and not t.is_free(name) for t in (self.after, self.there))
        )


@dataclass(frozen=True)
class PileMistake(Mistake):
    breakdown: Breakdown = field(kw_only=True, compare=False, repr=False)

    def named(self, placed: PlacedCard) -> str:
        where = f" in {self.breakdown.game.pile} {placed.place}" if placed.place else ""
        return placed.card.label + where

    @cached_property
    def culprit(self) -> str:
        card = self.breakdown.wrong.card
        return card.card.label if card else self.doing


class CoveredCard(PileMistake):
    def holds(self) -> bool:
        it, move = self.breakdown, self.breakdown.stopped.move
        # Where a card may carry others with it, to be covered stops only its going up.
        could_carry = isinstance(move, Carry) and it.game.carries_packets and move.target != "F"
        return it.has_covered(it.stopped.card) and not could_carry

    def words(self) -> str:
        it = self.breakdown
        to_do = "go to a foundation" if it.game.goes_up(it.stopped.move, it.there.state) else "move"
        return f"{self.culprit} covered {self.named(self.cards[0])}, which had still to {to_do}."


class CoveredLanding(PileMistake):
    def holds(self) -> bool:
        return self.breakdown.has_covered(self.breakdown.stopped.onto)

    def words(self) -> str:
        card, landing = self.cards
        return (
            f"{self.culprit} covered {self.named(landing)}, "
            f"which {self.named(card)} was going to need as a landing place."
        )


class LandingGone(PileMistake):
    def holds(self) -> bool:
        it = self.breakdown
        return it.game.goes_up(it.wrong.move, self.state) and it.stopped.onto == it.wrong.card

    def words(self) -> str:
        return (
            f"{self.culprit} went to a foundation, but {self.named(self.cards[0])} "
            "was going to need it as a landing place."
        )


class SpaceTaken(PileMistake):
    def holds(self) -> bool:
        it, move = self.breakdown, self.breakdown.stopped.move
        return (
            isinstance(move, Carry)
            and it.before.piles.get(move.target) == ()
            and bool(it.after.piles[move.target])
            and all(it.there.piles.values())
            and it.stopped.card not in (it.wrong.card, None)
            and not it.stopped.onto
        )

    def words(self) -> str:
        return (
            f"{self.culprit} filled the space that {self.named(self.cards[0])} was going to need."
        )


class WrongTwin(PileMistake):
    """A card took the place on a foundation that its twin is then refused."""

    def holds(self) -> bool:
        it, mine, twin = self.breakdown, self.breakdown.wrong, self.breakdown.stopped
        return bool(
            it.game.goes_up(mine.move, self.state)
            and isinstance(mine.move, Carry)
            and isinstance(twin.move, Carry)
            and mine.card
            and twin.card
            and mine.card != twin.card
            and (mine.card.card, mine.move.target) == (twin.card.card, twin.move.target)
            and it.there.is_free(twin.card)
        )

    def words(self) -> str:
        twin = self.named(self.cards[0])
        return f"That {self.culprit} took the place on the foundation that the {twin} needed."


class WrongPlace(PileMistake):
    def holds(self) -> bool:
        it = self.breakdown
        return bool(it.good and it.wrong.card and it.good[0].card == it.wrong.card)

    def words(self) -> str:
        return f"{self.doing} took the right card to the wrong place."
