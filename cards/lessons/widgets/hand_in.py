"""A walk-through's answers and, for homework, the form that hands them in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any
from unicodedata import normalize

import ipywidgets as ipw

from cards.lessons.answer_lines import SubmittedAnswer, goal_key, key_of, write_line
from cards.lessons.progress import Answers, choose_student, students
from cards.lessons.steps import Exercise, Page, numbered
from cards.table.storage.folder import explain
from cards.table.widgets.board import Board
from cards.table.widgets.panel import Drawer, show

SPARE_SLOTS = 8  # how many more exercises with a teacher's own goal may share one key
AT_RISK = "This browser may erase answers that you have not handed in."


class HandIn:
    """The answers to a walk-through's exercises, by step index. Only homework is stored on disk.

    An open sheet keeps its `student` even if another tab chooses a different one, so that its moves
    never go into someone else's answers. `reopen` is called when this sheet changes student.
    """

    def __init__(
        self,
        board: Board,
        steps: Sequence[Page | Exercise],
        is_homework: bool,
        reopen: Callable[[], object],
    ) -> None:
        self._board, self._reopen, self._has_warned = board, reopen, False
        self.student = students()[0] if is_homework else ""
        self._answers_of = cache(lambda student: Answers(is_homework, student))
        self._exercises = {at: step for at, step in enumerate(steps) if isinstance(step, Exercise)}
        self._keys = {at: key_of(step) for at, step in self._exercises.items()}
        # For each exercise, the names under which its answer may be stored, the likeliest first.
        self._slots: dict[int, list[str]] = {}
        for at, key in self._keys.items():
            earlier = sum(self._keys[other] == key for other in self._slots)
            if goal_key(self._exercises[at]):
                self._slots[at] = numbered([key] * (earlier + 1))[-1:]
            else:
                slots = numbered([key] * (earlier + 1 + SPARE_SLOTS))
                self._slots[at] = slots[earlier:] + slots[:earlier]
        self._solves = cache(self._check)
        self.form = self._form() if is_homework else None

    @property
    def _answers(self) -> Answers:
        return self._answers_of(self.student)

    @property
    def answers(self) -> list[SubmittedAnswer]:
        return [SubmittedAnswer(key, self.moves_for(at)) for at, key in self._keys.items()]

    @property
    def line(self) -> str:
        return write_line(self.answers)

    @property
    def solved(self) -> list[int]:
        """The indexes of the steps whose answers are right."""
        return [at for at in self._exercises if self._solves(at, self.moves_for(at))]

    def moves_for(self, at: int) -> str:
        """Return the answer to the step at an index, or "" if there is none."""
        return self._answers.get(self._slot(at))[0] if at in self._slots else ""

    def _slot(self, at: int) -> str:
        """Return the name under which an exercise's answer is stored.

        Two different goals written by a teacher can get the same key. So this picks the slot whose
        answer solves this exercise, or else one that holds no solved answer.
        """
        stored = {name: self._answers.get(name) for name in self._slots[at]}
        own = (
            name for name, (moves, solved) in stored.items() if solved and self._solves(at, moves)
        )
        free = (name for name, (_, solved) in stored.items() if not solved)
        return next(chain(own, free), self._slots[at][0])

    def import_old_answers(self, answers: Sequence[str]) -> None:
        """Store the answers from a 0.2 bookmark, one for each step, unless ours are better."""
        for at in (at for at in self._exercises if answers[at]):
            now, solves = self.moves_for(at), self._solves(at, answers[at])
            if not now or (solves and not self._solves(at, now)):
                with suppress(OSError):  # the next move reports the error
                    self._answers.give(self._slot(at), answers[at], solves)

    def give(self, at: int) -> None:
        """Record the moves on the board as the answer to the step at an index."""
        board, moves = self._board, " ".join(map(str, self._board.game.history))
        try:
            self._answers.give(self._slot(at), moves, self._solves(at, moves))
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                words = f"{explain(error)}. Copy your line before you leave."
                board.say(words, "tip", "Carry on, but your answers are not being kept.")
        else:
            if self.form and self.moves_for(at) != moves:
                board.say("Your solved answer stands, until you solve it another way.")
        self.refresh()

    def refresh(self) -> None:
        if self.form:
            self._box.value = self.line
            self._box.description = f"{self.student}'s answers" if self.student else "Your answers"
            show(self._warning, any(answer.moves for answer in self.answers))

    def _form(self) -> ipw.VBox:
        board = self._board
        board.stage.overlay.on_msg(board.guarded(self._on_message))
        copying = board.form("", "Copy", self._copy, "cards-copy")
        self._box = copying.children[0]
        self._drawer = Drawer(board, "Not yours?", self._choices, self._list_students)
        # Only the browser edition shows this row, and its host.js does the downloading.
        download = board.button("Download my work", lambda: None, css="cards-download")
        self._warning = board.row(board.html("", AT_RISK), download, css="cards-at-risk")
        row = board.row(copying, self._drawer.handle, self._warning)
        return board.column([row, self._drawer.box], "cards-hand-in")

    def _choices(self) -> list[ipw.Widget]:
        board = self._board
        words = "Start afresh under your own name. The earlier answers are kept."
        naming = board.form("Your name", "Start afresh", self._start_afresh)
        self._list = board.field(ipw.Dropdown, "Showing", self._go_back)
        return [board.html("", words), naming, board.row(self._list)]

    def _list_students(self) -> None:
        names = sorted(students(), key=str.casefold)
        options = tuple(
            (f"{name}'s answers" if name else "The first answers", name) for name in names
        )
        self._board.set(self._list, options=options, value=self.student)
        show(self._list, len(names) > 1)

    def _start_afresh(self, typed: str) -> bool:
        name = normalize("NFC", " ".join(typed.split()))
        if not name:
            self._board.say("Type your name first.", "tip")
        elif name.casefold() in map(
            str.casefold, students()
        ):  # it may be another student with that name
            self._list_students()  # another tab may have added it
            words = "If that was you, choose it in the list. If not, add to your name."
            self._board.say(words, "tip", f"{name} has started already.")
        elif self._change_to(
            name, "The earlier answers are under “Not yours?”.", f"Hello, {name}."
        ):
            self._drawer.close_all()
            self._board.take_focus()
            return True
        return False

    def _go_back(self, name: str) -> None:
        whose = f"{name}'s answers" if name else "the first answers that were given here"
        self._change_to(name, f"These are {whose}.", "Welcome back.")

    def _change_to(self, name: str, words: str, heading: str) -> bool:
        try:
            choose_student(name)
        except OSError as error:
            self._list_students()
            self._board.say(f"{error}.", "refusal", "Nothing was changed.")
            return False
        self.student = name
        self._reopen()
        self._board.say(words, "good", heading)
        return True

    def _check(self, at: int, moves: str) -> bool:
        return bool(moves) and not self._exercises[at].why_wrong(moves, explain=False)

    def _on_message(self, _: object, message: dict[str, Any], __: object) -> None:
        if message["event"] == "shown":  # another tab may have changed the answers meanwhile
            self.refresh()

    def _copy(self, _: str) -> None:
        self.refresh()
        tally = f"You have solved {len(self.solved)} of {len(self._exercises)}."
        self._board.copy(self.line, f"{tally} Hand in that line.")
