"""The three tables in a real JupyterLab."""

import random

import pytest
from playwright.sync_api import expect

import cards
from cards.table.view.gestures import clicks
from tests.browser.lab import PHONE
from tests.browser.pixels import shows_cards, wrong_pixels
from tests.support import BOTH_WAYS, MAIN, click_at, tall_column

CISCO = "import cards\ntable = cards.play('cisco', 7)\ntable"
# Short timers fire late but in order, as they do in a browser that is busy.
BUSY = """(() => {
  const set = window.setTimeout;
  window.lateBy = 5000;
  window.setTimeout = (run, ms, ...rest) =>
    set(run, ms >= 100 && ms < 1000 ? ms + lateBy : ms, ...rest);
})()"""


@pytest.fixture
def motion():
    return "no-preference"


def state_of(table):
    return cards.parse(table.ask("game.state"))


def dealt(name, number, moves):
    game = cards.Game(cards.deal(name, number))
    game.step_all(moves)
    return game.state


@pytest.mark.parametrize("name", MAIN)
def test_a_deal_is_opened_and_won_with_the_mouse(lab, name):
    lab.run(f"import cards\ntable = cards.play({name!r}, 7)\ntable")
    table = lab.widget("table")
    moves = cards.solve(cards.deal(name, 7), nodes=500_000).moves
    middle = [str(move) for move in moves[45:-15]]  # from code: by mouse it takes minutes
    for made, move in enumerate(moves):
        if made == 45:
            lab.settle()
            lab.python(code=f"table.game.step_all({middle})")
        if 45 <= made < 45 + len(middle):
            continue
        if made == 10:  # slides cost a machine with no graphics card most of this test's time
            lab.page.emulate_media(reduced_motion="reduce")
        if made in (0, 40):
            picture = table.picture()
            assert wrong_pixels(picture, dealt(name, 7, moves[:made])) == 0
            assert wrong_pixels(picture, dealt(name, 8, [])) > 0
        table.play(move)
    assert table.ask("game.history") == list(map(str, moves))
    assert table.note.startswith("Game won." if middle else "You won!")


def test_clicks_drags_and_controls(lab):
    lab.run(CISCO)
    table, mouse = lab.widget("table"), lab.page.mouse
    plain = table.picture()
    table.click("3")
    assert table.picture() != plain
    table.click("3")
    assert table.picture() == plain
    table.click("3")
    table.click("6")
    assert "10♦ cannot go on K♦" in table.note
    assert table.picture() == plain

    start, end = table.point("3"), table.point("4")
    mouse.move(*start)
    mouse.down()
    lab.settle()
    mouse.move(*end, steps=5)
    mouse.up()
    mouse.dblclick(*table.point("3"))
    table.press("Deal a round")
    assert table.ask("game.history") == ["3>4", "3>F", "deal"]
    table.press("Undo")
    lab.wait_for_python("len(table.game.history)", 2)
    table.press("Redo")
    lab.wait_for_python("len(table.game.history)", 3)
    assert wrong_pixels(table.picture(), dealt("cisco", 7, "3>4 3>F deal")) == 0
    table.press("Restart")
    lab.wait_for_python("len(table.game.history)", 0)
    assert table.picture() == plain
    table.root.get_by_label("Deal no.").fill("42")
    lab.page.keyboard.press("Enter")
    assert wrong_pixels(table.picture(), cards.deal("cisco", 42)) == 0


def test_a_double_click_asks_which_foundation_and_finish_ends_the_game(lab):
    lab.run(f"import cards\ntable = cards.play(cards.parse({BOTH_WAYS!r}))\ntable")
    table = lab.widget("table")
    lab.page.mouse.dblclick(*table.point("1"))
    assert table.note.startswith("Which?")
    table.click("downC")
    assert table.ask("game.history") == ["1>down"]
    table.press("Finish")
    expect(table.root.locator(".cards-cheer").first).to_be_attached()
    assert table.note.startswith("You won!")
    table.press("Next deal")
    assert table.ask("game.history") == []


def test_every_card_of_a_tall_column_can_be_clicked(lab):
    lab.run(f"import cards\ntable = cards.play(cards.parse({str(tall_column())!r}))\ntable")
    table = lab.widget("table")
    for at in range(9, 49):
        table.click("10", at)
        assert table.ask("board.hand.held") == ["10", at]


