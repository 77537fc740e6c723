import random
from dataclasses import replace

import pytest

import cards
from cards.coach import hints
from cards.coach.hints import advise, hint
from cards.core.move import Reveal
from tests.coach import positions
from tests.coach.positions import VARIANTS, variant_id
from tests.judge.sweeps import judge_whole_hint
from tests.support import wander


def follow(game, *, bare=False, most=1000):
    """Obey the hints, checking each reason and that no position comes twice."""
    said = []
    for _ in range(most):
        if not (suggestion := hint(game.state if bare else game)):
            return game
        judge_whole_hint(game.state, suggestion, said)
        said.append(suggestion.sentence)
        earlier = game.states
        game.step(suggestion.move)
        assert game.state not in earlier, f"{suggestion}\n{game.state}"
    assert most < 1000, "the hints never end"
    return game


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=variant_id)
def test_hints_play_a_deal_out_with_true_reasons(name, options):
    assert len(follow(cards.Game(cards.deal(name, 1003, **options))).history) > 10


@pytest.mark.parametrize("name", ["cisco", "crescent", "criss-cross"])
def test_hints_win(name):
    assert any(follow(cards.Game(cards.deal(name, n))).status == "won" for n in (1001, 1002))


@pytest.mark.parametrize("bare", [False, True])
def test_hints_never_circle_in_small_positions(bare):
    rng, ends = random.Random(6), set()
    for _ in range(40):
        options = {option: rng.random() < 0.3 for option in ("transfers", "face_down")}
        for state in (
            positions.small_columns(rng, positions.any_recipe(rng), 12),
            positions.small_crescent(rng, **options),
        ):
            ends.add(follow(cards.Game(state), bare=bare).status)
    assert ends == {"won", "lost", "playing"}


def test_bare_hints_get_out_when_the_plans_would_circle(monkeypatch):
    state = cards.parse(positions.CISCO_SHUTTLE.replace("KC KC", "KC QC") + "stock: KC")
    monkeypatch.setattr(hints, "_plan", lambda seen: hints.Plan((seen.legal_moves()[0],), 0.0))
    assert str(state.legal_moves()[0]) == "1>2"
    assert str(hint(state).move) == "deal"


@pytest.mark.parametrize("name", ["cisco", "crescent", "criss-cross", "lexington-harp"])
def test_hints_avoid_positions_that_the_player_has_been_in(name):
    follow(wander(cards.deal(name, 1004), 4), most=6)


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=variant_id)
def test_rearranging_hidden_cards_never_changes_a_hint(name, options):
    rng = random.Random(7)
    for state in wander(cards.deal(name, 1005, **options), 12).states[::6]:
        twin = positions.rearranged(state, rng)
        assert twin != state or not state.visible().has_unknown
        suggestion = hint(cards.Game(state))
        hints._plan.cache_clear()
        assert suggestion == hint(cards.Game(twin))
        if twin != state:
            assert hint(state) == hint(twin) == hint(state.visible())


def test_a_hint_is_the_same_with_a_cold_cache():
    game = follow(cards.Game(cards.deal("crescent", 1001)), most=25)
    warm = hint(game)
    hints._plan.cache_clear()
    copy = cards.Game(replace(game.opening, number=None))
    copy.step_all(game.history)
    assert hint(copy) == warm


def test_a_typed_game_waits_for_each_card_to_be_named():
    real = cards.deal("cisco", 1006)
    typed = cards.Game(cards.parse(str(real.visible())))
    for _ in range(20):
        move = hint(typed).move
        real = real.step(move)
        typed.step(move)
        while place := typed.state.place_to_name():
            assert hint(typed) is None
            typed.step(Reveal(real.columns[int(place.split()[-1]) - 1][-1]))
    assert typed.state == real.visible() and len(typed.history) > 25


@pytest.mark.parametrize("text", [positions.CISCO_SHUTTLE, positions.CRESCENT_SHUTTLE])
def test_no_hint_when_nothing_helps(text):
    assert hint(cards.parse(text)) is None


def test_a_reason_names_the_card_that_is_freed():
    text = "game: cisco\nstock: 0\nfoundations: AC\n1: (50) 2C 9H\n2: (50) TS"
    suggestion = hint(cards.parse(text))
    assert str(suggestion) == "1>2 frees the 2♣, which the clubs foundation is waiting for"


def test_hints_end_in_a_lost_game_full_of_shuttles():
    assert len(follow(cards.Game(cards.deal("lexington-harp", 54)), most=200).history) < 200


def test_hints_stop_shuttling_when_fresh_plans_do_not_agree(monkeypatch):
    game = cards.Game(cards.parse(positions.CISCO_SHUTTLE.replace("KC KC", "KC QC") + "stock: KC"))
    monkeypatch.setattr(hints, "_plan", lambda seen: hints.Plan((), 0.0))
    monkeypatch.setattr(hints, "make_plan", lambda seen, *_: hints.Plan(seen.legal_moves()[:1], 0))
    game.step_all(["1>2", "2>1"] * (hints.MAX_IDLE // 2 - 1))
    assert str(advise(game)[0]) == "1>2"
    game.step_all(["1>2", "2>1"])
    assert str(advise(game)[0]) == "deal"
