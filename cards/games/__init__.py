"""The three games. Each folder has its rules, their wording and their notation."""

from cards.core.registry import GAMES, Dealable
from cards.games.cisco.rules import Cisco
from cards.games.crescent.rules import Crescent
from cards.games.criss_cross.rules import CrissCross

__all__ = ["MAIN_GAMES", "Cisco", "Crescent", "CrissCross"]

MAIN_GAMES: dict[str, Dealable] = {"cisco": Cisco, "crescent": Crescent, "criss-cross": CrissCross}
GAMES.update(MAIN_GAMES)
