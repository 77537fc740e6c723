"""The reading view, and edits that are safe in it."""

import json
import sys
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from cards.command import FIRST
from cards.environment import NOTEBOOKS
from tests.browser.conftest import keep_tabs
from tests.browser.lab import LAB, NOTEBOOK_7, PANEL
from tests.browser.pixels import shows_cards
from tests.browser.server import Server

GOLF = "8-your-own-game.ipynb"
SOURCES = f"[...{PANEL}.model.cells].map(cell => cell.sharedModel.getSource())"
# Like a survey, this outlasts the first interrupt.
STUBBORN = """try:
    print("Begun", flush=True)
    while True: pass
except KeyboardInterrupt:
    while True: pass
"""
PASTE_PICTURE = """node => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File(["x"], "x.png", {type: "image/png"}));
  node.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A reader whose own python3 lacks `cards`, and whose folder has modules with taken names."""
    home = tmp_path_factory.mktemp("reading")
    spec = home / "data" / "kernels" / "python3" / "kernel.json"
    spec.parent.mkdir(parents=True)
    argv = [sys.executable, "-S", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec.write_text(json.dumps({"argv": argv, "display_name": "Mine", "language": "python"}))
    with Server(home, [sys.executable, "-m", "cards", "--folder", home / "work"]) as running:
        for name in ("cards", "random", "msvcrt", "ipycanvas"):
            (running.folder / f"{name}.py").write_text("open('ran.txt', 'w').close()")
        (running.folder / "mine.py").write_text("def last(state): return state.legal_moves()[-1]")
        yield running


@pytest.fixture(scope="module")
def loaded_tabs(browser, server):
    yield from keep_tabs()


def button(within, title):
    return within.get_by_role("button", name=title, exact=True)


def lesson(*sources):
    """A chapter of one paragraph, these code cells and a link."""
    new = nbformat.v4
    cells = [new.new_markdown_cell("Words to drag"), *map(new.new_code_cell, sources)]
    cells.append(new.new_markdown_cell("Prose.\n\n" * 30 + f"[The last link]({FIRST})"))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"patience-notebooks": {"chapter": 0}, "kernelspec": kernel}
    return new.new_notebook(cells=cells, metadata=metadata)


def assert_only_typing_edits(lab):
    """For any host, with `lesson("a = 1", "b = 2")` open."""
    page, keys = lab.page, lab.page.keyboard
    page.set_viewport_size({"width": 390, "height": 720})
    prose, line = lab.cell(0).locator("p"), page.locator(".cm-line", has_text="a = 1")
    other = page.locator(".cm-line", has_text="b = 2")
    line.click()
    keys.type("23")
    typed = page.evaluate(SOURCES)
    assert typed[1:3] == ["a = 123", "b = 2"]
    prose.click()
    for key in ("Control+z", "Control+z", "Control+Shift+z"):
        keys.press(key)
        assert page.evaluate(SOURCES) == typed
        expect(page.locator(".cm-content:focus")).to_have_count(0)
    lab.drag_word(prose, line)
    lab.drag_word(line, other)
    prose.evaluate(PASTE_PICTURE)
    page.wait_for_timeout(300)
    assert page.evaluate(SOURCES) == typed

    other.click()
    for key in ("Control+a", "Control+x", "Control+v", "Enter", "Control+v"):
        keys.press(key)
    assert page.evaluate(SOURCES)[2] == "b = 2\nb = 2"
    keys.press("Control+z")
    assert page.evaluate(SOURCES)[2] != "b = 2\nb = 2"
    prose.click(button="right")
    expect(page.locator(".lm-Menu")).to_have_count(0)

    lab.choose("Show the code")
    page.locator(".jp-NotebookPanel-toolbar .jp-Toolbar-responsive-opener").click()
    button(page, "Reading view").click()
    expect(page.locator(".jp-Toolbar").locator("visible=true")).to_have_count(0)


