"""Runs inside a notebook's kernel, and tells the copier about the notebook.

It records which exercises the cells make and which files they use. Only the kernel has the
exercises, so texts are sent here to be searched for their answers.
"""

from __future__ import annotations

import os
import re
import site
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from cards import environment
from cards.core.errors import ParseError
from cards.core.text.codes import read_code
from cards.games import MAIN_GAMES
from cards.handouts.detection import AnswerDetector, Words, words_of
from cards.lessons.answer_lines import key_of, read_lines
from cards.lessons.games import lesson
from cards.lessons.generated.walkthrough import GeneratedExercise
from cards.lessons.puzzles import Puzzle
from cards.lessons.steps import EXERCISE_OBSERVERS, Exercise
from cards.more_games.patience.rules import Patience

CONTEXT = 2_000  # characters of earlier text that are searched together with each text

_made: list[Exercise] = []  # those that `new_exercises` has already returned
_new: list[Exercise] = []


def watch() -> None:
    """From now on, record each exercise that the notebook makes and each file that it opens."""
    for game in MAIN_GAMES:  # make the book's own exercises first, so they are not recorded
        lesson(game)
    sys.addaudithook(_record_file_use)
    EXERCISE_OBSERVERS.append(_record)


def _record(exercise: Exercise) -> None:
    if not isinstance(exercise, Puzzle | GeneratedExercise):
        _new.append(exercise)


def game_names() -> list[str]:
    """Return the notebook's names for classes of `Patience`."""
    shell: Any = get_ipython()
    classes = ((name, value) for name, value in shell.user_ns.items() if isinstance(value, type))
    return [name for name, value in classes if issubclass(value, Patience)]


def new_exercises() -> list[tuple[str, bool]]:
    """For each exercise made since the last call, return its key and whether it has a solution."""
    new, _new[:] = _new[:], []
    _made.extend(new)
    return [(key_of(exercise), bool(exercise.solution)) for exercise in new]


@cache
def _detectors() -> list[AnswerDetector]:
    """One for each exercise that the notebook made, or took from the library into a variable."""
    shell: Any = get_ipython()
    values = (v if isinstance(v, list | tuple) else [v] for v in shell.user_ns.values())
    named = [item for items in values for item in items if isinstance(item, Exercise)]
    return [*map(AnswerDetector, {id(exercise): exercise for exercise in _made + named}.values())]


def solutions() -> list[Words]:
    """Return the words of each solution, as the teacher wrote it."""
    return [detector.written for detector in _detectors() if detector.written]


def given_away(texts: list[tuple[Any, str, bool]]) -> dict[Any, str]:
    """Return, for each place whose text holds an answer, the prompt of that exercise.

    Each item of `texts` is a place, its text, and whether a single move there counts as an answer.
    """
    found, earlier = {}, ""
    for place, text, one_move_counts in texts:
        prompt = _prompt_answered_by(text, one_move_counts)
        # An answer may be spread over several texts.
        if not prompt and not _prompt_answered_by(earlier):
            prompt = _prompt_answered_by(f"{earlier} {text[:CONTEXT]}")
        if prompt:
            found[place] = prompt
        else:
            earlier = f"{earlier} {' '.join(text.split())}"[-CONTEXT:]
    return found


def _prompt_answered_by(text: str, one_move_counts: bool = False) -> str:
    """Return the prompt of an exercise that moves or codes in the text solve, or else ""."""
    games, handed_in = [], []
    for start in re.finditer(r"(?<![\w.])([ag])\d\.", text):
        code = re.match(r"[\w.-]+", text[start.start() :][: CONTEXT * 10])
        with suppress(ParseError):
            if code and start[1] == "g":
                games.append(read_code(code[0]))
            elif code:
                handed_in += [answer.moves for line in read_lines(code[0]) for answer in line]
    # A barred move and the prompt are part of the question, whatever they give away.
    text = re.sub(r"""\bbarred ?= ?(".*?"|'.*?')""", "", text)
    words = f" {' '.join(words_of(' answer: '.join([text, *handed_in])))} "
    for detector in _detectors():
        if " " in (prompt := " ".join(words_of(detector.exercise.prompt))):
            words = words.replace(f" {prompt} ", " . ")
    for detector in _detectors():
        is_solved_in = any(detector.is_solved_in(*game) for game in games)
        if is_solved_in or detector.is_in(tuple(words.split()), one_move_counts):
            return detector.exercise.prompt or detector.exercise.title
    return ""


_FOLDER = Path.cwd()
_LIBRARIES = (
    sys.prefix,
    sys.base_prefix,
    site.getusersitepackages(),
    environment.PACKAGE,
    environment.SEEDS,
)
_read, _written = set[str](), set[str]()


def _record_file_use(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook, which Python calls whenever a file is opened or renamed."""
    if event == "open" and not isinstance(arguments[0], int):
        files = _written if arguments[2] & (os.O_TRUNC | os.O_EXCL | os.O_APPEND) else _read
        files.add(os.path.join(os.getcwd(), os.fsdecode(arguments[0])))
    elif event == "os.rename":
        _written.add(os.path.join(os.getcwd(), os.fsdecode(arguments[1])))


def files_used() -> tuple[list[str], list[str]]:
    """Return the files that were read (modules included), and those that were written."""
    modules = [vars(module).get("__file__") for module in [*sys.modules.values()] if module]
    return _relative_to_folder({*_read, *filter(None, modules)}), _relative_to_folder({*_written})


def _relative_to_folder(paths: set[str]) -> list[str]:
    """Keep the files in the notebook's folder that belong to no library, as relative paths."""
    return [
        Path(os.path.relpath(path, _FOLDER)).as_posix()
        for path in map(Path, paths)
        if path.is_relative_to(_FOLDER) and "__pycache__" not in path.parts and path.is_file()
        if not any(path.is_relative_to(str(library)) for library in _LIBRARIES)
    ]
