"""Where the cards lie. Each is an object of its own, so `is` tells it from its twin."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from cards import Card, Cisco, Columns, Crescent, CrissCross
from cards.core.move import Action, Carry, Discard
from tests.judge.findings import require

FOUNDATIONS = ("F", "up", "down")
CLOSE = Action("close")


def marked(state):
    """The same position, in which no two cards are one object."""

    def fresh(pile):
        return tuple(Card(card, card.pack) for card in pile)

    if isinstance(state, Crescent):
        return replace(state, piles=tuple(map(fresh, state.piles)))
    if isinstance(state, Cisco | Columns):
        loose = {
            n: fresh(pile) for n in ("stock", "waste", "reserve") if (pile := getattr(state, n))
        }
        return replace(state, columns=tuple(map(fresh, state.columns)), **loose)
    return state  # no sentence about the other games turns on a twin


def has_piles(state):
    return isinstance(state, Cisco | Columns | Crescent)


def piles(state):
    """The cards in play by place, each pile with its exposed card last."""
    if isinstance(state, CrissCross):
        return {cell: (card,) for cell, card in state.grid.items()}
    if not has_piles(state):
        return {pile.slot.place: pile for pile in state.piles_in_play()}
    loose = {"W": state.waste, "R": state.reserve} if isinstance(state, Cisco | Columns) else {}
    return dict(enumerate(state.piles_in_play(), 1)) | loose


def noun(state):
    return "pile" if isinstance(state, Crescent) else "column"


def among(card, cards):
    return any(card is other for other in cards)


def find(state, card):
    """Its place and height, or two Nones."""
    for place, pile in piles(state).items():
        for height, other in enumerate(pile):
            if other is card:
                return place, height
    return None, None


def lies(state, card):
    """As a sentence puts it: " in column 3", and nothing for a waste or a reserve."""
    place, _ = find(state, card)
    return f" in {noun(state)} {place}" if isinstance(place, int) else ""


def showing(state):
    both = zip(state.all_cards(), state.visible().all_cards(), strict=True)
    return [card for card, face in both if face.rank]


def exposed(state):
    return [pile[-1] for pile in piles(state).values() if pile]


def spaces(state):
    return [place for place, pile in piles(state).items() if isinstance(place, int) and not pile]


def fits(state, card, parent):
    if isinstance(state, Crescent):
        return card.suit == parent.suit and abs(card.rank - parent.rank) in (1, 12)
    return card.red != parent.red and card.rank == parent.rank - 1


def moved(state, move):
    """The cards that a move takes, the innermost first."""
    if isinstance(move, Action):
        return ()
    if isinstance(move, Discard):
        by_name = {str(place): pile for place, pile in piles(state).items()}
        return tuple(by_name[cell][-1] for cell in move.cells)
    if pile := piles(state).get(move.source):
        return pile[-move.count :]
    if isinstance(state, Crescent):
        return state.foundation(move.source[:-1], move.source[-1])[-1:]
    return (Card(move.source[1:]),)


def mover(state, move):
    return moved(state, move)[0] if isinstance(move, Carry) else None


def landing(state, move):
    """The card in play that a move puts another on."""
    pile = piles(state).get(move.target) if isinstance(move, Carry) else None
    return pile[-1] if pile else None


def goes_up(move):
    """From play to a foundation, and not from one foundation to another."""
    if not isinstance(move, Carry) or move.target not in FOUNDATIONS:
        return False
    return not str(move.source).startswith(FOUNDATIONS)


def play(state, moves):
    """Every position along some moves, the first included."""
    states = [state]
    for move in moves:
        require(move in states[-1].legal_moves(), f"{move} is not legal in the line")
        state = states[-1].step(move)
        if isinstance(state, Columns) and str(move).startswith("F"):  # it comes back unmarked
            columns, at = list(state.columns), move.target - 1
            columns[at] = (*columns[at][:-1], Card(columns[at][-1]))
            state = replace(state, columns=tuple(columns))
        states.append(state)
    return states


class Intent(NamedTuple):
    """A move by its very cards, so that it can be tried in another position."""

    move: object
    cards: tuple
    onto: Card | None

    @property
    def card(self):
        return self.cards[0] if isinstance(self.move, Carry) else None

    def move_in(self, state):
        """The legal move here that does the same, if there is one."""
        same = [move for move in state.legal_moves() if self._is(state, move)]
        return self.move if self.move in same else next(iter(same), None)

    def _is(self, state, move):
        if type(move) is not type(self.move) or isinstance(move, Action):
            return move == self.move
        if isinstance(move, Discard):
            return set(moved(state, move)) == set(self.cards)
        if isinstance(state, CrissCross):
            return mover(state, move) == self.card and move.target[1] == self.move.target[1]
        if str(move.source).startswith(FOUNDATIONS):
            is_card = move.source == self.move.source
        else:
            is_card = mover(state, move) is self.card
        if isinstance(move.target, int) and isinstance(self.move.target, int):
            return is_card and landing(state, move) is self.onto  # any space is as good
        return is_card and move.target == self.move.target


def intents(states, moves):
    steps = zip(states, moves, strict=False)
    return [Intent(move, moved(state, move), landing(state, move)) for state, move in steps]


def card_for_card(state, wishes):
    """Make each that can be made, and give the positions and the moves."""
    states, moves = [state], []
    for wish in wishes:
        if move := wish.move_in(states[-1]):
            moves.append(move)
            states.append(states[-1].step(move))
    return states, moves


def in_line(state, cards):
    """Whether all share a column of Criss Cross, or a diagonal that counts."""
    cells = {cell for cell, card in state.grid.items() if card in cards}
    if len(cells) < len(cards):
        return False
    return len({cell[0] for cell in cells}) == 1 or any(cells <= set(d) for d in state.diagonals)


def any_in_line(state, cards):
    """Whether some two of one rank do."""
    return any(a.rank == b.rank and in_line(state, (a, b)) for a, b in combinations(cards, 2))
