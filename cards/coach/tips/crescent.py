"""A player of Crescent who follows the tips in seeds/tips/crescent.toml, and nothing else.

Where a person weighs the tips by eye, this player scores the piles with fixed weights.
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
EARLY = 15  # the extra cost of a break, for each rotation that is left
UNDONE = -16  # the discount for a break that one of those rotations will undo
# The weights that are set to 0 when a tip is left out.
_TERMS = {
    "breaks": ("break", "breaks²", "suited break", "Ace or King"),
    "piles": ("space 0", "space 1", "space 2", "space 3"),
    "level": ("owed²",),
}
RUN, LOOK = 8, 3  # moves to look ahead: within one suit, and in any suits
MAX_POSITIONS = 300

ScoredChoice = tuple[int, Choice]  # (change in score, choice)


def choose(seen: Crescent, tips: Collection[str]) -> Move | None:
    model, start = _model(frozenset(tips), *seen.options.items()), CrescentModel(seen, 0).start
    lines = [*_lines(model, start, LOOK if "look" in tips else 1)]
    for suit in range(4) if "runs" in tips else ():
        lines += _lines(model, start, RUN, suit)
    change, _, first = min(lines, default=(0, 0, None))
    if change < 0:
        return model.to_moves(start, first)[0]
    return ROTATE if ROTATE in seen.legal_moves() else None


@cache
def _model(tips: frozenset[str], *options: tuple[str, object]) -> CrescentModel:
    unused = {term: 0 for tip, terms in _TERMS.items() if tip not in tips for term in terms}
    model = CrescentModel(Crescent.deal(0, **dict(options)), 0, WEIGHTS | unused)
    for rotations, cost in enumerate(model.cost if "breaks" in tips else ()):
        cost.function = partial(_with_rotations, cost.function, rotations)
    return model


def _with_rotations(cost: Callable[[bytes], int], rotations: int, pile: bytes) -> int:
    breaks = [at for at, (under, code) in enumerate(pairwise(pile)) if code not in NEXT_TO[under]]
    return cost(pile) + sum(EARLY * rotations + UNDONE * (at < rotations) for at in breaks)


def _lines(
    model: CrescentModel, start: Node, depth: int, suit: int | None = None
) -> Iterator[tuple[int, int, Choice]]:
    """Yield (change in score, length, first move) for the best line through each near position."""

    def choices(node: Node) -> list[ScoredChoice]:
        found = model.choices(node)
        return found if suit is None else [scored for scored in found if scored[1][2] >> 4 == suit]

    def play(node: Node, scored: ScoredChoice) -> Node:
        return model.play(node, scored[1])

    known = Cache(choices)  # the search asks for them too
    for node, line in islice(
        breadth_first(start, known.__getitem__, play, depth=depth - 1), MAX_POSITIONS
    ):
        if known[node]:
            full = (*line, min(known[node]))
            yield sum(change for change, _ in full), len(full), full[0][1]
