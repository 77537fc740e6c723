"""Following cards from pile to pile, so that twins are never mistaken for each other."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

from cards.coach.breadth_first import breadth_first
from cards.coach.reasons.general import Reason, when
from cards.core.card import ACE, PACK, SUIT_NAMES, UNKNOWN, Card
from cards.core.move import Carry, Move, Place, PlacedCard

Names = tuple[PlacedCard, ...]
DEALT = PlacedCard(UNKNOWN, "stock", 0)


class PileGame(Hashable, Protocol):
    """What reasons need to know of a game of piles."""

    pile: str  # what the game calls one
    fills_spaces: bool
    carries_packets: bool

    def moved(self, state: Any, move: Carry) -> Card: ...
    def goes_up(self, move: Move, state: Any) -> bool: ...
    def fits(self, card: Card, parent: Card) -> bool: ...
    def rearranged(self, pile: Names, move: Move) -> Names: ...


class TrackedMove(NamedTuple):
    """A move by what it does, which keeps its meaning when other cards have moved."""

    move: Move
    card: PlacedCard | None = None
    onto: PlacedCard | None = None  # None for a space or a foundation


class TrackedPosition(NamedTuple):
    """A position in which each card is named by the place where it lay when tracing began."""

    game: PileGame
    state: Any
    piles: dict[Place, Names]

    @classmethod
    def begin(cls, game: PileGame, state: Any) -> TrackedPosition:
        piles: dict[Place, Names] = {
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
        traced = self
        for move in line:
            traced = traced.step(move)
        return traced

    def deed(self, move: Move) -> TrackedMove:
        if not isinstance(move, Carry):
            return TrackedMove(move)
        pile = self.piles.get(move.target)
        return TrackedMove(move, self._packet(move)[0], pile[-1] if pile else None)

    def deeds(self, line: Iterable[Move]) -> list[TrackedMove]:
        traced, deeds = self, []
        for move in line:
            deeds.append(traced.deed(move))
            traced = traced.step(move)
        return deeds

    def find(self, name: PlacedCard) -> PlacedCard | None:
        """Where a card lies now; None if it has left the piles."""
        for number, pile in self.piles.items():
            if name in pile:
                return PlacedCard(name.card, number, pile.index(name))
        return None

    def is_free(self, name: PlacedCard) -> bool:
        return any(pile[-1:] == (name,) for pile in self.piles.values())

    def move_for(self, deed: TrackedMove) -> Move | None:
        """The legal move that takes that very card to that very card, if there is one."""
        legal = self.state.legal_moves()
        if deed.move in legal and self.deed(deed.move) == deed:
            return deed.move
        if not isinstance(deed.move, Carry):
            return None
        for move in legal:
            if isinstance(move, Carry) and self.deed(move)[1:] == deed[1:]:
                both_to_piles = move.target in self.piles and deed.move.target in self.piles
                if both_to_piles or move.target == deed.move.target:
                    return move
        return None

    def _packet(self, move: Carry) -> Names:
        if move.source in self.piles:
            return self.piles[move.source][-move.count :]
        return (PlacedCard(self.game.moved(self.state, move), move.source, 0),) * move.count


# The kinds of reason for a hint in a game of piles.

NEARBY = 2  # a gain that so few moves would bring anyway is no reason for a longer line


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
    """All that so many moves of cards could gain."""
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
        """With its pile, since two packs have two of each card."""
        where = f" in {self.game.pile} {placed.place}" if isinstance(placed.place, int) else ""
        return placed.card.label + where

    def is_uncovered(self, card: PlacedCard) -> bool:
        return not self.start.is_free(card) and self.start.step(self.line[0]).is_free(card)

    def without_first_move(self) -> list[tuple[TrackedPosition, Move]]:
        """As much of the rest of the line as could still be played, card for card."""
        traced, played = self.start, []
        for deed in self.start.deeds(self.line)[1:]:
            if move := traced.move_for(deed):
                played.append((traced, move))
                traced = traced.step(move)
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
        then = self.start.deeds(self.line)[1]
        return self.is_uncovered(self.cards[0]) and goes_up and then.card == self.cards[0]

    def words(self) -> str:
        card, onto = self.cards[0].card, self.start.deed(self.line[0]).onto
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
    """The line's last move gains something that is not to be had sooner, nor without the first."""

    gain: Gain = field(kw_only=True)

    def holds(self) -> bool:
        game, gain = self.game, self.gain
        return (
            gain in gains(game, self.states[-2], self.line[-1])
            and self.start.deeds(self.line)[-1].card == self.cards[0]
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


class Unblocks(PileReason):
    """The line's last move is of a card that cannot move now, nor without the first move."""

    def holds(self) -> bool:
        card, start = self.cards[0], self.start
        now = [(start, move) for move in self.state.legal_moves()]
        return start.deeds(self.line)[-1].card == card and all(
            traced.deed(move).card != card for traced, move in now + self.without_first_move()
        )

    def words(self) -> str:
        return f"lets {self.named(self.cards[0])}, which is stuck now, move {when(self.line)}"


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
        return f"brings other cards to the top, now that no move, nor any two, will {gain}"
