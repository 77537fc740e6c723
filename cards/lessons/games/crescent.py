"""Crescent's walk-through, the positions for its rulings, and its annotated game."""

from __future__ import annotations

from dataclasses import replace

from cards.core.card import ACE
from cards.core.registry import sketch
from cards.games.crescent.rules import Crescent
from cards.lessons import goals
from cards.lessons.steps import Annotation, Exercise, Lesson, Page


def _table(rotations: int, up: str, down: str, piles: str, first: int = 1) -> str:
    """Write a sketch. Commas separate the `piles`, and cards that are not named go underneath."""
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

# Readers' progress is stored under the ids, so never change or reuse one.
LESSON: Lesson = (
    Page(
        "The foundations",
        "From two packs, take out one Ace and one King of each suit, and lay them out face up. "
        "They start the eight *foundations*, where every other card must end.",
        DEAL, rule="deal", dealt=0, marks=("foundations: the eight foundations",),
        id="the-foundations",
    ),
    Page(
        "The crescent",
        "Shuffle the other 96 cards. Deal sixteen of them face up, in a curve round the "
        "foundations. Each one starts a *pile*.",
        DEAL, rule="deal", dealt=16, marks=("1: pile 1", "16: pile 16"), id="the-crescent",
    ),
    Page(
        "Six times round",
        "Go round five more times, overlapping the cards so that you can read them all. The last "
        "card dealt to a pile, which shows in full, is its *top* card. The first, which peeps out "
        "highest on the screen, is its *bottom* card. Find both in pile 8, which is ringed.",
        DEAL, rule="deal", marks=("8",), id="six-times-round",
    ),
    Page(
        "Up from the Aces",
        "Each Ace is built *up* in its own suit: 2, 3, 4, and so on to the King. 2♥ can go now.",
        FRESH, rule="foundations", shows="3>up", marks=("up",), id="up-from-the-aces",
    ),
    Page(
        "Down from the Kings",
        "Each King is built *down*: Queen, Jack, 10, and so on to the Ace. So one copy of every "
        "card goes up and its twin goes down. Q♦ can go now.",
        FRESH, rule="foundations", shows="6>down", marks=("down",), id="down-from-the-kings",
    ),
    Exercise(
        FRESH, "Get 3♥ onto a foundation.",
        goals.on_foundation("3H"),
        title="Your turn: build", rule="foundations", solution="3>up 7>up", marks=("3H in 7",),
        either_twin=True, id="try-build",
    ),
    Page(
        "Thirteen and no more",
        "Clubs have been built up to the King, and that foundation is finished. A♣ cannot start "
        "it round again; it belongs at the end of the other one.",
        COMPLETE, rule="foundations", refused="8>up", marks=("upC: complete",),
        id="thirteen-and-no-more",
    ),
    Page(
        "Packing",
        "To get at buried cards, move top cards between piles: this is *packing*. It stays in "
        "one suit, and goes one rank up or down. 7♣ can go on 8♣, or 8♣ on 7♣.",
        FRESH, rule="packing", shows="4>9", id="packing",
    ),
    Page(
        "Keep to the suit",
        "8♣ and 9♦ are one rank apart, but colours count for nothing here: the suit must match.",
        FRESH, rule="packing", refused="9>1", marks=("8C in 9", "9D in 1"), id="keep-to-the-suit",
    ),
    Page(
        "Round the corner",
        "On the piles the ranks form a ring, so K♠ can go on A♠, or A♠ on K♠.",
        FRESH, rule="packing", shows="10>12", id="round-the-corner",
    ),
    Page(
        "One card at a time",
        "2♠ is wanted, but it lies under 6♥, and only a top card can move.",
        BURIED, rule="packing", refused="8:2>up", marks=("2S in 8",), id="one-card-at-a-time",
    ),
    Exercise(
        BURIED, "Move 6♥ out of the way in pile 8, then send 2♠ up.", goals.on_foundation("2S"),
        title="Your turn: pack", rule="packing", solution="8>12 8>up", marks=("6H in 8",),
        id="try-pack",
    ),
    Page(
        "No way back",
        "5♣ would fit on 4♣ in pile 4, but it has gone to a foundation, and by our ruling must "
        "stay there.",
        LATER, rule="no-return", refused="upC>4", marks=("upC", "4C in 4"),
        id="no-way-back",
    ),
    Exercise(
        _table(0, "QC KD KH KS", "3C AD AH AS", "2C AC, KC", 8),
        "Since nothing comes back, a card may be worth more on its pile. K♣ could go to its "
        "foundation at once, but think first. Win.",
        title="Your turn: hold a card back", rule="no-return", solution="8>9 8>down 9>down 9>up",
        clue="A♣ needs K♣ to lie on, so that 2♣ can get out.", id="try-hold-a-card-back",
    ),
    Page(
        "Spaces",
        "An emptied pile leaves a *space*, and it stays empty: not even a King may go there. "
        "Each pile that you empty is one place fewer to pack on.",
        LATER, rule="spaces", refused="9>7", marks=("7: space",), id="spaces",
    ),
    Exercise(
        _table(0, "TC KD KH KS", "AC AD AH AS", "JC KC, , QC", 7),
        "K♣ is in the way of J♣. The empty piles are no help; find it somewhere else to go, and "
        "send J♣ up.",
        goals.on_foundation("JC", 2),
        title="Your turn: do without a space", rule="spaces", solution="7>9 7>up",
        clue="K♣ needed Q♣ to lie on.", id="try-do-without-a-space",
    ),
    Page(
        "Rotation",
        "When the tops are no use, take the bottom card of every pile and put it on that pile's "
        "top. This is a *rotation*; some books say a reshuffle, though nothing is left to chance.",
        FRESH, rule="rotation", shows="rotate", id="rotation",
    ),
    Page(
        "Rotate when you like",
        "There are still moves to make here, and you may rotate all the same. But you have only "
        "three rotations, and each buries the sixteen cards that were on top.",
        BURIED, rule="rotation", shows="rotate", id="rotate-when-you-like",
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
        marks=("2D in 8",), clue="A rotation brings every bottom card to the top.", id="try-rotate",
    ),
    Page(
        "The end",
        "No rotation is left here, and neither top card has anywhere to go. So near, and lost.",
        STUCK, rule="end", quote="rule", refused="rotate", id="the-end",
    ),
    Exercise(
        _table(0, "JC KD KH KS", "AC AD 3H AS", "KC QC, AH 2H", 8),
        "Here is a happier ending. Send the last four cards to the foundations.",
        title="Your turn: win", rule="end", solution="8>up 8>up 9>down 9>down", id="try-win",
    ),
    Exercise(
        _table(0, "9C KD KH KS", "AC AD 3H AS", "TC QC, JC AH, KC 2H", 7),
        "Each pile hides a card that is wanted. Find the order, and win.",
        title="Puzzle 1: dig", solution="9>down 8>down 7>9 7>up 8>up 9>up 9>up",
        clue="Q♣ has to wait on K♣ while the 10 and the Jack go up.", id="puzzle-dig",
    ),
    Exercise(
        _table(0, "6C KD KH KS", "8C AD AH AS", "KC QC JC TC 9C 7C 8C 7C, AC 2C 3C 4C 5C 6C", 8),
        "The two clubs foundations are about to pass each other, and 7♣ fits both. Only one "
        "choice wins. Look at what lies under it.",
        title="Puzzle 2: which foundation?",
        solution="8>up 8>up 8>down 8>up 8>up 8>up 8>up 8>up" + " 9>down" * 6,
        clue="8♣ comes next, and only a foundation built up to 7♣ will take it.",
        id="puzzle-which-foundation",
    ),
    Exercise(
        _table(1, "TC KD KH JS", "AC AD 4H AS", "KS QC 2H, 3H QS KC, JC AH", 7),
        "One rotation is left, and you will need it. Work out what it will bring to the top, "
        "and what it will bury. Prepare the piles; then rotate, and win.",
        title="Puzzle 3: prepare the rotation",
        solution="7>9 7>8 rotate 9>up 8>down 8>up 8>up 9>down 9>down 8>up 7>up",
        clue="After the rotation J♣ goes up, and Q♣ must be within reach. Move two cards first.",
        id="puzzle-prepare-the-rotation",
    ),
)  # fmt: skip


