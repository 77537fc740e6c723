"""Drags, double-clicks, and tables for a phone or a low window."""

import pytest

import cards
from cards.table.layouts import lay_out
from cards.table.view.layout import Viewport
from cards.table.view.scene import RANK_H, Sprite
from tests.support import MAIN, centre, click, control, drag, wander

CARDS = ("9S", "TH", "6C", "7D", "KD", "2S", "2S", "2C", "2C", "4C")  # only 9♠ and 6♣ can move


def history(table):
    return " ".join(map(str, table.game.history))


def test_a_drag_moves_the_card_that_was_dragged_whatever_is_in_hand():
    table = cards.play(cards.sketch("game: cisco\n1: 3C\n2: 4H\n3: 5S"))
    click(table.board, "1")  # 3♣ could go on 4♥
    drag(table.board, centre(table.board, "2"), centre(table.board, "3"))
    assert history(table) == "2>3"


@pytest.mark.parametrize(
    ("across", "down", "made"), [(0, 12, "3>4"), (0, 200, "3>4"), (400, 200, "")]
)
def test_a_whole_column_takes_a_drop_or_says_why_not(across, down, made):
    table = cards.play("cisco", 7)
    board, target = table.board, table.board.card_layout.area("4")
    drag(board, centre(board, "3"), (target.centre[0] + across, target.y + target.h + down))
    assert (history(table), board.hand.held) == (made, None)
    assert made or board.note.text.startswith("Packing. 10♦ cannot go on 3♠")


def test_a_card_dropped_on_no_column_goes_back():
    board = cards.play("cisco", 7).board
    drag(board, centre(board, "3"), (1, 1))
    assert board.note.text == "10♦ is back in its place."


def test_an_empty_column_takes_a_drop_below_its_slot():
    table = cards.play(cards.sketch("game: cisco\n1: 5H KS"))
    slot = table.board.card_layout.area("7")
    drag(table.board, centre(table.board, "1"), (slot.centre[0], slot.y + slot.h + 40))
    assert history(table) == "1>7"


def test_a_dragged_packet_leaves_its_column_and_settles_from_where_it_was_dropped(monkeypatch):
    board, shown = cards.play(cards.sketch("game: cisco\n1: 5H 9S 2D\n6: TH")).board, []

    def faces(shapes):
        return {shape.face: shape for shape in shapes if isinstance(shape, Sprite)}

    def show(scene, frames, lifted):
        shown.append((faces(scene.shapes), [*map(faces, frames)], [*faces(lifted)]))

    monkeypatch.setattr(board.stage.surface, "show", show)
    end = board.card_layout.area("6").centre[0] + 20, 400
    drag(board, centre(board, "1", 1), end)
    (table, _, lifted), (settled, frames, left) = shown[1:3]
    assert (lifted, left) == (["9S", "2D"], []) and "5H" in table and "9S" not in table
    assert 0 < frames[0]["9S"].x - settled["9S"].x <= 20 and frames[0]["9S"].y > 300


@pytest.mark.parametrize(
    ("first", "second", "held", "words"),
    [
        ("1", "3", "3", "6♣ can go to column 4."),
        ("5", "3", "3", "6♣ can go to column 4."),
        ("5", "2", "2", "K♦ cannot go on 10♥"),
        ("1", "4", None, "Packing. 9♠ cannot go on 7♦"),
    ],
)
def test_a_click_on_another_card_changes_the_one_in_hand(first, second, held, words):
    columns = "".join(
        f"{n}: 4D {card}\n" if n < 3 else f"{n}: {card}\n" for n, card in enumerate(CARDS, 1)
    )
    board = cards.play(cards.sketch(f"game: cisco\n{columns}")).board
    click(board, first)
    click(board, second)
    assert (board.hand.held and board.hand.held.stack) == held
    assert board.note.text.startswith(words)


@pytest.mark.parametrize(("column", "made", "words"), [("1", "1>2", ""), ("3", "", "Which?")])
def test_a_double_click_makes_the_only_move_or_shows_the_choices(column, made, words):
    table = cards.play(cards.sketch("game: cisco\n1: 9S\n2: TH\n3: AC\n4: 2D"))
    for double in (False, True):
        click(table.board, column, double=double)
    assert (history(table), table.board.note.text.startswith(words)) == (made, True)


def test_cards_grow_back_when_a_long_column_shortens():
    run = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC"
    table = cards.play(cards.sketch(f"game: cisco\n1: {run} AD KD {run}"))
    assert table.board.card_layout.height > 600
    table.game.step("1:12>2")
    assert table.board.card_layout.height == 520


def test_a_card_dropped_squarely_on_the_wrong_column_is_refused():
    table = cards.play("cisco", 7)
    drag(table.board, centre(table.board, "3"), centre(table.board, "5"))
    assert "10♦ cannot go on 7♦" in table.board.note.text


@pytest.mark.parametrize(("name", "slot"), [("cisco", "stock"), ("crescent", "rotate")])
def test_a_double_click_spends_one_deal(name, slot):
    table = cards.play(name, 7)
    for double in (False, True, True):
        click(table.board, slot, double=double)
    assert len(table.game.history) == 1


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("game: cisco\n1: AD", "FS6"),
        ("game: crescent\nrotations: 0\nup: AC 9D AH AS\ndown: KC KD KH KS\n1: TD", "upS"),
    ],
)
def test_a_card_on_another_suits_foundation_is_refused(text, wrong):
    table = cards.play(cards.sketch(text))
    click(table.board, "1")
    click(table.board, wrong)
    assert table.board.note.text.endswith("that foundation is for spades.")
    assert not table.game.history


def test_leaving_the_box_plays_no_typed_move():
    table = cards.play("cisco", 7)
    control(table, "Keys & text").click()
    control(table, "Type a move").value = "deal"
    assert not table.game.history
    control(table, "Move").click()
    assert history(table) == "deal"


@pytest.mark.parametrize("name", [*MAIN, *list(cards.FAMILY)[1:]])
def test_on_a_phone_ranks_are_ten_pixels_high_and_no_card_is_off_the_table(name):
    view = lay_out(wander(cards.deal(name, 1), 80).state, Viewport(440, narrow=True))
    zoom = 300 / view.width  # what JupyterLab leaves of 390 pixels
    for stack in view.stacks.values():
        assert RANK_H * stack.scale * zoom >= 10
        x, y, w, h = view.area(stack.name)
        assert 0 <= x <= view.width - w and 0 <= y <= view.height - h


def test_columns_close_up_and_only_then_does_the_table_grow():
    def table(length):
        state = cards.sketch(f"game: cisco\n1: {' '.join(cards.deal('cisco', 1).stock[:length])}")
        view = lay_out(state, Viewport(max_height=520))
        return view.height, round(view.width / view.height, 2)

    assert table(1) == table(14) == (520, 1.69)
    assert table(24) == (720, 1.69)  # the same shape, to be shown in the same space


def test_marks_follow_the_cards_to_a_phones_layout():
    table = cards.play("cisco", 7)
    table.hint()
    table.board.stage.receive(
        {"event": "shown", "narrow": True, "width": 390, "height": 600, "full": False}
    )
    assert table.board.marks
    assert all(mark.bounds.x < table.board.card_layout.width < 500 for mark in table.board.marks)
