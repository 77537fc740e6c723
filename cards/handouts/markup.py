"""Renders Markdown, code and outputs as HTML that needs no script and no other file."""

from __future__ import annotations

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import tostring

from bs4 import BeautifulSoup
from latex2mathml.converter import convert_to_element
from nbconvert.filters.ansi import ansi2html
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from cards.handouts.running import WIDGET

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def image(self, *arguments: Any, **options: Any) -> str:
        # Skip nbconvert's embedding: `embed_pictures` does it later, for <img> tags as well.
        return super(IPythonRenderer, self).image(*arguments, **options)


def _formula(tex: str, display: str) -> str:
    """Return TeX as MathML, which browsers typeset; or as `<code>` if it cannot be converted."""
    known = re.sub(r"\\(begin|end)\{equation\*?\}", "", tex)
    known = re.sub(r"(\\(?:begin|end))\{(?:aligned|eqnarray\*?)\}", r"\1{align*}", known)
    braces = re.findall(r"\\.|[{}]", tex)
    if braces.count("{") == braces.count("}"):  # or the converter would guess
        with suppress(Exception):  # latex2mathml's errors share no base class
            # latex2mathml's `convert` would leave a "<" in \text{...} unescaped.
            mathml = tostring(convert_to_element(known, display=display), "unicode")
            return mathml.replace("&amp;#x", "&#x")
    return f'<code class="tex">{escape(tex)}</code>'


def markdown(source: str) -> str:
    return MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True)).render(source)


def code(source: str) -> str:
    return f'<div class="input_area">{highlight(source, PythonLexer(), HtmlFormatter())}</div>'


def output(shown: NotebookNode, captured_by: Callable[[str], list[NotebookNode]]) -> str:
    """Render an output in the form that JupyterLab would choose.

    `captured_by` returns the outputs that an `Output` widget holds, given its id.
    """
    data = shown.get("data", {})
    if "text/html" in data:
        html = re.sub(
            r'<div data-output="(\w+)"></div>',
            lambda gap: "".join(output(inner, captured_by) for inner in captured_by(gap[1])),
            data["text/html"],
        )
        return f'<div class="output_html">{html}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markdown(text)
    if kind := next((kind for kind in PICTURES if kind in data), None):
        return _picture(shown, kind)
    if WIDGET in data:
        return ""
    text = shown.get("text") or "\n".join(shown.get("traceback", [])) or data.get("text/plain", "")
    return f'<pre class="output_{shown.get("name", "text")}">{ansi2html(text)}</pre>'


def _picture(shown: NotebookNode, kind: str) -> str:
    picture, metadata = shown.data[kind], shown.get("metadata", {})
    if kind == "image/svg+xml":
        if "xmlns=" not in picture:  # inline SVG does not need it, but an <img> does
            picture = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        picture = b64encode(picture.encode()).decode()
    own = metadata.get(kind, {})
    alt = own.get("alt") or metadata.get("alt") or shown.data.get("text/plain", "")
    alt = "A picture" if alt.startswith("<") else alt  # a repr describes nothing
    width = f' width="{escape(str(own["width"]))}"' if "width" in own else ""
    return f'<img alt="{escape(alt)}"{width} src="data:{kind};base64,{picture.strip()}">'


def embed_pictures(soup: BeautifulSoup, cell: NotebookNode, folder: Path) -> Iterator[str]:
    """Replace the address of each picture in `soup` with its data, from an attachment or a file.

    Yields the address of each picture that cannot be embedded.
    """
    for picture in soup.select('img[src]:not([src^="data:"])'):
        address = str(picture["src"])
        to = urlsplit(address)
        name = unquote(to.path)
        file, kind = folder / name, mimetypes.guess_type(name)[0] or ""
        if to.scheme == "attachment" and (forms := cell.get("attachments", {}).get(name)):
            kind, data = next(iter(forms.items()))
            data = b64encode(data.encode()).decode() if "<" in data else data
        elif not (to.scheme or to.netloc) and kind.startswith("image/") and file.is_file():
            data = b64encode(file.read_bytes()).decode()
        else:
            yield address
            continue
        picture["src"] = f"data:{kind};base64,{data}"
