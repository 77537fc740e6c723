"""How a search judges a Patience that it knows nothing of: by what is left, and how jumbled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, pairwise

from cards.coach.advice import Advice
from cards.coach.breadth_first import breadth_first
from cards.coach.games.move_cache import MoveCache, NumberedMove
from cards.coach.games.numbering import Node
from cards.coach.model import Cache, Model, jitter, vary_weights
from cards.core.errors import IllegalMove
from cards.core.move import Action, Carry, Discard, Move, MoveSequence
from cards.core.state import State
from cards.core.words import listing
from cards.more_games.patience.rules import Patience, definition_of, piles_of
from cards.more_games.patience.wording import pile_name

WEIGHTS = {
    "card": 50, "down": 40, "block": 30, "break": 14, "parked": 40, "used": 40, "tall": 16,
    "jitter": 14,
}  # fmt: skip
DUPLICATE_COST = 400  # for a move that is most likely the twin of another


class PatienceModel(Model[Node]):
    """A choice is a Way. It prunes nothing but the twins that the author has declared."""

    effort, foresight, most_shuttles, wrong_turns = 50_000, 6, 30, 4
    growth, patience, thoroughness, most_held = 1.15, 8, 1.0, 3_000_000

    def __init__(
        self, state: Patience, fair: bool, seed: int, ways: MoveCache | None = None
    ) -> None:
        self._state, self._ways = state, ways or MoveCache(state)
        self._numbering, definition = self._ways.numbering, definition_of(state)
        self._in_place = self._numbering.in_place(state)
        self.start = tuple(sorted(self._in_place))
        self.sibling = partial(PatienceModel, ways=self._ways)
        self.is_blind = any("??" in pile for pile in piles_of(state) if not pile.site.is_goal)
        self._packed = {end for routes in definition.routes.values() for end in routes}
        if all(site.is_goal for site in self._packed):  # no card moves twice, so a sweep can finish
            self.thoroughness = 8.0
        self._whole = {site for site in definition.routes if definition.whole_to(site)}
        self._has_twins = any(
            site.nth and self._numbering.alike[site.index] == 1 for site in self._packed
        )
        self._weights, self._seed = vary_weights(WEIGHTS, seed), seed
        self._costs, self._sizes = Cache(self._cost), Cache(self._size)
        self._offers = Cache(self._offer)
        self._won = self._ways.won.of

    @property
    def labour(self) -> int:
        return self._ways.asked

    def left(self, node: Node) -> int:
        return 0 if self.is_won(node) else 1 + sum(map(self._sizes.__getitem__, node))

    def is_won(self, node: Node) -> bool:
        return not self._numbering.is_waiting(node) and self._won(node)

    def is_progress(self, node: Node) -> bool:
        return self._numbering.is_waiting(node) or super().is_progress(node)

    def choices(self, node: Node) -> list[tuple[int, NumberedMove]]:
        offers = [*map(self._offers.__getitem__, self._ways.of(node))]
        return self._twins_last(offers) if self._has_twins else offers

    def advance(self, node: Node) -> int | None:
        return None

    def play(self, node: Node, choice: NumberedMove) -> Node:
        return choice.after(node)

    def to_moves(self, node: Node, choice: NumberedMove) -> list[Move]:
        """Only at the start is it known which of some interchangeable piles is which."""
        return [self._ways.move(choice, self._in_place if node == self.start else node)]

    def line(self, steps: Iterable[tuple[Node, NumberedMove]]) -> list[Move]:
        state, moves = self._state, []
        try:
            for _, way in steps:
                moves.append(self._ways.move(way, self._numbering.in_place(state)))
                state = state.step(moves[-1])
        except (ValueError, IllegalMove):
            raise ValueError(
                f"{state.title} is not as it is declared to be: cards.check will say how"
            ) from None
        return moves

    def _size(self, number: int) -> int:
        """A pile that moves whole is as good as one card."""
        pile = self._numbering.piles.get(number)
        if not pile or pile.site.is_goal:
            return 0
        return 1 if pile.site in self._whole else len(pile)

    def _cost(self, number: int) -> int:
        if not self._sizes[number]:
            return 0
        pile, weights = self._numbering.piles[number], self._weights
        cost = weights["card"] * self._sizes[number]
        if pile.site.group.is_stock:
            return cost
        cost += weights["down"] * pile.down
        cost += jitter("".join(pile).encode(), self._seed, weights["jitter"])
        if pile.site in self._whole:
            return cost
        if pile.site not in self._packed:
            return cost + weights["tall"] * len(pile) ** 2
        lowest = 14
        for card in pile.face_up:
            cost += weights["block"] * (card.rank > lowest)
            lowest = min(lowest, card.rank)
        cost += weights["break"] * sum(a.rank != b.rank + 1 for a, b in pairwise(pile.face_up))
        return cost + weights["used" if pile.site.group.fan else "parked"]

    def _offer(self, way: NumberedMove) -> tuple[int, NumberedMove]:
        change = sum(self._costs[new] - self._costs[old] for old, new in way.swaps)
        return max(change, 0) + 1 if way.action else change, way  # spending the stock is no gain

    def _twins_last(self, offers: list[tuple[int, NumberedMove]]) -> list[tuple[int, NumberedMove]]:
        """One space is most likely as good as the next, though the author has not said so."""
        piles, met = self._numbering.piles, set()
        for at, (change, way) in enumerate(offers):
            if way.size and not (target := piles[way.piles[1]]):
                source, kind = piles[way.piles[0]], (way.piles[0], way.size, target.site.group)
                if kind in met or (source.site.group, len(source)) == (kind[2], way.size):
                    offers[at] = change + DUPLICATE_COST, way
                met.add(kind)
        return offers


# What hints can say of any Patience.

MOST_ACTIONS = 20  # positions in which to look for one that shows a card


def _actions(state: Patience) -> list[Move]:
    return [move for move in state.legal_moves() if isinstance(move, Action)]


def _into_spaces(state: Patience) -> Iterator[Move]:
    """Moves that fill one space, and open none."""
    for move in state.legal_moves():
        if isinstance(move, Carry) and move.count < len(state.at(move.source).face_up):
            target = state.at(move.target)
            if not target and not target.site.is_goal:
                yield move


def _hidden(state: Patience) -> list[int]:
    return [pile.down for pile in piles_of(state)]


class PatienceAdvice(Advice):
    plans_end_in_a_deal = True

    def next_stage(self, seen: Patience) -> MoveSequence:
        """The first action that shows a card: now, after others, or once the spaces are filled."""
        filling: MoveSequence = ()
        while seen.has_unknown and not seen.unnamed():
            found = breadth_first(seen, _actions, Patience.after, most=MOST_ACTIONS)
            if line := next((line for state, line in found if state.unnamed()), ()):
                return filling + line
            if not (move := next(_into_spaces(seen), None)) or len(filling) == len(piles_of(seen)):
                break
            seen, filling = seen.after(move), (*filling, move)
        return ()

    def last_move(self, seen: Patience) -> MoveSequence:
        """Any move of cards that lasts."""
        ranked = PatienceModel(seen, fair=True, seed=0).ranked_moves()
        moves = (move for _, move in ranked if not isinstance(move, Action))
        return tuple(islice((move for move in moves if not self.can_be_undone(seen, move)), 1))

    def shows_cards(self, before: Patience, move: Move, after: Patience) -> bool:
        return bool(before.unnamed()) or _hidden(before) != _hidden(after)

    def may_be_stuck(self, state: Patience) -> State | None:
        return state.visible()

    def goes_up(self, move: Move, state: Patience) -> bool:
        return isinstance(move, Carry) and state.at(move.target).site.is_goal

    def command(self, seen: Patience, move: Move) -> str:
        if isinstance(move, Carry):
            is_whole = move.target in definition_of(seen).whole_to(seen.at(move.source).site)
            card = seen.lift(move.source, move.count)[-1 if is_whole else 0]
            return f"Move {card.label} to {pile_name(seen.at(move.target))}"
        if isinstance(move, Discard):
            return f"Discard {listing(pile[-1] for pile in seen.chosen(move))}"
        return definition_of(seen).actions[str(move)].title
