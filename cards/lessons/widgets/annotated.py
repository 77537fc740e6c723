"""The replay of an annotated game."""

from __future__ import annotations

from html import escape

from cards.coach.solver import Solution, Verdict, solve_in_steps
from cards.core.move import Move
from cards.lessons.games import annotated_game
from cards.lessons.outcomes import Outcome, judge
from cards.table.controller import Change
from cards.table.view import marks
from cards.table.widgets.background import Job
from cards.table.widgets.board import Shortcuts
from cards.table.widgets.display import Mode
from cards.table.widgets.replay import Replay

SECONDS = 4  # for the solver to judge the reader's move
AS_GOOD = "Right: yours can achieve as much as the marked move."
VERDICTS = {
    Verdict.WINNABLE: "With every card known, yours can win too.",
    Verdict.UNWINNABLE: "Yours loses: the solver has tried every line after it.",
    Verdict.UNKNOWN: "The solver found no win after yours, but has no proof of a loss.",
}


def annotated(name: str) -> Annotated:
    """Replay a won game, with twelve stops at which you choose a move before you read why.

    Args:
        name: "cisco", "crescent" or "criss-cross".

    Returns:
        A widget like that of `cards.replay`, which also has `stops` and `next_stop()`.

    Raises:
        ValueError: The game has no annotated game.

    Example:
        >>> game = cards.annotated("criss-cross")
        >>> game.next_stop()
        >>> game.index, len(game.stops)
        (3, 12)
    """
    return Annotated(name)


class Annotated(Replay):
    """The widget that `annotated` returns. `stops` maps a count of moves to its annotation."""

    def __init__(self, name: str) -> None:
        game, self.stops = annotated_game(name)
        self._closed = ""  # empty while the reader is being asked for a move
        super().__init__(game)
        self.add_class("cards-tour")
        self._job, self._page = Job(self.guarded), self.html("cards-text-beside")
        onward = self.button("Next stop", self.next_stop, "Key: S", "cards-gold")
        self.controls.children = (onward, *self.controls.children)
        self.children = (self.controls, self._page, self.board)
        self._ask()

    def next_stop(self) -> None:
        """Go to the next stop, or to the end if there is none."""
        self.go(min((at for at in self.stops if at > self.index), default=len(self.moves)))

    def next(self) -> None:
        """Make the next move. At a stop, the first call shows the note instead."""
        super().next() if self._closed else self._answer("", "")

    def stop(self) -> None:
        super().stop()
        self._job.cancel()

    def _mode(self) -> Mode:
        return Mode(why_locked=self._closed, is_a_test=True)

    def _shortcuts(self) -> Shortcuts:
        return {**super()._shortcuts(), "s": ("next stop", self.next_stop)}

    def _must_pause(self) -> bool:
        return not self._closed or super()._must_pause()

    def _show_step(self) -> None:
        self._closed = ""
        super()._show_step()
        self._ask()

    def _ask(self) -> None:
        self._job.cancel()
        if self.index in self.stops:
            self.board.mark(lambda view: ())
            self._write(self.stops[self.index].question)
            self.say(
                "Make the move that you would choose, or press Next to be told.",
                "tip",
                "Your choice.",
            )
        else:
            self._closed = "Press Next stop to choose a move."
            opening = self._copy.opening
            about = f"{opening.title}, deal {opening.number}, won in {len(self.moves)} moves."
            self._write(about, f"At {len(self.stops)} stops you choose a move before you read why.")

    def _on_change(self, change: Change) -> None:
        if change != Change.READER_MOVED:
            return
        mine, after = self._copy.history[-1], self._copy.state
        self._copy.undo()
        model = self.moves[self.index :][: self.stops[self.index].length]
        if judge(self._copy.state, [mine], model) != Outcome.MISSED:
            is_same = mine == model[0]
            self._answer("That is the move." if is_same else AS_GOOD, "good")
            return

        def judged(found: Solution) -> None:
            self._answer(f"The game went another way. {VERDICTS[found.verdict]}", "tip")

        self._closed = "The solver is trying your move…"
        self.say(self._closed)
        self._job.start(solve_in_steps(after, self._job.budget(SECONDS)), judged)

    def _answer(self, verdict: str, tone: str) -> None:
        stop = self.stops[self.index]
        move: Move = self.moves[self.index]
        self._job.cancel()
        self._closed = "Press Next to make the marked move."
        self.board.mark(lambda view: marks.suggestion(view, move))
        self._write(stop.question, stop.note)
        self.say(f"{verdict} Press Next to see it, or Next stop.".strip(), tone or "plain")
        self.board.announce_to_screen_reader(f"{verdict} {stop.note}")

    def _write(self, *paragraphs: str) -> None:
        is_stop = self.index in self.stops
        title = (
            f"Stop {sorted(self.stops).index(self.index) + 1} of {len(self.stops)}"
            if is_stop
            else "An annotated game"
        )
        body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
        self._page.value = (
            f'<div class="cards-page"><p class="cards-heading">{title}</p>{body}</div>'
        )
