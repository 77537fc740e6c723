"""Finding an exercise's answer in a text, however its moves are spelled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from cards.core import plain
from cards.core.card import PACK
from cards.core.errors import IllegalMove, ParseError
from cards.core.text.positions import normalise
from cards.lessons.steps import Exercise

Words = tuple[str, ...]

LONGEST, GAP = 5, 8  # words in a move; words between two moves of one answer
_RANKS = "ace two three four five six seven eight nine ten jack queen king"
_SUITS = "clubs|diamonds|hearts|spades"
_CARDS = {
    name.lower(): card.lower()
    for card in PACK
    for name in (
        card,
        card.label,
        card.replace("T", "10"),
        card.spoken,
        f"{_RANKS.split()[card.rank - 1]} of {card.spoken.split()[-1]}",
    )
}
_WORD = re.compile(rf"\w+ of (?:{_SUITS})|(?:[\w♣♦♥♠>+→-]|:(?=\w))+|[.:=]")
_STEP_DETAILS = re.compile(r"moved=\(.{0,300}?phase=\w+")  # of a Step's repr, between two moves
_JOINT = re.compile("[>+:→-]")
_FILLERS = {"the", "a", "its", "goes", "go", "moves", "column", "pile"}
_ANNOUNCED = re.compile(r"(answer|solution)\w*( (to|for|of)( \w+)?)?( \d+)? ([:=]|is|was|is :)$")


def words_of(text: str) -> Words:
    text = normalise(text.replace("\\n", " ")).lower().replace("=>", ">")
    text = _STEP_DETAILS.sub("", text)
    found = _WORD.findall(re.sub(r"(?<=[a-z]{3}):", ": ", text))  # as in "Answer:1>2"
    return tuple(_CARDS.get(word, word) for word in found if word not in _FILLERS)


class AnswerDetector:
    """Finds the teacher's own solution as it was written, and any other moves that solve it."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        given = exercise.solution
        self.written = words_of(given if isinstance(given, str) else " ".join(map(str, given)))
        state = exercise.state
        self._takes_one = any(exercise.is_met(plain.step(state, m), [m]) for m in _legal(state))

    def is_played(self, states: list[Any], moves: list[Any]) -> bool:
        """Whether a game passes through the exercise's position, and goes on to its goal."""
        exercise = self.exercise
        start = states.index(exercise.state) if exercise.state in states else len(states)
        return any(
            exercise.is_met(states[end], moves[start:end]) for end in range(start + 1, len(states))
        )

    def is_in(self, words: Words, alone: bool = False) -> bool:
        """A word such as `deal`, or any one move that the teacher did not write, may be in a text
        by chance. It counts if it is called the answer, or is all of the text; or with `alone`."""
        written = self.written
        is_common = ("".join(written[:1]).isalpha() and len(written) == 1) or _is_position(written)
        for at, word in enumerate(words):
            is_written = bool(written) and words[at : at + len(written)] == written
            if is_written or _may_open(self.exercise.state, word):
                is_named = alone or _ANNOUNCED.search(" ".join(words[max(at - 6, 0) : at]))
                if is_written and (is_named or not is_common or words == written):
                    return True
                if (is_named or not self._takes_one) and self._plays(words, at):
                    return True
        return False

    def _plays(self, words: Words, first: int) -> bool:
        """Whether the moves that begin there reach the goal."""
        ways: list[tuple[int, Any, tuple[Any, ...]]] = [(first, self.exercise.state, ())]
        seen = set()
        while ways:
            at, state, made = ways.pop()
            for move, end in _moves_at(state, words, at):
                after, line = plain.step(state, move), (*made, move)
                if self.exercise.is_met(after, line):
                    return True
                # Plain words such as "deal" are moves only when they stand together.
                gap = 1 if all(str(m).isalpha() for m in line) and end == at + 1 else GAP
                for onward in range(end, min(end + gap, len(words))):
                    if (onward, after) not in seen:
                        seen.add((onward, after))
                        ways.append((onward, after, line))
                    if re.search(r"\w[>+]\w", words[onward]):  # no move is passed over
                        break
        return False


def _is_position(words: Words) -> bool:
    """As a move, "8H 9C" would do; but far more often it is part of a position."""
    return all(word in _CARDS or word.isdigit() for word in words)


def _legal(state: Any) -> list[Any]:
    return list(state.legal_moves()) if state.status == "playing" else []


@cache
def _spellings(state: Any) -> dict[Words, Any]:
    """The library's own: notation, Python, and a caption with or without its consequences."""
    found = {}
    for move in _legal(state):
        caption = plain.describe_step(state, move).caption
        for text in (str(move), repr(move), caption, re.split("[;.]", caption)[0]):
            found[words_of(text)] = move
    return {words: move for words, move in found.items() if words}


@cache
def _openers(state: Any) -> set[str]:
    return {_JOINT.split(word)[0] for spelling in _spellings(state) for word in spelling[:3]}


def _may_open(state: Any, word: str) -> bool:
    """Reading is slow, and few words can begin a move."""
    return _JOINT.split(word)[0] in _openers(state)


def _moves_at(state: Any, words: Words, at: int) -> Iterator[tuple[Any, int]]:
    """Each legal move that may be meant there, and where its words end."""
    for spelling, move in _spellings(state).items():
        if words[at : at + len(spelling)] == spelling:
            yield move, at + len(spelling)
    if not _may_open(state, words[at]):
        return
    for end in range(at + 1, min(at + LONGEST, len(words)) + 1):
        phrase = words[at:end]
        if len(phrase) > 1 and _is_position(phrase):
            continue
        try:
            move = plain.read_move(state, " ".join(phrase))
            plain.step(state, move)  # a move that reads may yet be illegal
        except (IllegalMove, ParseError):
            continue
        yield move, end
