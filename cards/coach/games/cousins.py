"""The cousins' additions to Cisco's model and advice. docs/coach.md explains the pruning."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from cards.coach.games.cisco import (
    KIND,
    RED,
    TAKES,
    UP,
    CiscoAdvice,
    CiscoModel,
    Node,
    TargetsByKind,
    cut,
    packets,
)
from cards.coach.games.deadlock import is_deadlocked
from cards.coach.games.heaps import HeapSearch
from cards.coach.model import ADVANCE, CARDS, RANK, Cache, Choice, encode
from cards.coach.reasons.general import Reason, Shows
from cards.core.card import KING
from cards.core.move import Carry, Move, MoveSequence, Place
from cards.core.state import State
from cards.core.words import count
from cards.games.cisco.rules import DEAL
from cards.more_games.cousins.ingredients import Ingredients
from cards.more_games.cousins.rules import REDEAL, Columns

WASTE, RESERVE = -2, -3  # as sources and targets


def _groups(groups: str, column: bytes) -> list[tuple[int, int]]:
    """Like `packets`, but only those that the recipe's `groups` allows to move."""
    found = packets(column)
    for size, (_, at) in enumerate(found if groups != "any" else ()):
        if size and (groups == "single" or TAKES[column[at]] != found[size - 1][0]):
            return found[:size]
    return found


def _root(column: bytes) -> bytes:
    """The column up to its first face-up card."""
    return column[: len(column) - len(packets(column)) + 1]


def _is_one_run(column: bytes) -> bool:
    return _groups("run", column) == packets(column)


def _turns(recipe: Ingredients, talon: tuple[int, int, int]) -> list[tuple[int, int, int]]:
    """The (size, pass, turns needed) of each waste that can be reached by turning the stock."""
    (size, turned, passes), seen = talon, dict[tuple[int, int], int]()
    while (turned, passes) not in seen:
        seen[turned, passes] = len(seen)
        if turned < size:
            turned = min(turned + recipe.draw, size)
        elif size and passes != recipe.passes:
            turned, passes = 0, passes + bool(recipe.passes)
    return [(*where, turns) for where, turns in seen.items()]


