"""A legal and an illegal example of every rule."""

import pytest

import cards
from cards.core.game import after
from cards.lessons.games import cisco, crescent, criss_cross
from tests.core.test_contract import check_position
from tests.support import BOTH_WAYS, CISCO_ENDING, MAIN


def state_of(position):
    return cards.sketch(position) if isinstance(position, str) else position


WON = after(state_of(CISCO_ENDING), "3>F 5>F 3>F 5>F")
MILLIGAN = (
    "game: miss-milligan\nfoundations: KC KC KD KD KH 9H KS 9S\n1: TH QS JH\n2: KH\n3: TS KS QH JS"
)
KLONDIKE = "game: klondike\nwaste: 4C 8H\nfoundations: 2H\n1: 9S\n2: 3S\n3: 9C 7D 6S\n4: TH"
TRANSFERS = BOTH_WAYS.replace("rotations", "options: transfers=true\nrotations")

# The rule; a position; a move that it allows; and one that it refuses, with the words.
EXAMPLES = [
    ("deal", cisco.DEAL, "10>6", "11>6", "Cisco has no column 11"),
    ("packing", cisco.FRESH, "2>1", "7>5", "7♥ cannot go on 8♦: both are red"),
    ("packing", cisco.JUMBLED, "5:4>3", "5:3>3", "3♣ cannot go on 10♣: it needs a red 4"),
    ("packing", cisco.JUMBLED, "5:4>8", "5:5>8", "face-down cards in column 5 cannot move"),
    ("packing", "game: cisco\n1: KS\n2: AH\n3: 2C", "2>3", "1>2", "K♠ cannot go on A♥"),
    ("foundations", cisco.ACES, "3>F", "2>F", "2♥ cannot go to a foundation: hearts need A♥ next"),
    ("foundations", cisco.ACES, "4>F", "F2S>7", "2♠ cannot come back"),
    (
        "foundations",
        "game: cisco\n1: AS AH",
        "1>F",
        "1:2>F",
        "A♠ cannot go to a foundation: it is covered",
    ),
    ("spaces", cisco.SPACE, "5:3>2", "3>2", "Q♦ cannot fill a space"),
    ("spaces", cisco.SPACE, "1:2>2", "1>2", "4♣ cannot fill a space"),
    ("round-deal", cisco.LAST_DEAL, "deal", "redeal", "Cisco has no redeal"),
    ("round-deal", CISCO_ENDING, "3>F", "deal", "The stock is empty"),
    ("end", WON, None, "deal", "The game is won"),
    ("deal", crescent.FRESH, "4>9", "4>17", "no pile 17"),
    ("foundations", crescent.FRESH, "3>up", "3>down", "2♥ cannot go there: .* needs Q♥"),
    ("foundations", crescent.COMPLETE, "7>up", "8>up", "A♣ cannot go there: .* is complete"),
    ("packing", crescent.FRESH, "10>12", "9>1", "8♣ cannot go on 9♦: the suits differ"),
    ("packing", crescent.FRESH, "9>4", "15>4", "4♣ cannot go on 7♣: they are not one rank apart"),
    ("packing", crescent.BURIED, "8>12", "8:2>up", "Only the top card"),
    ("no-return", after(state_of(BOTH_WAYS), "1>up"), "2>down", "upC>down", "7♣ cannot leave"),
    (
        "no-return",
        after(state_of(TRANSFERS), "1>up"),
        "upC>down",
        "upC>1",
        "7♣ cannot go back to a pile",
    ),
    ("no-return", cards.deal("crescent", 1, transfers=True), "10>up", "upC>down", "A♣ .* base"),
    ("spaces", crescent.LATER, "rotate", "9>7", "K♣ cannot go there: a space is never filled"),
    ("rotation", after(state_of(crescent.LATER), "rotate"), None, "rotate", "No rotation is left"),
    (
        "rotation",
        cards.deal("crescent", 1, when_blocked=True),
        "10>up",
        "rotate",
        "only when blocked",
    ),
    ("end", after(state_of(BOTH_WAYS), "1>up " * 7 + "2>down " * 7), None, "rotate", "won"),
    ("pairs", criss_cross.FRESH, "a1+a4", "a5+d5", "5♦ and 5♣ share only a row"),
    ("pairs", criss_cross.FRESH, "a4+a1", "a1+a2", "9♠ and 4♥ are not of one rank"),
    ("pairs", criss_cross.FRESH, "9S+9H", "a2+b5", "4♥ and 4♦ share neither"),
    ("pairs", criss_cross.CROWDED, "a1+a4", "a1+a2+a4", "pick two"),
    ("pairs", criss_cross.CROWDED, "d1+d2+d4+d5", "d1+d2", "all four go together"),
    (
        "diagonals",
        criss_cross.SHORT,
        "c3+d4",
        "b4+d2",
        "K♥ and K♦ lie on a diagonal which does not",
    ),
    ("centre", criss_cross.CROSSED, "c3+e1", "a1+c3+e1", "the centre gives one pair"),
    ("slides", criss_cross.GAPS, "a5>a4", "b1>a1", "8♣ cannot slide to a1: only the card directly"),
    ("slides", after(criss_cross.GAPS, "a2>a1"), "a3>a4", "a3>a2", "only a discard makes a gap"),
    (
        "slides",
        after(state_of(criss_cross.CROWDED), "a1+a2 a3>a2"),
        "close",
        "a2>a1",
        "has slid once",
    ),
    ("slides", after(criss_cross.CLOSED, "c1+c5 c2>c1"), "close", "c3+d4", "J♣ and J♦ must wait"),
    ("closing", criss_cross.GAPS, "close", "transpose", "Close up the rows"),
    ("closing", criss_cross.FRESH, "a1+a4", "close", "closed up already"),
    ("go-on", criss_cross.CLOSED, "c1+c5", "transpose", "while A♦ and A♥ can be discarded"),
    ("transposition", criss_cross.ROUND_OVER, "refill", "transpose", "has had its transposition"),
    ("new-round", criss_cross.SPENT, "transpose", "refill", "only at the end of phase 2"),
    ("end", after(criss_cross.LESSON[-4].state, "a1+a2 b1+b2"), None, "close", "won"),
    ("waste", KLONDIKE, "W>1", "W:2>1", "Only the top card of the waste"),
    ("waste", KLONDIKE, "deal", "redeal", "The stock still has"),
    ("foundations", KLONDIKE, "F2H>2", "FAH>2", "Name the top card"),
    ("packing", KLONDIKE, "1>4", "3:3>4", "7♦ on 9♣ breaks the run"),
    ("waiving", after(state_of(MILLIGAN), "1:2>R"), "R:2>2", "3>R", "already holds Q♠ and J♥"),
    ("waiving", cards.deal("miss-milligan", 1), "deal", "1>R", "the stock must be dealt first"),
]


