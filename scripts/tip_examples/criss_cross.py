"""The claims for the tips of Criss Cross. Each function is named after its tip's id."""

from __future__ import annotations

from collections.abc import Sequence

from cards.coach.tips import ENDING
from cards.core.game import after
from cards.core.move import Action, Carry, Discard, Move
from cards.core.state import Status
from cards.core.words import count, listing
from cards.games.criss_cross.rules import CLOSE, TRANSPOSE, CrissCross
from scripts.tip_examples import ExampleText


def pairs(seen: CrissCross, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Two pairs are showing. Closing up after the first would part the second."""
    match good:
        case [Discard() as one, Discard() as two, Action("close")] if list(bad) == [one, CLOSE]:
            if seen.is_open or set(seen.pairs()) != {one, two} or after(seen, bad).pairs():
                return None
        case _:
            return None
    if len(seen.grid) <= ENDING:
        return None
    cells = {card: cell for cell, card in after(seen, bad).grid.items()}
    parted = listing(f"{seen.grid[c].label} is in {cells[seen.grid[c]]}" for c in two.cells)
    return ExampleText(
        f"Two pairs are showing: {_pair(seen, one)}, and {_pair(seen, two)}. Can the second wait "
        "until you have closed up?",
        "Take both while they are in line, and only then close up.",
        f"Take only {_cards(seen, one)}, and close up. Now {parted}, and they are a pair no more.",
        (*one.cells, *two.cells),
    )


def slide(seen: CrissCross, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Closing up shows no pair, unless one card slides first. That card is one of the pair."""
    match good:
        case [Carry() as move, Action("close")] if list(bad) == [CLOSE] and _is_ready(seen):
            end, card = after(seen, good), seen.grid[str(move.source)]
        case _:
            return None
    if len(seen.grid) <= ENDING or seen.step(CLOSE).pairs() or len(end.pairs()) != 1:
        return None
    [pair] = end.pairs()
    if card not in (end.grid[cell] for cell in pair.cells):
        return None
    return ExampleText(
        "A pair has just gone, and left two gaps. Can a slide make another?",
        f"{_slide(seen, move)}. Close up, and there is a new pair: {_pair(end, pair)}.",
        f"Close up with no slide, and {_cards(end, pair)} miss each other. No pair is showing.",
    )


def turn(seen: CrissCross, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Phase 1 ends whatever you do. The transposition makes a pair only after a slide."""
    match good:
        case [Carry() as move, *rest] if rest == list(bad) == [CLOSE, TRANSPOSE]:
            end = after(seen, good)
        case _:
            return None
    if not _is_ready(seen) or len(end.pairs()) != 1 or after(seen, bad).pairs():
        return None
    if any(grid.pairs() for grid in _closed_up(seen)):
        return None
    return ExampleText(
        "A pair has just gone. However you slide, closing up will show no other, so the "
        "transposition comes next. Does it matter what you do?",
        f"{_slide(seen, move)}. Close up and transpose, and phase 2 opens with a pair: "
        f"{_pair(end, end.pairs()[0])}.",
        "Close up with no slide, and transpose. Phase 2 has no pair at all, and the "
        f"{'round is over' if seen.stock else 'game is lost'}.",
    )


def ending(seen: CrissCross, good: Sequence[Move], bad: Sequence[Move]) -> ExampleText | None:
    """Closing up at once shows as many pairs as a slide would, but only the slide can win."""
    match good, bad:
        case [Carry(), Action("close"), *_], [Action("close"), *_]:
            if seen.stock or len(seen.grid) > ENDING or not _is_ready(seen):
                return None
        case _:
            return None
    lost, closed = after(seen, bad), seen.step(CLOSE)
    if (after(seen, good).status, lost.status) != (Status.WON, Status.LOST):
        return None
    if len(closed.pairs()) < max(1, len(after(seen, good[:2]).pairs())) or _can_win(closed):
        return None
    steps = [(after(seen, good[:at]), move) for at, move in enumerate(good)]
    plan = [
        f"{_cards(state, move)} go" if isinstance(move, Discard) else _slide(state, move)
        for state, move in steps
        if isinstance(move, Discard | Carry)
    ]
    return ExampleText(
        f"The stock is gone, a pair has just been taken, and {count(len(seen.grid), 'card')} are "
        "left. Can you see the way to the last of them?",
        f"{'; '.join(plan)}. Close up as you go, and the game is won.",
        f"Closing up at once looks as good, for it shows {_pair(closed, closed.pairs()[0])}. But "
        f"no play wins from there. This try leaves {listing(lost.grid.values())} stranded.",
    )


def _is_ready(seen: CrissCross) -> bool:
    """One pair has just gone, no other is showing, and nothing has slid."""
    return len(seen.gaps) == 2 and not seen.slid and not seen.pairs()


def _closed_up(seen: CrissCross) -> list[CrissCross]:
    """The grid after closing up, for every choice of slides."""
    if not seen.is_open:
        return [seen]
    return [grid for move in seen.legal_moves() for grid in _closed_up(seen.step(move))]


def _can_win(seen: CrissCross) -> bool:
    return seen.status == Status.WON or any(_can_win(seen.step(m)) for m in seen.legal_moves())


def _cards(seen: CrissCross, pair: Discard) -> str:
    return listing(seen.grid[cell] for cell in pair.cells)


def _pair(seen: CrissCross, pair: Discard) -> str:
    first, second = pair.cells[0][0], pair.cells[1][0]
    return f"{_cards(seen, pair)} {f'in column {first}' if first == second else 'on a diagonal'}"


def _slide(seen: CrissCross, move: Carry) -> str:
    return f"{seen.grid[str(move.source)].label} slides from {move.source} to {move.target}"
