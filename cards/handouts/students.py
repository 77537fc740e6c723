"""`cards students`: writes a teacher's notebook for students, with the files that it needs."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from cards.core.files import write_atomically
from cards.handouts.copier import Copier, Files, is_outside
from cards.handouts.removal import has_tag
from cards.handouts.running import TIMEOUT, WIDGET, ExportError, Reporter, read_notebook
from cards.launch.chapters import fingerprint, fingerprint_of

# Keys in a copy's metadata. They show whether a later copy may replace it and its files.
FINGERPRINT_KEY = "cards-students-copy"  # the fingerprint of the copy's text
FILE_HASHES_KEY = "cards-students-files"  # the hashes of the files that went with it


def students_copy(
    path: Path, timeout: int = TIMEOUT, report: Reporter = lambda note: None
) -> NotebookNode:
    """Return a notebook with the same exercises and none of their answers.

    The notebook is run, and so is its copy. docs/handouts.md says what is taken out.

    Args:
        path: The teacher's notebook.
        timeout: The most seconds that one cell may run.
        report: Called with a sentence for each change.

    Raises:
        ExportError: A cell failed, or an answer could not be taken out. It names the cell.
        OSError: The notebook cannot be read.
    """
    return copy_with_files(path, timeout, report, with_answers=False)[0]


def teachers_copy(path: Path, timeout: int = TIMEOUT) -> NotebookNode:
    """Like `students_copy`, but the answers stay. Only the `remove-` tags take anything out."""
    return copy_with_files(path, timeout, lambda note: None, with_answers=True)[0]


def copy_with_files(
    path: Path, timeout: int, report: Reporter, with_answers: bool
) -> tuple[NotebookNode, Files]:
    """Return the copy as a notebook, and the files that go with it.

    A saved widget has no kernel behind it. So our widgets leave only their still pictures, and
    other widgets leave nothing.
    """
    copier = Copier(Path(path).resolve(), timeout, report, with_answers=with_answers)
    cells, files, _ = copier.build()
    for cell in (cell for cell in cells.values() if cell.cell_type == "code"):
        for output in [*cell.outputs]:
            data = output.get("data", {})
            is_empty = data.pop(WIDGET, None) and {*data} == {"text/plain"}
            if is_empty or has_tag(cell, "remove-output"):
                cell.outputs.remove(output)
    notebook: NotebookNode = nbformat.from_dict({**copier.notebook, "cells": [*cells.values()]})
    notebook.metadata["language_info"] = {"name": "python"}
    if not with_answers:
        notebook.metadata |= {
            FINGERPRINT_KEY: fingerprint(notebook.cells),
            FILE_HASHES_KEY: [*map(_hash, files.values())],
        }
    return notebook, files


def add_files(files: Files, more: Files) -> None:
    """Add a lesson's files to `files`. Lessons share a folder, so a clash raises ExportError."""
    for name, data in more.items():
        if files.setdefault(name, data) != data:
            raise ExportError(f"two of the notebooks need different files called {name}")


def write_copies(
    folder: Path,
    paths: Sequence[Path],
    timeout: int = TIMEOUT,
    report: Reporter = lambda note: None,
) -> Iterator[Path]:
    """Write the students' copies and their files in `folder`, and yield each path.

    Nothing is written until all are ready. Raises ExportError or OSError.
    """
    paths = [*{path.resolve(): path for path in paths}.values()]
    for path in paths:
        read_notebook(path)
        target = folder / path.name
        if [other.name for other in paths].count(path.name) > 1:
            raise ExportError(f"two of the notebooks would both become {target}")
        if target.exists() and any(map(target.samefile, paths)):
            raise ExportError(f"{target} is your own notebook: choose another folder for the copy")
        if target.exists() and _metadata(target).get(FINGERPRINT_KEY, "") != fingerprint_of(target):
            why = "is not a students' copy, or has been edited"
            raise ExportError(f"{target} {why}, so it will not be replaced")
    copies: Files = {}
    files: Files = {}
    for path in paths:
        notebook, needed = copy_with_files(path, timeout, report, with_answers=False)
        copies[path.name] = f"{nbformat.writes(notebook)}\n".encode()
        add_files(files, needed)
    for name in [*filter(is_outside, files)]:
        del files[name]
        report(f"{name} is outside its notebook's folder, so it is not copied. Move it there.")
    earlier_hashes = {
        h for copy in folder.glob("*.ipynb") for h in _metadata(copy).get(FILE_HASHES_KEY, ())
    }
    for name in (name for name in files if name not in copies and (folder / name).exists()):
        if _hash((folder / name).read_bytes()) not in (*earlier_hashes, _hash(files[name])):
            raise ExportError(
                f"{folder / name} is not from an earlier copy, so it will not be replaced"
            )
    for name, data in (files | copies).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, data)
        yield folder / name


def _metadata(notebook: Path) -> dict[str, str]:
    with suppress(ValueError, LookupError, TypeError):
        return dict(json.loads(notebook.read_bytes())["metadata"])
    return {}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
