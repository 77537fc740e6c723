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
from cards.core import plain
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
    """A player failed, or chose a move that the rules refuse. The message says where."""


class PlayerViolation(Exception):
    """What a referee holds against a player, worded to follow "the player"."""


def play_out(opening: Any, player: Player, number: int | None = None) -> Outcome:
    """Resigning is a loss. A game that is cut off, and not seen to be dead, is unresolved."""
    return run_to_end(play_out_in_steps(Game(opening), player, number))


def play_out_in_steps(game: Game, player: Player, number: int | None) -> Incremental[Outcome]:
    """The moves are made in `game`."""
    if solving := getattr(player, "solving", None):  # it can tell a proved loss from giving up
        found = yield from solving(game.state)
        game.step_all(found.moves)
        known = {Verdict.WINNABLE: Outcome.WON, Verdict.UNWINNABLE: Outcome.LOST}
        return known.get(found.verdict, Outcome.UNRESOLVED)
    turns = _play(game, player, number)
    own = random.Random(f"player {number}").getstate()  # not the stream of the shuffle
    while True:  # between turns, the `random` module is its other users' again
        theirs = random.getstate()
        random.setstate(own)
        try:
            next(turns)
        except StopIteration as end:
            return Outcome(end.value)
        finally:
            own = random.getstate()
            random.setstate(theirs)
        yield


def _play(game: Game, player: Player, number: int | None) -> Incremental[Outcome]:
    visits = Counter[State]()
    peeks, has_game = (getattr(player, mark, False) for mark in ("peeks", "has_game"))
    for turn in range(1, MAX_MOVES + 1):
        state = game.state
        visits[state] += 1
        if state.status != Status.PLAYING or visits[state] > MAX_VISITS:
            break
        where = f"{plain.title_of(state)} deal {number}, move {turn}: the player"
        try:
            move = player(game if has_game else state if peeks else plain.seen_by_player(state))
        except PlayerViolation as foul:
            raise PlayerError(f"{where} {foul}") from None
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
