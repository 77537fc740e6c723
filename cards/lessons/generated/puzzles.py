"""Finding puzzles in sample games of a `Patience`. Each can be solved from what the table shows."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cards.coach.breadth_first import breadth_first
from cards.core.card import Card, hide
from cards.core.errors import IllegalMove
from cards.core.game import after
from cards.core.move import Action, Carry, Move, MoveSequence
from cards.lessons.generated.examples import cards_of
from cards.lessons.generated.sample_play import goes_out, play
from cards.lessons.generated.wording import clue_for, group_name
from cards.lessons.goals import Goal
from cards.lessons.puzzles import Puzzle
from cards.more_games.patience.definition import PileOfCards, make_pile
from cards.more_games.patience.rules import Patience, definition_of, piles_of, with_piles

FREE, EMPTY, SPOT = "free a card", "empty a pile", "spot the move"
THEMES = {
    FREE: "Work backwards from the card: what is in its way, and where can that go?",
    EMPTY: "Every card of the pile needs a place to go, and you may have to make one first.",
    SPOT: "Take the free cards one at a time, and ask where each could go.",
}
STRIDE, LAST_POSITION = 4, 80  # every fourth position of a game is searched, up to this one
# Small searches also keep the puzzles small, so that a reader's wrong move is diagnosed at once.
MAX_MOVES, MAX_EXPANDED, MAX_FOUND = 5, 60, 300
MIN_CHOICE = 4  # piles that show a card, without which there is nothing to spot


class _Idea(NamedTuple):
    theme: str
    task: str
    goal: Goal
    line: MoveSequence
    marks: tuple[str, ...] = ()

    @property
    def level(self) -> int:
        return min(max(len(self.line) - 1, 1), 3)


def puzzles_in(opening: Patience) -> Iterator[Puzzle | None]:
    """Yield a deal's puzzles, the same every time, and None often, so that a caller can pause.

    There is at most one for each theme and level, since neighbouring positions are much alike.
    """
    taken: set[object] = set()
    for made, state in islice(enumerate(play(opening)), 0, LAST_POSITION, STRIDE):
        for idea in _ideas(state):
            if idea and not taken & (keys := {idea.task, (idea.theme, idea.level)}):
                if _works(state, idea):
                    taken |= keys
                    yield _as_puzzle(state, idea, f"{opening.number}.{made}")
                    break
            else:
                yield None


def deal_of(puzzle_id: str) -> int | None:
    number = puzzle_id.partition(".")[0]
    return int(number) if number.isdecimal() else None


def _as_puzzle(state: Patience, idea: _Idea, puzzle_id: str) -> Puzzle:
    theme, level = idea.theme, idea.level
    return Puzzle(
        state, idea.task, idea.goal, title=theme.capitalize(), within=len(idea.line),
        solution=" ".join(map(str, idea.line)), marks=idea.marks, id=puzzle_id,
        clue=clue_for(state, idea.line[0]),
        theme=theme, level=level, first_theme=theme, first_level=level, task=idea.task,
    )  # fmt: skip


def _works(state: Patience, idea: _Idea) -> bool:
    """The idea was found with cards hidden, and a rule may have read them."""
    with suppress(IllegalMove):
        return not idea.goal(state) and idea.goal(after(state, idea.line))
    return False


def _ideas(state: Patience) -> Iterator[_Idea | None]:
    """Yield each goal that takes several moves, and None after each position searched."""
    seen, reached = _as_shown(state), set[str]()
    search = breadth_first(seen, _card_moves, depth=MAX_MOVES, max_expanded=MAX_EXPANDED)
    has_goals = any(slot.is_goal or slot.group.fan for slot in definition_of(state).slots)
    for end, line in islice(search, 1, MAX_FOUND) if has_goals else ():
        yield None
        for idea in (*_freeing(state, seen, line), *_emptying(seen, end, line)):
            if idea.task not in reached and len(line) > 1:
                yield idea
            reached.add(idea.task)
    yield None
    moves = _card_moves(state)
    showing = [p for p in piles_of(state) if p.face_up and not p.slot.is_goal]
    if len(moves) == 1 and moves == _card_moves(seen) and len(showing) >= MIN_CHOICE:
        goal = Goal("you play the only card that can be played", state.step(moves[0]).__eq__)
        yield _Idea(SPOT, "There is only one way to play a card here. Find it.", goal, (moves[0],))


def _card_moves(state: Patience) -> list[Move]:
    """A puzzle has no deal in it, and ends when a hidden card turns up."""
    moves = () if state.place_to_name() else state.legal_moves()
    return sorted((move for move in moves if not isinstance(move, Action)), key=str)


def _as_shown(state: Patience) -> Patience:
    """Like `visible`, but it also hides the cards under the top of a squared pile in play."""
    seen, definition = state.visible(), definition_of(state)

    def shown(pile: PileOfCards) -> PileOfCards:
        slot = pile.slot
        if slot.is_goal or slot.group.fan or not pile.face_up[1:] or definition.whole_to(slot):
            return pile
        return make_pile(slot, hide(pile[:-1]) + pile[-1:], len(pile) - 1)

    return with_piles(seen, [*map(shown, piles_of(seen))])


def _freeing(state: Patience, seen: Patience, line: MoveSequence) -> Iterator[_Idea]:
    """The goal of playing out a card of the line's last move."""
    move = line[-1]
    if not goes_out(seen, move):
        return
    for card in cards_of(after(seen, line[:-1]), move)[: 1 if isinstance(move, Carry) else None]:
        if isinstance(move, Carry):
            task = f"Get {card.label} to {group_name(seen.at(move.target).slot)}."
        else:
            task = f"Get {card.label} out of play."
        piles = (pile for pile in piles_of(seen) if not pile.slot.is_goal)
        shown = (p for p in piles if card in (p.face_up if p.slot.group.fan else p.face_up[-1:]))
        if marks := tuple(f"{card} in {pile.slot.place}" for pile in shown):
            yield _Idea(FREE, task, _one_more_out(state, card), line, marks)


