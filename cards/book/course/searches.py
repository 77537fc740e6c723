"""Games so small that a sentence describes each, for trying a reader's search on."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations, product
from typing import Any

from cards.book.course.marking import CodeExercise, Submission, WrongSubmission
from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget
from cards.coach.exploration import Exploration, Order
from cards.core.words import count, listing

WON = "*"
MOST_VISITS = 20  # to one room, which leaves a right search plenty to spare

MazePlan = dict[
    str, str
]  # for each room, the rooms that its doors lead to, or WON. It starts at A.


# As with real moves and states, neither of these can be put in order.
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
        if self.maze.visits[self.name] > MOST_VISITS:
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


def read(text: str) -> MazePlan:
    """From each room's doors in turn, with commas between."""
    return dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", text.split(","), strict=False))


def _texts() -> Iterator[str]:
    for rooms in ("A", "AB", "ABC"):  # all of these
        ways = ["".join(doors) for size in range(3) for doors in permutations(rooms, size)]
        choices = ([WON, *(way for way in ways if room not in way)] for room in rooms)
        yield from map(",".join, product(*choices))
    yield from ("BC,D,*,*", "CB,D,*,*", "BC,D,E,E,*", "CB,D,E,E,*")  # a long way and a short one
    chance = random.Random(0).random
    for rooms in ("ABCD", "ABCDE", "ABCDEFG") * 150:
        doors = ["".join(to for to in rooms if chance() < 2 / len(rooms)) for _ in rooms]
        yield ",".join([*doors[:-1], WON if chance() < 0.8 else ""])
    # Many ways to each room, and no circle: remembering only the present line is not enough.
    yield "BC,DE,DE,FG,FG,HI,HI,JK,JK,LM,LM,,"


@cache
def plans() -> list[MazePlan]:
    """The smallest first."""
    whole = (plan for plan in map(read, _texts()) if len(Maze(plan).ways) == len(plan))
    return sorted(whole, key=lambda plan: (len(plan), len("".join(plan.values()))))


# The three searches of "Write a search", tried on mazes.


def _search(start: Any, score: Order) -> list[Any] | None:
    search = Exploration(start, score, None, Budget())
    return list(search.win) if search.verdict == "winnable" else None


def _try(answer: Submission, maze: Maze, *score: Callable[[MazeRoom], int], note: str = "") -> Any:
    """What any search must do. It gives the line that was found."""
    about = f"Take this game, whose states are letters: {maze}.{note} From A, {answer.name}"
    given = answer.ask(maze.start, *score, about=about, may_be_none=True)
    if maze.shortest is None:
        if given is not None:
            raise answer.wrong(f"gives {given!r}, and should give None: there is no win.")
        return None
    if not isinstance(given, list | tuple) or not all(isinstance(m, Door) for m in given):
        wanted = [Door(to) for to in maze.shortest]
        raise answer.wrong(f"gives {given!r}, and should give a list of moves that win: {wanted}.")
    room = "A"
    for move in given:
        if move.to not in maze.doors(room):
            raise answer.wrong(f"gives {given}, but {room} has no move {move}.")
        room = move.to
    if maze.plan[room] != WON:
        raise answer.wrong(f"gives {given}, which ends at {room}, and that is no win.")
    return given


def _try_twice(answer: Submission, *score: Callable[[MazeRoom], int]) -> None:
    """A default such as `seen=set()` is made once, and lasts from one search to the next."""
    maze = Maze(read("B,C,*"))
    _try(answer, maze, *score)
    _try(answer, maze, *score, note=" It was right once, but kept something from that search.")


def _check_depth_first(answer: Submission) -> None:
    for plan in plans():
        _try(answer, Maze(plan))
    _try_twice(answer)
    _try(answer, maze := Maze(read("BC,D,E,F,F,*")))
    if {"B", "C"} <= maze.visits.keys():
        raise answer.wrong("tries both B and C. Depth first follows one of them to the end.")


def _check_breadth_first(answer: Submission) -> None:
    for maze in map(Maze, plans()):
        given = _try(answer, maze)
        if maze.shortest and len(given) > len(maze.shortest):
            shortest = [Door(to) for to in maze.shortest]
            raise answer.wrong(f"wins in {count(len(given), 'move')}, but {shortest} is shorter.")
    _try_twice(answer)


def _check_best_first(answer: Submission) -> None:
    for plan in plans():
        for pattern in ("0000000", "0123456", "6543210", "3120201"):
            _try_scores(answer, Maze(plan), dict(zip(plan, map(int, pattern * 2), strict=False)))
    _try_twice(answer, lambda room: 0)


def _try_scores(answer: Submission, maze: Maze, scores: dict[str, int]) -> None:
    note = f" The scores are {', '.join(f'{room} {score}' for room, score in scores.items())}."

    def score(room: MazeRoom) -> int:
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
            raise answer.wrong(f"visits {room} while {best}, with a lower score, is waiting.")
        found.update(maze.doors(room))
        visited.add(room)


TASKS: dict[str, CodeExercise] = {
    "depth_first": (_check_depth_first, partial(_search, score="depth")),
    "breadth_first": (_check_breadth_first, partial(_search, score="breadth")),
    "best_first": (_check_best_first, _search),
}
