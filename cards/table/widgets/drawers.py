"""A table's drawers: Options, Save / Open and Copy / Paste."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import ipywidgets as ipw

from cards.core import registry
from cards.core.errors import ParseError, SaveError, quote
from cards.core.game import Game
from cards.core.text.codes import looks_like
from cards.core.text.saves import read_file
from cards.core.words import count
from cards.environment import PAGE
from cards.table.storage.folder import newest_first
from cards.table.storage.preferences import PREFERENCES, prefer
from cards.table.widgets.board import Board
from cards.table.widgets.carrying_on import about
from cards.table.widgets.coach import Coach
from cards.table.widgets.dealing import is_deal_number
from cards.table.widgets.panel import HIDDEN, Drawer, Message, show

LIMITS = {"minutes": ("Time", "minute", {5, 10, 20, 30}), "hints": ("Hints", "hint", {0, 3, 5, 10})}
NO_LIMIT = -1
NEXT_GAME = Message(
    "This one keeps the limits that it began with. Restart, or take a new deal.",
    "tip",
    "That is for the next game.",
)


class Options(Drawer):
    """The Options drawer: appearance, the light and the limits."""

    def __init__(self, board: Board, coach: Coach) -> None:
        super().__init__(board, "Options", self._contents, self.refresh)
        self._board, self._coach = board, coach

    def refresh(self) -> None:
        """Show the options as they are. Another table, or a menu, may have changed some."""
        board = self._board
        if not self.is_open:
            return
        for name, box in self._looks.items():
            board.set(box, value=board.appearance[name])
        board.set(self._light, value=self._coach.is_lit)
        for name, (_, unit, usual) in LIMITS.items():
            now = getattr(board.controller.next_limits, name)
            amounts = sorted(usual if now is None else usual | {now})
            options = (("no limit", NO_LIMIT), *((count(n, unit), n) for n in amounts))
            board.set(self._limits[name], options=options, value=NO_LIMIT if now is None else now)

    def _contents(self) -> list[ipw.Widget]:
        field, row = self._board.field, self._board.row
        self._looks = {
            name: field(ipw.Checkbox, preference.label, partial(_prefer, name))
            for name, preference in PREFERENCES.items()
        }
        self._light = field(ipw.Checkbox, "“Still winnable?” light (it peeks)", self._coach.light)
        self._limits = {
            n: field(ipw.Dropdown, LIMITS[n][0], partial(self._limit, n)) for n in LIMITS
        }
        return [row(*self._looks.values(), self._light), row(*self._limits.values())]

    def _limit(self, name: str, amount: int) -> None:
        controller = self._board.controller
        limits = replace(controller.next_limits, **{name: None if amount == NO_LIMIT else amount})
        if not controller.set_limits(limits):
            self._board.say(*NEXT_GAME)


def _prefer(name: str, value: bool) -> None:
    prefer(name, value)
    for board in Board.instances:
        board.restyle(**{name: value})


WHERE = (
    "These files stay in this browser. To take a game elsewhere, use Copy / Paste."
    if PAGE
    else "A plain name means a file beside this notebook."
)


class SaveDrawer(Drawer):
    """The Save / Open drawer: games as files that the reader names."""

    def __init__(self, board: Board, open_game: Callable[[Game], object]) -> None:
        super().__init__(board, "Save / Open", self._contents, self._list_files)
        self._game, self._open_game = board.game, open_game
        self._named_for: object = None
        self._replacing: Path | None = None  # the file that the reader is being asked about

    def refresh(self) -> None:
        """After a change to the game, withdraw Replace it, and suggest a name for a new deal."""
        if self.box.children:
            self._offer_replace(None)
            if self._named_for is not self._game.opening:
                self._suggest_name()

    def save(self, name: str, *, replace: bool = False) -> None:
        try:
            path = _path(name)
            if _is_saved_game(path) and not replace:
                self._offer_replace(path)
                words = "Press “Replace it”, or choose another name."
                self._panel.say(words, "tip", f"{path} is there already.")
                return
            self._game.save(path)
        except FileExistsError:  # its message mentions replace=True, which is of no use here
            words = f"{path} is not a saved game, so it stays. Choose another name."
            self._panel.say(words, "refusal", "Not saved.")
        except (OSError, ValueError) as error:
            self._panel.say(_cause(error), "refusal", "Not saved.")
        else:
            self._panel.say(f"{about(self._game)} It is in {path}.", "good", "Saved.")
            self._list_files()
        self._offer_replace(None)

    def open(self, name: str) -> None:
        try:
            game = Game.load(_path(name))
        except (OSError, ValueError) as error:
            self._panel.say(_cause(error), "refusal", "Not opened.")
        else:
            self._open_game(game)

    def _contents(self) -> list[ipw.Widget]:
        panel = self._panel
        saving = panel.form("Save as", "Save", self.save)
        opening = panel.form("File to open", "Open", self.open)
        self._name, chosen = saving.children[0], opening.children[0]
        self._name.observe(panel.guarded(lambda _: self._offer_replace(None)), "value")
        self._replace = panel.button(
            "Replace it", self._confirm_replace, css=f"cards-gold {HIDDEN}"
        )
        self._files = panel.field(
            ipw.Select, "Saved here", lambda name: setattr(chosen, "value", name or ""), rows=5
        )
        self._suggest_name()
        return [saving, panel.row(self._replace), self._files, opening, panel.html("", WHERE)]

    def _suggest_name(self) -> None:
        self._named_for = state = self._game.opening
        stem = re.sub(r"\W+", "-", f"{state.name} {'' if state.number is None else state.number}")
        self._name.value = f"{stem.strip('-') or 'game'}.json"

    def _list_files(self) -> None:
        if self.is_open:
            found = filter(_is_saved_game, newest_first(Path().glob("*.json")))
            self._files.options = [path.name for path in found]
            self._files.value = None
            show(self._files, self._files.options)

    def _offer_replace(self, path: Path | None) -> None:
        self._replacing = path
        if self.box.children:
            show(self._replace, path)

    def _confirm_replace(self) -> None:
        if self._replacing:
            self.save(str(self._replacing), replace=True)


def _path(name: str) -> Path:
    """The file that is named, if there is one; otherwise the same with .json."""
    if not name.strip():
        raise ValueError("Type a file name first")
    path = Path(os.path.expanduser(name.strip()))
    return path if path.exists() or path.suffix.lower() == ".json" else Path(f"{path}.json")


def _is_saved_game(path: Path) -> bool:
    with suppress(OSError, SaveError):
        return path.is_file() and bool(read_file(path))
    return False


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        path = Path(error.filename)
        return f"There is no {f'file {path}' if path.parent.is_dir() else f'folder {path.parent}'}."
    return f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else f"{error}."


class CopyDrawer(Drawer):
    """The Copy / Paste drawer: a game as a one-line code."""

    def __init__(
        self, board: Board, open_game: Callable[[Game], object], deal: Callable[[str], object]
    ) -> None:
        super().__init__(board, "Copy / Paste", self._contents, self.refresh)
        self._deal = deal
        self._board, self._game, self._open_game = board, board.game, open_game

    def refresh(self) -> None:
        if self.is_open:
            try:
                code = self._game.code
                self._code.value = f"{PAGE.address}#{code}" if PAGE and not self._is_own else code
            except ValueError as error:
                self._code.value = ""
                self._panel.say(f"{error}.", "refusal", "No code:")

    def paste(self) -> None:
        if self.open(self._pasted.value):
            self._pasted.value = ""

    def open(self, text: str) -> bool:
        """Open a code, a link, a deal number, a typed position or a saved game, or say why not."""
        if is_deal_number(text):
            self._deal(text)
            return True
        if ":" not in text and not looks_like("g", text):
            words = f"{quote(text.strip())} is no code, deal number, position or saved game."
            self._panel.say(words, "refusal", "Not opened:")
            return False
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                game = Game.from_text(text)
        except ParseError as error:
            self._panel.say(f"{error}.", "refusal", "Not opened:")
            return False
        self._open_game(game)
        if said := [str(warning.message) for warning in caught if warning.category is UserWarning]:
            self._panel.say(said[0], "tip", "Opened.")
        return True

    @property
    def _is_own(self) -> bool:
        return registry.is_own_game(self._game.opening.name)

    def _copy(self, _: str) -> None:
        self.refresh()  # the reader may have typed in the box
        then = (
            "The link opens this game." if PAGE else "Anyone can paste it here, or into cards.play."
        )
        if self._is_own:
            then = "Send your class with it: the code opens only where that has been defined."
        if self._code.value:
            self._board.copy(self._code.value, then)

    def _contents(self) -> list[ipw.Widget]:
        panel = self._panel
        copying = panel.form("This game", "Copy", self._copy, "cards-copy")
        self._code = copying.children[0]
        self._pasted = panel.make(
            ipw.Textarea, "cards-typed", description="A code, a typed position or a saved game",
            rows=4, continuous_update=False,
        )  # fmt: skip
        paste = panel.button("Paste", self.paste, "Open what is in the box", "cards-paste")
        return [copying, self._pasted, panel.row(paste)]
