"""Small helpers for sentences about cards."""

from __future__ import annotations

from collections.abc import Iterable

from cards.core.card import Card


def listing(items: Iterable[object], last: str = "and") -> str:
    """7♥, 8♣ and 9♦."""
    words = [item.label if isinstance(item, Card) else str(item) for item in items]
    return f" {last} ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def count(number: float, noun: str) -> str:
    """1 card, 2 cards."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def minutes_and_seconds(seconds: float) -> str:
    """4:07."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
