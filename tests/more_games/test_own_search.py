"""The solver's model of a Patience is exact, and takes only the short cuts that are declared."""

import random

import pytest

import cards
from cards.coach.games import model_for
from tests.own_games import EXAMPLES, SOURCES, BlackHole, Spider, define


@pytest.mark.parametrize("is_seen", [False, True], ids=["whole", "visible"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_model_agrees_with_step_in_random_play(name, is_seen):
    game, choose = define(name), random.Random(name).choice
    first = model_for(game.deal(1))  # one memory serves every position

    def node(state):
        return model_for(state, like=first).start

    for number in (1, 2):
        state = game.deal(number)
        for _ in range(12 if name == "Accordion" else 60):
            seen = state.visible() if is_seen else state
            model = model_for(seen, like=first)
            assert model.is_won(model.start) == (state.status == "won")
            if not (moves := state.legal_moves()):
                break
            ways = [way for _, way in model.choices(model.start)]
            assert {model.play(model.start, w) for w in ways} == {node(seen.step(m)) for m in moves}
            for way in ways:
                (move,) = model.to_moves(model.start, way)
                assert node(seen.step(move)) == model.play(model.start, way)
            state = state.step(choose(moves))


def can_be_won(start):
    todo, seen = [start], {start}
    for state in todo:
        if state.status == "won":
            return True
        fresh = {state.step(move) for move in state.legal_moves()} - seen
        seen |= fresh
        todo += fresh
    return False


class SmallHole(BlackHole):
    ranks, suits = "A234", "CHS"
    piles = cards.Piles(5, at=(0, 0), cards="rest", interchangeable=True)


def small_golf():
    source = SOURCES["Golf"].replace("Piles(7", "Piles(3").replace("cards=5", "cards=2")
    return define(
        "Golf", source.replace("suits_matter", 'ranks, suits = "9TJQK", "HS"; suits_matter')
    )


def small_free_cell():
    source = SOURCES["FreeCell"].replace("Piles(4, at=(0", "Piles(1, at=(0")
    source = source.replace("Piles(4", "Piles(2").replace("Piles(8", "Piles(2")
    return define("FreeCell", source.replace("title =", 'ranks, suits = "A234", "HS"; title ='))


@pytest.mark.parametrize("make", [lambda: SmallHole, small_golf, small_free_cell])
def test_verdicts_are_those_of_a_search_that_prunes_nothing(make):
    deals = [*map(make().deal, range(1, 41))]
    truths = ["winnable" if can_be_won(deal) else "unwinnable" for deal in deals]
    assert [cards.solve(deal, nodes=20_000).verdict for deal in deals] == truths
    assert len(set(truths)) == 2


def test_declared_twins_are_visited_once():
    declared = small_golf()
    plain = type("Plain", (declared,), {"suits_matter": True})
    lost = [n for n in range(1, 41) if not can_be_won(declared.deal(n))]
    fewer, more = (sum(cards.solve(g.deal(n)).nodes for n in lost) for g in (declared, plain))
    assert fewer < more


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("onto.rank != 13", "card.red", "suits"),
        ("onto.rank != 13", "source.number != 3", "interchangeable"),
        ("onto.rank != 13", "target[0].rank > 6", "only_top"),
    ],
)
def test_check_finds_a_false_promise(old, new, kind):
    report = cards.check(define("Golf", SOURCES["Golf"].replace(old, new)), deals=2, moves=40)
    assert [fault.kind for fault in report.faults] == [kind]


def test_a_promise_left_standing_after_a_change_of_rule_is_not_believed():
    class Coloured(small_golf()):
        @cards.carry("columns", to="waste")
        def kings(self, move):
            """A red card may not go on a red one."""
            return not (move.card.red and move.onto.red)

    deals = [*map(Coloured.deal, range(1, 41))]
    assert [cards.solve(d).verdict == "winnable" for d in deals] == [*map(can_be_won, deals)]


def test_a_rule_cannot_hide_what_it_looks_at():
    class SlyHole(SmallHole):
        @cards.carry("piles", to="hole")
        def waiting(self, move):
            """The tallest pile goes first."""
            try:
                return len(move.source) == max(map(len, self.piles))
            except BaseException:
                return False

    deals = [*map(SlyHole.deal, range(1, 21))]
    assert [cards.solve(d).verdict == "winnable" for d in deals] == [*map(can_be_won, deals)]


def test_nor_can_an_action_or_a_comparison_of_cards():
    class Matched(small_golf()):
        @cards.action("stock")
        def draw(self):
            """Turn a card."""
            match self.stock:
                case [*_, _]:
                    return self.turn(self.stock, to=self.waste)

    class Twinned(small_golf()):
        @cards.carry("columns", to="waste")
        def building(self, move):
            """Another card of its rank must be in the columns, unless it is the last."""
            others = [c for pile in self.columns for c in pile if c != move.card]
            return len(others) < 4 or any(c.rank == move.card.rank for c in others)

    for game in (Matched, Twinned):
        deals = [*map(game.deal, range(1, 31))]
        assert [cards.solve(d).verdict == "winnable" for d in deals] == [*map(can_be_won, deals)]


def test_hints_win_a_black_hole_and_go_on_in_spider():
    game = cards.Game(BlackHole.deal(1))
    while hint := cards.hint(game):
        game.step(hint.move)
    assert game.status == "won"
    game = cards.Game(Spider.deal(1))
    while game.state.stock:
        game.step(cards.hint(game).move)
        assert len(game.history) < 300
