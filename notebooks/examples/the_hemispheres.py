"""The Hemispheres, from Lady Cadogan's Illustrated Games of Solitaire or Patience (1914)."""

import cards

RING = [(x, y) for y in (0, 3) for x in (0, 1, 2, 4.6, 5.6, 6.6)]


def is_astray(pile):
    return bool(pile) and pile.y in (0, 3) and pile.top.red != (pile.y == 0)


def follows(card, other, way):
    return other and (card.suit, card.rank) == (
        other.suit,
        other.rank + way * (1 if card.red else -1),
    )


class TheHemispheres(cards.Patience):
    deal_rule = """From two packs, the red Aces and black Kings are foundations. Two red Kings and
        two black Aces are barriers. Deal four quarters of three cards each between the barriers."""
    packs = 2
    stock = cards.Pile(at=(-1.7, 1), cards="rest", face_down="all")
    talon = cards.Pile(at=(-1.7, 2))
    foundations = cards.Piles(8, at=(1.8, 1), across=4, cards="AD AH AH AD KC KS KS KC")
    barriers = cards.Piles(
        4, [(0, 1.5), (3.3, 0), (6.6, 1.5), (3.3, 3)], cards="KH KD AC AS", crossways=True
    )
    circle = cards.Piles(12, at=RING, cards=1, counted=True)

    @cards.carry([circle, talon, barriers], to=foundations)
    def building(self, move):
        """Build in suit, red up and black down. Barriers wait until stock and talon are gone.
        A black card in the north, or a red one in the south, is astray and cannot be used."""
        if move.source.name == "barriers":
            return follows(move.card, move.onto, 1) and not self.stock and not self.talon
        return follows(move.card, move.onto, 1) and not is_astray(move.source)

    @cards.carry([circle, talon], to=circle)
    def marrying(self, move):
        """Marry in suit, red down and black up, from the talon or within a quarter. A card astray
        may change places with one astray in the other half, or at the end go to a space there."""
        source, target = move.source, move.target
        if is_astray(source):
            if source.y == target.y or not target:
                return source.y != target.y
            return is_astray(target) and self.swapped(source, target)
        is_near = source.name == "talon" or (source.number - 1) // 3 == (target.number - 1) // 3
        return follows(move.card, move.onto, -1) and is_near and not is_astray(target)

    @cards.automatic  # She fills spaces from the stock. Using the talon after it is our ruling.
    def refill(self):
        """A space is filled at once from the stock, or when that is gone from the talon."""
        return self.turn(self.stock or self.talon, to=[pile for pile in self.circle if not pile])

    @cards.action(stock)
    def draw(self):
        """Turn a card from the stock onto the talon. There is no redeal."""
        return self.turn(self.stock, to=self.talon)
