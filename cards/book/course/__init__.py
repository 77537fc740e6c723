"""Marking the exercises in which a reader writes a function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cards.book.course import machine, searches
from cards.book.course.submission import Submission, WrongSubmission
from cards.core.errors import check_choice

CODE_EXERCISES = machine.CODE_EXERCISES | searches.CODE_EXERCISES
CHAPTERS = {5: machine.CODE_EXERCISES, 9: searches.CODE_EXERCISES}


def answers(chapter: int) -> list[Callable[..., Any]]:
    """Return the book's own answers to a chapter's five Python exercises, in order.

    A chapter defines its functions with these first, so that later cells run even if an exercise's
    cell has a syntax error.

    Args:
        chapter: 5 or 9.

    Raises:
        ValueError: The chapter has no Python exercises.

    Example:
        >>> [function.__name__ for function in cards.book.answers(5)]
        ['legal_moves', 'step', 'status', 'replay', 'visible']
    """
    check_choice("the chapter", chapter, CHAPTERS)
    return [ours for _, ours in CHAPTERS[chapter].values()]


def mark(name: str, function: Any) -> Callable[..., Any]:
    """Print whether a function answers a Python exercise of chapter 5 or 9.

    A wrong answer raises nothing, even if it fails or never returns.

    Args:
        name: The name of the function that the exercise asks for.
        function: The reader's function.

    Returns:
        `function` if it is right, and otherwise the book's, so that later cells always work.

    Raises:
        ValueError: There is no exercise of that name.

    Example:
        >>> status = cards.book.mark("status", lambda state: "won")
        Not yet. status(...) gives 'won', and should give ...
        Meanwhile the chapter uses the book's status.
    """
    check_choice("the exercise", name, CODE_EXERCISES)
    check, ours = CODE_EXERCISES[name]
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
