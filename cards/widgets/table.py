"""The click-to-play table: a board with its controls."""

from __future__ import annotations

import html
import random
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import ipywidgets as ipw

from cards.core import registry
from cards.core.code import looks_like
from cards.core.errors import quote
from cards.core.game import Game
from cards.core.move import Action
from cards.core.plain import require_state
from cards.core.state import State, Status, check_choice, check_switch
from cards.core.words import count
from cards.search.catalogue import DIFFICULTIES, deal_of_the_day, winnable_deals
from cards.search.stuck import finishing_moves
from cards.storage.games import TIME_UP, left_off, unfinished
from cards.storage.keeper import keeper_of
from cards.view.scene import Scene
from cards.widgets.board import Board
from cards.widgets.clock import Clock
from cards.widgets.coach import Coach
from cards.widgets.keeping import Keeping, about, table_id
from cards.widgets.options import Options
from cards.widgets.panel import DRAWER_ROOM, Drawer, Note, Panel, show
from cards.widgets.replay import Replay
from cards.widgets.saving import Saving
from cards.widgets.sending import Sending

if TYPE_CHECKING:
    from cards.widgets.game_list import GameList

OUT_OF_TIME = ("Time is up.", "The game is lost.")
NO_TABLE = "a table must know where the cards lie"
OPTIONS = ("animate", "four_colour", "minutes", "hints", "light")


def play(
    game: str | registry.Kind | State | Game | None = None, deal: int | None = None, **options: Any
) -> Table:
    """A table for a game's name, its code, a Recipe, a state or a Game.

    With no `deal`, one of the three main games opens on a deal that can be won. The table's
    options are animate, four_colour, minutes (a time limit), hints (a limit) and light (the
    "still winnable?" light). Any others are the game's.
    """
    table = {name: options.pop(name) for name in OPTIONS if name in options}
    if isinstance(game, str) and looks_like("g", game):
        game = Game.from_code(game)
    if isinstance(game, Game) or (hasattr(game, "legal_moves") and not isinstance(game, type)):
        if deal is not None or options:
            extra = next(iter(options), "deal")
            raise ValueError(
                f"{quote(extra)} is no option of the table, and this game is dealt already"
            )
    else:
        game = registry.deal(game or registry.first_game(), 0 if deal is None else deal, **options)
        require_state(game, NO_TABLE)
        if deal is None:
            game, table["name"] = game.new_deal(_pick(game, None)), game.full_title
    played = game if isinstance(game, Game) else Game(cast(State, game))
    require_state(played.state, NO_TABLE)
    return Table(played, **table)


def _winnable(state: State, difficulty: str | None = None) -> list[int]:
    """The catalogue knows each game only under its usual rules."""
    return [] if state.options else winnable_deals(state.name, difficulty)


def _levels(state: State) -> tuple[str, ...]:
    return (*DIFFICULTIES, "today") if _winnable(state) else ()


def _pick(state: State, difficulty: str | None) -> int:
    numbers = [] if difficulty == "any" else _winnable(state, difficulty)
    return random.choice([n for n in numbers if n != state.number] or range(1, 100_000))


