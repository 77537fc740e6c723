"""The controller, which owns a game in play: its limits, clock, help and kept copy.

Widgets change the game through the controller's methods. Any other change to the game came from
code, and its moves do not count as the reader's own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from enum import Enum, auto
from time import monotonic
from weakref import WeakSet, WeakValueDictionary

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.move import Move
from cards.core.state import State, Status
from cards.table.storage import game_store, games
from cards.table.storage.games import TIME_UP, Attempt, KeptGame, Limits, Visit, moves_of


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
    READER_MOVED = auto()  # by a click or a key
    POSITION_CHANGED = auto()  # undo, redo, restart, a move from code, or time running out
    KEPT = auto()  # the move is on the disk, or `fault` says why not
    NOTES_CHANGED = auto()  # help, or limits


_CONTROLLERS: WeakValueDictionary[int, Controller] = WeakValueDictionary()
_TICKING: WeakSet[Controller] = WeakSet()  # those whose clocks may be running


def controller_of(game: Game) -> Controller:
    """All the tables that show one game share its controller."""
    return _CONTROLLERS.get(id(game)) or _CONTROLLERS.setdefault(id(game), Controller(game))


class Controller:
    """Makes every change that a widget asks of a game, and notifies its watchers."""

    attempt: Attempt  # as this table knows it; the folder may know more
    clock: Clock
    helped: bool
    _before_restart: Attempt | None  # the attempt that Redo goes back to

    def __init__(self, game: Game) -> None:
        self.game = game
        self.next_limits = Limits()
        self.fault: Exception | None = None
        self._watchers: list[Callable[[Change], object]] = []
        self._is_changing = False
        self._cached_result: tuple[State, str] | None = None  # `result` runs a search
        self._reset_for_game()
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
    def kept(self) -> KeptGame:
        """This deal, as the data folder has it now."""
        return game_store.stored(KeptGame.of(self._opening))

    @property
    def is_own(self) -> bool:
        """Whether the reader made every move that has led here."""
        return games.holds(self.attempt.own, moves_of(self.game))

    @property
    def limits(self) -> Limits:
        return self.attempt.limits or self.next_limits

    @property
    def seconds_left(self) -> float | None:
        minutes, spent = self.limits.minutes, self.clock.spent - self.attempt.inherited_seconds
        return None if minutes is None else max(round(60 * minutes - spent, 6), 0)

    @property
    def hints_left(self) -> int | None:
        limit = self.limits.hints
        return None if limit is None else max(limit - self.attempt.hints, 0)

    @property
    def may_hint(self) -> bool:
        return self.hints_left != 0 or self.game.state in self._hinted

    # Starting or opening another game

    def deal(self, opening: State) -> None:
        self._begin(opening, Change.DEALT)

    def paste(self, game: Game) -> None:
        """Open a game from a code or a file. If it is part of a kept attempt, that continues."""
        self._begin(game, Change.OPENED)

    def open(self, kept: KeptGame, choice: games.Choice | None = None) -> None:
        """Continue where the reader left off, or at a chosen line. Raises SaveError."""
        kept = game_store.stored(kept)  # another table may have played on since it was listed
        attempt_id, line = choice or (kept.latest.id, kept.moves)
        if not (attempt := kept.attempt(attempt_id)):
            raise SaveError("that game has been deleted")
        game = kept.load(attempt.end.moves if games.begins_with(attempt.end.moves, line) else line)
        with self._changing():
            self.game.begin(game)
            for _ in game.history[len(line) :]:  # so that Redo has the moves that were undone
                self.game.undo()
        self._reset_for_game(attempt)
        self._notify(Change.OPENED)

    def snapshot(self) -> Callable[[], None]:
        """Return a function that restores this game and its attempt, as they are now."""
        game, attempt = copy(self.game), self._timed_attempt()
        return lambda: self._begin(game, Change.OPENED, attempt)

    def amend(self, opening: State, table_id: str) -> int:
        """Replace the opening with a corrected one, and return how many moves no longer fit.

        If all its lines fit, an attempt without a win moves to the new deal. Otherwise it stays
        where it is, and a new attempt goes on from the moves that fit. No win counts in both.
        """
        old, line = self._news(), moves_of(self.game)
        amended = games.replay_legal(opening, line)
        is_moved = not self.attempt.wins and all(
            moves_of(games.replay_legal(opening, leaf)) == leaf for leaf in self.attempt.lines
        )
        if not is_moved:
            earlier = replace(self.attempt, own=()) if self.attempt.wins else self._timed_attempt()
            self._switch_to(earlier.retry(moves_of(amended), self.next_limits))
        with self._changing():
            self.game.begin(amended)
        self._opening = opening
        self._notify(Change.OPENED)
        if amended.history and amended.status != Status.WON:
            self._keep(table_id)
            if is_moved and not self.fault and old.opening != str(opening):
                game_store.delete_if_within(old)
        return len(line) - len(amended.history)

    # Navigating, which changes only the place where the reader stopped

    def undo(self) -> None:
        self._travel(self.game.undo)

    def redo(self) -> None:
        self._travel(self.game.redo)

    def restart(self, after: int = 0) -> None:
        """Begin a new attempt from the opening, or from after so many moves."""
        can_redo = not self.check_time() and not after
        earlier = self._before_restart or self._timed_attempt()
        with self._changing():
            self.game.restart() if can_redo else self.game.begin(self.game.until(after))
        self._switch_to(self._timed_attempt().retry(moves_of(self.game), self.next_limits))
        self._before_restart = earlier if can_redo else None
        self._notify(Change.POSITION_CHANGED)

    # Playing

    def play(self, moves: Iterable[Move | str], table_id: str = "") -> None:
        """Play the reader's moves, and keep the game unless `table_id` is empty.

        Raises IllegalMove or ParseError.
        """
        if self.check_time():
            return
        ahead = Game(self.game.state)
        ahead.step_all(moves)  # on a scratch game, since this one's watchers may add moves
        if not ahead.history:
            return
        line = moves_of(self.game) + moves_of(ahead)
        self.attempt = replace(self.attempt.grown(line, self.is_own), limits=self.limits)
        self._before_restart = None
        try:
            with self._changing():
                self.game.extend(ahead)
        finally:  # a watcher may raise, but the move has been made
            self._run_clock()
            self._notify(Change.READER_MOVED)  # before saving, so that the screen updates first
            if table_id:
                self._keep(table_id)

    def check_time(self) -> bool:
        """End the attempt if its time has run out, and say whether it has."""
        if (is_time_up := self._is_time_up) and self.clock.is_running:
            self.clock.stop()
            end = self.attempt.end._replace(when=self.kept.now(), result=TIME_UP)
            self.attempt = replace(self.attempt, end=end)
            game_store.annotate(self._news())
            self._notify(Change.POSITION_CHANGED)
        return is_time_up

    def pause(self) -> None:
        """Stop the clock until the next move."""
        self.check_time()
        self.clock.stop()

    def set_limits(self, limits: Limits) -> bool:
        """Set the limits for later attempts, and for this one if it has no move. True if so."""
        self.next_limits = limits
        if applies := not self.attempt.lines:
            self.attempt = replace(self.attempt, limits=limits)
        self._notify(Change.NOTES_CHANGED)
        return applies

    def record_help(self, was_asked: bool = True) -> None:
        """Mark the deal as helped.

        The "still winnable?" light helps without being asked. That is saved with the next move.
        """
        self.helped = True
        if was_asked:
            game_store.annotate(self._news())

    def take_hint(self) -> None:
        """Count a hint, and save the count. Asking twice in one position counts once."""
        if self.game.state not in self._hinted:
            self._hinted.add(self.game.state)
            self.attempt = replace(self.attempt, hints=self.attempt.hints + 1)
            self.record_help()
            self._notify(Change.NOTES_CHANGED)

    @property
    def _is_time_up(self) -> bool:
        is_late = self.seconds_left == 0 and self.game.status == Status.PLAYING
        return is_late or self.attempt.end.result == TIME_UP

    def _run_clock(self) -> None:
        """Run this clock until the next move, and no other: a reader plays one table at a time."""
        for other in [*_TICKING]:
            if other is not self and other.clock.is_running:
                other.pause()
                other._notify(Change.NOTES_CHANGED)
        _TICKING.add(self)
        if self.game.status == Status.PLAYING:
            self.clock.run(LONGEST_PAUSE if self.seconds_left is None else self.seconds_left)
        else:
            self.clock.stop()

    def _begin(self, start: State | Game, change: Change, attempt: Attempt | None = None) -> None:
        with self._changing():
            self.game.begin(start)
        self._reset_for_game(attempt)
        self._notify(change)

    def _reset_for_game(self, attempt: Attempt | None = None) -> None:
        """Start on another game. Its attempt is the given one, one that has it, or a new one."""
        self._opening, line = self.game.opening, moves_of(self.game)
        attempt = attempt or (game_store.find(self._opening).attempt_with(line) if line else None)
        self._switch_to(attempt or Attempt(limits=self.next_limits))
        self.helped = bool(attempt.hints if attempt else line)  # moves from elsewhere are help too
        self._hinted: set[State] = set()

    def _switch_to(self, attempt: Attempt) -> None:
        self.attempt, self.clock, self._before_restart = attempt, Clock(attempt.seconds), None

    def _travel(self, go: Callable[[], object]) -> None:
        if self.check_time():
            return
        with self._changing():
            has_moved = go()
        if has_moved:
            self._moved()
            if games.holds(self.attempt.lines, line := moves_of(self.game)):
                self.attempt = replace(self.attempt, place=Visit(self.kept.now(), line))
                game_store.annotate(self._news())

    def _moved(self) -> None:
        earlier, line = self._before_restart, moves_of(self.game)
        # An attempt from Try again has no lines before its first move, but may own its start.
        if earlier and line and games.holds(earlier.lines or earlier.own, line):
            self._switch_to(replace(earlier, hints=self.attempt.hints))
        self._notify(Change.POSITION_CHANGED)

    def _timed_attempt(self) -> Attempt:
        return replace(self.attempt, seconds=self.clock.spent)

    def _news(self) -> KeptGame:
        """What this table has to add to the kept game."""
        return KeptGame.of(self._opening, self._timed_attempt(), helped=self.helped)

    def _keep(self, table_id: str) -> None:
        now, helped = (kept := self.kept).now(), self.helped or kept.helped
        self.attempt = self.attempt.played_to(self.game, self.result, now, helped)
        try:
            game_store.add(self._news(), table_id)
            self.fault = None
        except (OSError, SaveError) as error:
            self.fault = error
        self._notify(Change.KEPT)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Change the game in a `with` block, without mistaking that for a change from code."""
        self._is_changing = True
        try:
            yield
        finally:
            self._is_changing = False

    def _game_changed(self) -> None:
        if self._is_changing:
            return
        if self.game.opening is self._opening:
            self._moved()
        else:
            self._reset_for_game()
            self._notify(Change.DEALT)

    def _notify(self, change: Change) -> None:
        for watcher in self._watchers:
            watcher(change)
