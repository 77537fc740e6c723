import pytest

from cards.table import controller


@pytest.fixture
def now(monkeypatch):
    """The clocks' time, in a list of one item that a test may set."""
    time = [0]
    monkeypatch.setattr(controller, "monotonic", lambda: time[0])
    return time
