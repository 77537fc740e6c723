"""Cisco's search model and advice. docs/coach.md says why the pruning is sound."""

from __future__ import annotations

from copy import copy
from functools import partial
from typing import Any

from cards.coach.advice import Grading, PileAdvice
from cards.coach.model import (
    ADVANCE,
    BLANK,
    CARDS,
    RANK,
    Cache,
    Choice,
    Model,
    encode,
    jitter,
    vary_weights,
)
from cards.core.card import KING, SUITS, Card
from cards.core.move import Carry, Move, MoveSequence
from cards.core.state import State
from cards.core.words import count
from cards.games.cisco.rules import DEAL, Rules, fits

DOWN = 64  # added to the byte of a face-down card
UP = -1  # the foundations, as a target
RED = (False, True, True, False)
# A card fits on a parent when KIND[card] == TAKES[parent].
KIND = [2 * (code & RANK) + RED[code >> 4] if code in CARDS else -1 for code in range(128)]
TAKES = [(kind - 2) ^ 1 if 0 <= kind < 2 * BLANK else -2 for kind in KIND]

# A position's score is a sum of costs, and a lower score is nearer to a win.
WEIGHTS = {
    "card": 20,  # each card in a column
    "down": 100,  # each face-down card
    "break": 30,  # each card that does not fit on the one under it
    "block": 15,  # each card that lies somewhere above a lower one
    "waste card": 70,  # cousins only: a reward for playing a card from the waste
    "stock turned": 10,  # cousins with limited passes: each card turned to reach that one
    "jitter": 30,  # the most random noise that is added to a column
}
# A deal that beats the first few beams needs different weights more than it needs wider beams.
FIRST_LATE_BEAM, LATE_WEIGHTS = 8, WEIGHTS | {"block": 40, "jitter": 100}
# Weights for hints, which cannot see the hidden cards. The tallest heaps of those matter most.
HINT_WEIGHTS = {
    "card": 30,
    "down": 195,
    "downs²": 9,  # times the square of the number of face-down cards in a column
    "break": 60,
    "block": 10,
    "parent": 12,  # each break above a card that it could have been packed on
    "low": 5,  # each Ace, 2 or 3 that is face up under a break
}

# (columns, the card that each foundation needs next, stock, anything that a cousin adds)
Node = tuple[tuple[bytes, ...], bytes, bytes, Any]
TargetsByKind = dict[int, list[int]]  # for each kind of card, the columns that it can go to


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
    return cost + jitter(column, seed, weights["jitter"])


def _hint_cost(column: bytes) -> int:
    down = sum(code >= DOWN for code in column)
    cost = (
        HINT_WEIGHTS["card"] * len(column)
        + (HINT_WEIGHTS["down"] + HINT_WEIGHTS["downs²"] * down) * down
    )
    wanted = KIND[column[0]] if column and column[0] & RANK == KING and not down else -2
    lowest, lows, parents = BLANK, 0, set[int]()
    for code in column[down:]:
        rank = code & RANK
        if KIND[code] != wanted:  # worse if it buries low cards, or a parent of its own
            cost += (
                HINT_WEIGHTS["break"]
                + HINT_WEIGHTS["low"] * lows
                + HINT_WEIGHTS["parent"] * (KIND[code] in parents)
            )
        if rank > lowest:
            cost += HINT_WEIGHTS["block"]
        lowest, lows = min(lowest, rank), lows + (rank <= 3)
        parents.add(wanted := TAKES[code])
    return cost


def packets(column: bytes) -> list[tuple[int, int]]:
    """The (kind of innermost card, its index) of each packet that can be picked up."""
    found: list[tuple[int, int]] = []
    for at in range(len(column) - 1, -1, -1):
        code = column[at]
        if code >= DOWN or code == BLANK:
            break
        found.append((KIND[code], at))
    return found


def cut(column: bytes, at: int) -> bytes:
    """The column without its cards from index `at` on, and with its new top card face up."""
    if at and column[at - 1] >= DOWN:
        return column[: at - 1] + bytes([column[at - 1] - DOWN])
    return column[:at]


