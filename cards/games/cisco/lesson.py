"""Cisco's walk-through."""

from __future__ import annotations

from cards.core.replay import after
from cards.core.state import State
from cards.games.cisco.rules import Cisco
from cards.lessons import goals
from cards.lessons.lesson import Exercise, Lesson, Page
from cards.lessons.walkthroughs import Course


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

LESSON: Lesson = (
    Page(
        "Two packs",
        "Shuffle two packs together, 104 cards in all. The family likes packs with contrasting "
        "backs, so ours are red and blue. Your aim will be to sort them all by suit.",
        DEAL, rule="deal", dealt=0,
    ),
    Page(
        "The first row",
        "Deal ten cards from left to right: the first face up, the other nine face down. Each "
        "one starts a *column*.",
        DEAL, rule="deal", dealt=10, marks=("1: column 1",),
    ),
    Page(
        "The second row",
        "Column 1 is finished. Start the next row on column 2, face up, and carry on face down "
        "to column 10.",
        DEAL, rule="deal", dealt=19, marks=("2: column 2",),
    ),
    Page(
        "The staircase",
        "Begin each row one column further along, until column 10 has ten cards. The outermost "
        "card of a column, with nothing on it, is called *exposed*.",
        DEAL, rule="deal", dealt=55, marks=("columns: the ten columns",),
    ),
    Page(
        "Stock and foundations",
        "The cards still in your hand are the *stock*. Leave room above the columns for eight "
        "*foundations*, two for each suit. They start empty, and every card must end there.",
        DEAL, rule="deal", quote="rule",
        marks=("stock: the stock", "foundations: the eight foundations"),
    ),
    Page(
        "Packing",
        "Moving cards between columns is called *packing*. It goes downwards in alternating "
        "colours, so the black Q♣ may go on the red K♦.",
        FRESH, rule="packing", shows="6>3",
    ),
    Page(
        "Not red on red",
        "7♥ is the right rank for 8♦, but the wrong colour. If you try it, the table refuses, "
        "and says why.",
        FRESH, rule="packing", refused="7>5", marks=("7H", "8D"),
    ),
    Exercise(
        FRESH, "Put a red 8 on 9♣. Pick the 8 first, and then the 9. Either 8 will do.",
        goals.lies_on("8H", "9C") | goals.lies_on("8D", "9C"),
        title="Your turn: pack a card", rule="packing", solution="2>1", marks=("9C",),
        either_twin=True,
    ),
    Page(
        "Packets",
        "Here is the heart of Cisco. A buried card may move too, carrying whatever lies on it as "
        "a *packet*. Only its *innermost* card, the one you pick up, has to fit. So 9♥ can go on "
        "10♣, jumble and all.",
        JUMBLED, rule="packing", quote="rule", shows="5:4>3",
    ),
    Page(
        "Only onto an exposed card",
        "A packet can start anywhere, but it must land on an exposed card. 8♣ would suit 9♥, "
        "but 9♥ is covered, so 8♣ would have to lie on 5♦.",
        JUMBLED, rule="packing", refused="6>5", marks=("8C", "9H"),
    ),
    Exercise(
        JUMBLED, "Q♠ is buried in column 5. Move it, with its packet, onto a red King.",
        goals.lies_on("QS", "KH", "KD"),
        title="Your turn: move a packet", rule="packing", solution="5:2>9", marks=("QS",),
        either_twin=True,
    ),
    Page(
        "Turning",
        "When the last face-up card leaves a column, turn up the card beneath. Most of the game "
        "is getting at these 45 hidden cards.",
        FRESH, rule="turning", quote="rule", shows="5>1",
    ),
    Exercise(
        JUMBLED, "Turn up a hidden card in column 5. Everything face up there will have to go.",
        goals.Goal("a hidden card of column 5 is turned up", _column_5_has_turned),
        title="Your turn: turn a card", rule="turning", solution="5:4>8", marks=("9H",),
    ),
    Page(
        "Building the foundations",
        "Foundations go upwards in one suit: Ace, 2, 3, and so on to the King. Spades have "
        "reached the 2 here, so 3♠ can go up. Nothing goes up unless you send it.",
        ACES, rule="foundations", quote="rule", shows="3>F",
    ),
    Page(
        "No way back",
        "2♠ would fit on 3♦, but a card on a foundation stays there. So think before you send "
        "one up: it may still be useful to pack on. (Undo is a kindness of this table, "
        "not a rule.)",
        ACES, rule="foundations", refused="F2S>7", marks=("2S", "3D"),
    ),
    Exercise(
        ACES, "Get 2♥ onto a foundation.",
        goals.on_foundation("2H"),
        title="Your turn: build", rule="foundations", solution="4>F 2>F", marks=("2H",),
    ),
    Page(
        "Spaces",
        "An empty column is a *space*. It is kept for a King, so Q♦ is refused.",
        SPACE, rule="spaces", quote="rule", refused="3>2", marks=("2: a space", "QD"),
    ),
    Exercise(
        SPACE, "Fill the space with K♠. It may bring its packet along.",
        goals.heads_column("KS"),
        title="Your turn: fill a space", rule="spaces", solution="5:3>2", marks=("KS",),
    ),
    Page(
        "A King may change columns",
        "K♥ already heads column 1, and may still move to the space. It looks idle, but a "
        "puzzle further on turns on it.",
        SPACE, rule="spaces", quote="ruling", shows="1:2>2",
    ),
    Page(
        "The round-deal",
        "When you want fresh cards, deal a row from the stock: a *round-deal*. You need not wait "
        "until you are stuck, but it covers every exposed card.",
        FRESH, rule="round-deal", quote="rule", shows="deal",
    ),
    Page(
        "Spaces are dealt to",
        "You may deal while a column is empty, but you will lose the space.",
        SPACE, rule="round-deal", quote="ruling", shows="deal", marks=("2: gets a card too",),
    ),
    Exercise(
        LAST_DEAL,
        "Four deals have gone and nine cards are left. Deal from the stock, and watch column 10.",
        goals.has("the stock is empty", stock=()),
        title="Your turn: the last deal", rule="round-deal", solution="deal",
        marks=("stock: nine cards",),
    ),
    Page(
        "The end",
        "Once the stock is gone there are no more chances. Here 7♠ can go back and forth between "
        "the red 8s for ever, and nothing else can move. The rules still call that playing; the "
        "table tells you that no move helps.",
        SHUTTLE, rule="end", quote="rule", shows="3>4 4>3",
    ),
    Exercise(
        ENDGAME, "Here is a happier ending. Send the last four cards up.",
        title="Your turn: win", rule="end", solution="3>F 5>F 3>F 5>F",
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
    ),
    Exercise(
        _table("KC KC KD KD KH QH KS 3S", "KH 5S", stock="9S 6S 7S 8S TS JS QS KS 4S"),
        "4♠ is somewhere in the last nine cards, and 5♠ must be ready to follow it. Make the "
        "last deal without covering 5♠.",
        goals.has("the stock is empty", stock=()) & goals.exposed("5S"),
        title="Puzzle 3: the short last deal", solution="1:2>10 deal", within=2, marks=("5S",),
        clue="Nine cards serve nine columns, so column 10 gets none. A King may move to a space.",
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
        clue="Ask what each King is lying on. 9♦ needs a black 10.",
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
    ),
)  # fmt: skip

PART = Course(LESSON)
