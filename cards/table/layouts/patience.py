"""A Patience's table, from where its author put the piles."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate

from cards.core.move import Action
from cards.more_games.patience.definition import PileOfCards, PileSlot
from cards.more_games.patience.rules import Patience, counts_of, definition_of, piles_of, shown_in
from cards.table.layouts.patience_places import BAR, EDGE, buttons, places, takes_cards
from cards.table.view.layout import Layout, Point, Spot, Stack, Viewport, button
from cards.table.view.scene import CREAM, GOLD, INK, SHADE, Button, Label, Rect, around

BACK = 0.3  # the step after a face-down card of a fan, as a share of the usual one
TEN = 1.17  # and after a ten in a sideways fan, since its index is wider
HALF_LETTER, SMALLEST_NAME = 0.3, 9  # half a letter's width, as a share of its size; the least size


def _label(
    slot: PileSlot, middle: float, y: float, width: float, size: float, is_leftmost: bool
) -> Label:
    """One of several piles is labelled as hints name it, or by its number alone.

    The first of a row says what the numbers count. Piles in a pattern may lie among others, so each
    is named, unless they are the ones that moves call by number.
    """
    is_in_rows = slot.group.is_in_rows
    is_named = not slot.nth or not (is_in_rows or isinstance(slot.place, int))
    # On each side of the middle. Beside a bare number, a name can use some of its neighbour's room.
    room = min(width - 6 if is_in_rows else width * 0.6, middle)
    fitted = min(size, room / (HALF_LETTER * len(slot.title)))
    if is_named and fitted >= SMALLEST_NAME:
        return Label(slot.title.capitalize(), middle, y, fitted, spoken="")
    end = middle + width / 2
    if is_named and is_leftmost and end > 2 * HALF_LETTER * size * len(slot.title):
        return Label(slot.title.capitalize(), end, y, size, align="right", spoken="")
    return Label(str(slot.nth + 1), middle, y, size, spoken="")


class PatienceLayout(Layout):
    state: Patience

    def __init__(self, state: Patience, viewport: Viewport) -> None:
        super().__init__(state, viewport)
        self._definition = definition = definition_of(state)
        self.packs = min(state.packs, 2)
        actions = [rule for rule, chosen in definition.actions.values() if not chosen]
        due = next((action for action in actions if Action(action.name) in self.legal), None)
        first = due or next(iter(actions), None)
        self.action, self.action_title = (first.name, first.title) if first else ("", "")
        self._taps = {action.name: definition.slots_of(action.sources) for action in actions}
        self._buttons = buttons(definition)
        self._choices = [choice for choice in definition.actions.values() if choice.slot]
        self._places = places(definition, viewport._replace(min_height=0, max_height=0))
        self._measure(viewport)
        rows: dict[float, list[Stack]] = {}
        for pile in piles_of(state):
            stack = self._stack(pile)
            rows.setdefault(self._places.grid[pile.slot][1], []).append(stack)
            self.add_row([stack])  # in the order declared, which is the order of overlapping
        self.rows = [[s.name for s in sorted(rows[y], key=lambda s: s.home)] for y in sorted(rows)]
        for name in definition.groups:
            self.areas[name] = around(
                self.packet(Spot(str(s.place), 0)) for s in definition.slots_of([name])
            )
        self._add_bar()

    def _measure(self, viewport: Viewport) -> None:
        """The table grows for its longest column, but on a phone the columns close up instead."""
        plan, sheet = self._places, self.sheet
        self.width, self.height = plan.width, plan.height
        if self.narrow:
            return
        ends = []
        for pile in piles_of(self.state):
            is_open = plan.fans[pile.slot] == (0, 1) and pile.slot not in plan.room
            reach = sum(self._shares(pile)) * sheet.index_h if is_open else 0
            ends.append(plan.homes[pile.slot][1] + (sheet.h + reach) * plan.scale)
        self.height = viewport.height(max(ends) + EDGE + plan.bar)

    def _shares(self, pile: PileOfCards) -> list[float]:
        """How much of each covered card shows, as a share of the fan's step."""
        shown = shown_in(self.state, pile)
        ten = TEN if self._places.fans[pile.slot][0] else 1
        return [
            BACK if at < pile.down and at not in shown else ten if card.rank == 10 else 1
            for at, card in enumerate(pile[:-1])
        ]

    def _fan(self, pile: PileOfCards) -> list[Point]:
        plan, shares = self._places, self._shares(pile)
        (x, y), (dx, dy) = plan.homes[pile.slot], plan.fans[pile.slot]
        to_edge = {
            (1, 0): self.width - x - self.sheet.w * plan.scale,
            (0, 1): self.height - plan.bar - y - self.sheet.h * plan.scale,
            (-1, 0): x,
            (0, -1): y,
        }
        room = max(plan.room.get(pile.slot, to_edge[dx, dy] - 8), 0)
        step = min(plan.steps[abs(dy)] * plan.scale, room / (sum(shares) or 1))
        along = (round(step * share) for share in accumulate(shares, initial=0.0))
        return [(x + dx * by, y + dy * by) for by in along]

    def _stack(self, pile: PileOfCards) -> Stack:
        slot, scale = pile.slot, self._places.scale
        (x, y), w, h = self._places.homes[slot], self.sheet.w * scale, self.sheet.h * scale
        if slot.group.crossways:
            x, y, w, h = round(x + (w - h) / 2), round(y + (h - w) / 2), h, w
        points = self._fan(pile) if slot.group.fan and pile else ()
        stack = Stack(str(slot.place), slot.title, (x, y), tuple(pile), points, pile.down, scale)
        stack.place, stack.foundation_name = slot.place, slot.place if slot.is_goal else None
        stack.fanned, stack.shown = bool(points), shown_in(self.state, pile)
        stack.moves_whole_onto, stack.lifts_one = self._definition.whole_to(slot), slot.gives_buried
        stack.taps = [Action(name) for name, slots in self._taps.items() if slot in slots]
        matches = self._definition.matches.items()
        stack.match_rules = frozenset(str(rule) for rule, slots in matches if slot in slots)
        if slot.group.crossways:
            stack.turns, stack.size, stack.remark = 1, (w, h), "crossways"
        elif self.narrow and min(self._places.fans[slot]) < 0:
            stack.turns = 2  # a slim card has only one index, which must not be covered
        if self._places.fans[slot] == (0, -1):
            y += round(h) + 19  # its label goes below it
        size = 14 if self.narrow else 13
        is_counted = slot.group.counted or (slot.group.is_stock and slot.group.is_single)
        if slot in self._definition.overlapping:
            stack.slot = "slot" if takes_cards(self._definition, slot) else ""
        elif slot.group.is_single:
            words = slot.title.capitalize() + (f": {len(pile)}" if is_counted else "")
            words = str(len(pile)) if self.narrow and is_counted else words
            middle = min(max(x + w / 2, 3.8 * len(words)), self.width - 3.8 * len(words))
            self.captions.append(Label(words, middle, y - 10, size, CREAM, spoken=""))
        elif is_counted and len(pile) > 1:
            number = f"{slot.place}  " if isinstance(slot.place, int) and not self.narrow else ""
            words = f"{number}×{len(pile)}"
            self.counts.append(Label(words, x + w / 2, y - 8, size - 1, GOLD, spoken=""))
        else:
            homes = self._places.homes.values()
            is_leftmost = not any(across < x and abs(down - y) < h for across, down in homes)
            self.under.append(_label(slot, x + w / 2, y - 8, w, size - 1, is_leftmost))
        if not pile and self.legal.intersection(stack.taps):
            stack.slot = "slot-again"
        # Where such an action is not legal, a click must still pick up the pile's card.
        choices = (choice.move for choice in self._choices if choice.slot is slot)
        stack.taps += [move for move in choices if not pile or move in self.legal]
        stack.takes_cards = bool(self._choices) and takes_cards(self._definition, slot)
        return stack

    def showing(self, spot: Spot) -> Rect:
        """In rows that overlap, the card of a later row cuts this one short."""
        rect, stacks = super().showing(spot), [*self.stacks.values()]
        later = stacks[[*self.stacks].index(spot.stack) + 1 :] if not self.spread_stack else []
        gaps = (s.home[1] - rect.y for s in later if s.cards and s.home[0] == rect.x)
        return rect._replace(h=min([rect.h, *(gap for gap in gaps if gap > 0)]))

    def _add_bar(self) -> None:
        state, y, x = self.state, self.height - BAR + 6, self.width - 12.0
        named = counts_of(state).items()
        if line := " · ".join(f"{name.replace('_', ' ')}: {value}" for name, value in named):
            align = "right" if self.left_handed else "left"
            self.captions.append(
                Label(line.capitalize(), self.handed(16), y + 17, 15, CREAM, align)
            )
        row = []
        for action in reversed(self._buttons):
            width, due = 9 * len(action.title) + 28, Action(action.name) in self.legal
            x -= width + 8
            rect = Rect(self.handed(x, width), y, width, 34)
            self.captions += [
                Button(rect, GOLD if due else SHADE, radius=17),
                Label(action.title, *rect.centre, 15, INK if due else CREAM, bold=True, spoken=""),
            ]
            options = {"slot": "", "size": (width, 34), "taps": [Action(action.name)]}
            row.append(button(f"!{action.name}", action.title, rect[:2], **options))
        if row:
            self.add_row(row)

    def deal_order(self) -> list[Spot]:
        heights, order = Counter(slot for slot, _ in self._definition.named), []
        for slot in (slot for slot in self._definition.order if not slot.group.is_stock):
            if heights[slot] < len(piles_of(self.state)[slot.index]):  # a rule may have moved it
                order.append(Spot(str(slot.place), heights[slot]))
            heights[slot] += 1
        return order

    def lift(self, spot: Spot) -> None:
        self.state.lift(spot.stack, self.stacks[spot.stack].count_from(spot.at))

    def prompt(self) -> str:
        definition, parts = self._definition, [self.how_to_move()]
        for name, slots in list(self._taps.items())[:1]:
            if slots:
                parts.append(
                    f"Press the {slots[0].title} to {definition.actions[name].title.lower()}."
                )
        parts += [
            f"To {c.title.lower()}, press it." for c in self._choices if c.move in self.legal
        ][:1]
        return (
            " ".join(parts).strip() or f"{self.state.title} has no rules yet, so nothing can move."
        )

    def how_to_move(self) -> str:
        definition = self._definition
        parts = ["Choose a card, then where it should go."] if definition.routes else []
        if definition.matches:
            parts.append("Choose two cards that go together.")
        return " ".join(parts)
