"""What every game's state can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial, singledispatch
from typing import Any, Self, TypeVar

from cards.core.card import PACK, UNKNOWN, Card, Cards
from cards.core.errors import (
    AmbiguousMove,
    IllegalMove,
    NoSuchOption,
    ParseError,
    UnreadableMove,
    quote,
)
from cards.core.move import Action, Move, Reveal
from cards.core.rule import Rule
from cards.core.shuffle import deal_number, shuffled
from cards.core.text.moves import possible_moves
from cards.core.text.positions import Fields, write_options
from cards.core.words import listing

UNKNOWN_CARD = "unknown-card"  # the id on refusals about `??`, which is no game's own rule

AnyState = TypeVar("AnyState", bound="State")  # one game's own class of state


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Step:
    """What one move did. `phase` is the new phase if it changed; `str` gives a caption."""

    move: Move
    caption: str
    moved: Cards = ()
    turned: Cards = ()
    dealt: Cards = ()
    phase: int | None = None

    def __str__(self) -> str:
        return self.caption


class LegalMoves(list[Move]):
    """A list in which a move can also be looked for by its notation: `"deal" in moves`."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return move in map(str, self) if isinstance(move, str) else super().__contains__(move)


class State(ABC):
    """A frozen position. `str(state)` is its text form, and shows the hidden cards too."""

    __slots__ = ()
    name: str  # in the text form, in lower case
    title: str  # in print
    number: int | None  # the deal it came from, if that is known

    def legal_moves(self) -> list[Move]:
        """Every move that `step` takes. While a `??` is exposed: the ways to name it."""
        if self.unnamed():
            return LegalMoves(map(Reveal, dict.fromkeys(self.unseen())))
        return LegalMoves(self._moves())

    def step(self, move: Move | str) -> Self:
        """The next state. Raises IllegalMove or ParseError, and this state never changes."""
        if not isinstance(move, Move):
            move = self.read_move(move)
        place = self.unnamed()
        if isinstance(move, Reveal):
            if not place:
                raise IllegalMove(UNKNOWN_CARD, "No card is waiting to be named")
            if move.card not in self.unseen():
                cause = f"It cannot be {move.card.label}: that card is accounted for already"
                raise IllegalMove(UNKNOWN_CARD, cause)
            return self._reveal(move.card)
        if place:
            raise IllegalMove(UNKNOWN_CARD, f"First say which card is showing {place}, as in =7H")
        if self._won():
            raise IllegalMove("end", "The game is won: there is nothing left to move")
        return self._apply(move)

    @property
    def status(self) -> Status:
        if self._won():
            return Status.WON
        return Status.PLAYING if self.unnamed() or self._moves() else Status.LOST

    def read_move(self, move: Move | str) -> Move:
        """A move from its notation (`3>7`) or its cards (`7S on 8H`). It may still be illegal."""
        if isinstance(move, Move):
            return move
        if not isinstance(move, str):
            raise ParseError(
                f"a move is text such as '3>7', or one of legal_moves(): {quote(move)}"
            )
        choices = possible_moves(move, partial(parse_move, self)) if len(move) <= 200 else []
        if not choices:
            raise UnreadableMove(f"cannot read the move {quote(move)}: write {move_examples(self)}")
        if len(choices) > 1:
            legal = self.legal_moves()
            choices = [choice for choice in choices if choice in legal] or choices[:1]
        if len(choices) > 1:
            raise AmbiguousMove(f"{quote(move)} could mean {listing(choices, 'or')}: say which")
        return choices[0]

    def report(self, move: Move, after: Self | None = None) -> Step:
        """What a legal move would do here. Give the state `after` it, if you have that already."""
        after = after or self.step(move)
        if isinstance(move, Reveal):
            caption = f"The card {self.unnamed()} is {move.card.label}."
            return Step(move, caption, turned=(move.card,))
        return describe_move(self, move, after)

    def foresee(self, moves: Iterable[Move]) -> Iterator[tuple[Step, Self]]:
        """Legal moves as a player can picture them, each with the position that it leaves.

        A card that turns up stays a `??`, and they end before the first move that needs one.
        """
        seen = self.visible()
        for move in moves:
            if move not in seen._moves():
                return
            after = seen._apply(move)
            step = describe_move(seen, move, after)
            if not isinstance(move, Action) and step.moved[0] == UNKNOWN:
                return
            yield step, after
            seen = after

    def unseen(self) -> Cards:
        """The cards that a `??` might be: every copy that this state does not name."""
        named = Counter(self.all_cards())
        packs = named.total() // len(self.pack)
        return tuple(card for card in self.pack for _ in range(packs - named[card]))

    def sample(self, seed: int = 0) -> Self:
        """One whole position that agrees with `visible()`, and is made from nothing else."""
        seen = self.visible()
        return seen._with_cards(iter(shuffled(seen.unseen(), deal_number(seed))))

    @property
    def has_unknown(self) -> bool:
        return UNKNOWN in self.all_cards()

    @property
    def full_title(self) -> str:
        """With its options, if any, in brackets."""
        return f"{self.title} ({write_options(self.options)})" if self.options else self.title

    def rule(self, rule_id: str) -> Rule | None:
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        deal = "" if self.number is None else f", deal {self.number}"
        return f"<{self.title}{deal}: {self.status}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return display_data(self)

    def __str__(self) -> str:
        return write_position(self)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules in force, in order."""
        return rules_of(self)

    def _but(self, changes: Mapping[str, object]) -> Self:
        """As dataclasses.replace, in half the time."""
        fields = _fields(type(self))
        return type(self)(*[changes[f] if f in changes else getattr(self, f) for f in fields])

    # A game may change these.

    @property
    def pack(self) -> Cards:
        """One of each card that the game uses."""
        return PACK

    def _with_cards(self, cards: Iterator[Card]) -> Self:
        """With the next of `cards` for each `??`."""

        def filled(value: object) -> object:
            if isinstance(value, Card) and not value.rank:
                return Card(next(cards), value.pack)
            return tuple(map(filled, value)) if isinstance(value, tuple) else value

        return self._but({name: filled(getattr(self, name)) for name in _fields(type(self))})

    @property
    def options(self) -> dict[str, object]:
        """The options that differ from the game's defaults."""
        return {}

    def new_deal(self, number: int) -> State:
        """Another deal of the same game, with the same options."""
        opening: State = type(self).deal(number, **self.options)  # type: ignore[attr-defined]
        return opening

    def piles_in_play(self) -> tuple[Cards, ...]:
        """The columns or piles in which cards are packed, each with its exposed card last."""
        raise ValueError(f"{self.title} has no piles, so this goal does not suit it")

    # Each game supplies the rest.

    @abstractmethod
    def cards_out(self) -> Cards:
        """The cards that have gone where they must end: foundations, or discards."""

    @abstractmethod
    def all_cards(self) -> Iterable[Card]:
        """Every card in the game, wherever it lies."""

    @abstractmethod
    def visible(self) -> Self:
        """What the player can see: the same position, with `??` for each hidden card."""

    @abstractmethod
    def unnamed(self) -> str | None:
        """Where the first exposed `??` lies ("in column 3"), if there is one."""

    @abstractmethod
    def _reveal(self, card: Card) -> Self: ...

    @abstractmethod
    def _key(self) -> Hashable: ...

    @abstractmethod
    def _won(self) -> bool: ...

    @abstractmethod
    def _moves(self) -> list[Move]: ...

    @abstractmethod
    def _apply(self, move: Move) -> Self:
        """Check a move against the rules, and make it."""