def count_frames(table, move):
    table.lab.settle(500)
    table.canvas.evaluate(
        """canvas => {
          const context = canvas.getContext('2d');
          canvas.frames = 0;
          context.drawImage = function (...args) {
            canvas.frames += 1;
            CanvasRenderingContext2D.prototype.drawImage.apply(this, args);
          };
        }"""
    )
    table.play(move)
    table.lab.settle(1500)
    return table.canvas.evaluate("canvas => canvas.frames")


def test_cards_slide_unless_asked_not_to(lab):
    lab.run(CISCO)
    table = lab.widget("table")
    assert count_frames(table, "deal") >= 9
    lab.page.emulate_media(reduced_motion="reduce")
    assert count_frames(table, "deal") <= 2
    lab.page.emulate_media(reduced_motion="no-preference")
    table.press("Options")
    table.root.get_by_label("Slide the cards").uncheck()
    assert count_frames(table, "deal") <= 2
    two_colours = table.picture()
    table.root.get_by_label("Four-colour pack").check()
    assert table.picture() != two_colours


def test_touch_on_a_narrow_dense_screen(reuse_lab):
    lab = reuse_lab(**PHONE | {"viewport": {"width": 760, "height": 900}})
    lab.run(CISCO)
    table = lab.widget("table")
    box = table.canvas.bounding_box()
    assert box["x"] + box["width"] <= 760
    assert box["width"] / box["height"] == pytest.approx(880 / 520, abs=0.01)
    for column in "34":
        lab.page.touchscreen.tap(*table.point(column))
        lab.settle()
    assert table.ask("game.history") == ["3>4"]


def test_a_small_laptop_keeps_the_words_and_controls_in_sight(reuse_lab):
    lab = reuse_lab(viewport={"width": 1280, "height": 640})
    lab.run("print('\\n' * 8)", CISCO, "print('\\n' * 80)")
    table = lab.widget("table", 1)
    lab.cell(0)
    table.press("Hint")
    assert table.note.startswith("Hint.")
    words = table.root.locator(".cards-say")
    expect(words).to_be_in_viewport(ratio=0.9)
    felt = table.canvas.bounding_box()
    assert words.bounding_box()["y"] >= felt["y"] + felt["height"]
    table.press("Show me a win")
    expect(table.root.get_by_role("button", name="Next")).to_be_in_viewport(timeout=45_000)


def test_500_rapid_clicks_are_all_taken_in_order(reuse_lab):
    lab = reuse_lab(viewport={"width": 1440, "height": 1100})  # where a tall table is not shrunk
    lab.run(CISCO)
    table, draw = lab.widget("table"), random.Random(0)
    table.point("1")
    box = table.canvas.bounding_box()
    model = cards.play("cisco", 7, animate=False)
    aimed = []
    for _ in range(500):
        view, zoom = model.board.card_layout, box["width"] / model.board.card_layout.width
        if not aimed and not model.board.hand.held and draw.random() < 0.3:
            aimed = clicks(view, draw.choice(model.game.state.legal_moves()))
            aimed = [spot for spot in aimed if view.showing(spot).centre[1] < box["height"]]
        x, y = view.showing(aimed.pop(0)).centre if aimed else (draw.randrange(10, 870), 300)
        x, y = round(box["x"] + x * zoom), round(box["y"] + y * zoom)
        lab.page.mouse.click(x, y)
        click_at(model.board, (x - box["x"]) / zoom, (y - box["y"]) / zoom)
    lab.page.keyboard.press("Escape")
    assert len(model.game.history) > 25
    assert table.ask("game.history") == list(map(str, model.game.history))
    assert wrong_pixels(table.picture(), model.game.state) == 0


def test_ten_boards_survive_a_reload(lab):
    cells = [f"import cards\nt{n} = cards.play({MAIN[n % 3]!r}, {n + 1})\nt{n}" for n in range(10)]
    lab.run(*cells)
    lab.widget("t0").play("deal")
    lab.reload()
    lab.widget("t1", 1).play("rotate")
    lab.widget("t0").play("deal")
    for n, moves in enumerate(["deal deal", "rotate", *[""] * 8]):
        picture = lab.widget(f"t{n}", n).picture()
        assert shows_cards(picture)
        assert wrong_pixels(picture, dealt(MAIN[n % 3], n + 1, moves)) == 0


