"""Dragging, the full window, drawers and the clock."""

import pytest
from playwright.sync_api import expect

from cards.table.widgets.display import FRAMES
from cards.table.widgets.surface import FRAME_MS
from tests.browser.lab import LAB, NOTEBOOK_7, PHONE

CISCO = "import cards\ntable = cards.play('cisco', 7)\ntable"
# Scrolls the notebook until so many pixels of a board are above the screen.
SCROLL_PAST = """(canvas, pixels) => {
  const page = canvas.closest('.jp-WindowedPanel-outer');
  page.scrollTop += canvas.getBoundingClientRect().top - page.getBoundingClientRect().top + pixels;
}"""
# Counts the frames of slides, and holds each at its pause until `slides.resume()`.
STALL_SLIDES = f"""() => {{
  const real = setTimeout, {{ promise, resolve }} = Promise.withResolvers();
  window.slides = {{ frames: 0, resume: resolve, restore: () => {{ window.setTimeout = real; }} }};
  window.setTimeout = (call, ms, ...rest) => {{
    const isFrame = ms === {FRAME_MS} && new Error().stack.includes('ipycanvas');
    if (!isFrame) return real(call, ms, ...rest);
    slides.frames += 1;
    promise.then(call);
  }};
}}"""
# Whether the dragged cards are painted at a point of the page.
LIFTED = """(canvas, [x, y]) => {
  const box = canvas.getBoundingClientRect(), zoom = canvas.width / box.width;
  const at = [(x - box.left) * zoom, (y - box.top) * zoom];
  return canvas.getContext('2d').getImageData(...at, 1, 1).data[3] > 0;
}"""


@pytest.fixture
def motion():
    return "no-preference"


def test_a_card_follows_the_pointer_and_a_whole_column_takes_it(lab):
    lab.run(CISCO)
    table, mouse = lab.widget("table"), lab.page.mouse
    start, (x, y), lifted = table.point("3"), table.point("4"), table.root.locator(".cards-lifted")
    mouse.move(*start)
    mouse.down()
    mouse.move(x, y + 200, steps=5)
    table.picture()
    assert (lifted.evaluate(LIFTED, [x, y + 200]), lifted.evaluate(LIFTED, start)) == (True, False)
    mouse.up()
    table.picture()
    assert (table.ask("game.history"), lifted.evaluate(LIFTED, [x, y + 200])) == (["3>4"], False)


