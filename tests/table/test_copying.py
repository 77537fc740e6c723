"""Copying a real table: slips, corrections, and coming back."""

import json
import shutil
from pathlib import Path

import pytest

import cards
from cards.core.text.positions import read_cards
from cards.table.copying import DRAFTS
from tests.support import click_move, control, enter, wander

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


def seen(real):
    """What a reader can see of a real table: the cards of each place, and the numbers."""
    if real.name == "cisco":
        return {str(n): real.face_up(n) for n in range(1, 11)} | {"foundations": real.tops}, {}
    if real.name == "crescent":
        places = {str(n): pile for n, pile in enumerate(real.piles, 1)}
        places |= {w: [real.foundation(w, suit)[-1] for suit in "CDHS"] for w in ("up", "down")}
        return places, {"Rotations left": real.rotations}
    numbers = {"In the stock": len(real.stock), "Phase": real.phase}
    places = {cell: [card] for cell, card in real.grid.items()}
    return places, numbers | {"Gone this round": len(real.waste)}


def fill_in(draft, real):
    """Enter a position, answering only the questions that are asked."""
    places, numbers = seen(real)
    for place, held in places.items():
        draft.choose(place)
        if place in draft.down:
            draft.set_down(real.face_down[int(place) - 1])
        draft.add(held)
    for title, number in numbers.items():
        if title in draft.questions():
            draft.set_number(title, number)
    return draft


def to_the_last_round():
    """The positions of a won game of Criss Cross, since random play seldom empties the stock."""
    game = cards.Game(cards.deal("criss-cross", 5))
    for move in cards.solve(game.state, nodes=200_000).moves:
        game.step(move)
    assert game.state.status == "won"
    return game.states


def assert_is_copied(real):
    copy = fill_in(DRAFTS[real.name](), real).finish()
    assert seen(copy) == seen(real) and len(copy.cards_out()) == len(real.cards_out())
    assert (copy.legal_moves(), copy.status) == (real.legal_moves(), real.status)
    assert real.name != "cisco" or copy == real.visible()


@pytest.mark.parametrize(
    ("name", "deals", "every"), [("cisco", 8, 11), ("crescent", 8, 17), ("criss-cross", 12, 1)]
)
def test_every_position_of_random_play_is_accepted(name, deals, every):
    for deal in range(deals):
        for real in wander(cards.deal(name, deal), 120, deal).states[::-every]:
            if not getattr(real, "is_open", False):
                assert_is_copied(real)


def test_the_last_round_of_criss_cross_is_accepted_and_asks_what_has_gone():
    closed = [state for state in to_the_last_round() if not state.is_open]
    for real in closed:
        assert_is_copied(real)
    real = next(state for state in closed if not state.stock and 0 < len(state.grid) < 20)
    entry = cards.enter("criss-cross")
    for cell, card in real.grid.items():
        entry.choose(cell)
        entry.pick(card)
    assert not control(entry, "Gone this round")
    control(entry, "In the stock").value = 0
    control(entry, "Play").click()
    assert "How many cards have gone this round?" in entry.note.text and not entry.table
    control(entry, "Gone this round").value = len(real.waste)
    control(entry, "Play").click()
    assert entry.table.game.state.legal_moves() == real.legal_moves()


ROWS = "8D 2C 2D 5C 6D / JC 3H 7S AS / TC AH 4S KH 4H / 6H 7D AC 9C AD / 2S 4D 8S TD"


def grid(rows, stock, phase=1):
    entry = cards.enter("criss-cross")
    for y, row in enumerate(rows.split("/"), 1):
        for x, card in zip("abcde", read_cards(row), strict=False):
            entry.choose(f"{x}{y}")
            entry.pick(card)
    control(entry, "In the stock").value = stock
    control(entry, "Phase").value = phase
    return entry


def test_the_cards_gone_this_round_are_worked_out():
    entry = grid(ROWS, 9)
    assert "9 cards in stock and 2 gone this round" in entry.note.text
    control(entry, "Play").click()
    assert list(map(str, entry.table.game.state.legal_moves())) == ["transpose"]


@pytest.mark.parametrize(
    ("rows", "stock", "phase", "words"),
    [
        (ROWS, 10, 1, "cannot have 10 cards"),
        (ROWS, 0, 1, "an even number of cards, not 23"),
        (ROWS + " QS", 9, 1, "an odd number of cards, not 24"),
        (ROWS, 1, 1, "cannot hold a partner"),
        ("AS 2S", 0, 1, "cannot hold a partner"),
        (ROWS.replace("AS", "AS QH") + " QS", 9, 2, "only after a pair has gone"),
        ("/ AS AH", 0, 1, "from 2 to 22"),
    ],
)
def test_a_grid_that_no_game_reaches_is_refused(rows, stock, phase, words):
    entry = grid(rows, stock, phase)
    control(entry, "Play").click()
    assert words in entry.note.text and not entry.table


