"""A game's rules in the book: as a table, as a sheet to print, and as other readings to play."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from html import escape
from typing import Any

from cards.book.figures import Drawing, TableCell, TextTable
from cards.book.odds import Estimate, interval_plot
from cards.book.provenance import COLOURS, INFERENCE, seed, source_of
from cards.coach.results import Survey, from_record, stored_surveys
from cards.coach.tips import tip_surveys
from cards.core import files, registry
from cards.core.state import State
from cards.core.words import listing
from cards.environment import SEEDS
from cards.lessons.steps import Page
from cards.more_games.citing import LIBRARY
from cards.table.view.pictures import element
from cards.table.view.printing import on_paper
from cards.table.view.still import state_scene

_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8">'
# A script adds the Print button, so that a viewer which strips scripts shows no dead button.
_ADD_BUTTON = (
    "const sheet = this.closest('div'), button = document.createElement('button');"
    "this.removeAttribute('onload'); button.textContent = 'Print this sheet';"
    "button.style.cssText = 'margin:6px 0;padding:6px 14px;border:0;border-radius:6px;"
    "background:#1b6b4a;color:#fff;font-weight:600;cursor:pointer'; sheet.before(button);"
    "button.onclick = () => { const page = window.open(); page.document.write(sheet.outerHTML);"
    " page.document.close(); page.setTimeout(() => page.print(), 300) }"
)


def rules_table(game: str | registry.Dealable, **options: Any) -> TextTable:
    """Show a table of a game's rules: what the source says, where it is silent, and our rulings.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        **options: The game's options, as for `cards.deal`.

    Raises:
        ValueError: There is no such game or option.

    Example:
        >>> print(cards.book.rules_table("cisco"))
        What the source says, in our words | Where it is silent or unclear | What we ruled, and why
        ...
    """
    every_rule, rows = registry.rules(game, **options), list[list[str | TableCell]]()
    rules = [rule for rule in every_rule if rule.source != LIBRARY]
    added = " ".join(rule.text for rule in every_rule if rule.source == LIBRARY)
    note = added and f"Not from the source, but added by this library: {added}"
    has_rulings = any(rule.rulings for rule in rules)
    has_several_sources = len({*map(source_of, rules)}) > 1
    for rule in rules:
        said = TableCell(rule.text, f"{rule.title}.")
        gaps: list[list[str | TableCell]] = [
            [ruling.gap, TableCell(ruling.why, ruling.decision, colour=COLOURS[INFERENCE])]
            for ruling in rule.rulings
        ]
        first, *more = gaps or [["", ""] if has_rulings else []]
        credit = [source_of(rule).title] if has_several_sources else []
        rows += [[said, *credit, *first], *(["", *[""] * len(credit), *gap] for gap in more)]
    heading = ["What the source says, in our words", *(["Source"] if has_several_sources else [])]
    if not has_rulings:
        return TextTable(heading, rows, "Open the rules", note)
    heading += ["Where it is silent or unclear", "What we ruled, and why"]
    label = "Open the rules, with our rulings and the reasons for them"
    return TextTable(heading, rows, label, note)


def rules_sheet(game: str | registry.Dealable, **options: Any) -> RulesSheet:
    """Show a game's rules as one printable page, with a picture of the layout.

    Args:
        game: A game's name, a `Recipe` or a class of your own.
        **options: The game's options, as for `cards.deal`.

    Returns:
        A sheet that displays itself. Its `save(path, replace=False)` writes it as a web page.

    Raises:
        ValueError: There is no such game or option.

    Example:
        >>> sheet = cards.book.rules_sheet("cisco")
        >>> sheet.save("cisco-rules.html")
    """
    return RulesSheet(registry.deal(game, 7, **options))


def _is_sheet(data: bytes) -> bool:
    """Return whether a file is a rules sheet. Both ends are checked: a handout may contain one."""
    credit = rb"From Patience Notebooks\. Source: [^<]*</div></div></html>\s*\Z"
    return data.startswith(_HEAD.encode()) and bool(re.search(credit, data))


class RulesSheet:
    """A printable page of rules. It has the game's `title` and `rules`, and its own `html`."""

    def __init__(self, state: State) -> None:
        self.title, self.rules = state.title, state.rules
        style = "display:block;width:auto;max-width:100%;max-height:290px;margin:8px auto"
        picture = element(on_paper(state_scene(state)), "The opening layout", style)
        items = "".join(
            f'<li style="margin:0 0 4px"><b>{escape(rule.title)}.</b> {escape(rule.text)}'
            + "".join(f" <i>Our ruling: {escape(ruling.decision)}</i>" for ruling in rule.rulings)
            + "</li>"
            for rule in self.rules
        )
        cited = [rule for rule in self.rules if rule.source != LIBRARY]
        credit = listing(dict.fromkeys(source_of(rule).title for rule in cited))
        if added := [at for at, rule in enumerate(self.rules, 1) if rule not in cited]:
            credit += f". The library adds rule{'s' * (len(added) > 1)} {listing(added)}"
        self.html = (
            '<div style="font:13.5px/1.35 Georgia,serif;color:#20242b;background:#fff;'
            'max-width:680px;padding:14px 20px;border:1px solid #c9c2ad">'
            f'<div style="font-size:26px;font-weight:bold">How to play {escape(self.title)}</div>'
            f'{picture}<ol style="margin:0;padding-left:22px">{items}</ol>'
            '<div style="font-size:11px;margin-top:8px">'
            f"From Patience Notebooks. Source: {escape(credit)}.</div></div>"
        )

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the sheet as one web page. Another kind of file is replaced only with `replace`."""
        head = f"{_HEAD}<title>{escape(self.title)}</title>"
        page = f"{head}<style>@page {{margin: 12mm}}</style>{self.html}</html>"
        files.save(path, page, "a rules sheet", _is_sheet, replace)

    def __repr__(self) -> str:
        return "\n".join(f"{number}. {rule}" for number, rule in enumerate(self.rules, 1))

    def _repr_html_(self) -> str:
        return re.sub("<(img|image) ", rf'\g<0>onload="{escape(_ADD_BUTTON)}" ', self.html, count=1)


# Other readings of the rules, to be played: Crescent's rule books.

PLAYER_FOLLOWS = {"tips": "our tips", "hinted": "the hints"}  # the more human player first


def surveys(game: str, options: Mapping[str, object]) -> dict[str, Survey]:
    """Return the stored surveys of a game under some options, by player."""
    records = [json.loads(path.read_bytes()) for path in (SEEDS / "readings").glob("*.json")]
    stored = [*map(from_record, [*records, tip_surveys(game)["all"]]), *stored_surveys()]
    found = {s.player: s for s in stored if (s.game, s.options) == (game, options)}
    return {player: found[player] for player in PLAYER_FOLLOWS if player in found}


def rule_book_page() -> Page:
    """Make a page for `cards.walkthrough`, on which to play a Crescent deal by each rule book.

    Example:
        >>> len(cards.book.rule_book_page().versions)
        6
    """
    books = seed("comparisons")["crescent-rule-books"]
    number, versions = books["deal"], []
    for book in books["played"]:
        opening = registry.deal("crescent", number, **book["options"])
        versions.append(Page(book["title"], book["text"], opening, free=True))
    text = f"Choose a rule book, and play deal {number} by it. Each keeps its own game."
    return Page(
        "One deal, six rule books",
        text,
        versions[0].position,
        versions=tuple(versions),
        id="rule-books",
    )


def rule_book_odds() -> TextTable:
    """Show a table of how often Crescent is won under our nearest version of each rule book.

    Example:
        >>> print(cards.book.rule_book_odds())
        Rule book | Deals | Won by following our tips (95% interval) | ...
    """
    rows = []
    for book in seed("comparisons")["crescent-rule-books"]["played"]:
        found = surveys("crescent", book["options"])
        shares = [
            share(found[player]) if player in found else "no figure" for player in PLAYER_FOLLOWS
        ]
        rows.append([book["title"], str(found["hinted"].played), *shares])
    won = [f"Won by following {what} (95% interval)" for what in PLAYER_FOLLOWS.values()]
    return TextTable(["Rule book", "Deals", *won], rows)


def rule_book_plot() -> Drawing:
    """Draw how often Crescent is won under each rule book, with 95% intervals.

    Example:
        >>> print(cards.book.rule_book_plot())
        Crescent, 500 deals, following our tips
        Our guide: 26.4% (22.7 to 30.4)
        ...
    """
    groups: dict[str, list[Estimate]] = {}
    for book in seed("comparisons")["crescent-rule-books"]["played"]:
        for player, survey in surveys("crescent", book["options"]).items():
            low, high = survey.interval
            heading = f"Crescent, {survey.played} deals, following {PLAYER_FOLLOWS[player]}"
            groups.setdefault(heading, []).append(
                Estimate(book["title"], 100 * survey.rate, 100 * low, 100 * high, share(survey))
            )
    return interval_plot(groups, range(0, 101, 20), "Games won in a hundred")


def share(survey: Survey) -> str:
    low, high = survey.interval
    return f"{survey.rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"
