"""Searching for a way to an exercise's goal, and finding the move that put it out of reach."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.coach.budget import BudgetExhausted
from cards.coach.games import advice_for
from cards.coach.reasons.general import Mistake
from cards.coach.review import what_went_wrong
from cards.coach.solver import solve
from cards.core.card import Card, Cards
from cards.core.errors import IllegalMove
from cards.core.game import after, replay
from cards.core.move import Action, Move, MoveSequence, PlacedCard
from cards.core.state import State, Status
from cards.core.words import count
from cards.lessons import goals

# Moves that reach the goal, or None; and whether the result is certain. It is uncertain only when
# the search ran out of nodes.
GoalSearchResult = tuple[list[Move] | None, bool]
MAX_IDLE_MOVES = 120  # enough to turn over a stock of two packs, a card at a time


def search_for_goal(
    start: State,
    goal: Callable[[State], object],
    depth: int | None,
    nodes: int,
    barred: str = "",
    stays: Callable[[State], bool] = lambda state: True,
) -> GoalSearchResult:
    """Find the shortest way to a goal, in at most `depth` moves and without the `barred` move.

    `stays` must be true of every position on the way.
    A win with no limits is left to the solver, whose way is not always the shortest.
    """
    if goal is goals.won and depth is None and not barred:
        found = solve(start, nodes=nodes)
        return list(found.moves) or None, found.verdict != "unknown"
    expandable = 0  # positions found that are short of the depth limit

    def moves(state: State) -> list[Move]:
        if expandable >= nodes:
            raise BudgetExhausted
        legal = state.legal_moves() if stays(state) else []
        return [move for move in legal if not barred or str(move) != barred]

    try:
        for state, line in breadth_first(start, moves, depth=depth):
            if line and goal(state) and stays(state):
                return list(line), True
            expandable += len(line) != depth
    except BudgetExhausted:
        return None, False
    return None, True


def twin_that_meets_goal(
    start: State, meant: Cards, goal: goals.Goal, within: int | None, barred: str
) -> Card | None:
    """Return a twin of a `meant` card that could meet the goal by accident, or None.

    This tries two kinds of idle play: only dealing, and dealing while sending other cards up. It
    looks for a position in which the twin is free and at most one move meets the goal. Twins are
    equal, so they are told apart by `id`.
    """
    twins = {id(card) for card in start.all_cards() if card in goal.cards and card in meant}
    if not (twins := twins - set(map(id, meant))):
        return None

    def moves(state: State) -> list[Move]:
        return [move for move in state.legal_moves() if str(move) != barred]

    def takes_goal_card(state: State, move: Move) -> bool:
        return any(card in goal.cards for card in state.report(move).moved[:1])

    def deal(state: State) -> list[Move]:
        return list(islice((move for move in moves(state) if isinstance(move, Action)), 1))

    def send_up_or_deal(state: State) -> list[Move]:
        out = len(state.cards_out())
        ups = (move for move in moves(state) if len(state.step(move).cards_out()) > out)
        return [move for move in ups if not takes_goal_card(state, move)][:1] or deal(state)

    games = (breadth_first(start, play, depth=within) for play in (deal, send_up_or_deal))
    for state, line in chain.from_iterable(islice(game, MAX_IDLE_MOVES) for game in games):
        seen = state.visible()
        free = twins - {id(card) for pile in seen.piles_in_play() for card in pile[:-1]}
        if twin := next((card for card in seen.all_cards() if id(card) in free), None):
            last = [] if len(line) == within else moves(state)
            if goal(state) or any(goal(state.step(m)) and takes_goal_card(state, m) for m in last):
                return twin
    return None


def must_uncover(
    goal: Callable[[State], object],
    barred: str,
    start: State,
    depth: int | None,
    placed: PlacedCard,
) -> bool:
    """Return whether a search proves that every way to a goal uncovers a card of a pile."""
    card = start.piles_in_play()[int(placed.place) - 1][placed.at]

    def is_covered(state: State) -> bool:
        return not any(pile and pile[-1] is card for pile in state.piles_in_play())

    # Twins are equal, so only their identity tells them apart.
    if sum(other is card for other in start.all_cards()) > 1:
        return False
    way, is_certain = search_for_goal(start, goal, depth, THOROUGH_NODES, barred, is_covered)
    return way is None and is_certain


QUICK_NODES = 1_200  # positions searched after each move
THOROUGH_NODES = (
    15_000  # positions searched where a longer search is likely to give a certain result
)
SHALLOW = 5  # with at most this many moves left, a thorough search soon ends
SPARE_MOVES = 2  # moves that a reader may waste before being told


@dataclass(frozen=True)
class Diagnosis:
    """What went wrong in an attempt at an exercise.

    Attributes:
        sentence: The explanation for the reader.
        index: The index of the first wrong move, or None if that move is not known.
        cards: The cards that the sentence is about, and where they lie now.
        claim: What the wrong move did.
        is_certain: False if the goal may still be within reach.
    """

    sentence: str
    index: int | None = None
    cards: tuple[PlacedCard, ...] = ()
    claim: Mistake | None = None
    is_certain: bool = True

    @property
    def line(self) -> MoveSequence:
        """The moves that would have worked in place of the wrong one."""
        return self.claim.line if self.claim else ()

    def __str__(self) -> str:
        return self.sentence


class ExerciseRules(NamedTuple):
    """The fields of an `Exercise` that a `Diagnoser` needs. `Exercise` documents them."""

    state: State
    goal: Callable[[State], object]
    within: int | None
    barred: str
    dead_end: Callable[[State], object] | None
    clue: str
    aim: str
    worked: tuple[list[State], list[Move]]


class Diagnoser:
    """Diagnoses attempts at one exercise. It runs after every move, so it caches its searches."""

    def __init__(self, exercise: ExerciseRules) -> None:
        self._exercise = exercise
        self._cache: dict[tuple[State, int | None], GoalSearchResult] = {}
        self._must_uncover = cache(partial(must_uncover, exercise.goal, exercise.barred))

    def way_after(self, state: State, made: int) -> GoalSearchResult:
        """Find a way to the goal from a position that took `made` moves to reach."""
        return self._way_within(state, self._moves_left(made))

    def diagnose(self, moves: Sequence[Move]) -> Diagnosis | None:
        """Return what is wrong with some legal moves, or None if nothing is."""
        exercise, written = self._exercise, [*map(str, moves)]
        states = replay(exercise.state, moves)
        allowed = written.index(exercise.barred) if exercise.barred in written else len(moves)
        index = allowed
        while index >= 0 and self.way_after(states[index], index)[0] is None:
            index -= 1
        if index == len(moves):
            return self._detour(states, moves)
        # No way was ever found, or the goal was met and then undone.
        if index < 0 or not self.way_after(states[index], index)[0]:
            is_lost = allowed < len(moves) or self.way_after(states[-1], len(moves))[1]
            lost = Diagnosis(f"{self._verdict()} {exercise.aim}".strip())
            return lost if is_lost else self._wandering(len(moves))
        if index == allowed:
            return self._explain(states, moves, index, "")
        if self.way_after(states[index + 1], index + 1)[1]:
            return self._explain(states, moves, index, self._verdict())
        verdict = "Now the coach can find no way to the goal."
        return self._explain(states, moves, index, verdict, is_certain=False)

    def _moves_left(self, made: int) -> int | None:
        within = self._exercise.within
        return None if within is None else within - made

    def _way_within(self, state: State, left: int | None) -> GoalSearchResult:
        exercise = self._exercise
        if left is not None and left < 0:
            return None, True
        if exercise.goal(state):
            return [], True
        if left == 0 or state.status == Status.LOST:
            return None, True
        if exercise.dead_end and exercise.dead_end(state):
            return None, True
        if (state, left) not in self._cache:
            can_be_decided = exercise.goal is goals.won if left is None else left <= SHALLOW
            nodes = THOROUGH_NODES if can_be_decided else QUICK_NODES
            look = partial(search_for_goal, state, exercise.goal, left, nodes, exercise.barred)
            answer = self._rest_of_answer(state, left)
            # With no limit, ways are compared by length, and the answer may not be the shortest.
            found = look() if not answer or (left is None and not can_be_decided) else answer
            self._cache[state, left] = found if found[0] else answer or found
        return self._cache[state, left]

    def _rest_of_answer(self, state: State, left: int | None) -> GoalSearchResult | None:
        """If a position lies on the worked answer, return the rest of that, to save a search."""
        states, moves = self._exercise.worked
        rest = moves[states.index(state) :] if state in states else None
        return (rest, True) if rest and (left is None or len(rest) <= left) else None

    def _explain(
        self,
        states: Sequence[State],
        moves: Sequence[Move],
        index: int,
        verdict: str,
        is_certain: bool = True,
    ) -> Diagnosis:
        """Explain why `moves[index]` was wrong, and end with `verdict`."""
        exercise, before, left = self._exercise, states[index], self._moves_left(index)
        good = tuple(self.way_after(before, index)[0] or ())
        # Where the goal may only have gone further off, another move must bring it as near.
        limit = left if is_certain or exercise.goal is goals.won else left or len(good)

        def way_on(line: MoveSequence, spare: int) -> MoveSequence | None:
            if exercise.barred in map(str, line):
                return None
            room = None if limit is None else limit + spare - len(line)
            there = after(before, line)
            with suppress(IllegalMove):  # most wrong moves leave the old way open
                if room == len(good) and exercise.goal(after(there, good)):
                    return good
            way = self._way_within(there, room)[0]
            return None if way is None else tuple(way)

        # Every move of a shortest way serves the goal, so a cause may not rest on a longer one.
        longest = math.inf if exercise.goal is goals.won else len(good)
        claim = what_went_wrong(
            before,
            moves[index],
            good,
            way_on,
            longest,
            left=left if is_certain else None,
            barred=exercise.barred,
            goal_cards=exercise.goal.cards if isinstance(exercise.goal, goals.Goal) else (),
            must_uncover=partial(self._must_uncover, before, left),
        )
        since = tuple(moves[index + 1 :])
        when = f"It went wrong {count(len(since), 'move')} ago." if since else ""
        # A clue is written for the opening position, and may be untrue of any other.
        parts = when, claim.words(), verdict, "" if index else exercise.clue
        cards = advice_for(before).follow(states[index + 1], claim.cards, since)
        return Diagnosis(" ".join(filter(None, parts)), index, cards, claim, is_certain)

    def _verdict(self) -> str:
        within = self._exercise.within
        return "Now it cannot be done" + (f" in {count(within, 'move')}." if within else ".")

    def _detour(self, states: Sequence[State], moves: Sequence[Move]) -> Diagnosis | None:
        """Report moves that leave the goal within reach, but only by a longer way."""
        exercise, made = self._exercise, len(moves)
        if not moves or exercise.within:
            return None
        ways = [self.way_after(state, at)[0] for at, state in enumerate(states)]
        now = len(ways[-1] or ())
        # The solver's wins are not the shortest, so their lengths say nothing.
        if exercise.goal is not goals.won:
            was, later = min((len(way), -at) for at, way in enumerate(ways) if way is not None)
            if 0 < was < now:
                verdict = f"Before that it could be done in {count(was, 'move')}"
                verdict += f"; from here it takes {now}."
                return self._explain(states, moves, -later, verdict, is_certain=False)
        is_long = now and made + now > len(exercise.worked[1]) + SPARE_MOVES
        return self._wandering(made) if is_long else None

    def _wandering(self, made: int) -> Diagnosis | None:
        """Report that the reader has made more moves than the worked answer needs."""
        usual = len(self._exercise.worked[1])
        if not usual or made <= usual:
            return None
        words = f"That is {made} moves, and from the start it can be done in {usual}."
        return Diagnosis(f"{words} {self._exercise.aim}".strip(), is_certain=False)
