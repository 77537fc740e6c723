"""What an author writes to record where a game came from: `Fact` and `cite`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from cards.core.errors import check_choice, check_text, quote
from cards.core.rule import Rule, Ruling, Source
from cards.core.words import listing

Cited = TypeVar("Cited")
LIBRARY = "library"  # the source of a rule that the library gives to every game, in its own words


@dataclass(frozen=True)
class Fact:
    """One claim about a game's history. List them in the game's class, as `facts`.

    Args:
        text: The claim.
        source: The `Source` that it rests on, or a list of them.
        when: A date in any words. With one, the fact is on the timeline, in the order listed.
        headline: Shorter words for the timeline.
        grade: By default, that of its source. Or "inference" for your own reasoning, or
            "not-found" for what you looked for in vain. Those two need no source.

    Raises:
        TypeError: `source` is not a `Source`, or a text is not a string.
        ValueError: No grade is given, and it has no source or has sources of several grades.

    Example:
        >>> book = cards.Source("Illustrated Games of Patience", grade="primary")
        >>> cards.Fact("It is in print by 1914.", source=book, when="1914").grade
        'primary'
    """

    text: str
    source: Source | Sequence[Source] = ()
    _: KW_ONLY
    when: str = ""
    headline: str = ""
    grade: str = ""

    def __post_init__(self) -> None:
        check_text(text=self.text, when=self.when, headline=self.headline)
        grades = list(dict.fromkeys(_checked(source).grade for source in self.sources))
        if not grades and self.grade not in ("inference", "not-found"):
            raise ValueError(
                f'{quote(self.text)} needs a source, or else grade="inference" or "not-found"'
            )
        if not self.grade and grades[1:]:
            raise ValueError(f"{quote(self.text)} has {listing(grades)} sources: give its grade")
        object.__setattr__(self, "grade", self.grade or grades[0])
        allowed = ("primary", "secondary", "family", "inference", "not-found")
        check_choice("a fact's grade", self.grade, allowed)

    @property
    def sources(self) -> tuple[Source, ...]:
        """All that it rests on."""
        given: Any = self.source
        return tuple(given) if isinstance(given, list | tuple) else (given,)


class Citation(NamedTuple):
    source: Source
    rulings: tuple[Ruling, ...]


def cite(source: Source, *rulings: Ruling) -> Callable[[Cited], Cited]:
    """Decorates a rule of a `Patience`, or its `won`, with its source and any rulings on it.

    On the class itself, it gives the source of every rule that cites none, and its rulings are
    about the deal.

    Raises:
        TypeError: It is given something other than a `Source` and rulings, or decorates something
            other than a rule, `won` or a class.
        ValueError: The rule is cited already.

    Example:
        >>> book = cards.Source("Illustrated Games of Patience", grade="primary")
        >>> ruling = cards.Ruling("May a space be filled?", "It stays empty.", "No move is given.")
        >>> class Stacks(cards.Patience):
        ...     piles = cards.Piles(13, at=(0, 0), cards=4)
        ...     @cards.cite(book, ruling)
        ...     @cards.carry(piles, to=piles)
        ...     def packing(self, move):
        ...         "A card goes on another of its rank."
        ...         return move.onto is not None and move.card.rank == move.onto.rank
        >>> Stacks.deal(1).rule("packing").ruling.decision
        'It stays empty.'
    """
    citation = Citation(_checked(source), rulings)
    for ruling in rulings:
        if not isinstance(ruling, Ruling):
            raise TypeError(f"after its source, cite takes only Rulings: not {quote(ruling)}")

    def decorate(cited: Cited) -> Cited:
        # It is kept on a rule's function, so the two decorators may come in either order.
        holder: Any = getattr(cited, "function", cited)
        if not isinstance(holder, FunctionType | type):
            raise TypeError(f"cite decorates a rule, won or a game's class: not {quote(cited)}")
        if "_citation" in vars(holder):
            raise ValueError(f"{holder.__name__!r} is cited twice: give one cite all its rulings")
        setattr(holder, "_citation", citation)  # noqa: B010 (no function declares it)
        return cited

    return decorate


def with_citations(game: type, rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """A class's rules, each with what `cite` recorded. The first is the deal; the last, the end."""
    cited = []
    for rule in rules:
        name = "won" if rule is rules[-1] else rule.id
        owner = next((base for base in game.__mro__ if name in vars(base)), object)
        citation = _citation_on(vars(owner).get(name))
        # A rule that a subclass has rewritten no longer says what its parent's source says.
        classes = [c for c in game.__mro__ if "_citation" in vars(c) and issubclass(c, owner)]
        if classes and not citation and rule.source != LIBRARY:
            source, rulings = vars(classes[0])["_citation"]
            citation = Citation(source, rulings if rule is rules[0] else ())
        if citation:
            first, *more = citation.rulings or (None,)
            rule = replace(rule, source=citation.source, ruling=first, more_rulings=tuple(more))
        cited.append(rule)
    return tuple(cited)


def class_that_cites(game: type, ruling: Ruling) -> type:
    """The class, among a game and its parents, in which a ruling is written."""
    for base in game.__mro__:
        citations = vars(base).get("_citation"), *map(_citation_on, vars(base).values())
        if any(citation and ruling in citation.rulings for citation in citations):
            return base
    return game


def _citation_on(method: object) -> Citation | None:
    return getattr(getattr(method, "function", method), "_citation", None)


def _checked(source: object) -> Source:
    if not isinstance(source, Source):
        raise TypeError(f'a source is made with Source("title", grade=...): not {quote(source)}')
    return source
