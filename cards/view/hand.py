"""Clicks and keys become moves. The card in hand and the cursor are no part of the game."""

from __future__ import annotations

from cards.core.card import SUIT_NAMES
from cards.core.errors import IllegalMove
from cards.core.move import Action, Move
from cards.view.layout import Layout, Spot

NEAR_MISS = 0.4  # of a card's width


class Hand:
    """Each method gives the move that the player means, if any, or raises IllegalMove."""

    def __init__(self, layout: Layout) -> None:
        self.cursor: Spot | None = None
        self.sit_at(layout)

    def sit_at(self, layout: Layout) -> None:
        """Face a new position, empty-handed."""
        self.layout = layout
        self.held: Spot | None = None
        self.torn = False  # a double-click could mean several moves
        self._last: Spot | None = None
        self._pressed: tuple[Spot | None, bool] | None = None  # may yet be a click, or a drag
        if self.cursor:
            stack = layout.stacks.get(self.cursor.stack)
            self.cursor = stack.top if stack else None

    def drop(self) -> None:
        self.held, self.torn = None, False

    def click(self, spot: Spot | None, double: bool = False) -> Move | None:
        layout, held, last = self.layout, self.held, self._last
        self.drop()
        self._last = spot  # a move forgets it, so a quick next click is not taken for a double
        if spot is None:
            return None
        if double and spot == last and layout.stacks[spot.stack].cards and not layout.tap(spot):
            return self.shortcut(spot)
        if spot == held:
            return None
        if held and held.stack != spot.stack and (move := layout.carry(held, spot)):
            self._check_landing(move, held, spot)
            return move
        if move := layout.tap(spot):
            repeated = double and isinstance(move, Action) and not layout.action_is_free
            return None if repeated else move
        layout.lift(spot)
        self.held = spot
        return None

    def _check_landing(self, move: Move, held: Spot, spot: Spot) -> None:
        """A move names a whole column, or all foundations. The player meant the place clicked."""
        stack, card = self.layout.stacks[spot.stack], self.layout.card(held)
        if stack.suit and stack.suit != card.suit:
            cause = f"that foundation is for {SUIT_NAMES[stack.suit]}"
            raise IllegalMove("foundations", f"{card.label} cannot go there: {cause}")
        if stack.hidden <= spot.at < stack.top.at:
            try:
                self.layout.state.step(move)
            except IllegalMove as error:
                covered = stack.cards[spot.at].label
                raise IllegalMove(error.rule, f"{covered} is covered. {error}") from None

    def press(self, spot: Spot | None, double: bool = False) -> Move | None:
        """The button goes down. An empty hand acts at once; a full one waits to see a drag."""
        self._pressed = (spot, double) if self.held else None
        return None if self._pressed else self.click(spot, double)

    @property
    def is_waiting(self) -> bool:
        return self._pressed is not None

    def release(self) -> Move | None:
        """The button comes up where it went down."""
        pressed, self._pressed = self._pressed, None
        return self.click(*pressed) if pressed else None

    def drag(self) -> None:
        """The pointer moves off, so the card under it replaces the one in hand."""
        if self._pressed:
            (spot, _), self._pressed = self._pressed, None
            self.drop()
            if spot and not self.layout.tap(spot):
                self.click(spot)

    def let_go(self, x: float, y: float, dx: float, dy: float) -> Move | None:
        """A drag ends at (x, y), having carried the card by (dx, dy). A near miss counts."""
        held, layout = self.held, self.layout
        if not held:
            return None
        card = layout.stacks[held.stack].rect(held.at)
        middle = card.centre[0] + dx, card.centre[1] + dy

        def miss(spot: Spot) -> float:
            return min(layout.area(spot.stack).distance(*point) for point in ((x, y), middle))

        spot, places = layout.spot_at(x, y), layout.destinations(held)
        near = min(places, key=miss, default=None)
        aimed = spot and any(place.stack == spot.stack for place in places)
        reach = min(NEAR_MISS * card.w, miss(held))  # a card that has hardly left goes back
        if near and not aimed and miss(near) <= reach and (reach or not spot):
            spot = near
        if spot and spot.stack != held.stack and layout.carry(held, spot):
            return self.click(spot)
        self.drop()
        return None

    def shortcut(self, spot: Spot) -> Move | None:
        """Send a card home. If it could go two ways, hold it so that the player chooses."""
        self.drop()
        if self.layout.tap(spot):
            return None
        self.layout.lift(spot)
        moves = self.layout.shortcuts(spot)
        legal = [move for move in moves if move in self.layout.legal]
        if len(legal) > 1:
            self.held, self.torn = spot, True
            return None
        return next(iter(legal or moves), None)

    def destinations(self) -> list[Spot]:
        if not self.held:
            return []
        spots = self.layout.destinations(self.held)
        if self.torn:
            ways = self.layout.shortcuts(self.held)
            return [spot for spot in spots if self.layout.carry(self.held, spot) in ways]
        return spots

    def steer(self, across: int = 0, down: int = 0) -> Spot:
        """Move the cursor along a row, or through a pile's face-up cards and on to the next row."""
        layout, rows = self.layout, self.layout.rows
        if self.cursor is None:
            self.cursor = layout.stacks[layout.first_stack or rows[0][0]].top
            return self.cursor
        stack = layout.stacks[self.cursor.stack]
        y = next(y for y, row in enumerate(rows) if stack.name in row)
        at, carrying = self.cursor.at + down, self.held and self.held.stack != stack.name
        if across:
            name = rows[y][(rows[y].index(stack.name) + across) % len(rows[y])]
            self.cursor = layout.stacks[name].top
        elif down and stack.fanned and not carrying and stack.hidden <= at < len(stack.cards):
            self.cursor = Spot(stack.name, at)
        elif down:
            row = [layout.stacks[name] for name in rows[(y + down) % len(rows)]]
            self.cursor = min(row, key=lambda other: abs(other.home[0] - stack.home[0])).top
        return self.cursor

    def next_destination(self) -> None:
        """Jump the cursor round the places where the card in hand can go."""
        if spots := self.destinations():
            at = spots.index(self.cursor) + 1 if self.cursor in spots else 0
            self.cursor = spots[at % len(spots)]
