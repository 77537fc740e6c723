"""The click-to-play table: a board with its controls."""

from __future__ import annotations

import html
import random
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from cards.core import shelf
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.move import Action
from cards.core.state import State, Status, check_choice
from cards.core.words import count
from cards.search.catalogue import DIFFICULTIES, winnable_deals
from cards.search.stuck import finishing_moves
from cards.view.scene import Scene
from cards.widgets.board import Board
from cards.widgets.clock import Clock
from cards.widgets.coach import Coach
from cards.widgets.panel import Note, Panel, discard, show
from cards.widgets.replay import Replay
from cards.widgets.saving import Saving

TIME_UP = ("Time is up.", "The game is lost.")


def play(
    game: str | shelf.Kind | State | Game = "cisco", deal: int | None = None, **options: Any
) -> Table:
    """A table for a game's name, a Recipe, a state or a Game.

    With no `deal`, one of the three main games opens on a deal that can be won. The table's
    options are animate, four_colour, minutes (a time limit), hints (a limit) and light (the
    "still winnable?" light). Any others are the game's.
    """
    names = ("animate", "four_colour", "minutes", "hints", "light")
    table = {name: options.pop(name) for name in names if name in options}
    if isinstance(game, State | Game):
        if deal is not None or options:
            extra = next(iter(options), "deal")
            raise ValueError(
                f"{quote(extra)} is no option of the table, and this game is dealt already"
            )
    else:
        game = shelf.deal(game, 0 if deal is None else deal, **options)
        game = game.new_deal(_pick(game, None)) if deal is None else game
    return Table(game if isinstance(game, Game) else Game(game), **table)


def _winnable(state: State, difficulty: str | None = None) -> list[int]:
    """The catalogue knows each game only under its usual rules."""
    return [] if state.options else winnable_deals(state.name, difficulty)


def _levels(state: State) -> tuple[str, ...]:
    return DIFFICULTIES if _winnable(state) else ()


def _pick(state: State, difficulty: str | None) -> int:
    numbers = [] if difficulty == "any" else _winnable(state, difficulty)
    return random.choice([n for n in numbers if n != state.number] or range(1, 100_000))


