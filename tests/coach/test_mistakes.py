"""A wrong answer gets its own reason, and Show me why plays out what would have worked."""

import pytest

import cards
from cards.lessons.games import lesson
from tests.support import click_move, control


def step_called(name, words):
    return next(step for step in lesson(name) if words in step.title)


def tour_after(exercise, moves):
    tour = cards.walkthrough(exercise)
    for move in moves.split():
        click_move(tour.board, move)
    return tour


@pytest.mark.parametrize(
    ("name", "title", "moves", "index", "words"),
    [
        ("cisco", "Puzzle 2", "1>2 1>F deal", 2, "Dealing covered 4♠ in column 3"),
        ("crescent", "Puzzle 3", "7>9 7>8 rotate 9>up 9>8 9>8", 5, "A♥ covered 2♥ in pile 8"),
        (
            "criss-cross",
            "Puzzle 2",
            "a1+a3 a2>a3 close a2+a3 close",
            4,
            "9♣ and 9♥: they share a row",
        ),
        ("criss-cross", "Puzzle 1", "a1+a2 b1+b2 a3>a2 b3>b2", 3, "5♣ and 5♦ in one row"),
    ],
)
def test_a_late_mistake_gets_its_cause_and_not_the_clue(name, title, moves, index, words):
    exercise = step_called(name, title)
    slip = exercise.diagnose(moves)
    assert (slip.index, words in slip.sentence) == (index, True), slip
    assert exercise.clue not in slip.sentence
    with pytest.raises(cards.WrongAnswer, match=f"Move {index + 1} lost it"):
        exercise.mark(moves)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("1:5>4", "Moving J♦ onto Q♣ in column 4 brought the goal no nearer"),
        ("9>5", "Moving 4♥ onto 5♣ in column 5 brought the goal no nearer"),
        ("deal", "Dealing is not allowed in this exercise."),
    ],
)
def test_a_move_is_not_blamed_for_harm_that_it_did_not_do(move, cause):
    assert cards.puzzles("cisco")[13].diagnose(move).sentence.startswith(cause)


def test_a_miss_names_and_rings_what_is_in_the_way_and_gives_one_count():
    exercise = cards.Exercise(
        "game: cisco\n1: AC 9H\n2: TS\n3: 4D\n4: 5S", "Up.", cards.goals.on_foundation("AC"),
        within=2, barred="deal",
    )  # fmt: skip
    slip = exercise.diagnose("3>4")
    assert slip.sentence == (
        "Moving 4♦ onto 5♠ in column 4 brought the goal no nearer: you need to uncover A♣ in "
        "column 1, and 9♥ still lies on it. Now it cannot be done in 2 moves."
    )
    assert slip.cards == (("AC", 1, 0), ("9H", 1, 1))


@pytest.mark.parametrize(
    ("goal", "within"), [(cards.goals.on_foundation("AC"), 2), (cards.goals.exposed("AC"), 1)]
)
def test_the_obstacle_is_what_covers_the_goals_own_card(goal, within):
    position = "game: cisco\n1: TS\n2: ?? AC 9H\n3: 4D\n4: 5S"
    exercise = cards.Exercise(position, "Dig.", goal, within=within, barred="deal")
    assert "uncover A♣ in column 2, and 9♥ still" in exercise.diagnose("3>4").sentence


def test_a_card_is_not_said_to_be_needed_if_its_twin_would_do():
    exercise = cards.Exercise(
        "game: cisco\n1: AC 9H\n2: TS\n3: 4D\n4: 5S\n5: AC 7D\n6: 8S", "Up.",
        cards.goals.on_foundation("AC"), within=2, barred="deal",
    )  # fmt: skip
    assert "spent a move that you could not spare. Now" in exercise.diagnose("3>4").sentence


def test_an_obstacle_is_not_named_in_words_that_fit_its_twin_too():
    puzzle = cards.puzzles("crescent")[102]  # pile 2 has 9♠ on 10♠ twice
    assert "10♠ in pile 2, and 9♠" not in puzzle.diagnose("7>11").sentence


def test_a_cause_concerns_the_goal_and_counts_the_moves_that_are_shown():
    exercise = next(step for step in lesson("criss-cross") if step.id == "try-close-up")
    slip = exercise.diagnose("a3>a4 close a1+c3 close")
    assert slip.sentence.startswith("Closing up parted A♦ and A♥")
    assert "could be done in 1 move;" in slip.sentence
    assert ([placed.card for placed in slip.cards], len(slip.line)) == (["AD", "AH"], 1)
    assert "J♣" not in exercise.diagnose("a2>a1 a5>a4").sentence  # though the way takes the Jacks


