"""Reasons and mistakes in games of piles.

Cards are tracked from pile to pile, so that a card is never confused with its twin.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from cards.coach.breadth_first import breadth_first
from cards.coach.reasons.general import Mistake, Reason, WrongMove, when
from cards.core.card import ACE, PACK, SUIT_NAMES, UNKNOWN, Card, Cards
from cards.core.move import Carry, Move, Place, PlacedCard

TrackedCards = tuple[PlacedCard, ...]
DEALT = PlacedCard(UNKNOWN, "stock", 0)


class PileGame(Hashable, Protocol):
    """What reasons need to know of a game of piles."""

    pile: str  # what the game calls one
    fills_spaces: bool
    carries_packets: bool

    def moved(self, state: Any, move: Carry) -> Card: ...
    def goes_up(self, move: Move, state: Any) -> bool: ...
    def fits(self, card: Card, parent: Card) -> bool: ...
    def rearranged(self, pile: TrackedCards, move: Move) -> TrackedCards: ...


class TrackedMove(NamedTuple):
    """A move named by its cards, so that it keeps its meaning after other cards have moved."""

    move: Move
    card: PlacedCard | None = None
    onto: PlacedCard | None = None  # None for a space or a foundation


class TrackedPosition(NamedTuple):
    """A position in which each card is named by the place where it lay when tracking began."""

    game: PileGame
    state: Any
    piles: dict[Place, TrackedCards]

    @classmethod
    def begin(cls, game: PileGame, state: Any) -> TrackedPosition:
        piles: dict[Place, TrackedCards] = {
            number: tuple(PlacedCard(card, number, at) for at, card in enumerate(pile))
            for number, pile in enumerate(state.visible().piles_in_play(), 1)
        }
        return cls(game, state, piles)

    def step(self, move: Move) -> TrackedPosition:
        """Raises IllegalMove."""
        after, piles = self.state.step(move), dict(self.piles)
        if not isinstance(move, Carry):
            for number, cards in enumerate(after.piles_in_play(), 1):
                pile = self.game.rearranged(piles[number], move)
                piles[number] = pile + (DEALT,) * (len(cards) - len(pile))
            return TrackedPosition(self.game, after, piles)
        packet = self._packet(move)
        if move.source in piles:
            piles[move.source] = piles[move.source][: -move.count]
        if move.target in piles:
            piles[move.target] += packet
        return TrackedPosition(self.game, after, piles)

    def after(self, line: Iterable[Move]) -> TrackedPosition:
        position = self
        for move in line:
            position = position.step(move)
        return position

    def track(self, move: Move) -> TrackedMove:
        if not isinstance(move, Carry):
            return TrackedMove(move)
        pile = self.piles.get(move.target)
        return TrackedMove(move, self._packet(move)[0], pile[-1] if pile else None)

    def track_all(self, line: Iterable[Move]) -> list[TrackedMove]:
        position, tracked = self, []
        for move in line:
            tracked.append(position.track(move))
            position = position.step(move)
        return tracked

    def find(self, name: PlacedCard) -> PlacedCard | None:
        """Where a card lies now; None if it has left the piles."""
        for number, pile in self.piles.items():
            if name in pile:
                return PlacedCard(name.card, number, pile.index(name))
        return None

    def lying_on(self, name: PlacedCard) -> PlacedCard | None:
        """The card that lies directly on another."""
        lies = self.find(name)
        return next(iter(self.piles[lies.place][lies.at + 1 :]), None) if lies else None

    def is_free(self, name: PlacedCard) -> bool:
        return any(pile[-1:] == (name,) for pile in self.piles.values())

    def move_for(self, tracked: TrackedMove) -> Move | None:
        """The legal move that takes the same card to the same place, if there is one."""
        legal = self.state.legal_moves()
        if tracked.move in legal and self.track(tracked.move) == tracked:
            return tracked.move
        if not isinstance(tracked.move, Carry):
            return None
        for move in legal:
            if isinstance(move, Carry) and self.track(move)[1:] == tracked[1:]:
                both_to_piles = move.target in self.piles and tracked.move.target in self.piles
                if both_to_piles or move.target == tracked.move.target:
                    return move
        return None

    def _packet(self, move: Carry) -> TrackedCards:
        if move.source in self.piles:
            return self.piles[move.source][-move.count :]
        return (PlacedCard(self.game.moved(self.state, move), move.source, 0),) * move.count


# The kinds of reason for a hint in a game of piles.

NEARBY = 2  # a gain that can be had in this many moves does not justify a longer line


class Gain(NamedTuple):
    """One of: a card gone up; a pile in which a card has turned; a pile that has emptied."""

    up: Card | None = None
    turned: Place | None = None
    emptied: Place | None = None


def gains(game: PileGame, seen: Any, move: Move) -> list[Gain]:
    if not isinstance(move, Carry):
        return []
    found = [Gain(up=game.moved(seen, move))] if game.goes_up(move, seen) else []
    if isinstance(move.source, int):
        piles = seen.piles_in_play()
        rest = piles[move.source - 1][: -move.count]
        into_space = isinstance(move.target, int) and not piles[move.target - 1]
        if rest and not rest[-1].rank:
            found.append(Gain(turned=move.source))
        elif not rest and game.fills_spaces and not into_space:
            found.append(Gain(emptied=move.source))
    return found


@lru_cache(maxsize=4)
def gains_within(game: PileGame, seen: Any, moves: int) -> frozenset[Gain]:
    """Every gain that can be had within that many moves of cards."""
    nearby = breadth_first(seen, _carries, depth=moves - 1)
    return frozenset(
        gain for state, _ in nearby for move in _carries(state) for gain in gains(game, state, move)
    )


def _carries(state: Any) -> list[Carry]:
    return [move for move in state.legal_moves() if isinstance(move, Carry)]


@dataclass(frozen=True)
class PileReason(Reason):
    game: PileGame = field(kw_only=True, compare=False, repr=False)

    @cached_property
    def start(self) -> TrackedPosition:
        return TrackedPosition.begin(self.game, self.state)

    def named(self, placed: PlacedCard) -> str:
        """Name a card with its pile, since two packs have two of each card."""
        where = f" in {self.game.pile} {placed.place}" if isinstance(placed.place, int) else ""
        return placed.card.label + where

    def is_uncovered(self, card: PlacedCard) -> bool:
        return not self.start.is_free(card) and self.start.step(self.line[0]).is_free(card)

    def without_first_move(self) -> list[tuple[TrackedPosition, Move]]:
        """Replay the line without its first move, skipping any move that is then illegal."""
        position, played = self.start, []
        for tracked in self.start.track_all(self.line)[1:]:
            if move := position.move_for(tracked):
                played.append((position, move))
                position = position.step(move)
        return played


class Turns(PileReason):
    def holds(self) -> bool:
        return not self.cards[0].card.rank and self.is_uncovered(self.cards[0])

    def words(self) -> str:
        return f"turns up a face-down card in {self.game.pile} {self.cards[0].place}"


class Frees(PileReason):
    """The line uncovers the card, and then sends it up."""

    def holds(self) -> bool:
        goes_up = self.game.goes_up(self.line[1], self.states[1])
        then = self.start.track_all(self.line)[1]
        return self.is_uncovered(self.cards[0]) and goes_up and then.card == self.cards[0]

    def words(self) -> str:
        card, onto = self.cards[0].card, self.start.track(self.line[0]).onto
        the = "the other" if onto and onto.card == card else "the"
        if card.rank == ACE and self.line[1] == Carry(self.cards[0].place, "F"):
            return f"frees {the} {card.label}, which can start a foundation"
        return (
            f"frees {the} {card.label}, which the {SUIT_NAMES[card.suit]} foundation is waiting for"
        )


class Empties(PileReason):
    def holds(self) -> bool:
        return Gain(emptied=self.cards[0].place) in gains(self.game, self.state, self.line[0])

    def words(self) -> str:
        return f"empties {self.game.pile} {self.cards[0].place}"


@dataclass(frozen=True)
class Opens(PileReason):
    """The line's last move gains something that needs its first move, and cannot come sooner."""

    gain: Gain = field(kw_only=True)

    def holds(self) -> bool:
        game, gain = self.game, self.gain
        return (
            gain in gains(game, self.states[-2], self.line[-1])
            and self.start.track_all(self.line)[-1].card == self.cards[0]
            and gain not in gains_within(game, self.state, min(len(self.line) - 1, NEARBY))
            and not any(gain in gains(game, t.state, move) for t, move in self.without_first_move())
        )

    def words(self) -> str:
        gain, pile, then = self.gain, self.game.pile, when(self.line)
        if gain.up:
            return f"lets {self.named(self.cards[0])} go to a foundation {then}"
        what = f"turn up a face-down card in {pile} {gain.turned}"
        if gain.emptied:
            what = f"empty {pile} {gain.emptied}"
        return f"lets you {what} {then}, by moving {self.cards[0].card.label}"


