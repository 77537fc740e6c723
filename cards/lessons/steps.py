"""The two kinds of step in a walk-through: a page to read, and an exercise to do."""

from __future__ import annotations

import html
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple
from warnings import warn

from cards.core import plain
from cards.core.card import Card
from cards.core.errors import IllegalMove, NoTraceback, ParseError, quote
from cards.core.game import Game
from cards.core.move import Move
from cards.core.registry import sketch, sketch_and_named
from cards.core.state import State
from cards.core.text.move_lists import MoveListReader
from cards.core.words import count, listing
from cards.lessons import goals
from cards.lessons.diagnosis import Diagnosis, Judge, JudgedExercise, by_twin, search
from cards.table.layouts import lay_out
from cards.table.view import marks
from cards.table.view.layout import Layout
from cards.table.view.scene import Shape

# Each is called with every new exercise. That is how a handout learns what a notebook sets.
EXERCISE_OBSERVERS: list[Callable[[Exercise], None]] = []


class WrongAnswer(NoTraceback, AssertionError):
    """From `Exercise.mark`. pytest shows it as a plain failure."""


class ExerciseResult(StrEnum):
    """What has become of a try at an exercise."""

    SOLVED = "solved"
    SLIPPED = "slipped"
    SHOWN = "shown"


def _as_state(position: State | str) -> State:
    if isinstance(position, str):
        return sketch(position)
    plain.require_game(position)
    return position


@dataclass(frozen=True)
class Page:
    """A position with an explanation, in which *a new term* is starred.

    marks: cards to ring ("7H", "7H in 3"), and parts of the table ("stock: the stock")
    quote: "rule" or "ruling", to give that wording under the text
    shows: moves for "Show me" to play; the first is drawn as an arrow
    refused: a move whose refusal is shown
    dealt: show an opening position as it was after so many cards
    free: the reader plays on as at a table, with hints
    closed: the board takes no move, and says this
    versions: pages for the reader to switch between, each under this one's text; with `shows`,
        the first of them asks the reader to find that move
    bookmark: of a first page: the folder of the walk-through's bookmark, if that is to outlast
        a change of words or positions
    """

    title: str
    text: str
    position: State | str
    _: KW_ONLY
    rule: str | None = None
    marks: tuple[str, ...] = ()
    quote: str = ""
    shows: str = ""
    refused: str = ""
    dealt: int | None = None
    free: bool = False
    closed: str = ""
    versions: tuple[Page, ...] = ()
    bookmark: str = ""
    id: str = ""

    @cached_property
    def state(self) -> State:
        return _as_state(self.position)

    def answer(self) -> list[Move]:
        """The moves that it shows."""
        return MoveListReader(self.state).play(self.shows).moves


