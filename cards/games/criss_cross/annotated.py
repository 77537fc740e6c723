"""An annotated game, played by the hints, which see no hidden card."""

from cards.lessons.annotated import Stop

DEAL = 20
MOVES = """
c1+c2 b1+b2 c4+c5 close b1+b4 c2+c3 a2+a5 b5>b4 close b4+b5 b3>b4 close transpose c3+c4 close
refill b2+b3 b4>b3 close a5+e1 b2+e5 c3+c4 close a1+a5 b1+b2 c3+c4 close a2+a5 close a2+a4 a5>a4
close transpose refill b2+b3 a3+a5 d2+d3 close a1+a5 close c1+c4 b2+b4 close a2+a3 a1>a2 close
a1+a2 a4+a5
"""
STOPS = {
    2: Stop(
        "Two pairs have gone. Close up now?",
        "Not yet. 8♦ and 8♥ share column c, and are taken before the rows shift. On this line, "
        "closing up then shows three more pairs.",
    ),
    7: Stop(
        "2♣ and 2♥ lie in one row, where they can never pair. Part them.",
        "2♣ slides up into row 4. When the rows close, 2♥ shifts into its column, and the two can"
        " go. Two of a rank in one row always need a slide.",
    ),
    10: Stop(
        "No pair is in sight. Does the way that you close up still matter?",
        "Yes, because the transposition comes next. J♦ slides down into row 4, and after the "
        "short rows have turned, 10♣ and 10♠ are in line.",
    ),
    16: Stop(
        "A fresh grid. Which pair first?",
        "The Aces in column b. Their gaps give a choice of slides, and this line goes on to clear"
        " 18 cards in the round.",
    ),
    17: Stop(
        "Several cards can slide. Which makes the most pairs?",
        "8♠ goes up into row 3. Then row 4 shifts in place of row 3, and closing up shows three "
        "pairs: 4s, 2s and Queens.",
    ),
    21: Stop(
        "Two pairs have gone, and one more is showing. Take it, or close up?",
        "Take the Queens. Closing up then brings the 3s, the other Queens and the 5s into line.",
    ),
    25: Stop(
        "The 5s share column c. Will they still, after closing up?",
        "They would, but they are taken now, because their gaps shift the rows too. The 7s and "
        "then the Jacks come into line.",
    ),
    30: Stop(
        "This round is nearly spent, and the next will be the last. Does anything matter?",
        "Very much: what you leave is the frame of the last grid. 4♠ slides up, which changes "
        "where the new cards will fall. The coach chose it by trying guesses at the stock.",
    ),
    34: Stop(
        "The stock is gone, so every card must find its partner in this round.",
        "K♦ and K♠ go first. Nothing is hidden now, so this can be worked out to the end: this "
        "line clears all 18 cards.",
    ),
    36: Stop(
        "The Kings and the 8s have gone. Close up, or take the 9s too?",
        "Take the 9s. Then closing up brings the two Aces into column a.",
    ),
    40: Stop(
        "Ten cards are left. Can you see the end?",
        "The Kings go, then the 4s, and after closing up, the 5s. Keep an eye on the 3s, which "
        "share a row and will need a gap.",
    ),
    44: Stop(
        "Four cards are left, and the 3s still share a row.",
        "3♣ slides down into the gap, and closing up brings 3♠ above it. Closing up without the "
        "slide loses.",
        losing="close",
    ),
}
