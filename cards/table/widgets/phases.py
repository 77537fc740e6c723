"""`cards.phase_diagram`: Criss Cross as a state machine, with arrows found by playing it."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, permutations, product
from typing import Any

from cards.core.card import PACK
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.move import Carry, Discard, Move
from cards.core.state import Status
from cards.core.words import listing
from cards.games.criss_cross.rules import CrissCross
from cards.table.view.scene import (
    CREAM,
    FELT,
    GOLD,
    INK,
    PALE,
    SHADE,
    Box,
    Label,
    Polyline,
    Rect,
    Scene,
    Shape,
    arrowhead,
    beside,
)
from cards.table.widgets.panel import HIDDEN, MessageLine, Panel, show
from cards.table.widgets.stage import Stage
from cards.table.widgets.table import Table

PLACES: dict[str, tuple[float, float]] = {
    "1: pair showing": (98, 72), "1: gaps open": (98, 232), "1: no pair": (98, 392),
    "2: no pair": (302, 72), "2: gaps open": (302, 232), "2: pair showing": (302, 392),
    "won": (98, 460), "lost": (302, 460),
}  # fmt: skip
ENDS = "won", "lost"  # arrows to these would cross all the others, so their moves are listed
COLOURS = {
    "discard": CREAM,
    "slide": CREAM,
    "close": "#8fd8ff",
    "transpose": "#ffb38a",
    "refill": "#d9c2ff",
}
HALF_H = 15


def situation(state: CrissCross) -> str:
    """Which box of the diagram a position is in."""
    if state.status != Status.PLAYING:
        return str(state.status)
    what = "gaps open" if state.is_open else "pair showing" if state.pairs() else "no pair"
    return f"{state.phase}: {what}"


def _kind(move: Move) -> str:
    return {Discard: "discard", Carry: "slide"}.get(type(move), str(move))


def _endings() -> Iterator[CrissCross]:
    """Every way for the last two pairs to lie in two rows. Few random games get this far."""
    last = tuple(card for card in PACK if card in ("5C", "5D", "9C", "9D"))
    gone = tuple(card for card in PACK if card not in last)
    for cards, phase in product(permutations(last), (1, 2)):
        yield CrissCross((cards[:2], cards[2:], (), (), ()), (), gone, phase=phase)


@cache
def transitions(deals: int = 40) -> dict[tuple[str, str], tuple[str, ...]]:
    """The kinds of move seen to lead from one situation to another, in seeded random games."""
    found, draw = defaultdict(set), random.Random(0).random
    for state in chain(map(CrissCross.deal, range(deals)), _endings()):
        while moves := state.legal_moves():
            move = moves[int(draw() * len(moves))]
            before, state = state, state.step(move)
            found[situation(before), situation(state)].add(_kind(move))
    return {ends: tuple(sorted(kinds)) for ends, kinds in sorted(found.items())}


def _title(name: str) -> str:
    """A box's name without its phase, which heads the column."""
    return name.rpartition(": ")[2]


def _half_width(name: str) -> float:
    return 3.8 * len(_title(name)) + 12


