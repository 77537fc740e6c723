"""A reader's work goes from one copy of the book to another, and neither loses any."""

import json
import os
import random
import shutil
import sys
from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

import pytest

import cards
from cards.command import FIRST
from cards.launch import bundle
from cards.launch.bundle import INDEX, BundleError, pack, unpack
from cards.launch.chapters import copy_book
from cards.lessons.progress import Answers, Progress
from cards.table.storage.folder import data_folder
from cards.table.storage.game_store import kept_games
from cards.table.storage.preferences import keep_mix, kept_mixes
from tests import STORED
from tests.support import control
from tests.table.test_keeping import kept, play_on, played

EARLIER = STORED / "bundle-v1.zip"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs any name, and links")


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    """Gives the folder of the book on another machine."""

    def move(machine):
        monkeypatch.setenv("CARDS_DATA_DIR", str(tmp_path / machine / "kept"))
        copy_book(book := tmp_path / machine / "book")
        return book

    return move


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def texts(book):
    return {
        path.relative_to(book).as_posix(): data.decode()
        for path, data in everything(book).items()
        if path.suffix != ".ipynb" and path.parent.name != "examples"
    }


def answer(**answers):
    kept = Answers(kept=True)
    for key, moves in answers.items():
        kept.give(key, moves, moves == "right")
    return [kept.get(key) for key in ("one", "two", "three")]


def test_all_that_a_release_kept_arrives_with_its_dates(move_to):
    home = move_to("home")
    shutil.copytree(STORED / "kept-0.2", data_folder())
    before, sent = kept_games(), pack(home)
    assert unpack(sent, school := move_to("school")).startswith("Taken in: 6 games and ")
    assert kept_games() == before
    assert list(kept_mixes()) == ["Lakeside"]
    assert control(cards.walkthrough("cisco"), "Carry on at step 8")
    assert unpack(sent, school) == "You have all of that already."


def test_work_that_has_gone_two_ways_is_merged(move_to):
    rows, home = cards.puzzles("cisco").rows, move_to("home")
    played(7, "3>4"), played(8, "deal"), Progress("cisco").add(rows[0], True)
    unpack(pack(home), move_to("school"))
    for machine, move, row in (("school", "deal", rows[1]), ("home", "3>F", rows[2])):
        book, table = move_to(machine), cards.play("cisco", 7)
        control(table, "Carry on").click()
        play_on(table, move)
        Progress("cisco").add(row, True)
        keep_mix("Mine", {"from": machine})
        (book / FIRST).write_text(
            (book / FIRST).read_text("utf-8").replace("red 10", machine), "utf-8"
        )
        (book / "notes.txt").write_text(machine)
        if machine == "school":
            control(table := cards.play("cisco", 8), "Carry on").click()
            play_on(table, "deal"), answer(one="right", two="wrong", three="begun")
            sent = pack(book)
    answer(one="wrong", two="right")

    assert "1-start-here (2).ipynb and notes (2).txt" in unpack(sent, home)
    assert kept() == ["3>4 3>F / 3>4 deal", "deal deal"]
    assert [key for key, _, _ in Progress("cisco").tries()] == [rows[n].id for n in (0, 2, 1)]
    assert kept_mixes() == {"Mine": {"from": "home"}, "Mine (2)": {"from": "school"}}
    assert [moves for moves, _ in answer()] == ["right", "right", "begun"]
    assert [path.read_text() for path in sorted(home.glob("notes*"))] == ["school", "home"]
    assert unpack(sent, home) == "You have all of that already."

    back, school = pack(home), move_to("school")
    unpack(back, school)
    assert (kept(), len(kept_mixes())) == (["3>4 3>F / 3>4 deal", "deal deal"], 2)
    assert len([*school.glob("notes*")]) == 2
    assert unpack(pack(school), move_to("home")) == "You have all of that already."


def test_odd_names_travel_and_a_file_in_a_folders_way_stops_it_all(move_to):
    home = move_to("home")
    (home / "notes").mkdir(), (home / "notes" / "won 12:30.txt").touch(), (home / "a.txt").touch()
    sent, school = pack(home), move_to("school")
    (school / "notes").touch()
    with pytest.raises(BundleError, match="a folder notes"):
        unpack(sent, school)
    (school / "notes").unlink()
    assert unpack(sent, school) == "Taken in: 2 files."


def as_a_mac_zips_it_again(data):
    """In a folder, among Finder's own files, with names decomposed and not marked as UTF-8."""
    with ZipFile(BytesIO(data)) as old, ZipFile(file := BytesIO(), "w") as new:
        new.writestr("work/", ""), new.writestr("work/.DS_Store", "?")
        for name in old.namelist():
            new.writestr(f"__MACOSX/work/._{name}", "?")
            new.writestr(f"work/{name}".replace("ë", "~~~"), old.read(name))
    return file.getvalue().replace(b"Zo~~~", normalize("NFD", "Zoë").encode())


