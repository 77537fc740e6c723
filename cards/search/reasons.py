"""Why a move is worth making, in words that can be checked against the table."""

from __future__ import annotations

from collections.abc import Sequence

from cards.core.card import ACE, SUIT_NAMES, Card, Pile
from cards.core.errors import IllegalMove
from cards.core.move import Carry, Discard, Move
from cards.core.state import State, Status
from cards.core.words import count, listing
from cards.games import Columns, Crescent, CrissCross
from cards.games.columns.machine import DEAL
from cards.games.columns.referee import lift
from cards.games.criss_cross import CLOSE, REFILL
from cards.search.detours import is_transfer, replay
from cards.search.plans import comes_round

Piled = Columns | Crescent
LOOK_AHEAD = 8  # moves of a line that a reason may point to


def explain(seen: State, line: Sequence[Move]) -> str:
    """A clause about the first move of a line, to follow "This move"."""
    move = line[0]
    if isinstance(seen, CrissCross):
        return _in_grid(seen, line)
    assert isinstance(seen, Piled)
    if isinstance(move, Carry):
        return _gain(seen, move) or _prepares(seen, line) or _in_passing(seen, line)
    return _rotation(seen) if isinstance(seen, Crescent) else _dealing(seen, move)


def _when(ahead: int) -> str:
    return "next" if ahead == 1 else f"{ahead} moves later"


def _piles(seen: Piled) -> tuple[Pile, ...]:
    return seen.columns if isinstance(seen, Columns) else seen.piles


def _moved(seen: Piled, move: Carry) -> Card:
    if isinstance(seen, Crescent):
        return seen.lift(move.source)
    return lift(seen, move.source, move.count)[0]


def _under(seen: Piled, move: Carry) -> Pile:
    """The card that a move uncovers in a column or pile, if any."""
    return _piles(seen)[move.source - 1][: -move.count][-1:] if isinstance(move.source, int) else ()


def _awaited(seen: Piled, card: Card) -> str | None:
    if not card.rank:
        return None
    if isinstance(seen, Columns):
        is_wanted = card.rank - 1 in seen.heights(card.suit)
    else:
        is_wanted = card.rank in (seen.wanted("up", card.suit), seen.wanted("down", card.suit))
    if not is_wanted:
        return None
    if isinstance(seen, Columns) and card.rank == ACE:
        return f"the {card.label}, which can start a foundation"
    return f"the {card.label}, which the {SUIT_NAMES[card.suit]} foundation is waiting for"


def _gain(seen: Piled, move: Carry) -> str | None:
    """What a move gains at once."""
    card, gains = _moved(seen, move), []
    suit = SUIT_NAMES[card.suit]
    if move.target == "F" and card.rank == ACE:
        gains.append(f"starts a {suit} foundation with the {card.label}")
    elif move.target in ("F", "up", "down") and not is_transfer(move):
        way = "down" if move.target == "down" else "up"
        gains.append(f"builds a {suit} foundation {way} to the {card.label}")
    elif move.source in ("W", "R"):
        origin = "waste" if move.source == "W" else "reserve"
        gains.append(f"brings the {card.label} from the {origin} into column {move.target}")
    for under in _under(seen, move):
        if not under.rank:
            place = "column" if isinstance(seen, Columns) else "pile"
            gains.append(f"turns up a face-down card in {place} {move.source}")
        elif awaited := _awaited(seen.step(move), under):
            gains.append(f"frees {awaited}")
    if isinstance(seen, Columns) and isinstance(move.source, int):
        spaces = seen.columns.count(())
        if seen.step(move).columns.count(()) > spaces:
            gains.append(f"empties column {move.source}")
    return " and ".join(gains) or None


def _prepares(seen: Piled, line: Sequence[Move]) -> str | None:
    """The first gain further down the line that could not be had without its first move."""
    with_it: Piled = seen.step(line[0])
    without: Piled | None = seen
    for ahead, move in enumerate(line[1:LOOK_AHEAD], 1):
        if not isinstance(move, Carry):
            break
        card = _moved(with_it, move)
        try:
            without = without.step(move) if without and _moved(without, move) == card else None
        except IllegalMove:
            without = None
        if not without and (gain := _gain(with_it, move)):
            return f"prepares to move the {card.label} {_when(ahead)}, and that {gain}"
        with_it = with_it.step(move)
    return None


def _in_passing(seen: Piled, line: Sequence[Move]) -> str:
    """A move that gains nothing soon: what it does, and where the line leads if that is a win."""
    assert isinstance(line[0], Carry)
    wins = not seen.has_unknown and replay(seen, line)[-1].status == Status.WON
    return _plainly(seen, line[0]) + f", on a line that wins in {count(len(line), 'move')}" * wins


def _plainly(seen: Piled, move: Carry) -> str:
    card = _moved(seen, move).label
    if move.target == "R":
        clause = f"lifts the {card} into the reserve"
    elif not isinstance(move.target, int):
        clause = f"passes the {card} to the foundation that builds {move.target}"
    elif onto := _piles(seen)[move.target - 1]:
        clause = f"puts the {card} in sequence on the {onto[-1].label}"
    else:
        clause = f"fills the space in column {move.target} with the {card}"
    return " and uncovers the ".join([clause, *(under.label for under in _under(seen, move))])


def _rotation(seen: Crescent) -> str:
    for pile in seen.piles:
        if len(pile) > 1 and (awaited := _awaited(seen, pile[0])):
            return f"brings up {awaited}"
    turning = sum(len(pile) > 1 for pile in seen.piles)
    return f"brings the bottom card to the top in {count(turning, 'pile')}"


def _dealing(seen: Columns, move: Move) -> str:
    if move == DEAL:
        dealt = count(len(seen.stock) - len(seen.step(move).stock), "card")
        where = "the waste" if seen.recipe.stock == "waste" else "the columns"
        return f"brings {dealt} from the stock onto {where}"
    if (card := comes_round(seen)) and card.rank:
        return f"brings the {card.label} round again, which can be played"
    return f"brings {count(len(seen.waste), 'card')} of the waste round again"


def _in_grid(seen: CrissCross, line: Sequence[Move]) -> str:
    move, after = line[0], seen.step(line[0])
    if move == REFILL:
        return f"starts a new round with {count(len(seen.stock) - len(after.stock), 'new card')}"
    if isinstance(move, Discard):
        clause = f"discards {listing(seen.grid[cell] for cell in move.cells)}"
        total = sum(len(then.cells) for then in line if isinstance(then, Discard))
        if total > len(move.cells):
            clause += f", on a line that clears {total} cards this round"
        return clause
    if isinstance(move, Carry):
        clause = f"slides the {seen.grid[str(move.source)].label} into row {str(move.target)[1]}"
    else:
        clause = "closes up the rows" if move == CLOSE else "opens phase 2"
    for ahead, then in enumerate(line):
        if isinstance(then, Discard):
            grid = replay(seen, line[:ahead])[-1].grid
            return (
                f"{clause}, and {listing(grid[cell] for cell in then.cells)} can go {_when(ahead)}"
            )
    return f"{clause}, on the way to a new round" if REFILL in line else clause
