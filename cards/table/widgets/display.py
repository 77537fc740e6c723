"""The output half of a board: the cards on a canvas, their animations and a message line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple
from weakref import WeakSet

from cards.coach.reasons.general import MAX_REASON_MOVES
from cards.coach.stuck import only_shuttles
from cards.core.any_game import require_state
from cards.core.move import Move, Reveal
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
from cards.table.view.spreading import spread
from cards.table.widgets.background import Guard, Ticker, kernel_loop
from cards.table.widgets.panel import HIDDEN, Message, MessageLine, Offer, Panel, show
from cards.table.widgets.stage import Stage

PACE = 1.3  # seconds for each move of a preview


class Frame(NamedTuple):
    """One position in an animation."""

    card_layout: Layout
    message: Message
    marks: Iterable[Shape] = ()


class Animation:
    """A sequence of positions, shown in place of the game's own.

    The game is not changed. `show(before)` is called whenever `frame` changes, with the layout that
    was showing.
    """

    def __init__(self, show: Callable[[Layout], None], guard: Guard) -> None:
        self._show, self._ticker = show, Ticker(guard(self.advance))
        self._frames: list[Frame] = []
        self.is_catching_up = False  # True for moves already made, False for a preview

    @property
    def frame(self) -> Frame | None:
        return self._frames[0] if self._frames else None

    def load(
        self, frames: list[Frame], pace: float = PACE, *, is_catching_up: bool = False
    ) -> None:
        """Start playing `frames`, one every `pace` seconds. Without an event loop, play none."""
        self._frames, self.is_catching_up = frames if kernel_loop() else [], is_catching_up
        self._ticker.start(pace) if self._frames else self._ticker.stop()

    def advance(self) -> None:
        if len(self._frames) == 1:
            self._ticker.stop()
        self._show(self._frames.pop(0).card_layout)

    def cut(self) -> None:
        """Skip to the end, and show the game's own position."""
        if self._frames:
            del self._frames[1:]
            self.advance()


def _catch_up_frames(states: Sequence[State], viewport: Viewport) -> list[Frame]:
    """The positions between several moves that were made at once, as by Finish."""
    return [
        Frame(lay_out(state, viewport), Message("Press the table to skip to the end."))
        for state in states
    ]


def _preview_frames(
    start: State, line: Sequence[Move], opening: str, viewport: Viewport
) -> list[Frame]:
    """Frames that play `line` from `start`, showing only cards that the player can see.

    All have the same height, so that the page does not jump.
    """
    shown = [*start.foresee(line[:MAX_REASON_MOVES])]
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
        layout = lay_out(state, viewport)
        ahead = marks.suggestion(layout, steps[at].move) if steps[at:] else []
        frames.append(Frame(layout, message, [*ahead, *marks.preview_border(layout)]))
    last = frames[-1]  # the last frame is shown twice as long
    if rest := len(line) - len(shown):
        is_hidden = len(shown) < MAX_REASON_MOVES
        more = f"And so on, for {count(rest, 'more move')}."
        words = "The rest turns on hidden cards." if is_hidden else more
        last = last._replace(message=Message(words, "tip", "Preview."))
    return [*frames, last]


FRAMES, QUICK_FRAMES = 9, 4  # with the browser's pause after each, about 200 and 90 ms
CATCH_UP_SECONDS = 8  # seconds in which to show several moves that were made at once

Marks = Callable[[Layout], Iterable[Shape]]


class Mode(NamedTuple):
    """How a board's parent widget wants it to behave at the moment."""

    table: str = ""  # the id under which the reader's moves are kept; empty to keep none
    why_locked: str = ""  # if not empty, the reader cannot move, and is told this
    is_a_test: bool = False  # an exercise: the prompt must not suggest a move
    dealt: int | None = None  # show the opening as it was after so many cards


