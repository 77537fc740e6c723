"""The book's three examples, and games of other shapes."""

import random
from dataclasses import dataclass, replace
from itertools import pairwise

import nbformat

import cards
from cards.environment import NOTEBOOKS

CELLS = {
    cell.id: cell.source for cell in nbformat.read(NOTEBOOKS / "8-your-own-game.ipynb", 4).cells
}
SOURCES = {
    name: CELLS[cell].rpartition("\n\n\n")[0]
    for name, cell in (("Golf", "golf"), ("MonteCarlo", "monte"), ("FreeCell", "free-cell"))
}
EXAMPLES = [
    *SOURCES, "Pyramid", "Peaks", "Elevens", "Klondike", "BlackHole", "Accordion", "Clock",
    "BakersDozen", "Spider",
]  # fmt: skip


def define(name, source=None):
    """Afresh, if it is one of the book's."""
    if name not in SOURCES and not source:
        return globals()[name]
    namespace = {"cards": cards}
    exec(source or SOURCES[name], namespace)
    return namespace[name]


class Pyramid(cards.Patience):
    """Overlapping rows, pairs that add up, a single discard, and counted redeals."""

    stock = cards.Pile(at=(-1.5, 0), cards="rest", face_down="all")
    waste = cards.Pile(at=(-0.5, 0))
    discards = cards.Pile(at=(6.5, 0))
    pyramid = cards.Piles(
        28, [(3 - y / 2 + x, y * 0.4) for y in range(7) for x in range(y + 1)], cards=1, covers=True
    )
    redeals = cards.Count(2)

    @cards.match([pyramid, waste], to=discards)
    def thirteen(self, move):
        """Two cards that add up to 13 go together."""
        return sum(card.rank for card in move.cards) == 13

    @cards.carry([pyramid, waste], to=discards)
    def kings(self, move):
        """A King goes alone."""
        return move.card.rank == 13

    @cards.action(stock)
    def deal(self):
        """Turn a card."""
        return self.turn(self.stock, to=self.waste)

    @cards.action(stock)
    def redeal(self):
        """Twice a game, the waste may become the stock."""
        if self.redeals and self.waste and not self.stock:
            return self.turn(self.waste, self.stock, "all").but(redeals=self.redeals - 1)

    def won(self):
        """Clear the pyramid."""
        return not any(self.pyramid)


class Peaks(cards.Patience):
    """Face-down cards that turn when the rows over them have gone."""

    peaks = cards.Piles(
        14,
        [(x + y / -2, y * 0.45) for y in range(4) for x in range(2, 4 + y)],
        cards=1,
        face_down=1,
        covers=True,
    )
    stock = cards.Pile(at=(1, 2.5), cards="rest", face_down="all")
    waste = cards.Pile(at=(2, 2.5), cards=1, fan="right")

    @cards.carry(peaks, to=waste)
    def building(self, move):
        """One up or down, round the corner."""
        return (move.card.rank - move.onto.rank) % 13 in (1, 12)

    @cards.action
    def draw(self):
        """Turn a card."""
        return self.turn(self.stock, to=self.waste)

    def won(self):
        """Clear the peaks."""
        return not any(self.peaks)


class Elevens(cards.Patience):
    """Sets of two and of three, and gaps that fill by themselves."""

    grid = cards.Piles(9, at=(1.5, 0), across=3, cards=1)
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    discards = cards.Pile(at=(0, 1), face_down="all")

    @cards.match(grid, to=discards)
    def eleven(self, move):
        """Two cards that add up to 11 go together."""
        return sum(card.rank for card in move.cards) == 11

    @cards.match(grid, to=discards, size=3)
    def court(self, move):
        """So do a Jack, a Queen and a King."""
        return sorted(card.rank for card in move.cards) == [11, 12, 13]

    @cards.automatic
    def refill(self):
        """Gaps are filled from the stock."""
        return self.turn(self.stock, to=[pile for pile in self.grid if not pile])


class Klondike(cards.Patience):
    """A short pack, a staircase, named cards, and the name of a game of ours."""

    ranks = "A234567"
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    waste = cards.Pile(at=(1, 0))
    foundations = cards.Piles(4, at=(2, 0), cards="AC AD AH AS")
    columns = cards.Piles(5, at=(0.5, 1), cards=range(1, 6), face_down="under", fan="down")

    @cards.carry([columns, waste], to=foundations)
    def building(self, move):
        """Up in suit."""
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + 1)

    @cards.carry([columns, waste], to=columns, many=True)
    def packing(self, move):
        """Down in the other colour."""
        return not move.onto or (move.card.rank + 1, not move.card.red) == (
            move.onto.rank,
            move.onto.red,
        )

    @cards.action(stock)
    def draw(self):
        """Turn a card, or turn the waste over."""
        return (
            self.turn(self.stock, self.waste)
            if self.stock
            else self.turn(self.waste, self.stock, "all")
        )


class BlackHole(cards.Patience):
    """Fans in rows, and every declaration that helps the solver."""

    suits_matter = False
    hole = cards.Pile(at=(5, 2), cards="AS", only_top=True, counted=True)
    piles = cards.Piles(17, at=(0, 0), across=6, cards=3, fan="right", interchangeable=True)

    @cards.carry(piles, to=hole)
    def building(self, move):
        """One up or down, round the corner."""
        return (move.card.rank - move.onto.rank) % 13 in (1, 12)


