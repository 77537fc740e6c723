"""A notebook that has been run, as one HTML page that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

MARK = '<meta name="generator" content="cards export">'
WIDGET = "application/vnd.jupyter.widget-view+json"
NOTE = "This is a handout, so its tables are pictures. The notebook has the ones that you can play."


def page(notebook: NotebookNode, path: Path, pages: Mapping[Path, str]) -> str:
    """`pages` names the page of each notebook that is exported with this one."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _tidy(cell)
    exporter = HTMLExporter(
        template_name="basic", embed_images=True, exclude_anchor_links=True,
        exclude_input_prompt=True, exclude_output_prompt=True,
    )  # fmt: skip
    body, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": str(path.parent)}})
    soup = BeautifulSoup(body, "html.parser")
    _point_links(soup, path, pages)
    for picture in soup.select("img[onload]"):  # a rules sheet's Print button
        del picture["onload"]
    for table in soup.select(".output_html > details:has(> table)"):  # shut, it would not print
        table.select("summary")[0].decompose()
        table.unwrap()
    title = soup.h1.get_text() if soup.h1 else path.stem
    note = f'<p class="note">{NOTE}</p>' if soup.select(".step, figure") else ""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">{MARK}'
        f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
        f"<style>{style}{HtmlFormatter().get_style_defs('.highlight')}</style></head>"
        f"<body><main>{note}{soup}</main></body></html>\n"
    )


def _tidy(cell: NotebookNode) -> None:
    gives_answer = "Exercise" in cell.source and "solution" in cell.source
    if gives_answer or cell.metadata.get("jupyter", {}).get("source_hidden") or not cell.source:
        cell.metadata["transient"] = {"remove_source": True}
    cell.outputs = [output for output in cell.outputs if WIDGET not in output.get("data", {})]
    for output in cell.outputs:
        if "image/png" in output.get("data", {}):
            output.metadata.setdefault("alt", output.data.get("text/plain", ""))


def _point_links(soup: BeautifulSoup, path: Path, pages: Mapping[Path, str]) -> None:
    """A link to a notebook goes to its page. If it has none, only the link's words stay."""
    for link in soup.select('a[href*=".ipynb"]:not([href*="//"])'):
        to = urlsplit(str(link["href"]))
        if name := pages.get((path.parent / unquote(to.path)).resolve()):
            link["href"] = to._replace(path=quote(name)).geturl()
        else:
            link.unwrap()
