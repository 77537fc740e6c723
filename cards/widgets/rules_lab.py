"""The rules lab: mix a column game, play it at once, and measure it."""

from __future__ import annotations

from typing import Any

import ipywidgets as ipw

from cards.core.game import Game
from cards.core.registry import Kind, deal, first_game
from cards.search.survey import Survey, surveying
from cards.view.scene import Scene
from cards.widgets.background import Job
from cards.widgets.panel import DRAWER_ROOM, Note, Panel, show
from cards.widgets.table import Table


def rules_lab(start: str | Kind | None = None, deal_number: int = 7) -> RulesLab:
    """Menus for each rule of a column game, above a table that plays the mix."""
    state = deal(start or first_game(), deal_number)
    if not _mixer(state):
        raise ValueError(f"the lab mixes games of columns, and {state.title} is not one")
    return RulesLab(state)


def _mixer(state: Any) -> Any:
    return state.recipe.description.part("mixer") if hasattr(state, "recipe") else None


class RulesLab(Panel):
    def __init__(self, state: Any) -> None:
        super().__init__()
        self.recipe, self._mixer = state.recipe, _mixer(state)
        self.result: Survey | None = None
        self.table = self.own(Table(Game(state), name="rules lab"))
        self.table.after_new_game = self._follow
        self.note, self._figures = self.make(Note), self.make(Note, "cards-grow")
        self._job = Job(self.guarded)
        self._mixing = self._stopping = False
        self.menus = {}
        for name, (title, labels) in self._mixer.MENUS.items():
            self.menus[name] = self.field(
                ipw.Dropdown, title, lambda _: self._mix(), options=list(labels)
            )
        games = [
            ("a catalogued game…", ""),
            *((recipe.title, name) for name, recipe in self._mixer.CATALOGUE.items()),
        ]
        self._start = self.field(ipw.Dropdown, "Start from", self._start_from, options=games)
        self._player = self.field(
            ipw.Dropdown, "Player", str, options=["greedy", "random", "hinted", "all-seeing"]
        )
        self._deals = self.field(ipw.Dropdown, "Deals", str, options=[20, 100, 500], value=100)
        self._measure = self.button("Measure the win rate", self.measure, look="cards-main")
        self._stop = self.button("Stop", self._halt, "Stop, and keep the result so far")
        self._bar = self.words()
        self.children = (
            self.row(self._start, *self.menus.values()),
            self.note,
            self.row(self._player, self._deals, self._measure, self._stop, self._bar),
            self._figures,
            self.table,
        )
        self.layout.max_width = f"{880 + DRAWER_ROOM}px"
        self._set_menus(self.recipe)
        self._describe()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.table.still()[0], self.note.text

    def stop(self) -> None:
        self._job.cancel()

    def measure(self) -> None:
        recipe, player, deals = self.recipe, self._player.value, self._deals.value
        self._stopping = False

        def done(result: Survey) -> None:
            self._rest()
            self.result = result
            self._figures.say(str(result), "good")
            show(self._figures, True)

        self._show_progress(0, deals)
        show(self._stop, True)
        work = surveying(
            recipe.deal(0), player, range(1, deals + 1), self._show_progress, lambda: self._stopping
        )
        self._job.start(work, done)

    def _show_progress(self, done: int, total: int) -> None:
        bar = f'<progress aria-label="Deals played" value="{done}" max="{total}"></progress>'
        self._bar.value = f"{bar} {done} of {total}"

    def _halt(self) -> None:
        self._stopping = True

    def _rest(self) -> None:
        self._job.cancel()
        self._bar.value, self.result = "", None
        show(self._stop, False)
        show(self._figures, False)

    def _start_from(self, name: str) -> None:
        if name:
            self._set_menus(self._mixer.CATALOGUE[name])
            self._start.value = ""
            self._mix()

    def _set_menus(self, recipe: Any) -> None:
        self._mixing = True
        for name, value in recipe.ingredients.items():
            self.menus[name].index = list(self._mixer.MENUS[name][1].values()).index(value)
        self._mixing = False

    def _mix(self) -> None:
        if self._mixing:
            return
        chosen = {name: self._mixer.MENUS[name][1][menu.value] for name, menu in self.menus.items()}
        try:
            recipe = self._mixer.mix(chosen)
        except ValueError as error:
            self._rest()
            self._measure.disabled = True
            self.say(f"{error}. The table keeps the last mix.", "refusal", "That cannot be dealt.")
            return
        state = self.table.game.state
        if recipe != getattr(state, "recipe", None):
            self.recipe = recipe
            self.table.deal_out(recipe.deal(state.number or 0))
        self._describe()

    def _follow(self) -> None:
        """A game that is taken up brings its own mix, and the menus must say so."""
        state: Any = self.table.game.opening
        if _mixer(state):
            self.table.home = state
            if state.recipe != self.recipe:
                self.recipe = state.recipe
                self._set_menus(state.recipe)
                self._describe()

    def _describe(self) -> None:
        self._rest()
        self._measure.disabled = False
        for name, menu in self.menus.items():
            show(menu, self._mixer.applies(name, self.recipe.ingredients))
        heading, words = self._mixer.likeness(self.recipe)
        self.say(words, "plain" if words else "good", heading)
