"""The line of answers that a student hands in, and the keys that name its exercises."""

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

RANDOM_WALKS, WALK_LENGTH = 30, 10  # stored keys depend on these, so they must never change
# The quoted part of an e-mail: lines that start with ">", or everything below a reply header. If
# ">" lines follow the header, only they count as quoted, since the student may have written below.
_QUOTED = re.compile(
    r"(?m)^[ \t]*>.*\n?|^(?:-+ ?Original Message|From: |On .* wrote:)(?!(?s:.*)^[ \t]*>)(?s:.*)"
)


class SubmittedAnswer(NamedTuple):
    """One answer in a line. `key` is empty in a line from release 0.2, which relied on order."""

    key: str
    moves: str


def key_of(exercise: Exercise) -> str:
    """Return a checksum of what an exercise asks: its position, goal and limits, but no wording."""
    position = str(exercise.state)
    if "\nrecipe:" in position:  # a recipe's name is only wording
        position = re.sub(r"(?m)^(game|title):.*\n", "", position)
    goal = goal_key(exercise) or [*_goal_fingerprint(exercise)]
    what = [position, goal, exercise.within, exercise.barred]
    return hashlib.sha256(json.dumps(what).encode()).hexdigest()[:10]


def goal_key(exercise: Exercise) -> str:
    """Return the key of an exercise's goal, or "" if the teacher wrote the goal."""
    return exercise.goal.key if isinstance(exercise.goal, Goal) else ""


def _goal_fingerprint(exercise: Exercise) -> Iterator[bool]:
    """Yield what a teacher's own goal says about the positions on some seeded random walks.

    This identifies the goal by its behaviour, so its code can be tidied without losing answers.
    """
    for seed in range(RANDOM_WALKS):
        state, random = exercise.state, Random(seed).random
        for _ in range(WALK_LENGTH):
            if moves := codes.sorted_moves(state):
                state = state.step(moves[int(random() * len(moves))])
                try:
                    yield bool(exercise.goal(state))
                except Exception:  # marking reports the error
                    yield False


def write_line(answers: Iterable[SubmittedAnswer]) -> str:
    """Encode answers as one line with a checksum."""
    return codes.add_checksum(
        "a2", codes.compress(json.dumps([*answers], separators=(",", ":"))) + "0"
    )


def read_lines(text: str) -> list[list[SubmittedAnswer]]:
    """Decode each line of answers in a message, leaving out any that the message only quotes.

    Raises:
        ParseError: A line is damaged.
    """
    own = _QUOTED.sub("", text) if len(text) <= codes.MAX_LENGTH else text
    found = codes.find_codes("a", own if codes.looks_like("a", own) else text)
    return [_parse_answers(codes.decompress(".".join(parts)[:-1])) for parts in found]


def _parse_answers(text: str) -> list[SubmittedAnswer]:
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