class CousinModel(CiscoModel):
    """Cisco's model, with a waste and a reserve.

    In place of the stock, a node has the *talon*: the waste followed by the stock. Its last item is
    (cards in the waste, pass, reserve). In a choice from the waste, the index is replaced by an
    item of `_turns`.
    """

    def __init__(self, state: Columns, fair: bool, seed: int) -> None:
        super().__init__(state, fair, seed)
        self.recipe = recipe = state.recipe
        self.rows = recipe.stock == "row"
        self.packets = Cache(partial(_groups, recipe.groups))
        self.roots, self.alive = Cache(_root), set[Hashable]()
        self.turns = Cache(partial(_turns, recipe))
        self.fillers = range(2 * KING if recipe.spaces == "king" else 2, 2 * KING + 2)
        self.comes_back = recipe.back
        if recipe.groups != "any":
            self.exhaustive_share = 1.0
        is_plain = recipe.groups == "run" and recipe.spaces == "king" and not recipe.waiving
        self.keeps_runs = is_plain and not fair and not state.has_unknown
        if recipe.stock == "waste" and not recipe.waiving:
            self.canonical_key, self.exhaustive_share = self._canonical_key, 4.0
            if self.keeps_runs and recipe.packs == 1 and all(map(_is_one_run, self.start[0])):
                self.is_dead = self._is_dead
        extra = len(state.waste), state.pass_number, encode(state.reserve)
        self.start = *self.start[:2], encode(state.waste + state.stock), extra
        self.heaps = HeapSearch(len(state.columns), set(self.start[2]))

    def left(self, node: Node) -> int:
        return sum(map(len, node[0])) + len(node[2]) + len(node[3][2])

    def choices(self, node: Node) -> list[tuple[int, Choice]]:
        found, (columns, wants, talon, _) = super().choices(node), node
        if not self.keeps_runs or (self.rows and talon):
            return found

        def is_useless_split(source: int, at: int, target: int) -> bool:
            if source < 0 or target < 0 or not at:
                return False
            parent = columns[source][at - 1]
            return TAKES[parent] == KIND[columns[source][at]] and parent not in wants

        found = [pair for pair in found if not is_useless_split(*pair[1])]
        if any(choice[0] == UP for _, choice in found):
            lowest = self._lowest_needing_parent(node)
            found = [pair for pair in found if pair[1][0] != UP or pair[1][1] & RANK > lowest]
        return found

    def _lowest_needing_parent(self, node: Node) -> int:
        """The lowest rank of a movable card that could be packed on a card from a foundation."""
        columns, wants, talon, _ = node
        ready = [talon[size - 1] for size, _, _ in self._turns(node) if size]
        for column in filter(None, columns):
            for _, at in self.packets[column]:
                is_part = at and TAKES[column[at - 1]] == KIND[column[at]]
                if not is_part or column[at - 1] in wants or self.recipe.packs > 1:
                    ready.append(column[at])
        return min(
            (
                code & RANK
                for code in ready
                if any(
                    want & RANK > (code & RANK) + 1 and RED[want >> 4] != RED[code >> 4]
                    for want in wants
                )
            ),
            default=KING,
        )

    def _is_dead(self, node: Node) -> bool:
        """Try both proofs, unless a node with the same cards left to move has passed them."""
        heaps = [*map(self.roots.__getitem__, node[0])]
        if (key := b"\0".join(heaps) + node[2]) in self.alive:
            return False
        if is_deadlocked(self.recipe.draw, node) or self.heaps.is_hopeless(heaps):
            return True
        if len(self.alive) >= 100_000:
            self.alive.clear()
        self.alive.add(key)
        return False

    def _canonical_key(self, node: Node) -> Hashable:
        columns, wants, talon, (turned, passes, _) = node
        if not self.recipe.passes and (turned == len(talon) or not turned % self.recipe.draw):
            turned = 0  # the same cards come round from here as from the start of a pass
        if self.is_dead:
            # Runs can change parents, so it matters only where each begins, and what can go up.
            ready = bytes([column[-1] for column in columns if column and column[-1] in wants])
            columns = tuple(map(self.roots.__getitem__, columns))
            wants += bytes(sorted(ready))
        return b"\0".join(sorted(columns)), wants, talon, turned, passes

    def more_choices(self, node: Node, targets: TargetsByKind) -> list[tuple[int, Choice]]:
        columns, wants, talon, (turned, _, reserve) = node
        cost, recipe, found = self.cost, self.recipe, list[tuple[int, Choice]]()
        if recipe.waiving and turned == len(talon) and not reserve:
            for source, column in enumerate(columns):
                for _, at in self.packets[column]:
                    change = cost[cut(column, at)] - cost[column] + self._reserve_cost(column[at:])
                    found.append((change, (source, at, RESERVE)))
        for lifted, source, where, group in self._other_sources(node):
            if source != UP and len(group) == 1 and group[0] in wants:
                found.append((lifted, (source, where, UP)))
            if source != RESERVE or not where:
                for target in targets.get(KIND[group[0]], ()):
                    change = lifted + cost[columns[target] + group] - cost[columns[target]]
                    found.append((change, (source, where, target)))
        if recipe.waiving and recipe.stock == "waste" and not self.fair:
            # Waiving waits for an empty stock, so here a turn can matter with no card played.
            found += [(0, (WASTE, where, WASTE)) for where in self._turns(node) if where[2] == 1]
        return found

    def _reserve_cost(self, reserve: bytes) -> int:
        return self.weights["card"] * len(reserve) + self.weights["break"] * bool(reserve)

    def _other_sources(self, node: Node) -> Iterator[tuple[int, int, Choice, bytes]]:
        """Yield (change in score, source, index, cards) for the waste, reserve and foundations."""
        _, wants, talon, (turned, passes, reserve) = node
        if self.recipe.stock == "waste":
            spent = self.weights["stock turned"] if self.recipe.passes else 0
            for where in self._turns(node):
                if where[0]:
                    used = where[0] - turned + (where[1] - passes) * len(talon)
                    card = talon[where[0] - 1 : where[0]]
                    yield spent * used - self.weights["waste card"], WASTE, where, card
                if self.fair:
                    break
        for at in sorted({0, len(reserve) - 1}) if reserve else ():
            yield (
                self._reserve_cost(reserve[:at]) - self._reserve_cost(reserve),
                RESERVE,
                at,
                reserve[at:],
            )
        if self.recipe.back and (not self.fair or self.last_resort or not self.has_unknown):
            lowest = min(want & RANK for want in wants)  # of the cards in play
            for want in dict.fromkeys(wants):
                if want & RANK > lowest + 1:  # else nothing could ever be packed on it
                    yield 0, UP, want - 1, bytes([want - 1])

    def _turns(self, node: Node) -> list[tuple[int, int, int]]:
        return self.turns[len(node[2]), node[3][0], node[3][1]]

    def play(self, node: Node, choice: Choice) -> Node:
        if choice is ADVANCE or (choice[0] >= 0 and choice[2] >= UP):
            return CiscoModel.play(self, node, choice)
        before, wants, talon, (turned, passes, reserve) = node
        (source, at, target), columns = choice, list(before)
        if target == WASTE:
            return before, wants, talon, (at[0], at[1], reserve)
        if target == RESERVE:
            columns[source] = cut(before[source], at)
            return tuple(columns), wants, talon, (turned, passes, before[source][at:])
        if source == RESERVE:
            group, reserve = reserve[at:], reserve[:at]
        elif source == UP:
            group, wants = bytes([at]), wants.replace(bytes([at + 1]), bytes([at]), 1)
        else:
            turned, passes = at[0] - 1, at[1]
            group, talon = talon[turned : turned + 1], talon[:turned] + talon[turned + 1 :]
        return self.put(columns, wants, group, target, talon, (turned, passes, reserve))

    def to_moves(self, node: Node, choice: Choice) -> list[Move]:
        if choice is ADVANCE or (choice[0] >= 0 and choice[2] >= UP):
            return super().to_moves(node, choice)
        source, at, target = choice
        place: Place = "F" if target == UP else target + 1
        if target == RESERVE:
            return [Carry(source + 1, "R", len(node[0][source]) - at)]
        if source == RESERVE:
            return [Carry("R", place, len(node[3][2]) - at)]
        if source == UP:
            return [Carry(f"F{CARDS[at]}", place)]
        turns = [size for size, _, taken in self._turns(node) if taken < at[2]]
        moves: list[Move] = [DEAL if size < len(node[2]) else REDEAL for size in turns]
        return moves if target == WASTE else [*moves, Carry("W", place)]


