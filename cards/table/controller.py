"""The controller, which owns a game in play: its limits, clock, help and kept copy.

Widgets change the game through the controller's methods. Any other change to the game came from
code, and its moves do not count as the reader's own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from enum import Enum, auto
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.move import Move
from cards.core.state import State, Status
from cards.table.storage import games
from cards.table.storage.games import (
    TIME_UP,
    KeptGame,
    Limits,
    MoveTexts,
    Notes,
    begins_with,
    moves_of,
)


class Clock:
    """A stopwatch that stops by itself after a given time."""

    def __init__(self, spent: float = 0.0) -> None:
        self._spent = spent
        self._since: float | None = None
        self._longest = 0.0

    @property
    def spent(self) -> float:
        """The seconds counted so far."""
        if self._since is None:
            return self._spent
        return self._spent + min(monotonic() - self._since, self._longest)

    @property
    def will_run(self) -> float:
        """The seconds until the clock stops by itself; 0 if it has stopped."""
        return 0 if self._since is None else max(self._since + self._longest - monotonic(), 0)

    @property
    def has_started(self) -> bool:
        return bool(self._spent) or self._since is not None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def run(self, longest: float) -> None:
        """Start counting, and stop after at most `longest` more seconds."""
        self._spent, self._since, self._longest = self.spent, monotonic(), longest

    def stop(self) -> None:
        self._spent, self._since = self.spent, None


LONGEST_PAUSE = 300  # seconds; without a time limit, a longer pause counts as this long


class Change(Enum):
    """What a controller tells its watchers has happened."""

    DEALT = auto()  # a new game
    OPENED = auto()  # one that had been begun already
    PLAYED = auto()  # the reader's own move
    MOVED = auto()  # undo, redo, restart, a move from code, or time running out
    KEPT = auto()  # the move is on the disk, or `fault` says why not
    NOTED = auto()  # help, or limits


_CONTROLLERS: WeakValueDictionary[int, Controller] = WeakValueDictionary()


def controller_of(game: Game) -> Controller:
    """All the tables that show one game share its controller."""
    return _CONTROLLERS.get(id(game)) or _CONTROLLERS.setdefault(id(game), Controller(game))


class Controller:
    """Makes every change that a widget asks of a game, and notifies its watchers."""

    kept: KeptGame | None  # this game as it was last written or read
    notes: Notes  # its limits, and the help that it has had
    clock: Clock
    _own: MoveTexts  # the longest move list that the reader made entirely
    _settled: MoveTexts  # kept moves that are not to be written over
    _cached_result: tuple[State, str] | None  # `result` runs a search and is read often

    def __init__(self, game: Game) -> None:
        self.game = game
        self.next_limits = Limits()
        self.fault: Exception | None = None
        self._watchers: list[Callable[[Change], object]] = []
        self._is_changing = False
        self._take_up(_kept_as(game))
        game.watch(self._game_changed)

    def watch(self, watcher: Callable[[Change], object]) -> None:
        self._watchers = [*self._watchers, watcher]

    def unwatch(self, watcher: Callable[[Change], object]) -> None:
        self._watchers = [other for other in self._watchers if other != watcher]

    # Current status

    @property
    def result(self) -> str:
        """A Status, or TIME_UP. A game in which no move can make progress is lost."""
        if self._is_time_up:
            return TIME_UP
        if self._cached_result is None or self._cached_result[0] is not self.game.state:
            self._cached_result = self.game.state, games.result_of(self.game.state)
        return self._cached_result[1]

    @property
    def is_own(self) -> bool:
        """Whether the reader made every move that has led here."""
        return begins_with(self._own, moves_of(self.game))

    @property
    def seconds_left(self) -> float | None:
        minutes = self.notes.limits.minutes
        return None if minutes is None else max(60 * minutes - self.clock.spent, 0)

    @property
    def hints_left(self) -> int | None:
        limit = self.notes.limits.hints
        return None if limit is None else max(limit - self.notes.hints, 0)

    @property
    def may_hint(self) -> bool:
        return self.hints_left != 0 or self.game.state in self._hinted

    # Starting or opening another game

    def deal(self, opening: State) -> None:
        self._begin(opening, None, Change.DEALT)

    def open(self, kept: KeptGame) -> None:
        """Continue a kept game. Raises SaveError."""
        kept = kept.afresh()  # another table may have played on since it was listed
        self._begin(kept.load(), kept, Change.OPENED)

    def paste(self, game: Game) -> None:
        """Open a game from a code or a file.

        Its moves count as the reader's only if it matches a kept game.
        """
        self._begin(game, _kept_as(game), Change.OPENED)

    def set_aside(self) -> Callable[[], None]:
        """Return a function that restores this game, with its notes and clock, as it is now."""
        game, kept = copy(self.game), self.kept
        facts = self.notes, Clock(self.clock.spent), self._own, self._settled

        def bring_back() -> None:
            self._change_game(lambda: self.game.begin(game))
            self._take_up(kept)
            self.notes, self.clock, self._own, self._settled = facts
            self._notify(Change.OPENED)

        return bring_back

    def amend(self, opening: State, table: str) -> int:
        """Replace the opening with a corrected one, and replay the moves that are still legal.

        Returns the number of moves dropped. The kept game is updated if it is unfinished and no
        move was dropped; otherwise it is left as it is, and a new one is kept.
        """
        amended, old, kept = Game(opening), self.game.history, self.kept
        with suppress(ValueError):
            for move in old:
                amended.step(move)
        is_over = kept is not None and not kept.is_unfinished
        self._own = moves_of(amended) if self.is_own and not self._has_been_won else ()
        if is_over or not kept or kept.moves != moves_of(amended):
            self.kept, self._settled = None, ()
        self._change_game(lambda: self.game.begin(amended))
        self._opening, self.notes = opening, replace(self.notes, title=opening.full_title)
        self._notify(Change.OPENED)
        if amended.history and not is_over:
            self._keep(table)
        return len(old) - len(amended.history)

    # Navigating, which never changes the kept game

    def undo(self) -> None:
        self._travel(self.game.undo)

    def redo(self) -> None:
        self._travel(self.game.redo)

    def restart(self, after: int = 0) -> None:
        """Try again from the opening, or from after so many moves. The kept game stays whole."""
        self._settle()
        self.clock, self._is_time_up = Clock(), False
        self.notes = replace(self.notes, limits=self.next_limits)
        self._change_game(
            (lambda: self.game.begin(self.game.until(after))) if after else self.game.restart
        )
        self._notify(Change.MOVED)

    # Playing

    def play(self, moves: Iterable[Move | str], table: str = "") -> None:
        """The reader's own moves. They are kept if `table` names the table where they were made.

        Raises IllegalMove or ParseError.
        """
        if self.check_time():
            return
        before, was_own, ahead = moves_of(self.game), self.is_own, Game(self.game.state)
        ahead.step_all(moves)  # on a scratch game, since this one's watchers may add moves
        if not ahead.history:
            return
        now, kept = before + moves_of(ahead), self.kept
        leaves = not begins_with(before, self._settled) or (kept and kept.notes.result == TIME_UP)
        is_afresh = leaves and not before
        is_retraced = kept and begins_with(kept.moves, now) and not is_afresh
        if not is_retraced:
            if before and self._has_been_won:  # a win counts once
                self._own = ()
            elif was_own:
                self._own = now
            if leaves:  # a branch, which is kept beside the game that it left
                self.kept, self._settled = None, ()
        try:
            self._change_game(lambda: self.game.extend(ahead))
        finally:  # a watcher may raise, but the move has been made
            if self.game.status == Status.PLAYING:
                self.clock.run(LONGEST_PAUSE if self.seconds_left is None else self.seconds_left)
            else:
                self.clock.stop()
            self._notify(Change.PLAYED)  # before saving, so that the screen updates first
            if table and not is_retraced:
                self._keep(table)

    def check_time(self) -> bool:
        """End the game if its time has run out, and say whether it has."""
        if self.seconds_left == 0 and not self._is_time_up and self.game.status == Status.PLAYING:
            if self.clock.is_running:
                self._annotate(result=TIME_UP, seconds=self.clock.spent)
            self.clock.stop()
            self._is_time_up = True
            self._notify(Change.MOVED)
        return self._is_time_up

    def pause(self) -> None:
        """Stop the clock until the next move. Called when no table shows the game."""
        self.clock.stop()

    def set_limits(self, limits: Limits) -> bool:
        """Set the limits for the next game, and return True if they also apply to this one.

        They apply only if this game's clock has not started.
        """
        self.next_limits = limits
        if applies := not (self.clock.has_started or self._is_time_up):
            self.notes = replace(self.notes, limits=limits)
        self._notify(Change.NOTED)
        return applies

    def take_help(self, was_asked: bool = True) -> None:
        """Mark the game as helped.

        Help that was not asked for, as from a light left on, is saved only with the next move.
        """
        self.notes = replace(self.notes, helped=True)
        if was_asked:
            self._annotate(helped=True)

    def take_hint(self) -> None:
        """Count a hint, and save the count. Asking twice in one position counts once."""
        if self.game.state not in self._hinted:
            self._hinted.add(self.game.state)
            self.notes = replace(self.notes, helped=True, hints=self.notes.hints + 1)
            self._annotate(helped=True, hints=self.notes.hints)
            self._notify(Change.NOTED)

    @property
    def _has_been_won(self) -> bool:
        """Whether the kept game has been won, at this table or another."""
        kept = self.kept
        with suppress(SaveError):
            kept = kept and kept.afresh()
        return kept is not None and kept.notes.result == Status.WON

    def _begin(self, start: State | Game, kept: KeptGame | None, change: Change) -> None:
        self._change_game(lambda: self.game.begin(start))
        self._take_up(kept)
        self._notify(change)

    def _take_up(self, kept: KeptGame | None) -> None:
        self._opening, self.kept = self.game.opening, kept
        fresh = Notes(
            self._opening.full_title, helped=bool(self.game.history), limits=self.next_limits
        )
        self.notes = kept.notes if kept else fresh
        if kept and kept.is_unfinished and not kept.knows_limits:
            self.notes = replace(kept.notes, limits=self.next_limits)
        elif kept and kept.is_unfinished and self.next_limits == Limits():
            self.next_limits = kept.notes.limits
        self.clock = Clock(self.notes.seconds)
        self._is_time_up = self.notes.result == TIME_UP
        self._cached_result = None
        self._hinted: set[State] = set()
        self._own = kept.moves if kept and kept.notes.counts else ()
        self._settle()

    def _settle(self) -> None:
        """Protect the moves kept so far: play that departs from them is kept as a new game."""
        self._settled = self.kept.moves if self.kept else ()

    def _travel(self, go: Callable[[], object]) -> None:
        state = self.game.state
        if not self.check_time():
            self._change_game(go)
        if self.game.state is not state:
            if (kept := self.kept) and not self.clock.has_started:
                # Restart followed by Redo must not reset the time or the limits.
                self.clock = Clock(kept.notes.seconds)
                if kept.knows_limits:
                    self.notes = replace(self.notes, limits=kept.notes.limits)
            self._notify(Change.MOVED)
            self.check_time()

    def _keep(self, table: str) -> None:
        tables = self.kept.notes.tables if self.kept else ()
        notes = replace(
            self.notes, result=self.result, seconds=self.clock.spent, counts=self.is_own,
            tables=tuple(dict.fromkeys((*tables, table))),
        )  # fmt: skip
        try:
            self.kept = games.keep(
                self._opening, moves_of(self.game), self.game.state, notes, self.kept
            )
            self.fault = None
        except (OSError, SaveError) as error:
            self.fault = error
        if notes.result == Status.WON:
            self._settle()
        self._notify(Change.KEPT)

    def _annotate(self, **changes: Any) -> None:
        kept = self.kept
        if kept and kept.is_unfinished:
            self.kept = games.annotate(kept, replace(kept.notes, **changes))

    def _change_game(self, change: Callable[[], object]) -> None:
        """Run `change`, without mistaking it for a change made from code."""
        self._is_changing = True
        try:
            change()
        finally:
            self._is_changing = False

    def _game_changed(self) -> None:
        if self._is_changing:
            return
        if self.game.opening is self._opening:
            self._settle()
            self._notify(Change.MOVED)
        else:
            self._take_up(None)
            self._notify(Change.DEALT)

    def _notify(self, change: Change) -> None:
        for watcher in self._watchers:
            watcher(change)


def _kept_as(game: Game) -> KeptGame | None:
    """The kept game with exactly these moves, or else an unfinished one that continues them."""
    moves = moves_of(game)
    found = [*games.from_opening(game.opening)] if moves else []
    same = (kept for kept in found if kept.moves == moves)
    later = (kept for kept in found if kept.is_unfinished and begins_with(kept.moves, moves))
    return next(same, None) or next(later, None)
