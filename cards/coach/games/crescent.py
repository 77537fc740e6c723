"""Crescent's search model and advice. Nothing is pruned: even a move to a foundation can lose."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from cards.coach.advice import Grading, PileAdvice
from cards.coach.model import (
    ADVANCE,
    BLANK,
    CODES,
    RANK,
    Cache,
    Choice,
    Model,
    encode,
    jitter,
    vary_weights,
)
from cards.coach.reasons.piles import TrackedCards
from cards.core.card import ACE, KING, PACK, SUITS, Card
from cards.core.move import Carry, Move, MoveSequence, Reveal
from cards.core.state import State
from cards.core.words import count
from cards.games.crescent.rules import ROTATE, Crescent, neighbours

UP, DOWN = -1, -2  # the foundations, as sources and targets
NEXT_TO = {CODES[card]: encode(c for c in PACK if neighbours(card, c)) for card in PACK}
NEXT_TO[BLANK] = b""
BYTE = [bytes([code]) for code in range(64)]

WEIGHTS = {
    "card": 44, "cards²": 5, "break": -26, "breaks²": 12, "suited break": 47, "Ace or King": 42,
    "space 0": 32, "space 1": 50, "space 2": 75, "space 3": 70, "owed²": 57, "jitter": 70,
}  # fmt: skip

# (piles, the card that each foundation needs next: four up then four down, rotations left)
Node = tuple[tuple[bytes, ...], bytes, int]


def _cost(weights: dict[str, int], seed: int, space: int, pile: bytes) -> int:
    if not pile:
        return space
    size, under, breaks = len(pile), pile[0], 0
    cost = (weights["card"] + weights["cards²"] * size) * size
    for code in pile[1:]:
        if code not in NEXT_TO[under]:
            breaks += 1
            if under ^ code <= RANK:
                cost += weights["suited break"]
        under = code
    if under & RANK in (ACE, KING):  # these go up last
        cost += weights["Ace or King"]
    cost += (weights["break"] + weights["breaks²"] * breaks) * breaks
    return cost + jitter(pile, seed, weights["jitter"])


def _owed(weight: int, wants: bytes) -> int:
    """The cost of the cards that a suit's foundations lack. Squaring it keeps them level."""
    up, down = KING + 1 - (wants[0] & RANK), wants[1] & RANK
    return weight * (up * up + down * down) // 32


def _lifting(cost: Cache[bytes, int], pile: bytes) -> int:
    return cost[pile[:-1]] - cost[pile]


def _rotating(cost: Cache[bytes, int], after: Cache[bytes, int], pile: bytes) -> int:
    return after[pile[1:] + pile[:1]] - cost[pile]


class CrescentModel(Model[Node]):
    """A choice is (source, target, the card's byte)."""

    width = 4
    growth = 1.02
    hint_nodes = 80_000
    replan_share = 0.4

    def __init__(
        self, state: Crescent, seed: int, base_weights: Mapping[str, int] = WEIGHTS
    ) -> None:
        self.when_blocked, self.transfers = state.when_blocked, state.transfers
        self.has_unknown = state.has_unknown
        self.exhaustive_share = 0.05 if state.rotations else 2.0
        weights = vary_weights(base_weights, seed)
        self.owed = Cache(partial(_owed, weights["owed²"]))
        # Beyond three rotations, more make no difference to the score.
        spaces = [weights[f"space {left}"] for left in range(4)]
        self.cost = costs = [Cache(partial(_cost, weights, seed, space)) for space in spaces]
        self.lifting = [Cache(partial(_lifting, cost)) for cost in costs]
        self.rotating = [Cache(partial(_rotating, costs[n], costs[n - 1])) for n in range(4)]
        wants = (16 * at + state.wanted(w, s) for w in ("up", "down") for at, s in enumerate(SUITS))
        self.start = tuple(map(encode, state.piles)), bytes(wants), state.rotations

    def left(self, node: Node) -> int:
        return sum(map(len, node[0]))

    def is_waiting(self, node: Node) -> bool:
        return any(pile[-1] == BLANK for pile in node[0] if pile)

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

    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        if choice is ADVANCE:
            return [ROTATE]
        source, target, code = choice
        ways = {UP: "up", DOWN: "down"}
        origin = ways[source] + SUITS[code >> 4] if source < 0 else source + 1
        return [Carry(origin, ways.get(target) or target + 1)]


class PartlyKnownCrescentModel(CrescentModel):
    """Crescent with some cards unknown. A plan ends at a rotation, which may bring them up."""

    def advance(self, node: Node) -> int | None:
        blocked = not (self.when_blocked and CrescentModel.choices(self, node))
        return 0 if node[2] and blocked else None

    def play(self, node: Node, choice: Choice) -> Node:
        return ((BYTE[BLANK],), bytes(8), 0) if choice is ADVANCE else super().play(node, choice)


class FaceDownCrescentModel(PartlyKnownCrescentModel):
    """Crescent when only the top cards show, for a player who has no memory."""

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        # A covered card is hidden again, so no one can tell a shuttle from progress. Moving only
        # onto piles at least as tall can never lead back to the same position.
        piles = node[0]
        return [
            (change, (source, target, code))
            for change, (source, target, code) in super().choices(node)
            if target < 0 or len(piles[target]) >= len(piles[source])
        ]


# What hints know of Crescent.


class CrescentAdvice(PileAdvice):
    grading = Grading(beam_width=4, easy_wins=4, medium_wins=1)

    def next_stage(self, seen: Crescent) -> MoveSequence:
        return (ROTATE,) if ROTATE in seen.legal_moves() else ()

    def shows_cards(self, before: Crescent, move: Move, after: Crescent) -> bool:
        return isinstance(move, Reveal)

    def remembers(self, state: Crescent) -> bool:
        return state.face_down

    def with_memory(self, known: Crescent) -> State:
        return replace(known, face_down=False)

    def samples(self, known: Crescent) -> bool:
        return known.has_unknown

    def can_be_undone(self, state: Crescent, move: Move) -> bool:
        is_transfer = isinstance(move, Carry) and isinstance(move.source, str)
        return is_transfer or super().can_be_undone(state, move)

    def position_to_search_if_stuck(self, state: Crescent) -> State | None:
        return None if state.rotations and not state.when_blocked else state.visible()

    def goes_up(self, move: Move, state: Crescent) -> bool:
        return (
            isinstance(move, Carry)
            and isinstance(move.source, int)
            and isinstance(move.target, str)
        )

    def is_safe(self, seen: Crescent, move: Carry) -> bool:
        """Packing goes both ways and round the corner, so the other foundation must be complete."""
        other = "down" if move.target == "up" else "up"
        is_complete = not ACE <= seen.wanted(other, self.moved(seen, move).suit) <= KING
        return is_complete and not seen.rotations

    def moved(self, state: Crescent, move: Carry) -> Card:
        return state.lift(move.source)

    def fits(self, card: Card, parent: Card) -> bool:
        return neighbours(card, parent)

    def rearranged(self, pile: TrackedCards, move: Move) -> TrackedCards:
        return pile[1:] + pile[:1] if move == ROTATE else pile

    def action(self, seen: Crescent, move: Move) -> tuple[str, str]:
        more = f"Rotate, leaving {count(seen.rotations - 1, 'rotation')}"
        return more if seen.rotations > 1 else "Rotate for the last time", "rotating"

    def destination(self, seen: Crescent, move: Carry) -> str:
        if isinstance(move.target, int):
            return super().destination(seen, move)
        return f"to the foundation that builds {move.target}"
