"""Two tables and one folder, put through anything that a reader might do."""

import os
import shutil
import tempfile
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import cards
from cards.table.controller import Controller
from cards.table.storage.games import Limits, kept_games
from cards.table.storage.records import Record, records
from tests.support import wander

# Two pairs: a few moves win, and a few others lose.
OPENING = cards.parse("game: criss-cross\nphase: 2\nstock:\n1: 9S 5C\n2: 9H 5D\n3:\n4:\n5:")
SEATS, ANY = st.sampled_from([0, 1]), st.integers(0, 99)


def written(game):
    return tuple(map(str, game.history))


@dataclass
class Entry:
    """What the model believes of a kept game."""

    moves: tuple
    result: str
    counts: bool
    helped: bool
    minutes: int | None


@dataclass
class Seat:
    controller: Controller = field(default_factory=lambda: Controller(cards.Game(OPENING)))
    mine: list = field(default_factory=list)  # did the reader make each move, undone or not?
    replaceable: int = 0  # moves from here on were made at this sitting, and may be taken back
    was_won: bool = False
    helped: bool = False


class Reader(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.now = Path(tempfile.mkdtemp()), 0
        self.patches = [
            mock.patch.dict(os.environ, CARDS_DATA_DIR=str(self.folder)),
            mock.patch("cards.table.controller.monotonic", lambda: self.now),
        ]
        for patch in self.patches:
            patch.start()
        self.seats, self.model = [Seat(), Seat()], {}  # by path, oldest first

    def teardown(self):
        for patch in self.patches:
            patch.stop()
        shutil.rmtree(self.folder)

    def files(self):
        return {p: (p.read_bytes(), p.stat().st_mtime) for p in self.folder.glob("games/*/*")}

    def look(self, action):
        before = self.files()
        action()
        assert self.files() == before, "looking changed what is kept"

    def sit(self, seat, entry, size):
        seat.mine = [bool(entry and entry.counts)] * size
        seat.replaceable = len(entry.moves) if entry else 0
        seat.was_won = bool(entry and entry.result == "won")
        seat.helped = entry.helped if entry else bool(size)

    def entry_at(self, seat):
        """The kept game that this table is on, if no other has changed it."""
        kept = seat.controller.kept
        entry = kept and self.model.get(kept.path)
        is_same = entry and (entry.moves, entry.result) == (kept.moves, kept.notes.result)
        return entry if is_same else None

    @rule(at=SEATS, picks=st.lists(ANY, min_size=1, max_size=4))
    def play(self, at, picks):
        seat, game = self.seats[at], self.seats[at].controller.game
        for pick in picks:
            if seat.controller.result == "out of time" or not (legal := game.state.legal_moves()):
                return
            made, before, kept = len(game.history), self.files(), seat.controller.kept
            if entry := kept and self.model.get(kept.path):
                seat.was_won |= entry.result == "won"  # perhaps at the other table
            seat.controller.play([legal[pick % len(legal)]], f"table {at}")
            self.expect_kept(seat, made, before)

    def expect_kept(self, seat, made, before):
        game, after = seat.controller.game, self.files()
        moves, changed = written(game), [path for path in after if after[path] != before.get(path)]
        assert before.keys() <= after.keys() and len(changed) <= 1
        minutes = seat.controller.notes.limits.minutes
        if not changed:  # it only retraced a game, which the reader may since have deleted
            assert seat.controller.kept.moves[: len(moves)] == moves
            return
        if old := self.model.pop(changed[0], None):
            assert old.result in ("playing", "lost"), "a game that had ended was written over"
            assert old.moves[: seat.replaceable] == moves[: seat.replaceable], "a move was lost"
            assert old.moves[: len(moves)] != moves, "retracing a game cut it short"
            assert old.minutes == minutes or not made, "a limit was shed"
        elif made < seat.replaceable:
            seat.replaceable = 0
        seat.mine[made:] = [True]
        if seat.was_won and made:  # a win counts once
            seat.mine[0] = False
        seat.was_won = game.status == "won"
        if seat.was_won:
            seat.replaceable = len(moves)
        self.model[changed[0]] = Entry(moves, game.status, all(seat.mine), seat.helped, minutes)

    @rule(at=SEATS, times=st.integers(1, 3))
    def undo(self, at, times):
        for _ in range(times):
            self.look(self.seats[at].controller.undo)

    @rule(at=SEATS)
    def redo(self, at):
        self.look(self.seats[at].controller.redo)

    @rule(at=SEATS, after=st.integers(0, 2))
    def restart(self, at, after):
        seat = self.seats[at]
        after = (
            after if seat.controller.result != "playing" else 0
        )  # only Review goes part way back
        self.look(lambda: seat.controller.restart(min(after, len(seat.controller.game.history))))
        seat.replaceable = len(seat.controller.kept.moves) if seat.controller.kept else 0

    @rule(at=SEATS, is_a_hint=st.booleans())
    def ask_for_help(self, at, is_a_hint):
        seat = self.seats[at]
        ask = seat.controller.take_hint if is_a_hint else seat.controller.take_help
        if (entry := self.entry_at(seat)) and entry.result == "playing":
            is_new = not is_a_hint or seat.controller.game.state not in seat.controller._hinted
            entry.helped |= is_new
            ask()
        else:
            self.look(ask)
        seat.helped = True

    @rule(at=SEATS, is_timed=st.booleans())
    def limit(self, at, is_timed):
        self.look(lambda: self.seats[at].controller.set_limits(Limits(1 if is_timed else None)))

    @rule(at=SEATS, pick=ANY)
    def move_from_code(self, at, pick):
        seat, game = self.seats[at], self.seats[at].controller.game
        if legal := game.state.legal_moves():
            own = seat.controller._own
            self.look(lambda: game.step(legal[pick % len(legal)]))
            if written(game) != own[: len(game.history)]:  # else it only repeats the reader
                seat.mine[len(game.history) - 1 :] = [False]
            seat.replaceable = len(seat.controller.kept.moves) if seat.controller.kept else 0

    @rule(at=SEATS)
    def deal(self, at):
        seat = self.seats[at]
        self.look(lambda: seat.controller.deal(OPENING))
        self.sit(seat, None, 0)

    @rule(at=SEATS, size=st.integers(0, 4), seed=ANY, is_from_next_door=st.booleans())
    def paste(self, at, size, seed, is_from_next_door):
        sent = (
            self.seats[1 - at].controller.game if is_from_next_door else wander(OPENING, size, seed)
        )
        moves, newest = written(sent), [*self.model.values()][::-1] if sent.history else []
        self.look(lambda: self.seats[at].controller.paste(cards.Game.from_code(sent.code)))
        same = [entry for entry in newest if entry.moves == moves]
        later = [e for e in newest if e.result == "playing" and e.moves[: len(moves)] == moves]
        self.sit(self.seats[at], [*same, *later, None][0], len(moves))

    @rule(at=SEATS, pick=ANY, is_tomorrow=st.booleans())
    def open(self, at, pick, is_tomorrow):
        if is_tomorrow:
            self.seats[at] = Seat()
        if games := list(kept_games()):
            kept, seat = games[pick % len(games)], self.seats[at]
            self.look(lambda: seat.controller.open(kept))
            assert written(seat.controller.game) == self.model[kept.path].moves
            self.sit(seat, self.model[kept.path], len(kept.moves))

    @rule(pick=ANY)
    def delete(self, pick):
        if self.model:
            path = list(self.model)[pick % len(self.model)]
            path.unlink()
            del self.model[path]

    @rule()
    def time_out(self):
        self.now += 61
        for seat in self.seats:
            controller, entry = seat.controller, self.entry_at(seat)
            is_due = controller.clock.is_running and controller.notes.limits.minutes
            if is_due and entry and entry.result == controller.game.status == "playing":
                entry.result = "out of time"
            controller.check_time()

    @invariant()
    def the_folder_and_the_record_are_the_models(self):
        games, newest = list(kept_games()), [*self.model.values()][::-1]
        assert newest == [
            Entry(k.moves, k.notes.result, k.notes.counts, k.notes.helped, k.notes.limits.minutes)
            for k in games
        ]
        counted = [entry for entry in newest if entry.counts]
        wins = [len(entry.moves) for entry in counted if entry.result == "won"]
        ended = [entry.result for entry in counted if entry.result != "playing"]
        streak = len([*takewhile("won".__eq__, ended)])
        unaided = sum(entry.result == "won" and not entry.helped for entry in counted)
        found = records(games).get("Criss Cross", Record(0, 0, 0, None, 0))
        assert found == Record(len(counted), len(wins), unaided, min(wins, default=None), streak)


TestReader = Reader.TestCase
TestReader.settings = settings(max_examples=60, stateful_step_count=30)
