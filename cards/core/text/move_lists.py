"""Reads a list of moves as people type it. It drops no move, and guesses none."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cards.core import plain
from cards.core.errors import AmbiguousMove, IllegalMove, ParseError, UnreadableMove, quote
from cards.core.state import State
from cards.core.text.moves import REMARK, check_remark
from cards.core.text.positions import CARD, normalise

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
    line = (
        _BRACKETED_NUMBER.sub(r", \1\2. ", normalise(line)).replace("][", "] [").translate(_QUOTES)
    )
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


# The one reader for lists of moves, as people type them. It drops no move, and guesses none.

MAX_TEXT = 1_000_000  # characters
_AHEAD = 30  # words: enough for a move and its label
_NUMBER = re.compile(r"\d{1,6}[.)]")
_FILLER = re.compile(r"[-*•·]|and|hint:", re.I)
_HEADING = re.compile(r"(?:move|step) #?\d{1,6}(?: ?[.:)]| -)? ", re.I)
_NUMBERED = re.compile(rf"(?:move |step )?(?!(?:{CARD})\b)\d+(?![\d>+])\W*(\w.*)", re.I)
_SECOND_MARK = re.compile(r" (?:#\d*\W?|//) \w")


class MoveListReader:
    """Plays moves from a state. If one fails, `number` and `written` say which."""

    def __init__(self, state: Any) -> None:
        self.state, self.moves, self.states = state, list[Any](), [state]
        self.written = ""
        self._in_brackets = False  # whether the list began with one
        self._colon: int | None = None  # the last number that was written as in `2: deal`
        self._passed_over = ""  # the first comment

    @property
    def number(self) -> int:
        return len(self.moves) + 1

    def play(self, moves: Iterable[Any] | str) -> MoveListReader:
        """Text, or a list of moves and texts. Raises IllegalMove or ParseError."""
        if not isinstance(moves, Iterable):
            raise ParseError(f"moves are text such as '3>7 deal', or a list, not {quote(moves)}")
        for item in [moves] if isinstance(moves, str) else moves:
            if not isinstance(item, str):
                self.written = str(item)
                self._make(plain.read_move(self.state, item))
            elif len(item) > MAX_TEXT:
                raise ParseError(f"a list of moves may have {MAX_TEXT:,} characters")
            elif isinstance(self.state, State):
                for line in item.splitlines():
                    self._read_line(re.sub(rf"^\W?{self.number}\t(?=\s*\w)", "", line))
            elif item in map(str, self.state.legal_moves()):
                self._make(plain.read_move(self.state, item))
            else:
                for line in item.splitlines():
                    self._read_moves(line)
        if self._passed_over and not self.moves:  # so `#` may have been a bullet
            raise self._either(self._passed_over, "the #")
        return self

    def _make(self, move: Any) -> None:
        self.state = plain.step(self.state, move)
        self.moves.append(move)
        self.states.append(self.state)

    def _read_line(self, line: str, is_inside: bool = False) -> None:
        """Where an aside stands says whether it is a comment, so a misspelt move is never one."""
        for piece in pieces(line):
            if not isinstance(piece, Aside):
                self._read_moves(piece)
            elif piece.kind == "remark":
                self.written = piece.text
                check_remark(piece.text, lambda words: is_readable(self.state, words.split()))
            elif piece.text.lower().startswith("not "):
                continue
            elif piece.kind == "comment":
                self._check_comment(piece, normalise(line).startswith("#"))
            else:
                self._read_brackets(piece, is_inside)

    def _read_moves(self, text: str) -> None:
        for words in words_of(self.state, text):
            at = 0
            while at < len(words):
                if isinstance(self.state, State):
                    at += self._label(words[at : at + _AHEAD])
                self.written, move = first_move(self.state, words[at : at + _AHEAD])
                if isinstance(move, Exception):
                    raise move
                self._make(move)
                at += len(self.written.split())

    def _label(self, words: list[str]) -> int:
        """How many of the words only number or introduce the move that follows them."""
        if len(words) < 2:
            return 0
        if _FILLER.fullmatch(words[0]):
            return 1 + self._label(words[1:])
        if _NUMBER.fullmatch(words[0]):
            return 1
        if re.fullmatch(r"\d{1,6}:", words[0]):
            return int(self._is_numbered(words))
        heading = _HEADING.match(" ".join(words))
        if heading or words[:2] == [str(self.number), "-"]:
            size = len(heading[0].split()) if heading else 2
            if is_readable(self.state, words[size:]):  # not `move 3 to 4`
                return size
        return 0

    def _is_numbered(self, words: list[str]) -> bool:
        """Whether `2: 3>4` can only be the second move, and not a packet from column 2."""
        number = int(words[0][:-1])
        packet = first_move(self.state, [words[0] + words[1], *words[2:]])[1]
        is_packet = not isinstance(packet, Exception) and self._colon != number - 1
        if is_packet and (number != self.number or packet in self.state.legal_moves()):
            return False  # read_move refuses it, if both are legal
        self._colon = number
        return True

    def _check_comment(self, comment: Aside, hash_opens_line: bool) -> None:
        """`# 3>F` is a move that was put aside, but `# 2 3>F` may be one that was numbered."""
        numbered = _NUMBERED.match(comment.text)
        if (
            comment.after == "label"
            or (numbered and (hash_opens_line or is_readable(self.state, numbered[1].split())))
            or (comment.after and _SECOND_MARK.search(comment.text))  # `3>4 // 3>F // deal`
        ):
            raise self._either(comment.text, "the #")
        self._passed_over = self._passed_over or comment.text

    def _read_brackets(self, aside: Aside, is_inside: bool) -> None:
        """They hold moves if the list began with them, and otherwise a comment on a move."""
        text, follows_move = aside.text, aside.after == "move"
        self._in_brackets |= not self.moves
        if self._in_brackets and not (is_inside and follows_move):
            try:
                self._read_line(text, is_inside=True)
            except UnreadableMove as error:
                raise AmbiguousMove(
                    f"{quote(text)} could be a move or a comment, and this list's moves are in "
                    f"brackets, so put # before a comment. As a move: {error}"
                ) from None
        elif not follows_move or (only_moves(self.state, text) and not self._restates(text)):
            raise self._either(text, "the brackets")

    def _restates(self, text: str) -> bool:
        """Whether it can only be the last move in other words: `3>4 (7S on 8H)`."""
        is_last = read(self.states[-2], text) == self.moves[-1]
        return is_last and read(self.state, text) not in self.state.legal_moves()

    def _either(self, text: str, marks: str) -> AmbiguousMove:
        self.written = text
        return AmbiguousMove(
            f"{quote(text)} could be a move or a comment: to play it, take away {marks}; "
            f"or else add a word, as in {quote(f'not {text}')}"
        )
