"""A teacher's notebook as a file for students, with the other files that it needs."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from cards.core.files import write_whole
from cards.handouts import tags
from cards.handouts.companions import Files, is_outside
from cards.handouts.copier import Copier, Tell
from cards.handouts.running import LIMIT, WIDGET, ExportError, read
from cards.launch.chapters import fingerprint, fingerprint_of

MARK = "cards-students-copy"  # in a copy's metadata, with the fingerprint of its text
FILES = "cards-students-files"  # likewise, with the hashes of the files that went with it


def students_copy(path: Path, limit: int = LIMIT, tell: Tell = lambda note: None) -> NotebookNode:
    """With no answer in it, and the same exercises. Raises ExportError, which names the cell."""
    return copy_with_files(path, limit, tell, with_answers=False)[0]


def teachers_copy(path: Path, limit: int = LIMIT) -> NotebookNode:
    """With its answers left in. Only the `remove-` tags take anything out. Raises ExportError."""
    return copy_with_files(path, limit, lambda note: None, with_answers=True)[0]


def copy_with_files(
    path: Path, limit: int, tell: Tell, with_answers: bool
) -> tuple[NotebookNode, Files]:
    """No kernel is behind a saved widget, so ours leave their still pictures and others nothing."""
    copier = Copier(Path(path).resolve(), limit, tell, with_answers=with_answers)
    cells, files, _ = copier.build()
    for cell in (cell for cell in cells.values() if cell.cell_type == "code"):
        for output in [*cell.outputs]:
            data = output.get("data", {})
            is_empty = data.pop(WIDGET, None) and {*data} == {"text/plain"}
            if is_empty or tags.has(cell, "remove-output"):
                cell.outputs.remove(output)
    notebook: NotebookNode = nbformat.from_dict({**copier.notebook, "cells": [*cells.values()]})
    notebook.metadata["language_info"] = {"name": "python"}
    if not with_answers:
        notebook.metadata |= {
            MARK: fingerprint(notebook.cells),
            FILES: [*map(_hash, files.values())],
        }
    return notebook, files


def gather(files: Files, more: Files) -> None:
    """Lessons share one folder, so they must agree on what each file holds."""
    for name, data in more.items():
        if files.setdefault(name, data) != data:
            raise ExportError(f"two of the notebooks need different files called {name}")


def write_copies(
    folder: Path, paths: Sequence[Path], limit: int = LIMIT, tell: Tell = lambda note: None
) -> Iterator[Path]:
    """Yields each file as it is written, once all are ready. Raises ExportError or OSError."""
    paths = [*{path.resolve(): path for path in paths}.values()]
    for path in paths:
        read(path)
        target = folder / path.name
        if [other.name for other in paths].count(path.name) > 1:
            raise ExportError(f"two of the notebooks would both become {target}")
        if target.exists() and any(map(target.samefile, paths)):
            raise ExportError(f"{target} is your own notebook: choose another folder for the copy")
        if target.exists() and _metadata(target).get(MARK, "") != fingerprint_of(target):
            why = "is not a students' copy, or has been edited"
            raise ExportError(f"{target} {why}, so it will not be replaced")
    copies: Files = {}
    files: Files = {}
    for path in paths:
        notebook, own = copy_with_files(path, limit, tell, with_answers=False)
        copies[path.name] = f"{nbformat.writes(notebook)}\n".encode()
        gather(files, own)
    for name in [*filter(is_outside, files)]:
        del files[name]
        tell(f"{name} is outside its notebook's folder, so it is not copied. Move it there.")
    ours = {h for copy in folder.glob("*.ipynb") for h in _metadata(copy).get(FILES, ())}
    for name in (name for name in files if name not in copies and (folder / name).exists()):
        if _hash((folder / name).read_bytes()) not in (*ours, _hash(files[name])):
            raise ExportError(
                f"{folder / name} is not from an earlier copy, so it will not be replaced"
            )
    for name, data in (files | copies).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)
        yield folder / name


def _metadata(notebook: Path) -> dict[str, str]:
    with suppress(ValueError, LookupError, TypeError):
        return dict(json.loads(notebook.read_bytes())["metadata"])
    return {}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
