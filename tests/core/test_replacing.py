"""A save replaces only an empty file or one of its own kind."""

import pytest

import cards
import cards.book
from tests import STORED
from tests.support import control, enter

DATA = STORED
MAKERS = {
    "a saved game": lambda name: cards.Game(cards.deal(name, 1)),
    "a rules sheet": cards.book.rules_sheet,
}


@pytest.mark.parametrize("kind", MAKERS)
def test_another_kind_of_file_stays_unless_replace_is_given(kind, tmp_path):
    path, mine = tmp_path / "week1.ipynb", MAKERS[kind]("cisco")
    next(make for other, make in MAKERS.items() if other != kind)("cisco").save(path)
    handout = f"<!doctype html><h1>Week 1</h1>{cards.book.rules_sheet('cisco').html}</html>"
    for old in (path.read_bytes(), b'{"cells": []}', b"\xff\x00", handout.encode()):
        path.write_bytes(old)
        with pytest.raises(FileExistsError, match=f"not {kind}.*replace=True.*week1"):
            mine.save(path)
        assert path.read_bytes() == old
    mine.save(path, replace=True)
    assert path.read_bytes() != old


@pytest.mark.parametrize("kind", MAKERS)
def test_an_empty_file_and_its_own_kind_are_replaced(kind, tmp_path):
    (path := tmp_path / "mine").touch()
    for name in ("cisco", "crescent"):
        MAKERS[kind](name).save(path)
        assert name in path.read_text("utf-8").lower()


def test_every_earlier_saved_game_is_replaced(tmp_path):
    for old in [*DATA.glob("saves/*.json"), *DATA.glob("kept-*/games/*/*.json")]:
        (path := tmp_path / "game.json").write_bytes(old.read_bytes())
        cards.Game(cards.deal("yukon", 5)).save(path)
        assert cards.Game.load(path).state.name == "yukon"


@pytest.mark.parametrize(("old", "is_saved"), [("", True), ('{"cells": []}', False)])
def test_the_save_drawer_writes_over_an_empty_file_and_no_other_kind(old, is_saved, tmp_path):
    (path := tmp_path / "week1.ipynb").write_text(old)
    table = cards.play("cisco", 7)
    control(table, "Save / Open").click()
    enter(table, "Save as", str(path))
    assert (path.read_text() != old) == is_saved
    assert control(table, "Replace it") is None
