"""What the games share in finding puzzles, and in testing what is claimed of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from cards.coach.breadth_first import breadth_first
from cards.coach.players import greedy
from cards.core.card import Card
from cards.core.move import Carry, Move, MoveSequence
from cards.core.replay import replay
from cards.core.state import AnyState, State
from cards.lessons.diagnosis import search
from cards.lessons.practice.records import Question

MOST = 1_500  # positions searched from each candidate


def short_lines(
    state: AnyState, depth: int, barred: str = ""
) -> Iterator[tuple[MoveSequence, AnyState, AnyState]]:
    """Shortest first, with the positions around the last move. None uses a hidden card."""
    ends: dict[MoveSequence, AnyState] = {}

    def moves(seen: AnyState) -> list[Move]:
        if len(ends) > MOST or seen.unnamed():
            return []
        return [move for move in seen.legal_moves() if str(move) != barred]

    for end, line in breadth_first(state.visible(), moves, depth=depth):
        ends[line] = end
        if line:
            yield line, ends[line[:-1]], end


def is_worth_setting(state: State, question: Question, level: int) -> bool:
    """No shorter line will do; and above the first level, the greedy player's move fails."""
    assert question.within
    goal, fewer = question.goal, question.within - 1
    obvious = greedy(state) if level > 1 else None
    starts = (state.step(obvious), state) if obvious else (state,)
    return all(
        not goal(start) and search(start, goal, fewer, 4 * MOST, question.barred) == (None, True)
        for start in starts
    )


def every_way(start: State, question: Question) -> list[MoveSequence]:
    """Each line that meets the goal within the limit."""

    @cache
    def onward(state: State, left: int) -> list[MoveSequence]:
        if question.goal(state):
            return [()]
        moves = [m for m in state.legal_moves() if str(m) != question.barred] if left else []
        return [(move, *rest) for move in moves for rest in onward(state.step(move), left - 1)]

    return onward(start, question.within)


def level(moves: int, is_small: bool) -> int:
    """Up to three moves make level 1. Each further move or a crowded table adds one."""
    return min(max(moves - 2, 1) + (0 if is_small else 1), 3)


# Twins are told apart by place: "4:3" is the third card from the exposed end of pile 4.


def card_at(state: State, place: str) -> tuple[Card, int]:
    """With the number of its pile."""
    pile, depth = map(int, place.split(":"))
    return state.piles_in_play()[pile - 1][-depth], pile


def carries(start: State, line: MoveSequence) -> list[tuple[str, str]]:
    """Where each moved card lay at the start; and so for the card that it lands on, if any."""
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


def packed(start: State, line: MoveSequence) -> list[str]:
    """The places of the cards that go from pile to pile."""
    moves = [move for move in line if isinstance(move, Carry)]
    pairs = zip(moves, carries(start, line), strict=True)
    return [place for move, (place, _) in pairs if isinstance(move.target, int)]


def in_all(ways: Sequence[MoveSequence], items: Callable[[MoveSequence], list[str]]) -> list[str]:
    """What every way has, in the order of the first."""
    first, *others = map(items, ways)
    return [item for item in first if all(item in other for other in others)]


def is_stuck(state: State, place: str) -> bool:
    moves = state.legal_moves()
    return all(f"{m.source}:{m.count}" != place for m in moves if isinstance(m, Carry))


def blocker(state: State, places: Sequence[str]) -> str:
    """Of cards that must move, the last that cannot yet: naming it gives least away."""
    return next(reversed([place for place in places if is_stuck(state, place)] or places), "")
