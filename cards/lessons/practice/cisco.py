"""Cisco's puzzles. It is seldom lost outright, so each asks for one thing in so many moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from cards.core.card import KING, Card, Cards, card_of, rank_name
from cards.core.move import Carry
from cards.core.words import listing
from cards.games.cisco.rules import DEAL, Cisco
from cards.lessons import goals
from cards.lessons.practice import mining
from cards.lessons.practice.records import Candidate, Classification, PuzzleRow, Question

FREE, TURN, SPACE, USE_KING = "free a card", "turn a card", "make a space", "use a King"
THEMES = {
    FREE: "To free a card, find a place for the card that lies on it. The rest go along.",
    TURN: "A hidden card turns up once every face-up card has left its column.",
    SPACE: "A column with nothing hidden is emptied by finding a place for its innermost card.",
    USE_KING: "A King that is in the way can move to an empty column, with all that lies on it.",
}
SMALL = 24  # face-up cards


def ask(state: Cisco, target: str, moves: int) -> Question:
    setting, marks = [], (target,) if target else ()
    if target.isdigit():
        at, down = int(target) - 1, state.face_down[int(target) - 1]
        task = f"Turn up a hidden card in column {target}"
        goal = _goal(f"a card of column {target} is turned up", lambda s: s.face_down[at] < down)
    elif target:
        label, gone = Card(target).label, state.cards_out().count(target)
        task, goal = f"Send {label} to a foundation", goals.on_foundation(target, gone + 1)
        if gone:
            setting = [f"One {label} is there already: send the other."]
        elif sum(state.visible().columns, ()).count(target) > 1:
            setting = [f"Either {label} will do."]
    else:
        task = "Empty a column"
        goal = _goal("a column is empty", lambda s: () in s.columns)
    if state.stock:
        return Question(f"{task}, without dealing.", setting, goal, moves, str(DEAL), marks)
    return Question(f"{task}.", setting, goal, moves, marks=marks)


def classify(state: Cisco, target: str, moves: int) -> Classification | None:
    ways = mining.every_way(state, ask(state, target, moves))
    must = mining.in_all(ways, lambda way: mining.packed(state, way))

    def kings(places: list[str]) -> list[str]:
        return [place for place in places if mining.card_at(state, place)[0].rank == KING]

    if all(kings(mining.packed(state, way)) for way in ways):
        theme, must = USE_KING, kings(must) or must
    elif not target or target.isdigit():
        theme = TURN if target else SPACE
    elif _covered(state, Card(target)):
        theme = FREE
    else:
        return None
    return Classification(theme, mining.level(moves, _is_small(state)), mining.blocker(state, must))


def clue(state: Cisco, row: PuzzleRow) -> Iterator[str]:
    if row.theme == FREE:
        *earlier, card = _wanted(state, Card(row.target))
        if earlier:
            yield f"{listing(earlier)} must go up before {card.label}."
        if not row.key:
            yield f"Ask what lies on {listing(_covered(state, card))}."
    if row.key:
        yield _must_move(state, row.key)
    elif row.theme == TURN:
        yield f"Every face-up card must leave column {row.target}."
    elif row.theme == SPACE:
        bare = [number for number, down in enumerate(state.face_down, 1) if not down]
        yield f"Nothing is hidden in column{'s' if len(bare) > 1 else ''} {listing(bare)}."
    elif row.theme == USE_KING:
        yield "There is no way without moving a King to a space."


def find(state: Cisco, level: int) -> Iterator[Candidate]:
    if not _is_small(state) or not 3 <= len(state.legal_moves()) <= 13:
        return
    met = set[str]()
    for line, before, after in mining.short_lines(state, level + 2, str(DEAL)):
        last = line[-1]
        assert isinstance(last, Carry)
        if last.target == "F":
            target = str(before.lift(last.source)[0])
        elif after.face_down != before.face_down:
            target = str(last.source)
        elif () in after.columns and () not in state.columns:
            target = ""
        else:
            continue
        fits = target not in met and len(line) == level + 2 and mining.packed(state, line)
        if fits and mining.is_worth_setting(state, ask(state, target, len(line)), level):
            yield Candidate(target, line)
        met.add(target)


def _goal(wanted: str, test: Callable[[Any], object]) -> goals.Goal:
    """A goal may be asked of any state, and these only of Cisco's."""
    return goals.Goal(wanted, test)


def _must_move(state: Cisco, place: str) -> str:
    card, column = mining.card_at(state, place)
    must = f"{card.label} in column {column} has to move"
    if not mining.is_stuck(state, place):
        return f"{must}."
    if card.rank == KING:
        return f"{must}, and no column is empty yet."
    parent = f"{'black' if card.red else 'red'} {rank_name(card.rank + 1)}"
    return f"{must}, and no other column ends in a {parent} yet."


def _is_small(state: Cisco) -> bool:
    return sum(map(len, state.columns)) - sum(state.face_down) <= SMALL


def _wanted(state: Cisco, card: Card) -> Cards:
    """What must go to the foundations, ending with `card`."""
    height = max(height for height in state.heights(card.suit) if height < card.rank)
    return tuple(card_of(rank + 1, card.suit) for rank in range(height, card.rank))


def _covered(state: Cisco, card: Card) -> list[Card]:
    exposed = [column[-1] for column in state.columns if column]
    return [wanted for wanted in _wanted(state, card) if wanted not in exposed]
