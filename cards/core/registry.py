"""Dealing and parsing games by name. Each game registers itself, so the core imports none."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol, TypeVar, runtime_checkable

from cards.core.any_game import require_state
from cards.core.card import Cards
from cards.core.errors import NoSuchOption, ParseError, quote
from cards.core.rule import Rule
from cards.core.state import State, fill_sketch, read_position
from cards.core.text.positions import Fields
from cards.core.words import listing

Entry = TypeVar("Entry")


@runtime_checkable
class Dealable(Protocol):
    """A game's class, or any other object that deals numbered openings."""

    def deal(self, number: int, /, **options: Any) -> State: ...


class DealableFactory(Protocol):
    def __call__(self, title: str, /, **ingredients: Any) -> Dealable: ...


GAMES: dict[str, Dealable] = {}
FACTORIES: dict[str, DealableFactory] = {}  # by the key of a line that defines an unlisted game
_OWN_NAMES: set[str] = set()
_LOOSE_OPTION = re.compile(r"([a-z_]+)(?: ?[:=] ?| (?=\d))(\w+)(?:$|,? \w+ ?=|(?<=\d) \w+$)")


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def game_name(name: object) -> str:
    """A game's registered name. Case, spaces and underscores do not matter."""
    for known in GAMES:
        if isinstance(name, str) and _letters(known) == _letters(name):
            return known
    raise ValueError(f"there is no game called {quote(name)}; the games are {', '.join(GAMES)}")


def register_own_game(title: str, game_type: Dealable) -> str:
    """Register a user's game, replacing any earlier one of that title. Returns its name."""
    name = "-".join(re.findall(r"[^\W_]+", title.lower())) or "game"
    for known in [known for known in GAMES if _letters(known) == _letters(name)]:
        if known not in _OWN_NAMES:
            return register_own_game(f"my {title}", game_type)
        del GAMES[known]
    GAMES[name] = game_type
    _OWN_NAMES.add(name)
    return name


def is_own_game(name: str) -> bool:
    return name in _OWN_NAMES


def is_known(name: str) -> bool:
    return _letters(name) in map(_letters, GAMES)


def first_game() -> str:
    return next(iter(GAMES))


def look_up(table: Mapping[str, Entry], game: str, noun: str) -> tuple[str, Entry]:
    """A game's registered name, and its entry in a table that only some games are in."""
    name = game_name(game)
    if name not in table:
        raise ValueError(f"{name} has no {noun}; {listing(table)} have")
    return name, table[name]


def deal(game: str | Dealable, number: int = 1, **options: Any) -> State:
    """The opening position of a numbered deal.

    Args:
        game: "cisco", "crescent", "criss-cross", a name in `cards.FAMILY`, a `Recipe` or a class
            with `deal`. In a name, case, spaces and underscores do not matter.
        number: A whole number from 0 up. The same number always gives the same cards.
        **options: See `Cisco`, `Crescent` and `CrissCross`.

    Raises:
        ValueError: The game, the number or an option is not valid.

    Example:
        >>> cards.deal("crescent", 7, rotations=4)
        <Crescent, deal 7: playing>
    """
    if isinstance(game, type) and not hasattr(game, "deal"):
        raise TypeError(f"{game.__name__} lacks deal(number), a class method that gives an opening")
    if isinstance(game, str) or not hasattr(game, "deal"):
        game = GAMES[game_name(game)]
    return game.deal(number, **options)


def rules(game: str | Dealable, **options: Any) -> tuple[Rule, ...]:
    """A game's rules in order. It takes `game` and `options`, and raises errors, as `deal` does.

    Each has `id`, `title`, `text`, `source` (a `Source`, or a key of seeds/sources.toml),
    `rulings`, and `ruling` (the first of them, or None).

    Example:
        >>> cards.rules("cisco")[1].title
        'Packing'
    """
    opening = deal(game, 0, **options)
    require_state(opening, "so no rules in words")
    return opening.rules


def parse(text: str) -> State:
    """Read a state from its text form: what `str(state)` writes. See docs/formats.md.

    Raises:
        ParseError: The text is not a whole position. The message names the line and the cause.

    Example:
        >>> cards.parse(str(cards.deal("cisco", 7))) == cards.deal("cisco", 7)
        True
    """
    return read_fields(Fields(text))


def read_fields(fields: Fields) -> State:
    name, line = fields.text("game"), "game"
    if "title" in fields and any(line in fields for line in FACTORIES):
        with suppress(ValueError):
            name = str(json.loads(fields.text("title")))
    try:
        for line, make in FACTORIES.items():
            if line in fields:
                game_type = make(name, **fields.options(line))
                break
        else:
            line = "game"
            game_type = GAMES[game_name(name)]
        line = "options"
        options = fields.options(line)
        opening = game_type.deal(0, **options)  # so that a bad option is blamed on its own line
    except ParseError:
        raise
    except ValueError as error:
        raise fields.error(line, str(error)) from None
    if fields.above:
        fields.claim(Fields(str(opening)).given)
        _refuse_loose_options(fields, game_type, options)
    is_numbered, number = "deal" in fields, fields.text("deal", "")
    if is_numbered and not re.fullmatch(r"\d{1,100}", number):
        raise fields.error(
            "deal", f"a deal number is a whole number from 0 up, not {quote(number)}"
        )
    dealt = game_type.deal(int(number), **options) if number else None
    if dealt and not fields.left:
        return dealt
    state = read_position(opening, fields)
    return dealt if dealt and dealt == state else state


def _refuse_loose_options(fields: Fields, game_type: Dealable, options: dict[str, object]) -> None:
    """Refuse an option such as `draw: 3` above `game:`, where it would be skipped as a title."""
    for line in fields.above:
        text = f"{line.key}:{line.value}".lstrip(":").lower()
        found = re.search(r"([a-z_]+) ?= ?(\w+)", text) or _LOOSE_OPTION.match(text)
        is_read = line.key in fields.left or line.key in FACTORIES
        if not found or is_read or str(options.get(found[1])).lower() == found[2]:
            continue
        try:
            game_type.deal(0, **{found[1]: found[2]})
        except (NoSuchOption, TypeError):
            continue
        except ValueError:  # it is an option, whatever its value
            pass
        cause = f"{found[1]} is an option: write 'options: {found[1]}={found[2]}'"
        raise ParseError(cause, line.number)


def sketch(text: str) -> State:
    """Like `parse`, but the cards that you leave out are supplied, always in the same way.

    They replace each `??`. Any left over go where the game has room, usually in the stock.

    Example:
        >>> cards.sketch("game: cisco\\n1: 7S\\n2: 8H").step("7S on 8H").columns[1]
        ('8H', '7S')
    """
    return sketch_and_named(text)[0]


def sketch_and_named(text: str) -> tuple[State, Cards]:
    """A sketch, and the cards that its text names: the same objects that the state holds."""
    fields = Fields(text, partial=True)
    state = read_fields(fields)
    named = state if state.number is None else state.visible()  # a deal's number names no card
    return fill_sketch(state, fields.given), tuple(named.all_cards())
