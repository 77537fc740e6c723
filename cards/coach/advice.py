"""The base classes for a game's advice: how to word its moves, and which reasons to propose."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from cards.coach.reasons import piles
from cards.coach.reasons.general import (
    MAX_REASON_MOVES,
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
from cards.coach.reasons.piles import TrackedCards, TrackedPosition
from cards.core.any_game import describe_step
from cards.core.card import Card
from cards.core.game import replay
from cards.core.move import Carry, Move, MoveSequence, PlacedCard
from cards.core.state import State


class Grading(NamedTuple):
    """How the catalogue grades a deal: it runs several beam searches, and counts their wins."""

    beam_width: int
    easy_wins: int  # a deal with at least this many wins is easy
    medium_wins: int  # one with fewer than this is hard


class Advice:
    """What hints need to know about a game. Each game's subclass overrides these defaults.

    An argument named `seen` is a visible position, with `??` for each hidden card.
    """

    grading: Grading | None = None
    plans_end_in_a_deal = False  # the model stops short of the next deal, so a plan must add it

    def as_command(self, seen: Any, move: Move) -> str:
        """A move as advice: "Close up"."""
        return f"Play {move}"

    def as_gerund(self, state: Any, move: Move) -> str:
        """A move as the subject of a sentence: "closing up"."""
        return f"playing {move}"

    def reasons(self, seen: Any, plan: MoveSequence) -> Iterator[Reason]:
        """Propose untested reasons for a plan's first move, the most helpful first."""
        yield Wins(seen, plan[:1])
        yield from (Clears(seen, plan[:size]) for size in range(1, len(plan) + 1))
        yield from (OnTheWay(seen, plan), Shows(seen, plan[:1]), Forced(seen, plan[:1]))
        yield Best(seen, plan)

    def mistakes(self, wrong: WrongMove) -> Iterator[Mistake]:
        """Propose untested causes of a mistake that are more helpful than "it came too soon"."""
        return iter(())

    def weaker_mistakes(self, wrong: WrongMove) -> Iterator[Mistake]:
        """Propose untested causes that are less helpful than "it came too soon"."""
        return iter(())

    def obstacles(self, wrong: WrongMove) -> Iterator[Mistake]:
        """Propose what was in the way of the goal, for a move that did no harm of its own."""
        return iter(())

    def same_move(self, state: Any, move: Move, first: MoveSequence) -> Move | None:
        """The move that has the same effect as `move`, after the moves `first` have been made."""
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
        """The index of the best node to deal from, or None to choose by score."""
        return None

    def next_stage(self, seen: Any) -> MoveSequence:
        """The deal, rotation or the like, if there is one and it might be of use."""
        return ()

    def is_wasteful(self, seen: Any, move: Move) -> bool:
        """Whether the greedy player should skip this move, although it scores well."""
        return False

    def last_resort_move(self, seen: Any) -> MoveSequence:
        """What to advise when no plan gets anywhere."""
        return ()

    def shows_cards(self, before: Any, move: Move, after: Any) -> bool:
        """Whether a move revealed a hidden card, so that a new plan is needed."""
        return bool(before.visible().step(move) != after.visible())

    def remembers(self, state: Any) -> bool:
        """Whether hints keep track of cards that are hidden again. If not, see `shows_cards`."""
        return False

    def with_memory(self, known: Any) -> State:
        """The position to plan from, given one in which the remembered cards are named."""
        position: State = known
        return position

    def samples(self, known: Any) -> bool:
        """Whether a hint is chosen by playing out guesses at what is not known."""
        return False

    def guess(self, known: Any, seed: int) -> State:
        """A whole position that agrees with every card that is named."""
        sample: State = known.sample(seed)
        return sample

    def can_be_undone(self, state: Any, move: Move) -> bool:
        """True for a shuttle: a move of cards that could go straight back."""
        return (
            isinstance(move, Carry)
            and Carry(move.target, move.source, move.count) in state.step(move).legal_moves()
        )

    def position_to_search_if_stuck(self, state: Any) -> State | None:
        """The position to search for a useful move, or None if there certainly is one."""
        return None

    def goes_up(self, move: Move, state: Any) -> bool:
        """Whether a move sends a card in play to a foundation."""
        return False

    def is_safe(self, seen: Any, move: Any) -> bool:
        """For a move that goes up: whether it is certain that no win is lost by making it now."""
        return False


HORIZON = 40  # how many moves of a plan are searched for the purpose of its first move
MAX_UNBLOCKING = 4  # the longest line that is given just to show that a stuck card can move


