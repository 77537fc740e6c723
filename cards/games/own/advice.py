"""What hints can say of any Patience."""

from __future__ import annotations

from collections.abc import Sequence

from cards.core.move import Action, Carry, Discard, Move
from cards.core.state import State
from cards.core.words import count, listing
from cards.games.own.rules import Patience
from cards.games.own.wording import place
from cards.search.advice import Advice, Line
from cards.search.detours import replay


def _hidden(state: Patience) -> list[int]:
    return [pile.down for pile in state._piles]


class OwnAdvice(Advice):
    plans_end_in_a_deal = True

    def next_stage(self, seen: Patience) -> Line:
        """The first action that shows a card, now or after other actions."""
        todo, reached = [(seen, Line())], {seen}
        for state, line in todo:
            for move in (m for m in state.legal_moves() if isinstance(m, Action)):
                if (after := state.after(move)).unnamed():
                    return (*line, move)
                if after not in reached and len(todo) < 20:
                    reached.add(after)
                    todo.append((after, (*line, move)))
        return ()

    def shows_cards(self, before: Patience, move: Move, after: Patience) -> bool:
        return bool(before.unnamed()) or _hidden(before) != _hidden(after)

    def may_be_stuck(self, state: Patience) -> State | None:
        return state.visible()

    def goes_up(self, move: Move, state: Patience) -> bool:
        return isinstance(move, Carry) and state.at(move.target).site.is_goal

    def suggest(self, seen: Patience, line: Sequence[Move]) -> str:
        move, why = line[0], self.explain(seen, line)
        if isinstance(move, Carry):
            card = seen.lift(move.source, move.count)[0]
            return f"Move {card.label} to {place(seen.at(move.target))}: that {why}."
        if isinstance(move, Discard):
            return f"Discard {listing(pile[-1] for pile in seen.chosen(move))}: that {why}."
        return f"{seen._plan.actions[str(move)].title}: that {why}."

    def explain(self, seen: Patience, line: Sequence[Move]) -> str:
        move, states = line[0], replay(seen, line)
        if not states[-1].unnamed() and states[-1].status == "won":
            return f"starts a line that wins in {count(len(line), 'move')}" if line[1:] else "wins"
        plays = [at for at, then in enumerate(line) if not isinstance(then, Action)]
        cleared = sum(len(states[at + 1].cards_out()) - len(states[at].cards_out()) for at in plays)
        if cleared > (len(move.cells) if isinstance(move, Discard) else 1):
            return f"starts a line that clears {cleared} cards"
        if states[1].unnamed():
            return "turns up a card that you have not seen"
        if isinstance(move, Discard):
            return f"clears {count(len(move.cells), 'card')}"
        if cleared:
            return (
                "clears a card"
                if self.goes_up(move, seen)
                else "makes way for a card to be cleared"
            )
        return "leads to a new card" if states[-1].unnamed() else "leaves the piles less jumbled"


ADVICE = OwnAdvice()
