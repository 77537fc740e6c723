"""The base classes of reasons and mistakes, and the kinds of each that suit any game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from cards.core.card import Cards
from cards.core.errors import IllegalMove
from cards.core.game import replay
from cards.core.move import Action, Move, MoveSequence, PlacedCard
from cards.core.state import Status, describe_move
from cards.core.words import count, listing

# For "two moves later" and so on, up to the last move of the longest line.
_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
MAX_REASON_MOVES = 12  # the most moves that a specific reason may refer to


@dataclass(frozen=True)
class Reason(ABC):
    """A claim about a position. Its class is its kind, and `line` is the play that shows it.

    A game's advice proposes reasons freely. Only one that `holds` is ever put in `words`.
    """

    state: Any
    line: MoveSequence
    cards: tuple[PlacedCard, ...] = ()

    is_specific: ClassVar[bool] = True  # false for a general remark that names no cause

    @abstractmethod
    def holds(self) -> bool:
        """Test the claim against the rules."""

    @abstractmethod
    def words(self) -> str:
        """For a hint, a clause to follow "That". For a mistake, a sentence."""

    @cached_property
    def states(self) -> list[Any]:
        """The positions along the line; none if the rules refuse it."""
        try:
            return replay(self.state, self.line)
        except IllegalMove:
            return []


AnyReason = TypeVar("AnyReason", bound=Reason)


def first_true(proposed: Iterable[AnyReason]) -> AnyReason:
    """Return the first reason whose line is legal and whose claim holds."""
    return next(reason for reason in proposed if reason.states and reason.holds())


def when(line: MoveSequence) -> str:
    """Say when a line's last move comes, as "two moves later", since "2" looks like a rank."""
    if len(line) > MAX_REASON_MOVES:
        return f"{len(line) - 1} moves later"
    return "next" if len(line) == 2 else f"{_SPELLED[len(line) - 3]} moves later"


class Wins(Reason):
    def holds(self) -> bool:
        return len(self.line) == 1 and self.states[-1].status == Status.WON

    def words(self) -> str:
        return "wins the game"


class Forced(Reason):
    def holds(self) -> bool:
        return bool(self.state.legal_moves() == [self.line[0]])

    def words(self) -> str:
        return "is the only move that you have"


class Shows(Reason):
    def holds(self) -> bool:
        return bool(self.states[1].place_to_name())

    def words(self) -> str:
        step = describe_move(self.state, self.line[0], self.states[1])
        turned = sum(not card.rank for card in (*step.turned, *step.dealt))
        hidden, after = (sum(not card.rank for card in s.all_cards()) for s in self.states[:2])
        if after > hidden:  # cards that were showing have been shuffled
            return f"turns up {count(turned, 'shuffled card')}"
        if hidden == 1:
            return "turns up the last hidden card"
        return f"turns up {turned if turned > 1 else 'one'} of the {hidden} hidden cards"


class OnTheWay(Reason):
    """The line wins soon. A distant win would give a player nothing to look for."""

    is_specific = False

    def holds(self) -> bool:
        return len(self.line) <= MAX_REASON_MOVES and self.states[-1].status == Status.WON

    def words(self) -> str:
        return f"leads to a win in {count(len(self.line), 'move')}"


class Clears(Reason):
    """The line clears cards, and its last move clears at least one."""

    is_specific = False

    @cached_property
    def cleared(self) -> list[int]:
        """The cards cleared by each move. A draw clears none, even if it goes to the same pile."""
        steps = zip(self.line, self.states, self.states[1:], strict=False)
        return [
            0 if isinstance(move, Action) else len(after.cards_out()) - len(before.cards_out())
            for move, before, after in steps
        ]

    def holds(self) -> bool:
        return self.cleared[-1] > 0 and sum(self.cleared) > 0

    def words(self) -> str:
        cards = count(sum(self.cleared), "card")
        if len(self.line) == 1:
            return f"clears {cards}"
        return f"begins a plan that clears {cards} in {len(self.line)} moves"


class Best(Reason):
    """The fallback, for when no other reason holds."""

    is_specific = False

    def holds(self) -> bool:
        return True

    def words(self) -> str:
        return "is the best that the coach has found by looking ahead"


# What a mistake is, and the kinds of mistake that can be made in any game.


@dataclass(frozen=True)
class WrongMove:
    """A move after which a goal was out of reach, with what is needed to explain why."""

    state: Any  # before the move, with its hidden cards
    move: Move
    good: MoveSequence  # a way to the goal from there
    foreseen: int  # how many of those moves need no hidden card, and so may be mentioned
    # Takes moves to play from `state`, and a number of extra moves to allow. Returns the rest of
    # a way to the goal, or None if it finds none.
    find_rest: Callable[[MoveSequence, int], MoveSequence | None]
    as_gerund: Callable[[Any, Move], str]  # a move in words: "closing up"
    left: int | None = None  # the moves that were left, if it is proved that they are now too few
    barred: str = ""  # a move that the exercise forbids
    goal_cards: Cards = ()  # the cards that the goal names, if it names any
    # Whether it is proved that every way to the goal from `state` uncovers a card.
    must_uncover: Callable[[PlacedCard], bool] = lambda card: False


@dataclass(frozen=True)
class Mistake(Reason):
    """`line` is what would have worked, and `cards` are where the wrong move has left them."""

    wrong: WrongMove = field(kw_only=True, compare=False, repr=False)

    def concerns_goal(self) -> bool:
        """False for a cause that may be true, but that is about some other aim."""
        return True

    @property
    def doing(self) -> str:
        """The wrong move, to begin a sentence."""
        words = self.wrong.as_gerund(self.state, self.wrong.move)
        return words[0].upper() + words[1:]


class Barred(Mistake):
    def holds(self) -> bool:
        return str(self.wrong.move) == self.wrong.barred

    def words(self) -> str:
        return f"{self.doing} is not allowed in this exercise."


class WastedMove(Mistake):
    """The goal could still be reached, if one more move were allowed."""

    is_specific = False

    def holds(self) -> bool:
        find_rest, made = self.wrong.find_rest, (self.wrong.move,)
        return self.wrong.left is not None and find_rest(made, 1) is not None

    def words(self) -> str:
        return f"{self.doing} spent a move that you could not spare."


@dataclass(frozen=True)
class TooSoon(Mistake):
    """The line makes the same move after `first` others, and reaches the goal."""

    first: int = 1

    def holds(self) -> bool:
        return self.wrong.find_rest(self.line, 0) == ()

    def words(self) -> str:
        first = map(self.wrong.as_gerund, self.states, self.line[: self.first])
        return f"{self.doing} came too soon: it would have worked after {listing(first)}."


class Unexplained(Mistake):
    """The fallback, for when no other cause holds."""

    is_specific = False

    def holds(self) -> bool:
        return True

    def words(self) -> str:
        return f"{self.doing} led away from the goal."
