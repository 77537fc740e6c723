"""Two tables and one folder, put through anything that a reader might do.

The model: each table has a notebook of its attempt. A move is written in it, and then the notebook
is copied into the folder, which only ever gains.
"""

import os
import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import cards
from cards.table.controller import Controller
from cards.table.storage.game_store import delete, kept_games
from cards.table.storage.games import Limits, moves_of
from cards.table.storage.records import records
from tests.support import wander

# Two pairs: a few moves win, and a few others lose.
OPENING = cards.parse("game: criss-cross\nphase: 2\nstock:\n1: 9S 5C\n2: 9H 5D\n3:\n4:\n5:")
SEATS, ANY = st.sampled_from([0, 1]), st.integers(0, 99)


def starts(*lines):
    """Every position on the way along these lines."""
    return {(), *(line[: size + 1] for line in lines for size in range(len(line)))}


@dataclass
class Notebook:
    seen: set = field(default_factory=starts)
    mine: set = field(default_factory=starts)  # reached by the reader's moves alone
    wins: set = field(default_factory=set)  # their lengths

    def __or__(self, other):
        return Notebook(self.seen | other.seen, self.mine | other.mine, self.wins | other.wins)


class Reader(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.path, self.now = Path(tempfile.mkdtemp()), 0
        self.patches = [
            mock.patch.dict(os.environ, CARDS_DATA_DIR=str(self.path)),
            mock.patch("cards.table.controller.monotonic", lambda: self.now),
        ]
        for patch in self.patches:
            patch.start()
        self.tables = [Controller(cards.Game(OPENING)) for _ in "ab"]
        self.notebooks, self.folder = [{}, {}], {}  # each by the attempt's id
        self.deleted = []

    def teardown(self):
        for patch in self.patches:
            patch.stop()
        shutil.rmtree(self.path)

    def notebook(self, at):
        return self.notebooks[at].setdefault(self.tables[at].attempt.id, Notebook())

    def file(self, notebooks):
        for attempt, notebook in notebooks.items():
            self.folder[attempt] = self.folder.get(attempt, Notebook()) | notebook

    @rule(at=SEATS, picks=st.lists(ANY, min_size=1, max_size=4))
    def play(self, at, picks):
        table, game, notebook = self.tables[at], self.tables[at].game, self.notebook(at)
        for pick in picks:
            if table.result == "out of time" or not (legal := game.state.legal_moves()):
                return
            table.play([legal[pick % len(legal)]], f"table{at}")
            notebook.seen |= starts(line := moves_of(game))
            if line[:-1] in notebook.mine:
                notebook.mine.add(line)
            if line in notebook.mine and game.status == "won":
                notebook.wins.add(len(line))
            self.file({table.attempt.id: notebook})
            assert table.kept.moves == line

    @rule(at=SEATS, steps=st.lists(st.sampled_from(["undo", "redo"]), min_size=1, max_size=3))
    def travel(self, at, steps):
        table = self.tables[at]
        for step in steps:
            before = moves_of(table.game)
            getattr(table, step)()
            line = moves_of(table.game)
            if (
                line != before
                and table.attempt.id in self.folder
                and line in self.notebook(at).seen
            ):
                assert table.kept.moves == line, "Carry on would not open here"

    @rule(at=SEATS, after=st.integers(0, 2))
    def restart(self, at, after):
        table, mine = self.tables[at], self.notebook(at).mine
        table.restart(min(after, len(table.game.history)))
        assert table.attempt.id not in self.folder and table.result != "out of time"
        if moves_of(table.game) in mine:
            self.notebook(at).mine = starts(moves_of(table.game))

    @rule(at=SEATS)
    def hint(self, at):
        self.tables[at].take_hint()

    @rule(at=SEATS, minutes=st.sampled_from([1, None]))
    def limit(self, at, minutes):
        self.tables[at].set_limits(Limits(minutes))

    @rule()
    def wait(self):
        self.now += 61
        for table in self.tables:
            table.check_time()

    @rule(at=SEATS, pick=ANY)
    def move_from_code(self, at, pick):
        if legal := (game := self.tables[at].game).state.legal_moves():
            game.step(legal[pick % len(legal)])

    @rule(at=SEATS)
    def deal(self, at):
        self.tables[at].deal(OPENING)

    @rule(at=SEATS, size=st.integers(0, 4), seed=ANY, is_from_next_door=st.booleans())
    def paste(self, at, size, seed, is_from_next_door):
        sent = self.tables[1 - at].game if is_from_next_door else wander(OPENING, size, seed)
        self.tables[at].paste(cards.Game.from_code(sent.code))
        self.notebooks[at] = deepcopy(self.folder)

    @precondition(lambda self: self.folder)
    @rule(at=SEATS, pick=ANY, is_tomorrow=st.booleans())
    def open(self, at, pick, is_tomorrow):
        if is_tomorrow:
            self.tables[at] = Controller(cards.Game(OPENING))
        table, limits = self.tables[at], self.tables[at].next_limits
        choices = [(one, line) for one in self.folder for line in sorted(self.folder[one].seen)]
        table.open(kept_games()[0], choice := choices[pick % len(choices)])
        assert (table.attempt.id, moves_of(table.game), table.next_limits) == (*choice, limits)
        self.notebooks[at] = deepcopy(self.folder)

    @precondition(lambda self: self.folder)
    @rule()
    def delete(self):
        self.deleted.append((delete(kept_games()[0]), self.folder))
        self.folder = {}

    @precondition(lambda self: self.deleted)
    @rule()
    def put_back(self):
        put_back, notebooks = self.deleted.pop()
        put_back()
        self.file(notebooks)

    @invariant()
    def the_folder_and_the_record_are_the_models(self):
        games = kept_games()
        assert len(games) == bool(self.folder)
        assert self.folder == {
            one.id: Notebook(starts(*one.lines), starts(*one.own), {w.moves_made for w in one.wins})
            for kept in games
            for one in kept.attempts
        }
        wins = {size for notebook in self.folder.values() for size in notebook.wins}
        is_played = any(notebook.mine != {()} for notebook in self.folder.values())
        found = [(record.played, record.won, record.fewest) for record in records(games).values()]
        assert found == [(1, bool(wins), min(wins, default=None))] * is_played


TestReader = Reader.TestCase
TestReader.settings = settings(max_examples=60, stateful_step_count=30)