# What hints know of a waste and a reserve, beyond what they know of Cisco.


class CousinAdvice(CiscoAdvice):
    grading = None

    def next_stage(self, seen: Any) -> MoveSequence:
        return (REDEAL,) if seen.can_redeal and _comes_round(seen) else super().next_stage(seen)

    def is_wasteful(self, seen: Any, move: Move) -> bool:
        """Taking a card back undoes work, and waiving uses up the only reserve."""
        if not isinstance(move, Carry):
            return False
        if move.target != "R":
            return str(move.source).startswith("F")
        others = (m for m in seen.legal_moves() if isinstance(m, Carry) and m.target != "R")
        return not self._digs(seen, move) or any(not self.can_be_undone(seen, m) for m in others)

    def _digs(self, seen: Any, move: Carry) -> bool:
        """Whether a move turns a card, empties its column, or frees a card that can go up."""
        under = seen.column(move.source)[: -move.count][-1:]
        return not under or not under[0].rank or bool(seen.goes_up(under[0]))

    def position_to_search_if_stuck(self, state: Any) -> State | None:
        if state.recipe.stock != "waste":
            return super().position_to_search_if_stuck(state)
        seen: Columns = state.visible()
        if all(card.rank for card in seen.stock + seen.waste) or seen.place_to_name():
            return seen
        # Any unseen card might come to the top of the waste, so suppose that all of them do.
        known = tuple(card for card in seen.waste + seen.stock if card.rank)
        recipe = seen.recipe.but(draw=1, passes=None)
        return replace(seen, recipe=recipe, stock=known + seen.unaccounted_cards(), waste=())

    def action(self, seen: Any, move: Move) -> tuple[str, str]:
        if seen.recipe.stock != "waste":
            return super().action(seen, move)
        if move == REDEAL:
            return "Redeal", "redealing"
        if left := len(seen.step(move).stock):
            return f"Draw, leaving {count(left, 'card')} in the stock", "drawing"
        return f"Draw the last {'card' if len(seen.stock) == 1 else 'cards'}", "drawing"

    def destination(self, seen: Any, move: Carry) -> str:
        where = "into the reserve" if move.target == "R" else super().destination(seen, move)
        return f"back from its foundation, {where}" if str(move.source).startswith("F") else where

    def reasons(self, seen: Any, plan: MoveSequence) -> Iterator[Reason]:
        if plan[0] == REDEAL:
            yield ComesRound(seen, _comes_round(seen))
        if plan[0] == DEAL and seen.recipe.stock == "waste":
            yield Shows(seen, plan[:1])
        for reason in super().reasons(seen, plan):
            if not reason.is_specific:  # the plain ones come last
                yield Plays(seen, plan[:1])
            yield reason


class Plays(Reason):
    """The move plays a card from the waste or the reserve."""

    def holds(self) -> bool:
        return isinstance(self.line[0], Carry) and self.line[0].source in ("W", "R")

    def words(self) -> str:
        is_waste = len(self.states[1].waste) < len(self.state.waste)
        return f"takes it out of the {'waste' if is_waste else 'reserve'}"


class ComesRound(Reason):
    """The line redeals, draws to a card that is known, and plays it."""

    def holds(self) -> bool:
        return bool(self.line) and isinstance(self.line[-1], Carry)

    def words(self) -> str:
        return f"brings the {self.states[-2].waste[-1].label} round again, which can be played"


def _comes_round(seen: Columns) -> MoveSequence:
    """A redeal, then draws until a card is unknown or playable, then that card's move if any."""
    line, seen = MoveSequence((REDEAL,)), seen.step(REDEAL)
    while seen.stock:
        line, seen = (*line, DEAL), seen.step(DEAL)
        plays = [m for m in seen.legal_moves() if isinstance(m, Carry) and m.source == "W"]
        if seen.place_to_name() or plays:
            return (*line, *plays[:1])
    return ()
