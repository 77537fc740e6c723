"""The walk-through: a live board with one explanation or exercise at a time."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import ipywidgets as ipw

from cards.coach.stuck import finishing_moves
from cards.core.errors import IllegalMove, ParseError, check_switch, quote
from cards.core.game import Game
from cards.core.move import Action, Move
from cards.core.registry import game_name
from cards.core.words import count
from cards.lessons.games import lesson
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
from cards.table.storage.games import KeptGame, left_off, unfinished
from cards.table.view import marks
from cards.table.view.layout import Viewport
from cards.table.view.scene import Scene
from cards.table.widgets.background import Ticker, kernel_loop
from cards.table.widgets.board import Board, Shortcuts
from cards.table.widgets.carrying_on import carry_on, table_id, welcome
from cards.table.widgets.coach import give_hint
from cards.table.widgets.display import Mode
from cards.table.widgets.panel import DRAWER_WIDTH, Panel, show

HEIGHT, PACE = 440, 0.8  # of the board; seconds between the moves that "Show me" plays


def walkthrough(what: str | LessonStep | Iterable[LessonStep], show_me: bool = True) -> Walkthrough:
    """The walk-through of a game, by name; or of your own exercises and pages.

    Without `show_me`, one that has exercises is homework: it gives no answers, hints or reasons.
    """
    check_switch("show_me", show_me)
    if isinstance(what, str):
        return Walkthrough(lesson(what), game_name(what), show_me)
    steps = tuple(what) if isinstance(what, Iterable) else (what,)
    if not steps or not all(isinstance(step, LessonStep) for step in steps):
        raise ValueError(
            f"a walk-through takes a game's name, or exercises and pages: {quote(what)}"
        )
    return Walkthrough(steps, bookmark_name(steps), show_me)


class Walkthrough(Panel):
    """Its bookmark is kept under `name`. `tried` hears what becomes of each try at an exercise,
    and gives what to say after the last step."""

    def __init__(
        self,
        steps: Iterable[LessonStep],
        name: str = "",
        helps: bool = True,
        tried: Callable[[ExerciseResult], str] = lambda outcome: "",
        onward: Callable[[], object] | None = None,  # what N does, if not Next
    ) -> None:
        super().__init__("cards-top cards-tour")
        self.steps, self._tried, self._table = tuple(steps), tried, table_id(name)
        self.helps = helps = helps or not any(isinstance(step, Exercise) for step in self.steps)
        self._name, self._keys = name, step_keys(self.steps)
        self._index = self._version = self._left_at = 0
        self._aside: dict[tuple[int, int], Callable[[], None]] = {}  # whole games, on other steps
        self._script: list[Move | str] | None = None  # what "Show me" has still to play
        self._ticker = Ticker(self.guarded(self._play_on))
        self.game = Game(self.steps[0].state)
        self._control = Controller(self.game)
        keys: Shortcuts = {
            "n": ("next step", onward or partial(self._next_page, 1)),
            "b": ("step back", partial(self._next_page, -1)),
            "s": ("show me", self.show_me),
            "h": ("hint, in the whole game", self._give_hint),
            "u": ("undo", self._take_back),
        }
        self.board = self.own(Board(self._control, self._mode, keys, self._follow, height=HEIGHT))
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
        if self._left_at:
            words = f"You were at step {self._left_at + 1}, “{self.steps[self._left_at].title}”."
            self.say(words, "good", "Welcome back.")

    @property
    def index(self) -> int:
        return self._index

    @index.setter
    def index(self, index: int) -> None:
        self.go(index)

    @property
    def step(self) -> LessonStep:
        return self.steps[self._index]

    @property
    def done(self) -> set[str]:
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
        """Put other steps in place of these."""
        self.steps, self._index, self._version = tuple(steps), 0, 0
        self._keys, self._bookmark = step_keys(self.steps), Bookmark("", self.steps)
        self._hand_in = HandIn(self.board, self.steps, False, self._open)
        self.go(0)

    def next(self) -> None:
        self.go(min(self._index + 1, len(self.steps) - 1))

    def back(self) -> None:
        self.go(max(self._index - 1, 0))

    def go(self, index: int, version: int = 0) -> None:
        """Show a step from its start, or a whole game as it was left. The first is 0."""
        if not isinstance(index, int) or not 0 <= index < len(self.steps):
            raise IndexError(f"the steps run from 0 to {len(self.steps) - 1}, not {quote(index)}")
        if self._is_free and self.game.history:
            self._aside[self._index, self._version] = self._control.set_aside()
        self._index, self._version = index, version
        self._stop_showing()
        step, board = self._on_board, self.board
        if bring_back := self._aside.pop((index, version), None):
            bring_back()
        else:
            self._control.paste(self._as_left(step))
        board.layout.max_width = f"{board.usual_width}px"
        self.layout.max_width = f"{board.usual_width + DRAWER_WIDTH}px"
        self._back.disabled = not index and not version
        self._next.disabled = index == len(self.steps) - 1 and not self._versions[version + 1 :]
        show(self._show, self.helps if isinstance(step, Exercise) else step.shows)
        show(self._hint, self._is_free and self.helps)
        self._write_list()
        self._hand_in.refresh()
        paragraphs = self._write_page()
        if isinstance(step, Page):
            self._introduce(step)
        if self._index >= self._left_at:
            self._left_at = 0
        self._offer_place()
        if not self._left_at and not self.game.history:
            welcome(board, self._left_off(), partial(carry_on, board))
        words = html.unescape(re.sub("<.*?>", "", " ".join(paragraphs)))
        board.announce(f"{words} {board.note.text}")

    def show_me(self) -> None:
        step = self._on_board
        moves = step.answer() if self.helps or isinstance(step, Page) else None
        if not moves:
            self.say("There is nothing to show for this step.", "tip")
            return
        self._control.restart()  # or a whole game would be taken up where it was left
        self.go(self._index, self._version)
        self._script = list(moves)
        self._tried(ExerciseResult.SHOWN)
        self._ticker.start(PACE)
        self._play_on()
        while self._script and not kernel_loop():
            self._play_on()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def stop(self) -> None:
        self._ticker.stop()

    def still(self) -> tuple[Scene, str]:
        """A bare table says little, so during the deal the still is of the first move shown."""
        step, scene = self.step, self.board.still()[0]
        if isinstance(step, Page) and step.dealt is not None:
            step = next((s for s in self.steps if isinstance(s, Page) and s.shows), step)
            view = lay_out(step.state, Viewport(HEIGHT))
            scene = Scene(view.width, view.height, [*view.shapes(), *step_marks(step, view)])
        return scene, f"{step.title}: {step.text}"

    # The step that is showing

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
            return Mode(closed="The cards are still being dealt: press Next.", dealt=step.dealt)
        # A position with its moves given is a demonstration, and no game of the reader's.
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
            self.say("Make the move that you would choose, or press Next to be shown.")
        elif not page.free and not self.board.ending:
            shown = "Make the marked move, or press Show me. Then press Next."
            self.say(shown if page.shows else "Press Next to go on.")

    @property
    def _is_a_question(self) -> bool:
        """The first version of a page that shows some moves asks the reader to find them."""
        step = self.step
        return isinstance(step, Page) and bool(step.shows and step.versions) and not self._version

    def _controls(self) -> ipw.HBox:
        button, board, again = self.button, self.board, "cards-repeat"
        self._back = button("Back", partial(self._next_page, -1), "Key: B", again)
        self._next = button("Next", partial(self._next_page, 1), "Key: N", f"cards-main {again}")
        self._list = self.field(ipw.Dropdown, "Step", self._turn, "cards-steps")
        self._show = button("Show me", self.show_me, "Key: S")
        self._hint = button("Hint", self._give_hint, "Key: H")
        self._action = button("", board.act, "Key: D")
        self._finish = button("Finish", board.finish, "Play the rest out", "cards-gold")
        self._undo = button("Undo", self._take_back, "Key: U", again)
        self._again = button("Try again", self._start_again, "Start this step afresh")
        for control in (self._back, self._next, self._list):
            show(control, len(self.steps) > 1)
        return self.row(
            self._back, self._next, self._list,
            self._show, self._hint, self._action, self._finish, self._undo, self._again,
            board.full_window_button(), css="cards-tour-controls",
        )  # fmt: skip

    def _write_page(self) -> list[str]:
        """Gives the paragraphs that now show."""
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

    def _write_list(self) -> None:
        titles, done = numbered(step.title for step in self.steps), self.done
        options = tuple(
            (f"{at + 1}. {title}{' ✓' if self._keys[at] in done else ''}", at)
            for at, title in enumerate(titles)
        )
        self.set(self._list, options=options, value=self._index)

    # Finding one's place

    def _open(self) -> None:
        """Each student has a bookmark, so its ticks and old answers go to no other."""
        self._bookmark = bookmark = Bookmark(self._name, self.steps, self._hand_in.student)
        # Until the reader takes it up or passes it, the last visit's place stays on offer.
        self._left_at = self._keys.index(bookmark.place) if bookmark.place in self._keys else 0
        if not self.helps:
            self._hand_in.adopt([bookmark.old_answers.get(key, "") for key in self._keys])
        self.go(0)

    def _choose_version(self, version: int) -> None:
        if version < len(self._versions):  # a press may cross with a turn of the page
            self.go(self._index, version)

    def _next_page(self, by: int) -> None:
        """Through a page's versions, and then to the next step."""
        if 0 <= self._version + by < len(self._versions):
            self.go(self._index, self._version + by)
        else:
            self._turn(self._index + by)

    def _turn(self, index: int) -> None:
        """The reader, rather than code, goes to a step."""
        if 0 <= index < len(self.steps):
            self.go(index)
            self._keep_place()

    def _keep_place(self) -> None:
        self._bookmark.write(self._keys[max(self._index, self._left_at)])

    def _offer_place(self) -> None:
        if self._left_at:
            self.board.offer(f"Carry on at step {self._left_at + 1}", self._carry_on)

    def _left_off(self) -> KeptGame | None:
        opening = self._on_board.state
        if not self._mode().table:
            return None
        return unfinished(opening) if self._versions else left_off(self._table, opening)

    def _carry_on(self) -> None:
        self._turn(self._left_at)
        if not self.game.history and (kept := self._left_off()):
            carry_on(self.board, kept)

    # Trying an exercise

    def _as_left(self, step: LessonStep) -> Game:
        """Homework stays as the student left it."""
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

    def _play_on(self) -> None:
        assert self._script
        move = self._script.pop(0)
        if not self._script:
            self._ticker.stop()
        self.game.step(move)

    def _stop_showing(self) -> None:
        self._script = None
        self._ticker.stop()

    def _take_back(self) -> None:
        self._stop_showing()
        self._control.undo()

    def _back_to(self, index: int) -> None:
        self._control.restart(index)
        self.say("This is just before it went wrong." if index else "This is the start again.")

    def _follow(self, change: Change) -> None:
        step, game, board = self._on_board, self.game, self.board
        if change in (Change.KEPT, Change.NOTED):
            return
        if is_played := change == Change.PLAYED:
            self._ticker.stop()
            self._script = None if self._script is None else []  # it stays a try that was shown
        is_own = is_played or (change == Change.MOVED and not self.helps)  # perhaps from code
        self._undo.disabled = self._again.disabled = not game.history
        self._action.description = board.view.action_title
        show(self._action, self._is_free and Action(board.view.action) in board.view.legal)
        can_finish = self.helps and game.history and not self.solved and finishing_moves(game.state)
        show(self._finish, can_finish)
        self._offer_place()
        if not game.history:
            board.mark(lambda view: step_marks(step, view))
        elif self.solved:
            self._praise(is_own)
        elif isinstance(step, Exercise) and not self._script:
            self._judge(step)
        elif self._is_a_question and len(game.history) == 1:
            is_same = [game.history[0]] == (self.step.answer() or [])[:1]
            verdict = "That is the move." if is_same else "The tip plays another move."
            self.say(
                f"{board.last_step} Press Next to see why.", "good" if is_same else "tip", verdict
            )
        if is_own and isinstance(step, Exercise):
            self._hand_in.give(self._index)
            if not self.helps:
                self._keep_place()

    def _praise(self, is_played: bool) -> None:
        is_last = self._index == len(self.steps) - 1
        if self._script is not None:
            then = self._tried(ExerciseResult.SHOWN) if is_last else "Or press Next."
            self.say(f"Press Try again to do it yourself. {then}", "good", "That is one way.")
            return
        then = ""
        if is_played:
            self._bookmark.done.add(self._keys[self._index])
            self._write_list()
            self._keep_place()
            then = (
                self._tried(ExerciseResult.SOLVED)
                if self.helps
                else "Press Copy, and hand in the line."
            )
        self.say(
            f"{self.board.last_step} {then if is_last else 'Press Next.'}", "good", "Well done!"
        )

    def _standing(self, step: Exercise) -> str:
        """For homework: only what the question itself says."""
        made = self.game.history
        if step.barred in map(str, made):
            return f"But {step.barred} is not allowed here: press Undo, or Try again."
        if step.within is None:
            return "The goal is not met yet."
        if (left := step.within - len(made)) > 0:
            return f"The goal is not met yet, and you have {count(left, 'move')} left."
        spent = "the goal is not met" if not left else "that is too many"
        return f"You have made {count(len(made), 'move')}, and {spent}: press Undo, or Try again."

    def _judge(self, step: Exercise) -> None:
        board, slip = self.board, step.diagnose(self.game.history) if self.helps else None
        if not slip:
            self.say(f"{board.last_step} {'Keep going.' if self.helps else self._standing(step)}")
            return
        if slip.is_certain:
            self.say(slip.sentence, "refusal")
            self._tried(ExerciseResult.SLIPPED)
        else:
            heading = "A long way round?" if slip.index is None else "A setback."
            self.say(slip.sentence, "tip", heading)
        board.mark(lambda view: marks.rings(view, slip.cards))
        index = slip.index or 0
        if slip.line:
            opening = "From just before that move, this would have worked."
            board.offer_why(self.game.states[index], slip.line, opening)
        title = "Start again" if slip.index is None else "Step back"
        board.offer(title, partial(self._back_to, index))
