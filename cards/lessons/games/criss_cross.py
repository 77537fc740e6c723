"""Criss Cross's walk-through, the positions for its rulings, and its annotated game."""

from __future__ import annotations

from cards.core.game import after
from cards.core.registry import sketch
from cards.games.criss_cross.rules import CrissCross
from cards.lessons import goals
from cards.lessons.steps import Annotation, Exercise, Lesson, Page


def _table(*rows: str, stock: int = 27, waste: int = 0, phase: int = 1) -> str:
    lines = [f"{y}: {cards}" for y, cards in enumerate((*rows, "", "", "", "")[:5], 1)]
    head = ["game: criss-cross", f"phase: {phase}", f"stock: {stock}", f"waste: {waste}"]
    return "\n".join(head + lines)


DEAL = CrissCross.deal(7)
FRESH = _table(
    "9S 8C TC AD QS", "4H 7D 2C KD 3D", "2H 5S JC 8S 6H", "9H TS 6D 3S JD", "5D 4D AH 5C TD"
)
CROWDED = _table(
    "7S 8C TC 4D QS", "7H 3D 2C 4S 9D", "2H 5S JC 8S 6H", "7D TS 6D 4C JD", "5D KD AH 4H TD"
)
CROSSED = _table(
    "QD 8C TC AD QS", "4H 7D 2C KD 3D", "2H 5S QC 8S 6H", "9H TS 6D 3S JD", "5D 4D AH 5C 7H"
)
SHORT = _table(
    "8C TC 9D QS", "4H 7D 2C KD 3D", "2H 5S JC 8S 6H", "TS KH 3S JD", "5D 4D AH 5C 9C", waste=2
)
GAPS = after(sketch(FRESH), "a1+a4")
CLOSED = after(GAPS, "close")
SPENT = after(CLOSED, "c1+c5 close")
ROUND_OVER = _table("TC QS", "4H 7D 2C KD 3D", "2H 6H", "6D 3S", "9D 5D", waste=12, phase=2)
LAST_REFILL = _table(
    "TC QS 8D", "4H 7D 2C KD 3D", "2H 6H JS", "6D 3S AC 5H", "9D 5D", stock=3, waste=8, phase=2
)

