"""What a reader sees of a game: its cards on a canvas, and a line of words under them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, ClassVar, NamedTuple
from weakref import WeakSet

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
from cards.table.view.slide import frames
from cards.table.widgets import animation
from cards.table.widgets.guide import IN_BRIEF
from cards.table.widgets.panel import HIDDEN, Message, Note, Panel, show
from cards.table.widgets.stage import Stage

FRAMES, QUICK_FRAMES = 9, 4  # with the browser's pause after each, about 200 and 90 ms
NARROW_HEIGHT = 420
CATCH_UP = 8  # seconds in which to show several moves that were made at once

Marks = Callable[[Layout], Iterable[Shape]]


class Mode(NamedTuple):
    """What the widget that holds a board wants of it just now. The board asks; it is never set."""

    table: str = ""  # the name under which the reader's moves are kept; if empty, they are not
    closed: str = ""  # if not empty, the reader cannot move, and is told this
    is_a_test: bool = False  # no move is invited, since it might be the wrong one
    dealt: int | None = None  # show the opening as it was after so many cards


class Display(Panel):
    everywhere: ClassVar[WeakSet[Display]] = WeakSet()

    def __init__(
        self,
        control: Controller,
        mode: Callable[[], Mode],
        height: int,
        looks: Mapping[str, bool | None],
    ) -> None:
        require_state(control.game.state, "a table must know where the cards lie")
        super().__init__("cards-board")
        self.control, self.game, self.mode = control, control.game, mode
        self.looks = preferences() | {name: v for name, v in looks.items() if v is not None}
        self.message = Message("")  # what stands whenever no film is showing
        self.film = animation.Animation(self._next_frame, self.guarded)
        self._room = Viewport(height)
        self._marker: Marks = _no_marks
        self._why: tuple[Message, Callable[[], list[animation.Frame]]] | None = None
        self._offered: Callable[[], object] = lambda: None
        self._has_cursor = self._cheers = False
        self._dropped: Layout | None = None  # with the cards where a drag has just left them
        self.hand = Hand(self._lay_out())
        self.usual_width = self.view.width

        label = f"{self.game.state.title} table. {IN_BRIEF}"
        self.stage = Stage(self, self._scene(), label, self._receive)
        self.note = self.make(Note, "cards-grow")
        self._explain = self.button(
            "Show me why", self.show_why, "Play it out, and come back (W)", HIDDEN
        )
        self._offer = self.button("Carry on", self._accept, look=f"cards-gold {HIDDEN}")
        self._foot = self.row(self.note, self._explain, self._offer, look="cards-foot")
        Display.everywhere.add(self)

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
        control, state = self.control, self.game.state
        if control.result == Status.WON:
            time = (
                f" and {minutes_and_seconds(spent)}" if (spent := control.clock.spent) >= 1 else ""
            )
            words = f"It came out in {count(self.game.moves_made, 'move')}{time}."
            return Message(words, "good", "You won!" if control.is_own else "Game won.")
        if control.result == TIME_UP:
            return Message("The game is lost.", "tip", "Time is up.")
        if control.result == Status.PLAYING:
            return None
        if only_shuttles(state):
            return Message("but none of them helps.", "tip", "Moves remain,")
        return Message("No legal move is left.", "tip", "Game lost.")

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.message = Message(text, tone, heading)
        if self.film.frame and not self.film.is_real:
            self.film.cut()
        elif not self.film.frame:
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
        self._why = self.message, lambda: animation.reason(start, line, opening, self._same_room())
        show(self._explain, True)

    def show_why(self) -> None:
        """Begin; or, if it is under way, come back."""
        if self.film.frame:
            self.film.cut()
        elif self._why:
            self.message = self._why[0]
            self.hand.drop()
            self.film.load(self._why[1]())
            self._next_frame(None)

    def take_focus(self, words: str = "") -> None:
        """For when the control that had the keyboard has just gone from the page."""
        self.stage.when_shown({"focus": True, "say": speech.aloud(words)})

    def mark(self, marker: Marks) -> None:
        """Draw over the cards until the position changes."""
        self._marker = marker
        self.paint()

    def restyle(self, **looks: bool) -> None:
        self.looks |= looks
        self.paint()

    def paint(self, before: Layout | None = None) -> None:
        """Show the table, sliding the cards from where they were `before`."""
        frame, hand, stage = self.film.frame, self.hand, self.stage
        before, self._dropped = self._dropped or before, None
        slides: Iterable[list[Shape]] = ()
        if before and self.looks["animate"] and not stage.calm:
            is_quick = frame and self.film.is_real
            slides = frames(
                before, frame.view if frame else self.view, QUICK_FRAMES if is_quick else FRAMES
            )
        stage.show(self._scene(), slides, [self.view.sprite(spot) for spot in self._lifted()])
        grips = gestures.sources(self.view, () if frame or self.mode().closed else self.view.legal)
        stage.grip([self.view.packet(spot) for spot in grips], is_holding=bool(hand.held))
        if self._cheers and not frame:
            self._cheers = False
            stage.overlay.send({"cheer": True})

    def still(self) -> tuple[Scene, str]:
        return self._scene(), str(self.game.state.visible())

    def stop(self) -> None:
        self.film.load([])
        Display.everywhere.discard(self)

    def _face(self, slides: bool, just_played: int = 0) -> None:
        """Show the game as it now stands, after so many new moves of the reader's."""
        before, history = self.view, self.game.history
        passed = self.game.states[-just_played:-1] if just_played > 1 else ()
        is_naming = bool(passed) and isinstance(history[-1], Reveal)
        pace = min(max(CATCH_UP / max(just_played, 1), 0.16), 0.35)
        between = animation.catching_up(() if is_naming else passed, self._same_room())
        self.film.load(between, pace, is_real=True)
        self.hand.set_layout(self._lay_out())
        self._marker, self._why = _no_marks, None
        self._cheers = bool(just_played) and self.control.result == Status.WON
        show(self._explain, False)
        self._next_frame(before) if self.film.frame else self.paint(before if slides else None)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "shown" and "height" in message:
            was, narrow = self._room, message["narrow"]
            self._room = was._replace(most=inf if narrow else message["height"], narrow=narrow)
            if narrow != was.narrow or (self._room != was and self.view.height > USUAL_HEIGHT):
                self.hand.set_layout(self._lay_out())
            self.paint()

    def _next_frame(self, before: Layout | None) -> None:
        frame = self.film.frame
        self.paint(before if frame or self.film.is_real else None)
        self._speak(frame.message if frame else self.message)

    def _speak(self, message: Message) -> None:
        if message != self.note.message or not self.film.frame:
            self.note.say(*message)
            news = {"say": speech.aloud(self.note.text), "urgent": message.tone != "plain"}
            self.stage.overlay.send(news)

    def _accept(self) -> None:
        accept = self._offered
        self.offer()
        accept()
        self.take_focus()

    def _same_room(self) -> Viewport:
        return self._room._replace(least=self.view.height)

    def _lay_out(self) -> Layout:
        room = self._room._replace(least=NARROW_HEIGHT) if self._room.narrow else self._room
        view, dealt = lay_out(self.game.state, room), self.mode().dealt
        return view if dealt is None or self.game.history else view.while_dealing(dealt)

    def _lifted(self) -> list[Spot]:
        held = self.hand.held
        return self.view.packet_spots(held) if held and self.hand.is_dragging else []

    def _scene(self) -> Scene:
        view, hand, history = self.view, self.hand, self.game.history
        if frame := self.film.frame:
            view, shapes = frame.view, [*frame.view.shapes(), *frame.marks]
        else:
            shapes = [*view.shapes(dict.fromkeys(self._lifted())), *self.marks]
            shapes += marks.trace(view, history[-1]) if history else []
            shapes += marks.in_hand(hand)
            if self.control.result == Status.WON and (ending := self.ending):
                shapes += marks.win(view, ending.heading, ending.text)
            if self._has_cursor and hand.cursor:
                shapes += marks.cursor(view, hand.cursor)
        return Scene(view.width, view.height, shapes, four_colour=self.looks["four_colour"])


def _no_marks(view: Layout) -> Iterable[Shape]:
    return ()
