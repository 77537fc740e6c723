"""One deal, played out by one player."""

from __future__ import annotations

import random
from collections import Counter
from enum import StrEnum
from typing import Any

from cards.coach.budget import Incremental, run_to_end
from cards.coach.players import Player
from cards.coach.solver import Verdict
from cards.coach.stuck import only_shuttles
from cards.core import any_game
from cards.core.errors import IllegalMove, NoTraceback, ParseError, describe_exception
from cards.core.game import Game
from cards.core.state import State, Status

MAX_MOVES = 2_000
MAX_VISITS = 50  # to one position: by then a player is going in circles


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    UNRESOLVED = "unresolved"


class PlayerError(NoTraceback, ValueError):
    """Raised by `cards.survey` when a player raises an exception or chooses an illegal move.

    It is a `ValueError`. Its message names the deal, the move's number and the cause.

    Example:
        >>> try:
        ...     cards.survey("criss-cross", lambda state: "refill", [1], progress=False, jobs=1)
        ... except cards.PlayerError as error:
        ...     print(error)
        Criss Cross deal 1, move 1: the player chose refill, against the rule ...
    """


class PlayerViolation(Exception):
    """A player broke a rule of a ranking. The message is worded to follow "the player"."""


def play_out(opening: Any, player: Player, number: int | None = None) -> Outcome:
    """Play one deal to its end.

    Resigning is a loss. A game that reaches a move limit is unresolved, unless only shuttles are
    left.
    """
    return run_to_end(play_out_in_steps(Game(opening), player, number))


def play_out_in_steps(game: Game, player: Player, number: int | None) -> Incremental[Outcome]:
    """Do the work of `play_out` incrementally, making the moves in `game`."""
    # The solver can tell a proved loss from giving up, which a returned move cannot.
    if solve := getattr(player, "solve_in_steps", None):
        found = yield from solve(game.state)
        game.step_all(found.moves)
        known = {Verdict.WINNABLE: Outcome.WON, Verdict.UNWINNABLE: Outcome.LOST}
        return known.get(found.verdict, Outcome.UNRESOLVED)
    turns = _play(game, player, number)
    player_random = random.Random(f"player {number}").getstate()  # independent of the shuffle
    while True:  # restore the state of `random` at each pause, since other code may use it
        outer_random = random.getstate()
        random.setstate(player_random)
        try:
            next(turns)
        except StopIteration as end:
            return Outcome(end.value)
        finally:
            player_random = random.getstate()
            random.setstate(outer_random)
        yield


def _play(game: Game, player: Player, number: int | None) -> Incremental[Outcome]:
    visits = Counter[State]()
    peeks, has_game = (getattr(player, mark, False) for mark in ("peeks", "has_game"))
    for turn in range(1, MAX_MOVES + 1):
        state = game.state
        visits[state] += 1
        if state.status != Status.PLAYING or visits[state] > MAX_VISITS:
            break
        where = f"{any_game.title_of(state)} deal {number}, move {turn}: the player"
        try:
            move = player(game if has_game else state if peeks else any_game.seen_by_player(state))
        except PlayerViolation as violation:
            raise PlayerError(f"{where} {violation}") from None
        except Exception as error:
            raise PlayerError(f"{where} raised {describe_exception(error)}") from None
        if move is None:
            return Outcome.LOST
        try:
            game.step_all([move])
        except IllegalMove as error:
            cause = f"chose {move}, against the rule {error.rule!r}: {error}"
            raise PlayerError(f"{where} {cause}") from None
        except ParseError as error:
            raise PlayerError(f"{where} gave no move: {error}") from None
        if not turn % 4:
            yield
    if game.status == Status.WON:
        return Outcome.WON
    is_stuck = isinstance(game.state, State) and only_shuttles(game.state)
    return Outcome.LOST if game.status == Status.LOST or is_stuck else Outcome.UNRESOLVED
