"""The table for Cisco and its cousins: stock and foundations above, columns below."""

from __future__ import annotations

import math
from collections import Counter

from cards.core.card import KING, SUIT_NAMES, SUITS, UNKNOWN, card_of
from cards.core.move import Action
from cards.core.words import count
from cards.games.cisco.rules import Rules
from cards.more_games.cousins.rules import Columns
from cards.table.view.layout import (
    FINGER,
    NARROW_HEIGHT,
    NARROW_WIDTH,
    Layout,
    Spot,
    Stack,
    Viewport,
    fan,
)
from cards.table.view.scene import CREAM, Label, around

TOP, FOOT = 12, 8
# The vertical step for (face-down, face-up) cards, in a short column and in a long one.
LOOSE, TIGHT = (8, 22), (3, 18)
TOUCH_STEPS = (7, 32), (3, FINGER + 1)


class CiscoLayout(Layout):
    state: Rules
    action, action_title, first_stack = "deal", "Deal a round", "1"
    side_slots, space = 2, "slot-K"  # card widths left of the foundations; an empty column's sprite

    def __init__(self, state: Rules, viewport: Viewport) -> None:
        super().__init__(state, viewport)
        self.packs, numbers = state.packs, range(1, len(state.columns) + 1)
        self._slots = max(len(numbers), self.side_slots + len(state.foundations))
        if viewport.narrow:
            pitch = max(42, min(54, 420 // self._slots))
            usual, self._scale = max(NARROW_WIDTH, self._slots * pitch + 4), pitch / 42
        else:
            pitch = max(86, min(104, 860 // self._slots))
            usual, self._scale = max(880, self._slots * pitch + 20), 1
        self._w, self._h = self.sheet.w * self._scale, self.sheet.h * self._scale
        steps = TOUCH_STEPS if viewport.narrow else (LOOSE, TIGHT)
        index_h = math.ceil(self.sheet.index_h * self._scale)
        self._loose, self._tight = ((down, max(up, index_h)) for down, up in steps)
        self._columns_top = round(TOP + self._h + (44 if viewport.narrow else 38))
        if viewport.narrow:
            self.width, self.height = viewport.fit(usual, round(NARROW_HEIGHT * self._scale**0.5))
        else:
            tallest = max(self._length(n, self._tight) for n in numbers)
            self.height = viewport.height(self._columns_top + tallest + self._h + FOOT)
            self.width = viewport.width(usual, self.height)
        self._pitch = pitch * self.width // usual

        foundations = self._foundations()
        columns = [self._column(number) for number in numbers]
        top_row = self._captioned(self._side()) + foundations
        for stack in top_row + columns:
            stack.scale *= self._scale
        self.add_row(top_row)
        self.add_row(columns)
        self.areas["foundations"] = around(stack.rect(0) for stack in foundations)
        self.areas["columns"] = around(self.packet(Spot(stack.name, 0)) for stack in columns)

    def _x(self, slot: int, of: int) -> float:
        """The left edge of one slot in a centred row of `of` slots."""
        return (self.width - of * self._pitch + self._pitch - self._w) // 2 + slot * self._pitch

    def _top_x(self, slot: int, span: int = 1) -> float:
        """The left edge of `span` slots of the top row, which a left-handed table reverses."""
        return self._x(self._slots - slot - span if self.left_handed else slot, self._slots)

    def _length(self, number: int, steps: tuple[int, int]) -> float:
        down = self.state.face_down[number - 1]
        return down * steps[0] + max(len(self.state.face_up(number)) - 1, 0) * steps[1]

    def _column(self, number: int) -> Stack:
        state, available = self.state, self.height - self._columns_top - self._h - FOOT
        cards, down = state.columns[number - 1], state.face_down[number - 1]
        loose, tight = self._length(number, self._loose), self._length(number, self._tight)
        squeeze = (loose - max(available, tight)) / (loose - tight) if loose > available else 0
        shrink = available / tight if tight > available else 1  # only a phone's table cannot grow
        back, face = (
            (wide - squeeze * (wide - close)) * shrink
            for wide, close in zip(self._loose, self._tight, strict=True)
        )
        x, y = home = self._x(number - 1, len(state.columns)), self._columns_top
        size = 15 if self.narrow else 12
        self.under.append(Label(str(number), x + self._w / 2, y - 9, size, spoken=""))
        points = fan(home, [back] * down + [face] * (len(cards) - down))
        title = f"column {number}"
        return Stack(
            str(number),
            title,
            home,
            cards,
            points,
            down,
            slot=self.space,
            fanned=True,
            place=number,
        )

    def _foundations(self) -> list[Stack]:
        stacks, size = [], len(self.state.foundations)
        left = self._top_x(self._slots - size, size)
        for at, height in enumerate(self.state.foundations):
            suit = SUITS[at // self.packs]
            home = left + at * self._pitch, TOP
            cards = tuple(card_of(rank + 1, suit) for rank in range(height))
            title = f"{SUIT_NAMES[suit]} foundation"
            stack = Stack(f"F{suit}{at}", title, home, cards, slot=f"slot-{suit}", suit=suit)
            stack.place, stack.foundation_name = "F" + "".join(cards[-1:]), "F"
            stack.wants = card_of(height + 1, suit) if height < KING else UNKNOWN
            stacks.append(stack)
        return stacks

    def _side(self) -> list[tuple[Stack, str]]:
        """What lies left of the foundations, each with its caption."""
        return [self._stock()]

    def _stock(self, crowded: bool = False) -> tuple[Stack, str]:
        """The stock and its caption. One card back shows for each deal that is left."""
        state, x, size = self.state, self._top_x(0), len(self.state.stock)
        stock = Stack("stock", "stock", (x, TOP), state.stock[::-1], hidden=size)
        stock.taps = [Action(self.action)]
        if not size:
            return stock, "No stock"
        deals = state.deals_left
        step = self._w * min(0.185, (0.1 if crowded else 0.92) / deals)
        step *= -1 if self.left_handed else 1
        offsets = [deals - 1 - at // len(state.columns) for at in reversed(range(size))]
        stock.points = [(x + round(offset * step), TOP) for offset in offsets]
        left = f"{count(deals, 'deal')} left"
        return stock, left if crowded else f"{left} · {count(size, 'card')}"

    def _captioned(self, side: list[tuple[Stack, str]]) -> list[Stack]:
        foot = TOP + self._h + 12
        for stack, words in side:
            stack.remark = "" if words.lower() == stack.title else words
        align, inset = ("right", self._w - 1) if self.left_handed else ("left", 1)
        if self.narrow:
            line = " · ".join(stack.remark for stack, _ in side if stack.remark)
            x = self._top_x(0) + inset
            self.counts.append(Label(line, x, foot + 2, 15, CREAM, align, spoken=""))
        else:
            self.counts += [
                Label(words, stack.home[0] + inset, foot, 13, CREAM, align, spoken="")
                for stack, words in side
            ]
        return [stack for stack, _ in side]

    def _rows_dealt(self) -> list[range]:
        return [range(first, len(self.state.columns)) for first in range(len(self.state.columns))]

    def deal_order(self) -> list[Spot]:
        heights, order = Counter[int](), []
        for at in (at for row in self._rows_dealt() for at in row):
            order.append(Spot(str(at + 1), heights[at]))
            heights[at] += 1
        return order

    def lift(self, spot: Spot) -> None:
        stack = self.stacks[spot.stack]
        self.state.lift(stack.place or stack.name, stack.count_from(spot.at))

    def prompt(self) -> str:
        return self.how_to_move() + (" Press the stock to deal." if self.state.stock else "")

    def how_to_move(self) -> str:
        return "Choose a card, then where it should go. Or drag it, or press it twice."


class CousinLayout(CiscoLayout):
    """Adds a waste and a reserve, where the recipe has them."""

    state: Columns

    def __init__(self, state: Columns, viewport: Viewport) -> None:
        recipe = state.recipe
        self._fan_room = 0 if recipe.draw == 1 else 2 if viewport.narrow else 1
        self.side_slots = 2 + self._fan_room + (recipe.waiving and recipe.stock == "waste")
        self.space = "slot-K" if recipe.spaces == "king" else "slot"
        self.action = "redeal" if state.can_redeal else "deal"
        titles = {"row": self.action_title, "waste": "Draw", "no": ""}
        self.action_title = "Redeal" if state.can_redeal else titles[recipe.stock]
        self.action_is_repeatable = recipe.passes is None
        super().__init__(state, viewport)

    def _rows_dealt(self) -> list[range]:
        return self.state.recipe.rows

    def _side(self) -> list[tuple[Stack, str]]:
        state, recipe, side = self.state, self.state.recipe, []
        if recipe.stock == "row":
            side.append(self._stock(crowded=recipe.waiving))
        elif recipe.stock == "waste":
            stock, size = self._stock()[0], len(state.stock)
            stock.points = [stock.home] * size
            stock.slot = "slot-again" if state.can_redeal else "slot"
            caption = count(size, "card") if size else "Redeal" if state.can_redeal else "No stock"
            side += [(stock, caption), self._waste()]
        return [*side, self._reserve()] if recipe.waiving else side

    def _waste(self) -> tuple[Stack, str]:
        state, recipe = self.state, self.state.recipe
        x, size = self._top_x(1, 1 + self._fan_room), len(state.waste)
        fanned, step = min(recipe.draw, size), round(40 * self._scale)
        points = [(x + step * max(at - size + fanned, 0), float(TOP)) for at in range(size)]
        limited = (recipe.passes or 1) > 1
        caption = f"Pass {state.pass_number} of {recipe.passes}" if limited else "Waste"
        return Stack("W", "waste", (x, TOP), state.waste, points, place="W"), caption

    def _reserve(self) -> tuple[Stack, str]:
        x, size = self._top_x(self.side_slots - 1), len(self.state.reserve)
        reserve = Stack("R", "reserve", (x, TOP), self.state.reserve, fanned=True, place="R")
        if size > 1:  # show both ends of the run: the card that must fit a column, and the top one
            reserve.scale, x, y, step = (1, x, 4, 19) if self.narrow else (0.8, x + 8, TOP, 21)
            step = max(step, round(self.sheet.index_h * reserve.scale))
            reserve.points = [(x, y)] + [(x, y + step)] * (size - 1)
        return reserve, f"Reserve: {size}" if size > 1 else "Reserve"
