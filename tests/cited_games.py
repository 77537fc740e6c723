"""Games that record where they came from."""

import cards

CADOGAN = cards.Source("Illustrated Games of Patience", "primary", address="gutenberg.org/21642")
PYSOL = cards.Source("PySolFC", grade="secondary")


def follows(card, other):
    return (card.suit, card.rank) == (other.suit, other.rank + 1)


class KingsFill(cards.Patience):
    @cards.carry("fans", to="fans")
    def spaces(self, move):
        """Only a King fills a space."""
        return move.onto or move.card.rank == 13


@cards.cite(CADOGAN)
class Lucie(cards.Patience):
    facts = (
        cards.Fact("It is in print by 1914.", source=CADOGAN, when="1914"),
        cards.Fact("It is also called Midnight Oil.", source=PYSOL),
        cards.Fact("We found nothing on who Lucie was.", grade="not-found"),
    )
    foundations = cards.Piles(4, at=(1, 0))
    fans = cards.Piles(18, at=(0, 1), across=6, cards=[3] * 17 + [1], fan="right")
    redeals = cards.Count(2)

    @cards.carry(fans, to=foundations)
    def building(self, move):
        """Each foundation starts with an Ace, and goes up in suit to the King."""
        return follows(move.card, move.onto) if move.onto else move.card.rank == 1

    @cards.carry(fans, to=fans)
    def packing(self, move):
        """A card may go on the next higher card of its suit."""
        return not move.onto or follows(move.onto, move.card)

    @cards.cite(
        CADOGAN,
        cards.Ruling("May a space be filled?", "It stays empty.", "She gives no move.", KingsFill),
    )
    @cards.carry(fans, to=fans)
    def spaces(self, move):
        """A space is never filled."""
        return move.onto

    @cards.action
    @cards.cite(
        CADOGAN,
        cards.Ruling("Must every move be made first?", "No.", "Some do harm.", "LucieWhenStuck"),
        cards.Ruling("Where do odd cards go?", "In the last fan.", "So they do in the deal."),
    )
    def redeal(self):
        """Twice a game, the fans may be gathered, shuffled and dealt again in threes."""
        if self.redeals:
            pack = self.shuffled(card for fan in self.fans for card in fan)
            threes = [pack[at : at + 3] for at in range(0, len(pack), 3)]
            return self.but(fans=threes, redeals=self.redeals - 1)


class LucieWhenStuck(Lucie):
    @cards.action
    def redeal(self):
        """Twice a game, when no card can move, the fans are shuffled and dealt again."""
        return not self.other_moves() and super().redeal()


class Pairs(cards.Patience):
    ranks = "A234"
    piles = cards.Piles(4, at=(0, 0), cards=4, fan="down")
    discards = cards.Pile(at=(5, 0))

    @cards.match(piles, to=discards)
    def pairs(self, move):
        """Discard two cards of one colour."""
        return move.cards[0].red == move.cards[1].red


def ruled(other):
    """Pairs, with one ruling."""

    @cards.cite(CADOGAN, cards.Ruling("It is unclear.", "We play so.", "It is simplest.", other))
    class Ruled(Pairs):
        pass

    return Ruled
