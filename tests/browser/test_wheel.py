"""The product as a reader installs it: from a wheel, outside the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import cards
from cards.command import FIRST
from tests.browser.conftest import require
from tests.browser.lab import PANEL, Lab
from tests.browser.pixels import shows_cards
from tests.browser.server import Server
from tests.browser.site import Visit, WebServer
from tests.homework.test_homework import DIG

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it knows only a POSIX venv")
SET_WORK = """import cards
homework = [
    cards.Exercise("game: cisco\\n1: AS 8H\\n2: 9C", "Send A♠ up.", cards.goals.on_foundation("AS"),
                   title="Dig", solution="8H on 9C, AS up"),
]
sheet = cards.walkthrough(homework, show_me=False)
sheet"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "-n", "-w", "-o", tmp_path, ROOT], check=True)
    home = tmp_path / "venv"
    venv.create(home)
    install = ["--python", home / "bin" / "python", "install", "--no-deps", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *install, *tmp_path.glob("*.whl")], check=True)
    # Borrow the dependencies from this environment, rather than download them again.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(site.getsitepackages()[0])
    for folder in (
        "etc/jupyter/jupyter_server_config.d",
        "share/jupyter",
        "share/jupyter/labextensions",
    ):
        for theirs in (Path(sys.prefix) / folder).iterdir():
            if not (home / folder / theirs.name).exists():  # ours come from the wheel
                (home / folder / theirs.name).symlink_to(theirs)
    return home


def test_the_installed_command_opens_a_playable_book(browser, home, tmp_path):
    book = tmp_path / "book"
    with Server(tmp_path, [home / "bin" / "cards", "--folder", book]) as server:
        lab = Lab(browser, server)
        lab.page.goto(f"{server.url}/?token={server.token}")
        lab.wait_for_kernel()
        assert lab.page.url.endswith(FIRST)
        lab.wait_until_awake()
        assert shows_cards(lab.widget("", 1).picture())
        assert Path(lab.python("cards.__file__")).is_relative_to(home)
        assert lab.python("len(cards.book.odds_table('cisco').rows)") > 1
        lab.close()
    assert {p.name for p in book.glob("*.ipynb")} == {
        p.name for p in ROOT.glob("notebooks/*.ipynb")
    }


def test_a_teachers_site_hides_solutions_and_keeps_last_weeks_answers(browser, home, tmp_path):
    require(shutil.which("npm"), "npm was not found. It comes with Node.js.")
    shutil.copy(ROOT / "docs" / "cisco.png", tmp_path / "a table.png")
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "deal é.txt").write_text("7")
    (tmp_path / "helper.py").write_text("assert open('lib/deal é.txt').read() == '7'", "utf-8")

    lessons = {"week 1.ipynb": "First", "week 10.ipynb": "Second"}
    for name, title in lessons.items():
        prose = new_markdown_cell(f"# {title} <{name}>\n\n![A table](a%20table.png)")
        cells = [prose, new_code_cell(f"import helper\n{SET_WORK}")]
        nbformat.write(new_notebook(cells=cells), tmp_path / name)
    command = [home / "bin" / "cards", "site", "class", *lessons, "--alone", "--title", "4<B>"]
    subprocess.run(command, cwd=tmp_path, check=True)

    # One build serves for both weeks. Week 10 is unlisted at first, and later revises week 1 too.
    contents, files = tmp_path / "class" / "contents.json", tmp_path / "class" / "files"
    later = {contents: contents.read_bytes()}
    later[files / "week 1.ipynb"] = (files / "week 10.ipynb").read_bytes()
    contents.write_text(json.dumps({"week 1.ipynb": json.loads(later[contents])["week 1.ipynb"]}))

    pages = [*tmp_path.glob("class/files/*.ipynb"), *tmp_path.glob("class/previews/*.html")]
    assert len(pages) == 5 and not any("8H on 9C" in page.read_text("utf-8") for page in pages)
    with WebServer(tmp_path / "class") as server:
        visit = Visit(browser, server, reduced_motion="reduce")
        page = visit.page
        page.goto(server.url)
        expect(page.get_by_role("heading")).to_have_text("4<B>")
        page.get_by_role("link", name="First <week 1.ipynb>").click()
        visit.wait_until_awake()
        expect(page.get_by_alt_text("A table").last).not_to_have_js_property("naturalWidth", 0)
        expect(page.locator(".cm-editor:visible")).to_have_count(0)
        sheet = visit.widget("sheet", 1)
        for move in ("1>2", "1>F"):
            sheet.play(move)

        page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('# Mine')")
        visit.command("docmanager:save")
        for path, data in later.items():
            path.write_bytes(data)
            os.utime(path, (path.stat().st_mtime + 5,) * 2)
        page.reload()
        page.get_by_role("button", name="Get the new lesson").click()
        expect(page.get_by_role("heading", name="Second")).to_be_visible()
        visit.wait_until_awake()
        page.get_by_role("button", name="Next chapter").click()
        expect(page.locator(".patience-title").last).to_have_text("Second <week 10.ipynb>")
        visit.wait_until_awake()
        line = page.get_by_label("Your answers").input_value()
        assert cards.mark_class([DIG], {"A": line}).scores == {"A": 1}
        assert (visit.elsewhere, visit.errors) == ([], [])
        visit.close()
