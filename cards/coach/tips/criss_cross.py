"""A player of Criss Cross who follows the tips in seeds/tips/criss-cross.toml, and no more."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from cards.coach.solver import solve
from cards.core.move import Carry, Discard, Move
from cards.games.criss_cross.rules import CLOSE, TRANSPOSE, CrissCross

ENDING = 10  # with this many cards left or fewer, the "ending" tip applies


def choose(seen: CrissCross, tips: Collection[str]) -> Move | None:
    legal = seen.legal_moves()
    if len(legal) < 2:
        return next(iter(legal), None)
    if "ending" in tips and not seen.stock and len(seen.grid) <= ENDING:
        known = seen.sample()  # only the discards are unseen, and they no longer matter
        for move in legal:
            if solve(known.step(move), nodes=2_000).verdict == "winnable":
                return move
    return max(_turns(seen, tips), key=lambda turn: _score(turn[1], tips))[0]


def _turns(state: CrissCross, tips: Collection[str]) -> Iterator[tuple[Move, CrissCross]]:
    """Each way to finish this turn: its first move, and the closed-up grid."""
    legal = state.legal_moves()
    pairs = [move for move in legal if isinstance(move, Discard)]
    if pairs and (not state.is_open or "pairs" in tips):
        moves: list[Move] = [*pairs[: 1 if "pairs" in tips else None]]
    else:
        moves = [
            CLOSE,
            *(m for m in legal if isinstance(m, Carry) and "slide" in tips and len(state.slid) < 2),
        ]
    for move in moves:
        after = state.step(move)
        ends = (end for _, end in _turns(after, tips)) if after.is_open else [after]
        yield from ((move, end) for end in ends)


def _score(grid: CrissCross, tips: Collection[str]) -> float:
    pairs = grid.pairs()
    if not pairs and "turn" in tips and TRANSPOSE in grid.legal_moves():
        return len(grid.step(TRANSPOSE).pairs()) / 10
    return len({grid.grid[pair.cells[0]].rank for pair in pairs})
