"""Reads a list of moves as people type it. Text with two readings is refused, never guessed at."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from cards.core import any_game
from cards.core.errors import AmbiguousMove, IllegalMove, ParseError, UnreadableMove, quote
from cards.core.state import State, parse_move
from cards.core.text.moves import find_remark, has_form_of_move
from cards.core.text.positions import CARD, normalise

MAX_WORDS = 16  # words in one move
_SEPARATOR = re.compile(r"[,;]|(?<!\d)\.\s|\b(?:and )?then\b", re.I)
_ASIDE = re.compile(
    r"(?:#|//)+(?P<comment>.*)"
    r"|\((?P<round>(?:[^()]|\([^()]*\))*)\)"
    r"|\{(?P<curly>[^{}]*)\}"
)
_BRACKETED_NUMBER = re.compile(r"\[(\d+)\]|\((\d+)\)(?= ?[^ ,;.)])")
# `#2 ` numbers a move, whatever words follow, unless it is inside a comment.
_HASH_NUMBER = re.compile(r"(?<![^\s,;(])#(\d{1,6})(?:[.)] ?|(?: ?:| -)? )(?=\S)|(?:#|//).*")
_INNER_COMMA = re.compile(r",(?= (?:leaving|onto|into) )", re.I)  # a comma inside one move
_DISCARD_LIST = re.compile(rf"\bdiscard (?:(?:{CARD}), ){{1,2}}(?:{CARD}) and ", re.I)
_LAST_LABEL = re.compile(r"(?:^|(?<=[,;])) {0,2}(?:[-*•·]|(?:move |step )?\d+[.:)]) *$", re.I)
_NO_COMMENT = re.compile(r"\w+>\w+|\d+[.:)]|and|move|step|-", re.I)  # a slip, or a label
_QUOTES = str.maketrans("", "", "[]'\"“”‘’`")


class Aside(NamedTuple):
    """Text in brackets or after `#`, which may be a comment or a move."""

    kind: str  # the name of its group in _ASIDE
    text: str
    after: str  # what it follows in its line: a "move", a "label", or "" for neither


def _split_line(state: State, line: str) -> Iterator[str | Aside]:
    """A line's asides, and the tidied text between them."""
    line = _BRACKETED_NUMBER.sub(r", \1\2. ", normalise(line))
    line = line.replace("][", "] [").translate(_QUOTES)
    line = _HASH_NUMBER.sub(lambda m: f"{m[1]}. " if m[1] else m[0], line)
    at, after = 0, ""
    for match in _ASIDE.finditer(line):
        text, has_label = _LAST_LABEL.subn("", _tidied(state, line[at : match.start()]).lstrip())
        if has_label or text:
            after = "label" if has_label else "move" if _SEPARATOR.split(text.strip())[-1] else ""
        yield text
        kind = str(match.lastgroup)
        yield Aside(kind, match[kind].strip(), after)
        at, after = match.end(), "" if after == "label" else after
    yield _tidied(state, line[at:])


def _tidied(state: State, text: str) -> str:
    """The text without its remarks, and without the commas that belong inside one move."""
    clauses, read = [], partial(parse_move, state)
    while remark := find_remark(text, partial(has_form_of_move, read=read)):
        clauses.append(text[: remark[0]])
        text = text[remark[1] :]
    text = _INNER_COMMA.sub("", ",".join(filter(str.strip, [*clauses, text])))
    text = _DISCARD_LIST.sub(lambda match: match[0].replace(",", " and"), text)
    text = re.sub(r"(?<![^\s,;])(\d+) (:) ", r"\1\2 ", text)
    text = re.sub(r"(?<![^\s,;])(\d+[.)])(?=\w)", r"\1 ", text)  # 1.deal
    return re.sub(r"\bhint\. ", "", text, flags=re.I)


def _clauses(state: Any, text: str) -> Iterator[list[str]]:
    """The words between separators. A pair that is written with a comma stays together."""
    left = [part.split() for part in reversed(_SEPARATOR.split(text)) if part.strip(" .\t")]
    while left:
        words = left.pop()
        if left and len(words) <= 3 and _try_read(state, words[-1]) is None:
            pair = [f"{words[-1]},", *left[-1]]
            if (
                _try_read(state, " ".join(pair)) is not None
                and _try_read(state, " ".join(words)) is None
            ):
                words[-1:] = pair
                left.pop()
        yield words


def _try_read(state: Any, text: str) -> Any:
    """The one move that this is, or None."""
    try:
        return any_game.read_move(state, text)
    except (IllegalMove, ParseError):
        return None


def _first_move(state: Any, words: list[str]) -> tuple[str, Any]:
    """The text of the move that the words begin with, and the move or else the error."""
    failures: list[tuple[str, Exception]] = []
    for size in _lengths_to_try(words[:MAX_WORDS]):
        written = " ".join(words[:size])
        try:
            return written, any_game.read_move(state, written)
        except (IllegalMove, UnreadableMove) as error:
            failures.append((written, error))
        except ParseError as error:  # these words are a move, so fewer would be another
            return written, error
    return failures[0]


def _begins_with_move(state: State, words: list[str]) -> bool:
    """Whether they begin with a move, legal or not."""
    return bool(words) and not isinstance(_first_move(state, words)[1], UnreadableMove)