def test_cisco_says_whether_cards_are_too_many_or_too_few():
    entry = copied(TOPS + " KD")
    assert "1 card too many with 5 deals left, or 9 cards too few with 4" in entry.note.text
    for deals, words in ((4, "9 cards too few with 4 deals"), (5, "1 card too many with 5 deals")):
        control(entry, "Deals left").value = deals
        assert entry.note.text.endswith(f"The table has {words} left.")
    press_card(entry, "10")
    control(entry, "Remove card").click()
    assert entry.draft.finish() == REAL.visible()


@pytest.mark.parametrize(
    ("down", "typed", "words"),
    [
        (3, "", "Column 3 has 3 face down, but is dealt only 2"),
        (1, "", "The table has 1 card too few with 5 deals left."),
        (1, "KD", "K♦ does not fit"),
    ],
)
def test_columns_that_no_game_reaches_are_refused(down, typed, words):
    draft = fill_in(DRAFTS["cisco"](), REAL)
    draft.choose("3")
    draft.set_down(down)
    draft.add(read_cards(typed))
    with pytest.raises(cards.ParseError, match=words):
        draft.finish()


def test_a_crescent_pile_grows_only_by_neighbours():
    draft = fill_in(DRAFTS["crescent"](), real := cards.deal("crescent", 7))
    draft.choose("2", 0)
    draft.remove()
    assert draft.problem() == f"Still missing: {real.piles[1][0].label}."
    draft.choose("1")
    draft.add(real.piles[1][:1])
    assert draft.problem().startswith("Pile 1 cannot have grown")


def test_a_crescent_variant_with_more_rotations_is_asked_about_and_accepted():
    asked = 0
    for deal in range(8):
        real = wander(cards.deal("crescent", deal, rotations=5), 120, deal).state
        draft = fill_in(DRAFTS["crescent"](), real)
        assert ("Rotations in all" in draft.questions()) == bool(draft.problem())
        asked += bool(draft.problem())
        draft.set_number("Rotations in all", 5)
        assert draft.finish() == real
    assert asked


def test_ciscos_empty_table_shows_five_deals():
    assert DRAFTS["cisco"]().preview().deals_left == 5


def press_at(entry, x, y):
    width = entry._view.width
    entry.stage.receive({"event": "press", "x": x / width, "y": y / width})


def press_card(entry, stack, at=None):
    top = entry._view.stacks[stack].top
    press_at(entry, *entry._view.showing(top if at is None else top._replace(at=at)).centre)


def test_a_wrong_card_is_replaced_and_the_deal_goes_on():
    entry = copied("3c kd " + TOPS[6:14])
    press_card(entry, "2")
    enter(entry, "Or type", TOPS[3:5] + TOPS[14:])
    assert entry.draft.finish() == REAL.visible()


def test_a_column_is_added_to_from_below_or_by_a_second_press():
    entry = copied(TOPS)
    press_card(entry, "1")
    press_card(entry, "1")
    enter(entry, "Or type", "kd")
    press_at(entry, entry._view.area("2").centre[0], entry._view.height - 20)
    enter(entry, "Or type", "ks")
    assert [entry.draft.cards[column][1:] for column in "12"] == [["KD"], ["KS"]]


def test_a_foundations_top_card_is_replaced():
    entry = cards.enter("cisco")
    entry.choose("foundations")
    enter(entry, "Or type", "2c 5c")
    press_card(entry, "FC0")
    enter(entry, "Or type", "4c")
    assert entry.draft.position().tops == ("4C", "2C")


def test_two_cards_in_each_others_places_are_put_right():
    real = cards.deal("crescent", 7)
    one, other, *rest = map(list, real.piles)
    one[2], other[4] = other[4], one[2]
    entry = copied(" ".join(card for pile in (one, other, *rest) for card in pile), "crescent")
    press_card(entry, "1", 2)
    assert not control(entry, other[4].label).disabled
    entry.pick(other[4])
    assert f"too many of {other[4].label}" in entry.note.text
    press_card(entry, "2", 4)
    entry.pick(one[2])
    assert entry.draft.finish() == real


@pytest.mark.parametrize("name", DRAFTS)
def test_a_copy_stored_by_an_earlier_release_opens(name, data_folder):
    stored = Path(__file__).parents[1] / "data" / "copies"
    shutil.copytree(stored, data_folder / "copies")
    entry = cards.enter(name)
    control(entry, "Carry on").click()
    assert entry.draft.cards == json.loads((stored / f"{name}.json").read_text())["cards"]
    control(entry, "Play").click()
    assert entry.table.game.state.status == "playing"
