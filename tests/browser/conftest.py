import os

import pytest

from tests.browser.lab import Lab
from tests.browser.server import Server, chromium, find_chromium


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        advice = (
            "Chromium was not found. Install it (on Debian: apt install chromium), or set "
            "CHROMIUM to the path of Chromium or Chrome."
        )
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def open_lab(browser, server):
    """Opens a tab, with Playwright's context options. Any fault in it fails the test."""
    tabs = []

    def open_tab(**context):
        tabs.append(Lab(browser, server, **context))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        try:
            assert tab.errors == []
            assert tab.python("__import__('cards.widgets.panel').widgets.panel.FAULTS") == []
        finally:
            tab.close()


@pytest.fixture
def lab(open_lab):
    return open_lab()
