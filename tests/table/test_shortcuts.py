"""One tap, safe cards, the search for a winnable deal, and the banner over a lost game."""

import asyncio
import threading

import pytest

import cards
from cards.coach.safe import safe_moves
from cards.table.controller import Controller
from cards.table.storage.preferences import prefer
from cards.table.view.gestures import Hand, obvious_moves
from cards.table.widgets import dealing
from cards.table.widgets.board import Board
from cards.table.widgets.display import Mode
from tests.own_games import define
from tests.support import BOTH_WAYS, MAIN, centre, click, click_move, control, drag, press
from tests.table.test_gestures import history
from tests.table.test_life_cycle import until

ACES = "game: klondike\n1: 2H AH 9S\n2: TH\n3: AS"
HOPELESS = cards.Recipe("Hopeless", packs=1, columns=1, groups="single")


def note(table):
    return table.board.note.text


@pytest.mark.parametrize(
    ("columns", "made"),
    [
        ("1: AS\n2: 2H", "1>F"),
        ("1: 9S\n2: TH", "1>2"),
        ("1: 4D KS", "1>2"),
        ("1: KS", ""),
        ("1: 9S\n2: TH\n3: TD", ""),
    ],
)
def test_one_tap_plays_the_obvious_move_or_else_picks_up(columns, made):
    table = cards.play(cards.sketch(f"game: cisco\n{columns}"), one_tap=True)
    click(table.board, "1")
    assert (history(table), bool(table.board.hand.held)) == (made, not made)
    assert note(table).startswith("Which?") == ("TD" in columns)


def test_with_one_tap_a_drag_still_chooses():
    table = cards.play(cards.sketch("game: cisco\n1: AS\n2: 2H"), one_tap=True)
    drag(table.board, centre(table.board, "1"), centre(table.board, "2"))
    assert history(table) == "1>2"


def test_one_tap_does_not_choose_between_crescents_foundations():
    view = cards.play(cards.parse(BOTH_WAYS)).board.card_layout
    tops = [stack.top for stack in view.stacks.values() if stack.cards]
    both = [spot for spot in tops if len(obvious_moves(view, spot)) == 2]
    assert both and all(Hand(view).click(spot, one_tap=True) is None for spot in both)


@pytest.mark.parametrize("name", [*MAIN, "miss-milligan", "FreeCell", "Golf", "Pyramid"])
def test_one_tap_plays_in_every_kind_of_game(name):
    table = cards.play(define(name) if name[0].isupper() else name, 7, one_tap=True)
    for _ in range(10):
        view = table.board.card_layout
        for stack in [stack for stack in view.stacks.values() if stack.cards and stack.place]:
            if len(moves := obvious_moves(view, stack.top)) == 1:
                click(table.board, stack.name)
                assert table.game.history[-1] == moves[0]
                return
        table.board.act()
    pytest.fail("no card had an obvious move")


def test_safe_cards_follow_a_move_and_one_undo_takes_back_the_turn():
    table = cards.play(cards.sketch(ACES), one_tap=True, send_safe=True)
    assert not table.game.history
    click(table.board, "1")
    assert history(table) == "1>2 1>F 1>F 3>F"
    assert note(table).endswith("Then A♥, 2♥ and A♠ went up.")
    press(table.board, "u")
    assert not table.game.history


def test_safe_cards_are_named_in_the_order_that_they_went_up():
    table = cards.play(cards.sketch("game: klondike\n1: AC AD 9S\n2: TH"), send_safe=True)
    click_move(table.board, "1>2")
    assert note(table).endswith("Then A♦ and A♣ went up.")


def test_a_card_taken_back_is_not_sent_up_again():
    table = cards.play(cards.sketch("game: klondike\nfoundations: 2H\n1: 3S"), send_safe=True)
    click_move(table.board, "F2H>1")
    assert history(table) == "F2H>1" and safe_moves(table.game.state)


def test_both_are_off_by_default_and_in_an_exercise():
    boards = [cards.play(cards.sketch(ACES)).board]
    prefer("one_tap", True), prefer("send_safe", True)
    for mode in (Mode(is_a_test=True), Mode()):
        boards.append(Board(Controller(cards.Game(cards.sketch(ACES))), lambda mode=mode: mode))
    for board in boards:
        click(board, "1")
        assert not board.game.history
        click(board, "2")
        assert history(board) == "1>2"


@pytest.mark.parametrize(
    ("game", "options"), [("yukon", {}), ("criss-cross", {"refill": "rows"}), ("Golf", {})]
)
def test_new_deal_finds_a_winnable_deal_of_any_game(game, options):
    table = cards.play(define(game) if game == "Golf" else game, 0, **options)
    control(table, "Kind").value = "winnable"
    control(table, "New deal").click()
    assert note(table).startswith("Winnable.") and not control(table, "Stop")
    assert table.game.state.number and table.game.state.full_title == table.deal_template.full_title
    assert cards.solve(table.game, seconds=600).verdict == "winnable"


def test_the_search_says_when_it_finds_none(monkeypatch):
    monkeypatch.setattr(dealing, "SEARCH_SECONDS", 0.05)
    table = cards.play(HOPELESS, 1)
    table.new_deal(difficulty="winnable")
    assert note(table).startswith("No winnable deal was found. The solver tried")
    assert table.game.state.number == 1 and control(table, "Look again")


@pytest.mark.parametrize("button", ["Stop", "Deal a round", "Restart", None])
def test_the_search_shows_progress_with_no_thread_and_can_be_stopped(button, monkeypatch):
    async def scenario():
        threads, table = threading.active_count(), cards.play(HOPELESS, 1)
        table.new_deal(difficulty="winnable")
        await until(lambda: "tried so far" in note(table))
        assert threading.active_count() == threads
        control(table, button).click() if button else table.stop()  # as when its page closes
        said = note(table)
        await asyncio.sleep(0.4)
        assert note(table) == said and "Looking" not in said and not control(table, "Stop")

    monkeypatch.setattr(dealing, "PROGRESS_SECONDS", 0.01)
    asyncio.run(scenario())


def test_a_loss_has_a_banner_with_review_and_try_again():
    table = cards.play("criss-cross", 5)
    stage = table.board.stage
    for last in ("Try again", "Hide"):
        assert not control(stage, "Try again")
        while table.game.status == "playing":
            click_move(table.board, table.game.state.legal_moves()[-1])
        assert control(table, "Review") is control(stage, "Review") is not None
        control(stage, last).click()
        assert bool(table.game.history) == (last == "Hide")
    assert control(table, "Review") and not control(stage, "Review")


def test_pasting_a_number_deals_it_and_other_text_is_named():
    table = cards.play("crescent", 1)
    assert table.copy_drawer.open(" 7\n") and table.game.state == cards.deal("crescent", 7)
    assert not table.copy_drawer.open("seven")
    assert "is no code, deal number, position or saved game" in note(table)