@dataclass(frozen=True)
class NextGain(PileReason):
    """The line's last move gains something, which need not depend on its first move."""

    gain: Gain = field(kw_only=True)
    is_specific = False

    def holds(self) -> bool:
        # Cards are tracked only within the piles, so one from a waste or a reserve is not named.
        can_be_named = not self.gain.up or isinstance(self.cards[0].place, int)
        return can_be_named and self.gain in gains(self.game, self.states[-2], self.line[-1])

    def words(self) -> str:
        gain, pile = self.gain, self.game.pile
        if gain.up:
            what = f"in which {self.named(self.cards[0])} goes to a foundation"
        elif gain.turned:
            what = f"to turn up a face-down card in {pile} {gain.turned}"
        else:
            what = f"to empty {pile} {gain.emptied}"
        return f"is part of a plan {what} {when(self.line)}"


class Unblocks(PileReason):
    """The line's last move is of a card that cannot move now, nor without the first move."""

    def holds(self) -> bool:
        card, start = self.cards[0], self.start
        now = [(start, move) for move in self.state.legal_moves()]
        return start.track_all(self.line)[-1].card == card and all(
            position.track(move).card != card for position, move in now + self.without_first_move()
        )

    def words(self) -> str:
        return f"lets {self.named(self.cards[0])} move {when(self.line)}, which it cannot do now"


