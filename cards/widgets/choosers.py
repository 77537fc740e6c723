"""Two ways to choose what a table plays without touching code: a menu, and a box to type in."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import Any

import ipywidgets as ipw

from cards.core import registry
from cards.core.errors import ParseError
from cards.core.game import Game
from cards.view.scene import Scene
from cards.widgets.panel import Note, Panel, show
from cards.widgets.table import Table


def variants(
    game: str | registry.Kind,
    choices: Mapping[str, Mapping[str, Any]],
    deal: int = 1,
    label: str = "Rules",
) -> Variants:
    """A table under a menu. `choices` gives each entry's options: the game's, and `minutes`."""
    if not choices:
        raise ValueError("give at least one choice, such as {'Four': {'rotations': 4}}")
    return Variants(game, choices, deal, label)


def typed(position: str) -> Typed:
    """A table under a box, in which the reader can change the position's text form."""
    return Typed(textwrap.dedent(position).strip())


class OverTable(Panel):
    """Some controls above a table."""

    table: Table

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.table.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.table.still()


class Variants(OverTable):
    def __init__(
        self,
        game: str | registry.Kind,
        choices: Mapping[str, Mapping[str, Any]],
        deal: int,
        label: str,
    ) -> None:
        self._minutes = {name: options.get("minutes") for name, options in choices.items()}
        self._openings = {
            name: registry.deal(game, deal, **{k: v for k, v in options.items() if k != "minutes"})
            for name, options in choices.items()
        }
        super().__init__("cards-menu")
        first, self._following = next(iter(choices)), False
        opening, minutes = self._openings[first], self._minutes[first]
        self.table = self.own(Table(Game(opening), minutes=minutes, name=" ".join(choices)))
        self.table.after_new_game = self._follow
        self.menu = self.field(ipw.Dropdown, label, self._chosen, options=list(choices))
        self.children = (self.row(self.menu), self.table)

    def _chosen(self, name: str) -> None:
        table, opening = self.table, self._openings[name]
        if self._following:
            table.clock.reset(self._minutes[name])
        else:
            table.set_minutes(self._minutes[name])
            if opening.full_title != table.game.opening.full_title:
                number = table.game.opening.number
                table.deal_out(opening if number is None else opening.new_deal(number))
        table.options.follow()

    def _follow(self) -> None:
        """A game that is taken up brings its own rules, and the menu must say so."""
        opening = self.table.game.opening
        names = [n for n, state in self._openings.items() if state.full_title == opening.full_title]
        if names:
            self.table.home = opening
            if self.menu.value not in names:
                self._following, self.menu.value = True, names[0]
                self._following = False


class Typed(OverTable):
    def __init__(self, position: str) -> None:
        opening = registry.parse(position)
        super().__init__()
        self.table = self.own(Table(Game(opening)))
        rows = position.count("\n") + 1
        self.box = self.make(
            ipw.Textarea, "cards-typed", description="Your cards", value=position, rows=rows,
            continuous_update=False,
        )  # fmt: skip
        self.note = self.make(Note, "cards-grow lm-mod-hidden")
        lay_out = self.button("Lay them out", self._lay_out, look="cards-main")
        self.children = (self.box, self.row(lay_out, self.note), self.table)

    def _lay_out(self) -> None:
        try:
            opening = registry.parse(self.box.value)
        except ParseError as error:
            self.note.say(f"{error}.", "refusal", "Not laid out.")
            show(self.note, True)
        else:
            show(self.note, False)
            self.table.deal_out(opening)
            self.table.board.take_focus()
