"""Checks the moves of a game played with real cards against the written rules."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cards.coach.readings import other_reading
from cards.core import registry
from cards.core.errors import IllegalMove, ParseError
from cards.core.move import Move
from cards.core.rule import Ruling
from cards.core.state import State, read_position
from cards.core.text.move_lists import MoveListReader
from cards.core.text.positions import Fields
from cards.core.words import count


class Verdict(NamedTuple):
    moves: list[Move]  # those that the rules allow, up to the first that they do not
    heading: str
    text: str
    is_legal: bool


def referee(opening: State, moves: Iterable[Move | str] | str) -> Verdict:
    read = MoveListReader(opening)
    try:
        read.play(moves)
    except ParseError as error:
        return Verdict(read.moves, f"Move {read.number} cannot be read:", f"{error}.", False)
    except IllegalMove as error:
        heading, text = f"Move {read.number} ({read.written}) is refused", f"{error}."
        if not (rule := read.state.rule(error.rule)):
            return Verdict(read.moves, f"{heading}.", text, False)
        text += "" if rule.text.rstrip(".") in text else f" {rule.text}"
        for ruling in rule.rulings:
            text += f" Our ruling: {ruling.decision}"
            if ruling.other is not None and _other_allows(read.state, ruling, read.written):
                text += " Its other reading allows this move."
        return Verdict(read.moves, f"{heading} by the rule “{rule.title}”.", text, False)
    made = count(len(read.moves), "move")
    return Verdict(read.moves, "The rules agree.", f"You gave {made}, and none is refused.", True)


def _other_allows(state: State, ruling: Ruling, move: str) -> bool:
    with suppress(ValueError):  # it refuses the move too, or has no such position
        game, options = other_reading(state, ruling)
        fields = Fields(str(state))
        for heading in ("game", "options"):  # they name our reading
            fields.text(heading, "")
        return bool(read_position(registry.deal(game, 0, **options), fields).step(move))
    return False