def _one_more_out(start: Patience, card: Card) -> Goal:
    copies = start.cards_out().count(card)
    return Goal(f"{card.label} is out of play", lambda s: s.cards_out().count(card) > copies)


def _emptying(start: Patience, end: Patience, line: MoveSequence) -> Iterator[_Idea]:
    """The goal of emptying the fan that the line's last move has emptied."""
    move = line[-1]
    if not isinstance(move, Carry) or end.at(place := move.source):
        return
    if (pile := start.at(place)) and pile.slot.group.fan:
        name = pile.slot.phrase
        goal = Goal(f"{name} is empty", lambda s: isinstance(s, Patience) and not s.at(place))
        yield _Idea(EMPTY, f"Empty {name}.", goal, line, (str(place),))


class FoundPuzzles:
    """The puzzles of a game that have been found so far, and the search for more.

    Args:
        deals: The deals to search, in order. There must be no end to them.
    """

    def __init__(self, game: type[Patience], deals: Iterator[int]) -> None:
        self.name, self.rows, self.deals_searched = game.name, list[Puzzle](), 0
        self._search = self._search_deals(game, deals)

    @property
    def themes(self) -> dict[str, str]:
        """The themes of which a puzzle has been found."""
        found = {puzzle.theme for puzzle in self.rows}
        return {theme: idea for theme, idea in THEMES.items() if theme in found}

    def pose(self, row: Puzzle) -> Puzzle:
        return row

    def search_a_little(self) -> None:
        if puzzle := next(self._search):
            self.rows.append(puzzle)

    def _search_deals(self, game: type[Patience], deals: Iterator[int]) -> Iterator[Puzzle | None]:
        for number in deals:
            yield from puzzles_in(game.deal(number))
            self.deals_searched += 1
            yield None
