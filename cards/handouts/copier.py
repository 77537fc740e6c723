"""Makes the students' copy of a lesson, for a notebook, a handout or a site alike.

The teacher's notebook is run only to learn its exercises. The answers are then taken out, and the
copy is run in a scratch folder, so that none of its outputs can have come from a solution. Last,
the copy and its files are searched for answers that remain.
"""

from __future__ import annotations

import mimetypes
import posixpath
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from cards.core.errors import quote
from cards.handouts import leaks, markup
from cards.handouts.python_code import calls, imports, strings
from cards.handouts.removal import (
    CODE_GAP,
    KEEP_TAG,
    has_tag,
    is_answer_cell,
    is_answer_title,
    is_removed,
    remove_answers,
)
from cards.handouts.running import (
    CellFailed,
    Cells,
    ExportError,
    Kernel,
    Reporter,
    read_notebook,
    run_all,
    start_kernel,
)

SHARP_PICTURES = {"CARDS_STILL_DENSITY": "2"}
# Only this metadata is copied. The rest may hold anything: a saved widget has the teacher's moves.
METADATA = {"kernelspec", "title", "authors", "patience-notebooks"}
CELL_METADATA = {"tags", "jupyter", "nbgrader", "editable", "deletable", "slideshow", "format"}

Files = dict[str, bytes]  # contents, by path from the notebook's folder


class LessonCopy(NamedTuple):
    """The copy's cells with their outputs, and the pictures, data and modules that they need."""

    cells: Cells
    files: Files
    kernel: Kernel  # already shut down, but it still knows what Output widgets captured


