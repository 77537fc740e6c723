"""Tells the book's own chapters from edited ones, and keeps a reader's copy up to date."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cards import environment
from cards.core.files import is_read_only, write_atomically
from cards.core.words import count

METADATA_KEY = "patience-notebooks"  # a notebook with this key opens in the reading view
EXAMPLES = environment.NOTEBOOKS / "examples"
EDITIONS = environment.SEEDS / "editions.json"  # the fingerprints of earlier releases' chapters


def fingerprint(cells: Iterable[Mapping[str, Any]]) -> str:
    """Hash the cells' text alone. Running a chapter changes outputs, and may add an empty cell."""
    text = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return hashlib.sha256(json.dumps([pair for pair in text if pair[1]]).encode()).hexdigest()


def fingerprint_of(notebook: Path | bytes) -> str | None:
    """Return the fingerprint of a notebook's file or bytes, or None if it cannot be read."""
    try:
        data = notebook if isinstance(notebook, bytes) else notebook.read_bytes()
        return fingerprint(json.loads(data)["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def is_unedited(path: Path) -> bool:
    """Whether a file is one of this release's chapters or examples, as it was published."""
    if path.parent.name == "examples" and (example := EXAMPLES / path.name).is_file():
        return (
            path.is_file() and path.read_bytes().splitlines() == example.read_bytes().splitlines()
        )
    original = fingerprint_of(environment.NOTEBOOKS / path.name)
    return original is not None and original == fingerprint_of(path)


def copy_book(folder: Path) -> str:
    """Add missing chapters and examples, renew unedited old chapters, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    editions = json.loads(EDITIONS.read_bytes())
    copied, renewed, edited = 0, 0, 0
    for source in sorted(environment.NOTEBOOKS.glob("*.ipynb")):
        target = folder / source.name
        if not target.exists():
            copied += 1
        elif (found := fingerprint_of(target)) == fingerprint_of(source):
            continue
        elif found in editions.get(source.name, ()) and not is_read_only(target):
            renewed += 1
        else:
            edited += 1
            continue
        write_atomically(target, source.read_text(encoding="utf-8"))
    for source in sorted(EXAMPLES.glob("*.py")):
        if not (target := folder / "examples" / source.name).exists():
            target.parent.mkdir(exist_ok=True)
            write_atomically(target, source.read_text(encoding="utf-8"))
    parts = [f"Copied {count(copied, 'notebook')} to {folder}"]
    if renewed:
        parts.append(f"brought {renewed} up to date")
    if edited:
        parts.append(f"left {edited} of yours alone")
    return "; ".join(parts)


def contents(notebooks: Iterable[Path]) -> dict[str, str]:
    """Return each notebook's title by its file name. A chapter's title starts with its number."""
    return {path.name: _title(path) for path in notebooks}


def _title(path: Path) -> str:
    notebook = json.loads(path.read_bytes())
    prose = ("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown")
    heading = re.search(r"^#{1,3} +(.*\S)", next(prose, ""), re.M)
    # Drop the marks of emphasis and code, and unescape the punctuation that is meant as it stands.
    title = re.sub(r"\\([\W_])|[*`]", r"\1", heading[1]) if heading else path.stem
    number = notebook["metadata"].get(METADATA_KEY, {}).get("chapter")
    return f"{number}. {title}" if number else title
