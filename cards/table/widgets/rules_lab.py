"""The rules lab: mix a column game, play it at once, and measure it."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as ipw

from cards.coach.results import Survey
from cards.coach.survey import survey_in_steps
from cards.core.game import Game
from cards.core.registry import Dealable, deal, first_game
from cards.games import Cisco
from cards.more_games.cousins import family
from cards.more_games.cousins.family import FAMILY
from cards.more_games.cousins.rules import Columns
from cards.table.controller import Change
from cards.table.storage.preferences import keep_mix, kept_mixes
from cards.table.view.scene import Scene
from cards.table.widgets.background import Job
from cards.table.widgets.panel import DRAWER_WIDTH, MessageLine, Panel, show
from cards.table.widgets.table import Table


def rules_lab(start: str | Dealable | None = None, deal_number: int = 7) -> RulesLab:
    """Show a menu for each rule of a column game, above a table that plays the chosen mix.

    The lab can also measure a mix's win rate, and keep a mix under a name.

    Args:
        start: The game to start from: Cisco (the default), a cousin's name, or a `Recipe`.
        deal_number: The deal to show.

    Returns:
        A widget. Its `recipe` is the current mix, `table` is the table, and `result` is the survey
        of this mix, or None until it has been measured.

    Raises:
        ValueError: `start` is unknown, or is not a column game.

    Example:
        >>> cards.rules_lab("klondike").recipe.title
        'Klondike'
    """
    state = deal(start or first_game(), deal_number)
    if not _has_recipe(state):
        raise ValueError(f"the lab mixes games of columns, and {state.title} is not one")
    return RulesLab(state)


def _has_recipe(state: Any) -> bool:
    return isinstance(state, Cisco | Columns)


class RulesLab(Panel):
    """The widget that `rules_lab` returns."""

    def __init__(self, state: Any) -> None:
        super().__init__()
        self.recipe = state.recipe
        self.result: Survey | None = None
        self.table = self.own(Table(Game(state), name="rules lab", should_adopt_rules=_has_recipe))
        self.table.controller.watch(self._on_change)
        self.note, self._figures = self.make(MessageLine), self.make(MessageLine, "cards-grow")
        self._job = Job(self.guarded)
        self._stopping = False
        self.menus = {}
        for name, (title, labels) in family.MENUS.items():
            self.menus[name] = self.field(
                ipw.Dropdown, title, lambda _: self._mix(), options=list(labels)
            )
        self._start = self.field(ipw.Dropdown, "Start from", self._start_from)
        self._list_games()
        self._python = self.html("cards-grow")
        self._keeping = self.row(self.form("Name this mix", "Keep", self._keep), self._python)
        self._player = self.field(
            ipw.Dropdown, "Player", str, options=["greedy", "random", "hinted", "all-seeing"]
        )
        self._deals = self.field(ipw.Dropdown, "Deals", str, options=[20, 100, 500], value=100)
        self._measure = self.button("Measure the win rate", self.measure, css="cards-main")
        self._stop = self.button("Stop", self._request_stop, "Stop, and keep the result so far")
        self._bar = self.html()
        self.children = (
            self.row(self._start, *self.menus.values()),
            self.note,
            self._keeping,
            self.row(self._player, self._deals, self._measure, self._stop, self._bar),
            self._figures,
            self.table,
        )
        self.layout.max_width = f"{880 + DRAWER_WIDTH}px"
        self._described: object = None  # the rules that were last described
        self._set_menus(self.recipe)
        self._describe()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.table.still()[0], self.note.text

    def stop(self) -> None:
        self._job.cancel()

    def applying(self) -> list[ipw.Dropdown]:
        """The menus that make a difference to this mix."""
        mix = self.recipe.ingredients
        return [menu for name, menu in self.menus.items() if family.applies(name, mix)]

    def measure(self) -> None:
        """Survey the mix in the background, with the chosen player and number of deals."""
        opening, player, deals = self.table.game.opening, self._player.value, self._deals.value
        self._stopping = False

        def done(result: Survey) -> None:
            self._clear_survey()
            self.result = result
            self._figures.say(str(result), "good")
            show(self._figures, True)

        self._show_progress(0, deals)
        show(self._stop, True)
        work = survey_in_steps(
            opening, player, range(1, deals + 1), self._show_progress, lambda: self._stopping
        )
        self._job.start(work, done)

    def _show_progress(self, done: int, total: int) -> None:
        bar = f'<progress aria-label="Deals played" value="{done}" max="{total}"></progress>'
        self._bar.value = f"{bar} {done} of {total}"

    def _request_stop(self) -> None:
        self._stopping = True

    def _clear_survey(self) -> None:
        self._job.cancel()
        self._bar.value, self.result = "", None
        show(self._stop, False)
        show(self._figures, False)

    def _start_from(self, name: str) -> None:
        if name:
            self._set_menus(self._games[name])
            self._start.value = ""
            self._mix()

    def _list_games(self) -> None:
        self._games = dict(FAMILY)
        for title, ingredients in kept_mixes().items():
            with suppress(ValueError, TypeError, KeyError):
                self._games[f"kept: {title}"] = family.mix(ingredients, title)
        choices = [(recipe.title, name) for name, recipe in self._games.items()]
        self._start.options = [("a game…", ""), *choices]
        self._start.value = ""

    def _keep(self, title: str) -> bool:
        try:
            if not title.strip():
                raise ValueError("type a name first")
            recipe = family.mix(self.recipe.ingredients, title.strip())
            keep_mix(recipe.title, recipe.ingredients)
        except (OSError, ValueError) as error:
            self.say(f"{error}.", "refusal", "Not kept:")
            return False
        game, self.recipe = self.table.game, recipe
        if game.opening.number is not None:  # the same game goes on, under its new name
            self.table.controller.amend(recipe.deal(game.opening.number), self.table.id)
        self._list_games()
        self._describe()
        self.say(
            "It is under Start from, today and another day.", "good", f"{recipe.title} is kept."
        )
        return True

    def _set_menus(self, recipe: Any) -> None:
        for name, value in recipe.ingredients.items():
            self.set(self.menus[name], index=[*family.MENUS[name][1].values()].index(value))

    def _mix(self) -> None:
        chosen = {name: family.MENUS[name][1][menu.value] for name, menu in self.menus.items()}
        try:
            recipe = family.mix(chosen)
        except ValueError as error:
            self._clear_survey()
            self._measure.disabled = True
            self.say(f"{error}. The table keeps the last mix.", "refusal", "That cannot be dealt.")
            return
        recipe = next((known for known in self._games.values() if known == recipe), recipe)
        state = self.table.game.state
        if recipe != getattr(state, "recipe", None):
            self.table.deal_out(recipe.deal(state.number or 0))
        self._describe()

    def _on_change(self, change: Change) -> None:
        """When a game is dealt or opened, set the menus to its rules."""
        state: Any = self.table.game.opening
        if change not in (Change.DEALT, Change.OPENED):
            return
        if _has_recipe(state):
            self.recipe = state.recipe
            self._set_menus(state.recipe)
        self._describe()

    def _describe(self) -> None:
        opening = self.table.game.opening
        # A new name or a new deal leaves the win rate as it was. Only new rules change it.
        rules = self.recipe if _has_recipe(opening) else opening.full_title
        if rules != self._described:
            self._clear_survey()
        self._described, self._measure.disabled = rules, False
        for menu in self.menus.values():
            show(menu, menu in self.applying())
        show(self._keeping, _has_recipe(opening))
        if not _has_recipe(opening):
            self.say(
                "The menus cannot mix it, and any change to them leaves it.",
                "tip",
                f"This is {opening.title}.",
            )
            return
        self._python.value = f"<code>{escape(self.recipe.python)}</code>"
        heading, words = family.likeness(self.recipe.ingredients)
        if self.recipe not in FAMILY.values() and self.recipe in self._games.values():
            heading, words = f"This is {self.recipe.title}.", f"{heading} {words}"
        self.say(words, "plain" if words else "good", heading)
