"""Looking changes nothing; and no store loses anything to damage or to another kernel."""

import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import cards
from cards.lessons.progress import Progress
from cards.table.storage.game_store import kept_games, path_of
from cards.table.storage.games import Limits
from cards.table.storage.preferences import keep_mix, kept_mixes, prefer, preferences
from cards.table.storage.records import Record
from tests import STORED
from tests.support import CISCO_ENDING, click_move, control, enter, parts, press
from tests.table.test_keeping import kept, note, play_on, played, win

SEVEN = ("3>4", "3>F", *["deal"] * 5)


def files(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime) for path in folder.rglob("*.json")}


def open_game(table, nth=0):
    control(table, "My games").click()
    [part for part in parts(table) if getattr(part, "description", "") == "Open"][nth].click()


def lose(number=5):
    table = cards.play("criss-cross", number, animate=False)
    while table.game.status == "playing":
        table.board.attempt(lambda: table.game.state.legal_moves()[-1])
    return table


@pytest.mark.parametrize("how", ["pasted", "opened"])
def test_undo_on_a_copy_leaves_the_game_whole_and_a_new_move_branches(how):
    first, other = played(7, *SEVEN), cards.play("cisco", 8)
    before = kept(), kept_games()[0].when, cards.my_games().records
    other.copy_drawer.open(first.game.code) if how == "pasted" else open_game(other)
    press(other.board, *"uuuuuu")
    assert (kept(), kept_games()[0].when, cards.my_games().records) == before
    play_on(other, "deal")
    assert kept() == [" ".join(SEVEN) + " / 3>4 deal"]


def test_reviewing_an_old_loss_changes_no_attempt():
    win(), lose(), win("3:2>1", deal=1), played(7, "deal")
    before, table = [game.attempts for game in kept_games()], cards.play("cisco", 7, light=True)
    open_game(table, 2)
    assert note(table).startswith("Opened. Criss Cross, deal 5")
    control(table, "Review").click()
    control(table, "Try again from here").click()
    assert [game.attempts for game in kept_games()] == before
    assert [game.helped for game in kept_games()] == [False, False, True, False]
    assert control(cards.play("cisco", 7), "Carry on")


def test_someone_elses_win_is_not_in_the_record():
    theirs = cards.Game(cards.parse(CISCO_ENDING))
    theirs.step_all(cards.finishing_moves(theirs.state))
    table = cards.play("cisco", 7)
    table.copy_drawer.open(theirs.code)
    press(table.board, *"ur")
    assert (note(table).split(".")[0], kept()) == ("Game won", [])
    press(table.board, "u")
    control(table, "Finish").click()
    assert "not in your record" in note(table)
    assert (len(kept()), cards.my_games().records) == (1, {})
    control(table, "Restart").click()
    control(table, "Finish").click()
    assert cards.my_games().records == {"Cisco": Record(1, 1, 0, 4, 1, 0)}


def test_a_deleted_game_is_gone_until_a_new_move():
    table = played(7, "3>4", "deal")
    control(table, "My games").click()
    control(table, "Delete").click()
    press(table.board, *"urh")
    assert kept() == []
    play_on(table, "deal")
    control(table._games, "Put it back").click()
    assert kept() == ["3>4 deal deal"]
    assert cards.my_games().records["Cisco"].played == 1


def test_limits_and_the_clock_are_kept_with_the_game(now):
    table = cards.play("cisco", 7)
    control(table, "Options").click()
    control(table, "Time").value, control(table, "Hints").value = 5, 3
    play_on(table, "3>4")
    now[0] = 100
    play_on(table, "deal").hint()
    now[0] = 9999
    tomorrow = cards.play("cisco", 7)
    control(tomorrow, "Carry on").click()
    assert control(tomorrow, "Hint (2 left)")
    assert ">3:20</time> left" in tomorrow.controls.status.value
    control(tomorrow, "New deal").click()
    assert tomorrow.controller.limits == Limits()


