"""The checks of one position or move. check.py chooses the positions to run them on."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from cards.checks import Finding
from cards.coach.games.numbering import check_pruning
from cards.core import plain
from cards.core.card import Card
from cards.core.errors import IllegalMove, ParseError, describe_exception
from cards.core.registry import parse
from cards.core.state import State, Status
from cards.core.text.positions import CARD, read_card
from cards.core.words import listing
from cards.more_games.patience.rules import Patience
from cards.table.layouts import lay_out
from cards.table.view import speech

CARDS_LEAVE = "cards leave"  # a note, not a fault: a plain game need not keep its discards


def contents(value: Any, depth: int = 0) -> Any:
    """A snapshot of a value as nested tuples, for comparing without the value's own `==`."""
    if isinstance(value, State):
        return str(value)
    if isinstance(value, str | int | float | None) or callable(value) or depth > 8:
        return value
    if isinstance(value, Mapping):
        value = sorted(value.items(), key=repr)
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    elif not hasattr(value, "__iter__") or (hasattr(value, "__dict__") and vars(value)):
        names = getattr(value, "__dataclass_fields__", None) or getattr(value, "__dict__", None)
        value = [getattr(value, name) for name in names or getattr(value, "__slots__", ())]
    return tuple(contents(item, depth + 1) for item in value)


def _cards(state: Any) -> Counter[Card]:
    def walk(value: Any) -> Iterator[Card]:
        if isinstance(value, tuple):
            yield from (card for item in value for card in walk(item))
        elif isinstance(value, str) and re.fullmatch(CARD, value):
            yield read_card(value)

    return Counter(
        walk(contents(list(state.all_cards()) if hasattr(state, "all_cards") else state))
    )


def spare(state: Any) -> Any:
    """A copy to try things on, in case the game changes its states in place."""
    return state if isinstance(state, State) else copy.deepcopy(state)


def check_position(state: Any, thorough: bool) -> Iterator[Finding]:
    before = contents(state)
    moves = list(state.legal_moves())
    if contents(state) != before:
        yield "changed in place", "legal_moves() changes the state that it is asked about"
    if state.status not in list(Status):
        yield "status", f"the status is {state.status!r}, not 'playing', 'won' or 'lost'"
    elif state.status == Status.PLAYING and not moves:
        yield "status", "the status is 'playing', but no move is legal"
    if isinstance(state, State):
        yield from _check_hidden_cards(state, thorough)
    if isinstance(state, Patience):
        yield from check_pruning(state)


def check_move(state: Any, move: Any) -> Iterator[Finding]:
    before, held, twin = contents(state), _cards(state), spare(state)
    try:
        after = plain.step(state, move)
    except (IllegalMove, ParseError, ValueError, AssertionError, LookupError) as error:
        yield (
            "refused",
            f"{move} is listed as legal, but step refuses it with {describe_exception(error)}",
        )
        return
    if contents(state) != before:
        yield "changed in place", f"{move} changes the old state, where it should make a new one"
        return
    if extra := _cards(after) - held:
        yield "card doubled", f"{move} makes an extra {listing(extra.elements())}"
    if (lost := held - _cards(after)) and hasattr(state, "all_cards"):
        yield "card lost", f"{move} loses {listing(list(lost.elements())[:8])}"
    elif lost:
        yield CARDS_LEAVE, f"{move} takes {listing(list(lost.elements())[:8])} out of the state"
    again = plain.step(twin, move)
    if contents(again) != contents(after):
        yield "chance", f"{move} gives another result when it is made again from the same state"
    else:
        yield from check_equality(after, again)


def check_equality(one: Any, other: Any) -> Iterator[Finding]:
    if one == other and hash(one) != hash(other):
        yield "hash", "two states are equal but hash apart, so a search would take them for two"
    elif one != other and contents(one) == contents(other):
        yield "hash", "two states hold just the same but are not equal, so a search could circle"


def _spoken(state: State) -> str:
    return speech.describe(lay_out(state))


def _check_hidden_cards(state: State, thorough: bool) -> Iterator[Finding]:
    seen = state.visible()
    for stack in lay_out(seen).stacks.values() if thorough else ():
        if shown := [card for card in stack.cards[: stack.hidden] if card.rank]:
            yield "hidden card", f"visible() shows {shown[0].label}, face down in {stack.title}"
            return
    if thorough and type(parse(str(state))) is type(state) and parse(str(state)) != state:
        yield "text", "the position does not read back from its own text form"
    for seed in range(8 if thorough else 3) if seen.has_unknown else ():
        twin = state.sample(seed)
        if odd := set(twin.legal_moves()) ^ set(state.legal_moves()):
            move = min(odd, key=str)
            yield (
                "hidden card",
                f"whether {move} is legal depends on a face-down card, and so shows it",
            )
        elif twin.status != state.status or (
            thorough and not seed and _spoken(twin) != _spoken(state)
        ):
            yield "hidden card", "what the table says depends on a face-down card, and so shows it"