# Readers' progress is stored under the ids, so never change or reuse one.
LESSON: Lesson = (
    Page(
        "One pack",
        "Shuffle one pack. Your aim will be to throw all 52 cards away, two of a rank at a time. "
        "Suits and colours count for nothing in this game.",
        DEAL, rule="deal", dealt=0, id="one-pack",
    ),
    Page(
        "The first column",
        "Deal five cards face up, one below another. That is a *column*; we call it column a.",
        DEAL, rule="deal", dealt=5, marks=("a: column a",), id="the-first-column",
    ),
    Page(
        "The grid",
        "Four more columns make the *grid*. Each place in it is a *cell*, named by its column "
        "letter and row number.",
        DEAL, rule="deal", dealt=25, marks=("a1: cell a1", "c3: cell c3", "e5: cell e5"),
        id="the-grid",
    ),
    Page(
        "Stock and marker",
        "The other 27 cards are the *stock*. Play goes in *rounds*, each with two *phases*, and "
        "a *marker* shows which you are in. With real cards, a coin will do.",
        DEAL, rule="deal", marks=("stock: the stock", "marker: the marker"),
        id="stock-and-marker",
    ),
    Page(
        "Pairs",
        "The two 9s share column a. They need not touch: they are a *pair*, and go face down "
        "to the *active waste*, which holds this round's discards.",
        FRESH, rule="pairs", shows="a1+a4", marks=("waste: the active waste",),
        id="pairs",
    ),
    Page(
        "Rows never pair",
        "The two 5s in the bottom row look tempting, but a row is no use.",
        FRESH, rule="pairs", refused="a5+d5", marks=("a5", "d5"), id="rows-never-pair",
    ),
    Page(
        "Three, and four",
        "Column a has three 7s: you choose two, and one stays. Column d has all four 4s, and "
        "they must go together. Choose any two of them, and all four go.",
        CROWDED, rule="pairs", shows="d1+d2+d4+d5", marks=("7S", "7H", "7D"), id="three-and-four",
    ),
    Exercise(
        CROWDED, "Discard a pair of 7s. Pick one, then another. Any two will do.",
        goals.discarded("7S") | goals.discarded("7H"),
        title="Your turn: take a pair", rule="pairs", solution="a1+a4", id="try-take-a-pair",
    ),
    Page(
        "The diagonals",
        "The two long *diagonals*, marked in pale green, make the cross in Criss Cross. 7♦ and "
        "7♥ share one. Shorter slanting lines never count.",
        CROSSED, rule="diagonals", shows="b2+e5", id="the-diagonals",
    ),
    Page(
        "A broken diagonal",
        "Later in a game some rows will be short, as row 1 is here. The diagonal from a5 no longer "
        "reaches its corner, so it has lost its mark, and the two Kings on it cannot pair.",
        SHORT, rule="diagonals", refused="b4+d2", marks=("b4", "d2"), id="a-broken-diagonal",
    ),
    Exercise(
        SHORT, "One diagonal still counts. Take the pair that lies on it.",
        goals.discarded("JC", "JD"),
        title="Your turn: a diagonal pair", rule="diagonals", solution="c3+d4",
        id="try-a-diagonal-pair",
    ),
    Page(
        "The centre",
        "Q♣, in the *centre*, matches Q♦ on one diagonal and Q♠ on the other. Only two of the "
        "three can go.",
        CROSSED, rule="centre", refused="a1+c3+e1", marks=("a1", "c3", "e1"),
        id="the-centre",
    ),
    Exercise(
        CROSSED, "Pair the centre Queen with whichever partner you prefer.", goals.discarded("QC"),
        title="Your turn: choose", rule="centre", solution="c3+e1", marks=("c3",), id="try-choose",
    ),
    Page(
        "Closing up",
        "The 9s have left two *gaps*. To *close up*, push every row to the left. The cards that "
        "shift land in new columns, and that is how new pairs are made. Until you close up, "
        "a gap does not break a diagonal.",
        GAPS, rule="closing", shows="close", marks=("a1", "a4"), id="closing-up",
    ),
    Exercise(
        GAPS, "Close up the rows. Then find two Aces and discard them.",
        goals.discarded("AD", "AH"),
        title="Your turn: close up", rule="closing", solution="close c1+c5", id="try-close-up",
    ),
    Page(
        "Slides",
        "Before you close up, a card may *slide* up or down into a gap; the small arrows show "
        "which can. Its own row will then shift instead. This is where the skill lies.",
        GAPS, rule="slides", shows="a2>a1 close", id="slides",
    ),
    Page(
        "Slides do not chain",
        "4♥ has slid up to a1. The place that it left is not a gap, so 2♥ cannot follow.",
        after(GAPS, "a2>a1"), rule="slides", quote="ruling", refused="a3>a2", marks=("a3", "a2"),
        id="slides-do-not-chain",
    ),
    Exercise(
        GAPS,
        "Make one slide that will bring 4♦ into column a, under 4♥. Close up, and take the pair.",
        goals.discarded("4H", "4D"),
        title="Your turn: slide", rule="slides", solution="a5>a4 close a2+a5", within=3,
        marks=("4H", "4D"), clue="4♦ moves left only if 5♦ slides out of its row.", id="try-slide",
    ),
    Page(
        "No pair may be left",
        "You cannot move on to the next phase (*transpose*) while a pair is showing, even one that "
        "you would rather keep. Here there are two.",
        CLOSED, rule="go-on", refused="transpose", marks=("c1", "c5", "c3", "d4"),
        id="no-pair-may-be-left",
    ),
    Exercise(
        CLOSED, "Take both pairs. Take them before you close up: a shift can part a pair.",
        goals.discarded("AD", "AH", "JC", "JD"),
        title="Your turn: go on", rule="go-on", solution="c1+c5 c3+d4", within=2,
        clue="The Aces share column c, and the Jacks a diagonal.", id="try-go-on",
    ),
    Page(
        "Transposition",
        "No pair is left, so it is time for the round's one shake-up, the *transposition*. Each "
        "short row sends its first card to its end. Full rows stay as they are.",
        SPENT, rule="transposition", quote="rule", shows="transpose", marks=("a1", "a4", "a5"),
        id="transposition",
    ),
    Exercise(
        SPENT, "Transpose, and watch the marker. Then take any pair that appears.",
        goals.discarded("4D") | goals.discarded("5C") | goals.discarded("JD"),
        title="Your turn: transpose", rule="transposition", solution="transpose a2+a5",
        id="try-transpose",
    ),
    Page(
        "A new round",
        "Phase 2 has run dry. This round's discards turn face up on the *history waste*, the "
        "stock *refills* the grid, and the marker goes back to 1.",
        ROUND_OVER, rule="new-round", shows="refill",
        marks=("history: the history waste",), id="a-new-round",
    ),
    Page(
        "The order of the refill",
        "Only three cards are left for eight empty cells, so the order shows: they go to the "
        "leftmost empty cells, from the top down. The last refill is always short like this.",
        LAST_REFILL, rule="new-round", shows="refill", marks=("c5", "d1", "d3"),
        id="the-order-of-the-refill",
    ),
    Exercise(
        ROUND_OVER, "Begin the next round: refill the grid from the stock.",
        goals.has("round 2 has begun", round=2),
        title="Your turn: refill", rule="new-round", solution="refill", id="try-refill",
    ),
    Page(
        "The end",
        "These four cards are left in phase 2, with no pair and no stock. The game is lost.",
        _table("5C 9D", "9C 5D", stock=0, waste=4, phase=2), rule="end", quote="rule",
        refused="refill", id="the-end",
    ),
    Exercise(
        _table("5C 9D", "5D 9C", stock=0), "Here is a happier ending. Clear the grid.",
        title="Your turn: win", rule="end", solution="a1+a2 b1+b2", id="try-win",
    ),
    Exercise(
        _table("9H QD", "9C QS", "5C 5D", stock=0),
        "The 9s and the Queens are easy. But the 5s share a row, and rows never pair. Win.",
        title="Puzzle 1: part the 5s", solution="a1+a2 b1+b2 a3>a2 close a2+a3",
        clue="One 5 must slide into another row before you close up.", id="puzzle-part-the-5s",
    ),
    Exercise(
        _table("QS 9H 9C", "5D 5C", "QD", stock=0),
        "Now two pairs are trapped in their rows, and every slide needs a gap. Win.",
        title="Puzzle 2: one gap after another",
        solution="a1+a3 a2>a3 close a2+a3 a1>a2 close a1+a2",
        clue="Free the 5s so that their pair leaves a gap next to row 1.",
        id="puzzle-one-gap-after-another",
    ),
    Exercise(
        _table("3H 5C 9C", "QS 5D QD", "9H 3S", stock=0),
        "Eight cards, and one transposition to help you. Look ahead to what it will do. Win.",
        title="Puzzle 3: plan for the transposition",
        solution="b1+b2 b3>b2 close transpose a1+a3 a2>a3 close a1+a3 a2>a1 close a1+a2",
        clue="After the 5s go, slide 3♠ up. The transposition then brings the 9s together.",
        id="puzzle-plan-for-the-transposition",
    ),
)  # fmt: skip