class Unneeded(PileReason):
    """A card goes up, and none is left in play that could be packed on it."""

    @property
    def followers(self) -> list[Card]:
        return [card for card in PACK if self.game.fits(card, self.cards[0].card)]

    def holds(self) -> bool:
        packs, out = len([*self.state.all_cards()]) // len(PACK), self.state.cards_out()
        all_gone = all(out.count(card) == packs for card in self.followers)
        return self.game.goes_up(self.line[0], self.state) and all_gone

    def words(self) -> str:
        if not self.followers:
            return "loses no landing place, since nothing can be packed on an Ace"
        return "loses no landing place, since every card that could lie on it has gone up"


class Mends(PileReason):
    """A card leaves one that it does not fit for one that it does, or for a space."""

    def holds(self) -> bool:
        card, under = self.cards
        is_packed = self.start.step(self.line[0]).find(card)
        was_wrong = under.card.rank and not self.game.fits(card.card, under.card)
        return bool(was_wrong and is_packed and self.is_uncovered(under))

    def words(self) -> str:
        return f"takes it off {self.cards[1].card.label}, where it was out of sequence"


class Idle(PileReason):
    """There is nothing to gain before a deal."""

    def holds(self) -> bool:
        return not any(g.up or g.turned for g in gains_within(self.game, self.state, NEARBY))

    def words(self) -> str:
        is_hidden = any(not card.rank for pile in self.state.piles_in_play() for card in pile)
        gain = "turn a card or send one up" if is_hidden else "send a card to a foundation"
        return f"brings other cards to the top, now that neither one move nor two will {gain}"


# The kinds of mistake in a game of piles.


class Breakdown:
    """Replays the good line after the wrong move, card for card, to find what stops it.

    `stopped` is the first move that is no longer possible, and `reached` is the position there.
    """

    def __init__(self, game: PileGame, wrong: WrongMove) -> None:
        self.game, self.before = game, TrackedPosition.begin(game, wrong.state)
        self.played, self.after = self.before.track(wrong.move), self.before.step(wrong.move)
        self.good = self.before.track_all(wrong.good[: wrong.foreseen])
        self.stopped, self.reached = TrackedMove(wrong.move), self.after
        remaining = list(self.good)
        if self.played in remaining:
            remaining.remove(self.played)
        for tracked in remaining:
            if not (move := self.reached.move_for(tracked)):
                self.stopped = tracked
                break
            self.reached = self.reached.step(move)

    def placed(self, *names: PlacedCard | None) -> tuple[PlacedCard, ...]:
        """Where the wrong move has left some cards."""
        return tuple(self.after.find(name) or name._replace(place="") for name in names if name)

    def cards_used(self, goal_cards: Cards) -> Iterator[PlacedCard]:
        """Each card that the good line uncovers as its aim, or uses while exposed, latest first.

        If the goal names cards, a face-down card turns up only by the way.
        """
        aims = goal_cards or (UNKNOWN,)
        for at in reversed(range(len(self.good))):
            tracked = self.good[at]
            then = self.before.after(earlier.move for earlier in self.good[:at])
            if tracked.card and (lies := then.find(tracked.card)):
                under = then.piles[lies.place][: lies.at][-1:]
                yield from (name for name in under if name.card in aims)
            yield from (n for n in (tracked.card, tracked.onto) if n and then.is_free(n))

    def has_covered(self, name: PlacedCard | None) -> bool:
        """Whether the wrong move covered this card, and it is still covered when the line stops."""
        return bool(
            name
            and self.before.is_free(name)
            and all(t.find(name) and not t.is_free(name) for t in (self.after, self.reached))
        )


