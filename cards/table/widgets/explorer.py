"""`cards.explore`: a search drawn as a growing tree, over a board that shows one state."""

from __future__ import annotations

import html
import math
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from cards.coach.budget import Budget
from cards.coach.exploration import Exploration, Key, Order, SearchNode
from cards.core import any_game
from cards.core.errors import check_choice
from cards.core.game import Game
from cards.core.state import State, Status
from cards.core.words import count
from cards.table.controller import Controller
from cards.table.layouts import COMPACT_HEIGHT
from cards.table.view.layout import NARROW_WIDTH, Point
from cards.table.view.scene import (
    CORAL,
    CREAM,
    FELT,
    GOLD,
    PALE,
    SKY,
    Box,
    Label,
    Polyline,
    Rect,
    Scene,
    Shape,
)
from cards.table.widgets.board import Board
from cards.table.widgets.display import Mode
from cards.table.widgets.panel import MessageLine
from cards.table.widgets.replay import Stepper
from cards.table.widgets.stage import Stage

LILAC, EDGE = "#d9b8ff", "#6fa58b"
MARGIN, LEGEND = 14, 26
KINDS = ("visited", "frontier", "dead end", "winning path")


def place_nodes(
    parents: Mapping[SearchNode, SearchNode | None], width: int, height: int
) -> tuple[dict[SearchNode, Point], float]:
    """Lay out the tree.

    Returns each node's point, and the radius of the dots. Nodes are placed level by level, each as
    near its parent as there is room for.
    """
    levels = [[key for key, parent in parents.items() if parent is None]]
    while below := [key for up in levels[-1] for key, parent in parents.items() if parent is up]:
        levels.append(below)
    broad, room = max(map(len, levels)), (width - 2 * MARGIN, height - 2 * MARGIN - LEGEND)
    sideways = min(room[0] / len(levels), room[1] / broad) > min(
        room[0] / broad, room[1] / len(levels)
    )
    across, along = room[::-1] if sideways else room
    gap, step = min(across / broad, 26), min(along / max(len(levels) - 1, 1), 60)
    at: dict[SearchNode | None, float] = {None: across / 2}
    points = {}
    for depth, level in enumerate(levels):
        for key, spot in zip(
            level, _spread([at[parents[k]] for k in level], gap, across), strict=True
        ):
            at[key], pair = spot, (MARGIN + spot, MARGIN + depth * step)
            points[key] = pair[::-1] if sideways else pair
    return points, min(max(min(gap, step) * 0.36, 2.2), 7)


