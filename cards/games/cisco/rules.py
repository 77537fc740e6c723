"""The rules of Cisco, with their numbers on its rules sheet. Columns are counted from 1."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cards.core.card import (
    ACE,
    KING,
    SUIT_NAMES,
    SUITS,
    UNKNOWN,
    Card,
    Cards,
    card_of,
    hide,
    rank_name,
)
from cards.core.errors import IllegalMove, check_options
from cards.core.move import Action, Carry, Move, Place
from cards.core.shuffle import deal_number, packs, shuffled
from cards.core.state import State
from cards.core.words import count, listing

DEAL = Action("deal")


def fits(card: Card, parent: Card) -> bool:
    """Rule 2: Packing goes one rank down, in the other colour."""
    return card.rank + 1 == parent.rank and card.red != parent.red


class Rules(State):
    """Cisco's moves, for any number of columns and packs, so that a subclass can vary those."""

    __slots__ = ()
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    foundations: tuple[int, ...]
    stock: Cards

    def lift(self, source: Place, size: int = 1) -> Cards:
        """Return the packet that a player picks up, or raise IllegalMove.

        Rule 2: Any face-up card may move, with all that lies on it.
        Rule 3: No card leaves a foundation.
        """
        if str(source).startswith("F"):
            raise IllegalMove("foundations", _no_way_back(self, source))
        column = self.column(source)
        if not 1 <= size <= len(column) - self.face_down[int(source) - 1]:
            raise IllegalMove("packing", _cannot_lift(self, int(source), size))
        return column[-size:]

    def goes_up(self, card: Card) -> bool:
        """Rule 3: An Ace starts a foundation, which then takes the next rank of its suit."""
        return card.rank - 1 in self.heights(card.suit)

    def fills_space(self, card: Card) -> bool:
        """Rule 5: Only a King fills an empty column."""
        return card.rank == KING

    def check(self, move: Carry, packet: Cards) -> None:
        """Raise IllegalMove unless the packet may land. Only its innermost card has to fit."""
        card = packet[0]
        if move.target == "F":
            if len(packet) > 1 or not self.goes_up(card):
                raise IllegalMove("foundations", _cannot_go_up(self, packet))
        elif move.target == move.source:
            raise IllegalMove("packing", f"{card.label} is in column {move.source} already")
        elif column := self.column(move.target):
            if not fits(card, column[-1]):
                raise IllegalMove("packing", _does_not_fit(card, column[-1]))
        elif not self.fills_space(card):
            raise IllegalMove("spaces", f"{card.label} cannot fill a space: only a King can")

    def _carry(self, move: Carry, packet: Cards, **more: Any) -> Self:
        columns, down, heights = list(self.columns), list(self.face_down), list(self.foundations)
        if isinstance(move.source, int):
            at = move.source - 1
            columns[at] = columns[at][: -move.count]
            # Rule 4: The card beneath turns up.
            down[at] = min(down[at], max(len(columns[at]) - 1, 0))
        if isinstance(move.target, int):
            columns[move.target - 1] += packet
        elif move.target == "F":
            card = packet[0]
            heights[heights.index(card.rank - 1, SUITS.index(card.suit) * self.packs)] += 1
        changes = {
            "columns": tuple(columns),
            "face_down": tuple(down),
            "foundations": tuple(heights),
        }
        return self._replace(changes | more)

    def _deal(self) -> Self:
        """Rule 6: A deal puts one card on every column, empty or not, while the stock lasts."""
        if not self.stock:
            raise IllegalMove("round-deal", "The stock is empty: there is no redeal")
        dealt, stock = self.stock[: len(self.columns)], self.stock[len(self.columns) :]
        columns = tuple(column + dealt[at : at + 1] for at, column in enumerate(self.columns))
        return self._replace({"columns": columns, "stock": stock})

    def _won(self) -> bool:
        """Rule 7: The game is won when every foundation has reached its King."""
        return min(self.foundations) == KING

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Carry):
            packet = self.lift(move.source, move.count)
            self.check(move, packet)
            return self._carry(move, packet)
        if move == DEAL:
            return self._deal()
        if move == Action("redeal"):
            raise IllegalMove("round-deal", f"{self.title} has no redeal")
        raise IllegalMove("packing", f"{move} is not a move of {self.title}")

    def _packets(self) -> Iterator[tuple[Place, int, Card]]:
        """Each packet that can be lifted: its place, its size and its innermost card."""
        for number, column in enumerate(self.columns, 1):
            for size in range(1, len(column) - self.face_down[number - 1] + 1):
                yield number, size, column[-size]

    def _moves(self) -> list[Move]:
        """The moves that `check` allows, found without trying them all."""
        takers: dict[tuple[int, bool], list[int]] = {}  # the rank and colour that fit -> columns
        spaces, moves = [], list[Move]()
        for number, column in enumerate(self.columns, 1):
            if column:
                takers.setdefault((column[-1].rank - 1, not column[-1].red), []).append(number)
            else:
                spaces.append(number)
        for source, size, card in self._packets():
            if size == 1 and self.goes_up(card):
                moves.append(Carry(source, "F"))
            for target in takers.get((card.rank, card.red), ()):
                if target != source:
                    moves.append(Carry(source, target, size))
            if spaces and self.fills_space(card):
                moves += [Carry(source, target, size) for target in spaces]
        return [*moves, DEAL] if self.stock else moves

    # Where the cards lie.

    @property
    def packs(self) -> int:
        """How many packs the game uses."""
        return len(self.foundations) // 4

    @property
    def tops(self) -> Cards:
        """The top card of each started foundation."""
        return tuple(card_of(h, suit) for suit in SUITS for h in self.heights(suit) if h)

    @property
    def deals_left(self) -> int:
        """How many more times the stock can be dealt."""
        return -(-len(self.stock) // len(self.columns))

    def heights(self, suit: str) -> tuple[int, ...]:
        """How many cards each foundation of a suit holds."""
        packs = len(self.foundations) // 4
        first = SUITS.index(suit) * packs
        return self.foundations[first : first + packs]

    def column(self, number: Place) -> Cards:
        """All the cards of a column, counted from 1. Raises IllegalMove if there is none."""
        if isinstance(number, int) and 1 <= number <= len(self.columns):
            return self.columns[number - 1]
        name = {"W": "waste", "R": "reserve"}.get(str(number), f"column {number}")
        raise IllegalMove("deal", f"{self.title} has no {name}")

    def face_up(self, column: int) -> Cards:
        """The face-up cards of a column, which is counted from 1 as in the notation."""
        return self.columns[column - 1][self.face_down[column - 1] :]

    def all_cards(self) -> Iterator[Card]:
        for pile in (*self.columns, self.stock):
            yield from pile
        yield from self.cards_out()

    def piles_in_play(self) -> tuple[Cards, ...]:
        return self.columns

    def cards_out(self) -> Cards:
        return tuple(card_of(rank + 1, top.suit) for top in self.tops for rank in range(top.rank))

    def visible(self) -> Self:
        columns = tuple(
            hide(column[:down]) + column[down:]
            for column, down in zip(self.columns, self.face_down, strict=True)
        )
        return self._replace({"columns": columns, "stock": hide(self.stock), "number": None})

    def place_to_name(self) -> str | None:
        for number, column in enumerate(self.columns, 1):
            if column and not column[-1].rank:
                return f"in column {number}"
        return None

    def _reveal(self, card: Card) -> Self:
        columns = list(self.columns)
        at = next(at for at, column in enumerate(columns) if column[-1:] == (UNKNOWN,))
        columns[at] = (*columns[at][:-1], card)
        return self._replace({"columns": tuple(columns)})

    def _key(self) -> Hashable:
        return self.columns, self.face_down, self.foundations, self.stock


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Cisco(Rules):
    """A position in Cisco. `Cisco.deal(number)` gives an opening.

    Its options are the ingredients of a `Recipe`. With any of them changed, the state is a
    `Columns`; neither class inherits from the other.

    Example:
        >>> state = cards.Cisco.deal(7)
        >>> state.face_down[2], len(state.face_up(3)), state.tops, state.deals_left
        (2, 1, (), 5)
    """

    columns: tuple[Cards, ...]  # innermost card first
    face_down: tuple[int, ...]  # how many of each column
    foundations: tuple[int, ...]  # heights, suit by suit; the taller twin first
    stock: Cards  # next card first
    number: int | None = None

    name, title = "cisco", "Cisco"
    waste = reserve = ()  # so that one player function suits every game of columns
    # `cards.more_games` sets this when it is imported. `deal` hands any options to it.
    recipe: ClassVar[Any] = None

    @classmethod
    def deal(cls, number: int = 1, /, **options: Any) -> Any:
        """Rule 1: Two packs, in a staircase of ten columns with only the last cards face up."""
        if options and cls.recipe:
            return cls.recipe.deal(number, **options)
        check_options(cls.title, options, ())
        number = deal_number(number)
        cards = iter(shuffled(packs(2), number))
        columns: list[Cards] = [()] * 10
        for first in range(10):
            for at in range(first, 10):
                columns[at] += (next(cards),)
        return cls(tuple(columns), tuple(range(10)), (0,) * 8, tuple(cards), number)


# The refusals that take more than a line to word.


def _no_way_back(state: Rules, source: Place) -> str:
    top = next((top for top in state.tops if source == f"F{top}"), None)
    return f"{top.label if top else 'A card'} cannot come back from a foundation"


def _cannot_lift(state: Rules, number: int, size: int) -> str:
    held = len(state.column(number))
    if size < 1:
        return "A move takes at least one card"
    if size <= held:
        return f"The face-down cards in column {number} cannot move"
    return f"Column {number} " + (f"has only {count(held, 'card')}" if held else "is empty")


def _does_not_fit(card: Card, parent: Card) -> str:
    if card.rank + 1 == parent.rank:
        cause = f"both are {card.colour}"
    elif card.rank == KING:
        cause = "no card ranks above a King, so it can move only to a space"
    else:
        cause = f"it needs a {'black' if card.red else 'red'} {rank_name(card.rank + 1)}"
    return f"{card.label} cannot go on {parent.label}: {cause}"


def _cannot_go_up(state: Rules, packet: Cards) -> str:
    card = packet[0]
    if len(packet) > 1:
        cause = f"it is covered by {packet[1].label}, and cards go up one at a time"
    else:
        ranks = sorted({height + ACE for height in state.heights(card.suit) if height < KING})
        wanted = listing((card_of(rank, card.suit) for rank in ranks), "or")
        cause = f"{SUIT_NAMES[card.suit]} need {wanted} next"
    return f"{card.label} cannot go to a foundation: {cause}"
