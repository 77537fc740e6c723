"""Each main game's written tips, the player that follows them, and that player's stored surveys."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cards.coach.tips import cisco, crescent, criss_cross
from cards.core.errors import check_choice
from cards.core.move import Move
from cards.core.registry import look_up
from cards.core.state import State
from cards.environment import SEEDS

FOLDER = SEEDS / "tips"

# Each chooses a move from the visible position, following only the tips whose ids it is given.
_STRATEGIES: dict[str, Callable[[Any, Collection[str]], Move | None]] = {
    "cisco": cisco.choose,
    "crescent": crescent.choose,
    "criss-cross": criss_cross.choose,
}


class Tip(NamedTuple):
    """A piece of advice, with an example from a real game."""

    title: str
    text: str
    deal: int
    moves: str  # from the deal to the example's position
    good: str  # moves from that position that follow the tip
    bad: str  # moves that do not
    question: str
    with_tip: str  # what the good moves do
    without_tip: str  # what the bad moves do
    marks: Sequence[str]  # the cards to ring while the question shows


def name_with_tips(game: str) -> str:
    """The standard spelling of a game's name. Raises ValueError if the game has no tips."""
    return look_up(_STRATEGIES, game, "tips")[0]


def tips_of(game: str) -> dict[str, Tip]:
    """A game's tips by id, in the order that the book shows them."""
    text = (FOLDER / f"{name_with_tips(game)}.toml").read_text(encoding="utf-8")
    return {key: Tip(**fields) for key, fields in tomllib.loads(text).items()}


def tip_surveys(game: str) -> dict[str, Any]:
    """The records that benchmarks/tips.py stored: "all", "none", and one for each tip left out."""
    records: dict[str, Any] = json.loads((FOLDER / f"{name_with_tips(game)}.json").read_bytes())
    return records


@dataclass(frozen=True)
class TipPlayer:
    game: str
    tips: frozenset[str]
    __name__: str

    def __call__(self, state: State) -> Move | None:
        return _STRATEGIES[self.game](state.visible(), self.tips)


def following(game: str, without: str | Collection[str] = ()) -> TipPlayer:
    """Make a player that follows a main game's written tips, and nothing else.

    Args:
        game: "cisco", "crescent" or "criss-cross".
        without: The id of a tip to leave out, or several ids. Cisco has "low", "timing", "short",
            "king" and "chains"; Crescent has "breaks", "piles", "level", "runs" and "look"; and
            Criss Cross has "pairs", "slide", "turn" and "ending".

    Raises:
        ValueError: The game has no tips, or none with that id.

    Example:
        >>> player = cards.players.following("criss-cross", without="slide")
        >>> cards.survey("criss-cross", player, [1], progress=False, jobs=1).player
        'tips without slide'
    """
    tips = tips_of(game)
    left_out = [without] if isinstance(without, str) else list(without)
    for tip in left_out:
        check_choice("a tip", tip, tips)
    title = f"tips without {', '.join(left_out)}" if left_out else "tips"
    return TipPlayer(name_with_tips(game), frozenset(tips) - {*left_out}, title)
