"""Crescent's walk-through."""

from __future__ import annotations

from cards.games.crescent.rules import Crescent
from cards.lessons import goals
from cards.lessons.lesson import Exercise, Lesson, Page
from cards.lessons.walkthroughs import Course


def _table(rotations: int, up: str, down: str, piles: str, first: int = 1) -> str:
    """`piles` are parted by commas. Cards named nowhere go underneath."""
    lines = [f"{number}: {cards}" for number, cards in enumerate(piles.split(","), first)]
    head = ["game: crescent", f"rotations: {rotations}", f"up: {up}", f"down: {down}"]
    return "\n".join(head + lines)


DEAL = Crescent.deal(7)
FRESH = _table(
    3, "AC AD AH AS", "KC KD KH KS",
    "9D, 4S, 2H, 7C, TS, QD, 3H, 5D, 8C, KS, 6H, AS, 8D, JH, 4C, 9H",
)  # fmt: skip
BURIED = _table(
    3, "AC AD AH AS", "KC KD KH KS",
    "9D, 4S, 6D, 7C, TS, 3D, 9C, 2S 6H, 5C, QH 8S, JD, 7H, 3C, JC, 4H, 9H",
)  # fmt: skip
LATER = _table(
    1, "5C 4D 6H 3S", "9C TD JH QS", "9D, 7S, 2H, 4C, TS, QD, , 8H, KC, 5S, 6D, AH, 2C, , JD, 9S"
)
COMPLETE = _table(0, "KC KD KH JS", "3C AD AH AS", "QS, 2C AC, KS", 7)
STUCK = _table(0, "TC KD KH KS", "AC AD 3H AS", "JC KC, 2H QC AH", 8)

