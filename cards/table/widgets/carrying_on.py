"""Offering a kept game to a reader who comes back."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from cards.core.errors import SaveError
from cards.core.game import Game
from cards.core.words import count
from cards.more_games.titles import plain_title
from cards.table.storage.folder import digest
from cards.table.storage.games import Choice, KeptGame
from cards.table.widgets.board import Board


def table_id(what: str) -> str:
    """An id for a table that is stable across kernels: a hash of its notebook and `what`."""
    return digest(f"{PurePath(os.environ.get('JPY_SESSION_NAME', '')).name} {what}")


def about(game: Game) -> str:
    """A game's title, deal and number of moves, as a sentence."""
    deal = "" if game.state.number is None else f", deal {game.state.number}"
    return f"{plain_title(game.state.full_title)}{deal}, after {count(game.moves_made, 'move')}."


def offer_resume(board: Board, kept: KeptGame | None, resume: Callable[[KeptGame], object]) -> None:
    """Offer a Carry on button for `kept`, if there is one and it can be loaded."""
    with suppress(SaveError):  # its rules may have been edited since
        if kept:
            board.say(f"You left {about(kept.load())}", "good", "Welcome back.")
            board.offer("Carry on", lambda: resume(kept))


def try_open(board: Board, kept: KeptGame, choice: Choice | None = None) -> bool:
    """Open a kept game on a board, or say why not."""
    try:
        board.controller.open(kept, choice)
    except SaveError as error:
        board.say(f"{error}.", "refusal", "Not opened:")
        return False
    return True