def _is_all_moves(state: State, text: str) -> bool:
    """Whether it is all moves, legal or not, with no word of comment."""
    found = False
    for words in _clauses(state, _tidied(state, _ASIDE.sub(" ", text))):
        at = 0
        while at < len(words):
            written, move = _first_move(state, words[at : at + MAX_WORDS])
            if not isinstance(move, UnreadableMove):
                at, found = at + len(written.split()), True
            elif _NO_COMMENT.fullmatch(words[at]):
                at, found = at + 1, found or ">" in words[at]
            else:
                return False
    return found


def _lengths_to_try(words: list[str]) -> Iterator[int]:
    """Longest first, unless the first word is plainly a whole move."""
    whole_move = rf"(?i)[\w:]+(>\w+|(\+\w+)+)|=(?:{CARD})"
    if re.fullmatch(whole_move, words[0]) and not "".join(words[1:2]).startswith("+"):
        yield 1
    yield from range(len(words), 0, -1)


MAX_TEXT = 1_000_000  # characters
_LOOKAHEAD = 30  # words: enough for a move and its label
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
        self._colon_number: int | None = None  # the last number that was written as in `2: deal`
        self._first_comment = ""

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
                self._make(any_game.read_move(self.state, item))
            elif len(item) > MAX_TEXT:
                raise ParseError(f"a list of moves may have {MAX_TEXT:,} characters")
            elif isinstance(self.state, State):
                for line in item.splitlines():
                    self._read_line(re.sub(rf"^\W?{self.number}\t(?=\s*\w)", "", line))
            elif item in map(str, self.state.legal_moves()):
                self._make(any_game.read_move(self.state, item))
            else:
                for line in item.splitlines():
                    self._read_moves(line)
        if self._first_comment and not self.moves:  # so `#` may have been a bullet
            raise self._ambiguous(self._first_comment, "the #")
        return self

    def _make(self, move: Any) -> None:
        self.state = any_game.step(self.state, move)
        self.moves.append(move)
        self.states.append(self.state)

    def _read_line(self, line: str, is_inside: bool = False) -> None:
        """An aside's position decides if it is a comment, so a misspelt move is never skipped."""
        for piece in _split_line(self.state, line):
            if not isinstance(piece, Aside):
                self._read_moves(piece)
            elif piece.text.lower().startswith("not "):
                continue
            elif piece.kind == "comment":
                self._check_comment(piece, normalise(line).startswith("#"))
            else:
                self._read_brackets(piece, is_inside)

    def _read_moves(self, text: str) -> None:
        for words in _clauses(self.state, text):
            at = 0
            while at < len(words):
                if isinstance(self.state, State):
                    at += self._label_length(words[at : at + _LOOKAHEAD])
                self.written, move = _first_move(self.state, words[at : at + _LOOKAHEAD])
                if isinstance(move, Exception):
                    raise move
                self._make(move)
                at += len(self.written.split())

    def _label_length(self, words: list[str]) -> int:
        """How many of the words only number or introduce the move that follows them."""
        if len(words) < 2:
            return 0
        if _FILLER.fullmatch(words[0]):
            return 1 + self._label_length(words[1:])
        if _NUMBER.fullmatch(words[0]):
            return 1
        if re.fullmatch(r"\d{1,6}:", words[0]):
            return int(self._is_numbered(words))
        heading = _HEADING.match(" ".join(words))
        if heading or words[:2] == [str(self.number), "-"]:
            size = len(heading[0].split()) if heading else 2
            if _begins_with_move(self.state, words[size:]):  # not `move 3 to 4`
                return size
        return 0

    def _is_numbered(self, words: list[str]) -> bool:
        """Whether `2: 3>4` can only be the second move, and not a packet from column 2."""
        number = int(words[0][:-1])
        packet = _first_move(self.state, [words[0] + words[1], *words[2:]])[1]
        is_packet = not isinstance(packet, Exception) and self._colon_number != number - 1
        if is_packet and (number != self.number or packet in self.state.legal_moves()):
            return False  # read_move refuses it, if both are legal
        self._colon_number = number
        return True

    def _check_comment(self, comment: Aside, hash_opens_line: bool) -> None:
        """`# 3>F` is a move that is commented out, but `# 2 3>F` may be a numbered move."""
        numbered = _NUMBERED.match(comment.text)
        if (
            comment.after == "label"
            or (
                numbered and (hash_opens_line or _begins_with_move(self.state, numbered[1].split()))
            )
            or (comment.after and _SECOND_MARK.search(comment.text))  # `3>4 // 3>F // deal`
        ):
            raise self._ambiguous(comment.text, "the #")
        self._first_comment = self._first_comment or comment.text

    def _read_brackets(self, aside: Aside, is_inside: bool) -> None:
        """Brackets hold moves if the list began with one, and otherwise a comment on a move."""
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
        elif not follows_move or (_is_all_moves(self.state, text) and not self._restates(text)):
            raise self._ambiguous(text, "the brackets")

    def _restates(self, text: str) -> bool:
        """Whether it can only be the last move in other words: `3>4 (7S on 8H)`."""
        is_last = _try_read(self.states[-2], text) == self.moves[-1]
        return is_last and _try_read(self.state, text) not in self.state.legal_moves()

    def _ambiguous(self, text: str, marks: str) -> AmbiguousMove:
        self.written = text
        return AmbiguousMove(
            f"{quote(text)} could be a move or a comment: to play it, take away {marks}; "
            f"or else add a word, as in {quote(f'not {text}')}"
        )
