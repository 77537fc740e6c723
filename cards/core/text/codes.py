"""Codes: a whole game as one line. docs/formats.md has the format, which must never change."""

from __future__ import annotations

import base64
import binascii
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import singledispatch
from itertools import accumulate, islice
from warnings import warn_explicit

from cards.core import registry
from cards.core.errors import ParseError
from cards.core.move import Move
from cards.core.state import State
from cards.core.text.positions import Fields
from cards.core.text.saves import end_checksum, explain_changed_class, verify_checksum

VERSIONS = {"g": 2, "a": 2}  # the latest; only a user's own game needs g2, for its end checksum
MAX_CANDIDATES = 50  # places where a code might begin, in one text
MAX_LENGTH, MAX_MOVES, MAX_TEXT = 20_000, 10_000, 200_000
_GAME = re.compile(r"(?:_(.+?)|([\w-]+)_(\d{1,100}))(?:\.(\d{1,9})_(.*?)0)?(?:\.w(\w{8}))?")
KINDS = {"g": "a game's code", "a": "a line of answers"}
DECODERS: list[Callable[[str], str]] = [str]  # tried in turn to unescape a pasted code
NO_CHECKSUM_WARNING = (
    "This code is from release 0.2, and does not say where its game ended. If the class has "
    "changed since, these may not be the moves that were played."
)


def add_checksum(start: str, *parts: str) -> str:
    return _with_checksum(".".join((start, *parts)))


def _with_checksum(body: str) -> str:
    return f"{body}.{zlib.crc32(body.encode(errors='replace')) & 0xFFFFF:05x}"


def looks_like(kind: str, text: str) -> bool:
    start = rf"(?<![\w.])(?i:{kind})\d+\.\S"
    return any(re.search(start, decode(text[:MAX_LENGTH])) for decode in DECODERS)


def find_codes(kind: str, text: str) -> list[tuple[str, ...]]:
    """The parts of each different code in some words, an e-mail or a link. Raises ParseError."""
    if not isinstance(text, str):
        raise ParseError(f"{KINDS[kind]} is text, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise ParseError(
            f"{KINDS[kind]} may have {MAX_LENGTH:,} characters; this has {len(text):,}"
        )
    for decode in DECODERS:
        if found := dict.fromkeys(_valid_codes(kind, decode(text))):
            return [*found]
    if any(int(n) > VERSIONS[kind] for n in re.findall(rf"(?<![\w.]){kind}(\d{{1,4}})\.\S", text)):
        raise ParseError("that code is from a newer release: upgrade patience-notebooks")
    if not looks_like(kind, text):
        raise ParseError(f"that is not {KINDS[kind]}, which begins {kind}1. or {kind}2.")
    noun = "code" if kind == "g" else "line"
    raise ParseError(f"that {noun} is damaged or cut short: its check digits do not agree")


def _valid_codes(kind: str, text: str) -> Iterator[tuple[str, ...]]:
    for start in islice(
        re.finditer(rf"(?<![\w.])(?i:{kind})[1-{VERSIONS[kind]}]\.", text), MAX_CANDIDATES
    ):
        line = kind + re.sub(r"=?\r?\n[\s>]*|[\s\u00ad\u200b]", "", text[start.start() + 1 :])
        for end in islice(re.finditer(r"\.[0-9a-f]{5}", line), MAX_CANDIDATES):
            if _with_checksum(body := line[: end.start()]) == line[: end.end()]:
                yield tuple(body.split(".")[1:])
                break


def compress(text: str) -> str:
    return _to_base64(zlib.compress(text.encode(), 9, -15))


def decompress(letters: str) -> str:
    try:
        data = zlib.decompressobj(-15).decompress(_from_base64(letters), MAX_TEXT + 1)
        if len(data) > MAX_TEXT:
            raise ParseError(f"that code unpacks to more than {MAX_TEXT:,} characters")
        return data.decode()
    except (zlib.error, UnicodeDecodeError):
        raise ParseError("that code is damaged: it does not unpack") from None


def _to_base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _from_base64(letters: str) -> bytes:
    try:
        return base64.urlsafe_b64decode(letters + "==")
    except (binascii.Error, ValueError):
        raise ParseError("that code is damaged: it does not unpack") from None


def sorted_moves(state: State) -> list[Move]:
    return sorted(state.legal_moves(), key=str)


def write_code(states: Sequence[State], moves: Sequence[Move]) -> str:
    if len(moves) > MAX_MOVES:
        raise ValueError(f"a code may hold {MAX_MOVES:,} moves; this game has {len(moves):,}")
    opening, number = states[0], states[0].number
    if number is None or opening.new_deal(number) != opening:
        head = "_" + compress(str(opening))
    elif opening.options or not opening.name.isascii():
        keys = "|".join(["game", "title", "options", *registry.FACTORIES])
        rules = re.findall(rf"(?m)^(?:{keys}):.*$", str(opening))
        head = "_" + compress("\n".join([*rules, f"deal: {number}"]))
    else:
        head = f"{opening.name}_{number}"
    value = 0  # each move is one digit, in the base of the number of moves that were legal
    for state, move in reversed(list(zip(states, moves, strict=False))):
        choices = sorted_moves(state)
        value = value * len(choices) + choices.index(move)
    digits = _to_base64(value.to_bytes((value.bit_length() + 7) // 8))
    parts = [head, f"{len(moves)}_{digits}0"] if moves else [head]
    if registry.is_own_game(opening.name):
        return add_checksum("g2", *parts, f"w{end_checksum(moves, states[-1])}")
    return add_checksum("g1", *parts)


@singledispatch
def opening_for_g1(opening: State) -> State | None:
    """The opening under release 0.2's rules, if they listed other moves. `g1` codes need it."""
    return None


def read_code(text: str) -> tuple[list[State], list[Move]]:
    parts, *others = find_codes("g", text)
    if others:
        raise ParseError(f"there are {len(others) + 1} different codes here: give just one")
    if not (found := _GAME.fullmatch(".".join(parts))):
        raise ParseError("that code is damaged: it holds no game")
    position = decompress(found[1]) if found[1] else f"game: {found[2]}\ndeal: {found[3]}"
    length, value = int(found[4] or 0), int.from_bytes(_from_base64(found[5] or ""))
    if length > MAX_MOVES:
        raise ParseError(f"a code may hold {MAX_MOVES:,} moves; this has {length:,}")
    with explain_changed_class(position, ParseError):
        opening = registry.read_fields(Fields(position, trusted=True))
        if not found[6] and (old_opening := opening_for_g1(opening)):
            old_states, moves = _decode_moves(old_opening, length, value)
            states = list(accumulate(moves, State.step, initial=opening))
            for old, new in zip(old_states, states, strict=True):
                verify_checksum(end_checksum((), old), (), new)
            # `warnings.warn` would warn only for the first such code in a session.
            warn_explicit(NO_CHECKSUM_WARNING, UserWarning, f"<code of {opening.name}>", 1)
            return states, moves
        states, moves = _decode_moves(opening, length, value)
        verify_checksum(found[6], moves, states[-1])
    return states, moves


def _decode_moves(opening: State, length: int, value: int) -> tuple[list[State], list[Move]]:
    states, moves = [opening], list[Move]()
    while len(moves) < length and (choices := sorted_moves(states[-1])):
        value, at = divmod(value, len(choices))
        moves.append(choices[at])
        states.append(states[-1].step(moves[-1]))
    if value or len(moves) < length:
        raise ParseError("that code's moves do not fit its game")
    return states, moves