def test_a_longer_limit_is_for_the_next_game(now):
    table = played(7, "3>4", minutes=5)
    now[0] = 301
    play_on(table, "deal")
    control(table, "Options").click()
    control(table, "Time").value = 10
    assert note(table).startswith("That is for the next game.")
    assert len(play_on(table, "deal").game.history) == 1
    control(table, "Restart").click()
    play_on(table, "deal")
    found = [(attempt.end.result, attempt.limits) for attempt in kept_games()[0].attempts]
    assert found == [("out of time", Limits(5)), ("playing", Limits(10))]


def test_a_win_gives_its_time_less_long_pauses_and_offers_the_next_deal(now):
    table = play_on(cards.play(cards.parse(CISCO_ENDING)), "3>F")
    now[0] = 7
    play_on(table, "5>F")
    now[0] = 86_400
    control(table, "Finish").click()
    assert note(table).startswith("You won! It came out in 4 moves and 5:07.")
    control(table, "Next deal").click()
    assert table.game.opening.number and not control(table, "Next deal")


def test_restart_and_go_say_what_they_did():
    table = played(7, "3>4")
    enter(table, "Deal no.", "7")
    assert note(table).startswith("This is deal 7 already.") and table.game.history
    control(table, "Restart").click()
    assert note(table).startswith("Your game is kept")


def test_my_games_is_filtered_and_follows_play():
    win(), lose()
    for number in range(11):
        table = played(number, "deal")
    control(table, "My games").click()

    def listed():
        return [(game.title, game.result) for game in table._games._page]

    play_on(table, "deal")
    assert (len(listed()), table._games._page[0].moves) == (10, ("deal", "deal"))
    control(table, "Result").value = "won"
    assert listed() == [("Cisco", "won")]
    control(table, "Game").value = "Criss Cross"
    assert listed() == []
    control(table, "Result").value = "lost"
    assert listed() == [("Criss Cross", "lost")]


@pytest.mark.parametrize("rule", [lambda self, move: 1 / 0, lambda self, move: False])
def test_a_game_whose_rules_were_edited_is_passed_over(rule):
    def define(allows):
        class Edited(cards.Patience):
            piles = cards.Piles(4, at=(0, 0), cards=13)

            @cards.carry(piles, to=piles)
            def moving(self, move):
                """Whatever the test says."""
                return allows(self, move)

            def won(self):
                """Never."""
                return False

        return Edited

    play_on(cards.play(define(lambda self, move: True), 1), "1>2")
    define(rule)
    table = played(7, "deal")
    open_game(table, 1)
    assert note(table).startswith("Not opened:")
    assert not control(cards.play(define(lambda self, move: move.card.rank > 13), 1), "Carry on")


def test_one_bad_entry_never_stops_a_list(data_folder):
    played(7, "3>4"), played(8, "deal")
    bad = path_of(kept_games()[0])
    bad.write_text(json.dumps(json.loads(bad.read_text()) | {"lines": [[0, ["3>4"]]]}))
    games = cards.my_games()
    assert (len(games.games), bad.name in games._list.note.text) == (1, True)
    assert [path.name.startswith(bad.name) for path in data_folder.rglob("*.damaged")] == [True]
    (data_folder / "practice").mkdir()
    tries = [["a", "dig", True], 7, ["b"], ["c", "dig", True]]
    (data_folder / "practice" / "cisco.json").write_text(json.dumps({"version": 1, "tries": tries}))
    assert Progress("cisco").solved() == {"a", "c"}


def walk():
    control(cards.walkthrough("cisco"), "Next").click()


def copy_a_card():
    control(cards.enter("cisco"), "7♠").click()


STORES = {
    "mixes.json": lambda: keep_mix("Mine", {"packs": 1}),
    "preferences.json": lambda: prefer("animate", False),
    "practice/cisco.json": lambda: Progress("cisco").add(cards.puzzles("cisco").rows[0], True),
    "walkthroughs/cisco/bookmark.json": walk,
    "copies/cisco.json": copy_a_card,
}


