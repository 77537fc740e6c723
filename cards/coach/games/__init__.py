"""Each game's model for the search, and its advice for hints."""

from __future__ import annotations

from typing import Any

from cards.coach.advice import Advice
from cards.coach.games.cisco import CiscoAdvice, CiscoModel
from cards.coach.games.cousins import CousinAdvice, CousinModel
from cards.coach.games.crescent import (
    CrescentAdvice,
    CrescentModel,
    FaceDownCrescentModel,
    PartlyKnownCrescentModel,
)
from cards.coach.games.criss_cross import CrissCrossAdvice, CrissCrossModel
from cards.coach.games.patience import PatienceAdvice, PatienceModel
from cards.coach.model import GeneralModel, Model
from cards.core.state import State
from cards.games import Cisco, Crescent, CrissCross
from cards.more_games.cousins.rules import Columns
from cards.more_games.patience.rules import Patience


def model_for(
    state: State,
    *,
    fair: bool = False,
    seed: int = 0,
    last_resort: bool = False,
    like: Model[Any] | None = None,
) -> Model[Any]:
    """Make the search model for a state.

    A `fair` model plans as a player must, stopping at the next deal of hidden cards. `seed` varies
    the weights of the score. Two models' nodes can be compared only if one was made `like` the
    other.
    """
    if not isinstance(state, State):
        return GeneralModel(state)
    model = ((like and like.make_sibling) or _new_model)(state, fair, seed)
    model.last_resort = last_resort
    return model


def _new_model(state: State, fair: bool, seed: int) -> Model[Any]:
    match state:
        case Cisco():
            return CiscoModel(state, fair, seed)
        case Crescent() if fair and state.face_down:
            return FaceDownCrescentModel(state, seed)
        case Crescent() if fair and state.has_unknown:
            return PartlyKnownCrescentModel(state, seed)
        case Crescent():
            return CrescentModel(state, seed)
        case CrissCross():
            return CrissCrossModel(state, seed)
        case Columns():
            return CousinModel(state, fair, seed)
        case Patience():
            return PatienceModel(state, fair, seed)
    return GeneralModel(state)


_ADVICE: dict[type, Advice] = {
    Cisco: CiscoAdvice(),
    Crescent: CrescentAdvice(),
    CrissCross: CrissCrossAdvice(),
    Columns: CousinAdvice(),
    Patience: PatienceAdvice(),
    object: Advice(),
}


def advice_for(state: object) -> Advice:
    return next(_ADVICE[kind] for kind in type(state).__mro__ if kind in _ADVICE)
