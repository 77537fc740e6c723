"""Each main game's written tips, the player that follows them, and that player's stored surveys."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.coach.games.crescent import NEXT_TO, CrescentModel, Node
from cards.coach.model import Cache, Choice
from cards.coach.solver import solve
from cards.core.card import KING
from cards.core.errors import check_choice
from cards.core.move import Carry, Discard, Move
from cards.core.registry import look_up
from cards.core.state import State
from cards.environment import SEEDS
from cards.games.cisco.rules import DEAL, Cisco, fits
from cards.games.crescent.rules import ROTATE, Crescent
from cards.games.criss_cross.rules import CLOSE, TRANSPOSE, CrissCross

FOLDER = SEEDS / "tips"


class Tip(NamedTuple):
    """A piece of advice, with an example from a real game."""

    title: str
    text: str
    deal: int
    moves: str  # from the deal to the example's position
    good: str  # moves from that position that follow the tip
    bad: str  # moves that do not
    question: str
    with_tip: str  # what the good moves do
    without_tip: str  # what the bad moves do
    marks: Sequence[str]  # the cards to ring while the question shows


def name_with_tips(game: str) -> str:
    """The standard spelling of a game's name. Raises ValueError if the game has no tips."""
    return look_up(_STRATEGIES, game, "tips")[0]


def tips_of(game: str) -> dict[str, Tip]:
    """A game's tips by id, in the order that the book shows them."""
    text = (FOLDER / f"{name_with_tips(game)}.toml").read_text(encoding="utf-8")
    return {key: Tip(**fields) for key, fields in tomllib.loads(text).items()}


def tip_surveys(game: str) -> dict[str, Any]:
    """The records that benchmarks/tips.py stored: "all", "none", and one for each tip left out."""
    records: dict[str, Any] = json.loads((FOLDER / f"{name_with_tips(game)}.json").read_bytes())
    return records


@dataclass(frozen=True)
class TipPlayer:
    game: str
    tips: frozenset[str]
    __name__: str

    def __call__(self, state: State) -> Move | None:
        return _STRATEGIES[self.game](state.visible(), self.tips)


def following(game: str, without: str | Collection[str] = ()) -> TipPlayer:
    """Make a player that follows a main game's written tips, and nothing else.

    Args:
        game: "cisco", "crescent" or "criss-cross".
        without: The id of a tip to leave out, or several ids. Cisco has "low", "timing", "short",
            "king" and "chains"; Crescent has "breaks", "piles", "level", "runs" and "look"; and
            Criss Cross has "pairs", "slide", "turn" and "ending".

    Raises:
        ValueError: The game has no tips, or none with that id.

    Example:
        >>> player = cards.players.following("criss-cross", without="slide")
        >>> cards.survey("criss-cross", player, [1], progress=False, jobs=1).player
        'tips without slide'
    """
    tips = tips_of(game)
    left_out = [without] if isinstance(without, str) else list(without)
    for tip in left_out:
        check_choice("a tip", tip, tips)
    title = f"tips without {', '.join(left_out)}" if left_out else "tips"
    return TipPlayer(name_with_tips(game), frozenset(tips) - {*left_out}, title)


# Cisco's player.

CHAIN = 3  # the most moves in a chain


def _choose_cisco(seen: Cisco, tips: Collection[str]) -> Move | None:
    moves = _carries(seen)
    if "king" not in tips:  # the first King that catches the eye
        kings = [m for m in moves if _is_king(seen, m) and len(seen.column(m.source)) > m.count]
        moves = [move for move in moves if move not in kings[1:]]

    def worth(move: Carry) -> tuple[int, ...]:
        low = (
            _buried(seen, move.source, move.count) - _buried(seen, move.target)
            if "low" in tips
            else 0
        )
        return (
            _turns_up_a_card(seen, move),
            move.target == "F",
            seen.face_down[int(move.source) - 1],
            low,
        )

    if gains := [move for move in moves if _gains(seen, move)]:
        return max(gains, key=worth)
    if "chains" in tips and (first := _chain(seen)):
        return first
    if ("timing" in tips or not seen.stock) and (mends := [m for m in moves if _mends(seen, m)]):
        return max(mends, key=worth)
    if "short" in tips and seen.deals_left == 1:
        now = seen.columns[-1][-1].rank if seen.columns[-1] else KING + 1
        ranks = {m: seen.column(m.source)[-1].rank for m in moves if m.target == len(seen.columns)}
        if ranks and min(ranks.values()) < now:
            return min(ranks, key=ranks.__getitem__)
    return DEAL if seen.stock else None


def _carries(seen: Cisco) -> list[Carry]:
    return [move for move in seen.legal_moves() if isinstance(move, Carry)]


def _is_king(seen: Cisco, move: Carry) -> bool:
    return move.target != "F" and seen.column(move.source)[-move.count].rank == KING


def _turns_up_a_card(seen: Cisco, move: Carry) -> bool:
    under = seen.column(move.source)[: -move.count]
    return bool(under and not under[-1].rank)


def _gains(seen: Cisco, move: Carry) -> bool:
    return move.target == "F" or _turns_up_a_card(seen, move)


def _mends(seen: Cisco, move: Carry) -> bool:
    """Whether a move takes a packet from a place where it is out of sequence."""
    column = seen.column(move.source)
    if len(column) == move.count:
        return column[0].rank != KING
    return not fits(column[-move.count], column[-move.count - 1])


def _buried(seen: Cisco, place: int | str, lifted: int = 0) -> int:
    """Count a column's Aces, 2s and 3s, leaving out the top `lifted` cards."""
    column = seen.column(place) if isinstance(place, int) else ()
    return sum(0 < card.rank <= 3 for card in column[: len(column) - lifted])