@pytest.mark.parametrize("name", STORES)
def test_a_damaged_file_is_set_aside_and_named_and_a_newer_one_is_left(data_folder, name):
    path, table = data_folder / name, cards.play("cisco", 7)
    STORES[name]()
    whole = path.read_bytes()
    path.write_bytes(whole[:-1])
    STORES[name]()
    (aside,) = data_folder.rglob("*.damaged")
    assert (aside.read_bytes(), path.read_bytes()) == (whole[:-1], whole)
    table.board.stage.receive({"event": "shown"})
    assert aside.name in cards.my_games()._list.note.text

    path.write_text(newer := '{"version": 2}')
    if name == "mixes.json":
        with pytest.raises(OSError, match="newer release"):
            STORES[name]()
    else:
        STORES[name]()
    assert path.read_text() == newer


def test_the_lab_says_that_its_mixes_were_damaged(data_folder):
    lab = cards.rules_lab()
    enter(lab, "Name this mix", "One")
    (data_folder / "mixes.json").write_text("{")
    enter(lab, "Name this mix", "Two")
    assert lab.note.text.startswith("A file was damaged.") and "mixes.json." in lab.note.text


def practise_and_mix(who):
    progress = Progress("cisco")
    for at, row in enumerate(cards.puzzles("cisco").rows[:40]):
        progress.add(row, True)
        keep_mix(f"{who} {at}", {})


def test_two_kernels_lose_none_of_each_others_updates():
    with ProcessPoolExecutor(2, get_context("spawn")) as kernels:
        list(kernels.map(practise_and_mix, "ab"))
    assert (len(Progress("cisco").tries()), len(kept_mixes())) == (80, 80)


def test_a_data_folder_from_the_second_release_opens_whole(data_folder):
    shutil.copytree(STORED / "kept-0.2", data_folder)
    games, table, before = cards.my_games(), cards.play("yukon", 1), files(data_folder)
    assert games.records["Criss Cross"].won == games.records["Criss Cross"].unaided == 1
    endings = []
    for game in games.games:
        table.resume(game)
        assert tuple(map(str, table.game.history)) == game.moves
        endings.append(table.controller.result)
    assert sorted(endings) == ["lost", "out of time", "playing", "playing", "playing", "won"]
    assert (list(kept_mixes()), preferences()["four_colour"]) == (["Lakeside"], True)
    assert control(cards.walkthrough("cisco"), "Carry on at step 8")
    assert files(data_folder) == before
    table = cards.play("cisco", 7, hints=3)
    control(table, "Carry on").click()
    (attempt,) = play_on(table, "deal").controller.kept.attempts
    assert (attempt.hints, attempt.limits) == (1, Limits(hints=3))
    assert len(kept()) == 6


def test_a_place_among_the_tips_outlasts_their_new_examples(data_folder):
    folder = data_folder / "walkthroughs" / "67fed758770c"  # as release 0.2 named it
    folder.mkdir(parents=True)
    (folder / "bookmark.json").write_text('{"version": 1, "step": "Choose your King", "done": []}')
    assert control(cards.walkthrough(cards.book.tip_pages("cisco")), "Carry on at step 4")


def test_each_rule_book_keeps_its_own_game_and_a_ruling_keeps_none():
    tour = cards.walkthrough(cards.book.rule_book_page())
    click_move(tour.board, "rotate")
    control(tour, "Wikipedia").click()
    assert not control(tour, "Carry on")
    click_move(tour.board, "rotate")
    tomorrow = cards.walkthrough(cards.book.rule_book_page())
    control(tomorrow, "Carry on").click()
    assert (tomorrow.game.state.options, len(tomorrow.game.history)) == ({}, 1)
    ruling = cards.walkthrough(cards.book.ruling_pages("crescent")[2])
    for move in ruling.step.versions[0].answer():
        click_move(ruling.board, move)
    assert (ruling.game.status, len(kept())) == ("won", 2)
