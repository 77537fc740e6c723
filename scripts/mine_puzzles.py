"""Classify the stored puzzles again, and find more for any theme that has too few: `make puzzles`.

Homework names a puzzle by its index, and practice by its id, so none is ever moved or dropped.
Places such as "4:3" are explained in cards/lessons/puzzle_wording.py.
"""

from __future__ import annotations

import csv
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import cards
from cards.coach.breadth_first import breadth_first
from cards.coach.players import greedy
from cards.coach.solver import solve
from cards.core.card import KING, Card
from cards.core.game import replay
from cards.core.move import Carry, Move, MoveSequence
from cards.core.state import AnyState, State
from cards.core.text.codes import sorted_moves
from cards.games.cisco.rules import DEAL, Cisco
from cards.games.crescent.rules import ROTATE, Crescent
from cards.games.criss_cross.rules import CLOSE, TRANSPOSE, CrissCross
from cards.lessons.diagnosis import search_for_goal
from cards.lessons.puzzle_wording import (
    DIG,
    ENDING_NODES,
    FREE,
    HOLD,
    PAIR,
    PLAN,
    PREPARE,
    SLIDE,
    SPACE,
    TURN,
    USE_KING,
    USE_ROTATION,
    WORDINGS,
    PuzzleQuestion,
    PuzzleRow,
    ask_cisco,
    ask_crescent,
    can_be_won,
    card_at,
    covered_cards,
    is_stuck,
    winning_moves,
)
from cards.lessons.puzzles import DIGITS, FOLDER, follow_path

FIRST_DEAL = 2001  # past the catalogue, whose deals a reader may be playing
WANTED = {1: 15, 2: 5, 3: 2}  # how many puzzles each theme should have, by level
MAX_POSITIONS = 1_500  # searched from each candidate position


class Candidate(NamedTuple):
    """A possible puzzle in some position, not yet classified."""

    target: str
    solution: MoveSequence


class Classification(NamedTuple):
    """What has been proved about a puzzle. `key` is the card or cards that its clue may name."""

    theme: str
    level: int
    key: str


def short_lines(
    state: AnyState, depth: int, barred: str = ""
) -> Iterator[tuple[MoveSequence, AnyState, AnyState]]:
    """Yield each line of up to `depth` moves that uses no hidden card, shortest first.

    Each comes with the positions before and after its last move.
    """
    ends: dict[MoveSequence, AnyState] = {}

    def moves(seen: AnyState) -> list[Move]:
        if len(ends) > MAX_POSITIONS or seen.place_to_name():
            return []
        return [move for move in seen.legal_moves() if str(move) != barred]

    for end, line in breadth_first(state.visible(), moves, depth=depth):
        ends[line] = end
        if line:
            yield line, ends[line[:-1]], end


def is_hard_enough(state: State, question: PuzzleQuestion, level: int) -> bool:
    """Return whether no shorter line works and, above level 1, the greedy player's move fails."""
    assert question.within
    goal, fewer = question.goal, question.within - 1
    obvious = greedy(state) if level > 1 else None
    starts = (state.step(obvious), state) if obvious else (state,)
    return all(
        not goal(start)
        and search_for_goal(start, goal, fewer, 4 * MAX_POSITIONS, question.barred) == (None, True)
        for start in starts
    )


def all_solutions(start: State, question: PuzzleQuestion) -> list[MoveSequence]:
    """Return every line that meets the goal within the limit."""

    @cache
    def onward(state: State, left: int) -> list[MoveSequence]:
        if question.goal(state):
            return [()]
        moves = [m for m in state.legal_moves() if str(m) != question.barred] if left else []
        return [(move, *rest) for move in moves for rest in onward(state.step(move), left - 1)]

    return onward(start, question.within)


def level_of(moves: int, is_small: bool) -> int:
    """Up to three moves make level 1. Each further move or a crowded table adds one."""
    return min(max(moves - 2, 1) + (0 if is_small else 1), 3)


def moved_places(start: State, line: MoveSequence) -> list[tuple[str, str]]:
    """For each move of a card, return the starting places of that card and the one it lands on."""
    places = {
        (card, card.pack): f"{number}:{depth}"
        for number, pile in enumerate(start.piles_in_play(), 1)
        for depth, card in enumerate(reversed(pile), 1)
    }

    def place(state: State, number: int | str, depth: int) -> str:
        pile = state.piles_in_play()[number - 1] if isinstance(number, int) else ()
        return places[pile[-depth], pile[-depth].pack] if pile else ""

    return [
        (place(state, move.source, move.count), place(state, move.target, 1))
        for state, move in zip(replay(start, line), line, strict=False)
        if isinstance(move, Carry)
    ]


