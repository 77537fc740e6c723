"""Whose game it is, what help and limits it has had, and what the record makes of it."""

import json

import pytest

import cards
from cards.lessons.games import lesson
from cards.table.storage.game_store import kept_games
from cards.table.storage.games import Limits
from tests.support import CISCO_ENDING, click_move, control, enter, press
from tests.table.test_copying import TOPS, copied
from tests.table.test_keeping import kept, play_on, played


def counts():
    return {title: (r.played, r.won) for title, r in cards.my_games().records.items()}


def carried_on(*what, **options):
    table = cards.play(*what, **options)
    control(table, "Carry on").click()
    return table


def test_being_shown_a_win_is_remembered_tomorrow():
    control(play_on(cards.play(cards.parse(CISCO_ENDING)), "3>F"), "Options").click()
    carried_on(cards.parse(CISCO_ENDING)).coach.show_win()
    control(carried_on(cards.parse(CISCO_ENDING)), "Finish").click()
    record = cards.my_games().records["Cisco"]
    assert (record.won, record.unaided) == (1, 0)


def test_repeating_an_undone_move_cuts_nothing():
    table = played(7, "3>4", "3>F", "deal", "deal")
    press(table.board, *"uuuu")
    play_on(table, "3>4", "3>F")
    assert kept() == ["3>4 3>F deal deal"]


def test_a_win_that_is_finished_at_two_tables_counts_once():
    play_on(cards.play(cards.parse(CISCO_ENDING)), "3>F")
    for table in [carried_on(cards.parse(CISCO_ENDING)) for _ in "ab"]:
        control(table, "Finish").click()
    assert counts() == {"Cisco": (1, 1)}


def test_a_watchers_move_is_not_the_readers():
    table = cards.play("cisco", 7)
    table.game.watch(lambda: len(table.game.history) == 1 and table.game.step("deal"))
    play_on(table, "3>4")
    assert (kept(), counts()) == (["3>4 deal"], {"Cisco": (1, 0)})
    assert not table.controller.is_own


def test_a_move_is_kept_and_shown_though_a_watcher_raises():
    table = cards.play("cisco", 7)
    table.game.watch(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.board.attempt(lambda: "3>4")
    assert (kept(), table.board.card_layout.state) == (["3>4"], table.game.state)


def test_a_game_stays_the_readers_own_while_another_step_shows():
    opening = cards.deal("criss-cross", 5)
    tour = cards.walkthrough([cards.Page(title, "Play.", opening, free=True) for title in "AB"])
    while tour.game.status == "playing":
        tour.board.attempt(lambda: tour.game.state.legal_moves()[-1])
    assert tour.game.status == "lost"
    press(tour.board, *"unb")
    assert tour.game.history and tour.board.controller.is_own
    assert not tour.board.controller.helped


def test_a_game_keeps_its_limits_and_a_table_its_own():
    table = played(7, "3>4", "deal", hints=3)
    table.controller.set_limits(Limits())
    control(table, "Restart").click()
    press(table.board, *"rr")
    play_on(table, "deal")
    assert [game.latest.limits for game in kept_games()] == [Limits(hints=3)]
    other = carried_on("cisco", 7, minutes=5)
    other.new_deal(8)
    assert other.controller.limits == Limits(minutes=5)


def test_the_clock_runs_while_any_table_shows_the_game():
    table = played(7, "3>4")
    table.board.stage.receive({"event": "shown"})
    cards.play(table.game).close()
    assert table.controller.clock.is_running
    table.close()
    assert not table.controller.clock.is_running


def test_every_deletion_can_be_put_back():
    played(7, "3>4"), played(8, "deal")
    games = cards.my_games()
    for title in ("Delete", "Delete", "Put it back", "Put it back"):
        control(games, title).click()
    assert kept() == ["3>4", "deal"]


def test_damaged_notes_do_not_make_a_game_count(data_folder):
    (path := data_folder / "games" / "cisco" / "old.json").parent.mkdir(parents=True)
    won = cards.Game(cards.parse(CISCO_ENDING))
    won.step_all(cards.finishing_moves(won.state))
    won.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"notes": {"counts": False}}))
    assert (len(kept()), counts()) == (1, {})


def test_naming_a_mix_renames_the_game_in_play():
    lab = cards.rules_lab()
    play_on(lab.table, "3>4")
    for name in ("One", "Two"):
        enter(lab, "Name this mix", name)
    play_on(lab.table, "deal")
    assert (kept(), counts()) == (["3>4 deal"], {lab.table.game.state.full_title: (1, 0)})
    assert lab.table.game.state.title == "Two"


def test_a_mended_copy_is_the_same_game_and_takes_no_other_games_moves():
    entry = copied(TOPS.replace("3C", "4C", 1))
    for card in ("3c", "4c"):
        control(entry, "Play").click()
        if card == "4c":
            entry.table.new_deal(8)
        click_move(entry.table.board, "deal" if card == "4c" else "7>4")
        control(entry, "Back to copying").click()
        entry.choose("1")
        control(entry, "Clear this place").click()
        enter(entry, "Or type", card)
    control(entry, "Play").click()
    assert (kept(), entry.table.game.history) == (["7>4", "deal"], ())


def test_undo_with_nothing_to_undo_wipes_out_no_copy_and_no_answer():
    copied("3c")
    control(cards.enter("cisco"), "Undo").click()
    assert control(cards.enter("cisco"), "Carry on")
    exercise = next(step for step in lesson("cisco") if isinstance(step, cards.Exercise))
    first, second = (cards.walkthrough([exercise], show_me=False) for _ in "ab")
    click_move(first.board, move := exercise.answer()[0])
    press(second.board, "u")
    assert cards.walkthrough([exercise], show_me=False).answers == [str(move)]
