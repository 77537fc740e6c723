"""Kept games, the reader's record, bookmarks and preferences."""

import os
import shutil
from pathlib import Path

import pytest

import cards
from cards.table.storage.game_store import kept_games
from cards.table.storage.games import tree_of
from cards.table.storage.records import Record
from tests import STORED
from tests.support import CISCO_ENDING, click_move, control, enter, press

RELEASED = STORED / "kept-v1"


def kept():
    """For each deal, the lines to the leaves of its tree."""
    trees = (tree_of(*(line for one in k.attempts for line in one.lines)) for k in kept_games())
    return sorted(" / ".join(map(" ".join, tree)) for tree in trees)


def play_on(table, *moves):
    for move in moves:
        click_move(table.board, move)
    return table


def played(number, *moves, **options):
    return play_on(cards.play("cisco", number, **options), *moves)


def note(table):
    return table.board.note.text


def test_only_a_readers_moves_are_kept(data_folder):
    cards.play("cisco", 7).game.step("deal")
    cards.walkthrough("cisco").next()
    assert not data_folder.exists()


def test_a_table_gives_the_deal_asked_for_and_offers_its_own_last_game():
    first, _ = played(7, "3>4"), played(8, "deal")
    first.new_deal(9)
    play_on(first, "deal", "deal")
    tomorrow = cards.play("cisco", 7)
    assert tomorrow.game.states == (cards.deal("cisco", 7),)
    assert note(tomorrow) == "Welcome back. You left Cisco, deal 9, after 2 moves."
    control(tomorrow, "Carry on").click()
    assert tomorrow.game.states == first.game.states
    assert not control(tomorrow, "Carry on")


def test_a_table_never_offers_another_tables_variant():
    play_on(cards.play("crescent", 7, rotations=4), "rotate")
    table = cards.play("crescent", 7)
    assert not control(table, "Carry on")
    control(table, "My games").click()
    control(table, "Open").click()
    assert table.game.state.options == {"rotations": 4}
    assert note(table).endswith("New deal goes back to Crescent.")
    control(table, "New deal").click()
    assert table.game.state.options == {}


def test_one_game_is_one_entry_however_often_it_is_resumed():
    played(8, "deal")
    played(7, "3>4")
    for _ in range(4):
        table = cards.play("cisco", 7)
        control(table, "Carry on").click()
        play_on(table, "deal")
    assert kept() == ["3>4 deal deal deal deal", "deal"]


@pytest.mark.parametrize(
    ("keys", "then", "expected", "attempts"),
    [
        ("", "3>4", ["3>4 3>F deal"], 2),
        ("r", "", ["3>4 3>F deal"], 1),
        ("rrr", "deal", ["3>4 3>F deal deal"], 1),
        ("r", "deal", ["3>4 3>F deal / 3>4 deal"], 1),
    ],
)
def test_restart_leaves_the_game_there(keys, then, expected, attempts):
    table = played(7, "3>4", "3>F", "deal")
    control(table, "Restart").click()
    press(table.board, *keys)
    play_on(table, *then.split())
    assert (kept(), len(kept_games()[0].attempts)) == (expected, attempts)


def test_undo_and_a_second_view_stay_within_one_entry():
    table = played(7, "3>4")
    press(table.board, "u")
    play_on(table, "deal")
    play_on(cards.play(table.game), "deal")
    assert kept() == ["3>4 / deal deal"]


def test_two_tables_that_take_one_game_different_ways_keep_both():
    played(7, "3>4")
    tables = [cards.play("cisco", 7) for _ in range(2)]
    for table in tables:
        control(table, "Carry on").click()
    play_on(tables[0], "3>F")
    play_on(tables[1], "deal")
    assert kept() == ["3>4 3>F / 3>4 deal"]


def test_no_game_is_tidied_away():
    table = cards.play("cisco", 0, animate=False)
    for number in range(52):
        table.new_deal(number)
        table.board.act()
    assert len(kept()) == 52


def test_the_lab_keeps_its_game_through_a_refused_mix_and_offers_it_after_another():
    lab = cards.rules_lab()
    play_on(lab.table, "3>4")
    for packs in "12":
        control(lab, "Packs").value = packs
    assert len(lab.table.game.history) == 1
    control(lab, "Start from").value = "klondike"
    play_on(lab.table, "deal")
    tomorrow = cards.rules_lab()
    control(tomorrow, "Carry on").click()
    assert (tomorrow.note.text, control(tomorrow, "Packs").value) == ("This is Klondike.", "1")
    control(tomorrow, "Start from").value = "cisco"
    control(tomorrow, "Carry on").click()
    assert list(map(str, tomorrow.table.game.history)) == ["3>4"]


