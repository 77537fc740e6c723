"""Where a position's cards lie on the table, and what lies under a point."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from cards.core.card import Card, Cards
from cards.core.move import Action, Move, Place
from cards.core.state import State
from cards.table.view.scene import (
    BACKS,
    FULL,
    FULL_LARGE,
    SLIM,
    SLIM_LARGE,
    Rect,
    Shape,
    Sprite,
    SpriteSheet,
    around,
)

Point = tuple[float, float]
USUAL_HEIGHT = 520  # with its controls, a table this tall fits JupyterLab on a laptop
NARROW_WIDTH = 424  # ten slim cards
NARROW_HEIGHT = 380  # a row of slim cards, and short columns below it
FINGER = 20  # a strip of a card must be this deep for a finger to hit it


class Viewport(NamedTuple):
    """The space that a table is laid out for."""

    min_height: int = USUAL_HEIGHT  # in board units, which are CSS pixels at full size
    max_height: float = math.inf  # a taller table is scaled down to fit
    narrow: bool = False  # whether to use the layout for phones, whose size is fixed
    aspect: float = 0.68  # on a phone: the felt's width divided by its height
    is_full: bool = False  # on a phone: the felt fills the window, so it may not be cut short
    left_handed: bool = False
    large_indices: bool = False

    @property
    def sheet(self) -> SpriteSheet:
        if self.large_indices:
            return SLIM_LARGE if self.narrow else FULL_LARGE
        return SLIM if self.narrow else FULL

    def styled(self, appearance: Mapping[str, bool]) -> Viewport:
        """This viewport with the reader's preferences."""
        return self._replace(
            left_handed=appearance["left_handed"], large_indices=appearance["large_indices"]
        )

    def measured(self, room: Mapping[str, Any]) -> Viewport:
        """This viewport in the room that sizing.js reports."""
        if room["narrow"]:
            aspect = room["width"] / room["height"]
            return self._replace(narrow=True, aspect=aspect, is_full=room["full"])
        return self._replace(narrow=False, max_height=room["height"])

    def fit(self, width: int, height: int) -> tuple[int, int]:
        """On a phone: the smallest table that is at least this large and has the felt's shape.

        A layout passes a size that depends only on the rules, so its table never changes size.
        """
        return max(width, round(height * self.aspect)), max(height, round(width / self.aspect))

    def height(self, needed: float) -> int:
        """A height of at least `needed`, rounded up so that the table seldom changes size."""
        return self.min_height if needed <= self.min_height else math.ceil(needed / 40) * 40

    def width(self, usual: int, height: int) -> int:
        """The table's width.

        A table that will be scaled down is widened in proportion, so that its width on the page
        stays the same.
        """
        return round(usual * max(height / max(self.max_height, USUAL_HEIGHT), 1))


DESKTOP = Viewport()


class Spot(NamedTuple):
    """A card, by its stack's name and its index from the bottom. An empty stack has spot 0."""

    stack: str
    at: int


@dataclass
class Stack:
    """A place for cards: a column, a foundation, the stock, a cell."""

    name: str
    title: str  # as it is read aloud
    home: Point
    cards: Cards = ()
    points: Sequence[Point] = ()  # each card's top left corner; by default all at `home`
    hidden: int = 0  # how many, from the bottom, are face down
    scale: float = 1
    shown: frozenset[int] = frozenset()  # the indexes of any among those that lie face up
    turns: int = 0  # of each card, in quarters
    lifts_one: bool = False  # a covered card is drawn out alone
    slot: str = "slot"  # the picture when it is empty
    fanned: bool = False  # each face-up card is a spot of its own
    remark: str = ""  # read aloud after its title
    place: Place | None = None  # its name in a move, if cards can move to or from it
    foundation_name: Place | None = None  # for a foundation: its name as a move's target
    suit: str = ""  # for a foundation: its suit, if that is fixed
    wants: Card | None = None  # for foundations that share a name: the next card
    match_rules: frozenset[str] = frozenset()  # stacks that share one may be paired
    moves_whole_onto: frozenset[Place] = frozenset()  # targets that take the whole stack at once
    taps: Sequence[Move] = ()  # one click on it makes the first of these that is legal
    takes_cards: bool = False  # with a card in hand, a click means to put it here, despite `taps`
    is_button: bool = False  # it never holds cards
    sheet: SpriteSheet = FULL
    size: Point | None = None  # width and height, if they differ from a card's
    backs: int = 2  # colours of card back: 1 in a one-pack game

    def __post_init__(self) -> None:
        self.points = self.points or [self.home] * len(self.cards)

    @property
    def top(self) -> Spot:
        return Spot(self.name, max(len(self.cards) - 1, 0))

    @property
    def is_there(self) -> bool:
        """Whether anything is drawn here that can be clicked."""
        return bool(self.cards or self.slot or self.is_button)

    @property
    def has_tap_move(self) -> bool:
        """Whether a click here makes one of the game's actions even with a card in hand."""
        return not self.takes_cards and any(isinstance(move, Action) for move in self.taps)

    @property
    def first_face(self) -> int:
        """The index of the lowest card that is face up."""
        return min(self.shown, default=self.hidden)

    def count_from(self, at: int) -> int:
        """The number of cards from index `at` to the top; at least 1."""
        return max(len(self.cards) - at, 1)

    def rect(self, at: int) -> Rect:
        x, y = self.points[at] if self.cards else self.home
        w, h = self.size or (self.sheet.w * self.scale, self.sheet.h * self.scale)
        return Rect(x, y, w, h)

    def sprite(self, at: int) -> Sprite:
        card = self.cards[at]
        is_back = (at < self.hidden and at not in self.shown) or not card.rank
        face = BACKS[card.pack % self.backs] if is_back else str(card)
        is_upright = self.turns == 2 and at == len(self.cards) - 1  # all of a top card shows
        return Sprite(
            face, *self.points[at], self.scale, self.sheet, 0 if is_upright else self.turns
        )


