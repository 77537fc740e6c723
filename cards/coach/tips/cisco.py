"""A player of Cisco who follows the tips in seeds/tips/cisco.toml, and nothing else."""

from __future__ import annotations

from collections.abc import Collection

from cards.coach.breadth_first import breadth_first
from cards.core.card import KING
from cards.core.move import Carry, Move
from cards.games.cisco.rules import DEAL, Cisco, fits

CHAIN = 3  # the most moves in a chain


def choose(seen: Cisco, tips: Collection[str]) -> Move | None:
    moves = _carries(seen)
    if "king" not in tips:  # the first King that catches the eye
        kings = [m for m in moves if _is_king(seen, m) and len(seen.column(m.source)) > m.count]
        moves = [move for move in moves if move not in kings[1:]]

    def worth(move: Carry) -> tuple[int, ...]:
        low = (
            _buried(seen, move.source, move.count) - _buried(seen, move.target)
            if "low" in tips
            else 0
        )
        return _turns(seen, move), move.target == "F", seen.face_down[int(move.source) - 1], low

    if gains := [move for move in moves if _gains(seen, move)]:
        return max(gains, key=worth)
    if "chains" in tips and (first := _chain(seen)):
        return first
    if ("timing" in tips or not seen.stock) and (mends := [m for m in moves if _mends(seen, m)]):
        return max(mends, key=worth)
    if "short" in tips and seen.deals_left == 1:
        now = seen.columns[-1][-1].rank if seen.columns[-1] else KING + 1
        ranks = {m: seen.column(m.source)[-1].rank for m in moves if m.target == len(seen.columns)}
        if ranks and min(ranks.values()) < now:
            return min(ranks, key=ranks.__getitem__)
    return DEAL if seen.stock else None


def _carries(seen: Cisco) -> list[Carry]:
    return [move for move in seen.legal_moves() if isinstance(move, Carry)]


def _is_king(seen: Cisco, move: Carry) -> bool:
    return move.target != "F" and seen.column(move.source)[-move.count].rank == KING


def _turns(seen: Cisco, move: Carry) -> bool:
    under = seen.column(move.source)[: -move.count]
    return bool(under and not under[-1].rank)


def _gains(seen: Cisco, move: Carry) -> bool:
    return move.target == "F" or _turns(seen, move)


def _mends(seen: Cisco, move: Carry) -> bool:
    """Whether a move takes a packet from a place where it is out of sequence."""
    column = seen.column(move.source)
    if len(column) == move.count:
        return column[0].rank != KING
    return not fits(column[-move.count], column[-move.count - 1])


def _buried(seen: Cisco, place: int | str, lifted: int = 0) -> int:
    """Count a column's Aces, 2s and 3s, leaving out the top `lifted` cards."""
    column = seen.column(place) if isinstance(place, int) else ()
    return sum(0 < card.rank <= 3 for card in column[: len(column) - lifted])


def _chain(seen: Cisco) -> Move | None:
    """The first move of the shortest chain that turns a card or sends one to a foundation."""
    for state, line in breadth_first(seen, _carries, depth=CHAIN - 1):
        for move in _carries(state):
            if _gains(state, move):
                return (*line, move)[0]
    return None
