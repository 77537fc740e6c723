"""The title of a game with options, in a player's words."""

from __future__ import annotations

import re

from cards.core.words import count
from cards.games import Cisco, Crescent, CrissCross
from cards.more_games.cousins.family import MENUS

MOST_OPTIONS = 5  # a longer list, such as a whole recipe, is left out
_WITH_OPTIONS = re.compile(r"(.*) \((\w+=[\w-]+(?: \w+=[\w-]+)*)\)")
_WORDS = {
    f"{name}={str(choice).lower()}": f"{title.lower()}: {label}"
    for name, (title, choices) in MENUS.items()
    for label, choice in choices.items()
} | {
    "when_blocked=true": "rotate only when blocked",
    "transfers=true": "cards may change foundations",
    "face_down=true": "piles face down",
    "refill=rows": "refilled by rows",
}


def plain_title(full_title: str) -> str:
    """Turn "Crescent (rotations=5)" into "Crescent (5 rotations)".

    Kept games are stored and grouped by their full titles, so those are reworded only for display.
    """
    if not (found := _WITH_OPTIONS.fullmatch(full_title)):
        return full_title
    title, options = found[1], found[2].split()
    if len(options) > MOST_OPTIONS:
        return title
    return f"{title} ({', '.join(map(_in_words, options))})"


def _in_words(option: str) -> str:
    name, _, value = option.partition("=")
    if name == "rotations" and value.isdecimal():
        return count(int(value), "rotation")
    return _WORDS.get(option, f"{name}: {value}")


def is_main_game(state: object) -> bool:
    """A name does not settle it, since a reader's recipe may be called Cisco too."""
    return isinstance(state, Cisco | Crescent | CrissCross)
