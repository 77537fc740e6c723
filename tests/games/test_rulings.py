"""The readings part where the pages say that they do, and each sentence agrees with its board."""

import json
import re
from dataclasses import replace

import pytest

import cards
from cards.book.provenance import seed
from cards.book.rules import surveys
from cards.coach.results import from_record
from cards.core.card import ACE, KING, PACK
from cards.core.game import after
from cards.environment import SEEDS
from cards.games.criss_cross.rules import GAP, VACATED
from cards.lessons.steps import step_marks
from cards.table.layouts import lay_out
from cards.table.view.layout import Viewport
from tests.support import MAIN

RULED = [(name, rule.id) for name in MAIN for rule in cards.rules(name) if rule.ruling]
PLAYABLE = {
    ("crescent", "no-return"): {"transfers": True},
    ("crescent", "rotation"): {"when_blocked": True},
    ("criss-cross", "new-round"): {"refill": "rows"},
}
BOOKS = seed("comparisons")["crescent-rule-books"]


def page_of(name, rule):
    (page,) = (page for page in cards.book.ruling_pages(name) if page.rule == rule)
    return page


def readings(name, rule):
    return page_of(name, rule).versions


def outcome(version):
    return after(version.state, version.shows)


def moves(state):
    return {str(move) for move in state.legal_moves()}


def test_there_is_a_page_for_each_of_the_nine_rulings():
    pages = [(name, page.rule) for name in MAIN for page in cards.book.ruling_pages(name)]
    assert pages == RULED
    assert len(pages) == 9
    assert cards.book.ruling_pages("klondike") == []


@pytest.mark.parametrize(("name", "rule"), RULED)
def test_a_page_gives_the_ruling_and_two_outcomes(name, rule):
    page = page_of(name, rule)
    ours, other = page.versions
    ruled = page.state.rule(rule)
    for words in (ruled.ruling.gap, ruled.ruling.decision, ruled.ruling.why):
        assert words in page.text
    assert page.state == ours.state == cards.parse(str(ours.state))
    assert ours.shows and not ours.state.options
    assert outcome(ours).visible() != outcome(other).visible()
    assert other.state.options == PLAYABLE.get((name, rule), {})
    assert ours.free == other.free == ((name, rule) in PLAYABLE) == (not other.closed)


@pytest.mark.parametrize(("name", "rule"), RULED)
def test_what_a_page_names_is_on_its_board(name, rule):
    for version in readings(name, rule):
        views = [lay_out(state, Viewport(440)) for state in (version.state, outcome(version))]
        showing = {card.label for card in PACK if any(view.find(card) for view in views)}
        showing |= {card.label for card in outcome(version).cards_out()}
        assert set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", version.text)) <= showing
        for mark in version.marks:
            assert step_marks(replace(version, marks=(mark,), shows=""), views[0]), mark
        if version.refused:
            with pytest.raises(cards.IllegalMove) as refusal:
                version.state.step(version.refused)
            assert refusal.value.rule == rule


@pytest.mark.parametrize(("name", "rule"), PLAYABLE)
def test_a_playable_reading_has_the_same_cards_and_its_measured_odds(name, rule):
    ours, other = readings(name, rule)
    assert replace(ours.state, **PLAYABLE[name, rule]) == other.state
    player = "hinted" if rule == "rotation" else "tips"
    theirs, usual = surveys(name, other.state.options)[player], surveys(name, {})[player]
    found = cards.compare(theirs, usual)
    assert found.played == theirs.played == usual.played
    shown = [float(figure) for figure in re.findall(r"[+-]?\d+\.\d", other.text)]
    measured = theirs.rate, usual.rate, found.difference, *found.interval
    assert shown == pytest.approx([100 * share for share in measured], abs=0.051)
    assert ("could be chance" in other.text) == ("could be chance" in repr(found))


def test_a_king_that_moves_escapes_the_last_deal():
    ours, other = readings("cisco", "spaces")
    assert ours.state.column(3) == ("KS", "6H") and not ours.state.column(10)
    assert str(ours.answer()[0]) == "3:2>10"
    assert "6H" in outcome(ours).tops and not outcome(ours).stock
    assert other.state == ours.state.step("deal")
    assert other.state.column(3) == ("KS", "6H", "7H") and other.state.column(2)[-1] == "5H"
    assert not [move for move in moves(other.state.step("2>F")) if move.startswith("3>")]


def test_a_deal_fills_the_space_or_skips_it():
    ours, other = readings("cisco", "round-deal")
    start, dealt, stock = ours.state, outcome(ours), iter(ours.state.stock)
    assert not start.column(4) and dealt.column(4) == ("7D",)
    assert dealt.face_up(6)[-1] == "KD" and not [m for m in moves(dealt) if m.startswith("6>")]
    columns = tuple(column and (*column, next(stock)) for column in start.columns)
    assert other.state == replace(start, columns=columns, stock=tuple(stock))
    assert (len(start.stock), len(other.state.stock)) == (49, 40)
    assert other.state.step("7>4").column(4) == ("KD",)


def test_a_foundation_stops_or_goes_round_again():
    ours, other = readings("crescent", "foundations")
    start = ours.state
    assert (start.up[0], start.lift(8), ours.refused) == (KING, "AC", "8>up")
    assert outcome(ours).foundation("down", "C")[-3:] == ("3C", "2C", "AC")
    piles = (*start.piles[:7], start.piles[7][:-1], *start.piles[8:])
    assert other.state == replace(start, piles=piles, up=(ACE, *start.up[1:]))
    assert "AC" not in sum(piles, start.foundation("down", "C"))


