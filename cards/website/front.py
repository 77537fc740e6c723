"""The site's front page. Its words about each chapter are taken from the book."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Template

import cards
from cards.launch.chapters import contents
from cards.table.view.pictures import png
from cards.table.view.still import state_scene

TABLES = {"cisco": 7, "crescent": 7, "criss-cross": 5}  # the deals that their chapters open on


class Chapter(NamedTuple):
    title: str
    link: str
    about: str  # its line in the book's contents
    question: str  # that it opens with


def write_front_page(site: Path, title: str, lessons: list[Path], book: list[Path]) -> None:
    for game, number in TABLES.items():
        (site / f"{game}.png").write_bytes(png(state_scene(cards.deal(game, number))))
    template = Template(Path(__file__).with_name("front.html").read_text("utf-8"), autoescape=True)
    page = template.render(
        title=title,
        lessons={_link(name): words for name, words in contents(lessons).items()},
        chapters=_chapters(book) if book else {},
        games=TABLES,
        sent=_link("your-game.ipynb"),
    )
    (site / "index.html").write_text(page, "utf-8")


def _chapters(book: list[Path]) -> dict[str, Chapter]:
    texts = {path.name: _prose(path) for path in book}
    first = book[0].name
    chapters = {"start-here": Chapter("Start here", _link(first), "a first game", "")}
    for title, name, about in re.findall(r"^\d\. \[(.+)\]\((.+)\): (.+)\.$", texts[first], re.M):
        question = re.findall(r"^\*(.+?\?)\*", texts[name], re.M)[0]
        chapters[Path(name).stem[2:]] = Chapter(title, _link(name), about, question)
    return chapters


def _prose(path: Path) -> str:
    cells = json.loads(path.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def _link(name: str) -> str:
    return f"notebooks/index.html?path={quote(name)}"
