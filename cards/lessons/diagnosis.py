"""Looking for a way to an exercise's goal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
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

Found = tuple[list[Move] | None, bool]  # a way to the goal; and, if none, whether that is certain
LONGEST_IDLE = 120  # moves: enough to turn over a stock of two packs, a card at a time


def search(
    start: State, goal: Callable[[State], object], depth: int | None, nodes: int, barred: str = ""
) -> Found:
    """The shortest way; but for a win in any number of moves, the solver's."""
    if goal is goals.won and depth is None and not barred:
        found = solve(start, nodes=nodes)
        return list(found.moves) or None, found.verdict != "unknown"
    held = 0  # positions from which the search might go on

    def moves(state: State) -> list[Move]:
        if held >= nodes:
            raise BudgetExhausted
        return [move for move in state.legal_moves() if not barred or str(move) != barred]

    try:
        for state, line in breadth_first(start, moves, depth=depth):
            if line and goal(state):
                return list(line), True
            held += len(line) != depth
    except BudgetExhausted:
        return None, False
    return None, True


def by_twin(
    start: State, meant: Cards, goal: goals.Goal, within: int | None, barred: str
) -> Card | None:
    """The twin of a card that is `meant`, if idle play brings it out and one move meets the goal.

    Idle play only deals, or also sends other cards up. Twins are equal, so `id` tells them apart.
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
    for state, line in chain.from_iterable(islice(game, LONGEST_IDLE) for game in games):
        seen = state.visible()
        free = twins - {id(card) for pile in seen.piles_in_play() for card in pile[:-1]}
        if twin := next((card for card in seen.all_cards() if id(card) in free), None):
            last = [] if len(line) == within else moves(state)
            if goal(state) or any(goal(state.step(m)) and takes_goal_card(state, m) for m in last):
                return twin
    return None


# Which of a reader's moves put an exercise's goal out of reach, and what that move did.

QUICK, THOROUGH = 1_200, 15_000  # positions searched after a move; and where that settles it
SHALLOW = 5  # with no more moves left than this, a thorough search soon comes to an end
DETOUR = 2  # moves that may be wasted before the reader is told


@dataclass(frozen=True)
class Diagnosis:
    """`index` moves were sound, and the next one was not. It is None if that move is not known."""

    sentence: str
    index: int | None = None
    cards: tuple[PlacedCard, ...] = ()  # that the sentence is about, where they lie now
    claim: Mistake | None = None  # what that move did
    is_certain: bool = True  # False if the goal may still be within reach

    @property
    def line(self) -> MoveSequence:
        """What would have worked in place of that move."""
        return self.claim.line if self.claim else ()

    def __str__(self) -> str:
        return self.sentence


class JudgedExercise(NamedTuple):
    """What a Judge needs of an Exercise, which explains these."""

    state: State
    goal: Callable[[State], object]
    within: int | None
    barred: str
    dead_end: Callable[[State], object] | None
    clue: str
    aim: str
    worked: tuple[list[State], list[Move]]


class Judge:
    """Remembers what it has found, since a reader is judged after every move."""

    def __init__(self, exercise: JudgedExercise) -> None:
        self._exercise = exercise
        self._known: dict[tuple[State, int | None], Found] = {}

    def way(self, state: State, made: int) -> Found:
        return self._way(state, self._left(made))

    def diagnose(self, moves: Sequence[Move]) -> Diagnosis | None:
        exercise, written = self._exercise, [*map(str, moves)]
        states = replay(exercise.state, moves)
        allowed = written.index(exercise.barred) if exercise.barred in written else len(moves)
        index = allowed
        while index >= 0 and self.way(states[index], index)[0] is None:
            index -= 1
        if index == len(moves):
            return self._detour(states, moves)
        if index < 0 or not self.way(states[index], index)[0]:  # never in sight, or met and lost
            is_lost = allowed < len(moves) or self.way(states[-1], len(moves))[1]
            lost = Diagnosis(f"{self._verdict()} {exercise.aim}".strip())
            return lost if is_lost else self._wandering(len(moves))
        if index == allowed:
            return self._explain(states, moves, index, "")
        if self.way(states[index + 1], index + 1)[1]:
            return self._explain(states, moves, index, self._verdict())
        verdict = "Now the coach can find no way to the goal."
        return self._explain(states, moves, index, verdict, is_certain=False)

    def _left(self, made: int) -> int | None:
        within = self._exercise.within
        return None if within is None else within - made

    def _way(self, state: State, left: int | None) -> Found:
        exercise = self._exercise
        if left is not None and left < 0:
            return None, True
        if exercise.goal(state):
            return [], True
        if left == 0 or state.status == Status.LOST:
            return None, True
        if exercise.dead_end and exercise.dead_end(state):
            return None, True
        if (state, left) not in self._known:
            can_settle = exercise.goal is goals.won if left is None else left <= SHALLOW
            nodes = THOROUGH if can_settle else QUICK
            look = partial(search, state, exercise.goal, left, nodes, exercise.barred)
            answer = self._from_answer(state, left)
            # With no limit, ways are compared by length, and the answer may not be the shortest.
            found = look() if not answer or (left is None and not can_settle) else answer
            self._known[state, left] = found if found[0] else answer or found
        return self._known[state, left]

    def _from_answer(self, state: State, left: int | None) -> Found | None:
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
        exercise, before, left = self._exercise, states[index], self._left(index)
        good = tuple(self.way(before, index)[0] or ())
        # Where the goal may only have gone further off, another move must bring it about as near.
        limit = left if is_certain or exercise.goal is goals.won else left or len(good) + 1

        def way_on(line: MoveSequence, spare: int) -> MoveSequence | None:
            if exercise.barred in map(str, line):
                return None
            room = None if limit is None else limit + spare - len(line)
            there = after(before, line)
            with suppress(IllegalMove):  # most wrong moves leave the old way open
                if room == len(good) and exercise.goal(after(there, good)):
                    return good
            way = self._way(there, room)[0]
            return None if way is None else tuple(way)

        counted = left if is_certain else None
        claim = what_went_wrong(before, moves[index], good, way_on, counted, exercise.barred)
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
        """The goal can still be reached, but perhaps only by a long way round."""
        exercise, made = self._exercise, len(moves)
        if not moves or exercise.within:
            return None
        ways = [self.way(state, at)[0] for at, state in enumerate(states)]
        now = len(ways[-1] or ())
        # The solver's wins are not the shortest, so their lengths say nothing.
        if exercise.goal is not goals.won:
            was, later = min((len(way), -at) for at, way in enumerate(ways) if way is not None)
            if 0 < was < now:
                verdict = f"Before that it could be done in {count(was, 'move')}"
                verdict += f"; from here it takes {now}."
                return self._explain(states, moves, -later, verdict, is_certain=False)
        is_long = now and made + now > len(exercise.worked[1]) + DETOUR
        return self._wandering(made) if is_long else None

    def _wandering(self, made: int) -> Diagnosis | None:
        usual = len(self._exercise.worked[1])
        if not usual or made <= usual:
            return None
        words = f"That is {made} moves, and from the start it can be done in {usual}."
        return Diagnosis(f"{words} {self._exercise.aim}".strip(), is_certain=False)
