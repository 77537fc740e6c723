"""Babette, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


def builds(move, first, step):
    if not move.onto:
        return move.card.rank == first
    return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + step)


class Babette(cards.Patience):
    deal_rule = "Shuffle two packs, and deal a row of eight cards face up, to begin the garden."
    packs = 2
    stock = cards.Pile(at=(10.5, 0), cards="rest", face_down="all")
    aces = cards.Piles(4, at=(0, 0), across=1, interchangeable=True)
    kings = cards.Piles(4, at=(1, 0), across=1, interchangeable=True)
    # Each place in the garden is a pile of one card, so a gap stays where it is.
    garden = cards.Piles(
        104, [(2.25 + n % 8, n // 8 / 4) for n in range(104)], cards=[1] * 8 + [0] * 96
    )
    rows = cards.Count(1)
    redeals = cards.Count(2)

    @cards.carry(garden, to=[aces, kings])
    def free_cards(self, move):
        """A card is free if the place just below it, in the next row, is empty."""
        return move.source.number > 96 or not self.garden[move.source.number + 7]

    @cards.carry(garden, to=aces)
    def going_up(self, move):
        """An Ace starts a foundation, which goes up in suit to the King."""
        return builds(move, 1, 1)

    @cards.carry(garden, to=kings)
    def going_down(self, move):
        """A King starts a foundation, which goes down in suit to the Ace."""
        return builds(move, 13, -1)

    @cards.carry(garden, to=[aces, kings])
    def one_of_each(self, move):
        """No two foundations start with the same card."""
        return move.onto or not any(move.card in pile[:1] for pile in self.aces + self.kings)

    @cards.action(stock)
    def deal(self):
        """Deal a new row of eight below the last. Gaps are never filled."""
        if self.stock:
            row = self.garden[8 * self.rows :][:8]
            return self.turn(self.stock, to=row).but(rows=self.rows + 1)

    @cards.action(stock)
    def redeal(self):
        """Twice a game, when the stock is gone, the columns may be gathered to make a new one.
        They are not shuffled, and the last column is dealt first."""
        if self.redeals and not self.stock:
            pack = [card for x in range(8) for pile in self.garden[x::8][::-1] for card in pile]
            return self.but(stock=pack, garden=[], rows=0, redeals=self.redeals - 1)
