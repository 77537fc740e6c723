"""Prepares a teacher's notebooks for the site."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from cards.handouts import markup, running, students
from cards.handouts.copier import Files, is_outside
from cards.handouts.python_code import imports
from cards.handouts.running import ExportError
from cards.launch.chapters import METADATA_KEY, fingerprint

PACKAGES = {"IPython", "anywidget", "cards", "ipycanvas", "ipywidgets", "traitlets"}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# Pyodide leaves these out of the standard library, or has them and cannot run them.
UNAVAILABLE = {
    "curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "multiprocessing", "pwd", "readline",
    "resource", "subprocess", "termios", "tkinter", "turtle", "venv", "winreg", "winsound",
}  # fmt: skip
# IPython's translation of `!command`, and of the magics that start a program or need a package.
_SHELL = re.compile(
    r"get_ipython\(\)\.(system|getoutput"
    r"|run_\w+_magic\('(!|bash|sh|script|sx|system|pip|conda|matplotlib|ls|cat)')"
)


def write_opener(folder: Path, alone: bool) -> Path:
    """Write the notebook that a game's link opens, and return its path."""
    source = Path(__file__).with_name("your-game.ipynb")
    notebook = running.read_notebook(source)
    notebook.cells = [cell for cell in notebook.cells if not (alone and cell.id == "rules")]
    nbformat.write(notebook, folder / source.name)
    return folder / source.name


def write_lessons(
    folder: Path, paths: Sequence[Path], reserved: Sequence[Path], answers: bool, timeout: int
) -> tuple[list[Path], Files]:
    """Write each lesson's copy in `folder`. Return their paths, and the files that go with them.

    `reserved` are the site's other notebooks, whose names a lesson may not have. Raises ExportError
    or OSError.
    """
    paths = [*dict.fromkeys(path.resolve() for path in paths)]
    names = [path.name.casefold() for path in (*paths, *reserved)]
    for path in paths:
        running.read_notebook(path)
        if names.count(path.name.casefold()) > 1:
            raise ExportError(f"the site would have two notebooks called {path.name}: rename yours")
        if not re.fullmatch(r"[^.#%?&][^#%?&]*\.ipynb", path.name):
            raise ExportError(f"rename {path.name}: a link needs NAME.ipynb, with none of # % ? &")
    folder.mkdir()
    files: Files = {}
    for path in paths:
        notebook, needed = students.copy_with_files(path, timeout, print, answers)
        check_needs(notebook, needed, path.name)
        nbformat.write(_as_chapter(notebook, path), folder / path.name)
        students.add_files(
            files, {name: data for name, data in needed.items() if not is_outside(name)}
        )
    for name in files:
        print(f"Published {name}, which a lesson needs.")
    return [folder / path.name for path in paths], files


def _as_chapter(notebook: NotebookNode, path: Path) -> NotebookNode:
    """Make a lesson open in the reading view, with its pictures embedded."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            _embed_pictures(cell, path)
        elif "Exercise(" in cell.source:  # an accidental edit would change the question
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    # A student's edited copy keeps this fingerprint, so the page can tell when it is out of date.
    notebook.metadata |= {
        "kernelspec": KERNEL,
        METADATA_KEY: {"chapter": 0, "edition": fingerprint(notebook.cells)},
    }
    chapter: NotebookNode = nbformat.v4.upgrade(notebook)  # so that its cells have ids
    return chapter


def _embed_pictures(cell: NotebookNode, path: Path) -> None:
    """Replace each picture's address in a Markdown cell with the picture's data."""
    page = BeautifulSoup(markup.markdown(cell.source), "html.parser")
    pictures = [(str(picture["src"]), picture) for picture in page.select("img[src]")]
    for address in markup.embed_pictures(page, cell, path.parent):
        if "//" not in address:
            raise ExportError(f"{path.name} shows the picture {address}, which is not there")
    for address, picture in pictures:
        spelling = re.escape(address).replace("%20", "(?:%20| )")
        written = rf"""(\]\( *|\]: *|src=["']?)<?{spelling}(?:(?<=\w)>(?=\)))?"""
        cell.source = re.sub(written, rf"\g<1>{picture['src']}", cell.source)
    cell.pop("attachments", None)


def check_needs(notebook: NotebookNode, files: Files, lesson: str) -> None:
    """Refuse a lesson that works here, but could not in a browser."""
    sources = {
        f"cell {number} of the copy of {lesson}": cell.source
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type == "code"
    }
    prose = unquote(" ".join(cell.source for cell in notebook.cells if cell.cell_type != "code"))
    for name, data in files.items():
        if name.endswith(".ipynb") or (is_outside(name) and name not in prose):
            raise ExportError(
                f"{lesson} needs {name}, but a site takes no notebook or outside file with a lesson"
            )
        if name.endswith(".py"):
            sources[name] = decode_source(data)
    local_modules = {
        name.partition("/")[0].removesuffix(".py") for name in files if name.endswith(".py")
    }
    known = PACKAGES | local_modules | sys.stdlib_module_names - UNAVAILABLE
    advice = "If the cell is only for you, tag it remove-cell."
    for name, source in sources.items():
        if lacking := sorted({*imports(source)} - known):
            raise ExportError(
                f"{name} imports {lacking[0]}, which the browser edition lacks. {advice}"
            )
        if _SHELL.search(TransformerManager().transform_cell(source)):
            raise ExportError(f"{name} has a ! or % command that a browser cannot run. {advice}")
