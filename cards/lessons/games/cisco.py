"""Cisco's walk-through, the positions for its rulings, and its annotated game."""

from __future__ import annotations

from cards.core.game import after
from cards.core.registry import sketch
from cards.core.state import State
from cards.games.cisco.rules import Cisco
from cards.lessons import goals
from cards.lessons.steps import Annotation, Exercise, Lesson, Page


def _table(foundations: str, *columns: str, stock: str = "") -> str:
    lines = [f"{number}: {cards}" for number, cards in enumerate(columns, 1)]
    return "\n".join(["game: cisco", f"stock: {stock}", f"foundations: {foundations}", *lines])


def _column_5_has_turned(state: State) -> bool:
    return isinstance(state, Cisco) and state.face_down[4] < 2


DEAL = Cisco.deal(7)
FRESH = _table(
    "", "9C", "(1) 8H", "(2) KD", "(3) 4S", "(4) 8D", "(5) QC", "(6) 7H", "(7) 2D", "(8) 5S",
    "(9) JS",
)  # fmt: skip
JUMBLED = _table(
    "", "9C 4H", "(1) JD 6S", "(2) KD TC", "(3) 4S 7D", "(2) 9H 3C QS 5D", "(5) QC 8C",
    "(6) 7H 2C", "(7) 2D TS", "(8) 5S KH", "(9) JS 3H",
)  # fmt: skip
ACES = _table(
    "2S", "9C", "(1) 2H", "(2) 3S", "(3) AH", "(3) 8D", "(5) QC", "(6) 3D", "(7) 6D", "(7) 5S",
    "(9) JS",
)  # fmt: skip
SPACE = _table(
    "AD", "KH 4C", "", "(2) QD", "(3) 4S", "(3) KS 7D 2H", "(5) 9C", "(6) 7H", "(6) 2C",
    "(8) 5S", "(9) JS",
)  # fmt: skip
LAST_DEAL = after(DEAL, "deal deal deal deal")
ENDGAME = _table("KC KC KD KD KH JH KS JS", "", "", "KH QS", "", "KS QH")
SHUTTLE = _table(
    "KC KC KD 6D KH 6H KS 5S", "", "", "(KH QH) 8H 7S", "(KD QD JD) 8D", "(KS 9D 6S 8S) QS",
    "(9H TH TD 7D JH) TS", "(7H 9S) JS",
)  # fmt: skip

