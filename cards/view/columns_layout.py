"""The table of Cisco and its cousins: stock and foundations above, columns below."""

from __future__ import annotations

from collections import Counter

from cards.core.card import SUIT_NAMES, SUITS, card_of
from cards.core.move import Action, Carry, Move, Place
from cards.core.words import count
from cards.games import Columns
from cards.games.columns.referee import lift
from cards.view.layout import NARROW_WIDTH, Layout, Room, Spot, Stack, fan
from cards.view.scene import CREAM, Label, around
from cards.view.sheet import INDEX_H

TOP, FOOT = 12, 8
# The steps for face-down and face-up cards: with room to spare, and closed up.
LOOSE, TIGHT = (8, 22), (3, INDEX_H)
FOR_FINGERS = (7, 32), (4, 26)


class ColumnsLayout(Layout):
    state: Columns

    def __init__(self, state: Columns, room: Room) -> None:
        super().__init__(state, room)
        recipe, self.packs = state.recipe, state.recipe.packs
        fan_room = (1 + room.narrow) * (recipe.draw == 3)
        side = 2 + fan_room + (recipe.waiving and recipe.stock == "waste")
        self._slots = max(recipe.columns, side + 4 * recipe.packs)
        if room.narrow:
            pitch = max(42, min(54, 420 // self._slots))
            usual, self._scale = max(NARROW_WIDTH, self._slots * pitch + 4), pitch / 42
        else:
            pitch = max(86, min(104, 860 // self._slots))
            usual, self._scale = max(880, self._slots * pitch + 20), 1
        self._w, self._h = self.sheet.w * self._scale, self.sheet.h * self._scale
        self._loose, self._tight = FOR_FINGERS if room.narrow else (LOOSE, TIGHT)
        self._columns_top = round(TOP + self._h + (46 if room.narrow else 38))
        tallest = max(self._length(n, self._tight) for n in range(1, recipe.columns + 1))
        self.height = room.height(self._columns_top + tallest + self._h + FOOT)
        self.width = room.width(usual, self.height)
        self._pitch = pitch * self.width // usual
        self.action = "redeal" if state.can_redeal else "deal"
        titles = {"row": "Deal a round", "waste": "Draw", "no": ""}
        self.action_title = "Redeal" if state.can_redeal else titles[recipe.stock]
        self.action_is_free = recipe.passes is None

        foundations = self._foundations()
        columns = [self._column(number) for number in range(1, recipe.columns + 1)]
        top_row = self._side(side) + foundations
        for stack in top_row + columns:
            stack.scale *= self._scale
        self.add_row(top_row)
        self.add_row(columns)
        self.areas["foundations"] = around(stack.rect(0) for stack in foundations)
        self.areas["columns"] = around(self.packet(Spot(stack.name, 0)) for stack in columns)

    def _x(self, slot: int, of: int) -> float:
        return (self.width - of * self._pitch + self._pitch - self._w) // 2 + slot * self._pitch

    def _length(self, number: int, steps: tuple[int, int]) -> float:
        down = self.state.face_down[number - 1]
        return down * steps[0] + max(len(self.state.face_up(number)) - 1, 0) * steps[1]

    def _column(self, number: int) -> Stack:
        state, room = self.state, self.height - self._columns_top - self._h - FOOT
        cards, down = state.columns[number - 1], state.face_down[number - 1]
        loose, tight = self._length(number, self._loose), self._length(number, self._tight)
        squeeze = (loose - room) / (loose - tight) if loose > room else 0
        back, face = (
            wide - squeeze * (wide - close)
            for wide, close in zip(self._loose, self._tight, strict=True)
        )
        x, y = home = self._x(number - 1, len(state.columns)), self._columns_top
        self.under.append(Label(str(number), x + self._w / 2, y - 9, 15 if self.narrow else 12))
        points = fan(home, [back] * down + [face] * (len(cards) - down))
        slot = "slot-K" if state.recipe.spaces == "king" else "slot"
        return Stack(str(number), f"column {number}", home, cards, points, down, 1, slot, True)

    def _foundations(self) -> list[Stack]:
        stacks = []
        for at, height in enumerate(self.state.foundations):
            suit = SUITS[at // self.state.recipe.packs]
            home = self._x(self._slots - len(self.state.foundations) + at, self._slots), TOP
            cards = tuple(card_of(rank + 1, suit) for rank in range(height))
            title = f"{SUIT_NAMES[suit]} foundation"
            stacks.append(Stack(f"F{suit}{at}", title, home, cards, slot=f"slot-{suit}", suit=suit))
        return stacks

    def _side(self, slots: int) -> list[Stack]:
        """The stock, waste and reserve, as far as the game has them."""
        state, recipe, stacks = self.state, self.state.recipe, []
        foot, words = TOP + self._h + 12, []

        def place(stack: Stack, caption: str) -> None:
            stacks.append(stack)
            if caption.lower() != stack.title:
                words.append(caption)
            if not self.narrow:
                self.captions.append(Label(caption, stack.home[0] + 1, foot, 13, CREAM, "left"))

        x, size = self._x(0, self._slots), len(state.stock)
        if recipe.stock != "no":
            stock = Stack("stock", "stock", (x, TOP), state.stock[::-1], hidden=size)
            stock.slot = "slot-again" if state.can_redeal else "slot"
            caption = count(size, "card") if size else "Redeal" if state.can_redeal else "No stock"
            if recipe.stock == "row" and size:  # one back for each deal that is left
                deals, spread = state.deals_left, 0.1 if recipe.waiving else 0.92
                step = self._w * min(0.185, spread / deals)
                offsets = [deals - 1 - at // recipe.columns for at in reversed(range(size))]
                stock.points = [(x + round(offset * step), TOP) for offset in offsets]
                caption = f"{count(deals, 'deal')} left" + (
                    "" if recipe.waiving else f" · {caption}"
                )
            place(stock, caption)
        if recipe.stock == "waste":
            x, size = self._x(1, self._slots), len(state.waste)
            fanned, step = min(recipe.draw, size), round(40 * self._scale)
            points = [(x + step * max(at - size + fanned, 0), float(TOP)) for at in range(size)]
            limited = (recipe.passes or 1) > 1
            caption = f"Pass {state.pass_number} of {recipe.passes}" if limited else "Waste"
            place(Stack("W", "waste", (x, TOP), state.waste, points), caption)
        if recipe.waiving:
            x, size = self._x(slots - 1, self._slots), len(state.reserve)
            reserve = Stack("R", "reserve", (x, TOP), state.reserve, fanned=True)
            if size > 1:  # a run shows its innermost card, which must fit, and its exposed one
                reserve.scale, x = (1, x) if self.narrow else (0.8, x + 8)
                reserve.points = [(x, TOP - 8 * self.narrow)]
                reserve.points += [(x, TOP + 21 - 10 * self.narrow)] * (size - 1)
            place(reserve, f"Reserve: {size}" if size > 1 else "Reserve")
        self.notes += words
        if self.narrow:
            self.captions.append(Label(" · ".join(words), 4, foot + 3, 16, CREAM, "left"))
        return stacks

    def deal_order(self) -> list[Spot]:
        heights, order = Counter[int](), []
        for at in (at for row in self.state.recipe.rows for at in row):
            order.append(Spot(str(at + 1), heights[at]))
            heights[at] += 1
        return order

    def _source(self, spot: Spot) -> tuple[Place, int]:
        cards = self.stacks[spot.stack].cards
        if spot.stack.startswith("F"):
            return "F" + "".join(cards[-1:]), 1
        place = int(spot.stack) if spot.stack.isdigit() else spot.stack
        return place, max(len(cards) - spot.at, 1)

    def tap(self, spot: Spot) -> Move | None:
        return Action(self.action) if spot.stack == "stock" else None

    def lift(self, spot: Spot) -> None:
        lift(self.state, *self._source(spot))

    def carry(self, held: Spot, target: Spot) -> Move | None:
        if target.stack == "stock":
            return None
        source, size = self._source(held)
        return Carry(source, int(target.stack) if target.stack.isdigit() else target.stack[0], size)

    def lands(self, held: Spot, target: Spot) -> bool:
        if not target.stack.startswith("F"):
            return True
        card = self.stacks[held.stack].cards[held.at]
        first = SUITS.index(card.suit) * self.state.recipe.packs
        at = first + self.state.heights(card.suit).index(card.rank - 1)
        return target.stack == f"F{card.suit}{at}"

    def shortcuts(self, spot: Spot) -> list[Move]:
        source, size = self._source(spot)
        return [Carry(source, "F", size)]

    def prompt(self) -> str:
        deal = " Click the stock to deal." if self.state.stock else ""
        return f"Click a card, then where it should go. Double-click for a foundation.{deal}"
