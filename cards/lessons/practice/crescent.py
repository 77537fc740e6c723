"""Crescent's puzzles. Each asks for one card to reach a foundation in so many moves."""

from __future__ import annotations

from collections.abc import Iterator

from cards.core.card import PACK, Card
from cards.core.move import Carry, MoveSequence
from cards.core.words import listing
from cards.games.crescent.rules import ROTATE, Crescent, neighbours
from cards.lessons import goals
from cards.lessons.practice import mining
from cards.lessons.practice.records import Candidate, Classification, PuzzleRow, Question

DIG, HOLD, USE, PREPARE = "dig", "hold a card back", "use the rotation", "prepare the rotation"
THEMES = {
    DIG: "A card in the way can move onto one of its own suit, a rank higher or lower.",
    HOLD: "A card that could go to a foundation may be wanted as a landing place.",
    USE: "A rotation brings the bottom card of every pile to its top.",
    PREPARE: "A rotation buries the top cards, so first move any that you will need.",
}
FEW_PILES, FEW_CARDS = 8, 24


def ask(state: Crescent, target: str, moves: int) -> Question:
    gone, label = state.cards_out().count(target), Card(target).label
    setting = ["One is there already." if gone else f"Either {label} will do."]
    if state.rotations:
        setting += [f"A rotation counts as a move, and you may make up to {state.rotations}."]
    else:
        setting += ["No rotation is left."]
    return Question(
        f"Send {'the other ' if gone else ''}{label} to a foundation.",
        setting, goals.on_foundation(target, gone + 1), moves,
        marks=tuple(f"{target} in {n}" for n, p in enumerate(state.piles, 1) if target in p),
    )  # fmt: skip


def classify(state: Crescent, target: str, moves: int) -> Classification | None:
    question = ask(state, target, moves)
    ways, level = mining.every_way(state, question), mining.level(moves, _is_small(state))
    unrotated = [way for way in ways if ROTATE not in way]
    if not unrotated:
        if any(way[0] == ROTATE for way in ways):
            return Classification(USE, level, "") if moves > 2 else None
        early = mining.in_all(ways, lambda way: _before_rotating(state, way))
        return Classification(PREPARE, level, mining.blocker(state, early))
    for place in mining.in_all(ways, lambda way: [on for _, on in mining.carries(state, way)]):
        sent = [state.step(move) for move in _sendings(state) if f"{move.source}:1" == place]
        # The limit is given afresh, so that it is the card that is missed and not the move.
        if sent and not any(mining.every_way(after, question) for after in sent):
            return Classification(HOLD, level, place)
    if moves < 3 or not all(mining.packed(state, way) for way in unrotated):
        return None
    must = mining.in_all(unrotated, lambda way: mining.packed(state, way))
    # One that a rotation would solve too does not teach digging.
    return Classification(
        DIG, level if ways == unrotated else max(level, 2), mining.blocker(state, must)
    )


def clue(state: Crescent, row: PuzzleRow) -> Iterator[str]:
    if row.theme == USE:
        yield "There is no way without a rotation, and it can come first: look at the bottom cards."
    elif row.theme == PREPARE:
        yield "There is no way without a rotation, and none by rotating at once."
    elif row.theme == DIG and state.rotations:
        yield "It can be done without a rotation."
    if not row.key:
        if row.theme == DIG:
            yield "Look for a card in the way that can go on another pile."
        return
    card, pile = mining.card_at(state, row.key)
    named = f"{card.label} in pile {pile}"
    if row.theme == HOLD:
        yield f"{named} can go to a foundation, but another card has to land on it first."
    elif row.theme == PREPARE:
        yield f"{named} has to move before you rotate."
    else:
        places = listing((other for other in PACK if neighbours(card, other)), "or")
        yield f"{'For that, ' if state.rotations else ''}{named} has to move onto {places}."


def find(state: Crescent, level: int) -> Iterator[Candidate]:
    if not _is_small(state) or not 3 <= len(state.legal_moves()) <= 8:
        return
    met = set[str]()
    for line, before, _ in mining.short_lines(state, level + 2):
        last = line[-1]
        if not isinstance(last, Carry) or isinstance(last.target, int):
            continue
        target = str(before.lift(last.source))
        fits = target not in met and len(line) > 1 and mining.level(len(line), True) == level
        if fits and mining.is_worth_setting(state, ask(state, target, len(line)), level):
            yield Candidate(target, line)
        met.add(target)


def _is_small(state: Crescent) -> bool:
    return sum(map(bool, state.piles)) <= FEW_PILES and sum(map(len, state.piles)) <= FEW_CARDS


def _sendings(state: Crescent) -> list[Carry]:
    return [m for m in state.legal_moves() if isinstance(m, Carry) and isinstance(m.target, str)]


def _before_rotating(state: Crescent, way: MoveSequence) -> list[str]:
    return [place for place, _ in mining.carries(state, way[: way.index(ROTATE)])]
