"""Fortress, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards


class Fortress(cards.Patience):
    deal_rule = """Deal one pack face up in two wings of five rows, with room between them for four
        foundations. The top rows have six cards and the others five."""
    foundations = cards.Piles(4, at=(1.4, 0.5), across=1, interchangeable=True)
    left_wing = cards.Piles(
        5, (0, 0), across=1, cards=[6, 5, 5, 5, 5], fan="left", interchangeable=True
    )
    right_wing = cards.Piles(
        5, (2.8, 0), across=1, cards=[6, 5, 5, 5, 5], fan="right", interchangeable=True
    )

    # Her text has the Aces "descend" to Kings. We take that for a slip.
    @cards.carry([left_wing, right_wing], to=foundations)
    def building(self, move):
        """Each foundation starts with an Ace, and goes up in suit to the King."""
        if not move.onto:
            return move.card.rank == 1
        return (move.card.suit, move.card.rank) == (move.onto.suit, move.onto.rank + 1)

    @cards.carry([left_wing, right_wing], to=[left_wing, right_wing])
    def packing(self, move):
        """An outside card may go on the next higher or lower card of its suit, or into a space."""
        if not move.onto:
            return True
        return move.card.suit == move.onto.suit and abs(move.card.rank - move.onto.rank) == 1
