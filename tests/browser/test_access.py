"""Keyboards, screen readers, and living with JupyterLab."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import cards
from tests.browser.lab import LAB, NOTEBOOK_7
from tests.browser.pixels import shows_cards
from tests.support import MAIN, keys_for, press

FOCUSED = "document.activeElement.className"


def type_moves(lab, model, moves):
    """Make moves with real keys. `model` is a board in the same position, to plan them on."""
    for move in moves:
        keys = keys_for(model, move)
        press(model, *keys)
        for key in keys:
            lab.page.keyboard.press(key)


@pytest.mark.parametrize("route", [LAB, NOTEBOOK_7], ids=["JupyterLab", "Notebook 7"])
def test_no_key_reaches_jupyter_and_the_page_still_scrolls(reuse_lab, route):
    lab = reuse_lab(route=route)
    lab.run("import cards\ntable = cards.play('cisco', 7)\ntable", "print('\\n' * 150)")
    table, keyboard = lab.widget("table"), lab.page.keyboard
    sources = [cell["source"] for cell in lab.cells()]
    table.click("1")
    for key in [*"abxddmyzurhfgtc1v?", "Escape", "Enter", "Space", "ArrowDown", "Shift+Enter"]:
        keyboard.press(key)
    assert lab.page.evaluate(FOCUSED) == "cards-pad"
    keyboard.press("Tab")
    assert "jupyter-button" in lab.page.evaluate(FOCUSED)
    for key in "axdd":
        keyboard.press(key)
    assert [cell["source"] for cell in lab.cells()] == sources
    assert "deal" in table.ask("game.history")  # the keys did reach the board
    assert shows_cards(table.picture())
    lab.page.mouse.move(*table.point("5"))
    top = table.canvas.bounding_box()["y"]
    lab.page.mouse.wheel(0, 200)
    lab.page.wait_for_function(
        "([c, top]) => c.getBoundingClientRect().top < top - 100",
        arg=[table.canvas.element_handle(), top],
    )


@pytest.mark.parametrize("name", MAIN)
def test_a_game_is_finished_by_keyboard_alone(lab, name):
    game = cards.Game(cards.deal(name, 7))
    moves = cards.solve(game.state, nodes=500_000).moves
    game.step_all(moves[:-20])
    lab.run(f"import cards\ntable = cards.play(cards.parse({str(game.state)!r}))\ntable")
    table, model = lab.widget("table"), cards.play(cards.parse(str(game.state))).board
    plain = table.picture()
    table.root.get_by_role("button", name="Restart").focus()
    for _ in range(6):
        if lab.page.evaluate(FOCUSED) != "cards-pad":
            lab.page.keyboard.press("Tab")
    assert table.picture() != plain  # the cursor
    assert table.pad.evaluate("pad => getComputedStyle(pad).outlineStyle") == "solid"
    press(model, "ArrowRight")
    type_moves(lab, model, moves[-20:])
    assert table.voice.startswith("You won!")


def test_a_walkthrough_is_finished_by_keyboard_alone(lab):
    lab.run("import cards\ntour = cards.walkthrough('criss-cross')\ntour")
    tour, model = lab.widget("tour"), cards.walkthrough("criss-cross")
    tour.root.get_by_role("button", name="Full window").focus()
    lab.page.keyboard.press("Tab")
    press(model.board, "ArrowRight")
    for step in model.steps:
        type_moves(lab, model.board, getattr(step, "solution", "").split())
        press(model.board, "n")
        lab.page.keyboard.press("n")
    assert tour.ask("done.__len__()") == len(model.done) > 10
    assert tour.voice.startswith("A whole game")


def test_the_live_region_and_the_text_view(lab):
    lab.run("import cards\ntable = cards.play('cisco', 7)\ntable")
    table = lab.widget("table")
    table.pad.focus()
    for key, words in [
        ("Shift", "3 of clubs, column 1"),
        ("ArrowRight", "King of clubs, column 2"),
        ("f", "Foundations. King of clubs cannot go to a foundation"),
        ("d", "Dealt 2 of spades, 10 of clubs"),
    ]:
        table.pad.press(key)
        assert words in table.voice
    table.pad.press("?")
    table.root.get_by_label("Type a move").fill("3s on 4d")
    lab.page.keyboard.press("Enter")
    assert table.ask("game.history") == ["deal", "9:2>5"]
    assert (
        "column 3: 2 face down, then 10♦ and 5♥" in table.root.locator(".cards-text").inner_text()
    )


def test_the_accessibility_tree_follows_the_game(lab):
    lab.run("import cards\ntable = cards.play('criss-cross', 7)\ntable")
    table = lab.widget("table")
    lab.python(code="table.deal_out(cards.deal('cisco', 7))")
    table.root.get_by_role("application", name="Cisco table.").press("t")
    assert "column 3: 2 face down, then 10 of diamonds" in table.voice


def test_a_typed_game_asks_for_the_card_that_turns_up(lab):
    lab.run("import cards\ntable = cards.play(cards.deal('cisco', 7).visible())\ntable")
    table = lab.widget("table")
    table.play("3>4")
    assert table.voice.startswith("Which card is showing in column 3?")
    lab.page.wait_for_function("document.activeElement.tagName === 'INPUT'")
    lab.page.keyboard.type("ah\n")
    assert table.ask("game.history") == ["3>4", "=AH"]
    lab.page.wait_for_function(f"{FOCUSED} === 'cards-pad'")


def assert_axe_finds_no_fault(lab, index):
    lab.settle()
    found = Axe().run(lab.page, f'[data-windowed-list-index="{index}"] .cards-panel')
    assert found.violations_count == 0, found.generate_report()


def test_axe_finds_no_fault_in_either_theme(lab):
    lab.run(
        "import cards\ntable = cards.play('criss-cross', 7, light=True, minutes=20)\ntable",
        "cards.walkthrough('cisco')",
        "game = cards.Game(cards.deal('cisco', 7))\ngame.step('deal')\ncards.replay(game)",
        "cards.rules_lab()",
        "cards.phase_diagram(table.game)",
    )
    titles = "Hint", "Keys & text", "Options", "Save / Open", "Copy / Paste", "My games"
    try:
        for theme in ("JupyterLab Light", "JupyterLab Dark"):
            lab.command("apputils:change-theme", theme=theme)
            lab.page.locator(f'body[data-jp-theme-name="{theme}"]').wait_for(state="attached")
            lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
            for title in titles:
                lab.widget("table").press(title)
                assert_axe_finds_no_fault(lab, 0)
            for index in range(1, 5):
                lab.cell(index).locator(".cards-panel").first.wait_for()
                assert_axe_finds_no_fault(lab, index)
    finally:
        lab.command("apputils:change-theme", theme="JupyterLab Light")
