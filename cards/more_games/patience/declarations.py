"""What an author writes in the body of a `Patience`: piles, counts and rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cards.core.errors import check_choice, check_switch, quote

Point = tuple[float, float]
Named = tuple[int, str]  # a pile's index in its group, and a card as the author wrote it
Function = Callable[..., Any]


class Declaration:
    """A class attribute that knows its name. On a state, it gives that name's current value."""

    name = ""

    def __set_name__(self, owner: Any, name: str) -> None:
        self.name, self.owner = self.name or name, owner

    def __get__(self, state: Any, owner: Any = None) -> Any:
        return self if state is None else state[self.name]


class ClassBody(dict[str, Any]):
    """The namespace of a class being defined. Python's own would drop the first of two names."""

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self and any(isinstance(each, Declaration) for each in (self[name], value)):
            raise ValueError(
                f"{name!r} is defined twice in {self['__qualname__'].rpartition('.')[2]}. "
                "Give each rule, pile and count a name of its own"
            )
        super().__setitem__(name, value)


class Piles(Declaration):
    """Declares several piles of a `Patience`. In a rule, `self.NAME` is a tuple of them.

    Args:
        count: How many piles, from 1 to 104.
        at: Where the first lies, in cards across and down; the rest follow in a row. Or a list
            with a place for each.
        across: Start a new row after this many piles.
        cards: How many each is dealt; "rest"; named cards, as in "AC AD"; or a list with a count
            or named cards for each pile, as in ["KS", 0, 3].
        fan: None, "down", "up", "right" or "left".
        crossways: The cards lie on their sides. Such a pile cannot be fanned.
        face_down: How many of each pile; a list of counts; "under" (all but the last); or "all",
            which makes it a stock.
        goal: Cards here are out of play. By default, true of piles that no card can leave.
        covers: A card here blocks the cards of earlier piles that it overlaps.
        stays_down: A face-down card does not turn up when it is uncovered.
        counted: The table shows how many cards each pile holds.
        only_top: A promise that no rule looks under the top card. It speeds up the solver.
        interchangeable: A promise that no rule tells these piles apart. It speeds up the solver.

    Raises:
        ValueError: An argument is out of range, or a list does not have one item for each pile.

    Example:
        >>> class Fans(cards.Patience):
        ...     fans = cards.Piles(4, at=(0, 0), cards=13, fan="down")
        >>> [len(fan) for fan in Fans.deal(1).fans]
        [13, 13, 13, 13]
    """

    is_single = False

    def __init__(
        self,
        count: int,
        at: Point | Sequence[Point],
        *,
        across: int | None = None,
        cards: int | Sequence[int | str] | str = 0,
        fan: str | None = None,
        crossways: bool = False,
        face_down: int | Sequence[int] | str = 0,
        goal: bool | None = None,
        covers: bool = False,
        stays_down: bool = False,
        counted: bool = False,
        only_top: bool = False,
        interchangeable: bool = False,
    ) -> None:
        check_choice("the number of piles", count, range(1, 105))
        check_choice("fan", fan, (None, "down", "up", "right", "left"))
        if fan and crossways:
            raise ValueError("a pile that lies crossways cannot be fanned")
        self.crossways = crossways
        self.points = _points(count, at, across or count)
        self.is_in_rows = isinstance(at[0], int | float)  # and not in a pattern of places
        self.takes_rest = cards == "rest"
        self.counts, self.named = _dealt(0 if self.takes_rest else cards, count)
        if isinstance(face_down, str):
            check_choice("face_down", face_down, ("all", "under"))
        self.is_stock = face_down == "all"
        self.face_down = (
            None if isinstance(face_down, str) else _counts("face_down", face_down, count)
        )
        self.fan, self.goal, self.only_top = fan, goal, only_top
        self.covers, self.counted, self.interchangeable = covers, counted, interchangeable
        self.stays_down = stays_down or self.is_stock


class Pile(Piles):
    """Declares one pile of a `Patience`. Its other keywords and its errors are those of `Piles`.

    In a rule, `self.NAME` is a tuple of cards, top last, with `top`, `face_up`, `name`, `x`, `y`.

    Args:
        at: Where it lies, in cards across and down.

    Example:
        >>> class Tidy(cards.Patience):
        ...     stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
        >>> len(Tidy.deal(1).stock)
        52
    """

    is_single = True

    def __init__(self, at: Point, **keywords: Any) -> None:
        super().__init__(1, at, **keywords)


class Count(Declaration):
    """Declares a whole number that is part of the position, such as the redeals left.

    Args:
        start: Its value in a new deal, from 0 to 9,999. Anything else raises ValueError.

    Example:
        >>> class Tidy(cards.Patience):
        ...     stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
        ...     redeals = cards.Count(2)
        >>> Tidy.deal(1).redeals, Tidy.deal(1).but(redeals=1).redeals
        (2, 1)
    """

    def __init__(self, start: int) -> None:
        check_choice("a count", start, range(10_000))
        self.start = start


