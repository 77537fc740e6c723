"""Turning clicks, drags and keys into moves, for any game, from the facts on each `Stack`."""

from __future__ import annotations

from collections.abc import Iterable
from string import digits

from cards.core.card import SUIT_NAMES
from cards.core.errors import IllegalMove
from cards.core.move import Action, Carry, Discard, Move
from cards.table.view.layout import Layout, Spot, Stack


def tap(layout: Layout, spot: Spot) -> Move | None:
    """The move, legal or not, that one click here makes, as on the stock."""
    taps = layout.stacks[spot.stack].taps
    return next((move for move in taps if move in layout.legal), taps[0] if taps else None)


def move_between(layout: Layout, held: Spot, target: Spot) -> Move | None:
    """The move, legal or not, that a click on `target` means while `held` is picked up."""
    source, end = layout.stacks[held.stack], layout.stacks[target.stack]
    if source.place is None or end.place is None:
        return None
    size = source.count_from(0 if end.place in source.moves_whole_onto else held.at)
    move = Carry(source.place, end.foundation_name or end.place, size)
    if move in layout.legal:
        return move
    if move.count == 1 and end.cards and source.match_rules & end.match_rules:
        # Clicking any two cards of a larger set discards the whole set.
        sets = (each for each in _discards(layout, held) if end.name in each.cells)
        return next(sets, Discard((source.name, end.name)))
    return None if end.has_tap_move else move


def destinations(layout: Layout, held: Spot) -> dict[Spot, Move]:
    """Each spot where the held card can go, with its move.

    If one move would fit two foundations, only the first is listed.
    """
    found: dict[Spot, Move] = {}
    for stack in layout.stacks.values():
        move = move_between(layout, held, stack.top) if stack.name != held.stack else None
        if move in layout.legal and move and stack.wants in (None, layout.card(held)):
            is_repeat = isinstance(move, Carry) and move in found.values()
            found |= {} if is_repeat else {stack.top: move}
    return found


def choices(layout: Layout, spot: Spot) -> list[Move]:
    """A card's legal moves, counting foundations with the same top card as one."""
    found: dict[object, Move] = {move: move for move in _discards(layout, spot)}
    for end, move in destinations(layout, spot).items():
        stack = layout.stacks[end.stack]
        found.setdefault(stack.cards[-1:] if stack.foundation_name else move, move)
    return list(found.values())


def exit_moves(layout: Layout, spot: Spot) -> list[Move]:
    """The moves that take a card out of play: to a foundation, or as a discard.

    If none is legal, returns the most plausible illegal one, so that its refusal explains why.
    """
    card, foundations = layout.card(spot), [s for s in layout.stacks.values() if s.foundation_name]
    ends = {stack.foundation_name for stack in foundations}
    legal = [m for m in choices(layout, spot) if not isinstance(m, Carry) or m.target in ends]
    suited = [stack for stack in foundations if stack.suit in ("", card.suit)]
    suited.sort(key=lambda stack: abs(stack.wants.rank - card.rank) if stack.wants else 0)
    return legal or [
        move for stack in suited[:1] if (move := move_between(layout, spot, stack.top))
    ]


def obvious_moves(layout: Layout, spot: Spot) -> list[Move]:
    """A card's moves of the best kind that it has: out of play, onto a card, or into a space.

    Spaces of one kind count as one. No move from a foundation is obvious, and nor is moving a whole
    pile to another place of its kind.
    """
    source, legal = layout.stacks[spot.stack], choices(layout, spot)
    if source.foundation_name:
        return []
    if exits := [move for move in exit_moves(layout, spot) if move in legal]:
        return exits
    ends = [(layout.stacks[end.stack], move) for end, move in destinations(layout, spot).items()]
    if packings := [move for stack, move in ends if stack.cards]:
        return packings
    spaces = {_kind(stack): move for stack, move in reversed(ends)}
    return [move for kind, move in spaces.items() if spot.at or kind != _kind(source)]


def _kind(stack: Stack) -> str:
    """The name that "cell1" and "cell2" share. Where cards are paired, no two places are alike."""
    return stack.name if stack.match_rules else stack.name.rstrip(digits)


