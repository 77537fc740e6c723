"""Drawings and tables that display themselves at the end of a notebook cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from cards.table.view.pictures import bundle
from cards.table.view.scene import MimeBundle, Scene

PAPER = "#fbf8ef"


@dataclass(frozen=True, repr=False)
class Drawing:
    """A picture, with text for wherever a picture cannot be shown."""

    scene: Scene
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return bundle(self.scene, self.text)


@dataclass(frozen=True)
class TableCell:
    """A table's cell with more than plain text in it."""

    text: str
    lead: str = ""  # in bold, before the text
    link: str = ""
    colour: str = ""  # the colour of a bar down its left side

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()

    def html(self, tag: str = "td") -> str:
        text = (
            f'<a href="{escape(self.link)}">{escape(self.text)}</a>'
            if self.link
            else escape(self.text)
        )
        lead = f"<b>{escape(self.lead)}</b> " if self.lead else ""
        bar = f";border-left:5px solid {self.colour}" if self.colour else ""
        wrap = ";white-space:nowrap" if tag == "td" and len(str(self)) < 15 else ""
        return f'<{tag} style="text-align:left;vertical-align:top{bar}{wrap}">{lead}{text}</{tag}>'


class TextTable:
    """A table of text. `rows` holds its cells, starting with the heading row."""

    def __init__(
        self,
        heading: Sequence[str],
        rows: Iterable[Sequence[str | TableCell]],
        fold: str = "",
        note: str = "",
    ) -> None:
        self.note = note  # shown under the table
        self.fold = fold  # if not empty, the table starts collapsed under this label
        self.rows = [
            [c if isinstance(c, TableCell) else TableCell(c) for c in row]
            for row in (heading, *rows)
        ]

    def __repr__(self) -> str:
        lines = (" | ".join(map(str, row)) for row in self.rows)
        return "\n".join([*lines, self.note] if self.note else lines)

    def _repr_html_(self) -> str:
        return Fold(self.fold, [self])._repr_html_() if self.fold else self.html()

    def html(self) -> str:
        head = "".join(cell.html("th") for cell in self.rows[0])
        body = "".join(f"<tr>{''.join(cell.html() for cell in row)}</tr>" for row in self.rows[1:])
        # With many columns the type shrinks a little, so that the table fits a phone.
        size = f"clamp(11.5px,{15 / len(self.rows[0]):.1f}vw,14px)"
        style = f"font-size:{size};max-width:920px;margin-left:0;table-layout:auto"
        note = self.note and f'<p style="font-size:14px;max-width:920px">{escape(self.note)}</p>'
        return (
            f'<table style="{style}"><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>{note}"
        )


@dataclass(frozen=True, repr=False)
class Fold:
    """Tables that start collapsed under one label."""

    label: str
    tables: Sequence[TextTable]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables))

    def _repr_html_(self) -> str:
        summary = f'<summary style="cursor:pointer"><b>{escape(self.label)}</b></summary>'
        return f"<details>{summary}{''.join(table.html() for table in self.tables)}</details>"
