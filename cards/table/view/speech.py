"""The table in words, for screen readers and the text view. No hidden card is ever named."""

from __future__ import annotations

import re

from cards.core.move import Discard
from cards.core.text.positions import read_card
from cards.core.words import count, listing
from cards.table.view import gestures
from cards.table.view.gestures import Hand
from cards.table.view.layout import Layout, Spot, Stack


def aloud(sentence: str) -> str:
    """Spell out the cards in a sentence: Q♠ is the Queen of spades."""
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
        return f"{card} fits more than one way. Click the one you mean: {places}.", "tip", "Which?"
    moves = gestures.destinations(hand.layout, hand.held).values()
    goes = "with" if all(isinstance(move, Discard) for move in moves) else "to"
    where = f"can go {goes} {places}" if places else "has nowhere to go just now"
    if hand.refusal:
        return f"{hand.refusal}. You now hold {card}, which {where}.", "plain", ""
    back = "" if hand.is_dragging else " Choose it again to put it back."
    return f"{card} {where}.{back}", "plain", ""


def describe(layout: Layout) -> str:
    """The whole table, a line for each stack."""
    lines = [_describe_stack(stack) for stack in layout.stacks.values() if not stack.is_button]
    return "\n".join([*layout.notes, *lines])


def _describe_stack(stack: Stack) -> str:
    faces = stack.cards[stack.hidden :]
    parts = [f"{stack.hidden} face down"] if stack.hidden else []
    if faces:
        parts.append(listing(faces if stack.fanned else faces[-1:]))
    remark = f" ({stack.remark})" if stack.remark else ""
    return f"{stack.title}{remark}: {', then '.join(parts) or 'empty'}"