def packed_places(start: State, line: MoveSequence) -> list[str]:
    """Return the starting places of the cards that a line moves from pile to pile."""
    moves = [move for move in line if isinstance(move, Carry)]
    pairs = zip(moves, moved_places(start, line), strict=True)
    return [place for move, (place, _) in pairs if isinstance(move.target, int)]


def common_to_all(
    ways: Sequence[MoveSequence], items: Callable[[MoveSequence], list[str]]
) -> list[str]:
    """Return the items that every solution has, in the order of the first solution."""
    first, *others = map(items, ways)
    return [item for item in first if all(item in other for other in others)]


def blocker(state: State, places: Sequence[str]) -> str:
    """Choose the card for a clue: the last that must move but cannot yet gives least away."""
    return next(reversed([place for place in places if is_stuck(state, place)] or places), "")


# Cisco

FEW_FACE_UP = 24  # the most face-up cards on a table that counts as small


def find_cisco(state: Cisco, level: int) -> Iterator[Candidate]:
    if not _is_small_cisco(state) or not 3 <= len(state.legal_moves()) <= 13:
        return
    met = set[str]()
    for line, before, after in short_lines(state, level + 2, str(DEAL)):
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
        fits = target not in met and len(line) == level + 2 and packed_places(state, line)
        if fits and is_hard_enough(state, ask_cisco(state, target, len(line)), level):
            yield Candidate(target, line)
        met.add(target)


def classify_cisco(state: Cisco, target: str, moves: int) -> Classification | None:
    ways = all_solutions(state, ask_cisco(state, target, moves))
    must = common_to_all(ways, lambda way: packed_places(state, way))

    def kings(places: list[str]) -> list[str]:
        return [place for place in places if card_at(state, place)[0].rank == KING]

    if all(kings(packed_places(state, way)) for way in ways):
        theme, must = USE_KING, kings(must) or must
    elif not target or target.isdigit():
        theme = TURN if target else SPACE
    elif covered_cards(state, Card(target)):
        theme = FREE
    else:
        return None
    return Classification(theme, level_of(moves, _is_small_cisco(state)), blocker(state, must))


def _is_small_cisco(state: Cisco) -> bool:
    return sum(map(len, state.columns)) - sum(state.face_down) <= FEW_FACE_UP


# Crescent

FEW_PILES, FEW_CARDS = 8, 24  # the most on a table that counts as small


def find_crescent(state: Crescent, level: int) -> Iterator[Candidate]:
    if not _is_small_crescent(state) or not 3 <= len(state.legal_moves()) <= 8:
        return
    met = set[str]()
    for line, before, _ in short_lines(state, level + 2):
        last = line[-1]
        if not isinstance(last, Carry) or isinstance(last.target, int):
            continue
        target = str(before.lift(last.source))
        fits = target not in met and len(line) > 1 and level_of(len(line), True) == level
        if fits and is_hard_enough(state, ask_crescent(state, target, len(line)), level):
            yield Candidate(target, line)
        met.add(target)


def classify_crescent(state: Crescent, target: str, moves: int) -> Classification | None:
    question = ask_crescent(state, target, moves)
    ways, level = all_solutions(state, question), level_of(moves, _is_small_crescent(state))
    unrotated = [way for way in ways if ROTATE not in way]
    if not unrotated:
        if any(way[0] == ROTATE for way in ways):
            return Classification(USE_ROTATION, level, "") if moves > 2 else None
        early = common_to_all(ways, lambda way: _before_rotating(state, way))
        return Classification(PREPARE, level, blocker(state, early))
    for place in common_to_all(ways, lambda way: [on for _, on in moved_places(state, way)]):
        sent = [
            state.step(move) for move in _foundation_moves(state) if f"{move.source}:1" == place
        ]
        # Allow the full limit again, to prove that the puzzle needs the card and not just the move.
        if sent and not any(all_solutions(after, question) for after in sent):
            return Classification(HOLD, level, place)
    if moves < 3 or not all(packed_places(state, way) for way in unrotated):
        return None
    must = common_to_all(unrotated, lambda way: packed_places(state, way))
    # One that a rotation would solve too does not teach digging.
    return Classification(DIG, level if ways == unrotated else max(level, 2), blocker(state, must))


def _is_small_crescent(state: Crescent) -> bool:
    return sum(map(bool, state.piles)) <= FEW_PILES and sum(map(len, state.piles)) <= FEW_CARDS


