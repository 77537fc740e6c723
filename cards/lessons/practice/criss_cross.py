"""Criss Cross's puzzles: endings with the stock gone, which can be won and are easily lost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cards.coach.players import greedy
from cards.coach.solver import solve
from cards.core.card import ACE, KING, Card
from cards.core.move import Carry, Move
from cards.core.words import listing
from cards.games.criss_cross.rules import CLOSE, TRANSPOSE, CrissCross
from cards.lessons.practice.records import Candidate, Classification, PuzzleRow, Question

SLIDE, PAIR, PLAN = "the right slide", "the right pair", "plan for the transposition"
THEMES = {
    SLIDE: "A slide takes a card to another row, and so changes what meets when the rows close.",
    PAIR: "The pair that you take decides which rows shift, and so which cards meet next.",
    PLAN: "When no pair is left in phase 1, each short row sends its first card to its end.",
}
SIZES = {1: (6, 8), 2: (10,), 3: (12,)}  # of the grid, by level
NODES = 600_000  # enough to decide any of these endings


def ask(state: CrissCross, target: str, moves: int) -> Question:
    if state.phase == 1:
        spent, setting = "", ["It is phase 1, so the transposition is still to come."]
    else:
        spent = " The transposition has been used."
        setting = ["It is phase 2, so you lose if the rows close with no pair."]
    if state.is_open:
        setting += ["A turn is under way: the rows have not closed up since the last discard."]
    if slid := [card for cell, card in state.grid.items() if cell in state.slid]:
        have = "have" if len(slid) > 1 else "has"
        setting += [
            f"{listing(slid)} {have} slid already and cannot slide again, "
            "and no pair can go until you close up."
        ]
    left = f"The stock is gone, and {len(state.grid)} cards are left."
    return Question(f"{left}{spent} Clear them all.", setting)


def classify(state: CrissCross, target: str, moves: int) -> Classification | None:
    good = _winning(state)
    bad = [move for move in state.legal_moves() if move not in good]
    ends = [end for end in _turn_ends(state) if _can_be_won(end)]
    pairs, size = state.pairs(), len(state.grid)
    if bad and all(end.legal_moves() == [TRANSPOSE] for end in ends):
        theme = PLAN
    elif any(move in pairs for move in good) and any(move in pairs for move in bad):
        theme = PAIR
    elif any(isinstance(move, Carry) for move in good) and any(move not in pairs for move in bad):
        theme = SLIDE
    else:
        return None
    is_plain = size <= 8 and not state.slid and (theme == PAIR or not pairs)
    level = 1 if is_plain else 2 if size <= 10 else 3
    # A pair that every win brings together, and that would not meet if the turn ended here.
    idle = _next_pairs(state.step(CLOSE) if state.is_open else state)
    made = set.intersection(*map(_next_pairs, ends)) - idle
    return Classification(theme, level, min(made, default=""))


def clue(state: CrissCross, row: PuzzleRow) -> Iterator[str]:
    good = _winning(state)
    if row.theme == PLAN:
        yield "To win, you must close up with no pair showing, and transpose."
    elif row.theme == PAIR:
        yield _odds("pair", state.pairs(), good)
    else:
        if CLOSE not in good:
            yield "Closing up at once loses."
        yield _odds("slide", [m for m in state.legal_moves() if isinstance(m, Carry)], good)
    if row.key:
        yield f"Play this turn so that {listing(map(Card, row.key.split()))} can pair in the next."
    elif sharing := _in_one_row(state):
        sliding = {move.source for move in good if isinstance(move, Carry)}
        cells = max(sharing, key=lambda cells: len(sliding.intersection(cells)))
        cards = listing(state.grid[cell] for cell in cells)
        yield f"{cards} share row {cells[0][1]}, so one of them must slide some time."


def find(state: CrissCross, level: int) -> Iterator[Candidate]:
    if state.stock or len(state.grid) not in SIZES[level] or len(state.legal_moves()) < 2:
        return
    tempting = [move for move in (greedy(state), *state.pairs()) if move in state.legal_moves()]
    if not all(_can_be_won(state.step(move)) for move in tempting if move):
        yield Candidate("", solve(state, nodes=NODES).moves)


def _odds(noun: str, offered: Sequence[Move], good: list[Move]) -> str:
    winning = sum(move in good for move in offered)
    if winning == len(offered):
        return f"You can begin with a {noun}."
    return f"Of the {len(offered)} {noun}s on offer, {winning} can begin a win."


def _in_one_row(state: CrissCross) -> list[list[str]]:
    """The cells of each rank whose last two cards share a row."""
    grid = state.grid
    ranks = ([cell for cell in grid if grid[cell].rank == rank] for rank in range(ACE, KING + 1))
    return [cells for cells in ranks if len(cells) == 2 and cells[0][1] == cells[1][1]]


def _winning(state: CrissCross) -> list[Move]:
    return [move for move in state.legal_moves() if _can_be_won(state.step(move))]


def _can_be_won(state: CrissCross) -> bool:
    verdict = solve(state, nodes=NODES).verdict
    assert verdict != "unknown"
    return verdict == "winnable"


def _turn_ends(state: CrissCross) -> set[CrissCross]:
    """The grid as it may be once this turn has been closed up, or has won."""
    ends = set[CrissCross]()
    for move in state.legal_moves():
        after = state.step(move)
        ends |= _turn_ends(after) if after.is_open else {after}
    return ends


def _next_pairs(closed: CrissCross) -> set[str]:
    state = closed.step(TRANSPOSE) if TRANSPOSE in closed.legal_moves() else closed
    return {" ".join(sorted(state.grid[cell] for cell in pair.cells)) for pair in state.pairs()}
