"""Telling the book's own chapters from edited ones, and keeping a reader's copy up to date."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Any

from cards.core import bundled
from cards.core.files import is_read_only, write_whole
from cards.core.words import count

EDITIONS = bundled.SEEDS / "editions.json"  # the fingerprints of earlier releases' chapters

Cells = Iterable[Mapping[str, Any]]


def fingerprint(cells: Cells) -> str:
    """Of the text alone. Running a chapter changes its outputs, and may add an empty cell."""
    text = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return hashlib.sha256(json.dumps([pair for pair in text if pair[1]]).encode()).hexdigest()


def fingerprint_of(path: Path) -> str | None:
    try:
        return fingerprint(json.loads(path.read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def copy_book(folder: Path) -> str:
    """Add the chapters that the folder lacks, renew unedited old ones, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    editions = json.loads(EDITIONS.read_bytes())
    copied, renewed, edited = 0, 0, 0
    for source in sorted(bundled.NOTEBOOKS.glob("*.ipynb")):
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
        write_whole(target, source.read_text(encoding="utf-8"))
    parts = [f"Copied {count(copied, 'notebook')} to {folder}"]
    if renewed:
        parts.append(f"brought {renewed} up to date")
    if edited:
        parts.append(f"left {edited} of yours alone")
    return "; ".join(parts)


def why_not_ours(folder: Path, path: Path, cells: Cells) -> str | None:
    """Why a notebook's code may not run unasked. `folder` is the one that `cards` opened."""
    if path.parent.resolve() != folder.resolve():
        return "This notebook is not in the book's own folder."
    if fingerprint(cells) != fingerprint_of(bundled.NOTEBOOKS / path.name):
        return "This notebook differs from the book's own chapter."
    # A kernel imports from its notebook's folder, so `import cards` could run a stranger's file.
    for suffix in all_suffixes():
        for module in (*folder.glob(f"*{suffix}"), *folder.glob(f"*/__init__{suffix}")):
            return f"This folder holds other Python code ({module.relative_to(folder)})."
    return None