# For each of Crescent's rulings, a position under our reading and then under the other.

FINISHED_FOUNDATION = """
    game: crescent
    rotations: 0
    up: KC KD KH JS
    down: 4C AD AH AS
    7: QS
    8: AC
    9: 2C 3C
    10: KS
"""
MET = """
    game: crescent
    rotations: 2
    up: 7C KD KH KS
    down: 8C 6D 7H AS
    3: 5C 4C
    4: 8C 6H 7C 6C
    5: 3H 4H KC
    6: AC 2C
    8: 3D QC AD 2D
    10: 3C 5D 4D
    11: 5H
    12: AH 2H
    16: JC TC 9C
"""
ONE_BAD_MOVE = """
    game: crescent
    rotations: 1
    up: KC KD QH JS
    down: AC AD 3H 2S
    8: KH
    9: QS AS 2H AH KS
"""


def _round_again() -> Crescent:
    """Fake a foundation of fourteen cards, which no real position can have, for a picture."""
    state = sketch(FINISHED_FOUNDATION)
    assert isinstance(state, Crescent)
    piles = tuple(tuple(card for card in pile if card != "AC") for pile in state.piles)
    return replace(state, piles=piles, up=(ACE, *state.up[1:]))


READINGS = {
    "foundations": (
        Page(
            "Ours: it stops",
            "Clubs have been built up to the King, so A♣ cannot go there. It follows 3♣ and 2♣, "
            "and ends the foundation that builds down.",
            FINISHED_FOUNDATION, refused="8>up", shows="9>down 9>down 8>down",
        ),
        Page(
            "Round again",
            "A♣ has gone from pile 8 onto the King, as a fourteenth card. The other clubs "
            "foundation has lost its Ace, and can never be finished.",
            _round_again(), marks=("upC: 14 cards",),
        ),
    ),
    "no-return": (
        Page(
            "Ours: they stay",
            "9♣ is waiting for an 8♣. One is on a foundation for good, and the other is at the "
            "bottom of pile 4. All you can do is rotate.",
            MET, refused="downC>up", shows="rotate", free=True,
        ),
        Page(
            "They may cross",
            "Several rule books let 8♣ cross to the other foundation, onto 7♣. Then 9♣, 10♣ and "
            "J♣ follow it up.",
            f"{MET}options: transfers=true", shows="downC>up 16>up 16>up 16>up", free=True,
        ),
    ),
    "rotation": (
        Page(
            "Ours: any time",
            "K♥ could go up, but leave it and rotate. Q♠ and K♠ go up, A♥ steps aside onto K♥, "
            "and the game comes out.",
            ONE_BAD_MOVE, shows="rotate 9>up 9>up 9>8 9>down 8>down 8>up 9>down", free=True,
        ),
        Page(
            "When blocked",
            "K♥ must go up before you may rotate. Then A♥ has nowhere to step aside to, and the "
            "game is lost.",
            f"{ONE_BAD_MOVE}options: when_blocked=true",
            refused="rotate", shows="8>up rotate 9>up 9>up", free=True,
        ),
    ),
}  # fmt: skip