def clicks(layout: Layout, move: Move) -> list[Spot]:
    """The spots to click, in order, for a legal move. Empty if no click makes it."""
    stacks = [*layout.stacks.values()]
    if isinstance(move, Action):
        return [stack.top for stack in reversed(stacks) if tap(layout, stack.top) == move][:1]
    if isinstance(move, Discard):
        return [layout.stacks[cell].top for cell in move.cells[:2]]
    for held in sources(layout, [move]):
        for end, made in destinations(layout, held).items():
            if made == move:
                return [held, end]
    return []


def sources(layout: Layout, moves: Iterable[Move]) -> list[Spot]:
    """The spots that can be picked up for these moves. An action has none."""
    stacks = {stack.place: stack for stack in reversed(layout.stacks.values())}
    found: set[Spot] = set()
    for move in moves:
        if isinstance(move, Carry):
            stack = stacks[move.source]
            size = 1 if move.target in stack.moves_whole_onto else move.count
            found.add(Spot(stack.name, len(stack.cards) - size))
        elif isinstance(move, Discard):
            found.update(layout.stacks[cell].top for cell in move.cells)
    return sorted(found)


def _discards(layout: Layout, spot: Spot) -> list[Discard]:
    found = (move for move in layout.legal if isinstance(move, Discard))
    is_top = spot == layout.stacks[spot.stack].top
    return sorted((move for move in found if is_top and spot.stack in move.cells), key=str)


NEAR_MISS = 0.4  # a drop this close to a target counts, as a fraction of a card's width


