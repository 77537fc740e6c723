"""A kept game: one deal under one set of rules, with every line that has been played in it.

These are values, and they only ever grow. Whenever two versions of a game meet, `a | b` holds all
that either knew. The order does not matter, and nor does meeting twice.
"""

from __future__ import annotations

import json
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from cards.coach.stuck import only_shuttles
from cards.core import registry
from cards.core.errors import SaveError, check_choice, describe_exception
from cards.core.game import Game
from cards.core.state import State, Status
from cards.core.text import saves

TIME_UP = "out of time"
Line = tuple[str, ...]  # moves from the opening, in notation
Tree = tuple[Line, ...]  # a tree of moves, as the sorted lines that lead to its leaves
Choice = tuple[str, Line]  # an attempt's id, and one of its lines


def moves_of(game: Game) -> Line:
    return tuple(map(str, game.history))


def replay_legal(opening: State, line: Line) -> Game:
    """Play a line up to its first illegal move."""
    game = Game(opening)
    with suppress(ValueError):
        for move in line:
            game.step(move)
    return game


def result_of(state: State) -> str:
    return str(Status.LOST if only_shuttles(state) else state.status)


def count_moves(line: Line) -> int:
    """The length of a line, not counting moves such as `=7H` that only name a card."""
    return sum(not move.startswith("=") for move in line)


def begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def tree_of(*lines: Line) -> Tree:
    """The smallest tree that holds these lines. In sorted order, a line's continuation is next."""
    ordered = sorted(filter(None, lines))
    pairs = zip_longest(ordered, ordered[1:], fillvalue=())
    return tuple(line for line, following in pairs if not begins_with(following, line))


def holds(tree: Tree, line: Line) -> bool:
    return not line or any(begins_with(leaf, line) for leaf in tree)


@dataclass(frozen=True)
class Limits:
    minutes: float | None = None
    hints: int | None = None

    def __post_init__(self) -> None:
        minutes = self.minutes
        if minutes is not None and (type(minutes) not in (int, float) or not 0 < minutes <= 1e9):
            raise ValueError(
                f"minutes is a number above 0 and up to 1e9, or None for no limit, not {minutes!r}"
            )
        if self.hints is not None:
            check_choice("hints", self.hints, range(1000))


class Visit(NamedTuple):
    """A position in the tree, and when the reader was there. The later visit is the greater."""

    when: float = 0.0
    moves: Line = ()
    result: str = "playing"  # or "won", "lost" or TIME_UP
    checksum: str = ""  # in a reader's own game, whose class may change


NEVER = Visit()


class Win(NamedTuple):
    """A win in which the reader made every move."""

    when: float
    moves_made: int
    helped: bool


@dataclass(frozen=True)
class Attempt:
    """The play from a deal or a Restart to the next, including whatever was undone."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    began: float = 0.0
    lines: Tree = ()
    own: Tree = ()  # the lines in which the reader made every move
    wins: frozenset[Win] = frozenset()
    end: Visit = NEVER  # after the last move that was played
    place: Visit = NEVER  # where the reader stopped, which Undo and Redo change too
    limits: Limits | None = Limits()  # None if they are left to the table, as by release 0.2
    hints: int = 0
    seconds: float = 0.0
    inherited_seconds: float = 0.0  # the part of `seconds` that an earlier attempt spent

    def __or__(self, other: Attempt) -> Attempt:
        """The union of two versions of one attempt."""
        later = max(self, other, key=lambda one: (one.end, one.limits is None, repr(one.limits)))
        return replace(
            later,
            began=min(self.began, other.began),
            lines=tree_of(*self.lines, *other.lines),
            own=tree_of(*self.own, *other.own),
            wins=self.wins | other.wins,
            place=max(self.place, other.place),
            hints=max(self.hints, other.hints),
            seconds=max(self.seconds, other.seconds),
            inherited_seconds=max(self.inherited_seconds, other.inherited_seconds),
        )

    def grown(self, line: Line, is_own: bool) -> Attempt:
        """This attempt, with a line added."""
        own = tree_of(*self.own, line) if is_own else self.own
        return replace(self, lines=tree_of(*self.lines, line), own=own)

    def played_to(self, game: Game, result: str, when: float, helped: bool) -> Attempt:
        """This attempt, now that a move has led to the game's position."""
        line, wins = moves_of(game), self.wins
        if result == Status.WON and holds(self.own, line):
            wins |= {Win(when, game.moves_made, helped)}
        is_checked = registry.is_own_game(game.opening.name)
        end = Visit(when, line, result, saves.end_checksum(line, game.state) if is_checked else "")
        grown = self.grown(line, is_own=False)
        return replace(grown, began=self.began or when, wins=wins, end=end, place=Visit(when, line))

    def retry(self, line: Line, limits: Limits) -> Attempt:
        """A new attempt from after some moves. It inherits the clock that covers them."""
        own, seconds = tree_of(line) if holds(self.own, line) else (), self.seconds if line else 0.0
        return Attempt(
            own=own, limits=limits, hints=self.hints, seconds=seconds, inherited_seconds=seconds
        )

    @property
    def can_carry_on(self) -> bool:
        """Whether the reader stopped in mid-game, perhaps by undoing a loss."""
        is_undone = self.end.result == Status.LOST and self.place.moves != self.end.moves
        return is_undone or self.end.result == Status.PLAYING


