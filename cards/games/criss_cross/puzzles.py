"""Criss Cross's puzzles: endings with the stock gone, which can be won and are easily lost."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cards.core.move import Carry, Discard
from cards.games.criss_cross.rules import TRANSPOSE, CrissCross
from cards.lessons.mining import Find
from cards.search.players import greedy
from cards.search.solver import solve

THEMES = {
    "the right pair": "Each pair leaves gaps. Ask which rows you want to shift first.",
    "the right slide": "A slide changes which row shifts. Look for two of a rank in one row.",
    "plan for the transposition": "Each short row will send its first card to its end.",
}
NODES = 6_000


def pose(state: CrissCross, theme: str, target: str, moves: int) -> dict[str, Any]:
    left = f"The stock is gone, and {len(state.grid)} cards are left."
    spent = " The transposition has been used." if state.phase == 2 else ""
    return {"prompt": f"{left}{spent} Clear them all.", "clue": THEMES[theme]}


def find(state: CrissCross) -> Iterator[Find]:
    size, legal = len(state.grid), state.legal_moves()
    if state.stock or not 6 <= size <= 14 or len(legal) < 2 or not (obvious := greedy(state)):
        return
    if solve(state.step(obvious), nodes=NODES).verdict != "unwinnable":
        return
    if line := solve(state, nodes=NODES).moves:
        if TRANSPOSE in line[:4]:
            theme = "plan for the transposition"
        elif isinstance(line[0], Carry | Discard):
            theme = "the right slide" if isinstance(line[0], Carry) else "the right pair"
        else:
            return
        yield Find(theme, min(max(size // 2 - 3, 1), 3), "", line)
