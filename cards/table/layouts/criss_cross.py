"""Criss Cross's table: the grid, between the stock and marker and the two wastes."""

from __future__ import annotations

from typing import NamedTuple

from cards.core.card import Cards
from cards.core.errors import IllegalMove
from cards.core.move import Action, Carry, Discard, Move
from cards.core.words import count, listing
from cards.games.criss_cross.rules import CELLS, CLOSE, COLUMNS, REFILL, TRANSPOSE, CrissCross
from cards.table.view.layout import (
    NARROW_WIDTH,
    USUAL_HEIGHT,
    Layout,
    Point,
    Spot,
    Stack,
    Viewport,
    button,
)
from cards.table.view.scene import (
    CREAM,
    GOLD,
    INK,
    PALE,
    SHADE,
    Box,
    Button,
    Label,
    Polyline,
    Rect,
    around,
    arrowhead,
)


class Geometry(NamedTuple):
    """Where the parts of the table go.

    The grid is placed by its top left corner, and the rest by the middle of their top edges.
    """

    size: tuple[int, int]
    grid: Point
    pitch: Point
    scale: float
    marker: Point
    button: Point
    piles: tuple[Point, Point, Point]  # the stock and the two wastes
    pile_scale: float


WIDE = Geometry(
    (880, USUAL_HEIGHT), (233, 34), (88, 96), 0.82, (100, 62), (100, 424),
    ((100, 204), (772, 86), (772, 306)), 1,
)  # fmt: skip
UPRIGHT = Geometry(
    (NARROW_WIDTH, 626), (36, 154), (75, 82), 1.32, (74, 38), (322, 572),
    ((186, 32), (272, 32), (370, 32)), 1.2,
)  # fmt: skip
SIDEWAYS = Geometry(
    (570, 392), (128, 28), (57, 72), 1.15, (490, 62), (490, 318),
    ((52, 34), (52, 160), (52, 286)), 1.15,
)  # fmt: skip
MINT = "#7fd3a4"
_TITLES = {"close": "Close up", "transpose": "Transpose", "refill": "Refill"}
_WAITING = {  # for each situation: the caption on the felt, and the prompt below
    "pair": ("Find a pair", "Choose two cards of one rank in a column."),
    "diagonal": (
        "Find a pair",
        "Choose two cards of one rank in a column, or on a marked diagonal.",
    ),
    "open": ("Slide, or close up", "Slide a card into a gap if you like; then close up."),
    "more": ("Pair, slide or close up", "Take another pair, slide a card into a gap, or close up."),
    "close": ("Close up the rows", "Nothing else can move: close up the rows."),
    "transpose": ("No pair is left", "No pair is left in phase 1: transpose the short rows."),
    "refill": ("The round is over", "No pair is left in phase 2: refill the grid from the stock."),
    "over": ("", ""),
}


