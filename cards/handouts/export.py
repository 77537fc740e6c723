"""`cards export`: writes each notebook as one self-contained HTML page, and an index of them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from cards.core.files import write_atomically
from cards.handouts import markup
from cards.handouts.copier import Copier
from cards.handouts.paper import card_symbols
from cards.handouts.removal import KEEP_TAG, has_tag, is_removed
from cards.handouts.running import (
    TIMEOUT,
    Cells,
    ExportError,
    Kernel,
    Reporter,
    read_notebook,
    run_all,
    start_kernel,
)

__all__ = ["ExportError", "export"]


def export(
    folder: Path,
    paths: Sequence[Path],
    answers: bool = True,
    timeout: int = TIMEOUT,
    report: Reporter = lambda note: None,
) -> Iterator[Path]:
    """Run notebooks, write their pages in `folder`, and yield each page's path as it is written.

    Without `answers`, a page is made from the students' copy. `timeout` is in seconds for one cell,
    and `report` is told of whatever is left out. Raises ExportError or OSError.
    """
    notebooks = {path.resolve(): read_notebook(path) for path in paths}
    pages = {path: f"{path.stem}.html" for path in notebooks}
    for name in pages.values():
        if [*pages.values()].count(name) > 1:
            raise ExportError(f"two of the notebooks would both become {name}")
        if (folder / name).exists() and GENERATOR_TAG.encode() not in (folder / name).read_bytes():
            raise ExportError(f"{folder / name} is not a handout, so it will not be replaced")
    folder.mkdir(parents=True, exist_ok=True)
    for path, notebook in notebooks.items():
        if answers:
            with start_kernel(path, timeout) as kernel:
                kernel.call("paper.install", True)
                list(run_all(kernel, notebook))
            cells = dict(enumerate(notebook.cells, 1))
        else:
            cells, _, kernel = Copier(path, timeout, report, on_paper=True).build()
        page = PageWriter(kernel, path, pages, report).page(cells, notebook)
        write_atomically(folder / pages[path], page)
        yield folder / pages[path]
    if may_replace_index(folder / INDEX):
        write_atomically(folder / INDEX, index_page(folder))
        yield folder / INDEX
    else:
        report(f"{folder / INDEX} is a page of your own, so it stays in place of the index.")


GENERATOR_TAG = '<meta name="generator" content="cards export">'
NOTE = "This is a handout, so its tables are pictures. The notebook has the ones that you can play."


def document(title: str, body: str) -> str:
    """Wrap HTML in a whole page, with the style sheet and the card images that it uses."""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">{GENERATOR_TAG}'
        f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
        f"<style>{style}{HtmlFormatter().get_style_defs('.highlight')}</style></head>"
        f"<body><main>{body}</main>{card_symbols(body)}</body></html>\n"
    )


@dataclass(frozen=True)
class PageWriter:
    """Renders a notebook that has been run."""

    kernel: Kernel
    path: Path  # of the teacher's notebook
    pages: Mapping[Path, str]  # the page's file name for each notebook of this export
    report: Reporter

    def page(self, cells: Cells, notebook: NotebookNode) -> str:
        """Return the page for `cells`, which are the notebook's own or its students' copy's."""
        body = "".join(
            part
            for number, cell in cells.items()
            if not (is_removed(cell) or has_tag(cell, "screen-only"))
            for part in self._parts(
                self.kernel.cell_name(number), cell, notebook.cells[number - 1].source
            )
        )
        soup = BeautifulSoup(body, "html.parser")
        note = f'<p class="note">{NOTE}</p>' if soup.select(".step, figure") else ""
        return document(soup.h1.get_text() if soup.h1 else self.path.stem, note + body)

    def _parts(self, name: str, cell: NotebookNode, original: str) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield self._tidy(markup.markdown(cell.source), cell, name)
        elif cell.cell_type == "code":
            if _shows_code(cell, original):
                yield markup.code(cell.source)
            for output in () if has_tag(cell, "remove-output") else cell.outputs:
                if html := self._tidy(markup.output(output, self.kernel.captured_by), cell, name):
                    yield f'<div class="output">{html}</div>'

    def _tidy(self, html: str, cell: NotebookNode, name: str) -> str:
        """Embed pictures, redirect links, and remove what works only on a screen."""
        soup = BeautifulSoup(html, "html.parser")
        for words in soup.select(".screen-only, .patience-live"):
            words.decompose()
        for address in markup.embed_pictures(soup, cell, self.path.parent):
            self.report(
                f"The picture {address} in {name} is not a file here, so it is only linked."
            )
        for formula in soup.select("code.tex"):
            self.report(
                f"The formula {formula.text} in {name} cannot be read, so it is left as TeX."
            )
        if soup.select(".jp-Mermaid"):
            self.report(f"The Mermaid diagram in {name} needs a script, so only its text is shown.")
        self._redirect_links(soup)
        for picture in soup.select("img[onload]"):  # a rules sheet's Print button
            del picture["onload"]
        # A table in a closed fold would not print.
        for table in soup.select(".output_html > details:has(> table)"):
            table.select("summary")[0].decompose()
            table.unwrap()
        for aside in soup.select("details.aside"):
            aside["open"] = ""
        return str(soup)

    def _redirect_links(self, soup: BeautifulSoup) -> None:
        """Point a link to a notebook at its page. If it has none, keep only the link's text."""
        for link in soup.select('a[href*=".ipynb"]:not([href*="//"])'):
            to = urlsplit(str(link["href"]))
            if name := self.pages.get((self.path.parent / unquote(to.path)).resolve()):
                link["href"] = to._replace(path=quote(name)).geturl()
            else:
                link.unwrap()


def _shows_code(cell: NotebookNode, original: str) -> bool:
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    has_solution = "Exercise" in original and "solution" in original and not has_tag(cell, KEEP_TAG)
    is_hidden = is_folded or has_solution or has_tag(cell, "remove-input")
    return bool(cell.source.strip()) and not is_hidden


INDEX = "index.html"
_INDEX_LIST = '<ul class="index">'


def may_replace_index(path: Path) -> bool:
    """Whether `path` is free or is our index, and not a user's page or index.ipynb's handout."""
    return not path.exists() or all(
        own.encode() in path.read_bytes() for own in (GENERATOR_TAG, _INDEX_LIST)
    )


def index_page(folder: Path) -> str:
    """Return a page that lists the folder's handouts, from this export and earlier ones."""
    items, titles = [], []
    for path in sorted(folder.glob("*.html"), key=_natural_order):
        text = path.read_text("utf-8", errors="replace") if path.is_file() else ""
        if (
            GENERATOR_TAG in text
            and _INDEX_LIST not in text
            and (title := re.search("<title>(.*?)<", text, re.S))
        ):
            items.append(f'<li><a href="{quote(path.name)}">{title[1]}</a></li>')
            titles.append(unescape(title[1]))
    heading = titles[0] if len(titles) == 1 else "Handouts"
    return document(heading, f"<h1>{escape(heading)}</h1>{_INDEX_LIST}{''.join(items)}</ul>")


def _natural_order(path: Path) -> str:
    """A sort key that puts week 2 before week 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), path.stem.lower())
