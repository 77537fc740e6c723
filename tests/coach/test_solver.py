import gc
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

import cards
from cards import FAMILY
from cards.coach import engine
from cards.coach.budget import Budget, run_to_end
from cards.coach.games import model_for
from cards.coach.games.deadlock import is_deadlocked
from cards.coach.model import ADVANCE, Cache, Model
from cards.coach.solver import shorten_solution, solve
from cards.core.game import replay
from tests.coach import positions
from tests.coach.positions import VARIANTS, can_be_won, variant_id
from tests.support import wander


def agree(states, most=1500):
    """Compare the solver with the unpruned search, and count the verdicts."""
    tally = Counter()
    for state in states:
        truth = can_be_won(state, most)
        if truth is not None:
            assert solve(state, nodes=200_000).verdict == ("winnable" if truth else "unwinnable")
            # Beams win most small positions, so try the part that proves losses on its own too.
            search = engine.Search(state, Budget())
            for _ in search.exhaustive():
                pass
            assert (search.won, search.lost) == (truth, not truth), str(state)
        tally[truth] += 1
    return tally


@pytest.mark.parametrize("name", FAMILY)
def test_pruning_is_sound_in_the_family(name):
    rng, recipe = random.Random(name), FAMILY[name]
    narrow = recipe.but(columns=2, stock="row" if recipe.stock == "no" else recipe.stock)
    tally = agree(positions.small_columns(rng, narrow, 11) for _ in range(40))
    assert tally[True] >= 3 and tally[False] >= 3
    if not recipe.back:  # else, at full width, the unpruned search has no end in reach
        assert agree(positions.small_columns(rng, recipe, 7) for _ in range(4))[True]


KLONDIKES = [{"draw": 3}, {"draw": 3, "back": False}, {"draw": 1, "passes": 1}]


@pytest.mark.parametrize("changes", KLONDIKES, ids=variant_id)
def test_deadlocks_are_sound_in_small_klondikes(changes):
    rng, recipe = random.Random(8), FAMILY["klondike"].but(columns=2, **changes)
    starts = (positions.small_columns(rng, recipe, 13) for _ in range(40))
    hidden = (replace(s, face_down=tuple(max(len(c) - 1, 0) for c in s.columns)) for s in starts)
    states = [wander(state, rng.randrange(4)).state for state in hidden]
    assert sum(model.is_dead(model.start) for model in map(model_for, states)) >= 3
    tally = agree(states, most=300)
    assert tally[True] >= 3 and tally[False] >= 3


def test_no_position_of_a_won_klondike_is_called_deadlocked():
    checked = 0
    for number in range(1001, 1021):
        state = cards.deal("klondike", number, draw=3)
        search = engine.Search(state, Budget())
        search.model.is_dead = None  # or the line would have passed the test already
        run_to_end(search.beam(4))
        for model in map(model_for, replay(state, search.moves()) if search.won else ()):
            assert not model.is_dead(model.start)
            checked += 1
    assert checked > 500


def test_a_deadlock_is_proved_at_once():
    found = solve(cards.deal("klondike", 1020, draw=3), nodes=10)
    assert found.verdict == "unwinnable"


@pytest.mark.parametrize("number", [1037, 1081, 1189, 1277])
def test_heaps_that_cannot_be_dug_out_are_proved_at_once(number):
    state = cards.deal("klondike", number, draw=3)
    assert not is_deadlocked(3, model_for(state).start)
    assert solve(state, nodes=100).verdict == "unwinnable"


def test_pruning_is_sound_in_mixed_recipes():
    rng = random.Random(1)
    tally = agree(positions.small_columns(rng, positions.any_recipe(rng)) for _ in range(250))
    assert tally[True] >= 50 and tally[False] >= 30


@pytest.mark.parametrize(
    "options",
    [{}, {"when_blocked": True}, {"transfers": True}, {"transfers": True, "when_blocked": True}],
    ids=variant_id,
)
def test_crescent_verdicts_are_right(options):
    rng = random.Random(2)
    tally = agree(positions.small_crescent(rng, **options) for _ in range(30))
    assert tally[True] >= 3 and tally[False] >= 3


