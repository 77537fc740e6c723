"""Criss Cross's phase diagram, following a game."""

from __future__ import annotations

from base64 import b64encode
from functools import cache

from cards.core.errors import quote
from cards.core.game import Game
from cards.games import CrissCross
from cards.view.phases import diagram, situation, transitions
from cards.view.scene import Scene
from cards.view.still import png
from cards.widgets.panel import Note, Panel


def phase_diagram(game: Game) -> PhaseDiagram:
    """A diagram of Criss Cross's phases, in which the game's present one is lit."""
    if not isinstance(game, Game) or not isinstance(game.state, CrissCross):
        raise ValueError(f"the phase diagram follows a Game of Criss Cross, not {quote(game)}")
    return PhaseDiagram(game)


@cache
def _picture(lit: str) -> str:
    data = b64encode(png(diagram(lit))).decode()
    look = "width:880px;max-width:100%;border-radius:10px"
    return (
        f'<img alt="Phase diagram, now at {lit}" style="{look}" src="data:image/png;base64,{data}">'
    )


class PhaseDiagram(Panel):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.lit = game, ""
        self._image, self._note = self.words(), Note()
        self.children = (self._image, self._note)
        self._follow()
        game.watch(self._follow)

    def _follow(self) -> None:
        state = self.game.state
        self.lit = situation(state) if isinstance(state, CrissCross) else "another game"
        self._image.value = _picture(self.lit)

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self._note.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        arrows = (f"{a} -> {b} ({', '.join(kinds)})" for (a, b), kinds in transitions().items())
        return diagram(self.lit), "\n".join(arrows)
