"""What every game promises, under every option."""

import copy
import pickle
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cards
from cards.core.card import PACK
from cards.core.move import Action, Carry, Discard
from cards.games.criss_cross.rules import CELLS, COLUMNS, DIAGONALS
from tests.support import MAIN, VARIANTS, variant_id, wander


def conceivable(state):
    """Moves that a player might try, written with no regard to the rules."""
    yield from map(Action, ["deal", "redeal", "rotate", "close", "transpose", "refill"])
    if isinstance(state, cards.CrissCross):
        yield from (Carry(a, b) for a in CELLS for b in CELLS)
        yield from map(Discard, combinations(CELLS, 2))
        for line in COLUMNS + DIAGONALS:
            yield from (Discard(cells) for size in (3, 4) for cells in combinations(line, size))
        return
    piles = state.piles if isinstance(state, cards.Crescent) else state.columns
    targets = [*range(len(piles) + 2), "F", "R", "W", "up", "down"]
    sources = [(n, size) for n, pile in enumerate(piles, 1) for size in range(1, len(pile) + 2)]
    sources += [(place, size) for place in "WR" for size in range(1, 14)]
    sources += [(f"F{card}", 1) for card in PACK]
    sources += [(way + suit, 1) for way in ("up", "down") for suit in "CDHS"]
    yield from (Carry(source, target, size) for source, size in sources for target in targets)


def check_position(state):
    taken, cited = set(), set()
    for move in conceivable(state):
        try:
            state.step(move)
        except cards.IllegalMove as refusal:
            cited.add(refusal.rule)
        else:
            taken.add(move)
    for rule_id in cited:
        assert state.rule(rule_id), rule_id
    legal = state.legal_moves()
    assert len(set(legal)) == len(legal)
    assert set(legal) == taken
    assert all(state.read_move(str(move)) == move for move in legal)
    assert (state.status == "playing") == bool(legal)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
@settings(max_examples=4)
@given(number=st.integers(0, 10**6), length=st.integers(0, 150), seed=st.integers(0, 99))
def test_contract(variant, number, length, seed):
    opening = cards.deal(variant[0], number, **variant[1])
    game = wander(opening, length, seed)
    states, whole = game.states, Counter(opening.all_cards())
    assert set(whole) == set(PACK)
    assert len(set(whole.values())) == 1
    for state in states[::5]:
        assert Counter(state.all_cards()) == whole
        for form in (state, state.visible()):
            again = cards.parse(str(form))
            assert (again, hash(again), str(again)) == (form, hash(form), str(form))
        assert state.visible().legal_moves() == state.legal_moves()
    text = str(game.state)
    check_position(states[len(states) // 2])
    check_position(game.state)
    assert str(game.state) == text
    for earlier in reversed(states[:-1]):
        assert game.undo()
        assert game.state is earlier
    assert not game.undo()
    while game.redo():
        pass
    assert game.states == states


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_states_are_frozen_and_can_be_copied(variant):
    state = cards.deal(variant[0], 1, **variant[1])
    with pytest.raises(AttributeError):
        state.number = 2
    assert str(pickle.loads(pickle.dumps(state))) == str(copy.deepcopy(state)) == str(state)


def test_equality_ignores_the_way_there_but_not_the_rules():
    start = cards.sketch("game: cisco\n1: AH\n2: AH\n3: 2H")
    assert start.step("1>F").step("2>F").step("3>F") == start.step("2>F").step("3>F").step("1>F")
    assert cards.deal("crescent", 1) != cards.deal("crescent", 1, transfers=True)
    assert cards.deal("cisco", 1) != cards.deal("hypotenuse", 1)
    grid = cards.deal("criss-cross", 1)
    assert grid.step("a1+a2").step("e1+e2") == grid.step("e1+e2").step("a1+a2")


@pytest.mark.parametrize("name", [*MAIN, "klondike", "miss-milligan"])
def test_our_own_games_pass_the_readers_check(name):
    assert cards.check(name, deals=1, moves=30).faults == ()


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_a_sample_agrees_with_what_is_visible_and_uses_nothing_else(variant):
    state = wander(cards.deal(variant[0], 3, **variant[1]), 25).state
    sample = state.sample(1)
    assert sample.visible() == state.visible()
    assert Counter(sample.all_cards()) == Counter(state.all_cards())
    assert sample == state.sample(2).sample(1) == state.visible().sample(1)
    assert (sample != state.sample(2)) == state.visible().has_unknown
    if isinstance(state, cards.CrissCross):
        assert all(n % 2 == 0 for n in Counter(card.rank for card in sample.waste).values())


def test_a_move_is_found_in_the_list_by_its_notation():
    moves = cards.deal("cisco", 7).legal_moves()
    assert ("deal" in moves, "3>4" in moves, "4>3" in moves) == (True, True, False)


def test_cisco_has_the_members_of_its_cousins():
    state = cards.deal("cisco", 7)
    assert (state.recipe, state.waste, state.reserve) == (cards.FAMILY["cisco"], (), ())
    assert cards.Recipe("Mine").deal(7) == state
