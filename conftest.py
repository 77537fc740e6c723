"""Shared by the tests and the notebooks that nbval runs."""

import os
import shutil
import tempfile

import pytest


def pytest_configure(config):
    # Kernels inherit this, so that nothing ever touches a reader's real data folder.
    folder = os.environ["CARDS_DATA_DIR"] = tempfile.mkdtemp(prefix="cards-tests-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # The stored notebooks have no progress bars, and nbval counts outputs.
    os.environ["TQDM_DISABLE"] = "1" if item.path.suffix == ".ipynb" else ""