def test_a_menu_of_variants_follows_the_game_that_is_taken_up():
    choices = {"Usual": {}, "Timed": {"minutes": 20}, "Four": {"rotations": 4}}
    menu = cards.variants("crescent", choices, 7)
    menu.menu.value = "Timed"
    play_on(menu.table, "rotate")
    menu.menu.value = "Usual"
    assert (menu.table.controller.limits.minutes, len(menu.table.game.history)) == (20, 1)
    assert note(menu.table).startswith("That is for the next game.")
    menu.menu.value = "Four"
    assert menu.table.game.state == cards.deal("crescent", 7, rotations=4)
    play_on(menu.table, "rotate")
    tomorrow = cards.variants("crescent", choices, 7)
    control(tomorrow, "Carry on").click()
    assert (tomorrow.menu.value, len(tomorrow.table.game.history)) == ("Four", 1)


def test_a_typed_table_keeps_its_game_through_a_slip():
    typed = cards.typed(str(cards.deal("cisco", 7)))
    play_on(typed.table, "3>4")
    typed.box.value += " 1x"
    control(typed, "Lay them out").click()
    assert "is not a card" in typed.note.text
    assert typed.table.game.history
    typed.box.value = CISCO_ENDING
    control(typed, "Lay them out").click()
    assert typed.table.game.state == cards.parse(CISCO_ENDING)


def ending(deal=0):
    """Four moves from a win. Each `deal` has its cards in other columns, so it is another game."""
    return cards.parse(CISCO_ENDING.replace("\n5:", f"\n{5 + deal}:"))


def win(*detour, hint=False, deal=0):
    table = play_on(cards.play(ending(deal)), *detour)
    press(table.board, *"h" * hint)
    control(table, "Finish").click()
    return table


def test_a_win_says_how_it_compares_and_the_record_adds_up():
    assert note(win("3:2>1")).endswith("That is your first win at Cisco, and without help.")
    assert "beats your best by 1 move. You have won 2 of 2 deals." in note(win(hint=True, deal=1))
    last = win("3:2>1", deal=2)
    assert "Your best is 4." in note(last)
    press(last.board, *"uh")  # a win stays a win
    played(7, "deal")
    assert cards.my_games().records == {"Cisco": Record(4, 3, 2, 4, 3, 3)}
    assert note(win()).endswith("You had won this deal before, and it counts once.")
    assert cards.my_games().records == {"Cisco": Record(4, 3, 2, 4, 3, 3)}


def test_neither_restart_nor_coming_back_refills_hints_or_time(now):
    table = played(7, "3>4", hints=1, minutes=5)
    press(table.board, "h")
    now[0] = 200
    play_on(table, "deal")
    control(table, "Restart").click()
    press(table.board, *"rr")
    tomorrow = cards.play("cisco", 7, hints=1, minutes=5)
    control(tomorrow, "Carry on").click()
    for each in (table, tomorrow):
        assert (each.controller.hints_left, each.controller.seconds_left) == (0, 100)
    play_on(tomorrow, "deal")  # which starts the clock again
    now[0] = 300
    play_on(tomorrow, "deal")
    assert control(tomorrow, "Review")
    assert [game.result for game in kept_games()] == ["out of time"]


def test_my_games_opens_deletes_and_puts_back():
    play_on(cards.play(cards.Recipe("<i>Mine", columns=9), 1), "deal")
    table = played(7, "3>4")
    games = cards.my_games()
    assert "<i>" not in "".join(str(getattr(w, "value", "")) for w in games._list._owned)
    control(games, "Delete").click()
    assert kept() == ["deal"]
    control(games, "Put it back").click()
    control(games, "Open").click()
    assert games.table.game.states == table.game.states


def test_a_damaged_game_is_set_aside_and_named(data_folder):
    played(7, "3>4")
    damaged = next(data_folder.glob("deals/*")) / "damaged.json"
    damaged.write_text("{")
    assert control(cards.play("cisco", 7), "Carry on")
    assert "damaged.json" in cards.my_games()._list.note.text
    assert [path.read_text() for path in damaged.parent.glob("damaged.json*")] == ["{"]


def test_a_folder_that_cannot_be_written_never_stops_play(data_folder):
    data_folder.write_text("a file where the folder should be")
    table = played(7, "3>4")
    for _ in range(2):
        assert note(table).endswith(f"kept: {data_folder} is a file, where a folder is needed.")
        play_on(table, "deal")
    tour = cards.walkthrough("cisco")
    control(tour, "Next").click()
    assert tour.index == 1
    data_folder.unlink()
    assert "kept" not in note(play_on(table, "deal"))
    assert kept() == ["3>4 deal deal deal"]


