"""A rule in words, with where it came from and what was decided where that source is silent."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from cards.core.errors import check_choice, check_text


@dataclass(frozen=True)
class Source:
    """A book, page or person that a rule or a `Fact` comes from.

    Args:
        title: Enough to find it again.
        grade: "primary" (you read it), "secondary" (a page reports it) or "family" (an account).
        address: Its web address, which `book.sources` links to.
        note: What you saw of it, or doubt about it.

    Example:
        >>> cards.Source("Illustrated Games of Patience", grade="primary").grade
        'primary'
    """

    title: str
    grade: str
    _: KW_ONLY
    address: str = ""
    note: str = ""

    def __post_init__(self) -> None:
        check_text(title=self.title, address=self.address, note=self.note)
        check_choice("a source's grade", self.grade, ("primary", "secondary", "family"))


@dataclass(frozen=True)
class Ruling:
    """A `decision`, and `why`, where a source leaves a `gap`. Give it to `cite`.

    `other` is the game under the other reading: a class, a class's name, or a dict of options.

    Example:
        >>> print(cards.Ruling("May a space be filled?", "It stays empty.", "No move is given."))
        It stays empty. No move is given.
    """

    gap: str
    decision: str
    why: str
    other: Any = field(default=None, compare=False)

    def __post_init__(self) -> None:
        check_text(gap=self.gap, decision=self.decision, why=self.why)

    def __str__(self) -> str:
        return f"{self.decision} {self.why}"


@dataclass(frozen=True)
class Rule:
    """One rule in words, for refusals and rules sheets."""

    id: str
    title: str
    text: str  # what the source says, in our words
    source: Source | str  # a string is a key of seeds/sources.toml
    ruling: Ruling | None = None
    more_rulings: tuple[Ruling, ...] = ()

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return (self.ruling, *self.more_rulings) if self.ruling else ()

    def __str__(self) -> str:
        return f"{self.title}. {self.text}" + "".join(f" Ruling: {r}" for r in self.rulings)
