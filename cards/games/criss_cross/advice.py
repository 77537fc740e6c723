"""What hints know of Criss Cross."""

from __future__ import annotations

from collections.abc import Sequence

from cards.core.move import Carry, Discard, Move, Reveal
from cards.core.words import count, listing
from cards.games.criss_cross.rules import CLOSE, REFILL, CrissCross
from cards.search.advice import Advice, Line
from cards.search.detours import replay
from cards.search.reasons import when


class CrissCrossAdvice(Advice):
    grading = 2, 7, 3

    def next_stage(self, seen: CrissCross) -> Line:
        return (REFILL,) if REFILL in seen.legal_moves() else ()

    def shows_cards(self, before: CrissCross, move: Move, after: CrissCross) -> bool:
        return move == REFILL or isinstance(move, Reveal)

    def explain(self, seen: CrissCross, line: Sequence[Move]) -> str:
        move, after = line[0], seen.step(line[0])
        if move == REFILL:
            return (
                f"starts a new round with {count(len(seen.stock) - len(after.stock), 'new card')}"
            )
        if isinstance(move, Discard):
            clause = f"discards {listing(seen.grid[cell] for cell in move.cells)}"
            total = sum(len(then.cells) for then in line if isinstance(then, Discard))
            if total > len(move.cells):
                clause += f", on a line that clears {total} cards this round"
            return clause
        if isinstance(move, Carry):
            clause = (
                f"slides the {seen.grid[str(move.source)].label} into row {str(move.target)[1]}"
            )
        else:
            clause = "closes up the rows" if move == CLOSE else "opens phase 2"
        for ahead, then in enumerate(line):
            if isinstance(then, Discard):
                grid = replay(seen, line[:ahead])[-1].grid
                pair = listing(grid[cell] for cell in then.cells)
                return f"{clause}, and {pair} can go {when(ahead)}"
        return f"{clause}, on the way to a new round" if REFILL in line else clause


ADVICE = CrissCrossAdvice()