def assert_two_tabs_lose_nothing(first, second):
    """Both have `lesson("a = 1", "b = 2")` open."""
    name = first.page.evaluate(f"{PANEL}.context.path")

    def save(tab, *edit):
        tab.page.bring_to_front()
        tab.edit(*edit)
        tab.page.keyboard.press("Escape")
        tab.page.wait_for_function(f"!{PANEL}.model.dirty")

    save(first, 1, "a = 1", "a = 'first'")
    save(second, 2, "b = 2", "b = 'second'")
    assert second.page.evaluate(SOURCES)[1:3] == ["a = 'first'", "b = 'second'"]
    assert all(words in first.read(name) for words in ("a = 'first'", "b = 'second'"))
    expect(second.page.get_by_text("also changed elsewhere")).to_have_count(0)

    save(first, 2, "b = 2", "b = 'clash'")
    copy = name.replace(".ipynb", " (other tab).ipynb")
    expect(first.page.get_by_text(f"That version is “{copy}”")).to_be_visible()
    assert "b = 'clash'" in first.read(name)
    assert "b = 'second'" in first.read(copy)


@pytest.mark.parametrize("route", [LAB, NOTEBOOK_7], ids=["Lab", "Notebook 7"])
def test_only_typing_changes_a_cell_and_no_notice_covers_the_last_link(reuse_lab, route):
    lab = reuse_lab(route=route)
    nbformat.write(lesson("a = 1", "b = 2"), lab.server.folder / "typing.ipynb")
    lab.open("typing.ipynb")
    assert_only_typing_edits(lab)
    lab.page.evaluate(f"{PANEL}.content.outerNode.scrollTop = 1e6")
    link = lab.page.get_by_role("link", name="The last link")
    expect(link).to_be_in_viewport()
    box, notices = link.bounding_box(), lab.page.locator(".patience-notices").bounding_box()
    assert notices["height"] > 80
    assert box["y"] + box["height"] < notices["y"]


def test_two_tabs_lose_neithers_edits(reuse_lab, open_lab, server):
    nbformat.write(lesson("a = 1", "b = 2"), server.folder / "tabs.ipynb")
    first, second = reuse_lab(), open_lab(route=NOTEBOOK_7)
    for tab in (first, second):
        tab.open("tabs.ipynb")
    assert_two_tabs_lose_nothing(first, second)


def test_stop_leaves_the_earlier_output_and_input_asks(lab):
    notebook = lesson(STUBBORN, "print('Hello,', input('Who? '))")
    page, path = lab.page, lab.server.folder / "stop.ipynb"
    stored = [nbformat.v4.new_output("stream", text="Stored figures")]
    notebook.cells[1].update(outputs=stored, metadata={"tags": ["on-request"]})
    nbformat.write(notebook, path)
    lab.open(path.name)
    button(page, "Measure again").click()
    page.locator(".jp-OutputArea").get_by_text("Begun").wait_for()
    button(page, "Stop").click()
    page.get_by_text("Stopped. The cell shows what it showed before.").wait_for()
    assert lab.cells()[1]["outputs"] == stored

    button(page, "Run").click()
    expect(page.locator(".jp-Stdin", has_text="Who?").locator("input")).to_be_focused()
    page.keyboard.type("you\n")
    page.get_by_text("Hello, you").wait_for()
    saved = lab.wait_for_file(path.name, "Hello, you")
    assert nbformat.reads(saved, 4).cells[1].outputs == stored


@pytest.fixture
def windowing(server, route):
    """JupyterLab keeps distant cells out of the page, as 4.3 and 4.4 do by default."""
    path = server.home / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"windowingMode": "full"} if route == LAB else {}))
    yield
    path.unlink()


@pytest.mark.parametrize(
    ("route", "size"), [(LAB, (390, 720)), (NOTEBOOK_7, (1366, 768))], ids=["Lab", "Notebook 7"]
)
def test_a_chapter_is_a_page_that_remembers_its_reader(open_lab, windowing, route, size):
    lab = open_lab(route=route, viewport=dict(zip(("width", "height"), size, strict=True)))
    page, following = lab.page, nbformat.read(NOTEBOOKS / "2-cisco.ipynb", 4)
    del following.cells[2:]  # it is only turned to, and all of it is slow to wake
    nbformat.write(following, lab.server.folder / "2-cisco.ipynb")
    lab.open(FIRST)
    lab.wait_until_awake()
    expect(lab.cell(0).locator(".patience-live")).to_be_visible()
    expect(page.locator(".cards-top").first).to_be_in_viewport(ratio=0.995)
    furniture = ".cm-editor, .jp-InputPrompt, .jp-Toolbar, .lm-MenuBar, .jp-SideBar"
    expect(page.locator(furniture).locator("visible=true")).to_have_count(0)

    page.locator(".cards-say").first.click()
    page.keyboard.press("r")
    lab.cell(0).locator("strong").dblclick()
    assert page.evaluate("getSelection().toString()") == "Cisco"
    assert [cell["cell_type"] for cell in lab.cells()[:2]] == ["markdown", "code"]

    lab.choose("Three games")
    heading = page.get_by_role("heading", name="Three games")
    lab.settle(600)
    top = heading.bounding_box()["y"]
    assert 38 < top < 70
    page.reload()
    lab.wait_for_kernel()
    lab.wait_until_awake()
    assert heading.bounding_box()["y"] == pytest.approx(top, abs=8)

    lab.choose("Show the code")
    expect(page.locator(".lm-MenuBar")).to_be_visible()
    expect(page.locator(".jp-NotebookPanel-toolbar jp-button").first).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 768})
    page.reload()
    lab.wait_for_kernel()
    button(page, "Reading view").click()
    button(page, "Next chapter").click()
    expect(page.locator(".patience-title:visible")).to_have_text("2. Cisco")
    lab.wait_for_kernel()
    lab.wait_until_awake()
    assert (lab.server.folder / FIRST).read_bytes() == (NOTEBOOKS / FIRST).read_bytes()