def test_the_card_that_was_uncovered_is_not_said_to_be_covered():
    slip = step_called("crescent", "which foundation").diagnose("8>down")
    assert "the right card to the wrong place" in slip.sentence
    assert str(slip.line[0]) == "8>up"


@pytest.mark.parametrize(
    ("name", "title", "moves", "words"),
    [
        ("cisco", "pack a card", "deal", "Dealing covered 9♣ in column 1"),
        ("cisco", "fill a space", "deal", "Dealing filled the space that K♠ in column 5"),
        ("crescent", "Your turn: build", "rotate", "Rotating covered 2♥ in pile 3"),
        ("crescent", "Your turn: pack", "rotate", "Rotating covered"),
        ("criss-cross", "Your turn: close up", "a2>a1", "A♦ and A♥ miss each other"),
        ("criss-cross", "Your turn: close up", "a2>a1 close", "It went wrong 1 move ago"),
    ],
)
def test_a_move_that_sets_an_exercise_back_is_noticed(name, title, moves, words):
    tour = tour_after(step_called(name, title), moves)
    assert words in tour.board.note.text
    control(tour, "Step back").click()
    assert not tour.game.history


@pytest.mark.parametrize(
    ("name", "title", "invitation"),
    [("cisco", "pack a card", "deal"), ("criss-cross", "Your turn: slide", "close up")],
)
def test_the_status_line_of_an_exercise_invites_no_move_that_may_spoil_it(name, title, invitation):
    exercise = step_called(name, title)
    assert invitation in cards.play(exercise.state).board.note.text
    tour = cards.walkthrough(exercise)
    assert invitation not in tour.board.note.text
    click_move(tour.board, exercise.worked[1][0])
    control(tour, "Undo").click()
    assert invitation not in tour.board.note.text


def test_a_mistake_rings_the_very_card_wherever_it_has_gone():
    exercise = cards.Exercise(
        "game: cisco\n1: 8H\n2: 7S\n3: AS 7C\n4: 8H 2D\n5: 9C",
        "Send A♠ up.", cards.goals.on_foundation("AS"), within=2,
    )  # fmt: skip
    assert ("8H", 1, 0) in exercise.diagnose("2>1").cards
    assert ("8H", 5, 1) in exercise.diagnose("2>1 1:2>5").cards
    assert len(tour_after(exercise, "2>1").board.marks) == 2 * 2  # 8♥ and 7♣, but not 8♥'s twin


def test_a_barred_move_is_no_answer_even_if_the_goal_is_met():
    exercise = cards.Exercise(
        "game: cisco\n1: AS\nstock: AH", "Up.", cards.goals.on_foundation("AS"), barred="deal"
    )
    with pytest.raises(cards.WrongAnswer, match=r"move 2 \(deal\) is not allowed"):
        exercise.mark("1>F deal")
    assert not tour_after(exercise, "1>F deal").solved


@pytest.mark.parametrize(("name", "moves"), [("cisco", "deal " * 5), ("crescent", "rotate " * 3)])
def test_a_reader_who_wanders_is_not_told_to_keep_going(name, moves):
    tour = tour_after(step_called(name, "Your turn: build"), moves)
    assert "Keep going" not in tour.board.note.text
    assert control(tour, "Step back")


def test_each_exercise_has_its_own_tick_and_undoing_show_me_earns_it():
    steps = [
        cards.Exercise(f"game: cisco\n{n}: AS", "Up.", cards.goals.on_foundation("AS"), within=4)
        for n in "123"
    ]
    tour = cards.walkthrough(steps)
    tour.show_me()
    assert not tour.done
    control(tour, "Undo").click()
    click_move(tour.board, "1>F")
    assert ["✓" in title for title, _ in control(tour, "Step").options] == [True, False, False]


def test_only_the_reader_who_made_the_moves_is_told_you_won():
    exercise = step_called("cisco", "Your turn: win")
    shown = cards.walkthrough(exercise)
    shown.show_me()
    replay = cards.replay(shown.game)
    replay.go(4)
    assert shown.board.ending.heading == replay.board.ending.heading == "Game won."
    assert tour_after(exercise, exercise.solution).board.ending.heading == "You won!"
