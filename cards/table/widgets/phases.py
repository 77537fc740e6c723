"""A game's phase diagram, following a game."""

from __future__ import annotations

from typing import Any

from cards.core.errors import quote
from cards.core.game import Game
from cards.games import CrissCross
from cards.table.view import phases
from cards.table.view.scene import Scene, beside
from cards.table.widgets.panel import HIDDEN, Note, Panel, show
from cards.table.widgets.stage import Stage
from cards.table.widgets.table import Table


def phase_diagram(game: Game | Table) -> PhaseDiagram:
    """A game's phases, with its present one lit. A table is shown beside them."""
    followed = game.game if isinstance(game, Table) else game
    if not isinstance(followed, Game) or not isinstance(followed.state, CrissCross):
        raise ValueError(f"the phase diagram follows a Game of criss-cross, not {quote(game)}")
    return PhaseDiagram(followed, game if isinstance(game, Table) else None)


class PhaseDiagram(Panel):
    def __init__(self, game: Game, table: Table | None = None) -> None:
        super().__init__("cards-pair")
        self.game, self.table = game, table
        self.stage = Stage(
            self, phases.diagram(self.lit), "Phase diagram", self._receive, passive=True
        )
        self._note = self.make(Note, HIDDEN)
        picture = self.column([self.stage, self._note], "cards-diagram")
        self.children = (table, picture) if table else (picture,)
        game.watch(self._follow)

    @property
    def lit(self) -> str:
        state = self.game.state
        return phases.situation(state) if isinstance(state, CrissCross) else "another game"

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self._note.say(text, tone, heading)
        show(self._note, True)

    def still(self) -> tuple[Scene, str]:
        found = phases.transitions().items()
        arrows = (f"{a} -> {b} ({', '.join(kinds)})" for (a, b), kinds in found)
        scene = phases.diagram(self.lit)
        return beside(self.table.still()[0], scene) if self.table else scene, "\n".join(arrows)

    def stop(self) -> None:
        self.game.unwatch(self._follow)

    def _follow(self) -> None:
        if self.stage.surface.awake:
            self.stage.show(phases.diagram(self.lit))
            self.stage.overlay.label = f"Phase diagram, now at {self.lit}"

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "awake":
            self._follow()
