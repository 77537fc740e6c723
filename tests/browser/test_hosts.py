"""A table away from JupyterLab, away from its kernel, and beside a cell that takes long."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import cards
from cards.table.layouts import lay_out
from cards.table.view.gestures import clicks
from tests.browser.lab import AT_REST, PANEL, TIMEOUT_MS
from tests.browser.pixels import from_url, wrong_pixels
from tests.browser.server import Server

CISCO = "import cards\ncards.play('cisco', 7)"
# As Colab does, the page makes its frame as tall as what the frame holds.
FRAME = """url => {
  const frame = Object.assign(document.createElement('iframe'), {src: url, width: 1200});
  document.body.replaceChildren(frame);
  setInterval(() => {
    const table = frame.contentDocument.querySelector('.cards-top');
    if (table) frame.height = table.offsetHeight + 150;
  }, 50);
}"""


@pytest.fixture(scope="module")
def voila(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("voila")
    with Server(home) as server:  # which has Voila's routes too
        cells = [nbformat.v4.new_code_cell(CISCO)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), server.folder / "table.ipynb")
        yield server


@pytest.mark.parametrize("is_framed", [False, True], ids=["Voila", "a frame sized to its content"])
def test_a_table_is_played_in(browser, voila, is_framed):
    url, opening = (
        f"{voila.url}/voila/render/table.ipynb?token={voila.token}",
        cards.deal("cisco", 7),
    )
    with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(url)
        root = page
        if is_framed:
            page.locator(".cards-pad").wait_for()
            page.evaluate(FRAME, url)
            root = page.frame_locator("iframe")
        canvas, view = root.locator(".cards-stage > canvas").first, lay_out(opening)
        expect(root.get_by_role("button", name="Hint")).to_be_visible()
        expect(root.get_by_role("button", name="Finish")).to_be_hidden()
        for spot in clicks(view, opening.read_move("3>4")):
            (x, y), zoom = view.showing(spot).centre, canvas.bounding_box()["width"] / view.width
            root.locator(".cards-pad").click(position={"x": x * zoom, "y": y * zoom})
        expect(root.locator(".cards-say")).to_contain_text("A♥ turns up")
        pictures = (from_url(canvas.evaluate(AT_REST)) for _ in range(20))  # the words come first
        assert any(wrong_pixels(picture, opening.step("3>4")) == 0 for picture in pictures)
        room = "canvas => canvas.parentElement.style.getPropertyValue('--cards-room')"
        was = canvas.evaluate(room)
        page.wait_for_timeout(1000)
        assert canvas.evaluate(room) == was and canvas.bounding_box()["height"] < 530


def test_a_table_has_its_buttons_while_a_later_cell_runs(lab):
    lab.write(CISCO, "import time; print('a' + 'sleep', flush=True); time.sleep(100)")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.page.get_by_role("button", name="New deal")).to_be_visible()
    lab.page.get_by_text("asleep").wait_for()
    lab.command("notebook:interrupt-kernel")
    lab.page.get_by_text("KeyboardInterrupt").first.wait_for()
    lab.settle()


def test_a_readers_saved_notebook_shows_its_still_in_a_new_kernel(lab):
    lab.write(CISCO)
    lab.run_all()
    lab.command("docmanager:save")
    name = lab.page.evaluate(f"{PANEL}.context.path")
    saved = nbformat.read(lab.server.folder / name, 4)
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(saved)
    assert len(saved.cells[0].outputs) == page.count("data:image/png;base64,iVBOR") == 1
    lab.reload()
    lab.widget("").picture()
    expect(lab.page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    lab.open(name)
    expect(lab.page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(lab.page.get_by_text("Error displaying widget")).to_be_hidden()
    assert not lab.page.evaluate(f"{PANEL}.model.dirty")
