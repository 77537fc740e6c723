"""Outputs that came in a notebook's file gain no trust from waking, however it ends."""

import json
import shutil
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from cards.command import FIRST
from cards.environment import NOTEBOOKS
from tests.browser.lab import PANEL

WAKE = "Run this notebook to wake them"
WORDS = "Words from the file"
SCRIPT = f"<p>{WORDS}</p><script>window.storedScriptRan = true</script>"
# Its first run lasts until it is stopped, or until the file is removed.
SLOW = """import os, time
if not os.path.exists("begun"):
    open("begun", "w").close()
    open("held", "w").close()
    print("Holding", flush=True)
    while os.path.exists("held"):
        time.sleep(0.05)
import cards
cards.play("cisco", 7)"""
# Notes whether a kernel is asked for its widgets while it is being restarted.
WATCH_RESTART = f"""() => {{
  const context = {PANEL}.sessionContext;
  window.askedTooSoon = false;
  context.session.kernel.anyMessage.connect((_, {{msg}}) => {{
    window.askedTooSoon ||= context.isRestarting && msg.header.msg_type === 'comm_info_request';
  }});
}}"""


def planted(source=None):
    """Chapter 1 with a script after its first still; with `source`, cut short and edited."""
    notebook = nbformat.read(NOTEBOOKS / FIRST, 4)
    notebook.cells[1].outputs.append(nbformat.v4.new_output("display_data", {"text/html": SCRIPT}))
    if source:
        del notebook.cells[2:]
        notebook.cells[1].source = source
    return notebook


def assert_shown_but_not_trusted(lab):
    expect(lab.cell(1).get_by_text(WORDS)).to_be_visible()
    expect(lab.cell(1).locator("img")).to_be_visible()
    assert not lab.page.evaluate("window.storedScriptRan")
    assert not lab.page.evaluate(f"{PANEL}.model.cells.get(1).trusted")


def signed_by_saving(lab):
    lab.command("docmanager:save")
    saved = lab.server.api(f"contents/{lab.page.evaluate(f'{PANEL}.context.path')}")
    return saved["content"]["cells"][1]["metadata"]["trusted"]


def pictures(cell):
    return [o["data"]["image/png"] for o in cell["outputs"] if "image/png" in o.get("data", {})]


def begin_waking(lab):
    (lab.server.folder / "begun").unlink(missing_ok=True)
    lab.page.get_by_role("button", name=WAKE).click()
    holding = lab.cell(1).locator("pre", has_text="Holding")
    holding.wait_for()
    return holding


@pytest.fixture
def bare_kernel(lab):
    """A kernel that lacks `cards`."""
    start = "import sys, runpy; sys.modules['cards'] = None; runpy.run_module('ipykernel_launcher'"
    argv = [sys.executable, "-c", f"{start}, run_name='__main__')", "-f", "{connection_file}"]
    spec = lab.server.home / "data" / "kernels" / "bare" / "kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": argv, "display_name": "Bare", "language": "python"}))
    lab.page.evaluate("window.jupyterapp?.serviceManager.kernelspecs.refreshSpecs()")
    yield "bare"
    shutil.rmtree(spec.parent)


@pytest.fixture
def lab(lab):
    lab.page.evaluate("delete window.storedScriptRan")
    return lab


def test_a_chapter_that_fails_to_wake(lab, bare_kernel):
    notebook = planted()
    notebook.metadata.kernelspec.name = bare_kernel
    nbformat.write(notebook, lab.server.folder / FIRST)
    lab.open(FIRST)
    failed = lab.page.get_by_text("could not wake (ModuleNotFoundError")
    lab.page.get_by_role("button", name=WAKE).wait_for()
    assert lab.executions() == 0  # only our own kernel is sure to import our own code
    lab.page.get_by_role("button", name=WAKE).click()
    failed.wait_for()
    expect(lab.cell(1).locator("img")).to_have_css("opacity", "0.55")
    lab.page.evaluate(f"{PANEL}.model.cells.get(1).sharedModel.undo()")
    assert_shown_but_not_trusted(lab)
    assert not signed_by_saving(lab)

    # Trust that the reader gives is not ours to take away.
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.page.wait_for_function("window.storedScriptRan")
    lab.page.get_by_role("button", name=WAKE).click()
    failed.wait_for()
    assert signed_by_saving(lab)


def test_falling_asleep_an_interruption_a_restart_and_a_shutdown(lab):
    notebook = planted(SLOW)
    widget = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}}
    notebook.cells[1].outputs[1].data.update(widget)  # so falling asleep rewrites the outputs
    nbformat.write(notebook, lab.server.folder / "stopped.ipynb")
    lab.open("stopped.ipynb")
    lab.page.evaluate(WATCH_RESTART)
    for stop in (None, "session.kernel.interrupt", "restartKernel", "shutdown"):
        if stop:
            begin_waking(lab)
            lab.page.evaluate(f"{PANEL}.sessionContext.{stop}()")
        lab.page.get_by_role("button", name=WAKE).wait_for()
        assert_shown_but_not_trusted(lab)
        assert not signed_by_saving(lab), stop
    assert not lab.page.evaluate("askedTooSoon")


def test_a_run_during_waking_a_second_tab_and_a_reload_show_only_what_the_kernel_made(
    lab, open_lab
):
    notebook = planted(SLOW)
    nbformat.write(notebook, lab.server.folder / "shared.ipynb")
    lab.open("shared.ipynb")
    holding = begin_waking(lab)
    lab.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    holding.wait_for(state="detached")
    (lab.server.folder / "held").unlink()
    lab.widget("", 1)
    lab.wait_for_still(1)
    lab.wait_until_awake()
    made = pictures(lab.cells()[1])
    assert pictures(notebook.cells[1])[0] not in made
    assert not lab.page.evaluate("window.storedScriptRan")

    first, lab = lab, open_lab()
    for load in (lambda: lab.open("shared.ipynb"), lab.page.reload):
        load()
        lab.wait_until_awake()
        lab.widget("", 1)
        assert pictures(lab.cells()[1]) == made
        assert WORDS not in json.dumps(lab.cells())
        assert not lab.page.evaluate("window.storedScriptRan")

    first.page.evaluate(f"{PANEL}.dispose()")  # it would be slow to hear that the kernel has gone
    lab.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    expect(lab.cell(1).locator("img")).to_have_css("opacity", "0.55")
    assert signed_by_saving(lab)  # all of it is the reader's own

    nbformat.write(notebook, lab.server.folder / "shared.ipynb")
    lab.page.evaluate(f"{PANEL}.context.revert()")
    assert_shown_but_not_trusted(lab)
