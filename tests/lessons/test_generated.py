"""Walk-throughs and puzzles that are made from a Patience's rules."""

import asyncio
import re
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import cards
from cards.core.game import after
from cards.handouts.paper import to_html
from cards.lessons.generated.puzzles import puzzles_in
from cards.lessons.generated.walkthrough import lesson_from_rules
from cards.lessons.steps import step_marks
from cards.lessons.widgets.practice import FIRST_DEAL, IN_HAND
from cards.table.layouts import lay_out
from cards.table.view.marks import pointer
from tests import own_games
from tests.more_games.test_examples import GAMES as EXAMPLES

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
GAMES = [
    "LaBelleLucie",
    "TheOlga",
    "TheSultan",
    "Pyramid",
    "Elevens",
    "Klondike",
    "Clock",
    "BakersDozen",
    "Golf",
]


@cache
def game(name):
    return EXAMPLES.get(name) or own_games.define(name)


def steps_of(name):
    return {step.id: step for step in cards.lesson(game(name))}


@pytest.mark.parametrize("name", GAMES)
def test_each_step_is_true_of_its_board_and_names_no_hidden_card(name):
    steps = cards.lesson(game(name))
    assert len({step.id for step in steps}) == len(steps)
    assert {rule.id for rule in cards.rules(game(name))} - {"moving"} <= {s.rule for s in steps}
    for step in (each for top in steps for each in (top, *getattr(top, "versions", ()))):
        view = lay_out(step.state)
        step_marks(step, view)
        assert all(pointer(view, mark) for mark in step.marks), step.title
        seen = {card.label for card in step.state.visible().all_cards() if card.rank}
        words = f"{step.text} {getattr(step, 'clue', '')}"
        assert {*re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", words)} <= seen, step.title
        if isinstance(step, cards.Exercise):
            assert not step.why_wrong(step.answer())
        elif step.refused:
            with pytest.raises(cards.IllegalMove) as refusal:
                step.state.step(step.refused)
            assert refusal.value.rule == step.rule
        elif step.shows:
            assert step.shows in step.state.legal_moves()
    assert steps[-1].free
    if steps[-1].state.visible().has_unknown:
        assert steps[-1].state.number not in {step.state.number for step in steps[:-1]}


def test_each_rule_has_a_move_a_refusal_and_an_exercise():
    steps = steps_of("LaBelleLucie")
    for rule in ("building", "packing", "redeal"):
        assert steps[rule].shows
        assert steps[f"{rule}-refused"].refused
        assert isinstance(steps[f"try-{rule}"], cards.Exercise)
    assert not steps["packing-refused-space"].state.at(18)


def test_an_exercise_accepts_only_moves_of_its_rule():
    exercise = steps_of("LaBelleLucie")["try-packing"]
    for move in exercise.state.legal_moves():
        is_packing = bool(re.fullmatch(r"\d+>\d+", str(move)))
        assert is_packing == (not exercise.why_wrong([move], explain=False))


@pytest.mark.parametrize("name", GAMES)
def test_a_wrong_move_is_told_by_its_cards(name):
    for step in (s for s in cards.lesson(game(name)) if getattr(s, "within", None) == 1):
        wrong = (move for move in step.state.legal_moves() if not step.goal(step.state.step(move)))
        for move in islice(wrong, 2):
            sentence = step.diagnose([move]).sentence
            assert re.match(r"(Moving|Discarding) \w+[♣♦♥♠]|Choosing to [a-z]", sentence)
            assert not re.search("[>+_]", sentence)


def test_a_lesson_is_the_same_when_it_is_made_again():
    def plain(steps):
        return [(step.id, step.text, str(step.state)) for step in steps]

    made = lesson_from_rules.__wrapped__(game("Klondike"))
    assert plain(made) == plain(cards.lesson(game("Klondike")))


def test_rules_that_act_by_themselves_are_shown_at_work():
    dealt, afterwards = steps_of("BakersDozen")["kings_down"].versions
    assert any(
        card.rank == 13 and pile[0].rank < 13 for pile in dealt.state.columns for card in pile
    )
    assert afterwards.state == game("BakersDozen").deal(afterwards.state.number)
    refill = steps_of("TheSultan")["refill"]
    assert refill.shows.startswith("divan")


def test_a_rule_that_never_comes_up_is_still_stated():
    class Stubborn(own_games.Clock):
        @cards.action
        def never(self):
            """Nothing comes of this."""

    page = next(step for step in cards.lesson(Stubborn) if step.id == "never")
    assert page.text.startswith("Nothing comes of this.\n\nThis did not come up")


def test_an_edited_lesson_keeps_the_readers_ticks():
    lucie, steps = game("LaBelleLucie"), steps_of("LaBelleLucie")
    tour = cards.walkthrough(lucie)
    tour.go([*steps].index("try-redeal"))
    tour.board.attempt(lambda: tour.game.state.read_move("redeal"))
    steps["try-redeal"] = replace(steps["try-redeal"], prompt="Shuffle.", title="Again")
    del steps["packing-refused"]
    assert cards.walkthrough(steps.values()).done == {"try-redeal"}


@pytest.mark.parametrize("name", ["LaBelleLucie", "Klondike", "Pyramid"])
def test_a_puzzle_is_solved_the_same_way_whatever_is_hidden(name):
    opening = game(name).deal(FIRST_DEAL)
    found = [*islice(filter(None, puzzles_in(opening)), 3)]
    assert found
    for puzzle in found:
        assert not puzzle.why_wrong(puzzle.solution)
        assert "deal" not in puzzle.solution
        if puzzle.theme != "spot the move":
            assert puzzle.goal(after(puzzle.state.sample(5), puzzle.solution))


def solve(practice):
    for move in practice.puzzle.solution.split():
        practice.tour.board.attempt(lambda move=move: practice.tour.game.state.read_move(move))


def test_practice_serves_new_puzzles_and_carries_on_at_the_next_visit():
    practice, served = cards.practice(game("Golf")), []
    for _ in range(IN_HAND + 3):
        served.append(practice.puzzle.id)
        solve(practice)
        practice.next()
    assert practice.progress.solved() == set(served)
    assert len(set(served)) == len(served)
    assert cards.practice(game("Golf")).puzzle.id not in served


def test_in_a_kernel_further_puzzles_are_found_between_clicks():
    async def visit():
        practice = cards.practice(game("Golf"))
        assert len(practice._found.rows) == 1
        while practice._job.running:
            await asyncio.sleep(0.01)
        assert len(practice._found.rows) > IN_HAND
        assert len(practice._theme.options) > 2
        practice.close()

    asyncio.run(visit())


def test_what_has_no_lesson_or_puzzle_says_so():
    with pytest.raises(ValueError, match="no puzzle came up in 10 deals of Clock"):
        cards.practice(own_games.Clock)
    with pytest.raises(ValueError, match="'free a card'"):
        cards.practice(own_games.Clock, "dig")
    with pytest.raises(ValueError, match=r"cards\.practice finds"):
        cards.puzzles(own_games.Clock)
    for show in (cards.walkthrough, cards.practice):
        with pytest.raises(TypeError, match=r"Subclass cards\.Patience"):
            show(own_games.PlainGolf)


def test_variants_takes_classes():
    lucie = game("LaBelleLucie")

    class NoRedeal(lucie):
        redeal = None

    widget = cards.variants(lucie, {"a": lucie, "b": NoRedeal, "c": {"minutes": 5}}, deal=3)
    widget.menu.value = "b"
    assert widget.table.game.state == NoRedeal.deal(3)
    widget.menu.value = "a"
    assert widget.table.game.state == lucie.deal(3)


def test_how_to_press_is_said_under_the_board_and_never_on_paper():
    tour = cards.walkthrough(own_games.Klondike)
    tour.go([step.id for step in tour.steps].index("try-draw"))
    assert tour.board.note.text == "To draw, press the stock."
    assert "press" not in to_html(tour, True).lower()
