"""What hints know of Cisco."""

from __future__ import annotations

from cards.core.card import ACE, SUIT_NAMES, Card
from cards.core.move import Carry, Move
from cards.core.state import State
from cards.core.words import count
from cards.games.cisco.rules import DEAL, Rules
from cards.search.advice import Line
from cards.search.reasons import PileAdvice


class CiscoAdvice(PileAdvice):
    grading: tuple[int, int, int] | None = 1, 8, 6
    pile, plans_end_in_a_deal = "column", True

    def next_stage(self, seen: Rules) -> Line:
        return (DEAL,) if seen.stock else ()

    def shows_cards(self, before: Rules, move: Move, after: Rules) -> bool:
        return not isinstance(move, Carry) or before.face_down != after.face_down

    def may_be_stuck(self, state: Rules) -> State | None:
        return None if state.stock else state.visible()

    def goes_up(self, move: Move, state: Rules) -> bool:
        return isinstance(move, Carry) and move.target == "F"

    def moved(self, seen: Rules, move: Carry) -> Card:
        return seen.lift(move.source, move.count)[0]

    def awaited(self, seen: Rules, card: Card) -> str | None:
        if not card.rank or not seen.goes_up(card):
            return None
        if card.rank == ACE:
            return f"the {card.label}, which can start a foundation"
        return f"the {card.label}, which the {SUIT_NAMES[card.suit]} foundation is waiting for"

    def arrival(self, seen: Rules, move: Carry) -> str | None:
        card = self.moved(seen, move)
        if move.target != "F":
            return None
        if card.rank == ACE:
            return f"starts a {SUIT_NAMES[card.suit]} foundation with the {card.label}"
        return f"builds a {SUIT_NAMES[card.suit]} foundation up to the {card.label}"

    def gains(self, seen: Rules, move: Carry) -> list[str]:
        emptied = seen.step(move).columns.count(()) > seen.columns.count(())
        return super().gains(seen, move) + ([f"empties column {move.source}"] if emptied else [])

    def action(self, seen: Rules, move: Move) -> tuple[str, str]:
        return "Deal a round, since a look ahead finds nothing worth doing first.", "The deal"

    def dealing(self, seen: Rules, move: Move, where: str = "the columns") -> str:
        dealt = count(len(seen.stock) - len(seen.step(move).stock), "card")
        return f"brings {dealt} from the stock onto {where}"


ADVICE = CiscoAdvice()