@dataclass(frozen=True)
class PileMistake(Mistake):
    breakdown: Breakdown = field(kw_only=True, compare=False, repr=False)

    def named(self, placed: PlacedCard) -> str:
        where = f" in {self.breakdown.game.pile} {placed.place}" if placed.place else ""
        return placed.card.label + where

    @cached_property
    def culprit(self) -> str:
        card = self.breakdown.played.card
        return card.card.label if card else self.doing


class CoveredCard(PileMistake):
    def holds(self) -> bool:
        breakdown, move = self.breakdown, self.breakdown.stopped.move
        # If packets can move, a covered card can still go anywhere but to a foundation.
        could_carry = (
            isinstance(move, Carry) and breakdown.game.carries_packets and move.target != "F"
        )
        return breakdown.has_covered(breakdown.stopped.card) and not could_carry

    def words(self) -> str:
        breakdown = self.breakdown
        remaining = (
            "go to a foundation"
            if breakdown.game.goes_up(breakdown.stopped.move, breakdown.reached.state)
            else "move"
        )
        return (
            f"{self.culprit} covered {self.named(self.cards[0])}, which had still to {remaining}."
        )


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
        breakdown = self.breakdown
        return (
            breakdown.game.goes_up(breakdown.played.move, self.state)
            and breakdown.stopped.onto == breakdown.played.card
        )

    def words(self) -> str:
        return (
            f"{self.culprit} went to a foundation, but {self.named(self.cards[0])} "
            "was going to need it as a landing place."
        )


class SpaceTaken(PileMistake):
    def holds(self) -> bool:
        breakdown, move = self.breakdown, self.breakdown.stopped.move
        return (
            isinstance(move, Carry)
            and breakdown.before.piles.get(move.target) == ()
            and bool(breakdown.after.piles[move.target])
            and all(breakdown.reached.piles.values())
            and breakdown.stopped.card not in (breakdown.played.card, None)
            and not breakdown.stopped.onto
        )

    def words(self) -> str:
        return (
            f"{self.culprit} filled the space that {self.named(self.cards[0])} was going to need."
        )


class WrongTwin(PileMistake):
    """A card took the place on a foundation that its twin is then refused."""

    def holds(self) -> bool:
        breakdown, mine, twin = self.breakdown, self.breakdown.played, self.breakdown.stopped
        return bool(
            breakdown.game.goes_up(mine.move, self.state)
            and isinstance(mine.move, Carry)
            and isinstance(twin.move, Carry)
            and mine.card
            and twin.card
            and mine.card != twin.card
            and (mine.card.card, mine.move.target) == (twin.card.card, twin.move.target)
            and breakdown.reached.is_free(twin.card)
        )

    def words(self) -> str:
        twin = self.named(self.cards[0])
        return f"That {self.culprit} took the place on the foundation that the {twin} needed."


@dataclass(frozen=True)
class Obstacle(PileMistake):
    """Every way to the goal uncovers `needed`, and the same card lies on it after the move."""

    needed: PlacedCard = field(kw_only=True)  # where it lay before the wrong move

    def holds(self) -> bool:
        before, after = self.breakdown.before, self.breakdown.after
        cover = before.lying_on(self.needed)
        return bool(
            self.wrong.left is not None  # so the goal is no nearer than it was
            and cover
            and cover.card.rank
            and cover == after.lying_on(self.needed)
            and self._is_unambiguous()
            and self.wrong.must_uncover(self.needed)
        )

    def _is_unambiguous(self) -> bool:
        """Whether the words fit only these two cards, and not their twins in the same pile."""
        needed, cover = self.cards
        pile = [each.card for each in self.breakdown.after.piles[needed.place]]
        return [*pairwise(pile)].count((needed.card, cover.card)) == 1

    def words(self) -> str:
        needed, cover = self.cards
        name = self.named(needed)
        if not needed.card.rank:
            name = f"the face-down card in {self.breakdown.game.pile} {needed.place}"
        return (
            f"{self.doing} brought the goal no nearer: you need to uncover {name}, "
            f"and {cover.card.label} still lies on it."
        )


class WrongPlace(PileMistake):
    def holds(self) -> bool:
        breakdown = self.breakdown
        return bool(
            breakdown.good
            and breakdown.played.card
            and breakdown.good[0].card == breakdown.played.card
        )

    def words(self) -> str:
        return f"{self.doing} took the right card to the wrong place."
