"""The site's plain HTML: the front page, and a preview of each notebook."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from html import escape
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import nbformat
from jinja2 import Template
from PIL import Image

import cards
from cards.handouts.markup import markdown
from cards.launch.chapters import contents
from cards.table.view.pictures import png
from cards.table.view.still import state_scene

PICTURED_DEALS = {
    "cisco": 7,
    "crescent": 7,
    "criss-cross": 5,
}  # as their chapters open
# This goes into Jupyter's page. Its styles are inline and it fetches the preview at once, so that
# neither waits behind Jupyter's own downloads.
LOADER = """<div id="patience-preview" class="patience-reading"><style>{styles}</style>
<div class="patience-notices"><div class="patience-notice patience-busy" role="status">
<span>Opening the book.</span></div></div>
<script>{{
  const preview = document.currentScript.parentNode;
  const path = new URL(location).searchParams.get("path");
  fetch(`../previews/${{encodeURIComponent(path)}}.html`).then(async (page) => {{
    if (page.ok) preview.insertAdjacentHTML("afterbegin", await page.text());
    (await import("../{edition}/preview.js")).follow(preview, path);
  }});
}}</script></div>"""
STYLES = ("style.css", "prose.css", "preview.css")


class ChapterLink(NamedTuple):
    title: str
    link: str
    about: str  # its line in the book's contents
    question: str  # the question that it opens with


def default_title(notebooks: list[Path]) -> str:
    """A site with one notebook has that notebook's title."""
    first, *others = contents(notebooks).values()
    return "Patience Notebooks" if others else first


def write_front_page(site: Path, title: str, lessons: list[Path], book: list[Path]) -> None:
    """Write index.html, and the picture of each game on it."""
    for game, number in PICTURED_DEALS.items():
        (site / f"{game}.png").write_bytes(png(state_scene(cards.deal(game, number))))
    template = Template(Path(__file__).with_name("front.html").read_text("utf-8"), autoescape=True)
    page = template.render(
        title=title,
        lessons={_link(name): words for name, words in contents(lessons).items()},
        chapters=_chapters(book) if book else {},
        games=PICTURED_DEALS,
        picture=_write_first_table(site, lessons),
        sent=_link("your-game.ipynb"),
    )
    (site / "index.html").write_text(page, "utf-8")


def _write_first_table(site: Path, lessons: list[Path]) -> str:
    """Write the first picture of a table in the lessons. Return its name, or else Cisco's."""
    for cell in (cell for path in lessons for cell in nbformat.read(path, 4).cells):
        for output in filter(_is_table, cell.get("outputs", [])):
            if picture := output.data.get("image/png"):
                (site / "lesson.png").write_bytes(base64.b64decode(picture))
                return "lesson.png"
    return "cisco.png"


def _is_table(output: nbformat.NotebookNode) -> bool:
    return "patience-notebooks" in output.get("metadata", {})


def _chapters(book: list[Path]) -> dict[str, ChapterLink]:
    """Take each chapter's title and description from the book itself, so that they agree."""
    texts = {path.name: _prose(path) for path in book}
    first = book[0].name
    chapters = {"start-here": ChapterLink("Start here", _link(first), "a first game", "")}
    for title, name, about in re.findall(r"^\d+\. \[(.+)\]\((.+)\): (.+)\.$", texts[first], re.M):
        question = re.findall(r"^\*(.+?\?)\*", texts[name], re.M)[0]
        _number, _, topic = Path(name).stem.partition("-")
        chapters[topic] = ChapterLink(title, _link(name), about, question)
    return chapters


def _prose(path: Path) -> str:
    cells = json.loads(path.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def _link(name: str) -> str:
    return f"notebooks/index.html?path={quote(name)}"


def write_previews(site: Path, edition: Path, notebooks: list[Path]) -> None:
    """Write each notebook as HTML, for a reader to begin on while Jupyter and Python load."""
    (folder := site / "previews").mkdir()
    for path, title in zip(notebooks, contents(notebooks).values(), strict=True):
        cells = "".join(_cell_html(cell, folder) for cell in nbformat.read(path, 4).cells)
        home = '<a href="../" aria-label="Front page">♠</a>'
        bar = f'{home}<span class="patience-title">{escape(title)}</span>'
        page = f'<nav class="patience-bar">{bar}</nav><div class="patience-page">{cells}</div>'
        (folder / f"{path.name}.html").write_text(page, "utf-8")
    index = site / "notebooks" / "index.html"
    styles = "".join((edition / name).read_text("utf-8") for name in STYLES)
    opening = LOADER.format(styles=styles, edition=edition.relative_to(site).as_posix())
    text = re.sub("<body[^>]*>", lambda body: body[0] + opening, index.read_text("utf-8"))
    index.write_text(text, "utf-8")


def _cell_html(cell: nbformat.NotebookNode, folder: Path) -> str:
    named = f'data-id="{escape(cell.get("id", ""))}"'  # by which place.js finds the reader's place
    if cell.cell_type == "markdown":
        prose = re.sub(r'href="(?:\./)?([^"/:]+\.ipynb)', r'href="?path=\1', markdown(cell.source))
        return f'<div class="jp-Cell" {named}><div class="jp-RenderedMarkdown">{prose}</div></div>'
    outputs = cell.get("outputs", [])
    parts = [_output_html(output, folder) for output in outputs]
    if not cell.metadata.get("jupyter", {}).get("source_hidden"):
        parts.insert(0, f'<pre class="patience-code">{escape(cell.source)}</pre>')
    is_table = any(map(_is_table, outputs))
    shown = "".join(f'<div class="jp-OutputArea-output">{part}</div>' for part in parts)
    return f'<div class="jp-Cell{" patience-asleep" * is_table}" {named}>{shown}</div>'


def _output_html(output: nbformat.NotebookNode, folder: Path) -> str:
    data = output.get("data", {})
    text = escape(output.get("text") or data.get("text/plain", ""))
    if "image/png" not in data:
        return str(data.get("text/html") or f"<pre>{text}</pre>")
    png = base64.b64decode(data["image/png"])
    (file := folder / f"{hashlib.sha256(png).hexdigest()[:12]}.png").write_bytes(png)
    across, down = Image.open(BytesIO(png)).size
    width = output.metadata.get("image/png", {}).get("width", across)
    size = f'width="{width}" height="{down * width // across}"'
    return f'<img src="../previews/{file.name}" alt="{text}" {size} loading="lazy">'
