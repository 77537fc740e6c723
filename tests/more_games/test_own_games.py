"""A reader's own game: as a Patience, as a plain value, and under `check`."""

import pickle
from dataclasses import dataclass, replace

import pytest

import cards
from cards.table.layouts import lay_out
from cards.table.view.layout import Viewport
from tests.own_games import EXAMPLES, SOURCES, Elevens, Klondike, PlainGolf, Pyramid, define
from tests.support import click, click_move, control, keys_for, press, wander


@pytest.fixture(params=EXAMPLES)
def game(request):
    return define(request.param)


def test_the_books_examples_are_short():
    lengths = [len(source.splitlines()) for source in SOURCES.values()]
    assert lengths[0] <= 40 and max(lengths) <= 70


def test_it_keeps_the_contract_and_saves(game, tmp_path, monkeypatch):
    monkeypatch.setattr("cards.checks.check.NEAR", 10)
    assert cards.check(game, deals=1, moves=25).faults == ()
    played = wander(game.deal(4), 12)
    played.save(tmp_path / "game.json")
    assert cards.Game.load(tmp_path / "game.json").states == played.states
    assert cards.Game.from_code(played.code).states == played.states
    assert cards.parse(str(played.state.visible())) == played.state.visible()
    assert cards.book.rules_sheet(game).html.count("<li") == len(cards.rules(game))


def test_it_is_played_by_mouse_and_by_keys(game):
    moves = wander(game.deal(4), 10).history
    mouse, keys = (cards.play(game, 4, animate=False) for _ in range(2))
    press(keys.board, "ArrowRight")
    for move in moves:
        click_move(mouse.board, move)
        press(keys.board, *keys_for(keys.board, move))
    assert mouse.game.history == keys.game.history == moves
    for room in (Viewport(), Viewport(440, narrow=True)):
        view = lay_out(game.deal(4), room)
        assert room.narrow or view.height == 520
        assert all(0 <= view.area(s).x <= view.width - view.area(s).w for s in view.stacks)


def test_its_hints_are_fair(game):
    state = game.deal(4)
    assert (hint := cards.hint(state)) == cards.hint(state.sample(1))
    assert hint.move in state.legal_moves()


def test_hints_the_solver_and_a_survey_win():
    won = cards.Game(Klondike.deal(2))
    while tip := cards.hint(won):
        won.step(tip.move)
    assert won.status == "won"
    assert cards.solve(define("FreeCell").deal(3), nodes=2000).verdict == "winnable"
    assert cards.solve(Elevens.deal(2), nodes=2000).verdict == "unwinnable"
    golf = define("Golf")  # known only here, as a class in a notebook is
    alone, shared = (cards.survey(golf, "greedy", [1, 2], jobs=n, progress=False) for n in (1, 2))
    assert alone == shared


def test_a_refusal_names_the_rule_in_its_authors_words():
    table = cards.play(define("Golf") and cards.sketch("game: golf\nwaste: KS\n1: QH\n2: 5H"))
    click(table.board, "1")
    click(table.board, "waste")
    assert table.board.note.text == "Kings. Q♥ cannot go on K♠. Nothing goes on a King."
    with pytest.raises(cards.IllegalMove) as refusal:
        table.game.step("5H on KS")
    assert refusal.value.rule == "building"
    with pytest.raises(cards.IllegalMove, match="is covered"):
        Pyramid.deal(1).step("1+2")


def test_redefining_a_class_just_works():
    old = define("Golf")
    new = define("Golf", SOURCES["Golf"].replace("== 1", "== 2"))
    assert old.deal(6) != new.deal(6)
    assert cards.hint(old.deal(6)).move != cards.hint(new.deal(6)).move
    assert type(cards.parse(str(old.deal(6)))) is new
    assert (
        type(cards.deal("klondike")) is cards.Columns
    )  # a reader's namesake takes nothing of ours
    assert pickle.loads(pickle.dumps(Klondike.deal(1))) == Klondike.deal(1)


