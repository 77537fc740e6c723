"""Sly, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


def builds(move, first, step):
    if not move.onto:
        return move.card.rank == first
    return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + step)


class Sly(cards.Patience):
    deal_rule = "Shuffle two packs, and deal two rows of ten cards face up as the promenade."
    packs = 2
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    hand = cards.Pile(at=(1, 0))
    aces = cards.Piles(4, at=(2, 0), interchangeable=True)
    kings = cards.Piles(4, at=(6, 0), interchangeable=True)
    promenade = cards.Piles(20, at=(0, 1), across=10, cards=1, fan="down")
    to_place = cards.Count(0)

    @cards.carry([hand, promenade], to=aces)
    def going_up(self, move):
        """An Ace starts a foundation, which goes up in suit to the King."""
        return builds(move, 1, 1)

    @cards.carry([hand, promenade], to=kings)
    def going_down(self, move):
        """A King starts a foundation, which goes down in suit to the Ace."""
        return builds(move, 13, -1)

    @cards.carry([hand, promenade], to=[aces, kings])
    def one_of_each(self, move):
        """No two foundations start with the same card."""
        return move.onto or not any(move.card in pile[:1] for pile in self.aces + self.kings)

    @cards.action(stock)
    def deal(self):
        """Begin a round, in which twenty more cards are placed on the promenade."""
        return self.stock and not self.hand and self.but(to_place=20)

    @cards.carry(hand, to=promenade)
    def placing(self, move):
        """The card in hand may go on any pile of the promenade. It counts as one of the twenty."""
        return self.moved(move).but(to_place=self.to_place - 1 if self.stock else 0)

    @cards.carry(promenade, to=[aces, kings])
    def waiting(self, move):
        """No card leaves the promenade until the round is over."""
        return not self.hand

    @cards.automatic
    def turning(self):
        """The stock gives the next card of a round, and fills the spaces between rounds."""
        piles = [self.hand] if self.to_place else self.promenade
        return self.turn(self.stock, to=[pile for pile in piles if not pile])
