"""Crescent's table: sixteen piles in an arc, round the foundations."""

from __future__ import annotations

import math

from cards.core.card import KING, SUIT_NAMES, SUITS, UNKNOWN, card_of
from cards.core.move import Move
from cards.core.words import count
from cards.games.crescent.rules import PILES, ROTATE, Crescent
from cards.table.view.layout import (
    NARROW_HEIGHT,
    NARROW_WIDTH,
    Layout,
    Spot,
    Stack,
    Viewport,
    button,
    fan,
)
from cards.table.view.scene import (
    CREAM,
    FELT_LIGHT,
    GOLD,
    PALE,
    Label,
    Polyline,
    around,
    arrowhead,
)

WIDTH, SCALE, FOOT, FACE_DOWN = 1000, 0.75, 8, 8
LOOSE = 18
# On a phone: the least size of the table, by the number of rows that its piles lie in.
NARROW_SIZES = {2: (NARROW_WIDTH, 540), 1: (680, NARROW_HEIGHT)}
NARROW_STEP = 28


def _pile_top(number: int) -> float:
    across = (number - 8.5) / 8
    return round(430 * math.sqrt(1 - across * across) - 116)


def _moon(width: float) -> Polyline:
    def arc(depth: float) -> list[tuple[float, float]]:
        turns = (math.pi * step / 48 for step in range(49))
        return [(width * (0.5 - 0.497 * math.cos(t)), 4 + depth * math.sin(t)) for t in turns]

    return Polyline((*arc(512), *reversed(arc(278))), FELT_LIGHT)


