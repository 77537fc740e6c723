"""The one line that a student hands in, and how it names its exercises."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from cards.core.errors import ParseError
from cards.core.text import codes
from cards.lessons.goals import Goal
from cards.lessons.steps import Exercise

WALKS, STEPS = 30, 10  # stored answers are known by these, so they must never change
# Marked lines; or all below a heading, unless marked lines follow it and so may end.
_QUOTED = re.compile(
    r"(?m)^[ \t]*>.*\n?|^(?:-+ ?Original Message|From: |On .* wrote:)(?!(?s:.*)^[ \t]*>)(?s:.*)"
)


class SubmittedAnswer(NamedTuple):
    key: str  # of its exercise; empty in a line from release 0.2, which has only their order
    moves: str


def key_of(exercise: Exercise) -> str:
    """It stands for what is asked, and owes nothing to any wording."""
    position = str(exercise.state)
    if "\nrecipe:" in position:  # then its name is only a title
        position = re.sub(r"(?m)^(game|title):.*\n", "", position)
    goal = asks_of(exercise) or [*_verdicts(exercise)]
    what = [position, goal, exercise.within, exercise.barred]
    return hashlib.sha256(json.dumps(what).encode()).hexdigest()[:10]


def asks_of(exercise: Exercise) -> str:
    """Empty for a goal of the teacher's own."""
    return exercise.goal.asks if isinstance(exercise.goal, Goal) else ""


def _verdicts(exercise: Exercise) -> Iterator[bool]:
    """A teacher's own goal is known by what it says of some positions: its code may be tidied."""
    for seed in range(WALKS):
        state, chance = exercise.state, Random(seed).random
        for _ in range(STEPS):
            if moves := codes.sorted_moves(state):
                state = state.step(moves[int(chance() * len(moves))])
                try:
                    yield bool(exercise.goal(state))
                except Exception:  # marking will say what
                    yield False


def write_line(answers: Iterable[SubmittedAnswer]) -> str:
    return codes.add_checksum(
        "a2", codes.compress(json.dumps([*answers], separators=(",", ":"))) + "0"
    )


def read_lines(text: str) -> list[list[SubmittedAnswer]]:
    """Each line in a message, less any that it only quotes. Raises ParseError."""
    own = _QUOTED.sub("", text) if len(text) <= codes.MAX_LENGTH else text
    found = codes.find_codes("a", own if codes.looks_like("a", own) else text)
    return [_answers(codes.decompress(".".join(parts)[:-1])) for parts in found]


def _answers(text: str) -> list[SubmittedAnswer]:
    try:
        stored = json.loads(text)
        answers = [
            SubmittedAnswer("", item) if isinstance(item, str) else SubmittedAnswer(*item)
            for item in stored
        ]
        if isinstance(stored, list) and all(isinstance(x, str) for pair in answers for x in pair):
            return answers
    except (ValueError, TypeError, RecursionError):
        pass
    raise ParseError("that line is damaged: it holds no answers")
