"""The notebooks as they are stored, and the data that they are made from."""

import re

import nbformat
import pytest
from nbconvert import HTMLExporter

import cards
from cards.book.provenance import FOOTINGS, seed
from cards.core.bundled import NOTEBOOKS
from cards.search.catalogue import entry
from tests.own_games import Pyramid
from tests.support import MAIN

BOOK = sorted(NOTEBOOKS.glob("*.ipynb"))
SHOWS_A_BOARD = re.compile(
    r"cards\.(play|walkthrough|replay|rules_lab|variants|typed|explore|practice|enter|annotated|phase_diagram)\("
)


@pytest.mark.parametrize("path", BOOK, ids=lambda path: path.stem)
def test_a_notebook_reads_well_unrun(path):
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, 4)
    assert path.stat().st_size < 1_500_000
    assert "jupyter.widget" not in text
    assert "deal/s" not in text  # a progress bar, frozen at its start
    boards = [c for c in notebook.cells if c.cell_type == "code" and SHOWS_A_BOARD.search(c.source)]
    assert boards
    assert all(any("image/png" in out.get("data", {}) for out in c.outputs) for c in boards)
    assert HTMLExporter().from_notebook_node(notebook)[0].count("data:image/png") >= len(boards)
    links = re.findall(r"\]\(([\w-]+\.ipynb)", text)
    assert links
    assert set(links) <= {other.name for other in BOOK}


def test_the_books_tables_open_on_winnable_deals():
    code = "\n".join(cell.source for path in BOOK for cell in nbformat.read(path, 4).cells)
    tables = set(re.findall(r'cards\.play\("(cisco|crescent|criss-cross)", deal=(\d+)', code))
    assert {entry(name, int(number)).verdict for name, number in tables} == {"winnable"}


def test_every_claim_has_a_source_and_every_source_is_used():
    cited = {
        rule.source
        for game in [*MAIN, *cards.FAMILY, cards.Recipe(columns=9), Pyramid]
        for rule in cards.rules(game)
    }
    for fact in (fact for facts in seed("facts").values() for fact in facts):
        assert fact["grade"] in FOOTINGS
        assert bool(fact["sources"]) == (fact["grade"] != "not-found")
        assert (fact["grade"] == "family") == (fact["sources"] == ["family-account"])
        cited.update(fact["sources"])
    cited.update(key for table in seed("comparisons").values() for key in table["sources"])
    assert cited == set(seed("sources"))


@pytest.mark.parametrize("name", MAIN)
def test_the_table_and_the_sheet_come_from_the_rules(name):
    table, sheet = repr(cards.book.rules_table(name)), cards.book.rules_sheet(name)
    for rule in cards.rules(name):
        assert rule.text in table
        assert rule.text.replace("'", "&#x27;") in sheet.html
        assert not rule.ruling or (rule.ruling.gap in table and rule.ruling.why in table)


def test_memory_record_and_inference_are_kept_apart():
    footings = [row[0].lead for row in cards.book.facts("cisco").rows[1:]]
    assert list(dict.fromkeys(footings)) == [
        "Family memory",
        "Documents",
        "Our inference",
        "Not found",
    ]
    assert footings == sorted(footings, key=footings.index)


def test_a_readers_title_stays_text_on_the_sheet():
    assert "<script>" not in cards.book.rules_sheet(cards.Recipe("<script>"))._repr_html_()
