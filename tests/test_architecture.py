import re
import subprocess
import sys
from pathlib import Path

import pytest

import cards

PACKAGE = Path(cards.__file__).parent


@pytest.mark.parametrize("layer", ["core", "search", "view", "lessons", "storage", "widgets"])
def test_shared_code_names_no_game(layer):
    """`make lint` checks the imports; this checks the words."""
    for path in (PACKAGE / layer).glob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not re.findall("cisco|crescent|criss|klondike|yukon", text, re.I), path


def test_dealing_and_solving_load_no_widget_or_image_library():
    program = (
        "import sys, cards; cards.solve(cards.deal('cisco', 1).step('deal'), nodes=9);"
        "print({'ipywidgets', 'ipycanvas', 'PIL', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_every_public_name_loads():
    assert all(getattr(cards, name) for name in cards.__all__)
