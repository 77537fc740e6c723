"""A walk-through's answers, and for homework the line that hands them in."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from cards.lessons.hand_in import Answer, asks_of, key_of, write_line
from cards.lessons.lesson import Exercise, Page
from cards.lessons.pages import numbered
from cards.storage.answers import Answers
from cards.widgets.board import Board

SPARE = 8  # further answers that may be kept under one key


class HandIn:
    """Exercises are given by their places among the steps. Only homework is kept."""

    def __init__(self, board: Board, steps: Sequence[Page | Exercise], is_homework: bool) -> None:
        self._board, self._answers, self._has_warned = board, Answers(is_homework), False
        self._exercises = {at: step for at, step in enumerate(steps) if isinstance(step, Exercise)}
        self._keys = {at: key_of(step) for at, step in self._exercises.items()}
        self._names: dict[int, list[str]] = {}
        for at, key in self._keys.items():
            twins = sum(self._keys[earlier] == key for earlier in self._names)
            names = [*numbered([key] * (twins + 1 + SPARE * (not asks_of(self._exercises[at]))))]
            self._names[at] = names[twins:] + names[:twins] * (not asks_of(self._exercises[at]))
        self._solves = cache(self._check)
        self.form = None
        if is_homework:
            self.form = board.form("Your answers", "Copy", self._copy, "cards-copy")
            board.stage.overlay.on_msg(board.guarded(self._hear))

    @property
    def answers(self) -> list[Answer]:
        return [Answer(key, self.moves_for(at)) for at, key in self._keys.items()]

    @property
    def line(self) -> str:
        return write_line(self.answers)

    @property
    def solved(self) -> list[int]:
        return [at for at in self._exercises if self._solves(at, self.moves_for(at))]

    def moves_for(self, at: int) -> str:
        return self._answers.get(self._name(at))[0] if at in self._names else ""

    def _name(self, at: int) -> str:
        """Goals of a teacher's own may share a key, and must not take each other's answers."""
        stored = {name: self._answers.get(name) for name in self._names[at]}
        own = (
            name for name, (moves, solved) in stored.items() if solved and self._solves(at, moves)
        )
        free = (name for name, (_, solved) in stored.items() if not solved)
        return next(chain(own, free), self._names[at][0])

    def adopt(self, answers: Sequence[str]) -> None:
        """One for each step, from where release 0.2 kept them."""
        for at in (at for at in self._exercises if answers[at]):
            now, solves = self.moves_for(at), self._solves(at, answers[at])
            if not now or (solves and not self._solves(at, now)):
                with suppress(OSError):  # the next move will say so
                    self._answers.give(self._name(at), answers[at], solves)

    def give(self, at: int) -> None:
        """The moves that are on the board."""
        board, moves = self._board, " ".join(map(str, self._board.game.history))
        try:
            self._answers.give(self._name(at), moves, self._solves(at, moves))
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                words = f"{error}. Copy your line before you leave."
                board.say(words, "tip", "Carry on, but your answers are not being kept.")
        else:
            if self.form and self.moves_for(at) != moves:
                board.say("Your solved answer stands, until you solve it another way.")
        self.refresh()

    def refresh(self) -> None:
        if self.form:
            self.form.children[0].value = self.line

    def _check(self, at: int, moves: str) -> bool:
        return bool(moves) and not self._exercises[at].why_wrong(moves, explain=False)

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        if message["event"] == "shown":  # as on coming back from another tab
            self.refresh()

    def _copy(self, _: str) -> None:
        self.refresh()
        tally = f"You have solved {len(self.solved)} of {len(self._exercises)}."
        self._board.copy(self.line, f"{tally} Hand in that line.")
