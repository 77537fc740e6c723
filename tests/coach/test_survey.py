import importlib
import random
import subprocess
import sys

import pytest

import cards
from cards.coach import players
from cards.coach.playout import PlayerError, play_out
from cards.coach.results import Comparison, wilson
from cards.coach.survey import survey
from tests.coach import positions
from tests.coach.positions import VARIANTS, variant_id


def quick(game, player, deals=range(1, 11), **options):
    return survey(game, player, deals, **{"progress": False, "jobs": 1, **options})


def test_wilson_matches_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(0, 0) == (0, 1)


def test_the_sentence_states_game_player_sample_and_unresolved_share():
    assert str(quick("Criss Cross", "all-seeing", range(271, 275), refill="rows")) == (
        "Criss Cross (refilled by rows), all-seeing player (sees hidden cards), "
        "4 deals (271 to 274): "
        "won 3 (75.0%, 95% interval 30.1% to 95.4%), lost 1, unresolved 0 (0.0%)."
    )


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=variant_id)
def test_greedy_ends_every_game(name, options):
    result = quick(name, "greedy", range(1, 3), **options)
    assert (result.played, result.unresolved) == (2, 0)


@pytest.mark.parametrize("player", players.PLAYERS)
def test_every_player_plays_a_readers_recipe(player):
    easy = cards.Recipe("Easy", packs=1, columns=9, opening="single", spaces="any", stock="waste")
    result = quick(easy, player, [1])
    assert (result.game, result.player, result.played) == ("Easy", player, 1)
    assert result.wins or player in ("random", "greedy")


def test_all_seeing_can_be_followed_move_by_move():
    game = cards.Game(cards.deal("crescent", 1001))
    while move := players.all_seeing(game):
        game.step(move)
    assert game.status == "won"


@pytest.mark.filterwarnings("ignore:the player")
def test_only_a_marked_player_sees_hidden_cards():
    shown = []

    def honest(state):
        shown.append((state.has_unknown, state.number))

    assert not quick("cisco", honest, [7]).peeks
    assert quick("cisco", players.peeks(honest), [7]).peeks
    assert shown == [(True, None), (False, 7)]


def test_a_random_player_repeats_on_any_number_of_cores():
    def dice(state):  # defined here, as in a notebook cell
        return str(random.choice(state.legal_moves()))

    before, deals = random.getstate(), range(1, 121)
    alone = quick("criss-cross", dice, deals)
    assert random.getstate() == before
    assert alone.wins and alone == quick("criss-cross", dice, deals, jobs=2)


def test_workers_follow_a_module_that_is_new_or_reloaded(tmp_path, monkeypatch, request):
    quick("criss-cross", "random", [1], jobs=2)
    file = tmp_path / "my_players.py"
    file.write_text("def play(state): return state.legal_moves()[0]")
    monkeypatch.syspath_prepend(tmp_path)
    mine = importlib.import_module(file.stem)
    request.addfinalizer(lambda: sys.modules.pop(file.stem))
    assert quick("criss-cross", mine.play, [1], jobs=2).played == 1
    file.write_text("def play(state): return 1 / 0")
    with pytest.raises(PlayerError, match="ZeroDivisionError"):
        quick("criss-cross", importlib.reload(mine).play, [1], jobs=2)


def test_circling_is_unresolved_unless_the_game_is_dead():
    def turner(state):
        return "deal" if state.stock else "redeal"

    assert quick("klondike", turner, [1]).unresolved == 1
    assert play_out(cards.parse(positions.CISCO_SHUTTLE), players.random) == "lost"


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda state: "deal", "move 6: the player chose deal, against the rule 'round-deal'"),
        (lambda state: 42, "move 1: the player gave no move"),
        (lambda state: 1 / 0, "move 1: the player raised ZeroDivisionError"),
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_faulty_player_is_told_where(player, cause, jobs):
    with pytest.raises(PlayerError, match=f"Cisco deal 3, {cause}"):
        quick("cisco", player, [3], jobs=jobs)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("jobs", [1, 2])
