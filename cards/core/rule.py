"""A rule as data, for refusals, walk-throughs, notebooks and rules sheets alike."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    """Our decision where the written rules are silent or can be read two ways."""

    gap: str
    decision: str
    why: str

    def __str__(self) -> str:
        return f"{self.decision} {self.why}"


@dataclass(frozen=True)
class Rule:
    """`text` is what the source says, in our words. `source` is a key of seeds/sources.toml."""

    id: str
    title: str
    text: str
    source: str
    ruling: Ruling | None = None

    def __str__(self) -> str:
        return f"{self.title}. {self.text}" + (f" Ruling: {self.ruling}" if self.ruling else "")
