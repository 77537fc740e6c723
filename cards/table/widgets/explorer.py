"""A search drawn as it grows, over a board that shows the state that is clicked."""

from __future__ import annotations

import html
import math
from functools import reduce
from typing import Any

from cards.coach.budget import Budget
from cards.coach.exploration import Exploration, Key, Order, SearchNode
from cards.core import plain
from cards.core.game import Game
from cards.core.state import State, Status, check_choice
from cards.core.words import count
from cards.table.controller import Controller
from cards.table.layouts import COMPACT_HEIGHT
from cards.table.view import tree
from cards.table.view.layout import NARROW_WIDTH
from cards.table.view.scene import GOLD, Box, Polyline, Rect, Scene, Shape
from cards.table.widgets.board import Board
from cards.table.widgets.display import Mode
from cards.table.widgets.panel import Note
from cards.table.widgets.replay import Stepper
from cards.table.widgets.stage import Stage

LIMIT, MOST = 200, 500  # states: by default, and at the very most
WIDE, NARROW = (1100, 250), (NARROW_WIDTH, 300)
PACE = 0.25
ONLY_SHOWS = Mode(closed="This only shows a state. Click a dot to see another.")
LABEL = "The search as a tree. Right and left step it; up and down choose a state."


def explore(
    state: Any, order: Order = "breadth", *, key: Key | None = None, limit: int = LIMIT
) -> Explorer:
    """Draw a search: "breadth", "depth", or lowest first by `order(state)` or `order(state, path)`.

    States with one `key(state)` count as one. It sees the hidden cards, and stops before it would
    hold more than `limit` states.
    """
    start = state.state if isinstance(state, Game) else state
    plain.require_game(start)
    check_choice("limit", limit, range(1, MOST + 1))
    return Explorer(Exploration(start, order, key, Budget(), limit))


class Explorer(Stepper):
    def __init__(self, search: Exploration) -> None:
        super().__init__("cards-top cards-explorer", len(search.visits), PACE)
        self._search, self._chosen = search, next(iter(search.nodes.values()))
        self._arrange(WIDE)
        self.stage = Stage(self, self._scene(0), LABEL, self._receive)
        self.note, self._words = self.make(Note), self.words()
        self.controls.children += (
            self.button("To the end", self.finish),
            self.button("Start again", lambda: self.go(0)),
        )
        self.board = None
        if isinstance(start := self._chosen.state, State):
            control = Controller(Game(start))
            self.board = self.own(
                Board(control, lambda: ONLY_SHOWS, height=COMPACT_HEIGHT, looks={"animate": False})
            )
        below = self.row(self.board or self._words, self.note, look="cards-under-tree")
        self.children = (self.controls, self.column([self.stage]), below)
        self.go(0)

    @property
    def visited(self) -> list[Any]:
        return [node.state for node in self._search.visits[: self.index]]

    @property
    def frontier(self) -> list[Any]:
        return [n.state for n in self._found(self.index) if _kind(n, self.index) == "frontier"]

    @property
    def verdict(self) -> str:
        return self._search.verdict if self.index == self.steps else "unknown"

    @property
    def path(self) -> list[Any]:
        """The winning moves, once they are found."""
        return list(self._search.win) if self.verdict == "winnable" else []

    @property
    def state(self) -> Any:
        """The one that is being shown."""
        return self._chosen.state

    def finish(self) -> Explorer:
        """Go to the end, and give this widget."""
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
        self._size, (self._points, self._radius) = size, tree.place(parents, *size)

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
            state = reduce(plain.step, path, self._found(0)[0].state)
            text = html.escape(f"{where}\n\n{state}")
            self._words.value = f'<pre class="cards-text">{text}</pre>'
        heading, words = self._progress(step)
        self.say(words, "good" if self.verdict == "winnable" else "plain", heading)

    def _progress(self, step: int) -> tuple[str, str]:
        search, seen = self._search, len(self._found(step))
        tally = f"{count(step, 'state')} visited, {seen - step} on the frontier."
        if step < self.steps:
            return f"Step {step}.", f"{tally} Press Next, or click a dot to see its state."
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
                colour, width = (GOLD, 3) if node in winners else (tree.TWIG, 1)
                lines.append(Polyline((points[way[0]], points[node]), colour, width))
            if kind != "frontier":
                above = {node, *(ancestor for ancestor, _ in node.line(step))}
                lines += [tree.loop(points[node], points[n]) for n in node.again if n in above]
            dots += tree.dot(kind, *points[node], radius)
        halo = Box(
            Rect(*points[self._chosen], 0, 0).grown(radius + 5), "", "#fff000", 2, radius + 5
        )
        marks = [halo] if step == self.index else []
        return Scene(*self._size, [*lines, *dots, *marks, *tree.legend(*self._size)])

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