def _spread(wanted: list[float], gap: float, room: float) -> list[float]:
    """Positions in the same order, at least `gap` apart, and as near to `wanted` as possible.

    Neighbours that would overlap are pooled into a block, which is centred on their mean.
    """
    blocks: list[list[float]] = []
    for nth, spot in enumerate(wanted):
        blocks.append([spot - nth * gap])
        while len(blocks) > 1 and math.fsum(blocks[-2]) / len(blocks[-2]) > math.fsum(
            blocks[-1]
        ) / len(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    last = room - (len(wanted) - 0.5) * gap
    starts = (min(max(sum(block) / len(block), gap / 2), last) for block in blocks for _ in block)
    return [start + nth * gap for nth, start in enumerate(starts)]


def dot(kind: str, x: float, y: float, r: float) -> list[Shape]:
    """One node. Each kind has its own shape as well as its own colour."""
    square = Rect(x - r, y - r, 2 * r, 2 * r)
    if kind == "dead end":
        return [
            Polyline(((x - r, y - r * way), (x + r, y + r * way)), CORAL, 2.2) for way in (1, -1)
        ]
    if kind == "winning path":
        r *= 1.45
        return [Polyline(((x, y - r), (x + r, y), (x, y + r), (x - r, y)), GOLD)]
    return [Box(square, FELT, SKY, 1.6, r) if kind == "frontier" else Box(square, CREAM, radius=r)]


def loop(start: Point, end: Point) -> Polyline:
    """A curved line, for a move that leads back to an earlier state."""
    (x1, y1), (x2, y2) = start, end
    far = math.hypot(x2 - x1, y2 - y1) or 1
    bow = min(3 + far / 6, 22) / far
    ts = (n / 6 for n in range(7))
    bent = ((t, bow * math.sin(t * math.pi)) for t in ts)
    return Polyline(
        tuple(
            (x1 + (x2 - x1) * t + (y2 - y1) * b, y1 + (y2 - y1) * t - (x2 - x1) * b)
            for t, b in bent
        ),
        LILAC,
        1.1,
    )


def legend(width: int, height: int) -> Iterable[Shape]:
    x, y, gap = 14.0, height - LEGEND / 2 - 2, 8 if width < 500 else 24
    for kind in (*KINDS, "cycle"):
        yield from dot(kind, x, y, 4.5) if kind in KINDS else [loop((x - 6, y + 3), (x + 6, y + 3))]
        yield Label(kind, x + 10, y, 13, PALE, "left")
        x += 6.4 * len(kind) + 18 + gap


LIMIT, MOST = 200, 500  # states: by default, and at the very most
WIDE, NARROW = (1100, 250), (NARROW_WIDTH, 300)
PACE = 0.25
ONLY_SHOWS = Mode(why_locked="This only shows a state. Choose a dot to see another.")
LABEL = "The search as a tree. Right and left step it; up and down choose a state."


def explore(
    state: Any, order: Order = "breadth", *, key: Key | None = None, limit: int = LIMIT
) -> Explorer:
    """Draw a search as a tree that grows step by step. Choose a dot to see its state.

    The search sees the hidden cards. `cards.solve` runs the same search at any size, undrawn.

    Args:
        state: Where to start: a state, a `Game`, or any object with `legal_moves`, `step` and
            `status`.
        order: "breadth", "depth", or a function of `(state)` or `(state, path)`. The state with
            the function's lowest value is visited first.
        key: A function of a state. States with equal keys count as one.
        limit: The most states to hold, from 1 to 500.

    Returns:
        A widget with `next()`, `back()`, `go(index)` and `finish()`, and the search so far in
        `visited`, `frontier`, `verdict`, `path` and `state`.

    Raises:
        ValueError: The order or the limit is invalid.

    Example:
        >>> search = cards.explore(cards.deal("cisco", 7), "depth", limit=20)
        >>> search.next()
        >>> len(search.visited)
        1
        >>> search.finish().verdict == "unknown"
        True
    """
    start = state.state if isinstance(state, Game) else state
    any_game.require_game(start)
    check_choice("limit", limit, range(1, MOST + 1))
    return Explorer(Exploration(start, order, key, Budget(), limit))


class Explorer(Stepper):
    """The widget that `explore` returns."""

    def __init__(self, search: Exploration) -> None:
        super().__init__("cards-top cards-explorer", len(search.visits), PACE)
        self._search, self._chosen = search, next(iter(search.nodes.values()))
        self._arrange(WIDE)
        self.stage = Stage(self, self._scene(0), LABEL, self._receive)
        self.note, self._words = self.make(MessageLine), self.html()
        self.controls.children += (
            self.button("To the end", self.finish),
            self.button("Start again", lambda: self.go(0)),
        )
        self.board = None
        if isinstance(start := self._chosen.state, State):
            controller = Controller(Game(start))
            self.board = self.own(
                Board(
                    controller,
                    lambda: ONLY_SHOWS,
                    height=COMPACT_HEIGHT,
                    appearance={"animate": False},
                )
            )
        below = self.row(self.board or self._words, self.note, css="cards-under-tree")
        self.children = (self.controls, self.column([self.stage]), below)
        self.go(0)

    @property
    def visited(self) -> list[Any]:
        """The states visited so far, in order."""
        return [node.state for node in self._search.visits[: self.index]]

    @property
    def frontier(self) -> list[Any]:
        """The states that have been found but not yet visited."""
        return [n.state for n in self._found(self.index) if _kind(n, self.index) == "frontier"]

    @property
    def verdict(self) -> str:
        """The search's verdict at its last step, and "unknown" before that."""
        return self._search.verdict if self.index == self.steps else "unknown"

    @property
    def path(self) -> list[Any]:
        """The winning moves, once they are found."""
        return list(self._search.win) if self.verdict == "winnable" else []

    @property
    def state(self) -> Any:
        """The state that the board is showing."""
        return self._chosen.state

    def finish(self) -> Explorer:
        """Go to the last step, and return this widget."""
        self.go(self.steps)
        return self

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        self.stage.overlay.send({"say": self.note.text})

    def still(self) -> tuple[Scene, str]:
        return self._scene(self.steps), " ".join(self._progress(self.steps))

    def _show_step(self) -> None:
        self._choose(self._search.visits[self.index - 1] if self.index else self._found(0)[0])

    def _must_pause(self) -> bool:
        return not self.stage.surface.awake

    def _found(self, step: int) -> list[SearchNode]:
        return [node for node in self._search.nodes.values() if node.found_at <= step]

    def _arrange(self, size: tuple[int, int]) -> None:
        parents = {node: (node.way() or [None])[0] for node in self._search.nodes.values()}
        self._size, (self._points, self._radius) = size, place_nodes(parents, *size)

    def _choose(self, node: SearchNode) -> None:
        self._chosen, step = node, self.index
        self.stage.show(self._scene(step))
        path = node.path(step)
        where = f"After {' '.join(map(str, path))}" if path else "The start"
        if self.board:
            game = Game(self._found(0)[0].state)
            game.step_all(path)
            self.board.game.begin(game)
            self.board.say(f"{where}.")
        else:
            state = reduce(any_game.step, path, self._found(0)[0].state)
            text = html.escape(f"{where}\n\n{state}")
            self._words.value = f'<pre class="cards-text">{text}</pre>'
        heading, words = self._progress(step)
        self.say(words, "good" if self.verdict == "winnable" else "plain", heading)

    def _progress(self, step: int) -> tuple[str, str]:
        search, seen = self._search, len(self._found(step))
        tally = f"{count(step, 'state')} visited, {seen - step} on the frontier."
        if step < self.steps:
            return f"Step {step}.", f"{tally} Press Next, or choose a dot to see its state."
        if search.verdict == "winnable":
            return f"A win in {count(len(search.win), 'move')}.", tally
        if search.verdict == "unwinnable":
            proof = "a proof, if the key is right" if search.has_key else "a proof"
            return "No win.", f"{tally} Every state has been tried, so that is {proof}."
        return "Unknown.", f"{tally} The picture stops at {search.limit} states."

    def _scene(self, step: int) -> Scene:
        points, radius, nodes = self._points, self._radius, self._found(step)
        won = step == self.steps and self._search.verdict == "winnable"
        last = self._search.visits[-1:] if won else []
        winners = {*last, *(node for end in last for node, _ in end.line())}
        lines: list[Shape] = []
        dots: list[Shape] = []
        for node in sorted(nodes, key=winners.__contains__):
            kind = "winning path" if node in winners else _kind(node, step)
            if way := node.way(step):
                colour, width = (GOLD, 3) if node in winners else (EDGE, 1)
                lines.append(Polyline((points[way[0]], points[node]), colour, width))
            if kind != "frontier":
                above = {node, *(ancestor for ancestor, _ in node.line(step))}
                lines += [loop(points[node], points[n]) for n in node.again if n in above]
            dots += dot(kind, *points[node], radius)
        halo = Box(
            Rect(*points[self._chosen], 0, 0).grown(radius + 5), "", "#fff000", 2, radius + 5
        )
        marks = [halo] if step == self.index else []
        return Scene(*self._size, [*lines, *dots, *marks, *legend(*self._size)])

    def _receive(self, message: dict[str, Any]) -> None:
        nodes, key = self._found(self.index), message.get("key", "").lower()
        if message["event"] == "press":
            point = message["x"] * self._size[0], message["y"] * self._size[0]
            nearest = min(nodes, key=lambda node: math.dist(self._points[node], point))
            if math.dist(self._points[nearest], point) < 30:
                self._choose(nearest)
        elif key in ("arrowright", "arrowleft"):
            self.go(self.index + (1 if key == "arrowright" else -1))
        elif key in ("arrowdown", "arrowup"):
            at = nodes.index(self._chosen) + (1 if key == "arrowdown" else -1)
            self._choose(nodes[at % len(nodes)])
        elif "narrow" in message and self._size != (size := NARROW if message["narrow"] else WIDE):
            self._arrange(size)
            self._choose(self._chosen)


def _kind(node: SearchNode, step: int) -> str:
    if not node.visited_at or node.visited_at > step:
        return "frontier"
    return (
        "dead end"
        if node.state.status == Status.LOST or not node.state.legal_moves()
        else "visited"
    )