PileGroups = Piles | str | Sequence[Piles | str]


@dataclass(eq=False)
class DeclaredRule(Declaration):
    """One rule of a `Patience`: a method, whose docstring states the rule."""

    kind: str
    function: Function
    sources: tuple[Piles | str, ...] = ()
    targets: tuple[Piles | str, ...] = ()
    size: int = 1  # of a match
    many: bool | str = False
    whole: bool = False
    buried: bool = False

    def __post_init__(self) -> None:
        self.text = " ".join((inspect.getdoc(self.function) or "").split())
        if not self.text:
            name = self.function.__name__
            raise ValueError(f"the rule {name!r} has no words: give it a docstring that states it")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()

    def __get__(self, state: Any, owner: Any = None) -> Any:
        if state is not None:
            return self.function.__get__(state)
        # An action is often called "deal", and Mine.deal(7) must still give an opening.
        inherited: Any = super(self.owner, owner)
        return inherited.deal if self.name == "deal" else self


def carry(
    source: PileGroups,
    to: PileGroups,
    *,
    many: bool | str = False,
    whole: bool = False,
    buried: bool = False,
) -> Callable[[Function], DeclaredRule]:
    """Decorates a rule `(self, move)` for taking a card from one pile to another.

    A move is legal if some rule is about its two piles, and every such rule returns true. `move`
    has `card`, `cards`, `source`, `target`, `onto` (the target's top card, or None) and `depth`
    (1 for a top card). A rule that returns a position allows the move, and makes that its result.

    Args:
        source: A `Pile` or `Piles`, its name, or a list of those.
        to: Likewise.
        many: A card of a fanned pile takes along those on it. With "always", of any pile.
        whole: The pile moves as one, and `move.card` is its top card.
        buried: Any face-up card of a fan may be drawn out alone.

    Raises:
        TypeError: `source` or `to` is not a pile.
        ValueError: The method has no docstring.

    Example:
        >>> class Stacks(cards.Patience):
        ...     piles = cards.Piles(13, at=(0, 0), cards=4)
        ...     @cards.carry(piles, to=piles)
        ...     def packing(self, move):
        ...         "A card goes on another of its rank."
        ...         return move.onto is not None and move.card.rank == move.onto.rank
        >>> {move.card.rank - move.onto.rank for move in Stacks.deal(1).legal_moves()}
        {0}
    """
    if many != "always":
        check_switch("many", many)
    sources, targets = _groups(source), _groups(to)
    return lambda function: DeclaredRule(
        "carry", function, sources, targets, 1, many, whole, buried
    )


def match(
    source: PileGroups, to: Pile | str | None = None, *, size: int = 2
) -> Callable[[Function], DeclaredRule]:
    """Decorates a rule `(self, move)` for discarding the top cards of several piles together.

    Every rule of that size that is about all those piles must return true. `move` has `cards`
    and `piles`. A rule that returns a position allows the move, and makes that its result.

    Args:
        source: A `Pile` or `Piles`, its name, or a list of those.
        to: The pile that takes the discards. None if the rule returns a position.
        size: How many cards go together, from 2 to 4.

    Raises:
        TypeError: `source` or `to` is not a pile.
        ValueError: `size` is out of range, or the method has no docstring.

    Example:
        >>> class Pairs(cards.Patience):
        ...     piles = cards.Piles(13, at=(0, 0), cards=4)
        ...     discards = cards.Pile(at=(0, 1))
        ...     @cards.match(piles, to=discards)
        ...     def pairs(self, move):
        ...         "Discard two cards of one rank."
        ...         return move.cards[0].rank == move.cards[1].rank
        >>> state = Pairs.deal(1)
        >>> len(state.step(state.legal_moves()[0]).discards)
        2
    """
    check_choice("size", size, range(2, 5))
    sources, targets = _groups(source), _groups(() if to is None else to)
    return lambda function: DeclaredRule("match", function, sources, targets, size)


def action(pile: Any = (), *, choose: PileGroups = ()) -> Any:
    """Decorates a method `(self)` that is a move of the whole table, such as a deal.

    The method returns the new position, or None if the move is not allowed now. Its name is the
    move's notation.

    Args:
        pile: The pile to click for this move. A bare `@cards.action` gets a button instead.
        choose: Piles of which the player chooses one, by clicking it. The method is then
            `(self, pile)`, and the notation names the pile too, as in `fill>3`.

    Raises:
        ValueError: The method has no docstring, or both `pile` and `choose` are given.

    Example:
        >>> class Tidy(cards.Patience):
        ...     stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
        ...     waste = cards.Pile(at=(1, 0))
        ...     @cards.action(stock)
        ...     def draw(self):
        ...         "Turn three cards onto the waste."
        ...         return self.turn(self.stock, to=self.waste, count=3)
        >>> len(Tidy.deal(1).step("draw").waste)
        3
    """
    if inspect.isfunction(pile):
        return DeclaredRule("action", pile)
    sources, targets = _groups(pile), _groups(choose)
    if sources and targets:
        raise ValueError("the chosen pile is the one to click, so give only choose=")
    return lambda function: DeclaredRule("action", function, sources, targets)


