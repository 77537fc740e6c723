"""A board's "Keys & text" drawer: a box for typed moves, the keys, and the table in words."""

from __future__ import annotations

from collections.abc import Callable
from html import escape

import ipywidgets as ipw

from cards.table.view import speech
from cards.table.view.layout import Layout
from cards.table.widgets.panel import Drawer, Panel

IN_BRIEF = "Arrows move, Enter picks up and puts down, ? lists the keys."
KEYS = {
    "← →": "pile to pile",
    "↑ ↓": "along a pile, or row to row",
    "Enter Space": "pick up, or put down",
    "G": "go to where the card can go",
    "F": "to a foundation, or take its pair",
    "D": "deal, rotate, close up and so on",
    "Esc": "put the card back; else close this, or leave the full window",
    "W": "show why, after a hint or a mistake",
    "T": "read the whole table aloud",
    "?": "this guide",
    "Tab": "leave the board",
}


class Guide(Drawer):
    def __init__(
        self,
        panel: Panel,
        more_keys: dict[str, str],
        view: Callable[[], Layout],
        play: Callable[[str], bool],
    ) -> None:
        super().__init__(panel, "Keys & text", self._contents, self.follow)
        self._uses, self._view, self._play = KEYS | more_keys, view, play

    def follow(self) -> None:
        if self.is_open:
            view = self._view()
            moves = "" if view.state.unnamed() else ", ".join(sorted(map(str, view.legal)))
            text = f"{speech.describe(view)}\nlegal moves: {moves or 'none'}"
            self._text.value = f'<pre class="cards-text">{escape(text)}</pre>'

    def _contents(self) -> list[ipw.Widget]:
        panel = self._panel
        items = (
            f"<li>{' '.join(f'<kbd>{escape(key)}</kbd>' for key in keys.split())} {use}</li>"
            for keys, use in self._uses.items()
        )
        self._text = panel.words()
        typed = panel.form("Type a move", "Move", self._play)
        return [typed, panel.words("", f'<ul class="cards-keys">{"".join(items)}</ul>'), self._text]
