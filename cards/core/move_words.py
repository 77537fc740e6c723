"""Cutting a typed line into asides and the words of its moves. Nothing is played."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cards.core import plain
from cards.core.errors import IllegalMove, ParseError, UnreadableMove
from cards.core.lines import CARD, tidy
from cards.core.remarks import REMARK
from cards.core.state import State

LONGEST = 16  # words in one move
_PARTING = re.compile(r"[,;]|(?<!\d)\.\s|\b(?:and )?then\b", re.I)
_ASIDE = re.compile(
    r"(?:#|//)+(?P<comment>.*)"
    r"|\((?P<round>(?:[^()]|\([^()]*\))*)\)"
    r"|\{(?P<curly>[^{}]*)\}"
    rf"|(?P<remark>{REMARK})",
    re.I,
)
_BRACKETED_NUMBER = re.compile(r"\[(\d+)\]|\((\d+)\)(?= ?[^ ,;.)])")
# `#2 ` numbers a move, whatever words follow, unless it is inside a comment.
_HASH_NUMBER = re.compile(r"(?<![^\s,;(])#(\d{1,6})(?:[.)] ?|(?: ?:| -)? )(?=\S)|(?:#|//).*")
_OWN_COMMA = re.compile(r",(?= (?:leaving|onto|into) )", re.I)  # in a hint's words for one move
_SET = re.compile(rf"\bdiscard (?:(?:{CARD}), ){{1,2}}(?:{CARD}) and ", re.I)
_LAST_LABEL = re.compile(r"(?:^|(?<=[,;])) {0,2}(?:[-*•·]|(?:move |step )?\d+[.:)]) *$", re.I)
_NO_COMMENT = re.compile(r"\w+>\w+|\d+[.:)]|and|move|step|-", re.I)  # a slip, or a label
_QUOTES = str.maketrans("", "", "[]'\"“”‘’`")


class Aside(NamedTuple):
    kind: str  # the name of its group in _ASIDE
    text: str
    after: str  # what it follows in its line: a "move", a "label", or "" for neither


def pieces(line: str) -> Iterator[str | Aside]:
    """A line's asides, and the tidied text between them."""
    line = _BRACKETED_NUMBER.sub(r", \1\2. ", tidy(line)).replace("][", "] [").translate(_QUOTES)
    line, at, after = _HASH_NUMBER.sub(lambda m: f"{m[1]}. " if m[1] else m[0], line), 0, ""
    for match in _ASIDE.finditer(line):
        text, has_label = _LAST_LABEL.subn("", _tidied(line[at : match.start()]).lstrip())
        if has_label or text:
            after = "label" if has_label else "move" if _PARTING.split(text.strip())[-1] else ""
        yield text
        kind = str(match.lastgroup)
        yield Aside(kind, match[kind].strip(), after)
        at, after = match.end(), "" if after == "label" else after
    yield _tidied(line[at:])


def _tidied(text: str) -> str:
    text = _OWN_COMMA.sub("", text)
    text = _SET.sub(lambda match: match[0].replace(",", " and"), text)
    text = re.sub(r"(?<![^\s,;])(\d+) (:) ", r"\1\2 ", text)
    text = re.sub(r"(?<![^\s,;])(\d+[.)])(?=\w)", r"\1 ", text)  # 1.deal
    return re.sub(r"\bhint\. ", "", text, flags=re.I)


def words_of(state: Any, text: str) -> Iterator[list[str]]:
    """The words between commas and the like. A pair may itself be written with a comma."""
    left = [part.split() for part in reversed(_PARTING.split(text)) if part.strip(" .\t")]
    while left:
        words = left.pop()
        if left and len(words) <= 3 and read(state, words[-1]) is None:
            pair = [f"{words[-1]},", *left[-1]]
            if read(state, " ".join(pair)) is not None and read(state, " ".join(words)) is None:
                words[-1:] = pair
                left.pop()
        yield words


def read(state: Any, text: str) -> Any:
    """The one move that this is, or None."""
    try:
        return plain.read_move(state, text)
    except (IllegalMove, ParseError):
        return None


def first_move(state: Any, words: list[str]) -> tuple[str, Any]:
    """The words of the move that these begin with; and that move, or else the error."""
    failures: list[tuple[str, Exception]] = []
    for size in _sizes(words[:LONGEST]):
        written = " ".join(words[:size])
        try:
            return written, plain.read_move(state, written)
        except (IllegalMove, UnreadableMove) as error:
            failures.append((written, error))
        except ParseError as error:  # these words are a move, so fewer would be another
            return written, error
    return failures[0]


def is_readable(state: State, words: list[str]) -> bool:
    """Whether they begin with a move, legal or not."""
    return bool(words) and not isinstance(first_move(state, words)[1], UnreadableMove)


def only_moves(state: State, text: str) -> bool:
    """Whether it is all moves, legal or not, with no word of comment."""
    found = False
    for words in words_of(state, _tidied(_ASIDE.sub(" ", text))):
        at = 0
        while at < len(words):
            written, move = first_move(state, words[at : at + LONGEST])
            if not isinstance(move, UnreadableMove):
                at, found = at + len(written.split()), True
            elif _NO_COMMENT.fullmatch(words[at]):
                at, found = at + 1, found or ">" in words[at]
            else:
                return False
    return found


def _sizes(words: list[str]) -> Iterator[int]:
    """Longest first, unless the first word is plainly a whole move."""
    if re.fullmatch(r"[\w:]+(>\w+|(\+\w+)+)", words[0]) and not "".join(words[1:2]).startswith("+"):
        yield 1
    yield from range(len(words), 0, -1)
