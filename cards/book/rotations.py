"""One pile of Crescent, going round."""

from __future__ import annotations

from cards.book.figures import Drawing
from cards.core.state import check_choice
from cards.core.words import count, listing
from cards.games import Crescent
from cards.view.marks import ring
from cards.view.scene import CREAM, GOLD, Label, Line, Rect, Scene, Shape, Sprite, arrowhead
from cards.view.sheet import CARD_H, CARD_W

TOP, STEP, ACROSS = 44, 24, 180


def rotations(deal: int = 7, pile: int = 1) -> Drawing:
    """A pile as dealt and after each rotation, with the card that goes round marked."""
    check_choice("pile", pile, range(1, 17))
    state, shapes, lines = Crescent.deal(deal), list[Shape](), []
    for turn in range(state.rotations + 1):
        cards, x = state.piles[pile - 1], 110 + turn * ACROSS
        title = f"After {count(turn, 'rotation')}" if turn else "As dealt"
        shapes.append(Label(title, x + CARD_W / 2, 22, 15, CREAM, bold=True))
        shapes += [Sprite(card, x, TOP + at * STEP) for at, card in enumerate(cards)]
        lines.append(f"{title}, bottom first: {listing(cards)}")
        last = TOP + (len(cards) - 1) * STEP
        if not turn:
            shapes += [
                Label("bottom card", x - 10, TOP + 12, 14, align="right"),
                Label("top card", x - 10, last + 12, 14, align="right"),
            ]
        if state.rotations:
            start, end = (x + CARD_W + 8, TOP + 12), (x + ACROSS - 16, last + CARD_H / 2)
            path = start, (start[0] + 40, start[1]), (start[0] + 40, end[1]), end
            shapes += ring(Rect(x, TOP, CARD_W, STEP), GOLD)
            shapes += [Line(path, GOLD, 3), arrowhead(*end, 7, 0, GOLD)]
            state = state.step("rotate")
    return Drawing(Scene(770, last + CARD_H + 16, shapes), "\n".join(lines))
