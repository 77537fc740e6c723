"""The table of Cisco and its cousins: stock and foundations above, columns below."""

from __future__ import annotations

from collections import Counter

from cards.core.card import SUIT_NAMES, SUITS, card_of
from cards.core.move import Action, Carry, Move, Place
from cards.core.words import count
from cards.games import Columns
from cards.games.columns.referee import lift
from cards.view.layout import Layout, Spot, Stack, fan, tall_enough
from cards.view.scene import CREAM, Label, around
from cards.view.sheet import CARD_H, CARD_W, INDEX_H

TOP, COLUMNS_TOP, FOOT = 14, 162, 12
LOOSE, TIGHT = (8, 22), (5, INDEX_H - 1)  # the steps for face-down and face-up cards


class ColumnsLayout(Layout):
    state: Columns

    def __init__(self, state: Columns, height: int) -> None:
        super().__init__(state)
        recipe, self.packs = state.recipe, state.recipe.packs
        side = 2 + (recipe.draw == 3) + (recipe.waiving and recipe.stock == "waste")
        self._slots = max(recipe.columns, side + 4 * recipe.packs)
        self._pitch = max(86, min(104, 860 // self._slots))
        self.width = max(880, self._slots * self._pitch + 20)
        tallest = max(self._length(number, TIGHT) for number in range(1, recipe.columns + 1))
        needed = int(COLUMNS_TOP + tallest + CARD_H + FOOT)
        self.height = tall_enough(height, needed)
        self.action = "redeal" if state.can_redeal else "deal"
        titles = {"row": "Deal a round", "waste": "Draw", "no": ""}
        self.action_title = "Redeal" if state.can_redeal else titles[recipe.stock]

        foundations = self._foundations()
        columns = [self._column(number) for number in range(1, recipe.columns + 1)]
        self.add_row(self._side(side) + foundations)
        self.add_row(columns)
        self.areas["foundations"] = around(stack.rect(0) for stack in foundations)
        self.areas["columns"] = around(self.packet(Spot(stack.name, 0)) for stack in columns)

    def _x(self, slot: int, of: int) -> float:
        return (self.width - of * self._pitch + self._pitch - CARD_W) // 2 + slot * self._pitch

    def _length(self, number: int, steps: tuple[int, int]) -> float:
        down = self.state.face_down[number - 1]
        return down * steps[0] + max(len(self.state.face_up(number)) - 1, 0) * steps[1]

    def _column(self, number: int) -> Stack:
        state, room = self.state, self.height - COLUMNS_TOP - CARD_H - FOOT
        cards, down = state.columns[number - 1], state.face_down[number - 1]
        loose, tight = self._length(number, LOOSE), self._length(number, TIGHT)
        squeeze = (loose - room) / (loose - tight) if loose > room else 0
        back, face = (
            wide - squeeze * (wide - close) for wide, close in zip(LOOSE, TIGHT, strict=True)
        )
        home = self._x(number - 1, len(state.columns)), COLUMNS_TOP
        self.under.append(Label(str(number), home[0] + CARD_W / 2, COLUMNS_TOP - 10, 12))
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
            stacks.append(Stack(f"F{suit}{at}", title, home, cards, slot=f"slot-{suit}"))
        return stacks

    def _side(self, slots: int) -> list[Stack]:
        """The stock, waste and reserve, as far as the game has them."""
        state, recipe, stacks = self.state, self.state.recipe, []

        def place(stack: Stack, caption: str) -> None:
            stacks.append(stack)
            x, y = stack.home
            self.notes += [caption] if caption.lower() != stack.title else []
            self.captions.append(Label(caption, x + 1, y + CARD_H + 12, 13, CREAM, "left"))

        x, size = self._x(0, self._slots), len(state.stock)
        if recipe.stock != "no":
            stock = Stack("stock", "stock", (x, TOP), state.stock[::-1], hidden=size)
            stock.slot = "slot-again" if state.can_redeal else "slot"
            caption = count(size, "card") if size else "Redeal" if state.can_redeal else "No stock"
            if recipe.stock == "row" and size:  # one back for each deal that is left
                deals, spread = state.deals_left, 8 if recipe.waiving else 70
                step = min(14, spread / deals)
                offsets = [deals - 1 - at // recipe.columns for at in reversed(range(size))]
                stock.points = [(x + round(offset * step), TOP) for offset in offsets]
                caption = f"{count(deals, 'deal')} left" + (
                    "" if recipe.waiving else f" · {caption}"
                )
            place(stock, caption)
        if recipe.stock == "waste":
            x, size = self._x(1, self._slots), len(state.waste)
            fanned = min(recipe.draw, size)
            points = [(x + 40 * max(at - size + fanned, 0), float(TOP)) for at in range(size)]
            limited = (recipe.passes or 1) > 1
            caption = f"Pass {state.pass_number} of {recipe.passes}" if limited else "Waste"
            place(Stack("W", "waste", (x, TOP), state.waste, points), caption)
        if recipe.waiving:
            x, size = self._x(slots - 1, self._slots), len(state.reserve)
            reserve = Stack("R", "reserve", (x, TOP), state.reserve, fanned=True)
            if size > 1:  # a run shows its innermost card, which must fit, and its exposed one
                reserve.scale = 0.8
                reserve.points = [(x + 8, TOP)] + [(x + 8, TOP + 21)] * (size - 1)
            place(reserve, f"Reserve: {size}" if size > 1 else "Reserve")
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
