"""Crescent's table: sixteen piles in an arc, round the foundations."""

from __future__ import annotations

import math

from cards.core.card import KING, SUIT_NAMES, SUITS, UNKNOWN, card_of
from cards.core.move import Move
from cards.core.words import count
from cards.games.crescent.rules import PILES, ROTATE, Crescent
from cards.table.view.layout import NARROW_WIDTH, Layout, Spot, Stack, Viewport, button, fan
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
NARROW_SCALE, NARROW_STEP, NARROW_TOP = 1.2, 24, 222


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
        self._scale = NARROW_SCALE if viewport.narrow else SCALE
        self._w, self._h = self.sheet.w * self._scale, self.sheet.h * self._scale
        self._index_h = self.sheet.index_h * self._scale
        piles = (
            self._piles_in_two_rows(viewport) if viewport.narrow else self._piles_on_arc(viewport)
        )
        for way, y in (
            (("up", 10), ("down", 108)) if viewport.narrow else (("up", 14), ("down", 142))
        ):
            row = [self._foundation(way, suit, y) for suit in SUITS]
            self.add_row(row)
            self.areas[way] = around(stack.rect(0) for stack in row)
        self.areas["foundations"] = around([self.areas["up"], self.areas["down"]])
        for row in piles:
            self.add_row(row)
        self.areas["piles"] = around(self.area(stack.name) for row in piles for stack in row)

        x, y = (42, 50) if viewport.narrow else (self.width // 5, 30)
        slot = "slot-again" if state.rotations else "slot"
        rotate = button("rotate", "Rotate", (x, y), scale=self._scale, slot=slot, taps=[ROTATE])
        self.add_row([rotate])
        left = f"{count(state.rotations, 'rotation')} left"
        self.captions.append(Label(left, x + self._w / 2, y + self._h + 15, 15, CREAM))

    def _piles_on_arc(self, viewport: Viewport) -> list[list[Stack]]:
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

    def _piles_in_two_rows(self, viewport: Viewport) -> list[list[Stack]]:
        rows, y = [], NARROW_TOP
        step = FACE_DOWN if self.state.face_down else max(NARROW_STEP, self._index_h)
        # Reserve space for this many cards, so that the table seldom changes height.
        usual = 7 if sum(map(len, self.state.piles)) > 32 else 4
        for first in (0, 8):
            rows.append([self._pile(first + at + 1, 6 + 52 * at, y, step) for at in range(8)])
            tallest = max(usual, *map(len, self.state.piles[first : first + 8]))
            y += round((tallest - 1) * step + self._h + 24)
        self.width, self.height = NARROW_WIDTH, y - 16
        return rows

    def _foundation(self, way: str, suit: str, y: float) -> Stack:
        at, scale = SUITS.index(suit), NARROW_SCALE if self.narrow else 0.9
        x = 150 + at * 66 if self.narrow else self.width // 2 + (at - 2) * 88 + 10
        wanted, foot = self.state.wanted(way, suit), y + self.sheet.h * scale + 13
        done, end = not 1 <= wanted <= KING, "K" if way == "up" else "A"
        words = "done" if done else f"to {end}" if self.narrow else f"{way} to {end}"
        size, colour = 15 if self.narrow else 13, PALE if done else CREAM
        self.under += [
            arrowhead(x + 2, foot, 0, -4.5 if way == "up" else 4.5, GOLD),
            Label(words, x + 11, foot, size, colour, "left", spoken=""),
        ]
        needs = "complete" if done else f"needs {card_of(wanted, suit).spoken}"
        title = f"{SUIT_NAMES[suit]} foundation building {way}"
        cards = self.state.foundation(way, suit)
        stack = Stack(way + suit, title, (x, y), cards, scale=scale, suit=suit, remark=needs)
        stack.place, stack.goal = way + suit, way
        stack.wants = UNKNOWN if done else card_of(wanted, suit)
        return stack

    def _pile(self, number: int, x: float, y: float, step: float) -> Stack:
        cards, hide = self.state.piles[number - 1], self.state.face_down
        size = 15 if self.narrow else 13
        self.under.append(Label(str(number), x + self._w / 2, y - 10, size, spoken=""))
        hidden = max(len(cards) - 1, 0) if hide else 0
        points = fan((x, y), [FACE_DOWN if hide else step] * len(cards))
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
        return "Click a pile's top card, then where it should go. Or drag it, or double-click."
