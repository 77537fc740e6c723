"""A Patience's table, from where its author put the piles."""

from __future__ import annotations

from collections import Counter, defaultdict

from cards.core.move import Action
from cards.more_games.patience.definition import PileOfCards, PileSlot
from cards.more_games.patience.rules import Patience, counts_of, definition_of, piles_of
from cards.table.view.layout import (
    NARROW_HEIGHT,
    NARROW_WIDTH,
    Layout,
    Spot,
    Stack,
    Viewport,
    button,
)
from cards.table.view.scene import CREAM, GOLD, INK, SHADE, Box, Label, Rect, around

EDGE, BAR = 22, 48  # the margin round the piles; the height of the strip for counts and buttons
ACROSS, DOWN = 1.16, 1.24  # the distance between grid positions, in card widths and heights
LOOSE, BACK = 26, 0.3  # the step between fanned cards; the fraction of it for face-down ones
INDEX_W = 0.46  # this share of a covered card's width shows its rank and suit
MAX_SPREAD = 5  # steps of a fan for which the table makes room


class PatienceLayout(Layout):
    state: Patience

    def __init__(self, state: Patience, viewport: Viewport) -> None:
        super().__init__(state, viewport)
        self._definition = definition = definition_of(state)
        self.packs = min(state.packs, 2)
        actions = list(definition.actions.values())
        due = next((action for action in actions if Action(action.name) in self.legal), None)
        first = due or next(iter(actions), None)
        self.action, self.action_title = (first.name, first.title) if first else ("", "")
        self._taps = {action.name: definition.slots_of(action.sources) for action in actions}
        self._buttons = [action for action in actions if not action.sources]
        self._across = {slot: slot.x for slot in definition.slots}  # each pile's grid column
        self._measure(viewport)
        rows: dict[float, list[Stack]] = {}
        for pile in piles_of(state):
            stack = self._stack(pile)
            rows.setdefault(pile.y, []).append(stack)
            self.add_row([stack])  # in the order declared, which is the order of overlapping
        self.rows = [[s.name for s in sorted(rows[y], key=lambda s: s.home)] for y in sorted(rows)]
        for name in definition.groups:
            self.areas[name] = around(
                self.packet(Spot(str(s.place), 0)) for s in definition.slots_of([name])
            )
        self._add_bar()

    def _measure(self, viewport: Viewport) -> None:
        """Choose the card size and the table's size.

        The card size depends only on the declaration, so it stays the same all game.
        """
        slots, w, h = self._definition.slots, self.sheet.w, self.sheet.h
        self._left, self._top = min(s.x for s in slots), min(s.y for s in slots)
        fanned = self._pitch_for_fans("right", w + 14, w * INDEX_W)
        reach = 0 if fanned else 2  # grid positions to reserve for a fan with no neighbour
        wide = max(s.x + reach * (s.group.fan == "right" and not self._neighbour(s)) for s in slots)
        wide += 1 - self._left
        if self.left_handed:
            self._mirror(wide, reach)
        deep = max(s.y for s in slots) - self._top
        self._pitch = (
            max(w * (1.05 if viewport.narrow else ACROSS), fanned),
            max(h * DOWN + 10 * viewport.narrow, self._pitch_for_fans("down", h + 26, LOOSE)),
        )
        self._step = w * INDEX_W if fanned else 40
        self._bar = BAR if self._buttons or self._definition.counts else 0
        self.width, self.height = (
            viewport.fit(NARROW_WIDTH, NARROW_HEIGHT) if self.narrow else (880, 518)
        )
        self._scale = min(
            (self.width - 4 - 40 * (not viewport.narrow)) / (wide * self._pitch[0]),
            1.45 if self.narrow else 1,
        )
        fans = [slot for slot in slots if slot.group.fan == "down" and not self._neighbour(slot)]
        tall = deep * self._pitch[1] + h + (5 * LOOSE if fans else 0)
        self._scale = min(self._scale, (self.height - 2 * EDGE - self._bar) / tall)
        self._x0 = (
            self.width - ((wide - 1) * self._pitch[0] + max(w, fanned - 14)) * self._scale
        ) / 2
        if self.narrow:  # the table cannot grow, so its columns close up
            return
        ends = [self._home(slot)[1] + h * self._scale for slot in slots]
        for slot in fans:
            steps = sum(self._fan_steps(piles_of(self.state)[slot.index])[:-1])
            ends.append(ends[slot.index] + steps * self.sheet.index_h * self._scale)
        self.height = viewport.height(max(ends) + EDGE + self._bar)

    def _mirror(self, wide: float, reach: int) -> None:
        """Move each pile to the other side, but keep a row of like piles in its order."""
        mirrored, rows = {}, defaultdict(list)
        for slot in self._definition.slots:
            room = 1.0  # a fan to the right takes its room with it
            if slot.group.fan == "right":
                neighbour = self._neighbour(slot)
                room = neighbour.x - slot.x if neighbour else 1 + reach
            mirrored[slot] = 2 * self._left + wide - slot.x - room
            if slot not in self._definition.overlapping:  # those must stay over what they cover
                rows[slot.group.name, slot.y].append(slot)
        for row in rows.values():
            places = sorted(mirrored[slot] for slot in row)
            mirrored |= zip(sorted(row, key=lambda slot: slot.x), places, strict=True)
        self._across = mirrored

    def _pitch_for_fans(self, fan: str, card: float, step: float) -> float:
        """The distance between grid positions at which the dealt fans do not overlap."""
        dealt, needs = Counter(self._definition.order), [0.0]
        for slot in (s for s in self._definition.slots if s.group.fan == fan and dealt[s] > 1):
            if neighbour := self._neighbour(slot):
                apart = neighbour.x - slot.x if fan == "right" else neighbour.y - slot.y
                grows = 2 * (fan == "right" and self._takes_cards(slot))
                needs.append(
                    (card + step * min(dealt[slot] - 1 + grows, MAX_SPREAD)) / max(apart, 1)
                )
        return max(needs)

    def _home(self, slot: PileSlot) -> tuple[float, float]:
        x = self._x0 + (self._across[slot] - self._left) * self._pitch[0] * self._scale
        return round(x), round(EDGE + (slot.y - self._top) * self._pitch[1] * self._scale)

    def _neighbour(self, slot: PileSlot) -> PileSlot | None:
        """The nearest pile in the direction in which this one fans, if there is one."""
        slots, across = self._definition.slots, self._across
        if slot.group.fan == "right":
            return min(
                (s for s in slots if across[s] > across[slot] and abs(s.y - slot.y) < 1),
                key=across.__getitem__,
                default=None,
            )
        return min(
            (s for s in slots if s.y > slot.y and abs(across[s] - across[slot]) < 1),
            key=lambda s: s.y,
            default=None,
        )

    @staticmethod
    def _fan_steps(pile: PileOfCards) -> list[float]:
        return [BACK] * pile.down + [1.0] * (len(pile) - pile.down)

    def _stack(self, pile: PileOfCards) -> Stack:
        slot, scale = pile.slot, self._scale
        (x, y), w, h = self._home(slot), self.sheet.w * scale, self.sheet.h * scale
        stack = Stack(str(slot.place), slot.title, (x, y), tuple(pile), (), pile.down, scale)
        stack.place, stack.foundation_name = slot.place, slot.place if slot.is_goal else None
        stack.moves_whole_onto = self._definition.whole_to(slot)
        stack.taps = [Action(name) for name, slots in self._taps.items() if slot in slots]
        matches = self._definition.matches.items()
        stack.match_rules = frozenset(str(rule) for rule, slots in matches if slot in slots)
        if slot.group.fan and pile:
            right, neighbour, shares = (
                slot.group.fan == "right",
                self._neighbour(slot),
                self._fan_steps(pile),
            )
            if right:
                available = (self._home(neighbour)[0] if neighbour else self.width) - x - w - 8
            else:
                available = (
                    (self._home(neighbour)[1] - 18 if neighbour else self.height - self._bar - 8)
                    - y
                    - h
                )
            step = min(
                (self._step if right else LOOSE) * scale,
                max(available, 0) / (sum(shares[:-1]) or 1),
            )
            along = [round(step * sum(shares[:at])) for at in range(len(pile))]
            stack.points = [(x + by, y) if right else (x, y + by) for by in along]
            stack.fanned = True
        size = 14 if self.narrow else 13
        is_counted = slot.group.counted or (slot.group.is_stock and slot.group.is_single)
        if slot in self._definition.overlapping:
            stack.slot = "slot" if self._takes_cards(slot) else ""
        elif slot.group.is_single:
            words = slot.title.capitalize() + (f": {len(pile)}" if is_counted else "")
            words = str(len(pile)) if self.narrow and is_counted else words
            middle = min(max(x + w / 2, 3.8 * len(words)), self.width - 3.8 * len(words))
            self.captions.append(Label(words, middle, y - 10, size, CREAM, spoken=""))
        elif is_counted and len(pile) > 1:
            number = f"{slot.place}  " if isinstance(slot.place, int) and not self.narrow else ""
            words = f"{number}×{len(pile)}"
            self.counts.append(Label(words, x + w / 2, y - 8, size - 1, GOLD, spoken=""))
        elif isinstance(slot.place, int):
            self.under.append(Label(str(slot.place), x + w / 2, y - 8, size - 1, spoken=""))
        elif not slot.nth:
            words = slot.group.name.replace("_", " ").capitalize()
            self.under.append(Label(words, x + 1, y - 10, size, CREAM, "left", spoken=""))
        if not pile and self.legal.intersection(stack.taps):
            stack.slot = "slot-again"
        return stack

    def _takes_cards(self, slot: PileSlot) -> bool:
        return any(slot in routes for routes in self._definition.routes.values())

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
                Box(rect, GOLD if due else SHADE, radius=17),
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
        return (
            " ".join(parts).strip() or f"{self.state.title} has no rules yet, so nothing can move."
        )

    def how_to_move(self) -> str:
        definition = self._definition
        parts = ["Choose a card, then where it should go."] if definition.routes else []
        if definition.matches:
            parts.append("Choose two cards that go together.")
        return " ".join(parts)
