"""The table in words, for screen readers and the text view. No hidden card is ever named."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence

from cards.core.card import UNKNOWN
from cards.core.move import Discard
from cards.core.text.positions import read_card
from cards.core.words import count, listing
from cards.table.view import gestures
from cards.table.view.gestures import Hand
from cards.table.view.layout import Layout, Spot, Stack
from cards.table.view.scene import Box, Label, Shape

KEYS_SUMMARY = "Arrows move, Enter picks up and puts down, ? lists the keys."
SLIVER = 2  # a card that sticks out by no more than this only shows the thickness of its pile
EMPTY = {"slot-K": "empty, for a King", "slot-again": "empty, and can be used again"}


def aloud(sentence: str) -> str:
    """Spell out the cards in a sentence: Q♠ is the Queen of spades. Lines become sentences."""
    sentence = sentence.replace("\n", ". ").replace(UNKNOWN.label, "an unnamed card")
    return re.sub(r"(10|[A2-9JQK])[♣♦♥♠]", lambda m: read_card(m[0]).spoken, sentence)


def describe_spot(layout: Layout, spot: Spot) -> str:
    """What a screen reader says when the cursor reaches a spot."""
    stack = layout.stacks[spot.stack]
    if stack.is_button:
        return stack.title
    if not stack.fanned or not stack.cards or spot.at < stack.hidden:
        return _describe_stack(stack)
    above = len(stack.cards) - 1 - spot.at
    covered = f", under {count(above, 'card')}" if above else ""
    return f"{stack.cards[spot.at].label}{covered}, {stack.title}"


def describe_hand(hand: Hand) -> tuple[str, str, str]:
    """A message that says where the held card can go, as (text, tone, heading)."""
    assert hand.held is not None
    card = hand.layout.card(hand.held).label
    places = listing(map(hand.layout.place, hand.destinations()), "or")
    if hand.must_choose:
        return f"{card} fits more than one way. Choose the one you mean: {places}.", "tip", "Which?"
    moves = gestures.destinations(hand.layout, hand.held).values()
    goes = "with" if all(isinstance(move, Discard) for move in moves) else "to"
    where = f"can go {goes} {places}" if places else "has nowhere to go just now"
    if hand.refusal:
        return f"{hand.refusal}. You now hold {card}, which {where}.", "plain", ""
    back = "" if hand.is_dragging else " Choose it again to put it back."
    return f"{card} {where}.{back}", "plain", ""


def name(layout: Layout) -> str:
    """What a screen reader calls the board."""
    return f"{layout.state.title} table. {KEYS_SUMMARY}"


def describe(layout: Layout, marks: Sequence[Shape] = ()) -> str:
    """The whole table: its labels, a line for each stack, and what `marks` point out.

    It is read from the shapes and positions that are painted, so a new layout is spoken too.
    """
    lines = [*_words(layout.shapes()), *layout.notes, *map(_describe_stack, layout.stacks.values())]
    if ringed := _ringed(layout, marks):
        lines.append(f"marked: {listing(dict.fromkeys(ringed))}")
    lines += [f"a mark says: {words}" for words in _words(marks)]
    return "\n".join(filter(None, lines))


def _words(shapes: Iterable[Shape]) -> list[str]:
    labels = (shape for shape in shapes if isinstance(shape, Label))
    return [label.text if label.spoken is None else label.spoken for label in labels]


def _describe_stack(stack: Stack) -> str:
    if stack.is_button:
        return stack.title if stack.taps else ""
    readable = [stack.cards[at] for at in _readable(stack)]
    covered = len(stack.cards) - stack.hidden - len(readable)
    parts = [f"{stack.hidden} face down"] if stack.hidden else []
    if stack.shown:
        under = enumerate(stack.cards[: stack.hidden])
        parts = [", ".join(c.label if at in stack.shown else "one face down" for at, c in under)]
    parts += [f"{covered} covered"] if covered else []
    parts += [listing(readable)] if readable else []
    remark = f" ({stack.remark})" if stack.remark else ""
    return f"{stack.title}{remark}: {', then '.join(parts) or EMPTY.get(stack.slot, 'empty')}"


def _readable(stack: Stack) -> list[int]:
    """The indices of the face-up cards that can be seen, or that the cursor can visit."""
    return [
        at
        for at in range(stack.hidden, len(stack.cards))
        if stack.fanned or at == stack.top.at or math.dist(*stack.points[at : at + 2]) > SLIVER
    ]


def _ringed(layout: Layout, marks: Sequence[Shape]) -> list[str]:
    """The stacks that lie wholly inside a ring, and the ringed cards of other stacks."""
    rings = {shape.rect for shape in marks if isinstance(shape, Box)}

    def is_ringed(spot: Spot) -> bool:
        return any(ring.contains(layout.showing(spot)) for ring in rings)

    names = []
    for stack in layout.stacks.values():
        inside = [at for at in _readable(stack) if is_ringed(Spot(stack.name, at))]
        if stack.is_there and is_ringed(Spot(stack.name, 0)) and is_ringed(stack.top):
            only = f"{stack.cards[inside[0]].label} in " if len(inside) == 1 else ""
            names.append(only + layout.place(stack.top))
        else:
            names += [f"{stack.cards[at].label} in {layout.place(stack.top)}" for at in inside]
    return names
