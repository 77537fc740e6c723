"""Two readings of a rule: plays the same deals under both, to find where they first part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from cards.coach.solver import solve
from cards.core import registry
from cards.core.card import Cards
from cards.core.errors import quote
from cards.core.move import Action, Move, MoveSequence, Place
from cards.core.rule import Ruling
from cards.core.state import State, Status
from cards.more_games.citing import class_that_cites
from cards.more_games.patience.declarations import Piles
from cards.more_games.patience.rules import Patience, piles_of

TRIES = 30_000  # moves to try under both readings; a time limit would vary by machine
SHORTER_DEALS = 40  # further deals in which to look for an earlier parting
LONGEST_GAME = 400
SOLVED_DEALS, SOLVER_NODES = 10, 2_000


class Differs(Enum):
    DEAL = auto()
    WIN = auto()  # only one reading counts the position as won
    MOVES = auto()  # only one reading allows `move`
    RESULT = auto()  # both allow `move`, and the cards then lie differently


class Parting(NamedTuple):
    """The first position of a game at which two readings differ, as each of them has it."""

    differs: Differs
    ours: State
    other: State
    line: MoveSequence  # from the deal to here, legal under both
    move: Move | None = None


def other_reading(opening: State, ruling: Ruling) -> tuple[registry.Dealable, dict[str, Any]]:
    """The game and the options that a ruling's `other` stands for."""
    game: Any = type(opening)
    other = ruling.other
    if isinstance(other, Mapping):
        return game, {**opening.options, **other}
    if isinstance(other, str):
        other = _class_named(other, game)
    if not hasattr(other, "deal"):
        raise TypeError(f"other is a class, a class's name or a dict of options: {quote(other)}")
    if isinstance(other, type) and issubclass(other, Patience) and not issubclass(other, game):
        has_piles = any(isinstance(v, Piles) for b in other.__mro__ for v in vars(b).values())
        # A game that inherits the ruling must keep its own changes under both readings.
        if not has_piles or issubclass(other, class_that_cites(game, ruling)):
            other = game if issubclass(game, other) else _laid_over(other, game)
    return other, {}


def _class_named(name: str, game: type) -> Any:
    found: list[Any] = [g for g in registry.GAMES.values() if getattr(g, "__name__", "") == name]
    if not found:
        raise ValueError(f"a ruling's other reading is {quote(name)}: define that class first")
    # A notebook keeps the old subclass when its parent's cell is run again.
    if not issubclass(found[-1], game) and any(
        base.__name__ == game.__name__ for base in found[-1].__mro__
    ):
        raise ValueError(f"{name} was made from an earlier {game.__name__}: run its cell again")
    return found[-1]


@lru_cache(maxsize=32)
def _laid_over(changes: type[Patience], game: type) -> type:
    """A game with some rules replaced by those of another class."""
    body = {"title": changes.title, "__module__": changes.__module__, "__doc__": game.__doc__}
    return type(changes.__name__, (changes, game), body)


def cards_by_place(state: State) -> dict[Place, Cards]:
    """What a player sees. Counts are left out, since they matter only when they change a move."""
    seen = state.visible()
    if isinstance(seen, Patience):
        return {pile.slot.place: pile for pile in piles_of(seen) if pile}
    return {"": tuple(seen.all_cards())}


Chooser = Callable[[State, dict[Move, State]], Move | None]  # is given each move's result


class PartingSearch:
    """A search for a short parting. It is run when it is made, and always gives the same result.

    Attributes:
        parting: The one with the fewest moves before it, or None.
        positions, deals, wins: How far it looked.
    """

    def __init__(self, opening: State, ruling: Ruling, tries: int = TRIES) -> None:
        self._opening, (self._other, self._options) = opening, other_reading(opening, ruling)
        self.parting: Parting | None = None
        self.positions = self.deals = self.wins = 0
        self._tries_left = tries
        for number, choose in self._games(tries):
            self.deals = max(self.deals, number)
            self.parting = self._play(number, choose) or self.parting

    def _games(self, tries: int) -> Iterator[tuple[int, Chooser]]:
        """The deals to play, and how. Quick play seldom wins, so the solver has a turn too."""
        shorter, has_solved = SHORTER_DEALS, False
        for number in count(1):
            if self._tries_left <= 0 or not shorter or (self.parting and not self.parting.line):
                return
            shorter -= bool(self.parting)
            yield number, _quick_play(Random(number), is_eager=number % 3 > 0)
            if not (self.parting or has_solved) and self._tries_left < tries / 2:
                has_solved = True
                yield from self._solved_games()

    def _solved_games(self) -> Iterator[tuple[int, Chooser]]:
        for number in range(1, SOLVED_DEALS + 1):
            if self.parting or self._tries_left <= 0:
                return
            if moves := solve(self._opening.new_deal(number), nodes=SOLVER_NODES).moves:
                yield number, _following(iter(moves))

    def _play(self, number: int, choose: Chooser) -> Parting | None:
        ours = self._opening.new_deal(number)
        other = registry.deal(self._other, number, **self._options)
        if cards_by_place(ours) != cards_by_place(other):
            return Parting(Differs.DEAL, ours, other, ())
        line: MoveSequence = ()
        while len(line) < (len(self.parting.line) if self.parting else LONGEST_GAME):
            moves, others = ours.legal_moves(), other.legal_moves()
            self.positions += 1
            self._tries_left -= len(moves) + 1
            if (ours.status == Status.WON) != (other.status == Status.WON):
                return Parting(Differs.WIN, ours, other, line)
            in_one = {*moves} ^ {*others}
            for move in (move for move in (*moves, *others) if move in in_one):
                return Parting(Differs.MOVES, ours, other, line, move)
            results = {move: ours.step(move) for move in moves}
            for move, result in results.items():
                if cards_by_place(result) != cards_by_place(other.step(move)):
                    return Parting(Differs.RESULT, ours, other, line, move)
            self.wins += ours.status == Status.WON
            if self._tries_left <= 0 or not (chosen := choose(ours, results)):
                break
            ours, other, line = results[chosen], other.step(chosen), (*line, chosen)
        return None


def _following(moves: Iterator[Move]) -> Chooser:
    return lambda state, results: next(moves, None)


def _quick_play(random: Random, is_eager: bool) -> Chooser:
    """Random moves to new positions. An eager player sends cards out first, and deals last."""
    visited = set[State]()

    def choose(state: State, results: dict[Move, State]) -> Move | None:
        def merit(move: Move) -> tuple[float, ...]:
            progress = len(results[move].cards_out()), not isinstance(move, Action)
            return *(progress if is_eager else ()), random.random()

        visited.add(state)
        return max((m for m in results if results[m] not in visited), key=merit, default=None)

    return choose
