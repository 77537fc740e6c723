"""The browser edition, built afresh, with every host but its own blocked."""

import copy
import inspect
import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import cards
from cards.command import FIRST
from cards.environment import chapter_paths
from cards.games.cisco.rules import fits
from cards.launch.bundle import pack, unpack
from cards.launch.chapters import copy_book
from cards.website.build import build
from tests import STORED
from tests.browser.conftest import require
from tests.browser.lab import PANEL
from tests.browser.pixels import shows_cards
from tests.browser.site import SUB_PATH, Visit, WebServer
from tests.browser.test_reading import (
    assert_only_typing_edits,
    assert_two_tabs_lose_nothing,
    lesson,
)
from tests.browser.test_trust import WAKE, assert_shown_but_not_trusted, planted
from tests.table.test_keeping import played

FAULTS = "__import__('cards.table.widgets.panel').table.widgets.panel.FAULTS"
CHAPTERS = [path.name for path in chapter_paths()]
CISCO, ODDS, GOLF = "2-cisco.ipynb", "6-how-often.ipynb", "8-your-own-game.ipynb"
LAST = CHAPTERS[-1]
# Python is slow to start here, so a test that opens one of these also checks that it runs whole.
TESTED_ALONE = FIRST, CISCO, ODDS, GOLF, LAST
HOMEWORK = """ace = cards.Exercise("game: cisco\\n1: AS", "Up.", cards.goals.on_foundation("AS"))
sheet, twin = (cards.walkthrough(ace, show_me=False) for _ in "ab")
sheet"""
PROMISE_TO_KEEP = "StorageManager.prototype.persist = async () => true"
AS_RELEASE_2_KEPT = """([address, files]) => new Promise(resolve => {
  const opening = indexedDB.open(`patience-notebooks ${address}`);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("files", {keyPath: "path"});
    for (const [name, bytes] of Object.entries(files))
      store.put({path: `/home/pyodide/${name}`, bytes: new Uint8Array(bytes), time: Date.now()});
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    require(shutil.which("npm"), "npm was not found. It comes with Node.js.")
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture
def visit(browser, site):
    with WebServer(site) as server:
        tab = Visit(browser, server, reduced_motion="reduce")
        yield tab
        tab.close()
    assert tab.elsewhere == []
    assert tab.errors == []


def first_table(visit):
    visit.wait_until_awake()
    return visit.widget("Out[1]", 1)


def assert_wakes(visit):
    """The chapter that has just been opened runs whole. Gives its first table."""
    page = visit.page
    expect(page.get_by_text("Read on: the tables are pictures").last).to_be_visible()
    table = first_table(visit)
    assert shows_cards(table.picture())
    cells = visit.cells()
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [out for out in outputs if "ename" in out or out.get("name") == "stderr"] == []
    woken = [c.get("outputs", []) for c in cells if "on-request" not in str(c["metadata"])]
    assert "image/png" not in str(woken)  # no still is left over
    assert "\n," not in page.locator(".jp-Notebook").inner_text()
    assert visit.python(FAULTS) == []
    assert not page.evaluate(f"{PANEL}.model.dirty")
    return table


def assert_leads_on(visit, name):
    """The last link of the chapter `name` opens the next one, in the same tab."""
    tabs = len(visit.context.pages)
    visit.cell(visit.count_cells() - 1).get_by_role("link").last.click()
    visit.page.wait_for_url(f"**?path={CHAPTERS[CHAPTERS.index(name) + 1]}", wait_until="commit")
    assert len(visit.context.pages) == tabs


def test_the_remaining_chapters_wake_and_lead_to_the_next(visit):
    for name in CHAPTERS:
        if name not in TESTED_ALONE:
            if not visit.page.url.endswith(name):
                visit.open(name)
            assert_wakes(visit)
            assert_leads_on(visit, name)


def test_an_exercise_and_a_game_outlast_a_reload_and_a_new_build(visit, site, tmp_path):
    visit.open(CISCO)
    table, steps = assert_wakes(visit), cards.walkthrough("cisco").steps
    printed = [out.get("text", "") for cell in visit.cells() for out in cell.get("outputs", [])]
    assert f"{inspect.getsource(fits)}\n" in printed  # though the site's modules are compiled
    table.play("3>4")
    table.press("Hint")
    assert table.note.startswith("Hint.")
    usual = table.picture()
    table.press("Options")
    with visit.page.expect_response("**/full-large-2x.png"):  # it is not in the first download
        table.root.get_by_label("Large indices").check()
    assert shows_cards(large := table.picture())
    assert large != usual
    at = next(i for i, cell in enumerate(visit.cells()) if "tour = " in cell["source"])
    step = next(i for i, step in enumerate(steps) if isinstance(step, cards.Exercise))
    tour = visit.widget("tour", at)
    tour.root.get_by_label("Step").select_option(index=step)
    tour.root.get_by_text(steps[step].text).first.wait_for()
    for move in steps[step].answer():
        tour.play(move)
    assert tour.note.startswith("Well done!")
    visit.command("docmanager:save")  # which must not tie the reader to this build

    newer = shutil.copytree(site, tmp_path / "newer")
    before = next(newer.glob("extensions/patience-notebooks/*"))
    edition = before.rename(before.with_name("newer"))
    for path, old, new in (
        (newer / "jupyter-lite.json", before.name, "newer"),
        (edition / "edition.js", before.name, "newer"),
        (newer / "files" / CISCO, "# Cisco", "# Cisco, revised"),
    ):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        os.utime(path, (path.stat().st_mtime + 5,) * 2)
    visit.server.folder = newer
    visit.page.reload()

    table = first_table(visit)
    expect(visit.page.get_by_role("heading", name="Cisco, revised").first).to_be_visible()
    table.press("Carry on")
    visit.wait_for_python("[*map(str, Out[1].game.history)]", ["3>4"])
    tour = visit.widget("tour", at)
    tour.press(f"Carry on at step {step + 1}")
    visit.wait_for_python("tour.index, len(tour.done)", [step, 1])
    assert_leads_on(visit, CISCO)


def test_copy_gives_a_link_for_a_second_tab_and_the_current_line_of_answers(visit):
    visit.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit.page.goto(visit.server.url)
    assert visit.page.get_by_role("listitem").count() == len(CHAPTERS)
    visit.page.get_by_role("link", name="Start playing").click()
    visit.page.wait_for_url(f"**?path={FIRST}")
    table = assert_wakes(visit)
    table.play("3>4")
    table.press("Copy / Paste")
    box = table.root.get_by_label("This game")
    expect(box).to_have_value(f"{visit.server.url}#{table.ask('game.code')}")
    first, link = visit.page, box.input_value()

    visit.page = visit.context.new_page()
    visit.page.add_init_script(PROMISE_TO_KEEP)
    visit.page.goto(link)
    table = first_table(visit)
    assert table.ask("game.opening.number, *map(str, Out[1].game.history)") == [7, "3>4"]
    visit.python(code="Out[1].new_deal(8)")
    table.press("Deal a round")
    kept = "sorted(game.number for game in cards.my_games().games)"
    visit.wait_for_python(kept, [7, 8])
    expect(visit.page.locator(".cards-may-erase")).to_have_count(0)
    visit.page.goto(link[:-1])
    expect(visit.page.get_by_text("that code is damaged or cut short").first).to_be_visible()
    visit.page = first
    visit.wait_for_python(kept, [7, 8])

    first.bring_to_front()
    first.evaluate(f"code => {PANEL}.model.cells.get(1).sharedModel.setSource(code)", HOMEWORK)
    visit.run_cell(1)
    sheet, warning = visit.widget("sheet", 1), first.get_by_text("may erase answers")
    stale = sheet.root.get_by_label("Your answers").input_value()
    expect(warning).to_be_hidden()
    line = visit.python("twin.code", "twin.game.step('1>F')")  # as another tab would
    sheet.press("Copy")
    expect(sheet.root.locator(".cards-say")).to_contain_text("Copied. You have solved 1 of 1.")
    visit.settle()
    assert first.evaluate("navigator.clipboard.readText()") == line != stale
    expect(warning).to_be_visible()  # a new profile of Chromium refuses persistent storage
    with first.expect_download() as download:
        sheet.press("Download my work")
    with ZipFile(download.value.path()) as bundle:
        assert any(name.startswith("kept/answers/") for name in bundle.namelist())
    assert_leads_on(visit, FIRST)


def test_the_light_review_new_deal_and_a_survey_work_with_no_threads(visit):
    visit.open(ODDS)
    table, page = assert_wakes(visit), visit.page
    visit.wait_for_python("Out[1].coach.verdict", "winnable")
    lose = "Out[1].game.begin(cards.survey('criss-cross', 'greedy', [12], progress=False).replay())"
    visit.python(code=lose)
    table.press("Review")
    expect(table.root.get_by_role("button", name="Try again from here")).to_be_visible()
    visit.python(code="Out[1].deal_out(cards.deal('criss-cross', 1, refill='rows'))")
    table.root.get_by_label("Kind").select_option("winnable")
    table.press("New deal")
    expect(table.root.locator(".cards-say")).to_contain_text("The solver has won deal")

    code = "long = cards.survey('criss-cross', 'greedy', range(100_000))"
    page.evaluate(
        f"code => void {PANEL}.sessionContext.session.kernel.requestExecute({{code}})", code
    )
    notice = page.locator(".patience-first")
    expect(notice).to_contain_text(re.compile(r"Criss Cross: [1-9]\d* of 100000 deals"))
    notice.get_by_role("button", name="Stop").click()
    assert 0 < visit.python("long.played") < 100_000
    expect(notice).to_be_hidden()
    assert visit.python(FAULTS) == []

    # One loop heeds Stop, and the other has to be ended with its Python. What has run runs again,
    # but not a text that came from elsewhere, as from another tab.
    at = [cell["id"] for cell in visit.cells()].index
    change = f"at => {PANEL}.model.cells.get(at).sharedModel.setSource('unasked = 1')"
    page.evaluate(change, at("cell-14"))
    for loop, words in (
        ("while True: pass", "Stopped."),
        ("sum(range(10**15))", "afresh"),
    ):
        cell = visit.edit(at("cell-9"), "def hasty", f"{loop}\ndef hasty")
        cell.get_by_role("button", name="Run").click()
        page.get_by_role("button", name="Stop").click()
        page.get_by_text(words).first.wait_for()
        if words != "afresh":
            assert visit.python("long.played") > 0
            cell.get_by_role("button", name="Back to the book's text").click()
    visit.wait_until_awake()
    assert shows_cards(visit.widget("", 1).picture())
    assert not visit.python("'unasked' in globals()")
    assert_leads_on(visit, ODDS)


def test_work_is_one_set_of_files_and_goes_to_an_installed_copy_and_back(visit, tmp_path):
    page = visit.page
    page.goto(visit.server.url)
    old = STORED / "kept-0.2"
    files = {f".kept/{p.relative_to(old)}": [*p.read_bytes()] for p in old.rglob("*.json")}
    page.evaluate(AS_RELEASE_2_KEPT, [visit.server.url, files | {"old.txt": [*b"old"]}])
    page.set_viewport_size({"width": 390, "height": 720})
    visit.open(GOLF)
    assert_wakes(visit)
    visit.edit(7, "!= 13", "!= 12").get_by_role("button", name="Run").click()
    visit.python(code="open('written.txt', 'w').write('é')")
    visit.wait_for_file("written.txt", "written.txt")
    visit.wait_for_file(GOLF, "!= 12")
    page.reload()
    visit.wait_until_awake()  # an edit that has been run does not put the tables to sleep
    assert "!= 12" in visit.cells()[7]["source"]
    assert visit.python("len(__import__('cards').my_games().games)") == 6

    first, tree = page, visit.context.new_page()
    tree.goto(f"{visit.server.url}tree/index.html")
    for name in ("old.txt", "written.txt"):
        expect(tree.get_by_text(name)).to_be_visible()
    for name in ("mine.py", "fractions.py"):
        (tmp_path / name).write_text("whose = 'mine'")
    with tree.expect_file_chooser() as chooser:
        tree.get_by_role("button", name="Upload").first.click()
    chooser.value.set_files([*tmp_path.glob("*.py")])
    expect(tree.get_by_text("mine.py")).to_be_visible()
    first.bring_to_front()
    visit.wait_for_python("__import__('os').path.exists('fractions.py')", True)
    found = visit.python("mine.whose, hasattr(fractions, 'whose')", "import mine, fractions")
    assert found == ["mine", False]

    with page.expect_download() as download:
        visit.choose("Download my work")
    copy_book(book := tmp_path / "book")
    unpack(Path(download.value.path()).read_bytes(), book)
    assert (len(cards.my_games().games), (book / "written.txt").read_text("utf-8")) == (6, "é")
    assert "!= 12" in (book / GOLF).read_text("utf-8")

    played(99, "deal")
    (tmp_path / "back.zip").write_bytes(whole := pack(book))
    (tmp_path / "cut.zip").write_bytes(whole[:-9])
    for name, words in (
        ("cut.zip", "Not taken in: it is damaged"),
        ("back.zip", "Taken in: 1 game."),
    ):
        with page.expect_file_chooser() as chooser:
            visit.choose("Take in my work")
        chooser.value.set_files(tmp_path / name)
        expect(page.get_by_text(words)).to_be_visible()

    visit.choose("Restore the book's chapter")
    page.get_by_text("This is the book's own chapter again").wait_for()
    visit.wait_until_awake()
    kept = "sorted(__import__('glob').glob('8*')), len(cards.my_games().games)"
    visit.wait_for_python(kept, [["8-your-own-game (mine).ipynb"], 7])

    page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('it is full'); }; 0")
    visit.python(code="open('more.txt', 'w').close()")
    expect(page.get_by_text("not keeping your work (it is full)")).to_be_visible()
    assert_leads_on(visit, GOLF)


def test_the_words_and_pictures_come_before_jupyter(visit):
    visit.server.missing = ["/build/"]
    visit.open(FIRST)
    expect(visit.page.get_by_role("heading", name="Patience, by playing it")).to_be_visible()
    expect(visit.page.get_by_role("img").first).to_have_js_property("naturalWidth", 1760)
    expect(visit.page.get_by_text("Click a red 10")).to_be_hidden()
    expect(visit.page.get_by_role("status")).to_contain_text("the tables are pictures")
    visit.page.add_style_tag(
        path=Path(__file__).parents[2] / "cards/launch/labextension/static/reading.css"
    )
    expect(visit.page.get_by_role("heading", name="Patience, by playing it")).to_be_visible()
    visit.errors.clear()  # of the files that are missing


@pytest.mark.parametrize(
    "place", [{"at": 10}, {"at": 2, "id": "practise"}], ids=["release 0.3", "a moved cell"]
)
def test_a_reader_comes_back_to_the_same_cell_after_a_chapter_has_changed(visit, place):
    visit.server.missing = ["/build/"]  # the preview finds the place just as Jupyter's page does
    visit.page.goto(visit.server.url)
    note = [f"patience-notebooks place in {SUB_PATH}{CISCO}", place | {"part": 0}]
    visit.page.evaluate("([key, place]) => localStorage.setItem(key, JSON.stringify(place))", note)
    visit.open(CISCO)
    visit.page.wait_for_function("document.querySelector('.patience-page')?.scrollTop")
    top = visit.page.locator("[data-id=practise]").bounding_box()["y"]
    assert top == pytest.approx(38, abs=8)
    visit.errors.clear()  # of the files that are missing


def upload(visit, name, notebook):
    visit.page.goto(f"{visit.server.url}tree/index.html")
    visit.page.wait_for_function("window.jupyterapp")
    visit.page.evaluate(
        """async ([name, content]) => {
          await jupyterapp.started;
          const model = {type: 'notebook', format: 'json', content};
          await jupyterapp.serviceManager.contents.save(name, model);
        }""",
        [name, notebook],
    )


def test_only_typing_edits_two_tabs_lose_nothing_and_input_explains_itself(visit):
    upload(visit, "tabs.ipynb", lesson("a = 1", "b = 2"))
    second = copy.copy(visit)
    second.page = visit.context.new_page()
    for tab in (visit, second):
        tab.page.bring_to_front()
        tab.open("tabs.ipynb")
        tab.page.get_by_role("button", name=WAKE).wait_for()
    assert_two_tabs_lose_nothing(visit, second)
    save_at_once = f"""([at, text]) => {{
      {PANEL}.model.cells.get(at).sharedModel.setSource(text); return {PANEL}.context.save() }}"""
    for tab, edit in ((second, [0, "# One"]), (visit, [2, "b = 'quick'"]), (second, [0, "# Two"])):
        tab.page.evaluate(save_at_once, edit)
    assert "b = 'quick'" in visit.read("tabs.ipynb")
    second.page.close()

    visit.page.get_by_role("button", name="OK", exact=True).click()
    for edit in ([1, "a = 1"], [2, "b = 2"], [0, "Words to drag"]):
        visit.page.evaluate(save_at_once, edit)
    assert_only_typing_edits(visit)
    visit.edit(1, "a = 123", "input('Who? ')").get_by_role("button", name="Run").click()
    expect(visit.cell(1).locator(".jp-OutputArea")).to_have_text(
        re.compile(r"^\w+: input\(\) cannot")
    )


def test_an_upload_gains_no_trust_by_its_own_word_a_failed_waking_or_a_save(visit):
    page, notebook = visit.page, planted("import no_such_cards")
    notebook.cells[1].metadata.trusted = True  # which JupyterLite would believe
    upload(visit, "upload.ipynb", notebook)
    visit.open("upload.ipynb")
    page.get_by_role("button", name=WAKE).click()
    page.get_by_text(re.compile("could not wake.*no_such_cards")).wait_for()
    assert_shown_but_not_trusted(visit)
    visit.command("docmanager:save")
    page.reload()
    page.locator(".patience-first", has_text="Read on").wait_for()
    assert_shown_but_not_trusted(visit)


def test_a_page_says_so_when_python_cannot_be_fetched(visit):
    visit.server.missing = [".wasm"]
    visit.open(LAST)
    expect(visit.page.get_by_text("Python could not be loaded")).to_contain_text("404")
    visit.server.missing = []
    with visit.page.expect_navigation():
        visit.page.get_by_role("button", name="Try again").click()
    assert_wakes(visit)
    visit.errors = [error for error in visit.errors if "404" not in error]
