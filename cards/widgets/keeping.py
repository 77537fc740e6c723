"""Keeping the game on a board, and offering it to a reader who comes back."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import PurePath

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.state import Status
from cards.core.words import count
from cards.storage.folder import digest
from cards.storage.games import KeptGame, kept_games, read_kept, unfinished
from cards.storage.keeper import keeper_of
from cards.storage.records import how_it_compares
from cards.widgets.board import Board


def table_id(what: str) -> str:
    """A name for a table that is the same tomorrow: its notebook, and what it was asked for."""
    return digest(f"{PurePath(os.environ.get('JPY_SESSION_NAME', '')).name} {what}")


def summary(title: str, number: int | None, moves: int) -> str:
    deal = "" if number is None else f", deal {number}"
    return f"{title}{deal}, after {count(moves, 'move')}."


def about(game: Game) -> str:
    return summary(game.state.full_title, game.state.number, game.moves_made)


def load(kept: KeptGame, say: Callable[[str, str, str], object]) -> Game | None:
    try:
        return kept.load()
    except FileNotFoundError:
        say("That game has been deleted.", "refusal", "Not opened.")
    except (OSError, SaveError) as error:
        say(f"{error}.", "refusal", "Not opened.")
    return None


class Keeping:
    def __init__(self, board: Board, table: str) -> None:
        self._board, self.table = board, table
        self.keeper = keeper_of(board.game)
        self._warned = False

    def keep(self, seconds: float = 0, *, retraced: bool = False) -> None:
        board, keeper = self._board, self.keeper
        try:
            keeper.keep(self.table, seconds, retraced=retraced)
            if board.game.status == Status.WON and board.ending and keeper.path:
                words = how_it_compares(read_kept(keeper.path), kept_games(board.game.state.name))
                board.say(f"{board.ending[1]} {words}", "good", board.ending[0])
        except (OSError, SaveError) as error:
            if not self._warned:
                cause = f"{getattr(error, 'strerror', error)}: {getattr(error, 'filename', '')}"
                board.say(f"{cause}.", "tip", "Play on, but this game is not being kept.")
            self._warned = True

    def offer(self, kept: KeptGame | None, take_up: Callable[[Game], object]) -> None:
        if kept and not self._board.game.history:
            self._welcome(kept, take_up)

    def offer_further(self, take_up: Callable[[Game], object]) -> None:
        """A reader who opens the same link again may have played on from it."""
        game = self._board.game
        kept, line = unfinished(game.opening), tuple(map(str, game.history))
        if kept and kept.moves[: len(line)] == line != kept.moves:
            self._welcome(kept, take_up)

    def _welcome(self, kept: KeptGame, take_up: Callable[[Game], object]) -> None:
        board = self._board
        words = summary(kept.notes.title, kept.number, kept.moves_made)
        board.say(f"You left {words}", "good", "Welcome back.")
        board.offer("Carry on", lambda: (game := load(kept, board.say)) and take_up(game))
