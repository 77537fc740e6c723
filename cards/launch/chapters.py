"""Tells the book's own files from edited ones, and keeps a reader's copy up to date."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cards import environment
from cards.core.files import is_read_only, write_atomically
from cards.core.words import count

METADATA_KEY = "patience-notebooks"  # a notebook with this key opens in the reading view
EXAMPLES = environment.NOTEBOOKS / "examples"
EDITIONS = environment.SEEDS / "editions.json"  # the fingerprints of earlier releases' files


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


def edition_of(path: Path) -> str | None:
    """Return the fingerprint of a chapter or an example, or None if it cannot be read."""
    if path.suffix == ".ipynb":
        return fingerprint_of(path)
    try:
        return fingerprint([{"cell_type": "code", "source": path.read_text(encoding="utf-8")}])
    except (OSError, ValueError):
        return None


@cache
def _originals() -> dict[str, Path]:
    """The chapters and examples, by their paths in a reader's folder."""
    paths = sorted([*environment.NOTEBOOKS.glob("*.ipynb"), *EXAMPLES.glob("*.py")])
    return {path.relative_to(environment.NOTEBOOKS).as_posix(): path for path in paths}


def is_unedited(path: Path) -> bool:
    """Whether a file is one of this release's chapters or examples, as it was published."""
    original = next((source for name, source in _originals().items() if path.match(name)), None)
    return original is not None and edition_of(original) == edition_of(path)


def copy_book(folder: Path) -> str:
    """Add missing chapters and examples, renew unedited old ones, and say what was done."""
    editions = json.loads(EDITIONS.read_bytes())
    copied, renewed, edited = 0, 0, 0
    for name, source in _originals().items():
        target = folder / name
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            copied += 1
        elif (found := edition_of(target)) == edition_of(source):
            continue
        elif found in editions.get(name, ()) and not is_read_only(target):
            renewed += 1
        else:
            edited += 1
            continue
        write_atomically(target, source.read_text(encoding="utf-8"))
    parts = [f"Copied {count(copied, 'file')} to {folder}"]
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
