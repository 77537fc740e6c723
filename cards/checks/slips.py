"""Slips in a Patience that show in its class, with no need to play it."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from difflib import get_close_matches

from cards.checks import Finding
from cards.core.state import Status
from cards.core.words import listing
from cards.more_games.patience.inspection import methods_of, references, returns_nothing
from cards.more_games.patience.rules import Patience, definition_of
from cards.more_games.patience.text import how_to_win

_HOOKS = ("won", "is_safe_to_send", "deal_rule", "packs", "ranks", "suits", "suits_matter")
_MOVES = ("carry", "match", "action")
_LIKE_WON = ("win", "wins", "is_won", "has_won", "is_win")  # too short to compare by spelling


def find_slips(opening: Patience) -> Iterator[Finding]:
    game, definition = type(opening), definition_of(opening)
    yield from _misspelt_hooks(game)
    if opening.status == Status.WON:
        yield "won at once", f"The deal is won before any move. The aim is {aim_of(opening)}"
    # A rule for a move is tested by play, which also finds a `return` that only one path lacks.
    unplayed = {r.name: r.function for r in definition.rules if r.kind not in _MOVES}
    for name, function in (unplayed | {"won": game.won}).items():
        if inspect.isfunction(function) and returns_nothing(function):
            yield "no return", f"{name!r} never returns anything, so it has no effect: add return"
    for rule in (rule for rule in definition.rules if rule.kind in ("carry", "match")):
        for slot in (s for s in definition.slots_of(rule.sources) if s.group.is_stock):
            yield (
                "face-down source",
                f"{rule.name!r} can never take a card from {slot.group.name!r}, which is face "
                "down. Use an action: with choose=, the player says where the card goes",
            )


def _misspelt_hooks(game: type[Patience]) -> Iterator[Finding]:
    """A name that nothing uses, and that is close to one which the author has left alone."""
    used = {reference.name for reference in references(methods_of(game), game)}
    unset = [hook for hook in _HOOKS if getattr(game, hook) is getattr(Patience, hook)]
    for name in sorted({*dir(game)} - {*dir(Patience)} - used):
        value = inspect.getattr_static(game, name)
        if inspect.isfunction(value) or isinstance(value, int | str):
            for hook in get_close_matches("won" if name in _LIKE_WON else name, unset, 1, 0.8):
                yield "misspelt", f"Nothing uses {name!r}. If you meant {hook!r}, rename it"


def aim_of(opening: Patience) -> str:
    """The aim as the library understands it, so that the author can see if that is wrong."""
    won = type(opening).won
    if won is not Patience.won:
        return how_to_win(opening) if won.__doc__ else "unknown. Give won() a docstring."
    slots = definition_of(opening).slots
    if goals := dict.fromkeys(repr(slot.group.name) for slot in slots if slot.is_goal):
        return f"every card in {listing(goals, 'or')}."
    return "no card in any pile, as none has goal=True."
