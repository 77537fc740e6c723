"""The last check of a copy: all the text that it holds is searched for answers."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup, UnicodeDammit
from bs4.element import NavigableString, Tag
from nbformat import NotebookNode

from cards.handouts import markup, tags
from cards.handouts.running import Cells, Run

_PRINTS_ONE = re.compile(r"\.(solution|worked|answer\()|print\(.*(?i:answer|solution)")
_SVG = "data:image/svg+xml;base64,"


def in_cells(teacher: Run, cells: Cells, copy: Run | None) -> dict[int, str]:
    """The cells that give an answer away, each with its exercise's prompt.

    Their outputs are searched too, if the `copy` has been run.
    """
    texts = []
    for number, cell in cells.items():
        if not tags.has(cell, tags.KEEP):
            shown = in_html(markup.markdown(cell.source)) if cell.cell_type == "markdown" else ""
            rest = in_json([cell.metadata, cell.get("attachments", {})])
            texts += [(number, text, False) for text in (cell.source, shown, rest)]
            outputs = _outputs(copy, cell.get("outputs", [])) if copy else ()
            texts += [(number, text, bool(_PRINTS_ONE.search(cell.source))) for text in outputs]
    found: dict[int, str] = teacher.ask("answers.given_away", [t for t in texts if t[1].strip()])
    return found


def _outputs(run: Run, outputs: list[NotebookNode]) -> Iterator[str]:
    for output in outputs:
        yield in_json(output)
        for widget in {*re.findall(r"\b[0-9a-f]{32}\b", str(output))}:
            yield from _outputs(run, run.caught_by(widget))


def in_file(name: str, data: bytes) -> str:
    """Nothing, of a file that is not text."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return "" if "\0" in text else in_html(text) if name.endswith((".svg", ".html")) else text


def in_html(html: str) -> str:
    """All that can be read, in the page or in its source: comments and attributes too."""
    soup = BeautifulSoup(html, "html.parser")
    for part in soup.select("mi, mn, mo"):  # a formula's letters are one word
        part.unwrap()
    hidden = [
        in_html(b64decode(value[len(_SVG) :]).decode(errors="replace"))
        if value.startswith(_SVG)
        else value
        for tag in soup.select(":not(svg.picture *)")
        for name, value in tag.attrs.items()
        if isinstance(value, str) and name not in ("style", "class", "width", "d", "points")
        if value.startswith(_SVG) or not value.startswith("data:")
    ]
    return " ".join(["".join(_strings(soup)), *hidden])


def _strings(soup: Tag) -> Iterator[str]:
    for node in soup.children:
        if isinstance(node, Tag):
            gap = "" if node.name in ("span", "b", "i", "em", "strong", "font", "mrow") else " "
            yield from (gap, *_strings(node), gap)
        elif isinstance(node, NavigableString):
            yield str(node)


def in_json(value: object, key: str = "") -> str:
    """The same, of part of a notebook's file."""
    if isinstance(value, Mapping):
        shown = {k: v for k, v in value.items() if k not in ("output_type", "execution_count")}
        return "\n".join(in_json(item, name) for name, item in shown.items() if name != "name")
    if isinstance(value, list):
        return "\n".join(in_json(item, key) for item in value)
    if key in ("text/html", "image/svg+xml"):
        text = str(value)
        is_encoded = key != "text/html" and re.fullmatch(r"[\w+/=\s]+", text)  # an attachment
        return in_html(b64decode(text).decode(errors="replace") if is_encoded else text)
    return "" if key.startswith("image/") else str(value)
