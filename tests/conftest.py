import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDS_DATA_DIR", str(tmp_path / "kept"))
    return tmp_path / "kept"


@pytest.fixture(autouse=True)
def no_handler_fails():
    """A widget shows a handler's exception to the reader and carries on; a test must not."""
    yield
    if panel := sys.modules.get("cards.widgets.panel"):
        faults, panel.FAULTS[:] = panel.FAULTS[:], []
        if faults:
            raise faults[0]