# For each of Criss Cross's rulings, a position under our reading and then under the other.


def _position(*rows: str, waste: str, phase: int = 1) -> str:
    lines = [f"{y}: {cards}" for y, cards in enumerate(rows, 1)]
    return "\n".join(
        ["game: criss-cross", f"phase: {phase}", "stock: 27", f"waste: {waste}", *lines]
    )


SHORT_DIAGONAL = _position(
    "8C TC 9D QS", "4H 7D 2C KD 3D", "2H 5S JC 8S 6H", "TS KH 3S AD", "5D 4D AH 5C 9C",
    waste="AC AS",
)  # fmt: skip
KINGS_GONE = _position(
    "8C TC 9D QS", "4H 7D 2C -- 3D", "2H 5S JC 8S 6H", "TS -- 3S AD", "5D 4D AH 5C 9C",
    waste="AC AS KH KD",
)  # fmt: skip
NEW_CENTRE = _position(
    "8D TC 9D AD 8H", "4H 2C KD 3D", "2H 5S 8S 6H", "9H JS 6D 4S JD", "5D 4D AH 5C 7H",
    waste="QD QC",
)  # fmt: skip
CENTRE_SPENT = _position(
    "8D TC 9D AD 8H", "2C KD 3D 4H", "5S 8S 6H 2H", "9H JS 6D 4S JD", "5D 4D AH 5C 7H",
    waste="QD QC", phase=2,
)  # fmt: skip
ONE_SLIDE = _position(
    "-- 8C TC AD QS", "2H* 7D 2C KD 3D", ".. 5S JC 8S 6H", "4H 8D 6D 3S JD", "KS 4D QH 5C TD",
    waste="9S 9H",
)  # fmt: skip
TWO_SLIDES = _position(
    "8C TC AD QS", "2H 7D 2C KD 3D", "4H 5S JC 8S 6H", "8D 6D 3S JD", "KS 4D QH 5C TD",
    waste="9S 9H",
)  # fmt: skip
BEFORE_REFILL = """
    game: criss-cross
    phase: 2
    stock: 5H KH AS JC 3H 9D 4H
    waste: 2C 2S TS TD 8S 8H TH TC 8D 8C AH AC QS QH
    1: 7D AD 9S
    2: 2H 5S
    3: 3D 7H 2D KS
    4: JH
    5: 4C
"""