class CrescentLayout(Layout):
    state: Crescent
    action, action_title, banner_at, first_stack = "rotate", "Rotate", 0.68, "1"

    def __init__(self, state: Crescent, viewport: Viewport) -> None:
        super().__init__(state, viewport)
        piles = self._piles_in_rows(viewport) if viewport.narrow else self._piles_on_arc(viewport)
        for way in ("up", "down"):
            row = [self._foundation(way, suit) for suit in SUITS]
            self.add_row(row)
            self.areas[way] = around(stack.rect(0) for stack in row)
        self.areas["foundations"] = around([self.areas["up"], self.areas["down"]])
        for row in piles:
            self.add_row(row)
        self.areas["piles"] = around(self.area(stack.name) for row in piles for stack in row)

        scale = self._top_scale if self.narrow else SCALE
        w, h = self.sheet.w * scale, self.sheet.h * scale
        x, y = (self._top_x(0, 1), 10) if self.narrow else (self.handed(self.width // 5, w), 30)
        slot = "slot-again" if state.rotations else "slot"
        self.add_row([button("rotate", "Rotate", (x, y), scale=scale, slot=slot, taps=[ROTATE])])
        left = f"{count(state.rotations, 'rotation')} left"
        words, below = (f"{state.rotations} left", 13) if self.narrow else (left, 15)
        self.captions.append(Label(words, x + w / 2, y + h + below, 15, CREAM, spoken=left))
        if self.narrow:  # for the arrow keys, the top row is one row
            self.rows = [
                sorted([*self.rows[0], *self.rows[1], "rotate"], key=self.area),
                *self.rows[2:-1],
            ]

    def _set_scale(self, scale: float) -> None:
        self._scale, self._w, self._h = scale, self.sheet.w * scale, self.sheet.h * scale
        self._index_h = self.sheet.index_h * scale

    def _piles_on_arc(self, viewport: Viewport) -> list[list[Stack]]:
        self._set_scale(SCALE)
        tight, piles = FACE_DOWN if self.state.face_down else self._index_h, self.state.piles
        ends = (_pile_top(n) + tight * (len(pile) - 1) for n, pile in enumerate(piles, 1))
        self.height = viewport._replace(min_height=max(viewport.min_height, 520)).height(
            max(ends) + self._h + FOOT
        )
        self.width = viewport.width(WIDTH, self.height)
        self.under.append(_moon(self.width))
        row = []
        for number, pile in enumerate(piles, 1):
            x, y = round(self.width * (0.5 + 0.061 * (number - 8.5)) - 28.5), _pile_top(number)
            fitting = (self.height - y - self._h - FOOT) / max(len(pile) - 1, 1)
            step = min(max(LOOSE, self._index_h), fitting)
            row.append(self._pile(number, x, y, step))
        return [row]

    def _piles_in_rows(self, viewport: Viewport) -> list[list[Stack]]:
        """One row or two, whichever gives the larger cards, below the foundations."""
        sizes = {rows: viewport.fit(*size) for rows, size in NARROW_SIZES.items()}
        rows = min(sizes, key=sizes.__getitem__)
        (self.width, self.height), across = sizes[rows], PILES // rows
        pitch = (self.width - 8) / across
        self._set_scale(1.2 if rows == 2 else 1)
        self._top_pitch = min((self.width - 8) / 9.4, 66)
        self._top_scale = min(round(self._top_pitch / 42, 2), 1.4)
        top = round(self.sheet.h * self._top_scale + 56)
        depth = (self.height + 14 - top) // rows
        loose, piles = (
            FACE_DOWN if self.state.face_down else max(NARROW_STEP, self._index_h + 1),
            [],
        )
        for at, pile in enumerate(self.state.piles):
            x, y = round(4 + (at % across + 0.5) * pitch - self._w / 2), top + at // across * depth
            step = min(loose, (depth - self._h - 24) / max(len(pile) - 1, 1))
            piles.append(self._pile(at + 1, x, y, step))
        return [piles[first : first + across] for first in range(0, PILES, across)]

    def _top_x(self, slot: float, span: float) -> float:
        """On a phone: the left edge of `span` slots of the top row."""
        pitch = self._top_pitch
        left = self.handed(self.width / 2 + (slot - 4.7) * pitch, span * pitch)
        return round(left + (pitch - self.sheet.w * self._top_scale) / 2)

    def _foundation(self, way: str, suit: str) -> Stack:
        at, is_down = SUITS.index(suit), way == "down"
        if self.narrow:
            x = self._top_x(1.2, 8.2) + round((at + 4.2 * is_down) * self._top_pitch)
            y, scale = 10, self._top_scale
        else:
            x, y, scale = self.width // 2 + (at - 2) * 88 + 10, 142 if is_down else 14, 0.9
        wanted, foot = self.state.wanted(way, suit), y + self.sheet.h * scale + 13
        done, end = not 1 <= wanted <= KING, "K" if way == "up" else "A"
        words = "done" if done else f"to {end}" if self.narrow else f"{way} to {end}"
        self.under += [
            arrowhead(x + (5 if self.narrow else 2), foot, 0, -4.5 if way == "up" else 4.5, GOLD),
            Label(words, x + 11, foot, 13, PALE if done else CREAM, "left", spoken=""),
        ]
        needs = "complete" if done else f"needs {card_of(wanted, suit).spoken}"
        title = f"{SUIT_NAMES[suit]} foundation building {way}"
        cards = self.state.foundation(way, suit)
        stack = Stack(way + suit, title, (x, y), cards, scale=scale, suit=suit, remark=needs)
        stack.place, stack.foundation_name = way + suit, way
        stack.wants = UNKNOWN if done else card_of(wanted, suit)
        return stack

    def _pile(self, number: int, x: float, y: float, step: float) -> Stack:
        cards, hide = self.state.piles[number - 1], self.state.face_down
        size = 15 if self.narrow else 13
        self.under.append(Label(str(number), x + self._w / 2, y - 10, size, spoken=""))
        hidden = max(len(cards) - 1, 0) if hide else 0
        points = fan((x, y), [min(FACE_DOWN, step) if hide else step] * len(cards))
        title = f"pile {number}"
        return Stack(
            str(number),
            title,
            (x, y),
            cards,
            points,
            hidden,
            self._scale,
            fanned=True,
            place=number,
        )

    def deal_order(self) -> list[Spot]:
        return [Spot(str(n), at) for at in range(6) for n in range(1, PILES + 1)]

    def shifted(self, move: Move) -> list[Spot]:
        tops = (stack.top for stack in self.stacks.values() if stack.fanned)
        return [top for top in tops if top.at and move == ROTATE]

    def lift(self, spot: Spot) -> None:
        stack = self.stacks[spot.stack]
        self.state.lift(stack.place or stack.name, stack.count_from(spot.at))

    def prompt(self) -> str:
        return "Choose a pile's top card, then where it should go. Or drag it, or press it twice."