# Readers' progress is stored under the ids, so never change or reuse one.
LESSON: Lesson = (
    Page(
        "Two packs",
        "Shuffle two packs together, 104 cards in all. The family likes packs with contrasting "
        "backs, so ours are red and blue. Your aim will be to sort them all by suit.",
        DEAL, rule="deal", dealt=0, id="two-packs",
    ),
    Page(
        "The first row",
        "Deal ten cards from left to right: the first face up, the other nine face down. Each "
        "one starts a *column*.",
        DEAL, rule="deal", dealt=10, marks=("1: column 1",), id="the-first-row",
    ),
    Page(
        "The second row",
        "Column 1 is finished. Start the next row on column 2, face up, and carry on face down "
        "to column 10.",
        DEAL, rule="deal", dealt=19, marks=("2: column 2",), id="the-second-row",
    ),
    Page(
        "The staircase",
        "Begin each row one column further along, until column 10 has ten cards. The outermost "
        "card of a column, with nothing on it, is called *exposed*.",
        DEAL, rule="deal", dealt=55, marks=("columns: the ten columns",), id="the-staircase",
    ),
    Page(
        "Stock and foundations",
        "The 49 cards still in your hand are the *stock*. Leave room above the columns for eight "
        "*foundations*, two for each suit. They start empty, and every card must end there.",
        DEAL, rule="deal",
        marks=("stock: the stock", "foundations: the eight foundations"),
        id="stock-and-foundations",
    ),
    Page(
        "Packing",
        "Moving cards between columns is called *packing*. It goes downwards in alternating "
        "colours, so the black Q♣ may go on the red K♦.",
        FRESH, rule="packing", shows="6>3", id="packing",
    ),
    Page(
        "Not red on red",
        "7♥ is the right rank for 8♦, but the wrong colour. If you try it, the table refuses, "
        "and says why.",
        FRESH, rule="packing", refused="7>5", marks=("7H", "8D"), id="not-red-on-red",
    ),
    Exercise(
        FRESH, "Put a red 8 on 9♣. Pick the 8 first, and then the 9. Either 8 will do.",
        goals.lies_on("8H", "9C") | goals.lies_on("8D", "9C"),
        title="Your turn: pack a card", rule="packing", solution="2>1", marks=("9C",),
        either_twin=True, id="try-pack-a-card",
    ),
    Page(
        "Packets",
        "Here is the heart of Cisco. A buried card may move too, carrying whatever lies on it as "
        "a *packet*. Only its *innermost* card, the one you pick up, has to fit. So 9♥ can go on "
        "10♣, jumble and all.",
        JUMBLED, rule="packing", quote="rule", shows="5:4>3", id="packets",
    ),
    Page(
        "Only onto an exposed card",
        "A packet can start anywhere, but it must land on an exposed card. 8♣ would suit 9♥, "
        "but 9♥ is covered, so 8♣ would have to lie on 5♦.",
        JUMBLED, rule="packing", refused="6>5", marks=("8C", "9H"), id="only-onto-an-exposed-card",
    ),
    Exercise(
        JUMBLED, "Q♠ is buried in column 5. Move it, with its packet, onto a red King.",
        goals.lies_on("QS", "KH", "KD"),
        title="Your turn: move a packet", rule="packing", solution="5:2>9", marks=("QS",),
        either_twin=True, id="try-move-a-packet",
    ),
    Page(
        "Turning",
        "When the last face-up card leaves a column, turn up the card beneath. Most of the game "
        "is getting at these 45 hidden cards.",
        FRESH, rule="turning", shows="5>1", id="turning",
    ),
    Exercise(
        JUMBLED, "Turn up a hidden card in column 5. Everything face up there will have to go.",
        goals.Goal("a hidden card of column 5 is turned up", _column_5_has_turned),
        title="Your turn: turn a card", rule="turning", solution="5:4>8", marks=("9H",),
        id="try-turn-a-card",
    ),
    Page(
        "Building the foundations",
        "Foundations go upwards in one suit: Ace, 2, 3, and so on to the King. Spades have "
        "reached the 2 here, so 3♠ can go up. Nothing goes up unless you send it.",
        ACES, rule="foundations", shows="3>F", id="building-the-foundations",
    ),
    Page(
        "No way back",
        "2♠ would fit on 3♦, but a card on a foundation stays there. So think before you send "
        "one up: it may still be useful to pack on. (Undo is a kindness of this table, "
        "not a rule.)",
        ACES, rule="foundations", refused="F2S>7", marks=("2S", "3D"), id="no-way-back",
    ),
    Exercise(
        ACES, "Get 2♥ onto a foundation.",
        goals.on_foundation("2H"),
        title="Your turn: build", rule="foundations", solution="4>F 2>F", marks=("2H",),
        id="try-build",
    ),
    Page(
        "Spaces",
        "An empty column is a *space*. It is kept for a King, so Q♦ is refused.",
        SPACE, rule="spaces", refused="3>2", marks=("2: a space", "QD"), id="spaces",
    ),
    Exercise(
        SPACE, "Fill the space with K♠. It may bring its packet along.",
        goals.heads_column("KS"),
        title="Your turn: fill a space", rule="spaces", solution="5:3>2", marks=("KS",),
        id="try-fill-a-space",
    ),
    Page(
        "A King may change columns",
        "K♥ already heads column 1, and by our ruling may still move. It looks idle, but a "
        "puzzle further on turns on it.",
        SPACE, rule="spaces", shows="1:2>2", id="a-king-may-change-columns",
    ),
    Page(
        "The round-deal",
        "When you want fresh cards, deal a row from the stock: a *round-deal*. You need not wait "
        "until you are stuck, but it covers every exposed card.",
        FRESH, rule="round-deal", quote="rule", shows="deal", id="the-round-deal",
    ),
    Page(
        "Spaces are dealt to",
        "You may deal while a column is empty. By our ruling it gets a card like the others, so "
        "you lose the space.",
        SPACE, rule="round-deal", shows="deal", marks=("2: gets a card too",),
        id="spaces-are-dealt-to",
    ),
    Exercise(
        LAST_DEAL,
        "Four deals have gone and nine cards are left. Deal from the stock, and watch column 10.",
        goals.has("the stock is empty", stock=()),
        title="Your turn: the last deal", rule="round-deal", solution="deal",
        marks=("stock: nine cards",), id="try-the-last-deal",
    ),
    Page(
        "The end",
        "Once the stock is gone there are no more chances. Here 7♠ can go back and forth between "
        "the red 8s for ever, and nothing else can move. The rules still call that playing; the "
        "table tells you that no move helps.",
        SHUTTLE, rule="end", quote="rule", shows="3>4 4>3", id="the-end",
    ),
    Exercise(
        ENDGAME, "Here is a happier ending. Send the last four cards up.",
        title="Your turn: win", rule="end", solution="3>F 5>F 3>F 5>F", id="try-win",
    ),
    Exercise(
        _table(
            "AC", "9C 4D", "(1) JD 6C", "(2) 2C 9H 4S KD", "(3) 4H 7S", "(3) 5D QS", "(4) TS AD",
            "(5) 7H 3S", "(7) 2D JC", "(8) 5S KH", "(2C ?? ?? ?? ?? ?? ?? ?? ??) JS 3H",
        ),
        "You need both copies of every card, so one buried 2 holds up eleven cards behind it. "
        "Dig out 2♣ and send it up.",
        goals.on_foundation("2C"),
        title="Puzzle 1: free a buried 2", solution="6>F 3:3>6 3>F", within=5, marks=("2C",),
        clue="9♥ needs a black 10, and only an Ace is in the way of one.",
        id="puzzle-free-a-buried-2",
    ),
    Exercise(
        _table(
            "KC KC KD KD KH TH KS 2S", "3S TS", "KH JH", "4S", stock="9S 5S 6S 7S 8S JS QS KS QH"
        ),
        "When to deal is a real decision. One deal is left, and it will cover all three columns. "
        "Do what must be done first; then deal, and win.",
        title="Puzzle 2: time the deal", solution="1>2 1>F 3>F deal 2>F 3>F 4>F 5>F 1>F 2>F "
        "2>F 6>F 7>F 8>F 9>F 2>F",
        clue="3♠ has to go up before the deal, and 10♠ can leave it only for J♥.",
        id="puzzle-time-the-deal",
    ),
    Exercise(
        _table("KC KC KD KD KH QH KS 3S", "KH 5S", stock="9S 6S 7S 8S TS JS QS KS 4S"),
        "4♠ is somewhere in the last nine cards, and 5♠ must be ready to follow it. Make the "
        "last deal without covering 5♠.",
        goals.has("the stock is empty", stock=()) & goals.exposed("5S"),
        title="Puzzle 3: the short last deal", solution="1:2>10 deal", within=2, marks=("5S",),
        clue="Nine cards serve nine columns, so column 10 gets none. A King may move to a space.",
        id="puzzle-the-short-last-deal",
    ),
    Exercise(
        _table(
            "AH", "", "(1) 5H KS", "(2) 6C 3C", "(3) TS KH 4C", "(4) AD 9D", "(5) 7S 2S",
            "(6) JC 6S", "(6) 8D 4S", "(8) 3D 8C", "(9) 7C 5C JS",
        ),
        "A space is precious. There is one, and two Kings could take it. Choose the one that "
        "lets you send A♦ up without dealing.",
        goals.on_foundation("AD"), barred="deal",
        title="Puzzle 4: choose a King", solution="4:2>1 5>4 5>F", within=3, marks=("AD",),
        clue="Ask what each King is lying on. 9♦ needs a black 10.", id="puzzle-choose-a-king",
    ),
    Exercise(
        _table(
            "AH AC", "KD 6D 9S", "(1) QH 8D 2H 4C", "(2) 3H 7H JD", "(2) AS 5D KC TH",
            "(4) 6C JH 3S", "(5) 2D 7D", "(5) 4D QS 8H 9D", "(6) 5S 3D KH", "(7) 7C 2S",
            "(9) TD 4S KS 6H",
        ),
        "Most good play is a chain of packet moves, worked out backwards from one buried card. "
        "Send A♠ up without dealing.",
        goals.on_foundation("AS"), barred="deal",
        title="Puzzle 5: a chain", solution="7:2>1 5:2>7 4:3>5 4>F", within=6, marks=("AS",),
        clue="5♦ needs 6♣, which is under J♥, which needs Q♠, which is under 8♥.",
        id="puzzle-a-chain",
    ),
)  # fmt: skip


