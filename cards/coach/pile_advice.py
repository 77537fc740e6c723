"""Which reasons are worth testing in a game of piles, the most telling first."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any

from cards.coach.advice import Advice
from cards.coach.reasons import pile_mistakes, piles
from cards.coach.reasons.general import (
    LONGEST,
    Best,
    Forced,
    Mistake,
    OnTheWay,
    Reason,
    Wins,
    WrongMove,
)
from cards.coach.reasons.piles import Names, TrackedPosition
from cards.core.card import Card
from cards.core.move import Carry, Move, MoveSequence, PlacedCard
from cards.core.replay import replay

HORIZON = 40  # moves of a plan among which to look for what its first move is for
SOON = 4  # moves in a line that only lets a card move


class PileAdvice(Advice, ABC):
    pile = "pile"  # what the game calls one
    fills_spaces = carries_packets = False

    @abstractmethod
    def moved(self, state: Any, move: Carry) -> Card:
        """The card that a move picks up."""

    @abstractmethod
    def fits(self, card: Card, parent: Card) -> bool: ...

    @abstractmethod
    def action(self, seen: Any, move: Move) -> tuple[str, str]:
        """A move of the whole table, as for `command` and as for `doing`."""

    def rearranged(self, pile: Names, move: Move) -> Names:
        """A pile after a move of the whole table, less any cards that are dealt on it."""
        return pile

    def destination(self, seen: Any, move: Carry) -> str:
        if not isinstance(move.target, int):
            return "to a foundation"
        pile, where = seen.piles_in_play()[move.target - 1], f"{self.pile} {move.target}"
        return f"onto {pile[-1].label} in {where}" if pile else f"into the space in {where}"

    def command(self, seen: Any, move: Move) -> str:
        if not isinstance(move, Carry):
            return self.action(seen, move)[0]
        return f"Move {self._mover(seen, move)} {self.destination(seen, move)}"

    def doing(self, state: Any, move: Move) -> str:
        if not isinstance(move, Carry):
            return self.action(state, move)[1]
        return f"moving {self._mover(state, move)} {self.destination(state, move)}"

    def _mover(self, state: Any, move: Carry) -> str:
        """The card, and enough more to tell it from a twin that could make the same move."""
        card = self.moved(state, move)
        rivals = (m for m in state.legal_moves() if isinstance(m, Carry) and m != move)
        twins = [m for m in rivals if m.target == move.target and self.moved(state, m) == card]
        if not twins or not isinstance(move.source, int):
            whence = {"W": " from the waste", "R": " from the reserve"}.get(str(move.source), "")
            return card.label + whence * bool(twins)
        if twins[0].source != move.source:
            return f"{card.label} from {self.pile} {move.source}"
        which = "inner" if move.count > twins[0].count else "outer"
        return f"the {which} {card.label} of {self.pile} {move.source}"

    def reasons(self, seen: Any, plan: MoveSequence) -> Iterator[Reason]:
        move, first, start = plan[0], plan[:1], TrackedPosition.begin(self, seen)
        card = start.deed(move).card
        under = (
            start.piles[card.place][: card.at][-1:] if card and card.place in start.piles else ()
        )
        yield Wins(seen, first)
        if card and under:
            yield piles.Turns(seen, first, under, game=self)
            for then in seen.step(move).legal_moves():
                if isinstance(then, Carry) and then.source == card.place:
                    yield piles.Frees(seen, (move, then), under, game=self)
        elif card:
            yield piles.Empties(seen, first, (card,), game=self)
        chains = sorted(self._chains(seen, plan[:HORIZON]), key=len)
        ends = [(line, last) for line in chains if (last := start.deeds(line)[-1].card)]
        for line, last in ends:
            for gain in piles.gains(self, replay(seen, line)[-2], line[-1]):
                yield piles.Opens(seen, line, (last,), game=self, gain=gain)
        yield Forced(seen, first)
        if card:
            yield piles.Unneeded(seen, first, (card,), game=self)
        for line, last in ends:
            if len(line) <= SOON:
                yield piles.Unblocks(seen, line, (last,), game=self)
        if card and under:
            yield piles.Mends(seen, first, (card, *under), game=self)
        if not card:
            yield piles.Idle(seen, first, game=self)
        yield OnTheWay(seen, plan)
        yield Best(seen, plan)

    def _chains(self, seen: Any, plan: MoveSequence) -> Iterator[MoveSequence]:
        """For each move that waits on the plan's first: the moves that it waits on, and itself.

        The others touch no pile or foundation of theirs, so to play a chain first spoils nothing.
        """
        waits: dict[Hashable, set[int]] = {}  # for a pile or a suit, the moves that made it so
        whole_table = set[int]()  # what the last deal or rotation waited on
        for at, (state, move) in enumerate(zip(replay(seen, plan), plan, strict=False)):
            if isinstance(move, Carry):
                suit = self.moved(state, move).suit
                touched = [move.source, suit if self.goes_up(move, state) else move.target]
                touched += [suit] if isinstance(move.source, str) else []  # it may be a foundation
                chain = {at}.union(whole_table, *(waits.get(part, ()) for part in touched))
                waits |= dict.fromkeys(touched, chain)
            else:
                chain = whole_table = set(range(at + 1))
            if 0 in chain and 1 < len(chain) <= LONGEST:
                yield tuple(plan[index] for index in sorted(chain))

    def mistakes(self, attempt: WrongMove) -> Iterator[Mistake]:
        it = pile_mistakes.Breakdown(self, attempt)
        card, onto = it.stopped.card, it.stopped.onto
        slip = partial(_slip, attempt, it)
        if card:
            yield slip(pile_mistakes.CoveredLanding, card, onto)
            yield slip(pile_mistakes.CoveredCard, card)
        if card and it.after.find(card):
            yield slip(pile_mistakes.LandingGone, card)
            yield slip(pile_mistakes.SpaceTaken, card)
            yield slip(pile_mistakes.WrongTwin, card)
        yield slip(pile_mistakes.WrongPlace, it.wrong.card)

    def same_move(self, state: Any, move: Move, first: MoveSequence) -> Move | None:
        start = TrackedPosition.begin(self, state)
        return start.after(first).move_for(start.deed(move))

    def follow(self, state: Any, cards: Names, moves: MoveSequence) -> Names:
        found = map(TrackedPosition.begin(self, state).after(moves).find, cards)
        return tuple(placed for placed in found if placed)


def _slip(
    attempt: WrongMove,
    breakdown: pile_mistakes.Breakdown,
    kind: type[pile_mistakes.PileMistake],
    *names: PlacedCard | None,
) -> Mistake:
    cards = breakdown.placed(*names)
    return kind(attempt.state, attempt.good, cards, attempt=attempt, breakdown=breakdown)
