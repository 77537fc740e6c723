import copy
import pickle

import pytest

import cards
from cards.lessons.games import criss_cross


def test_a_step_says_what_happened():
    game = cards.Game(cards.deal("cisco", 7))
    step = game.step("3>4")
    assert (step.moved, step.turned, step.dealt) == (("TD",), ("AH",), ())
    assert str(step) == "10♦ goes on J♣ in column 4; A♥ turns up."
    assert game.step("deal").dealt == game.opening.stock[:10]
    grid = cards.Game(criss_cross.SPENT)
    assert grid.step("transpose").phase == 2
    assert grid.step("a2+a5").phase is None


def test_a_new_move_ends_redo_but_a_refused_one_does_not():
    game = cards.Game(cards.deal("cisco", 7))
    game.step("deal")
    game.undo()
    with pytest.raises(cards.IllegalMove):
        game.step("1>2")
    assert game.can_redo
    game.step("3>4")
    assert not game.redo()
    assert list(map(str, game.history)) == ["3>4"]


def test_restart_loses_nothing():
    game = cards.Game(cards.deal("cisco", 7))
    game.step("deal")
    dealt = game.state
    game.restart()
    assert (game.state, game.history) == (cards.deal("cisco", 7), ())
    assert game.redo()
    assert game.state == dealt


def test_several_moves_are_one_step_or_none():
    game = cards.Game(cards.deal("cisco", 7))
    with pytest.raises(cards.IllegalMove):
        game.step_all(["3>4", "3>F", "3>F"])
    assert not game.history
    game.step_all(["3>4", "3>F", "deal"])
    game.undo()
    assert not game.history
    game.step("deal")
    game.step("deal")
    game.undo()
    assert len(game.history) == 1


def test_a_game_needs_a_state():
    with pytest.raises(TypeError, match=r"cards\.deal"):
        cards.Game("cisco")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_has_its_own_history_and_no_watchers(clone):
    game, calls = cards.Game(cards.deal("cisco", 7)), []
    game.step("3>4")
    game.watch(lambda: calls.append(1))
    other = clone(game)
    other.undo()
    other.step("deal")
    assert [list(map(str, g.history)) for g in (game, other)] == [["3>4"], ["deal"]]
    assert game.state == game.opening.step("3>4")
    assert not calls


@pytest.mark.parametrize("name", ["cisco", "crescent", "criss-cross", "klondike"])
def test_a_move_is_applied_once_and_never_parsed(name, monkeypatch):
    opening = cards.deal(name, 7)
    move, applied, apply = opening.legal_moves()[0], [], type(opening)._apply
    monkeypatch.setattr(type(opening), "_apply", lambda *a: applied.append(a[1]) or apply(*a))
    monkeypatch.setattr("cards.core.state.possible_moves", None)  # calling either would raise
    monkeypatch.setattr("cards.core.game.MoveListReader", None)
    stepped, listed, extended = (cards.Game(opening) for _ in range(3))
    report = stepped.step(move)
    assert applied == [move]
    listed.step_all([move])
    assert applied == [move, move]
    extended.extend(listed)
    assert extended.states == stepped.states and extended.last_step == report
    assert applied == [move, move]
    with pytest.raises(ValueError, match="does not begin at this game's current position"):
        extended.extend(listed)