# Each game registers its own version of these functions: the first two in its wording.py, and
# the next five in its notation.py. That keeps words and parsing out of the file of rules.


@singledispatch
def rules_of(state: State) -> tuple[Rule, ...]:
    """The rules in force, in order."""
    raise _not_registered(state, "rules_of")


@singledispatch
def describe_move(state: State, move: Move, after: Any) -> Step:
    """What a legal move did, given the states before and after it."""
    raise _not_registered(state, "describe_move")


@singledispatch
def write_position(state: State) -> str:
    """The text form of a state."""
    raise _not_registered(state, "write_position")


@singledispatch
def read_position(opening: State, fields: Fields) -> State:
    """The state that some lines of text describe, under the same rules as `opening`."""
    raise _not_registered(opening, "read_position")


@singledispatch
def fill_sketch(state: State, given: Collection[str]) -> State:
    """A sketch with its missing cards supplied. `given` names the lines that its text had."""
    raise _not_registered(state, "fill_sketch")


@singledispatch
def parse_move(state: State, text: str) -> list[Move]:
    """Every move that some tidied, upper-case text could mean, legal or not."""
    raise _not_registered(state, "parse_move")


@singledispatch
def move_examples(state: State) -> str:
    """Some moves in the game's notation, for an error message."""
    raise _not_registered(state, "move_examples")


@singledispatch
def display_data(state: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata that Jupyter shows. A picture can be registered for this."""
    return {"text/plain": repr(state)}, {}


def _not_registered(state: State, function: str) -> NotImplementedError:
    return NotImplementedError(f"{type(state).__name__} has not registered its {function}()")


def _fields(kind: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = kind.__match_args__  # which dataclass writes
    return names


def check_options(title: str, given: Mapping[str, object], known: Iterable[str]) -> None:
    known = list(known)
    for option in given:
        if option not in known:
            raise NoSuchOption(
                f"{title} has no option {quote(option)}; it has {listing(known) or 'none'}"
            )


def check_choice(option: str, value: object, choices: Iterable[object]) -> None:
    choices = choices if isinstance(choices, range) else list(choices)
    if type(value) not in {type(choice) for choice in choices} or value not in choices:
        allowed = (
            f"a whole number from {choices[0]} to {choices[-1]}"
            if isinstance(choices, range)
            else listing(map(repr, choices), "or")
        )
        raise ValueError(f"{option} must be {allowed}, not {quote(value)}")


def check_switch(option: str, value: object) -> None:
    if value not in (True, False, None):
        raise ValueError(f"{option} must be True or False, not {quote(value)}")
