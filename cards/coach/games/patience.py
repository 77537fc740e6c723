"""The search model and advice for a reader's `Patience`, scored by cards left and by disorder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, pairwise

from cards.coach.advice import Advice
from cards.coach.breadth_first import breadth_first
from cards.coach.games.move_cache import MoveCache, NumberedMove
from cards.coach.games.numbering import Node
from cards.coach.model import Cache, Model, jitter, vary_weights
from cards.coach.reasons.general import Reason
from cards.coach.reasons.patience import proposals
from cards.core.errors import IllegalMove
from cards.core.move import Action, Carry, Move, MoveSequence
from cards.core.state import State
from cards.more_games.patience.rules import Patience, definition_of, piles_of, with_guesses
from cards.more_games.patience.text import as_command, as_gerund

WEIGHTS = {
    "card": 50, "down": 40, "block": 30, "break": 14, "parked": 40, "used": 40, "tall": 16,
    "jitter": 14,
}  # fmt: skip
DUPLICATE_COST = 400  # for a move that is probably equivalent to another


class PatienceModel(Model[Node]):
    """A choice is a NumberedMove. The only pruning is what the author has declared."""

    hint_nodes, hint_width, max_shuttles, max_backtracks = 50_000, 6, 30, 4
    growth, max_stall, exhaustive_share, max_stored = 1.15, 8, 1.0, 3_000_000
    depth_first_share, hints_start_greedy = 1.0, True

    def __init__(
        self, state: Patience, fair: bool, seed: int, cache: MoveCache | None = None
    ) -> None:
        self._state, self._cache = state, cache or MoveCache(state)
        self._numbering, definition = self._cache.numbering, definition_of(state)
        self._in_place = self._numbering.in_place(state)
        self.start = tuple(sorted(self._in_place))
        self.make_sibling = partial(PatienceModel, cache=self._cache)
        self.has_unknown = any("??" in pile for pile in piles_of(state) if not pile.slot.is_goal)
        self._packed = {end for routes in definition.routes.values() for end in routes}
        # A proof is quick if no card moves twice. A count is the sign of a redeal, or the like.
        if all(slot.is_goal for slot in self._packed) and not definition.counts:
            self.exhaustive_share, self.depth_first_share = 8.0, 0.25
        self._whole = {slot for slot in definition.routes if definition.whole_to(slot)}
        self._has_duplicates = any(
            slot.nth and self._numbering.alike[slot.index] == 1 for slot in self._packed
        )
        self._weights, self._seed = vary_weights(WEIGHTS, seed), seed
        self._costs, self._sizes = Cache(self._cost), Cache(self._size)
        self._scored = Cache(self._score)
        self._won = self._cache.won.of

    @property
    def extra_work(self) -> int:
        return self._cache.calls

    def left(self, node: Node) -> int:
        return 0 if self.is_won(node) else 1 + sum(map(self._sizes.__getitem__, node))

    def is_won(self, node: Node) -> bool:
        return not self._numbering.is_waiting(node) and self._won(node)

    def is_waiting(self, node: Node) -> bool:
        return self._numbering.is_waiting(node)

    def choices(self, node: Node) -> list[tuple[int, NumberedMove]]:
        choices = [*map(self._scored.__getitem__, self._cache.of(node))]
        return self._duplicates_last(choices) if self._has_duplicates else choices

    def advance(self, node: Node) -> int | None:
        return None

    def is_deal(self, choice: NumberedMove) -> bool:
        return choice.is_deal

    def play(self, node: Node, choice: NumberedMove) -> Node:
        return choice.after(node)

    def to_moves(self, node: Node, choice: NumberedMove) -> list[Move]:
        """Only at the start is it known which of some interchangeable piles is which."""
        return [self._cache.move(choice, self._in_place if node == self.start else node)]

    def line(self, steps: Iterable[tuple[Node, NumberedMove]]) -> list[Move]:
        state, moves = self._state, []
        try:
            for _, numbered in steps:
                moves.append(self._cache.move(numbered, self._numbering.in_place(state)))
                state = state.step(moves[-1])
        except (ValueError, IllegalMove):
            raise ValueError(
                f"{state.title} is not as it is declared to be: cards.check will say how"
            ) from None
        return moves

    def _size(self, number: int) -> int:
        """A pile that moves whole is as good as one card."""
        pile = self._numbering.piles.get(number)
        if not pile or pile.slot.is_goal:
            return 0
        return 1 if pile.slot in self._whole else len(pile)

    def _cost(self, number: int) -> int:
        if not self._sizes[number]:
            return 0
        pile, weights = self._numbering.piles[number], self._weights
        cost = weights["card"] * self._sizes[number]
        if pile.slot.group.is_stock:
            return cost
        cost += weights["down"] * pile.down
        cost += jitter("".join(pile).encode(), self._seed, weights["jitter"])
        if pile.slot in self._whole:
            return cost
        if pile.slot not in self._packed:
            return cost + weights["tall"] * len(pile) ** 2
        lowest = 14
        for card in pile.face_up:
            cost += weights["block"] * (card.rank > lowest)
            lowest = min(lowest, card.rank)
        cost += weights["break"] * sum(a.rank != b.rank + 1 for a, b in pairwise(pile.face_up))
        return cost + weights["used" if pile.slot.group.fan else "parked"]

    def _score(self, numbered: NumberedMove) -> tuple[int, NumberedMove]:
        change = sum(self._costs[new] - self._costs[old] for old, new in numbered.swaps)
        if numbered.is_deal:  # spending the stock is no gain
            change = max(change, 0) + 1
        return change, numbered

    def _duplicates_last(
        self, choices: list[tuple[int, NumberedMove]]
    ) -> list[tuple[int, NumberedMove]]:
        """Penalise moves to a second space, which is probably no better than the first."""
        piles, met = self._numbering.piles, set()
        for at, (change, numbered) in enumerate(choices):
            if numbered.size and not (target := piles[numbered.piles[1]]):
                source, kind = (
                    piles[numbered.piles[0]],
                    (numbered.piles[0], numbered.size, target.slot.group),
                )
                if kind in met or (source.slot.group, len(source)) == (kind[2], numbered.size):
                    choices[at] = change + DUPLICATE_COST, numbered
                met.add(kind)
        return choices


# What hints can say of any Patience.

MAX_ACTIONS = 20  # positions searched for an action that reveals a card


def _actions(state: Patience) -> list[Move]:
    return [move for move in state.legal_moves() if isinstance(move, Action)]


def _into_spaces(state: Patience) -> Iterator[Move]:
    """Moves that fill one space, and open none."""
    for move in state.legal_moves():
        if isinstance(move, Carry) and move.count < len(state.at(move.source).face_up):
            target = state.at(move.target)
            if not target and not target.slot.is_goal:
                yield move


class PatienceAdvice(Advice):
    plans_end_in_a_deal = True

    def next_stage(self, seen: Patience) -> MoveSequence:
        """The first action that shows a card: now, after others, or once the spaces are filled."""
        filling: MoveSequence = ()
        while seen.has_unknown and not seen.place_to_name():
            found = breadth_first(seen, _actions, Patience.after, max_expanded=MAX_ACTIONS)
            if line := next((line for state, line in found if state.place_to_name()), ()):
                return filling + line
            if not (move := next(_into_spaces(seen), None)) or len(filling) == len(piles_of(seen)):
                break
            seen, filling = seen.after(move), (*filling, move)
        return ()

    def last_resort_move(self, seen: Patience) -> MoveSequence:
        """The best move of cards that is not a shuttle."""
        ranked = PatienceModel(seen, fair=True, seed=0).ranked_moves()
        moves = (move for _, move in ranked if not isinstance(move, Action))
        return tuple(islice((move for move in moves if not self.can_be_undone(seen, move)), 1))

    def can_be_undone(self, state: Patience, move: Move) -> bool:
        if not isinstance(move, Action):
            return super().can_be_undone(state, move)
        after = state.after(move)
        return any(after.after(back) == state for back in _actions(after))

    def remembers(self, state: Patience) -> bool:
        return True

    def samples(self, known: Patience) -> bool:
        return known.has_unknown

    def guess(self, known: Patience, seed: int) -> State:
        return with_guesses(known, seed)

    def position_to_search_if_stuck(self, state: Patience) -> State | None:
        return state.visible()

    def goes_up(self, move: Move, state: Patience) -> bool:
        return isinstance(move, Carry) and state.at(move.target).slot.is_goal

    def is_safe(self, seen: Patience, move: Carry) -> bool:
        return bool(seen.is_safe_to_send(move))

    def reasons(self, seen: Patience, plan: MoveSequence) -> Iterator[Reason]:
        return proposals(seen, plan)

    def as_command(self, seen: Patience, move: Move) -> str:
        return as_command(seen, move)

    def as_gerund(self, state: Patience, move: Move) -> str:
        return as_gerund(state, move)
