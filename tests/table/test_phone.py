"""Tables on a phone, upright and sideways, and for either hand."""

import re
from itertools import combinations, product

import pytest

import cards
from cards.table.layouts import lay_out
from cards.table.view.gestures import clicks
from cards.table.view.layout import Spot, Viewport
from cards.table.view.scene import Rect, Sprite, around
from cards.table.view.spreading import spread
from tests.more_games.test_examples import GAMES as CADOGAN
from tests.own_games import EXAMPLES, define
from tests.support import (
    MAIN,
    VARIANTS,
    centre,
    click,
    click_at,
    control,
    drag,
    send,
    swollen_pile,
    tall_column,
    variant_id,
    wander,
)

# What sizing.js reports for the full window, at 390x720 and at 720x390.
UPRIGHT = {"event": "shown", "narrow": True, "width": 390, "height": 568, "full": True}
SIDEWAYS = {"event": "shown", "narrow": True, "width": 544, "height": 390, "full": True}
IN_A_LESSON = {"event": "shown", "narrow": True, "width": 390, "height": 440, "full": False}
either_way_up = pytest.mark.parametrize("room", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
every_game = pytest.mark.parametrize(
    "game", [*VARIANTS, *EXAMPLES], ids=lambda g: g if isinstance(g, str) else variant_id(g)
)


def opening(game):
    return define(game).deal(7) if isinstance(game, str) else cards.deal(game[0], 7, **game[1])


def on_phone(state, room=UPRIGHT):
    table = cards.play(state, animate=False)
    table.board.stage.receive(room)
    return table


def is_on_the_felt(view, name):
    stack = view.stacks[name]
    felt = Rect(0, 0, view.width, view.height).grown(0.5)
    rects = map(stack.rect, range(stack.top.at + 1))
    return not any(felt.distance(x, y) or felt.distance(x + w, y + h) for x, y, w, h in rects)


@every_game
def test_through_a_whole_game_the_felt_fills_its_room_and_no_card_changes_size(game):
    states = wander(opening(game), 150).states[::6]
    for room, left_handed in (UPRIGHT, False), (SIDEWAYS, True):
        viewport = Viewport(left_handed=left_handed).measured(room)
        views = [lay_out(state, viewport) for state in states]
        sizes = {(v.width, v.height, *(s.scale for s in v.stacks.values())) for v in views}
        assert len(sizes) == 1
        assert views[0].height * room["width"] / views[0].width == pytest.approx(
            room["height"], abs=1
        )
        assert all(is_on_the_felt(view, name) for view in views for name in view.stacks)


class Thirteen(cards.Patience):
    foundations = cards.Piles(4, at=(0, 0))
    columns = cards.Piles(13, at=(0, 1), cards=4, fan="down", interchangeable=True)


@pytest.mark.parametrize("name", [*CADOGAN, "Thirteen", "Golf", "Pyramid", "Elevens"])
def test_in_a_lesson_the_piles_take_up_most_of_the_felt(name):
    game = {**CADOGAN, "Thirteen": Thirteen}.get(name) or define(name)
    states = wander(game.deal(7), 60).states[::20]  # since some felt is for piles to grow into
    views = [lay_out(state, Viewport().measured(IN_A_LESSON)) for state in states]
    piles = around(view.area(name) for view in views for name in view.stacks)
    ((width, height),) = {(view.width, view.height) for view in views}
    assert piles.w > 0.6 * width and piles.h > 0.6 * height
    assert all(is_on_the_felt(view, name) for view in views for name in view.stacks)


def test_only_interchangeable_piles_are_wrapped_afresh_and_the_arrow_keys_follow():
    class Fixed(Thirteen):
        columns = cards.Piles(13, at=(0, 1), cards=4, fan="down")

    viewport = Viewport().measured(IN_A_LESSON)
    assert [*map(len, lay_out(Thirteen.deal(), viewport).rows)] == [4, 7, 6]
    assert [*map(len, lay_out(Fixed.deal(), viewport).rows)] == [4, 13]


@every_game
def test_a_left_handed_table_is_another_layout_in_which_no_more_piles_overlap(game):
    def overlapping(view):
        pairs = combinations(sorted(view.stacks), 2)
        return {(a, b) for a, b in pairs if view.area(a).touches(view.area(b).grown(-1))}

    state = wander(opening(game), 20).state
    for viewport in Viewport(), Viewport().measured(UPRIGHT), Viewport().measured(SIDEWAYS):
        right, left = (lay_out(state, viewport._replace(left_handed=x)) for x in (False, True))
        assert overlapping(left) == overlapping(right)
        assert all(is_on_the_felt(left, name) for name in left.stacks)
        for name in {"stock", "rotate"} & set(left.stacks):
            middles = (view.area(name).centre[0] for view in (right, left))
            assert sum(middles) == pytest.approx(left.width, abs=25)


def test_the_option_turns_an_open_table_round_and_keeps_its_columns_in_order():
    table = cards.play("cisco", 7)
    control(table, "Options").click()
    control(table, "Left-handed layout").value = True
    view = table.board.card_layout
    assert view.area("foundations").x < view.area("stock").x
    assert (view.rows[0][-1], view.rows[1]) == ("stock", [str(n) for n in range(1, 11)])
    assert cards.play("crescent", 7).board.card_layout.left_handed


@either_way_up
@pytest.mark.parametrize(
    ("state", "name"), [(tall_column(), "10"), (swollen_pile(), "8")], ids=MAIN[:2]
)
def test_a_long_pile_closes_up_and_every_card_of_it_can_be_hit_when_spread(room, state, name):
    closed = lay_out(state, Viewport().measured(room))
    view, slip = spread(closed, name), 8 * closed.width / room["width"]
    assert is_on_the_felt(closed, name) and is_on_the_felt(view, name)
    assert closed.is_closed_up(Spot(name, 0))
    for spot in view.packet_spots(Spot(name, view.stacks[name].hidden)):
        x, y = view.showing(spot).centre
        slips = product((-slip, slip), repeat=2)
        assert {view.spot_at(x + dx, y + dy) for dx, dy in slips} == {spot}


@either_way_up
@pytest.mark.parametrize("name", MAIN)
def test_taps_that_land_8_pixels_off_centre_make_the_moves_that_were_meant(room, name):
    game = wander(cards.deal(name, 7), 60)
    board = on_phone(game.opening, room).board
    slip = 8 * board.card_layout.width / room["width"]
    for turn, move in enumerate(game.history):
        dx, dy = slip * (-1) ** turn, slip * (-1) ** (turn // 2)
        for spot in clicks(board.card_layout, move):
            for _ in range(1 + board.card_layout.is_closed_up(spot)):
                x, y = board.card_layout.showing(spot).centre
                click_at(board, x + dx, y + dy)
    assert board.game.history == game.history


LONG = "game: cisco\n1: 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC 9S 2D 3D 4D 5D 6D 7D\n5: TH\n6: 6S"


def test_a_touch_spreads_a_closed_column_and_the_felt_closes_it():
    board = on_phone(cards.sketch(LONG), SIDEWAYS).board
    click(board, "1", 3)
    assert (board.card_layout.spread_stack, board.hand.held) == ("1", None)
    click_at(board, *centre(board, "9"))
    assert (board.card_layout.spread_stack, board.hand.held) == ("", None)


def test_a_closed_column_takes_a_card_at_the_first_touch():
    board = on_phone(cards.sketch(LONG), SIDEWAYS).board
    click(board, "6")
    click(board, "1", 3)
    assert [*map(str, board.game.history)] == ["6>1"]


@pytest.mark.parametrize("gesture", ["double tap", "mouse drag", "finger drag"])
def test_a_card_of_a_spread_column_answers_to_every_gesture(gesture):
    board = on_phone(cards.sketch(LONG), SIDEWAYS).board
    click(board, "1", 3)
    start, end = centre(board, "1", 11), centre(board, "5")
    if gesture == "double tap":
        click_at(board, *start)
        click_at(board, *start, True)
    elif gesture == "mouse drag":
        drag(board, start, end)
    else:
        send(board, "drag", *start)
        assert board.card_layout.stacks["1"].rect(11).distance(*start) == 0
        send(board, "drop", *end)
    assert [*map(str, board.game.history)] == ["1:7>5"]


def test_a_card_dragged_from_a_spread_column_to_nowhere_goes_back():
    board = on_phone(cards.sketch(LONG), SIDEWAYS).board
    before = board.stage.surface.scene
    click(board, "1", 3)
    send(board, "drag", *centre(board, "1", 11))
    send(board, "drop", board.card_layout.width - 5, board.card_layout.height - 5)
    assert board.stage.surface.scene == before
    assert any(isinstance(shape, Sprite) for shape in before.shapes)


def test_a_finger_can_grip_either_card_of_a_pair():
    board = on_phone(cards.deal("criss-cross", 7)).board
    grips = [
        Rect(*(side * board.card_layout.width for side in g))
        for g in board.stage.overlay.hand["grips"]
    ]
    for cell in board.game.state.legal_moves()[0].cells:
        assert any(grip.distance(*centre(board, cell)) == 0 for grip in grips)


def test_a_quick_tap_on_close_up_and_another_on_transpose_both_count():
    game = wander(cards.deal("criss-cross", 7), 200)
    moves = [*map(str, game.history)]
    at = next(at for at in range(len(moves)) if moves[at : at + 2] == ["close", "transpose"])
    table = on_phone(game.states[at])
    assert "cards-repeat" in control(table, "Close up")._dom_classes
    for double in (False, True):
        click(table.board, "action", double=double)
    assert [*map(str, table.game.history)] == ["close", "transpose"]


@every_game
def test_no_prompt_tells_a_finger_to_click(game):
    assert not re.search("click", lay_out(opening(game)).prompt(), re.IGNORECASE)