class Display(Panel):
    """Draws a controller's game. `Board` adds the input."""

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
        self.message = Message("")  # shown whenever no animation is playing
        self.animation = Animation(self._next_frame, self.guarded)
        self._viewport = Viewport(height).styled(self.appearance)
        self._marks_for: Marks = _no_marks
        self._why: tuple[Message, Callable[[], list[Frame]]] | None = None
        self._has_cursor = self._confetti_due = False
        # The layout at the end of a drag, which the cards slide on from.
        self._dropped_layout: Layout | None = None
        # A spread pile closes at the first press, which may begin a drag or a double-click.
        self._pressed_spread: Layout | None = None
        self.hand = Hand(self._lay_out())
        self.usual_width = self.card_layout.width

        self.stage = Stage(self, self._scene(), speech.name(self.card_layout), self._receive)
        self.note = self.make(MessageLine, "cards-grow")
        self._why_button = self.button(
            "Show me why", self.show_why, "Play it out, and come back (W)", HIDDEN
        )
        self._offer = Offer(self, lambda: (controller.attempt.id, self.game.history))
        self._foot = self.row(self.note, self._why_button, self._offer.button, css="cards-foot")
        self._show_handedness()
        Display.instances.add(self)

    @property
    def card_layout(self) -> Layout:
        """The layout of the game's position. (ipywidgets uses the name `layout`.)"""
        return self.hand.layout

    @property
    def marks(self) -> list[Shape]:
        return [*self._marks_for(self.card_layout)]

    @property
    def is_asleep(self) -> bool:
        """Whether no page is showing this board."""
        return not self.stage.surface.awake

    @property
    def has_why(self) -> bool:
        """Whether the current message has a line of play that Show me why can preview."""
        return bool(self._why and self._why[0] == self.message)

    @property
    def last_step(self) -> Step:
        """What the latest move did."""
        return self.game.states[-2].report(self.game.history[-1], self.game.state)

    @property
    def ending(self) -> Message | None:
        """The message for a game that is over, or None."""
        controller, state = self.controller, self.game.state
        if controller.result == Status.WON:
            time = (
                f" and {minutes_and_seconds(spent)}"
                if (spent := controller.clock.spent) >= 1 and controller.is_own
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
        self._offer.review()
        if self.animation.frame and not self.animation.is_catching_up:
            self.animation.cut()
        elif not self.animation.frame:
            self._show_message(self.message)

    def announce_to_screen_reader(self, text: str) -> None:
        """Send text to screen readers only."""
        self.stage.overlay.send({"say": speech.aloud(text)})

    def copy(self, text: str, words: str) -> None:
        """Answer a press of Copy: controls.js is waiting to put `text` on the clipboard."""
        self.stage.overlay.send({"copy": text})
        self.say(f"{words} If your browser refused, copy the selected text.", "good", "Copied.")

    def offer(self, title: str, action: Callable[[], object]) -> None:
        """Put a button in the message line, until the game or the attempt changes."""

        def accept() -> None:
            action()
            self.take_focus()

        self._offer.make(title, accept)

    def offer_why(self, start: State, line: Sequence[Move], opening: str) -> None:
        """Offer Show me why, which previews `line` from `start`, until the position changes."""
        self._why = (
            self.message,
            lambda: _preview_frames(start, line, opening, self._fixed_viewport()),
        )
        show(self._why_button, True)

    def show_why(self) -> None:
        """Start the preview, or stop it if it is playing."""
        if self.animation.frame:
            self.animation.cut()
        elif self._why:
            self.message = self._why[0]
            self.hand.put_back()
            self.animation.load(self._why[1]())
            self._next_frame(None)

    def take_focus(self, words: str = "") -> None:
        """Move the keyboard focus to the board, and have screen readers say `words`."""
        self.stage.when_shown({"focus": True, "say": speech.aloud(words)})

    def mark(self, marker: Marks) -> None:
        """Draw over the cards until the position changes."""
        self._marks_for = marker
        self.paint()

    def restyle(self, **appearance: bool) -> None:
        """Apply a change in the reader's preferences."""
        self.appearance |= appearance
        self._viewport = self._viewport.styled(self.appearance)
        self._show_handedness()
        self._lay_out_again()

    def paint(self, before: Layout | None = None) -> None:
        """Show the table, sliding the cards from where they were `before`."""
        frame, hand, stage = self.animation.frame, self.hand, self.stage
        if self.card_layout.dragged_spots and not hand.is_dragging:  # see the end of `_aim`
            hand.layout = self._lay_out()
        before, self._dropped_layout = self._dropped_layout or before, None
        slides: Iterable[list[Shape]] = ()
        is_catching_up = bool(frame) and self.animation.is_catching_up
        if before and self.appearance["animate"] and not stage.reduced_motion:
            slides = frames(
                before,
                frame.card_layout if frame else self.card_layout,
                QUICK_FRAMES if is_catching_up else FRAMES,
            )
        lifted = [self.card_layout.sprite(spot) for spot in self._lifted()]
        stage.show(self._scene(), slides, lifted, may_skip=is_catching_up)
        stage.overlay.label = speech.name(self.card_layout)
        grips = gestures.sources(
            self.card_layout, () if frame or self.mode().why_locked else self.card_layout.legal
        )
        stage.grip([self.card_layout.picked_up(spot) for spot in grips], is_holding=bool(hand.held))
        if self._confetti_due and not frame:
            self._confetti_due = False
            stage.overlay.send({"cheer": True})

    def still(self) -> tuple[Scene, str]:
        return self._scene(), str(self.game.state.visible())

    def stop(self) -> None:
        self.animation.load([])
        Display.instances.discard(self)

    def _show_position(self, slides: bool, just_played: int = 0) -> None:
        """Show the game's position. `just_played` is how many moves the reader has just made."""
        before, history = self.card_layout, self.game.history
        passed = self.game.states[-just_played:-1] if just_played > 1 else ()
        is_naming = bool(passed) and isinstance(history[-1], Reveal)
        pace = min(max(CATCH_UP_SECONDS / max(just_played, 1), 0.16), 0.35)
        between = _catch_up_frames(() if is_naming else passed, self._fixed_viewport())
        self.animation.load(between, pace, is_catching_up=True)
        self.hand.set_layout(self._lay_out())
        self._marks_for, self._why, self._pressed_spread = _no_marks, None, None
        self._confetti_due = bool(just_played) and self.controller.result == Status.WON
        show(self._why_button, False)
        self._next_frame(before) if self.animation.frame else self.paint(before if slides else None)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "shown" and "height" in message:
            was, self._viewport = self._viewport, self._viewport.measured(message)
            # The window's height matters only to a table that is scaled down to fit it.
            is_alike = was._replace(max_height=self._viewport.max_height) == self._viewport
            if not is_alike or (self._viewport != was and self.card_layout.height > USUAL_HEIGHT):
                self._lay_out_again()
            else:
                self.paint()

    def _lay_out_again(self) -> None:
        self.animation.cut()
        self.hand.set_layout(self._lay_out())
        self._pressed_spread = None
        self.paint()

    def _show_handedness(self) -> None:
        (self.add_class if self._viewport.left_handed else self.remove_class)("cards-left-handed")

    def _aim(
        self, x: float, y: float, *, is_drag: bool = False, double: bool = False
    ) -> Spot | None:
        """The spot that a press or a drag at this point means.

        A press on a closed-up pile only spreads it out, and the next press or drag closes it.
        """
        shown = self.card_layout
        aimed_at = self._pressed_spread if self._pressed_spread and (double or is_drag) else shown
        self._pressed_spread = shown if shown.spread_stack and not is_drag else None
        spot = aimed_at.spot_at(x, y)
        if aimed_at.spread_stack:
            closed = self._lay_out()
            if spot and is_drag:  # the dragged cards must start from under the finger
                start, end = closed.sprite(spot), aimed_at.sprite(spot)
                self.hand.layout = closed.dragged(spot, end.x - start.x, end.y - start.y)
                return spot
            self.hand.layout = closed
            self.paint()
        elif spot and not is_drag and self._spreads(spot):
            self.hand.layout = spread(shown, spot.stack)
            self.paint()
            return None
        return spot

    def _spreads(self, spot: Spot) -> bool:
        """Whether a press here spreads the pile out. A pile that takes the held card need not."""
        top = self.card_layout.stacks[spot.stack].top
        return self.card_layout.is_closed_up(spot) and top not in self.hand.destinations()

    def _next_frame(self, before: Layout | None) -> None:
        frame = self.animation.frame
        self.paint(before if frame or self.animation.is_catching_up else None)
        self._show_message(frame.message if frame else self.message)

    def _show_message(self, message: Message) -> None:
        if message != self.note.message or not self.animation.frame:
            self.note.say(*message)
            news = {"say": speech.aloud(self.note.text), "urgent": message.tone != "plain"}
            self.stage.overlay.send(news)

    def _fixed_viewport(self) -> Viewport:
        return self._viewport._replace(min_height=self.card_layout.height)

    def _lay_out(self) -> Layout:
        layout, dealt = lay_out(self.game.state, self._viewport), self.mode().dealt
        return layout if dealt is None or self.game.history else layout.while_dealing(dealt)

    def _lifted(self) -> list[Spot]:
        held = self.hand.held
        return self.card_layout.packet_spots(held) if held and self.hand.is_dragging else []

    def _scene(self) -> Scene:
        layout, hand, history = self.card_layout, self.hand, self.game.history
        if frame := self.animation.frame:
            layout, shapes = frame.card_layout, [*frame.card_layout.shapes(), *frame.marks]
        else:
            shapes = [*layout.shapes(dict.fromkeys(self._lifted())), *self.marks]
            shapes += marks.trace(layout, history[-1]) if history else []
            shapes += marks.in_hand(hand)
            if self.controller.result == Status.WON and (ending := self.ending):
                shapes += marks.win(layout, ending.heading, ending.text)
            if self._has_cursor and hand.cursor:
                shapes += marks.cursor(layout, hand.cursor)
        return Scene(
            layout.width, layout.height, shapes, four_colour=self.appearance["four_colour"]
        )


def _no_marks(layout: Layout) -> Iterable[Shape]:
    return ()