@dataclass
class Copier:
    """Makes the copy of one notebook."""

    path: Path  # absolute
    timeout: int  # seconds for one cell
    report: Reporter
    on_paper: bool = False  # whether widgets are output as HTML for a printed page
    with_answers: bool = False  # if so, only the `remove-` tags take anything out

    def build(self) -> LessonCopy:
        """Return the copy. Raises ExportError, which names the cell or the file at fault."""
        self.notebook = notebook = read_notebook(self.path)
        notebook.metadata = {key: notebook.metadata[key] for key in METADATA & {*notebook.metadata}}
        self._report = cache(self.report)  # the copy may run several times: say things once
        self._cells = cells = _copy_cells(notebook)
        with start_kernel(self.path, self.timeout) as self._teacher:
            self._teacher.call("probe.watch")
            # For each code cell, the exercises that it makes.
            self._exercises = {
                n: self._teacher.call("probe.new_exercises")
                for n in run_all(self._teacher, notebook)
            }
            self._remove_answers(cells, self.path.name)
            self._refuse_marking()
            self._leave_out_leaks(None)
            copy = self._run_copy()
            while self._leave_out_leaks(copy.kernel):
                copy = self._run_copy()
            self._check_files(copy.files)
        return copy

    def _remove_answers(self, cells: Cells, name: str) -> None:
        if not self.with_answers:
            solutions, games = map(self._teacher.call, ("probe.solutions", "probe.game_names"))
            for change in remove_answers(cells, solutions, name, games):
                self._report(change)

    def _refuse_marking(self) -> None:
        """Refuse a cell that calls `mark_class`: it would publish the class's file and marks."""
        for number, cell in self._cells.items():
            is_example = is_answer_cell(cell) or has_tag(cell, KEEP_TAG)
            if cell.cell_type == "code" and calls(cell.source, "mark_class") and not is_example:
                raise ExportError(
                    f"{self._teacher.cell_name(number)} marks a class, and students must not see "
                    f"that. Tag it remove-cell; or {KEEP_TAG}, if the class is only an example."
                )

    def _sets_exercises(self, number: int) -> bool:
        source = self.notebook.cells[number - 1].source
        return bool(self._exercises.get(number)) or "walkthrough(" in source

    def _leave_out_leaks(self, kernel: Kernel | None) -> bool:
        """Remove the code cells that give an answer away, and return whether there were any.

        The whole cell goes, since its code would show the answer again. A leak in prose, or in a
        cell that sets exercises, raises ExportError instead.
        """
        found = {} if self.with_answers else leaks.find_leaks(self._teacher, self._cells, kernel)
        for number, prompt in found.items():
            leak = f"{self._teacher.cell_name(number)} gives away the answer to {quote(prompt)}"
            if self._cells.pop(number).cell_type != "code" or self._sets_exercises(number):
                raise ExportError(
                    f"{leak}. Take the answer out, or move it to a cell with the tag answer. "
                    f"If students are meant to see it, tag that cell {KEEP_TAG}."
                )
            self._report(f"Took out a cell: {leak}.")
        return bool(found)

    def _run_copy(self) -> LessonCopy:
        """Run the copy in a scratch folder that holds only the files it may need."""
        were_read, were_written = self._teacher.call("probe.files_used")
        named = {*_files_named_in(self._cells.values(), self.path.parent)} - {*were_written}
        files = self._collect_files(named)
        # Offer the copy every file that the teacher's run read, but publish only those it reads.
        offered = self._collect_files({*were_read} - {*were_written} - {*files})
        with TemporaryDirectory() as scratch:
            # Nest it as deep as the real folder, so that a path such as ../data stays in `scratch`.
            folder = Path(scratch, *self.path.parent.parts[1:])
            folder.mkdir(parents=True, exist_ok=True)
            for name, data in (files | offered).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            with start_kernel(
                folder / self.path.name, self.timeout, {} if self.on_paper else SHARP_PICTURES
            ) as kernel:
                kernel.call("probe.watch")
                if self.on_paper:
                    kernel.call("paper.install", False)
                self._run_cells(kernel)
                read_by_copy, _ = kernel.call("probe.files_used")
        needed = self._collect_files({*read_by_copy} & {*offered})
        return LessonCopy(self._cells, files | needed, kernel)

    def _run_cells(self, kernel: Kernel) -> None:
        """Run each cell, and check that it makes the same exercises as the teacher's did.

        Otherwise a line handed in from the copy could not be marked against the teacher's notebook.
        """
        # Once an answer has gone or a gap has been left, a later cell may fail for lack of it.
        may_fail = False
        for number, expected in self._exercises.items():
            original, cell = self.notebook.cells[number - 1], self._cells.get(number)
            if is_removed(original):
                continue
            is_changed = not cell or cell.source != original.source
            may_fail |= not cell or (is_changed and (self.on_paper or CODE_GAP in cell.source))
            try:
                kernel.run_cell(number, cell or nbformat.v4.new_raw_cell())
            except CellFailed as error:
                if not (cell and may_fail) or self._sets_exercises(number):
                    raise ExportError(f"in the copy, {error}\n{self._advice(number)}") from None
                self._report(f"Left out the outputs of a cell: in the copy, {error}")
                cell.outputs = []
                cell.metadata["tags"] = [*cell.metadata.get("tags", []), "raises-exception"]
            if cell and (warning := re.search(r"Warning: (.*)", leaks.text_of_json(cell.outputs))):
                self._report(
                    f"Students will see a warning in {kernel.cell_name(number)}: {warning[1]}"
                )
            made = kernel.call("probe.new_exercises")
            if self.with_answers or is_answer_cell(original) or has_tag(original, KEEP_TAG):
                continue
            if any(has_solution for _, has_solution in made):
                raise ExportError(
                    f"{kernel.cell_name(number)} makes an exercise whose solution cannot be "
                    'taken out. Write it as Exercise(..., solution="...").'
                )
            if {key for key, _ in made} != {key for key, _ in expected}:
                if cell:
                    why = "its exercises must not depend on a solution or on chance"
                else:
                    why = "give it a heading of its own, or else the tag answer"
                raise ExportError(
                    f"{kernel.cell_name(number)} makes different exercises in the students' copy: "
                    f"{why}"
                )

    def _advice(self, failed: int) -> str:
        advice = "If it needs a solution, or is only for you, tag it remove-cell."
        for number, cell in enumerate(self.notebook.cells[:failed], 1):
            if cell.cell_type == "code" and is_removed(cell):
                advice += f" If it needs cell {number}, tag that remove-input, and not remove-cell."
        return advice

    def _collect_files(self, names: set[str]) -> Files:
        """Read these files, and any that they refer to. Code and Markdown lose their answers."""
        files: Files = {}
        waiting = sorted(names)
        while waiting:
            if (name := waiting.pop()) in files or _is_hidden(name):
                continue
            files[name] = (path := self.path.parent / name).read_bytes()
            if path.suffix == ".py":
                cell = nbformat.v4.new_code_cell(decode_source(files[name]))
                files[name] = self._strip_as_cell(cell, name) or files[name]
                waiting += _files_named_in_code(cell.source, self.path.parent)
            elif path.suffix == ".md":
                cell = nbformat.v4.new_markdown_cell(leaks.text_of_file(name, files[name]))
                files[name] = self._strip_as_cell(cell, name) or files[name]
            elif path.suffix == ".ipynb":
                self._remove_answers(cells := _copy_cells(read_notebook(path)), name)
                files[name] = nbformat.writes(
                    nbformat.v4.new_notebook(cells=[*cells.values()])
                ).encode()
        return files

    def _strip_as_cell(self, cell: NotebookNode, name: str) -> bytes | None:
        """Remove the answers from a file that is given as a cell. Return None if it had none."""
        source = cell.source
        self._remove_answers(cells := {1: cell}, name)
        cell.source = cell.source if cells else "\n"
        return None if cell.source == source else str(cell.source).encode()

    def _check_files(self, files: Files) -> None:
        """Raise ExportError if a file, or the notebook's metadata, gives an answer away."""
        if self.with_answers:
            return
        texts = {name: leaks.text_of_file(name, data) for name, data in files.items()}
        texts["the notebook's metadata"] = leaks.text_of_json(self.notebook.metadata)
        found = self._teacher.call("probe.given_away", [(*item, False) for item in texts.items()])
        for name in texts:
            if name in found:
                why = f"it has the answer to {quote(found[name])}"
            elif is_answer_title(Path(name).stem.replace("_", " ")):
                why = "its name suggests that it holds an answer"
            else:
                continue
            raise ExportError(
                f"{name} would be published with {self.path.name}, but {why}. "
                "Change it, or give the tag answer to the cells that use it."
            )