class CiscoModel(Model[Node]):
    """A choice is (source column, index of the packet in it, target)."""

    growth = 1.04
    rows, comes_back = True, False  # the stock is dealt in rows; cards may leave the foundations
    fillers = range(2 * KING, 2 * KING + 2)  # the kinds of card that fill a space

    def __init__(self, state: Rules, fair: bool, seed: int) -> None:
        self.fair, self.has_unknown = fair, state.has_unknown
        self.hint_nodes = 120_000 // (state.packs * max(len(state.columns), 8))
        self.weights = vary_weights(WEIGHTS if seed < FIRST_LATE_BEAM else LATE_WEIGHTS, seed)
        self.cost = Cache(partial(_cost, self.weights, seed))
        self.packets = Cache(packets)
        if not state.stock:
            self.exhaustive_share = 1.0
        if self.has_unknown:
            self.max_stall, self.hint_width = 4, 14
        columns = tuple(
            bytes(code + DOWN * (at < down) for at, code in enumerate(encode(column)))
            for column, down in zip(state.columns, state.face_down, strict=True)
        )
        wants = (16 * (at // state.packs) + top + 1 for at, top in enumerate(state.foundations))
        self.start = columns, bytes(sorted(wants)), encode(state.stock), None

    def planners(self) -> list[CiscoModel]:
        if not self.rows:
            return [self]
        planner = copy(self)
        planner.weights, planner.cost = self.weights | HINT_WEIGHTS, Cache(_hint_cost)
        return [planner]

    def left(self, node: Node) -> int:
        return sum(map(len, node[0])) + len(node[2])

    def is_progress(self, node: Node) -> bool:
        columns, _, stock, _ = node
        turns_up = any(column[-1] == BLANK for column in columns if column)
        return turns_up or stock != self.start[2] or super().is_progress(node)

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        columns, wants, stock, extra = node
        cost = self.cost
        # With no row to come, the order of the columns does not matter.
        is_unordered = not (self.rows and stock)
        found: list[tuple[int, Choice]] = []
        targets: TargetsByKind = {}
        spaces = []
        for source, column in enumerate(columns):
            if not column:
                spaces.append(source)
                continue
            top = column[-1]
            targets.setdefault(TAKES[top], []).append(source)
            if top in wants:
                at = len(column) - 1
                found.append((cost[cut(column, at)] - cost[column], (source, at, UP)))
                if is_unordered and self._is_safe(top, wants):
                    return found[-1:]
        for kind in self.fillers if spaces else ():
            targets.setdefault(kind, []).extend(spaces[:1] if is_unordered else spaces)
        for source, column in enumerate(columns):
            for kind, at in self.packets[column]:
                if kind in targets:
                    packet, lifted = column[at:], cost[cut(column, at)] - cost[column]
                    for target in targets[kind]:
                        onto = columns[target]
                        if target != source and (onto or at or not is_unordered):
                            change = lifted + cost[onto + packet] - cost[onto]
                            found.append((change, (source, at, target)))
        return found + self.more_choices(node, targets) if extra else found

    def more_choices(self, node: Node, targets: TargetsByKind) -> list[tuple[int, Choice]]:
        """Hook for a cousin's moves that use the waste or the reserve, or leave a foundation."""
        return []

    def _is_safe(self, code: int, wants: bytes) -> bool:
        """True if no card still in play could ever need this one."""
        rank, suit = code & RANK, code >> 4
        spare = rank - 1 if self.comes_back else 0  # for the other suit of this colour
        return all(want & RANK >= (spare if want >> 4 == 3 - suit else rank) for want in wants)

    def advance(self, node: Node) -> int | None:
        if self.fair or not self.rows or not node[2]:
            return None
        cost, dealt = self.cost, zip(node[0], node[2], strict=False)
        return sum(cost[column + bytes([code])] - cost[column] for column, code in dealt)

    def play(self, node: Node, choice: Choice) -> Node:
        before, wants, stock, extra = node
        columns = list(before)
        if choice is ADVANCE:
            for at, code in enumerate(stock[: len(columns)]):
                columns[at] += bytes([code])
            return tuple(columns), wants, stock[len(columns) :], extra
        source, at, target = choice
        columns[source] = cut(before[source], at)
        return self.put(columns, wants, before[source][at:], target, stock, extra)

    @staticmethod
    def put(
        columns: list[bytes], wants: bytes, packet: bytes, target: int, stock: bytes, extra: Any
    ) -> Node:
        if target == UP:  # the last of equal twins, so that the bytes stay sorted
            twin = wants.rindex(packet)
            wants = wants[:twin] + bytes([packet[0] + 1]) + wants[twin + 1 :]
        else:
            columns[target] += packet
        return tuple(columns), wants, stock, extra

    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        if choice is ADVANCE:
            return [DEAL]
        source, at, target = choice
        return [Carry(source + 1, "F" if target == UP else target + 1, len(node[0][source]) - at)]


# What hints know of Cisco.


class CiscoAdvice(PileAdvice):
    grading: Grading | None = Grading(beam_width=1, easy_wins=8, medium_wins=6)
    pile, plans_end_in_a_deal = "column", True
    fills_spaces = carries_packets = True

    def next_stage(self, seen: Rules) -> MoveSequence:
        return (DEAL,) if seen.stock else ()

    def shows_cards(self, before: Rules, move: Move, after: Rules) -> bool:
        return not isinstance(move, Carry) or before.face_down != after.face_down

    def position_to_search_if_stuck(self, state: Rules) -> State | None:
        return None if state.stock else state.visible()

    def goes_up(self, move: Move, state: Rules) -> bool:
        return isinstance(move, Carry) and move.target == "F"

    def is_safe(self, seen: Any, move: Carry) -> bool:
        recipe, card = seen.recipe, self.moved(seen, move)
        is_loose = recipe.groups == "any"  # a card takes along whatever lies on it
        if is_loose and recipe.stock == "row" and seen.stock:
            return False  # even an Ace may be needed, to carry away the cards that are dealt on it
        if move.source == "W" and recipe.draw > 1 and seen.pass_number != recipe.passes:
            return False  # the next pass would show other cards

        def needed(suit: str) -> int:
            """How high this suit's foundations must be."""
            if suit == card.suit:
                return card.rank - 1  # so that its twin can follow it
            if Card(f"A{suit}").red == card.red:
                return card.rank - 2 if recipe.back else 0
            return 0 if card.rank == 2 and not is_loose else card.rank - 1

        return all(min(seen.heights(suit)) >= needed(suit) for suit in SUITS)

    def moved(self, state: Rules, move: Carry) -> Card:
        return state.lift(move.source, move.count)[0]

    def fits(self, card: Card, parent: Card) -> bool:
        return fits(card, parent)

    def action(self, seen: Rules, move: Move) -> tuple[str, str]:
        left = len(seen.step(move).stock)
        more = f"Deal a round, leaving {count(left, 'card')} in the stock"
        return more if left else "Deal the last round", "dealing"
