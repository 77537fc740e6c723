"""The click-to-play table: a board with its controls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import ipywidgets as ipw

from cards.core.game import Game
from cards.core.state import State, Status, check_choice, check_switch
from cards.storage.games import TIME_UP, left_off, unfinished
from cards.storage.keeper import keeper_of
from cards.view.scene import Scene
from cards.widgets.board import Board
from cards.widgets.clock import Clock
from cards.widgets.coach import Coach
from cards.widgets.keeping import Keeping, about, table_id
from cards.widgets.opening import play
from cards.widgets.options import Options
from cards.widgets.panel import DRAWER_ROOM, Drawer, Note, Panel, show
from cards.widgets.saving import Saving
from cards.widgets.sending import Sending

if TYPE_CHECKING:
    from cards.widgets.controls import Controls
    from cards.widgets.game_list import GameList
    from cards.widgets.replay import Replay

__all__ = ["Table", "play"]

OUT_OF_TIME = ("Time is up.", "The game is lost.")


class Table(Panel):
    """Clicks and code drive one game: stepping `table.game` repaints the board.

    A reader is waiting for the cards, so the controls are made once those are on the page, and
    what the first picture does not need is imported when it is used.
    """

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
        self.drawers = (self._my_games, self.sending, self.saving, self.options)
        for drawer in (neighbours := (*self.drawers, board.guide)):
            drawer.neighbours = neighbours
        self.controls: Controls | None = None
        # The browser draws a box's children anew from the first that changes, so this one waits.
        self._above = board.row(look="cards-above")
        widths = self.own(ipw.Layout(max_width=f"{board.usual_width}px"))
        self._playing = self.own(ipw.VBox([self._above, board], layout=widths))
        self.children = (self._playing,)
        board.shortcuts = {
            "u": ("undo", self.undo),
            "r": ("redo", self.redo),
            "h": ("hint", self.hint),
        }
        board.after_change, board.after_play, board.on_sleep = self._changed, self._keep, self.stop
        board.before_play = self._tick  # a busy kernel may have missed the clock running out
        self._new_game()
        self._changed()
        self.keeping.offer(left_off(self.keeping.table, game.opening), self.take_up)
        board.once_shown(self._add_controls)

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.board.still()

    def stop(self) -> None:
        self.coach.stop()
        self.clock.run(False)

    def new_deal(self, number: int | None = None, difficulty: str = "any") -> None:
        """That deal; or one at random, from "any", "easy", "medium" or "hard"; or "today"."""
        from cards.widgets.new_deals import another

        self.deal_out(another(self.home, number, difficulty))

    def deal_out(self, opening: State) -> None:
        """Start another game, and say what has become of the last."""
        was_kept = self._keeper.path
        self.game.begin(opening)
        if was_kept and not self.board.ending and not opening.unnamed():
            self.say(f"Your last game is under My games. {self.board.view.prompt()}")
        self.keeping.offer(unfinished(opening), self.take_up)

    def take_up(self, game: Game, heading: str = "Carrying on.") -> None:
        """Go on with a kept or saved game."""
        for drawer in (*self.drawers, self.board.guide):
            drawer.shut()
        self._taking_up = True
        self.game.begin(game)
        self._taking_up = False
        own = self.home.full_title
        back = "" if own == game.state.full_title else f" New deal goes back to {own}."
        if not game.state.unnamed():
            ending = f" {' '.join(self.board.ending)}" if self.board.ending else ""
            self.say(f"{about(game)}{ending}{back}", "good", heading)

    def undo(self) -> None:
        self._travel(self.game.undo)

    def redo(self) -> None:
        self._travel(self.game.redo)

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

    def _add_controls(self) -> None:
        from cards.widgets.controls import Controls

        self.controls = controls = Controls(self)
        boxes = (drawer.box for drawer in self.drawers)
        self._above.children = controls.above
        self._playing.children += (self.row(*controls.below), *boxes)

    def _keep(self, retraced: bool = False) -> None:
        self.keeping.keep(self.clock.spent, retraced=retraced)
        self._refresh_games()

    def _travel(self, go: Callable[[], bool]) -> None:
        if not self.board.closed_because and go():
            self.clock.catch_up(self._keeper.notes.seconds)  # Restart and Redo wins back no time
            self._keep(retraced=True)
            self._tick()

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
        self._playing.layout.max_width = f"{self.board.usual_width}px"
        self.layout.max_width = f"{self.board.usual_width + DRAWER_ROOM}px"

    def _changed(self) -> None:
        game = self.game
        if game.opening is not self._opening:
            self._new_game()
        self._put_away()
        if game.history:
            self.clock.run(game.status == Status.PLAYING and not self.board.is_asleep)
            self.board.offer()
        if self.controls:
            self.controls.follow()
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
            if self.controls:
                self.controls.follow()
            board.hand.drop()
            board.paint()
            self.say(OUT_OF_TIME[1], "tip", OUT_OF_TIME[0])
        self._write_status()

    def _write_status(self) -> None:
        if self.controls:
            self.controls.write_status()

    def _list_games(self) -> list[ipw.Widget]:
        from cards.widgets.game_list import GameList  # its pictures are slow to load

        self._games = self.own(GameList(self.take_up))
        return [self._games]

    def _refresh_games(self) -> None:
        if self._games and self._my_games.is_open:
            self._games.refresh()

    def _present(self, line: Game, heading: str, words: str, slip: int | None = None) -> None:
        """Put a replay in the board's place until the reader comes back."""
        from cards.widgets.replay import Replay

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
