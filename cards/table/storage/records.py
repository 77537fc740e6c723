"""The reader's record at each game, worked out from the kept games. It counts a deal once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cards.core.state import Status
from cards.core.words import count
from cards.more_games.titles import plain_title
from cards.table.storage.games import TIME_UP, KeptGame


@dataclass(frozen=True)
class Record:
    played: int
    won: int
    unaided: int
    fewest: int | None  # moves in a win
    streak: int  # deals won since the last loss in a deal that is still not won
    first_attempt: int  # deals won at the first attempt


def _record(games: Sequence[KeptGame]) -> Record:
    won = [kept for kept in games if kept.wins]
    ends = (attempt.end for kept in games if not kept.wins for attempt in kept.attempts)
    last_loss = max((end.when for end in ends if end.result in (Status.LOST, TIME_UP)), default=-1)
    return Record(
        len(games),
        len(won),
        sum(not all(win.helped for win in kept.wins) for kept in won),
        min((win.moves_made for kept in won for win in kept.wins), default=None),
        sum(kept.wins[0].when > last_loss for kept in won),
        sum(bool(kept.attempts[0].wins) for kept in won),
    )


def records(games: Iterable[KeptGame]) -> dict[str, Record]:
    """By title. Each variant has its own."""
    by_title: dict[str, list[KeptGame]] = {}
    for kept in (kept for kept in games if kept.counts):
        by_title.setdefault(kept.title, []).append(kept)
    return {title: _record(alike) for title, alike in by_title.items()}


def how_it_compares(won: KeptGame, games: Iterable[KeptGame]) -> str:
    """Compare the latest win in a deal with the reader's other wins under the same rules."""
    *earlier, win = won.wins
    others = [k for k in games if k.title == won.title and k.counts and k.opening != won.opening]
    rivals = [*earlier, *(other for kept in others for other in kept.wins)]
    if not rivals:
        alone = "" if win.helped else ", and without help"
        return f"That is your first win at {plain_title(won.title)}{alone}."
    moves, fewest = win.moves_made, min(rival.moves_made for rival in rivals)
    if moves < fewest:
        best = f"That beats your best by {count(fewest - moves, 'move')}"
    else:
        best = "That equals your best" if moves == fewest else f"Your best is {fewest}"
    if earlier:
        return f"{best}. You had won this deal before, and it counts once."
    now = _record([won, *others])
    streak = f", {now.streak} of them in a row" if 1 < now.streak < now.won else ""
    alone = "" if win.helped else " This one was without help."
    return f"{best}. You have won {now.won} of {now.played} deals{streak}.{alone}"
