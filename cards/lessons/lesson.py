"""The two kinds of step in a walk-through: a page to read, and an exercise to do."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from cards.core import plain
from cards.core.errors import IllegalMove, ParseError, quote
from cards.core.move import Move
from cards.core.state import State, Status
from cards.core.words import count
from cards.lessons import goals
from cards.lessons.sketch import sketch
from cards.search.solver import solve


class WrongAnswer(AssertionError):
    """From `Exercise.mark`. pytest shows it as a plain failure."""


def _as_state(position: State | str) -> State:
    if isinstance(position, str):
        return sketch(position)
    plain.require_game(position)
    return position


def after(position: State | str, moves: str) -> State:
    """A position some moves on."""
    state = _as_state(position)
    for move in moves.split():
        state = state.step(move)
    return state


@dataclass(frozen=True)
class Page:
    """A position with an explanation, in which *a new term* is starred.

    marks: cards to ring ("7H", "7H in 3"), and parts of the table ("stock: the stock")
    quote: "rule" or "ruling", to give that wording under the text
    shows: moves for "Show me" to play; the first is drawn as an arrow
    refused: a move whose refusal is shown
    dealt: show an opening position as it was after so many cards
    free: the reader plays on as at a table, with hints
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

    @cached_property
    def state(self) -> State:
        return _as_state(self.position)


@dataclass(frozen=True)
class Exercise:
    """A position (text, as for `cards.sketch`, or a state), a prompt, and a goal.

    goal: one of `cards.goals`, or any function from a state to True or False
    solution: moves for "Show me"; without them, a short search finds some
    within: the most moves allowed
    clue: what to tell a reader who has gone wrong
    dead_end: true of positions that cannot reach the goal, where a short search could not tell
    """

    position: State | str
    prompt: str
    goal: Callable[[State], object] = goals.won
    _: KW_ONLY
    title: str = "Your turn"
    rule: str | None = None
    solution: str = ""
    within: int | None = None
    clue: str = ""
    dead_end: Callable[[State], object] | None = None
    marks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not callable(self.goal):
            raise TypeError(
                f"a goal is a function of a state, such as goals.won: {quote(self.goal)}"
            )
        if self.goal(self.state):
            raise ValueError("the position meets the goal already, so there is nothing to do")

    @cached_property
    def state(self) -> State:
        return _as_state(self.position)

    @property
    def text(self) -> str:
        return self.prompt

    def answer(self) -> list[Move | str] | None:
        """Moves that reach the goal, or None if none were found."""
        if self.solution:
            return [*self.solution.split()]
        found = self._search(self.state, self.within, 20_000)[0]
        return None if found is None else [*found]

    def fault(self, state: State, made: int) -> str | None:
        """Why the goal is out of reach from a position `made` moves in, if that is certain."""
        left = None if self.within is None else self.within - made
        if self.goal(state) and (left is None or left >= 0):
            return None
        if state.status == Status.LOST:
            why = "No move is left."
        elif left is not None and left <= 0:
            why = f"This one is to be done in {count(self.within or 0, 'move')}."
        elif self.dead_end and self.dead_end(state):
            why = "It cannot be done from here."
        elif self._search(state, left, 300) == (None, True):
            why = "It cannot be done from here" + ("." if left is None else " in the moves left.")
        else:
            return None
        return f"{why} {self.clue or self.aim}".strip()

    @property
    def aim(self) -> str:
        return f"The goal is that {self.goal.wanted}." if isinstance(self.goal, goals.Goal) else ""

    def mark(self, moves: Iterable[Move | str] | str) -> State:
        """Play a student's moves, and give the position reached. Raises WrongAnswer."""
        __tracebackhide__ = True
        state, number = self.state, 0
        for number, move in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
            try:
                state = plain.step(state, plain.read_move(state, move))
            except IllegalMove as error:
                cause = f"move {number} ({move}) breaks the rule '{error.rule}': {error}"
                raise WrongAnswer(cause) from None
            except ParseError as error:
                raise WrongAnswer(f"move {number}: {error}") from None
        made = count(number, "legal move")
        if not self.goal(state):
            raise WrongAnswer(f"after {made}, the goal is not met. {self.aim}".strip())
        if self.within is not None and number > self.within:
            raise WrongAnswer(f"that took {made}, and the limit is {self.within}")
        return state

    def _search(
        self, start: State, depth: int | None, nodes: int
    ) -> tuple[list[Move] | None, bool]:
        """A way to the goal, and whether the search was complete."""
        if self.goal is goals.won and depth is None:
            found = solve(start, nodes=10 * nodes)
            return list(found.moves) or None, found.verdict != "unknown"
        queue, seen = deque([(start, list[Move]())]), {start}
        while queue and len(seen) < nodes:
            state, line = queue.popleft()
            for move in state.legal_moves() if len(line) != depth else ():
                child = state.step(move)
                if self.goal(child):
                    return [*line, move], True
                if child not in seen:
                    seen.add(child)
                    queue.append((child, [*line, move]))
        return None, not queue


Lesson = tuple[Page | Exercise, ...]
