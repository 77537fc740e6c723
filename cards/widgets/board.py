"""A game on a canvas, played by clicks, keys or typed moves. Tables and lessons hold one."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as ipw

from cards.core.errors import IllegalMove, ParseError
from cards.core.game import Game
from cards.core.move import Action, Move
from cards.core.state import State, Status, Step
from cards.core.text import CARD, tidy
from cards.core.words import count, listing
from cards.search.stuck import finishing_moves, only_shuttles
from cards.view import marks, speech
from cards.view.hand import Hand
from cards.view.layout import Layout
from cards.view.layouts import FULL_HEIGHT, lay_out
from cards.view.scene import Scene, Shape
from cards.view.slide import frames
from cards.widgets import keys
from cards.widgets.panel import Note, Panel, discard, show
from cards.widgets.stage import Stage

FRAMES = 9  # with the browser's pause after each, about 200 ms
STUCK = ("Moves remain,", "but none of them helps.")


class Board(Panel):
    def __init__(self, game: Game, height: int = FULL_HEIGHT, four_colour: bool = False) -> None:
        super().__init__()
        self.game = game
        self.four_colour = four_colour
        self.animate = True
        self.closed_because = ""  # if not empty, the reader cannot move, and is told this
        self.before_play: Callable[[], object] = lambda: None
        self.after_change: Callable[[], object] = lambda: None
        self.after_play: Callable[[], object] = lambda: None  # only for the reader's own moves
        self.shortcuts: dict[str, tuple[str, Callable[[], object]]] = {}
        self.marks: list[Shape] = []
        self._trace: list[Shape] = []  # dots on the cards that the last move shifted
        self.ending: tuple[str, str] | None = None
        self._least_height = height
        self._opening, self._length = game.opening, len(game.history)
        self._next_view: Layout | None = None
        self._by_keyboard = False
        self._text: ipw.HTML | None = None
        self.hand = Hand(lay_out(game.state, height))
        self._judge()

        label = f"{game.state.title} table. {keys.IN_BRIEF}"
        self.stage = Stage(self._scene(), label, self.guarded(self._receive))
        self.note = Note(layout=self._plain, _dom_classes=["cards-grow"])
        self._guide_button, guide = self.drawer("Keys & text", self._fill_guide)
        self._asking = self.column(())
        foot = self.row(self.note, self._guide_button)
        foot.add_class("cards-foot")
        self.children = (self.stage, foot, self._asking, guide)
        self._tell("")
        game.watch(self.refresh)

    @property
    def view(self) -> Layout:
        return self.hand.layout

    @property
    def last_step(self) -> Step:
        """What the latest move did."""
        return self.game.states[-2].report(self.game.history[-1])

    @property
    def page_width(self) -> str:
        """A low window gets a somewhat smaller table, so that its controls and words fit too."""
        width = self.view.width
        return f"clamp({0.8 * width:.0f}px, (100vh - 215px) * {width / FULL_HEIGHT:.3f}, {width}px)"

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.note.say(text, tone, heading)
        self.announce(self.note.text)

    def announce(self, text: str) -> None:
        held, width = self.hand.held, self.view.width
        rect = [side / width for side in self.view.packet(held)] if held else None
        self.stage.overlay.send({"say": speech.aloud(text), "held": rect})

    def take_focus(self, words: str = "") -> None:
        """For when the control that had the keyboard has just gone from the page."""
        self.stage.when_shown({"focus": True, "say": speech.aloud(words)})

    def mark(self, shapes: Iterable[Shape]) -> None:
        """Draw over the cards until the position changes."""
        self.marks = list(shapes)
        self.paint()

    def paint(self, before: Layout | None = None) -> None:
        """Show the table, sliding the cards from where they were `before`."""
        slides = self.animate and not self.stage.calm
        steps = frames(before, self.view, FRAMES) if before and slides else ()
        self.stage.surface.show(self._scene(), steps)

    def begin(self, state: State, view: Layout) -> None:
        """Start a game from `state`, shown as `view`, which may be part-way through the deal."""
        self._next_view, self._length = view, 0
        self.game.begin(state)

    def still(self) -> tuple[Scene, str]:
        return self._scene(), str(self.game.state.visible())

    def close(self) -> None:
        if self.comm is not None and hasattr(self, "stage"):
            self.game.unwatch(self.refresh)
            self.stage.surface.close()
            for child in self.children:
                discard(child)
        super().close()

    # What the reader does

    def attempt(self, choose: Callable[[], Move | str | Sequence[Move | str] | None]) -> bool:
        """Make the move or moves that `choose` gives, or show why not."""
        self.before_play()
        if self.closed_because:
            self.say(self.closed_because, "tip")
            return False
        try:
            chosen = choose()
            moves = [chosen] if isinstance(chosen, Move | str) else chosen or []
            self.game.step_all(moves)
        except (IllegalMove, ParseError) as error:
            self.hand.drop()
            self.paint()
            self.refuse(error)
            return False
        if moves:
            self.after_play()
        else:
            self.paint()
            self._tell_hand()
        return True

    def refuse(self, error: ValueError) -> None:
        rule = self.game.state.rule(error.rule) if isinstance(error, IllegalMove) else None
        text = str(error)
        self.say(f"{text[:1].upper()}{text[1:]}.", "refusal", f"{rule.title}." if rule else "")

    def act(self) -> None:
        """The game's own action: deal, rotate, close up and so on."""
        self.attempt(lambda: Action(self.view.action))

    def finish(self) -> None:
        """When only foundation moves remain, make them all as one step."""
        self.attempt(lambda: finishing_moves(self.game.state))

    def _receive(self, message: dict[str, Any]) -> None:
        event = message["event"]
        if event in ("click", "release"):
            self._by_keyboard = False
            spot = self.view.spot_at(message["x"] * self.view.width, message["y"] * self.view.width)
            if event == "click":
                self.attempt(lambda: self.hand.click(spot, message["double"]))
            elif self.hand.held:
                self.attempt(lambda: self.hand.release(spot))
        elif event == "key":
            self._press(message["key"].lower())
        elif event in ("focus", "blur") and self._by_keyboard != (event == "focus"):
            self._by_keyboard = event == "focus"
            self._steer() if self._by_keyboard else self.paint()

    def _press(self, key: str) -> None:
        hand = self.hand
        if key in keys.ARROWS:
            self._steer(*keys.ARROWS[key] if self._by_keyboard else (0, 0))
        elif key == "g":
            hand.next_destination()
            self._steer()
        elif key in ("enter", " ", "f") and not self._by_keyboard:
            self._steer()  # show the cursor before it acts
        elif key in ("enter", " "):
            self.attempt(lambda: hand.click(hand.steer()))
        elif key == "f":
            self.attempt(lambda: hand.shortcut(hand.held or hand.steer()))
        elif key == "escape":
            self.attempt(hand.drop)
        elif key == "d":
            self.act()
        elif key == "t":
            self.announce(speech.describe(self.view).replace("\n", ". "))
        elif key == "?":
            self._guide_button.click()
        elif key in self.shortcuts:
            self.shortcuts[key][1]()

    def _steer(self, across: int = 0, down: int = 0) -> None:
        self._by_keyboard = True
        spot = self.hand.steer(across, down)
        self.paint()
        fits = ". It can go here" if spot in self.hand.destinations() else ""
        self.announce(speech.describe_spot(self.view, spot) + fits)

    # What the reader sees

    def refresh(self) -> None:
        """Show the game as it now stands."""
        game, was = self.game, self._length
        same_game, history = game.opening is self._opening, game.history
        self._opening, self._length = game.opening, len(history)
        # Within a game the table only grows, so that what lies under it does not jump about.
        height = self.view.height if same_game and history else self._least_height
        before, view = self.view, self._next_view or lay_out(game.state, height)
        self.marks, self._next_view = [], None
        self._trace = marks.trace(view, history[-1]) if history else []
        self.hand.sit_at(view)
        self._judge()
        self.paint(before if same_game else None)
        if self._text:
            self._write_text()
        if same_game and len(history) == was + 1:
            self._tell(self.last_step.caption)
        else:
            back = same_game and len(history) < was
            self._tell(f"Took back {count(was - len(history), 'move')}." if back else "")
        self.after_change()

    def _judge(self) -> None:
        status = self.game.status
        if status == Status.WON:
            self.ending = "You won!", f"It came out in {count(len(self.game.history), 'move')}."
        elif status == Status.LOST:
            self.ending = "Game lost.", "No legal move is left."
        else:
            self.ending = STUCK if only_shuttles(self.game.state) else None

    def _scene(self) -> Scene:
        view, hand = self.view, self.hand
        shapes = [*view.shapes(), *self._trace, *self.marks, *marks.in_hand(hand)]
        if self.ending:
            shapes += marks.ending(view, *self.ending, self.game.status == Status.WON)
        if self._by_keyboard and hand.cursor:
            shapes += marks.cursor(view, hand.cursor)
        return Scene(view.width, view.height, shapes, four_colour=self.four_colour)

    def _tell(self, caption: str) -> None:
        place = self.game.state.unnamed()
        if place and not self._asking.children:
            entry = self.entry("The card is", self._name_cards, "7H, or several: 7H QS 10D")
            self._asking.children = (self.row(entry),)
        show(self._asking, place)
        if place:
            self.say("Type it below, and press Enter.", "tip", f"Which card is showing {place}?")
            self._asking.children[0].children[0].focus()
        elif self.ending:
            tone = "good" if self.game.status == Status.WON else "tip"
            self.say(self.ending[1], tone, self.ending[0])
        else:
            prompt = self.view.prompt() if self.view.always_prompts or not caption else ""
            self.say(f"{caption} {prompt}".strip())

    def _tell_hand(self) -> None:
        held = self.hand.held
        if not held:
            self._tell("")
            return
        card = self.view.stacks[held.stack].cards[held.at].label
        places = listing(map(self.view.place, self.hand.destinations()), "or")
        if self.hand.torn:
            self.say(
                f"{card} fits more than one way. Click the one you mean: {places}.", "tip", "Which?"
            )
        elif places:
            self.say(f"{card} can go to {places}. Click it again to put it back.")
        else:
            self.say(f"{card} has nowhere to go just now. Click it again to put it back.")

    def _name_cards(self, text: str) -> bool:
        words = re.findall(rf"{CARD}|[^\s,]+", tidy(text).upper())
        done = self.attempt(lambda: [f"={word}" for word in words])
        if done and not self.game.state.unnamed():
            self.take_focus()
        return done

    def _fill_guide(self) -> list[ipw.Widget]:
        guide, self._text = self.words(), self.words()
        guide.value = keys.guide({key.upper(): use for key, (use, _) in self.shortcuts.items()})
        self._write_text()
        entry = self.entry(
            "Type a move", lambda text: self.attempt(lambda: text), "then press Enter"
        )
        return [guide, self.row(entry), self._text]

    def _write_text(self) -> None:
        assert self._text is not None
        moves = "" if self.game.state.unnamed() else ", ".join(sorted(map(str, self.view.legal)))
        text = f"{speech.describe(self.view)}\nlegal moves: {moves or 'none'}"
        self._text.value = f'<pre class="cards-text">{html.escape(text)}</pre>'
