"""The text form of a position, read as people type and paste it."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping

from cards.core.card import PACK, Card, Pile, pack_at
from cards.core.errors import ParseError, quote
from cards.core.words import count, listing

MAX_TEXT = 1_000_000  # characters in a position
MAX_LINE = 2_000  # characters in one of its lines
MAX_CARDS = 416  # eight packs

_SIGNS = str.maketrans("♣♧♦♢◆◇♥♡❤♠♤→–—−", "CCDDDDHHHSS>---", "\ufe0e\ufe0f")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
CARD = r"(?:10|[A2-9TJQK]) ?[CDHS]|\?\?"
_TOKEN = re.compile(rf"(?:{CARD})\*?(?![A-Z0-9])|[()]|[^ ()]+")
_FIELD = re.compile(r"(?:(?:column|col|pile|row) ?)?0?(\d{1,3}) ?[:.)](.*)|([a-z]\w*) ?:(.*)", re.I)
_COUNT = re.compile(r"(\d{1,9})(?: CARDS?)?")
_NAMED = {
    "game", "recipe", "options", "stock", "foundations", "waste", "reserve", "pass",
    "rotations", "up", "down", "phase", "round", "history",
}  # fmt: skip


def tidy(text: str) -> str:
    """One line with plain signs, single spaces and no invisible marks."""
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", text)).translate(_SIGNS)
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def read_card(text: str, line: int | None = None) -> Card:
    """A card from any usual spelling: TD, 10d, 10♦."""
    code = tidy(text).upper().replace(" ", "").replace("10", "T")
    try:
        return Card(code)
    except ValueError:
        cause = f"{quote(text)} is not a card: write rank then suit, as in 7H or 10♦"
        raise ParseError(cause, line) from None


def write_lines(fields: Mapping[str, object]) -> str:
    """The text form: one `key: value` line a field. A field that is None is left out."""
    lines = (
        f"{key}: {' '.join(value) if isinstance(value, tuple | list) else value}".rstrip()
        for key, value in fields.items()
        if value is not None
    )
    return "\n".join(lines)


def write_pile(pile: Pile, down: int) -> list[str]:
    """With its face-down cards in brackets."""
    return [f"({' '.join(pile[:down])})", *pile[down:]] if down else list(pile)


def write_options(options: Mapping[str, object]) -> str | None:
    return " ".join(f"{key}={str(value).lower()}" for key, value in options.items()) or None


class Fields:
    """The `key: value` lines of a position. A game takes the ones it knows, then calls `finish`."""

    def __init__(self, text: str, *, partial: bool = False) -> None:
        self._partial = partial  # cards may be left out
        if not isinstance(text, str):
            raise ParseError(f"a position is text, not {type(text).__name__}")
        if len(text) > MAX_TEXT:
            raise ParseError(f"a position may have {MAX_TEXT:,} characters; this has {len(text):,}")
        self._values: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        self._seen: list[tuple[Card, int | None]] = []
        for number, line in enumerate(text.splitlines(), 1):
            if len(line) > MAX_LINE:
                raise ParseError(f"a line may have {MAX_LINE:,} characters", number)
            if line.strip():
                self._add(tidy(line).partition("#")[0].strip(), number)
        if "game" not in self._values:
            raise ParseError("no line says which game this is: begin with 'game:' and its name", 1)

    def _add(self, line: str, number: int) -> None:
        if not line.strip("`,; "):
            return
        match = _FIELD.fullmatch(line)
        key = (match[1] or match[3]).lower() if match else ""
        if "game" not in self._values and key not in _NAMED:
            return  # a title
        if not match:
            raise ParseError(f"cannot read {quote(line)}: write a name, a colon, the cards", number)
        if key == "game" and key in self._values and not any(map(str.isdigit, self._values)):
            self._values.clear()  # all before this was a title, such as "Game: at the cabin"
        if key in self._values:
            raise ParseError(f"'{key}:' was given already, on line {self._lines[key]}", number)
        self._values[key] = (match[2] or match[4] or "").strip(",; ")
        self._lines[key] = number

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, cause: str) -> ParseError:
        return ParseError(cause, self._lines.get(key))

    def text(self, key: str, default: str | None = None) -> str:
        if key not in self._values and default is None:
            raise ParseError(f"the line '{key}:' is missing; write it even if nothing follows")
        return self._values.pop(key, default or "")

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value = self.text(key, None if default is None else str(default))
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
        # The text has no packs. Backs go by place, so that they give away nothing of the faces.
        pack = (zlib.adler32(key.encode()) + pack_at(len(self._seen))) % 2
        card = Card(read_card(word, line), pack)
        self._seen.append((card, line))
        return card

    def cards(self, key: str, default: str | None = None) -> Pile:
        return tuple(self.card(key, word) for word in self.words(key, default))

    def pile(self, key: str, *, loosely: bool = False) -> tuple[Pile, int]:
        """A pile, and how many of its cards are face down. `loosely`: only brackets say so."""
        words, hidden = self.words(key, ""), list[str]()
        while words[:1] == ["("] and ")" in words:
            end = words.index(")")
            inside, words = words[1:end], words[end + 1 :]
            as_count = len(inside) == 1 and re.fullmatch(r"\d{1,2}", inside[0])
            hidden += ["??"] * int(inside[0]) if as_count else inside
        while (
            len(words) > 1 and words[0] == "??" and not loosely
        ):  # an unseen card under others is face down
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

    def tops(self, key: str, default: str | None = None) -> Pile:
        """The top cards of foundations. They are not counted: pass whole piles to `include`."""
        tops = tuple(read_card(word, self._lines.get(key)) for word in self.words(key, default))
        if "??" in tops:
            raise self.error(key, "a foundation is face up: name its top card")
        return tops

    def include(self, key: str, cards: Iterable[Card]) -> None:
        """Count cards that a line implies without naming them."""
        self._seen += [(card, self._lines.get(key)) for card in cards]

    def finish(self, packs: int, *, whole: bool = True, pack: Pile = PACK) -> Pile:
        """Check that no line is left over and that the cards add up; return those named nowhere."""
        for key in self._values:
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
            among = f"missing {len(absent) - unknown} of" if unknown else "missing:"
            raise ParseError(f"{total}; {among} {named}")
        return absent
