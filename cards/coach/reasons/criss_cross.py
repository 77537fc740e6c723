"""The kinds of reason and mistake that are particular to Criss Cross."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from cards.coach.breadth_first import breadth_first
from cards.coach.reasons.general import Forced, Mistake, Reason, when
from cards.core.card import Card
from cards.core.move import Carry, Discard, Move, MoveSequence, PlacedCard
from cards.core.words import listing
from cards.games.criss_cross.rules import CLOSE, REFILL, CrissCross

MAX_POSITIONS = 3_000  # positions that are tried, to prove that some cards can never go


def placed(state: CrissCross, cards: Iterable[Card]) -> tuple[PlacedCard, ...]:
    cells = {card: cell for cell, card in state.grid.items()}
    return tuple(PlacedCard(card, cells[card], 0) for card in cards if card in cells)


def can_pair(state: CrissCross, cards: Iterable[PlacedCard]) -> bool:
    """Whether any two of the cards share a column, or a diagonal that counts."""
    cells = [each.place for each in placed(state, (each.card for each in cards))]
    return any({*two} <= {*pair.cells} for two in combinations(cells, 2) for pair in state.pairs())


def names(cards: Iterable[PlacedCard]) -> str:
    return listing(each.card for each in cards)


class Pairs(Reason):
    """The line ends by discarding the cards, which would not pair without its first move."""

    def holds(self) -> bool:
        state = self.state
        anyway = [state, state.step(CLOSE)] if state.is_open and self.line[0] != CLOSE else [state]
        return self.needs_first_move() and not any(can_pair(s, self.cards) for s in anyway)

    def needs_first_move(self) -> bool:
        last = self.line[-1]
        taken = self.states[-2].report(last).moved
        if not isinstance(last, Discard) or taken != tuple(each.card for each in self.cards):
            return False
        return not can_pair(played_alike(self.state, self.states[1], self.line[1:-1]), self.cards)

    def words(self) -> str:
        then = "once the rows close up" if self.line[1:-1] == (CLOSE,) else when(self.line)
        return f"lets {names(self.cards)} pair {then}"


class KeepsPair(Pairs):
    def holds(self) -> bool:
        is_showing = can_pair(self.state, self.cards)
        return self.line[1:-1] == (CLOSE,) and is_showing and self.needs_first_move()

    def words(self) -> str:
        return f"keeps {names(self.cards)} from being parted when the rows close up"


class NextPair(Reason):
    """The line ends by discarding the cards, which need not depend on its first move."""

    is_specific = False

    def holds(self) -> bool:
        return isinstance(self.line[-1], Discard)

    def words(self) -> str:
        return f"is part of a plan to pair {names(self.cards)} {when(self.line)}"


class WouldPart(Reason):
    def holds(self) -> bool:
        state, is_taken = self.state, isinstance(self.line[0], Discard)
        return is_taken and state.is_open and not can_pair(state.step(CLOSE), self.cards)

    def words(self) -> str:
        return "takes them while you can, since closing up now would part them"


class NoPair(Forced):
    def holds(self) -> bool:
        return super().holds() and not self.state.pairs()

    def words(self) -> str:
        return "is all that you can do, with no pair showing"


class OnlyPair(Forced):
    def holds(self) -> bool:
        return super().holds() and isinstance(self.line[0], Discard)

    def words(self) -> str:
        return "is the only pair, and you must take one to go on"


class ForTheRefill(Reason):
    is_specific = False

    def holds(self) -> bool:
        return self.line[-1] == REFILL and not any(isinstance(m, Discard) for m in self.line[1:])

    def words(self) -> str:
        return "ends the round in the way that the coach likes best for the refill"


class PairMistake(Mistake):
    """A move cost a pair, which are the `cards`."""

    def concerns_goal(self) -> bool:
        wanted = self.wrong.goal_cards
        return not wanted or any(each.card in wanted for each in self.cards)


class Parted(PairMistake):
    """The line takes the pair first."""

    def holds(self) -> bool:
        return (
            self.wrong.move == CLOSE
            and can_pair(self.state, self.cards)
            and not can_pair(self.state.step(CLOSE), self.cards)
            and self.state.report(self.line[0]).moved == tuple(each.card for each in self.cards)
        )

    def words(self) -> str:
        return f"Closing up parted {names(self.cards)}, which could have gone first."


class EndedPairing(PairMistake):
    """The line takes the pair first."""

    def holds(self) -> bool:
        taken = self.state.report(self.line[0]).moved
        is_pair = isinstance(self.line[0], Discard) and {*taken} == {c.card for c in self.cards}
        return is_pair and isinstance(self.wrong.move, Carry)

    def words(self) -> str:
        return (
            f"{self.doing} ruled out any pair until the rows close up, "
            f"and {names(self.cards)} could have gone first."
        )


class Misaligned(PairMistake):
    """The cards pair when the line closes up, but not if the wrong move is made first."""

    def holds(self) -> bool:
        turn = self.line[: self.line.index(CLOSE) + 1]
        after = self.state.step(self.wrong.move)
        return (
            after.is_open
            and can_pair(self.states[len(turn)], self.cards)
            and not can_pair(played_alike(after, self.state, turn), self.cards)
            and not can_pair(after.step(CLOSE), self.cards)
        )

    def words(self) -> str:
        cards = names(self.cards)
        return f"{self.doing} changed how the rows close up, so that {cards} miss each other."


class Stranded(PairMistake):
    """The line discards two cards of a rank, which no play at all discards after the wrong move."""

    def holds(self) -> bool:
        cards, after = {each.card for each in self.cards}, self.state.step(self.wrong.move)
        return cards <= stranded_cards(after) and cards <= {*self.states[-1].cards_out()}

    def words(self) -> str:
        return f"{self.doing} left no way to pair {names(self.cards)}."


class NoMorePairs(Mistake):
    """The line discards more cards, and after the wrong move no play discards any."""

    def holds(self) -> bool:
        after = self.state.step(self.wrong.move)
        return len(self.states[-1].grid) < len(after.grid) == len(stranded_cards(after))

    def words(self) -> str:
        return f"{self.doing} left no way to make another pair."


class InOneRow(Stranded):
    def holds(self) -> bool:
        return _share_a_row(self.cards) and super().holds()

    def words(self) -> str:
        cards = names(self.cards)
        if _share_a_row(placed(self.state, [each.card for each in self.cards])):
            return (
                f"{self.doing} left no way to pair {cards}: they share a row, and rows never pair."
            )
        return (
            f"{self.doing} left {cards} in one row, and rows never pair. "
            "No later move could put that right."
        )


def _share_a_row(cards: Iterable[PlacedCard]) -> bool:
    return len({str(each.place)[1] for each in cards}) == 1


def same_cards(state: CrissCross, original: CrissCross, move: Move) -> Move | None:
    """The legal move in `state` that does to the same cards what `move` does in `original`."""
    legal = state.legal_moves()
    if isinstance(move, Discard):
        move = Discard(tuple(str(p.place) for p in placed(state, original.report(move).moved)))
    elif isinstance(move, Carry):  # the same card to the same row, whatever its column
        wanted = original.report(move).moved, str(move.target)[1]
        slides = (m for m in legal if isinstance(m, Carry))
        return next(
            (m for m in slides if (state.report(m).moved, str(m.target)[1]) == wanted), None
        )
    return move if move in legal else None


def played_alike(state: CrissCross, original: CrissCross, line: MoveSequence) -> CrissCross:
    """Play in `state` as much as possible of a line that was made for `original`."""
    for move in line:
        if alike := same_cards(state, original, move):
            state = state.step(alike)
        original = original.step(move)
    return state


@lru_cache(maxsize=2)
def stranded_cards(state: CrissCross) -> frozenset[Card]:
    """The cards that are proved impossible to discard. It is empty if the search is too large."""
    stay = set(state.grid.values())
    for tried, (now, _) in enumerate(breadth_first(state, CrissCross.legal_moves), 1):
        stay &= {*now.grid.values()}
        if now.stock or tried > MAX_POSITIONS or not stay:
            return frozenset()
    return frozenset(stay)
