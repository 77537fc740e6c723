"""Choosing between lines by trying each against guesses at the hidden cards."""

from __future__ import annotations

from cards.core.state import State
from cards.core.work import complete
from cards.search.advice import Line
from cards.search.budget import Budget
from cards.search.detours import replay
from cards.search.engine import Search

LINES, GUESSES = 60, 16
NODES, ALL_NODES = 600, 32_000  # for one guess, and for the whole choice: about a second


def likeliest(seen: State, lines: list[Line]) -> Line:
    """The line after which most guesses can be won. The guesses are made from `seen` alone."""
    guesses = [seen.sample(seed) for seed in range(GUESSES)]
    best, fewest, spent = lines[0], GUESSES + 1, 0
    for line in lines:
        losses = 0
        for guess in guesses:
            if spent > ALL_NODES:
                return best
            search = Search(replay(guess, line)[-1], Budget(nodes=NODES))
            complete(search.run())
            spent += search.budget.nodes + 2 * len(line)
            losses += not search.won
            if losses >= fewest:
                break
        else:
            best, fewest = line, losses
            if not losses:
                break
    return best
