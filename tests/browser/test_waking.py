"""Chapters that wake by themselves, and notebooks that must not."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

import cards
from cards.command import FIRST
from cards.environment import NOTEBOOKS
from tests.browser.lab import LAB, NOTEBOOK_7, PANEL, Lab
from tests.browser.pixels import shows_cards, wrong_pixels
from tests.browser.server import Server

WAKE = "Run this notebook to wake them"


def chapter():
    """Chapter 1, as far as the words after its first table."""
    notebook = nbformat.read(NOTEBOOKS / FIRST, 4)
    del notebook.cells[3:]
    return notebook


@pytest.mark.parametrize("route", [LAB, NOTEBOOK_7], ids=["JupyterLab", "Notebook 7"])
def test_a_chapter_wakes_stays_clean_and_outlasts_a_reload_and_a_restart(reuse_lab, route):
    lab = reuse_lab(route=route, reduced_motion="no-preference")
    lab.open(FIRST)
    lab.wait_until_awake()
    assert lab.page.evaluate(f"{PANEL}.content.outerNode.scrollTop") == 0
    expect(lab.page.locator("#filebrowser")).to_be_hidden()
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    lab.widget("", 1).press("Deal a round")
    ran = lab.executions()
    assert len(lab.server.api("kernels")) == 1
    assert not lab.page.evaluate(f"{PANEL}.model.dirty")

    lab.page.reload()
    lab.wait_for_kernel()
    lab.wait_until_awake()
    expect(lab.cell(1)).to_contain_text("Cisco · 1 move")
    assert lab.executions() == ran

    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    lab.widget("", 1).press("Carry on")
    expect(lab.cell(1)).to_contain_text("Cisco · 1 move")
    lab.wait_until_awake()
    expect(lab.page.locator(".jupyter-widgets-disconnected")).to_have_count(0)
    assert (lab.server.folder / FIRST).read_bytes() == (NOTEBOOKS / FIRST).read_bytes()
    lab.page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('An edit')")
    lab.settle()
    assert lab.page.evaluate(f"{PANEL}.model.dirty")


def test_a_link_wakes_its_chapter_in_which_a_restart_moves_nothing_and_an_edit_moves_a_table(lab):
    lab.open(FIRST)
    lab.cell(2).get_by_role("link", name="the chapter on Cisco").click()
    lab.page.wait_for_function(f"{PANEL}.context?.path === '2-cisco.ipynb'")
    lab.wait_until_awake()
    heading = lab.page.get_by_role("heading", name="The machine")
    heading.evaluate("heading => heading.scrollIntoView()")
    lab.settle(1000)
    top = heading.bounding_box()["y"]
    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    lab.wait_until_awake()
    assert heading.bounding_box()["y"] == pytest.approx(top, abs=3)
    assert lab.python("tour.index") == 0

    at = {cell["id"]: index for index, cell in enumerate(lab.cells())}
    lab.edit(at["machine-step"], "[0]", "[-1]").get_by_role("button", name="Run").click()
    lab.wait_for_python("[*map(str, game.history)]", ["deal"])
    picture = lab.widget("", at["machine-table"]).picture()
    assert wrong_pixels(picture, cards.deal("cisco", 7).step("deal")) == 0
    lab.cell(at["r005"]).get_by_role("link").click()
    lab.page.wait_for_function(f"{PANEL}?.context?.path === '6-how-often.ipynb'")
    lab.wait_until_awake()
    expect(lab.page.get_by_role("heading", name="What the tips are worth")).to_be_in_viewport()


def test_a_second_tab_shares_the_tables_and_leaves_the_first_alone(reuse_lab, open_lab):
    first, second = reuse_lab(), open_lab()
    first.open(FIRST)
    first.wait_until_awake()
    ran, table = first.executions(), first.widget("", 1)
    second.open(FIRST)
    second.wait_until_awake()
    second.widget("", 1).press("Deal a round")
    second.page.evaluate(f"{PANEL}.model.cells.get(1).outputs.clear()")
    first.settle(1500)
    assert table.note.startswith("Dealt")
    assert table.picture().width == 1760
    assert shows_cards(table.picture())
    assert first.executions() == ran


def test_a_strangers_notebook_with_our_metadata_runs_only_when_asked(lab):
    notebook = chapter()
    notebook.cells[1].source += "\nopen('ran.txt', 'w').close()"
    nbformat.write(notebook, lab.server.folder / "stranger.ipynb")
    lab.open("stranger.ipynb")
    button = lab.page.get_by_role("button", name=WAKE)
    button.wait_for()
    expect(lab.cell(1).locator("img")).to_have_css("opacity", "0.55")
    assert lab.executions() == 0
    assert not (lab.server.folder / "ran.txt").exists()
    button.click()
    lab.wait_until_awake()
    assert (lab.server.folder / "ran.txt").exists()


def test_an_edited_chapter_saved_yesterday_shows_stills_and_a_button(lab):
    nbformat.write(chapter(), lab.server.folder / "edited.ipynb")
    for day in ("yesterday", "today"):
        lab.open("edited.ipynb")
        lab.page.get_by_role("button", name=WAKE).wait_for()
        expect(lab.cell(1).locator("img")).to_be_visible()
        expect(lab.page.get_by_text("Error displaying widget"), day).to_have_count(0)
        expect(lab.cell(1).locator(".jp-OutputArea-child")).to_have_count(1)
        lab.page.get_by_role("button", name=WAKE).click()
        assert shows_cards(lab.widget("", 1).picture())
        lab.wait_for_still(1)
        lab.command("docmanager:save")


def test_any_other_notebook_is_left_alone(lab):
    lab.write("import cards\ncards.play('cisco', 7)")
    assert lab.executions() == 0
    expect(lab.page.locator(".patience-notice")).to_have_count(0)


@pytest.mark.parametrize("module", [["cards", "--no-wake", "--folder=."], ["jupyterlab"]], ids=str)
def test_with_the_flag_or_another_server_a_chapter_waits_for_its_button(browser, tmp_path, module):
    with Server(tmp_path, [sys.executable, "-m", *module]) as server:
        nbformat.write(chapter(), server.folder / FIRST)
        lab = Lab(browser, server, reduced_motion="reduce")
        lab.open(FIRST)
        button = lab.page.get_by_role("button", name=WAKE)
        button.wait_for()
        assert lab.executions() == 0
        button.click()
        assert shows_cards(lab.widget("", 1).picture())
        lab.close()
