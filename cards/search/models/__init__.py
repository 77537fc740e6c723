"""Each game again, in bytes and with a score, so that a search can afford it."""

from __future__ import annotations

from typing import Any

from cards.core.errors import quote
from cards.core.state import State
from cards.games import Columns, Crescent, CrissCross
from cards.search.models.base import Model
from cards.search.models.columns import ColumnsModel
from cards.search.models.crescent import CrescentModel, FaceDownCrescentModel
from cards.search.models.criss_cross import CrissCrossModel


def model_for(state: State, *, fair: bool = False, seed: int = 0) -> Model[Any]:
    """`fair` plans as a player must, up to the next deal of hidden cards. `seed` varies taste."""
    if isinstance(state, Columns):
        return ColumnsModel(state, fair, seed)
    if isinstance(state, Crescent):
        return (FaceDownCrescentModel if fair and state.face_down else CrescentModel)(state, seed)
    if isinstance(state, CrissCross):
        return CrissCrossModel(state, seed)
    raise TypeError(f"there is no search for {quote(state)}")
