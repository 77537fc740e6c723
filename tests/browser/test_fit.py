"""Tables in a laptop's window and on a phone, and gestures that must not count twice."""

from playwright.sync_api import expect

import cards
from cards.table.layouts import lay_out
from cards.table.view.gestures import clicks
from cards.table.view.scene import RANK_H
from tests.browser.lab import PHONE
from tests.browser.pixels import assert_fits
from tests.support import MAIN, swollen_pile, tall_column


def test_late_tables_and_their_drawers_fit_the_window(lab):
    states = tall_column(), swollen_pile(), cards.deal("criss-cross", 7)
    lab.run("import cards", *(f"cards.play(cards.parse({str(state)!r}))" for state in states))
    for index in (1, 2, 3):
        table = lab.widget("", index)
        table.press("Hint")
        table.root.locator(".cards-top").evaluate("top => top.scrollIntoView()")
        for title in ("Keys & text", "Options", "Save / Open", "Copy / Paste", "My games"):
            table.press(title)
            drawer = table.root.locator(".cards-drawer:visible")
            expect(drawer.get_by_text(title, exact=True)).to_be_in_viewport()
            expect(drawer).to_be_in_viewport(ratio=0.99)
        assert_fits(lab, index)


def test_the_phase_diagram_is_beside_its_board(lab):
    lab.run("import cards\ncards.phase_diagram(cards.play('criss-cross', 7))")
    lab.widget("").picture()
    board, diagram = (c.bounding_box() for c in lab.cell(0).locator(".cards-stage").all())
    assert diagram["x"] > board["x"] + board["width"]
    assert diagram["height"] < board["height"] + 40
    assert_fits(lab, 0)


def test_every_game_is_played_by_finger_on_a_phone(reuse_lab):
    lab = reuse_lab(**PHONE | {"viewport": {"width": 390, "height": 844}})
    lab.run("import cards", *(f"t{n} = cards.play({MAIN[n]!r}, 7)\nt{n}" for n in range(3)))
    for n, name in enumerate(MAIN):
        table, move = lab.widget(f"t{n}", n + 1), cards.deal(name, 7).legal_moves()[0]
        lab.wait_for_python(f"t{n}.board.card_layout.narrow", True)
        table.picture()
        box = table.canvas.bounding_box()
        scale = lab.python(f"min(s.scale for s in t{n}.board.card_layout.stacks.values())")
        assert RANK_H * scale * box["width"] / table.ask("board.card_layout.width") >= 10
        assert box["x"] + box["width"] <= 390
        for stack, at in clicks(lay_out(cards.deal(name, 7)), move):
            lab.page.touchscreen.tap(*table.point(stack, at))
            lab.settle()
        assert table.ask("game.history") == [str(move)]


def test_one_gesture_deals_once(reuse_lab):
    lab = reuse_lab(reduced_motion="no-preference")
    lab.run("import cards", *(f"t{n} = cards.play('cisco', {n})\nt{n}" for n in (1, 2, 3)))
    by_stock = lab.widget("t1", 1)
    lab.page.mouse.dblclick(*by_stock.point("stock"))
    assert by_stock.ask("game.history") == ["deal"]

    by_button = lab.widget("t2", 2)
    by_button.root.get_by_role("button", name="Deal a round").dblclick()
    assert by_button.ask("game.history") == ["deal"]

    by_key = lab.widget("t3", 3)
    by_key.pad.focus()
    for _ in range(3):
        lab.page.keyboard.down("d")
    lab.page.keyboard.up("d")
    assert by_key.ask("game.history") == ["deal"]
