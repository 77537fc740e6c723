"""Files that release 0.3 wrote, in tests/data, must open whole for ever."""

import json
import shutil
import tomllib
from dataclasses import replace

import pytest

import cards
from cards.environment import SEEDS
from cards.launch.bundle import unpack
from cards.lessons.games import lesson
from tests import STORED
from tests.own_games import Pyramid
from tests.support import MAIN, control

CODES = json.loads((STORED / "codes-0.3.json").read_text(encoding="utf-8"))
RELEASED_STEPS = tomllib.loads((SEEDS / "released_steps.toml").read_text(encoding="utf-8"))

# A teacher's steps, exactly as they were when the files were written.
READ = cards.Page("Read me", "Two exercises follow.", "game: cisco\n1: AS")
DIG = cards.Exercise(
    "game: cisco\n1: AS 8H\n2: 9C",
    "Send A♠ up.",
    cards.goals.on_foundation("AS"),
    title="Dig",
    within=2,
)
OWN_GOAL = cards.Exercise(
    "game: cisco\n1: 2H\n2: AH", "Send 2♥ up.", lambda state: "2H" in state.tops, within=2
)


@pytest.fixture(params=["folder", "bundle"])
def released(request, data_folder, tmp_path):
    """The reader's data folder, either left in place or restored from Download my work."""
    if request.param == "folder":
        shutil.copytree(STORED / "kept-0.3", data_folder)
    else:
        unpack((STORED / "bundle-0.3.zip").read_bytes(), tmp_path / "book")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json")}


def carry_on(tour):
    """Press the button that offers the last visit's place, and return that step."""
    offers = (control(tour, f"Carry on at step {at + 1}") for at in range(len(tour.steps)))
    next(filter(None, offers)).click()
    return tour.step


def test_the_bundle_holds_the_data_folder_and_the_readers_file(data_folder, tmp_path):
    unpack((STORED / "bundle-0.3.zip").read_bytes(), tmp_path / "book")
    found, released = contents(data_folder), contents(STORED / "kept-0.3")
    assert all(found[path] == data for path, data in released.items() if path.parts[0] != "games")
    assert (tmp_path / "book" / "notes.txt").read_text() == "Deal 7: dig for the Ace first.\n"


def test_kept_games_open_with_their_notes_and_limits(released):
    found = set()
    for kept in cards.my_games().games:
        for one in kept.attempts:
            game, help_taken = kept.load(one.end.moves), (kept.helped, one.hints)
            summary = kept.title, game.opening.number, len(game.history), one.end.result
            found.add((*summary, help_taken, (one.limits.minutes, one.limits.hints)))
    assert found == {
        ("Criss Cross", 38, 51, "won", (False, 0), (600, 2)),
        ("Criss Cross", 7, 81, "lost", (False, 0), (None, None)),
        ("Cisco", 7, 2, "playing", (True, 1), (None, 3)),
        ("Cisco", 7, 2, "playing", (True, 0), (None, None)),  # a second file of the same deal
        # Its second move was undone, and 0.3 left an undone move in the file.
        ("Crescent (rotations=4)", 7, 2, "playing", (False, 0), (None, None)),
    }


def test_preferences_mixes_and_practice_open(released):
    assert cards.play("criss-cross", 1).board.stage.surface.scene.four_colour
    lab = cards.rules_lab()
    control(lab, "Start from").value = "kept: Nine columns"
    assert lab.recipe.columns == 9
    assert cards.practice("crescent").progress.tries() == [
        ("2037.121", "dig", True),
        ("2050.122", "dig", False),
    ]


def test_answers_open_on_any_sheet(released):
    sheet = [cards.puzzles("crescent")[0], OWN_GOAL, replace(DIG, prompt="Reworded.")]
    assert cards.walkthrough(sheet, show_me=False).answers == ["8>10 8>10 8>down", "2>F", "1>2 1>F"]


def test_a_line_of_answers_is_marked():
    marks = cards.mark_class([DIG, OWN_GOAL, cards.puzzles("crescent")[0]], {"Ann": CODES["a2"]})
    assert [verdict[:7] for verdict in marks.results["Ann"]] == ["right", "after 1", "right"]


