"""Finds an exercise's answer in a text, however its moves are spelled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from cards.core import any_game
from cards.core.card import PACK
from cards.core.errors import IllegalMove, ParseError
from cards.core.text.positions import normalise
from cards.lessons.steps import Exercise

Words = tuple[str, ...]

MAX_WORDS = 5  # the most words in one move
MAX_GAP = 8  # the next move of an answer must start within this many words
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
_STEP_DETAILS = re.compile(r"moved=\(.{0,300}?phase=\w+")  # in the repr of a Step
_SEPARATOR = re.compile("[>+:→-]")
_FILLERS = {"the", "a", "its", "goes", "go", "moves", "column", "pile"}
_ANNOUNCED = re.compile(r"(answer|solution)\w*( (to|for|of)( \w+)?)?( \d+)? ([:=]|is|was|is :)$")


def words_of(text: str) -> Words:
    """Split a text into lower-case words, with one spelling for each card and no filler words."""
    text = normalise(text.replace("\\n", " ")).lower().replace("=>", ">")
    text = _STEP_DETAILS.sub("", text)
    found = _WORD.findall(re.sub(r"(?<=[a-z]{3}):", ": ", text))  # as in "Answer:1>2"
    return tuple(_CARDS.get(word, word) for word in found if word not in _FILLERS)


class AnswerDetector:
    """Finds the teacher's solution as written, and any other moves that solve the exercise."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        given = exercise.solution
        self.written = words_of(given if isinstance(given, str) else " ".join(map(str, given)))
        state = exercise.state
        self._is_one_move = any(
            exercise.is_met(any_game.step(state, m), [m]) for m in _legal(state)
        )

    def is_solved_in(self, states: list[Any], moves: list[Any]) -> bool:
        """Whether a game passes through the exercise's position, and goes on to its goal."""
        exercise = self.exercise
        start = states.index(exercise.state) if exercise.state in states else len(states)
        return any(
            exercise.is_met(states[end], moves[start:end]) for end in range(start + 1, len(states))
        )

    def is_in(self, words: Words, one_move_counts: bool = False) -> bool:
        """Whether the words hold an answer.

        A plain word such as `deal`, or a single move that the teacher did not write, may appear by
        chance. It counts only if the text calls it the answer, or with `one_move_counts`. The
        teacher's own word also counts if it is the whole text.
        """
        written = self.written
        is_common = ("".join(written[:1]).isalpha() and len(written) == 1) or _is_position(written)
        for at, word in enumerate(words):
            is_written = bool(written) and words[at : at + len(written)] == written
            if is_written or _may_start_move(self.exercise.state, word):
                is_named = one_move_counts or _ANNOUNCED.search(
                    " ".join(words[max(at - 6, 0) : at])
                )
                if is_written and (is_named or not is_common or words == written):
                    return True
                if (is_named or not self._is_one_move) and self._reaches_goal(words, at):
                    return True
        return False

    def _reaches_goal(self, words: Words, first: int) -> bool:
        """Whether a sequence of moves that starts at the word `first` reaches the goal."""
        stack: list[tuple[int, Any, tuple[Any, ...]]] = [(first, self.exercise.state, ())]
        seen = set()
        while stack:
            at, state, made = stack.pop()
            for move, end in _moves_at(state, words, at):
                after, line = any_game.step(state, move), (*made, move)
                if self.exercise.is_met(after, line):
                    return True
                # Plain words such as "deal" are moves only when they stand together.
                gap = 1 if all(str(m).isalpha() for m in line) and end == at + 1 else MAX_GAP
                for onward in range(end, min(end + gap, len(words))):
                    if (onward, after) not in seen:
                        seen.add((onward, after))
                        stack.append((onward, after, line))
                    if re.search(r"\w[>+]\w", words[onward]):  # never skip over another move
                        break
        return False


def _is_position(words: Words) -> bool:
    """Whether the words are only cards and numbers. "8H 9C" is a move, but is usually a pile."""
    return all(word in _CARDS or word.isdigit() for word in words)


def _legal(state: Any) -> list[Any]:
    return list(state.legal_moves()) if state.status == "playing" else []


@cache
def _spellings(state: Any) -> dict[Words, Any]:
    """Map each way that the library writes a legal move (notation, repr, caption) to the move."""
    found = {}
    for move in _legal(state):
        caption = any_game.describe_step(state, move).caption
        for text in (str(move), repr(move), caption, re.split("[;.]", caption)[0]):
            found[words_of(text)] = move
    return {words: move for words, move in found.items() if words}


@cache
def _first_words(state: Any) -> set[str]:
    return {_SEPARATOR.split(word)[0] for spelling in _spellings(state) for word in spelling[:3]}


def _may_start_move(state: Any, word: str) -> bool:
    """A quick filter: parsing a move is slow, and few words can begin one."""
    return _SEPARATOR.split(word)[0] in _first_words(state)


def _moves_at(state: Any, words: Words, at: int) -> Iterator[tuple[Any, int]]:
    """Yield each legal move that may start at the word `at`, with the index of its end."""
    for spelling, move in _spellings(state).items():
        if words[at : at + len(spelling)] == spelling:
            yield move, at + len(spelling)
    if not _may_start_move(state, words[at]):
        return
    for end in range(at + 1, min(at + MAX_WORDS, len(words)) + 1):
        phrase = words[at:end]
        if len(phrase) > 1 and _is_position(phrase):
            continue
        try:
            move = any_game.read_move(state, " ".join(phrase))
            any_game.step(state, move)  # raises if the move is illegal
        except (IllegalMove, ParseError):
            continue
        yield move, end