def test_an_edit_is_saved_by_running_it_and_can_always_be_taken_back(lab):
    page, path = lab.page, lab.server.folder / GOLF
    lab.open(GOLF)
    lab.wait_until_awake()
    assert not lab.python("'careful' in globals()")  # long work waits to be asked
    expect(lab.cell(14)).to_contain_text("hinted player")
    survey = "import mine; played = cards.survey('criss-cross', mine.last, [1, 2], jobs=2).played"
    assert lab.python("played", survey) == 2
    assert not (lab.server.folder / "ran.txt").exists()

    lab.edit(7, "Nothing goes on a King", "Nothing on a King")
    page.keyboard.press("Shift+Enter")
    lab.wait_for_file(GOLF, "Nothing on a King")
    assert lab.count_cells() == len(nbformat.read(NOTEBOOKS / GOLF, 4).cells)

    # What the reader has run wakes with the chapter. What was only typed waits for its button.
    lab.settle()
    lab.edit(20, "places = ", "typed = 1\nplaces = ")
    page.keyboard.press("Escape")
    page.wait_for_function(f"!{PANEL}.model.dirty")
    lab.open(GOLF)
    button(page, "Run this notebook to wake them").wait_for()
    assert lab.python("['Golf' in globals(), 'typed' in globals()]") == [True, False]

    page.evaluate("localStorage.clear()")  # as in another browser, where the edit is a stranger's
    lab.open(GOLF)
    button(page, "Run this notebook to wake them").wait_for()
    assert lab.python("['Layout' in globals(), 'Golf' in globals()]") == [True, False]
    button(lab.cell(9), "Run").click()
    button(page, "Run those, then this one").click()
    assert shows_cards(lab.widget("", 7).picture())
    assert "NameError" not in json.dumps(lab.cells())

    for title, words in (("Back to the book's text", "goes on a"), ("Back to my text", "ing on a")):
        button(lab.cell(7), title).click()
        expect(lab.cell(7).locator(".cm-content")).to_contain_text(f"{words} King")

    cell = lab.edit(1, "import cards", "while True: pass\nimport cards")
    button(cell, "Run").click()
    button(page, "Stop").click()
    page.get_by_text("Stopped.").wait_for()
    assert "KeyboardInterrupt" not in cell.inner_text()

    with page.expect_download() as download:
        lab.choose("Download my work")
    names = ZipFile(download.value.path()).namelist()
    assert (f"files/{GOLF}" in names, f"files/{FIRST}" in names) == (True, False)

    lab.choose("Restore the book's chapter")
    page.get_by_text("Yours is “8-your-own-game (mine).ipynb”").wait_for()
    lab.wait_until_awake()
    assert "Nothing on a King" not in path.read_text("utf-8")
    assert "Nothing on a King" in path.with_stem(f"{path.stem} (mine)").read_text("utf-8")
    assert shows_cards(lab.widget("", 7).picture())

    for file, words in ((path, "Not taken in: it is damaged"), (download.value.path(), "Taken in")):
        with page.expect_file_chooser() as chooser:
            lab.choose("Take in my work")
        chooser.value.set_files(file)
        expect(page.locator(".patience-news:visible")).to_contain_text(words)
    expect(lab.cell(7).locator(".cm-content")).to_contain_text("Nothing on a King")
    button(page, "Run this notebook to wake them").wait_for()
    assert not page.evaluate(f"{PANEL}.model.dirty")
