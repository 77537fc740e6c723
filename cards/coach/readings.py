"""Two readings of a rule: plays the same deals under both, to find where they first part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from cards.coach.solver import solve
from cards.core import registry
from cards.core.card import Cards
from cards.core.errors import NoTraceback, quote
from cards.core.move import Action, Move, MoveSequence, Place
from cards.core.rule import Rule, Ruling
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


class ReadingError(NoTraceback, ValueError):
    """A ruling's other reading is missing, or cannot be applied to the game."""


def rulings_of(game: str | registry.Dealable) -> Iterator[tuple[Rule, Ruling]]:
    return ((rule, ruling) for rule in registry.rules(game) for ruling in rule.rulings)


def other_reading(opening: State, ruling: Ruling) -> tuple[registry.Dealable, dict[str, Any]]:
    """The game and the options that a ruling's `other` stands for."""
    game: Any = type(opening)
    other = ruling.other
    if isinstance(other, Mapping):
        return game, {**opening.options, **other}
    if isinstance(other, str):
        other = _class_named(other)
    if not hasattr(other, "deal"):
        raise TypeError(f"other is a class, a class's name or a dict of options: {quote(other)}")
    if isinstance(other, type) and issubclass(other, Patience) and not issubclass(other, game):
        has_piles = any(isinstance(v, Piles) for b in other.__mro__ for v in vars(b).values())
        # A game that inherits the ruling must keep its own changes under both readings.
        if not has_piles or class_that_cites(game, ruling).__name__ in _names(other):
            other = game if issubclass(game, other) else _laid_over(other, game)
    return other, {}


def _class_named(name: str) -> Any:
    found: list[Any] = [g for g in registry.GAMES.values() if getattr(g, "__name__", "") == name]
    if not found:
        raise ReadingError(
            f"a ruling's other reading is {quote(name)}: define that class first, "
            f"by running the cell that has `class {name}`"
        )
    return found[-1]


def _names(game: type) -> list[str]:
    """Classes are matched by name, since running a cell again makes a new class of the same one."""
    return [base.__name__ for base in game.__mro__]


@lru_cache(maxsize=32)
def _laid_over(other: type[Patience], game: type[Patience]) -> type:
    """The game as it now is, with the rules that `other` adds or replaces.

    `other` may derive from an earlier version of the game, which is left out. The order of
    inheritance is set by hand, so that `super()` in its rules leads to the present version.
    """
    changes = [other, *(base for base in other.__mro__[1:] if base.__name__ not in _names(game))]

    def mro(made: type) -> list[type]:
        return [made, *changes, *game.__mro__]

    metaclass = type("LaidOver", (type(game),), {"mro": mro})
    body = {"title": other.title, "__module__": other.__module__, "__doc__": game.__doc__}
    try:
        made: type = metaclass(other.__name__, (game,), body, is_listed=False)
        made.deal(0)  # type: ignore[attr-defined]
    except ValueError as error:
        raise ReadingError(
            f"{other.__name__} does not fit {game.__name__} as it now is ({error}): "
            f"mend the cell that has `class {other.__name__}`, and run it"
        ) from None
    return made


def cards_by_place(state: State) -> dict[Place, Cards]:
    """What a player sees. Counts are left out, since they matter only when they change a move."""
    seen = state.visible()
    if isinstance(seen, Patience):
        return {pile.slot.place: pile for pile in piles_of(seen) if pile}
    return {"": tuple(seen.all_cards())}


def simplified(parting: Parting) -> Parting:
    """The same parting of a `Patience`, with every pile emptied that it can do without."""
    ours: Any = parting.ours
    evidence = _evidence(parting)
    for place in (pile.slot.place for pile in reversed(piles_of(ours)) if pile):
        with suppress(Exception):  # a rule may fail on a position that play cannot reach
            states: Any = parting.ours, parting.other
            one, other = (state.put(state.at(place), ()) for state in states)
            fewer = parting._replace(ours=one, other=other)
            if _evidence(fewer) == evidence:
                parting = fewer
    return parting


def _evidence(parting: Parting) -> object:
    """What each reading says to the question that a parting raises."""
    both, move = (parting.ours, parting.other), parting.move
    if move is None:
        return [state.status == Status.WON for state in both]
    results = [cards_by_place(state.step(move)) for state in both if move in state.legal_moves()]
    return [move in state.legal_moves() for state in both], results[0] == results[-1]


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
