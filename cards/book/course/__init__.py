"""The checks of the exercises in which a reader writes code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cards.book.course import black_hole, machine, searches
from cards.book.course.marking import Submission, WrongSubmission
from cards.core.errors import check_choice

TASKS = machine.TASKS | searches.TASKS | black_hole.TASKS
CHAPTERS = {5: machine.TASKS, 9: searches.TASKS | black_hole.TASKS}


def answers(chapter: int) -> list[Callable[..., Any]]:
    """The book's own, in order. They stand in even if an exercise's cell cannot be run."""
    check_choice("the chapter", chapter, CHAPTERS)
    return [ours for _, ours in CHAPTERS[chapter].values()]


def mark(name: str, function: Any) -> Callable[..., Any]:
    """Say whether `function` answers an exercise. Give it back if so, and otherwise the book's."""
    check_choice("the exercise", name, TASKS)
    check, ours = TASKS[name]
    answer = Submission(name, function)
    if answer.is_blank or function is ours:
        print(f"Not answered yet. Until it is, the chapter uses the book's {name}.")
        return ours
    try:
        check(answer)
    except WrongSubmission as wrong:
        print(f"Not yet. {wrong}{answer.printed}\nMeanwhile the chapter uses the book's {name}.")
        return ours
    print(f"Right, in all {answer.calls:,} tries. Cells that you run from now on use your {name}.")
    return answer.function
