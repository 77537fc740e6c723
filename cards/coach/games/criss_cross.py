"""Criss Cross's search model and advice. Suits never matter, so a grid is 25 bytes of ranks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from heapq import heapify, heappop, heappush, heapreplace
from itertools import combinations, count
from typing import Any

from cards.coach.advice import Advice, Grading
from cards.coach.model import ADVANCE, BLANK, Cache, Choice, Model, vary_weights
from cards.coach.reasons import criss_cross as kinds
from cards.coach.reasons.criss_cross import placed
from cards.coach.reasons.general import (
    MAX_REASON_MOVES,
    Best,
    Forced,
    Mistake,
    Reason,
    Wins,
    WrongMove,
)
from cards.core.card import KING, Card
from cards.core.game import replay
from cards.core.move import Carry, Discard, Move, MoveSequence, PlacedCard, Reveal
from cards.core.words import listing
from cards.games.criss_cross import rules
from cards.games.criss_cross.rules import CELLS, CLOSE, REFILL, TRANSPOSE, CrissCross

GAP, VACATED, SLID = 14, 16, 32  # 0 is a cell past the end of its row; SLID is added to a rank
NAMES = {5 * y + x: cell for cell, (y, x) in CELLS.items()}
ROWS = tuple(slice(at, at + 5) for at in range(0, 25, 5))
COLUMNS = tuple(slice(x, 25, 5) for x in range(5))
DIAGONALS = (slice(0, 25, 6), slice(4, 21, 4))
_SETTLE = bytes(code % SLID for code in range(256))
_HOLES = bytes([0, GAP, VACATED])

WEIGHTS = {"card": 20, "pair": 20, "gap": 5, "phase": 20}

# The grid; the stock; the phase; whether a pair has gone this round.
Node = tuple[bytes, bytes, int, bool]
UNKNOWN_GRID: Node = (bytes(25), bytes([BLANK]), 1, False)  # after a refill of hidden cards


def _close_row(row: bytes) -> bytes:
    return row.translate(_SETTLE, _HOLES).ljust(5, b"\0")


def _matches(line: bytes) -> list[tuple[int, ...]]:
    """The places along a line that can be discarded together."""
    found: list[tuple[int, ...]] = []
    for rank in dict.fromkeys(line):
        if 0 < rank <= KING and line.count(rank) > 1:
            places = [at for at, held in enumerate(line) if held == rank]
            found += combinations(places, 4 if len(places) == 4 else 2)
    return found


def _pair_count(line: bytes) -> int:
    ranks = line.replace(b"\0", b"")
    return len(ranks) - len(set(ranks))


class CrissCrossModel(Model[Node]):
    """A choice is (what kind of move, its cells, the grid that it leaves)."""

    width = 2
    growth = 1.3
    hint_width = 32
    hint_nodes = 12_000
    exhaustive_share = 1.0

    def __init__(self, state: CrissCross, seed: int) -> None:
        self.weights = vary_weights(WEIGHTS, seed)
        self.closed_row = Cache(_close_row)
        self.matches = Cache(_matches)
        self.pair_count = Cache(_pair_count)
        self.order = sorted(NAMES) if state.refill == "rows" else list(NAMES)
        grid = bytearray(25)
        for y, row in enumerate(state.rows):
            for x, held in enumerate(row):
                hole = GAP if held == rules.GAP else VACATED
                slid = SLID * (NAMES[5 * y + x] in state.slid)
                grid[5 * y + x] = held.rank + slid if isinstance(held, Card) else hole
        stock = bytes(card.rank or BLANK for card in state.stock)
        self.has_unknown = BLANK in stock
        self.start = bytes(grid), stock, state.phase, bool(state.waste)

    def planners(self) -> list[CrissCrossModel]:
        """One planner clears as much as it can. The other ends the round with a fuller grid."""
        sparing = copy(self)
        sparing.weights, sparing.hint_width = self.weights | {"pair": 0}, 48
        return [self, sparing]

    def left(self, node: Node) -> int:
        return len(node[0].translate(None, _HOLES)) + len(node[1])

    def _close(self, grid: bytes) -> bytes:
        row = self.closed_row
        return (
            row[grid[:5]] + row[grid[5:10]] + row[grid[10:15]] + row[grid[15:20]] + row[grid[20:]]
        )

    def _cost(self, grid: bytes) -> int:
        """Judges a grid as it will be once it is closed up."""
        closed, count, weights = self._close(grid), self.pair_count, self.weights
        pairs = sum([count[closed[line]] for line in COLUMNS])
        for line in DIAGONALS:
            if 0 not in closed[line]:
                pairs += count[closed[line]]
        cost = weights["gap"] * (grid.count(GAP) + grid.count(VACATED))
        return cost - weights["card"] * closed.count(0) - weights["pair"] * pairs

    def _discards(self, grid: bytes) -> list[tuple[int, ...]]:
        lines = COLUMNS + tuple(line for line in DIAGONALS if 0 not in grid[line])
        return [
            tuple(line.start + line.step * at for at in places)
            for line in lines
            for places in self.matches[grid[line]]
        ]

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        grid, _, phase, paired = node
        options: list[tuple[Choice, ...]] = []
        for cells in () if VACATED in grid else self._discards(grid):
            after = bytearray(grid)
            for cell in cells:
                after[cell] = GAP
            options.append((Discard, cells, bytes(after)))
        gap = grid.find(GAP)
        if gap >= 0 or VACATED in grid:
            options.append((CLOSE, (), self._close(grid)))
        while gap >= 0:
            for cell in (gap - 5, gap + 5):
                if 0 <= cell < 25 and 0 < grid[cell] <= KING:
                    after = bytearray(grid)
                    after[cell], after[gap] = VACATED, grid[cell] + SLID
                    options.append((Carry, (cell, gap), bytes(after)))
            gap = grid.find(GAP, gap + 1)
        now = self._cost(grid)
        if not options and phase == 1 and paired:
            rows = (grid[row].rstrip(b"\0") for row in ROWS)
            turned = (row[1:] + row[:1] if len(row) < 5 else row for row in rows)
            options.append((TRANSPOSE, (), b"".join(row.ljust(5, b"\0") for row in turned)))
            now -= self.weights["phase"]
        return [(self._cost(option[2]) - now, option) for option in options]

    def advance(self, node: Node) -> int | None:
        grid, stock, phase, _ = node
        if phase == 1 or not stock or GAP in grid or VACATED in grid or self._discards(grid):
            return None
        if BLANK in stock:
            return 0
        after, rest, _, _ = self.play(node, ADVANCE)
        dealt = len(stock) - len(rest)
        return self._cost(after) - self._cost(grid) - self.weights["card"] * dealt

    def play(self, node: Node, choice: Choice) -> Node:
        grid, stock, phase, paired = node
        if choice is not ADVANCE:
            kind = choice[0]
            return choice[2], stock, 2 if kind is TRANSPOSE else phase, paired or kind is Discard
        if BLANK in stock:
            return UNKNOWN_GRID
        filled, empty = bytearray(grid), [cell for cell in self.order if not grid[cell]]
        for cell, rank in zip(empty, stock, strict=False):
            filled[cell] = rank
        return bytes(filled), stock[len(empty) :], 1, False

    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        if choice is ADVANCE:
            return [REFILL]
        kind, cells = choice[0], tuple(NAMES[cell] for cell in choice[1])
        if kind is Discard:
            return [Discard(cells)]
        return [Carry(cells[0], cells[1]) if kind is Carry else kind]


# What hints know of Criss Cross.

STOCK_TO_KEEP = (
    15  # cards to leave in the stock early on, so that the last round can open nearly full
)
SOON = 5  # a pair that is made within this many moves is the first reason proposed
_ACTIONS: dict[Move, tuple[str, str]] = {
    CLOSE: ("Close up", "closing up"),
    TRANSPOSE: ("Transpose", "transposing"),
    REFILL: ("Refill the grid", "refilling the grid"),
}


class CrissCrossAdvice(Advice):
    grading = Grading(beam_width=2, easy_wins=7, medium_wins=3)

    def next_stage(self, seen: CrissCross) -> MoveSequence:
        return (REFILL,) if REFILL in seen.legal_moves() else ()

    def best_ending(self, seen: CrissCross, nodes: Sequence[Node]) -> int:
        """Games are lost in the last round, most often when it opens with few cards."""
        kept = [len(seen.stock) - node[0].count(0) for node in nodes]  # in the stock, if above 0
        is_early, nearest = min(kept) > 3, min(kept, key=lambda size: abs(size - STOCK_TO_KEEP))
        eligible = [
            at for at, size in enumerate(kept) if (size == nearest if is_early else size <= 5)
        ]
        stocks = [bytes(card.rank for card in seen.sample(n).stock) for n in range(GUESSES)]
        model, known = CrissCrossModel(seen, 0), dict[Node, bool | None]()

        def trial(candidate: int, guess: int) -> tuple[float, int]:
            at, spent = eligible[candidate], 0
            node = model.play((nodes[at][0], stocks[guess], 2, True), ADVANCE)
            if is_early:  # it is enough that the next round opens with a pair
                return not model.choices(node), 1
            if node not in known:
                known[node], spent = _quick_search(model, node)
            doubt = 0.05 if kept[at] > 0 else 0.5  # with a refill to come, it is seldom lost
            return doubt if known[node] is None else not known[node], spent

        # A trial sees the cards that stay in the stock, and a player cannot, so penalise those.
        return eligible[_safest([0.01 * max(kept[at] - 1, 0) for at in eligible], trial)]

    def last_resort_move(self, seen: CrissCross) -> MoveSequence:
        """Any legal move: this game has no shuttles, so every move brings the end nearer."""
        return tuple(seen.legal_moves()[-1:])

    def shows_cards(self, before: CrissCross, move: Move, after: CrissCross) -> bool:
        return move == REFILL or isinstance(move, Reveal)

    def as_command(self, seen: CrissCross, move: Move) -> str:
        return self._words(seen, move)[0]

    def as_gerund(self, state: CrissCross, move: Move) -> str:
        return self._words(state, move)[1]

    def _words(self, state: CrissCross, move: Move) -> tuple[str, str]:
        cards = listing(state.report(move).moved)
        if isinstance(move, Discard):
            return f"Discard {cards}", f"discarding {cards}"
        if isinstance(move, Carry):
            return f"Slide {cards} to {move.target}", f"sliding {cards} to {move.target}"
        return _ACTIONS[move]

    def reasons(self, seen: CrissCross, plan: MoveSequence) -> Iterator[Reason]:
        first, near = plan[:1], plan[:MAX_REASON_MOVES]
        pairs = [
            (near[: at + 1], placed(seen, state.report(move).moved))
            for at, (state, move) in enumerate(zip(replay(seen, near), near, strict=False))
            if at and isinstance(move, Discard)
        ]
        yield Wins(seen, first)
        yield from (kinds.Pairs(seen, *pair) for pair in pairs if len(pair[0]) <= SOON)
        yield kinds.WouldPart(seen, first, placed(seen, seen.report(plan[0]).moved))
        yield from (kinds.KeepsPair(seen, *pair) for pair in pairs)
        yield from (kind(seen, first) for kind in (kinds.NoPair, kinds.OnlyPair, Forced))
        yield from (kinds.Pairs(seen, *pair) for pair in pairs if len(pair[0]) > SOON)
        yield from (kinds.NextPair(seen, *pair) for pair in pairs)
        yield kinds.ForTheRefill(seen, plan)
        yield Best(seen, plan)

    def mistakes(self, wrong: WrongMove) -> Iterator[Mistake]:
        state, after = wrong.state, wrong.state.step(wrong.move)
        for pair in state.pairs() if wrong.move == CLOSE and not state.slid else ():
            if (rest := wrong.find_rest((pair,), 0)) is not None:
                cards = placed(after, state.report(pair).moved)
                yield kinds.Parted(state, (pair, *rest), cards, wrong=wrong)
        yield from self._stranded(kinds.InOneRow, wrong)

    def weaker_mistakes(self, wrong: WrongMove) -> Iterator[Mistake]:
        yield kinds.NoMorePairs(wrong.state, wrong.good, wrong=wrong)
        yield from self._stranded(kinds.Stranded, wrong)
        state, good = wrong.state, wrong.good[: wrong.foreseen]
        after, states = state.step(wrong.move), replay(state, good)
        for at, move in enumerate(good):
            cards = placed(after, states[at].report(move).moved)
            if isinstance(move, Discard) and len(cards) == len(move.cells):
                if not at:
                    yield kinds.EndedPairing(state, wrong.good, cards, wrong=wrong)
                elif good[at - 1] == CLOSE and CLOSE not in good[: at - 1]:
                    yield kinds.Misaligned(state, wrong.good, cards, wrong=wrong)

    def _stranded(self, kind: type[Mistake], wrong: WrongMove) -> Iterator[Mistake]:
        after = wrong.state.step(wrong.move)
        for one, other in combinations(sorted(kinds.stranded_cards(after)), 2):
            if one.rank == other.rank:
                yield kind(wrong.state, wrong.good, placed(after, (one, other)), wrong=wrong)

    def same_move(self, state: CrissCross, move: Move, first: MoveSequence) -> Move | None:
        return kinds.same_cards(replay(state, first)[-1], state, move)

    def follow(
        self, state: CrissCross, cards: tuple[PlacedCard, ...], moves: MoveSequence
    ) -> tuple[PlacedCard, ...]:
        return placed(replay(state, moves)[-1], (each.card for each in cards))


# Choosing how to end a round, by trying each way against guesses at the stock.

GUESSES = 100
GUESS_NODES, ALL_NODES = (
    120,
    25_000,
)  # budgets for one guess, and for the whole choice (under a second)
PRIOR_TRIES = 10  # each candidate starts as if it had lost one guess in this many


def _safest(penalties: Sequence[float], trial: Callable[[int, int], tuple[float, int]]) -> int:
    """Return the index of the candidate that loses least often.

    `trial(candidate, guess)` returns a loss from 0 to 1, and the nodes that it spent. The next
    guess always goes to the candidate that looks best, so poor ones cost little.
    """
    queue = [(penalty + 1 / PRIOR_TRIES, at, 0, 0.0) for at, penalty in enumerate(penalties)]
    heapify(queue)
    spent = 0
    while spent < ALL_NODES and queue[0][2] < GUESSES:
        _, at, tries, lost = queue[0]
        loss, nodes = trial(at, tries)
        tries, lost, spent = tries + 1, lost + loss, spent + nodes
        heapreplace(queue, (penalties[at] + (lost + 1) / (tries + PRIOR_TRIES), at, tries, lost))
    # The prior is generous so that each candidate is tried. It counts for less in the choice.
    return min((penalties[at] + (lost + 1) / (tries + 4), at) for _, at, tries, lost in queue)[1]


def _quick_search(model: CrissCrossModel, start: Node) -> tuple[bool | None, int]:
    """Return whether a short search wins (None if it cannot tell), and the nodes that it took."""
    heap: list[tuple[int, int, Any, Choice]] = []
    score, node, seen, tie_breaks = 0, start, set[Node](), count(0, -1)
    while len(seen) < GUESS_NODES:
        seen.add(node)
        if not model.left(node):
            return True, len(seen)
        for change, choice in model.choices(node):
            heappush(heap, (score + change, next(tie_breaks), node, choice))
        if (step := model.advance(node)) is not None:
            heappush(heap, (score + step, next(tie_breaks), node, ADVANCE))
        while node in seen:
            if not heap:
                return False, len(seen)
            score, _, before, choice = heappop(heap)
            node = model.play(before, choice)
    return None, len(seen)
