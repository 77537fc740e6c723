"""Crescent's table: sixteen piles along a moon that cradles the foundations."""

from __future__ import annotations

import math

from cards.core.card import KING, SUIT_NAMES, SUITS, card_of
from cards.core.move import Carry, Move, Place
from cards.core.words import count
from cards.games import Crescent
from cards.games.crescent import PILES, ROTATE
from cards.view.layout import Layout, Spot, Stack, fan, tall_enough
from cards.view.scene import CREAM, FELT_LIGHT, GOLD, PALE, Label, Line, around, arrowhead
from cards.view.sheet import CARD_H, CARD_W, INDEX_H

WIDTH, PITCH, SCALE, FOOT = 1000, 61, 0.75, 10
LOOSE, TIGHT, FACE_DOWN = 18, INDEX_H * SCALE, 8


def _pile_top(number: int) -> float:
    across = (number - 8.5) / 8
    return round(430 * math.sqrt(1 - across * across) - 116)


def _moon() -> Line:
    def arc(radius: float, top: float, depth: float) -> list[tuple[float, float]]:
        turns = (math.pi * step / 48 for step in range(49))
        return [(WIDTH / 2 - radius * math.cos(t), top + depth * math.sin(t)) for t in turns]

    return Line((*arc(497, 4, 512), *reversed(arc(497, 4, 278))), FELT_LIGHT)


MOON = _moon()


class CrescentLayout(Layout):
    state: Crescent
    width, action, action_title = WIDTH, "rotate", "Rotate"

    def __init__(self, state: Crescent, height: int) -> None:
        super().__init__(state)
        tight = FACE_DOWN if state.face_down else TIGHT
        ends = (_pile_top(n) + tight * (len(pile) - 1) for n, pile in enumerate(state.piles, 1))
        needed, height = int(max(ends) + CARD_H * SCALE + FOOT + 1), max(height, 520)
        self.height = tall_enough(height, needed)
        self.under.append(MOON)
        for way, y in (("up", 14), ("down", 142)):
            row = [self._foundation(way, suit, y) for suit in SUITS]
            self.add_row(row)
            self.areas[way] = around(stack.rect(0) for stack in row)
        self.areas["foundations"] = around([self.areas["up"], self.areas["down"]])
        self.add_row([self._pile(number) for number in range(1, PILES + 1)])
        self.areas["piles"] = around(self.packet(Spot(name, 0)) for name in self.rows[-1])

        slot = "slot-again" if state.rotations else "slot"
        self.add_row([Stack("rotate", "button", (200, 30), scale=SCALE, slot=slot)])
        left = f"{count(state.rotations, 'rotation')} left"
        self.notes.append(left)
        self.captions.append(Label(left, 228, 124, 15, CREAM))

    def _foundation(self, way: str, suit: str, y: float) -> Stack:
        x, scale = WIDTH / 2 + (SUITS.index(suit) - 2) * 88 + 10, 0.9
        wanted, foot = self.state.wanted(way, suit), y + CARD_H * scale + 13
        done = not 1 <= wanted <= KING
        words = "done" if done else f"{way} to {'K' if way == 'up' else 'A'}"
        self.under += [
            arrowhead(x + 2, foot, 0, -4.5 if way == "up" else 4.5, GOLD),
            Label(words, x + 11, foot, 13, PALE if done else CREAM, "left"),
        ]
        needs = "complete" if done else f"needs {card_of(wanted, suit).spoken}"
        title = f"{SUIT_NAMES[suit]} foundation building {way} ({needs})"
        return Stack(way + suit, title, (x, y), self.state.foundation(way, suit), scale=scale)

    def _pile(self, number: int) -> Stack:
        cards, hide = self.state.piles[number - 1], self.state.face_down
        home = 14 + (number - 1) * PITCH, _pile_top(number)
        room = self.height - home[1] - CARD_H * SCALE - FOOT
        step = FACE_DOWN if hide else min(LOOSE, room / max(len(cards) - 1, 1))
        self.under.append(Label(str(number), home[0] + CARD_W * SCALE / 2, home[1] - 10, 13))
        hidden = max(len(cards) - 1, 0) if hide else 0
        points = fan(home, [step] * len(cards))
        return Stack(str(number), f"pile {number}", home, cards, points, hidden, SCALE, fanned=True)

    def deal_order(self) -> list[Spot]:
        return [Spot(str(n), at) for at in range(6) for n in range(1, PILES + 1)]

    def shifted(self, move: Move) -> list[Spot]:
        tops = (stack.top for stack in self.stacks.values() if stack.fanned)
        return [top for top in tops if top.at and move == ROTATE]

    def _source(self, spot: Spot) -> tuple[Place, int]:
        size = max(len(self.stacks[spot.stack].cards) - spot.at, 1)
        return int(spot.stack) if spot.stack.isdigit() else spot.stack, size

    def tap(self, spot: Spot) -> Move | None:
        return ROTATE if spot.stack == "rotate" else None

    def lift(self, spot: Spot) -> None:
        self.state.lift(*self._source(spot))

    def carry(self, held: Spot, target: Spot) -> Move | None:
        if target.stack in ("rotate", "stock"):
            return None
        source, size = self._source(held)
        return Carry(
            source, int(target.stack) if target.stack.isdigit() else target.stack[:-1], size
        )

    def lands(self, held: Spot, target: Spot) -> bool:
        suit = self.stacks[held.stack].cards[held.at].suit
        return target.stack.isdigit() or target.stack[-1] == suit

    def shortcuts(self, spot: Spot) -> list[Move]:
        source, size = self._source(spot)
        card = self.stacks[spot.stack].cards[spot.at]
        ways = sorted(
            ("up", "down"), key=lambda w: abs(self.state.wanted(w, card.suit) - card.rank)
        )
        return [Carry(source, way, size) for way in ways]  # the nearer first, for the refusal

    def prompt(self) -> str:
        return "Click a pile's top card, then where it should go. Double-click for a foundation."
