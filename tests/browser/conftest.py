import json
import os
import shutil
import sys

import pytest

from cards.environment import NOTEBOOKS
from tests.browser.lab import LAB, LAPTOP, Lab
from tests.browser.server import Server, chromium, find_chromium
from tests.browser.shared import SharedLab

# These work at each of the kernel's messages. The other servers of these tests leave them on.
BUSY_PLUGINS = (
    "@jupyterlab/application-extension:faviconbusy",
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/notebook-extension:execution-indicator",
)
PANELS = "__import__('sys').modules.get('cards.table.widgets.panel')"  # in the kernel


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
    config = home / "config" / "labconfig" / "page_config.json"
    config.parent.mkdir(parents=True)
    config.write_text(json.dumps({"disabledExtensions": dict.fromkeys(BUSY_PLUGINS, True)}))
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
    if tab.has_kernel:
        assert tab.python(f"(module := {PANELS}) and module.FAULTS") in (None, [])


def keep_tabs():
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.close()


@pytest.fixture(scope="package")
def loaded_tabs(browser, server):
    """One tab for each kind of device."""
    yield from keep_tabs()


@pytest.fixture(scope="module")
def shared_tabs(loaded_tabs):
    """The same, with no kernel left running when the module ends."""
    yield loaded_tabs
    for tab in loaded_tabs.values():
        tab.close_notebooks()


@pytest.fixture
def used_tabs(request, server, shared_tabs, new_reader):
    """The tabs of one test. Any fault in them fails it, and a failure ends all sharing of them."""
    tabs, failures, is_tidy = [], request.session.testsfailed, False
    yield tabs
    own = [tab for tab in tabs if not isinstance(tab, SharedLab)]
    try:
        if request.session.testsfailed == failures:
            for tab in tabs:
                assert_no_fault(tab)
            for tab in shared_tabs.values():
                if own:  # closing those stops every kernel
                    tab.close_notebooks()
                if tab in tabs:
                    tab.tidy()
            is_tidy = True
    finally:
        while shared_tabs and not is_tidy:
            own.append(shared_tabs.popitem()[1])
        for tab in own:
            tab.close()


@pytest.fixture
def motion():
    """Slides and spinners are slow without a graphics card. The tests of play turn them on."""
    return "reduce"


@pytest.fixture
def open_lab(browser, server, used_tabs, motion):
    """Opens a new tab, with Playwright's context options."""

    def open_tab(**context):
        used_tabs.append(Lab(browser, server, **{"reduced_motion": motion} | context))
        return used_tabs[-1]

    return open_tab


@pytest.fixture
def reuse_lab(browser, server, shared_tabs, used_tabs, open_lab, motion):
    """Like `open_lab`, but JupyterLab may be loaded already."""

    def reuse_tab(route=LAB, viewport=LAPTOP, reduced_motion=motion, **device):
        if route != LAB:  # Notebook 7 loads a page for each notebook
            return open_lab(route=route, viewport=viewport, reduced_motion=reduced_motion, **device)
        kind = repr(sorted(device.items()))
        if kind not in shared_tabs:
            shared_tabs[kind] = SharedLab(browser, server, viewport=viewport, **device)
        used_tabs.append(tab := shared_tabs[kind])
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(reduced_motion=reduced_motion)
        tab.errors.clear()
        return tab

    return reuse_tab


@pytest.fixture
def lab(reuse_lab):
    return reuse_lab()