@on_linux
@pytest.mark.parametrize("journey", [bytes, as_a_mac_zips_it_again])
def test_a_bundle_of_an_earlier_release_opens(move_to, journey):
    book = move_to("home")
    assert unpack(journey(EARLIER.read_bytes()), book).startswith("Taken in: 6 games, ")
    assert texts(book) == {
        "why?.txt": "why?.txt",
        "notes/won 12%3A30.txt": "notes/won 12:30.txt",
        "Zoë.txt": "Zoë.txt",
    }
    assert (book / "Zoë.txt").stat().st_mtime == 1.7e9
    assert Answers(kept=True).get("0123456789")[0] == "1>2 1>F"
    assert unpack(EARLIER.read_bytes(), book) == "You have all of that already."


@on_linux
def test_every_file_arrives_whatever_its_name_its_date_or_the_links_to_it(move_to, tmp_path):
    home, shared = move_to("home"), tmp_path / "shared"
    names = [os.fsdecode(b"caf\xe9"), "café", normalize("NFD", "café"), "a:b", "a%3Ab"]
    for number, name in enumerate(names):
        (home / name).write_text(str(number))
    os.utime(home / "café", (-5, -5)), os.utime(home / "a:b", (2**33, 2**33))
    shared.mkdir(), (shared / "data.csv").write_text("5")
    (home / "linked").symlink_to(shared), (home / "up").symlink_to(tmp_path)
    (shared / "back").symlink_to(home), (home / "loop").symlink_to("loop")
    unpack(pack(home), school := move_to("school"))
    assert sorted(texts(school).values()) == list("012345")
    assert texts(school)["linked/data.csv"] == "5"


def test_a_file_and_a_folder_of_one_name_both_arrive(move_to):
    book, sent = move_to("home"), zipped({"files/a": "file", "files/a/b": "inside"})
    assert "look for a (2)." in unpack(sent, book)
    assert texts(book) == {"a (2)": "file", "a/b": "inside"}
    assert unpack(sent, book) == "You have all of that already."


def test_windows_is_given_names_that_it_allows(move_to, monkeypatch):
    monkeypatch.setattr(bundle, "IS_WINDOWS", True)
    names = {"why?.txt": "why%3F.txt", "etc./Con.py": "etc%2E/Con_.py", "icon.txt": "icon.txt"}
    book, sent = move_to("home"), zipped({f"files/{name}": name for name in names})
    assert "look for Con_.py and why%3F.txt." in unpack(sent, book)
    assert texts(book) == {allowed: name for name, allowed in names.items()}
    assert unpack(sent, book) == "You have all of that already."


def test_a_file_that_cannot_be_written_is_named_and_the_rest_arrive(move_to):
    book, long = move_to("home"), "x" * 300
    words = unpack(zipped({f"files/{long}": "", "files/z": "z"}), book)
    assert words.startswith(f"Taken in: 1 file. 1 file could not be written: {long}")
    assert texts(book) == {"z": "z"}


def zipped(files, **index):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(
            INDEX, json.dumps({"version": 1, "dates": dict.fromkeys(files, 1)} | index)
        )
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


GOOD = {"files/a.txt": "a", "files/b.txt": "b" * 50}
REFUSED = {
    "empty": (b"", "damaged"),
    "cut short": (zipped(GOOD)[:-30], "damaged"),
    "spoilt": (zipped(GOOD).replace(b"bbb", b"bob", 1), "damaged"),
    "a file lost": (zipped(GOOD, dates={"files/a.txt": 1, "files/c.txt": 1}), "damaged"),
    "no dates": (zipped(GOOD, dates=[]), "damaged"),
    "newer": (zipped(GOOD, version=3), "newer release"),
    "too large": (zipped(GOOD | {"files/c": "c" * 10**6}), "at most"),
    **{
        name: (zipped(GOOD | {name: ""}), "not one that the book wrote")
        for name in ("files/../x", "/x", "files/.ipython/x", "files/c:x", "files/a\\b", "kept/x")
    },
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_bundle_is_refused_and_changes_nothing(move_to, monkeypatch, case):
    monkeypatch.setattr(bundle, "LARGEST", 10**5)
    book, (data, words) = move_to("home"), REFUSED[case]
    before = everything(book.parent)
    with pytest.raises(BundleError, match=words):
        unpack(data, book)
    assert everything(book.parent) == before


@pytest.mark.parametrize("size", [10**6, 10**5])  # the second is too large only once it is packed
def test_no_bundle_is_made_that_could_not_be_taken_in(move_to, monkeypatch, size):
    monkeypatch.setattr(bundle, "LARGEST", 10**5)
    (move_to("home") / "film.mov").write_bytes(random.Random(0).randbytes(size))
    with pytest.raises(BundleError, match=r"your largest is film\.mov"):
        pack(move_to("home"))
