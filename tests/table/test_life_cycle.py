"""Background work, sleeping and closing."""

import asyncio
import json
import threading

import ipycanvas
import pytest
from ipywidgets.widgets import widget as registry

import cards
from cards.lessons.games import cisco
from cards.table import controller
from cards.table.view.scene import Sprite
from cards.table.widgets import background, game_list, stage
from tests.support import CISCO_ENDING, click_move, control, parts


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def test_the_light_works_between_clicks_with_no_thread_and_is_never_stale():
    async def scenario():
        opening = next(s.state for s in cisco.LESSON if "time the deal" in s.title)
        threads, table = threading.active_count(), cards.play(opening, light=True)
        click_move(table.board, "deal")
        assert (table.coach.verdict, threading.active_count()) == ("thinking", threads)
        await until(lambda: table.coach.verdict != "thinking")
        assert table.coach.verdict == "unwinnable"

    asyncio.run(scenario())


def test_the_lab_can_measure_twice_and_be_stopped():
    async def scenario():
        lab = cards.rules_lab("klondike")
        control(lab, "Deals").value = 500
        for _ in range(2):
            control(lab, "Measure the win rate").click()
            await until(lambda: 'value="0"' not in lab._bar.value)
        control(lab, "Stop").click()
        await until(lambda: lab.result)
        assert lab.result.interrupted

    asyncio.run(scenario())


def test_the_clock_runs_out_by_itself(monkeypatch):
    async def scenario():
        table = cards.play("cisco", 7, minutes=1)
        click_move(table.board, "deal")
        monkeypatch.setattr(controller, "monotonic", lambda: 1e12)
        await until(lambda: not table.controller.clock.is_running)
        assert table.board.note.text.startswith("Time is up")

    asyncio.run(scenario())


def test_a_click_from_a_subshell_is_played_on_the_kernels_own_thread():
    async def scenario():
        table, threads = cards.play("cisco", 7), []
        table.game.watch(lambda: threads.append(threading.current_thread()))
        await asyncio.to_thread(control(table, "Deal a round").click)
        await until(lambda: threads)
        assert threads == [threading.main_thread()]

    asyncio.run(scenario())


def test_a_replaced_table_does_no_work_until_it_is_shown_again():
    table = cards.play("cisco", 7, light=True)
    table.board.stage.receive({"event": "hidden"})
    scene, said = table.board.stage.surface.scene, table.board.note.text
    table.game.step("3>4")
    assert (table.board.stage.surface.scene, table.board.note.text) == (scene, said)
    table.board.stage.receive({"event": "shown"})
    assert "A♥ turns up" in table.board.note.text


@pytest.mark.parametrize("answered", [True, False])
def test_a_board_sleeps_only_if_no_other_tab_answers(answered, monkeypatch):
    async def scenario():
        board = cards.play("cisco", 7).board
        board.stage.receive({"event": "hidden"})
        if answered:
            board.stage.receive({"event": "shown"})
        await asyncio.sleep(0.02)
        assert board.is_asleep != answered

    monkeypatch.setattr(stage, "PING_TIMEOUT", 0)
    asyncio.run(scenario())


@pytest.mark.parametrize(
    "make",
    [
        cards.play,
        cards.replay,
        cards.explore,
        cards.phase_diagram,
        lambda _: cards.walkthrough("cisco"),
        lambda _: cards.rules_lab(),
        lambda _: cards.enter("cisco"),
        lambda _: cards.practice("criss-cross"),
        lambda _: cards.annotated("criss-cross"),
        lambda _: cards.my_games(),
        lambda _: cards.variants("crescent", {"Usual": {}}),
        lambda game: cards.typed(str(game.state)),
    ],
)
def test_every_widget_frees_all_that_it_made(make):
    other = cards.play("criss-cross", 12)  # which loads the pack that all boards share
    click_move(other.board, other.game.state.legal_moves()[0])
    game = other.game
    before, watchers = set(registry._instances), len(game._watchers)
    widget = make(game)
    for title in (
        "Options",
        "Save / Open",
        "Copy / Paste",
        "Keys & text",
        "My games",
        "Open",
        "Show me a win",
    ):
        if button := control(widget, title):
            button.click()
    assert len(list(parts(widget))) > 2
    widget.close()
    assert (set(registry._instances), len(game._watchers)) == (before, watchers)


