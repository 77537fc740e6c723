"""The exercises of "Write a search". A reader's searches are tried on very small mazes."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations, product
from numbers import Real
from operator import neg
from typing import Any, NamedTuple

from cards.book.course.submission import CodeExercise, Submission, Unfinished, WrongSubmission
from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget
from cards.coach.exploration import Exploration, Order
from cards.coach.results import wilson
from cards.core.card import Card, Cards, card_of
from cards.core.words import count, listing

WON = "*"
MAX_VISITS = 20  # to one room; a correct search needs far fewer
# For the rooms in turn: all tied, rising, falling, some tied, and of either sign with fractions.
SCORES: list[list[float]] = [
    [0] * 7,
    [0, 1, 2, 3, 4, 5, 6],
    [6, 5, 4, 3, 2, 1, 0],
    [3, 1, 2, 0, 2, 0, 1],
    [9, 0.5, 0.25, -20, 10, -3, 100],
]

# For each room, the rooms that its doors lead to, or WON. Play starts in room A.
MazePlan = dict[str, str]


# Like real moves and states, doors and rooms cannot be compared with <.
@dataclass(frozen=True)
class Door:
    to: str

    def __repr__(self) -> str:
        return f"to {self.to}"


@dataclass(frozen=True)
class MazeRoom:
    maze: Maze
    name: str

    def legal_moves(self) -> list[Door]:
        self.maze.visits[self.name] += 1
        if self.maze.visits[self.name] > MAX_VISITS:
            raise WrongSubmission(
                f"comes back to {self} again and again. Does it remember every state?"
            )
        return [Door(to) for to in self.maze.doors(self.name)]

    def step(self, move: Door) -> MazeRoom:
        if move not in map(Door, self.maze.doors(self.name)):
            raise WrongSubmission(f"steps {self} with {move!r}, which is not one of its moves.")
        return MazeRoom(self.maze, move.to)

    @property
    def status(self) -> str:
        doors = self.maze.plan[self.name]
        return "won" if doors == WON else "playing" if doors else "lost"

    def __repr__(self) -> str:
        return self.name


class Maze:
    def __init__(self, plan: MazePlan) -> None:
        self.plan, self.start = plan, MazeRoom(self, "A")
        self.visits = Counter[str]()  # in the order of first visits
        self.ways = dict(breadth_first("A", self.doors, lambda _, to: to))
        self.shortest = next((way for room, way in self.ways.items() if plan[room] == WON), None)

    def doors(self, room: str) -> str:
        return self.plan[room].strip(WON)

    def __str__(self) -> str:
        said = {WON: "is won", "": "is lost"}
        return "; ".join(
            f"{room} {said.get(doors) or f'leads to {listing(doors)}'}"
            for room, doors in self.plan.items()
        )


def parse_plan(text: str) -> MazePlan:
    """Read a maze from the doors of each room in turn, separated by commas."""
    return dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", text.split(","), strict=False))


def _plan_texts() -> Iterator[str]:
    for rooms in ("A", "AB", "ABC"):  # every maze of up to three rooms
        ways = ["".join(doors) for size in range(3) for doors in permutations(rooms, size)]
        choices = ([WON, *(way for way in ways if room not in way)] for room in rooms)
        yield from map(",".join, product(*choices))
    yield from ("BC,D,*,*", "CB,D,*,*", "BC,D,E,E,*", "CB,D,E,E,*")  # a long way and a short one
    draw = random.Random(0).random
    for rooms in ("ABCD", "ABCDE", "ABCDEFG") * 150:
        doors = ["".join(to for to in rooms if draw() < 2 / len(rooms)) for _ in rooms]
        yield ",".join([*doors[:-1], WON if draw() < 0.8 else ""])
    # Many ways to each room, and no circle: remembering only the present line is not enough.
    yield "BC,DE,DE,FG,FG,HI,HI,JK,JK,LM,LM,,"


@cache
def plans() -> list[MazePlan]:
    """Return the test mazes in which every room can be reached, smallest first."""
    whole = (plan for plan in map(parse_plan, _plan_texts()) if len(Maze(plan).ways) == len(plan))
    return sorted(whole, key=lambda plan: (len(plan), len("".join(plan.values()))))


# A large game shows up a search that gives up after so many states or moves. Its depth is within
# Python's recursion limit, and its states are ints so that even a list of them is quick to search.
CORRIDOR, LARGE = 250, 10_500


class LargeGame(int):
    """A corridor of states that ends in a binary tree. It cannot be won."""

    reached: set[int]

    def legal_moves(self) -> list[int]:
        children = [self + 1] if self < CORRIDOR else [2 * self - CORRIDOR + n for n in (1, 2)]
        return [child for child in children if child <= LARGE]

    def step(self, move: int) -> LargeGame:
        child = LargeGame(move)
        child.reached = self.reached
        self.reached.add(move)
        return child

    @property
    def status(self) -> str:
        return "playing" if 2 * self - CORRIDOR < LARGE else "lost"


# The three searches of "Write a search", tried on mazes.


def _search(start: Any, score: Order) -> list[Any] | None:
    search = Exploration(start, score, None, Budget())
    return list(search.win) if search.verdict == "winnable" else None


def _try(
    answer: Submission, maze: Maze, *score: Callable[[MazeRoom], float], note: str = ""
) -> Any:
    """Check what every search must do on a maze, and return the moves that it found."""
    about = f"Take this game, whose states are letters: {maze}.{note} From A, {answer.name}"
    given = answer.call(maze.start, *score, about=about, may_be_none=True)
    if maze.shortest is None:
        if given is not None:
            raise answer.error(f"gives {given!r}, and should give None: there is no win.")
        return None
    if not isinstance(given, list | tuple) or not all(isinstance(m, Door) for m in given):
        wanted = [Door(to) for to in maze.shortest]
        raise answer.error(f"gives {given!r}, and should give a list of moves that win: {wanted}.")
    room = "A"
    for move in given:
        if move.to not in maze.doors(room):
            raise answer.error(f"gives {given}, but {room} has no move {move}.")
        room = move.to
    if maze.plan[room] != WON:
        raise answer.error(f"gives {given}, which ends at {room}, and that is no win.")
    return given


def _try_twice(answer: Submission, *score: Callable[[MazeRoom], int]) -> None:
    """Catch a search that keeps state between calls, as with a default of `seen=set()`."""
    maze = Maze(parse_plan("B,C,*"))
    _try(answer, maze, *score)
    _try(answer, maze, *score, note=" It was right once, but kept something from that search.")


def _try_large(answer: Submission, *score: Callable[[LargeGame], int]) -> None:
    start, about = LargeGame(1), f"In a game of {LARGE:,} states with no win, {answer.name}"
    start.reached = {start}
    with suppress(Unfinished):  # the mazes have shown that it ends, so it is only slow
        given = answer.call(start, *score, about=about, may_be_none=True, lines=100 * LARGE)
        if given is not None or len(start.reached) < LARGE:
            raise answer.error(
                f"gives {given!r} after seeing {len(start.reached):,} of them. "
                "It should see them all, with no limit, and then give None."
            )


def _check_depth_first(answer: Submission) -> None:
    for plan in plans():
        _try(answer, Maze(plan))
    _try_twice(answer)
    _try(answer, maze := Maze(parse_plan("BC,D,E,F,F,*")))
    if {"B", "C"} <= maze.visits.keys():
        raise answer.error("tries both B and C. Depth first follows one of them to the end.")
    _try_large(answer)


def _check_breadth_first(answer: Submission) -> None:
    for maze in map(Maze, plans()):
        given = _try(answer, maze)
        if maze.shortest and len(given) > len(maze.shortest):
            shortest = [Door(to) for to in maze.shortest]
            raise answer.error(f"wins in {count(len(given), 'move')}, but {shortest} is shorter.")
    _try_twice(answer)
    _try_large(answer)


def _check_best_first(answer: Submission) -> None:
    for plan in plans():
        for scores in SCORES:
            _try_scores(answer, Maze(plan), dict(zip(plan, scores * 2, strict=False)))
    _try_twice(answer, lambda room: 0)
    _try_large(answer, neg)


def _try_scores(answer: Submission, maze: Maze, scores: dict[str, float]) -> None:
    note = f" The scores are {', '.join(f'{room} {score}' for room, score in scores.items())}."

    def score(room: MazeRoom) -> float:
        if not isinstance(room, MazeRoom):
            raise WrongSubmission(f"asks for the score of {room!r}, but score takes just a state.")
        return scores[room.name]

    _try(answer, maze, score, note=note)
    found, visited = {"A"}, set[str]()
    for room in filter(maze.doors, maze.visits):  # a search need not ask a finished game for moves
        best = min(
            sorted(filter(maze.doors, found - visited)), key=scores.__getitem__, default=room
        )
        if scores[best] < scores[room]:
            raise answer.error(f"visits {room} while {best}, with a lower score, is waiting.")
        found.update(maze.doors(room))
        visited.add(room)


# The last two exercises: a key for Black Hole, and an interval that allows for undecided deals.

# Ace and King test wrapping round. A key that joins digits would confuse 12 with 1 and 2.
RANKS = 1, 2, 3, 12, 13
TOLERANCE = 0.001  # allowed in each end of an interval


class BlackHole(NamedTuple):
    piles: tuple[Cards, ...]
    hole: Card
    ranks: int = 13


def key(state: BlackHole) -> Hashable:
    return tuple(sorted(map(_ranks, state.piles))), state.hole.rank


@cache
def _ranks(pile: Cards) -> tuple[int, ...]:
    return tuple(card.rank for card in pile)


def bounds(won: int, lost: int, undecided: int) -> tuple[float, float]:
    deals = won + lost + undecided
    return wilson(won, deals)[0], wilson(won + undecided, deals)[1]


def _can_be_won(piles: tuple[Cards, ...], hole: Card) -> bool:
    return not any(piles) or any(
        _can_be_won((*piles[:n], pile[:-1], *piles[n + 1 :]), pile[-1])
        for n, pile in enumerate(piles)
        if pile and (pile[-1].rank - hole.rank) % 13 in (1, 12)
    )


def _position(ranks: Sequence[int], sizes: Iterable[int], suits: str) -> BlackHole:
    """Deal the first rank to the hole, and the rest to piles of these sizes."""
    hole, *rest = (card_of(rank, suits[ranks[:at].count(rank)]) for at, rank in enumerate(ranks))
    return BlackHole(tuple(tuple(rest.pop() for _ in range(n)) for n in sizes), hole)


def _endings() -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Yield ranks and pile sizes: every small position, and then larger ones with all 17 piles."""
    for sizes in ((1, 0, 0), (2, 0, 0), (1, 1, 0), (3, 0, 0), (2, 1, 0), (1, 1, 1)):
        yield from ((ranks, sizes) for ranks in product(RANKS, repeat=sum(sizes) + 1))
    for hole, card in product(range(1, 14), repeat=2):
        yield (hole, card), (1, 0, 0)
    for piles in ([3, 3, 2, 1] + [0] * 13, [0] * 13 + [1, 2, 3, 3], [1] * 17):
        run = [1 + at % 13 for at in range(sum(piles) + 1)]  # in this order, it can be won
        yield run, piles
        for at in range(len(run)):  # every card matters, and so does its place
            yield [*run[:at], 1 + (run[at] + 5) % 13, *run[at + 1 :]], piles
            yield [*run[:at], *run[at : at + 2][::-1], *run[at + 2 :]], piles


