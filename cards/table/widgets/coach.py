"""A table's hints, its "still winnable?" light, "Show me a win" and the review."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cards.coach.stuck import only_shuttles
from cards.core.game import Game
from cards.core.move import Move
from cards.core.state import State, Status
from cards.core.words import count
from cards.table.view import marks
from cards.table.widgets.background import Job
from cards.table.widgets.board import Board

if TYPE_CHECKING:  # the searches load when first asked for, so that a board appears sooner
    from cards.coach.review import Review
    from cards.coach.solver import Solution

LIGHT_SECONDS, WIN_SECONDS = 3, 10
LIGHTS = {
    "thinking": ("#8a8a8a", "◌", "thinking"),
    "winnable": ("#2f9c6e", "●", "yes"),
    "unwinnable": ("#d6453d", "✕", "no longer"),
    "unknown": ("#c08a1e", "?", "unknown"),
}


def give_hint(board: Board) -> None:
    """Mark a good move and give its reason. A second call previews the reason on the board."""
    from cards.coach.hints import hint

    controller, state = board.controller, board.game.state
    if board.why_locked:
        board.say(board.why_locked, "tip")
    elif place := state.place_to_name():
        board.say(f"First say which card is showing {place}.", "tip")
    elif board.has_why:
        board.show_why()
    elif not controller.may_hint:
        allowed = count(controller.limits.hints or 0, "hint")
        board.say(f"This game allows {allowed}.", "tip", "No hints left.")
    elif tip := hint(board.game):
        board.hand.put_back()
        board.mark(lambda view: marks.suggestion(view, tip.move))
        board.say(tip.sentence, "tip", "Hint.")
        board.offer_why(state, tip.line, tip.sentence)
        controller.take_hint()
    else:
        board.say(_why_no_hint(state), "tip", "No hint.")


def _why_no_hint(state: State) -> str:
    if state.status != Status.PLAYING:
        return f"The game is {state.status}."
    if only_shuttles(state):
        return "No move helps: every series of them has been tried."
    return "The coach has found nothing, but has not tried every line. Show me a win looks further."


class Coach:
    """The coach's controls for one board. Its searches run in the background.

    `present(line, heading, text, retry_after)` must show `line` as a replay. If `retry_after` is
    not None, the replay opens after that many moves, and the reader may try again from there.
    """

    def __init__(
        self, board: Board, present: Callable[[Game, str, str, int | None], None], is_lit: bool
    ) -> None:
        self._board, self._game, self._present = board, board.game, present
        self.is_lit, self.verdict = is_lit, "thinking"
        self.lamp = board.html("cards-lamp")
        self._light_job, self._request_job = Job(board.guarded), Job(board.guarded)

    def hint(self) -> None:
        give_hint(self._board)

    def light(self, is_lit: bool) -> None:
        """Turn the "still winnable?" light on or off."""
        self.is_lit = is_lit
        self.refresh()

    def refresh(self) -> None:
        """Cancel the searches of the previous position, and restart the light's search."""
        self.stop()
        self._show_verdict("thinking")
        if self.is_lit:
            from cards.coach.solver import solve_in_steps

            self._board.controller.record_help(was_asked=False)
            search = solve_in_steps(self._game.state, self._light_job.budget(LIGHT_SECONDS))
            self._light_job.start(search, lambda found: self._show_verdict(found.verdict))

    def stop(self) -> None:
        self._light_job.cancel()
        self._request_job.cancel()

    def _show_verdict(self, verdict: str) -> None:
        self.verdict, (colour, sign, words) = verdict, LIGHTS[verdict]
        lamp = f'<span style="color:{colour}" aria-hidden="true">{sign}</span> <b>{words}</b>'
        tip = f"The light sees {_peeked_at(self._game.state)}"
        lamp = f'<span title="{tip}">Still winnable? {lamp}</span>'
        self.lamp.value = lamp if self.is_lit else ""

    def show_win(self) -> None:
        """Search for a win, seeing the hidden cards, and present it."""
        from cards.coach.solver import solve_in_steps

        state = self._game.state
        if state.status == Status.WON:
            self._board.say("Review goes over the moves.", "good", "The game is won already.")
            return

        def found(solution: Solution) -> None:
            if solution.verdict == "winnable":
                words = f"This line was found by peeking at {_peeked_at(state)}."
                heading = f"A win in {count(len(solution.moves), 'move')}."
                self._present(_played(state, solution.moves), heading, words, None)
            elif solution.verdict == "unwinnable":
                self._board.say(
                    "Even with every card known, no line wins from here.", "tip", "No win."
                )
            else:
                self._board.say(
                    f"{_why_unknown(state)} That does not mean that the game is lost.",
                    "tip",
                    "Unknown.",
                )

        self._board.say(f"Looking for a win, and peeking at {_peeked_at(state)}…")
        self._board.controller.record_help()
        self._request_job.start(solve_in_steps(state, self._request_job.budget(WIN_SECONDS)), found)

    def review(self) -> None:
        """Find the last position known to be winnable, and present a win from there."""
        from cards.coach.review import review_in_steps, why_it_lost

        game = self._game
        if game.status == Status.WON:
            words = "Every position on the way was winnable. Here is the game."
            self._present(game, "It came out.", words, None)
            return

        def found(result: Review | None) -> None:
            if result is None:
                self._board.say(
                    "No position in this game is known to be winnable.", "tip", "Review."
                )
                return
            when = f"after move {result.index}" if result.index else "at the start"
            words = "That is where you are now."
            if result.played is not None:
                fate = "it could not be won" if result.after == "unwinnable" else "no win was found"
                what = str(result.state.report(result.played))
                if result.after == "unwinnable":
                    what = why_it_lost(result.state, result.played, result.line).words()
                words = f"{what} After that, {fate}."
            words += f" Here is a line that wins, found by peeking at {_peeked_at(result.state)}."
            line = _played(game.opening, game.history[: result.index] + result.line)
            self._present(line, f"Last known to be winnable {when}.", words, result.index)

        self._board.say("Looking back for the last position that could be won…")
        self._board.controller.record_help()
        self._request_job.start(
            review_in_steps(game.states, game.history, self._request_job.budget(WIN_SECONDS)), found
        )


def _played(state: State, moves: tuple[Move, ...]) -> Game:
    game = Game(state)
    game.step_all(moves)
    return game


def _peeked_at(state: State) -> str:
    return "the shuffles and any hidden cards" if state.knows_shuffles else "the hidden cards"


def _why_unknown(state: State) -> str:
    if state.has_unknown:
        unknown = "Some cards" if "??" in [*state.all_cards()] else "The shuffles"
        return f"{unknown} are unknown, so the solver cannot say."
    return f"No win was found in {WIN_SECONDS} seconds."
