import errno
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cards
from cards.core import files
from cards.core.text.saves import VERSION
from cards.table.storage.preferences import keep_mix, kept_mixes
from tests import STORED
from tests.support import VARIANTS, variant_id, wander

SAMPLES = STORED / "saves"
SAMPLE = SAMPLES / "v1-cisco.json"


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_a_game_comes_back_whole(variant, tmp_path):
    game = wander(cards.deal(variant[0], 4, **variant[1]), 40)
    for saved in (game, cards.Game(game.state), cards.Game(game.state.visible())):
        saved.save(tmp_path / "game.json")
        loaded = cards.Game.load(str(tmp_path / "game.json"))
        assert (loaded.states, loaded.history) == (saved.states, saved.history)
        assert loaded.state.options == saved.state.options
    game.save(tmp_path / "game.json")
    assert cards.Game.load(tmp_path / "game.json").state.number == 4


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_every_stored_sample_still_opens(sample):
    ending = sample.with_suffix(".txt").read_text()
    assert cards.Game.load(sample).state == cards.parse(ending)


def test_every_format_version_has_a_sample():
    versions = {json.loads(path.read_text())["version"] for path in SAMPLES.glob("*.json")}
    assert versions == set(range(1, VERSION + 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_has_been_through_notepad(encoding, tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert cards.Game.load(tmp_path / "game").states == cards.Game.load(SAMPLE).states


def changed(**changes):
    return json.dumps(json.loads(SAMPLE.read_text()) | changes).encode()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:300], "damaged"),
        (b"\x80\x04\x95pickle", "not Unicode text"),
        (b'{"cells": []}', "not a saved game"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * 8_000_001, "too large"),
        (changed(version=2), "version 2, from a newer release"),
        (changed(version="1"), "\"version\" must be a whole number, not '1'"),
        (changed(format="chess"), "its \"format\" is 'chess'"),
        (changed(game="crescent"), "\"game\" is 'crescent', which does not agree"),
        (changed(opening=["game: cisco"]), "opening layout is damaged"),
        (changed(moves=["deal", "1>1"]), r"move 2 \(1>1\) breaks the rule 'packing'"),
        (changed(moves=["deal", "jump"]), "move 2: cannot read"),
        (changed(moves=["deal"] * 100_001), "may have 100,000 moves"),
    ],
    ids=range(14),
)
def test_a_bad_file_names_the_cause(data, words, tmp_path):
    (tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(cards.SaveError, match=rf"cannot open bad\.json: .*{words}"):
        cards.Game.load(tmp_path / "bad.json")


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(failing, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, failing, full)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        cards.Game(cards.deal("cisco", 1)).save(path, replace=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.json", "old")]


def test_a_save_waits_for_a_virus_scanner_but_not_for_ever(tmp_path, monkeypatch):
    def replace(draft, target):
        if next(is_open):
            raise PermissionError(errno.EACCES, "Access is denied")
        os.rename(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(files, "RETRY_DELAYS", (0, 0, 0))
    path, is_open = tmp_path / "notes.txt", iter([True, True, True, False, *[True] * 4])
    files.write_atomically(path, "first")
    with pytest.raises(PermissionError, match=r"notes\.txt"):
        files.write_atomically(path, "second")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["first"]


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("refusal", ["ENOSYS", "ENOLCK", "ENOTSUP"])
def test_work_is_kept_in_a_network_folder_that_has_no_locks(refusal, monkeypatch):
    def flock(*_):
        raise OSError(getattr(errno, refusal), refusal)

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    keep_mix("One", {}), keep_mix("Two", {})
    assert list(kept_mixes()) == ["One", "Two"]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
)
with_a_bad_field = st.builds(
    lambda key, value: changed(**{key: value}), st.sampled_from(list(json.loads(changed()))), values
)
with_bad_bytes = st.builds(
    lambda at, scrap: changed()[:at] + scrap + changed()[at + 1 :],
    st.integers(0, 800),
    st.binary(max_size=3),
)


@settings(max_examples=400)
@given(with_a_bad_field | with_bad_bytes)
def test_only_our_own_errors_come_out(tmp_path, data):
    (tmp_path / "game").write_bytes(data)
    try:
        assert cards.Game.load(tmp_path / "game").state.name == "cisco"
    except cards.SaveError as error:
        assert len(str(error)) < 400


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "game.json"
    cards.Game(cards.deal("cisco", 1)).save(path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        cards.Game(cards.deal("cisco", 2)).save(path)
    assert cards.Game.load(path).state.number == 1


def test_a_killed_writers_draft_is_tidied_away(tmp_path):
    names = [f".{'a' * 16}.tmp", f".{'b' * 16}.tmp", ".mine.tmp"]
    for name in names:
        (tmp_path / name).touch()
    for name in names[::2]:
        os.utime(tmp_path / name, (1, 1))
    cards.Game(cards.deal("cisco", 1)).save(tmp_path / "game.json")
    assert {file.name for file in tmp_path.iterdir()} == {*names[1:], "game.json"}
