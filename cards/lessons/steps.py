"""The two kinds of step in a walk-through: a page to read, and an exercise to do."""

from __future__ import annotations

import html
import re
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple
from warnings import warn

from cards.core import any_game
from cards.core.card import Card
from cards.core.errors import IllegalMove, NoTraceback, ParseError, quote
from cards.core.game import Game
from cards.core.move import Move
from cards.core.registry import sketch, sketch_and_named
from cards.core.state import State
from cards.core.text.move_lists import MoveListReader
from cards.core.words import count, listing
from cards.lessons import goals
from cards.lessons.diagnosis import (
    Diagnoser,
    Diagnosis,
    ExerciseRules,
    search_for_goal,
    twin_that_meets_goal,
)
from cards.table.layouts import lay_out
from cards.table.view import marks
from cards.table.view.layout import Layout
from cards.table.view.scene import Shape

# Functions to call with every new exercise. Handouts use this to find a notebook's exercises.
EXERCISE_OBSERVERS: list[Callable[[Exercise], None]] = []


class WrongAnswer(NoTraceback, AssertionError):
    """Raised by `Exercise.mark` when moves do not solve the exercise. Its message says why.

    It is an `AssertionError`, so pytest and nbgrader treat it as an ordinary failure.

    Example:
        >>> goal = cards.goals.on_foundation("AS")
        >>> try:
        ...     cards.Exercise("game: cisco\\n1: AS", "Send it up.", goal).mark([])
        ... except cards.WrongAnswer as wrong:
        ...     print(wrong)
        nothing was handed in
    """


class ExerciseResult(StrEnum):
    """How an attempt at an exercise went: solved, lost by a wrong move, or played by Show me."""

    SOLVED = "solved"
    FAILED = "failed"
    SHOWN = "shown"


def _as_state(position: State | str) -> State:
    if isinstance(position, str):
        return sketch(position)
    any_game.require_game(position)
    return position


@dataclass(frozen=True)
class Page:
    """A step to read in a walk-through: a position with an explanation.

    Args:
        title: The heading.
        text: Plain text. Blank lines separate paragraphs, and *starred words* are shown in bold.
        position: A state, or text as for `cards.sketch`.
        rule: The id of the rule that the page is about.
        marks: Cards to ring ("7H", or "7H in 3" for one twin), and parts of the table to point
            out ("stock: the stock").
        quote: "rule" or "ruling", to show that wording of `rule` under the text.
        shows: Moves for Show me to play. The first is drawn as an arrow.
        refused: An illegal move, whose refusal is shown.
        dealt: Show an opening position as it was when only this many cards had been dealt.
        free: Let the reader play on as at a table, with hints.
        closed: If given, the board accepts no move and shows this message.
        versions: Pages for the reader to switch between, each shown under this page's text. If
            this page has `shows`, the first version asks the reader to find those moves, or
            any that achieve as much.
        controls: How to work the board for this step, as in "Press the stock." It is shown under
            the board, and is left out on paper.
        bookmark: On a first page, the name of the folder that stores the reader's progress through
            the whole walk-through. With it, you can add, remove and change steps.
        id: A name that never changes, under which the reader's place is stored. Without one, the
            title is used.

    Raises:
        ParseError: The position cannot be read. This is raised when the page is first shown.

    Example:
        >>> page = cards.Page("Packing", "Try it.", "game: cisco\\n1: 8H\\n2: 9C", shows="1>2")
        >>> cards.walkthrough(page).step.title
        'Packing'
    """

    title: str
    text: str
    position: State | str
    _: KW_ONLY
    rule: str | None = None
    marks: tuple[str, ...] = ()  # what to highlight on the board
    quote: str = ""  # "rule" or "ruling": which wording to show
    shows: str = ""  # the moves that Show me plays
    refused: str = ""  # an illegal move to demonstrate
    dealt: int | None = None  # how many cards of the opening to show
    free: bool = False  # whether the reader may play on
    closed: str = ""  # a message that locks the board
    versions: tuple[Page, ...] = ()
    controls: str = ""
    bookmark: str = ""
    id: str = ""

    @cached_property
    def state(self) -> State:
        """The position, as a state."""
        return _as_state(self.position)

    def answer(self) -> list[Move]:
        """Return the moves that Show me plays."""
        return MoveListReader(self.state).play(self.shows).moves