class Accordion(cards.Patience):
    """Whole piles that move, and a row that closes up."""

    row = cards.Piles(52, at=(0, 0), across=13, cards=1, counted=True)

    @cards.carry(row, to=row, whole=True)
    def matching(self, move):
        """A pile goes one or three places back, on a card of its suit or rank."""
        if move.source.number - move.target.number not in (1, 3) or not move.onto:
            return False
        return move.card.suit == move.onto.suit or move.card.rank == move.onto.rank

    @cards.automatic
    def closing(self):
        """Gaps close up."""
        return self.but(row=[pile for pile in self.row if pile])

    def won(self):
        """Make one pile."""
        return not self.row[1]


class Clock(cards.Patience):
    """Piles that stay face down, under the cards that come home to them."""

    hours = cards.Piles(
        13, at=(0, 0), across=7, cards=[4] * 12 + [3], face_down=4, stays_down=True, counted=True
    )
    hand = cards.Pile(at=(6, 1), cards=1)

    @cards.action(hand)
    def strike(self):
        """The card in hand goes to its hour, which gives the next from underneath."""
        if card := self.hand.top:
            hour = self.hours[card.rank - 1]
            hidden = hour[: len(hour) - len(hour.face_up)]
            return self.put(hour, (*hour[len(hidden[:1]) :], card)).but(hand=hidden[:1])

    def won(self):
        """Turn every card."""
        return all(hour.face_up == hour for hour in self.hours)


class BakersDozen(cards.Patience):
    """No stock, and a step after the deal."""

    foundations = cards.Piles(4, at=(0, 0), interchangeable=True)
    columns = cards.Piles(13, at=(0, 1), cards=4, fan="down", interchangeable=True)

    @cards.set_up
    def kings_down(self):
        """Kings go to the bottom of their columns."""
        return self.but(columns=[sorted(pile, key=lambda c: c.rank < 13) for pile in self.columns])

    @cards.carry(columns, to=foundations)
    def building(self, move):
        """Up in suit, from the Ace."""
        if not move.onto:
            return move.card.rank == 1
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + 1)

    @cards.carry(columns, to=columns)
    def packing(self, move):
        """Down in any suit. Spaces stay empty."""
        return move.onto and move.card.rank + 1 == move.onto.rank


def is_run(packet):
    return all(a.rank == b.rank + 1 for a, b in pairwise(packet))


class Spider(cards.Patience):
    """In one suit: a deal that waits on the player, and a move that is seldom legal."""

    packs, suits = 8, "S"
    columns = cards.Piles(10, at=(0, 1), cards=[6] * 4 + [5] * 6, face_down="under", fan="down")
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    done = cards.Pile(at=(9, 0))

    @cards.carry(columns, to=columns, many=True)
    def packing(self, move):
        """A run goes on the next rank up, or into a space."""
        return is_run(move.cards) and (not move.onto or move.onto.rank == move.card.rank + 1)

    @cards.carry(columns, to=done, many=True)
    def clearing(self, move):
        """A run from King to Ace is done with."""
        return len(move.cards) == 13 and is_run(move.cards)

    @cards.action(stock)
    def deal(self):
        """Deal a card to each column, when none is empty."""
        return all(self.columns) and self.turn(self.stock, to=self.columns)


@dataclass(frozen=True)
class PlainGolf:
    """Only moves and steps, on sixteen cards."""

    columns: tuple
    stock: tuple
    waste: tuple

    @classmethod
    def deal(cls, number):
        pack = tuple(random.Random(number).sample([r + s for r in "2345" for s in "CDHS"], 16))
        return cls((pack[:4], pack[4:8], pack[8:12]), pack[12:15], pack[15:])

    def legal_moves(self):
        rank = int(self.waste[-1][0])
        plays = [str(n) for n, c in enumerate(self.columns) if c and abs(int(c[-1][0]) - rank) == 1]
        return [*plays, "draw"] if self.stock else plays

    def step(self, move):
        if move == "draw":
            return replace(self, stock=self.stock[1:], waste=self.waste + self.stock[:1])
        columns = tuple(c[:-1] if str(n) == move else c for n, c in enumerate(self.columns))
        return replace(self, columns=columns, waste=self.waste + self.columns[int(move)][-1:])

    @property
    def status(self):
        return "won" if not any(self.columns) else "playing" if self.legal_moves() else "lost"


class NapoleonsSquare(cards.Patience):
    """Two packs, and rules that read only the cards: the measure of random play."""

    packs = 2
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    waste = cards.Pile(at=(1, 0))
    foundations = cards.Piles(8, at=(4, 0))
    square = cards.Piles(12, at=(0, 1), cards=4, fan="down")

    @cards.carry([square, waste], to=foundations)
    def building(self, move):
        """Up in suit, from the Ace."""
        if not move.onto:
            return move.card.rank == 1
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + 1)

    @cards.carry([square, waste], to=square)
    def packing(self, move):
        """Down in suit."""
        return not move.onto or (move.card.suit, move.card.rank + 1) == (
            move.onto.suit,
            move.onto.rank,
        )

    @cards.carry(square, to=square)
    def spaces(self, move):
        """A space is filled only from the waste."""
        return bool(move.onto)

    @cards.action(stock)
    def draw(self):
        """Turn a card."""
        return self.turn(self.stock, to=self.waste)