def test_a_folder_that_is_removed_is_made_again(data_folder):
    table = played(7, "3>4")
    shutil.rmtree(data_folder)
    play_on(table, "deal")
    assert kept() == ["3>4 deal"]


def test_the_data_folder_may_start_with_a_tilde(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("CARDS_DATA_DIR", "~/mine")
    played(7, "3>4")
    assert len(list(tmp_path.glob("mine/deals/*/*.json"))) == 1


def test_a_data_folder_from_the_first_release_opens_whole(data_folder):
    shutil.copytree(RELEASED, data_folder)
    games = cards.my_games()
    assert len(games.games) == 5
    assert all(len(game.load().history) == len(game.moves) for game in games.games)
    assert games.records["Criss Cross"].won == 1
    table = cards.play("cisco", 7)
    control(table, "Carry on").click()
    play_on(table, "deal")
    assert "3>4 3>F deal deal" in kept()
    assert len(kept()) == 5
    tour = cards.walkthrough("cisco")
    control(tour, "Carry on at step 30").click()
    assert (tour.index, tour.done) == (29, {"try-pack-a-card"})


def test_the_furthest_place_stays_on_offer(data_folder):
    tour = cards.walkthrough("cisco")
    control(tour, "Step").value = 7
    click_move(tour.board, "5>1")
    (data_folder / "walkthroughs" / "cisco" / "damaged.json").write_text("[1]")
    for _ in range(2):
        tomorrow = cards.walkthrough("cisco")
        assert (tomorrow.index, tomorrow.done) == (0, {tour.step.id})
        control(tomorrow, "Next").click()
    control(tomorrow, "Carry on at step 8").click()
    assert tomorrow.index == 7
    assert len(os.listdir(data_folder / "walkthroughs" / "cisco")) == 2


def test_a_walkthroughs_whole_game_outlasts_a_step_back_and_a_new_kernel():
    tour = cards.walkthrough("cisco")
    control(tour, "Step").value = len(tour.steps) - 1
    play_on(tour, "deal")
    control(tour, "Back").click()
    control(tour, "Next").click()
    play_on(tour, "deal")
    tomorrow = cards.walkthrough("cisco")
    control(tomorrow, f"Carry on at step {len(tour.steps)}").click()
    assert len(tomorrow.game.history) == 2
    assert kept() == ["deal deal"]


def test_four_colours_reach_every_board_today_and_tomorrow():
    table, tour = cards.play("cisco", 7), cards.walkthrough("crescent")
    control(table, "Options").click()
    control(table, "Four-colour pack").value = True
    assert tour.board.stage.surface.scene.four_colour
    assert cards.play("criss-cross", 1).board.appearance["four_colour"]
    assert not cards.play("criss-cross", 1, four_colour=False).board.appearance["four_colour"]


@pytest.fixture
def saving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = played(7, "3>4")
    control(table, "Save / Open").click()
    control(table, "Save").click()
    return table


def test_the_name_follows_the_game(saving):
    saving.new_deal(8)
    for _ in range(2):
        control(saving, "Save").click()
    assert [cards.Game.load(f"cisco-{n}.json").state.number for n in (7, 8)] == [7, 8]


def test_replacing_takes_an_answer_which_lapses_with_a_move(saving):
    play_on(saving, "deal")
    for _ in range(2):
        control(saving, "Save").click()
    answer = control(saving, "Replace it")
    play_on(saving, "deal")
    assert not control(saving, "Replace it")
    answer.click()
    assert len(cards.Game.load("cisco-7.json").history) == 1
    control(saving, "Save").click()
    answer.click()
    assert len(cards.Game.load("cisco-7.json").history) == 3


@pytest.mark.parametrize("name", ["7-cousins.ipynb", "a&b.json"])
def test_only_a_saved_game_can_be_replaced(saving, name):
    Path(name).write_text('{"cells": []}')
    enter(saving, "Save as", name)
    assert "is not a saved game" in note(saving)
    assert "a&b" not in saving.board.note.value
    assert not control(saving, "Replace it")
    assert Path(name).read_text() == '{"cells": []}'


def test_open_lists_what_is_there_and_names_what_is_not(saving):
    Path("other.json").write_text("{}")
    table = cards.play("crescent", 1)
    control(table, "Save / Open").click()
    assert control(table, "Saved here").options == ("cisco-7.json",)
    enter(table, "File to open", "cisco-9")
    assert note(table) == "Not opened. There is no file cisco-9.json."
    enter(table, "File to open", "cisco-7")
    assert table.game.states == saving.game.states
    play_on(table, "deal")
    assert kept() == ["3>4 deal"]
