"""Criss Cross: pairs from the columns and diagonals of a grid that keeps closing up."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any, Self

from cards.core.card import UNKNOWN, Card, Cards, hide
from cards.core.errors import IllegalMove, check_choice, check_options
from cards.core.move import Action, Carry, Discard, Move
from cards.core.shuffle import deal_number, packs, shuffled
from cards.core.state import State
from cards.core.words import listing

CLOSE, TRANSPOSE, REFILL = Action("close"), Action("transpose"), Action("refill")
GAP, VACATED = "--", ".."  # left by a discard; left by a slide
CELLS = {f"{x}{y + 1}": (y, "abcde".index(x)) for x in "abcde" for y in range(5)}  # row, column
COLUMNS = tuple(tuple(cell for cell in CELLS if cell[0] == x) for x in "abcde")
DIAGONALS = (("a1", "b2", "c3", "d4", "e5"), ("a5", "b4", "c3", "d2", "e1"))

# A row keeps the length it had when it was last closed up, which is all that the diagonals need.
Row = tuple[Card | str, ...]


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class CrissCross(State):
    """A position in Criss Cross. `CrissCross.deal(number)` gives an opening.

    Its one option is `refill`: the grid is refilled by "columns" (the default) or by "rows".

    Example:
        >>> state = cards.CrissCross.deal(7).step("a1+c3")
        >>> state.gaps, state.waste, state.is_open
        (['a1', 'c3'], ('QC', 'QD'), True)
    """

    rows: tuple[Row, ...]
    stock: Cards  # next card first
    waste: Cards = ()  # the active waste
    history: Cards = ()  # the discards of earlier rounds
    phase: int = 1
    slid: frozenset[str] = frozenset()  # cells whose cards have slid since the rows were closed
    round: int = 1
    refill: str = "columns"
    number: int | None = None

    name, title = "criss-cross", "Criss Cross"

    @classmethod
    def deal(cls, number: int = 1, /, **options: Any) -> CrissCross:
        """One pack: 25 cards go in the grid, a column at a time, and the rest are the stock."""
        check_options("Criss Cross", options, ["refill"])
        check_choice("refill", options.get("refill", "columns"), ("columns", "rows"))
        number = deal_number(number)
        cards = shuffled(packs(1), number)
        return cls(tuple(cards[y:25:5] for y in range(5)), cards[25:], number=number, **options)

    @property
    def options(self) -> dict[str, object]:
        return {} if self.refill == "columns" else {"refill": self.refill}

    @property
    def grid(self) -> dict[str, Card]:
        """The cards by cell, in the order of the deal."""
        rows = self.rows
        return {
            cell: card
            for cell, (y, x) in CELLS.items()
            if x < len(rows[y]) and isinstance(card := rows[y][x], Card)
        }

    @property
    def gaps(self) -> list[str]:
        """The cells that a card may slide into."""
        rows = enumerate(self.rows, 1)
        return [f"{'abcde'[x]}{y}" for y, row in rows for x, held in enumerate(row) if held == GAP]

    @property
    def is_open(self) -> bool:
        """True from a discard until the rows are closed up."""
        return bool(self.slid) or any(GAP in row for row in self.rows)

    @property
    def diagonals(self) -> list[tuple[str, ...]]:
        """The diagonals that count: those that had five cards when the rows were last closed."""
        sizes = [len(row) for row in self.rows]
        return [d for d in DIAGONALS if all(CELLS[c][1] < sizes[CELLS[c][0]] for c in d)]

    def all_cards(self) -> Iterator[Card]:
        return iter((*self.grid.values(), *self.stock, *self.waste, *self.history))

    def cards_out(self) -> Cards:
        return self.history + self.waste

    def visible(self) -> Self:
        return replace(self, stock=hide(self.stock), waste=hide(self.waste), number=None)

    def _with_cards(self, cards: Iterator[Card]) -> Self:
        """The wastes hold only pairs, so give them pairs, and leave the other cards in play."""
        spare, gone = list(cards), list[Card]()
        for rank in range(1, 14):  # a partner for any discard that is known
            if sum(card.rank == rank for card in self.cards_out()) % 2:
                gone += [card for card in spare if card.rank == rank][:1]
        for card in spare:
            alike = [other for other in spare if other.rank == card.rank and other not in gone]
            if card not in gone and len(alike) > 1:
                gone += alike[:2]
        gone = gone[: self.cards_out().count(UNKNOWN)]
        rest = [card for card in spare if card not in gone]
        Random("".join(spare)).shuffle(rest)  # removing the first pairs biased the order
        return State._with_cards(self, iter(rest + gone))

    def place_to_name(self) -> str | None:
        if not any(UNKNOWN in row for row in self.rows):
            return None
        return f"in {self._unknown_cell()}"

    def _unknown_cell(self) -> str:
        return next(cell for cell, card in self.grid.items() if card == UNKNOWN)

    def _reveal(self, card: Card) -> Self:
        return replace(self, rows=self._with({self._unknown_cell(): card}))

    def _key(self) -> Hashable:
        wastes = tuple(sorted(self.waste)), frozenset(self.history)
        return self.rows, self.stock, wastes, self.phase, self.slid, self.refill

    def _won(self) -> bool:
        return len(self.waste) + len(self.history) == 52

    def _with(self, changes: dict[str, Card | str]) -> tuple[Row, ...]:
        rows = [list(row) for row in self.rows]
        for cell, held in changes.items():
            y, x = CELLS[cell]
            rows[y][x] = held
        return tuple(map(tuple, rows))

    # The rules

    def pairs(self) -> list[Discard]:
        """The matches in the columns and in the diagonals that count."""
        grid, found = self.grid, list[Discard]()
        for line in (*COLUMNS, *self.diagonals):
            by_rank: dict[int, list[str]] = {}
            for cell in line:
                if cell in grid:
                    by_rank.setdefault(grid[cell].rank, []).append(cell)
            for cells in by_rank.values():
                if len(cells) > 1:
                    found += map(Discard, combinations(cells, 4 if len(cells) == 4 else 2))
        return found

    def _moves(self) -> list[Move]:
        if self._won():
            return []
        moves: list[Move] = [] if self.slid else [*self.pairs()]
        if self.is_open:
            grid = self.grid
            for gap in self.gaps:
                beside = (f"{gap[0]}{int(gap[1]) + step}" for step in (-1, 1))
                moves += [Carry(c, gap) for c in beside if c in grid and c not in self.slid]
            return [*moves, CLOSE]
        if moves:
            return moves
        if self.phase == 1:
            return [TRANSPOSE] if self.waste else []
        return [REFILL] if self.stock else []

    def _apply(self, move: Move) -> Self:
        if isinstance(move, Discard):
            return self._discard(move.cells)
        if isinstance(move, Carry) and move.count == 1:
            return self._slide(str(move.source), str(move.target))
        if move == CLOSE:
            if not self.is_open:
                raise IllegalMove("closing", "The rows are closed up already")
            rows = tuple(tuple(c for c in row if isinstance(c, Card)) for row in self.rows)
            return replace(self, rows=rows, slid=frozenset())
        if move not in (TRANSPOSE, REFILL):
            raise IllegalMove("pairs", f"{move} is not a move of Criss Cross")
        if self.is_open:
            raise IllegalMove("closing", f"Close up the rows before you {move}")
        if pairs := self.pairs():
            cards = listing(self.grid[cell] for cell in pairs[0].cells)
            raise IllegalMove("go-on", f"You cannot {move} while {cards} can be discarded")
        return self._transpose() if move == TRANSPOSE else self._refill()

    def _card(self, cell: str, rule: str) -> Card:
        if cell in CELLS:
            y, x = CELLS[cell]
            if x < len(self.rows[y]) and isinstance(card := self.rows[y][x], Card):
                return card
        raise IllegalMove(rule, f"There is no card in {cell}")

    def _discard(self, cells: tuple[str, ...]) -> Self:
        cards = tuple(self._card(cell, "pairs") for cell in cells)
        names = listing(cards)
        if self.slid:
            raise IllegalMove(
                "slides", f"{names} must wait: after a slide, close up the rows first"
            )
        if len(set(cells)) < max(len(cells), 2):
            raise IllegalMove("pairs", "A pair is two different cards")
        if len({card.rank for card in cards}) > 1:
            raise IllegalMove("pairs", f"{names} are not of one rank")
        line = next((line for line in COLUMNS + DIAGONALS if set(cells) <= set(line)), None)
        if line is None:
            if len(cells) > 2 and "c3" in cells and set(cells) <= {*DIAGONALS[0], *DIAGONALS[1]}:
                raise IllegalMove("centre", f"{names} cannot all go: the centre gives one pair")
            if len({cell[1] for cell in cells}) == 1:
                raise IllegalMove("pairs", f"{names} share only a row, and rows never pair")
            raise IllegalMove("pairs", f"{names} share neither a column nor a long diagonal")
        if line in DIAGONALS and line not in self.diagonals:
            cause = "which does not count: it was short of a card when the rows were closed"
            raise IllegalMove("diagonals", f"{names} lie on a diagonal {cause}")
        grid = self.grid
        alike = [grid[cell] for cell in line if cell in grid and grid[cell].rank == cards[0].rank]
        if len(alike) == 4 and len(cells) != 4:
            raise IllegalMove("pairs", f"{listing(alike)} are in one line, so all four go together")
        if len(cells) == 3:
            raise IllegalMove("pairs", f"Of {names}, pick two")
        rows = self._with(dict.fromkeys(cells, GAP))
        if len(grid) == len(cells) and not self.stock:
            rows = ((),) * 5  # won: nothing is left to close up
        return replace(self, rows=rows, waste=self.waste + cards)

    def _slide(self, source: str, target: str) -> Self:
        card = self._card(source, "slides")
        if source in self.slid:
            cause = "it has slid once already"
        elif target not in self.gaps:
            cause = "only a discard makes a gap, and there is none there"
        elif source[0] != target[0] or abs(int(source[1]) - int(target[1])) != 1:
            cause = "only the card directly above or below a gap can"
        else:
            rows = self._with({source: VACATED, target: card})
            return replace(self, rows=rows, slid=self.slid | {target})
        raise IllegalMove("slides", f"{card.label} cannot slide to {target}: {cause}")

    def _transpose(self) -> Self:
        if self.phase == 2:
            raise IllegalMove("transposition", "This round has had its transposition")
        if not self.waste:
            raise IllegalMove("transposition", "No pair has gone this round, so the game is lost")
        rows = tuple(row[1:] + row[:1] if len(row) < 5 else row for row in self.rows)
        return replace(self, rows=rows, phase=2)

    def _refill(self) -> Self:
        if self.phase == 1:
            raise IllegalMove("new-round", "The grid is refilled only at the end of phase 2")
        if not self.stock:
            raise IllegalMove("new-round", "The stock is empty, so there is no new round")
        empty = [(y, x) for y, x in CELLS.values() if x >= len(self.rows[y])]
        rows = list(self.rows)
        order = sorted(empty) if self.refill == "rows" else empty
        for (y, _), card in zip(order, self.stock, strict=False):
            rows[y] += (card,)
        return replace(
            self, rows=tuple(rows), stock=self.stock[len(empty) :], waste=(),
            history=self.history + self.waste, phase=1, round=self.round + 1,
        )  # fmt: skip
