"""A game's written tips, the players that follow them, and what was measured of each."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from cards.coach.tips import cisco, crescent, criss_cross
from cards.coach.tips.tip import Tip
from cards.core.move import Move
from cards.core.registry import look_up
from cards.core.state import State, check_choice
from cards.environment import SEEDS

FOLDER = SEEDS / "tips"


@dataclass(frozen=True)
class Strategy:
    tips: Mapping[str, Tip]
    choose: Callable[[Any, Collection[str]], Move | None]  # following only the tips named


STRATEGIES = {
    "cisco": Strategy(cisco.TIPS, cisco.choose),
    "crescent": Strategy(crescent.TIPS, crescent.choose),
    "criss-cross": Strategy(criss_cross.TIPS, criss_cross.choose),
}


def strategy_of(game: str) -> tuple[str, Strategy]:
    """A main game's name as we spell it, and its strategy."""
    return look_up(STRATEGIES, game, "tips")


@dataclass(frozen=True)
class TipPlayer:
    game: str
    tips: frozenset[str]
    __name__: str

    def __call__(self, state: State) -> Move | None:
        return STRATEGIES[self.game].choose(state.visible(), self.tips)


def following(game: str, without: str | Collection[str] = ()) -> TipPlayer:
    """The player who follows a main game's tips, less any that are named."""
    name, part = strategy_of(game)
    left_out = [without] if isinstance(without, str) else list(without)
    for tip in left_out:
        check_choice("a tip", tip, part.tips)
    title = f"tips without {', '.join(left_out)}" if left_out else "tips"
    return TipPlayer(name, frozenset(part.tips) - {*left_out}, title)


def measured(game: str) -> dict[str, Any]:
    """What benchmarks/tips.py stored: surveys, and an example of each tip."""
    found: dict[str, Any] = json.loads((FOLDER / f"{game}.json").read_bytes())
    return found
