import os
import shutil
import sys

import pytest

from cards.environment import NOTEBOOKS
from tests.browser.lab import LAB, LAPTOP, Lab
from tests.browser.server import Server, chromium, find_chromium


def require(found, advice):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@pytest.fixture(scope="session", autouse=True)
def has_chromium():
    advice = (
        "Chromium was not found. Install it (on Debian: apt install chromium), or set "
        "CHROMIUM to the path of Chromium or Chrome."
    )
    require(find_chromium(), advice)


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, since other tests must not find Playwright's event loop."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """The book, as `cards` opens it."""
    home = tmp_path_factory.mktemp("lab")
    with Server(home, [sys.executable, "-m", "cards", "--folder", home / "work"]) as running:
        yield running


@pytest.fixture
def new_reader(server):
    for kept in ("deals", "tables", "walkthroughs"):
        shutil.rmtree(server.home / "kept" / kept, ignore_errors=True)
    (server.home / "kept" / "preferences.json").unlink(missing_ok=True)
    shutil.copytree(NOTEBOOKS, server.folder, dirs_exist_ok=True)


def assert_no_fault(tab):
    # Notebook 7 throws this as it loads, even with an empty notebook.
    assert [error for error in tab.errors if "reading 'schema'" not in error] == []
    assert tab.python("__import__('cards.table.widgets.panel').table.widgets.panel.FAULTS") == []


@pytest.fixture
def open_lab(browser, server, new_reader):
    """Opens a new tab, with Playwright's context options. Any fault in it fails the test."""
    tabs = []

    def open_tab(**context):
        tabs.append(Lab(browser, server, **context))
        return tabs[-1]

    yield open_tab
    try:
        for tab in tabs:
            assert_no_fault(tab)
    finally:
        for tab in tabs:
            tab.close()


@pytest.fixture(scope="module")
def loaded_tabs(browser, server):
    """One tab for each kind of device, kept until the module ends."""
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.close()


@pytest.fixture
def reuse_lab(browser, server, loaded_tabs, open_lab):
    """Like `open_lab`, but JupyterLab may be loaded already: loading is most of a short test."""
    used = []

    def reuse_tab(route=LAB, viewport=LAPTOP, reduced_motion="no-preference", **device):
        if route != LAB:  # Notebook 7 loads a page for each notebook
            return open_lab(route=route, viewport=viewport, reduced_motion=reduced_motion, **device)
        kind = repr(sorted(device.items()))
        if kind not in loaded_tabs:
            loaded_tabs[kind] = Lab(browser, server, viewport=viewport, **device)
        used.append(tab := loaded_tabs[kind])
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(reduced_motion=reduced_motion)
        tab.errors.clear()
        return tab

    yield reuse_tab
    for tab in used:
        try:
            assert_no_fault(tab)
        finally:
            tab.clear()


@pytest.fixture
def lab(reuse_lab):
    return reuse_lab()
