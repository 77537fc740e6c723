"""An annotated game, played by the hints, which see no hidden card."""

from cards.lessons.annotated import Stop

DEAL = 11
MOVES = """
3>F 2>7 6>5 6>F 6>10 7:2>6 8>3 4>8 4>6 2>F 4>F 3:2>2 6:4>3 9>4 deal 5:3>9 5>10 6:2>3 7:2>3 3:10>6
7>3 6:11>4 10:4>6 10>F 10>6 1>F 9>7 deal 4>F 4:5>5 3>1 10>3 5:2>1 5>F 8:3>10 8>F 4>F 1>4 1:3>4
deal 10:5>6 5:5>10 3>F 5>3 5>7 10:6>5 6:7>3 10>6 3>F 8>F 9>F 4>3 deal 7:6>9 1:2>7 7:3>1 9:12>6
10:2>9 2>F 10>F 2:3>5 9:3>2 8:2>9 8>1 10>3 6:7>10 4>F 3:4>8 5:8>8 8:4>5 3>F 8>F 3>F 3>F 3>F 8:8>3
8>F 1:5>8 9:3>1 9>2 9>F 9>F 9>F 1>F 8:6>1 1>F 7>F 6:6>2 8>F 9>F 5>7 5>F 2>8 1>2 1>F 6:4>1 7:2>6
1>F 10:3>1 3>F 3>F 4>F 4>F 4>F 2>F 2>F 2>F 3>F 3>F 3>F 6>F 10:5>6 1>F 1>F 4>F 1:3>2 1:2>5 1:4>7
2:3>5 2:8>8 2>1 3:6>1 1:7>9 6:2>8 6>F 8:3>6 deal 7>F 8>F 4>F 1>F 3>F 6>1 6>1 9>7 5>3 5>F 4>F 5>F
4>F 5>F 6>F 9>F 4>F 5>F 6>F 6>F 8>F 9>F 4>F 5>F 7>F 8>F 5>F 7>F 9>F 4>F 6>F 8>F 5>F 7>F 9>F 2>F
8>F 8>F 4>F 6>F 1>F 5>F 8>F 9>F 3>F 4>F 6>F 7>F 8>F 1>F 7>F 9>F 3>F 4>F 5>F 6>F 8>F 9>F
"""
STOPS = {
    0: Stop(
        "The cards are just dealt. What comes first?",
        "A♠ goes up. Nothing can be packed on an Ace, and its going turns a card in column 3. "
        "With 45 cards hidden, turning one is nearly always the thing to do.",
    ),
    9: Stop(
        "2♥ could go on 3♣ and turn a card. Is there better?",
        "A♥ goes up first, and empties column 2. Then 2♥ can follow it and turn the same card, "
        "and K♥ takes the space and turns another. Look for the order that gets you both.",
    ),
    27: Stop(
        "Twenty-one cards have turned. What now?",
        "Deal. A look ahead finds nothing more that is worth doing, and that is the time for it: "
        "a deal covers every exposed card, so it comes after the work and not in the middle.",
    ),
    30: Stop(
        "The hearts foundation is waiting for 3♥. How do you get at it?",
        "Work backwards. 3♥ lies under 2♠, which needs a red 3. So 3♦ goes on 4♣, and two moves "
        "later 2♠ can cross to it with its packet.",
    ),
    46: Stop(
        "A♣ can go up. But can you turn a card in column 10?",
        "5♠ is in the way there, and needs a red 6. Moving 10♠ to J♥, with six cards on it, makes"
        " that move possible. The Ace will keep: it goes up two moves later.",
    ),
    54: Stop(
        "8♠ can turn a card at once. Can you turn two?",
        "First 8♥ goes on 9♠, and then 9♠ carries it off to 10♦, which turns a card in column 7. "
        "The move of 8♠ is still there afterwards. Make the move that needs preparing before the "
        "one that will wait.",
    ),
    60: Stop(
        "Column 9 still hides cards under J♥. Find the chain.",
        "10♦ goes to J♣, and then J♥ can cross to Q♠. That turns up K♠, which gives Q♥ a home, "
        "and so another card turns. One chain often starts the next.",
    ),
    68: Stop(
        "2♦ is wanted on a foundation, but it is covered. Where do you begin?",
        "With 7♥, and seven cards on it, onto 8♣. After one more packet has moved, 2♦ goes up, "
        "and 3♦ and 3♣ follow. Low cards hold up everything behind them, so they are worth a long"
        " way round.",
    ),
    77: Stop(
        "A King is lying on hidden cards. Can you make room for it?",
        "10♦ takes all of column 1 to J♣. K♠ fills the space, and the cards under it begin to "
        "turn, one after another. A space is worth most when its King is ready.",
    ),
    85: Stop(
        "One card is still hidden. What is the quickest way to it?",
        "4♥ goes up, then 5♥, and the last card turns. A move to a foundation is also a way of "
        "digging.",
    ),
    95: Stop(
        "Nothing is hidden in the columns, and one deal is left. Deal now?",
        "Not yet. 8♦ goes on 9♠, so that J♠ can leave and column 7 is empty. Every card that you "
        "send up or put in order now is one that the last deal cannot bury.",
    ),
    104: Stop(
        "Several cards can go up. Does the order matter?",
        "5♣ frees 6♥, and a string of others follows. Prefer the card that has another wanted "
        "card under it.",
    ),
}
