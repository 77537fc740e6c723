"""Pictures that explain a move before the reader makes it. Each is drawn by playing the game."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from cards.book.figures import Drawing
from cards.core.errors import check_choice
from cards.core.game import replay
from cards.core.words import count, listing
from cards.games import Crescent, CrissCross
from cards.games.criss_cross.rules import CELLS
from cards.table.view.marks import ring
from cards.table.view.pictures import element
from cards.table.view.scene import (
    CARD_H,
    CARD_W,
    CORAL,
    CREAM,
    GOLD,
    SLIM,
    Label,
    Polyline,
    Rect,
    Scene,
    Shape,
    Sprite,
    arrowhead,
)

TOP, CARD_OFFSET, PILE_SPACING = 44, 24, 118


def rotations(deal: int = 7, pile: int = 1) -> Drawing:
    """Draw a pile of Crescent as dealt and after each rotation, marking the card that moves.

    Args:
        deal: The deal number.
        pile: The pile, from 1 to 16.

    Raises:
        ValueError: There is no such deal or pile.

    Example:
        >>> print(cards.book.rotations(7, 1))
        As dealt, bottom first: ...
        After 3 rotations, bottom first: ...
    """
    check_choice("pile", pile, range(1, 17))
    state, shapes, lines = Crescent.deal(deal), list[Shape](), []
    for turn in range(state.rotations + 1):
        cards, x = state.piles[pile - 1], 14 + turn * PILE_SPACING
        title = f"After {count(turn, 'rotation')}" if turn else "As dealt"
        shapes.append(Label(title.removeprefix("After "), x + CARD_W / 2, 22, 16, CREAM, bold=True))
        shapes += [Sprite(card, x, TOP + at * CARD_OFFSET) for at, card in enumerate(cards)]
        lines.append(f"{title}, bottom first: {listing(cards)}")
        last = TOP + (len(cards) - 1) * CARD_OFFSET
        if state.rotations:
            start, end = (x + CARD_W + 5, TOP + 12), (x + PILE_SPACING - 11, last + CARD_H / 2)
            path = start, (start[0] + 13, start[1]), (start[0] + 13, end[1]), end
            shapes += ring(Rect(x, TOP, CARD_W, CARD_OFFSET), GOLD)
            shapes += [Polyline(path, GOLD, 3), arrowhead(*end, 7, 0, GOLD)]
            state = state.step("rotate")
    shapes.append(
        Label("The ringed card is at the bottom of its pile.", 230, last + CARD_H + 22, 16)
    )
    return Drawing(Scene(460, last + CARD_H + 42, shapes), "\n".join(lines))


# The first round of Criss Cross's deal 7.
ROUND = """
a1+c3 a2>a1 close a5+c3 a1+a2 c1+c2 close c4+c5 a1+a4 b1+b4 close b2+b4 b5>b4 close b3+b5 close
transpose a3+a5 close refill
"""
# For each frame: its title, its caption, how many moves have been made, and the cards to ring.
FRAMES = (
    ("Pair", "Two of a rank in a column, or on a long diagonal, are thrown out.", 0, "QC QD"),
    ("Slide", "A card above or below a gap may slide into it. Here 10♣ has gone up.", 2, "TC"),
    ("Close up", "Rows shift left to fill the gaps, and now the 10s pair.", 3, "TC TH"),
    ("Go on", "Eight pairs later, no pair is left. Watch A♣ and 5♥.", 16, "AC 5H"),
    ("Transpose", "Each short row sends its first card to its end, and Kings pair.", 17, "KH KC"),
    ("Refill", "When the pairs run out again, new cards fill the grid for another round.", 20, ""),
)
CELL_W, CELL_H, EDGE = SLIM.w + 3, SLIM.h + 3, 6


def whole_round() -> Strip:
    """Draw a round of Criss Cross in six frames.

    Example:
        >>> print(cards.book.whole_round())
        1. Pair: Two of a rank in a column, ...
        6. Refill: ...
    """
    states = replay(CrissCross.deal(7), ROUND)
    return Strip({
        f"{number}. {title}": Drawing(_grid(states[moves], ringed.split()), caption)
        for number, (title, caption, moves, ringed) in enumerate(FRAMES, 1)
    })  # fmt: skip


def _grid(state: CrissCross, ringed: list[str]) -> Scene:
    cards, rings = list[Shape](), list[Shape]()
    for cell, card in state.grid.items():
        row, column = CELLS[cell]
        x, y = EDGE + column * CELL_W, EDGE + row * CELL_H
        cards.append(Sprite(card, x, y, sheet=SLIM))
        if card in ringed:
            rings += ring(Rect(x, y, SLIM.w, SLIM.h), CORAL, "28")
    return Scene(5 * CELL_W + 2 * EDGE - 3, 5 * CELL_H + 2 * EDGE - 3, cards + rings)


@dataclass(frozen=True, repr=False)
class Strip:
    """Drawings side by side, each above its title and text. They wrap on a narrow screen."""

    frames: dict[str, Drawing]

    def __repr__(self) -> str:
        return "\n".join(f"{title}: {frame}" for title, frame in self.frames.items())

    def _repr_html_(self) -> str:
        style = "display:inline-block;vertical-align:top;width:136px;margin:0 8px 16px 0"
        return "".join(
            f'<div style="{style};font-size:14px;line-height:19px">'
            f"{element(frame.scene, f'The grid at step {title}', 'width:100%;margin:0 0 4px')}"
            f"<br><b>{escape(title)}.</b> {escape(frame.text)}</div>"
            for title, frame in self.frames.items()
        )
