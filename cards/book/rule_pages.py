"""A game's rules as a table of sources and rulings, and as a page to print."""

from __future__ import annotations

import os
import re
from html import escape
from typing import Any

from cards.book.figures import Cell, TextTable
from cards.book.provenance import COLOURS, INFERENCE, seed
from cards.core import files, registry
from cards.core.state import State
from cards.core.words import listing
from cards.table.view.pictures import element
from cards.table.view.printing import on_paper
from cards.table.view.still import state_scene

_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8">'
# Where a viewer strips scripts, as from a notebook that has not been run, there is no button.
_ADD_BUTTON = (
    "const sheet = this.closest('div'), button = document.createElement('button');"
    "this.removeAttribute('onload'); button.textContent = 'Print this sheet';"
    "button.style.cssText = 'margin:6px 0;padding:6px 14px;border:0;border-radius:6px;"
    "background:#1b6b4a;color:#fff;font-weight:600;cursor:pointer'; sheet.before(button);"
    "button.onclick = () => { const page = window.open(); page.document.write(sheet.outerHTML);"
    " page.document.close(); page.setTimeout(() => page.print(), 300) }"
)


def rules_table(game: str | registry.Dealable, **options: Any) -> TextTable:
    """What the source says, where it is silent, and what we ruled and why."""
    rows: list[list[str | Cell]] = []
    for rule in registry.rules(game, **options):
        said, ruling = Cell(rule.text, f"{rule.title}."), rule.ruling
        ours = ruling and Cell(ruling.why, ruling.decision, colour=COLOURS[INFERENCE])
        rows.append([said, ruling.gap if ruling else "", ours or ""])
    heading = [
        "What the source says, in our words",
        "Where it is silent or unclear",
        "What we ruled, and why",
    ]
    return TextTable(heading, rows, "Open the rules, with our rulings and the reasons for them")


def rules_sheet(game: str | registry.Dealable, **options: Any) -> RulesSheet:
    """One printable page, with a picture of the layout."""
    return RulesSheet(registry.deal(game, 7, **options))


def _is_sheet(data: bytes) -> bool:
    """By both its ends, since a handout may have a sheet inside it."""
    credit = rb"From Patience Notebooks\. Source: [^<]*</div></div></html>\s*\Z"
    return data.startswith(_HEAD.encode()) and bool(re.search(credit, data))


class RulesSheet:
    def __init__(self, state: State) -> None:
        self.title, self.rules = state.title, state.rules
        style = "display:block;width:auto;max-width:100%;max-height:290px;margin:8px auto"
        picture = element(on_paper(state_scene(state)), "The opening layout", style)
        items = "".join(
            f'<li style="margin:0 0 4px"><b>{escape(rule.title)}.</b> {escape(rule.text)}'
            + (f" <i>Our ruling: {escape(rule.ruling.decision)}</i>" if rule.ruling else "")
            + "</li>"
            for rule in self.rules
        )
        credit = listing(
            dict.fromkeys(seed("sources")[rule.source]["title"] for rule in self.rules)
        )
        self.html = (
            '<div style="font:13.5px/1.35 Georgia,serif;color:#20242b;background:#fff;'
            'max-width:680px;padding:14px 20px;border:1px solid #c9c2ad">'
            f'<div style="font-size:26px;font-weight:bold">How to play {escape(self.title)}</div>'
            f'{picture}<ol style="margin:0;padding-left:22px">{items}</ol>'
            '<div style="font-size:11px;margin-top:8px">'
            f"From Patience Notebooks. Source: {escape(credit)}.</div></div>"
        )

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the sheet as one web page: over another kind of file, only with `replace`."""
        head = f"{_HEAD}<title>{escape(self.title)}</title>"
        page = f"{head}<style>@page {{margin: 12mm}}</style>{self.html}</html>"
        files.save(path, page, "a rules sheet", _is_sheet, replace)

    def __repr__(self) -> str:
        return "\n".join(f"{number}. {rule}" for number, rule in enumerate(self.rules, 1))

    def _repr_html_(self) -> str:
        return re.sub("<(img|image) ", rf'\g<0>onload="{escape(_ADD_BUTTON)}" ', self.html, count=1)
