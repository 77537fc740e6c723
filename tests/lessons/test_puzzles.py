"""What a puzzle says is true of it. The checks here share nothing with the miner but the rules."""

import hashlib
import random
import re
import runpy
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import cards
from cards.core.move import Carry, Discard
from cards.core.text.positions import read_card
from tests import STORED
from tests.support import MAIN

CARD = r"\w+[♣♦♥♠]"
OLD = STORED / "practice-v1"  # written by the release before the clues
# How many puzzles that release had, and a digest of their themes and levels.
RELEASED = {
    "cisco": (197, "d09775127470"),
    "crescent": (158, "888f545d2357"),
    "criss-cross": (156, "22c6a6d8f1d8"),
}


def named(text):
    return [read_card(label) for label in re.findall(CARD, text)]


def sentences(text):
    clue = text.removeprefix("A clue for your next try: ")
    return re.split(r"(?<=\.) ", clue[0].upper() + clue[1:])


def lifted(state, move):
    return state.piles_in_play()[move.source - 1][-move.count] if isinstance(move, Carry) else None


def packs(move):
    return isinstance(move, Carry) and isinstance(move.target, int)


def rotates(state, move):
    return str(move) == "rotate"


def can(puzzle, without=lambda state, move: False, start=None, moves=None):
    """Whether the goal can be met in time, by no move of some kind."""
    layer = [start or puzzle.state]
    for _ in range(puzzle.within if moves is None else moves):
        steps = [(s, m) for s in layer for m in s.legal_moves() if str(m) != "deal"]
        after = [s.step(m) for s, m in steps if not without(s, m)]
        # Equal states may have twins in each other's places.
        layer = [*{(s, *(c.pack for p in s.piles_in_play() for c in p)): s for s in after}.values()]
        if any(map(puzzle.goal, layer)):
            return True
    return False


@cache
def wins(state):
    return state.status == "won" or any(wins(state.step(move)) for move in state.legal_moves())


def next_turns(state):
    """Where each winning way through this turn stands when it is next to discard."""
    for move in state.legal_moves():
        if wins(after := state.step(move)):
            yield from next_turns(after) if after.is_open else [after]


def on_offer(state):
    state = state.step("transpose") if "transpose" in state.legal_moves() else state
    return [{state.grid[cell] for cell in move.cells} for move in state.pairs()]


