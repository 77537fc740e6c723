"""The book, run and clicked through."""

import random
import re

import nbformat
import pytest
from playwright.sync_api import expect

import cards
from cards.environment import chapter_paths
from cards.launch.chapters import fingerprint, fingerprint_of
from tests.browser.lab import LAPTOP, PANEL
from tests.browser.pixels import assert_fits, shows_cards
from tests.support import MAIN

WIDGET = "application/vnd.jupyter.widget-view+json"
KEYS = [
    *"rmyxdabvz12", "Enter", "Shift+Enter", "Alt+Enter", "Escape", "Delete", "Backspace", "Tab",
    "ArrowDown", "Shift+ArrowUp", "Shift+M", "Control+a", "Control+x", "Control+Shift+Minus",
    "Control+Shift+ArrowDown", "Control+s", "Control+z", "Control+Shift+z", "Control+v",
]  # fmt: skip
# The editors that follow a heading or a paragraph, and not a fold.
EDITORS = f"""{PANEL}.content.widgets.flatMap((cell, at, cells) =>
  cell.model.type == 'code' && !cell.inputHidden && cells[at - 1].model.type == 'markdown'
    && /^[#A-Z]/.test(cells[at - 1].model.sharedModel.source) ? [at] : [])"""
MEANT = "node => !!node?.closest('.cm-editor, .patience-tools, .patience-bar, a, .cards-fill')"


@pytest.mark.parametrize("path", chapter_paths(), ids=lambda path: path.stem)
def test_every_table_works_and_fits_and_fidgeting_changes_nothing(lab, path):
    lab.open(path.name)
    lab.wait_until_awake()
    assert not lab.page.evaluate(f"{PANEL}.model.dirty")
    boards, stored = [], [cell.get("outputs", []) for cell in nbformat.read(path, 4).cells]
    for index, cell in enumerate(lab.cells()):
        is_live = any(WIDGET in output.get("data", {}) for output in cell.get("outputs", []))
        if is_live and any("patience-notebooks" in o.get("metadata", {}) for o in stored[index]):
            board, starts_empty = lab.widget("", index), "enter(" in cell["source"]
            is_plain = board.root.locator(".cards-text").count()  # a game that has only text
            if "explore(" in cell["source"]:  # its board is under its tree
                board.canvas = board.root.locator(
                    ".cards-stage > canvas:not(.cards-lifted):visible"
                ).last
            assert starts_empty or is_plain or shows_cards(board.picture()), cell["source"]
            assert_fits(lab, index)
            boards.append(index)
        if name := re.search(r'tour = cards.walkthrough\("(.*)"\)', cell["source"]):
            click_through(lab.widget("tour", index), cards.walkthrough(name[1]).steps)
    assert boards
    assert lab.page.locator(".cm-editor:visible").count() <= 6 or path in chapter_paths()[4:]

    lab.page.set_viewport_size({"width": 390, "height": 720})
    for index in boards:
        lab.cell(index)
        lab.settle(150)
        assert_fits(lab, index)

    fidget(lab, random.Random(path.name))
    lab.settle()
    assert not lab.page.evaluate(f"{PANEL}.model.dirty")
    assert fingerprint(lab.cells()) == fingerprint_of(path)
    assert lab.page.evaluate(f"{PANEL}.content.widgets.every(cell => cell.rendered !== false)")
    assert (lab.server.folder / path.name).read_bytes() == path.read_bytes()
    if path.stem == "3-crescent":
        assert_practice_is_as_wide_as_the_lesson_and_a_phone_shows_a_lessons_whole_text(lab)


def fidget(lab, chance):
    """Keys, clicks and drags anywhere but on what is meant to change the text or leave the page."""
    page = lab.page
    lab.choose("Show the code")
    page.locator(".jp-Toolbar-responsive-opener:visible").last.click()
    page.get_by_role("button", name="Reading view").click()
    editors = page.evaluate(EDITORS)
    for index in chance.sample(editors, min(2, len(editors))):
        line = lab.cell(index).locator(".cm-line").first
        line.click()
        page.keyboard.type("x")  # so that the browser has something to undo
        page.keyboard.press("Backspace")
        prose = lab.cell(index - 1).locator(".jp-MarkdownOutput > :is(p, h1, h2, h3)").last
        prose.evaluate("node => node.scrollIntoView({block: 'start'})")
        lab.drag_word(prose, line)
    # The page may scroll between the clicks of a double click, and bring a link under the pointer.
    no_links = page.add_style_tag(content=".jp-Cell a, .patience-tools { pointer-events: none; }")
    for _ in range(10):
        lab.cell(chance.randrange(lab.count_cells()))
        x, y = chance.randrange(390), chance.randrange(720)
        if not page.evaluate(f"({MEANT})(document.elementFromPoint({x}, {y}))"):
            how = chance.choice([{}, {"click_count": 2}, {"button": "right"}, None])
            page.mouse.move(x, y)
            if how is None:
                page.mouse.down()
                page.mouse.move(x, chance.randrange(40, 720), steps=2)
                page.mouse.up()
            else:
                page.mouse.click(x, y, **how)
        for key in chance.choices(KEYS, k=4):
            if not page.evaluate(f"({MEANT})(document.activeElement)"):
                page.keyboard.press(key)
        assert not page.locator(".lm-Menu:visible, .jp-Toolbar:visible, .jp-Dialog").count()
    no_links.evaluate("style => style.remove()")


def click_through(tour, steps):
    for step in steps[:-1]:
        tour.root.get_by_text(step.title, exact=True).wait_for()
        if isinstance(step, cards.Exercise):
            for move in step.answer():
                tour.play(move)
            assert tour.note.startswith("Well done!")
        assert_fits(tour.lab, tour.index)
        tour.press("Next")
    tour.press("Hint")
    assert tour.note.startswith("Hint.")
    assert tour.ask("index") == len(steps) - 1


def assert_practice_is_as_wide_as_the_lesson_and_a_phone_shows_a_lessons_whole_text(lab):
    """In the chapter on Crescent."""
    lab.page.set_viewport_size(LAPTOP)
    lab.settle()
    at = {cell["id"]: index for index, cell in enumerate(lab.cells())}
    practice = lab.widget("", at["practice"]).canvas.bounding_box()["width"]
    tour = lab.widget("tour", at["cell-6"])
    assert practice > 0.95 * tour.canvas.bounding_box()["width"]

    lab.page.set_viewport_size({"width": 390, "height": 720})
    text = lab.widget("", at["r018"]).root.locator(".cards-text-beside")
    assert text.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    lab.cell(at["cell-6"])
    tour.root.get_by_label("Step").select_option(index=12)
    lab.settle()
    lab.run_cell(at["cell-6"])
    carry_on = lab.widget("tour", at["cell-6"]).root.get_by_role("button", name="Carry on at step")
    expect(carry_on).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", MAIN)
def test_a_rules_sheet_fits_one_page(browser, tmp_path, name, paper):
    cards.book.rules_sheet(name).save(tmp_path / "sheet.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "sheet.html").as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