class PileAdvice(Advice, ABC):
    """Advice for games in which cards move between piles: Cisco, its cousins and Crescent."""

    pile = "pile"  # what the game calls one
    fills_spaces = carries_packets = False

    @abstractmethod
    def moved(self, state: Any, move: Carry) -> Card:
        """The card that a move picks up."""

    @abstractmethod
    def fits(self, card: Card, parent: Card) -> bool: ...

    @abstractmethod
    def action(self, seen: Any, move: Move) -> tuple[str, str]:
        """`as_command` and `as_gerund` for a move that is not a carry, such as a deal."""

    def rearranged(self, pile: TrackedCards, move: Move) -> TrackedCards:
        """A pile after a deal or rotation, without any cards that are dealt onto it."""
        return pile

    def destination(self, seen: Any, move: Carry) -> str:
        if not isinstance(move.target, int):
            return "to a foundation"
        pile, where = seen.piles_in_play()[move.target - 1], f"{self.pile} {move.target}"
        return f"onto {pile[-1].label} in {where}" if pile else f"into the space in {where}"

    def as_command(self, seen: Any, move: Move) -> str:
        if not isinstance(move, Carry):
            return self.action(seen, move)[0]
        return f"Move {self._card_name(seen, move)} {self.destination(seen, move)}"

    def as_gerund(self, state: Any, move: Move) -> str:
        if not isinstance(move, Carry):
            return self.action(state, move)[1]
        return f"moving {self._card_name(state, move)} {self.destination(state, move)}"

    def _card_name(self, state: Any, move: Carry) -> str:
        """The card, and enough more to tell it from a twin that could make the same move."""
        card = self.moved(state, move)
        rivals = (m for m in state.legal_moves() if isinstance(m, Carry) and m != move)
        twins = [m for m in rivals if m.target == move.target and self.moved(state, m) == card]
        if not twins or not isinstance(move.source, int):
            origin = {"W": " from the waste", "R": " from the reserve"}.get(str(move.source), "")
            return card.label + origin * bool(twins)
        if twins[0].source != move.source:
            return f"{card.label} from {self.pile} {move.source}"
        which = "inner" if move.count > twins[0].count else "outer"
        return f"the {which} {card.label} of {self.pile} {move.source}"

    def reasons(self, seen: Any, plan: MoveSequence) -> Iterator[Reason]:
        move, first, start = plan[0], plan[:1], TrackedPosition.begin(self, seen)
        card = start.track(move).card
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
        ends = [(line, last) for line in chains if (last := start.track_all(line)[-1].card)]
        for line, last in ends:
            for gain in piles.gains(self, replay(seen, line)[-2], line[-1]):
                yield piles.Opens(seen, line, (last,), game=self, gain=gain)
        yield Forced(seen, first)
        if card:
            yield piles.Unneeded(seen, first, (card,), game=self)
        for line, last in ends:
            if len(line) <= MAX_UNBLOCKING:
                yield piles.Unblocks(seen, line, (last,), game=self)
        if card and under:
            yield piles.Mends(seen, first, (card, *under), game=self)
        if not card:
            yield piles.Idle(seen, first, game=self)
        position = start.step(move)
        for size, later in enumerate(plan[1:], 2):
            mover, found = position.track(later).card, piles.gains(self, position.state, later)
            if mover and found:
                yield piles.NextGain(seen, plan[:size], (mover,), game=self, gain=found[0])
                break
            position = position.step(later)
        yield Best(seen, plan)

    def _chains(self, seen: Any, plan: MoveSequence) -> Iterator[MoveSequence]:
        """For each move that depends on the plan's first, yield it with all that it depends on.

        The plan's other moves touch none of the same piles or foundations, so it is safe to play
        such a chain first.
        """
        depends: dict[Hashable, set[int]] = {}  # by pile or suit: the moves it depends on
        whole_table = set[int]()  # the moves that the last deal or rotation depends on
        for at, (state, move) in enumerate(zip(replay(seen, plan), plan, strict=False)):
            if isinstance(move, Carry):
                suit = self.moved(state, move).suit
                touched = [move.source, suit if self.goes_up(move, state) else move.target]
                touched += [suit] if isinstance(move.source, str) else []  # it may be a foundation
                chain = {at}.union(whole_table, *(depends.get(part, ()) for part in touched))
                depends |= dict.fromkeys(touched, chain)
            else:
                chain = whole_table = set(range(at + 1))
            if 0 in chain and 1 < len(chain) <= MAX_REASON_MOVES:
                yield tuple(plan[index] for index in sorted(chain))

    def mistakes(self, wrong: WrongMove) -> Iterator[Mistake]:
        breakdown = piles.Breakdown(self, wrong)
        card, onto = breakdown.stopped.card, breakdown.stopped.onto
        mistake = partial(_mistake, wrong, breakdown)
        if card:
            yield mistake(piles.CoveredLanding, card, onto)
            yield mistake(piles.CoveredCard, card)
        if card and breakdown.after.find(card):
            yield mistake(piles.LandingGone, card)
            yield mistake(piles.SpaceTaken, card)
            yield mistake(piles.WrongTwin, card)
        yield mistake(piles.WrongPlace, breakdown.played.card)

    def obstacles(self, wrong: WrongMove) -> Iterator[Mistake]:
        breakdown = piles.Breakdown(self, wrong)
        for needed in breakdown.cards_used(wrong.goal_cards):
            cards = breakdown.placed(needed, breakdown.before.lying_on(needed))
            yield piles.Obstacle(
                wrong.state, wrong.good, cards, wrong=wrong, breakdown=breakdown, needed=needed
            )

    def same_move(self, state: Any, move: Move, first: MoveSequence) -> Move | None:
        start = TrackedPosition.begin(self, state)
        return start.after(first).move_for(start.track(move))

    def follow(self, state: Any, cards: TrackedCards, moves: MoveSequence) -> TrackedCards:
        found = map(TrackedPosition.begin(self, state).after(moves).find, cards)
        return tuple(placed for placed in found if placed)


def _mistake(
    wrong: WrongMove,
    breakdown: piles.Breakdown,
    kind: type[piles.PileMistake],
    *names: PlacedCard | None,
) -> Mistake:
    cards = breakdown.placed(*names)
    return kind(wrong.state, wrong.good, cards, wrong=wrong, breakdown=breakdown)
