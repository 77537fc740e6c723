"""What a notebook's kernel is asked: its exercises, and whether a text gives one away."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from cards.core.errors import ParseError
from cards.core.text.codes import read_code
from cards.games import MAIN_GAMES
from cards.handouts.spotting import AnswerDetector, Words, words_of
from cards.lessons.answer_lines import key_of, read_lines
from cards.lessons.games import lesson
from cards.lessons.puzzles import Puzzle
from cards.lessons.steps import EXERCISE_OBSERVERS, Exercise

OVERLAP = 2_000  # characters of the earlier texts, with which each text is read again

_made, _new = list[Exercise](), list[Exercise]()


def watch() -> None:
    """From now on, note each exercise that the notebook makes, whatever becomes of it."""
    for game in MAIN_GAMES:  # the book's own exercises are made now, so that they are not noted
        lesson(game)
    EXERCISE_OBSERVERS.append(lambda new: None if isinstance(new, Puzzle) else _new.append(new))


def new_exercises() -> list[tuple[str, bool]]:
    """Those made since the last call: the key of each, and whether it has a solution."""
    new, _new[:] = _new[:], []
    _made.extend(new)
    return [(key_of(exercise), bool(exercise.solution)) for exercise in new]


@cache
def _spotters() -> list[AnswerDetector]:
    """For the notebook's own exercises, and any of the library's that it has given a name."""
    shell: Any = get_ipython()
    values = (v if isinstance(v, list | tuple) else [v] for v in shell.user_ns.values())
    named = [item for items in values for item in items if isinstance(item, Exercise)]
    return [*map(AnswerDetector, {id(exercise): exercise for exercise in _made + named}.values())]


def solutions() -> list[Words]:
    """As the teacher wrote them."""
    return [spotter.written for spotter in _spotters() if spotter.written]


def given_away(texts: list[tuple[Any, str, bool]]) -> dict[Any, str]:
    """For each place that holds an answer, the prompt of its exercise.

    Each text comes with its place, and with whether even a single move there is an answer.
    """
    found, earlier = {}, ""
    for place, text, alone in texts:
        prompt = _answered(text, alone)
        if not prompt and not _answered(earlier):  # an answer may be spread over several
            prompt = _answered(f"{earlier} {text[:OVERLAP]}")
        if prompt:
            found[place] = prompt
        else:
            earlier = f"{earlier} {' '.join(text.split())}"[-OVERLAP:]
    return found


def _answered(text: str, alone: bool = False) -> str:
    games, handed_in = [], []
    for start in re.finditer(r"(?<![\w.])([ag])\d\.", text):
        code = re.match(r"[\w.-]+", text[start.start() :][: OVERLAP * 10])
        with suppress(ParseError):
            if code and start[1] == "g":
                games.append(read_code(code[0]))
            elif code:
                handed_in += [answer.moves for line in read_lines(code[0]) for answer in line]
    text = re.sub(r"""\bbarred ?= ?(".*?"|'.*?')""", "", text)  # it is part of the question
    said = f" {' '.join(words_of(' answer: '.join([text, *handed_in])))} "
    for spotter in _spotters():  # a student must be told the question, whatever it gives away
        if " " in (prompt := " ".join(words_of(spotter.exercise.prompt))):
            said = said.replace(f" {prompt} ", " . ")
    for spotter in _spotters():
        is_played = any(spotter.is_played(*game) for game in games)
        if is_played or spotter.is_in(tuple(said.split()), alone):
            return spotter.exercise.prompt or spotter.exercise.title
    return ""
