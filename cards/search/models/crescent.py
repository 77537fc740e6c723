"""Crescent. Nothing is pruned: even a move to a foundation can lose the game."""

from __future__ import annotations

from functools import partial

from cards.core.card import ACE, KING, PACK, SUITS
from cards.core.move import Carry, Move
from cards.games.crescent import ROTATE, Crescent, neighbours
from cards.search.models.base import ADVANCE, BLANK, CODES, RANK, Choice, Memo, Model, encode, vary

UP, DOWN = -1, -2  # the foundations, as sources and targets
NEXT_TO = {CODES[card]: encode(c for c in PACK if neighbours(card, c)) for card in PACK}
NEXT_TO[BLANK] = b""
BYTE = [bytes([code]) for code in range(64)]

WEIGHTS = {
    "card": 180, "square": 60, "break": -110, "suited": 110, "undone": -110, "zigzag": -40,
    "empty0": 20, "empty1": 110, "empty2": 270, "empty3": 470, "suit": 50, "way": 130,
}  # fmt: skip

# Piles; the bytes of the cards that the foundations want, four up then four down; rotations left.
Node = tuple[tuple[bytes, ...], bytes, int]


def _cost(weights: dict[str, int], rotations: int, pile: bytes) -> int:
    if not pile:
        return weights[f"empty{min(rotations, 3)}"]
    cost, breaks = weights["card"] * len(pile), 0
    for at in range(1, len(pile)):
        under, code = pile[at - 1], pile[at]
        if code not in NEXT_TO[under]:
            breaks += 1
            if under >> 4 == code >> 4:
                cost += weights["suited"]
            if at <= rotations:
                cost += weights["undone"]
        elif at > 1 and pile[at - 2] == code:
            cost += weights["zigzag"]
    return cost + (weights["square"] * breaks + weights["break"]) * breaks


def _owed(weights: dict[str, int], wants: bytes) -> int:
    """Grows with the square of what a suit is owed, so that no foundation is left behind."""
    up, down = KING + 1 - (wants[0] & RANK), wants[1] & RANK
    return (weights["suit"] * (up + down) ** 2 + weights["way"] * (up**2 + down**2)) // 16


def _lifting(cost: Memo[bytes, int], pile: bytes) -> int:
    return cost[pile[:-1]] - cost[pile]


def _rotating(cost: Memo[bytes, int], after: Memo[bytes, int], pile: bytes) -> int:
    return after[pile[1:] + pile[:1]] - cost[pile]


class CrescentModel(Model[Node]):
    """A choice is (source, target, the card's byte)."""

    width = 4
    effort = 36_000

    def __init__(self, state: Crescent, seed: int) -> None:
        self.when_blocked, self.transfers = state.when_blocked, state.transfers
        self.is_blind = state.has_unknown
        weights = vary(WEIGHTS, seed)
        self.owed = Memo(partial(_owed, weights))
        # Beyond three rotations, more make no difference to the score.
        self.cost = costs = [Memo(partial(_cost, weights, left)) for left in range(4)]
        self.lifting = [Memo(partial(_lifting, cost)) for cost in costs]
        self.rotating = [Memo(partial(_rotating, costs[n], costs[n - 1])) for n in range(4)]
        wants = (16 * at + state.wanted(w, s) for w in ("up", "down") for at, s in enumerate(SUITS))
        self.start = tuple(map(encode, state.piles)), bytes(wants), state.rotations

    def left(self, node: Node) -> int:
        return sum(map(len, node[0]))

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        piles, wants, rotations = node
        stage = min(rotations, 3)
        cost, lifting, owed = self.cost[stage], self.lifting[stage], self.owed
        tops = bytes([pile[-1] if pile else BLANK for pile in piles])
        found: list[tuple[int, Choice]] = []
        for source, code in enumerate(tops):
            if code in wants:
                up, down = pair = wants[code >> 4 :: 4]
                lifted = lifting[piles[source]] - owed[pair]
                if code == up:
                    found.append((lifted + owed[bytes([up + 1, down])], (source, UP, code)))
                if code == down:
                    found.append((lifted + owed[bytes([up, down - 1])], (source, DOWN, code)))
            for parent in NEXT_TO[code]:
                if parent in tops:
                    target = tops.find(parent)
                    while target >= 0:
                        onto = piles[target]
                        change = lifting[piles[source]] + cost[onto + BYTE[code]] - cost[onto]
                        found.append((change, (source, target, code)))
                        target = tops.find(parent, target + 1)
        if self.transfers:
            for up, down in zip(wants[:4], wants[4:], strict=True):
                if up - 1 == down and down & RANK != ACE:
                    found.append((0, (UP, DOWN, down)))
                if up - 1 == down and up & RANK != KING:
                    found.append((0, (DOWN, UP, up)))
        return found

    def advance(self, node: Node) -> int | None:
        piles, _, rotations = node
        if not rotations or (self.when_blocked and self.choices(node)):
            return None
        return sum(map(self.rotating[min(rotations, 3)].__getitem__, piles))

    def play(self, node: Node, choice: Choice) -> Node:
        before, wants, rotations = node
        if choice is ADVANCE:
            return tuple(pile[1:] + pile[:1] for pile in before), wants, rotations - 1
        source, target, code = choice
        piles = list(before)
        if source >= 0:
            piles[source] = piles[source][:-1]
        if target >= 0:
            piles[target] += BYTE[code]
        else:
            changed, suit = bytearray(wants), code >> 4
            changed[suit + 4 * (target == DOWN)] += 1 if target == UP else -1
            if source < 0:
                changed[suit + 4 * (source == DOWN)] = code
            wants = bytes(changed)
        return tuple(piles), wants, rotations

    def spell(self, node: Node, choice: Choice) -> list[Move]:
        if choice is ADVANCE:
            return [ROTATE]
        source, target, code = choice
        ways = {UP: "up", DOWN: "down"}
        origin = ways[source] + SUITS[code >> 4] if source < 0 else source + 1
        return [Carry(origin, ways.get(target) or target + 1)]


class FaceDownCrescentModel(CrescentModel):
    """Crescent as a player meets it when only the top cards show."""

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        # A covered card is hidden again, so no one can tell a shuttle from progress. Moving only
        # onto piles at least as tall can never lead back to the same position.
        piles = node[0]
        return [
            (change, (source, target, code))
            for change, (source, target, code) in super().choices(node)
            if target < 0 or len(piles[target]) >= len(piles[source])
        ]

    def advance(self, node: Node) -> int | None:
        blocked = not (self.when_blocked and super().choices(node))
        return 0 if node[2] and blocked else None

    def play(self, node: Node, choice: Choice) -> Node:
        return ((BYTE[BLANK],), bytes(8), 0) if choice is ADVANCE else super().play(node, choice)
