"""The words of each game's puzzles: the themes, the question, and the clue after a wrong move.

A *place* names a card by where it lies, which tells twins apart: "4:3" is the third card from the
exposed end of pile 4.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cards.coach.solver import solve
from cards.core.card import ACE, KING, PACK, Card, Cards, card_of, rank_name
from cards.core.move import Carry, Move
from cards.core.state import State
from cards.core.words import listing
from cards.games.cisco.rules import DEAL, Cisco
from cards.games.crescent.rules import Crescent, neighbours
from cards.games.criss_cross.rules import CLOSE, CrissCross
from cards.lessons import goals


class PuzzleQuestion(NamedTuple):
    """What a puzzle asks. The prompt is the `task`, followed by the `setting`.

    Reword only the setting: the migration of old progress needs each task as it was released.
    """

    task: str
    setting: list[str]
    goal: goals.Goal = goals.won
    within: int | None = None
    barred: str = ""
    marks: tuple[str, ...] = ()


class PuzzleRow(NamedTuple):
    """A puzzle as it is stored in seeds/puzzles. `Puzzle` explains the themes and levels.

    Attributes:
        key: The place or the cards that the clue is about, or "".
        deal: The number of the deal that it comes from.
        path: The moves from the deal to the puzzle, one character each.
        target: The card or column that the question is about, or "".
        solution: Moves that solve it.
    """

    theme: str
    level: int
    key: str
    first_theme: str
    first_level: int
    deal: int
    path: str
    target: str
    solution: str

    @property
    def id(self) -> str:
        """The deal number and the count of moves made, which never change."""
        return f"{self.deal}.{len(self.path)}"


@dataclass(frozen=True)
class PuzzleWording:
    """How one game words its puzzles.

    Attributes:
        themes: Each theme, with a sentence that explains its idea.
        ask: Builds the question from a position, a target and the length of the solution.
        clue: Yields the sentences of the clue, from a position and its stored row.
    """

    themes: dict[str, str]
    ask: Callable[[Any, str, int], PuzzleQuestion]
    clue: Callable[[Any, PuzzleRow], Iterable[str]]


def card_at(state: State, place: str) -> tuple[Card, int]:
    """Return the card at a place, and the number of its pile."""
    pile, depth = map(int, place.split(":"))
    return state.piles_in_play()[pile - 1][-depth], pile


def is_stuck(state: State, place: str) -> bool:
    """Return whether the card at a place has no legal move."""
    moves = state.legal_moves()
    return all(f"{m.source}:{m.count}" != place for m in moves if isinstance(m, Carry))


# Cisco is seldom lost outright, so each puzzle asks for one thing in so many moves.

FREE, TURN, SPACE, USE_KING = "free a card", "turn a card", "make a space", "use a King"
CISCO_THEMES = {
    FREE: "To free a card, find a place for the card that lies on it. The rest go along.",
    TURN: "A hidden card turns up once every face-up card has left its column.",
    SPACE: "A column with nothing hidden is emptied by finding a place for its innermost card.",
    USE_KING: "A King that is in the way can move to an empty column, with all that lies on it.",
}


def ask_cisco(state: Cisco, target: str, moves: int) -> PuzzleQuestion:
    setting, marks = [], (target,) if target else ()
    if target.isdigit():
        at, down = int(target) - 1, state.face_down[int(target) - 1]
        task = f"Turn up a hidden card in column {target}"
        goal = _goal(f"a card of column {target} is turned up", lambda s: s.face_down[at] < down)
    elif target:
        label, gone = Card(target).label, state.cards_out().count(target)
        task, goal = f"Send {label} to a foundation", goals.on_foundation(target, gone + 1)
        if gone:
            setting = [f"One {label} is there already: send the other."]
        elif sum(state.visible().columns, ()).count(target) > 1:
            setting = [f"Either {label} will do."]
    else:
        task = "Empty a column"
        goal = _goal("a column is empty", lambda s: () in s.columns)
    if state.stock:
        return PuzzleQuestion(f"{task}, without dealing.", setting, goal, moves, str(DEAL), marks)
    return PuzzleQuestion(f"{task}.", setting, goal, moves, marks=marks)


def clue_cisco(state: Cisco, row: PuzzleRow) -> Iterator[str]:
    if row.theme == FREE:
        *earlier, card = _cards_to_send(state, Card(row.target))
        if earlier:
            yield f"{listing(earlier)} must go up before {card.label}."
        if not row.key:
            yield f"Ask what lies on {listing(covered_cards(state, card))}."
    if row.key:
        yield _say_must_move(state, row.key)
    elif row.theme == TURN:
        yield f"Every face-up card must leave column {row.target}."
    elif row.theme == SPACE:
        bare = [number for number, down in enumerate(state.face_down, 1) if not down]
        yield f"Nothing is hidden in column{'s' if len(bare) > 1 else ''} {listing(bare)}."
    elif row.theme == USE_KING:
        yield "There is no way without moving a King to a space."


def _goal(wanted: str, test: Callable[[Any], object]) -> goals.Goal:
    """Make a goal from a test that only works on Cisco's states, which `Goal`'s type forbids."""
    return goals.Goal(wanted, test)


def _say_must_move(state: Cisco, place: str) -> str:
    card, column = card_at(state, place)
    must = f"{card.label} in column {column} has to move"
    if not is_stuck(state, place):
        return f"{must}."
    if card.rank == KING:
        return f"{must}, and no column is empty yet."
    parent = f"{'black' if card.red else 'red'} {rank_name(card.rank + 1)}"
    return f"{must}, and no other column ends in a {parent} yet."


def _cards_to_send(state: Cisco, card: Card) -> Cards:
    """Return the cards that must go to a foundation in order, ending with `card`."""
    height = max(height for height in state.heights(card.suit) if height < card.rank)
    return tuple(card_of(rank + 1, card.suit) for rank in range(height, card.rank))


def covered_cards(state: Cisco, card: Card) -> list[Card]:
    """Return the cards that are needed to send `card` up, and that are not exposed."""
    exposed = [column[-1] for column in state.columns if column]
    return [wanted for wanted in _cards_to_send(state, card) if wanted not in exposed]


# Each Crescent puzzle asks for one card to reach a foundation in so many moves.

DIG, HOLD, USE_ROTATION, PREPARE = (
    "dig",
    "hold a card back",
    "use the rotation",
    "prepare the rotation",
)
CRESCENT_THEMES = {
    DIG: "A card in the way can move onto one of its own suit, a rank higher or lower.",
    HOLD: "A card that could go to a foundation may be wanted as a landing place.",
    USE_ROTATION: "A rotation brings the bottom card of every pile to its top.",
    PREPARE: "A rotation buries the top cards, so first move any that you will need.",
}


def ask_crescent(state: Crescent, target: str, moves: int) -> PuzzleQuestion:
    gone, label = state.cards_out().count(target), Card(target).label
    piles = [number for number, pile in enumerate(state.piles, 1) if target in pile]
    setting = [f"Either {label} will do."]
    if gone:
        setting = [f"It is in pile {piles[0]}; the first {label} has gone up already."]
    if state.rotations:
        times = {1: "once", 2: "twice"}.get(state.rotations, f"{state.rotations} times")
        setting += [f"You may rotate {times}, but rotating uses a move."]
    else:
        setting += ["No rotation is left."]
    return PuzzleQuestion(
        f"Send {'the other ' if gone else ''}{label} to a foundation.",
        setting, goals.on_foundation(target, gone + 1), moves,
        marks=tuple(f"{target} in {n}" for n in piles),
    )  # fmt: skip


def clue_crescent(state: Crescent, row: PuzzleRow) -> Iterator[str]:
    if row.theme == USE_ROTATION:
        yield "There is no way without a rotation, and it can come first: look at the bottom cards."
    elif row.theme == PREPARE:
        yield "There is no way without a rotation, and none by rotating at once."
    elif row.theme == DIG and state.rotations:
        yield "It can be done without a rotation."
    if not row.key:
        if row.theme == DIG:
            yield "Look for a card in the way that can go on another pile."
        return
    card, pile = card_at(state, row.key)
    named = f"{card.label} in pile {pile}"
    if row.theme == HOLD:
        yield f"{named} can go to a foundation, but another card has to land on it first."
    elif row.theme == PREPARE:
        yield f"{named} has to move before you rotate."
    else:
        in_play = (other for other in PACK if any(other in pile for pile in state.piles))
        places = listing((other for other in in_play if neighbours(card, other)), "or")
        yield f"{'For that, ' if state.rotations else ''}{named} has to move onto {places}."


# Criss Cross puzzles are endings with the stock gone, which can be won and are easily lost.

SLIDE, PAIR, PLAN = "the right slide", "the right pair", "plan for the transposition"
CRISS_CROSS_THEMES = {
    SLIDE: "A slide takes a card to another row, and so changes what meets when the rows close.",
    PAIR: "The pair that you take decides which rows shift, and so which cards meet next.",
    PLAN: "When no pair is left in phase 1, each short row sends its first card to its end.",
}
ENDING_NODES = 600_000  # enough for the solver to decide any of these endings


def ask_criss_cross(state: CrissCross, target: str, moves: int) -> PuzzleQuestion:
    if state.phase == 1:
        spent, setting = "", ["It is phase 1, so the transposition is still to come."]
    else:
        spent = " The transposition has been used."
        setting = ["It is phase 2, so you lose if the rows close with no pair."]
    if state.is_open:
        setting += ["A turn is under way: the rows have not closed up since the last discard."]
    if slid := [card for cell, card in state.grid.items() if cell in state.slid]:
        have = "have" if len(slid) > 1 else "has"
        setting += [
            f"{listing(slid)} {have} slid already and cannot slide again, "
            "and no pair can go until you close up."
        ]
    left = f"The stock is gone, and {len(state.grid)} cards are left."
    return PuzzleQuestion(f"{left}{spent} Clear them all.", setting)


def clue_criss_cross(state: CrissCross, row: PuzzleRow) -> Iterator[str]:
    good = winning_moves(state)
    if row.theme == PLAN:
        yield "To win, you must close up with no pair showing, and transpose."
    elif row.theme == PAIR:
        yield _count_winning("pair", state.pairs(), good)
    else:
        if CLOSE not in good:
            yield "Closing up at once loses."
        yield _count_winning(
            "slide", [m for m in state.legal_moves() if isinstance(m, Carry)], good
        )
    if row.key:
        yield f"Play this turn so that {listing(map(Card, row.key.split()))} can pair in the next."
    elif sharing := _in_one_row(state):
        sliding = {move.source for move in good if isinstance(move, Carry)}
        cells = max(sharing, key=lambda cells: len(sliding.intersection(cells)))
        cards = listing(state.grid[cell] for cell in cells)
        yield f"{cards} share row {cells[0][1]}, so one of them must slide some time."


def _count_winning(noun: str, offered: Sequence[Move], good: list[Move]) -> str:
    winning = sum(move in good for move in offered)
    if winning == len(offered):
        return f"You can begin with a {noun}."
    return f"Of the {len(offered)} {noun}s on offer, {winning} can begin a win."


def _in_one_row(state: CrissCross) -> list[list[str]]:
    """Return the two cells of each rank whose last two cards share a row."""
    grid = state.grid
    ranks = ([cell for cell in grid if grid[cell].rank == rank] for rank in range(ACE, KING + 1))
    return [cells for cells in ranks if len(cells) == 2 and cells[0][1] == cells[1][1]]


def winning_moves(state: CrissCross) -> list[Move]:
    return [move for move in state.legal_moves() if can_be_won(state.step(move))]


def can_be_won(state: CrissCross) -> bool:
    verdict = solve(state, nodes=ENDING_NODES).verdict
    assert verdict != "unknown"
    return verdict == "winnable"


WORDINGS = {
    "cisco": PuzzleWording(CISCO_THEMES, ask_cisco, clue_cisco),
    "crescent": PuzzleWording(CRESCENT_THEMES, ask_crescent, clue_crescent),
    "criss-cross": PuzzleWording(CRISS_CROSS_THEMES, ask_criss_cross, clue_criss_cross),
}