@dataclass(frozen=True)
class Exercise:
    """A position (text, as for `cards.sketch`, or a state), a prompt, and a goal.

    goal: one of `cards.goals`, or any function from a state to True or False
    solution: moves for "Show me"; without them, a short search finds some
    within: the most moves allowed
    barred: a move that the prompt forbids, such as "deal"
    clue: what to tell a reader whose first move has gone wrong
    dead_end: true of positions that cannot reach the goal, where a short search could not tell
    either_twin: either copy of the goal's cards will do, so give no warning of the other
    """

    position: State | str
    prompt: str
    goal: Callable[[State], object] = goals.won
    _: KW_ONLY
    title: str = "Your turn"
    rule: str | None = None
    solution: str | Sequence[Move | str] = field(default="", repr=False)
    within: int | None = None
    barred: str = ""
    clue: str = ""
    dead_end: Callable[[State], object] | None = None
    either_twin: bool = False
    marks: tuple[str, ...] = ()
    id: str = ""

    def __post_init__(self) -> None:
        if not callable(self.goal):
            raise TypeError(
                f"a goal is a function of a state, such as goals.won: {quote(self.goal)}"
            )
        if self.goal(self.state):
            raise ValueError("the position meets the goal already, so there is nothing to do")
        if self.barred:  # moves are compared by their notation
            object.__setattr__(self, "barred", str(plain.read_move(self.state, self.barred)))
        for fault in _faults(self):  # only a warning: the exercise can still be marked
            warn(f"in the exercise {quote(self.prompt)}, {fault}", stacklevel=3)
        for observer in EXERCISE_OBSERVERS:
            observer(self)

    @cached_property
    def state(self) -> State:
        return _as_state(self.position)

    @property
    def text(self) -> str:
        return self.prompt

    def is_met(self, state: State, moves: Sequence[Move]) -> bool:
        """Whether some moves, which have led to `state`, are a right answer."""
        in_time = self.within is None or len(moves) <= self.within
        return in_time and self.barred not in map(str, moves) and bool(self.goal(state))

    def answer(self) -> list[Move | str] | None:
        """Moves that reach the goal, or None if none were found."""
        if self.solution and not self.why_wrong(self.solution, explain=False):
            return [str(move) for move in MoveListReader(self.state).play(self.solution).moves]
        nodes = 200_000 if self.goal is goals.won else 20_000
        found = search(self.state, self.goal, self.within, nodes, self.barred)[0]
        return None if found is None else [*found]

    @cached_property
    def worked(self) -> tuple[list[State], list[Move]]:
        """The positions along the answer, and its moves."""
        read = MoveListReader(self.state).play(self.answer() or ())
        return read.states, read.moves

    @cached_property
    def _judge(self) -> Judge:
        return Judge(
            JudgedExercise(
                self.state,
                self.goal,
                self.within,
                self.barred,
                self.dead_end,
                self.clue,
                self.aim,
                self.worked,
            )
        )

    def diagnose(self, moves: Iterable[Move | str] | str) -> Diagnosis | None:
        """What has gone wrong in some legal moves, or None if they may still lead to the goal."""
        game = Game(self.state)
        game.step_all(moves)
        return self._judge.diagnose(game.history)

    @property
    def aim(self) -> str:
        return f"The goal is that {self.goal.wanted}." if isinstance(self.goal, goals.Goal) else ""

    def mark(self, moves: Iterable[Move | str] | str | None) -> State:
        """Play a student's moves, and give the position reached. Raises WrongAnswer."""
        __tracebackhide__ = True
        moves = list(moves) if isinstance(moves, Iterator) else moves
        if why := self.why_wrong(moves):
            raise WrongAnswer(why)
        state: State = MoveListReader(self.state).play(moves or ()).state
        return _as_answer(state) if isinstance(state, State) else state

    def why_wrong(self, moves: Iterable[Move | str] | str | None, explain: bool = True) -> str:
        """Empty if the moves are a right answer."""
        read = MoveListReader(self.state)
        try:
            read.play(() if moves is None else moves)
        except IllegalMove as error:
            return f"move {read.number} ({read.written}) breaks the rule '{error.rule}': {error}"
        except ParseError as error:
            return f"move {read.number}: {error}"
        made = count(len(read.moves), "legal move")
        if not read.moves:
            return "nothing was handed in"
        if self.barred in (written := [str(move) for move in read.moves]):
            return f"move {written.index(self.barred) + 1} ({self.barred}) is not allowed here"
        if not self.goal(read.state):
            slip = self._judge.diagnose(read.moves) if explain else None
            lost = ""
            if slip and slip.claim and slip.is_certain:
                lost = f" Move {(slip.index or 0) + 1} lost it. {slip.claim.words()}"
            return f"after {made}, the goal is not met. {self.aim}".strip() + lost
        if self.within is not None and len(read.moves) > self.within:
            return f"that took {made}, and the limit is {self.within}"
        return ""


