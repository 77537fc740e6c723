"""The exercises of "Write a machine". Each check tries the states with fewest cards first."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

from cards.book.course.submission import CodeExercise, Submission

Ranks = tuple[int, ...]
ToyMove = int | str


class State(NamedTuple):
    columns: tuple[Ranks, ...]
    stock: tuple[int | str, ...]
    waste: Any


def legal_moves(state: State) -> list[ToyMove]:
    fitting = [n for n, c in enumerate(state.columns) if c and abs(c[-1] - state.waste) == 1]
    return [*fitting, "draw"] if state.stock else [*fitting]


def step(state: State, move: ToyMove) -> State:
    if isinstance(move, str):
        return state._replace(stock=state.stock[:-1], waste=state.stock[-1])
    columns = tuple(c[:-1] if n == move else c for n, c in enumerate(state.columns))
    return state._replace(columns=columns, waste=state.columns[move][-1])


def status(state: State) -> str:
    return "won" if not any(state.columns) else "playing" if legal_moves(state) else "lost"


def replay(start: State, moves: Iterable[ToyMove]) -> list[State]:
    return list(accumulate(moves, step, initial=start))


def visible(state: State) -> State:
    return state._replace(stock=("?",) * len(state.stock))


RANKS = range(1, 8)


@cache
def _games() -> list[tuple[State, list[ToyMove]]]:
    """Whole games of random moves. With fewer ranks, repeated cards and long games are common."""
    draw, games = random.Random(0).random, []
    for ranks in (7, 3, 2) * 20:
        pack = sorted((1 + at % ranks for at in range(14)), key=lambda _: draw())
        *columns, stock = (tuple(pack[at:end]) for at, end in pairwise((0, 3, 6, 9, 13)))
        state = start = State(tuple(columns), stock, pack[13])
        moves = []
        while status(state) == "playing":
            legal = legal_moves(state)
            moves.append(legal[int(draw() * len(legal))])
            state = step(state, moves[-1])
        games.append((start, moves))
    return games


@cache
def _states() -> list[State]:
    """Every way to lay out two cards, each pair of ranks, and then the states of whole games."""
    piles = [pile for size in range(3) for pile in product((3, 2, 1, 7), repeat=size)]
    tables = [columns for columns in product(piles, repeat=3) if sum(map(len, columns)) <= 2]
    states = [*map(State._make, product(tables[::-1], ((), (5,), (5, 6)), (2, 1, 7)))]
    states += [State(((card,), (), ()), (), waste) for card, waste in product(RANKS, RANKS)]
    states += [state for game in _games() for state in replay(*game)]
    return sorted(dict.fromkeys(states), key=lambda s: sum(map(len, s.columns)) + len(s.stock))


def _unfinished() -> Iterator[State]:
    """Whether a won game still has moves is the reader's to choose."""
    return (state for state in _states() if any(state.columns))


def _why(state: State, move: Any) -> str:
    """Why a move is legal, or is not."""
    if move == "draw":
        return "the stock has a card" if state.stock else "the stock is empty"
    if move not in (0, 1, 2):
        return "a move is 0, 1, 2 or 'draw'"
    if not (column := state.columns[int(move)]):
        return f"column {move} is empty"
    fits = "is" if move in legal_moves(state) else "is not"
    return f"column {move} ends in {column[-1]}, which {fits} next to the waste's {state.waste}"


def _check_legal_moves(answer: Submission) -> None:
    for state in _unfinished():
        given, wanted = answer.call_for_list(state), legal_moves(state)
        for move in [*given, *wanted]:
            if given.count(move) > 1:
                raise answer.error(f"gives {given}, which has {move!r} more than once.")
            if (move in given) != (move in wanted):
                verdict = "is legal" if move in wanted else "is not legal"
                raise answer.error(f"gives {given}, but {move!r} {verdict}: {_why(state, move)}.")


def _call_for_state(answer: Submission, *arguments: Any) -> Any:
    given = answer.call(*arguments)
    if getattr(given, "_fields", None) != State._fields:
        raise answer.error(f"gives {given!r}, and should give a State(columns, stock, waste).")
    try:
        hash(given)
    except TypeError:
        raise answer.error(f"gives {given}, which could be changed: use only tuples.") from None
    return given


def _compare(answer: Submission, given: State, wanted: State, fields: Iterable[str]) -> None:
    for field in fields:
        if getattr(given, field) != (value := getattr(wanted, field)):
            raise answer.error(f"gives {given}, but the {field} should be {value}.")


def _check_step(answer: Submission) -> None:
    for state in _unfinished():
        for move in legal_moves(state):
            _compare(answer, _call_for_state(answer, state, move), step(state, move), State._fields)


def _check_status(answer: Submission) -> None:
    for state in _states():
        if (given := answer.call(state)) != (wanted := status(state)):
            why = {"won": "the columns are empty", "lost": "cards are left, and no move is"}
            why["playing"] = f"cards are left, and the legal moves are {legal_moves(state)}"
            raise answer.error(f"gives {given!r}, and should give {wanted!r}: {why[wanted]}.")


def _check_replay(answer: Submission) -> None:
    start = State(((4, 3), (), ()), (2,), 4)
    lines: list[list[ToyMove]] = [[], [0], [0, 0], ["draw", 0, 0], []]
    for state, moves in [
        *product([start], lines),
        *sorted(_games(), key=lambda game: len(game[1])),
    ]:
        given, wanted = answer.call_for_list(state, passed := list(moves)), replay(state, moves)
        if passed != moves:
            raise answer.error("changes the list of moves, which is the caller's.")
        if len(given) != len(wanted):
            raise answer.error(
                f"gives a list of {len(given)}, and should give one of {len(wanted)}: "
                "the start, and then the state after each move."
            )
        for at, (one, other) in enumerate(zip(given, wanted, strict=True)):
            if one != other:
                raise answer.error(f"has {one} at index {at}, where it should have {other}.")


def _check_visible(answer: Submission) -> None:
    for state in _unfinished():
        given = _call_for_state(answer, state)
        _compare(answer, given, state, ("columns", "waste"))
        if not hasattr(given.stock, "__len__") or len(given.stock) != len(state.stock):
            raise answer.error(
                f"gives {given}, but a player can count the stock, which has {len(state.stock)}."
            )
        for at in range(1, len(stock := state.stock)):
            swapped = (*stock[: at - 1], stock[at], stock[at - 1], *stock[at + 1 :])
            if _call_for_state(answer, state._replace(stock=swapped)) != given:
                raise answer.error(
                    f"differs from what it gives for the stock {stock}, so a player could tell "
                    "the order of the stock."
                )


CODE_EXERCISES: dict[str, CodeExercise] = {
    "legal_moves": (_check_legal_moves, legal_moves),
    "step": (_check_step, step),
    "status": (_check_status, status),
    "replay": (_check_replay, replay),
    "visible": (_check_visible, visible),
}
