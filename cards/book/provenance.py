"""The history in seeds/, with family memory, documents and our inference kept apart."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from cards.book.figures import PAPER, Cell, TextTable
from cards.core import registry
from cards.core.errors import quote
from cards.core.words import listing
from cards.environment import SEEDS
from cards.table.view.scene import INK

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
_MARKERS = {"secondary": "□", "family": "●", "inference": "◆"}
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


def timeline(topic: str) -> Timeline:
    """A topic's dated facts, in order but not to scale. Each footing has its own shape."""
    return Timeline([fact for fact in _entry("facts", _topic(topic)) if "when" in fact])


@dataclass(frozen=True, repr=False)
class Timeline:
    """It is text, and not a picture, so that it fits any width."""

    events: list[dict[str, Any]]

    def __repr__(self) -> str:
        return "\n".join(f"{e['when']}: {e['headline']} ({_how(e['grade'])})" for e in self.events)

    def _repr_html_(self) -> str:
        rows = "".join(map(_event, self.events))
        return f'<div style="max-width:880px;padding:10px 16px;background:{PAPER}">{rows}</div>'


def _event(fact: dict[str, Any]) -> str:
    when, what, grade = escape(fact["when"]), escape(fact["headline"]), fact["grade"]
    ink = f"color:{COLOURS[FOOTINGS[grade]]}"
    return (
        f'<div style="margin-left:8px;padding:5px 0 5px 20px;border-left:3px solid #c9c2ad;'
        f'color:{INK};font-size:15px;line-height:22px"><span style="float:left;width:22px;'
        f'margin-left:-32px;text-align:center;font-size:20px;background:{PAPER};{ink}">'
        f"{_MARKERS.get(grade, '■')}</span><b>{when}</b> &nbsp;{what} &nbsp;"
        f'<small style="white-space:nowrap;font-size:13px;{ink}">{_how(grade)}</small></div>'
    )


def _how(grade: str) -> str:
    return f"{RECORD}, {_HOW[grade]}" if grade in _HOW else FOOTINGS[grade]
