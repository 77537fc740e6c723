"""Copying a real table: slips, corrections, and coming back."""

import cards
from tests.support import click_move, control, enter

REAL = cards.deal("cisco", 7)
TOPS = " ".join(column[-1] for column in REAL.columns)


def copied(typed, name="cisco"):
    entry = cards.enter(name)
    enter(entry, "Or type", typed)
    return entry


def test_a_copy_and_then_its_game_are_there_tomorrow():
    first, tomorrow = copied(TOPS[:14]), cards.enter("cisco")
    control(tomorrow, "Carry on").click()
    assert tomorrow.draft.record() == first.draft.record()
    enter(tomorrow, "Or type", TOPS[14:])
    control(tomorrow, "Play").click()
    click_move(tomorrow.table.board, "7>4")
    later = cards.enter("cisco")
    control(later, "Carry on").click()
    assert later.table.game.states == tomorrow.table.game.states


def test_picking_moves_on_again_after_a_correction():
    entry = copied("as 2s 3s 4s 5s 6s 7s", "criss-cross")
    entry.choose("a2")
    enter(entry, "Or type", "2h")
    entry.choose("b3")
    enter(entry, "Or type", "8s 9s 10s js")
    assert entry.draft.used().total() == 11

    entry = copied(TOPS[:8])
    entry.choose("2")
    control(entry, "Clear this place").click()
    enter(entry, "Or type", TOPS[3:5])
    entry.choose("4")
    enter(entry, "Or type", TOPS[8:])
    assert entry.draft.finish() == REAL.visible()


def test_a_correction_keeps_the_moves_that_still_fit():
    entry = copied(TOPS.replace("3C", "4C", 1))
    control(entry, "Play").click()
    entry.table.board.attempt(lambda: "3>4 =AH 3>F")
    for place, card, made in (("1", "3c", 3), ("4", "9d", 0)):
        control(entry, "Back to copying").click()
        entry.choose(place)
        control(entry, "Clear this place").click()
        enter(entry, "Or type", card)
        control(entry, "Play").click()
        assert len(entry.table.game.history) == made
    assert entry.table.board.note.text.startswith("That leaves out your last 3 steps.")


def test_undo_takes_back_a_number():
    entry = copied("3c")
    control(entry, "Face down").value = 5
    control(entry, "Undo").click()
    assert (control(entry, "Face down").value, entry.draft.used()) == (1, {"3C": 1})


def test_a_kept_copy_that_makes_no_sense_is_refused(data_folder):
    copied("3c")
    path = data_folder / "copies" / "cisco.json"
    path.write_text(path.read_text().replace("3C", "3X"))
    entry = cards.enter("cisco")
    control(entry, "Carry on").click()
    assert "damaged" in entry.note.text and not entry.draft.used()
