"""The Olga, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards

RANKS = "A789TJQK"


def follows(card, other):
    return RANKS.index(card[0]) == RANKS.index(other[0]) + 1


class TheOlga(cards.Patience):
    deal_rule = """Shuffle four piquet packs, which have no cards from 2 to 6. Deal seven rows of
        seven cards as the flower-bed, and keep the rest as the stock."""
    packs, ranks = 4, RANKS
    stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
    talon = cards.Pile(at=(0, 1))
    foundations = cards.Piles(16, at=(1.5, 0), across=8, only_top=True, interchangeable=True)
    columns = cards.Piles(7, (1.5, 2), cards=7, face_down="under", fan="down", interchangeable=True)

    @cards.shows(columns)
    def alternate_rows(self, pile, at):
        """The first, third, fifth and seventh rows are dealt face up."""
        return at % 2 == 0

    @cards.carry([columns, talon], to=foundations)
    def building(self, move):
        """Each foundation starts with an Ace, and goes up in suit from the 7 to the King."""
        if not move.onto:
            return move.card.rank == 1
        return move.card.suit == move.onto.suit and follows(move.card, move.onto)

    @cards.carry([columns, talon], to=columns)
    def packing(self, move):
        """One card may go on the next higher card of the other colour."""
        return not move.onto or (move.card.red != move.onto.red and follows(move.onto, move.card))

    @cards.carry(talon, to=columns)
    def spaces(self, move):
        """A space is filled only from the flower-bed."""
        return bool(move.onto)

    @cards.action(stock)
    def draw(self):
        """Turn a card from the stock onto the talon. There is no redeal."""
        return self.turn(self.stock, to=self.talon)
