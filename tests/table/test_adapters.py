"""What cards/table/widgets/adapters.py assumes about other libraries' private members."""

import json
import re
from pathlib import Path
from unittest import mock

import ipywidgets as ipw
import pytest
from ipycanvas.canvas import COMMANDS

import cards
from cards.table.widgets.adapters import CanvasGroup, css_classes

CHANGED = "{} has changed its private interface: update cards/table/widgets/adapters.py"


@pytest.fixture
def batches():
    """The commands in each message that any widget sends to the browser."""
    sent = []

    def record(widget, content, buffers=None):
        sent.append([command[0] for command in json.loads(bytes(buffers[0]))])

    with mock.patch.object(ipw.Widget, "send", record):
        yield sent


def test_classes_given_to_the_constructor_match_add_class():
    made, added = ipw.HTML(**css_classes("a b")), ipw.HTML().add_class("a").add_class("b")
    ours, theirs = made.get_state(), added.get_state()
    differing = {key for key in theirs if ours[key] != theirs[key]}
    assert differing == {"layout", "style"}, CHANGED.format("ipywidgets")


def test_each_batch_is_one_message_that_names_its_canvas(batches):
    group = CanvasGroup()
    canvas = group.new_canvas()
    for _ in range(2):
        with group.batch():
            canvas.fill_rect(0, 0, 1, 1)
            canvas.clear()
    expected = [COMMANDS[name] for name in ("switchCanvas", "fillRect", "clear")]
    assert batches == [expected, expected], CHANGED.format("ipycanvas")


def test_a_failed_batch_affects_neither_the_next_one_nor_another_group(batches):
    group, other = CanvasGroup(), CanvasGroup()
    canvas = group.new_canvas()
    with pytest.raises(ZeroDivisionError), group.batch():
        canvas.clear()
        canvas.fill_rect(0, 0, 1, 1 / 0)
    with other.batch(), group.batch():
        canvas.fill_rect(0, 0, 1, 1)
    expected = [COMMANDS["switchCanvas"], COMMANDS["fillRect"]]
    assert batches == [expected], CHANGED.format("ipycanvas")


def test_no_other_module_uses_those_members():
    private = re.compile(r"_dom_classes|_CanvasManager|_canvas_manager|_commands_cache")
    sources = Path(cards.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["adapters.py"]
