"""Testing a key: are there two states with one key and different futures?

Only states of one deal are compared, since a search never meets any others.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.coach.budget import Budget
from cards.coach.exploration import Exploration, Key
from cards.core import any_game
from cards.core.state import Status
from cards.core.words import count

NEAR_STATES = 250  # searched around the opening; a fifth as many around each sampled state
GAMES, STRIDE = 2, 8  # random games for each deal, and the moves between their sampled states
PAIRS, SUSPECTS = 150, 10  # for each deal: pairs compared one move ahead, and pairs searched deeper
LOOKAHEAD_STATES, LOOKAHEAD_MOVES = 150, 40  # the limits of that deeper search

MovePath = tuple[Any, ...]


class Reached(NamedTuple):
    state: Any
    line: MovePath


class Clash(NamedTuple):
    one: Reached
    other: Reached
    difference: str

    def __str__(self) -> str:
        where = f"the one after {_notation(self.other.line)}" if self.other.line else "the opening"
        return f"this state has the same key as {where}, but {self.difference}"


def find_clash(opening: Any, key: Key, seed: int, length: int) -> tuple[Clash | None, int]:
    """The simplest clash found, if any, and how many pairs were compared."""
    pairs = list(_pairs(opening, key, random.Random(seed), length))
    pairs = pairs[:: len(pairs) // PAIRS + 1]
    # A key is right if states that share one always lead to the same keys. The converse is false,
    # so a pair that leads to different keys is only a suspect until the rules tell it apart.
    suspects = [pair for pair in pairs if len({_next_keys(one.state, key) for one in pair}) > 1]
    suspects.sort(key=lambda pair: len(pair[0].line) + len(pair[1].line))
    # The earliest make the shortest report, and the latest are the easiest to solve.
    suspects = suspects[:SUSPECTS] + suspects[SUSPECTS:][-SUSPECTS:]
    for tell_apart in (_by_winning, _by_playing_on):
        for one, other in suspects:
            if difference := tell_apart(one.state, other.state):
                return Clash(one, other, difference), len(pairs)
    return None, len(pairs)


def _moves(state: Any) -> list[Any]:
    return list(state.legal_moves()) if state.status == Status.PLAYING else []


def _notation(line: MovePath) -> str:
    return " ".join(map(str, line))


def _pairs(
    opening: Any, key: Key, rng: random.Random, length: int
) -> Iterator[tuple[Reached, Reached]]:
    """Each state that was met, with the first that had its key."""
    firsts, met = dict[Hashable, Reached](), set[Any]()
    for centre, size in _centres(opening, rng, length):
        for state, line in islice(breadth_first(centre.state, _moves, any_game.step), size):
            if state not in met:
                met.add(state)
                here = Reached(state, centre.line + line)
                if (first := firsts.setdefault(key(state), here)) is not here:
                    yield here, first


def _centres(opening: Any, rng: random.Random, length: int) -> Iterator[tuple[Reached, int]]:
    """States to search around, and how far. States that share a key usually lie close together."""
    yield Reached(opening, ()), NEAR_STATES
    for _ in range(GAMES):
        game = [Reached(opening, ())]
        while len(game) <= length and (moves := _moves(game[-1].state)):
            move = rng.choice(moves)
            game.append(Reached(any_game.step(game[-1].state, move), (*game[-1].line, move)))
        yield from ((centre, NEAR_STATES // 5) for centre in game[-STRIDE // 2 : 0 : -STRIDE])


def _next_keys(state: Any, key: Key) -> Hashable:
    return state.status, frozenset(key(any_game.step(state, move)) for move in _moves(state))


def _by_winning(one: Any, other: Any) -> str | None:
    this, that = (
        Exploration(s, "depth", None, Budget(nodes=LOOKAHEAD_STATES)) for s in (one, other)
    )
    if {this.verdict, that.verdict} != {"winnable", "unwinnable"}:
        return None
    which, win = ("first", this.win) if this.verdict == "winnable" else ("second", that.win)
    return f"only the {which} can be won ({_notation(win) or 'it is won already'})"


def _by_playing_on(one: Any, other: Any) -> str | None:
    """Describe an outcome that only one of the states can reach in some number of moves."""
    for depth, (these, those) in enumerate(zip(_prospects(one), _prospects(other), strict=False)):
        if these.keys() == those.keys():
            continue
        if not depth:
            return f"the first is {min(these)}, and the second {min(those)}"
        prospect = min(these.keys() ^ those.keys())
        which, line = ("first", these) if prospect in these else ("second", those)
        return (
            f"only the {which} can in {count(depth, 'move')} become {prospect} "
            f"({_notation(line[prospect])})"
        )
    return None


def _prospects(state: Any) -> Iterator[dict[str, MovePath]]:
    """The outcomes after 0, 1, 2… moves, described so that symmetric states have the same ones."""
    level, spent = {state: MovePath()}, 0
    for _ in range(LOOKAHEAD_MOVES):
        if (spent := spent + len(level)) > LOOKAHEAD_STATES:
            return
        moves = {state: _moves(state) for state in level}
        yield {_prospect(state, moves[state]): line for state, line in level.items()}
        level = {any_game.step(s, m): (*line, m) for s, line in level.items() for m in moves[s]}


def _prospect(state: Any, moves: list[Any]) -> str:
    return f"a state with {count(len(moves), 'legal move')}" if moves else f"a {state.status} game"
