"""The position at which two readings of a rule part: in words, and on the board."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from cards.coach.games import advice_for
from cards.coach.readings import (
    Differs,
    Parting,
    PartingSearch,
    cards_by_place,
)
from cards.core.errors import ParseError
from cards.core.move import Carry, Discard, Move, Place
from cards.core.state import State, Status
from cards.core.words import count, listing
from cards.lessons.steps import Page
from cards.more_games.patience.rules import Patience, definition_of

MOST_RINGS = 4


def not_found(search: PartingSearch) -> str:
    return (
        f"The two readings agreed in all {count(search.positions, 'position')} tried, from "
        f"{count(search.deals, 'deal')}, of which {search.wins or 'none'} ended in a win. "
        "They may still part elsewhere."
    )


def where(parting: Parting) -> str:
    when = f"after {count(len(parting.line), 'move')}" if parting.line else "as it is dealt"
    return f"This is deal {parting.ours.number}, {when}."


def _move_in_words(parting: Parting) -> str:
    assert parting.move
    state = parting.ours if parting.move in parting.ours.legal_moves() else parting.other
    words = advice_for(state).as_command(state.visible(), parting.move)
    return words[:1].lower() + words[1:]


def question(parting: Parting) -> str:
    """It does not hint at either answer, since people tend to agree with a leading question."""
    match parting.differs:
        case Differs.DEAL:
            return "Will you deal a game while I watch?"
        case Differs.WIN:
            return "If the cards lie like this, is the game won or not?"
        case Differs.MOVES:
            return f"If the cards lie like this, may I {_move_in_words(parting)}, or not?"
    return f"If I {_move_in_words(parting)} here, how do the cards lie afterwards?"


def answer(parting: Parting, state: State, rival: State) -> str:
    """The answer to the question, under the reading that `state` follows."""
    if parting.differs == Differs.WIN:
        return "The game is won." if state.status == Status.WON else "The game is not won."
    if parting.differs == Differs.MOVES:
        if parting.move in state.legal_moves():
            return f"You may {_move_in_words(parting)}."
        return f"You may not {_move_in_words(parting)}."
    state, rival = _result(parting, state), _result(parting, rival)
    places = _differing_places(state, rival)
    if not places:
        return "The cards lie as on the board."
    held = "; ".join(contents(state, place) for place in places[:2])
    more = f" The readings differ in {count(len(places), 'pile')}." if places[2:] else ""
    return sentence(held) + more


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _result(parting: Parting, state: State) -> State:
    return state.step(parting.move) if parting.move else state


def _differing_places(state: State, rival: State) -> list[Place]:
    """Only a `Patience` names its piles alike in moves, in words and on the board."""
    if not isinstance(state, Patience):
        return []
    own, others = cards_by_place(state), cards_by_place(rival)
    return [
        slot.place
        for slot in definition_of(state).slots
        if own.get(slot.place) != others.get(slot.place)
    ]


def contents(state: Any, place: Place) -> str:
    pile = state.visible().at(place)
    known, hidden = [card for card in pile if card.rank], pile.count("??")
    parts = [count(hidden, "face-down card" if pile.down else "card")] if hidden else []
    parts += known if len(known) < 7 else [f"{len(known)} cards, ending with {known[-1].label}"]
    return f"{pile.slot.phrase} " + (f"holds {listing(parts)}" if pile else "is empty")


def versions(parting: Parting) -> tuple[Page, ...]:
    ours, other, move = parting.ours, parting.other, parting.move
    pages = []
    if parting.differs == Differs.RESULT:
        text = f"Both readings let you {_move_in_words(parting)}."
        pages.append(Page("Before", text, ours, shows=str(move)))
    for title, state, rival in (("Our reading", ours, other), ("The other", other, ours)):
        text = answer(parting, state, rival)
        if parting.differs != Differs.MOVES:
            after = _result(parting, state)
            places = _differing_places(after, _result(parting, rival))[:MOST_RINGS]
            pages.append(Page(title, text, after, marks=tuple(map(str, places))))
        elif move in state.legal_moves():
            pages.append(Page(title, text, state, shows=str(move)))
        else:
            text += " No move is left, so the game is lost." * (state.status == Status.LOST)
            pages.append(Page(title, text, state, refused=_written(state, move), marks=ends(move)))
    return tuple(pages)


def _written(state: State, move: Any) -> str:
    """A move's notation, or "" if this reading has no such pile or action at all."""
    with suppress(ParseError):
        return str(state.read_move(str(move)))
    return ""


def ends(move: Move | None) -> tuple[str, ...]:
    if isinstance(move, Carry):
        return str(move.source), str(move.target)
    return move.cells if isinstance(move, Discard) else ()
