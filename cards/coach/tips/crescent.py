"""A way to play Crescent at a real table, and a player who follows nothing else.

Where a person weighs the tips by eye, this player scores the piles with fixed numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import islice, pairwise

from cards.coach.breadth_first import breadth_first
from cards.coach.games.crescent import NEXT_TO, CrescentModel, Node
from cards.coach.model import Cache, Choice
from cards.core.move import Move
from cards.games.crescent.rules import ROTATE, Crescent

WEIGHTS = {
    "card": 30, "cards²": 9, "break": -9, "breaks²": 12, "suited break": 27, "Ace or King": 60,
    "space 0": 40, "space 1": 48, "space 2": 112, "space 3": 92, "owed²": 105, "jitter": 0,
}  # fmt: skip
EARLY, UNDONE = 15, -16  # for a break: with each rotation left; and if one of those will undo it
_TERMS = {
    "breaks": ("break", "breaks²", "suited break", "Ace or King"),
    "piles": ("space 0", "space 1", "space 2", "space 3"),
    "level": ("owed²",),
}
RUN, LOOK, MOST = 8, 3, 300  # moves in one suit; moves in any; positions looked at

Offer = tuple[int, Choice]  # a move, after its change in score


def choose(seen: Crescent, tips: Collection[str]) -> Move | None:
    judge, start = _judge(frozenset(tips), *seen.options.items()), CrescentModel(seen, 0).start
    ways = [*_ways(judge, start, LOOK if "look" in tips else 1)]
    for suit in range(4) if "runs" in tips else ():
        ways += _ways(judge, start, RUN, suit)
    change, _, first = min(ways, default=(0, 0, None))
    if change < 0:
        return judge.to_moves(start, first)[0]
    return ROTATE if ROTATE in seen.legal_moves() else None


@cache
def _judge(tips: frozenset[str], *options: tuple[str, object]) -> CrescentModel:
    unused = {term: 0 for tip, terms in _TERMS.items() if tip not in tips for term in terms}
    judge = CrescentModel(Crescent.deal(0, **dict(options)), 0, WEIGHTS | unused)
    for rotations, cost in enumerate(judge.cost if "breaks" in tips else ()):
        cost.function = partial(_with_rotations, cost.function, rotations)
    return judge


def _with_rotations(cost: Callable[[bytes], int], rotations: int, pile: bytes) -> int:
    breaks = [at for at, (under, code) in enumerate(pairwise(pile)) if code not in NEXT_TO[under]]
    return cost(pile) + sum(EARLY * rotations + UNDONE * (at < rotations) for at in breaks)


def _ways(
    judge: CrescentModel, start: Node, depth: int, suit: int | None = None
) -> Iterator[tuple[int, int, Choice]]:
    """The best line through each nearby position: its change in score, length and first move."""

    def offers(node: Node) -> list[Offer]:
        found = judge.choices(node)
        return found if suit is None else [offer for offer in found if offer[1][2] >> 4 == suit]

    def play(node: Node, offer: Offer) -> Node:
        return judge.play(node, offer[1])

    known = Cache(offers)  # the search asks for them too
    for node, line in islice(breadth_first(start, known.__getitem__, play, depth=depth - 1), MOST):
        if known[node]:
            way = (*line, min(known[node]))
            yield sum(change for change, _ in way), len(way), way[0][1]
