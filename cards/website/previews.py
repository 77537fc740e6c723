"""Each chapter as plain HTML, for a reader to begin on while Jupyter and Python arrive."""

from __future__ import annotations

import base64
import hashlib
import re
from html import escape
from io import BytesIO
from pathlib import Path

import nbformat
from PIL import Image

from cards.handouts.markup import markdown
from cards.launch.chapters import contents

# The styles are in the page and the chapter is asked for at once, or Jupyter's files would go first
OPENING = """<div id="patience-preview" class="patience-reading"><style>{styles}</style>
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


def write_previews(site: Path, edition: Path, notebooks: list[Path]) -> None:
    (folder := site / "previews").mkdir()
    for path, title in zip(notebooks, contents(notebooks).values(), strict=True):
        cells = "".join(_cell(cell, folder) for cell in nbformat.read(path, 4).cells)
        home = '<a href="../" aria-label="Front page">♠</a>'
        bar = f'{home}<span class="patience-title">{escape(title)}</span>'
        page = f'<nav class="patience-bar">{bar}</nav><div class="patience-page">{cells}</div>'
        (folder / f"{path.name}.html").write_text(page, "utf-8")
    index = site / "notebooks" / "index.html"
    styles = "".join((edition / name).read_text("utf-8") for name in STYLES)
    opening = OPENING.format(styles=styles, edition=edition.relative_to(site).as_posix())
    text = re.sub("<body[^>]*>", lambda body: body[0] + opening, index.read_text("utf-8"))
    index.write_text(text, "utf-8")


def _cell(cell: nbformat.NotebookNode, folder: Path) -> str:
    if cell.cell_type == "markdown":
        prose = re.sub(r'href="(?:\./)?([^"/:]+\.ipynb)', r'href="?path=\1', markdown(cell.source))
        return f'<div class="jp-Cell"><div class="jp-RenderedMarkdown">{prose}</div></div>'
    outputs = cell.get("outputs", [])
    parts = [_output(output, folder) for output in outputs]
    if not cell.metadata.get("jupyter", {}).get("source_hidden"):
        parts.insert(0, f'<pre class="patience-code">{escape(cell.source)}</pre>')
    is_table = any("patience-notebooks" in output.get("metadata", {}) for output in outputs)
    shown = "".join(f'<div class="jp-OutputArea-output">{part}</div>' for part in parts)
    return f'<div class="jp-Cell{" patience-asleep" * is_table}">{shown}</div>'


def _output(output: nbformat.NotebookNode, folder: Path) -> str:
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
