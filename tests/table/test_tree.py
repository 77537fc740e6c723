"""One deal is one kept game: its union, its attempts, its offers and its migration."""

import asyncio
import json
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cards
from cards.table.controller import Controller
from cards.table.storage import game_store
from cards.table.storage.game_format import decode, encode
from cards.table.storage.game_store import kept_games, path_of
from cards.table.storage.games import Attempt, KeptGame, Limits, Visit, Win, holds, tree_of
from cards.table.storage.records import Record
from tests import STORED
from tests.support import control, enter, press
from tests.table.test_copying import TOPS, copied
from tests.table.test_keeping import ending, kept, note, play_on, played, win
from tests.table.test_life_cycle import until
from tests.table.test_looking import lose, open_game
from tests.table.test_owning import carried_on, counts

# Few values, so that ties are common.
FEW, TIMES = st.integers(0, 2), st.sampled_from([0.0, 1.0, 2.5])
LINES = st.lists(st.sampled_from("ab"), max_size=3).map(tuple)
TREES = st.lists(LINES, max_size=3).map(lambda lines: tree_of(*lines))
ATTEMPTS = st.builds(
    Attempt, st.sampled_from("xy"), TIMES, TREES, TREES,
    st.frozensets(st.builds(Win, TIMES, FEW, st.booleans()), max_size=2),
    st.builds(Visit, TIMES, LINES, st.sampled_from(["playing", "won"]), st.just("")),
    st.builds(Visit, TIMES, LINES, st.just("playing"), st.just("")),
    st.sampled_from([None, Limits(), Limits(5)]), FEW, TIMES, TIMES,
)  # fmt: skip
GAMES = st.builds(
    KeptGame, st.just("game: cisco"), st.just("cisco"), st.just("{}"), st.sampled_from("AB"),
    st.none() | FEW, st.booleans(), st.tuples(ATTEMPTS),
)  # fmt: skip


@given(GAMES, GAMES, GAMES)
def test_union_ignores_order_and_repetition_and_survives_the_disk(a, b, c):
    assert (a | a, a | b, (a | b) | c) == (a, b | a, a | (b | c))
    assert decode(json.loads(json.dumps(encode(a | b | c)))) == a | b | c
    for attempt in a.attempts:
        assert all(holds((a | b).attempt(attempt.id).lines, line) for line in attempt.lines)


def test_a_very_long_game_is_kept_and_is_a_saved_game():
    table = Controller(cards.Game(cards.deal("klondike", 1, passes=None)))
    table.play((["deal"] * 24 + ["redeal"]) * 120, "table")
    (game,) = kept_games()
    assert len(cards.Game.load(path_of(game)).history) == len(game.load().history) == 3000


def test_an_undo_after_carry_on_is_the_same_attempt():
    win(), play_on(cards.play(ending(1)), "3>F", "6>F")
    table = carried_on(ending(1))
    press(table.board, "u")
    control(table, "Finish").click()
    assert "You have won 2 of 2 deals." in note(table)
    assert [game.result for game in kept_games()] == ["won", "won"]
    assert cards.my_games().records == {"Cisco": Record(2, 2, 2, 4, 2, 2)}


def test_a_win_finished_in_another_order_is_still_the_readers():
    table = play_on(cards.play(ending()), "3>F", "5>F", "3>F", "5>F")
    press(table.board, "u", "u")
    play_on(table, "5>F", "3>F")
    assert note(table).startswith("You won!") and "elsewhere" not in note(table)
    assert counts() == {"Cisco": (1, 1)}


def test_the_time_of_a_retry_covers_the_moves_before_it_and_its_limit_is_new(now):
    table = play_on(cards.play(ending(), minutes=1), "3>F")
    now[0] = 61
    table.controller.restart(1)
    assert table.controller.seconds_left == 60
    play_on(table, "5>F")
    now[0] = 78
    control(table, "Finish").click()
    assert note(table).startswith("You won! It came out in 4 moves and 1:17.")
    assert cards.my_games().records["Cisco"].first_attempt == 0


def test_redo_after_try_again_and_restart_is_still_the_readers():
    table = play_on(cards.play(ending()), "3>F", "5>F")
    table.controller.restart(1)
    control(table, "Restart").click()
    control(table, "Redo").click()
    control(table, "Finish").click()
    assert note(table).startswith("You won!") and counts() == {"Cisco": (1, 1)}


