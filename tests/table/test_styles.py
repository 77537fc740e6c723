"""Python, scripts and stylesheet share names, and a browser ignores one that it does not know."""

import re

from cards.environment import PACKAGE


def test_every_css_variable_that_is_used_is_declared():
    folder = PACKAGE / "table" / "widgets"
    sources = [path.read_text("utf-8") for path in folder.glob("*.*")]
    used = {name for source in sources for name in re.findall(r"--cards-[a-z-]+", source)}
    sheets = [path.read_text("utf-8") for path in folder.glob("*.css")]
    declared = re.findall(r"(--cards-[a-z-]+):", "".join(sheets))
    assert used == set(declared)