def automatic(function: Function) -> DeclaredRule:
    """Decorates a method `(self)` that runs after the deal and each move, until nothing changes.

    The method returns the new position, or None if there is nothing to do.

    Raises:
        ValueError: The method has no docstring.

    Example:
        >>> class Tidy(cards.Patience):
        ...     stock = cards.Pile(at=(0, 0), cards="rest", face_down="all")
        ...     cells = cards.Piles(4, at=(1, 0))
        ...     @cards.automatic
        ...     def refill(self):
        ...         "Empty cells are filled from the stock."
        ...         return self.turn(self.stock, to=[cell for cell in self.cells if not cell])
        >>> len(Tidy.deal(1).stock)
        48
    """
    return DeclaredRule("automatic", function)


def set_up(function: Function) -> DeclaredRule:
    """Decorates a method `(self)` that runs once, after the deal, and returns the new position.

    Raises:
        ValueError: The method has no docstring.

    Example:
        >>> class Sorted(cards.Patience):
        ...     row = cards.Pile(at=(0, 0), cards="rest", fan="right")
        ...     @cards.set_up
        ...     def kings_first(self):
        ...         "The Kings go to the bottom."
        ...         return self.put(self.row, sorted(self.row, key=lambda card: card.rank != 13))
        >>> Sorted.deal(1).row[0].rank
        13
    """
    return DeclaredRule("set_up", function)


def shows(piles: PileGroups) -> Callable[[Function], DeclaredRule]:
    """Decorates a rule `(self, pile, at)` that says whether the player may see a face-down card.

    `at` counts from 0 at the bottom of the pile. The rule sees `??` for every face-down card. A
    card that it shows lies face up on the table, but cannot move until it is uncovered.

    Args:
        piles: A `Pile` or `Piles`, its name, or a list of those.

    Raises:
        TypeError: `piles` is not a pile.
        ValueError: The method has no docstring.

    Example:
        >>> class Stripes(cards.Patience):
        ...     rows = cards.Piles(13, at=(0, 0), cards=4, face_down="under", fan="down")
        ...     @cards.shows(rows)
        ...     def second_row(self, pile, at):
        ...         "The second row is face up."
        ...         return at == 1
        >>> [card != "??" for card in Stripes.deal(1).visible().rows[0]]
        [False, True, False, True]
    """
    sources = _groups(piles)
    return lambda function: DeclaredRule("shows", function, sources)


def _groups(given: Any) -> tuple[Piles | str, ...]:
    groups = tuple(given) if isinstance(given, tuple | list) else (given,)
    for group in groups:
        if not isinstance(group, Piles | str):
            raise TypeError(f"a rule is about a Pile or Piles, or its name: not {quote(group)}")
    return groups


def _points(count: int, at: Any, across: int) -> list[Point]:
    try:
        if isinstance(at[0], int | float):
            x, y = map(float, at)
            return [(x + n % across, y + n // across) for n in range(count)]
        points = [(float(x), float(y)) for x, y in at]
    except (TypeError, ValueError, LookupError):
        raise ValueError(f"at is a place such as (0, 1), or a list of them: {quote(at)}") from None
    if len(points) != count:
        raise ValueError(f"there are {count} piles, but at gives {len(points)} places")
    return points


def _dealt(given: int | Sequence[int | str] | str, piles: int) -> tuple[list[int], list[Named]]:
    """How many shuffled cards each pile gets, and the cards that are placed by name."""
    if isinstance(given, str):
        return [0] * piles, [(n % piles, word) for n, word in enumerate(given.split())]
    each = [given] * piles if isinstance(given, int) else list(given)
    names = {nth: item.split() for nth, item in enumerate(each) if isinstance(item, str)}
    counts = _counts("cards", [0 if isinstance(item, str) else item for item in each], piles)
    return counts, [(nth, word) for nth, words in names.items() for word in words]


def _counts(what: str, given: int | Sequence[int], piles: int) -> list[int]:
    counts = [given] * piles if isinstance(given, int) else list(given)
    if len(counts) != piles:
        raise ValueError(f"there are {piles} piles, but {what} gives {len(counts)} counts")
    for count in counts:
        check_choice(what, count, range(417))
    return counts