class CrissCrossLayout(Layout):
    state: CrissCross
    always_prompts, packs, rows_rotate = True, 1, True
    action_is_repeatable = True  # an action that is legal straight after another is forced

    def __init__(self, state: CrissCross, viewport: Viewport) -> None:
        super().__init__(state, viewport)
        design, (self.width, self.height) = WIDE, WIDE.size
        if self.narrow:  # take the design whose cards come out larger
            design = max(UPRIGHT, SIDEWAYS, key=lambda g: g.scale / viewport.fit(*g.size)[0])
            self.width, self.height = viewport.fit(*design.size)
        self._places = places = self._placed(design)
        due = [move for move in (CLOSE, TRANSPOSE, REFILL) if move in self.legal]
        self.action = str(due[0] if due else TRANSPOSE if state.phase == 1 else REFILL)
        self.action_title = _TITLES[self.action]
        kinds = {type(move) for move in self.legal}
        if Discard in kinds:
            self._waiting = "more" if due else "diagonal" if state.diagonals else "pair"
        else:
            self._waiting = "open" if Carry in kinds else self.action if due else "over"
        counting = listing(f"{line[0]} to {line[-1]}" for line in state.diagonals) or "none"
        self.notes.append(f"diagonals that count: {counting}")
        self._add_grid()
        self._add_arrows()
        self._add_marker()
        self.add_row(
            [
                self._add_button(bool(due)),
                self._side("stock", "stock", *places.piles[0], state.stock[::-1], True),
                self._side("waste", "active waste", *places.piles[1], state.waste, True),
                self._side("history", "history waste", *places.piles[2], state.history, False),
            ]
        )

    def _placed(self, design: Geometry) -> Geometry:
        """The design in the middle of this table, and the right way round for the player."""
        dx, dy = (self.width - design.size[0]) // 2, (self.height - design.size[1]) // 2

        def place(point: Point, width: float = 0) -> Point:
            return round(self.handed(point[0] + dx, width)), point[1] + dy

        stock, waste, history = map(place, design.piles)
        return design._replace(
            grid=place(design.grid, 4 * design.pitch[0] + self.sheet.w * design.scale),
            marker=place(design.marker),
            button=place(design.button),
            piles=(stock, waste, history),
        )

    def _add_grid(self) -> None:
        grid, gaps = self.state.grid, self.state.gaps
        (left, top), (across, down) = self._places.grid, self._places.pitch
        for y in range(5):
            row = []
            for x, letter in enumerate("abcde"):
                cell, home = f"{letter}{y + 1}", (left + x * across, top + y * down)
                cards = (grid[cell],) if cell in grid else ()
                remark = "a gap" if cell in gaps else ""
                stack = Stack(cell, cell, home, cards, scale=self._places.scale, remark=remark)
                stack.place, stack.match_rules = cell, frozenset(["pairs"])
                stack.taps = slides if len(slides := self._slides(cell)) == 1 else []
                row.append(stack)
            self.add_row(row)
            self.under += [
                Label(str(y + 1), left - 16, self.area(f"a{y + 1}").centre[1], 14, spoken=""),
                Label("abcde"[y], self.area(f"{'abcde'[y]}1").centre[0], top - 14, 14, spoken=""),
            ]
        self.areas["grid"] = around(self.area(cell) for cell in CELLS)
        self.areas |= {line[0][0]: around(map(self.area, line)) for line in COLUMNS}
        for diagonal in self.state.diagonals:
            (x1, y1), (x2, y2) = (self.area(diagonal[end]).centre for end in (0, -1))
            dx, dy = (x2 - x1) * 0.135, (y2 - y1) * 0.135
            ends = (x1 - dx, y1 - dy), (x2 + dx, y2 + dy)
            self.captions += [Polyline(ends, MINT, 5)]
            self.captions += [Box(Rect(x - 5, y - 5, 10, 10), MINT, radius=5) for x, y in ends]
            self.captions += [Box(self.area(c).grown(2), "", MINT, 2.5) for c in diagonal]

    def _add_arrows(self) -> None:
        for move in sorted(self.legal, key=str):
            if isinstance(move, Carry):  # an arrow in the gap, from each card that may slide in
                (x, y), way = (
                    self.area(str(move.target)).centre,
                    1 if str(move.source) < str(move.target) else -1,
                )
                self.captions.append(arrowhead(x, y - 26 * way, 0, 8 * way, CREAM))
                self.notes.append(f"{move.source} may slide to {move.target}")

    def _add_marker(self) -> None:
        middle, top = self._places.marker
        self.areas["marker"] = Rect(middle - 66, top, 132, 100)
        self.under += [
            Label(f"Round {self.state.round}", middle, top - 22, 20, CREAM, bold=True),
            Box(self.areas["marker"]._replace(h=82), SHADE, radius=12),
            Label("Phase", middle, top + 15, 14, spoken=f"Phase {self.state.phase}"),
        ]
        for phase, x in ((1, middle - 27), (2, middle + 27)):
            lit = phase == self.state.phase
            size, colour = (22, INK) if lit else (15, PALE)
            self.under += [
                Box(
                    Rect(x - 20, top + 31, 40, 40),
                    GOLD if lit else "",
                    GOLD if lit else "#4a7a65",
                    1.5,
                    20,
                ),
                Label(str(phase), x, top + 51, size, colour, bold=lit, spoken=""),
            ]

    def _add_button(self, due: bool) -> Stack:
        middle, top = self._places.button
        rect = Rect(middle - 70, top, 140, 48)
        is_beside = self._places.size == UPRIGHT.size
        x, y = (self.width - middle, top + 24) if is_beside else (middle, top - 22)
        self.captions.append(Label(_WAITING[self._waiting][0], x, y, 15, CREAM, bold=True))
        if due:
            self.captions += [
                Button(rect, GOLD, radius=24),
                Label(self.action_title, *rect.centre, 18, INK, bold=True, spoken=""),
            ]
        taps = [Action(self.action)] if due else []
        return button("action", self.action_title, rect[:2], slot="", size=rect[2:], taps=taps)

    def _side(self, name: str, title: str, x: float, y: float, cards: Cards, down: bool) -> Stack:
        scale, size = self._places.pile_scale, 15 if self.narrow else 13
        foot = y + self.sheet.h * scale + 15
        title_size = 13 if self.narrow else 15
        self.under.append(Label(title.capitalize(), x, y - 16, title_size, CREAM, spoken=""))
        self.counts.append(Label(count(len(cards), "card"), x, foot, size, spoken=""))
        home = x - self.sheet.w * scale / 2, y
        points = [(home[0] + at // 8, y - at // 8) for at in range(len(cards))]
        return Stack(
            name,
            title,
            home,
            cards,
            points,
            len(cards) if down else 0,
            scale,
            taps=[REFILL] if name == "stock" else [],
        )

    def deal_order(self) -> list[Spot]:
        return [Spot(cell, 0) for cell in CELLS]

    def shifted(self, move: Move) -> list[Spot]:
        rows = ([cell for cell in row if self.stacks[cell].cards] for row in self.rows[:5])
        return [Spot(row[-1], 0) for row in rows if 1 < len(row) < 5 and move == TRANSPOSE]

    def _slides(self, gap: str) -> list[Move]:
        return [move for move in self.legal if isinstance(move, Carry) and move.target == gap]

    def lift(self, spot: Spot) -> None:
        if self._slides(spot.stack):
            raise IllegalMove("slides", "Two cards could slide here: choose one, and then the gap")
        if spot.stack in ("waste", "history"):
            raise IllegalMove("pairs", "Discarded cards stay out of play")
        if not self.stacks[spot.stack].cards:
            raise IllegalMove("pairs", "There is no card there")

    def prompt(self) -> str:
        return _WAITING[self._waiting][1]

    def how_to_move(self) -> str:
        return "Choose your move." if self._waiting in ("open", "more") else self.prompt()
