import warnings
from dataclasses import replace
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import cards
from cards import Exercise, Page, goals
from cards.core.game import after
from cards.lessons.games import lesson
from cards.lessons.steps import WrongAnswer
from cards.table.layouts import lay_out
from cards.table.view import marks
from tests.support import MAIN, click_move, control, keys_for, press

STEPS = [
    pytest.param(step, id=f"{name}: {step.title}") for name in MAIN for step in lesson(name)[:-1]
]


def named(name, words):
    return next(at for at, step in enumerate(lesson(name)) if words in step.title)


@pytest.mark.parametrize("step", STEPS)
def test_a_step_does_what_it_says(step):
    state = step.state
    assert not state.has_unknown
    assert step.rule is None or state.rule(step.rule)
    assert all(marks.pointer(lay_out(state), what) for what in step.marks)
    if isinstance(state, cards.Cisco):  # as it could be in a real game
        assert len(state.stock) in (49, 39, 29, 19, 9, 0)
        assert all(down <= at for at, down in enumerate(state.face_down))
    if isinstance(step, Exercise):
        assert step.goal(step.mark(step.solution))
        moves = step.solution.split()
        assert not any(step.diagnose(moves[:n]) for n in range(len(moves) + 1))
        return
    after(state, step.shows)
    if step.refused:
        with pytest.raises(cards.IllegalMove):
            state.step(step.refused)
    if step.quote == "ruling":
        assert state.rule(step.rule).ruling


@pytest.mark.parametrize("name", MAIN)
def test_every_rule_and_ruling_is_shown_and_practised(name):
    steps = lesson(name)
    for rule in cards.rules(name):
        own = [step for step in steps if step.rule == rule.id]
        assert isinstance(own[0], Page)
        assert rule.id == "deal" or any(isinstance(step, Exercise) for step in own)
    assert len({step.title for step in steps}) == len(steps)
    assert sum(step.title.startswith("Puzzle") for step in steps) >= (5 if name == "cisco" else 3)
    assert cards.solve(steps[-1].state, nodes=500_000).verdict == "winnable"


@pytest.mark.parametrize("name", MAIN)
def test_a_walkthrough_can_be_finished_by_keyboard_and_by_show_me(name):
    tour = cards.walkthrough(name)
    press(tour.board, "ArrowRight")
    for index, step in enumerate(tour.steps):
        assert tour.index == index
        if isinstance(step, Exercise):
            press(tour.board, "s")
            assert tour.solved
            assert step.id not in tour.done
            control(tour, "Try again").click()
            for move in step.solution.split():
                press(tour.board, *keys_for(tour.board, move))
            assert tour.board.note.text.startswith("Well done")
        press(tour.board, "n")
    assert tour.done == {step.id for step in tour.steps if isinstance(step, Exercise)}


@pytest.mark.parametrize(
    ("name", "puzzle", "moves"),
    [
        ("cisco", "time the deal", "deal"),
        ("cisco", "time the deal", "2>F"),
        ("cisco", "Puzzle 3", "deal"),
        ("cisco", "choose a King", "2>1"),
        ("cisco", "Puzzle 3", "1:2>9 deal"),
        ("crescent", "hold a card back", "9>up"),
        ("crescent", "which foundation", "8>down"),
        ("crescent", "prepare the rotation", "rotate"),
        ("criss-cross", "part the 5s", "a1+a2 b1+b2 close"),
        ("criss-cross", "Your turn: slide", "a2>a1"),
    ],
)
def test_the_tempting_wrong_answer_gets_the_reason(name, puzzle, moves):
    tour = cards.walkthrough(name)
    tour.index = named(name, puzzle)
    for move in moves.split():
        click_move(tour.board, move)
    assert "Now it cannot be done" in tour.board.note.text
    assert (tour.step.clue in tour.board.note.text) == (tour.step.diagnose(moves).index == 0)
    control(tour, "Step back").click()
    assert len(tour.game.history) < len(moves.split())


def test_a_puzzle_about_one_card_is_not_solved_by_its_twin():
    assert lesson("cisco")[named("cisco", "buried 2")].state.columns[9][0] == "2C"
    rotated = after(lesson("crescent")[named("crescent", "Your turn: rotate")].state, "rotate")
    assert [pile[-1] for pile in rotated.piles].count("2D") == 1


def test_a_step_on_the_same_position_starts_afresh():
    tour = cards.walkthrough("criss-cross")
    tour.index = named("criss-cross", "Closing up")
    click_move(tour.board, "close")
    tour.next()
    assert "Took back" not in tour.board.note.text


