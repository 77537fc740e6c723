"""`State`: one frozen position of a game, which lists its legal moves and steps to the next."""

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

UNKNOWN_CARD = "unknown-card"  # the rule id of refusals about `??`, in every game

AnyState = TypeVar("AnyState", bound="State")  # the state class of one particular game


class Status(StrEnum):
    """Whether a game is still being played. Each member equals its string.

    Example:
        >>> cards.deal("cisco", 7).status == cards.Status.PLAYING == "playing"
        True
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Step:
    """What one move did. `Game.step` returns one, and `str(step)` is its caption.

    Example:
        >>> len(cards.Game(cards.deal("cisco", 7)).step("deal").dealt)
        10
    """

    move: Move
    caption: str  # one sentence for the player
    moved: Cards = ()  # the cards that changed place
    turned: Cards = ()  # the cards that turned face up
    dealt: Cards = ()  # the cards that came from the stock
    phase: int | None = None  # the new phase, if it changed

    def __str__(self) -> str:
        return self.caption


class LegalMoves(list[Move]):
    """A list in which a move can also be looked for by its notation: `"deal" in moves`."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return move in map(str, self) if isinstance(move, str) else super().__contains__(move)


class State(ABC):
    """A frozen, hashable position: the base class of every game. Get one from `cards.deal`.

    `str(state)` is its text form, which shows the hidden cards too. Two states are equal when
    they have the same rules, and the same cards in the same places. Equality ignores the deal
    number, which pack a card came from, the order of a suit's foundations, and in Criss Cross the
    round number and the order within each waste.

    Example:
        >>> state = cards.deal("cisco", 7)
        >>> "deal" in state.legal_moves(), len(state.stock), len(state.step("deal").stock)
        (True, 49, 39)
    """

    __slots__ = ()
    name: str  # as in the text form: "criss-cross"
    title: str  # as shown to a player: "Criss Cross"
    number: int | None  # the deal it came from, if that is known

    def legal_moves(self) -> list[Move]:
        """Every move that `step` accepts.

        If an exposed card is unknown (`??`), these are only `Reveal` moves, which say what it is.
        """
        if self.place_to_name():
            return LegalMoves(map(Reveal, dict.fromkeys(self.unaccounted_cards())))
        return LegalMoves(self._moves())

    def step(self, move: Move | str) -> Self:
        """The state after a move, given as a Move or as text. Raises IllegalMove or ParseError."""
        if not isinstance(move, Move):
            move = self.read_move(move)
        place = self.place_to_name()
        if isinstance(move, Reveal):
            if not place:
                raise IllegalMove(UNKNOWN_CARD, "No card is waiting to be named")
            if move.card not in self.unaccounted_cards():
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
        """Playing, won or lost. A game is lost when it has no legal move."""
        if self._won():
            return Status.WON
        return Status.PLAYING if self.place_to_name() or self._moves() else Status.LOST

    def read_move(self, move: Move | str) -> Move:
        """Parse notation (`3>7`) or words (`7S on 8H`). The move may still be illegal."""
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
        """Describe a legal move. Pass the state `after` it, if known, to avoid applying it."""
        after = after or self.step(move)
        if isinstance(move, Reveal):
            caption = f"The card {self.place_to_name()} is {move.card.label}."
            return Step(move, caption, turned=(move.card,))
        return describe_move(self, move, after)

    def foresee(self, moves: Iterable[Move]) -> Iterator[tuple[Step, Self]]:
        """Preview legal moves without revealing hidden cards. Yields each Step and its result.

        A card that turns up stays `??`, and the preview stops before a move that needs that card.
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

    def unaccounted_cards(self) -> Cards:
        """The cards that are not accounted for in this state. Any `??` is one of them."""
        named = Counter(self.all_cards())
        packs = named.total() // len(self.pack)
        return tuple(card for card in self.pack for _ in range(packs - named[card]))

    def sample(self, seed: int = 0) -> Self:
        """A copy of `visible()` with random unseen cards for `??`. It never reads hidden cards."""
        seen = self.visible()
        return seen._with_cards(iter(shuffled(seen.unaccounted_cards(), deal_number(seed))))

    @property
    def has_unknown(self) -> bool:
        """Whether any card is `??`, exposed or not, or a shuffle would make it so."""
        return UNKNOWN in self.all_cards()

    @property
    def knows_shuffles(self) -> bool:
        """Whether the rules shuffle during play, and this state fixes how the cards will fall."""
        return False

    @property
    def full_title(self) -> str:
        """The title, followed by any options in brackets."""
        return f"{self.title} ({write_options(self.options)})" if self.options else self.title

    def rule(self, rule_id: str) -> Rule | None:
        """The rule with this id, or None."""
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

    def _replace(self, changes: Mapping[str, object]) -> Self:
        """Like `dataclasses.replace`, but twice as fast."""
        fields = _fields(type(self))
        return type(self)(*[changes[f] if f in changes else getattr(self, f) for f in fields])

    # A game may override these.

    @property
    def pack(self) -> Cards:
        """One of each card that the game uses."""
        return PACK

    def _with_cards(self, cards: Iterator[Card]) -> Self:
        """A copy in which each `??` is replaced by the next of `cards`."""

        def filled(value: object) -> object:
            if isinstance(value, Card) and not value.rank:
                return Card(next(cards), value.pack)
            return tuple(map(filled, value)) if isinstance(value, tuple) else value

        return self._replace({name: filled(getattr(self, name)) for name in _fields(type(self))})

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

    # Each game must implement the rest.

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
    def place_to_name(self) -> str | None:
        """The place ("in column 3") of an exposed `??` that must be named, or else None."""

    @abstractmethod
    def _reveal(self, card: Card) -> Self:
        """A copy with `card` in place of the first exposed `??`."""

    @abstractmethod
    def _key(self) -> Hashable:
        """The value that `==` and `hash` use."""

    @abstractmethod
    def _won(self) -> bool: ...

    @abstractmethod
    def _moves(self) -> list[Move]:
        """The moves that `_apply` accepts."""

    @abstractmethod
    def _apply(self, move: Move) -> Self:
        """Make a move, or raise IllegalMove."""


# Each game registers its own version of these functions: the first two in its wording.py, and
# the next five in its notation.py. Its rules.py has no text but the refusals.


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
    names: tuple[str, ...] = kind.__match_args__  # a dataclass lists its fields here, in order
    return names