def test_stopping_keeps_the_first_deals(jobs):
    calls = []
    result = quick(
        "criss-cross", "greedy", range(1, 500), jobs=jobs,
        progress=lambda *call: calls.append(call), stop=lambda: len(calls) == 4,
    )  # fmt: skip
    assert calls == [(done, 499) for done in (1, 2, 3, 4)]
    assert result.interrupted and "4 deals (1 to 4), then interrupted" in str(result)
    assert result.wins == quick("criss-cross", "greedy", range(1, 5)).wins


@pytest.mark.filterwarnings("ignore:the player")
@pytest.mark.parametrize("finished", [0, 2])
def test_an_interrupt_keeps_the_partial_result(finished):
    turns = iter(range(finished))

    def tiring(state):
        if next(turns, None) is None:
            raise KeyboardInterrupt

    result = quick("cisco", tiring)
    assert result.interrupted and result.losses == result.played == finished
    assert "interrupted" in str(result)


def test_a_bar_is_shown_only_when_asked_for(capsys):
    quick("criss-cross", "random", [1])
    assert not capsys.readouterr().err
    quick("criss-cross", "random", [1], progress=True)
    assert "Criss Cross" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("bad", "cause"),
    [({"player": "clever"}, "'greedy'"), ({"deals": 200}, "range"), ({"deals": []}, "range"),
     ({"deals": [-1]}, "deal number"), ({"jobs": 0}, "cores"), ({"colour": 1}, "no option")],
)  # fmt: skip
def test_bad_arguments(bad, cause):
    with pytest.raises(ValueError, match=cause):
        quick(**{"game": "cisco", "player": "greedy", **bad})


def test_search_imports_nothing_heavy():
    code = (
        "import sys, cards.coach.results, cards.coach.review, cards.coach.catalogue;"
        "print({'joblib', 'tqdm', 'PIL', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_player_that_forgets_to_return_is_asked_about_it():
    def forgetful(state):
        state.legal_moves()[0]

    with pytest.warns(UserWarning, match="lack a `return`"):
        assert "It resigned 2" in str(quick("cisco", forgetful, [1, 2]))


def test_a_wrapped_all_seeing_player_wins_if_marked_and_says_why_if_not():
    assert quick("cisco", players.peeks(lambda s: players.all_seeing(s)), [1, 2]).wins == 2
    with pytest.raises(PlayerError, match=r"@cards\.players\.peeks") as failure:
        quick("cisco", lambda s: players.all_seeing(s), [1])
    assert len(failure.value._render_traceback_()) == 1


def test_a_survey_keeps_each_outcome_and_replays_a_loss():
    result = quick("criss-cross", "random", range(1, 9))
    assert list(result.outcomes) == list(range(1, 9))
    for number, outcome in result.outcomes.items():
        assert result.replay(number).status == outcome
    assert cards.replay(result).moves == result.replay().history


def test_a_comparison_pairs_the_deals_that_both_played():
    first, second = (
        quick("criss-cross", p, range(n, 60)) for p, n in (("greedy", 1), ("random", 11))
    )
    found = cards.compare(first, second)
    wins = [sum(s.outcomes[n] == "won" for n in range(11, 60)) for s in (first, second)]
    assert (found.played, found.difference) == (49, pytest.approx((wins[0] - wins[1]) / 49))
    assert "could be chance" in str(cards.compare(first, first))
    with pytest.raises(ValueError, match="no deal in common"):
        cards.compare(first, quick("criss-cross", "random", [99]))


def test_the_paired_interval_holds_the_truth_about_19_times_in_20():
    draw, held = random.Random(0), 0
    for _ in range(1000):
        deals = draw.choices(range(4), (0.5, 0.15, 0.05, 0.3), k=200)
        low, high = Comparison(("a", "b"), *map(deals.count, range(4))).interval
        held += low <= 0.10 <= high
    assert 930 <= held <= 975
