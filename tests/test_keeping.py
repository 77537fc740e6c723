"""Save, Open and Resume."""

import os

import cards
from cards.widgets import store
from tests.support import click_move, control


def kept(folder):
    return sorted(folder.glob("games/*/*.json"), key=os.path.getmtime)


def played(number, *moves):
    table = cards.play("cisco", number)
    for move in moves:
        click_move(table.board, move)
    return table


def test_only_a_readers_moves_are_kept(data_folder):
    cards.play("cisco", 7).game.step("deal")
    cards.walkthrough("cisco").next()
    assert not data_folder.exists()


def test_two_tables_keep_their_own_games_and_resume_finds_both(data_folder):
    one, other = played(7, "3>4"), played(8, "deal")
    click_move(one.board, "deal")
    assert len(kept(data_folder)) == 2
    os.utime(one.saving._keeper.path, (2e9, 2e9))
    tomorrow = cards.play("cisco", 1)
    for table in (one, other):
        control(tomorrow, "Resume").click()
        assert tomorrow.game.states == table.game.states


def test_a_new_deal_does_not_lose_the_last_game():
    table = played(7, "3>4")
    control(table, "New deal").click()
    control(table, "Resume").click()
    assert table.game.state == cards.deal("cisco", 7).step("3>4")


def test_a_damaged_file_is_passed_over_and_left_alone(data_folder):
    first = played(7, "3>4")
    damaged = kept(data_folder)[0].with_name("damaged.json")
    damaged.write_text("{")
    os.utime(damaged, (2e9, 2e9))
    table = cards.play("cisco", 1)
    control(table, "Resume").click()
    assert table.game.state == first.game.state
    assert "damaged.json" in table.board.note.text
    assert damaged.read_text() == "{"


def test_only_old_games_that_we_kept_are_tidied_away(data_folder, monkeypatch):
    monkeypatch.setattr(store, "GAMES_KEPT", 2)
    played(0, "deal")
    mine = kept(data_folder)[0].with_name("mine.json")
    mine.write_text("{")
    os.utime(mine, (1, 1))
    for number in range(1, 4):
        played(number, "deal")
    assert len(kept(data_folder)) == 3
    assert mine.exists()


def test_a_folder_that_cannot_be_written_never_stops_play(data_folder):
    data_folder.write_text("a file where the folder should be")
    table = played(7, "3>4")
    assert "not being kept" in table.board.note.text
    click_move(table.board, "deal")
    control(table, "Resume").click()
    assert len(table.game.history) == 2
    tour = cards.walkthrough("cisco")
    control(tour, "Next").click()
    assert tour.index == 1


def test_save_asks_before_replacing_and_open_brings_it_back(tmp_path):
    path, table = tmp_path / "<i>.json", played(7, "3>4")
    path.write_text("mine")
    control(table, "Save / Open").click()
    control(table, "File").value = str(path)
    control(table, "Open").click()
    assert table.board.note.text.startswith("Not opened.")
    control(table, "Save").click()
    assert path.read_text() == "mine"
    assert "<i>" not in table.board.note.value
    control(table, "Save").click()
    other = cards.play("crescent", 1)
    other.saving.open(str(path))
    assert other.game.states == table.game.states


def test_walkthrough_progress_is_kept(data_folder):
    tour = cards.walkthrough("cisco")
    control(tour, "Step").value = 7
    click_move(tour.board, "5>1")
    (data_folder / "walkthroughs" / "cisco" / "damaged.json").write_text("[1]")
    tomorrow = cards.walkthrough("cisco")
    assert (tomorrow.index, tomorrow.done) == (0, {tour.step.title})
    control(tomorrow, "Resume at step 8").click()
    assert tomorrow.index == 7