@pytest.mark.parametrize("refill", ["columns", "rows"])
def test_criss_cross_verdicts_are_right(refill):
    rng = random.Random(3)
    starts = (positions.small_criss_cross(rng, refill=refill) for _ in range(60))
    tally = agree(wander(start, rng.randrange(3)).state for start in starts)
    assert tally[True] >= 10 and tally[False] >= 10


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=variant_id)
def test_the_model_moves_as_the_rules_do(name, options):
    for state in wander(cards.deal(name, 1001, **options), 90).states:
        model = model_for(state)
        choices = [choice for _, choice in model.choices(model.start)]
        choices += [ADVANCE] * (model.advance(model.start) is not None)
        lines = [model.to_moves(model.start, choice) for choice in choices]
        for choice, line in zip(choices[-12:], lines[-12:], strict=True):
            assert model_for(replay(state, line)[-1]).start == model.play(model.start, choice)
        if name not in FAMILY:  # these two prune nothing
            assert {line[0] for line in lines} == set(state.legal_moves())


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=variant_id)
def test_a_whole_deal_is_won(name, options):
    for number in range(1001, 1030):
        game = cards.Game(cards.deal(name, number, **options))
        if moves := solve(game, nodes=3_000).moves:
            game.step_all(map(str, moves))
            assert len(set(game.states)) == len(game.states)
            break
    assert game.status == "won"


def test_an_ace_is_not_forced_up_while_a_row_is_to_come():
    # It may yet head a packet, and carry off what is dealt on it.
    ready = cards.parse(
        """game: Three columns
        recipe: packs=1 columns=3
        stock: 10
        1: (13) AH
        2: (13) 2S
        3: (13) 9C"""
    )
    model = model_for(ready)
    offered = {
        str(model.to_moves(model.start, choice)[0]) for _, choice in model.choices(model.start)
    }
    assert offered == {"1>F", "1>2"}


def test_a_crescent_that_needs_a_move_before_rotating():
    rng = random.Random(4)
    for _ in range(400):
        state = replace(positions.small_crescent(rng), rotations=1)
        first = [m for m in state.legal_moves() if isinstance(getattr(m, "target", None), int)]
        others = (state.step(move) for move in state.legal_moves() if move not in first)
        if first and all(can_be_won(after, 200) is False for after in others) and can_be_won(state):
            assert solve(state, nodes=50_000).moves[0] in first
            return
    pytest.fail("no such position was generated")


def test_a_limit_gives_unknown():
    state = cards.deal("crescent", 1001)
    result = solve(state, nodes=20)
    assert (result.verdict, result.moves, result.nodes) == ("unknown", (), 20)
    assert solve(state, seconds=1e-9).verdict == "unknown"
    polls = count()
    assert solve(state, stop=lambda: next(polls) > 1).nodes < 100


def test_a_sweep_that_fills_its_memory_proves_nothing(monkeypatch):
    state = cards.parse(positions.CISCO_SHUTTLE)
    assert solve(state, nodes=500).verdict == "unwinnable"
    monkeypatch.setattr(Model, "max_stored", 1)
    assert solve(state, nodes=500).verdict == "unknown"


def test_unknown_cards_give_no_verdict():
    assert solve(cards.deal("cisco", 1).visible()).verdict == "unknown"
    assert solve(cards.parse(positions.CISCO_SHUTTLE).visible()).verdict == "unknown"


def test_finished_games():
    assert solve(cards.deal("criss-cross", 273)).verdict == "unwinnable"
    state = cards.deal("criss-cross", 1)
    won = solve(replay(state, solve(state).moves)[-1])
    assert repr(won) == "<Solution: winnable in 0 moves>"


def test_a_node_budget_repeats_in_threads_and_leaves_no_trace():
    state, before = cards.deal("crescent", 1002), (random.getstate(), gc.isenabled())
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: solve(state, nodes=20_000), range(3)))
    assert results[0].moves and results[0] == results[1] == results[2]
    assert before == (random.getstate(), gc.isenabled())


def test_an_interrupt_gets_through():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(cards.deal("cisco", 1), stop=interrupt)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("seconds", 0), ("seconds", float("nan")), ("seconds", "5"), ("nodes", 1.5), ("nodes", -1),
     ("nodes", True), ("stop", True)],
)  # fmt: skip
def test_bad_limits(limit, value):
    with pytest.raises(ValueError, match=f"^{limit} must be"):
        solve(cards.deal("cisco", 1), **{limit: value})


def test_only_positions_are_solved():
    with pytest.raises(TypeError, match=r"cards\.deal"):
        solve("cisco")


def test_detours_are_cut():
    state = cards.parse(positions.CRESCENT_SHUTTLE)
    there, back = state.read_move("1>2"), state.read_move("2>1")
    assert run_to_end(shorten_solution(state, [there, back, there])) == ([there], state.step(there))


def test_a_memo_is_bounded():
    memo = Cache(str)
    assert [memo[n] for n in range(100_000)][-1] == "99999"
    assert len(memo) <= 30_000