def test_an_exercise_and_a_kept_game():
    position = "game: pyramid\n22: 6H\n23: 7S\n24: KD"
    tour = cards.walkthrough(cards.Exercise(position, "Clear them."))
    tour.show_me()
    assert tour.solved
    click_move(cards.play(Pyramid, 1).board, "deal")
    assert control(cards.play(Pyramid, 1), "Carry on")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('cards="rest"', "cards=3", 'deals 39 cards of 52: give one pile cards="rest"'),
        ("cards=5", "cards=9", "deals 64 cards of 52"),
        ("at=(1, 0)", "at=(0, 0)", "stock and waste both lie at"),
        ('"""Nothing goes on a King."""', "", "'kings' has no words"),
        ("def kings", "def step", "'step' has a meaning in every game"),
        ("to=waste", 'to="heap"', "has no piles 'heap'"),
        ('fan="down"', 'fan="round"', "fan must be"),
    ],
)
def test_a_slip_in_a_declaration_is_named(old, new, words):
    with pytest.raises(ValueError, match=words):
        define("Golf", SOURCES["Golf"].replace(old, new))


def can_be_won(state):
    return state.status == "won" or any(can_be_won(state.step(m)) for m in state.legal_moves())


def test_a_plain_value_is_a_game():
    verdicts = {n: cards.solve(PlainGolf.deal(n)) for n in range(1, 13)}
    for number, found in verdicts.items():
        assert (found.verdict == "winnable") == can_be_won(PlainGolf.deal(number))
        assert found.verdict != "unknown"
    number = next(n for n, found in verdicts.items() if found.verdict == "winnable")
    assert (
        cards.Exercise(PlainGolf.deal(number), "Win.").mark(verdicts[number].moves).status == "won"
    )
    result = cards.survey(PlainGolf, "all-seeing", verdicts, jobs=1, progress=False)
    assert 0 < result.wins == sum(found.verdict == "winnable" for found in verdicts.values()) < 12
    game = cards.Game(PlainGolf.deal(1))
    game.step("draw")
    with pytest.raises(cards.IllegalMove, match="'9' is not a legal move here"):
        game.step("9")
    assert game.history == ("draw",)


@dataclass(frozen=True)
class Endless:
    at: int = 0
    status = "playing"

    def legal_moves(self):
        return ["on"]

    def step(self, move):
        return Endless(self.at + 1)


def test_an_unfinished_search_proves_nothing():
    assert cards.solve(Endless(), nodes=3000).verdict == "unknown"
    assert cards.explore(Endless()).finish().verdict == "unknown"


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: cards.Game(object()), r"lacks legal_moves\(\), step\(move\) and status"),
        (lambda: cards.solve(PlainGolf([], (), ("2H",))), "cannot be hashed"),
        (lambda: cards.play(PlainGolf.deal(1)), "where the cards lie. Subclass cards.Patience"),
        (lambda: cards.hint(PlainGolf.deal(1)), "which cards are hidden"),
        (lambda: cards.survey(Endless, "random"), r"lacks deal\(number\)"),
    ],
)
def test_an_error_says_what_a_game_lacks(use, words):
    with pytest.raises(TypeError, match=words):
        use()


class Doubles(PlainGolf):
    def step(self, move):
        after = super().step(move)
        return replace(after, stock=self.stock) if len(self.stock) == 2 else after


class Refuses(PlainGolf):
    def legal_moves(self):
        return [*super().legal_moves(), *(["7"] if not self.stock else [])]


class Mutates(PlainGolf):
    def step(self, move):
        vars(self).update(vars(super().step(move)))
        return self


class HashesApart(PlainGolf):
    __hash__ = object.__hash__


class Loses(Pyramid):
    @cards.action("stock")
    def deal(self):
        """Turn a card."""
        return self.but(stock=self.stock[:-1], waste=self.stock[-1:])


class Peeks(Pyramid):
    @cards.action
    def lucky(self):
        """Only if the next card is red."""
        return self.stock and self.stock.top.red and self.but(redeals=9)


@pytest.mark.parametrize(
    ("broken", "kind", "moves"),
    [
        (Doubles, "card doubled", ["draw"]),
        (Refuses, "refused", ["draw"] * 3),
        (Mutates, "changed in place", []),
        (HashesApart, "hash", []),
        (Loses, "card lost", ["deal"]),
        (Peeks, "hidden card", []),
    ],
)
def test_check_names_each_mistake_with_the_shortest_way_to_it(broken, kind, moves):
    report = cards.check(broken, deals=1, moves=20)
    assert not report
    assert [(f.kind, list(map(str, f.moves))) for f in report.faults] == [(kind, moves)]
