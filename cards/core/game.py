"""`Game`: a state with its history, which adds undo, saving and watchers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeGuard

from cards.core import any_game, files, registry
from cards.core.errors import SaveError
from cards.core.move import Move, Reveal
from cards.core.state import AnyState, State, Status, Step
from cards.core.text import codes
from cards.core.text.move_lists import MoveListReader
from cards.core.text.saves import decode, is_save, read_file, replay_save, write_save
from cards.core.words import count


class Game:
    """A game in progress: the current state, the moves that led to it, and those undone.

    `copy.copy(game)` has its own history, and no watchers.

    Args:
        state: The opening. Any hashable value with `legal_moves()`, `step(move)` and `status`
            will do, but only a `State` can be saved. Anything else raises TypeError.

    Example:
        >>> game = cards.Game(cards.deal("cisco", 7))
        >>> game.step_all("3>4 3>F")
        >>> game.moves_made, game.undo(), game.moves_made
        (2, True, 0)
    """

    _states: list[State]
    _moves: list[Move]

    def __init__(self, state: State) -> None:
        self._watchers: list[Callable[[], None]] = []
        self.begin(state)

    def begin(self, start: State | Game) -> None:
        """Start again from another position, or from a copy of another game's history."""
        if isinstance(start, Game):
            self._states, self._moves = list(start.states), list(start.history)
        else:
            any_game.require_game(start)
            self._states, self._moves = [start], []
        self._inside_steps: set[int] = set()  # indexes that undo and redo skip: see step_all
        self._jump_to(len(self._moves))

    @property
    def state(self) -> State:
        """The current position."""
        return self._states[self._index]

    @property
    def opening(self) -> State:
        """The first position."""
        return self._states[0]

    @property
    def status(self) -> Status:
        """The status of the current position."""
        return self.state.status

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves from the opening to the current position."""
        return tuple(self._moves[: self._index])

    @property
    def states(self) -> tuple[State, ...]:
        """Every position from the opening to the present one."""
        return tuple(self._states[: self._index + 1])

    @property
    def moves_made(self) -> int:
        """The length of `history`, not counting moves such as `=7H` that only name a card."""
        return sum(not isinstance(move, Reveal) for move in self.history)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move."""
        return self._index < len(self._moves)

    @property
    def last_step(self) -> Step | None:
        """What the latest move did, or None at the opening."""
        if not self._index:
            return None
        before, move = self._states[self._index - 1], self._moves[self._index - 1]
        return any_game.describe_step(before, move, self.state)

    def step(self, move: Move | str) -> Step:
        """Make a move and describe it. Raises IllegalMove or ParseError, and changes nothing."""
        move = any_game.read_move(self.state, move)
        after = any_game.step(self.state, move)
        report = any_game.describe_step(self.state, move, after)
        self._append([move], [after])
        return report

    def step_all(self, moves: Iterable[Move | str]) -> None:
        """Make several moves as one step of undo. If any is refused, none is made."""
        if isinstance(self.state, State) and _are_moves(moves):
            self._append(moves, replay(self.state, moves)[1:])
        else:
            read = MoveListReader(self.state).play(moves)
            self._append(read.moves, read.states[1:])

    def extend(self, continuation: Game) -> None:
        """Append a game that began at this position, as one step of undo, without replaying it."""
        if continuation.opening != self.state:
            raise ValueError("that game does not begin at this game's current position")
        self._append(continuation.history, continuation.states[1:])

    def undo(self) -> bool:
        """Take back the last step. False if there is none."""
        return self._undo_or_redo(-1)

    def redo(self) -> bool:
        """Make the last undone step again. False if there is none."""
        return self._undo_or_redo(1)

    def restart(self) -> None:
        """Go back to the opening. `redo` can still retrace the game."""
        self._jump_to(0)

    def until(self, moves: int) -> Game:
        """A copy of this game as it was after its first `moves` moves."""
        return self._from_history(list(self.states[: moves + 1]), list(self.history[:moves]))

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call `watcher()` after every change."""
        self._watchers.append(watcher)

    def unwatch(self, watcher: Callable[[], None]) -> None:
        """Stop calling `watcher`."""
        self._watchers = [other for other in self._watchers if other != watcher]

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the game as JSON. Only an empty file or a saved game is overwritten.

        Any other file raises FileExistsError, unless `replace` is true.
        """
        any_game.require_state(self.state, "a saved game needs a text form")
        text = write_save(self.opening, self.history, self.state)
        files.save(path, text, "a saved game", is_save, replace)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Read a saved game, replaying every move. Raises SaveError, or OSError."""
        try:
            states, moves = replay_save(read_file(Path(path).expanduser()))
        except SaveError as error:
            raise SaveError(f"cannot open {Path(path).name}: {error}") from None
        return cls._from_history(states, moves)

    @property
    def code(self) -> str:
        """The opening and the moves so far, as one line that is safe in a link."""
        any_game.require_state(self.state, "a code needs a text form")
        return codes.write_code(self.states, self.history)

    @classmethod
    def from_code(cls, text: str) -> Game:
        """Read a `code`, even with other text around it. Raises ParseError."""
        return cls._from_history(*codes.read_code(text))

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read a code, a saved game's text or a position. Raises ParseError."""
        if text.lstrip("\ufeff \r\n\t").startswith("{"):
            return cls._from_history(*replay_save(decode(text.encode(errors="replace"))))
        return cls.from_code(text) if codes.looks_like("g", text) else cls(registry.parse(text))

    @classmethod
    def _from_history(cls, states: list[State], moves: list[Move]) -> Game:
        game = cls(states[0])
        game._states, game._moves, game._index = states, moves, len(moves)
        return game

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has its own history, and no watchers."""
        return {name: copy(value) for name, value in vars(self).items()} | {"_watchers": []}

    def _append(self, moves: Sequence[Move], states: Sequence[State]) -> None:
        """Record moves and the states after them, in place of any moves that were undone."""
        if moves:
            index = self._index
            self._inside_steps.difference_update(range(index, len(self._moves)))
            self._inside_steps.update(range(index + 1, index + len(moves)))
            self._states[index + 1 :], self._moves[index:] = states, moves
            self._jump_to(index + len(moves))

    def _undo_or_redo(self, direction: int) -> bool:
        index = self._index + direction
        while index in self._inside_steps:
            index += direction
        if not 0 <= index <= len(self._moves):
            return False
        self._jump_to(index)
        return True

    def _jump_to(self, index: int) -> None:
        self._index = index
        for watcher in self._watchers:
            watcher()

    def __repr__(self) -> str:
        moves = count(self.moves_made, "move")
        return f"<Game of {any_game.title_of(self.state)} after {moves}: {self.status}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.state._repr_mimebundle_() if isinstance(self.state, State) else ({}, {})


def _are_moves(moves: object) -> TypeGuard[Sequence[Move]]:
    return isinstance(moves, list | tuple) and all(isinstance(move, Move) for move in moves)


# Playing moves without a Game, for callers that need no undo.


def replay(state: AnyState, moves: Iterable[Move] | str) -> list[AnyState]:
    """`state`, then the position after each move. Raises IllegalMove or ParseError."""
    if isinstance(moves, str):
        return MoveListReader(state).play(moves).states
    return list(accumulate(moves, lambda before, move: before.step(move), initial=state))


def after(state: AnyState, moves: Iterable[Move] | str) -> AnyState:
    """The position after all the moves."""
    return replay(state, moves)[-1]
