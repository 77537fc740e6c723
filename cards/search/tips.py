"""Players that follow a game's written tips, and what each tip was measured to be worth."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from cards.core.bundled import SEEDS
from cards.core.move import Move
from cards.core.registry import part_of
from cards.core.state import State, check_choice

FOLDER = SEEDS / "tips"


@dataclass(frozen=True)
class Follower:
    game: str
    tips: frozenset[str]
    __name__: str

    def __call__(self, state: State) -> Move | None:
        move: Move | None = state.description.part("strategy").choose(state.visible(), self.tips)
        return move


def following(game: str, without: str | Collection[str] = ()) -> Follower:
    """The player who follows a main game's tips, less any that are named."""
    name, part = part_of(game, "strategy", "tips")
    left_out = [without] if isinstance(without, str) else list(without)
    for tip in left_out:
        check_choice("a tip", tip, part.TIPS)
    title = f"tips without {', '.join(left_out)}" if left_out else "tips"
    return Follower(name, frozenset(part.TIPS) - {*left_out}, title)


def measured(game: str) -> dict[str, Any]:
    """What benchmarks/tips.py stored: surveys, and a position for each tip."""
    found: dict[str, Any] = json.loads((FOLDER / f"{game}.json").read_bytes())
    return found