def test_a_card_stays_on_its_foundation_or_crosses():
    ours, other = readings("crescent", "no-return")
    start = ours.state
    assert (start.up[0], start.down[0], start.piles[3][0], start.lift(16)) == (7, 8, "8C", "9C")
    assert moves(start) == {"rotate"}
    assert str(other.answer()[0]) == ours.refused
    assert outcome(other).foundation("up", "C")[-5:] == ("7C", "8C", "9C", "TC", "JC")
    for version in (ours, other):
        assert cards.solve(outcome(version), nodes=50_000).verdict == "winnable"


def test_waiting_to_be_blocked_loses_a_game_that_could_be_won():
    ours, other = readings("crescent", "rotation")
    assert moves(ours.state) == {"8>up", "rotate"} and moves(other.state) == {"8>up"}
    assert [ours.state.lift(8), after(ours.state, "rotate").lift(9)] == ["KH", "QS"]
    assert after(ours.state, "rotate 9>up 9>up 9>8").piles[7] == ("KH", "AH")
    assert outcome(ours).status == "won"
    assert outcome(other).status == "lost" and outcome(other).lift(9) == "AH"
    assert cards.solve(other.state).verdict == "unwinnable"


def test_a_short_diagonal_lapses_or_counts():
    ours, other = readings("criss-cross", "diagonals")
    start = ours.state
    assert (start.grid["b4"], start.grid["d2"]) == ("KH", "KD")
    assert {"a5", "b4", "c3", "d2", "e1"} - start.grid.keys() == {"e1"}
    assert moves(start) == {"transpose"}
    assert other.state.grid == {c: card for c, card in start.grid.items() if card.rank != KING}
    assert (other.state.phase, other.state.gaps) == (1, ["d2", "b4"])


def test_the_centre_pairs_twice_in_a_round_or_once():
    ours, other = readings("criss-cross", "centre")
    start = ours.state
    one, two, three, *rest = start.rows
    queens = start.waste
    rows = one, (two[0], queens[0], *two[1:]), (*three[:2], queens[1], *three[2:]), *rest
    assert after(replace(start, rows=rows, waste=()), "b2+c3 close") == start
    assert moves(start) == {"a1+c3", "c3+e1"}
    assert [start.grid[cell] for cell in ("a1", "c3", "e1")] == ["8D", "8S", "8H"]
    assert other.state == start._transpose()
    assert other.state.grid["b3"] == "8S"


def test_a_slide_stands_alone_or_leads_to_another():
    ours, other = readings("criss-cross", "slides")
    start = ours.state
    assert (start.grid["a2"], start.slid, start.rows[2][0]) == ("2H", {"a2"}, VACATED)
    assert (start.grid["a4"], ours.refused) == ("4H", "a4>a3")
    assert outcome(ours).grid["b4"] == "8D" and len(outcome(ours).rows[2]) == 4
    chained = replace(start, rows=start._with({"a3": GAP}))
    assert other.state == after(chained, "a4>a3 close")
    assert other.state.read_move("8C+8D") in other.state.pairs()
    assert (other.state.grid["a1"], other.state.grid["a4"]) == ("8C", "8D")


def test_the_last_refill_goes_down_or_across():
    ours, other = readings("criss-cross", "new-round")
    start, down, across = ours.state, outcome(ours), outcome(other)
    assert len(start.stock) == 7
    assert {cell[0] for cell in down.grid.keys() - start.grid.keys()} == set("bcd")
    assert (down.grid["b2"], down.grid["b4"], moves(down)) == ("5S", "5H", {"b2+b4"})
    assert [len(row) for row in across.rows[:3]] == [5, 5, 5]
    assert (across.grid["a5"], across.grid["b4"], moves(across)) == ("4C", "4H", {"a5+b4"})


def test_each_rule_book_is_played_as_it_is_tabled():
    versions, table = cards.book.rule_book_page().versions, cards.book.rule_book_odds()
    plot = cards.book.rule_book_plot()
    for said, version, row in zip(BOOKS["rows"][1:], versions, table.rows[1:], strict=True):
        name, piles, crossing, back, rotations = said
        state = version.state
        assert version.title.split()[-1] in name and row[0].text == version.title
        assert state.piles == versions[0].state.piles and version.free
        assert state.face_down == piles.startswith("only the tops")
        assert state.transfers == crossing.startswith("yes")
        assert state.rotations == int(rotations)
        assert ("cannot" in version.text) == (back == "yes")
        found = surveys("crescent", state.options)
        assert set(found) == ({"hinted"} if state.face_down else {"tips", "hinted"})
        for survey in found.values():
            low, high = (100 * end for end in survey.interval)
            figure = f"{survey.rate:.1%} ({low:.1f} to {high:.1f})"
            assert f"{version.title}: {figure}" in repr(plot)
            assert figure == row[2 if survey.player == "tips" else 3].text


@pytest.mark.parametrize("path", sorted(SEEDS.glob("readings/*.json")), ids=lambda path: path.stem)
def test_a_stored_survey_is_what_its_player_does(path):
    stored = from_record(json.loads(path.read_bytes()))
    assert stored.command.startswith("python benchmarks/readings.py")
    assert stored.span == surveys(stored.game, {})[stored.player].span
    firsts = {end: number for number, end in reversed(stored.outcomes.items())}
    fresh = cards.survey(
        stored.game, stored.player, firsts.values(), progress=False, jobs=1, **stored.options
    )
    assert fresh.outcomes.items() <= stored.outcomes.items()
