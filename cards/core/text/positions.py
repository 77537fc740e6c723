"""The text form of a position: `key: value` lines, read as people type and paste them."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cards.core.card import PACK, Card, Cards, pack_at
from cards.core.errors import ParseError, quote
from cards.core.words import count, listing

MAX_TEXT = 1_000_000  # characters in a position
MAX_LINE = 2_000  # characters in one of its lines
MAX_CARDS = 416  # eight packs
CARD = r"(?:10|[A2-9TJQK]) ?[CDHS]|\?\?"

_SIGNS = str.maketrans("♣♧♦♢◆◇♥♡❤♠♤→–—−", "CCDDDDHHHSS>---", "\ufe0e\ufe0f")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_PLACE = r"(?:(?:column|col|pile|row) ?)?0?(\d{1,3})"
_FIELD = re.compile(rf"{_PLACE} ?[:.)](.*)|([a-z]\w*) ?:(.*)", re.I)
_KEY = re.compile(rf"(?:^|(?<=[\s,;|/]))(?:{_PLACE}|[a-z]\w*) ?:", re.I)
_CELLS = re.compile(rf'^[\s",;]*({_PLACE}|[a-z]{{2,}}\d*)"? *(?:[\t,;]|$)', re.I)
_EMPTY_CELL = re.compile(r'[^\s",;|][^#]*?([\t,;|])[ "]*\1[\s",;|]*[^\s",;|#]')
_RUN = rf"(?=\w*\d)(?:{CARD}){{2,}}\b"  # AS8H, but not the word "asks"
_DATA = re.compile(
    rf"(?:{CARD})+|\w*\d\w*|[AJQKT]\w?|CARDS?|EMPTY|NONE|OF|(?:CLUB|DIAMOND|HEART|SPADE)S"
)


class TextLine(NamedTuple):
    number: int
    key: str
    value: str
    may_be_title: bool = False  # skipped if the game has no line with this key
    has_empty_cell: bool = False  # a spreadsheet row with a gap before its last value
    is_title: bool = False  # always skipped


def normalise(text: str) -> str:
    """One line with plain signs, single spaces and no invisible marks."""
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", text)).translate(_SIGNS)
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def find_lines(text: str) -> Iterator[TextLine]:
    if not isinstance(text, str):
        raise ParseError(f"a position is text, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise ParseError(f"a position may have {MAX_TEXT:,} characters; this has {len(text):,}")
    lines = [
        line for number, raw in enumerate(text.splitlines(), 1) for line in _split(number, raw)
    ]
    games = [at for at, line in enumerate(lines) if line.key == "game"]
    if not games:
        raise ParseError("no line says which game this is: begin with 'game:' and its name", 1)
    first_cards = next((at for at, line in enumerate(lines) if _has_cards(line)), len(lines))
    start = max((at for at in games if at < first_cards), default=games[0])  # others are titles
    for at, line in enumerate(lines):
        if at >= start or _has_cards(line):
            if not line.key:
                cause = f"cannot read {quote(line.value)}: write a name, a colon, the cards"
                raise ParseError(cause, line.number)
            yield line
        elif line.key == "options":
            yield line
        elif line.key not in ("", "game") and _is_data(line.value):
            yield line._replace(may_be_title=True)
        else:
            yield line._replace(is_title=True)


def _split(number: int, raw: str) -> Iterator[TextLine]:
    if len(raw) > MAX_LINE:
        raise ParseError(f"a line may have {MAX_LINE:,} characters", number)
    if raw.lstrip().startswith('title: "'):  # exactly as it is, signs and all
        yield TextLine(number, "title", raw.strip().removeprefix("title: "))
        return
    raw = raw.lstrip("\ufeff")
    has_empty_cell = bool(_EMPTY_CELL.match(raw.lstrip(' \t",;|')))
    is_row = ":" not in raw.partition("#")[0] and re.search("[\t,;]", raw)  # of a spreadsheet
    if is_row:
        raw = _CELLS.sub(r"\1:", raw)
    line = normalise(raw).partition("#")[0].strip()
    starts = [key.start() for key in _KEY.finditer(line)][1:]  # of lines that were run together
    if line.lower().startswith("game") and not re.search(r"(deal|stock|\b\d+) ?:", line, re.I):
        starts = []  # a game's title may contain a colon
    for start, end in zip([0, *starts], [*starts, None], strict=True):
        part = line[start:end].strip(" |/" if starts else " ")
        if part.strip('`,;" '):
            match = _FIELD.fullmatch(part.lstrip('",; '))
            key = (match[1] or match[3]).lower() if match else ""
            value = (match[2] or match[4] or "") if match else part
            is_bare = key == "game" and not (is_row or line.startswith('"'))
            value = (value if is_bare else value.replace('"', " ")).strip(",; ")
            yield TextLine(number, key, value, has_empty_cell=has_empty_cell)


def _has_cards(line: TextLine) -> bool:
    """Whether it is mostly cards, and so cannot be a title."""
    words = re.findall(rf"({_RUN}|(?:{CARD})\b|\?\?)|\w+", line.value.upper())
    return line.key != "game" and any(words) and 2 * sum(map(bool, words)) >= len(words)


def _is_data(value: str) -> bool:
    """Whether it is mostly numbers, options or tries at cards, and not words."""
    words = re.findall(r"\w+", value.upper())
    data = sum(bool(_DATA.fullmatch(word)) for word in words)
    return not words or 2 * data > len(words) or bool(re.search(r"\w ?= ?\w", value))


_TOKEN = re.compile(rf"(?:{CARD})\*?(?=(?:{CARD})*(?![A-Z0-9]))|[()]|[^ ()]+")
_COUNT = re.compile(r"(\d{1,9})(?: CARDS?)?")


def read_card(text: str, line: int | None = None) -> Card:
    """A card from any usual spelling: TD, 10d, 10♦."""
    code = normalise(text).upper().replace(" ", "").replace("10", "T")
    try:
        return Card(code)
    except ValueError:
        cause = f"{quote(text)} is not a card: write rank then suit, as in 7H or 10♦"
        raise ParseError(cause, line) from None


def read_cards(text: str) -> list[Card]:
    return [
        read_card(word) for word in re.findall(rf"(?:{CARD})\b|[^\s,;]+", normalise(text).upper())
    ]


def write_lines(fields: Mapping[str, object]) -> str:
    """The text form: one `key: value` line a field. A field that is None is left out."""
    lines = (
        f"{key}: {' '.join(value) if isinstance(value, tuple | list) else value}".rstrip()
        for key, value in fields.items()
        if value is not None
    )
    return "\n".join(lines)


def write_pile(pile: Cards, down: int) -> list[str]:
    """With its face-down cards in brackets."""
    return [f"({' '.join(pile[:down])})", *pile[down:]] if down else list(pile)


def write_options(options: Mapping[str, object]) -> str | None:
    return " ".join(f"{key}={str(value).lower()}" for key, value in options.items()) or None


class Fields:
    """The `key: value` lines of a position. A game takes the ones it knows, then calls `finish`."""

    def __init__(self, text: str, *, partial: bool = False, trusted: bool = False) -> None:
        self._partial = partial  # cards may be left out
        self.is_typed = not (partial or trusted)  # if so, play must be able to reach it
        self.place = "pile"  # what the game calls a numbered line
        self._values: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        self._titles = set[str]()
        self._seen: list[tuple[Card, int | None]] = []
        self.above: list[TextLine] = []  # lines above `game:` that may be just a title
        self.with_empty_cell = set[str]()
        for line in find_lines(text):
            if line.is_title or line.may_be_title:
                self.above.append(line)
            if not line.is_title:
                self._add(line)
        self.given = set(self._values)

    def _add(self, line: TextLine) -> None:
        key = line.key
        if key in self._values:
            # Two different values for one key are an error, even if one could be a title.
            is_rival = not line.may_be_title and self._values[key] not in ("", line.value)
            if key not in self._titles or is_rival:
                cause = f"'{key}:' was given already, on line {self._lines[key]}"
                raise ParseError(cause, line.number)
        self._values[key], self._lines[key] = line.value, line.number
        (self._titles.add if line.may_be_title else self._titles.discard)(key)
        if line.has_empty_cell:
            self.with_empty_cell.add(key)

    def claim(self, keys: set[str]) -> None:
        """Mark these keys as the game's own, so that their lines are never skipped as titles."""
        self._titles -= keys

    @property
    def left(self) -> list[str]:
        """The lines that have not been taken."""
        return [key for key in self._values if key not in self._titles]

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, cause: str) -> ParseError:
        where = f" (in {self.place} {key})" if key.isdigit() and f"'{key}:'" not in cause else ""
        return ParseError(cause + where, self._lines.get(key))

    def text(self, key: str, default: str | None = None, example: object = "") -> str:
        if key not in self._values and default is None:
            advice = f", as in '{key}: {example}'" if example else " even if nothing follows"
            raise ParseError(f"the line '{key}:' is missing; write it{advice}")
        return self._values.pop(key, default or "")

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value = self.text(
            key,
            None if default is None else str(default),
            min(most, least + 3) if most > 2 else least,
        )
        if not re.fullmatch(r"\d{1,9}", value) or not least <= int(value) <= most:
            raise self.error(key, f"{key} is a number from {least} to {most}, not {quote(value)}")
        return int(value)

    def options(self, key: str) -> dict[str, object]:
        """Read `draw=3 back=true`."""
        words: dict[str, object] = {"true": True, "false": False, "none": None}
        found: dict[str, object] = {}
        for word in re.sub(" ?= ?", "=", self.text(key, "").lower()).replace(",", " ").split():
            name, equals, value = word.partition("=")
            if not equals:
                raise self.error(key, f"write an option as name=value, not {quote(word)}")
            if name in found:
                raise self.error(key, f"{quote(name)} is given twice: keep one")
            found[name] = int(value) if re.fullmatch(r"\d{1,9}", value) else words.get(value, value)
        return found

    def words(self, key: str, default: str | None = None) -> list[str]:
        """A line's cards and brackets, one word each. A bare number is that many unknown cards."""
        value = self.text(key, default).upper().translate(str.maketrans("[],;|", "()   "))
        value = " ".join(value.split())
        if value in ("-", "EMPTY", "NONE", "(EMPTY)"):
            return []
        if amount := _COUNT.fullmatch(value):
            if key.isdigit():
                raise self.error(key, f"{quote(value)} is not a card: it has no suit")
            if int(amount[1]) > MAX_CARDS:
                raise self.error(key, f"there are not {int(amount[1]):,} cards in the game")
            return ["??"] * int(amount[1])
        return _TOKEN.findall(value)

    def card(self, key: str, word: str) -> Card:
        """Read one card, and count it."""
        line = self._lines.get(key)
        # Text does not record packs. A back's colour depends on its place, so it reveals nothing.
        pack = (zlib.adler32(key.encode()) + pack_at(len(self._seen))) % 2
        try:
            card = Card(read_card(word), pack)
        except ParseError as error:
            raise self.error(key, error.cause) from None
        if len(self._seen) > 2 * MAX_CARDS:
            raise self.error(key, "there are far more cards here than any game has")
        self._seen.append((card, line))
        return card

    def cards(self, key: str, default: str | None = None) -> Cards:
        return tuple(self.card(key, word) for word in self.words(key, default))

    def pile(self, key: str, *, loosely: bool = False) -> tuple[Cards, int]:
        """A pile and its number of face-down cards. If `loosely`, only brackets mark those."""
        words, hidden = self.words(key, ""), list[str]()
        while words[:1] == ["("] and ")" in words:
            end = words.index(")")
            inside, words = words[1:end], words[end + 1 :]
            as_count = len(inside) == 1 and re.fullmatch(r"\d{1,2}", inside[0])
            hidden += ["??"] * int(inside[0]) if as_count else inside
            if len(hidden) > MAX_CARDS:
                raise self.error(key, "there are far more cards here than any game has")
        # An unseen card under others is face down.
        while len(words) > 1 and words[0] == "??" and not loosely:
            hidden.append(words.pop(0))
        if {"(", ")"} & {*words, *hidden}:
            raise self.error(key, "face-down cards come first, in one pair of brackets: (AC 5S) QH")
        if "??" in words[:-1] and not loosely:
            raise self.error(key, "a card that lies on a face-up card is face up: name it")
        column = tuple(self.card(key, word) for word in hidden + words)
        if hidden and not words and not loosely:
            raise self.error(
                key, "the outermost card of a column is face up: put it after the brackets"
            )
        return column, len(hidden)

    def tops(self, key: str, default: str | None = None, example: str = "") -> Cards:
        """The top cards of foundations. They are not counted: pass whole piles to `include`."""
        if key not in self and default is None:
            self.text(key, None, example)
        tops = tuple(read_card(word, self._lines.get(key)) for word in self.words(key, default))
        if "??" in tops:
            raise self.error(key, "a foundation is face up: name its top card")
        return tops

    def include(self, key: str, cards: Iterable[Card]) -> None:
        """Count cards that a line implies without naming them."""
        self._seen += [(card, self._lines.get(key)) for card in cards]

    def finish(
        self, packs: int, *, whole: bool = True, pack: Cards = PACK, likely: str = ""
    ) -> Cards:
        """Check that no line is left over and that the cards add up; return those named nowhere."""
        for key in self.left:
            raise self.error(key, f"this game has no line '{key}:'")
        whole = whole and not self._partial
        tally = Counter(card for card, _ in self._seen)
        unknown = tally.pop(Card("??"), 0)
        absent = tuple(card for card in pack for _ in range(packs - tally[card]))
        named = listing(absent[:8] + (("more",) if absent[8:] else ()))
        for card in (card for card, copies in tally.items() if copies > packs * (card in pack)):
            lines = sorted(line or 0 for seen, line in self._seen if seen == card)
            if card not in pack:
                raise ParseError(f"this game is played without {card.label}", lines[0])
            extra = {1: "a second", 2: "a third"}.get(packs, "an extra")
            cause = f"{extra} {card.label} ({card}), but the game has {count(packs, 'pack')}"
            cause += f": see lines {listing(sorted(set(lines))[:6])}"
            if whole and not unknown and absent:
                cause += f"; missing: {named}"
            raise ParseError(cause, lines[packs])
        total = f"the position has {len(self._seen)} cards, not {len(pack) * packs}"
        if unknown > len(absent):
            raise ParseError(f"{total}: {unknown - len(absent)} too many are unknown (??)")
        if whole and unknown < len(absent):
            short = count(len(absent) - unknown, "card")
            raise ParseError(
                f"{total}: it is {short} short{likely}" if unknown else f"{total}; missing: {named}"
            )
        return absent
