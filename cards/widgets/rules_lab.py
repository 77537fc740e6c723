"""The rules lab: mix a column game, play it at once, and measure it."""

from __future__ import annotations

from typing import Any

import ipywidgets as ipw

from cards.core.game import Game
from cards.core.shelf import deal
from cards.core.words import listing
from cards.games import FAMILY, Columns, Recipe
from cards.games.columns.family import nearest, traits, unlike, worded
from cards.games.columns.recipe import CHOICES
from cards.search.survey import Survey, surveying
from cards.view.scene import Scene
from cards.widgets.background import Job
from cards.widgets.panel import DRAWER_ROOM, Note, Panel, show
from cards.widgets.table import Table

TITLES = {"opening": "Opening deal", "groups": "Groups that move", "back": "Foundations"}


def rules_lab(start: str | Recipe = "cisco", deal_number: int = 7) -> RulesLab:
    """Menus for each rule of a column game, above a table that plays the mix."""
    state = deal(start, deal_number)
    if not isinstance(state, Columns):
        raise ValueError(f"the lab mixes games of columns, and {state.title} is not one")
    return RulesLab(state)


def likeness(recipe: Recipe) -> tuple[str, str]:
    """The catalogued game that a recipe is, or is nearest to; and how they differ."""
    cousins = nearest(recipe)
    if recipe in cousins:
        return f"This is {cousins[0].title}.", ""
    mine, sentences = traits(recipe), []
    for cousin in cousins:
        odd = (f"{t}: {traits(cousin)[t]} (here: {mine[t]})" for t in unlike(recipe, cousin))
        sentences.append(f"{cousin.title} has {'; '.join(odd)}.")
    return f"Nearest to {listing(cousin.title for cousin in cousins)}.", " ".join(sentences)


class RulesLab(Panel):
    def __init__(self, state: Columns) -> None:
        super().__init__()
        self.recipe = state.recipe
        self.result: Survey | None = None
        self.table = self.own(Table(Game(state), name="rules lab"))
        self.table.after_new_game = self._follow
        self.note, self._figures = self.make(Note), self.make(Note, "cards-grow")
        self._job = Job(self.guarded)
        self._mixing = self._stopping = False
        self.menus = {}
        for name, choices in CHOICES.items():
            title = TITLES.get(name, name.capitalize())
            labels = [worded(name, choice) for choice in choices]
            self.menus[name] = self.field(
                ipw.Dropdown, title, lambda _: self._mix(), options=labels
            )
        games = [
            ("a catalogued game…", ""),
            *((recipe.title, name) for name, recipe in FAMILY.items()),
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
            self._set_menus(FAMILY[name])
            self._start.value = ""
            self._mix()

    def _set_menus(self, recipe: Recipe) -> None:
        self._mixing = True
        for name, value in recipe.ingredients.items():
            self.menus[name].index = list(CHOICES[name]).index(value)
        self._mixing = False

    def _mix(self) -> None:
        if self._mixing:
            return
        chosen: dict[str, Any] = {
            name: CHOICES[name][menu.index] for name, menu in self.menus.items()
        }
        if chosen["stock"] != "waste":
            chosen |= {"draw": 1, "passes": 1}
        try:
            recipe = Recipe("Your mix", **chosen)
        except ValueError as error:
            self._rest()
            self._measure.disabled = True
            self.say(f"{error}. The table keeps the last mix.", "refusal", "That cannot be dealt.")
            return
        recipe = next((cousin for cousin in FAMILY.values() if cousin == recipe), recipe)
        state = self.table.game.state
        if not isinstance(state, Columns) or recipe != state.recipe:
            self.recipe = recipe
            self.table.deal_out(recipe.deal(state.number or 0))
        self._describe()

    def _follow(self) -> None:
        """A game that is taken up brings its own mix, and the menus must say so."""
        state = self.table.game.opening
        if isinstance(state, Columns):
            self.table.home = state
            if state.recipe != self.recipe:
                self.recipe = state.recipe
                self._set_menus(state.recipe)
                self._describe()

    def _describe(self) -> None:
        self._rest()
        self._measure.disabled = False
        for name in ("draw", "passes"):
            show(self.menus[name], self.recipe.stock == "waste")
        heading, words = likeness(self.recipe)
        self.say(words, "plain" if words else "good", heading)
