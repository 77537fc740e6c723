"""`cards.play`, and the table that it returns: a board with its controls and drawers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

import ipywidgets as ipw

from cards.core import registry
from cards.core.any_game import require_state
from cards.core.errors import check_choice, check_switch, quote
from cards.core.game import Game
from cards.core.state import State, Status
from cards.core.text.codes import looks_like
from cards.more_games.titles import plain_title
from cards.table.controller import Change, controller_of
from cards.table.storage.game_store import left_off, unfinished
from cards.table.storage.games import TIME_UP, Choice, KeptGame, Limits, begins_with, moves_of
from cards.table.storage.preferences import PREFERENCES
from cards.table.view.scene import Scene
from cards.table.widgets.adapters import css_classes
from cards.table.widgets.background import Ticker
from cards.table.widgets.board import Board
from cards.table.widgets.carrying_on import about, offer_resume, table_id, try_open
from cards.table.widgets.coach import Coach
from cards.table.widgets.controls import Controls
from cards.table.widgets.dealing import DealControls, random_winnable_deal
from cards.table.widgets.display import Mode
from cards.table.widgets.drawers import CopyDrawer, Options, SaveDrawer
from cards.table.widgets.game_list import GameList
from cards.table.widgets.panel import DRAWER_WIDTH, Drawer, MessageLine, Panel, show
from cards.table.widgets.replay import Replay


class Table(Panel):
    """A board with its controls. Clicks and code drive the same game.

    `play` describes the options. Two more are for widgets that contain a table: `name` identifies
    the table across kernels, in place of its opening, and `should_adopt_rules(opening)` is true if,
    after the reader opens that game, New deal should use its rules.

    Attributes:
        game: The `Game` in play. Stepping it repaints the board.
    """

    def __init__(
        self,
        game: Game,
        *,
        minutes: float | None = None,
        hints: int | None = None,
        light: bool = False,
        name: str = "",
        should_adopt_rules: Callable[[State], object] = lambda opening: False,
        **appearance: bool | None,
    ) -> None:
        for option, value in (appearance | {"light": light}).items():
            check_choice("an option of the table", option, OPTIONS)
            check_switch(option, value)
        limits = Limits(minutes, hints)
        super().__init__("cards-top cards-table")
        self.game, self.controller = game, controller_of(game)
        if limits != Limits():
            self.controller.set_limits(limits)
        self.id, self._should_adopt_rules = table_id(name or str(game.opening)), should_adopt_rules
        self.deal_template = game.opening  # New deal uses this state's rules
        self.replay: Replay | None = None
        self._games: GameList | None = None
        self._deadline_timer = Ticker(self.guarded(self._check_time))
        keys = {
            "u": ("undo", self.controller.undo),
            "r": ("redo", self.controller.redo),
            "h": ("hint", self.hint),
        }
        self.board = board = self.own(
            Board(
                self.controller,
                lambda: Mode(self.id),
                keys,
                self._on_change,
                on_sleep=self.stop,
                appearance=appearance,
            )
        )
        self.coach = Coach(board, self._show_replay, light)
        self.controls = Controls(board, self.coach, self.restart)
        self._dealer = DealControls(board, lambda: self.deal_template, self.deal_out)
        self.copy_drawer, self.save_drawer = (
            CopyDrawer(board, self.paste, self._dealer.deal_typed),
            SaveDrawer(board, self.paste),
        )
        self.options = Options(board, self.coach)
        self._my_games = Drawer(board, "My games", self._list_games, self._refresh_games)
        drawers = (self._my_games, self.copy_drawer, self.save_drawer, self.options)
        Drawer.make_exclusive(*drawers, board.guide)
        self._my_games.handle.add_class("cards-right")
        handles = (drawer.handle for drawer in drawers)
        below = self.row(*self._dealer.controls, *handles, css="cards-handles")
        parts = (self.controls.row, board, below, *(drawer.box for drawer in drawers))
        self._playing = self.own(ipw.VBox(parts, **css_classes("cards-playing")))
        self.own(self._playing.layout)
        self.children = (self._playing,)
        self._on_change(Change.DEALT)
        if not game.history:
            offer_resume(board, left_off(self.id, game.opening), self.resume)

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.board.say(text, tone, heading)

    def still(self) -> tuple[Scene, str]:
        return self.board.still()

    def stop(self) -> None:
        """Stop the searches and timers, and pause the clock unless another table shows the game."""
        self.coach.stop()
        self._dealer.stop()
        self._deadline_timer.stop()
        others = (board for board in Board.instances if board is not self.board)
        if all(board.is_asleep for board in others if board.controller is self.controller):
            self.controller.pause()

    def new_deal(self, number: int | None = None, difficulty: str = "any") -> None:
        """Start another deal under the same rules.

        Args:
            number: The deal number, or None for a random one.
            difficulty: Which deals to choose among: "any" or "winnable". Cisco, Crescent and Criss
                Cross under their usual rules also have "easy", "medium", "hard" and "today". For
                other games, "winnable" starts a search, and the deal comes when one is found.
        """
        self._dealer.deal(number, difficulty)

    def deal_out(self, opening: State) -> None:
        """Start a game from `opening`, and tell the reader where the last one is kept."""
        was_kept = self._is_kept()
        self.controller.deal(opening)
        self._say_if_kept(was_kept, "This is a new deal. Your last game is under My games.")
        offer_resume(self.board, unfinished(opening), self.resume)

    def resume(self, kept: KeptGame, choice: Choice | None = None) -> None:
        """Continue a kept game, or show why it cannot be opened."""
        if try_open(self.board, kept, choice):
            self._say_opened("Opened." if self.board.ending else "Carrying on.")
            self.board.take_focus()

    def paste(self, game: Game) -> None:
        """Open a game that came from a code or a file."""
        self.controller.paste(game)
        self._say_opened("Opened.")
        # A reader who opens the same link again may have played on from it.
        kept, moves = unfinished(game.opening), moves_of(game)
        if kept and begins_with(kept.moves, moves) and kept.moves != moves:
            offer_resume(self.board, kept, self.resume)

    def restart(self) -> None:
        """Begin another attempt from the opening. The earlier one stays under My games."""
        was_kept = self.game.history and self._is_kept()
        redo = "" if self.controller.result == TIME_UP else ", and Redo retraces it"
        self.controller.restart()
        self._say_if_kept(was_kept, f"Your game is kept under My games{redo}.")

    def hint(self) -> None:
        """Mark a good move and give its reason, as the Hint button does."""
        self.coach.hint()

    def _is_kept(self) -> bool:
        return self.controller.kept.attempt(self.controller.attempt.id) is not None

    def _say_if_kept(self, was_kept: object, words: str) -> None:
        if was_kept and not self.board.ending and not self.game.state.place_to_name():
            self.say(words)

    def _say_opened(self, heading: str) -> None:
        self.options.close_all()
        state, own, ending = self.game.state, self.deal_template.full_title, self.board.ending
        back = "" if own == state.full_title else f" New deal goes back to {plain_title(own)}."
        if not state.place_to_name():
            self.say(f"{about(self.game)}{f' {ending}' if ending else ''}{back}", "good", heading)

    def _on_change(self, change: Change) -> None:
        controller, opening = self.controller, self.game.opening
        if self._games:
            self._games.follow_soon()
        if change == Change.KEPT:
            return
        if change in (Change.DEALT, Change.OPENED):
            if change == Change.DEALT or self._should_adopt_rules(opening):
                self.deal_template = opening
            self._dealer.refresh()
            self._playing.layout.max_width = f"{self.board.usual_width}px"
            self.layout.max_width = f"{self.board.usual_width + DRAWER_WIDTH}px"
        if change != Change.NOTES_CHANGED:
            self._dealer.stop()
            self._close_replay()
            self.save_drawer.refresh()
            self.copy_drawer.refresh()
            self.coach.refresh()
            if controller.result != Status.PLAYING:
                self.board.offer("Next deal", self._dealer.deal_again)
        self.controls.refresh()
        self.options.refresh()
        self._check_time()

    def _check_time(self) -> None:
        controller, left = self.controller, self.controller.seconds_left
        self._deadline_timer.stop()
        if not controller.check_time() and controller.clock.is_running and left is not None:
            # Check each second: one long timer would be late after a laptop sleeps.
            self._deadline_timer.start(min(left, 1))

    def _list_games(self) -> list[ipw.Widget]:
        self._games = self.own(GameList(self.resume, self._shows_games))
        return [self._games]

    def _shows_games(self) -> bool:
        return self._my_games.is_open and not self.board.is_asleep

    def _refresh_games(self) -> None:
        if self._games:
            self._games.refresh()

    def _show_replay(self, line: Game, heading: str, words: str, retry_after: int | None) -> None:
        """Put a replay in the board's place until the reader comes back."""
        self._close_replay()
        self.replay = replay = self.own(Replay(line, **self.board.appearance))
        note = replay.make(MessageLine, "cards-preface")
        note.say(words, "good" if self.game.status == Status.WON else "tip", heading)
        buttons = {"Back to my game": self._return_to_game}
        if retry_after is not None:
            replay.go(retry_after)
            buttons["Try again from here"] = lambda: self.controller.restart(retry_after)
        replay.controls.children += tuple(
            replay.button(*w, css="cards-gold") for w in buttons.items()
        )
        replay.children = (note, *replay.children)
        self.children = (self._playing, replay)
        show(self._playing, False)
        replay.board.take_focus(note.text)

    def _return_to_game(self) -> None:
        self._close_replay()
        self.board.show_status()

    def _close_replay(self) -> None:
        if self.replay:
            replay, self.replay, self.children = self.replay, None, (self._playing,)
            show(self._playing, True)
            self.release(replay)
            self.board.take_focus()


