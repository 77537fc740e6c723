"""The reader's record at each game, worked out from the kept games."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from cards.core.state import Status
from cards.core.words import count
from cards.table.storage.games import KeptGame


@dataclass(frozen=True)
class Record:
    played: int
    won: int
    unaided: int
    fewest: int | None  # moves in a win
    streak: int  # wins in a row, up to the last game that ended


def _record(games: Sequence[KeptGame]) -> Record:
    wins = [kept for kept in games if kept.notes.result == Status.WON]
    ends = (kept.notes.result for kept in games if kept.notes.result != Status.PLAYING)
    return Record(
        len(games),
        len(wins),
        sum(not kept.notes.helped for kept in wins),
        min((kept.moves_made for kept in wins), default=None),
        len(list(takewhile(Status.WON.__eq__, ends))),
    )


def records(games: Iterable[KeptGame]) -> dict[str, Record]:
    """By title, from games that are newest first. Each variant has its own."""
    by_title: dict[str, list[KeptGame]] = {}
    for kept in (kept for kept in games if kept.notes.counts):
        by_title.setdefault(kept.notes.title, []).append(kept)
    return {title: _record(alike) for title, alike in by_title.items()}


def how_it_compares(win: KeptGame, games: Iterable[KeptGame]) -> str:
    title, moves = win.notes.title, win.moves_made
    past = records(kept for kept in games if kept.path != win.path).get(title, _record([]))
    unaided = "" if win.notes.helped else ", and without help"
    if past.fewest is None:
        return f"That is your first win at {title}{unaided}."
    if moves < past.fewest:
        best = f"That beats your best by {count(past.fewest - moves, 'move')}"
    else:
        best = "That equals your best" if moves == past.fewest else f"Your best is {past.fewest}"
    streak = f", {past.streak + 1} of them in a row" if 0 < past.streak < past.won else ""
    alone = "" if win.notes.helped else " This one was without help."
    return f"{best}. You have won {past.won + 1} of {past.played + 1} games{streak}.{alone}"