def _foundation_moves(state: Crescent) -> list[Carry]:
    return [m for m in state.legal_moves() if isinstance(m, Carry) and isinstance(m.target, str)]


def _before_rotating(state: Crescent, way: MoveSequence) -> list[str]:
    return [place for place, _ in moved_places(state, way[: way.index(ROTATE)])]


# Criss Cross

GRID_SIZES = {1: (6, 8), 2: (10,), 3: (12,)}  # cards left, by level


def find_criss_cross(state: CrissCross, level: int) -> Iterator[Candidate]:
    if state.stock or len(state.grid) not in GRID_SIZES[level] or len(state.legal_moves()) < 2:
        return
    tempting = [move for move in (greedy(state), *state.pairs()) if move in state.legal_moves()]
    if not all(can_be_won(state.step(move)) for move in tempting if move):
        yield Candidate("", solve(state, nodes=ENDING_NODES).moves)


def classify_criss_cross(state: CrissCross, target: str, moves: int) -> Classification | None:
    good = winning_moves(state)
    bad = [move for move in state.legal_moves() if move not in good]
    ends = [end for end in _turn_ends(state) if can_be_won(end)]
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


def _turn_ends(state: CrissCross) -> set[CrissCross]:
    """Return every position in which this turn can end, by closing up or by winning."""
    ends = set[CrissCross]()
    for move in state.legal_moves():
        after = state.step(move)
        ends |= _turn_ends(after) if after.is_open else {after}
    return ends


def _next_pairs(closed: CrissCross) -> set[str]:
    state = closed.step(TRANSPOSE) if TRANSPOSE in closed.legal_moves() else closed
    return {" ".join(sorted(state.grid[cell] for cell in pair.cells)) for pair in state.pairs()}


# Mining and storing

# Each yields the candidates of one level in a position.
FIND = {"cisco": find_cisco, "crescent": find_crescent, "criss-cross": find_criss_cross}
# Each takes a position, a target and a number of moves, and returns None if no theme fits.
CLASSIFY = {
    "cisco": classify_cisco,
    "crescent": classify_crescent,
    "criss-cross": classify_criss_cross,
}


def write_path(states: Sequence[State], moves: Sequence[Move]) -> str:
    """Encode moves as `follow_path` reads them."""
    return "".join(
        DIGITS[sorted_moves(s).index(move)] for s, move in zip(states, moves, strict=False)
    )


def reclassified(name: str, row: PuzzleRow) -> PuzzleRow:
    state = follow_path(cards.deal(name, row.deal), row.path)
    if not (label := CLASSIFY[name](state, row.target, len(row.solution.split()))):
        raise SystemExit(f"no theme of {name} is true of puzzle {row.id}")
    return row._replace(**label._asdict())


def puzzles_in_deal(name: str, number: int, level: int) -> Iterator[PuzzleRow]:
    """Yield the puzzles of one level that lie along a deal's winning line."""
    moves = cards.solve(cards.deal(name, number), nodes=10_000).moves
    states = replay(cards.deal(name, number), moves)
    for at, state in enumerate(states):
        for target, line in FIND[name](state, level):
            if label := CLASSIFY[name](state, target, len(line)):
                path, solution = write_path(states, moves[:at]), " ".join(map(str, line))
                yield PuzzleRow(*label, label.theme, label.level, number, path, target, solution)


def missing_puzzles(name: str, rows: list[PuzzleRow]) -> Iterator[PuzzleRow]:
    """Yield new puzzles until every theme has as many as `WANTED` asks for."""
    wanted = Counter(
        {(theme, level): n for theme in WORDINGS[name].themes for level, n in WANTED.items()}
    )
    short = wanted - Counter((row.theme, row.level) for row in rows)
    number = max((row.deal + 1 for row in rows), default=FIRST_DEAL)
    while short:
        found = puzzles_in_deal(name, number, min(level for _, level in short))
        # One from a deal, so that no two are alike.
        if row := next((row for row in found if short[row.theme, row.level]), None):
            short -= Counter([(row.theme, row.level)])
            print(f"{name} {row.id}: {row.theme}, level {row.level}; {short.total()} to go")
            yield row
        number += 1


def store(name: str, rows: list[PuzzleRow]) -> None:
    with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([PuzzleRow._fields, *rows])


def mine(name: str) -> None:
    rows = [reclassified(name, row) for row in cards.puzzles(name).rows]
    store(name, rows)
    for row in missing_puzzles(name, rows):
        rows.append(row)
        store(name, rows)  # so that a long search can be stopped, and carried on


if __name__ == "__main__":
    for game in sys.argv[1:] or WORDINGS:
        mine(game)