@dataclass(frozen=True)
class KeptGame:
    """One deal, and the reader's attempts at it. The opening's text identifies it."""

    opening: str
    name: str
    options: str  # as JSON
    title: str  # with the variant
    number: int | None
    helped: bool = False  # what help has shown about a deal is still known in the next attempt
    attempts: tuple[Attempt, ...] = ()  # in the order that they began

    @classmethod
    def of(cls, opening: State, *attempts: Attempt, helped: bool = False) -> KeptGame:
        text, options = "\n".join(str(opening).splitlines()), json.dumps(opening.options)
        title, number = opening.full_title, opening.number
        return cls(text, opening.name, options, title, number, helped, attempts)

    def __repr__(self) -> str:
        deal = "" if self.number is None else f", deal {self.number}"
        return f"<Kept game of {self.title}{deal}: {self.result}>"

    def __or__(self, other: KeptGame) -> KeptGame:
        """The union of two versions of one deal."""
        by_id: dict[str, Attempt] = {}
        for attempt in (*self.attempts, *other.attempts):
            by_id[attempt.id] = by_id.get(attempt.id, attempt) | attempt
        numbers = (number for number in (self.number, other.number) if number is not None)
        return replace(
            max(self, other, key=lambda one: (one.played, one.title, one.name, one.options)),
            number=min(numbers, default=None),
            helped=self.helped or other.helped,
            attempts=tuple(sorted(by_id.values(), key=lambda one: (one.began, one.id))),
        )

    @cached_property
    def played(self) -> float:
        """The time of the last move."""
        return max((attempt.end.when for attempt in self.attempts), default=0.0)

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.played)

    @cached_property
    def latest(self) -> Attempt:
        """The attempt at which the reader left off."""
        return max(self.attempts, key=lambda attempt: attempt.place, default=Attempt(""))

    @property
    def moves(self) -> Line:
        """The moves up to where the reader left off."""
        return self.latest.place.moves

    @cached_property
    def wins(self) -> list[Win]:
        """Oldest first."""
        return sorted(win for attempt in self.attempts for win in attempt.wins)

    @cached_property
    def counts(self) -> bool:
        """Whether it is in the reader's record."""
        return any(attempt.own for attempt in self.attempts)

    @cached_property
    def result(self) -> str:
        return Status.WON if self.wins else self.latest.end.result

    def attempt(self, attempt_id: str) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.id == attempt_id), None)

    def attempt_with(self, line: Line) -> Attempt | None:
        """The newest attempt that a game with these moves is part of."""
        for attempt in reversed(self.attempts):
            is_closed = attempt.end.result == TIME_UP and line != attempt.end.moves
            if holds(attempt.lines, line) and not is_closed:
                return attempt
        return None

    def now(self) -> float:
        """The time; but later than every visit, even one dated by a clock that was ahead."""
        return max(time.time(), self.latest.place.when + 1e-5)

    def as_save(self, line: Line) -> dict[str, Any]:
        """One line, as a saved game's JSON."""
        ends = (attempt.end for attempt in reversed(self.attempts))
        checksum = next((end.checksum for end in ends if end.moves == line), "")
        return {
            "format": saves.FORMAT,
            "version": saves.VERSION,
            "game": self.name,
            "options": json.loads(self.options),
            "deal": self.number,
            "opening": self.opening.splitlines(),
            "moves": line,
        } | ({"ends": checksum} if checksum else {})

    def load(self, line: Line | None = None) -> Game:
        """Replay a line, by default to where the reader left off. Raises SaveError."""
        try:
            return Game.from_text(json.dumps(self.as_save(self.moves if line is None else line)))
        except SaveError:
            raise
        except Exception as error:  # a reader's own rules may raise anything
            raise SaveError(describe_exception(error)) from error
