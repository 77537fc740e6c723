"""The stored catalogue and odds, checked against the code that made them."""

from dataclasses import replace

import pytest

from cards.coach import results
from cards.coach.catalogue import DIFFICULTIES, entry, measure, winnable_deals
from cards.coach.players import PLAYERS
from cards.coach.survey import survey
from tests.support import MAIN


@pytest.mark.parametrize("name", MAIN)
def test_the_catalogue_covers_a_thousand_deals(name):
    entries = [entry(name, number) for number in range(1, 1001)]
    graded = [winnable_deals(name, difficulty) for difficulty in DIFFICULTIES]
    assert all(len(deals) > 100 for deals in graded)
    winnable = [found.number for found in entries if found.verdict == "winnable"]
    assert sorted(n for deals in graded for n in deals) == winnable_deals(name) == winnable


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("name", MAIN)
def test_entries_can_be_measured_again(name, difficulty):
    for number in winnable_deals(name, difficulty)[::150][:2]:
        assert measure(name, number) == entry(name, number)


def test_a_lost_deal_has_no_difficulty():
    found = entry("Criss Cross", 273)
    assert found == measure("criss-cross", 273)
    assert (found.verdict, found.difficulty) == ("unwinnable", None)


def test_what_is_not_catalogued():
    assert entry("cisco", 0) is entry("cisco", 1001) is entry("klondike", 1) is None
    assert winnable_deals("yukon") == winnable_deals("My game", "easy") == []
    with pytest.raises(ValueError, match="'easy'"):
        winnable_deals("cisco", "gentle")


def test_the_stored_surveys_are_whole():
    stored = {(found.game, found.player): found for found in results.stored_surveys()}
    assert set(stored) >= {(game, player) for game in MAIN for player in PLAYERS}
    for (_, player), found in stored.items():
        assert found.span == (20_001, 20_500)
        assert list(found.outcomes.values()).count("won") == found.wins
        assert len(found.outcomes) == found.played
        assert found.command.startswith("python benchmarks/")
        assert found.peeks == (player == "all-seeing")
    for cousin in ("milligan-yukon", "lexington-harp"):
        for player in ("greedy", "hinted", "all-seeing"):
            assert stored[cousin, player].span == stored["cisco", player].span


@pytest.mark.parametrize(
    ("name", "target"), [("cisco", 0.95), ("crescent", 0.98), ("criss-cross", 0.88)]
)
def test_the_stored_odds_of_the_hints_are_what_they_do(name, target):
    (stored,) = (s for s in results.stored_surveys() if (s.game, s.player) == (name, "hinted"))
    assert stored.rate >= target
    lost = next(number for number, end in stored.outcomes.items() if end == "lost")
    fresh = survey(name, "hinted", [20_001, lost], progress=False, jobs=1)
    assert fresh.outcomes.items() <= stored.outcomes.items()


def test_a_stored_survey_can_be_made_again(tmp_path, monkeypatch):
    fresh = survey("criss-cross", "random", range(20_001, 20_101), progress=False, jobs=1)
    stored = {(found.game, found.player): found for found in results.stored_surveys()}
    assert fresh.wins and fresh.outcomes.items() <= stored["criss-cross", "random"].outcomes.items()
    monkeypatch.setattr(results, "FOLDER", tmp_path)
    results.store(fresh, "by hand")
    assert results.stored_surveys() == [replace(fresh, command="by hand")]
    with pytest.raises(ValueError, match="finished"):
        results.store(replace(fresh, interrupted=True), "by hand")
