"""The cards come first. The controls and the still picture follow, and disturb nothing."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.pixels import shows_cards

# Notes each canvas that reaches the page, and every distance that it has from its table's top.
WATCH = """() => {
  window.seen = new Map();
  const look = () => {
    for (const canvas of document.querySelectorAll('.cards-stage > canvas')) {
      const top = node => node.getBoundingClientRect().top;
      const down = Math.round(top(canvas) - top(canvas.closest('.cards-table')));
      seen.set(canvas, (seen.get(canvas) ?? new Set()).add(down));
    }
    requestAnimationFrame(look);
  };
  look();
}"""


def test_the_board_is_drawn_once_and_stays_where_it_is(lab):
    lab.write("import cards\ntable = cards.play('crescent', 7)\ntable")
    lab.page.evaluate(WATCH)
    lab.run_all()
    table = lab.widget("table")
    table.press("Rotate")
    lab.wait_for_still()
    assert shows_cards(table.picture())
    assert lab.page.evaluate("[...seen.values()].map(places => places.size)") == [1]
    expect(table.root.locator(".jp-OutputArea-child:visible")).to_have_count(1)


@pytest.mark.parametrize("last", ["table", "display(table)"])
def test_a_readers_saved_notebook_keeps_a_still_in_the_tables_own_cell(lab, last):
    lab.run(f"import cards\ntable = cards.play('cisco', 7)\n{last}", "import time; time.sleep(1)")
    lab.wait_for_still()
    lab.command("docmanager:save")
    saved = nbformat.read(lab.server.folder / lab.page.evaluate(f"{PANEL}.context.path"), 4)
    assert not saved.cells[1].outputs
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(saved)
    assert page.count("data:image/png;base64,iVBOR") == 1
