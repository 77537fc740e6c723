import random
from itertools import count

import pytest

import cards
from cards.coach import review as reviewing
from cards.coach.review import review
from cards.coach.solver import Solution, Verdict, solve
from cards.core.game import replay
from tests.coach import positions
from tests.support import wander


def test_the_review_finds_the_losing_move():
    rng, reviewed = random.Random(8), 0
    for seed in range(80):
        game = wander(positions.small_criss_cross(rng), 40, seed)
        truths = [positions.can_be_won(state, 10**5) for state in game.states]
        found = review(game, 60)
        if not truths[0]:
            assert found is None
        elif game.status == "lost":
            reviewed += 1
            assert found.index == truths.index(False) - 1
            assert (found.played, found.after) == (game.history[found.index], "unwinnable")
            assert found.state == game.states[found.index]
            assert replay(found.state, found.line)[-1].status == "won"
    assert reviewed >= 8


@pytest.mark.parametrize("made", [0, 10, None])
def test_a_game_that_is_still_winnable_or_won(made):
    game = cards.Game(cards.deal("cisco", 1))
    game.step_all(solve(game).moves[:made])
    found = review(game, 60)
    assert (found.index, found.played, found.after) == (len(game.history), None, None)
    assert replay(game.state, found.line)[-1].status == "won"


def test_an_unproved_loss_is_not_called_one(monkeypatch):
    game, polls = cards.Game(cards.deal("crescent", 1001)), count()
    game.step_all(solve(game).moves[:5])
    game.step("rotate")
    honest = reviewing.solve_in_steps

    def short_sighted(state, budget):
        if state.rotations < 3:
            return Solution(Verdict.UNKNOWN)
        return (yield from honest(state, budget))

    monkeypatch.setattr(reviewing, "solve_in_steps", short_sighted)
    found = review(game, 60, stop=lambda: next(polls) > 2_000)
    assert found.played and found.after == "unknown"


def test_nothing_is_known_of_unknown_cards_or_after_a_stop():
    assert review(cards.Game(cards.deal("cisco", 1).visible())) is None
    assert review(cards.Game(cards.deal("cisco", 1)), stop=lambda: True) is None
