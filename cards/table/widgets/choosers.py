"""Two ways to choose what a table plays without touching code: a menu, and a box to type in."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as ipw

from cards.core import registry
from cards.core.any_game import require_state
from cards.core.errors import ParseError
from cards.core.game import Game
from cards.core.state import State
from cards.table.controller import Change
from cards.table.view.scene import Scene
from cards.table.widgets.drawers import NEXT_GAME
from cards.table.widgets.panel import HIDDEN, MessageLine, Panel, show
from cards.table.widgets.table import Table

Variant = Mapping[str, Any] | registry.Dealable | str  # a game's options, or another game


def variants(
    game: str | registry.Dealable,
    choices: Mapping[str, Variant],
    deal: int = 1,
    label: str = "Rules",
) -> Variants:
    """Show a table under a menu of rule variants.

    Choosing a variant deals the same deal number again, under its rules.

    Args:
        game: A game's name, a `Recipe`, or a class with `deal`.
        choices: Maps each menu entry to the game's options, or to another game, such as a
            subclass. Options may include `minutes`, a time limit. The first entry is chosen at
            the start.
        deal: The deal number.
        label: The menu's label.

    Returns:
        A widget, whose `table` is the table and `menu` the menu.

    Raises:
        ValueError: There are no choices, or the game or one of its options is unknown.

    Example:
        >>> widget = cards.variants("crescent", {"Three": {}, "Five": {"rotations": 5}})
        >>> widget.menu.value = "Five"
        >>> widget.table.game.state.rotations
        5
    """
    if not choices:
        raise ValueError("give at least one choice, such as {'Four': {'rotations': 4}}")
    return Variants(game, choices, deal, label)


def typed(position: str) -> Typed:
    """Show a table under a text box, in which the reader can edit the position.

    Args:
        position: A position in the text form that `cards.parse` reads. It may be indented.

    Returns:
        A widget, whose `table` is the table and `box` the text box.

    Raises:
        ParseError: The position cannot be read.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> cards.typed(str(state)).table.game.state == state
        True
    """
    return Typed(textwrap.dedent(position).strip())


class OverTable(Panel):
    """Some controls above a table."""

    table: Table

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.table.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.table.still()


class Variants(OverTable):
    """The widget that `variants` returns."""

    def __init__(
        self,
        game: str | registry.Dealable,
        choices: Mapping[str, Variant],
        deal: int,
        label: str,
    ) -> None:
        self._minutes, self._openings = dict[str, Any](), dict[str, State]()
        for name, choice in choices.items():
            rules, options = (game, {**choice}) if isinstance(choice, Mapping) else (choice, {})
            self._minutes[name] = options.pop("minutes", None)
            self._openings[name] = registry.deal(rules, deal, **options)
            require_state(self._openings[name], "so no table")
        super().__init__("cards-menu")
        first = next(iter(choices))
        self.table = self.own(
            Table(
                Game(self._openings[first]), minutes=self._minutes[first], name=" ".join(choices),
                should_adopt_rules=self._names_for,
            )
        )  # fmt: skip
        self.table.controller.watch(self._on_change)
        self.menu = self.field(ipw.Dropdown, label, self._chosen, options=list(choices))
        self.children = (self.row(self.menu), self.table)

    def _names_for(self, opening: State) -> list[str]:
        """The entries with these rules. Two classes may have one title."""
        return [
            name
            for name, state in self._openings.items()
            if (type(state), state.full_title) == (type(opening), opening.full_title)
        ]

    def _chosen(self, name: str) -> None:
        table, opening, controller = self.table, self._openings[name], self.table.controller
        applies = controller.set_limits(
            replace(controller.next_limits, minutes=self._minutes[name])
        )
        if name not in self._names_for(table.game.opening):
            number = table.game.opening.number
            table.deal_out(opening if number is None else opening.new_deal(number))
        elif not applies:
            self.say(*NEXT_GAME)

    def _on_change(self, change: Change) -> None:
        """When a game is opened, select the menu entry that matches its rules."""
        controller = self.table.controller
        if change == Change.OPENED and (names := self._names_for(controller.game.opening)):
            timed = (name for name in names if self._minutes[name] == controller.limits.minutes)
            self.set(self.menu, value=next(timed, names[0]))
            controller.set_limits(
                replace(controller.next_limits, minutes=self._minutes[self.menu.value])
            )


class Typed(OverTable):
    """The widget that `typed` returns."""

    def __init__(self, position: str) -> None:
        opening = registry.parse(position)
        super().__init__()
        self.table = self.own(Table(Game(opening)))
        rows = position.count("\n") + 1
        self.box = self.make(
            ipw.Textarea, "cards-typed", description="Your cards", value=position, rows=rows,
            continuous_update=False,
        )  # fmt: skip
        self.note = self.make(MessageLine, f"cards-grow {HIDDEN}")
        lay_out = self.button("Lay them out", self._lay_out, css="cards-main")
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