def button(name: str, title: str, home: Point, **options: Any) -> Stack:
    """A stack that holds no cards and acts as a button on the felt."""
    return Stack(name, f"{title} button", home, is_button=True, **options)


def fan(home: Point, steps: Sequence[float]) -> list[Point]:
    """The points of a column of cards from `home` down. Each step is one card's visible height."""
    points, (x, y) = [], home
    for step in steps:
        points.append((x, round(y * 2) / 2))
        y += step
    return points


class Layout(ABC):
    """The geometry of one position.

    Each game's subclass places the stacks, and records on each `Stack` what moves call it.
    """

    width: int
    height: int
    action: str  # the notation of the game's current action, such as "deal"
    action_title: str
    packs = 2
    always_prompts = False  # repeat the prompt after each move, because it changes
    first_stack = ""  # where the cursor starts, if not at the top left
    rows_rotate = False
    banner_at = 0.56  # the win banner's position, as a fraction of the height
    action_is_repeatable = False  # a second action costs nothing, so a double-click may do two

    def __init__(self, state: State, viewport: Viewport) -> None:
        self.state, self.narrow, self.left_handed = state, viewport.narrow, viewport.left_handed
        self.sheet = viewport.sheet
        self.stacks: dict[str, Stack] = {}
        self.rows: list[list[str]] = []  # for the arrow keys
        self.areas: dict[str, Rect] = {}  # parts of the table that a lesson can point out
        self.notes: list[str] = []  # for screen readers: what is shown without cards or labels
        self.dragged_spots: list[Spot] = []  # cards that have been dragged from their places
        self.under: list[Shape] = []
        self.counts: list[Shape] = []  # pile sizes; hidden during the deal
        self.captions: list[Shape] = []  # labels about play; hidden during the deal
        self.spread_stack = ""  # the stack that is spread out over the others, if any
        self.backdrop: list[Shape] = []  # drawn between that stack and the others

    def add_row(self, stacks: Sequence[Stack]) -> None:
        """Add stacks that the left and right arrow keys move between."""
        for stack in stacks:
            self.stacks[stack.name], stack.backs, stack.sheet = stack, self.packs, self.sheet
        self.rows.append([stack.name for stack in sorted(stacks, key=lambda s: s.home[0])])

    def handed(self, x: float, width: float = 0) -> float:
        """Where something at `x` goes: for a left-handed player, on the other side of the table."""
        return self.width - x - width if self.left_handed else x

    @cached_property
    def legal(self) -> set[Move]:
        return set(self.state.legal_moves())

    def shapes(self, moving: Mapping[Spot, Sprite | None] | None = None) -> Iterator[Shape]:
        """Everything to draw, back to front.

        `moving` replaces the sprites of some cards, or hides those mapped to None.
        """
        moving = moving or {}
        yield from self.under
        yield from self.counts
        yield from self.captions
        for stack in self.stacks.values():
            if stack.name == self.spread_stack:
                yield from self.backdrop
            sprites = [
                moving.get(Spot(stack.name, at), stack.sprite(at)) if moving else stack.sprite(at)
                for at in range(len(stack.cards))
            ]
            if stack.slot and not (sprites and sprites[0]):
                yield Sprite(stack.slot, *stack.home, stack.scale, stack.sheet, stack.turns % 2)
            # When cards are at the same point, draw only the top one.
            yield from {(s.x, s.y): s for s in sprites if s}.values()

    def spot_at(self, x: float, y: float) -> Spot | None:
        """The spot at a point. On a phone, a finger that just misses a card still finds it."""
        hit = self._spot_touching(Rect(x, y, 0, 0))
        if self.narrow and not hit:
            return self._spot_touching(Rect(x, y, 0, 0).grown(FINGER / 2))
        return hit

    def _spot_touching(self, area: Rect) -> Spot | None:
        stacks = [self.stacks[self.spread_stack]] if self.spread_stack else self.stacks.values()
        for stack in reversed([*stacks]):  # a later one may lie over an earlier
            for at in range(stack.top.at, -1, -1) if stack.is_there else ():
                if stack.rect(at).touches(area):
                    return Spot(stack.name, at) if stack.fanned else stack.top
        return None

    def is_closed_up(self, spot: Spot) -> bool:
        """Whether this is a covered card of a pile that is too tight to read, or for a finger."""
        stack = self.stacks[spot.stack]
        if not self.narrow or not stack.fanned or max(spot.at, stack.first_face) >= stack.top.at:
            return False
        step = math.dist(*stack.points[-2:])
        return step < max(FINGER, self.sheet.index_h * stack.scale)

    def card(self, spot: Spot) -> Card:
        return self.stacks[spot.stack].cards[spot.at]

    def sprite(self, spot: Spot) -> Sprite:
        return self.stacks[spot.stack].sprite(spot.at)

    def showing(self, spot: Spot) -> Rect:
        """The part of a card that is not covered."""
        stack = self.stacks[spot.stack]
        rect = stack.rect(spot.at)
        if stack.fanned and spot.at < stack.top.at:
            x, y = stack.points[spot.at + 1]
            if x < rect.x:
                return rect._replace(x=x + rect.w, w=rect.x - x)
            if x > rect.x:
                return rect._replace(w=min(x - rect.x, rect.w))
            if y < rect.y:
                return rect._replace(y=y + rect.h, h=rect.y - y)
            return rect._replace(h=y - rect.y)
        return rect

    def packet(self, spot: Spot) -> Rect:
        """The rectangle round a card and all that lie on it."""
        stack = self.stacks[spot.stack]
        return around([stack.rect(spot.at), stack.rect(stack.top.at)])

    def packet_spots(self, spot: Spot) -> list[Spot]:
        """The cards that are picked up with this one."""
        stack = self.stacks[spot.stack]
        spots = [spot._replace(at=at) for at in range(spot.at, len(stack.cards))]
        return spots[:1] if stack.lifts_one else spots

    def picked_up(self, spot: Spot) -> Rect:
        """What can be seen of the cards that are picked up with this one."""
        return self.showing(spot) if len(self.packet_spots(spot)) == 1 else self.packet(spot)

    def area(self, name: str) -> Rect:
        """A named part of the table, or one whole stack."""
        return self.areas.get(name) or self.packet(Spot(name, 0))

    def lane(self, name: str) -> Rect:
        """Where a card may be dropped on a stack: for a column, all the felt below it too."""
        x, y, w, h = area = self.packet(Spot(name, 0))
        below = Rect(x, y + h, w, self.height - y - h)
        tops = (s.home[1] for s in self.stacks.values() if s.rect(0).touches(below.grown(-1)))
        is_column = self.stacks[name].fanned and w <= self.stacks[name].rect(0).w + 1
        return Rect(x, y, w, max(min(tops, default=self.height) - y, h)) if is_column else area

    def dragged(self, spot: Spot, dx: float, dy: float) -> Self:
        """A copy of this layout, with a card and all that lie on it moved by (dx, dy)."""
        moved, stack = copy(self), self.stacks[spot.stack]
        spot = spot._replace(at=0) if stack.moves_whole_onto else spot
        points, moved.dragged_spots = [*stack.points], self.packet_spots(spot)
        for _, at in moved.dragged_spots:
            points[at] = points[at][0] + dx, points[at][1] + dy
        moved.stacks = self.stacks | {spot.stack: replace(stack, points=points)}
        return moved

    def place(self, spot: Spot) -> str:
        """A spot's stack in words: "column 4", or "the waste"."""
        title = self.stacks[spot.stack].title
        return title if title[-1].isdigit() else f"the {title}"

    def shifted(self, move: Move) -> list[Spot]:
        """The cards that `move`, just made, sent to the other end of their pile or row."""
        return []

    def find(self, card: str) -> list[Spot]:
        """Where a card and its twin can be seen."""
        return [
            Spot(stack.name, at)
            for stack in self.stacks.values()
            for at in (*sorted(stack.shown), *range(stack.hidden, len(stack.cards)))
            if stack.cards[at] == card and (stack.fanned or at == stack.top.at)
        ]

    def while_dealing(self, dealt: int) -> Self:
        """Turn an opening layout into the table as it was after `dealt` cards."""
        pack, stock = self.deal_order()[dealt:], self.stacks.setdefault("stock", self.spare_pack())
        for spot in reversed(pack):
            stack = self.stacks[spot.stack]
            stock.cards += stack.cards[-1:]
            stack.cards = stack.cards[:-1]
        stock.points, stock.hidden = [stock.home] * len(stock.cards), len(stock.cards)
        self.counts, self.captions = [], []
        return self

    def spare_pack(self) -> Stack:
        """Where the pack lies during the deal, in a game that has no stock."""
        home = self.width - self.sheet.w - 30, self.height - self.sheet.h - 30
        return Stack("stock", "pack", home, slot="", sheet=self.sheet)

    @abstractmethod
    def deal_order(self) -> list[Spot]:
        """The spots of the opening layout, in the order that they are dealt."""

    @abstractmethod
    def lift(self, spot: Spot) -> None:
        """Raise IllegalMove if the card here cannot be picked up."""

    @abstractmethod
    def prompt(self) -> str:
        """A sentence that tells the player what to do next."""

    def how_to_move(self) -> str:
        """The prompt for an exercise: it suggests no particular move, which might be wrong."""
        return self.prompt()