class Hand:
    """The held card and the keyboard cursor, neither of which is part of the game's state.

    The input methods return the move that the player means, or None, and raise IllegalMove if a
    card cannot be picked up or put down there.
    """

    def __init__(self, layout: Layout) -> None:
        self.cursor: Spot | None = None
        self.set_layout(layout)

    def set_layout(self, layout: Layout) -> None:
        """Switch to a new position, and put back any held card."""
        self.layout = layout
        self.put_back()
        self._last: Spot | None = None
        self._pressed: tuple[Spot | None, bool, bool] | None = None  # a click that is waiting
        if self.cursor:
            stack = layout.stacks.get(self.cursor.stack)
            self.cursor = stack.top if stack else None

    def put_back(self) -> None:
        self.held: Spot | None = None
        self.is_dragging = False
        self.must_choose = False  # a double-click could mean several moves
        self.refusal = ""  # why the previously held card could not go on this one

    def click(self, spot: Spot | None, double: bool = False, one_tap: bool = False) -> Move | None:
        """Pick up, put down or tap at `spot`, which is None for the bare felt.

        With `one_tap`, a card that has an obvious move makes it, and is not picked up.
        """
        layout, held, last = self.layout, self.held, self._last
        self.put_back()
        self._last = spot  # a move resets this, so the click after a move is never a double-click
        if spot is None:
            return None
        tapped = tap(layout, spot)
        if double and spot == last and layout.stacks[spot.stack].cards and not tapped:
            self._pick_up(spot)
            return self._only(choices(layout, spot))
        if spot == held:
            return None
        if held and held.stack != spot.stack and (move := move_between(layout, held, spot)):
            if move in layout.legal or not self._should_pick_up_instead(held, spot, move):
                self._check_landing(move, held, spot)
                return move
        elif tapped:
            may_repeat = layout.action_is_repeatable and tapped in layout.legal
            return None if double and isinstance(tapped, Action) and not may_repeat else tapped
        self._pick_up(spot)
        return self._only(obvious_moves(layout, spot)) if one_tap else None

    def press(self, spot: Spot | None, double: bool = False, one_tap: bool = False) -> Move | None:
        """Handle a mouse press.

        It may be the start of a drag. So if a click could move a card, the click waits for
        `release`; otherwise it counts at once.
        """
        self._pressed = (spot, double, one_tap) if self.held or one_tap else None
        return None if self._pressed else self.click(spot, double)

    @property
    def is_waiting(self) -> bool:
        return self._pressed is not None

    def release(self) -> Move | None:
        """Handle a mouse release that ends no drag."""
        pressed, self._pressed = self._pressed, None
        return self.click(*pressed) if pressed else None

    def drag(self, spot: Spot | None) -> None:
        """Start dragging the card at `spot`, in place of any held card."""
        self._pressed = self._last = None
        self.put_back()
        if spot and self.layout.stacks[spot.stack].cards and not tap(self.layout, spot):
            self._pick_up(spot)
            self.is_dragging = True

    def drop_at(self, x: float, y: float, dx: float, dy: float) -> Move | None:
        """End a drag at (x, y), after moving the card by (dx, dy). A near miss counts."""
        held, layout = self.held, self.layout
        self.put_back()
        if not held:
            return None
        card = layout.stacks[held.stack].rect(held.at)
        middle = card.centre[0] + dx, card.centre[1] + dy

        def miss(spot: Spot) -> tuple[float, float]:
            pointer, centre = (layout.lane(spot.stack).distance(*at) for at in ((x, y), middle))
            return min(pointer, centre), pointer

        moves = destinations(layout, held)
        near = min(moves, key=miss, default=None)
        if near and miss(near)[0] <= NEAR_MISS * card.w and miss(near) < miss(held):
            return moves[near]
        lanes = (s.top for s in layout.stacks.values() if not layout.lane(s.name).distance(x, y))
        spot = layout.spot_at(x, y) or next(lanes, None)
        move = spot and spot.stack != held.stack and move_between(layout, held, spot)
        if spot and move:
            self._check_landing(move, held, spot)
        return move or None

    def send_out(self, spot: Spot) -> Move | None:
        """Move the card to a foundation, or discard it with its pair."""
        self.put_back()
        if tap(self.layout, spot):
            return None
        self._pick_up(spot)
        return self._only(exit_moves(self.layout, spot))

    def destinations(self) -> list[Spot]:
        return [*destinations(self.layout, self.held)] if self.held else []

    def _pick_up(self, spot: Spot) -> None:
        self.layout.lift(spot)
        self.held = spot

    def _only(self, moves: list[Move]) -> Move | None:
        """The move, if there is exactly one. With several, the player must choose."""
        self.must_choose = len(moves) > 1
        return moves[0] if len(moves) == 1 else None

    def _should_pick_up_instead(self, held: Spot, spot: Spot, refused: Move) -> bool:
        """Whether to pick up the clicked card instead, when the held one cannot go on it.

        If neither card can move, this also sets `refusal`.
        """
        layout = self.layout
        try:
            layout.lift(spot)
        except IllegalMove:
            return False
        if choices(layout, spot):
            return True
        if choices(layout, held):
            return False
        try:  # neither card can move, so explain why the first cannot go on the second
            self._check_landing(refused, held, spot)
            layout.state.step(refused)
        except IllegalMove as error:
            self.refusal = str(error)
        return True

    def _check_landing(self, move: Move, held: Spot, spot: Spot) -> None:
        """Raise IllegalMove with a reason that fits the exact spot that was clicked.

        A move names only a whole column or all the foundations, so the rules' own refusal cannot
        mention a covered card or a foundation of the wrong suit.
        """
        stack, card = self.layout.stacks[spot.stack], self.layout.card(held)
        if stack.suit and stack.suit != card.suit:
            cause = f"that foundation is for {SUIT_NAMES[stack.suit]}"
            raise IllegalMove("foundations", f"{card.label} cannot go there: {cause}")
        if stack.hidden <= spot.at < stack.top.at and move not in self.layout.legal:
            try:
                self.layout.state.step(move)
            except IllegalMove as error:
                covered = stack.cards[spot.at].label
                raise IllegalMove(error.rule, f"{covered} is covered. {error}") from None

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
        elif down and stack.fanned and not carrying and stack.first_face <= at < len(stack.cards):
            self.cursor = Spot(stack.name, at)
        elif down:
            row = [layout.stacks[name] for name in rows[(y + down) % len(rows)]]
            self.cursor = min(row, key=lambda other: abs(other.home[0] - stack.home[0])).top
        return self.cursor

    def next_destination(self) -> None:
        """Move the cursor to the next place where the held card can go."""
        if spots := self.destinations():
            at = spots.index(self.cursor) + 1 if self.cursor in spots else 0
            self.cursor = spots[at % len(spots)]
