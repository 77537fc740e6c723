"""Runs notebooks, and writes their pages."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cards.core.files import write_whole
from cards.handouts import index
from cards.handouts.copier import Copier
from cards.handouts.page import MARK, Printer
from cards.handouts.running import LIMIT, ExportError, read, run_all, start

__all__ = ["ExportError", "export"]


def export(
    folder: Path,
    paths: Sequence[Path],
    answers: bool = True,
    limit: int = LIMIT,
    tell: Callable[[str], object] = lambda note: None,
) -> Iterator[Path]:
    """Yields each page as it is written; `tell` hears what was left out.

    Raises ExportError or OSError.
    """
    notebooks = {path.resolve(): read(path) for path in paths}
    pages = {path: f"{path.stem}.html" for path in notebooks}
    for name in pages.values():
        if [*pages.values()].count(name) > 1:
            raise ExportError(f"two of the notebooks would both become {name}")
        if (folder / name).exists() and MARK.encode() not in (folder / name).read_bytes():
            raise ExportError(f"{folder / name} is not a handout, so it will not be replaced")
    folder.mkdir(parents=True, exist_ok=True)
    for path, notebook in notebooks.items():
        if answers:
            with start(path, limit) as run:
                run.ask("paper.install", True)
                list(run_all(run, notebook))
            cells = dict(enumerate(notebook.cells, 1))
        else:
            cells, _, run = Copier(path, limit, tell, on_paper=True).build()
        page = Printer(run, path, pages, tell).page(cells, notebook)
        write_whole(folder / pages[path], page)
        yield folder / pages[path]
    if index.may_replace(folder / index.NAME):
        write_whole(folder / index.NAME, index.index(folder))
        yield folder / index.NAME
    else:
        tell(f"{folder / index.NAME} is a page of your own, so it stays in place of the index.")