def swipe(lab, start, end):
    touch = lab.context.new_cdp_session(lab.page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    lab.settle()


def test_a_finger_drags_a_card_and_scrolls_from_the_felt(reuse_lab):
    lab = reuse_lab(**PHONE)
    lab.run(CISCO, "print('\\n' * 80)")
    table = lab.widget("table")
    lab.wait_for_python("table.board.card_layout.narrow", True)
    table.picture()
    (x, y), top = table.point("4"), table.canvas.bounding_box()["y"]
    swipe(lab, table.point("7"), (x, y + 90))
    assert (table.ask("game.history"), table.canvas.bounding_box()["y"]) == (["7>4"], top)
    swipe(lab, (x - 60, y + 130), (x - 60, y))
    assert table.canvas.bounding_box()["y"] < top - 50


def test_a_phones_full_window_is_felt_and_nothing_in_it_moves(reuse_lab):
    lab = reuse_lab(**PHONE)
    lab.run(CISCO)
    table = lab.widget("table")
    table.press("Full window")
    parts = table.canvas, table.root.locator(".cards-say")
    for width, height in (390, 720), (720, 390):
        lab.page.set_viewport_size({"width": width, "height": height})
        table.picture()
        felt, _ = boxes = [part.bounding_box() for part in parts]
        assert felt["width"] * felt["height"] > 0.75 * width * height
        table.press("Hint")
        expect(table.root.get_by_role("button", name="Show me why")).to_be_in_viewport(ratio=1)
        assert [part.bounding_box() for part in parts] == boxes
        swipe(lab, table.point("7"), table.point("4"))
        assert table.ask("game.history") == ["7>4"]
        assert [part.bounding_box() for part in parts] == boxes
        table.press("Undo")
    table.press("New deal")
    assert table.ask("game.opening.number") != 7
    table.press("Back to page")


@pytest.mark.parametrize(
    ("route", "device"), [(LAB, {}), (NOTEBOOK_7, {}), (LAB, PHONE)], ids=["Lab", "7", "phone"]
)
def test_one_button_fills_the_window_and_esc_comes_back(reuse_lab, route, device):
    lab = reuse_lab(route=route, **device)
    lab.run(CISCO)
    table = lab.widget("table")
    table.picture()
    usual = table.canvas.bounding_box()["width"]
    for come_back in (
        lambda: lab.page.keyboard.press("Escape"),
        lambda: table.press("Back to page"),
    ):
        table.press("Full window")
        table.picture()
        assert table.canvas.bounding_box()["width"] > 1.1 * usual
        expect(table.root.locator(".cards-say")).to_be_in_viewport(ratio=0.99)
        table.play("deal")
        lab.settle()
        come_back()
        table.picture()
        assert table.canvas.bounding_box()["width"] == pytest.approx(usual)
    assert table.ask("game.history") == ["deal", "deal"]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_a_drawer_moves_nothing_and_gives_back_the_focus(reuse_lab, device):
    lab = reuse_lab(**device)
    lab.run(CISCO)
    table = lab.widget("table")
    for title, key in (("Options", "Enter"), ("Keys & text", "Escape")):
        table.root.get_by_role("button", name=title).scroll_into_view_if_needed()
        table.picture()
        felt = table.canvas.bounding_box()
        table.press(title)
        close = table.root.get_by_role("button", name="Close")
        expect(close).to_be_in_viewport()
        lab.settle()
        box = table.root.locator(".cards-drawer:visible").bounding_box()
        assert table.canvas.bounding_box() == felt
        assert device or box["x"] >= felt["x"] + felt["width"]
        close.press(key)
        expect(close).to_be_hidden()
        expect(table.root.get_by_role("button", name=title)).to_be_focused()


def test_a_drawer_grows_when_its_table_scrolls_into_view(lab):
    lab.run(CISCO, "print('\\n' * 60)")
    table = lab.widget("table")
    table.picture()
    table.canvas.evaluate(SCROLL_PAST, 400)
    table.press("Keys & text")
    drawer = table.root.locator(".cards-drawer:visible")
    expect(drawer).to_be_in_viewport(ratio=0.99)
    lab.settle()
    assert drawer.bounding_box()["height"] < 450
    table.canvas.evaluate(SCROLL_PAST, -40)
    lab.page.wait_for_function("box => box.offsetHeight > 500", arg=drawer.element_handle())
    expect(drawer).to_be_in_viewport(ratio=0.99)


def test_my_games_on_a_phone_has_room_and_delete_gives_the_focus_to_put_it_back(reuse_lab):
    lab = reuse_lab(**PHONE)
    lab.run(CISCO)
    lab.python(code="for n in range(6): table.new_deal(n); table.board.act()")
    table = lab.widget("table")
    table.picture()
    table.canvas.evaluate(SCROLL_PAST, 200)
    table.press("My games")
    drawer = table.root.locator(".cards-drawer:visible")
    lab.settle()
    expect(drawer).to_be_in_viewport(ratio=0.99)
    assert drawer.bounding_box()["height"] > 400
    drawer.get_by_role("button", name="Delete").first.click()
    expect(drawer.get_by_role("button", name="Put it back")).to_be_focused()


def test_on_a_phone_text_breaks_only_where_it_should(reuse_lab):
    lab = reuse_lab(**PHONE)
    lab.run(CISCO)
    table = lab.widget("table")
    table.picture()
    title, tally = (table.root.locator(f".cards-status {part}") for part in ("b", ".cards-tally"))
    assert tally.bounding_box()["height"] < 20
    assert tally.bounding_box()["y"] > title.bounding_box()["y"] + 10
    table.press("Keys & text")
    expect(table.root.locator(".cards-text")).to_have_css("word-break", "normal")


def test_a_slow_browser_is_never_more_than_one_slide_behind(lab):
    lab.run("import cards\ntable = cards.play('criss-cross', 7)\ntable")
    table = lab.widget("table")
    table.picture()
    lab.page.evaluate(STALL_SLIDES)
    lab.python(code="table.board.attempt(lambda: cards.solve(table.game).moves[:-1])")
    lab.page.wait_for_timeout(2000)
    lab.python(code="table.new_deal(8)")
    lab.page.evaluate("slides.resume()")
    table.picture()
    assert 0 < lab.page.evaluate("slides.frames") <= FRAMES
    lab.wait_for_python("table.board.stage._last_sent - table.board.stage._last_drawn", 0)
    lab.page.evaluate("slides.restore()")


def test_the_keys_work_wherever_in_the_table_the_focus_is(lab):
    lab.run(CISCO)
    table, keys = lab.widget("table"), lab.page.keyboard
    number = table.root.get_by_label("Deal no.")
    number.fill("12")  # which the browser's own Ctrl+Z would take back
    for click, undo in (
        (lambda: table.press("Hint"), "u"),
        (lambda: table.press("Hint"), "Control+z"),
        (table.root.locator(".cards-say").click, "u"),
        (table.root.get_by_label("Kind").focus, "u"),
    ):
        click()
        lab.settle()
        keys.press("d")
        assert table.ask("game.history") == ["deal"]
        keys.press(undo)
        assert table.ask("game.history") == []
    table.press("Redo")  # which is then disabled, and so drops the focus
    expect(table.root.get_by_role("button", name="Redo")).to_be_disabled()
    keys.press("u")
    assert table.ask("game.history") == []
    number.press("End")
    number.press("d")
    assert (number.input_value(), table.ask("game.history"), lab.count_cells()) == ("12d", [], 1)


def test_one_tap_by_finger_and_a_replay_closed_in_mid_slide(reuse_lab):
    lab = reuse_lab(**PHONE)
    lab.run("import cards\ntable = cards.play('cisco', 7, one_tap=True)\ntable")
    table = lab.widget("table")
    table.picture()
    lab.page.touchscreen.tap(*table.point("3"))
    lab.wait_for_python("table.game.history", ["3>4"])
    table.press("Show me a win")
    expect(table.root.get_by_role("button", name="Back to my game")).to_be_visible()
    lab.settle(1000)
    lab.python(code="table.replay.next(); table.replay.next(); table.game.undo()")
    lab.settle(1000)
    assert not lab.errors


def test_the_clock_runs_from_the_first_move(lab):
    lab.run(CISCO)
    table = lab.widget("table")
    expect(table.root.locator("time")).to_have_text("0:00")
    table.play("deal")
    expect(table.root.locator("time")).not_to_have_text("0:00")
