"""Where a Patience's piles lie, and how large its cards are. Neither changes during a game."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import Definition, PileSlot
from cards.table.view.layout import FINGER, NARROW_HEIGHT, NARROW_WIDTH, Point, Viewport

EDGE, BAR = 22, 48  # the margin round the piles; the height of the strip for counts and buttons
ACROSS, DOWN = 1.16, 1.24  # the distance between grid positions, in card widths and heights
LOOSE = 26  # the step between cards that are fanned down or up
INDEX_W = 0.46  # this share of a covered card's width shows its rank and suit
MIN_SPREAD, OPEN_SPREAD, MAX_SPREAD = 2, 5, 7  # steps of a fan for which the table makes room
GROWTH = 7  # further steps that a phone's felt keeps for a column that takes cards
MIN_HEIGHT = 240  # of a phone's felt, so that it holds the banner for a win
MAX_ROWS, WORTH_REARRANGING = 3, 1.15  # the author's rows stay, unless others enlarge cards so much
DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1), None: (0, 0)}

Grid = Mapping[PileSlot, Point]  # each pile's place, in cards across and down


@dataclass(frozen=True)
class Places:
    width: int
    height: int
    bar: int
    scale: float
    steps: Point  # between the cards of a fan across the table, and of one down it
    grid: Grid
    homes: Mapping[PileSlot, tuple[int, int]]
    fans: Mapping[PileSlot, tuple[int, int]]  # each pile's direction
    room: Mapping[PileSlot, float]  # how far a fan may reach before it meets another pile


class _Extent(NamedTuple):
    """A pile along one axis: where its first card starts, and how far its fan reaches from that."""

    at: float
    before: float
    after: float


@lru_cache(maxsize=64)
def places(definition: Definition, viewport: Viewport) -> Places:
    """On a phone, fans are turned downwards and rows are rearranged, if the cards are larger so."""
    fans = {slot: DIRECTIONS[slot.group.fan] for slot in definition.slots}
    if viewport.left_handed and DIRECTIONS["left"] in fans.values():  # wings still point outwards
        fans = {slot: (-dx, dy) for slot, (dx, dy) in fans.items()}
    downwards = {slot: (0, 1) if dx else (0, dy) for slot, (dx, dy) in fans.items()}
    choices = [downwards, fans] if viewport.narrow and downwards != fans else [fans]

    def largest(grid: Grid) -> Places:
        plans = (_plan(definition, viewport, grid, each) for each in choices)
        return max(plans, key=lambda plan: plan.scale)

    plan = largest({slot: (slot.x, slot.y) for slot in definition.slots})
    others = map(largest, _rearranged(definition) if viewport.narrow else ())
    worthwhile = (other for other in others if other.scale >= plan.scale * WORTH_REARRANGING)
    plan = max(worthwhile, key=lambda other: other.scale, default=plan)
    for extra in (6, 4, 2) if plan.room else ():  # fans get any room that costs the cards nothing
        if (roomy := _plan(definition, viewport, plan.grid, plan.fans, extra)).scale == plan.scale:
            return roomy
    return plan


def _rearranged(definition: Definition) -> Iterator[Grid]:
    """The table with its lowest piles in each number of rows, centred under the others.

    Those piles must be interchangeable, since then no rule can depend on where they lie.
    """
    group = max(definition.slots, key=lambda slot: slot.y).group
    slots = definition.slots_of([group.name])
    others = {slot: (slot.x, slot.y) for slot in definition.slots if slot.group is not group}
    top, xs = slots[0].y, [x for x, _ in others.values()] or [0]
    is_clear = all(y <= top - 1 for _, y in others.values())
    if not (group.interchangeable and group.is_in_rows and is_clear):
        return
    for rows in range(1, MAX_ROWS + 1):
        across = math.ceil(len(slots) / rows)
        left = (min(xs) + max(xs) - across + 1) / 2
        yield others | {s: (left + s.nth % across, top + s.nth // across) for s in slots}


def buttons(definition: Definition) -> list[DeclaredRule]:
    """The actions that have no pile to click."""
    return [rule for rule, slot in definition.actions.values() if not rule.sources and not slot]


def takes_cards(definition: Definition, slot: PileSlot) -> bool:
    return any(slot in routes for routes in definition.routes.values())


def _plan(
    definition: Definition,
    viewport: Viewport,
    grid: Grid,
    fans: Mapping[PileSlot, tuple[int, int]],
    extra: int = 0,
) -> Places:
    """Each fan down or up the table gets room for `extra` more cards."""
    w, h, is_narrow = viewport.sheet.w, viewport.sheet.h, viewport.narrow
    pitch = w * (1.05 if is_narrow else ACROSS), h * DOWN + 10 * is_narrow
    steps = w * INDEX_W, max(viewport.sheet.index_h + 2, FINGER + 1 if is_narrow else LOOSE)
    columns = _columns(definition, grid, viewport.left_handed)
    points = {
        slot: [columns[slot] * pitch[0], grid[slot][1] * pitch[1]] for slot in definition.slots
    }
    dealt, spans = Counter(definition.order), []
    for axis, size in enumerate((w, h)):
        extents, other_size = {}, (h, w)[axis]
        for slot in definition.slots:
            group = definition.slots_of([slot.group.name]) if fans[slot][axis] else [slot]
            most = max(dealt[each] for each in group) + takes_cards(definition, slot)
            spread = min(max(most - 1, MIN_SPREAD), MAX_SPREAD)
            if not any(_neighbour(each, points, fans, (w, h)) for each in group):
                # A laptop's table grows downwards, so there a long column needs no room in advance.
                spread = max(spread, OPEN_SPREAD) if axis == 0 or is_narrow else OPEN_SPREAD
            reach = (spread + extra * axis) * steps[axis] * fans[slot][axis]
            overhang = (h - w) / 2 * (slot.group.crossways and axis == 0)
            extents[slot] = _Extent(points[slot][axis], max(-reach, overhang), max(reach, overhang))
        lines = {slot: point[1 - axis] for slot, point in points.items()}
        bands = _bands(lines, other_size) if axis == 0 else [definition.slots]
        for slot, at in _spaced(bands, extents, lines, pitch[axis], other_size).items():
            points[slot][axis] = at
        first = min(points[slot][axis] - extent.before for slot, extent in extents.items())
        last = max(points[slot][axis] + extent.after for slot, extent in extents.items()) + size
        spans.append((first, last - first))
    (left, wide), (top, tall) = spans

    width, height = viewport.fit(NARROW_WIDTH, NARROW_HEIGHT) if is_narrow else (880, 518)
    has_bar = definition.counts or buttons(definition)
    bar, sides = BAR if has_bar else 0, 8 if is_narrow else 2 * EDGE
    scale = min((width - sides) / wide, (height - 2 * EDGE - bar) / tall, 1.45 if is_narrow else 1)
    x0 = (width - wide * scale) / 2
    homes = {
        slot: (round(x0 + (x - left) * scale), round(EDGE + (y - top) * scale))
        for slot, (x, y) in points.items()
    }
    room = {}
    for slot in definition.slots:
        if other := _neighbour(slot, points, fans, (w, h)):
            axis = abs(fans[slot][1])
            gap = abs(homes[other][axis] - homes[slot][axis]) - (w, h)[axis] * scale
            is_facing = fans[other][axis] == -fans[slot][axis]
            room[slot] = (gap - (10, 18)[axis]) / (1 + is_facing)  # a label goes above each pile
    if is_narrow and not viewport.is_full:  # felt that no card can reach is left to the page
        is_growing = any(
            fans[slot] == (0, 1) and slot not in room and takes_cards(definition, slot)
            for slot in definition.slots
        )
        needed = (tall + GROWTH * steps[1] * is_growing) * scale + 2 * EDGE + bar
        height = min(height, max(math.ceil(needed), MIN_HEIGHT))
    return Places(width, height, bar, scale, steps, grid, homes, fans, room)


def _columns(definition: Definition, grid: Grid, left_handed: bool) -> dict[PileSlot, float]:
    """For a left hand, each pile goes to the other side, but a row of like piles stays in order."""
    if not left_handed:
        return {slot: x for slot, (x, _) in grid.items()}
    columns, rows = {slot: -x for slot, (x, _) in grid.items()}, defaultdict(list)
    for slot in definition.slots:
        if slot not in definition.overlapping:  # those must stay over what they cover
            rows[slot.group.name, grid[slot][1]].append(slot)
    for row in rows.values():
        mirrored = sorted(columns[slot] for slot in row)
        columns |= zip(sorted(row, key=grid.__getitem__), mirrored, strict=True)
    return columns


def _bands(tops: Mapping[PileSlot, float], height: float) -> list[list[PileSlot]]:
    """The piles in rows that have clear felt between them, and so can be spaced separately."""
    slots = sorted(tops, key=tops.__getitem__)
    bands = [slots[:1]]
    for above, slot in pairwise(slots):
        if tops[slot] - tops[above] >= height:
            bands.append([])
        bands[-1].append(slot)
    return bands


def _spaced(
    bands: list[list[PileSlot]],
    extents: Mapping[PileSlot, _Extent],
    lines: Mapping[PileSlot, float],
    pitch: float,
    breadth: float,
) -> dict[PileSlot, float]:
    """Move piles apart along one axis, only where a fan needs the room.

    A band that needs none is centred on the others.
    """
    spaced, plain, growth = dict[PileSlot, float](), list[PileSlot](), (0.0, 0.0)
    for band in bands:
        fanned = [slot for slot in band if extents[slot].before or extents[slot].after]
        needs = defaultdict(list)  # by place: each earlier one, and the extra room between
        for one, other in product(band, band) if fanned else ():
            (start, _, after), (end, before, _) = extents[one], extents[other]
            if end - start > 0.9 * pitch and abs(lines[one] - lines[other]) < breadth:
                needs[end].append((start, after + before + min(pitch - (end - start), 0)))
        shifts, shift = dict[float, float](), 0.0
        for at in sorted({extents[slot].at for slot in band}):
            shifts[at] = shift = max([shift, *(shifts[start] + need for start, need in needs[at])])
        spaced |= {slot: extents[slot].at + shifts[extents[slot].at] for slot in band}
        plain += [] if fanned else band
        if shift > growth[0]:
            growth = shift, max(extents[slot].after for slot in band)
    return spaced | {slot: spaced[slot] + sum(growth) / 2 for slot in plain}


def _neighbour(
    slot: PileSlot,
    points: Mapping[PileSlot, list[float]],
    fans: Mapping[PileSlot, tuple[int, int]],
    card: Point,
) -> PileSlot | None:
    """The nearest pile in the direction in which this one fans, if there is one."""
    if not any(fans[slot]):
        return None
    axis = abs(fans[slot][1])
    ahead = {
        other: (point[axis] - points[slot][axis]) * fans[slot][axis]
        for other, point in points.items()
        if abs(point[1 - axis] - points[slot][1 - axis]) < card[1 - axis]
    }
    return min((other for other in ahead if ahead[other] > 0), key=ahead.__getitem__, default=None)
