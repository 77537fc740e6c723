"""The last check of a students' copy: all the text that it holds is searched for answers."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup, UnicodeDammit
from bs4.element import NavigableString, Tag
from nbformat import NotebookNode

from cards.handouts import markup
from cards.handouts.removal import KEEP_TAG, has_tag
from cards.handouts.running import Cells, Kernel

_PRINTS_ANSWER = re.compile(r"\.(solution|worked|answer\()|print\(.*(?i:answer|solution)")
_SVG = "data:image/svg+xml;base64,"


def find_leaks(teacher: Kernel, cells: Cells, copy: Kernel | None) -> dict[int, str]:
    """Return the numbers of the cells that give an answer away, each with its exercise's prompt.

    `teacher` is the kernel that has the exercises. `copy` is the kernel that ran these cells, if
    they have been run, and then their outputs are searched too.
    """
    texts = []
    for number, cell in cells.items():
        if not has_tag(cell, KEEP_TAG):
            shown = (
                text_of_html(markup.markdown(cell.source)) if cell.cell_type == "markdown" else ""
            )
            rest = text_of_json([cell.metadata, cell.get("attachments", {})])
            texts += [(number, text, False) for text in (cell.source, shown, rest)]
            outputs = _output_texts(copy, cell.get("outputs", [])) if copy else ()
            texts += [(number, text, bool(_PRINTS_ANSWER.search(cell.source))) for text in outputs]
    found: dict[int, str] = teacher.call("probe.given_away", [t for t in texts if t[1].strip()])
    return found


def _output_texts(kernel: Kernel, outputs: list[NotebookNode]) -> Iterator[str]:
    for output in outputs:
        yield text_of_json(output)
        for widget in {*re.findall(r"\b[0-9a-f]{32}\b", str(output))}:
            yield from _output_texts(kernel, kernel.captured_by(widget))


def text_of_file(name: str, data: bytes) -> str:
    """Return the text of a file, or "" if it is binary."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return "" if "\0" in text else text_of_html(text) if name.endswith((".svg", ".html")) else text


def text_of_html(html: str) -> str:
    """Return all the text in a page or in its source, comments and attributes included."""
    soup = BeautifulSoup(html, "html.parser")
    for part in soup.select("mi, mn, mo"):  # so that a formula's characters join into words
        part.unwrap()
    hidden = [
        text_of_html(b64decode(value[len(_SVG) :]).decode(errors="replace"))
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


def text_of_json(value: object, key: str = "") -> str:
    """Return all the text in part of a notebook's JSON. `key` is the key that holds `value`."""
    if isinstance(value, Mapping):
        shown = {k: v for k, v in value.items() if k not in ("output_type", "execution_count")}
        return "\n".join(text_of_json(item, name) for name, item in shown.items() if name != "name")
    if isinstance(value, list):
        return "\n".join(text_of_json(item, key) for item in value)
    if key in ("text/html", "image/svg+xml"):
        text = str(value)
        is_encoded = key != "text/html" and re.fullmatch(r"[\w+/=\s]+", text)  # an attachment
        return text_of_html(b64decode(text).decode(errors="replace") if is_encoded else text)
    return "" if key.startswith("image/") else str(value)