class Judge:
    """A method for each theme, and one for each sentence, whose docstring is its pattern."""

    def __init__(self, puzzle):
        self.puzzle, self.state = puzzle, puzzle.state

    def untrue(self):
        theme = getattr(self, self.puzzle.theme.lower().replace(" ", "_"))
        checks = [getattr(self, name) for name in dir(self) if name.startswith("says_")]
        found = [] if theme() else [self.puzzle.theme]
        for sentence in sentences(self.puzzle.clue):
            matches = [(check, re.fullmatch(check.__doc__, sentence)) for check in checks]
            if not any(match and check(*match.groups()) for check, match in matches):
                found.append(sentence)
        return found

    def tops(self):
        return [pile[-1] for pile in self.state.piles_in_play() if pile]

    def copies(self, label, pile):
        return [c for c in self.state.piles_in_play()[int(pile) - 1] if c.label == label]

    def first_moves(self, kind):
        return [wins(self.state.step(m)) for m in self.state.legal_moves() if isinstance(m, kind)]

    def free_a_card(self):
        covered = lambda s, m: m.target == "F" and lifted(s, m) not in self.tops()  # noqa: E731
        return not can(self.puzzle, covered)

    def turn_a_card(self):
        return self.puzzle.mark(self.puzzle.solution).face_down != self.state.face_down

    def make_a_space(self):
        return () in self.puzzle.mark(self.puzzle.solution).columns

    def use_a_king(self):
        return not can(self.puzzle, lambda s, m: packs(m) and not s.columns[m.target - 1])

    def dig(self):
        return can(self.puzzle, rotates) and not can(
            self.puzzle, lambda s, m: rotates(s, m) or packs(m)
        )

    def hold_a_card_back(self):
        ups = [m for m in self.state.legal_moves() if str(m).endswith(("up", "down"))]
        after = [self.state.step(move) for move in ups]
        return any(not can(self.puzzle, start=state) for state in after)

    def rotation(self):
        """Whether it is needed, and whether it can come first."""
        rotated, left = self.state.step("rotate"), self.puzzle.within - 1
        return not can(self.puzzle, rotates), can(self.puzzle, start=rotated, moves=left)

    def use_the_rotation(self):
        return self.rotation() == (True, True)

    def prepare_the_rotation(self):
        return self.rotation() == (True, False)

    def the_right_pair(self):
        return set(self.first_moves(Discard)) == {True, False}

    def the_right_slide(self):
        slides = self.first_moves(Carry)
        return any(slides) and not all([*slides, wins(self.state.step("close"))])

    def plan_for_the_transposition(self):
        return all("transpose" in state.legal_moves() for state in next_turns(self.state))

    def says_king(self):
        r"There is no way without moving a King to a space\."
        return self.use_a_king()

    def says_leave(self, column):
        r"Every face-up card must leave column (\d+)\."
        return f"hidden card in column {column}" in self.puzzle.prompt

    def says_bare(self, columns):
        r"Nothing is hidden in columns? (.*)\."
        seen = enumerate(self.state.visible().columns, 1)
        return re.findall(r"\d+", columns) == [str(n) for n, pile in seen if "??" not in pile]

    def says_earlier(self, earlier):
        r"(.*) must go up before \S+\."
        return not any(
            can(self.puzzle, lambda s, m, card=card: m.target == "F" and lifted(s, m) == card)
            for card in named(earlier)
        )

    def says_covered(self, covered):
        r"Ask what lies on (.*)\."
        return not set(named(covered)) & set(self.tops()) and self.says_earlier(covered)

    def says_must_move(self, label, column, lacking):
        r"(\S+) in column (\d+) has to move(?:, and no (.*) yet)?\."
        columns, card = self.state.columns, read_card(label)
        if lacking and card.rank == 13 and (lacking != "column is empty" or () in columns):
            return False
        if lacking and card.rank < 13:
            ends = [pile[-1] for n, pile in enumerate(columns, 1) if pile and n != int(column)]
            rank = {10: "Jack", 11: "Queen", 12: "King"}.get(card.rank, card.rank + 1)
            wanted = f"other column ends in a {'black' if card.red else 'red'} {rank}"
            if lacking != wanted or any(
                c.rank == card.rank + 1 and c.red != card.red for c in ends
            ):
                return False
        return any(
            not can(self.puzzle, lambda s, m, c=c: packs(m) and lifted(s, m) is c)
            for c in self.copies(label, column)
        )

    def says_no_rotation(self):
        r"It can be done without a rotation\."
        return can(self.puzzle, rotates)

    def says_dig(self):
        r"Look for a card in the way that can go on another pile\."
        return self.dig()

    def says_onto(self, unrotated, label, pile, places):
        r"(For that, )?(\S+) in pile (\d+) has to move onto (.*)\."
        return set(named(places)) <= set(sum(self.state.piles, ())) and any(
            not can(
                self.puzzle,
                lambda s, m, c=c: (
                    (unrotated and rotates(s, m))
                    or (
                        packs(m)
                        and lifted(s, m) is c
                        and s.piles[m.target - 1][-1] in named(places)
                    )
                ),
            )
            for c in self.copies(label, pile)
        )

    def says_hold(self, label, pile):
        r"(\S+) in pile (\d+) can go to a foundation, but another card has to land on it first\."
        card = self.state.piles[int(pile) - 1][-1]
        ups = [m for m in (f"{pile}>up", f"{pile}>down") if m in self.state.legal_moves()]
        return (
            card.label == label
            and {can(self.puzzle, start=self.state.step(move)) for move in ups} == {False}
            and not can(self.puzzle, lambda s, m: packs(m) and s.piles[m.target - 1][-1] is card)
        )

    def says_rotate_first(self):
        r"There is no way without a rotation, and it can come first: look at the bottom cards\."
        return self.use_the_rotation()

    def says_rotate_later(self):
        r"There is no way without a rotation, and none by rotating at once\."
        return self.prepare_the_rotation()

    def says_before_rotating(self, label, pile):
        r"(\S+) in pile (\d+) has to move before you rotate\."
        return any(
            not can(
                self.puzzle,
                lambda s, m, c=c: s.rotations == self.state.rotations and lifted(s, m) is c,
            )
            for c in self.copies(label, pile)
        )

    def says_transpose(self):
        r"To win, you must close up with no pair showing, and transpose\."
        return self.plan_for_the_transposition()

    def says_closing_loses(self):
        r"Closing up at once loses\."
        return not wins(self.state.step("close"))

    def says_any_slide(self):
        r"You can begin with a slide\."
        return set(self.first_moves(Carry)) == {True}

    def says_odds(self, offered, noun, winning):
        r"Of the (\d+) (pair|slide)s on offer, (\d+) can begin a win\."
        moves = self.first_moves(Discard if noun == "pair" else Carry)
        return (len(moves), sum(moves)) == (int(offered), int(winning))

    def says_next_pair(self, pair):
        r"Play this turn so that (.*) can pair in the next\."
        return all(set(named(pair)) in on_offer(state) for state in next_turns(self.state))

    def says_one_row(self, pair, row):
        r"(.*) share row (\d), so one of them must slide some time\."
        one, other = named(pair)
        alike = {card: cell[1] for cell, card in self.state.grid.items() if card.rank == one.rank}
        return alike == {one: row, other: row}


