"""A game's history. Each fact has a footing: family memory, documents or our inference."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from cards.book.figures import PAPER, Fold, TableCell, TextTable
from cards.core import registry
from cards.core.errors import quote
from cards.core.rule import Rule, Source
from cards.core.words import count, listing
from cards.environment import SEEDS
from cards.more_games.citing import LIBRARY, Fact
from cards.more_games.titles import is_main_game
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
_NO_DATES = "No dated facts are recorded yet."
_HOW_KNOWN = {"primary": "read by us", "secondary": "at second hand"}


@cache
def seed(name: str) -> dict[str, Any]:
    """Return the contents of seeds/NAME.toml."""
    return tomllib.loads((SEEDS / f"{name}.toml").read_text(encoding="utf-8"))


def _entry(name: str, key: str) -> Any:
    if key not in seed(name):
        raise ValueError(f"seeds/{name}.toml has no {quote(key)}; it has {listing(seed(name))}")
    return seed(name)[key]


Topic = str | registry.Dealable


def source_of(rule: Rule) -> Source:
    return _stored_source(rule.source) if isinstance(rule.source, str) else rule.source


def _stored_source(key: str) -> Source:
    return Source(**seed("sources")[key])


def _stored_fact(sources: list[str], **fields: str) -> Fact:
    return Fact(source=[*map(_stored_source, sources)], **fields)


def _history(topic: Topic) -> tuple[list[Fact], list[Source]]:
    """Return a topic's facts, and its sources in the order in which they are numbered."""
    name, rules, listed = str(topic), tuple[Rule, ...](), list[Fact]()
    if topic not in ("patience", "cousins"):
        opening = registry.deal(topic, 0)
        rules = tuple(rule for rule in registry.rules(topic) if rule.source != LIBRARY)
        name = opening.name if is_main_game(opening) else ""
        listed = getattr(type(opening), "facts", [])
    if not isinstance(listed, list | tuple) or not all(isinstance(f, Fact) for f in listed):
        raise TypeError(f"a game's facts are a list of cards.Fact, not {quote(listed)}")
    found = [*listed, *(_stored_fact(**fields) for fields in seed("facts").get(name, ()))]
    cited = [*map(source_of, rules), *(source for fact in found for source in fact.sources)]
    for table in seed("comparisons").values():
        cited += map(_stored_source, table["sources"] if table["topic"] == name else ())
    return found, list(dict.fromkeys(cited))


def facts(topic: Topic) -> TextTable:
    """Show a table of the claims about a topic's history, grouped by what each rests on.

    Args:
        topic: A game's name or class, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.facts("cisco"))
        Footing | What we can say | Sources
        Family memory | ...
    """
    (found, cited), rows = _history(topic), list[list[str | TableCell]]()
    for footing, colour in COLOURS.items():
        for fact in (fact for fact in found if FOOTINGS[fact.grade] == footing):
            numbers = ", ".join(str(cited.index(source) + 1) for source in fact.sources)
            kind = TableCell(_HOW_KNOWN.get(fact.grade, ""), footing, colour=colour)
            rows.append([kind, fact.text, numbers])
    if not rows:
        return TextTable(["No facts are recorded yet."], [])
    label = f"Open the {len(rows)} claims, with their footings" if rows[1:] else "Open the claim"
    return TextTable(["Footing", "What we can say", "Sources"], rows, label)


def sources(topic: Topic) -> TextTable:
    """Show a table of a topic's sources and their grades, numbered as `facts` cites them.

    Args:
        topic: A game's name or class, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.sources("cisco"))
        No. | Source | Grade | Note
        1 | ...
    """
    rows: list[list[str | TableCell]] = []
    for number, source in enumerate(_history(topic)[1], 1):
        title = TableCell(source.title, link=_link(source.address))
        grade = TableCell(GRADES[source.grade], colour=COLOURS[FOOTINGS[source.grade]])
        rows.append([str(number), title, grade, source.note])
    label = f"Open the {count(len(rows), 'source')}"
    return TextTable(["No.", "Source", "Grade", "Note"], rows, label)


def _link(address: str) -> str:
    """Return a link that can only lead to a web page, whatever scheme the address names."""
    return address if re.match("(?i)https?://|$", address) else f"https://{address}"


def evidence(topic: Topic) -> Fold:
    """Show a topic's `facts` and `sources` together, in one fold.

    Args:
        topic: A game's name or class, "patience" or "cousins".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> cards.book.evidence("cisco").label
        'How we know: ... claims and ... sources'
    """
    claims, cited = facts(topic), sources(topic)
    sizes = count(len(claims.rows) - 1, "claim"), count(len(cited.rows) - 1, "source")
    return Fold(f"How we know: {listing(sizes)}", [claims, cited])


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


def timeline(topic: Topic) -> Timeline:
    """Show a topic's dated facts in order, each with a marker for what it rests on.

    Args:
        topic: A game's name or class, or "patience".

    Raises:
        ValueError: There is no such topic.

    Example:
        >>> print(cards.book.timeline("patience"))
        1788: ...
    """
    return Timeline([fact for fact in _history(topic)[0] if fact.when])


@dataclass(frozen=True, repr=False)
class Timeline:
    """Dated facts, shown as text and not as a picture so that they fit any width."""

    events: list[Fact]

    def __repr__(self) -> str:
        lines = (f"{e.when}: {e.headline or e.text} ({_footing(e.grade)})" for e in self.events)
        return "\n".join(lines) or _NO_DATES

    def _repr_html_(self) -> str:
        rows = "".join(map(_event_html, self.events)) or f'<i style="color:{INK}">{_NO_DATES}</i>'
        key = " &ensp;".join(map(_key_html, dict.fromkeys(fact.grade for fact in self.events)))
        style = f"max-width:880px;padding:10px 16px;background:{PAPER}"
        return f'<div style="{style}">{rows}<div style="margin-top:6px">{key}</div></div>'


def _key_html(grade: str) -> str:
    style = f"white-space:nowrap;font-size:13px;color:{COLOURS[FOOTINGS[grade]]}"
    return f'<small style="{style}">{_MARKERS.get(grade, "■")} {_footing(grade)}</small>'


def _event_html(fact: Fact) -> str:
    when, what, grade = escape(fact.when), escape(fact.headline or fact.text), fact.grade
    ink = f"color:{COLOURS[FOOTINGS[grade]]}"
    return (
        f'<div style="margin-left:8px;padding:5px 0 5px 20px;border-left:3px solid #c9c2ad;'
        f'color:{INK};font-size:15px;line-height:22px"><span style="float:left;width:22px;'
        f'margin-left:-32px;text-align:center;font-size:20px;background:{PAPER};{ink}" '
        f'role="img" title="{_footing(grade)}">'
        f"{_MARKERS.get(grade, '■')}</span><b>{when}</b> &nbsp;{what}</div>"
    )


def _footing(grade: str) -> str:
    return f"{RECORD}, {_HOW_KNOWN[grade]}" if grade in _HOW_KNOWN else FOOTINGS[grade]
