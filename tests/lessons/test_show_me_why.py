"""Show me why: a line is played out on the board, which then comes back as it was."""

import asyncio
import re

import pytest

import cards
from cards.core.text.positions import read_card
from cards.lessons.games import lesson
from cards.table.view.scene import Sprite
from tests.coach.positions import VARIANTS, variant_id
from tests.support import click_move, control, press


def in_a_kernel(test):
    async def run():
        test()

    asyncio.run(run())


def faces(board):
    return sorted(shape.face for shape in board.still()[0].shapes if isinstance(shape, Sprite))


def watch(board):
    """Each message and each picture's card faces, until the board comes back."""
    seen = []
    while board.animation.frame:
        seen.append((board.note.text, faces(board)))
        board.animation.advance()
    return seen


@pytest.mark.parametrize(
    ("name", "options"), [*VARIANTS[::3], ("crescent", {"face_down": True})], ids=variant_id
)
def test_a_second_press_of_hint_changes_nothing_and_shows_no_hidden_card(name, options):
    def test():
        table = cards.play(name, 7, hints=20, **options)
        board = table.board
        for _ in range(6):
            table.hint()
            known = set(table.game.state.visible().all_cards())
            before = board.still(), board.note.text, table.game.code, table.controller.hints_left
            table.hint()
            shown = watch(board)
            assert len(shown) >= 3
            said = " ".join(words for words, _ in shown)
            assert "??" not in said and {*map(read_card, re.findall(r"\w+[♣♦♥♠]", said))} <= known
            assert {face for _, all_faces in shown for face in all_faces if len(face) == 2} <= known
            assert (
                board.still(),
                board.note.text,
                table.game.code,
                table.controller.hints_left,
            ) == before
            table.game.step(cards.hint(table.game).move)
            assert not control(table, "Show me why")

    in_a_kernel(test)


def test_a_click_during_a_preview_only_brings_the_board_back():
    def test():
        table = cards.play("cisco", 7)
        table.hint()
        said = table.board.note.text
        control(table, "Show me why").click()
        assert table.board.animation.frame
        click_move(table.board, "deal")
        assert (table.board.animation.frame, table.game.history) == (None, ())
        assert table.board.note.text == said
        press(table.board, "w")
        control(table, "Deal a round").click()
        assert (table.board.animation.frame, len(table.game.history)) == (None, 1)

    in_a_kernel(test)


def test_a_mistake_shows_what_would_have_worked_as_far_as_it_can_be_seen():
    def test():
        tour = cards.walkthrough(next(s for s in lesson("cisco") if "time the deal" in s.title))
        click_move(tour.board, "2>F")
        said = tour.board.note.text
        control(tour, "Show me why").click()
        told = [words for words, _ in watch(tour.board)]
        assert told[1].endswith("10♠ goes on J♥ in column 2.")
        assert told[-2].endswith("Dealt 9 cards onto the columns.")
        assert told[-1].endswith("The rest turns on hidden cards.")
        assert (tour.board.note.text, len(tour.game.history)) == (said, 1)

    in_a_kernel(test)


def test_homework_offers_no_reason():
    tour = cards.walkthrough(cards.puzzles("cisco")[13], show_me=False)
    click_move(tour.board, "9>5")
    press(tour.board, "w")
    assert not control(tour, "Show me why")
    assert "uncover" not in tour.board.note.text
