"""The one way to make a copy for students, whether as a notebook, a page or a site.

The teacher's notebook is run only to learn its exercises. The answers are then taken out, and the
copy is run in a scratch folder, so that none of its outputs can have come from a solution.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from cards.core.errors import quote
from cards.handouts import companions, leaks, tags
from cards.handouts.companions import Files
from cards.handouts.removal import remove_answers
from cards.handouts.running import CellFailed, Cells, ExportError, Run, read, run_all, start
from cards.handouts.sections import is_answer_title
from cards.handouts.stripping import calls

STILLS = {"CARDS_STILL_DENSITY": "2"}
# Other metadata goes, since it may hold anything: a saved widget's state has the teacher's moves.
METADATA = {"kernelspec", "title", "authors", "patience-notebooks"}
CELL_METADATA = {"tags", "jupyter", "nbgrader", "editable", "deletable", "slideshow", "format"}

Tell = Callable[[str], object]


class Copy(NamedTuple):
    cells: Cells
    files: Files
    run: Run  # which has ended


@dataclass
class Copier:
    path: Path  # absolute
    limit: int
    tell: Tell
    on_paper: bool = False
    with_answers: bool = False  # then only the `remove-` tags take anything out

    def build(self) -> Copy:
        """Raises ExportError, which names the cell or the file at fault."""
        self.notebook = notebook = read(self.path)
        notebook.metadata = {key: notebook.metadata[key] for key in METADATA & {*notebook.metadata}}
        self._tell = cache(self.tell)  # once, however many times the copy is run
        self._cells = cells = _cells_of(notebook)
        with start(self.path, self.limit) as self._teacher:
            ask = self._teacher.ask
            ask("file_use.watch")
            ask("answers.watch")
            self._set = {n: ask("answers.new_exercises") for n in run_all(self._teacher, notebook)}
            self._remove_answers(cells, self.path.name)
            self._refuse_marking()
            self._leave_out_leaks(None)
            copy = self._run()
            while self._leave_out_leaks(copy.run):
                copy = self._run()
            self._check_files(copy.files)
        return copy

    def _remove_answers(self, cells: Cells, name: str) -> None:
        if not self.with_answers:
            for change in remove_answers(cells, self._teacher.ask("answers.solutions"), name):
                self._tell(change)

    def _refuse_marking(self) -> None:
        """Such a cell would publish the class's file, and everyone's marks."""
        for number, cell in self._cells.items():
            is_example = tags.is_answer(cell) or tags.has(cell, tags.KEEP)
            if cell.cell_type == "code" and calls(cell.source, "mark_class") and not is_example:
                raise ExportError(
                    f"{self._teacher.name(number)} marks a class, and students must not see that. "
                    f"Tag it remove-cell; or {tags.KEEP}, if the class is only an example."
                )

    def _sets_work(self, number: int) -> bool:
        return (
            bool(self._set.get(number)) or "walkthrough(" in self.notebook.cells[number - 1].source
        )

    def _leave_out_leaks(self, run: Run | None) -> bool:
        """Whether there were any. The whole cell goes, since its code would show them again."""
        found = {} if self.with_answers else leaks.in_cells(self._teacher, self._cells, run)
        for number, prompt in found.items():
            leak = f"{self._teacher.name(number)} gives away the answer to {quote(prompt)}"
            if self._cells.pop(number).cell_type != "code" or self._sets_work(number):
                raise ExportError(
                    f"{leak}. Take the answer out, or move it to a cell with the tag answer. "
                    f"If students are meant to see it, tag that cell {tags.KEEP}."
                )
            self._tell(f"Took out a cell: {leak}.")
        return bool(found)

    def _run(self) -> Copy:
        was_read, was_written = self._teacher.ask("file_use.used")
        named = {*companions.named_in(self._cells.values(), self.path.parent)} - {*was_written}
        files = self._files(named)
        spare = self._files({*was_read} - {*was_written} - {*files})
        with TemporaryDirectory() as scratch:
            # As deep as the real one, so that a path such as ../data stays inside.
            folder = Path(scratch, *self.path.parent.parts[1:])
            folder.mkdir(parents=True, exist_ok=True)
            for name, data in (files | spare).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            with start(folder / self.path.name, self.limit, {} if self.on_paper else STILLS) as run:
                run.ask("file_use.watch")
                run.ask("answers.watch")
                if self.on_paper:
                    run.ask("paper.install", False)
                self._run_cells(run)
                return Copy(
                    self._cells, files | self._files({*run.ask("file_use.used")[0]} & {*spare}), run
                )

    def _run_cells(self, run: Run) -> None:
        """A line handed in from the copy must mark against the teacher's exercises."""
        may_fail = (
            False  # a cell may need an answer that has gone, or code that is yet to be written
        )
        for number, theirs in self._set.items():
            original, cell = self.notebook.cells[number - 1], self._cells.get(number)
            if tags.is_removed(original):
                continue
            is_changed = not cell or cell.source != original.source
            may_fail |= not cell or (is_changed and (self.on_paper or tags.CODE_GAP in cell.source))
            try:
                run.cell(number, cell or nbformat.v4.new_raw_cell())
            except CellFailed as error:
                if not (cell and may_fail) or self._sets_work(number):
                    raise ExportError(f"in the copy, {error}\n{self._advice(number)}") from None
                self._tell(f"Left out the outputs of a cell: in the copy, {error}")
                cell.outputs = []
                cell.metadata["tags"] = [*cell.metadata.get("tags", []), "raises-exception"]
            if cell and (said := re.search(r"Warning: (.*)", leaks.in_json(cell.outputs))):
                self._tell(f"Students will see a warning in {run.name(number)}: {said[1]}")
            ours = run.ask("answers.new_exercises")
            if self.with_answers or tags.is_answer(original) or tags.has(original, tags.KEEP):
                continue
            if any(has_solution for _, has_solution in ours):
                raise ExportError(
                    f"{run.name(number)} makes an exercise whose solution cannot be taken out. "
                    'Write it as Exercise(..., solution="...").'
                )
            if {key for key, _ in ours} != {key for key, _ in theirs}:
                why = "its exercises must not depend on a solution or on chance"
                why = why if cell else "give it a heading of its own, or else the tag answer"
                raise ExportError(f"{run.name(number)} sets other work in the copy, or none: {why}")

    def _advice(self, failed: int) -> str:
        advice = "If it needs a solution, or is only for you, tag it remove-cell."
        for number, cell in enumerate(self.notebook.cells[:failed], 1):
            if cell.cell_type == "code" and tags.is_removed(cell):
                advice += f" If it needs cell {number}, tag that remove-input, and not remove-cell."
        return advice

    def _files(self, names: set[str]) -> Files:
        """With the files that those name in turn, and with the answers out of code and Markdown."""
        files: Files = {}
        waiting = sorted(names)
        while waiting:
            if (name := waiting.pop()) in files or companions.is_hidden(name):
                continue
            files[name] = (path := self.path.parent / name).read_bytes()
            if path.suffix == ".py":
                cell = nbformat.v4.new_code_cell(decode_source(files[name]))
                files[name] = self._as_one_cell(cell, name) or files[name]
                waiting += companions.named_in_code(cell.source, self.path.parent)
            elif path.suffix == ".md":
                cell = nbformat.v4.new_markdown_cell(leaks.in_file(name, files[name]))
                files[name] = self._as_one_cell(cell, name) or files[name]
            elif path.suffix == ".ipynb":
                self._remove_answers(cells := _cells_of(read(path)), name)
                files[name] = nbformat.writes(
                    nbformat.v4.new_notebook(cells=[*cells.values()])
                ).encode()
        return files

    def _as_one_cell(self, cell: NotebookNode, name: str) -> bytes | None:
        """A file without its answers, or None if it had none."""
        source = cell.source
        self._remove_answers(cells := {1: cell}, name)
        cell.source = cell.source if cells else "\n"
        return None if cell.source == source else str(cell.source).encode()

    def _check_files(self, files: Files) -> None:
        if self.with_answers:
            return
        texts = {name: leaks.in_file(name, data) for name, data in files.items()}
        texts["the notebook's metadata"] = leaks.in_json(self.notebook.metadata)
        found = self._teacher.ask("answers.given_away", [(*item, False) for item in texts.items()])
        for name in texts:
            if name in found or is_answer_title(Path(name).stem.replace("_", " ")):
                why = (
                    f"has the answer to {quote(found[name])}"
                    if name in found
                    else "is named as one"
                )
                raise ExportError(
                    f"{name} would go with {self.path.name}, but no answer may, and it {why}. "
                    "Change it, or give the tag answer to the cells that use it."
                )


def _cells_of(notebook: NotebookNode) -> Cells:
    cells = {n: deepcopy(c) for n, c in enumerate(notebook.cells, 1) if not tags.is_removed(c)}
    for cell in cells.values():
        cell.metadata = {key: cell.metadata[key] for key in CELL_METADATA & {*cell.metadata}}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if tags.has(cell, "remove-input"):  # it has to run, so it can only be folded
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    return cells
