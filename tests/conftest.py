import gc
import sys

import pytest
from hypothesis import HealthCheck, settings

from cards.table.storage.folder import damage_news

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Searches make many objects and few cycles, so the collector need not keep looking."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDS_DATA_DIR", str(tmp_path / "kept"))
    damage_news()  # of an earlier test's folder
    return tmp_path / "kept"


@pytest.fixture(autouse=True)
def no_handler_fails():
    """A widget shows a handler's exception to the reader and carries on; a test must not."""
    yield
    if panel := sys.modules.get("cards.table.widgets.panel"):
        faults, panel.FAULTS[:] = panel.FAULTS[:], []
        if faults:
            raise faults[0]
