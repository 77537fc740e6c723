"""The interactive board: it turns input into moves, and redraws when the game changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import Any

import ipywidgets as ipw

from cards.coach.games import advice_for
from cards.coach.safe import safe_moves
from cards.coach.stuck import finishing_moves
from cards.core.errors import IllegalMove, ParseError
from cards.core.game import Game
from cards.core.move import Action, Move, Reveal
from cards.core.state import Status
from cards.core.text.positions import read_cards
from cards.core.words import count, listing
from cards.table.controller import Change, Controller
from cards.table.layouts import lay_out
from cards.table.storage.folder import explain
from cards.table.storage.game_store import kept_games
from cards.table.storage.games import TIME_UP
from cards.table.storage.records import how_it_compares
from cards.table.view import speech
from cards.table.view.layout import USUAL_HEIGHT
from cards.table.widgets.display import Display, Marks, Mode
from cards.table.widgets.panel import HIDDEN, Drawer, show

ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, -1), "arrowdown": (0, 1)}
Shortcuts = Mapping[str, tuple[str, Callable[[], object]]]  # by key: description, handler


class Board(Display):
    """A `Display` that takes clicks and keys.

    Args:
        controller: The controller of the game to show.
        mode: Gives the board's current `Mode`. It is called whenever the mode is needed.
        shortcuts: Extra keys.
        on_change: Called after the board has redrawn for a change.
        height: The least height of the felt.
        on_sleep: Called when no page shows the board any longer. If it is given, the board also
            skips redrawing until a page shows it again.
        appearance: Values that override the reader's preferences.
    """

    def __init__(
        self,
        controller: Controller,
        mode: Callable[[], Mode],
        shortcuts: Shortcuts | None = None,
        on_change: Callable[[Change], object] = lambda change: None,
        *,
        height: int = USUAL_HEIGHT,
        on_sleep: Callable[[], object] | None = None,
        appearance: Mapping[str, bool | None] | None = None,
    ) -> None:
        super().__init__(controller, mode, height, appearance or {})
        self._shortcuts, self._on_change, self._on_sleep = shortcuts or {}, on_change, on_sleep
        self._missed_change: Change | None = None
        self._history_length = len(self.game.history)
        uses = {key.upper(): use for key, (use, _) in self._shortcuts.items()}
        self.guide = Guide(self, uses)
        self._name_form = self.form(
            "The card is", "Name it", self._name_cards, HIDDEN, placeholder="7H"
        )
        note, *offers = self._foot.children
        self._foot.children = (note, self._name_form, *offers, self.guide.handle)
        self.children = (self.stage, self._foot, self.guide.box)
        self.show_status()
        controller.watch(self._changed)

    @property
    def why_locked(self) -> str:
        """Why the reader cannot move; empty if they can."""
        is_late = self.controller.result == TIME_UP
        return "Time is up: restart, or take a new deal." if is_late else self.mode().why_locked

    def attempt(self, choose: Callable[[], Move | str | Sequence[Move | str] | None]) -> bool:
        """Make the moves that `choose` returns, or show why not. Returns False if refused."""
        self.animation.cut()
        self.controller.check_time()  # a busy kernel may have missed the deadline
        if self.why_locked:
            self.say(self.why_locked, "tip")
            return False
        if self.controller.result == Status.WON:  # do not replace the win message with a refusal
            return False
        held = self.hand.held
        try:
            chosen = choose()
            moves = [chosen] if isinstance(chosen, Move | str) else chosen or []
            if moves and self._prefers("send_safe"):
                moves = self._with_safe_moves(moves)
            self.controller.play(moves, self.mode().table)
        except (IllegalMove, ParseError) as error:
            self.hand.put_back()
            self.paint()
            self.refuse(error)
            return False
        if self.hand.held:
            self.paint()
            self.say(*speech.describe_hand(self.hand))
        elif held and not moves:
            self.paint()
            self.show_status(f"{self.card_layout.card(held).label} is back in its place.")
        return True

    def refuse(self, error: ValueError) -> None:
        """Show why a move was refused, under the title of the rule that refused it."""
        rule = self.game.state.rule(error.rule) if isinstance(error, IllegalMove) else None
        text = str(error)
        self.say(f"{text[:1].upper()}{text[1:]}.", "refusal", f"{rule.title}." if rule else "")

    def act(self) -> None:
        """Make the game's current action: deal, rotate, close up and so on."""
        self.attempt(lambda: Action(self.card_layout.action))

    def finish(self) -> None:
        """When only foundation moves remain, make them all as one step."""
        self.attempt(lambda: finishing_moves(self.game.state))
        self.take_focus()

    def full_window_button(self) -> ipw.Button:
        """A Full window button for the parent widget's toolbar. sizing.js handles its clicks."""
        return self.button(
            "Full window", lambda: None, "Larger cards; Esc comes back", "cards-fill"
        )

    def show_status(self, caption: str = "") -> None:
        """Say what has just happened, and what the table is waiting for."""
        place, layout = self.game.state.place_to_name(), self.card_layout
        show(self._name_form, place)
        if place:
            self.say(
                "Give its rank and suit, or those of several in turn.",
                "tip",
                f"Which card is showing {place}?",
            )
            self.stage.overlay.send({"ask": True})
        elif ending := self.ending:
            self.say(*ending)
        else:
            prompt = layout.how_to_move() if self.mode().is_a_test else layout.prompt()
            self.say(f"{caption} {prompt if layout.always_prompts or not caption else ''}".strip())

    def mark(self, marker: Marks) -> None:
        super().mark(marker)
        self.guide.refresh()

    def stop(self) -> None:
        super().stop()
        self.controller.unwatch(self._changed)

    def _prefers(self, shortcut: str) -> bool:
        """Whether a shortcut is on. In a lesson or an exercise, the reader makes each move."""
        mode = self.mode()
        return self.appearance[shortcut] and bool(mode.table) and not mode.is_a_test

    def _with_safe_moves(self, moves: Sequence[Move | str]) -> list[Move]:
        """The reader's moves, and then the safe ones, so that they make one step of undo."""
        ahead = Game(self.game.state)
        ahead.step_all(moves)
        # Sending up a card that has just been taken back would undo the reader's move.
        took_back = len(ahead.state.cards_out()) < len(ahead.opening.cards_out())
        return [*ahead.history, *([] if took_back else safe_moves(ahead.state))]

    def _caption(self, made: int) -> str:
        """What the last `made` moves did: the first in full, and then the cards that went up."""
        states, moves = self.game.states[-made - 1 :], self.game.history[-made:]
        first, advice = states[0].report(moves[0], states[1]).caption, advice_for(states[0])
        rest = [*zip(moves[1:], states[1:], strict=False)]
        if not all(advice.goes_up(move, state) for move, state in rest):
            return ""
        out = (Counter(state.visible().cards_out()) for state in states[1:])
        gone = [card for before, after in pairwise(out) for card in (after - before).elements()]
        cards = listing(gone) if 0 < len(gone) <= 4 else count(len(rest), "card")
        return f"{first} Then {cards} went up." if rest else first

    # From the controller

    def _changed(self, change: Change) -> None:
        is_new = change in (Change.DEALT, Change.OPENED)
        if self._on_sleep and self.is_asleep:
            self._missed_change = (
                change if is_new else self._missed_change or Change.POSITION_CHANGED
            )
            return
        if change == Change.KEPT:
            self._say_how_it_was_kept()
        elif change != Change.NOTES_CHANGED:
            moves_added = len(self.game.history) - self._history_length
            self._history_length = len(self.game.history)
            if is_new:
                self.usual_width = lay_out(self.game.opening).width
            self._show_position(not is_new, moves_added if change == Change.READER_MOVED else 0)
            self.guide.refresh()
            if is_new or not moves_added:
                self.show_status()
            elif moves_added > 0:
                self.show_status(self._caption(moves_added))
            else:
                self.show_status(f"Took back {count(-moves_added, 'move')}.")
        self._on_change(change)

    def _say_how_it_was_kept(self) -> None:
        controller, (text, _, heading) = self.controller, self.message
        if controller.fault:
            warning = f"This game is not being kept: {explain(controller.fault)}."
            self.say(f"{text} {warning}", "tip", heading)
        elif controller.result == Status.WON and (ending := self.ending):
            words = "It has moves from elsewhere, so this win is not in your record."
            if controller.is_own:
                words = how_it_compares(controller.kept, kept_games())
            self.say(f"{ending.text} {words}", "good", ending.heading)

    # From overlay.js, whose lengths are fractions of the board's width

    def _receive(self, message: dict[str, Any]) -> None:
        hand, layout, event = self.hand, self.card_layout, message["event"]
        x, y, dx, dy = (message.get(key, 0) * layout.width for key in ("x", "y", "dx", "dy"))
        if event == "asleep" and self._on_sleep:
            self._on_sleep()
        elif event == "awake" and self._on_sleep:
            change, self._missed_change = self._missed_change, None
            self._changed(change) if change else self._on_change(Change.POSITION_CHANGED)
        elif self.animation.frame and event in ("press", "key"):
            self.animation.cut()  # and ignore the input, which was aimed at an animation frame
        elif event == "press":
            had_cursor, self._has_cursor = self._has_cursor, False
            spot = self._aim(x, y, double=message["double"])
            self.attempt(lambda: hand.press(spot, message["double"], self._prefers("one_tap")))
            if had_cursor:
                self.paint()
        elif event == "release" and hand.is_waiting:
            self.attempt(hand.release)
        elif event == "drag":
            self.attempt(lambda: hand.drag(self._aim(x, y, is_drag=True)))
        elif event == "drop" and hand.held and hand.is_dragging:
            self._dropped_layout = layout.dragged(hand.held, dx, dy)
            self.attempt(lambda: hand.drop_at(x, y, dx, dy))
        elif event == "key":
            self._on_key(message["key"].lower())
        elif event in ("focus", "blur") and self._has_cursor != (event == "focus"):
            self._has_cursor = event == "focus"
            self._steer() if self._has_cursor else self.paint()
        else:
            super()._receive(message)

    def _on_key(self, key: str) -> None:
        hand = self.hand
        if key in ARROWS:
            self._steer(*ARROWS[key] if self._has_cursor else (0, 0))
        elif key == "g":
            hand.next_destination()
            self._steer()
        elif key in ("enter", " ", "f") and not self._has_cursor:
            self._steer()  # show the cursor before it acts
        elif key in ("enter", " "):
            self.attempt(lambda: hand.click(hand.steer()))
        elif key == "f":
            self.attempt(lambda: hand.send_out(hand.held or hand.steer()))
        elif key == "escape" and hand.held:
            self.attempt(hand.put_back)
        elif key == "d":
            self.act()
        elif key == "t":
            self.announce_to_screen_reader(speech.describe(self.card_layout, self.marks))
        elif key == "w":
            self.show_why()
        elif key == "?":
            self.guide.toggle()
        elif key in self._shortcuts:
            self._shortcuts[key][1]()

    def _steer(self, across: int = 0, down: int = 0) -> None:
        self._has_cursor, spot = True, self.hand.steer(across, down)
        self.paint()
        fits = ". It can go here" if spot in self.hand.destinations() else ""
        self.announce_to_screen_reader(speech.describe_spot(self.card_layout, spot) + fits)

    def _name_cards(self, text: str) -> bool:
        done = self.attempt(lambda: [Reveal(card) for card in read_cards(text)])
        if done and not self.game.state.place_to_name():
            self.take_focus()
        return done