class Table(Panel):
    """Clicks and code drive one game: stepping `table.game` repaints the board."""

    def __init__(
        self,
        game: Game,
        *,
        animate: bool = True,
        four_colour: bool = False,
        minutes: float | None = None,
        hints: int | None = None,
        light: bool = False,
    ) -> None:
        if hints is not None:
            check_choice("hints", hints, range(1000))
        self._clock = Clock(self.guarded(self._tick))
        self._clock.reset(minutes)
        super().__init__()
        self.game = game
        self.board = board = Board(game, four_colour=four_colour)
        self.coach, self.saving = Coach(board, self._present), Saving(board)
        self.coach.hint_limit, self.coach.lit, board.animate = hints, light, animate
        self.replay: Replay | None = None
        self._opening = game.opening

        self._undo = self.button(
            "Undo",
            lambda: self._travel(game.undo),
            "Take back a move (U). It is no rule of the game",
        )
        self._redo = self.button("Redo", lambda: self._travel(game.redo), "Make it again (R)")
        self._action = self.button(board.view.action_title, board.act, "Key: D", "cards-main")
        self._hint = self.button(
            "Hint", self.hint, "A move and its reason, from what you can see (H)"
        )
        self._finish = self.button(
            "Finish", board.finish, "Play the rest to the foundations", "cards-gold"
        )
        self._review = self.button(
            "Review", self.coach.review, "Where could it last be won?", "cards-gold"
        )
        self._status = self.words("cards-right")
        self._number = self.field(ipw.Text, "Deal no.", self._typed_number, "cards-short")
        self._kind = self.field(ipw.Dropdown, "Kind", str)
        options, options_box = self.drawer("Options", self._options)
        files, files_box = self.drawer("Save / Open", self.saving.controls)
        self._playing = self.column(
            [
                self.row(
                    self._undo, self._redo,
                    self.button("Restart", self.restart, "Back to the opening layout"),
                    self._action, self._hint, self._finish, self._review,
                    self._status, self.coach.lamp,
                ),
                board,
                self.row(
                    self.button("New deal", lambda: self.new_deal(difficulty=self._kind.value)),
                    self._kind, self._number,
                    self.button("Show me a win", self.coach.show_win, "It peeks", "cards-right"),
                    self.button("Resume", self.saving.resume, "Bring back your last game"),
                    files, options,
                ),
                files_box,
                options_box,
            ]
        )  # fmt: skip
        self.children = (self._playing,)
        board.shortcuts = {
            "u": ("undo", self._undo.click),
            "r": ("redo", self._redo.click),
            "h": ("hint", self.hint),
        }
        board.after_change, board.after_play = self._changed, self.saving.keep
        board.before_play = self._tick  # a busy kernel may have missed the clock running out
        self._new_game()
        self._changed()

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.board.still()

    def new_deal(self, number: int | None = None, difficulty: str = "any") -> None:
        """That deal; or one at random, from "any", or winnable and "easy", "medium" or "hard"."""
        state = self.game.state
        check_choice("difficulty", difficulty, ("any", *_levels(state)))
        self.game.begin(state.new_deal(_pick(state, difficulty) if number is None else number))

    def restart(self) -> None:
        self._reset_limits()
        self.game.restart()

    def hint(self) -> None:
        self.coach.hint()
        self._write_status()

    def close(self) -> None:
        if self.comm is not None and hasattr(self, "_playing"):
            self.coach.stop()
            self._clock.reset(None)
            for child in self.children:
                discard(child)
        super().close()

    def _travel(self, go: Callable[[], bool]) -> None:
        if not self.board.closed_because and go():
            self.saving.keep()

    def _typed_number(self, text: str) -> None:
        text = text.strip()
        if re.fullmatch(r"[0-9]{1,100}", text):
            if int(text) != self.game.state.number:
                self.new_deal(int(text))
        elif text:
            self.say(f"A deal number is a whole number from 0 up, not {quote(text)}.", "refusal")

    def _reset_limits(self) -> None:
        self._clock.reset(self._clock.minutes)
        self.coach.hinted.clear()
        self.board.closed_because = ""

    def _new_game(self) -> None:
        state = self._opening = self.game.opening
        self._reset_limits()
        self._number.value = "" if state.number is None else str(state.number)
        kinds = [(f"winnable, {level}", level) for level in _levels(state)]
        if len(self._kind.options) != len(kinds) + 1:
            self._kind.options = [("any deal", "any"), *kinds]
            self._kind.value = "any"
        show(self._kind, kinds)
        self.layout.width = self.board.page_width

    def _changed(self) -> None:
        game, view = self.game, self.board.view
        if game.opening is not self._opening:
            self._new_game()
        self._put_away()
        if game.history:
            self._clock.run(game.status == Status.PLAYING)
        self._undo.disabled, self._redo.disabled = not game.history, not game.can_redo
        self._action.description = view.action_title
        self._action.disabled = Action(view.action) not in view.legal
        show(self._action, view.action_title)
        show(self._finish, finishing_moves(game.state))
        show(self._review, self.board.ending and game.history)
        self.coach.changed()
        self._tick()

    def _tick(self) -> None:
        if not self._clock.seconds_left and self.game.status == Status.PLAYING:
            self._clock.run(False)
            self.board.ending, self.board.closed_because = (
                TIME_UP,
                "Time is up: restart, or take a new deal.",
            )
            self._undo.disabled = self._redo.disabled = self._action.disabled = True
            self.board.hand.drop()
            self.board.paint()
            self.say(TIME_UP[1], "tip", TIME_UP[0])
        self._write_status()

    def _write_status(self) -> None:
        state, left = self.game.state, self.coach.hints_left
        varied = " (variant)" if state.options and state.name in shelf.GAMES else ""
        parts = (
            f"<b>{html.escape(state.title)}</b>{varied}",
            count(len(self.game.history), "move"),
            str(self._clock),
        )
        self._status.value = " · ".join(filter(None, parts))
        self._hint.description = "Hint" if left is None else f"Hint ({left} left)"

    def _options(self) -> list[ipw.Widget]:
        board, coach = self.board, self.coach

        def switch(title: str, owner: object, name: str, then: Callable[[], object]) -> ipw.Widget:
            def flip(value: bool) -> None:
                setattr(owner, name, value)
                then()

            return self.field(ipw.Checkbox, title, flip, value=bool(getattr(owner, name)))

        def limit(
            title: str, now: Any, usual: set[int], unit: str, change: Callable[[Any], None]
        ) -> ipw.Widget:
            amounts = sorted((usual | {now}) - {None})
            choices = [("no limit", -1), *((count(n, unit), n) for n in amounts)]
            return self.field(
                ipw.Dropdown,
                title,
                lambda n: change(None if n < 0 else n),
                options=choices,
                value=-1 if now is None else now,
            )

        def set_minutes(minutes: float | None) -> None:
            self._clock.reset(minutes)
            board.closed_because = ""
            board.refresh()

        def set_hints(hints: int | None) -> None:
            coach.hint_limit = hints
            self._write_status()

        return [
            self.row(
                switch("Slide the cards", board, "animate", board.paint),
                switch("Four-colour pack", board, "four_colour", board.paint),
                switch("“Still winnable?” light (it peeks)", coach, "lit", coach.changed),
            ),
            self.row(
                limit("Time", self._clock.minutes, {5, 10, 20, 30}, "minute", set_minutes),
                limit("Hints", coach.hint_limit, {0, 3, 5, 10}, "hint", set_hints),
            ),
        ]

    def _present(self, line: Game, heading: str, words: str) -> None:
        """Put a replay in the board's place until the reader comes back."""
        self._put_away()
        self.replay = replay = Replay(line, four_colour=self.board.four_colour)
        replay.board.animate = self.board.animate
        note = Note()
        note.say(words, "tip", heading)
        back = replay.button("Back to my game", self.board.refresh, look="cards-gold")
        replay.controls.children += (back,)
        replay.children = (note, *replay.children)
        self.children = (self._playing, replay)
        show(self._playing, False)
        replay.board.take_focus(note.text)

    def _put_away(self) -> None:
        if self.replay:
            replay, self.replay, self.children = self.replay, None, (self._playing,)
            show(self._playing, True)
            discard(replay)
            self.board.take_focus()
