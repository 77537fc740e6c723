"""A search that can be seen."""

import math
from itertools import combinations

import pytest

import cards
from tests.support import CRESCENT_SHUTTLE, click_at

ENDING = cards.parse(
    "game: crescent\nrotations: 1\nup: TC KD KH JS\ndown: AC AD 4H AS\n"
    "7: KS QC 2H\n8: 3H QS KC\n9: JC AH"
)


def test_a_star_finds_as_short_a_win_as_breadth_first_with_less_work():
    breadth = cards.explore(ENDING, limit=300).finish()
    a_star = cards.explore(ENDING, lambda s, path: len(path) + sum(map(len, s.piles))).finish()
    assert len(a_star.path) == len(breadth.path)
    assert len(a_star.visited) < len(breadth.visited)
    for search in (a_star, cards.explore(ENDING, "depth").finish()):
        game = cards.Game(ENDING)
        game.step_all(search.path)
        assert game.status == "won"


def test_next_and_back():
    search = cards.explore(ENDING)
    assert (search.visited, search.frontier) == ([], [ENDING])
    search.next()
    assert search.frontier == [ENDING.step(move) for move in ENDING.legal_moves()]
    search.next()
    search.back()
    assert search.visited == [ENDING]


def test_a_complete_search_is_a_proof_and_draws_its_cycles():
    search = cards.explore(cards.parse(CRESCENT_SHUTTLE)).finish()
    assert search.verdict == "unwinnable"
    assert sum(getattr(shape, "colour", "") == "#d9b8ff" for shape in search.still()[0].shapes) > 1


@pytest.mark.parametrize("order", ["breadth", "depth"])
def test_at_the_limit_no_dots_touch_and_each_can_be_clicked(order):
    search = cards.explore(cards.deal("cisco", 7), order).finish()
    points = search._points
    assert (search.verdict, 180 < len(points) <= 200) == ("unknown", True)
    assert min(math.dist(*two) for two in combinations(points.values(), 2)) > 2 * search._radius
    node = list(points)[150]
    x, y = (at / search._size[0] for at in points[node])
    search.stage.receive({"event": "press", "x": x, "y": y})
    assert search.board.game.state == node.state
    click_at(search.board, 60, 60)
    assert search.board.game.state == node.state


@pytest.mark.parametrize(
    ("bad", "words"), [({"order": "wide"}, "'breadth'"), ({"limit": 501}, "500")]
)
def test_a_bad_argument_is_named(bad, words):
    with pytest.raises(ValueError, match=words):
        cards.explore(ENDING, **bad)
