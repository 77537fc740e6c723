"""Two quick questions for the end of a game: is it hopeless, and will it play itself out?"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget, BudgetExhausted
from cards.coach.games import advice_for, model_for
from cards.coach.model import Choice
from cards.core.card import UNKNOWN
from cards.core.move import Move
from cards.core.state import State, Status


def only_shuttles(state: State) -> bool:
    """Whether moves remain, but no series of them turns a card or adds to the foundations.

    A *shuttle* is a move that could be reversed at once. This looks only at the cards that a player
    can see, and returns False if a short search cannot tell.

    Args:
        state: The position to test.

    Example:
        >>> cards.only_shuttles(cards.deal("cisco", 7))
        False
    """
    seen = advice_for(state).position_to_search_if_stuck(state)
    if seen is None or state.status != Status.PLAYING or seen.place_to_name():
        return False
    model = model_for(seen)
    budget = Budget(nodes=model.max_shuttles)

    def choices(node: Hashable) -> Iterator[Choice]:
        for _, choice in model.choices(node):
            budget.spend()
            yield choice

    try:
        return not any(
            model.advance(node) is not None or (line and model.is_progress(node))
            for node, line in breadth_first(model.start, choices, model.play)
        )
    except BudgetExhausted:
        return False


def finishing_moves(state: State) -> list[Move] | None:
    r"""Find a win that needs only moves to the foundations.

    Args:
        state: The position to finish.

    Returns:
        The moves, which are none if the game is already won. None if any card is still hidden, or
            if a short search finds no such win.

    Example:
        >>> state = cards.parse("game: cisco\nfoundations: KC KC KD KD KH KH KS JS\n1: KS QS")
        >>> print(*cards.finishing_moves(state))
        1>F 1>F
    """
    goes_up = advice_for(state).goes_up
    if state.status == Status.WON:
        return []
    is_hidden = UNKNOWN in state.visible().all_cards()
    if is_hidden or not any(goes_up(move, state) for move in state.legal_moves()):
        return None
    model = model_for(state.visible(), fair=True)  # which cannot foresee a shuffle
    stack, reached = [(model.start, list[tuple[Hashable, Choice]]())], {model.start}
    for _ in range(model.left(model.start) + model.max_backtracks):
        if not stack:
            break
        node, steps = stack.pop()
        if not model.left(node):
            return model.line(steps)
        for _, choice in sorted(model.choices(node), key=lambda pair: -pair[0]):
            (move,) = model.to_moves(node, choice)
            if goes_up(move, state) and (after := model.play(node, choice)) not in reached:
                reached.add(after)
                stack.append((after, [*steps, (node, choice)]))
    return None
