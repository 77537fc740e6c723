"""Shared by the tests and the notebooks that nbval runs."""

import os
import shutil
import tempfile

import pytest

# Long files start first, so that neither worker is left to finish one alone. The browser tests
# stay together, since a worker closes its browser and server whenever it leaves them.
LONGEST_FIRST = (
    "tests/browser/test_site.py",
    "tests/browser/test_notebooks.py",
    "tests/browser/test_play.py",
    "tests/browser/",
    "tests/handouts/",
    "tests/coach/",
    "notebooks/",
)


def pytest_configure(config):
    # Kernels inherit this, so that nothing ever touches a reader's real data folder.
    folder = os.environ["CARDS_DATA_DIR"] = tempfile.mkdtemp(prefix="cards-tests-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        places = (n for n, start in enumerate(LONGEST_FIRST) if item.nodeid.startswith(start))
        return next(places, len(LONGEST_FIRST))

    items.sort(key=place)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # The stored notebooks have no progress bars, and nbval counts outputs.
    os.environ["TQDM_DISABLE"] = "1" if item.path.suffix == ".ipynb" else ""
