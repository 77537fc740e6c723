"""What the cousins add to Cisco's table: a waste and a reserve."""

from __future__ import annotations

from cards.core.words import count
from cards.more_games.cousins.rules import Columns
from cards.table.layouts.cisco import TOP, CiscoLayout
from cards.table.view.layout import Stack, Viewport


class CousinLayout(CiscoLayout):
    state: Columns

    def __init__(self, state: Columns, room: Viewport) -> None:
        recipe = state.recipe
        fan_room = 0 if recipe.draw == 1 else 2 if room.narrow else 1
        self.side_slots = 2 + fan_room + (recipe.waiving and recipe.stock == "waste")
        self.space = "slot-K" if recipe.spaces == "king" else "slot"
        self.action = "redeal" if state.can_redeal else "deal"
        titles = {"row": self.action_title, "waste": "Draw", "no": ""}
        self.action_title = "Redeal" if state.can_redeal else titles[recipe.stock]
        self.action_is_free = recipe.passes is None
        super().__init__(state, room)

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
        x, size = self._x(1, self._slots), len(state.waste)
        fanned, step = min(recipe.draw, size), round(40 * self._scale)
        points = [(x + step * max(at - size + fanned, 0), float(TOP)) for at in range(size)]
        limited = (recipe.passes or 1) > 1
        caption = f"Pass {state.pass_number} of {recipe.passes}" if limited else "Waste"
        return Stack("W", "waste", (x, TOP), state.waste, points, place="W"), caption

    def _reserve(self) -> tuple[Stack, str]:
        x, size = self._x(self.side_slots - 1, self._slots), len(self.state.reserve)
        reserve = Stack("R", "reserve", (x, TOP), self.state.reserve, fanned=True, place="R")
        if size > 1:  # a run shows its innermost card, which must fit, and its exposed one
            reserve.scale, x, y, step = (1, x, 4, 19) if self.narrow else (0.8, x + 8, TOP, 21)
            reserve.points = [(x, y)] + [(x, y + step)] * (size - 1)
        return reserve, f"Reserve: {size}" if size > 1 else "Reserve"
