"""What a reader sees of a game: its cards on a canvas, and a line of words under them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, ClassVar, NamedTuple
from weakref import WeakSet

from cards.coach.reasons.general import LONGEST
from cards.coach.stuck import only_shuttles
from cards.core.move import Move, Reveal
from cards.core.plain import require_state
from cards.core.state import State, Status, Step
from cards.core.words import count, minutes_and_seconds
from cards.table.controller import Controller
from cards.table.layouts import lay_out
from cards.table.storage.games import TIME_UP
from cards.table.storage.preferences import preferences
from cards.table.view import gestures, marks, speech
from cards.table.view.gestures import Hand
from cards.table.view.layout import USUAL_HEIGHT, Layout, Spot, Viewport
from cards.table.view.scene import Scene, Shape
from cards.table.view.sliding import frames
from cards.table.widgets.background import Guard, Ticker, kernel_loop
from cards.table.widgets.panel import HIDDEN, Message, MessageLine, Panel, show
from cards.table.widgets.stage import Stage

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


def _catch_up_frames(states: Sequence[State], viewport: Viewport) -> list[Frame]:
    """For several moves that were made at once."""
    return [
        Frame(lay_out(state, viewport), Message("Click to skip to the end.")) for state in states
    ]


def _preview_frames(
    start: State, line: Sequence[Move], opening: str, viewport: Viewport
) -> list[Frame]:
    """A line from what the player can see, on tables of one height."""
    shown = [*start.foresee(line[:LONGEST])]
    states, steps = [start.visible(), *(state for _, state in shown)], [step for step, _ in shown]
    viewport = viewport._replace(
        min_height=max(lay_out(state, viewport).height for state in states)
    )
    messages = [Message(opening, "tip", "Preview.")] + [
        Message(step.caption, "tip", f"Preview: move {at} of {len(line)}.")
        for at, step in enumerate(steps, 1)
    ]
    frames = []
    for at, (state, message) in enumerate(zip(states, messages, strict=True)):
        view = lay_out(state, viewport)
        ahead = marks.suggestion(view, steps[at].move) if steps[at:] else []
        frames.append(Frame(view, message, [*ahead, *marks.preview_border(view)]))
    last = frames[-1]  # which is held for a second beat
    if rest := len(line) - len(shown):
        is_hidden = len(shown) < LONGEST
        more = f"And so on, for {count(rest, 'more move')}."
        words = "The rest turns on hidden cards." if is_hidden else more
        last = last._replace(message=Message(words, "tip", "Preview."))
    return [*frames, last]


FRAMES, QUICK_FRAMES = 9, 4  # with the browser's pause after each, about 200 and 90 ms
NARROW_HEIGHT = 420
KEYS_SUMMARY = "Arrows move, Enter picks up and puts down, ? lists the keys."
CATCH_UP = 8  # seconds in which to show several moves that were made at once

Marks = Callable[[Layout], Iterable[Shape]]


class Mode(NamedTuple):
    """What the widget that holds a board wants of it just now. The board asks; it is never set."""

    table: str = ""  # the name under which the reader's moves are kept; if empty, they are not
    closed: str = ""  # if not empty, the reader cannot move, and is told this
    is_a_test: bool = False  # no move is invited, since it might be the wrong one
    dealt: int | None = None  # show the opening as it was after so many cards


class Display(Panel):
    instances: ClassVar[WeakSet[Display]] = WeakSet()

    def __init__(
        self,
        controller: Controller,
        mode: Callable[[], Mode],
        height: int,
        appearance: Mapping[str, bool | None],
    ) -> None:
        require_state(controller.game.state, "a table must know where the cards lie")
        super().__init__("cards-board")
        self.controller, self.game, self.mode = controller, controller.game, mode
        self.appearance = preferences() | {
            name: v for name, v in appearance.items() if v is not None
        }
        self.message = Message("")  # what stands whenever no film is showing
        self.animation = Animation(self._next_frame, self.guarded)
        self._viewport = Viewport(height)
        self._marker: Marks = _no_marks
        self._why: tuple[Message, Callable[[], list[Frame]]] | None = None
        self._offered: Callable[[], object] = lambda: None
        self._has_cursor = self._confetti_due = False
        self._dropped: Layout | None = None  # with the cards where a drag has just left them
        self.hand = Hand(self._lay_out())
        self.usual_width = self.view.width

        label = f"{self.game.state.title} table. {KEYS_SUMMARY}"
        self.stage = Stage(self, self._scene(), label, self._receive)
        self.note = self.make(MessageLine, "cards-grow")
        self._explain = self.button(
            "Show me why", self.show_why, "Play it out, and come back (W)", HIDDEN
        )
        self._offer = self.button("Carry on", self._accept, css=f"cards-gold {HIDDEN}")
        self._foot = self.row(self.note, self._explain, self._offer, css="cards-foot")
        Display.instances.add(self)

    @property
    def view(self) -> Layout:
        return self.hand.layout

    @property
    def marks(self) -> list[Shape]:
        return [*self._marker(self.view)]

    @property
    def is_asleep(self) -> bool:
        return not self.stage.surface.awake

    @property
    def has_why(self) -> bool:
        """Whether the message that stands has a line to show for it."""
        return bool(self._why and self._why[0] == self.message)

    @property
    def last_step(self) -> Step:
        """What the latest move did."""
        return self.game.states[-2].report(self.game.history[-1])

    @property
    def ending(self) -> Message | None:
        controller, state = self.controller, self.game.state
        if controller.result == Status.WON:
            time = (
                f" and {minutes_and_seconds(spent)}"
                if (spent := controller.clock.spent) >= 1
                else ""
            )
            words = f"It came out in {count(self.game.moves_made, 'move')}{time}."
            return Message(words, "good", "You won!" if controller.is_own else "Game won.")
        if controller.result == TIME_UP:
            return Message("The game is lost.", "tip", "Time is up.")
        if controller.result == Status.PLAYING:
            return None
        if only_shuttles(state):
            return Message("but none of them helps.", "tip", "Moves remain,")
        return Message("No legal move is left.", "tip", "Game lost.")

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.message = Message(text, tone, heading)
        if self.animation.frame and not self.animation.is_real:
            self.animation.cut()
        elif not self.animation.frame:
            self._speak(self.message)

    def announce(self, text: str) -> None:
        self.stage.overlay.send({"say": speech.aloud(text)})

    def copy(self, text: str, words: str) -> None:
        """Answer a press of Copy: controls.js is waiting to put `text` on the clipboard."""
        self.stage.overlay.send({"copy": text})
        self.say(f"{words} If your browser refused, copy the selected text.", "good", "Copied.")

    def offer(self, title: str = "", accept: Callable[[], object] = lambda: None) -> None:
        """Put a button in the message line, or with no title take it away."""
        self._offered = accept
        self._offer.tooltip = self._offer.description = title or self._offer.description
        show(self._offer, title)

    def offer_why(self, start: State, line: Sequence[Move], opening: str) -> None:
        """Until the position changes, the reader may see a line that bears out the message."""
        self._why = (
            self.message,
            lambda: _preview_frames(start, line, opening, self._fixed_viewport()),
        )
        show(self._explain, True)

    def show_why(self) -> None:
        """Begin; or, if it is under way, come back."""
        if self.animation.frame:
            self.animation.cut()
        elif self._why:
            self.message = self._why[0]
            self.hand.drop()
            self.animation.load(self._why[1]())
            self._next_frame(None)

    def take_focus(self, words: str = "") -> None:
        """For when the control that had the keyboard has just gone from the page."""
        self.stage.when_shown({"focus": True, "say": speech.aloud(words)})

    def mark(self, marker: Marks) -> None:
        """Draw over the cards until the position changes."""
        self._marker = marker
        self.paint()

    def restyle(self, **appearance: bool) -> None:
        self.appearance |= appearance
        self.paint()

    def paint(self, before: Layout | None = None) -> None:
        """Show the table, sliding the cards from where they were `before`."""
        frame, hand, stage = self.animation.frame, self.hand, self.stage
        before, self._dropped = self._dropped or before, None
        slides: Iterable[list[Shape]] = ()
        if before and self.appearance["animate"] and not stage.reduced_motion:
            is_quick = frame and self.animation.is_real
            slides = frames(
                before, frame.view if frame else self.view, QUICK_FRAMES if is_quick else FRAMES
            )
        stage.show(self._scene(), slides, [self.view.sprite(spot) for spot in self._lifted()])
        grips = gestures.sources(self.view, () if frame or self.mode().closed else self.view.legal)
        stage.grip([self.view.packet(spot) for spot in grips], is_holding=bool(hand.held))
        if self._confetti_due and not frame:
            self._confetti_due = False
            stage.overlay.send({"cheer": True})

    def still(self) -> tuple[Scene, str]:
        return self._scene(), str(self.game.state.visible())

    def stop(self) -> None:
        self.animation.load([])
        Display.instances.discard(self)

    def _show_position(self, slides: bool, just_played: int = 0) -> None:
        """Show the game as it now stands, after so many new moves of the reader's."""
        before, history = self.view, self.game.history
        passed = self.game.states[-just_played:-1] if just_played > 1 else ()
        is_naming = bool(passed) and isinstance(history[-1], Reveal)
        pace = min(max(CATCH_UP / max(just_played, 1), 0.16), 0.35)
        between = _catch_up_frames(() if is_naming else passed, self._fixed_viewport())
        self.animation.load(between, pace, is_real=True)
        self.hand.set_layout(self._lay_out())
        self._marker, self._why = _no_marks, None
        self._confetti_due = bool(just_played) and self.controller.result == Status.WON
        show(self._explain, False)
        self._next_frame(before) if self.animation.frame else self.paint(before if slides else None)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "shown" and "height" in message:
            was, narrow = self._viewport, message["narrow"]
            self._viewport = was._replace(
                max_height=inf if narrow else message["height"], narrow=narrow
            )
            if narrow != was.narrow or (self._viewport != was and self.view.height > USUAL_HEIGHT):
                self.hand.set_layout(self._lay_out())
            self.paint()

    def _next_frame(self, before: Layout | None) -> None:
        frame = self.animation.frame
        self.paint(before if frame or self.animation.is_real else None)
        self._speak(frame.message if frame else self.message)

    def _speak(self, message: Message) -> None:
        if message != self.note.message or not self.animation.frame:
            self.note.say(*message)
            news = {"say": speech.aloud(self.note.text), "urgent": message.tone != "plain"}
            self.stage.overlay.send(news)

    def _accept(self) -> None:
        accept = self._offered
        self.offer()
        accept()
        self.take_focus()

    def _fixed_viewport(self) -> Viewport:
        return self._viewport._replace(min_height=self.view.height)

    def _lay_out(self) -> Layout:
        viewport = (
            self._viewport._replace(min_height=NARROW_HEIGHT)
            if self._viewport.narrow
            else self._viewport
        )
        view, dealt = lay_out(self.game.state, viewport), self.mode().dealt
        return view if dealt is None or self.game.history else view.while_dealing(dealt)

    def _lifted(self) -> list[Spot]:
        held = self.hand.held
        return self.view.packet_spots(held) if held and self.hand.is_dragging else []

    def _scene(self) -> Scene:
        view, hand, history = self.view, self.hand, self.game.history
        if frame := self.animation.frame:
            view, shapes = frame.view, [*frame.view.shapes(), *frame.marks]
        else:
            shapes = [*view.shapes(dict.fromkeys(self._lifted())), *self.marks]
            shapes += marks.trace(view, history[-1]) if history else []
            shapes += marks.in_hand(hand)
            if self.controller.result == Status.WON and (ending := self.ending):
                shapes += marks.win(view, ending.heading, ending.text)
            if self._has_cursor and hand.cursor:
                shapes += marks.cursor(view, hand.cursor)
        return Scene(view.width, view.height, shapes, four_colour=self.appearance["four_colour"])


def _no_marks(view: Layout) -> Iterable[Shape]:
    return ()
