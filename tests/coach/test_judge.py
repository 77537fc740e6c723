"""The judge hears a slice of the library's reasons, and false ones that are planted here."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import cards
from cards import goals
from cards.lessons.games import lesson
from tests import own_games
from tests.judge import hints, mistakes, sweeps
from tests.judge.findings import FalseClaim

GAMES = ["cisco", "crescent", "criss-cross"]


def faults(hearings):
    assert any(checked.sentence for checked in hearings)
    return [str(checked) for checked in hearings if checked.fault]


# tests/coach/test_hints.py takes the judge through the options and the cousins.
@pytest.mark.parametrize(
    "game", [*GAMES, own_games.Pyramid, own_games.Peaks, own_games.Elevens, own_games.Klondike]
)
def test_every_hint_of_a_game_is_true(game):
    assert not faults([*sweeps.hints_of(cards.Game(cards.deal(game, 1007)))])


def test_a_hint_with_no_cause_names_the_next_gain_and_not_a_distant_win():
    hearings = [*sweeps.hints_of(cards.Game(cards.deal("crescent", 20001)), most=60)]
    assert {h.finding.kind for h in hearings if not h.finding.is_specific} == {"plans_to_send_up"}


@pytest.mark.parametrize(("name", "stride"), [("cisco", 60), ("crescent", 40), ("criss-cross", 12)])
def test_mistakes_in_puzzles_are_noticed_and_truly_told(name, stride):
    puzzles = cards.puzzles(name)[::stride]
    hearings = [each for puzzle in puzzles for each in sweeps.tries_at(puzzle, 2000)]
    assert not faults(hearings)
    kinds = [checked.finding.kind for checked in hearings]
    assert kinds.count("spent_a_move") < len(kinds) / 5


@pytest.mark.parametrize("name", GAMES)
def test_mistakes_in_a_walk_through_are_noticed_and_truly_told(name):
    exercises = [step for step in lesson(name) if isinstance(step, cards.Exercise)]
    narrow = [step for step in exercises if len(step.state.legal_moves()) <= 4][-6:]
    assert not faults([each for step in narrow for each in sweeps.tries_at(step, 500)])


def test_the_judge_imports_none_of_the_librarys_reasoning():
    text = "".join(p.read_text(encoding="utf-8") for p in Path(hints.__file__).parent.glob("*.py"))
    imported = set(re.findall(r"^\s*(?:from|import) (cards[\w.]*)", text, re.M))
    assert imported == {"cards", "cards.core.card", "cards.core.move"}


def cisco(*columns, up=""):
    rows = "".join(f"{n}: {column}\n" for n, column in enumerate(columns, 1))
    return cards.sketch(f"game: cisco\nfoundations: {up}\n{rows}")


def grid(*rows):
    lines = "".join(f"{n}: {row}\n" for n, row in enumerate([*rows, "", "", ""][:5], 1))
    return cards.parse(f"game: criss-cross\nphase: 2\nstock:\n{lines}")


def read(state, moves):
    return [state.read_move(move) for move in moves.split()]


# Planted hints: a position, the line, the sentence, and the judge's complaint.

BARE = cisco("9H", "TS", "5D", "6S")
BURIED = cisco("2C 9H", "TS", up="AC")
PAIRS = grid("9S TH 4C", "9H TS 4D")
OPEN = PAIRS.step("a1+a2")
ELEVENS = cards.deal(own_games.Elevens, 1003)
SHORT = cards.sketch(f"game: {own_games.Klondike.name}\n1: 7C 3H\n2: 4S\n3: 5D\n4: 6S\n5: 7D")
OWN = "Move 3♥ to column 2: that "
NINE = "Move 9♥ onto 10♠ in column 2: that "
PLAN = NINE + "is part of a plan "
FREES = NINE + "frees the 2♣, which the clubs foundation is waiting for."
TWO_UP = "Move 2♣ to a foundation: that loses no landing place, since "
NO_GAIN = "Deal: that brings other cards to the top, now that neither one move nor two will "

FALSE_HINTS = [
    (BARE, "1>2", NINE + "puts it where every card must end.", "cannot read"),
    (BARE, "3>4", NINE + "empties column 3.", "starts with another move"),
    (BARE, "deal", "Deal the last round: that turns up the last hidden card.", "another move"),
    (BARE, "1>2", NINE + "wins the game.", "not won"),
    (BARE, "1>2", NINE + "is the only move that you have.", "there is another move"),
    (BARE, "1>2 3>4", NINE + "leads to a win in 2 moves.", "does not win"),
    (
        BURIED,
        "1>2 1>F",
        PLAN + "in which 2♣ in column 2 goes to a foundation next.",
        "is elsewhere",
    ),
    (
        BARE,
        "1>2 3>4",
        PLAN + "in which 5♦ in column 3 goes to a foundation next.",
        "does not do it",
    ),
    (BARE, "1>2 3>4", PLAN + "to empty column 4 next.", "last move does not do it"),
    (
        cisco("3C 2C 9H", "TS", up="AC"),
        "1>2 1>F 1>F",
        PLAN + "in which 3♣ in column 1 goes to a foundation two moves later.",
        "something else first",
    ),
    (OPEN, "close a1+a2", "Close up: that is part of a plan to pair 4♣ and 4♦ next.", "not do it"),
    (BARE, "1>2 1>2", NINE + "is the best that the coach has found by looking ahead.", "not legal"),
    (BURIED, "1>2", NINE + "turns up a face-down card in column 1.", "no card turns up"),
    (cisco("2C 3D 9H", "TS", "2C", up="AC"), "1>2", FREES, "is uncovered"),
    (cisco("(2C) 9H", "TS", "2C", up="AC"), "1>2", FREES, "that can be seen"),
    (cisco("(2C) 9H", "TS", up="AC"), "1>2", FREES, "2♣ cannot be seen"),
    (cisco("2C 9H", "TS"), "1>2", FREES, "cannot go up"),
    (cisco("2C 9H", "TS", "9H", up="AC"), "1>2", FREES, "fits a twin"),
    (BURIED, "1>2", FREES.replace("clubs", "spades"), "not its foundation"),
    (cisco("KS"), "1>2", "Move K♠ into the space in column 2: that empties column 1.", "no space"),
    (
        cisco("2C 9H", "TS", "2C", up="AC"),
        "1>2 1>F",
        NINE + "lets 2♣ in column 1 go to a foundation next.",
        "already, by 3>F",
    ),
    (
        cisco("9H", "TS", "2C 3D", "4S", up="AC"),
        "1>2 3>4 3>F",
        NINE + "lets 2♣ in column 3 go to a foundation two moves later.",
        "already, by 3>4 3>F",
    ),
    (
        cisco("9H", "TS", "2C 3D", "4S 5H", "6S", up="AC"),
        "1>2 4>5 3>4 3>F",
        NINE + "lets 2♣ in column 3 go to a foundation three moves later.",
        "without the hinted move",
    ),
    (BURIED, "1>2 1>F", NINE + "lets 2♣ in column 2 go to a foundation next.", "elsewhere"),
    (
        BURIED,
        "1>2 1>F",
        NINE + "lets 2♣ in column 1 go to a foundation two moves later.",
        "does not end two",
    ),
    (
        cisco("9H", "TS", "(KD) 5D", "6S"),
        "1>2 3>4",
        NINE + "lets you turn up a face-down card in column 3 next, by moving 5♦.",
        "already, by 3>4",
    ),
    (BARE, "1>2 3>4", NINE + "lets you empty column 3 next, by moving 5♦.", "already, by 3>4"),
    (BARE, "1>2 3>4", NINE + "lets 5♦ in column 3 move next, which it cannot do now.", "not stuck"),
    (cisco("2C", up="AC"), "1>F", TWO_UP + "nothing can be packed on an Ace.", "can be packed"),
    (
        cisco("2C", up="AC AD AD AH"),
        "1>F",
        TWO_UP + "every card that could lie on it has gone up.",
        "a card in play could",
    ),
    (
        cisco("TC 9H", "TS"),
        "1>2",
        NINE + "takes it off 10♣, where it was out of sequence.",
        "it was in sequence",
    ),
    (BURIED, "deal", NO_GAIN + "send a card to a foundation.", "by 1>2 1>F"),
    (cisco("(2C) 9H", "TS"), "deal", NO_GAIN + "turn a card or send one up.", "by 1>2"),
    (BURIED, "1>2", NINE + "turns up the last hidden card.", "no hidden card shows"),
    (BURIED, "1>2", NINE + "turns up 24 shuffled cards.", "nothing is shuffled"),
    (BARE, "1>2", NINE + "takes it out of the waste.", "not in the waste"),
    (BARE, "1>2 3>4", NINE + "brings the 5♦ round again, which can be played.", "not redeal"),
    (SHORT, "1>2 3>4", OWN + "frees the 5♦, which can go to column 4.", "cannot go up"),
    (SHORT, "1>2 3>4", OWN + "makes a space in column 4, which 5♦ can fill.", "no space"),
    (SHORT, "1>2 3>4", OWN + "lets 5♦ go to column 4 next, which it cannot do now.", "not stuck"),
    (
        SHORT,
        "1>2 3>4",
        OWN + "is part of a plan in which 5♦ goes to column 5 next.",
        "does not go to",
    ),
    (SHORT, "1>2 3>4", OWN + "is part of a plan to bring new cards into sight next.", "no hidden"),
    (ELEVENS, "1+2", "Discard 10♦ and A♥: that clears 3 cards.", "it clears 2"),
    (
        ELEVENS,
        "1+2",
        "Discard 10♦ and A♥: that begins a plan that clears 4 cards in 1 move.",
        "the line clears 2",
    ),
    (OPEN, "close a1+a2", "Close up: that lets 10♥ and 10♠ pair next.", "in line already"),
    (
        grid("9S TH", "9H", "TS 4C", "5C 4D", "5D").step("a1+a2"),
        "a4+a5 close a1+a3",
        "Discard 5♣ and 5♦: that lets 10♥ and 10♠ pair once the rows close up.",
        "without the hinted move",
    ),
    (
        OPEN,
        "c1+c2",
        "Discard 4♣ and 4♦: that keeps 10♥ and 10♠ from being parted when the rows close up.",
        "would not part",
    ),
    (
        OPEN,
        "c1+c2",
        "Discard 4♣ and 4♦: that takes them while you can, since closing up now would part them.",
        "would not part",
    ),
    (
        PAIRS,
        "a1+a2",
        "Discard 9♠ and 9♥: that is the only pair, and you must take one to go on.",
        "there is another move",
    ),
    (OPEN, "close", "Close up: that is all that you can do, with no pair showing.", "another move"),
    (
        OPEN,
        "close",
        "Close up: that ends the round in the way that the coach likes best for the refill.",
        "does not end in the refill",
    ),
]


@pytest.mark.parametrize("case", FALSE_HINTS, ids=lambda case: case[-1])
def test_a_false_hint_is_rejected(case):
    state, line, sentence, complaint = case
    with pytest.raises(FalseClaim, match=complaint):
        hints.judge_hint(state, sentence, read(state, line))


def test_a_true_hint_may_come_twice_running_but_not_three_times():
    line = read(BURIED, "1>2 1>F")
    assert hints.judge_hint(BURIED, FREES, line, [FREES]).kind == "frees"
    with pytest.raises(FalseClaim, match="three times"):
        hints.judge_hint(BURIED, FREES, line, [FREES, FREES])


# Planted mistakes: an exercise and a way to its goal, the moves, the sentence, and the complaint.


def task(state, line, card="AC", within=2):
    goal = goals.on_foundation(card) if card else goals.won
    barred = "deal" if state.name == "cisco" else ""
    return cards.Exercise(state, "Do it.", goal, within=within, barred=barred, solution=line), line


DIG = cisco("AC 9H", "TS", "9D", "4D", "5S", "TS 2D")
TIGHT, ROOMY = task(DIG, "1>2 1>F"), task(DIG, "1>2 1>F", within=3)
CLEAR = task(OPEN, "b1+b2 c1+c2", None, None)
LOST = " Now it cannot be done in 2 moves."
IDLE, BLOCK = "Moving 4♦ onto 5♠ in column 5 ", "Moving 9♦ onto 10♠ in column 2 "
NEEDED = "covered 10♠ in column 2, which 9♥ in column 1 was going to need as a landing place."
COVERED = f"9♦ {NEEDED}{LOST}"
RINGS = [("9H", 1, 1), ("TS", 2, 0)]
NO_NEARER = "brought the goal no nearer: you need to uncover "
UNDER = NO_NEARER + "A♣ in column 1, and 9♥ still lies on it."
AWAY = IDLE + "led away from the goal. "

FALSE_MISTAKES = [
    (TIGHT, "4>5", "4♦ went before 9♥ had moved." + LOST, "cannot read"),
    (TIGHT, "4>5", IDLE + "is not allowed in this exercise.", "is allowed"),
    (TIGHT, "deal", "Dealing led away from the goal." + LOST, "it is barred"),
    (TIGHT, "4>5", BLOCK + "led away from the goal." + LOST, "not the move that was made"),
    (TIGHT, "3>2", BLOCK + "spent a move that you could not spare." + LOST, "no way in 2"),
    (TIGHT, "4>5", IDLE + UNDER.replace("9♥", "9♦") + LOST, "9♦ does not lie on that card"),
    (TIGHT, "4>5", IDLE + UNDER.replace("A♣", "the face-down card"), "9♥ does not lie on"),
    (TIGHT, "4>5", f"{IDLE}{NO_NEARER}5♠ in column 5, and 4♦ still lies on it.", "it before"),
    (TIGHT, "4>5", f"{IDLE}{NO_NEARER}10♠ in column 6, and 2♦ still lies on it.", "is needed"),
    (
        task(cisco("AC 9H", "TS 4D", "5S"), "2>3 1>2 1>F", within=3),
        "2>3",
        f"Moving 4♦ onto 5♠ in column 3 {UNDER}",
        "no nearer: there is a way in 2",
    ),
    ((ROOMY[0], "4>5 1>2 1>F"), "deal", "Dealing is not allowed in this exercise.", "not need"),
    (
        TIGHT,
        "4>5",
        IDLE + "came too soon: it would have worked after moving 9♥ onto 10♠ in column 2." + LOST,
        "does not go on with the same move",
    ),
    (TIGHT, "4>5", "4♦ covered 5♠ in column 5, which had still to move." + LOST, "nothing stops"),
    (TIGHT, "3>2", "9♦ covered 10♠ in column 2, which had still to move." + LOST, "not about 10♠"),
    (TIGHT, "3>2", COVERED.replace("column 2", "column 6"), "not about 10♠ in column 6"),
    (TIGHT, "3>2", COVERED.replace("9♥", "K♥"), "K♥ has not been seen"),
    (TIGHT, "3>2", "It went wrong 1 move ago. " + COVERED, "0 moves have been made since"),
    (TIGHT, "3>2", BLOCK + "took the right card to the wrong place." + LOST, "another card"),
    (
        task(cisco("AC 9H", "TS", "9D", "TC"), "1>2 1>F"),
        "3>2",
        COVERED,
        "only spent",
    ),
    (
        task(cisco("AC 9H", "TS", "TC", up="9S"), "1>3 1>F"),
        "2>F",
        "10♠ went to a foundation, but 9♥ in column 1 was going to need it as a landing place.",
        "nothing stops",
    ),
    (
        task(cisco("AC KH", "KS"), "1>3 1>F"),
        "2>3",
        "K♠ filled the space that K♥ in column 1 was going to need." + LOST,
        "nothing stops",
    ),
    (
        task(cisco("2C", "3C 2C", up="AC AC"), "2>F 2>F", "3C"),
        "1>F",
        "That 2♣ took the place on the foundation that the 2♣ in column 2 needed." + LOST,
        "nothing stops",
    ),
    (CLEAR, "close", "Closing up parted 10♥ and 10♠, which could have gone first.", "still a pair"),
    (
        CLEAR,
        "close",
        "Closing up left 10♥ and 10♠ in one row, and rows never pair. "
        "No later move could put that right.",
        "do not share a row",
    ),
    (
        CLEAR,
        "close",
        "Closing up left no way to pair 10♥ and 10♠: they share a row, and rows never pair.",
        "in two rows",
    ),
    (CLEAR, "close", "Closing up left no way to pair 10♥ and 10♠.", "a way in 1"),
    (CLEAR, "close", "Closing up left no way to make another pair.", "a way in 1"),
    (
        CLEAR,
        "close",
        "Closing up ruled out any pair until the rows close up, "
        "and 10♥ and 10♠ could have gone first.",
        "not a slide",
    ),
    (
        task(OPEN, "close a1+a2 b1+b2", None, None),
        "c1+c2",
        "Discarding 4♣ and 4♦ changed how the rows close up, so that 10♥ and 10♠ miss each other.",
        "meet all the same",
    ),
    (TIGHT, "4>5", AWAY + "Now it cannot be done.", "a way in 2"),
    (TIGHT, "4>5", AWAY + "Now it cannot be done in 1 move.", "not the limit"),
    (ROOMY, "4>5", AWAY + "Now it cannot be done in 3 moves.", "a way in 2"),
    (ROOMY, "4>5", AWAY + "Now the coach can find no way to the goal.", "finds one in 2"),
    (
        ROOMY,
        "4>5",
        AWAY + "Before that it could be done in 2 moves; from here it takes 3.",
        "from here: there is a way in 2",
    ),
    (ROOMY, "4>5", "That is 6 moves, and from the start it can be done in 2.", "1 moves were"),
    ((TIGHT[0], "1>2"), "3>2", COVERED, "does not reach the goal"),
    ((TIGHT[0], "4>5 1>2 1>F"), "3>2", COVERED, "over the limit"),
]


def rule_on(asked, moves, sentence, positions=2000, **changes):
    exercise, line = asked
    mistake = {
        "sentence": sentence,
        "line": read(exercise.state, line),
        "index": None if sentence.startswith("That is") else 0,
        "is_certain": "cannot be done" in sentence,
        "cards": RINGS if NEEDED in sentence else [],
    }
    said = SimpleNamespace(**mistake | changes) if sentence else None
    return mistakes.Judge(exercise, positions).judge(read(exercise.state, moves), said)


@pytest.mark.parametrize("case", FALSE_MISTAKES, ids=lambda case: case[-1])
def test_a_false_mistake_is_rejected(case):
    with pytest.raises(FalseClaim, match=case[-1]):
        rule_on(*case[:-1])


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"cards": [*RINGS, ("TS", 6, 0)]}, "not named"),
        ({"cards": RINGS[:1]}, "has no ring"),
        ({"is_certain": False}, "is_certain"),
    ],
)
def test_a_true_sentence_needs_true_rings_and_certainty(changes, complaint):
    assert rule_on(TIGHT, "3>2", COVERED).kind == "covered_a_landing_place"
    with pytest.raises(FalseClaim, match=complaint):
        rule_on(TIGHT, "3>2", COVERED, **changes)


def test_a_move_that_spoils_an_exercise_must_be_noticed_and_blamed():
    assert not rule_on(ROOMY, "4>5", "").unconfirmed
    with pytest.raises(FalseClaim, match="nothing is said"):
        rule_on(TIGHT, "4>5", "")
    with pytest.raises(FalseClaim, match="it is move 1"):
        rule_on(TIGHT, "4>5", "That is 1 move, and from the start it can be done in 2.")


def test_a_verdict_too_large_to_search_is_not_confirmed():
    sentence = BLOCK + "led away from the goal. Now it cannot be done in 3 moves."
    assert not rule_on(ROOMY, "3>2", sentence).unconfirmed
    crowded = task(cisco("AC 9H", "TS", "9D", "KS"), "1>2 1>F", within=3)
    assert rule_on(crowded, "3>2", sentence, positions=2).unconfirmed == ["that it cannot be done"]


@pytest.mark.parametrize("phrases", [hints.CLAUSES, mistakes.CAUSES, mistakes.VERDICTS])
def test_every_kind_has_a_false_claim_planted(phrases):
    planted = [case[2] for case in FALSE_HINTS + FALSE_MISTAKES]
    assert not [kind for kind, (says, *_) in phrases.items() if not any(map(says.search, planted))]
