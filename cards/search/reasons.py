"""Why a move is worth making in a game of piles, in words that can be checked against the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from cards.core.card import Card, Pile
from cards.core.errors import IllegalMove
from cards.core.move import Carry, Move, Place
from cards.core.state import State, Status
from cards.core.words import count
from cards.search.advice import Advice
from cards.search.detours import replay

LOOK_AHEAD = 8  # moves of a line that a reason may point to
SPELLED = dict(enumerate(("two", "three", "four", "five", "six", "seven"), 2))  # beside a rank


def when(ahead: int) -> str:
    return "next" if ahead == 1 else f"{SPELLED.get(ahead, ahead)} moves later"


class PileAdvice(Advice, ABC):
    pile = "pile"  # what the game calls one

    @abstractmethod
    def moved(self, seen: Any, move: Carry) -> Card:
        """The card that a move picks up."""

    @abstractmethod
    def awaited(self, seen: Any, card: Card) -> str | None:
        """The card in words, if a foundation is waiting for it."""

    @abstractmethod
    def arrival(self, seen: Any, move: Carry) -> str | None:
        """What is gained where the card lands."""

    def aside(self, card: Card, move: Carry) -> str:
        """A move that is not to a pile, and gains nothing."""
        return f"sets the {card.label} aside"

    @abstractmethod
    def dealing(self, seen: Any, move: Move) -> str: ...

    def explain(self, seen: Any, line: Sequence[Move]) -> str:
        move = line[0]
        if not isinstance(move, Carry):
            return self.dealing(seen, move)
        if reason := " and ".join(self.gains(seen, move)):
            return reason
        if later := self._prepares(seen, line):
            return "prepares to move the {} {}, and that {}".format(*later)
        wins = not seen.has_unknown and replay(seen, line)[-1].status == Status.WON
        ending = f", on a line that wins in {count(len(line), 'move')}" if wins else ""
        return self._plainly(seen, move) + ending

    @abstractmethod
    def action(self, seen: Any, move: Move) -> tuple[str, str]:
        """A move of the whole table: as a sentence of advice, and as the subject of one."""

    def suggest(self, seen: Any, line: Sequence[Move]) -> str:
        move = line[0]
        if not isinstance(move, Carry):
            return self.action(seen, move)[0]
        card, arrival = self.moved(seen, move).label, self.arrival(seen, move)
        gains = " and ".join(gain for gain in self.gains(seen, move) if gain != arrival)
        command = f"Move {card} {self.destination(seen, move)}"
        if self.goes_up(move, seen) and not gains:
            return f"{command}, where every card must end."
        if gains:
            return f"{command}: that {gains}."
        if later := self._prepares(seen, line):
            return "{}, so that moving {} {} {}.".format(command, *later)
        if not seen.has_unknown and replay(seen, line)[-1].status == Status.WON:
            return f"{command}: that begins a line that wins in {count(len(line), 'move')}."
        under = _under(seen, move)
        return (
            f"{command}, to uncover {under[0].label}."
            if under
            else f"{command}, to bring it into play."
        )

    def destination(self, seen: State, move: Carry) -> str:
        if not isinstance(move.target, int):
            return "to a foundation" if self.goes_up(move, seen) else "aside"
        pile = seen.piles_in_play()[move.target - 1]
        where = f"{self.pile} {move.target}"
        return f"onto {pile[-1].label} in {where}" if pile else f"into the space in {where}"

    def what_went_wrong(self, before: Any, move: Move, good: Sequence[Move]) -> tuple[str, Pile]:
        old, new = (state.visible().piles_in_play() for state in (before, before.step(move)))
        card = self.moved(before, move) if isinstance(move, Carry) else None
        touched = set[Place]()
        for state, wanted in zip(replay(before, good), good, strict=False):
            if not isinstance(wanted, Carry):
                break
            other = self.moved(state, wanted)
            if not any(other in pile for pile in old):
                break  # it is hidden, and must stay so
            for at in (
                p for p in (wanted.source, wanted.target) if isinstance(p, int) and p not in touched
            ):
                was, now, lands = old[at - 1], new[at - 1], at == wanted.target
                if not was and now and lands:
                    return f"{now[0].label} filled the space that {other.label} could have had.", (
                        now[0],
                        other,
                    )
                if (
                    was
                    and was[-1] in now[:-1]
                    and now[-1] != was[-1]
                    and (lands or wanted.count == 1)
                ):
                    who = "That move" if card else self.action(before, move)[1]
                    over = now[len(now) - now[::-1].index(was[-1], 1)]
                    why = f", when {other.label} could have gone there" if lands else ""
                    return f"{who} covered {was[-1].label} with {over.label}{why}.", (was[-1], over)
                if (
                    lands
                    and isinstance(move, Carry)
                    and move.source == at
                    and was
                    and card
                    and card == was[-1]
                ):
                    gone = self._went(before, move)
                    why = f"{gone}, but {other.label} could have gone on it where it was."
                    return why, (card, other)
            touched |= {wanted.source, wanted.target}
        if not isinstance(move, Carry) or not card:
            return f"{self.action(before, move)[1]} came too soon.", ()
        gone, first = self._went(before, move), good[0]
        if isinstance(first, Carry) and (first.source, first.count) == (move.source, move.count):
            return f"{gone}: the right card, but the wrong place.", (card,)
        if isinstance(first, Carry):
            return f"{gone} before {self._named(before, first)} had moved.", (card,)
        return f"{gone}, when it was better left where it lay.", (card,)

    def _named(self, seen: State, move: Carry) -> str:
        """With its pile, since two packs have two of each card."""
        where = f" from {self.pile} {move.source}" if isinstance(move.source, int) else ""
        return self.moved(seen, move).label + where

    def _went(self, seen: State, move: Carry) -> str:
        return f"{self._named(seen, move)} went {self.destination(seen, move)}"

    def gains(self, seen: Any, move: Carry) -> list[str]:
        """What a move gains at once."""
        gains = [arrival] if (arrival := self.arrival(seen, move)) else []
        for under in _under(seen, move):
            if not under.rank:
                gains.append(f"turns up a face-down card in {self.pile} {move.source}")
            elif awaited := self.awaited(seen.step(move), under):
                gains.append(f"frees {awaited}")
        return gains

    def _prepares(self, seen: State, line: Sequence[Move]) -> tuple[str, str, str] | None:
        """The first gain that could not be had without a line's first move: card, when, gain."""
        with_it: State = seen.step(line[0])
        without: State | None = seen
        for ahead, move in enumerate(line[1:LOOK_AHEAD], 1):
            if not isinstance(move, Carry):
                break
            card = self.moved(with_it, move)
            try:
                same = without and self.moved(without, move) == card
                without = without.step(move) if without and same else None
            except IllegalMove:
                without = None
            if not without and (gain := " and ".join(self.gains(with_it, move))):
                return card.label, when(ahead), gain
            with_it = with_it.step(move)
        return None

    def _plainly(self, seen: State, move: Carry) -> str:
        card = self.moved(seen, move)
        if not isinstance(move.target, int):
            clause = self.aside(card, move)
        elif onto := seen.piles_in_play()[move.target - 1]:
            clause = f"puts the {card.label} in sequence on the {onto[-1].label}"
        else:
            clause = f"fills the space in {self.pile} {move.target} with the {card.label}"
        return " and uncovers the ".join([clause, *(under.label for under in _under(seen, move))])


def _under(seen: State, move: Carry) -> Pile:
    """The card that a move uncovers in a pile, if any."""
    if not isinstance(move.source, int):
        return ()
    return seen.piles_in_play()[move.source - 1][: -move.count][-1:]
