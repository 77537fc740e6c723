"""Choosing a table's next deal."""

from __future__ import annotations

import random

from cards.core.state import State, check_choice
from cards.search.catalogue import DIFFICULTIES, deal_of_the_day, winnable_deals


def levels(state: State) -> tuple[str, ...]:
    return (*DIFFICULTIES, "today") if _winnable(state) else ()


def winnable(state: State, difficulty: str | None = None) -> State:
    """Another deal of this game: one that can be won, if the catalogue knows any."""
    return _among(state, _winnable(state, difficulty))


def another(state: State, number: int | None, difficulty: str) -> State:
    check_choice("difficulty", difficulty, ("any", *levels(state)))
    if difficulty == "today":
        number = deal_of_the_day(state.name).number
    if number is not None:
        return state.new_deal(number)
    return _among(state, []) if difficulty == "any" else winnable(state, difficulty)


def _winnable(state: State, difficulty: str | None = None) -> list[int]:
    """The catalogue knows each game only under its usual rules."""
    return [] if state.options else winnable_deals(state.name, difficulty)


def _among(state: State, numbers: list[int]) -> State:
    others = [number for number in numbers if number != state.number]
    return state.new_deal(random.choice(others or range(1, 100_000)))
