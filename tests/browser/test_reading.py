"""The reading view, and edits that are safe in it."""

import json
import sys
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from cards.command import FIRST
from cards.environment import NOTEBOOKS
from tests.browser.lab import LAB, NOTEBOOK_7, PANEL
from tests.browser.pixels import shows_cards
from tests.browser.server import Server

GOLF = "8-your-own-game.ipynb"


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


def button(within, title):
    return within.get_by_role("button", name=title, exact=True)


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
    page = lab.page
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


def test_an_edit_is_saved_by_running_it_and_can_always_be_taken_back(open_lab):
    lab = open_lab()
    page, path = lab.page, lab.server.folder / GOLF
    lab.open(GOLF)
    lab.wait_until_awake()
    assert not lab.python("'careful' in globals()")  # long work waits to be asked
    expect(lab.cell(14)).to_contain_text("hinted player")
    survey = "import mine; played = cards.survey('criss-cross', mine.last, [1, 2], jobs=2).played"
    assert lab.python("played", survey) == 2
    assert not (lab.server.folder / "ran.txt").exists()

    lab.edit(7, "Nothing goes on a King", "Nothing on a King")
    with page.expect_response(
        lambda response: response.request.method == "PUT" and GOLF in response.url
    ):
        page.keyboard.press("Shift+Enter")
    assert "Nothing on a King" in path.read_text("utf-8")
    assert lab.count_cells() == len(nbformat.read(NOTEBOOKS / GOLF, 4).cells)

    lab.settle()
    lab.server.stop_kernels()
    lab.open(GOLF)
    button(page, "Run this notebook to wake them").wait_for()
    assert lab.executions() == 0
    button(lab.cell(7), "Run").click()
    button(page, "Run those, then this one").click()
    assert shows_cards(lab.widget("", 7).picture())
    assert "NameError" not in json.dumps(lab.cells())

    for title, words in (("Back to the book's text", "goes on a"), ("Back to my text", "ing on a")):
        button(lab.cell(7), title).click()
        expect(lab.cell(7).locator(".cm-content")).to_contain_text(f"{words} King")

    cell = lab.edit(1, "import cards", "while True: pass\nimport cards")
    button(cell, "Run").click()
    button(page, "Stop").click()
    expect(cell).to_contain_text("KeyboardInterrupt")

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
