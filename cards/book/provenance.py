"""The history in seeds/, with family memory, documents and our inference kept apart."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Any

from cards.book.figures import PAPER, Cell, Drawing, TextTable
from cards.core import registry
from cards.core.bundled import SEEDS
from cards.core.errors import quote
from cards.core.words import listing
from cards.view.scene import INK, Box, Label, Line, Rect, Scene, Shape

FAMILY, RECORD, INFERENCE, UNKNOWN = "Family memory", "Documents", "Our inference", "Not found"
FOOTINGS = {
    "family": FAMILY,
    "primary": RECORD,
    "secondary": RECORD,
    "inference": INFERENCE,
    "not-found": UNKNOWN,
}
COLOURS = {FAMILY: "#b5651d", RECORD: "#1b6b4a", INFERENCE: "#5b4fb3", UNKNOWN: "#8a8a8a"}
GRADES = {
    "primary": "Primary: we read it",
    "secondary": "Secondary: a page reports it",
    "family": "Family account",
}
_HOW = {"primary": "read by us", "secondary": "at second hand"}


@cache
def seed(name: str) -> dict[str, Any]:
    return tomllib.loads((SEEDS / f"{name}.toml").read_text(encoding="utf-8"))


def _entry(name: str, key: str) -> Any:
    if key not in seed(name):
        raise ValueError(f"seeds/{name}.toml has no {quote(key)}; it has {listing(seed(name))}")
    return seed(name)[key]


def _topic(topic: str) -> str:
    return topic if topic in seed("facts") else registry.game_name(topic)


def _cited(topic: str) -> list[str]:
    """The keys of a topic's sources, in the order that they are numbered."""
    keys = [rule.source for rule in registry.rules(topic)] if topic in registry.GAMES else []
    keys += [key for fact in _entry("facts", topic) for key in fact["sources"]]
    for name, table in seed("comparisons").items():
        keys += table["sources"] if name.startswith(topic) else []
    return list(dict.fromkeys(keys))


def facts(topic: str) -> TextTable:
    """What is claimed about a game, "patience" or "cousins", and on what footing."""
    topic, rows = _topic(topic), list[list[str | Cell]]()
    cited = _cited(topic)
    for footing, colour in COLOURS.items():
        for fact in (f for f in _entry("facts", topic) if FOOTINGS[f["grade"]] == footing):
            numbers = ", ".join(str(cited.index(key) + 1) for key in fact["sources"])
            kind = Cell(_HOW.get(fact["grade"], ""), footing, colour=colour)
            rows.append([kind, fact["text"], numbers])
    return TextTable(
        ["Footing", "What we can say", "Sources"],
        rows,
        f"Open the {len(rows)} claims, with their footings",
    )


def sources(topic: str) -> TextTable:
    """A topic's sources with their grades, numbered as `facts` cites them."""
    rows: list[list[str | Cell]] = []
    for number, key in enumerate(_cited(_topic(topic)), 1):
        source = seed("sources")[key]
        link = f"https://{source['address']}" if "address" in source else ""
        grade = Cell(GRADES[source["grade"]], colour=COLOURS[FOOTINGS[source["grade"]]])
        rows.append([str(number), Cell(source["title"], link=link), grade, source.get("note", "")])
    return TextTable(["No.", "Source", "Grade", "Note"], rows, f"Open the {len(rows)} sources")


def comparison(name: str) -> TextTable:
    """A table from seeds/comparisons.toml."""
    heading, *rows = _entry("comparisons", name)["rows"]
    return TextTable(heading, rows, _entry("comparisons", name).get("fold", ""))


def timeline(topic: str) -> Drawing:
    """A topic's dated facts, in order but not to scale. Each footing has its own shape."""
    events = [fact for fact in _entry("facts", _topic(topic)) if "when" in fact]
    top, step, axis = 32, 40, 190
    foot = top + step * (len(events) - 1)
    shapes: list[Shape] = [Line(((axis, top), (axis, foot)), "#c9c2ad", 3)]
    lines = []
    for at, fact in enumerate(events):
        y, footing = top + at * step, FOOTINGS[fact["grade"]]
        how = f"{footing}, {_HOW[fact['grade']]}" if footing == RECORD else footing
        shapes += [
            Label(fact["when"], axis - 20, y, 15, INK, "right", True),
            _marker(fact["grade"], axis, y),
            Label(fact["headline"], axis + 20, y, 15, INK, "left"),
            Label(how, 862, y, 12, COLOURS[footing], "right"),
        ]
        lines.append(f"{fact['when']}: {fact['headline']} ({how})")
    return Drawing(Scene(880, foot + top, shapes, PAPER), "\n".join(lines))


def _marker(grade: str, x: float, y: float) -> Shape:
    colour = COLOURS[FOOTINGS[grade]]
    if grade == "inference":
        return Line(((x, y - 11), (x + 11, y), (x, y + 11), (x - 11, y)), colour)
    fill = PAPER if grade == "secondary" else colour
    return Box(Rect(x - 8, y - 8, 16, 16), fill, colour, 2.5, 8 if grade == "family" else 1)
