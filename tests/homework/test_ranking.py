"""Telling players apart: by the cards left, and a class at a time."""

import random
import signal
import sys
from types import SimpleNamespace

import pytest

import cards
from cards.coach import time_limit
from cards.coach.results import LeftComparison, from_record, to_record
from tests.coach.test_survey import quick
from tests.own_games import PlainGolf


class Golf(PlainGolf):
    @property
    def cards_left(self):
        return sum(map(len, self.columns))


def eager(state):
    return state.legal_moves()[0]


def idle(state):
    return state.legal_moves()[-1]


def test_left_counts_the_cards_that_had_not_gone_out():
    result = quick("criss-cross", "greedy", range(1, 13))
    ends = {number: result.replay(number).state for number in range(1, 13)}
    assert result.left == {n: len(end.grid) + len(end.stock) for n, end in ends.items()}
    assert 0 < [*result.left.values()].count(0) == result.wins < 12
    assert from_record(to_record(result, "")).left == result.left


def test_a_survey_that_did_not_count_them_says_so():
    for result in (cards.stored_surveys()[0], quick(PlainGolf, eager)):
        assert result.left == {}
        with pytest.raises(ValueError, match="cards_left"):
            cards.compare(result, result, by="left")
    with pytest.raises(ValueError, match="'wins' or 'left'"):
        cards.compare(result, result, by="luck")


def test_cards_left_tell_apart_players_whom_wins_do_not():
    first, second = quick(Golf, eager, range(1, 21)), quick(Golf, idle, range(1, 31))
    found = cards.compare(first, second, by="left")
    lead = sum(second.left[n] - first.left[n] for n in range(1, 21)) / 20
    assert (found.played, found.difference) == (20, pytest.approx(lead))
    assert "could be chance" in str(cards.compare(first, second))
    assert "eager does better" in str(found)
    assert "eager does better" in str(cards.compare(second, first, by="left"))


def test_a_few_deals_alike_prove_nothing():
    # The leads 4 and 4, with -4 and 4 added, have a mean of 2 and a standard error of 2.
    assert LeftComparison(("a", "b"), ((1, 5), (1, 5))).interval == pytest.approx(
        (-1.92, 5.92), abs=0.001
    )


@pytest.mark.parametrize("deals", [10, 60])
@pytest.mark.parametrize("wins", [0, 0.03, 0.5])
def test_the_interval_holds_the_truth_even_when_the_difference_is_a_rare_win(deals, wins):
    draw, held = random.Random(0), 0
    for _ in range(300):
        left = [(draw.randint(10, 30), draw.randint(10, 30)) for _ in range(deals)]
        left = [(0 if draw.random() < wins else one, other) for one, other in left]
        low, high = LeftComparison(("a", "b"), tuple(left)).interval
        held += low <= 20 * wins <= high
    assert held >= 279


def endless(state):
    while True:
        pass


def stubborn(state):
    while True:
        try:
            return state.step("nonsense")
        except:  # noqa: E722
            continue


def vandal(state):
    object.__setattr__(state, "stock", ())
    return eager(state)


def sly(given):
    return given.state.legal_moves()[0]


def quitter(state):
    raise KeyboardInterrupt


sly.has_game = True
FOULS = {
    "move 1: the player raised ZeroDivisionError": lambda state: 1 / 0,
    "raised SystemExit": lambda state: sys.exit(),
    "raised KeyboardInterrupt": quitter,
    "against the rule": lambda state: "refill",
    "gave no move": lambda state: 42,
    "asks to see the hidden cards": cards.players.peeks(lambda state: None),
    "has no attribute 'state'": sly,
    "changed the state": vandal,
    "took more than 0.3 seconds": endless,
    "took more than 0.3": stubborn,
    "more than 0.3": lambda state: cards.solve(cards.deal("hypotenuse"), 60, order="breadth"),
    "a player is a function": None,
}


