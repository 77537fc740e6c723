"""One deal, played out by one player."""

from __future__ import annotations

import random
from collections import Counter
from enum import StrEnum

from cards.core.errors import IllegalMove, ParseError
from cards.core.game import Game
from cards.core.state import State, Status
from cards.core.work import Work, complete
from cards.search.budget import Budget
from cards.search.players import ALL_SEEING_NODES, Player, all_seeing, hinted
from cards.search.solver import Verdict, solving
from cards.search.stuck import only_shuttles

MAX_MOVES = 2_000
MAX_VISITS = 50  # to one position: by then a player is going in circles


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    UNRESOLVED = "unresolved"


class PlayerError(ValueError):
    """A player failed, or chose a move that the rules refuse. The message says where."""


def play_out(opening: State, player: Player) -> Outcome:
    """Resigning is a loss. A game that is cut off, and not seen to be dead, is unresolved."""
    return complete(playing_out(opening, player))


def playing_out(opening: State, player: Player) -> Work[Outcome]:
    if player is all_seeing:  # the solver can tell a proved loss from giving up
        found = yield from solving(opening, Budget(nodes=ALL_SEEING_NODES))
        known = {Verdict.WINNABLE: Outcome.WON, Verdict.UNWINNABLE: Outcome.LOST}
        return known.get(found.verdict, Outcome.UNRESOLVED)
    turns = _play(Game(opening), player)
    own = random.Random(f"player {opening.number}").getstate()  # not the stream of the shuffle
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


def _play(game: Game, player: Player) -> Work[Outcome]:
    visits, peeks = Counter[State](), getattr(player, "peeks", False)
    for turn in range(1, MAX_MOVES + 1):
        state = game.state
        visits[state] += 1
        if state.status != Status.PLAYING or visits[state] > MAX_VISITS:
            break
        where = f"{state.title} deal {state.number}, move {turn}: the player"
        try:
            move = player(game if player is hinted else state if peeks else state.visible())
        except Exception as error:
            raise PlayerError(f"{where} raised {type(error).__name__}: {error}") from error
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
    is_dead = game.status == Status.LOST or only_shuttles(game.state)
    return Outcome.LOST if is_dead else Outcome.UNRESOLVED
