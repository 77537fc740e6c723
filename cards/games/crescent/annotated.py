"""An annotated game, played by the hints, which see no hidden card."""

from cards.lessons.annotated import Stop

DEAL = 4
MOVES = """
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
    6: Stop(
        "2♠ is wanted, and it is buried. Which way should the 5♠ and 6♠ meet?",
        "6♠ goes on 5♠, and not the other way. Then 6♦ can move to 5♦, and 2♠ is free. Two "
        "neighbours can always meet in two ways: ask which one uncovers what you need.",
    ),
    13: Stop(
        "3♣ can go up. Is there something to do first?",
        "K♥ goes on Q♥. It gains nothing by itself, but it makes a move of 7♦ possible five moves"
        " later, and that frees 4♥. 3♣ goes up next all the same.",
    ),
    24: Stop(
        "The clubs foundation is waiting for 5♣. Dig it out.",
        "5♦ goes on 6♦. After 6♥, 7♣ and 8♥ have each found a neighbour, 5♣ is free. Digging "
        "seldom stays in one suit.",
    ),
    39: Stop(
        "Two cards can go to foundations. Which has more behind it?",
        "J♠ has 10♠ under it, and 9♠ can follow. A run that lies in the right order goes off all "
        "at once.",
    ),
    51: Stop(
        "One rotation is left, and 6♣ can go up. What else do you see?",
        "A♥ goes on 2♥. It is the first step towards 9♣, seven moves off. Nobody need see so far,"
        " but moves like this are cheap: make them while the landing place is still there.",
    ),
    60: Stop(
        "The diamonds foundation is waiting for 5♦.",
        "8♦ goes on 9♦, and then 5♦ and 6♦ go up. Before you send off a card, check whether it is"
        " somebody's landing place.",
    ),
    71: Stop(
        "Nothing can go up. Rotate, or is there work to do?",
        "There is work. 2♦ goes on A♦, and then Q♠ can go on K♠, which uncovers K♥. The last "
        "rotation is worth keeping for as long as cards will move without it.",
    ),
    85: Stop(
        "J♣ and 8♦ can both go to foundations. Which opens more?",
        "J♣ goes down, and 10♣ under it follows. Then the other J♣ goes up. The diamonds can wait.",
    ),
    93: Stop(
        "9♦ is wanted. What is in the way, and where can it go?",
        "A♠ is in the way, and it needs K♠. So 2♣ goes on 3♣ and Q♠ on J♠, and then A♠ can cross."
        " Remember that the Ace and the King are neighbours.",
    ),
    103: Stop(
        "Both 3♥ and 5♥ could go on 4♥. Which?",
        "5♥, because 6♥ lies under it. Then 6♥, 5♥, 4♥ and 3♥ all go down in turn.",
    ),
    111: Stop(
        "It is tempting to rotate. Can 6♠ be reached without it?",
        "Yes: 8♣ on 7♣, 9♠ on 10♠, 3♠ on 2♠ and 5♠ on 4♠, and 6♠ goes up. Late in a game the "
        "piles are low, and such chains are easier to see.",
    ),
    125: Stop(
        "The spades are ready to run. What has to move first?",
        "Q♠ steps aside onto K♠. Then the 10, Jack, Queen and King go up in order. A card can "
        "wait on the very card that will follow it.",
    ),
}