class Table(Panel):
    """Clicks and code drive one game: stepping `table.game` repaints the board."""

    def __init__(
        self,
        game: Game,
        *,
        animate: bool | None = None,
        four_colour: bool | None = None,
        minutes: float | None = None,
        hints: int | None = None,
        light: bool = False,
        name: str = "",  # by which it is known tomorrow, if not by its opening
    ) -> None:
        for option, value in {
            "animate": animate,
            "four_colour": four_colour,
            "light": light,
        }.items():
            check_switch(option, value)
        if hints is not None:
            check_choice("hints", hints, range(1000))
        self.clock = Clock(self.guarded(self._tick))
        self.clock.reset(minutes)
        super().__init__("cards-top cards-table")
        self.game, self._keeper = game, keeper_of(game)
        self.board = board = self.own(Board(game, animate=animate, four_colour=four_colour))
        self.coach = Coach(board, self._present)
        self.coach.hint_limit, self.coach.lit = hints, light
        self.keeping = Keeping(board, table_id(name or str(game.opening)))
        self.replay: Replay | None = None
        self.home = self._opening = game.opening  # New deal keeps to the rules of `home`
        self.after_new_game: Callable[[], object] = lambda: None
        self._taking_up = False
        self._games: GameList | None = None

        self.saving, self.sending, self.options = Saving(self), Sending(self), Options(self)
        self._my_games = Drawer(self, "My games", self._list_games, self._refresh_games)
        self._drawers = (self._my_games, self.sending, self.saving, self.options, board.guide)
        for drawer in self._drawers:
            drawer.neighbours = self._drawers
        boxes = (drawer.box for drawer in self._drawers[:-1])
        rows = (self._top_row(), board, self._bottom_row(), *boxes)
        self._playing = self.own(ipw.VBox(rows))
        self.own(self._playing.layout)
        self.children = (self._playing,)
        board.shortcuts = {
            "u": ("undo", self._undo.click),
            "r": ("redo", self._redo.click),
            "h": ("hint", self.hint),
        }
        board.after_change, board.after_play, board.on_sleep = self._changed, self._keep, self.stop
        board.before_play = self._tick  # a busy kernel may have missed the clock running out
        self._new_game()
        self._changed()
        self.keeping.offer(left_off(self.keeping.table, game.opening), self.take_up)

    def _top_row(self) -> ipw.HBox:
        game, board, gold = self.game, self.board, "cards-gold"
        undo = "Take back a move (U). It is no rule of the game"
        self._undo = self.button("Undo", lambda: self._travel(game.undo), undo, "cards-repeat")
        redo = "Make it again (R)"
        self._redo = self.button("Redo", lambda: self._travel(game.redo), redo, "cards-repeat")
        self._action = self.button(board.view.action_title, board.act, "Key: D", "cards-main")
        self._hint = self.button("Hint", self.hint, "A move and its reason, with no peeking (H)")
        self._finish = self.button("Finish", board.finish, "Play the rest to the foundations", gold)
        self._review = self.button("Review", self.coach.review, "Where could it last be won?", gold)
        self._win = self.button("Show me a win", self.coach.show_win, "It peeks")
        self._status = self.words("cards-right")
        return self.row(
            self._undo, self._redo,
            self.button("Restart", self.restart, "Back to the opening layout"),
            self._action, self._hint, self._win, self._finish, self._review,
            self._status, self.coach.lamp,
        )  # fmt: skip

    def _bottom_row(self) -> ipw.HBox:
        self._my_games.handle.add_class("cards-right")
        number = self.form("Deal no.", "Go", self._typed_number, "cards-short")
        self._number, self._kind = number.children[0], self.field(ipw.Dropdown, "Kind", str)
        return self.row(
            self.button("New deal", lambda: self.new_deal(difficulty=self._kind.value)),
            self._kind, number,
            self._my_games.handle, self.sending.handle, self.saving.handle, self.options.handle,
        )  # fmt: skip

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.board.still()

    def stop(self) -> None:
        self.coach.stop()
        self.clock.run(False)

    def new_deal(self, number: int | None = None, difficulty: str = "any") -> None:
        """That deal; or one at random, from "any", "easy", "medium" or "hard"; or "today"."""
        home = self.home
        check_choice("difficulty", difficulty, ("any", *_levels(home)))
        number = deal_of_the_day(home.name).number if difficulty == "today" else number
        self.deal_out(home.new_deal(_pick(home, difficulty) if number is None else number))

    def deal_out(self, opening: State) -> None:
        """Start another game, and say what has become of the last."""
        was_kept = self._keeper.path
        self.game.begin(opening)
        if was_kept and not self.board.ending and not opening.unnamed():
            self.say(f"Your last game is under My games. {self.board.view.prompt()}")
        self.keeping.offer(unfinished(opening), self.take_up)

    def take_up(self, game: Game, heading: str = "Carrying on.") -> None:
        """Go on with a kept or saved game."""
        for drawer in self._drawers:
            drawer.shut()
        self._taking_up = True
        self.game.begin(game)
        self._taking_up = False
        own = self.home.full_title
        back = "" if own == game.state.full_title else f" New deal goes back to {own}."
        if not game.state.unnamed():
            ending = f" {' '.join(self.board.ending)}" if self.board.ending else ""
            self.say(f"{about(game)}{ending}{back}", "good", heading)

    def restart(self) -> None:
        self._reset_clock()
        self.game.restart()

    def hint(self) -> None:
        self.coach.hint()
        self._write_status()

    def set_light(self, lit: bool) -> None:
        self.coach.lit = lit
        self.coach.changed()

    def set_hints(self, hints: int | None) -> None:
        self.coach.hint_limit = hints
        self._write_status()

    def set_minutes(self, minutes: float | None) -> None:
        self.clock.reset(minutes)
        self.board.closed_because = ""
        self.board.refresh()

    def _keep(self, retraced: bool = False) -> None:
        self.keeping.keep(self.clock.spent, retraced=retraced)
        self._refresh_games()

    def _travel(self, go: Callable[[], bool]) -> None:
        if not self.board.closed_because and go():
            self.clock.catch_up(self._keeper.notes.seconds)  # Restart and Redo wins back no time
            self._keep(retraced=True)
            self._tick()

    def _typed_number(self, text: str) -> None:
        text = text.strip()
        if not re.fullmatch(r"[0-9]{1,100}", text):
            self.say(f"A deal number is a whole number from 0 up, not {quote(text)}.", "refusal")
        elif (opening := self.home.new_deal(int(text))) != self.game.opening:
            self.deal_out(opening)

    def _reset_clock(self) -> None:
        self.clock.reset(self.clock.minutes)
        self.board.closed_because = ""

    def _new_game(self) -> None:
        state = self._opening = self.game.opening
        self.home = self.home if self._taking_up else state
        self.after_new_game()
        self._reset_clock()
        self.clock.catch_up(self._keeper.notes.seconds)
        self.coach.hinted.clear()
        self.board.offer()
        self._number.value = "" if state.number is None else str(state.number)
        kinds = [
            ("deal of the day" if level == "today" else f"winnable, {level}", level)
            for level in _levels(self.home)
        ]
        if len(self._kind.options) != len(kinds) + 1:
            self._kind.options = [("any deal", "any"), *kinds]
            self._kind.value = "any"
        show(self._kind, kinds)
        self._playing.layout.max_width = f"{self.board.usual_width}px"
        self.layout.max_width = f"{self.board.usual_width + DRAWER_ROOM}px"

    def _changed(self) -> None:
        game, view = self.game, self.board.view
        if game.opening is not self._opening:
            self._new_game()
        self._put_away()
        if game.history:
            self.clock.run(game.status == Status.PLAYING and not self.board.is_asleep)
            self.board.offer()
        self._undo.disabled, self._redo.disabled = not game.history, not game.can_redo
        self._action.description = view.action_title
        self._action.disabled = Action(view.action) not in view.legal
        show(self._action, view.action_title)
        finish = finishing_moves(game.state)
        show(self._finish, finish)
        show(self._win, not finish and game.status == Status.PLAYING)
        show(self._review, self.board.ending and game.history)
        self.saving.follow()
        self.sending.follow()
        self.coach.changed()
        self._tick()

    def _tick(self) -> None:
        board = self.board
        if not self.clock.seconds_left and self.game.status == Status.PLAYING:
            self.clock.run(False)
            self._keeper.note(result=TIME_UP, seconds=self.clock.spent)
            board.ending = OUT_OF_TIME
            board.closed_because = "Time is up: restart, or take a new deal."
            self._undo.disabled = self._redo.disabled = self._action.disabled = True
            show(self._finish, False)
            show(self._review, True)
            board.hand.drop()
            board.paint()
            self.say(OUT_OF_TIME[1], "tip", OUT_OF_TIME[0])
        self._write_status()

    def _write_status(self) -> None:
        state, left = self.game.state, self.coach.hints_left
        varied = " (variant)" if state.options and state.name in registry.GAMES else ""
        parts = (
            f"<b>{html.escape(state.title)}</b>{varied}",
            count(self.game.moves_made, "move"),
            str(self.clock),
        )
        self._status.value = " · ".join(filter(None, parts))
        self._hint.description = "Hint" if left is None else f"Hint ({left} left)"

    def _list_games(self) -> list[ipw.Widget]:
        from cards.widgets.game_list import GameList  # its pictures are slow to load

        self._games = self.own(GameList(self.take_up))
        return [self._games]

    def _refresh_games(self) -> None:
        if self._games and self._my_games.is_open:
            self._games.refresh()

    def _present(self, line: Game, heading: str, words: str, slip: int | None = None) -> None:
        """Put a replay in the board's place until the reader comes back."""
        self._put_away()
        self.replay = replay = self.own(Replay(line, four_colour=self.board.four_colour))
        replay.board.animate = self.board.animate
        note = replay.make(Note, "cards-preface")
        note.say(words, "tip", heading)
        back = replay.button("Back to my game", self.board.refresh, look="cards-gold")
        replay.controls.children += (back,)
        if slip is not None:
            again = replay.button(
                "Try again from here", lambda: self._retry(slip), look="cards-gold"
            )
            replay.controls.children += (again,)
        replay.children = (note, *replay.children)
        self.children = (self._playing, replay)
        show(self._playing, False)
        replay.board.take_focus(note.text)

    def _retry(self, moves: int) -> None:
        self._reset_clock()
        self.game.begin(self.game.until(moves))

    def _put_away(self) -> None:
        if self.replay:
            replay, self.replay, self.children = self.replay, None, (self._playing,)
            show(self._playing, True)
            self.release(replay)
            self.board.take_focus()
