"""Positions and moves as people type them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cards
from cards.lessons.games import cisco, criss_cross
from tests.support import BOTH_WAYS, MAIN, VARIANTS, wander

CISCO = str(cards.deal("cisco", 7))
SEEN = str(cards.deal("cisco", 7).visible())


def signs(alphabet, tail=""):
    suits = dict(zip("CDHS", alphabet, strict=True))
    return lambda text: re.sub(r"\b(\w)([CDHS])\b", lambda m: m[1] + suits[m[2]] + tail, text)


HABITS = {
    "lower case": str.lower,
    "upper case": str.upper,
    "10 for T": lambda text: re.sub(r"\bT(?=[CDHS])", "10", text),
    "suit signs": signs("♣♦♥♠"),
    "hollow signs": signs("♧♢♡♤"),
    "emoji": signs("♣♦❤♠", "\ufe0f"),
    "spaced signs": signs([" ♣", " ♦", " ♥", " ♠"]),
    "commas": lambda text: re.sub(r"(?<=[CDHS]) ", ", ", text),
    "bare commas": lambda text: re.sub(r"(?<=[CDHS]) ", ",", text),
    "odd spaces": lambda text: text.replace(" ", "\u00a0\t \u200b").replace(":", " :"),
    "blank lines": lambda text: f"\n\n{text}\n".replace("\n", "\n \n"),
    "a title": lambda text: f"Sunday: Gran's game\n=====\n1. the start\n{text}",
    "a title that looks like a line": lambda text: f"Game: at the cabin\nRound: two\n\n{text}",
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "terminal colours": lambda text: re.sub(r"(\w[DH])\b", "\x1b[1;31m\\1\x1b[0m", text),
    "a code fence": lambda text: f"```\n{text}\n```",
    "comments": lambda text: text.replace("\n", "  # as dealt\n"),
    "square brackets": lambda text: text.replace("(", "[").replace(")", "]"),
    "any order": lambda text: "\n".join(text.splitlines()[::-1]),
    "one line": lambda text: text.replace("\n", " "),
    "one line, with bars": lambda text: text.replace("\n", " | "),
    "a spreadsheet": lambda text: text.replace(":", "").replace(" ", "\t"),
    "a CSV file": lambda text: re.sub(r"(?m)^(\w+): ?(.*)$", r'"\1","\2",,', text),
    "named columns": lambda text: re.sub(r"(?m)^(\d)", r"Column \1", text),
}


@pytest.mark.parametrize("name", MAIN)
@pytest.mark.parametrize("habit", HABITS)
def test_a_position_as_people_type_it(name, habit):
    state = wander(cards.deal(name, 1), 12).state
    assert cards.parse(HABITS[habit](str(state))) == state


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "which game"),
        (None, "a position is text"),
        ("game: scorpion", "line 1: there is no game called 'scorpion'"),
        (CISCO.replace("1: 3C", "1: 3X"), "line 4: '3X' is not a card"),
        (CISCO.replace("1: 3C", "1: 7S"), r"a third 7♠.*lines 4, 8 and 9; missing: 3♣"),
        (CISCO.replace("1: 3C", "1:"), "103 cards, not 104; missing: 3♣"),
        (CISCO + "\n3: KD", "line 14: '3:' was given already, on line 6"),
        (CISCO + "\n11:", "line 14: this game has no line '11:'"),
        (CISCO + "\nlove from Gran", "line 14: cannot read"),
        (CISCO.replace("(9C) KC", "KC (9C)"), "line 5: face-down cards come first"),
        (CISCO.replace("foundations:", "foundations: AH 2H 3H"), "line 3: hearts have 2"),
        (CISCO.replace("stock", "options: draw=2\nstock"), "line 2: draw must be 1 or 3"),
        (SEEN.replace("stock: ??", "stock: ?? ??"), "105 cards, not 104: 1 too many"),
        (SEEN.replace("stock: ??", "stock:"), "103 cards, not 104"),
        (CISCO.replace(") TD", ") 6x"), r"'6X' is not a card.*\(in column 3\)"),
        (SEEN.replace("5: (?? ", "5: ("), "1 card short; column 5 has fewer face down"),
        (
            SEEN.replace("stock: ??", "stock:").replace("2: (", "2: (?? "),
            "column 2 has 2 face down",
        ),
        (str(cards.deal("criss-cross", 7)).replace(" QS\n", "\n"), "Q♠ is named nowhere.*in pairs"),
        ("game: cisco\n" + "".join(f"{n}: {'(99)' * 495}\n" for n in range(1, 11)), "far more"),
        ("game: cisco\nstock: 999999", "line 2: there are not 999,999 cards"),
        (BOTH_WAYS.replace("up: 6C", "up: 6D"), "line 3: 'up:' takes four top cards"),
        (BOTH_WAYS.replace("rotations: 0", "rotations: lots"), "line 2: rotations is a number"),
        (BOTH_WAYS.replace("rotations: 0", ""), "missing; write it, as in 'rotations: 3'"),
        ("game: cisco\n" + "\n" * 1_000_000, "may have 1,000,000 characters"),
        ("game: cisco\n1: " + "(" * 100_000, "line 2: a line may have 2,000"),
    ],
    ids=range(25),
)
def test_a_bad_position_names_the_line_and_the_cause(text, words):
    with pytest.raises(cards.ParseError, match=words):
        cards.parse(text)


def test_unknown_cards_can_be_written_three_ways():
    seen = cards.parse(SEEN)
    counted = re.sub(r"\(([? ]+)\)", lambda m: f"({m[1].count('??')})", SEEN)
    assert cards.parse(re.sub("stock: .*", "stock: 49 cards", counted)) == seen
    assert cards.parse(SEEN.replace("(", "").replace(")", "")) == seen


def test_a_card_that_turns_up_must_be_named():
    state = cards.parse(SEEN).step("3>4")
    assert (state.place_to_name(), state.status) == ("in column 3", "playing")
    assert cards.hint(state) is None
    with pytest.raises(cards.IllegalMove, match="which card is showing in column 3"):
        state.step("deal")
    assert state.step("= a♥") == cards.deal("cisco", 7).step("3>4").visible()
    with pytest.raises(cards.IllegalMove, match="cannot be A♥"):
        state.step("=AH").step("3>F").step("=AH").step("deal").step("=AH")


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=range(len(VARIANTS)))
def test_a_typed_game_can_follow_the_real_one(game, options):
    real = wander(cards.deal(game, 5, **options), 60)
    typed = cards.parse(str(real.opening.visible()))
    for move, state in zip(real.history, real.states[1:], strict=True):
        typed = typed.step(move)
        while typed.place_to_name():
            typed = typed.step(f"={showing(state, typed.place_to_name().split()[-1])}")
        assert typed.legal_moves() == state.legal_moves()
        assert cards.parse(str(typed)) == typed


def showing(state, place):
    if isinstance(state, cards.CrissCross):
        return state.grid[place]
    piles = state.piles if isinstance(state, cards.Crescent) else state.columns
    return (state.waste if place == "waste" else piles[int(place) - 1])[-1]


@pytest.mark.parametrize(
    ("position", "typed", "move"),
    [
        (cisco.JUMBLED, "9h on 10c", "5:4>3"),
        (cisco.JUMBLED, "the Q♠ onto the K♥", "5:2>9"),
        (cisco.JUMBLED, " 5 : 4 -> 8 ", "5:4>8"),
        (cisco.JUMBLED, "DEAL", "deal"),
        (cisco.ACES, "AH up", "4>F"),
        (cisco.ACES, "3S on 2S", "3>F"),
        (cisco.SPACE, "KS to space", "5:3>2"),
        ("game: cisco\n1: 7S\n2: 8H\n3: 8H 2C", "7S on 8H", "1>2"),
        (BOTH_WAYS, "1 > UP", "1>up"),
        (BOTH_WAYS, "Rotate.", "rotate"),
        (criss_cross.FRESH, "9h and 9s", "a1+a4"),
        (criss_cross.GAPS, "4H to a1", "a2>a1"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_move_by_its_cards(position, typed, move):
    state = cards.sketch(position) if isinstance(position, str) else position
    assert str(state.read_move(typed)) == move


def test_twins_make_a_move_ambiguous():
    state = cards.sketch("game: cisco\n1: 7S\n2: 8H\n3: 7S 2C")
    with pytest.raises(cards.AmbiguousMove, match="could mean 1>2 or 3:2>2"):
        state.step("7S on 8H")


def test_a_typed_move_does_not_find_hidden_cards():
    for hidden in ("7S", "2D"):
        with pytest.raises(cards.ParseError, match="no 7♠ is showing"):
            cards.sketch(f"game: cisco\n1: ({hidden}) 2C\n2: 8H").step("7S on 8H")


@pytest.mark.parametrize("name", MAIN)
@pytest.mark.parametrize("move", ["", "banana", "3>", "9" * 5000 + ">1", 7, None])
def test_an_unreadable_move_shows_how_to_write_one(name, move):
    with pytest.raises(cards.ParseError, match=r"3>7|a1\+a4"):
        cards.deal(name, 1).step(move)


SCRAPS = [
    "??",
    "(",
    ")",
    "--",
    "..",
    "*",
    "\n",
    ":",
    "=",
    "7S",
    "10",
    "²",
    "٣",
    "AH",
    ">",
    "F",
    "+",
]
SCRAPS += [
    "options: ",
    "recipe: ",
    "title=x",
    "number=1",
    "packs=1",
    "history: ",
    "up",
    " on ",
    "a1",
]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=4).map("".join)
TEXTS = [str(wander(cards.deal(game, 1, **options), 9).state) for game, options in VARIANTS]


@settings(max_examples=300)
@given(st.sampled_from(TEXTS), st.integers(0, 500), st.integers(0, 6), scraps, scraps)
def test_only_our_own_errors_come_out(text, at, cut, scrap, move):
    at %= len(text)
    try:
        state = cards.parse(text[:at] + scrap + text[at + cut :])
    except cards.ParseError:
        state = cards.parse(text)
    assert cards.parse(str(state)) == state
    try:
        state.step(move)
    except (cards.ParseError, cards.IllegalMove) as error:
        assert len(str(error)) < 300


def test_a_deal_number_is_a_position_and_data_is_never_a_title():
    assert (
        cards.parse("game: cisco\ndeal: 7").number == cards.parse("game: cisco deal: 7").number == 7
    )
    assert cards.sketch("1: AS 8H\n2: 9C\ngame: cisco").columns[:2] == (("AS", "8H"), ("9C",))
    with pytest.raises(cards.ParseError, match="cannot read 'AS 8H'"):
        cards.sketch("AS 8H\ngame: cisco")


@pytest.mark.parametrize(
    "typed",
    [
        "1:2>2 1>F",
        "8H on 9C, AS up",
        "8H on 9C AS up",
        "8♥ on 9♣\r\nA♠ up\r\n",
        "1. 8H on 9C  # frees the Ace\n2) AS up.",
        "1. 1:2 > 2 2. 1 to F",
        "- 8h to column 2 (with the 3)\n- as to foundation",
        "1: 8H on 9C\n2: AS up",
        "8H on 9C, then AS up",
        "['1:2>2', '1>F']",
        ["8H on 9C", "2. AS up"],
    ],
)
def test_a_list_of_moves_as_people_type_it(typed):
    position = "game: cisco\n1: AS 8H 3C\n2: 9C"
    exercise = cards.Exercise(
        position, "Up.", cards.goals.on_foundation("AS"), solution=typed, within=2
    )
    game = cards.Game(exercise.state)
    game.step_all(typed)
    assert list(map(str, game.history)) == exercise.answer() == ["1:2>2", "1>F"]
    assert exercise.mark(typed) == game.state


def test_a_pair_may_have_a_comma_in_a_list_of_moves():
    game = cards.Game(cards.sketch(criss_cross.FRESH))
    game.step_all("9S, 9H, close, AD + AH")
    assert list(map(str, game.history)) == ["a1+a4", "close", "c1+c5"]


def test_an_empty_stock_line_lets_an_exercise_waive():
    state = cards.sketch("game: miss-milligan\nstock:\n1: AS 8H\n2: 9C")
    assert not state.stock and "1>R" in state.legal_moves()


@pytest.mark.parametrize("title", ["Queen of ♥", "No. #1,", '"Mine"', "Deal: 2: go", "ﬁ  ne"])
def test_a_title_stays_as_given_and_whatever_saves_loads(title, tmp_path):
    game = cards.Game(cards.Recipe(title, spaces="any card").deal(1))
    game.save(tmp_path / "game.json")
    for again in (cards.Game.load(tmp_path / "game.json"), cards.Game.from_code(game.code)):
        assert (again.state.title, again.state.recipe.spaces) == (title, "any")
