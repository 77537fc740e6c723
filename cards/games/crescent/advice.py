"""What hints know of Crescent."""

from __future__ import annotations

from cards.core.card import SUIT_NAMES, Card
from cards.core.move import Carry, Move, Reveal
from cards.core.state import State
from cards.core.words import count
from cards.games.crescent.rules import ROTATE, Crescent
from cards.search.advice import Line
from cards.search.reasons import PileAdvice


class CrescentAdvice(PileAdvice):
    grading = 4, 4, 1

    def next_stage(self, seen: Crescent) -> Line:
        return (ROTATE,) if ROTATE in seen.legal_moves() else ()

    def shows_cards(self, before: Crescent, move: Move, after: Crescent) -> bool:
        return before.face_down or isinstance(move, Reveal)

    def can_be_undone(self, state: Crescent, move: Move) -> bool:
        is_transfer = isinstance(move, Carry) and isinstance(move.source, str)
        return is_transfer or super().can_be_undone(state, move)

    def may_be_stuck(self, state: Crescent) -> State | None:
        return None if state.rotations and not state.when_blocked else state.visible()

    def goes_up(self, move: Move, state: Crescent) -> bool:
        return (
            isinstance(move, Carry)
            and isinstance(move.source, int)
            and isinstance(move.target, str)
        )

    def moved(self, seen: Crescent, move: Carry) -> Card:
        return seen.lift(move.source)

    def awaited(self, seen: Crescent, card: Card) -> str | None:
        if card.rank and card.rank in (
            seen.wanted("up", card.suit),
            seen.wanted("down", card.suit),
        ):
            return f"the {card.label}, which the {SUIT_NAMES[card.suit]} foundation is waiting for"
        return None

    def arrival(self, seen: Crescent, move: Carry) -> str | None:
        card = self.moved(seen, move)
        words = f"builds a {SUIT_NAMES[card.suit]} foundation {move.target} to the {card.label}"
        return words if self.goes_up(move, seen) else None

    def aside(self, card: Card, move: Carry) -> str:
        return f"passes the {card.label} to the foundation that builds {move.target}"

    def action(self, seen: Crescent, move: Move) -> tuple[str, str]:
        return f"Rotate: that {self.dealing(seen, move)}.", "The rotation"

    def destination(self, seen: State, move: Carry) -> str:
        if isinstance(move.target, int):
            return super().destination(seen, move)
        return f"to the foundation that builds {move.target}"

    def dealing(self, seen: Crescent, move: Move) -> str:
        for pile in seen.piles:
            if len(pile) > 1 and (awaited := self.awaited(seen, pile[0])):
                return f"brings up {awaited}"
        turning = sum(len(pile) > 1 for pile in seen.piles)
        return f"brings the bottom card to the top in {count(turning, 'pile')}"


ADVICE = CrescentAdvice()
