"""Two quick questions for the end of a game: is it hopeless, and will it play itself out?"""

from __future__ import annotations

from dataclasses import replace

from cards.core.move import Carry, Move
from cards.core.state import State, Status
from cards.games import Columns, Crescent
from cards.search.models import model_for
from cards.search.models.base import BLANK

MAX_STEPS = 2_500  # shuttles tried before giving up
MAX_WRONG_TURNS = 120  # positions tried on the way to a finish, beyond one for each card


def only_shuttles(state: State) -> bool:
    """True if moves remain, but no series of them turns a card or adds to the foundations.

    It looks only at what the player can see, and says False when it is not sure.
    """
    if not isinstance(state, Columns | Crescent) or _has_more_to_show(state):
        return False
    seen = state.visible()
    if seen.status != Status.PLAYING or seen.unnamed():
        return False
    if isinstance(seen, Columns) and any(not card.rank for card in seen.stock + seen.waste):
        # Any unseen card might come to the top of the waste, so lay them all where they will.
        known = tuple(card for card in seen.waste + seen.stock if card.rank)
        recipe = seen.recipe.but(draw=1, passes=None)
        seen = replace(seen, recipe=recipe, stock=known + seen.unseen(), waste=())
    model = model_for(seen)
    left, todo, reached, steps = model.left(model.start), [model.start], {model.start}, 0
    talon = model.start[2]  # in a column game: the waste and stock
    for node in todo:
        if model.advance(node) is not None:
            return False
        for _, choice in model.choices(node):
            after, steps = model.play(node, choice), steps + 1
            turns_up = any(pile[-1] == BLANK for pile in after[0] if pile)
            if turns_up or after[2] != talon or model.left(after) < left or steps > MAX_STEPS:
                return False
            if after not in reached:
                reached.add(after)
                todo.append(after)
    return True


def _has_more_to_show(state: Columns | Crescent) -> bool:
    if isinstance(state, Crescent):
        return bool(state.rotations) and not state.when_blocked
    return bool(state.stock) and state.recipe.stock == "row"


def finishing_moves(state: State) -> list[Move] | None:
    """Moves to the foundations that win from here, and nothing else. None if there are none.

    Hidden cards are not looked at: while any is left, the answer is None.
    """
    if not isinstance(state, Columns | Crescent) or state.visible().has_unknown:
        return None
    model = model_for(state, fair=True)
    todo, reached = [(model.start, list[Move]())], {model.start}
    for _ in range(model.left(model.start) + MAX_WRONG_TURNS):
        if not todo:
            break
        node, line = todo.pop()
        if not model.left(node):
            return line
        for _, choice in sorted(model.choices(node), key=lambda offer: -offer[0]):
            (move,) = model.spell(node, choice)
            if _goes_up(move) and (after := model.play(node, choice)) not in reached:
                reached.add(after)
                todo.append((after, [*line, move]))
    return None


def _goes_up(move: Move) -> bool:
    if not isinstance(move, Carry) or move.target not in ("F", "up", "down"):
        return False
    return isinstance(move.source, int) or move.source in ("W", "R")
