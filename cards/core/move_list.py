"""The one reader for lists of moves, as people type them. It drops no move, and guesses none."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cards.core import plain
from cards.core.errors import AmbiguousMove, ParseError, UnreadableMove, quote
from cards.core.lines import CARD, tidy
from cards.core.move_words import Aside, first_move, is_readable, only_moves, pieces, read, words_of
from cards.core.remarks import check_remark
from cards.core.state import State

MAX_TEXT = 1_000_000  # characters
_AHEAD = 30  # words: enough for a move and its label
_NUMBER = re.compile(r"\d{1,6}[.)]")
_FILLER = re.compile(r"[-*•·]|and|hint:", re.I)
_HEADING = re.compile(r"(?:move|step) #?\d{1,6}(?: ?[.:)]| -)? ", re.I)
_NUMBERED = re.compile(rf"(?:move |step )?(?!(?:{CARD})\b)\d+(?![\d>+])\W*(\w.*)", re.I)
_SECOND_MARK = re.compile(r" (?:#\d*\W?|//) \w")


class Reader:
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

    def play(self, moves: Iterable[Any] | str) -> Reader:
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
                self._check_comment(piece, tidy(line).startswith("#"))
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
