"""The pictures, data files and modules that go with a lesson, by their paths from its folder."""

from __future__ import annotations

import mimetypes
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from cards.handouts import markup
from cards.handouts.stripping import imports, strings

Files = dict[str, bytes]


def named_in(cells: Iterable[NotebookNode], folder: Path) -> Iterator[str]:
    """Those that a student may need, even if running the cells does not read them."""
    for cell in cells:
        if cell.cell_type == "code":
            yield from named_in_code(cell.source, folder)
        elif cell.cell_type == "markdown":
            page = BeautifulSoup(markup.markdown(cell.source), "html.parser")
            for tag in page.select("img[src], a[href]"):
                to = urlsplit(str(tag.get("src") or tag.get("href")))
                kind = mimetypes.guess_type(to.path)[0] or ""
                # A link is followed only to a file that can be checked for answers.
                if not to.scheme and (tag.name == "img" or re.match("text/|.*/json", kind)):
                    yield from _existing(folder, [unquote(to.path)])


def named_in_code(source: str, folder: Path) -> Iterator[str]:
    names = (text for text in strings(source) if re.fullmatch(r".{1,200}\.\w+", text))
    yield from _existing(folder, names)
    for module in imports(source):
        package = (path.relative_to(folder).as_posix() for path in folder.glob(f"{module}/**/*.py"))
        yield from _existing(folder, [f"{module}.py", *package])


def _existing(folder: Path, names: Iterable[str]) -> Iterator[str]:
    for name in map(posixpath.normpath, names):
        if not (Path(name).is_absolute() or name.endswith(".ipynb")) and (folder / name).is_file():
            yield name


def is_hidden(name: str) -> bool:
    """Such a file may hold a password, so it goes nowhere."""
    return bool(re.search(r"(^|/)\.[^./]", name))


def is_outside(name: str) -> bool:
    return name.startswith("../")
