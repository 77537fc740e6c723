"""Positions shown one after another in place of the game's own, which is never touched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cards.coach.reasons.general import LONGEST
from cards.core.move import Move
from cards.core.state import State
from cards.core.words import count
from cards.table.layouts import lay_out
from cards.table.view import marks
from cards.table.view.layout import Layout, Viewport
from cards.table.view.scene import Shape
from cards.table.widgets.background import Guard, Ticker, kernel_loop
from cards.table.widgets.panel import Message

PACE = 1.3  # seconds for each move of a reason


class Frame(NamedTuple):
    view: Layout
    message: Message
    marks: Iterable[Shape] = ()


class Animation:
    """`show(before)` is called whenever `frame` changes, with the layout that was showing."""

    def __init__(self, show: Callable[[Layout], None], guard: Guard) -> None:
        self._show, self._ticker = show, Ticker(guard(self.advance))
        self._frames: list[Frame] = []
        self.is_real = False  # its moves have been made, and it is only catching up

    @property
    def frame(self) -> Frame | None:
        return self._frames[0] if self._frames else None

    def load(self, frames: list[Frame], pace: float = PACE, *, is_real: bool = False) -> None:
        """With no event loop there is no one to watch, so nothing is loaded."""
        self._frames, self.is_real = frames if kernel_loop() else [], is_real
        self._ticker.start(pace) if self._frames else self._ticker.stop()

    def advance(self) -> None:
        if len(self._frames) == 1:
            self._ticker.stop()
        self._show(self._frames.pop(0).view)

    def cut(self) -> None:
        """Come back to the game now."""
        if self._frames:
            del self._frames[1:]
            self.advance()


def catching_up(states: Sequence[State], room: Viewport) -> list[Frame]:
    """For several moves that were made at once."""
    return [Frame(lay_out(state, room), Message("Click to skip to the end.")) for state in states]


def reason(start: State, line: Sequence[Move], opening: str, room: Viewport) -> list[Frame]:
    """A line from what the player can see, on tables of one height."""
    shown = [*start.foresee(line[:LONGEST])]
    states, steps = [start.visible(), *(state for _, state in shown)], [step for step, _ in shown]
    room = room._replace(least=max(lay_out(state, room).height for state in states))
    messages = [Message(opening, "tip", "Preview.")] + [
        Message(step.caption, "tip", f"Preview: move {at} of {len(line)}.")
        for at, step in enumerate(steps, 1)
    ]
    frames = []
    for at, (state, message) in enumerate(zip(states, messages, strict=True)):
        view = lay_out(state, room)
        ahead = marks.suggestion(view, steps[at].move) if steps[at:] else []
        frames.append(Frame(view, message, [*ahead, *marks.picture_frame(view)]))
    last = frames[-1]  # which is held for a second beat
    if rest := len(line) - len(shown):
        is_hidden = len(shown) < LONGEST
        more = f"And so on, for {count(rest, 'more move')}."
        words = "The rest turns on hidden cards." if is_hidden else more
        last = last._replace(message=Message(words, "tip", "Preview."))
    return [*frames, last]
