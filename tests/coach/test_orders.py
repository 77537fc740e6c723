"""A reader's own order and key, in `solve`, `explore` and `check`."""

from collections import Counter
from typing import NamedTuple

import pytest

import cards
from tests.coach.test_explore import ENDING
from tests.own_games import PlainGolf, Pyramid
from tests.support import CRESCENT_SHUTTLE


class Counting(NamedTuple):
    """Count up by ones or twos. There are `end` + 1 states."""

    at: int
    end: int
    wins: bool = False

    def legal_moves(self):
        return [by for by in (1, 2) if self.at + by <= self.end]

    def step(self, move):
        return self._replace(at=self.at + move)

    @property
    def status(self):
        return "playing" if self.at < self.end else "won" if self.wins else "lost"


def ranks(golf):
    columns = sorted(tuple(card[0] for card in column) for column in golf.columns)
    return tuple(columns), len(golf.stock), golf.waste[-1][0]


def a_star(state, path):
    return len(path) + sum(map(len, state.piles))


@pytest.mark.parametrize(("order", "visited"), [("breadth", 133), ("depth", 13), (a_star, 69)])
def test_solve_is_the_search_that_explore_draws(order, visited):
    found, drawn = (
        cards.solve(ENDING, order=order),
        cards.explore(ENDING, order, limit=300).finish(),
    )
    assert (found.nodes, list(found.moves)) == (len(drawn.visited), drawn.path)
    assert repr(found) == f"<Solution: winnable in 11 moves, {visited} states visited>"


def test_it_goes_to_any_size_and_proves_nothing_past_a_limit():
    def solved(*limits, wins=False, order="depth"):
        found = cards.solve(Counting(0, 5000, wins), *limits, order=order)
        return found.verdict, found.nodes, len(found.moves)

    assert solved(None, 5001) == ("unwinnable", 5001, 0)
    assert solved(None, 5000) == ("unknown", 5000, 0)
    assert solved(60, None, lambda: True) == ("unknown", 0, 0)
    assert solved(60, wins=True, order="breadth") == ("winnable", 5001, 2500)
    assert cards.solve(cards.deal("cisco", 7).visible(), order="depth").verdict == "unknown"


@pytest.mark.parametrize("order", [None, "breadth", lambda golf: sum(map(len, golf.columns))])
def test_a_right_key_saves_work_and_changes_no_verdict(order):
    visited, verdicts = Counter(), set()
    for number in range(1, 21):
        game = cards.Game(PlainGolf.deal(number))
        plain = cards.solve(game, order=order or "depth")
        keyed = cards.solve(game, order=order, key=ranks)
        game.step_all(keyed.moves)
        assert keyed.verdict == plain.verdict
        assert (game.status == "won") == (keyed.verdict == "winnable")
        visited.update(plain=plain.nodes, keyed=keyed.nodes)
        verdicts.add(plain.verdict)
    assert visited["keyed"] < visited["plain"]
    assert verdicts == {"winnable", "unwinnable"}


def test_a_shorter_way_to_a_key_brings_its_own_state():
    """`left` and `right` are mirror images, so the move that wins from one loses from the other."""
    ways = {"start": ["far", "near"], "far": ["farther"], "farther": ["left"], "near": ["right"]}
    ways |= {"left": ["won by left"], "right": ["won by right"]}

    class Room(str):
        status = property(lambda room: "playing" if room in ways else "won")

        def legal_moves(self):
            return ways[self]

        def step(self, move):
            return Room(move)

    order = ["start", "far", "farther", "near", "left", "right", "won by left", "won by right"]
    search = cards.explore(
        Room("start"), lambda room: order.index(room), key=lambda r: r.replace("right", "left")
    )
    assert search.finish().path == ["near", "right", "won by right"]


def test_a_proof_with_a_key_says_what_it_rests_on():
    search = cards.explore(cards.parse(CRESCENT_SHUTTLE), key=lambda state: 0).finish()
    assert len(search.visited) == 1
    assert "if the key is right" in search.still()[1]


@pytest.mark.parametrize(
    ("key", "words"), [(lambda state: None, "return"), (lambda state: [], "hashable"), (3, "key")]
)
def test_a_key_that_is_no_key_is_named(key, words):
    with pytest.raises((TypeError, ValueError), match=words):
        cards.solve(ENDING, key=key)


def sometimes_ranks(golf):
    """Right, though the states that follow two with one key may have different keys."""
    return ranks(golf) if len(golf.stock) % 2 else golf


def unsorted_discards(pyramid):
    return tuple(pyramid.pyramid), pyramid.stock, pyramid.waste, pyramid.redeals


@pytest.mark.parametrize(
    ("game", "key"),
    [(PlainGolf, ranks), (PlainGolf, sometimes_ranks), (Pyramid, unsorted_discards)],
)
def test_check_passes_a_right_key(game, key):
    report = cards.check(game, deals=2, moves=20, key=key)
    assert report.ok and "The key held for" in str(report)


@pytest.mark.parametrize(
    ("game", "key"),
    [
        (PlainGolf, lambda golf: ranks(golf)[:2]),
        (PlainGolf, lambda golf: ranks(golf)[::2]),
        (PlainGolf, lambda golf: (tuple(c[-1:] for c in golf.columns[1:]), *ranks(golf)[1:])),
        (Pyramid, lambda pyramid: tuple(pyramid.pyramid)),
    ],
)
def test_check_shows_two_states_that_a_wrong_key_takes_for_one(game, key):
    (fault,) = cards.check(game, deals=3, moves=20, key=key).faults
    one, other = fault.states
    played = cards.Game(game.deal(fault.deal))
    played.step_all(fault.moves)
    assert (fault.kind, played.state, key(one)) == ("key", one, key(other))
    assert str(one) in str(fault) and str(other) in str(fault)


def test_check_says_what_it_found_or_could_not_try():
    assert str(cards.check(Counting(0, 2, True), key=lambda state: state.at // 2)).startswith(
        "Counting has 1 fault.\nFrom the start, after 1: this state has the same key as the "
        "opening, but the first is a state with 1 legal move, and the second a state with 2"
    )
    assert "was not tested" in str(cards.check(Counting(0, 2), key=lambda state: state))
    assert "ZeroDivisionError" in str(cards.check(Counting(0, 2), key=lambda state: 1 / 0))