@pytest.mark.parametrize(
    ("rule", "position", "legal", "illegal", "words"),
    EXAMPLES,
    ids=[f"{e[0]} {e[3]}" for e in EXAMPLES],
)
def test_rule(rule, position, legal, illegal, words):
    game = cards.Game(state_of(position))
    before = str(game.state)
    with pytest.raises(cards.IllegalMove, match=words) as refusal:
        game.step(illegal)
    assert refusal.value.rule == rule
    assert (str(game.state), game.history) == (before, ())
    check_position(game.state)
    if legal:
        game.step(legal)
        assert str(game.state) != before


@pytest.mark.parametrize("name", MAIN)
def test_every_rule_has_an_example(name):
    covered = {rule for rule, position, *_ in EXAMPLES if state_of(position).name == name}
    # These two refuse nothing themselves; the next two tests show what they rule out.
    covered |= {"cisco": {"turning"}, "criss-cross": {"deal"}}.get(name, set())
    assert covered == {rule.id for rule in cards.rules(name)}


def test_only_an_uncovered_card_turns():
    state = cards.sketch(cisco.JUMBLED)
    assert state.step("5:2>9").face_down == state.face_down
    assert state.step("5:4>3").face_down[4] == 1
    with pytest.raises(cards.ParseError, match="outermost card of a column is face up"):
        cards.sketch("game: cisco\n1: (7H)")


def test_the_grid_is_five_by_five():
    state = cards.deal("criss-cross", 1)
    assert (len(state.grid), len(state.stock), state.phase) == (25, 27, 1)
    with pytest.raises(cards.ParseError, match="at most five"):
        cards.parse(str(state).replace("1: 9S", "1: 6H 9S"))


def test_the_five_deals_serve_spaces_and_miss_column_ten():
    game = cards.Game(cards.sketch(cisco.SPACE))
    assert [len(game.step("deal").dealt) for _ in range(5)] == [10, 10, 10, 10, 9]
    grown = [len(a) - len(b) for a, b in zip(game.state.columns, game.opening.columns, strict=True)]
    assert grown == [5] * 9 + [4]


def test_rotation_with_piles_of_none_one_and_many():
    state = cards.parse(
        BOTH_WAYS.replace("rotations: 0", "rotations: 3").replace(" 6C 7C", " 6C\n3: 7C")
    )
    game = cards.Game(state)
    game.step("rotate")
    assert game.state.piles[1:4] == (("2C", "3C", "4C", "5C", "6C", "AC"), ("7C",), ())
    game.step_all("rotate rotate")
    with pytest.raises(cards.IllegalMove):
        game.step("rotate")
    game.undo()
    assert game.state.rotations == 2


def test_a_refill_runs_down_the_columns_or_along_the_rows():
    text = str(cards.sketch(criss_cross.LAST_REFILL))
    for options, cells in (("", "c5 d1 d3"), ("options: refill=rows\n", "d1 e1 d3")):
        state = cards.parse(text.replace("phase", f"{options}phase"))
        assert tuple(state.step("refill").grid[cell] for cell in cells.split()) == state.stock


def test_a_redeal_keeps_the_order_and_counts_passes():
    opening = cards.deal("gargantua", 1)
    again = after(opening, "deal " * 59 + "redeal")
    assert (again.stock, again.pass_number) == (opening.stock, 2)
    with pytest.raises(cards.IllegalMove, match="No redeal is left"):
        after(again, "deal " * 59 + "redeal")
    klondike = cards.deal("klondike", 1, draw=3)
    assert klondike.step("deal").waste == klondike.stock[:3]
    assert after(klondike, "deal " * 8 + "redeal") == klondike


def test_the_rulings_are_recorded():
    ruled = {name: [rule.id for rule in cards.rules(name) if rule.ruling] for name in MAIN}
    assert ruled == {
        "cisco": ["spaces", "round-deal"],
        "crescent": ["foundations", "no-return", "rotation"],
        "criss-cross": ["diagonals", "centre", "slides", "new-round"],
    }
