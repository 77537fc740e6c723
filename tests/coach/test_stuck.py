import random
from dataclasses import replace

import pytest

import cards
from cards.coach.solver import solve
from cards.coach.stuck import finishing_moves, only_shuttles
from cards.core.game import replay
from tests.coach import positions
from tests.coach.positions import CISCO_SHUTTLE, CRESCENT_SHUTTLE
from tests.support import wander

KING_SHUTTLE = """
game: cisco
foundations: KC KC KD KD KH KH KS 9S
1: KS
2: (TS) QS JS
"""
USELESS_STOCK = """
game: klondike
options: back=false
waste: 9C 8C
foundations: 5C KD KH KS
1: (6C 7C TC QC KC) JC
"""


@pytest.mark.parametrize("text", [CISCO_SHUTTLE, CRESCENT_SHUTTLE, KING_SHUTTLE, USELESS_STOCK])
def test_moves_remain_but_none_helps(text):
    state = cards.parse(text)
    assert state.status == "playing"
    assert only_shuttles(state) and only_shuttles(state.visible())


def test_a_hidden_stock_is_useless_only_if_no_unseen_card_fits():
    text = "game: klondike\noptions: back=false\nstock: 9C 8C\nfoundations: 6C KD KH KS\n1: {}"
    assert only_shuttles(cards.parse(text.format("KC 7C TC QC JC")))
    assert not only_shuttles(cards.parse(text.format("(7C) KC TC QC JC")))


def test_a_rotation_may_help():
    state = replace(cards.parse(CRESCENT_SHUTTLE), rotations=1)
    assert not only_shuttles(state)
    assert not only_shuttles(replace(state, when_blocked=True))


@pytest.mark.parametrize("name", ["cisco", "crescent", "criss-cross", "klondike"])
def test_an_opening_is_neither_stuck_nor_finished(name):
    state = cards.deal(name, 1)
    assert not only_shuttles(state) and finishing_moves(state) is None


def test_a_game_with_no_move_is_lost_and_not_shuttling():
    state = cards.parse(CRESCENT_SHUTTLE.replace("6C 7C", "7C 6C"))
    assert state.status == "lost" and not only_shuttles(state)


def test_a_stuck_game_is_lost_however_the_hidden_cards_lie():
    rng, stuck = random.Random(5), 0
    for turn in range(1000):
        state = (
            positions.small_columns(rng, positions.any_recipe(rng), 12)
            if turn % 3
            else positions.small_crescent(rng, transfers=rng.random() < 0.5)
        )
        state = wander(state, rng.randrange(12), turn).state
        twin = positions.rearranged(state, rng)
        assert only_shuttles(state) == only_shuttles(twin)
        if only_shuttles(state):
            stuck += 1
            assert state.legal_moves() and not positions.can_be_won(twin), str(twin)
    assert stuck >= 20


@pytest.mark.parametrize("name", ["cisco", "crescent", "klondike", "miss-milligan"])
def test_the_end_of_a_win_plays_itself(name):
    state = cards.deal(name, 1002)
    states = replay(state, solve(state, nodes=100_000).moves)
    lines = {state: line for state in states if (line := finishing_moves(state))}
    assert len(lines) >= 3 and finishing_moves(states[-1]) == []
    for state, line in lines.items():
        assert {move.target for move in line} <= {"F", "up", "down"}
        assert replay(state, line)[-1].status == "won"


@pytest.mark.parametrize(
    ("piles", "way"), [("1: KC QC JC TC 9C 8C 7C\n2: AC 2C 3C 4C 5C 6C 7C", None),
    ("1: AC 2C 3C 4C 5C 6C 7C KC QC JC TC 9C 8C 7C", "up"),
    ("1: KC QC JC TC 9C 8C 7C AC 2C 3C 4C 5C 6C 7C", "down")],
)  # fmt: skip
def test_finishing_chooses_between_crescent_foundations(piles, way):
    head = "game: crescent\nrotations: 0\nup: 6C KD KH KS\ndown: 8C AD AH AS\n"
    line = finishing_moves(cards.parse(head + piles))
    assert len(line) == 14 and way in (None, line[0].target)


def test_finishing_does_not_peek():
    text = "game: yukon\nfoundations: JC KD KH KS\n1: {} QC"
    assert finishing_moves(cards.parse(text.format("(KC)"))) is None
    assert len(finishing_moves(cards.parse(text.format("KC")))) == 2