KEYS = {
    "← →": "pile to pile",
    "↑ ↓": "along a pile, or row to row",
    "Enter Space": "pick up, or put down",
    "G": "go to where the card can go",
    "F": "to a foundation, or take its pair",
    "D": "deal, rotate, close up and so on",
    "Esc": "put the card back; else close this, or leave the full window",
    "W": "show why, after a hint or a mistake",
    "T": "read the whole table aloud",
    "?": "this guide",
    "Tab": "leave the board",
}


class Guide(Drawer):
    """The "Keys & text" drawer: a box for typed moves, the keys, and the table in words."""

    def __init__(self, board: Board, more_keys: dict[str, str]) -> None:
        super().__init__(board, "Keys & text", self._contents, self.refresh)
        self._board, self._uses = board, KEYS | more_keys

    def refresh(self) -> None:
        if self.is_open:
            layout = self._board.card_layout
            moves = (
                "" if layout.state.place_to_name() else ", ".join(sorted(map(str, layout.legal)))
            )
            text = f"{speech.describe(layout, self._board.marks)}\nlegal moves: {moves or 'none'}"
            self._text.value = f'<pre class="cards-text">{escape(text)}</pre>'

    def _contents(self) -> list[ipw.Widget]:
        panel = self._panel
        items = (
            f"<li>{' '.join(f'<kbd>{escape(key)}</kbd>' for key in keys.split())} {use}</li>"
            for keys, use in self._uses.items()
        )
        self._text = panel.html()
        typed = panel.form("Type a move", "Move", lambda text: self._board.attempt(lambda: text))
        return [typed, panel.html("", f'<ul class="cards-keys">{"".join(items)}</ul>'), self._text]