@cache
def diagram(lit: str) -> Scene:
    """The diagram, with the box named `lit` highlighted."""
    arrows: list[Shape] = []
    words: list[Shape] = [
        Label(f"Phase {phase}", PLACES[f"{phase}: no pair"][0], 28, 18, CREAM, bold=True)
        for phase in (1, 2)
    ]
    for end in ENDS:
        last = {kind for (_, to), kinds in transitions().items() if to == end for kind in kinds}
        x, y = PLACES[end]
        words.append(Label(f"by {listing(sorted(last), 'or')}", x, y + 32, 12))
    for (start, end), kinds in transitions().items():
        if end in ENDS:
            continue
        (x, y), colour = PLACES[start], COLOURS[kinds[0]]
        if start == end:
            out = -1 if x < 200 else 1
            edge, turns = x + out * (_half_width(start) + 4), (math.pi * n / 12 for n in range(13))
            loop = tuple((edge + out * 22 * math.sin(t), y - 10 * math.cos(t)) for t in turns)
            arrows += [Polyline(loop, colour, 1.5), arrowhead(*loop[-1], -4 * out, 0, colour)]
            for line, kind in enumerate(reversed(kinds)):
                words.append(Label(kind, edge + out * 14, y - 24 - 14 * line, 13, colour))
            continue
        (x1, y1), (x2, y2) = _ends(start, end)
        far = math.hypot(x2 - x1, y2 - y1)
        dx, dy = (x2 - x1) / far, (y2 - y1) / far
        arrows += [
            Polyline(((x1, y1), (x2, y2)), colour, 1.5),
            arrowhead(x2, y2, 4.5 * dx, 4.5 * dy, colour),
        ]
        along, text = far / 3 if (end, start) in transitions() else far / 2, ", ".join(kinds)
        x, y, half = x1 + dx * along, y1 + dy * along, 3.3 * len(text) + 1
        words += [Box(Rect(x - half, y - 7, 2 * half, 14), FELT), Label(text, x, y, 13, colour)]
    for name, (x, y) in PLACES.items():
        half = _half_width(name)
        on, rect = name == lit, Rect(x - half, y - HALF_H, 2 * half, 2 * HALF_H)
        words += [
            Box(rect.grown(2 * on), GOLD if on else SHADE, CREAM if on else PALE, 1 + 2 * on, 16),
            Label(_title(name), x, y, 14, INK if on else CREAM, bold=on),
        ]
    return Scene(400, 520, arrows + words)


def _ends(start: str, end: str) -> tuple[tuple[float, float], tuple[float, float]]:
    """The end points of the arrow between two boxes, offset if another arrow comes back."""
    (x1, y1), (x2, y2) = PLACES[start], PLACES[end]
    dx, dy = x2 - x1, y2 - y1
    out, back = (
        1 / max(abs(dx) / (_half_width(name) + 7), abs(dy) / (HALF_H + 7)) for name in (start, end)
    )
    aside = math.copysign(18, dy) if (end, start) in transitions() else 0
    return (x1 + dx * out - aside, y1 + dy * out), (x2 - dx * back - aside, y2 - dy * back)


def phase_diagram(game: Game | Table) -> PhaseDiagram:
    """Show Criss Cross's phases as a diagram, which highlights a game's current phase.

    Args:
        game: The `Game` to follow, or a table from `cards.play`, which is shown beside it.

    Returns:
        A widget, whose `lit` is the name of the highlighted box.

    Raises:
        ValueError: `game` is not a game of Criss Cross.

    Example:
        >>> cards.phase_diagram(cards.Game(cards.deal("criss-cross", 7))).lit
        '1: pair showing'
    """
    followed = game.game if isinstance(game, Table) else game
    if not isinstance(followed, Game) or not isinstance(followed.state, CrissCross):
        raise ValueError(f"the phase diagram follows a Game of criss-cross, not {quote(game)}")
    return PhaseDiagram(followed, game if isinstance(game, Table) else None)


class PhaseDiagram(Panel):
    """The widget that `phase_diagram` returns."""

    def __init__(self, game: Game, table: Table | None = None) -> None:
        super().__init__("cards-pair")
        self.game, self.table = game, table
        self.stage = Stage(self, diagram(self.lit), "Phase diagram", self._receive, passive=True)
        self._note = self.make(MessageLine, HIDDEN)
        picture = self.column([self.stage, self._note], "cards-diagram")
        self.children = (table, picture) if table else (picture,)
        game.watch(self._on_change)

    @property
    def lit(self) -> str:
        """The name of the highlighted box."""
        state = self.game.state
        return situation(state) if isinstance(state, CrissCross) else "another game"

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self._note.say(text, tone, heading)
        show(self._note, True)

    def still(self) -> tuple[Scene, str]:
        found = transitions().items()
        arrows = (f"{a} -> {b} ({', '.join(kinds)})" for (a, b), kinds in found)
        scene = diagram(self.lit)
        return beside(self.table.still()[0], scene) if self.table else scene, "\n".join(arrows)

    def stop(self) -> None:
        self.game.unwatch(self._on_change)

    def _on_change(self) -> None:
        if self.stage.surface.awake:
            self.stage.show(diagram(self.lit))
            self.stage.overlay.label = f"Phase diagram, now at {self.lit}"

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "awake":
            self._on_change()
