"""New deal: which deal comes next, and the search for a winnable one."""

from __future__ import annotations

import random
import re
from collections.abc import Callable

import ipywidgets as ipw

from cards.coach.budget import Incremental
from cards.coach.catalogue import DIFFICULTIES, deal_of_the_day, winnable_deals
from cards.core.errors import check_choice, quote
from cards.core.state import State
from cards.core.words import count
from cards.games import MAIN_GAMES
from cards.table.widgets.background import Job
from cards.table.widgets.board import Board

KINDS = {"any": "any deal", "winnable": "winnable"}
CATALOGUE_KINDS = {level: f"winnable, {level}" for level in DIFFICULTIES} | {
    "today": "deal of the day"
}
LOOKING = "Looking for a winnable deal…"
SEARCH_SECONDS = 60
PROGRESS_SECONDS = 2  # between reports, each of which a screen reader reads out


class DealControls:
    """New deal, the Kind menu and the deal number. Each deal uses the rules of `template()`."""

    def __init__(
        self, board: Board, template: Callable[[], State], deal_out: Callable[[State], object]
    ) -> None:
        self._board, self._template, self._deal_out = board, template, deal_out
        self._job = Job(board.guarded)
        number = board.form("Deal no.", "Go", self.deal_typed, "cards-short")
        self._number, self._kind = number.children[0], board.field(ipw.Dropdown, "Kind", str)
        self.controls = board.button("New deal", self.deal_again), self._kind, number

    def deal(self, number: int | None, kind: str) -> None:
        template = self._template()
        check_choice("difficulty", kind, tuple(_kinds(template)))
        if kind == "today":
            number = deal_of_the_day(template.name).number
        if number is not None:
            self._deal_out(template.new_deal(number))
        elif kind == "any":
            self._deal_out(_random_deal(template, []))
        elif _is_catalogued(template):
            self._deal_out(random_winnable_deal(template, None if kind == "winnable" else kind))
        else:
            self._board.offer("Stop", self._give_up)
            self._job.start(self._search(template), self._searched)

    def deal_again(self) -> None:
        self.deal(None, self._kind.value)

    def deal_typed(self, text: str) -> None:
        board, text = self._board, text.strip()
        if not is_deal_number(text):
            board.say(f"A deal number is a whole number from 0 up, not {quote(text)}.", "refusal")
        elif (opening := self._template().new_deal(int(text))) == board.game.opening:
            board.say(f"This is deal {int(text)} already. Restart goes back to its opening.", "tip")
        else:
            self._deal_out(opening)

    def refresh(self) -> None:
        number, kinds = self._board.game.opening.number, _kinds(self._template())
        self._number.value = "" if number is None else str(number)
        kind = self._kind.value if self._kind.value in kinds else "any"
        options = tuple((label, name) for name, label in kinds.items())
        self._board.set(self._kind, options=options, value=kind)

    def stop(self) -> None:
        """End the search, so that a deal found later cannot replace a game that has moved on."""
        if self._job.running and self._board.message.heading == LOOKING:
            self._give_up()  # nothing has replaced its message, which would now be untrue
        self._job.cancel()

    def _search(self, template: State) -> Incremental[State | int]:
        """A deal that the solver has won, or else the number of deals that it tried."""
        from cards.coach.solver import solve_in_steps

        job, tried, report_at = self._job, 0, 0.0
        while job.worked < SEARCH_SECONDS:
            if job.worked >= report_at:
                report_at = job.worked + PROGRESS_SECONDS
                progress = f"{count(tried, 'deal')} tried so far. " if tried else ""
                self._board.say(f"{progress}A move stops the search.", heading=LOOKING)
            # A fresh deal is usually a better bet than a longer search. But no deal of a hard game
            # is won quickly, so each deal is given longer than the one before.
            until = min(job.worked + 1 + job.worked / 4, SEARCH_SECONDS)
            opening = _random_deal(template, [])
            solution = yield from solve_in_steps(opening, job.budget(until))
            if solution.verdict == "winnable":
                return opening
            tried += 1
            yield
        return tried

    def _searched(self, found: State | int) -> None:
        board = self._board
        if isinstance(found, int):
            board.offer("Look again", self._look_again)
            words = f"The solver tried {count(found, 'deal')}. Some may be winnable all the same."
            board.say(words, "tip", "No winnable deal was found.")
        else:
            self._deal_out(found)
            board.say(
                f"The solver has won deal {found.number}, seeing every card.", "good", "Winnable."
            )

    def _give_up(self) -> None:
        self._job.cancel()
        self._board.offer("Look again", self._look_again)
        self._board.show_status("The search has stopped.")

    def _look_again(self) -> None:
        self.deal(None, "winnable")


def is_deal_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,100}", text.strip()))


def random_winnable_deal(state: State, difficulty: str | None = None) -> State:
    """Another deal of this game: a winnable one if the catalogue has any, and otherwise any."""
    numbers = winnable_deals(state.name, difficulty) if _is_catalogued(state) else []
    return _random_deal(state, numbers)


def _is_catalogued(state: State) -> bool:
    return state.name in MAIN_GAMES and not state.options


def _kinds(state: State) -> dict[str, str]:
    return KINDS | CATALOGUE_KINDS if _is_catalogued(state) else KINDS


def _random_deal(state: State, numbers: list[int]) -> State:
    others = [number for number in numbers if number != state.number]
    return state.new_deal(random.choice(others or range(1, 100_000)))
