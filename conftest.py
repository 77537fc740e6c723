"""Shared by the tests and the notebooks that nbval runs."""

import os
import shutil
import tempfile


def pytest_configure(config):
    # Kernels inherit this, so that nothing ever touches a reader's real data folder.
    folder = os.environ["CARDS_DATA_DIR"] = tempfile.mkdtemp(prefix="cards-tests-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
