"""Crescent: sixteen piles around eight foundations, four building up and four down."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from cards.core.card import ACE, KING, SUIT_NAMES, SUITS, UNKNOWN, Card, Cards, card_of, hide
from cards.core.errors import IllegalMove, check_choice, check_options
from cards.core.move import Action, Carry, Move, Place
from cards.core.shuffle import deal_number, packs, shuffled
from cards.core.state import State

PILES = 16
MAX_ROTATIONS = 99
ROTATE = Action("rotate")
DEFAULTS = {"rotations": 3, "when_blocked": False, "transfers": False, "face_down": False}


def neighbours(card: Card, other: Card) -> bool:
    return card.suit == other.suit and (card.rank - other.rank) % 13 in (1, 12)


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Crescent(State):
    """A position in Crescent. `Crescent.deal(number, **options)` gives an opening.

    Options:
        rotations: How many rotations a game allows; 3 by default.
        when_blocked: Allow a rotation only with no other legal move, not even a useless one.
        transfers: Let a top card pass between a suit's two foundations.
        face_down: Show only the top card of each pile.

    Example:
        >>> cards.Crescent.deal(7, rotations=4).step("rotate").rotations
        3
    """

    piles: tuple[Cards, ...]  # bottom card first
    up: tuple[int, ...] = (ACE,) * 4  # the rank on top of each suit's foundation
    down: tuple[int, ...] = (KING,) * 4
    rotations: int = 3  # how many are left
    allowance: int = 3  # how many a new deal has
    when_blocked: bool = False
    transfers: bool = False
    face_down: bool = False
    number: int | None = None

    name, title = "crescent", "Crescent"

    @classmethod
    def deal(cls, number: int = 1, /, **options: Any) -> Crescent:
        """Sixteen piles of six, once one pack's Aces and Kings have begun the foundations."""
        check_options("Crescent", options, DEFAULTS)
        for option, value in options.items():
            whole = range(MAX_ROTATIONS + 1)
            check_choice(option, value, whole if option == "rotations" else (False, True))
        number = deal_number(number)
        cards = shuffled((c for c in packs(2) if c.pack or c.rank not in (ACE, KING)), number)
        piles = tuple(cards[first::PILES] for first in range(PILES))
        return cls(piles, allowance=options.get("rotations", 3), number=number, **options)

    @property
    def options(self) -> dict[str, object]:
        chosen = {option: getattr(self, option) for option in DEFAULTS}
        chosen["rotations"] = self.allowance
        return {option: value for option, value in chosen.items() if value != DEFAULTS[option]}

    def foundation(self, way: str, suit: str) -> Cards:
        """The cards on a suit's "up" or "down" foundation, base first."""
        at = SUITS.index(suit)
        ranks = range(ACE, self.up[at] + 1) if way == "up" else range(KING, self.down[at] - 1, -1)
        return tuple(card_of(rank, suit) for rank in ranks)

    def wanted(self, way: str, suit: str) -> int:
        """The rank that a foundation needs next; 14 or 0 once it is complete."""
        at = SUITS.index(suit)
        return self.up[at] + 1 if way == "up" else self.down[at] - 1

    def all_cards(self) -> Iterator[Card]:
        for pile in self.piles:
            yield from pile
        yield from self.cards_out()

    def piles_in_play(self) -> tuple[Cards, ...]:
        return self.piles

    def cards_out(self) -> Cards:
        return sum((self.foundation(way, suit) for suit in SUITS for way in ("up", "down")), ())

    def visible(self) -> Self:
        piles = tuple(hide(p[:-1]) + p[-1:] for p in self.piles) if self.face_down else self.piles
        return replace(self, piles=piles, number=None)

    def place_to_name(self) -> str | None:
        for number, pile in enumerate(self.piles, 1):
            if pile and not pile[-1].rank:
                return f"on pile {number}"
        return None

    def _reveal(self, card: Card) -> Self:
        piles = list(self.piles)
        at = next(i for i, pile in enumerate(piles) if pile[-1:] == (UNKNOWN,))
        piles[at] = (*piles[at][:-1], card)
        return replace(self, piles=tuple(piles))

    def _key(self) -> Hashable:
        options = self.when_blocked, self.transfers, self.face_down
        return self.piles, self.up, self.down, self.rotations, options

    def _won(self) -> bool:
        return not any(self.piles)

    # The rules

    def _moves(self) -> list[Move]:
        if self._won():
            return []
        moves: list[Move] = []
        for at, suit in enumerate(SUITS):
            tops = [
                (n, p[-1].rank) for n, p in enumerate(self.piles, 1) if p and p[-1].suit == suit
            ]
            up, down = self.up[at], self.down[at]
            for source, rank in tops:
                if rank == up + 1:
                    moves.append(Carry(source, "up"))
                if rank == down - 1:
                    moves.append(Carry(source, "down"))
                moves += [Carry(source, n) for n, other in tops if (rank - other) % 13 in (1, 12)]
            if self.transfers and up + 1 == down:
                if up != ACE:
                    moves.append(Carry(f"up{suit}", "down"))
                if down != KING:
                    moves.append(Carry(f"down{suit}", "up"))
        if self.rotations and not (self.when_blocked and moves):
            moves.append(ROTATE)
        return moves

    def lift(self, source: Place, size: int = 1) -> Card:
        """The card that a player may pick up from `source`. Raises IllegalMove if there is none."""
        if isinstance(source, int):
            pile = self._pile(source)
            if not pile:
                raise IllegalMove("spaces", f"Pile {source} is empty")
            if size != 1:
                cause = f"Only the top card of a pile moves: in pile {source}, that is"
                raise IllegalMove("packing", f"{cause} {pile[-1].label}")
            return pile[-1]
        if not re.fullmatch("(up|down)[CDHS]", source) or size != 1:
            cause = "Name one foundation, as in upC>down" if self.transfers else ""
            raise IllegalMove("no-return", cause or "Cards do not leave a foundation")
        cards = self.foundation(source[:-1], source[-1])
        if not self.transfers or len(cards) == 1:
            cause = "it is the base" if self.transfers else "cards never do"
            raise IllegalMove(
                "no-return", f"{cards[-1].label} cannot leave its foundation: {cause}"
            )
        return cards[-1]

    def _pile(self, number: Place) -> Cards:
        if not isinstance(number, int) or not 1 <= number <= PILES:
            raise IllegalMove("deal", f"There is no pile {number}: they run from 1 to {PILES}")
        return self.piles[number - 1]

    def _check(self, move: Carry) -> Card:
        card = self.lift(move.source, move.count)
        if move.target in ("up", "down"):
            wanted = self.wanted(str(move.target), card.suit)
            if card.rank == wanted:
                return card
            needs = (
                f"needs {card_of(wanted, card.suit).label} next"
                if 0 < wanted < 14
                else "is complete"
            )
            which = f"the {SUIT_NAMES[card.suit]} foundation that builds {move.target}"
            raise IllegalMove("foundations", f"{card.label} cannot go there: {which} {needs}")
        pile = self._pile(move.target)
        if isinstance(move.source, str):
            raise IllegalMove("no-return", f"{card.label} cannot go back to a pile")
        if not pile:
            raise IllegalMove("spaces", f"{card.label} cannot go there: a space is never filled")
        if move.source == move.target:
            raise IllegalMove("packing", f"{card.label} is on pile {move.source} already")
        if not neighbours(card, pile[-1]):
            cause = (
                "the suits differ" if card.suit != pile[-1].suit else "they are not one rank apart"
            )
            raise IllegalMove("packing", f"{card.label} cannot go on {pile[-1].label}: {cause}")
        return card

    def _apply(self, move: Move) -> Self:
        if move == ROTATE:
            return self._rotate()
        if not isinstance(move, Carry):
            raise IllegalMove("packing", f"{move} is not a move of Crescent")
        card = self._check(move)
        piles, up, down = list(self.piles), list(self.up), list(self.down)
        suit = SUITS.index(card.suit)
        if isinstance(move.source, int):
            piles[move.source - 1] = piles[move.source - 1][:-1]
        elif move.target == "down":
            up[suit] -= 1
        else:
            down[suit] += 1
        if isinstance(move.target, int):
            piles[move.target - 1] += (card,)
        else:
            (up if move.target == "up" else down)[suit] = card.rank
        return replace(self, piles=tuple(piles), up=tuple(up), down=tuple(down))

    def _rotate(self) -> Self:
        if not self.rotations:
            raise IllegalMove("rotation", "No rotation is left")
        if self.when_blocked and isinstance(other := self._moves()[0], Carry):
            card = self.lift(other.source).label
            raise IllegalMove("rotation", f"You may rotate only when blocked, and {card} can move")
        piles = tuple(pile[1:] + pile[:1] for pile in self.piles)
        return replace(self, piles=piles, rotations=self.rotations - 1)