@cache
def _key_cases() -> list[tuple[BlackHole, BlackHole, bool]]:
    """Each position, the same in other suits, and whether it can be won."""
    pairs = ((_position(*end, "SHDC"), _position(*end, "DSCH")) for end in _endings())
    return [(state, twin, _can_be_won(*state[:2])) for state, twin in pairs]


def _check_key(answer: Submission) -> None:
    def key_of(state: BlackHole) -> Hashable:
        given: Hashable = answer.call(state)
        try:
            hash(given)
        except TypeError:
            raise answer.error(f"gives {given!r}, which cannot go in a set: use tuples.") from None
        return given

    firsts: dict[Hashable, tuple[BlackHole, bool]] = {}
    for state, _, wins in _key_cases():
        first, first_wins = firsts.setdefault(given := key_of(state), (state, wins))
        if wins != first_wins:
            won, lost = (state, first) if wins else (first, state)
            raise WrongSubmission(
                f"These have one key, {given!r}, but only the first can be won:\n{won}\n{lost}"
            )
    for state, other_suits, _ in _key_cases():
        given, piles, twins = key_of(state), state.piles, [(other_suits, "their suits")]
        for order in (piles[1::-1] + piles[2:], piles[1:] + piles[:1]):  # these lead to any order
            twins.append((state._replace(piles=order), "the order of their piles"))
        for twin, how in twins:
            if key_of(twin) != given:
                raise WrongSubmission(
                    f"These differ only in {how}, but have two keys:\n{state}\n{twin}"
                )


def _check_bounds(answer: Submission) -> None:
    for tally in [
        (1, 1, 1),
        *sorted(product(range(3), repeat=3), key=sum)[1:],
        (70, 10, 20),
        (800, 150, 50),
    ]:
        given, (won, _, undecided) = answer.call(*tally), tally
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        if not is_pair or not all(isinstance(end, Real) for end in given):
            raise answer.error(f"gives {given!r}, and should give two numbers: low, high.")
        cases = ("low", "lost", won), ("high", "won", won + undecided)
        for end, wanted, (which, fate, wins) in zip(given, bounds(*tally), cases, strict=True):
            if not abs(end - wanted) < TOLERANCE:
                raise answer.error(
                    f"has {end:.3f} for its {which} end, and should have {wanted:.3f}: if every "
                    f"undecided deal were {fate}, the wins would be {wins} of {sum(tally)}."
                )


CODE_EXERCISES: dict[str, CodeExercise] = {
    "depth_first": (_check_depth_first, partial(_search, score="depth")),
    "breadth_first": (_check_breadth_first, partial(_search, score="breadth")),
    "best_first": (_check_best_first, _search),
    "key": (_check_key, key),
    "bounds": (_check_bounds, bounds),
}
