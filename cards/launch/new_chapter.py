"""Starts a chapter for a reader's own game, from the template beside this file."""

from __future__ import annotations

import json
import keyword
import re
import unicodedata
from pathlib import Path

from cards.core.errors import quote

TEMPLATE = Path(__file__).with_name("new-chapter.ipynb")
LONGEST_TITLE = 60


def write_new_chapter(title: str, folder: Path) -> Path:
    """Write the notebook, and return its path. Raises ValueError, or OSError if it exists."""
    title = " ".join(unicodedata.normalize("NFC", title).split())
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title))
    if not words or len(title) > LONGEST_TITLE or not title.isprintable():
        raise ValueError(
            f"a game's title needs a letter, and at most {LONGEST_TITLE} characters: {quote(title)}"
        )
    path = folder / f"{'-'.join(words).lower()}.ipynb"
    replacements = {
        "# My game": "# " + re.sub(r"([\\`*_\[\]<>&$#~])", r"\\\1", title),
        '"My game"': json.dumps(title, ensure_ascii=False),
        "MyGame": _class_name(words),
        "my-game.ipynb": path.name,
    }
    placeholder = re.compile("|".join(map(re.escape, replacements)))
    notebook = json.loads(TEMPLATE.read_bytes())
    for cell in notebook["cells"]:
        text = placeholder.sub(lambda found: replacements[found[0]], "".join(cell["source"]))
        cell["source"] = text.splitlines(keepends=True)
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    return path


def _class_name(words: list[str]) -> str:
    name = "".join(word[0].upper() + word[1:] for word in words)
    return name if name.isidentifier() and not keyword.iskeyword(name) else "MyGame"