def test_boards_survive_a_reload_in_a_busy_browser(open_lab):
    lab = open_lab()
    lab.run(CISCO, "lesson = cards.walkthrough('crescent')\nlesson")
    lab.context.add_init_script(BUSY)
    lab.reload()
    expect(lab.page.locator(".cards-stage")).to_have_count(2, timeout=45_000)
    lab.page.evaluate("lateBy = 0")
    table = lab.widget("table")
    table.play("deal")
    assert wrong_pixels(table.picture(), dealt("cisco", 7, "deal")) == 0
    assert shows_cards(lab.widget("lesson", 1).picture())
    expect(lab.page.get_by_text("Error displaying widget")).to_have_count(0)


def test_boards_that_leave_the_page_give_back_their_bitmaps(lab):
    lab.run(
        "import cards\ntables = []",
        "tables.append(cards.play('cisco', 7))\ntables[-1]",
        "tables[0]",
    )
    for _ in range(5):
        lab.run_cell(1)
        lab.widget("tables[-1]", 1).picture()
    widths = "[table.board.stage.surface.canvas.width for table in tables]"
    lab.wait_for_python(widths, [1760, 1, 1, 1, 1, 1760])
    lab.python(code="tables[0] = tables[2]")
    lab.run_cell(2)
    assert wrong_pixels(lab.widget("tables[0]", 2).picture(), cards.deal("cisco", 7)) == 0


def test_a_handlers_exception_is_shown(lab):
    lab.run(CISCO)
    table = lab.widget("table")
    lab.python(code="table.board.hand.click = lambda *_: 1 / 0")
    table.click("1")
    assert "ZeroDivisionError" in table.note
    assert lab.python("cards.table.widgets.panel.FAULTS.pop()") == "division by zero"


def test_the_coach_works_in_the_background(lab):
    lab.run("import cards\ntable = cards.play('criss-cross', 12, light=True)\ntable")
    table = lab.widget("table")
    table.root.get_by_text("Still winnable? ● yes").wait_for()
    table.press("Show me a win")
    table.press("Play")
    table.root.get_by_text("Move 2 of").first.wait_for()
    table.press("Pause")  # ipycanvas logs an error for a board that is closed in mid-slide
    assert shows_cards(table.picture())
    table.press("Back to my game")
    table.press("Hint")
    assert table.note.startswith("Hint.")
    assert table.ask("game.history") == []


def test_a_game_is_saved_and_resumed_in_a_new_kernel(lab):
    lab.run("import cards\ntable = cards.play('gargantua', 7)\ntable")
    table = lab.widget("table")
    table.play("deal")
    table.press("Save / Open")
    table.press("Save")
    assert table.note.startswith("Saved.")
    assert len(cards.Game.load(lab.server.folder / "gargantua-7.json").history) == 1
    lab.write("import cards\ntable = cards.play('gargantua', 1)\ntable")
    lab.run_all()
    table = lab.widget("table")
    table.press("Save / Open")
    table.root.get_by_label("File to open").fill("gargantua-7")
    lab.page.keyboard.press("Enter")
    assert state_of(table) == dealt("gargantua", 7, "deal")


def test_the_lab_mixes_and_measures(lab):
    lab.run("import cards\nmix = cards.rules_lab()\nmix")
    root = lab.cell(0)
    root.get_by_label("Start from").select_option(label="Yukon")
    root.get_by_text("This is Yukon.").wait_for()
    assert wrong_pixels(lab.widget("mix.table").picture(), cards.deal("yukon", 7)) == 0
    root.get_by_label("Deals", exact=True).select_option("20")
    root.get_by_role("button", name="Measure the win rate").click()
    root.get_by_text("20 deals (1 to 20): won").wait_for()


def test_a_real_table_is_copied_by_clicks_and_sent_in_one_line(lab):
    lab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    real = cards.deal("cisco", 7)
    lab.run("import cards\nentry = cards.enter('cisco')\nentry", "t = cards.play('yukon', 1)\nt")
    entry = lab.widget("entry.table")
    for column in real.columns:
        entry.press(column[-1].label)
    entry.press("Play")
    lab.settle()
    entry.play("3>4")
    entry.press("A♥")
    entry.press("Copy / Paste")
    entry.press("Copy")
    assert entry.note.startswith("Copied.")
    other = lab.widget("t", 1)
    other.press("Copy / Paste")
    other.press("Paste")
    lab.wait_for_python("str(t.game.state)", str(real.step("3>4").visible()))
