"""Looking for a way to an exercise's goal."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, islice

from cards.core.card import Card, Cards
from cards.core.move import Action, Move
from cards.core.state import State
from cards.lessons import goals
from cards.search.breadth_first import breadth_first
from cards.search.budget import Spent
from cards.search.solver import solve

Found = tuple[list[Move] | None, bool]  # a way to the goal; and, if none, whether that is certain
LONGEST_IDLE = 120  # moves: enough to turn over a stock of two packs, a card at a time


def search(
    start: State, goal: Callable[[State], object], depth: int | None, nodes: int, barred: str = ""
) -> Found:
    """The shortest way; but for a win in any number of moves, the solver's."""
    if goal is goals.won and depth is None and not barred:
        found = solve(start, nodes=nodes)
        return list(found.moves) or None, found.verdict != "unknown"
    held = 0  # positions from which the search might go on

    def moves(state: State) -> list[Move]:
        if held >= nodes:
            raise Spent
        return [move for move in state.legal_moves() if not barred or str(move) != barred]

    try:
        for state, line in breadth_first(start, moves, depth=depth):
            if line and goal(state):
                return list(line), True
            held += len(line) != depth
    except Spent:
        return None, False
    return None, True


def by_twin(
    start: State, meant: Cards, goal: goals.Goal, within: int | None, barred: str
) -> Card | None:
    """The twin of a card that is `meant`, if idle play brings it out and one move meets the goal.

    Idle play only deals, or also sends other cards up. Twins are equal, so `id` tells them apart.
    """
    twins = {id(card) for card in start.all_cards() if card in goal.cards and card in meant}
    if not (twins := twins - set(map(id, meant))):
        return None

    def moves(state: State) -> list[Move]:
        return [move for move in state.legal_moves() if str(move) != barred]

    def takes_goal_card(state: State, move: Move) -> bool:
        return any(card in goal.cards for card in state.report(move).moved[:1])

    def deal(state: State) -> list[Move]:
        return list(islice((move for move in moves(state) if isinstance(move, Action)), 1))

    def send_up_or_deal(state: State) -> list[Move]:
        out = len(state.cards_out())
        ups = (move for move in moves(state) if len(state.step(move).cards_out()) > out)
        return [move for move in ups if not takes_goal_card(state, move)][:1] or deal(state)

    games = (breadth_first(start, play, depth=within) for play in (deal, send_up_or_deal))
    for state, line in chain.from_iterable(islice(game, LONGEST_IDLE) for game in games):
        seen = state.visible()
        free = twins - {id(card) for pile in seen.piles_in_play() for card in pile[:-1]}
        if twin := next((card for card in seen.all_cards() if id(card) in free), None):
            last = [] if len(line) == within else moves(state)
            if goal(state) or any(goal(state.step(m)) and takes_goal_card(state, m) for m in last):
                return twin
    return None
