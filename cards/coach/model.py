"""What the search needs to know about a game."""

from __future__ import annotations

import random
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from cards.core import plain
from cards.core.card import PACK, SUITS, UNKNOWN, Card
from cards.core.move import Move

Node = TypeVar("Node", bound=Hashable)
Key = TypeVar("Key")
Value = TypeVar("Value")
Choice = Any  # a model's own note of a move
ADVANCE = None  # the choice that opens the next stage: a deal, a rotation or a refill

RANK = 15  # a card's byte is 16 * suit + rank, and this is the mask for the rank
BLANK = 15  # the byte of `??`: it fits nowhere, and nothing fits on it
CODES = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK} | {UNKNOWN: BLANK}
CARDS = {code: card for card, code in CODES.items()}


def encode(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


class Model(ABC, Generic[Node]):
    """Positions as hashable nodes. A lower score is better, and only changes in it are given."""

    start: Node
    is_blind: bool  # a card that has still to be played is a `??`
    width = 3  # of the first beam
    growth = 1.1  # of the width, from each beam to the next
    effort: int  # nodes that a hint may spend on one plan: under two seconds of work
    replanning = 1.0  # the share of that for a player who is off the plan, and waits at each hint
    foresight = 8  # width of a beam that plans a hint while cards are hidden
    patience = 8  # moves that a beam goes on without a better score
    thoroughness = 0.25  # nodes of complete search for each node of beam
    most_held = 1_200_000  # positions and queued moves that a sweep may keep in memory
    last_resort = False  # a fair model then offers even the moves that it would rather not plan on
    sweep_key: Callable[[Node], Hashable] | None = None  # equal for nodes that must fare alike
    is_dead: Callable[[Node], bool] | None = None  # true only of nodes that cannot be won
    # If its nodes are its own: makes a model that shares them, from what model_for is given.
    sibling: Callable[[Any, bool, int], Model[Node]] | None = None
    wrong_turns = 120  # positions tried on the way to a finish, beyond one for each card
    most_shuttles = 2_500  # moves tried in looking for one that helps

    @abstractmethod
    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        """The moves within this stage, each after its change in score."""

    @abstractmethod
    def advance(self, node: Node) -> int | None:
        """The change in score if the next stage is opened here. None if it cannot be."""

    @abstractmethod
    def play(self, node: Node, choice: Choice) -> Node: ...

    @abstractmethod
    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        """A choice in the game's own moves."""

    @abstractmethod
    def left(self, node: Node) -> int:
        """How many cards have still to go. The game is won at 0."""

    def is_won(self, node: Node) -> bool:
        return not self.left(node)

    def line(self, steps: Iterable[tuple[Node, Choice]]) -> list[Move]:
        """A way from the start, in the game's own moves."""
        return [move for node, choice in steps for move in self.to_moves(node, choice)]

    @property
    def labour(self) -> int:
        """Work done beyond visiting nodes, as the nodes that would take as long."""
        return 0

    def planners(self) -> Sequence[Model[Node]]:
        """The models whose beams plan a hint while cards are hidden."""
        return [self]

    def ranked_moves(self) -> list[tuple[int, Move]]:
        """The first moves short of a deal, best first, each after its change in score."""
        choices = sorted(self.choices(self.start), key=lambda offer: offer[0])
        return [(change, self.to_moves(self.start, choice)[0]) for change, choice in choices]

    def is_progress(self, node: Node) -> bool:
        """Whether anything that lasts has happened since the start."""
        return self.left(node) < self.left(self.start)


class Cache(dict[Key, Value]):
    """A function's results by argument. Cheaper than lru_cache, and it starts afresh when full."""

    def __init__(self, function: Callable[[Key], Value], most: int = 30_000) -> None:
        self.function, self.most = function, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.most:
            self.clear()
        value = self[key] = self.function(key)
        return value


def vary_weights(weights: Mapping[str, int], seed: int, spread: float = 0.4) -> dict[str, int]:
    """The weights, each a little off unless the seed is 0. Variety wins the hard deals."""
    if not seed:
        return dict(weights)
    draw = random.Random(seed).random
    return {name: round(w * (1 + spread * (2 * draw() - 1))) for name, w in weights.items()}


def jitter(pile: bytes, seed: int, most: int) -> int:
    """Noise in a pile's score, from 0 to `most`, that changes with the seed. It is 0 at seed 0."""
    return (zlib.crc32(pile) * seed * 2_654_435_761 >> 16 & 255) * most >> 8


# The search model of a game that has none of its own. It prunes nothing.


class GeneralModel(Model[Any]):
    """A node is the state itself, and a choice is (move, the state that it leads to)."""

    is_blind, effort, growth = False, 2_000, 1.3
    thoroughness, most_held = 2.0, 400_000

    def __init__(self, state: Any) -> None:
        self.start = state

    def left(self, node: Any) -> int:
        return int(node.status != "won")

    def choices(self, node: Any) -> list[tuple[int, Choice]]:
        moves = node.legal_moves() if node.status == "playing" else ()
        return [(0, (move, plain.step(node, move))) for move in moves][::-1]  # the last goes first

    def advance(self, node: Any) -> int | None:
        return None

    def play(self, node: Any, choice: Choice) -> Any:
        return choice[1]

    def to_moves(self, node: Any, choice: Choice) -> list[Move]:
        return [choice[0]]