# For each of Cisco's rulings, a position under our reading and then under the other.

BEFORE_THE_LAST_DEAL = """
    game: cisco
    stock: QC 5H 7H TD KH 8D QS JH 9S
    foundations: 9C 8C 9D 7D 8H 4H 9S 8S
    1: (1) QH
    2: (2) KD
    3: KS 6H
    4: (3) QD
    5: (2) JD
    6: (4) QS
    7: (3) KC
    8: (4) QD
    9: (4) QC
    10:
"""


def _round_deal(stock: str, *columns: str) -> str:
    lines = [f"{number}: {cards}" for number, cards in enumerate(columns, 1)]
    return "\n".join(["game: cisco", f"stock: {stock}", "foundations: AC 2D AH AS", *lines])


WITH_A_SPACE = _round_deal(
    "5C 9H 3S 7D JH KD 4H 9D 6C TH",
    "9C", "(1) 6S", "(2) QD", "", "(3) 4S", "(5) 8D", "(6) 7C", "(7) 2C", "(8) 5S", "(9) JD",
)  # fmt: skip
SPACE_SKIPPED = _round_deal(
    "TH",
    "9C 5C", "(1) 6S 9H", "(2) QD 3S", "", "(3) 4S 7D", "(5) 8D JH", "(6) 7C KD", "(7) 2C 4H",
    "(8) 5S 9D", "(9) JD 6C",
)  # fmt: skip