READINGS = {
    "diagonals": (
        Page(
            "Ours: it lapses",
            "Row 1 is short, so the diagonal from a5 misses its corner. K♥ and K♦ cannot pair "
            "along it, and you must transpose.",
            SHORT_DIAGONAL, refused="b4+d2", shows="transpose", marks=("b4", "d2"),
        ),
        Page(
            "It still counts",
            "K♥ and K♦ have paired along what is left of the diagonal. Phase 1 goes on, with two "
            "gaps to slide into.",
            KINGS_GONE, marks=("b4", "d2"),
        ),
    ),
    "centre": (
        Page(
            "Ours: no limit",
            "The centre has given a pair of Queens this round. Now 8♠ has shifted into it, and "
            "matches on both diagonals. Pair it with 8♦ or with 8♥.",
            NEW_CENTRE, shows="a1+c3", marks=("e1",),
        ),
        Page(
            "Once a round",
            "The Queens were the centre's one pair, so 8♠ could not go. You have had to "
            "transpose, and that has carried it off both diagonals.",
            CENTRE_SPENT, marks=("8S", "8D", "8H"),
        ),
    ),
    "slides": (
        Page(
            "Ours: no chains",
            "2♥ has slid up from a3, and 4♥ may not follow it. Close up: row 3 shifts, and 8♦ "
            "stays in column b.",
            ONE_SLIDE, refused="a4>a3", shows="close", marks=("4H",),
        ),
        Page(
            "Slides chain",
            "4♥ has followed 2♥ up, so row 4 has shifted instead of row 3. That brings 8♦ into "
            "column a, to pair with 8♣.",
            TWO_SLIDES, marks=("8D", "8C"),
        ),
    ),
    "new-round": (
        Page(
            "Ours: by columns",
            "Refill. The last seven cards go down columns b, c and d, and 5♥ lands under 5♠.",
            BEFORE_REFILL, shows="refill", free=True,
        ),
        Page(
            "By rows",
            "Refill. The same cards fill rows 1 to 3 first, and 4♥ shares a diagonal with 4♣.",
            f"{BEFORE_REFILL}options: refill=rows", shows="refill", free=True,
        ),
    ),
}  # fmt: skip


# An annotated game, played by the chapter's tips, which see no hidden card.

