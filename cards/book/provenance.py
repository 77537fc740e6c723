"""The history in seeds/. Each fact has a footing: family memory, documents or our inference."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from cards.book.figures import PAPER, Fold, TableCell, TextTable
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
_HOW_KNOWN = {"primary": "read by us", "secondary": "at second hand"}


@cache
def seed(name: str) -> dict[str, Any]:
    """Return the contents of seeds/NAME.toml."""
    return tomllib.loads((SEEDS / f"{name}.toml").read_text(encoding="utf-8"))


def _entry(name: str, key: str) -> Any:
    if key not in seed(name):
        raise ValueError(f"seeds/{name}.toml has no {quote(key)}; it has {listing(seed(name))}")
    return seed(name)[key]


def _topic(topic: str) -> str:
    return topic if topic in seed("facts") else registry.game_name(topic)


def _cited(topic: str) -> list[str]:
    """Return the keys of a topic's sources, in the order in which they are numbered."""
    keys = [rule.source for rule in registry.rules(topic)] if topic in registry.GAMES else []
    keys += [key for fact in _entry("facts", topic) for key in fact["sources"]]
    for name, table in seed("comparisons").items():
        keys += table["sources"] if name.startswith(topic) else []
    return list(dict.fromkeys(keys))


def facts(topic: str) -> TextTable:
    """Show a table of the claims about a topic's history, grouped by what each rests on.

    Args:
        topic: A main game's name, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.facts("cisco"))
        Footing | What we can say | Sources
        Family memory | ...
    """
    topic, rows = _topic(topic), list[list[str | TableCell]]()
    cited = _cited(topic)
    for footing, colour in COLOURS.items():
        for fact in (f for f in _entry("facts", topic) if FOOTINGS[f["grade"]] == footing):
            numbers = ", ".join(str(cited.index(key) + 1) for key in fact["sources"])
            kind = TableCell(_HOW_KNOWN.get(fact["grade"], ""), footing, colour=colour)
            rows.append([kind, fact["text"], numbers])
    return TextTable(
        ["Footing", "What we can say", "Sources"],
        rows,
        f"Open the {len(rows)} claims, with their footings",
    )


def sources(topic: str) -> TextTable:
    """Show a table of a topic's sources and their grades, numbered as `facts` cites them.

    Args:
        topic: A main game's name, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.sources("cisco"))
        No. | Source | Grade | Note
        1 | ...
    """
    rows: list[list[str | TableCell]] = []
    for number, key in enumerate(_cited(_topic(topic)), 1):
        source = seed("sources")[key]
        link = f"https://{source['address']}" if "address" in source else ""
        grade = TableCell(GRADES[source["grade"]], colour=COLOURS[FOOTINGS[source["grade"]]])
        rows.append(
            [str(number), TableCell(source["title"], link=link), grade, source.get("note", "")]
        )
    return TextTable(["No.", "Source", "Grade", "Note"], rows, f"Open the {len(rows)} sources")


def evidence(topic: str) -> Fold:
    """Show a topic's `facts` and `sources` together, in one fold.

    Args:
        topic: A main game's name, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> cards.book.evidence("cisco").label
        'How we know: ... claims and ... sources'
    """
    claims, cited = facts(topic), sources(topic)
    label = f"How we know: {len(claims.rows) - 1} claims and {len(cited.rows) - 1} sources"
    return Fold(label, [claims, cited])


def comparison(name: str) -> TextTable:
    """Show a table from seeds/comparisons.toml.

    Args:
        name: "cisco-claims" or "crescent-rule-books".

    Raises:
        ValueError: There is no such table.

    Example:
        >>> print(cards.book.comparison("cisco-claims"))
        The family's account says | The catalogues show
        ...
    """
    heading, *rows = _entry("comparisons", name)["rows"]
    return TextTable(heading, rows, _entry("comparisons", name).get("fold", ""))


def timeline(topic: str) -> Timeline:
    """Show a topic's dated facts in order, each with a marker for what it rests on.

    Args:
        topic: A main game's name, or "patience".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.timeline("patience"))
        1788: ...
    """
    return Timeline([fact for fact in _entry("facts", _topic(topic)) if "when" in fact])


@dataclass(frozen=True, repr=False)
class Timeline:
    """Dated facts, shown as text and not as a picture so that they fit any width."""

    events: list[dict[str, Any]]

    def __repr__(self) -> str:
        return "\n".join(
            f"{e['when']}: {e['headline']} ({_footing(e['grade'])})" for e in self.events
        )

    def _repr_html_(self) -> str:
        rows = "".join(map(_event_html, self.events))
        return f'<div style="max-width:880px;padding:10px 16px;background:{PAPER}">{rows}</div>'


def _event_html(fact: dict[str, Any]) -> str:
    when, what, grade = escape(fact["when"]), escape(fact["headline"]), fact["grade"]
    ink = f"color:{COLOURS[FOOTINGS[grade]]}"
    return (
        f'<div style="margin-left:8px;padding:5px 0 5px 20px;border-left:3px solid #c9c2ad;'
        f'color:{INK};font-size:15px;line-height:22px"><span style="float:left;width:22px;'
        f'margin-left:-32px;text-align:center;font-size:20px;background:{PAPER};{ink}">'
        f"{_MARKERS.get(grade, '■')}</span><b>{when}</b> &nbsp;{what} &nbsp;"
        f'<small style="white-space:nowrap;font-size:13px;{ink}">{_footing(grade)}</small></div>'
    )


def _footing(grade: str) -> str:
    return f"{RECORD}, {_HOW_KNOWN[grade]}" if grade in _HOW_KNOWN else FOOTINGS[grade]
