"""The Sultan, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


class TheSultan(cards.Patience):
    deal_rule = """Take two packs. A King of hearts is the Sultan. Lay the other seven Kings and an
        Ace of hearts round him as foundations, and deal four cards to each side as the divan."""
    packs = 2
    stock = cards.Pile(at=(-1.5, 1), cards="rest", face_down="all")
    talon = cards.Pile(at=(-1.5, 2))
    sultan = cards.Pile(at=(2.5, 1.5), cards="KH")
    foundations = cards.Piles(
        8,
        at=[(x, y) for y in (0.5, 1.5, 2.5) for x in (1.5, 2.5, 3.5) if (x, y) != (2.5, 1.5)],
        cards="KC AH KC KD KD KS KH KS",
    )
    divan = cards.Piles(
        8, [(x, y) for x in (0, 5) for y in range(4)], cards=1, interchangeable=True
    )
    redeals = cards.Count(2)

    @cards.carry([divan, talon], to=foundations)
    def building(self, move):
        """Each foundation goes up in suit to the Queen. An Ace follows a King."""
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank % 13 + 1)

    @cards.automatic
    def refill(self):
        """A space in the divan is filled at once from the talon, or else from the stock."""
        for pile in self.divan:
            if not pile:
                return self.turn(self.talon or self.stock, to=pile)

    @cards.action(stock)
    def draw(self):
        """Turn a card from the stock onto the talon."""
        return self.turn(self.stock, to=self.talon)

    @cards.action(stock)
    def redeal(self):
        """Twice a game, when the stock is gone, the talon may be shuffled to make a new one."""
        if self.redeals and self.talon and not self.stock:
            return self.but(stock=self.shuffled(self.talon), talon=[], redeals=self.redeals - 1)