LESSON: Lesson = (
    Page(
        "The foundations",
        "From two packs, take out one Ace and one King of each suit, and lay them in two rows. "
        "They start the eight *foundations*, where every other card must end.",
        DEAL, rule="deal", dealt=0, marks=("foundations: the eight foundations",),
    ),
    Page(
        "The crescent",
        "Shuffle the other 96 cards. Deal sixteen of them face up, in a curve round the "
        "foundations. Each one starts a *pile*.",
        DEAL, rule="deal", dealt=16, marks=("1: pile 1", "16: pile 16"),
    ),
    Page(
        "Six times round",
        "Go round five more times, overlapping the cards so that you can read them all. The last "
        "card dealt to a pile, which shows in full, is its *top* card. The first, which peeps out "
        "highest on the screen, is its *bottom* card.",
        DEAL, rule="deal", quote="rule", marks=("8: a pile of six",),
    ),
    Page(
        "Up from the Aces",
        "Each Ace is built *up* in its own suit: 2, 3, 4, and so on to the King. 2♥ can go now.",
        FRESH, rule="foundations", quote="rule", shows="3>up", marks=("up",),
    ),
    Page(
        "Down from the Kings",
        "Each King is built *down*: Queen, Jack, 10, and so on to the Ace. So one copy of every "
        "card goes up and its twin goes down. Q♦ can go now.",
        FRESH, rule="foundations", shows="6>down", marks=("down",),
    ),
    Exercise(
        FRESH, "Get 3♥ onto a foundation.",
        goals.on_foundation("3H"),
        title="Your turn: build", rule="foundations", solution="3>up 7>up", marks=("3H in 7",),
        either_twin=True,
    ),
    Page(
        "Thirteen and no more",
        "Clubs have been built up to the King, and that foundation is finished. A♣ cannot start "
        "it round again; it belongs at the end of the other one.",
        COMPLETE, rule="foundations", quote="ruling", refused="8>up", marks=("upC: complete",),
    ),
    Page(
        "Packing",
        "To get at buried cards, move top cards between piles: this is *packing*. It stays in "
        "one suit, and may go up or down. 7♣ can go on 8♣, or 8♣ on 7♣.",
        FRESH, rule="packing", quote="rule", shows="4>9",
    ),
    Page(
        "Keep to the suit",
        "8♣ and 9♦ are one rank apart, but colours count for nothing here: the suit must match.",
        FRESH, rule="packing", refused="9>1", marks=("8C in 9", "9D in 1"),
    ),
    Page(
        "Round the corner",
        "On the piles the ranks form a ring, so K♠ can go on A♠, or A♠ on K♠.",
        FRESH, rule="packing", shows="10>12",
    ),
    Page(
        "One card at a time",
        "2♠ is wanted, but it lies under 6♥, and only a top card can move.",
        BURIED, rule="packing", refused="8:2>up", marks=("2S in 8",),
    ),
    Exercise(
        BURIED, "Move 6♥ out of the way in pile 8, then send 2♠ up.", goals.on_foundation("2S"),
        title="Your turn: pack", rule="packing", solution="8>12 8>up", marks=("6H in 8",),
    ),
    Page(
        "No way back",
        "5♣ would fit on 4♣ in pile 4, but it has gone to a foundation and must stay.",
        LATER, rule="no-return", quote="ruling", refused="upC>4", marks=("upC", "4C in 4"),
    ),
    Exercise(
        _table(0, "QC KD KH KS", "3C AD AH AS", "2C AC, KC", 8),
        "Since nothing comes back, a card may be worth more on its pile. K♣ could go to its "
        "foundation at once, but think first. Win.",
        title="Your turn: hold a card back", rule="no-return", solution="8>9 8>down 9>down 9>up",
        clue="A♣ needs K♣ to lie on, so that 2♣ can get out.",
    ),
    Page(
        "Spaces",
        "An emptied pile leaves a *space*, and it stays empty: not even a King may go there. "
        "Each pile that you empty is one place fewer to pack on.",
        LATER, rule="spaces", quote="rule", refused="9>7", marks=("7: space",),
    ),
    Exercise(
        _table(0, "TC KD KH KS", "AC AD AH AS", "JC KC, , QC", 7),
        "K♣ is in the way of J♣. The empty piles are no help; find it somewhere else to go, and "
        "send J♣ up.",
        goals.on_foundation("JC", 2),
        title="Your turn: do without a space", rule="spaces", solution="7>9 7>up",
        clue="K♣ needed Q♣ to lie on.",
    ),
    Page(
        "Rotation",
        "When the tops are no use, take the bottom card of every pile and put it on that pile's "
        "top. This is a *rotation*; some books say a reshuffle, though nothing is left to chance.",
        FRESH, rule="rotation", quote="rule", shows="rotate",
    ),
    Page(
        "Rotate when you like",
        "There are still moves to make here, and you may rotate all the same. But you have only "
        "three rotations, and each buries the sixteen cards that were on top.",
        BURIED, rule="rotation", quote="ruling", shows="rotate",
    ),
    Exercise(
        _table(
            3, "AC AD AH AS", "KC KD KH KS",
            "?? ?? ?? 2D ?? 9D, 4S, 6D, 7C, TS, 3D, 9C, 2D 9S 5H KC 7D 6H, 5C, 8S, JD, 8H, 3C, JC, "
            "4H, TH",
        ),
        "2♦ is the bottom card of pile 8, under all the others. Get it onto a foundation.",
        goals.on_foundation("2D"),
        title="Your turn: rotate", rule="rotation", solution="rotate 8>up", within=2,
        marks=("2D in 8",), clue="A rotation brings every bottom card to the top.",
    ),
    Page(
        "The end",
        "No rotation is left here, and neither top card has anywhere to go. So near, and lost.",
        STUCK, rule="end", quote="rule", refused="rotate",
    ),
    Exercise(
        _table(0, "JC KD KH KS", "AC AD 3H AS", "KC QC, AH 2H", 8),
        "Here is a happier ending. Send the last four cards to the foundations.",
        title="Your turn: win", rule="end", solution="8>up 8>up 9>down 9>down",
    ),
    Exercise(
        _table(0, "9C KD KH KS", "AC AD 3H AS", "TC QC, JC AH, KC 2H", 7),
        "Each pile hides a card that is wanted. Find the order, and win.",
        title="Puzzle 1: dig", solution="9>down 8>down 7>9 7>up 8>up 9>up 9>up",
        clue="Q♣ has to wait on K♣ while the 10 and the Jack go up.",
    ),
    Exercise(
        _table(0, "6C KD KH KS", "8C AD AH AS", "KC QC JC TC 9C 7C 8C 7C, AC 2C 3C 4C 5C 6C", 8),
        "The two clubs foundations are about to pass each other, and 7♣ fits both. Only one "
        "choice wins. Look at what lies under it.",
        title="Puzzle 2: which foundation?",
        solution="8>up 8>up 8>down 8>up 8>up 8>up 8>up 8>up" + " 9>down" * 6,
        clue="8♣ comes next, and only a foundation built up to 7♣ will take it.",
    ),
    Exercise(
        _table(1, "TC KD KH JS", "AC AD 4H AS", "KS QC 2H, 3H QS KC, JC AH", 7),
        "One rotation is left, and you will need it. Work out what it will bring to the top, "
        "and what it will bury. Prepare the piles; then rotate, and win.",
        title="Puzzle 3: prepare the rotation",
        solution="7>9 7>8 rotate 9>up 8>down 8>up 8>up 9>down 9>down 8>up 7>up",
        clue="After the rotation J♣ goes up, and Q♣ must be within reach. Move two cards first.",
    ),
)  # fmt: skip

PART = Course(LESSON)