NO_TABLE = "a table must know where the cards lie"
OPTIONS = (*PREFERENCES, "minutes", "hints", "light")


def play(
    game: str | registry.Dealable | State | Game | None = None,
    deal: int | None = None,
    **options: Any,
) -> Table:
    """Show a table on which to play a game, by mouse, touch or keyboard.

    The game is kept from the first move made on the table, and `cards.my_games()` lists it.

    Args:
        game: A game's name, a `Recipe` or a class with `deal`, to be dealt; or a state, a `Game`
            or a game's code, to be continued. The default is Cisco.
        deal: The deal number. Without one the deal is random, and for Cisco, Crescent and Criss
            Cross under their usual rules it is one that can be won.
        **options: Any of the game's own options, such as `rotations=4`, and any of the table's:
            `animate`: whether cards slide. The default is the reader's preference, at first True.
            `four_colour`: blue clubs and orange diamonds. Likewise, at first False.
            `large_indices`: larger ranks and suits, on plain cards. Likewise, at first False.
            `left_handed`: the stock and foundations change sides. Likewise, at first False.
            `one_tap`: one tap plays a card's obvious move. Likewise.
            `send_safe`: after each move, safe cards go to the foundations. Likewise.
            `minutes`: a time limit, counted from the first move.
            `hints`: the number of positions in a game that may have a hint.
            `light`: whether to show the "still winnable?" light, which sees the hidden cards.

    Returns:
        The table. Its `game` is the `Game` in play, and stepping that repaints the board.

    Raises:
        ValueError: The game or an option is unknown or invalid, or a game that is already dealt
            was given a deal number or game options.
        ParseError: A code cannot be read.

    Example:
        >>> table = cards.play("crescent", 7, rotations=4, hints=3)
        >>> step = table.game.step("rotate")
        >>> table.game.state.rotations
        3
    """
    table = {name: options.pop(name) for name in OPTIONS if name in options}
    if isinstance(game, str) and looks_like("g", game):
        game = Game.from_code(game)
    if isinstance(game, Game) or (hasattr(game, "legal_moves") and not isinstance(game, type)):
        if deal is not None or options:
            extra = next(iter(options), "deal")
            raise ValueError(f"{quote(extra)} cannot be used with a game that is already dealt")
    else:
        game = registry.deal(game or registry.first_game(), 0 if deal is None else deal, **options)
        require_state(game, NO_TABLE)
        if deal is None:
            game, table["name"] = random_winnable_deal(game), game.full_title
    played = game if isinstance(game, Game) else Game(cast(State, game))
    require_state(played.state, NO_TABLE)
    return Table(played, **table)