def slice_of(name):
    """Three of each theme from the first level, and one from the second."""
    found, draw = cards.puzzles(name), random.Random(0)
    return [
        found.pose(row)
        for theme in found.themes
        for level, size in ((1, 3), (2, 1))
        for row in draw.sample(
            [r for r in found.rows if (r.theme, r.level) == (theme, level)], size
        )
    ]


@pytest.mark.parametrize("name", MAIN)
def test_a_theme_and_its_clue_are_true_of_the_puzzle(name):
    once_untrue = {"cisco": [52], "crescent": [0, 72, 140], "criss-cross": [70, 86]}[name]
    for puzzle in [*slice_of(name), *(cards.puzzles(name)[at] for at in once_untrue)]:
        assert Judge(puzzle).untrue() == [], puzzle.state


@pytest.mark.parametrize(
    ("name", "at", "theme", "clue"),
    [
        ("cisco", 0, "use a King", "There is no way without moving a King to a space."),
        ("crescent", 72, "hold a card back", "A sentence that nothing tests."),
        ("crescent", 140, "prepare the rotation", "K♣ in pile 1 has to move before you rotate."),
        ("criss-cross", 70, "the right pair", "Of the 2 pairs on offer, 1 can begin a win."),
    ],
)
def test_the_judge_finds_a_planted_claim(name, at, theme, clue):
    planted = replace(cards.puzzles(name)[at], theme=theme, clue=clue)
    assert Judge(planted).untrue() == [theme, clue]


@pytest.mark.parametrize("name", MAIN)
def test_every_puzzle_is_solved_and_worded_with_no_hidden_card(name):
    for puzzle in cards.puzzles(name):
        puzzle.mark(puzzle.solution)
        seen = puzzle.state.visible()
        cards.Game(seen).step_all(puzzle.solution)  # it would ask for a `??`
        assert puzzle.clue.endswith(".")
        assert set(named(f"{puzzle.prompt} {puzzle.clue}")) <= set(seen.all_cards())


@pytest.mark.parametrize("name", MAIN)
def test_every_theme_has_small_puzzles_to_begin_with_and_harder_ones(name):
    found = cards.puzzles(name)
    assert len({row.id for row in found.rows}) == len(found)
    sizes = Counter((puzzle.theme, puzzle.level) for puzzle in found)
    for theme in found.themes:
        assert sizes[theme, 1] >= 15 and sizes[theme, 2] >= 5 and sizes[theme, 3] >= 2
    for puzzle in (puzzle for puzzle in found if puzzle.level == 1):
        seen = puzzle.state.visible()
        if name == "criss-cross":
            assert len(seen.grid) <= 8 and not seen.slid
        else:
            face_up = [card for pile in seen.piles_in_play() for card in pile if card.rank]
            assert puzzle.within <= 3 and len(face_up) <= 24


def test_a_question_in_criss_cross_says_where_the_turn_stands():
    for puzzle in cards.puzzles("criss-cross"):
        state, prompt = puzzle.state, puzzle.prompt
        assert f"It is phase {state.phase}" in prompt
        assert ("A turn is under way" in prompt) == ("close" in state.legal_moves())
        assert set(named(prompt)) == {state.grid[cell] for cell in state.slid}
        assert ("no pair can go until you close up" in prompt) == bool(state.slid)