# An annotated game, played by the hints, which see no hidden card.

ANNOTATED_DEAL = 4
ANNOTATED_MOVES = """
9>up 5>up 3>15 3>up 7>8 4>7 14>11 14>13 14>up 4>up 14>up 4>11 4>up 10>4 14>up 5>14 15>10 15>10
15>2 15>up 11>5 11>5 11>5 11>up 11>3 1>11 1>12 9>15 9>up 6>1 6>7 6>down 2>13 2>13 2>down rotate
10>up 7>down 12>down 7>down 7>down 7>down 1>down 11>up 11>up 16>up 15>2 15>up 15>up rotate 16>down
13>16 1>up 8>up 2>up 12>5 12>up 12>up 13>up 3>up 3>10 3>up 3>up 8>3 11>down 2>4 2>up 4>up 4>up
9>15 9>down 7>9 4>7 16>4 16>4 12>14 12>4 8>12 8>down 16>down 8>down 8>down 8>up 10>up 10>down
10>down 10>down 10>up 13>down 13>down 13>down 13>down 11>down 6>1 7>6 13>7 13>up 12>up 12>up 5>up
5>up 5>15 14>7 3>13 3>down 13>down 13>down 4>down 4>down 4>down 4>up 10>15 2>10 14>7 5>14 5>up
5>up 5>down 14>down 14>down 7>down 7>down 7>down 2>up 10>up 6>7 10>up 6>up 7>up 7>up 7>down
15>down 15>down 15>down 1>6 15>down 1>6 1>down 1>down 6>down 6>down 16>down 9>down 9>down 6>down
5>up 16>up
"""
STOPS = {
    6: Annotation(
        "2♠ in pile 14 is wanted. Which way should 5♠ in pile 11 and 6♠ in pile 14 meet?",
        "6♠ goes on 5♠, and uncovers 6♦. Then 6♦ goes on 5♦, and 2♠ goes up. Neighbours can "
        "always meet either way: ask which way uncovers what you need.",
        length=3,
    ),
    13: Annotation(
        "Q♥ in pile 4 can go down. Should it?",
        "Not yet: K♥ would have nowhere to go. K♥ goes on Q♥, and uncovers J♣. Soon 10♣ in pile "
        "15 goes on J♣, and further down that pile 4♥ goes up. Before you send off a card, ask "
        "whether it is somebody's landing place.",
        length=7,
    ),
    24: Annotation(
        "Q♥ in pile 6 is wanted, but 3♣ in pile 6 has nowhere to go. Where do you begin?",
        "Work backwards. 4♣ in pile 1 would take it, but 6♥ in pile 1 has nowhere to go either. "
        "So 5♦ in pile 11 goes on 6♦, and uncovers 7♥. Then 6♥ goes on 7♥, and 7♣ goes on 8♣. "
        "Later 3♣ goes on 4♣, J♠ goes on 10♠, and Q♥ goes down. Digging seldom stays in one suit.",
        length=8,
    ),
    39: Annotation(
        "Six cards can go to foundations. J♠ in pile 6 can go down, and J♠ in pile 7 can go down. "
        "Which should?",
        "J♠ in pile 7 goes down, and then 10♠ and 9♠ go down from under it. Had its twin gone "
        "instead, it would have been left in their way. When twins compete, look at what each "
        "lies on.",
        length=3,
    ),
    51: Annotation(
        "6♣ can go up. What stands in the way of the clubs that should follow it?",
        "A♥ goes on 2♥, and uncovers 9♣. 6♣ goes up; Q♦ goes on K♦, and uncovers 7♣. Now 7♣, 8♣, "
        "9♣ and 10♣ go up. Follow a foundation's next few cards round the table, and see what "
        "lies on each.",
        length=9,
    ),
    60: Annotation(
        "8♦ in pile 3 can go on 9♦, and 8♦ in pile 13 can go on 9♦. Which should?",
        "8♦ in pile 3 goes on 9♦, and then 5♦ and 6♦ go up from under it. Its twin would uncover "
        "only 7♦, which no foundation wants yet.",
        length=3,
    ),
    71: Annotation(
        "Nothing can go to a foundation. Rotate, or is there work to do?",
        "There is work. 2♦ goes on A♦, and uncovers K♠. Q♠ goes on K♠, and uncovers K♥. Each move "
        "opens another, and seven moves from now J♦ goes down. Keep the last rotation for as "
        "long as you are getting somewhere without it.",
        length=8,
    ),
    85: Annotation(
        "J♣ in pile 10 fits both foundations of its suit. Which should have it?",
        "J♣ goes down, and so 10♣ goes down after it. Then the other J♣ goes up. Sent the other "
        "way, it would have left 10♣ with no foundation to go to.",
        length=3,
    ),
    95: Annotation(
        "9♦ in pile 13 is wanted, and it lies under A♠. Where can an Ace go?",
        "A♠ can go on 2♠, but Ace and King are neighbours too. Here A♠ goes on K♠. Then 9♦, 10♦, "
        "J♦, Q♦ and K♦ go up, and a foundation is complete.",
        length=6,
    ),
    103: Annotation(
        "3♥ can go on 4♥, and 5♥ can go on 4♥. Which should?",
        "5♥ goes on 4♥, and uncovers 6♥. Then 6♥, 5♥, 4♥, 3♥, 2♥ and A♥ go down. After the other "
        "move, 5♥ would have nowhere to go.",
        length=7,
    ),
    113: Annotation(
        "Nothing can go to a foundation, and it is tempting to rotate. 6♠ in pile 5 is wanted. "
        "Can you reach it?",
        "5♠ in pile 5 has nowhere to go, until 3♠ goes on 2♠ and uncovers 4♠. Then 5♠ goes on 4♠, "
        "and 6♠ goes up. Late in a game the piles are low, and such chains are easier to see.",
        length=3,
    ),
    125: Annotation(
        "10♠ can go up, but J♠ lies under Q♠. Where can the Queen wait?",
        "Q♠ goes on K♠. Then 10♠, J♠, Q♠ and K♠ go up. A card can wait on the very one that will "
        "follow it.",
        length=5,
    ),
}