def _chain(seen: Cisco) -> Move | None:
    """The first move of the shortest chain that turns a card or sends one to a foundation."""
    for state, line in breadth_first(seen, _carries, depth=CHAIN - 1):
        for move in _carries(state):
            if _gains(state, move):
                return (*line, move)[0]
    return None


# Crescent's player. Where a person weighs the tips by eye, it scores piles with fixed weights.

WEIGHTS = {
    "card": 30, "cards²": 9, "break": -9, "breaks²": 12, "suited break": 27, "Ace or King": 60,
    "space 0": 40, "space 1": 48, "space 2": 112, "space 3": 92, "owed²": 105, "jitter": 0,
}  # fmt: skip
EARLY = 15  # the extra cost of a break, for each rotation that is left
UNDONE = -16  # the discount for a break that one of those rotations will undo
# The weights that are set to 0 when a tip is left out.
_TERMS = {
    "breaks": ("break", "breaks²", "suited break", "Ace or King"),
    "piles": ("space 0", "space 1", "space 2", "space 3"),
    "level": ("owed²",),
}
RUN, LOOK = 8, 3  # moves to look ahead: within one suit, and in any suits
MAX_POSITIONS = 300

ScoredChoice = tuple[int, Choice]  # (change in score, choice)


def _choose_crescent(seen: Crescent, tips: Collection[str]) -> Move | None:
    model, start = _model(frozenset(tips), *seen.options.items()), CrescentModel(seen, 0).start
    lines = [*_lines(model, start, LOOK if "look" in tips else 1)]
    for suit in range(4) if "runs" in tips else ():
        lines += _lines(model, start, RUN, suit)
    change, _, first = min(lines, default=(0, 0, None))
    if change < 0:
        return model.to_moves(start, first)[0]
    return ROTATE if ROTATE in seen.legal_moves() else None


@cache
def _model(tips: frozenset[str], *options: tuple[str, object]) -> CrescentModel:
    unused = {term: 0 for tip, terms in _TERMS.items() if tip not in tips for term in terms}
    model = CrescentModel(Crescent.deal(0, **dict(options)), 0, WEIGHTS | unused)
    for rotations, cost in enumerate(model.cost if "breaks" in tips else ()):
        cost.function = partial(_with_rotations, cost.function, rotations)
    return model


def _with_rotations(cost: Callable[[bytes], int], rotations: int, pile: bytes) -> int:
    breaks = [at for at, (under, code) in enumerate(pairwise(pile)) if code not in NEXT_TO[under]]
    return cost(pile) + sum(EARLY * rotations + UNDONE * (at < rotations) for at in breaks)


def _lines(
    model: CrescentModel, start: Node, depth: int, suit: int | None = None
) -> Iterator[tuple[int, int, Choice]]:
    """Yield (change in score, length, first move) for the best line through each near position."""

    def choices(node: Node) -> list[ScoredChoice]:
        found = model.choices(node)
        return found if suit is None else [scored for scored in found if scored[1][2] >> 4 == suit]

    def play(node: Node, scored: ScoredChoice) -> Node:
        return model.play(node, scored[1])

    known = Cache(choices)  # the search asks for them too
    for node, line in islice(
        breadth_first(start, known.__getitem__, play, depth=depth - 1), MAX_POSITIONS
    ):
        if known[node]:
            full = (*line, min(known[node]))
            yield sum(change for change, _ in full), len(full), full[0][1]


# Criss Cross's player.

ENDING = 10  # with this many cards left or fewer, the "ending" tip applies


def _choose_criss_cross(seen: CrissCross, tips: Collection[str]) -> Move | None:
    legal = seen.legal_moves()
    if len(legal) < 2:
        return next(iter(legal), None)
    if "ending" in tips and not seen.stock and len(seen.grid) <= ENDING:
        known = seen.sample()  # only the discards are unseen, and they no longer matter
        for move in legal:
            if solve(known.step(move), nodes=2_000).verdict == "winnable":
                return move
    return max(_ways_to_end_turn(seen, tips), key=lambda turn: _grid_score(turn[1], tips))[0]


def _ways_to_end_turn(
    state: CrissCross, tips: Collection[str]
) -> Iterator[tuple[Move, CrissCross]]:
    """Each way to finish this turn: its first move, and the closed-up grid."""
    legal = state.legal_moves()
    pairs = [move for move in legal if isinstance(move, Discard)]
    if pairs and (not state.is_open or "pairs" in tips):
        moves: list[Move] = [*pairs[: 1 if "pairs" in tips else None]]
    else:
        moves = [
            CLOSE,
            *(m for m in legal if isinstance(m, Carry) and "slide" in tips and len(state.slid) < 2),
        ]
    for move in moves:
        after = state.step(move)
        ends = (end for _, end in _ways_to_end_turn(after, tips)) if after.is_open else [after]
        yield from ((move, end) for end in ends)


def _grid_score(grid: CrissCross, tips: Collection[str]) -> float:
    pairs = grid.pairs()
    if not pairs and "turn" in tips and TRANSPOSE in grid.legal_moves():
        return len(grid.step(TRANSPOSE).pairs()) / 10
    return len({grid.grid[pair.cells[0]].rank for pair in pairs})


# Each chooses a move from the visible position, following only the tips whose ids it is given.
_STRATEGIES: dict[str, Callable[[Any, Collection[str]], Move | None]] = {
    "cisco": _choose_cisco,
    "crescent": _choose_crescent,
    "criss-cross": _choose_criss_cross,
}