@dataclass(frozen=True)
class Exercise:
    """A step to do in a walk-through or for homework: a position, a prompt and a goal.

    Making one gives a warning if its solution, rule or marks are wrong, if a short search shows
    that its goal cannot be reached, or if the twin of a card could meet the goal by accident.

    Args:
        position: A state, or text as for `cards.sketch`.
        prompt: What to do, as plain text.
        goal: One of `cards.goals`, or any function from a state to True or False.
        title: The heading.
        rule: The id of the rule that it practises.
        solution: Moves for Show me, as text or a list. Without them, a short search finds some.
        within: The most moves allowed.
        barred: A move that the prompt forbids, such as "deal".
        clue: What to tell a reader whose first move puts the goal out of reach.
        dead_end: A function that is true of hopeless positions that a short search would miss.
        either_twin: Either copy of the goal's cards will do, so give no warning about twins.
        marks: Cards to ring, and parts of the table to point out, as for `Page`.
        controls: How to work the board for this step, as for `Page`.
        id: A name that never changes, under which the reader's place and tick are stored. Without
            one, the title is used. Homework answers are stored by what is asked, and need no id.

    Raises:
        ParseError: The position or the barred move cannot be read.
        TypeError: The goal is not a function.
        ValueError: The position already meets the goal.

    Example:
        >>> goal = cards.goals.on_foundation("AS")
        >>> dig = cards.Exercise("game: cisco\\n1: AS 8H\\n2: 9C", "Send A♠ up.", goal, within=2)
        >>> dig.mark("1>2 1>F").tops
        ('AS',)
        >>> dig.why_wrong("")
        'nothing was handed in'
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
    marks: tuple[str, ...] = ()  # what to highlight on the board
    controls: str = ""
    id: str = ""

    def __post_init__(self) -> None:
        if not callable(self.goal):
            raise TypeError(
                f"a goal is a function of a state, such as goals.won: {quote(self.goal)}"
            )
        if self.goal(self.state):
            raise ValueError("the position meets the goal already, so there is nothing to do")
        if self.barred:  # moves are compared by their notation
            object.__setattr__(self, "barred", str(any_game.read_move(self.state, self.barred)))
        for problem in _problems(self):  # only a warning: the exercise can still be marked
            warn(f"in the exercise {quote(self.prompt)}, {problem}", stacklevel=3)
        for observer in EXERCISE_OBSERVERS:
            observer(self)

    @cached_property
    def state(self) -> State:
        """The position, as a state."""
        return _as_state(self.position)

    @property
    def text(self) -> str:
        """The prompt, under the name that a `Page` uses for its words."""
        return self.prompt

    def is_met(self, state: State, moves: Sequence[Move]) -> bool:
        """Return whether legal moves, which have led to `state`, are a right answer."""
        in_time = self.within is None or len(moves) <= self.within
        return in_time and self.barred not in map(str, moves) and bool(self.goal(state))

    def answer(self) -> list[Move | str] | None:
        """Return the solution if it is right, or else moves found by a search, or else None."""
        if self.solution and not self.why_wrong(self.solution, explain=False):
            return [str(move) for move in MoveListReader(self.state).play(self.solution).moves]
        nodes = 200_000 if self.goal is goals.won else 20_000
        found = search_for_goal(self.state, self.goal, self.within, nodes, self.barred)[0]
        return None if found is None else [*found]

    @cached_property
    def worked(self) -> tuple[list[State], list[Move]]:
        """The worked answer: the positions along `answer()`, and its moves."""
        read = MoveListReader(self.state).play(self.answer() or ())
        return read.states, read.moves

    @cached_property
    def _diagnoser(self) -> Diagnoser:
        return Diagnoser(
            ExerciseRules(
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
        """Explain what has gone wrong in an attempt.

        Returns:
            None if the moves are on course for the goal. Otherwise a diagnosis, with a `sentence`,
            the `index` of the wrong move, and a `line` of moves that would have worked instead.

        Raises:
            IllegalMove: The rules refuse one of the moves.
            ParseError: One of the moves cannot be read.
        """
        game = Game(self.state)
        game.step_all(moves)
        return self._diagnoser.diagnose(game.history)

    @property
    def aim(self) -> str:
        """A sentence that states the goal, or "" if the goal is a plain function."""
        return f"The goal is that {self.goal.wanted}." if isinstance(self.goal, goals.Goal) else ""

    def mark(self, moves: Iterable[Move | str] | str | None) -> State:
        """Grade a student's moves, given as text or a list, and return the position reached.

        Raises:
            WrongAnswer: The moves are unreadable or illegal, or do not solve the exercise.
        """
        __tracebackhide__ = True
        moves = list(moves) if isinstance(moves, Iterator) else moves
        if why := self.why_wrong(moves):
            raise WrongAnswer(why)
        state: State = MoveListReader(self.state).play(moves or ()).state
        return _shown_without_result(state) if isinstance(state, State) else state

    def why_wrong(self, moves: Iterable[Move | str] | str | None, explain: bool = True) -> str:
        """Return why some moves are not a right answer, or "" if they are.

        With `explain`, a search also looks for the move that put the goal out of reach.
        """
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
            diagnosis = self._diagnoser.diagnose(read.moves) if explain else None
            lost = ""
            if diagnosis and diagnosis.claim and diagnosis.is_certain:
                lost = f" Move {(diagnosis.index or 0) + 1} lost it. {diagnosis.claim.words()}"
            return f"after {made}, the goal is not met. {self.aim}".strip() + lost
        if self.within is not None and len(read.moves) > self.within:
            return f"that took {made}, and the limit is {self.within}"
        return ""


def _problems(exercise: Exercise) -> Iterator[str]:
    """Yield what is wrong with an exercise, for the teacher who has just made it."""
    state = exercise.state
    if exercise.solution:
        if why := exercise.why_wrong(exercise.solution, explain=False):
            yield f"its solution is wrong: {why}"
    else:
        line, is_exhaustive = search_for_goal(
            state, exercise.goal, exercise.within, 200, exercise.barred
        )
        if line is None and is_exhaustive:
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
    """Return a card that the teacher did not mean, but that could meet the goal.

    We take a teacher to mean the cards that a sketch names, or those that show in a state.
    """
    goal, position = exercise.goal, exercise.position
    if exercise.either_twin or not isinstance(goal, goals.Goal) or not goal.cards:
        return None
    if isinstance(position, str):
        state, meant = sketch_and_named(position)
    else:
        state, meant = position, tuple(position.visible().all_cards())
    return twin_that_meets_goal(state, meant, goal, exercise.within, exercise.barred)


LessonStep = Page | Exercise
Lesson = tuple[LessonStep, ...]


class Annotation(NamedTuple):
    """A stop in an annotated game.

    Attributes:
        length: How many of the game's next moves its note covers.
        losing: The moves that its note says would lose.
    """

    question: str
    note: str
    length: int = 1
    losing: str = ""


# States cannot carry a flag, so the ones that `mark` returned are remembered by identity.
_recent_answers: deque[State] = deque(maxlen=100)


def _shown_without_result(state: State) -> State:
    """Return an equal state that a notebook displays, but not as its cell's result.

    nbgrader would read the result of a test cell as a score.
    """
    answer = copy(state)
    ipython = sys.modules.get("IPython")
    if ipython and (shell := ipython.get_ipython()):
        _recent_answers.append(answer)
        shell.display_formatter.ipython_display_formatter.for_type(type(answer), _display_answer)
    return answer


def _display_answer(state: State) -> None:
    if not any(state is answer for answer in _recent_answers):
        raise NotImplementedError  # IPython then shows the state in the usual way
    data, metadata = state._repr_mimebundle_()
    sys.modules["IPython.display"].display(data, metadata=metadata, raw=True)


# How a step is shown, in a walk-through and on paper.


def numbered(titles: Iterable[str]) -> list[str]:
    """Return the titles with repeats numbered: "Dig", "Dig (2)"."""
    seen, names = Counter[str](), []
    for title in titles:
        seen[title] += 1
        names.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return names


def step_keys(steps: Iterable[LessonStep]) -> list[str]:
    """Return the key that each step's progress is stored under: its id, or else its title."""
    return numbered(step.id or step.title for step in steps)


def step_marks(step: Page | Exercise, view: Layout) -> list[Shape]:
    """Return the rings, pointers and arrow that a step draws on its board."""
    shapes = [shape for what in step.marks for shape in marks.pointer(view, str(what))]
    if isinstance(step, Page) and step.shows:
        shapes += marks.suggestion(view, step.answer()[0])
    return shapes


def step_paragraphs(step: Page | Exercise) -> list[str]:
    """Return a step's heading, text and quoted rule, as paragraphs of HTML."""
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