@pytest.mark.filterwarnings("error")
def test_the_code_of_a_readers_own_game_opens():
    game = cards.Game.from_code(CODES["g2"])
    assert game.opening == Pyramid.deal(7)
    assert [*map(str, game.history)] == CODES["g2 moves"]
    assert game.state == cards.parse(CODES["g2 position"])


def reworded(steps):
    """The same steps with new words, in the opposite order."""
    return [
        replace(
            step,
            title=f"New {at}",
            **{"text" if isinstance(step, cards.Page) else "prompt": "New."},
        )
        for at, step in enumerate(reversed(steps))
    ]


@pytest.mark.parametrize(
    ("name", "place", "ticks"),
    [
        ("cisco", "only-onto-an-exposed-card", {"try-pack-a-card", "puzzle-a-chain"}),
        ("crescent", "round-the-corner", {"try-build", "puzzle-prepare-the-rotation"}),
        (
            "criss-cross",
            "a-broken-diagonal",
            {"try-take-a-pair", "puzzle-plan-for-the-transposition"},
        ),
    ],
)
def test_a_chapters_place_and_ticks_survive_rewording_and_become_ids(
    released, data_folder, monkeypatch, name, place, ticks
):
    monkeypatch.setattr(
        "cards.lessons.widgets.walkthrough.lesson", lambda name: reworded(lesson(name))
    )
    cards.my_games()  # which migrates the games
    before = contents(data_folder)
    tour = cards.walkthrough(name)
    assert contents(data_folder) == before
    assert (tour.done, carry_on(tour).id) == (ticks, place)
    stored = json.loads((data_folder / "walkthroughs" / name / "bookmark.json").read_bytes())
    assert (stored["step"], set(stored["done"])) == (place, ticks)


@pytest.mark.parametrize(
    ("name", "tip", "ruling"),
    [
        ("cisco", "Plan for the short deal", "The round-deal"),
        ("crescent", "Keep the foundations level", "Leaving a foundation"),
        ("criss-cross", "Look past the transposition", "The centre"),
    ],
)
def test_a_place_among_the_tips_or_rulings_survives_rewording(released, name, tip, ruling):
    for pages, title in (
        (cards.book.tip_pages(name), tip),
        (cards.book.ruling_pages(name), ruling),
    ):
        # No place is offered at the first step, so a new page takes that spot.
        new = replace(pages[0], id="new")
        tour = cards.walkthrough([new, *reworded(pages)])
        assert carry_on(tour).id == RELEASED_STEPS[new.bookmark]["ids"][title]


@pytest.mark.parametrize("name", MAIN)
def test_the_books_steps_have_distinct_ids_and_no_released_id_is_gone(name):
    for bookmark, steps in (
        (name, lesson(name)),
        (f"{name}-tips", cards.book.tip_pages(name)),
        (f"{name}-rulings", cards.book.ruling_pages(name)),
    ):
        ids = {step.id for step in steps} - {""}
        assert len(ids) == len(steps)
        assert ids >= set(RELEASED_STEPS[bookmark]["ids"].values())


def test_a_place_and_a_tick_on_a_sheet_of_puzzles_open(released):
    sheet = [cards.puzzles("crescent")[at] for at in (72, 73, 140)]
    tour = cards.walkthrough(sheet)
    assert (tour.done, carry_on(tour)) == ({sheet[1].id}, sheet[2])


def test_a_teacher_may_add_ids_and_then_reword_and_reorder(released):
    steps = [replace(READ, id="read"), replace(DIG, id="dig"), replace(OWN_GOAL, id="own")]
    assert carry_on(cards.walkthrough(steps)).id == "own"
    tour = cards.walkthrough(reworded([steps[2], steps[0], steps[1]]))
    assert (tour.done, carry_on(tour).id) == ({"dig"}, "own")


def test_a_place_and_a_tick_among_a_teachers_steps_open(released):
    tour = cards.walkthrough([READ, DIG, OWN_GOAL])
    assert (tour.done, carry_on(tour)) == ({"Dig"}, OWN_GOAL)
