"""Cisco's puzzles. It is seldom lost outright, so each asks for one thing in so many moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from cards.core.card import KING, Card
from cards.core.move import Carry
from cards.games.cisco.rules import DEAL, Cisco
from cards.lessons import goals
from cards.lessons.mining import Find, is_tricky, short_lines
from cards.search.detours import replay

THEMES = {
    "free a card": "Ask what lies on the card, and where that could land.",
    "turn a card": "Everything face up must leave. Ask where the innermost of it could land.",
    "make a space": "Look for a column with nothing hidden. Ask where its first card could go.",
    "use a King": "A space takes a King, with all that lies on it. Ask what that would uncover.",
}


def pose(state: Cisco, theme: str, target: str, moves: int) -> dict[str, Any]:
    marks: tuple[str, ...]
    if target.isdigit():
        at, down = int(target) - 1, state.face_down[int(target) - 1]
        prompt, marks = f"Turn up a hidden card in column {target}", (target,)
        goal = _goal(f"a card of column {target} is turned up", lambda s: s.face_down[at] < down)
    elif target:
        prompt, marks = f"Send {Card(target).label} to a foundation", (target,)
        goal = goals.on_foundation(target, state.cards_out().count(target) + 1)
    else:
        prompt, marks = "Empty a column", ()
        goal = _goal("a column is empty", lambda s: () in s.columns)
    dealt = _goal("", lambda s: len(s.stock) < len(state.stock))
    return {
        "prompt": f"{prompt}, without dealing." if state.stock else f"{prompt}.",
        "goal": goals.Goal(goal.wanted, lambda s: goal(s) and not dealt(s)),
        "dead_end": dealt, "within": moves, "marks": marks, "clue": THEMES[theme],
    }  # fmt: skip


def _goal(wanted: str, test: Callable[[Any], object]) -> goals.Goal:
    return goals.Goal(wanted, test)


def find(state: Cisco) -> Iterator[Find]:
    if not 4 <= len(state.legal_moves()) <= 13 or sum(state.face_down) < 4:
        return
    met = set[str]()
    for line, before, after in short_lines(state, 5, DEAL.__ne__):
        last = line[-1]
        assert isinstance(last, Carry)
        if last.target == "F":
            theme, target = "free a card", str(before.lift(last.source)[0])
        elif after.face_down != before.face_down:
            theme, target = "turn a card", str(last.source)
        elif () in after.columns and () not in state.columns:
            theme, target = "make a space", ""
        else:
            continue
        packed = [move for move in line if isinstance(move, Carry) and move.target != "F"]
        if target not in met and len(line) > 2 and len(packed) > 1:
            steps = zip(replay(state, line), line, strict=False)
            if any(m in packed and s.report(m).moved[0].rank == KING for s, m in steps):
                theme = "use a King"
            if is_tricky(state, pose(state, theme, target, len(line))["goal"], len(line)):
                yield Find(theme, len(line) - 2, target, line)
        met.add(target)