@pytest.mark.parametrize("name", ["cisco", "crescent"])
def test_a_question_tells_of_twins_and_rotations(name):
    for puzzle in cards.puzzles(name):
        state, prompt = puzzle.state.visible(), puzzle.prompt
        for card in named(prompt)[:1]:
            assert ("already" in prompt) == (card in state.cards_out())
            assert ("Either" in prompt) == (sum(state.piles_in_play(), ()).count(card) == 2)
        if name == "crescent":
            left = ["No rotation is left", "rotate once", "rotate twice", "rotate 3 times"]
            assert left[state.rotations] in prompt


def test_a_deal_is_barred_in_cisco_and_a_king_keeps_its_capital():
    found = cards.puzzles("cisco")
    for puzzle in found:
        assert bool(puzzle.state.stock) == ("without dealing" in puzzle.prompt)
        assert puzzle.barred == ("deal" if puzzle.state.stock else "")
    assert found[150].title == "Use a King"


@pytest.mark.parametrize(
    ("name", "size", "digest"),
    [
        ("cisco", 197, "e0d9684c2033"),
        ("crescent", 158, "1739f31111d0"),
        ("criss-cross", 156, "b8c2c2583fab"),
    ],
)
def test_a_released_puzzle_keeps_its_index_id_position_and_question(name, size, digest):
    found = cards.puzzles(name)
    text = "\n".join(
        f"{puzzle.id} {puzzle.first_theme.capitalize()} {puzzle.task} "
        f"{puzzle.state} {puzzle.within} {row.target}"
        for row, puzzle in zip(found.rows[:size], found, strict=False)
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("name", "indexes", "first_themes"),
    [
        ("cisco", (0, 52, 150), ["free a card", "turn a card", "make a space", "use a King"]),
        ("crescent", (0, 72, 73, 140), ["dig", "prepare the rotation", "hold a card back"]),
        (
            "criss-cross",
            (0, 70, 86),
            ["the right pair", "the right slide", "plan for the transposition"],
        ),
    ],
)
def test_homework_and_practice_kept_by_an_earlier_release_survive(
    data_folder, name, indexes, first_themes
):
    shutil.copytree(OLD, data_folder)
    found = cards.puzzles(name)
    homework = [found[at] for at in indexes]
    tour = cards.walkthrough(homework, show_me=False)
    assert tour.answers == [puzzle.solution for puzzle in homework]
    assert cards.mark_class(homework, {"Ann": tour.code}).scores == {"Ann": len(indexes)}
    for theme in first_themes:
        trainer = cards.practice(name, theme)
        assert trainer.puzzle.theme == theme
    assert trainer.progress.solved() == {found.rows[at].id for at in indexes[1:]}


@pytest.mark.parametrize("name", MAIN)
def test_homework_that_was_chosen_by_theme_and_level_can_be_chosen_again(name):
    size, digest = RELEASED[name]
    labels = [f"{puzzle.first_theme} {puzzle.first_level}" for puzzle in cards.puzzles(name)[:size]]
    assert hashlib.sha256(" ".join(labels).encode()).hexdigest()[:12] == digest


def test_a_barred_move_may_be_spelt_in_any_way_that_can_be_read():
    def exercise(barred):
        position = "game: cisco\n1: AS 8H\n2: 9C\n3: 9S"
        return cards.Exercise(position, "Dig.", cards.goals.on_foundation("AS"), barred=barred)

    assert "not allowed" in exercise("1:1>2").why_wrong("1>2 1>F")
    assert exercise(" Deal ").barred == "deal"
    with pytest.raises(cards.ParseError, match="nonsense"):
        exercise("nonsense")


@pytest.mark.parametrize("name", MAIN)
def test_the_mining_script_finds_and_classifies_a_stored_puzzle_again(name):
    miner = runpy.run_path(STORED.parents[1] / "scripts" / "mine_puzzles.py")
    found = cards.puzzles(name)
    easiest = {row.theme: row for row in found.rows if row.level == 1}
    for row in easiest.values():
        assert miner["reclassified"](name, row) == row
        candidates = miner["FIND"][name](found.pose(row).state, row.level)
        assert row.target in [candidate.target for candidate in candidates]
