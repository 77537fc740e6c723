"""The Fourteenth, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


class TheFourteenth(cards.Patience):
    deal_rule = "Shuffle two packs, and deal five rows of five cards face up."
    packs = 2
    suits_matter = False
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    discards = cards.Pile(at=(0, 1), only_top=True)
    square = cards.Piles(25, at=(1.5, 0), across=5, cards=1)
    exchanges = cards.Count(2)

    @cards.match(square, to=discards)
    def fourteen(self, move):
        """Discard two cards of one row or column that make 14. Jack is 11, Queen 12 and King 13."""
        one, other = move.piles
        return one.top.rank + other.top.rank == 14 and (one.x == other.x or one.y == other.y)

    # She does not say that the cards close up when the stock is gone, so the gaps stay.
    @cards.automatic
    def refill(self):
        """Gaps are filled from the stock."""
        return self.turn(self.stock, to=[pile for pile in self.square if not pile])

    # She gives one chance, in which two cards change places with two others. We let the second
    # exchange wait until it is needed.
    @cards.carry(square, to=square)
    def exchange(self, move):
        """Twice a game, when no fourteen can be made, two cards may change places."""
        if self.exchanges and not self.other_moves() and move.onto:
            return self.swapped(move.source, move.target).but(exchanges=self.exchanges - 1)