ANNOTATED_DEAL = 38
ANNOTATED_MOVES = """
a2+a3 b4+b5 c3+c5 d2+d4 e3+e4 a1>a2 close a3+a5 b3+b4 c1+c2 a4>a3 b5>b4 close a4+a5 close
transpose refill e1+e5 e2>e1 close transpose b2+b4 c2+c4 a5+c3 close a1+a5 c1+c5 a2>a1 c4>c5 close
a3+a5 b3+b5 close refill a1+a5 b1+b5 c1+c2 close a1+a4 a2+a5 a3>a4 close b2+b4 b3>b4 close
transpose a2+a3 b3+b4 a4>a3 close a3+a4
"""
STOPS = {
    3: Annotation(
        "Three pairs have gone, and two pairs are showing. Close up now?",
        "Not yet. 6♠ and 6♣ go, and then 7♥ and 7♣ go. Closing up now would part 7♥ and 7♣. Take "
        "every pair first.",
        length=2,
    ),
    5: Annotation(
        "Closing up now would show two pairs. Can a slide do better?",
        "7♠ slides from a1 to a2, which changes how both rows shift. Closing up then shows three "
        "pairs: K♣ and K♦, 10♠ and 10♥, and J♦ and J♠.",
    ),
    10: Annotation(
        "5♠ and 5♥ share a row, where they can never pair. Can you bring them into line?",
        "No single slide makes a pair. But 10♣ slides from a4 to a3, out of the way, and 5♠ "
        "slides from b5 to b4. Closing up then shows 5♠ and 5♥. Each gap can take a slide of its "
        "own.",
        length=2,
    ),
    17: Annotation(
        "A fresh grid, and only one pair is showing. Can you find it?",
        "Q♥ and Q♣ go, from the ends of their column. A pair need not touch, so run your eye down "
        "the whole of each line.",
    ),
    18: Annotation(
        "No slide will leave a pair when the rows close. Does it matter what you do?",
        "Yes, for the transposition comes next, and only short rows turn. 6♦ slides from e2 to "
        "e1, which changes the row that is short. The transposition then shows three pairs: 7♠ "
        "and 7♦, A♠ and A♣, and 4♦ and 4♠. With no slide it would show none.",
    ),
    23: Annotation(
        "Two pairs have gone. Is there another to take before you close up?",
        "4♦ and 4♠ go, along a diagonal. Closing up now would part 4♦ and 4♠, and leave no pair "
        "at all.",
    ),
    28: Annotation(
        "3♥ has slid already. Closing up now would show one pair. Can another slide do better?",
        "A♦ slides from c4 to c5, into a row that is about to shift. Closing up then shows two "
        "pairs: 10♣ and 10♦, and A♥ and A♦.",
    ),
    34: Annotation(
        "The stock is gone, and eighteen cards are left. Where do you begin?",
        "As ever, with what is there: three pairs are showing. 3♥ and 3♦ go, then 2♣ and 2♥ go, "
        "and then 5♣ and 5♦ go. But take care from here on. There will be no refill, so every "
        "card must find its partner in this round.",
        length=3,
    ),
    40: Annotation(
        "Eight cards are left. Can you plan to the last of them?",
        "K♥ slides from a3 to a4. Closing up then shows 9♦ and 9♣. Later 8♣ and 8♥ go, then 4♥ "
        "and 4♣ go, and last K♠ and K♥ go. Closing up at once can win too; what matters is to "
        "have seen the end before you start.",
        length=11,
    ),
    43: Annotation(
        "Six cards are left. No slide will leave a pair when the rows close. Only one move wins: "
        "which?",
        "K♠ slides from b3 to b4. The transposition then shows two pairs: 8♣ and 8♥, and 4♥ and "
        "4♣. Closing up at once loses, and so does the other slide.",
        losing="b3>b2 close",
    ),
    47: Annotation(
        "Four cards are left. Take the pair that is showing, or slide first?",
        "4♥ and 4♣ go. After a slide you must close up, and here that loses; so does closing up "
        "at once.",
        losing="a4>a3 close",
    ),
    48: Annotation(
        "Two cards are left, and K♠ and K♥ share a row. Is all lost?",
        "No. K♠ slides from a4 to a3. Closing up then shows K♠ and K♥. Closing up at once loses.",
        losing="close",
    ),
}
