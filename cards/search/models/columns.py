"""Every column game, driven by its recipe. docs/coach.md says why the pruning is sound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cards.core.card import KING
from cards.core.move import Carry, Move, Place
from cards.games.columns.machine import DEAL, REDEAL, Columns
from cards.search.models.base import (
    ADVANCE,
    BLANK,
    CARDS,
    RANK,
    Choice,
    Memo,
    Model,
    encode,
    vary,
    whim,
)

DOWN = 64  # added to the byte of a face-down card
UP, WASTE, RESERVE = -1, -2, -3  # the places that are not columns
RED = (False, True, True, False)
# A card fits on a parent when KIND[card] == TAKES[parent].
KIND = [2 * (code & RANK) + RED[code >> 4] if code in CARDS else -1 for code in range(128)]
TAKES = [(kind - 2) ^ 1 if 0 <= kind < 2 * BLANK else -2 for kind in KIND]

WEIGHTS = {"card": 20, "down": 100, "break": 30, "block": 15, "talon": 70, "spent": 10, "whim": 30}
# A deal that beats the first few beams needs other tastes more than it needs wider beams.
BOLD_FROM, BOLD = 8, WEIGHTS | {"block": 40, "whim": 100}

# Columns; the bytes of the cards that the foundations want; waste then stock; how many of those
# are in the waste; the pass; the reserve.
Node = tuple[tuple[bytes, ...], bytes, bytes, int, int, bytes]


def _cost(weights: dict[str, int], seed: int, column: bytes) -> int:
    if not column:
        return 0
    breaks = blocks = down = 0
    lowest, wanted = BLANK, KIND[column[0] % DOWN] if column[0] & RANK == KING else -2
    for code in column:
        down += code >= DOWN
        code %= DOWN
        breaks += KIND[code] != wanted
        wanted = TAKES[code]
        if code & RANK <= lowest:
            lowest = code & RANK
        else:
            blocks += 1
    cost = weights["card"] * len(column) + weights["down"] * down
    cost += weights["break"] * breaks + weights["block"] * blocks
    return cost + whim(column, seed, weights["whim"])


def _groups(groups: str, column: bytes) -> list[tuple[int, int]]:
    """Each group that can be picked up: the kind of its innermost card, and where that lies."""
    found: list[tuple[int, int]] = []
    for at in range(len(column) - 1, -1, -1):
        code = column[at]
        if code >= DOWN or code == BLANK:
            break
        if found and groups != "any" and (groups == "single" or TAKES[code] != found[-1][0]):
            break
        found.append((KIND[code], at))
    return found


def _cut(column: bytes, at: int) -> bytes:
    if at and column[at - 1] >= DOWN:
        return column[: at - 1] + bytes([column[at - 1] - DOWN])
    return column[:at]


class ColumnsModel(Model[Node]):
    """A choice is (source, where in it, target); for the waste, "where" is (count, pass, turns)."""

    growth = 1.04

    def __init__(self, state: Columns, fair: bool, seed: int) -> None:
        self.recipe = recipe = state.recipe
        self.fair, self.is_blind = fair, state.has_unknown
        self.effort = 120_000 // (recipe.packs * max(recipe.columns, 8))
        self.rows = recipe.stock == "row"
        self.weights = vary(WEIGHTS if seed < BOLD_FROM else BOLD, seed)
        self.cost = Memo(partial(_cost, self.weights, seed))
        self.groups = Memo(partial(_groups, recipe.groups))
        if recipe.groups != "any" or not state.stock:
            self.thoroughness = 1.0
        if self.is_blind:
            self.patience = 2
        columns = tuple(
            bytes(code + DOWN * (at < down) for at, code in enumerate(encode(column)))
            for column, down in zip(state.columns, state.face_down, strict=True)
        )
        wants = (16 * (at // recipe.packs) + top + 1 for at, top in enumerate(state.foundations))
        talon, reserve = encode(state.waste + state.stock), encode(state.reserve)
        passes = state.pass_number
        self.start = columns, bytes(sorted(wants)), talon, len(state.waste), passes, reserve

    def left(self, node: Node) -> int:
        return sum(map(len, node[0])) + len(node[2]) + len(node[5])

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        columns, wants, talon, turned, _, reserve = node
        cost, recipe = self.cost, self.recipe
        settled = not (self.rows and talon)  # no row is to come, so column order does not matter
        found: list[tuple[int, Choice]] = []
        takers: dict[int, list[int]] = {}
        spaces = []
        for source, column in enumerate(columns):
            if not column:
                spaces.append(source)
                continue
            top = column[-1]
            takers.setdefault(TAKES[top], []).append(source)
            if top in wants:
                at = len(column) - 1
                found.append((cost[_cut(column, at)] - cost[column], (source, at, UP)))
                if settled and self._is_safe(top, wants):
                    return found[-1:]
        if spaces:
            for kind in range(2 * KING if recipe.spaces == "king" else 2, 2 * KING + 2):
                takers.setdefault(kind, []).extend(spaces[:1] if settled else spaces)
        may_waive = recipe.waiving and turned == len(talon) and not reserve
        for source, column in enumerate(columns):
            for kind, at in self.groups[column]:
                if kind in takers or may_waive:
                    group, lifted = column[at:], cost[_cut(column, at)] - cost[column]
                    for target in takers.get(kind, ()):
                        onto = columns[target]
                        if target != source and (onto or at or not settled):
                            change = lifted + cost[onto + group] - cost[onto]
                            found.append((change, (source, at, target)))
                    if may_waive:
                        found.append((lifted + self._held(group), (source, at, RESERVE)))
        if recipe.stock == "waste" or reserve or recipe.back:
            for lifted, source, where, group in self._outside(node):
                if source != UP and len(group) == 1 and group[0] in wants:
                    found.append((lifted, (source, where, UP)))
                if source != RESERVE or not where:
                    for target in takers.get(KIND[group[0]], ()):
                        change = lifted + cost[columns[target] + group] - cost[columns[target]]
                        found.append((change, (source, where, target)))
        if recipe.waiving and recipe.stock == "waste" and not self.fair:
            # Waiving waits for an empty stock, so here a turn can matter with no card played.
            found += [(0, (WASTE, where, WASTE)) for where in self._turns(node) if where[2] == 1]
        return found

    def _is_safe(self, code: int, wants: bytes) -> bool:
        """True if no card still in play could ever need this one."""
        rank, suit = code & RANK, code >> 4
        spare = rank - 1 if self.recipe.back else 0  # for the other suit of this colour
        return all(want & RANK >= (spare if want >> 4 == 3 - suit else rank) for want in wants)

    def _held(self, reserve: bytes) -> int:
        return self.weights["card"] * len(reserve) + self.weights["break"] * bool(reserve)

    def _outside(self, node: Node) -> Iterator[tuple[int, int, Choice, bytes]]:
        """What can be picked up off the columns: change in score, source, where, and cards."""
        _, wants, talon, turned, passes, reserve = node
        if self.recipe.stock == "waste":
            spent = self.weights["spent"] if self.recipe.passes else 0
            for where in self._turns(node):
                if where[0]:
                    used = where[0] - turned + (where[1] - passes) * len(talon)
                    card = talon[where[0] - 1 : where[0]]
                    yield spent * used - self.weights["talon"], WASTE, where, card
                if self.fair:
                    break
        for at in sorted({0, len(reserve) - 1}) if reserve else ():
            yield self._held(reserve[:at]) - self._held(reserve), RESERVE, at, reserve[at:]
        if self.recipe.back and not self.fair:
            for want in dict.fromkeys(wants):
                if want & RANK > 1:
                    yield 0, UP, want - 1, bytes([want - 1])

    def _turns(self, node: Node) -> Iterator[tuple[int, int, int]]:
        """Each waste that turning alone can reach: its size, its pass, and the turns it takes."""
        size, turned, passes = len(node[2]), node[3], node[4]
        limit, draw, turns = self.recipe.passes, self.recipe.draw, 0
        seen = set()
        while (turned, passes) not in seen:
            seen.add((turned, passes))
            yield turned, passes, turns
            turns += 1
            if turned < size:
                turned = min(turned + draw, size)
            elif size and passes != limit:
                turned, passes = 0, passes + bool(limit)

    def advance(self, node: Node) -> int | None:
        if self.fair or not self.rows or not node[2]:
            return None  # turning a stock onto the waste is part of playing from there
        cost, dealt = self.cost, zip(node[0], node[2], strict=False)
        return sum(cost[column + bytes([code])] - cost[column] for column, code in dealt)

    def play(self, node: Node, choice: Choice) -> Node:
        before, wants, talon, turned, passes, reserve = node
        columns = list(before)
        if choice is ADVANCE:
            for at, code in enumerate(talon[: len(columns)]):
                columns[at] += bytes([code])
            return tuple(columns), wants, talon[len(columns) :], 0, passes, reserve
        source, at, target = choice
        if source >= 0:
            group, columns[source] = before[source][at:], _cut(before[source], at)
        elif source == RESERVE:
            group, reserve = reserve[at:], reserve[:at]
        elif source == UP:
            group, wants = bytes([at]), wants.replace(bytes([at + 1]), bytes([at]), 1)
        elif target == WASTE:
            return before, wants, talon, at[0], at[1], reserve
        else:
            turned, passes = at[0] - 1, at[1]
            group, talon = talon[turned : turned + 1], talon[:turned] + talon[turned + 1 :]
        if target >= 0:
            columns[target] += group
        elif target == RESERVE:
            reserve = group
        else:  # the last of equal twins, so that the bytes stay sorted
            twin = wants.rindex(group)
            wants = wants[:twin] + bytes([group[0] + 1]) + wants[twin + 1 :]
        return tuple(columns), wants, talon, turned, passes, reserve

    def spell(self, node: Node, choice: Choice) -> list[Move]:
        columns, _, talon, _, _, reserve = node
        if choice is ADVANCE:
            return [DEAL]
        source, at, target = choice
        place: Place = {UP: "F", RESERVE: "R"}.get(target) or target + 1
        if source >= 0:
            return [Carry(source + 1, place, len(columns[source]) - at)]
        if source == RESERVE:
            return [Carry("R", place, len(reserve) - at)]
        if source == UP:
            return [Carry(f"F{CARDS[at]}", place)]
        turns = [size for size, _, taken in self._turns(node) if taken < at[2]]
        moves: list[Move] = [DEAL if size < len(talon) else REDEAL for size in turns]
        return moves if target == WASTE else [*moves, Carry("W", place)]