def test_a_real_canvas_is_sent_every_card(monkeypatch):
    sent, names = [], {number: name for name, number in ipycanvas.canvas.COMMANDS.items()}
    monkeypatch.setattr(
        ipycanvas.canvas._CanvasManager,
        "send",
        lambda _, content, buffers: sent.extend(json.loads(bytes(buffers[0]))),
    )
    surface = cards.play("cisco", 7).board.stage.surface
    assert type(surface.canvas) is ipycanvas.Canvas
    assert sent[0][1] == [f"IPY_MODEL_{surface.canvas.model_id}"]
    fill, faces = "", 0
    for command, arguments, *_ in sent:
        if names[command] == "set" and arguments[0] == ipycanvas.Canvas.ATTRS["fill_style"]:
            fill = arguments[1]
        faces += names[command] == "fillRect" and fill.startswith("IPY_MODEL_")
    assert faces == sum(isinstance(shape, Sprite) for shape in surface.scene.shapes) > 55


def test_a_coarse_timer_does_not_starve_a_search(monkeypatch):
    now, waiting = [0.0], []

    class Loop:  # Windows's, whose timers fire every 15.6 ms
        def call_later(self, delay, function):
            waiting.append(function)
            return self

    def work():
        for _ in range(10_000):
            now[0] += 0.0001
            yield

    monkeypatch.setattr(background, "kernel_loop", Loop)
    monkeypatch.setattr(background, "perf_counter", lambda: now[0])
    monkeypatch.setattr(background.Job, "_not_before", 0)
    background.Job(lambda function: function).start(work(), lambda _: None)
    while waiting:
        now[0] += 0.0156
        waiting.pop()()
    assert 1 < now[0] < 1.4


def test_finish_is_shown_a_move_at_a_time():
    async def scenario():
        table, seen = cards.play(cards.parse(CISCO_ENDING)), []
        control(table, "Finish").click()
        assert table.controller.kept.result == "won"
        while frame := table.board.animation.frame:
            seen.append(len(frame.card_layout.state.cards_out()))
            table.board.animation.advance()
        assert (seen, table.board.note.text[:8]) == ([101, 102, 103], "You won!")

    asyncio.run(scenario())


def test_a_page_that_has_not_drawn_one_slide_is_sent_only_the_games_position(monkeypatch):
    async def scenario():
        table = cards.play("criss-cross", 7)
        board, moves, asked = table.board, cards.solve(table.game).moves, []
        surface = board.stage.surface
        monkeypatch.setattr(surface.canvas, "sleep", (pauses := []).append)
        monkeypatch.setattr(board.stage.overlay, "send", asked.append)
        board.stage.receive({"event": "shown"})
        board.attempt(lambda: moves[:-1])
        first, one_slide = surface.scene, len(pauses)
        for _ in range(20):
            board.animation.advance()
        assert surface.scene is first and len(pauses) == one_slide

        (number,) = {message["confirm"] for message in asked if "confirm" in message}
        board.stage.receive({"event": "drawn", "number": number})
        board.animation.advance()
        assert surface.scene is not first
        pauses.clear()
        board.stage.receive({"event": "drawn", "number": number})  # a late copy of that answer
        board.animation.cut()
        assert (surface.scene, pauses) == (board.still()[0], [])

    asyncio.run(scenario())


def test_review_after_time_is_up_offers_to_try_again_from_there(now):
    table = cards.play("criss-cross", 7, minutes=1)
    click_move(table.board, first := cards.solve(table.game).moves[0])
    now[0] += 61
    assert table.controller.check_time()
    control(table, "Review").click()
    control(table, "Try again from here").click()
    assert (table.game.history, table.controller.seconds_left) == ((first,), 60)


def test_my_games_polls_only_while_a_page_shows_it(monkeypatch):
    async def scenario():
        widget = cards.my_games()
        widget._receive({"event": "hidden"})
        await until(lambda: not widget._list._poll.running)
        click_move(cards.play("cisco", 7).board, "deal")
        widget._receive({"event": "shown"})
        await until(lambda: widget._list.games)

    monkeypatch.setattr(game_list, "POLL_SECONDS", 0.01)
    asyncio.run(scenario())