def _copy_cells(notebook: NotebookNode) -> Cells:
    """Copy the cells that no tag removes, without their outputs or unknown metadata."""
    cells = {n: deepcopy(c) for n, c in enumerate(notebook.cells, 1) if not is_removed(c)}
    for cell in cells.values():
        cell.metadata = {key: cell.metadata[key] for key in CELL_METADATA & {*cell.metadata}}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if has_tag(cell, "remove-input"):  # it has to run, so it can only be folded
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    return cells


def _files_named_in(cells: Iterable[NotebookNode], folder: Path) -> Iterator[str]:
    """Yield the files that cells refer to. A student may need one that a run does not read."""
    for cell in cells:
        if cell.cell_type == "code":
            yield from _files_named_in_code(cell.source, folder)
        elif cell.cell_type == "markdown":
            page = BeautifulSoup(markup.markdown(cell.source), "html.parser")
            for tag in page.select("img[src], a[href]"):
                to = urlsplit(str(tag.get("src") or tag.get("href")))
                kind = mimetypes.guess_type(to.path)[0] or ""
                # A linked file is copied only if it is text, which can be checked for answers.
                if not to.scheme and (tag.name == "img" or re.match("text/|.*/json", kind)):
                    yield from _existing_files(folder, [unquote(to.path)])


def _files_named_in_code(source: str, folder: Path) -> Iterator[str]:
    """Yield the files that code imports, or names in a string literal."""
    names = (text for text in strings(source) if re.fullmatch(r".{1,200}\.\w+", text))
    yield from _existing_files(folder, names)
    for module in imports(source):
        package = (path.relative_to(folder).as_posix() for path in folder.glob(f"{module}/**/*.py"))
        yield from _existing_files(folder, [f"{module}.py", *package])


def _existing_files(folder: Path, names: Iterable[str]) -> Iterator[str]:
    for name in map(posixpath.normpath, names):
        if not (Path(name).is_absolute() or name.endswith(".ipynb")) and (folder / name).is_file():
            yield name


def _is_hidden(name: str) -> bool:
    """Whether a path has a hidden part. Such a file may hold a password, and is never copied."""
    return bool(re.search(r"(^|/)\.[^./]", name))


def is_outside(name: str) -> bool:
    """Whether a relative path leads out of the notebook's folder."""
    return name.startswith("../")
