"""A notebook that has been run, as one HTML page that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from cards.handouts import markup, tags
from cards.handouts.drawing import pack
from cards.handouts.embedding import embed
from cards.handouts.running import Cells, Run

MARK = '<meta name="generator" content="cards export">'
NOTE = "This is a handout, so its tables are pictures. The notebook has the ones that you can play."


def document(title: str, body: str) -> str:
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">{MARK}'
        f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
        f"<style>{style}{HtmlFormatter().get_style_defs('.highlight')}</style></head>"
        f"<body><main>{body}</main>{pack(body)}</body></html>\n"
    )


@dataclass(frozen=True)
class Printer:
    run: Run
    path: Path  # of the teacher's notebook
    pages: Mapping[Path, str]  # of each notebook that is exported with this one
    tell: Callable[[str], object]

    def page(self, cells: Cells, notebook: NotebookNode) -> str:
        """`cells` are the notebook's own, or those of its students' copy."""
        body = "".join(
            part
            for number, cell in cells.items()
            if not (tags.is_removed(cell) or tags.has(cell, "screen-only"))
            for part in self._parts(self.run.name(number), cell, notebook.cells[number - 1].source)
        )
        soup = BeautifulSoup(body, "html.parser")
        note = f'<p class="note">{NOTE}</p>' if soup.select(".step, figure") else ""
        return document(soup.h1.get_text() if soup.h1 else self.path.stem, note + body)

    def _parts(self, name: str, cell: NotebookNode, original: str) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield self._finished(markup.markdown(cell.source), cell, name)
        elif cell.cell_type == "code":
            if _shows_code(cell, original):
                yield markup.code(cell.source)
            for output in () if tags.has(cell, "remove-output") else cell.outputs:
                if html := self._finished(markup.output(output, self.run.caught_by), cell, name):
                    yield f'<div class="output">{html}</div>'

    def _finished(self, html: str, cell: NotebookNode, name: str) -> str:
        soup = BeautifulSoup(html, "html.parser")
        for words in soup.select(".screen-only, .patience-live"):
            words.decompose()
        for address in embed(soup, cell, self.path.parent):
            self.tell(f"The picture {address} in {name} is not a file here, so it is only linked.")
        for formula in soup.select("code.tex"):
            self.tell(f"The formula {formula.text} in {name} cannot be read, so it is left as TeX.")
        if soup.select(".jp-Mermaid"):
            self.tell(f"The Mermaid diagram in {name} needs a script, so only its text is shown.")
        self._point_links(soup)
        for picture in soup.select("img[onload]"):  # a rules sheet's Print button
            del picture["onload"]
        for table in soup.select(".output_html > details:has(> table)"):  # shut, it would not print
            table.select("summary")[0].decompose()
            table.unwrap()
        return str(soup)

    def _point_links(self, soup: BeautifulSoup) -> None:
        """A link to a notebook goes to its page. If it has none, only the link's words stay."""
        for link in soup.select('a[href*=".ipynb"]:not([href*="//"])'):
            to = urlsplit(str(link["href"]))
            if name := self.pages.get((self.path.parent / unquote(to.path)).resolve()):
                link["href"] = to._replace(path=quote(name)).geturl()
            else:
                link.unwrap()


def _shows_code(cell: NotebookNode, original: str) -> bool:
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    sets_work = "Exercise" in original and "solution" in original and not tags.has(cell, tags.KEEP)
    is_hidden = is_folded or sets_work or tags.has(cell, "remove-input")
    return bool(cell.source.strip()) and not is_hidden