def test_a_bad_player_spoils_only_its_own_row():
    tracer, deals = sys.gettrace(), range(1, 4)
    players = {"Ann": eager, **FOULS, "Bo": "greedy"}
    ranking = cards.rank_players("criss-cross", players, deals, seconds=0.3, progress=False)
    assert [words for words in FOULS if words not in ranking.faults[words]] == []
    assert {name: result.left for name, result in ranking.surveys.items()} == {
        name: quick("criss-cross", players[name], deals).left for name in ("Ann", "Bo")
    }
    assert sys.gettrace() is tracer


def test_a_ranking_has_places_and_intervals_and_says_which_gaps_are_clear():
    def thief(golf):
        object.__setattr__(golf, "columns", ())

    players = {"Cy": idle, "Ann": eager, "Di": thief, "Bo": eager}
    ranking = cards.rank_players(Golf, players, range(1, 21), by="left", progress=False)
    assert ranking.places == {"Ann": 1, "Bo": 1, "Cy": 3}
    _, _, bo, cy, di = str(ranking).splitlines()
    assert "({:.1%} to {:.1%})".format(*ranking.surveys["Bo"].interval) in bo
    assert bo.endswith("Not clearly behind Ann.") and cy.endswith("Clearly behind Ann.")
    assert di == "Unranked. Di: Golf deal 1, move 1: the player changed the state that it was shown"


@pytest.fixture
def keyboard():
    """A process that was started in the background ignores Ctrl+C."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def test_a_player_is_charged_for_its_own_time_and_not_the_machines(monkeypatch, keyboard):
    now = SimpleNamespace(wall=0, cpu=0)
    clocks = SimpleNamespace(perf_counter=lambda: now.wall, process_time=lambda: now.cpu)
    monkeypatch.setattr(time_limit, "time", clocks)

    def taking(wall, cpu, then=eager):
        def player(state):
            now.wall, now.cpu = now.wall + wall, now.cpu + cpu
            return then(state)

        return player

    players = {
        "slow": taking(11, 11),
        "asleep": taking(201, 0),
        "stuck, and stopped": taking(11, 0, lambda state: signal.raise_signal(signal.SIGINT)),
        "kept waiting": taking(100, 9),
    }
    ranking = cards.rank_players(Golf, players, [1], progress=False)
    assert list(ranking.surveys) == ["kept waiting"]
    assert all("took more than 10 seconds" in fault for fault in ranking.faults.values())


def test_the_deals_are_drawn_afresh_and_can_be_given_again(monkeypatch):
    monkeypatch.setattr("cards.homework.ranking.randbelow", random.Random(0).randrange)
    monkeypatch.setattr("cards.homework.ranking.DEALS", 3)
    players = {"Ann": eager, "Bo": idle}
    first, second = (cards.rank_players(Golf, players, progress=False) for _ in range(2))
    assert len({*first.deals, *second.deals, *range(1, 201)}) == 206
    assert [tuple(result.outcomes) for result in first.surveys.values()] == [first.deals] * 2
    assert f"({first.deals[0]} to {first.deals[-1]})" in str(first)
    assert cards.rank_players(Golf, players, first.deals, progress=False) == first


def test_an_interrupt_keeps_the_rows_that_are_finished(keyboard):
    def stopped(state):
        signal.raise_signal(signal.SIGINT)

    ranking = cards.rank_players(Golf, {"Ann": eager, "Bo": stopped, "Cy": idle}, [1])
    assert (list(ranking.surveys), list(ranking.faults)) == (["Ann"], ["Bo", "Cy"])


@pytest.mark.parametrize("bad", [{"deals": []}, {"seconds": 0}, {"by": "left"}, {"players": []}])
def test_a_teachers_slip_is_not_blamed_on_the_class(bad):
    with pytest.raises(ValueError):
        cards.rank_players(**{"game": PlainGolf, "players": {"Ann": eager}, **bad})
