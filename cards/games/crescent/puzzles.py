"""Crescent's puzzles. Each asks for one card to reach a foundation in so many moves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cards.core.card import Card
from cards.core.move import Carry
from cards.games.crescent.rules import ROTATE, Crescent
from cards.lessons import goals
from cards.lessons.mining import Find, is_tricky, short_lines
from cards.search.detours import replay

THEMES = {
    "dig": "Each card in the way needs a neighbour of its own suit to lie on.",
    "prepare the rotation": "A rotation brings up the bottom cards and buries the tops.",
    "hold a card back": "A card that could go to a foundation may be wanted as a landing place.",
}


def pose(state: Crescent, theme: str, target: str, moves: int) -> dict[str, Any]:
    copies = state.cards_out().count(target)
    which = "the other " if copies else ""
    return {
        "prompt": f"Send {which}{Card(target).label} to a foundation.",
        "goal": goals.on_foundation(target, copies + 1),
        "within": moves, "clue": THEMES[theme],
        "marks": tuple(f"{target} in {n}" for n, p in enumerate(state.piles, 1) if target in p),
    }  # fmt: skip


def find(state: Crescent) -> Iterator[Find]:
    legal = state.legal_moves()
    if not 3 <= len(legal) <= 11 or sum(map(len, state.piles)) < 16:
        return
    could_go = {m.source for m in legal if isinstance(m, Carry) and isinstance(m.target, str)}
    met = set[str]()
    for line, before, _ in short_lines(state, 5):
        last = line[-1]
        if not isinstance(last, Carry) or isinstance(last.target, int):
            continue
        target = str(before.lift(last.source))
        packed = [move for move in line if isinstance(move, Carry) and isinstance(move.target, int)]
        if target not in met and len(line) > 2 and packed and line[0] != ROTATE:
            steps = zip(replay(state, line), line, strict=False)
            lands = {
                m.target
                for s, m in steps
                if isinstance(m, Carry)
                and m.target in could_go
                and s.piles[int(m.target) - 1] == state.piles[int(m.target) - 1]
            }
            theme = (
                "prepare the rotation" if ROTATE in line else "hold a card back" if lands else "dig"
            )
            is_rich = theme != "dig" or len(packed) > 1
            if is_rich and is_tricky(
                state, pose(state, theme, target, len(line))["goal"], len(line)
            ):
                yield Find(theme, len(line) - 2, target, line)
        met.add(target)