READINGS = {
    "spaces": (
        Page(
            "Ours: it moves",
            "K♠ takes 6♥ across to column 10, which the last deal misses. That deal brings 5♥, "
            "which goes up, and 6♥ is free to follow.",
            BEFORE_THE_LAST_DEAL, shows="3:2>10 deal 2>F 10>F",
        ),
        Page(
            "It must stay",
            "K♠ stays in column 3, and you deal. 5♥ arrives just the same, but 7♥ lands on 6♥ "
            "and cannot be moved off.",
            after(sketch(BEFORE_THE_LAST_DEAL), "deal"), marks=("6H in 3", "5H in 2"),
        ),
    ),
    "round-deal": (
        Page(
            "Ours: deal to it",
            "Column 4 is empty. Deal, and 7♦ falls into the space. K♦ arrives too, with nowhere "
            "to go.",
            WITH_A_SPACE, shows="deal", marks=("4: a space",),
        ),
        Page(
            "Skip it",
            "The same deal passes over column 4, and uses only nine cards. The space is still "
            "there, ready for K♦.",
            SPACE_SKIPPED, marks=("4: a space", "KD in 7"),
        ),
    ),
}  # fmt: skip


# An annotated game, played by the hints, which see no hidden card.

ANNOTATED_DEAL = 11
ANNOTATED_MOVES = """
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
    0: Annotation(
        "The cards are just dealt. What comes first?",
        "A♠ goes up, and turns a card. Nothing can be packed on an Ace, so it will not be missed. "
        "With 45 cards hidden in the columns, turning one is nearly always the thing to do.",
    ),
    9: Annotation(
        "2♥ can go on 3♣. Is there a better place for it?",
        "Yes, a foundation. A♥ goes up, and empties column 2. Then 2♥ goes up and turns a card, "
        "and K♥ fills the space and turns a card too.",
        length=3,
    ),
    27: Annotation(
        "Twenty-one cards have turned. What now?",
        "Deal. Packets can still move, but no chain of moves turns a card or sends one up. That "
        "is the time for it: a deal covers the exposed cards, so it comes after the work and not "
        "in the middle.",
    ),
    31: Annotation(
        "3♥ in column 5 is wanted, and 4♥ in column 8 can follow it. Can you free both?",
        "4♥ lies under 3♣, which has nowhere to go. So Q♣ goes on K♦, and uncovers 4♦. Now 2♠ "
        "goes on 3♦, and 3♥ goes up; 3♣ goes on 4♦, and 4♥ goes up and turns a card.",
        length=5,
    ),
    46: Annotation(
        "A♣ can go up. But 5♠ in column 10 lies on hidden cards, and has nowhere to go. Can you "
        "find it a home?",
        "10♠ in column 6 goes on J♥, with six cards on it, and uncovers 6♦. Then 5♠ goes on 6♦, "
        "and turns a card. The Ace has lost nothing by the ride: A♣ goes up next.",
        length=3,
    ),
    54: Annotation(
        "9♠ in column 7 lies on hidden cards, and has nowhere to go. 10♦ in column 1 would take "
        "it. What is in the way?",
        "8♥ in column 1 goes on 9♠ itself, and uncovers 10♦. Then 9♠ goes on 10♦, and turns a "
        "card. The card in the way can ride on the very one that wants its place.",
        length=2,
    ),
    60: Annotation(
        "J♥ in column 9 lies on hidden cards, and has nowhere to go. Find the chain.",
        "10♦ in column 2 goes on J♣, and uncovers Q♠. Then J♥ goes on Q♠, and turns up K♠. Now Q♥ "
        "in column 8 goes on K♠, and turns a card too. One chain often starts the next.",
        length=3,
    ),
    72: Annotation(
        "The packet on the hidden cards of column 8 has no move. 10♠ in column 3 would take it. "
        "Can you get there?",
        "3♣ in column 3 goes up. Then 4♦ goes up, and 5♣ goes up and uncovers 10♠. Now 9♥ goes on "
        "10♠, and turns a card. A move to a foundation is also a way of digging.",
        length=4,
    ),
    77: Annotation(
        "K♠ in column 9 lies on hidden cards, and has nowhere to go. Can you make room for it?",
        "10♦ in column 1 goes on J♣, and empties column 1. K♠ fills the space, and within four "
        "more moves nothing is hidden under it. A space is worth most when its King is ready.",
        length=2,
    ),
    85: Annotation(
        "Only one card is still hidden in the columns. What is the quickest way to it?",
        "5♥ in column 7 lies on it, and has nowhere to go. But 4♥ goes up, and then 5♥ goes up "
        "and turns a card. Look for a home on the foundations as well as in the columns.",
        length=2,
    ),
    97: Annotation(
        "Nothing is hidden in the columns, and only one deal is left. Deal now?",
        "Not yet. 5♠ in column 1 goes up, and seventeen cards in all go up before the deal. Each "
        "is one that the deal cannot bury.",
    ),
    104: Annotation(
        "3♠ can go up, and 5♣ can go up. Which has more behind it?",
        "5♣ goes up, and then 6♥, 7♣, 7♥, 8♣, 9♥ and 10♥ go up in turn. The other will keep. It "
        "pays to see such a string coming, before you deal on top of it.",
        length=7,
    ),
}
