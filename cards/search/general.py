"""The search model of a game that has none of its own. It prunes nothing."""

from __future__ import annotations

from typing import Any

from cards.core import plain
from cards.core.move import Move
from cards.search.model import Choice, Model


class GeneralModel(Model[Any]):
    """A node is the state itself, and a choice is (move, the state that it leads to)."""

    is_blind, effort, growth = False, 2_000, 1.3
    thoroughness, most_held = 2.0, 400_000

    def __init__(self, state: Any) -> None:
        self.start = state

    def left(self, node: Any) -> int:
        return int(node.status != "won")

    def choices(self, node: Any) -> list[tuple[int, Choice]]:
        moves = node.legal_moves() if node.status == "playing" else ()
        return [(0, (move, plain.step(node, move))) for move in moves][::-1]  # the last goes first

    def advance(self, node: Any) -> int | None:
        return None

    def play(self, node: Any, choice: Choice) -> Any:
        return choice[1]

    def spell(self, node: Any, choice: Choice) -> list[Move]:
        return [choice[0]]
