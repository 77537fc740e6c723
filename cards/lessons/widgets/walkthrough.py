"""The walk-through: a live board with one explanation or exercise at a time."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets as ipw

from cards.coach.games import advice_for
from cards.coach.stuck import finishing_moves
from cards.core.errors import IllegalMove, ParseError, check_switch, quote
from cards.core.game import Game
from cards.core.move import Action, Move
from cards.core.registry import Dealable
from cards.core.state import State, Status
from cards.core.words import count
from cards.lessons.games import lesson
from cards.lessons.outcomes import Outcome, judge
from cards.lessons.progress import Bookmark, bookmark_name
from cards.lessons.steps import (
    Exercise,
    ExerciseResult,
    LessonStep,
    Page,
    numbered,
    step_keys,
    step_marks,
    step_paragraphs,
)
from cards.lessons.widgets.hand_in import HandIn
from cards.table.controller import Change, Controller
from cards.table.layouts import lay_out
from cards.table.storage.game_store import left_off, unfinished
from cards.table.storage.games import KeptGame
from cards.table.view import marks
from cards.table.view.layout import Viewport
from cards.table.view.scene import Scene
from cards.table.widgets.background import Ticker, kernel_loop
from cards.table.widgets.board import Board, Shortcuts
from cards.table.widgets.carrying_on import offer_resume, table_id, try_open
from cards.table.widgets.coach import give_hint
from cards.table.widgets.display import Mode
from cards.table.widgets.panel import DRAWER_WIDTH, Panel, show

BOARD_HEIGHT = 440
SHOW_ME_SECONDS = 0.8  # between the moves that "Show me" plays
READ_ON = "This is the last step, so read on below."


def walkthrough(
    what: str | Dealable | LessonStep | Iterable[LessonStep],
    show_me: bool = True,
    fold_after: int | None = None,
) -> Walkthrough:
    """Show a live board with one explanation or exercise at a time.

    The reader's place and ticks are stored, and offered at the next visit.

    Args:
        what: "cisco", "crescent" or "criss-cross"; a `Patience`, whose steps are made from its
            rules; or a `Page` or `Exercise`, or a list of them.
        show_me: If False, a walk-through with exercises is homework. It gives no answers, hints or
            reasons, stores the student's moves, and shows one line to hand in for `mark_class`.
        fold_after: How many steps to offer at first. The rest wait behind a Finer points button.

    Returns:
        A widget. It has `steps`, `index`, `game`, `solved`, `answers` and `code`, and the methods
        `next()`, `back()` and `show_me()`.

    Raises:
        ValueError: The game has no walk-through, `what` is not a game's name or some steps, or
            `fold_after` is not a count of steps.

    Example:
        >>> goal = cards.goals.on_foundation("AS")
        >>> tour = cards.walkthrough(cards.Exercise("game: cisco\\n1: AS", "Send it up.", goal))
        >>> step = tour.game.step("1>F")
        >>> tour.solved
        True
    """
    check_switch("show_me", show_me)
    if fold_after is not None and (not isinstance(fold_after, int) or fold_after < 1):
        raise ValueError(f"fold_after is a number of steps, from 1, not {quote(fold_after)}")
    if isinstance(what, str | Dealable) and not isinstance(what, State):
        steps: tuple[Any, ...] = lesson(what)
        return Walkthrough(steps, steps[0].state.name, show_me, fold_after=fold_after)
    steps = tuple(what) if isinstance(what, Iterable) else (what,)
    if not steps or not all(isinstance(step, LessonStep) for step in steps):
        raise ValueError(
            f"a walk-through takes a game's name or class, or exercises and pages: {quote(what)}"
        )
    return Walkthrough(steps, bookmark_name(steps), show_me, fold_after=fold_after)


class Walkthrough(Panel):
    """The widget that `walkthrough` returns.

    Args:
        steps: The pages and exercises.
        name: The folder for its bookmark. If empty, no bookmark is stored.
        helps: False for homework.
        on_result: Called with the result of each attempt at an exercise. It returns the words to
            show when the last step is solved.
        on_next: What the N key does, if not the same as Next.
        fold_after: How many steps are offered until the reader goes to a later one.

    Attributes:
        steps: The pages and exercises, as a tuple.
        game: The game on the board. It is the same object at every step.
    """

    def __init__(
        self,
        steps: Iterable[LessonStep],
        name: str = "",
        helps: bool = True,
        on_result: Callable[[ExerciseResult], str] = lambda outcome: "",
        on_next: Callable[[], object] | None = None,
        fold_after: int | None = None,
    ) -> None:
        super().__init__("cards-top cards-tour")
        self.steps, self._on_result, self._table = tuple(steps), on_result, table_id(name)
        self.helps = helps = helps or not any(isinstance(step, Exercise) for step in self.steps)
        self._name, self._keys = name, step_keys(self.steps)
        self._index = self._version = self._resume_at = 0
        self._fold_after = fold_after
        # By step and version: a function that restores a free game which the reader left.
        self._snapshots: dict[tuple[int, int], Callable[[], None]] = {}
        # The moves that "Show me" has still to play, or None if it had no part in this attempt.
        self._moves_to_show: list[Move | str] | None = None
        self._ticker = Ticker(self.guarded(self._show_next_move))
        self.game = Game(self.steps[0].state)
        self._control = Controller(self.game)
        keys: Shortcuts = {
            "n": ("next step", on_next or partial(self._next_page, 1)),
            "b": ("step back", partial(self._next_page, -1)),
            "s": ("show me", self.show_me),
            "h": ("hint, in the whole game", self._give_hint),
            "u": ("undo", self._take_back),
        }
        self.board = self.own(
            Board(self._control, self._mode, keys, self._follow, height=BOARD_HEIGHT)
        )
        self._page, self._switch, self._version_text = (
            self.html(),
            self.row(css="cards-versions"),
            self.html(),
        )
        beside = self.column([self._page, self._switch, self._version_text], "cards-text-beside")
        self._hand_in = HandIn(self.board, self.steps, not helps, self._open)
        parts = self._controls(), beside, self.board, self._hand_in.form
        self.children = tuple(part for part in parts if part)
        self._open()
        if self._resume_at:
            words = (
                f"You were at step {self._resume_at + 1}, “{self.steps[self._resume_at].title}”."
            )
            self.say(words, "good", "Welcome back.")

    @property
    def index(self) -> int:
        """The index of the current step, from 0. Set it to go to another step."""
        return self._index

    @index.setter
    def index(self, index: int) -> None:
        self.go(index)

    @property
    def step(self) -> LessonStep:
        """The current page or exercise."""
        return self.steps[self._index]

    @property
    def done(self) -> set[str]:
        """The ids of the solved exercises and the games won. With no id, the title is listed."""
        solved = (self._keys[at] for at in self._hand_in.solved)
        return self._bookmark.done | {*solved}

    @property
    def solved(self) -> bool:
        """Whether this step is an exercise, and the board meets its goal."""
        step = self.step
        return isinstance(step, Exercise) and step.is_met(self.game.state, self.game.history)

    @property
    def answers(self) -> list[str]:
        """For each exercise, the moves that last solved it; or else the last that were made."""
        return [answer.moves for answer in self._hand_in.answers]

    @property
    def code(self) -> str:
        """The answers as one line, for `cards.mark_class`."""
        return self._hand_in.line

    def load(self, steps: Iterable[LessonStep]) -> None:
        """Replace the steps with others, which get no bookmark."""
        self.steps, self._index, self._version = tuple(steps), 0, 0
        self._keys, self._bookmark = step_keys(self.steps), Bookmark("", self.steps)
        self._hand_in = HandIn(self.board, self.steps, False, self._open)
        self.go(0)

    def next(self) -> None:
        """Go to the next step, if there is one."""
        self.go(min(self._index + 1, len(self.steps) - 1))

    def back(self) -> None:
        """Go to the previous step, if there is one."""
        self.go(max(self._index - 1, 0))

    def go(self, index: int, version: int = 0) -> None:
        """Show the step at an index, from its start. A free game resumes where it was left.

        Raises:
            IndexError: There is no such step.
        """
        if not isinstance(index, int) or not 0 <= index < len(self.steps):
            raise IndexError(f"the steps run from 0 to {len(self.steps) - 1}, not {quote(index)}")
        if self._is_free and self.game.history:
            self._snapshots[self._index, self._version] = self._control.snapshot()
        self._index, self._version = index, version
        if index >= len(self._offered):
            self._fold_after = None
        if index >= self._resume_at:
            self._resume_at = 0
        self._stop_showing()
        step, board = self._on_board, self.board
        if bring_back := self._snapshots.pop((index, version), None):
            bring_back()
        else:
            self._control.paste(self._starting_game(step))
        board.layout.max_width = f"{board.usual_width}px"
        self.layout.max_width = f"{board.usual_width + DRAWER_WIDTH}px"
        self._back.disabled = not index and not version
        self._next.disabled = index == len(self._offered) - 1 and not self._versions[version + 1 :]
        show(self._unfold, len(self._offered) < len(self.steps))
        show(self._show, self.helps if isinstance(step, Exercise) else step.shows)
        show(self._hint, self._is_free and self.helps)
        self._render_step_list()
        self._offer_place()
        self._hand_in.refresh()
        paragraphs = self._render_page()
        if isinstance(step, Page):
            self._introduce(step)
        elif step.controls and not self.game.history:
            self.say(step.controls)
        if not self._resume_at and not self.game.history:
            offer_resume(board, self._left_off(), partial(try_open, board))
        words = html.unescape(re.sub("<.*?>", "", " ".join(paragraphs)))
        board.announce_to_screen_reader(f"{words} {board.note.text}")

    def show_me(self) -> None:
        """Play the current step's moves or solution. In homework, only a page's moves are shown."""
        step = self._on_board
        moves = step.answer() if self.helps or isinstance(step, Page) else None
        if not moves:
            self.say("There is nothing to show for this step.", "tip")
            return
        self._control.restart()  # otherwise `go` would restore a free game in progress
        self.go(self._index, self._version)
        self._moves_to_show = list(moves)
        self._on_result(ExerciseResult.SHOWN)
        self._ticker.start(SHOW_ME_SECONDS)
        self._show_next_move()
        while self._moves_to_show and not kernel_loop():
            self._show_next_move()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def stop(self) -> None:
        self._ticker.stop()

    def still(self) -> tuple[Scene, str]:
        """Return a picture and a description for a notebook that is not running.

        A half-dealt table says little, so in that case the picture is of the first move shown.
        """
        step, scene = self.step, self.board.still()[0]
        if isinstance(step, Page) and step.dealt is not None:
            step = next((s for s in self.steps if isinstance(s, Page) and s.shows), step)
            view = lay_out(step.state, Viewport(BOARD_HEIGHT))
            scene = Scene(view.width, view.height, [*view.shapes(), *step_marks(step, view)])
        return scene, f"{step.title}: {step.text}"

    # The step that is showing

    @property
    def _offered(self) -> tuple[LessonStep, ...]:
        """The steps that are not folded away."""
        return self.steps[: self._fold_after]

    @property
    def _versions(self) -> tuple[Page, ...]:
        return self.step.versions if isinstance(self.step, Page) else ()

    @property
    def _on_board(self) -> LessonStep:
        """The step, or the version of it that the reader has chosen."""
        return self._versions[self._version] if self._versions else self.step

    @property
    def _is_free(self) -> bool:
        return isinstance(self._on_board, Page) and self._on_board.free

    def _mode(self) -> Mode:
        step = self._on_board
        if isinstance(step, Exercise):
            return Mode(is_a_test=True)
        if step.dealt is not None:
            return Mode(why_locked="The cards are still being dealt: press Next.", dealt=step.dealt)
        # A page with moves to show is a demonstration, so its game is not kept.
        return Mode(self._table if step.free and not step.shows else "", step.closed)

    def _introduce(self, page: Page) -> None:
        if page.refused:
            try:
                page.state.step(page.refused)
            except IllegalMove as error:
                self.board.refuse(error)
        elif page.closed:
            self.say(page.closed)
        elif self._is_a_question:
            self.say("Play as you would choose, or press Next to be shown.")
        elif not page.free and not self.board.ending:
            how = page.controls or ("Make the marked move, or press Show me." if page.shows else "")
            then = READ_ON if self._next.disabled else "Press Next to go on."
            self.say(f"{how} {then}".strip())

    @property
    def _is_a_question(self) -> bool:
        """Whether the reader is being asked to find the move that later versions will show."""
        step = self.step
        return isinstance(step, Page) and bool(step.shows and step.versions) and not self._version

    def _controls(self) -> ipw.HBox:
        button, board, again = self.button, self.board, "cards-repeat"
        self._back = button("Back", partial(self._next_page, -1), "Key: B", again)
        self._next = button("Next", partial(self._next_page, 1), "Key: N", f"cards-main {again}")
        self._list = self.field(ipw.Dropdown, "Step", self._turn_to, "cards-steps")
        self._unfold = button("Finer points", self._open_fold, "Open the other steps")
        self._resume = button("", self._carry_on, "Go to where you left off", "cards-gold")
        self._show = button("Show me", self.show_me, "Key: S")
        self._hint = button("Hint", self._give_hint, "Key: H")
        self._action = button("", board.act, "Key: D")
        self._finish = button("Finish", board.finish, "Play the rest out", "cards-gold")
        self._undo = button("Undo", self._take_back, "Key: U", again)
        self._again = button("Try again", self._start_again, "Start this step afresh")
        for control in (self._back, self._next, self._list):
            show(control, len(self.steps) > 1)
        return self.row(
            self._back, self._next, self._list, self._unfold, self._resume,
            self._show, self._hint, self._action, self._finish, self._undo, self._again,
            board.full_window_button(), css="cards-tour-controls",
        )  # fmt: skip

    def _render_page(self) -> list[str]:
        """Show the step's text and its version buttons, and return the paragraphs shown."""
        page, versions = step_paragraphs(self.step), self._versions
        version = step_paragraphs(self._on_board)[1:] if versions else []  # its title is a button
        for words, paragraphs in ((self._page, page), (self._version_text, version)):
            words.value = f'<div class="cards-page">{"".join(paragraphs)}</div>'
        for at in range(len(self._switch.children), len(versions)):
            self._switch.children += (self.button("", partial(self._choose_version, at)),)
        for at, button in enumerate(self._switch.children):
            button.description = button.tooltip = versions[at].title if at < len(versions) else ""
            (button.add_class if at == self._version else button.remove_class)("cards-open")
            show(button, button.description)
        for part in (self._switch, self._version_text):
            show(part, versions)
        return page + version

    def _render_step_list(self) -> None:
        titles, done = numbered(step.title for step in self._offered), self.done
        options = tuple(
            (f"{at + 1}. {title}{' ✓' if self._keys[at] in done else ''}", at)
            for at, title in enumerate(titles)
        )
        self.set(self._list, options=options, value=self._index)

    # Moving between steps, and the bookmark

    def _open(self) -> None:
        """Read the current student's bookmark, and show the first step."""
        self._bookmark = bookmark = Bookmark(self._name, self.steps, self._hand_in.student)
        # Offer the last visit's place until the reader goes to it or beyond it.
        self._resume_at = self._keys.index(bookmark.place) if bookmark.place in self._keys else 0
        if not self.helps:
            self._hand_in.import_old_answers(
                [bookmark.old_answers.get(key, "") for key in self._keys]
            )
        self.go(0)

    def _choose_version(self, version: int) -> None:
        if version < len(self._versions):  # the click may arrive after the step has changed
            self.go(self._index, version)

    def _next_page(self, by: int) -> None:
        """Go forwards (1) or back (-1) through a page's versions, and then to another step."""
        if 0 <= self._version + by < len(self._versions):
            self.go(self._index, self._version + by)
        else:
            self._turn_to(self._index + by)

    def _turn_to(self, index: int) -> None:
        """Go to a step at the reader's request. Unlike `go`, this stores the place."""
        if 0 <= index < len(self.steps):
            self.go(index)
            self._keep_place()

    def _open_fold(self) -> None:
        self._turn_to(len(self._offered))
        self.board.take_focus()  # the button has gone

    def _keep_place(self) -> None:
        self._bookmark.write(self._keys[max(self._index, self._resume_at)])

    def _offer_place(self) -> None:
        self._resume.description = f"Carry on at step {self._resume_at + 1}"
        show(self._resume, self._resume_at)

    def _left_off(self) -> KeptGame | None:
        opening = self._on_board.state
        if not self._mode().table:
            return None
        return unfinished(opening) if self._versions else left_off(self._table, opening)

    def _carry_on(self) -> None:
        if not self._resume_at:  # the press may arrive after that step has been reached
            return
        self._turn_to(self._resume_at)
        self.board.take_focus()
        if not self.game.history and (kept := self._left_off()):
            try_open(self.board, kept)

    # Trying an exercise

    def _starting_game(self, step: LessonStep) -> Game:
        """Return the game to show for a step. Homework resumes with the student's stored moves."""
        game = Game(step.state)
        with suppress(IllegalMove, ParseError):
            game.step_all("" if self.helps else self._hand_in.moves_for(self._index))
        return game

    def _start_again(self) -> None:
        self._stop_showing()
        self._control.restart()
        if self.helps and not self._is_free:
            self.go(self._index, self._version)

    def _give_hint(self) -> None:
        if self.helps and self._is_free:
            give_hint(self.board)

    def _show_next_move(self) -> None:
        assert self._moves_to_show
        move = self._moves_to_show.pop(0)
        if not self._moves_to_show:
            self._ticker.stop()
        self.game.step(move)

    def _stop_showing(self) -> None:
        self._moves_to_show = None
        self._ticker.stop()

    def _take_back(self) -> None:
        self._stop_showing()
        self._control.undo()

    def _back_to(self, index: int) -> None:
        self._control.restart(index)
        self.say("This is just before it went wrong." if index else "This is the start again.")

    def _follow(self, change: Change) -> None:
        step, game, board = self._on_board, self.game, self.board
        if change in (Change.KEPT, Change.NOTES_CHANGED):
            return
        if is_played := change == Change.READER_MOVED:
            self._ticker.stop()
            # Stop "Show me", but remember that it helped with this attempt.
            self._moves_to_show = None if self._moves_to_show is None else []
        # In homework, moves made from code count as the student's answer too.
        is_own = is_played or (change == Change.POSITION_CHANGED and not self.helps)
        self._undo.disabled = self._again.disabled = not game.history
        self._action.description = board.card_layout.action_title
        show(
            self._action,
            self._is_free and Action(board.card_layout.action) in board.card_layout.legal,
        )
        can_finish = self.helps and game.history and not self.solved and finishing_moves(game.state)
        show(self._finish, can_finish)
        if not game.history:
            board.mark(lambda view: step_marks(step, view))
        elif self.solved:
            self._praise(is_own)
        elif isinstance(step, Exercise) and not self._moves_to_show:
            self._report_progress(step)
        elif self._is_a_question:
            self._judge_answer()
        if is_played and self._is_free and not self._versions and game.status == Status.WON:
            self._tick()
        if is_own and isinstance(step, Exercise):
            self._hand_in.give(self._index)
            if not self.helps:
                self._keep_place()

    def _tick(self) -> None:
        self._bookmark.done.add(self._keys[self._index])
        self._render_step_list()
        self._keep_place()

    def _judge_answer(self) -> None:
        page, game = self.step, self.game
        assert isinstance(page, Page)
        model, made = page.answer(), game.history
        lines = (version.answer() for version in self._versions if version.state == page.state)
        outcome = judge(page.state, made, model, [line for line in lines if line != model])
        if outcome == Outcome.MISSED:
            words = f"{self._contrast(model)} Press Try again, or Next."
            self.say(words, "tip", "The tip goes another way.")
        elif outcome == Outcome.ON_COURSE:
            self.say(f"{self.board.last_step} Keep going.")
        elif len(made) > len(model):
            self.say("You followed the tip, and are now playing on. Press Next to see its point.")
        else:
            words = f"{self.board.last_step} Press Next to see why."
            self.say(words, "good", "That follows the tip.")

    def _contrast(self, model: Sequence[Move]) -> str:
        """Say what the reader has just done, and what the tip does."""
        states, (*earlier, last) = self.game.states, self.game.history
        as_gerund, at = advice_for(states[0]).as_gerund, len(earlier)
        mine = as_gerund(states[at], last)
        if 0 < at < len(model) and earlier == list(model[:at]):
            return f"You tried {mine}. The tip goes on by {as_gerund(states[at], model[at])}."
        return f"You tried {mine}. The tip begins by {as_gerund(states[0], model[0])}."

    def _praise(self, is_played: bool) -> None:
        is_last = self._index == len(self.steps) - 1
        if self._moves_to_show is not None:
            then = self._on_result(ExerciseResult.SHOWN) if is_last else "Or press Next."
            self.say(f"Press Try again to do it yourself. {then}", "good", "That is one way.")
            return
        then = ""
        if is_played:
            self._tick()
            then = (
                self._on_result(ExerciseResult.SOLVED)
                if self.helps
                else "Press Copy, and hand in the line."
            )
        self.say(
            f"{self.board.last_step} {then if is_last else 'Press Next.'}", "good", "Well done!"
        )

    def _homework_status(self, step: Exercise) -> str:
        """Say where an attempt stands, using only the limits that the question states."""
        made = self.game.history
        if step.barred in map(str, made):
            return f"But {step.barred} is not allowed here: press Undo, or Try again."
        if step.within is None:
            return "The goal is not met yet."
        if (left := step.within - len(made)) > 0:
            return f"The goal is not met yet, and you have {count(left, 'move')} left."
        spent = "the goal is not met" if not left else "that is too many"
        return f"You have made {count(len(made), 'move')}, and {spent}: press Undo, or Try again."

    def _report_progress(self, step: Exercise) -> None:
        board, diagnosis = self.board, step.diagnose(self.game.history) if self.helps else None
        if not diagnosis:
            self.say(
                f"{board.last_step} {'Keep going.' if self.helps else self._homework_status(step)}"
            )
            return
        if diagnosis.is_certain:
            self.say(diagnosis.sentence, "refusal")
            self._on_result(ExerciseResult.FAILED)
        else:
            heading = "A long way round?" if diagnosis.index is None else "A setback."
            self.say(diagnosis.sentence, "tip", heading)
        board.mark(lambda view: marks.rings(view, diagnosis.cards))
        index = diagnosis.index or 0
        if diagnosis.line:
            opening = "From just before that move, this would have worked."
            board.offer_why(self.game.states[index], diagnosis.line, opening)
        title = "Start again" if diagnosis.index is None else "Step back"
        board.offer(title, partial(self._back_to, index))