def test_the_deal_is_laid_out_stage_by_stage():
    tour, counts = cards.walkthrough("cisco"), []
    for _ in range(4):
        counts.append(len(tour.board.card_layout.stacks["stock"].cards))
        tour.next()
    assert counts == [104, 94, 85, 49]
    tour.back()
    assert tour.index == 3


@pytest.fixture
def exercise():
    position = "game: cisco\n1: AS 8H 3C\n2: 9C\n3: 9S\n4: 9D\n5: 8H"
    return Exercise(position, "Free the <Ace>.", goals.on_foundation("AS"), within=3)


DIG, ACE_UP = "game: cisco\n1: AS 8H\n2: 9C", goals.on_foundation("AS")


@pytest.mark.parametrize(
    ("position", "goal", "limits"),
    [
        (DIG, ACE_UP, {"solution": "8H on 9C, AS up"}),
        (DIG, ACE_UP, {"within": 10}),  # nine deals, and the twin
        (DIG, ACE_UP | goals.won, {}),
        (DIG, goals.exposed("AS"), {}),
        ("game: cisco\n1: 2H 8C\n2: AH\n3: 9D", goals.on_foundation("2H"), {}),
        ("game: gargantua\n1: (AS) 8H\n2: 9C", ACE_UP, {}),
        (cards.sketch(DIG), ACE_UP, {}),
    ],
)
def test_an_exercise_that_a_twin_can_pass_says_so(position, goal, limits):
    with pytest.warns(UserWarning, match="the other (A♠|2♥) can meet its goal.*within=") as told:
        Exercise(position, "Dig.", goal, **limits)
    assert len(told) == 1 and "8H" not in str(told[0].message)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("position", "limits"),
    [
        (DIG, {"within": 9}),
        (DIG, {"barred": "deal"}),
        (DIG, {"either_twin": True}),
        (f"{DIG}\nstock: AS", {}),  # the teacher knows of both
        ("game: cisco\n1: 9C", {}),  # or means neither
        ("game: klondike\n1: AS 8H\n2: 9C", {}),
    ],
)
def test_a_twin_that_is_meant_or_out_of_reach_is_not_spoken_of(position, limits):
    Exercise(position, "Dig.", ACE_UP, **limits)


@pytest.mark.parametrize("name", MAIN)
def test_the_books_exercises_give_no_warning(name):
    with warnings.catch_warnings(action="error"):
        for step in (*lesson(name), *cards.puzzles(name)[::10]):
            replace(step)  # which makes it again


def test_any_right_answer_passes(exercise):
    for answer in (["1:2>2", "1>F"], "5>2 1:2>3 1>F", exercise.answer()):
        assert exercise.mark(answer).tops == ("AS",)


def test_a_marked_answer_is_shown_but_is_never_a_cells_result(exercise, monkeypatch):
    """nbgrader would read a result as a score, and warn of it."""
    shown, shell = [], SimpleNamespace(display_formatter=DisplayFormatter())
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr("IPython.display.display", lambda data, **_: shown.append(data))
    first, second = exercise.mark("1:2>2 1>F"), exercise.mark("1:2>3 1>F")
    result = shell.display_formatter.format
    assert result(first) == result(second) == ({}, {})
    assert ["image/png" in data for data in shown] == [True, True]
    played = exercise.state.step("1:2>2").step("1>F")
    assert played == first
    assert "image/png" in result(played)[0] and "image/png" in result(first.step("deal"))[0]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("5>2 1:2>4", r"move 2 \(1:2>4\) breaks the rule 'packing': 8♥ cannot go on 9♦"),
        ("fly", "move 1: cannot read"),
        ("1:2>2", "goal is not met. The goal is that A♠ is on a foundation"),
        ("1:2>2 2:2>3 5>2 1>F", "the limit is 3"),
    ],
)
def test_marking_names_the_move_and_the_rule(exercise, answer, words):
    with pytest.raises(WrongAnswer, match=words):
        exercise.mark(answer)


def test_a_teachers_exercise_uses_the_same_widget(exercise):
    tour = cards.walkthrough(exercise)
    assert "Free the &lt;Ace&gt;." in tour._page.value
    tour.show_me()
    assert tour.solved


def test_a_bad_exercise_is_refused():
    with pytest.raises(ValueError, match="meets the goal already"):
        Exercise("game: cisco\nfoundations: AS\n1: 2S", "Go.", goals.on_foundation("AS"))
    with pytest.raises(ValueError, match="klondike has no walk-through"):
        cards.walkthrough("klondike")
