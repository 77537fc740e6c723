"""La Belle Lucie, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


def follows(card, other):
    return (card.suit, card.rank) == (other.suit, other.rank + 1)


def builds(card, onto):
    return follows(card, onto) if onto else card.rank == 1


class LaBelleLucie(cards.Patience):
    deal_rule = "Deal one pack face up, in seventeen fans of three cards and a single card."
    foundations = cards.Piles(4, at=(1, 0), interchangeable=True)
    fans = cards.Piles(
        18, at=(0, 1), across=6, cards=[3] * 17 + [1], fan="right", interchangeable=True
    )
    redeals = cards.Count(2)

    @cards.carry(fans, to=foundations)
    def building(self, move):
        """Each foundation starts with an Ace, and goes up in suit to the King."""
        return builds(move.card, move.onto)

    # She lets a space be filled in other games, and says nothing of it here.
    @cards.carry(fans, to=fans)
    def packing(self, move):
        """A card may go on the next higher card of its suit. A space stays empty."""
        return move.onto and follows(move.onto, move.card)

    # She waits until no card can be "played", which is her word for going to a foundation.
    # She does not say where odd cards go.
    @cards.action
    def redeal(self):
        """Twice a game, when no card can go up, the fans may be shuffled and dealt in threes."""
        tops = [fan.top for fan in self.fans if fan]
        if self.redeals and not any(builds(top, f.top) for top in tops for f in self.foundations):
            pack = self.shuffled(card for fan in self.fans for card in fan)
            threes = [pack[at : at + 3] for at in range(0, len(pack), 3)]
            return self.but(fans=threes, redeals=self.redeals - 1)


class LucieWithGrace(LaBelleLucie):
    """The grace is from later accounts. She does not give it."""

    graces = cards.Count(1)

    @cards.carry("fans", to=["fans", "foundations"], buried=True)
    def grace(self, move):
        """After the last redeal, one buried card may be drawn out and played."""
        if move.depth == 1:
            return True
        return self.graces and not self.redeals and self.moved(move).but(graces=0)