def _faults(exercise: Exercise) -> Iterator[str]:
    """What is wrong with an exercise, for the teacher who has just made it."""
    state = exercise.state
    if exercise.solution:
        if why := exercise.why_wrong(exercise.solution, explain=False):
            yield f"its solution is wrong: {why}"
    elif search(state, exercise.goal, exercise.within, 200, exercise.barred) == (None, True):
        yield "its goal cannot be reached"
    if not isinstance(state, State):
        return
    if twin := _stray_twin(exercise):
        yield (
            f"the other {twin.label} can meet its goal by accident. Limit the moves with within=, "
            "or bar the move that brings it out with barred=; or, if either will do, "
            "give either_twin=True"
        )
    if exercise.rule and not state.rule(exercise.rule):
        yield f"there is no rule {exercise.rule!r}; there are {listing(r.id for r in state.rules)}"
    view = lay_out(state) if exercise.marks else None
    if view and (lost := [what for what in exercise.marks if not marks.pointer(view, str(what))]):
        yield f"its marks point at nothing that shows: {listing(map(repr, lost))}"


def _stray_twin(exercise: Exercise) -> Card | None:
    """A teacher means the cards that a sketch names, or those that show in any other position."""
    goal, position = exercise.goal, exercise.position
    if exercise.either_twin or not isinstance(goal, goals.Goal) or not goal.cards:
        return None
    if isinstance(position, str):
        state, meant = sketch_and_named(position)
    else:
        state, meant = position, tuple(position.visible().all_cards())
    return by_twin(state, meant, goal, exercise.within, exercise.barred)


LessonStep = Page | Exercise
Lesson = tuple[LessonStep, ...]


class Annotation(NamedTuple):
    """A pause in an annotated game. `losing` lists the moves that its note says would lose."""

    question: str
    note: str
    losing: str = ""


def _as_answer(state: State) -> State:
    """An equal state that a notebook shows, but not as its cell's result.

    nbgrader would take the result of a test cell for a score.
    """
    answer = copy(state)
    ipython = sys.modules.get("IPython")

    def show(value: State) -> None:
        if value is not answer:
            raise NotImplementedError  # IPython then shows it in the usual way
        data, metadata = answer._repr_mimebundle_()
        sys.modules["IPython.display"].display(data, metadata=metadata, raw=True)

    if ipython and (shell := ipython.get_ipython()):
        shell.display_formatter.ipython_display_formatter.for_type(type(answer), show)
    return answer


# How a step is shown, in a walk-through and on paper.


def numbered(titles: Iterable[str]) -> list[str]:
    """The titles, told apart where they repeat."""
    seen, names = Counter[str](), []
    for title in titles:
        seen[title] += 1
        names.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return names


def step_keys(steps: Iterable[LessonStep]) -> list[str]:
    """Return the key that each step's progress is stored under: its id, or else its title."""
    return numbered(step.id or step.title for step in steps)


def step_marks(step: Page | Exercise, view: Layout) -> list[Shape]:
    shapes = [shape for what in step.marks for shape in marks.pointer(view, str(what))]
    if isinstance(step, Page) and step.shows:
        shapes += marks.suggestion(view, step.answer()[0])
    return shapes


def step_paragraphs(step: Page | Exercise) -> list[str]:
    """As HTML."""
    text = html.escape(step.text)
    if isinstance(step, Page):
        text = re.sub(r"\*(.+?)\*", r"<b>\1</b>", text)
    elif step.within:
        text += f" You have {count(step.within, 'move')}."
    paragraphs = [f'<p class="cards-heading">{html.escape(step.title)}</p>']
    paragraphs += [f"<p>{part}</p>" for part in text.split("\n\n") if part]
    rule = step.state.rule(step.rule or "")
    if isinstance(step, Page) and rule and step.quote:
        ruling = rule.ruling if step.quote == "ruling" else None
        name, words = (
            ("Our ruling", f"{ruling.gap} {ruling}") if ruling else ("The rule", rule.text)
        )
        paragraphs.append(f'<p class="cards-quote"><b>{name}.</b> {html.escape(words)}</p>')
    return paragraphs