def test_restart_after_time_runs_out_leaves_nothing_to_redo(now):
    table = played(7, "3>4", minutes=1)
    now[0] = 61
    control(table, "Restart").click()
    assert control(table, "Redo").disabled and table.controller.seconds_left == 60
    assert kept_games()[0].result == "out of time"


def test_a_clock_stops_when_another_table_is_played(now):
    first = played(7, "3>4")
    now[0] = 10
    played(8, "deal")
    now[0] = 200
    assert 'data-from="10" data-to="10"' in first.controls.status.value
    assert play_on(first, "deal").controller.kept.latest.seconds == 10


def test_a_copys_line_is_still_kept_when_the_original_goes_another_way():
    original, copy = played(7, "3>4", "3>F"), cards.play("cisco", 8)
    copy.copy_drawer.open(original.game.code)
    press(original.board, "u")
    play_on(original, "deal")
    control(copy, "New deal").click()
    assert "under My games" in note(copy)
    control(copy, "My games").click()
    control(copy, "Attempt").label = "1 of 1, another line: 2 moves"
    control(copy, "Open").click()
    assert [*map(str, copy.game.history)] == ["3>4", "3>F"]


def test_carry_on_opens_after_the_undos_and_redo_has_them():
    press(played(7, "3>4", "3>F", "deal").board, "u", "u")
    table = carried_on("cisco", 7)
    assert len(table.game.history) == 1
    press(table.board, "r", "r")
    assert len(table.game.history) == 3


def test_my_games_goes_back_to_an_earlier_attempt_with_its_limits():
    table = played(7, "3>4", "3>F", hints=2)
    table.controller.set_limits(Limits())
    control(table, "Restart").click()
    play_on(table, "deal")
    games = cards.my_games()
    labels = [label for label, _ in control(games, "Attempt").options]
    assert labels == ["2 of 2: 1 move, unfinished", "1 of 2: 2 moves, unfinished"]
    control(games, "Attempt").index = 1
    control(games, "Open").click()
    assert play_on(games.table, "deal").controller.hints_left == 2
    assert (kept(), len(games.games[0].attempts)) == (["3>4 3>F deal / deal"], 2)


def test_my_games_follows_other_tables_unasked():
    async def scenario():
        games = cards.my_games()
        for number in range(2):
            played(number, "deal")
        await until(lambda: len(games._list._page) == 2)
        played(2, "deal")
        assert games.records["Cisco"].played == 3

    asyncio.run(scenario())


def test_a_loss_ends_the_streak_until_that_deal_is_won():
    table = lose(38)
    control(table, "Restart").click()
    table.board.attempt(lambda: table.game.state.legal_moves()[0])
    other = cards.play("criss-cross", 12)
    other.board.attempt(lambda: cards.solve(other.game.state).moves)
    lose(5)
    assert cards.my_games().records["Criss Cross"].streak == 0
    game_store.delete(kept_games()[0])
    table.board.attempt(lambda: table.controller.restart() or cards.solve(table.game.state).moves)
    record = cards.my_games().records["Criss Cross"]
    assert (record.played, record.won, record.first_attempt, record.streak) == (2, 2, 1, 2)


def test_the_same_rules_however_written_are_one_game():
    for state in (cards.deal("crescent", 7), cards.deal("crescent", 7, rotations=3)):
        play_on(cards.play(state), "rotate")
    play_on(cards.play(cards.parse(str(state))), "rotate")
    assert [(game.number, len(game.attempts)) for game in kept_games()] == [(7, 3)]


def test_naming_a_mix_takes_no_other_attempt_with_it():
    lab = cards.rules_lab()
    play_on(cards.play(lab.table.game.opening), "deal")
    play_on(lab.table, "3>4")
    enter(lab, "Name this mix", "One")
    assert kept() == ["3>4", "3>4 / deal"]


def test_opening_a_table_reads_no_other_game(monkeypatch):
    for number in range(5):
        played(number, "deal")
    read, read_bytes = set(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.add(path) or read_bytes(path))
    table = carried_on("cisco", 3)
    assert {path for path in read if "deals" in path.parts} == {path_of(table.controller.kept)}


def test_a_walkthroughs_offer_goes_when_its_step_is_reached():
    control(cards.walkthrough("cisco"), "Step").value = 5
    tour = cards.walkthrough("cisco")
    offer = control(tour, "Carry on at step 6")
    for _ in range(5):
        control(tour, "Next").click()
    assert not control(tour, "Carry on at step 6")
    offer.click()  # a press that was already on its way
    assert tour.index == 5 and control(cards.walkthrough("cisco"), "Carry on at step 6")


