"""Playing cards, and the words for them."""

from __future__ import annotations

from collections.abc import Iterable

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_COURT_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


class Card(str):
    """A playing card. It is a string, so `Card("7H") == "7H"`, and twins are equal.

    It has `rank` (1 to 13), `suit` ("C", "D", "H" or "S"), `red`, `colour` and `label`.

    Args:
        code: Rank then suit, as in "7H" or "TD", or else ValueError is raised. "??" is an unseen
            card, with rank 0 and no suit.
        pack: 0 or 1. It only chooses the colour of the back.

    Example:
        >>> cards.Card("TD").rank, cards.Card("TD").label
        (10, '10♦')
    """

    rank: int
    suit: str
    red: bool
    pack: int

    def __new__(cls, code: str, pack: int = 0) -> Card:
        known = len(code) == 2 and code[0] in RANKS and code[1] in SUITS
        if not known and code != "??":
            raise ValueError(f"{code!r} is not a card: write rank then suit, as in 7H or TD")
        card = super().__new__(cls, code)
        rank, suit = (RANKS.index(code[0]) + 1, code[1]) if known else (0, "")
        vars(card).update(rank=rank, suit=suit, red=suit in ("D", "H"), pack=pack)
        return card

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    @property
    def label(self) -> str:
        """As it is shown to a reader: 10♦."""
        return self[0].replace("T", "10") + SUIT_SIGNS[self.suit] if self.rank else "??"

    @property
    def spoken(self) -> str:
        """As it is read aloud: Queen of spades."""
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}" if self.rank else "unknown card"

    @property
    def colour(self) -> str:
        """Either "red" or "black"."""
        return "red" if self.red else "black"


Cards = tuple[Card, ...]

UNKNOWN = Card("??")
PACK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
_BACKS = (UNKNOWN, Card("??", 1))


def card_of(rank: int, suit: str) -> Card:
    return PACK[SUITS.index(suit) * 13 + rank - 1]


def hide(cards: Iterable[Card]) -> Cards:
    """The same cards, seen from the back."""
    return tuple(_BACKS[card.pack] for card in cards)


def pack_at(place: int) -> int:
    """A pack number for a card that has none, so that the backs along a pile look mixed."""
    return place * 13 // 10 % 2


def rank_name(rank: int) -> str:
    return _COURT_NAMES.get(rank, str(rank))
