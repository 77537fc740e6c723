"""The tip pages, and the stored surveys of what each tip is worth.

What a page shows is worked out here a second time, from the rules alone.
"""

import re
from functools import cache
from itertools import pairwise

import pytest

import cards
from cards.coach.results import from_record
from cards.coach.tips import following, tip_surveys, tips_of
from cards.core.game import after
from cards.core.move import Carry
from scripts.find_tip_examples import CLAIMS
from tests.support import MAIN

TIPS = {(name, key): tip for name in MAIN for key, tip in tips_of(name).items()}
each_tip = pytest.mark.parametrize(("name", "key"), TIPS)
tip_pages = cache(cards.book.tip_pages)


def page_of(name, key):
    return next(page for page in tip_pages(name) if page.title == TIPS[name, key].title)


def example(name, key):
    _, good, bad = (page := page_of(name, key)).versions
    return page.state, good.answer(), bad.answer()


def tops(state):
    return [pile[-1] for pile in state.piles_in_play() if pile]


def gone(state):
    return len(state.cards_out())


def breaks(pile):
    return sum(a.suit != b.suit or abs(a.rank - b.rank) not in (1, 12) for a, b in pairwise(pile))


def wrongly_placed(state):
    return sum(
        (under.rank, under.red) != (card.rank + 1, not card.red)
        for column in range(1, 11)
        for under, card in pairwise(state.face_up(column))
    )


def lead(state):
    """How far apart the two foundations of each suit are, in all."""
    return sum(abs((up - 1) - (13 - down)) for up, down in zip(state.up, state.down, strict=True))


def worst(state):
    return max(map(breaks, state.piles))


# Each takes the position and the two lines.
SHOWS = {
    "low": lambda s, good, bad: (
        good[0].target == bad[0].target
        and after(s, good[:1]).column(good[0].source)[-1].rank <= 3
        and gone(after(s, good)) > gone(after(s, bad))
    ),
    "timing": lambda s, good, bad: (
        good[1:] == bad == [s.read_move("deal")]
        and wrongly_placed(s.step(good[0])) < wrongly_placed(s)
    ),
    "short": lambda s, good, bad: (
        good[1:] == bad
        and not after(s, bad).stock
        and after(s, good).column(10)[-1].rank <= 3 < after(s, bad).column(10)[-1].rank
    ),
    "king": lambda s, good, bad: (
        good[0].target == bad[0].target
        and not s.column(good[0].target)
        and s.face_down[good[0].source - 1] > s.face_down[bad[0].source - 1] > 0
    ),
    "chains": lambda s, good, bad: (
        all(s.step(move).face_down == s.face_down for move in s.legal_moves())
        and sum(after(s, good).face_down) < sum(after(s, bad).face_down)
    ),
    "breaks": lambda s, good, bad: worst(after(s, good)) < worst(s) == worst(after(s, bad)),
    "piles": lambda s, good, bad: (
        len(tops(after(s, good))) == len(tops(s)) > len(tops(after(s, bad)))
    ),
    "level": lambda s, good, bad: (
        good[0].source == bad[0].source and lead(after(s, good)) < lead(s) < lead(after(s, bad))
    ),
    "runs": lambda s, good, bad: (
        len(good) > 3 and len(set(good[:-1])) == 1 and gone(after(s, good)) > gone(after(s, bad))
    ),
    "look": lambda s, good, bad: (
        [gone(after(s, good[:size])) - gone(s) for size in (1, 2, 3)] == [0, 0, 1]
        and good[1] not in s.legal_moves()
        and good[1] not in after(s, bad).legal_moves()
    ),
    "pairs": lambda s, good, bad: (
        gone(after(s, good)) > gone(after(s, bad)) and not after(s, bad).pairs()
    ),
    "slide": lambda s, good, bad: (
        isinstance(good[0], Carry)
        and good[1:] == bad
        and after(s, good).pairs()
        and not after(s, bad).pairs()
    ),
    "turn": lambda s, good, bad: (
        good[1:] == bad
        and (s.phase, after(s, good).phase) == (1, 2)
        and after(s, good).pairs()
        and not after(s, bad).pairs()
    ),
    "ending": lambda s, good, bad: (
        after(s, good).status == "won" and cards.solve(s.step(bad[0])).verdict == "unwinnable"
    ),
}


@each_tip
def test_the_good_line_shows_the_tip_and_the_bad_one_does_not(name, key):
    state, good, bad = example(name, key)
    assert SHOWS[key](state, good, bad)
    assert page_of(name, key).answer() == good
    assert following(name)(state) == good[0]


@each_tip
def test_a_claim_refuses_its_lines_swapped_and_the_examples_of_other_tips(name, key):
    state, good, bad = example(name, key)
    claim = getattr(CLAIMS[name], key)
    assert not claim(state.visible(), bad, good)
    assert not claim(state.visible(), good, good)
    for other in (other for game, other in TIPS if game == name and other != key):
        state, good, bad = example(name, other)
        assert not claim(state.visible(), good, bad), other


@each_tip
def test_a_page_names_only_cards_that_show_and_places_them_truly(name, key):
    page = page_of(name, key)
    seen, text = page.state.visible(), " ".join(version.text for version in page.versions)
    named = re.findall(r"(\w+[♣♦♥♠])(?: in (?:column|pile) (\d+))?", text)
    assert named
    for label, place in named:
        among = seen.piles_in_play()[int(place) - 1] if place else set(seen.all_cards())
        assert [card.label for card in among].count(label) == 1, (label, place)


@each_tip
def test_the_table_gives_the_stored_wins_and_claims_no_more_than_they_show(name, key):
    best, without = (from_record(tip_surveys(name)[which]) for which in ("all", key))
    rows = cards.book.tips_table(name).rows
    (row,) = (row for row in rows if TIPS[name, key].title in row[0].text)
    assert (rows[1][1].text, row[1].text) == (f"{best.rate:.1%}", f"{without.rate:.1%}")
    assert (row[3].text == "The tip helps") == (cards.compare(best, without).interval[0] > 0)


@each_tip
def test_the_stored_words_are_true_of_the_stored_board(name, key):
    state, good, bad = example(name, key)
    ask, with_tip, without_tip = page_of(name, key).versions
    shown = ask.text, with_tip.text, without_tip.text, ask.marks
    assert getattr(CLAIMS[name], key)(state.visible(), good, bad) == shown


def test_the_ids_that_readers_have_stored_are_kept():
    assert [" ".join(tips_of(name)) for name in MAIN] == [
        "low timing short king chains",
        "breaks piles level runs look",
        "pairs slide turn ending",
    ]


@pytest.mark.parametrize("name", MAIN)
def test_the_stored_worth_of_the_tips_is_what_the_player_does(name):
    stored = from_record(tip_surveys(name)["all"])
    fresh = cards.survey(name, "tips", list(stored.outcomes)[:3], jobs=1, progress=False)
    assert fresh.outcomes.items() <= stored.outcomes.items()
    assert len(tip_pages(name)) == len(cards.book.tips_table(name).rows) - 3 >= 4