def test_the_copying_tables_offer_goes_with_the_first_card():
    copied("as")
    entry = cards.enter("cisco")
    offer = control(entry, "Carry on")
    enter(entry, "Or type", TOPS)
    assert not control(entry, "Carry on")
    offer.click()
    assert entry.draft.used().total() == 10


def test_a_copy_made_by_a_syncing_program_is_merged():
    table = played(7, "3>4")
    path = path_of(table.controller.kept)
    path.rename(path.with_stem("conflicted copy"))
    played(7, "deal")
    assert (kept(), os.listdir(path.parent)) == (["3>4 / deal"], [path.name])


def test_a_game_from_a_clock_that_was_ahead_can_be_played_on(monkeypatch):
    with monkeypatch.context() as ahead:
        ahead.setattr("time.time", lambda: 4e9)
        played(7, "3>4")
    play_on(carried_on("cisco", 7), "deal")
    assert kept_games()[0].moves == ("3>4", "deal")


def test_a_table_offers_its_last_deal_after_a_clock_that_was_ahead(monkeypatch):
    with monkeypatch.context() as ahead:
        ahead.setattr("time.time", lambda: 4e9)
        table = played(7, "3>4")
    table.new_deal(8)
    play_on(table, "deal")
    assert carried_on("cisco", 7).game.opening.number == 8


# Migration

RELEASES = [STORED / name for name in ("kept-v1", "kept-0.2", "kept-0.3")]
OLD_FILES = [path for release in RELEASES for path in release.glob("games/*/*.json")]


def put_old_files(folder):
    for release in RELEASES:
        shutil.copytree(release, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)


def assert_all_migrated(folder):
    attempts = {one.id: (game, one) for game in kept_games() for one in game.attempts}
    assert len(attempts) == len(OLD_FILES) and not [*folder.glob("games/*/*")]
    for path in OLD_FILES:
        game, attempt = attempts[path.stem]
        assert game.load(attempt.end.moves).states == cards.Game.load(path).states
    # Cisco 7, Criss Cross 12 and a variant of Crescent 7 were played in more than one file.
    assert (len(kept_games()), counts()["Criss Cross"]) == (11, (4, 2))


def test_an_interrupted_migration_loses_nothing(data_folder, monkeypatch):
    put_old_files(data_folder)

    def interrupt(*_):
        raise KeyboardInterrupt

    for step in ("write", "retrying"):  # before a deal is written; before the old file is deleted
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(game_store, step, interrupt)
            kept_games()
    assert_all_migrated(data_folder)


def test_two_kernels_may_migrate_at_once(data_folder):
    put_old_files(data_folder)
    with ProcessPoolExecutor(2, get_context("spawn")) as kernels:
        assert [job.result() for job in [kernels.submit(game_store.migrate) for _ in "ab"]] == [
            [],
            [],
        ]
    assert_all_migrated(data_folder)


def test_old_files_that_turn_up_again_add_only_what_is_new(data_folder):
    put_old_files(data_folder)
    play_on(carried_on("cisco", 7), "deal")
    before = kept_games()
    put_old_files(data_folder)
    assert kept_games() == before
    put_old_files(data_folder)
    path = next(data_folder.glob("games/crescent/*-779198da.json"))
    path.write_text(path.read_text().replace('"moves": [', '"moves": ["rotate",'))
    assert "rotate rotate rotate" in kept() and len(kept()) == len(before)


def test_a_game_whose_class_is_not_defined_is_migrated_and_listed(data_folder):
    record = json.loads(next(RELEASES[2].glob("games/cisco/*")).read_bytes())
    record |= {"game": "unheard-of", "opening": ["game: unheard-of", "1: AS"], "ends": "0"}
    (path := data_folder / "games" / "unheard-of" / "a.json").parent.mkdir(parents=True)
    path.write_text(json.dumps(record))
    open_game(table := cards.play("cisco", 7))
    assert "first run the cell that defines that class" in note(table)
    assert kept() == [" ".join(record["moves"])]


def test_a_move_does_not_retry_an_old_file_that_cannot_be_migrated(data_folder, monkeypatch):
    record = json.loads(next(RELEASES[0].glob("games/cisco/*")).read_bytes())
    (path := data_folder / "games" / "cisco" / "a.json").parent.mkdir(parents=True)
    path.write_text(json.dumps(record | {"moves": ["9>9"]}))
    table = cards.play("cisco", 8)
    read, read_bytes = set(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.add(path) or read_bytes(path))
    press(play_on(table, "deal").board, "u")
    assert path not in read and game_store.migrate() == [path.name]
