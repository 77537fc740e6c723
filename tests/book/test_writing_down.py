"""Chapter 10's game, and what its prose says of it."""

import random
import re
from unittest.mock import patch

import nbformat
import pytest

import cards
from cards.coach.readings import other_reading
from cards.core.registry import GAMES
from cards.environment import NOTEBOOKS

CELLS = {c.id: c.source for c in nbformat.read(NOTEBOOKS / "10-write-down-a-game.ipynb", 4).cells}


def run(*ids):
    names = {"cards": cards, "__name__": __name__}
    for cell in ids:
        exec(CELLS[cell].partition("\ncards.play(")[0].partition("\nprint(")[0], names)
    return names


@pytest.fixture(scope="module")
def chapter():
    with patch.dict(GAMES):  # the chapter's classes take the names of the examples
        yield run("sources", "draft", "first-ruling", "rulings", "game", "others")


def test_the_opening_table_plays_the_game_that_the_chapter_arrives_at(chapter):
    opening, written = run("opening")["Opening"], chapter["LaBelleLucie"]
    for number in range(1, 6):
        one, other, chance = opening.deal(number), written.deal(number), random.Random(number)
        while moves := [*map(str, one.legal_moves())]:
            assert moves == [*map(str, other.legal_moves())]
            move = chance.choice(moves)
            one, other = one.step(move), other.step(move)
        assert (str(one), one.status) == (str(other), other.status)


def test_a_redeal_waits_for_cards_that_can_go_up_but_not_for_marriages(chapter):
    def may_redeal(game, number):
        return "redeal" in map(str, chapter[game].deal(number).legal_moves())

    with_an_ace, with_only_marriages = 1, 4
    assert not may_redeal("LaBelleLucie", with_an_ace)
    assert may_redeal("LaBelleLucie", with_only_marriages)
    assert not may_redeal("RedealLast", with_only_marriages)


def test_there_are_five_rulings_and_each_other_reading_parts_from_ours(chapter):
    pages = cards.book.ruling_pages(chapter["LaBelleLucie"])
    assert len(pages) == 5
    assert all(page.versions for page in pages)


def test_each_question_names_the_few_cards_to_lay_out(chapter):
    questions = cards.book.questions(chapter["LaBelleLucie"]).questions
    assert all(1 <= len(re.findall("holds|is empty", each.cards)) <= 3 for each in questions)
    king = re.search("may I move (K.) to fan 18", questions[2].ask)[1]
    assert f"and {king}. Fan 18 is empty." in questions[2].cards
    assert questions[4].answer == "Fan 1 holds 3 cards; fan 2 holds 1 card."


def test_other_readings_apply_to_the_game_as_its_cell_last_left_it():
    with patch.dict(GAMES):
        names = run("sources", "draft", "first-ruling", "rulings", "game", "others")
        before = repr(cards.book.questions(names["LaBelleLucie"]))
        exec(CELLS["game"], names)
        assert repr(cards.book.questions(names["LaBelleLucie"])) == before
        exec(CELLS["game"].replace("redeals - 1", "redeals - 2"), names)
        game = names["LaBelleLucie"]
        other, _ = other_reading(game.deal(4), names["short_fan"])  # its rule calls super()
        assert other.deal(4).step("redeal").redeals == 0
