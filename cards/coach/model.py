"""What the search needs to know about a game."""

from __future__ import annotations

import random
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from cards.core import any_game
from cards.core.card import PACK, SUITS, UNKNOWN, Card
from cards.core.move import Move

Node = TypeVar("Node", bound=Hashable)
Argument = TypeVar("Argument")
Value = TypeVar("Value")
Choice = Any  # a move, in whatever form suits the model
ADVANCE = None  # the choice that opens the next stage: a deal, a rotation or a refill

RANK = 15  # a card's byte is 16 * suit + rank, and this is the mask for the rank
BLANK = 15  # the byte of `??`: it fits nowhere, and nothing fits on it
CODES = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK} | {UNKNOWN: BLANK}
CARDS = {code: card for card, code in CODES.items()}


def encode(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


class Model(ABC, Generic[Node]):
    """A game in a compact form for searching: positions are hashable nodes, and moves are choices.

    A lower score is better. A model gives only the change in score that each choice makes.
    """

    start: Node
    has_unknown: bool  # some card that has still to be played is a `??`

    # Tuning for the solver.
    width = 3  # of the first beam
    growth = 1.1  # the factor by which each beam is wider than the last
    max_stall = 8  # moves that a beam continues without improving its score
    exhaustive_share = 0.25  # nodes of exhaustive search for each node of beam search
    depth_first_share = 0.0  # likewise, of depth-first search
    max_stored = 1_200_000  # positions and queued moves that the exhaustive search may keep

    # Tuning for hints.
    hint_nodes: int  # the budget for one plan, which should take under two seconds
    replan_share = 1.0  # the share of that budget for each hint once the player is off the plan
    hint_width = 8  # of the beam that makes a plan while cards are hidden
    hints_start_greedy = False  # if true, a plan with every card known must beat greedy play
    last_resort = False  # if true, a fair model also offers the moves that it usually leaves out
    max_backtracks = 120  # positions that `finishing_moves` tries, beyond one for each card
    max_shuttles = 2_500  # moves that `only_shuttles` tries

    # Optional pruning: a key that is equal for equivalent nodes, and a test for hopeless ones.
    canonical_key: Callable[[Node], Hashable] | None = None
    is_dead: Callable[[Node], bool] | None = None
    # If nodes mean nothing outside this model: takes (state, fair, seed), and makes another model
    # that shares them.
    make_sibling: Callable[[Any, bool, int], Model[Node]] | None = None

    @abstractmethod
    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        """The (change in score, choice) of each move within the current stage."""

    @abstractmethod
    def advance(self, node: Node) -> int | None:
        """The change in score if the next stage is opened here. None if it cannot be."""

    @abstractmethod
    def play(self, node: Node, choice: Choice) -> Node: ...

    @abstractmethod
    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        """Translate a choice into the game's own moves."""

    @abstractmethod
    def left(self, node: Node) -> int:
        """How many cards have still to go. The game is won at 0."""

    def is_won(self, node: Node) -> bool:
        return not self.left(node)

    def line(self, steps: Iterable[tuple[Node, Choice]]) -> list[Move]:
        """Translate a path from the start into the game's own moves."""
        return [move for node, choice in steps for move in self.to_moves(node, choice)]

    @property
    def extra_work(self) -> int:
        """Work done besides visiting nodes, counted as the nodes that would take as long."""
        return 0

    def planners(self) -> Sequence[Model[Node]]:
        """The models whose beams plan a hint while cards are hidden."""
        return [self]

    def ranked_moves(self) -> list[tuple[int, Move]]:
        """The (change in score, move) of each first move but a deal, with the best first."""
        choices = sorted(self.choices(self.start), key=lambda pair: pair[0])
        return [(change, self.to_moves(self.start, choice)[0]) for change, choice in choices]

    def is_waiting(self, node: Node) -> bool:
        """Whether a `??` has turned up. Only a model whose hints use samples need say."""
        return False

    def is_deal(self, choice: Choice) -> bool:
        """Whether a choice is a deal, a draw or the like, and not a move of chosen cards."""
        return choice is ADVANCE

    def rules_order(self, node: Node) -> list[Choice]:
        """Every choice, as the model lists them, with ADVANCE last."""
        return [choice for _, choice in self._with_advance(node)]

    def greedy_order(self, node: Node) -> list[Choice]:
        """Every choice: those that improve the score, then deals, then the rest, best first."""
        choices = self._with_advance(node)
        choices.sort(key=lambda pair: -0.5 if self.is_deal(pair[1]) else pair[0])
        return [choice for _, choice in choices]

    def _with_advance(self, node: Node) -> list[tuple[int, Choice]]:
        return self.choices(node) + [(0, ADVANCE)] * (self.advance(node) is not None)

    def is_progress(self, node: Node) -> bool:
        """Whether a card has been cleared or revealed between the start and this node."""
        return self.is_waiting(node) or self.left(node) < self.left(self.start)


class Cache(dict[Argument, Value]):
    """A function's results by argument. It is faster than lru_cache, and is emptied when full."""

    def __init__(self, function: Callable[[Argument], Value], limit: int = 30_000) -> None:
        self.function, self.limit = function, limit

    def __missing__(self, key: Argument) -> Value:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.function(key)
        return value


def vary_weights(weights: Mapping[str, int], seed: int, spread: float = 0.4) -> dict[str, int]:
    """Scale each weight by a random factor, unless the seed is 0.

    Many beams with different weights win more hard deals than one wide beam does.
    """
    if not seed:
        return dict(weights)
    draw = random.Random(seed).random
    return {name: round(w * (1 + spread * (2 * draw() - 1))) for name, w in weights.items()}


def jitter(pile: bytes, seed: int, limit: int) -> int:
    """Random noise for a pile's score, from 0 to `limit`. It depends on the seed, and is 0 at 0."""
    return (zlib.crc32(pile) * seed * 2_654_435_761 >> 16 & 255) * limit >> 8


class GeneralModel(Model[Any]):
    """The model for a game that has none of its own. It prunes nothing.

    A node is the state itself, and a choice is (move, the state that it leads to).
    """

    has_unknown, hint_nodes, growth = False, 2_000, 1.3
    exhaustive_share, depth_first_share, max_stored = 2.0, 1.0, 400_000

    def __init__(self, state: Any) -> None:
        self.start = state

    def left(self, node: Any) -> int:
        return int(node.status != "won")

    def choices(self, node: Any) -> list[tuple[int, Choice]]:
        moves = node.legal_moves() if node.status == "playing" else ()
        choices = [(0, (move, any_game.step(node, move))) for move in moves]
        return choices[::-1]  # the last is tried first

    def advance(self, node: Any) -> int | None:
        return None

    def play(self, node: Any, choice: Choice) -> Any:
        return choice[1]

    def to_moves(self, node: Any, choice: Choice) -> list[Move]:
        return [choice[0]]
