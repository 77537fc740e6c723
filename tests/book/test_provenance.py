"""A reader's game records its sources, facts and rulings, and learns where two readings part."""

import asyncio
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

import cards
from cards import book
from cards.book.late_output import LateOutput
from cards.coach.readings import Differs, PartingSearch
from cards.core.game import replay
from cards.core.registry import GAMES
from tests.cited_games import CADOGAN, KingsFill, Lucie, Pairs, ruled
from tests.own_games import Pyramid


def test_a_game_without_rulings_promises_none():
    table = book.rules_table(Pyramid)
    assert {len(row) for row in table.rows} == {1}
    assert "ruling" not in table._repr_html_()
    assert book.ruling_pages(Pyramid) == []
    assert repr(book.timeline(Pyramid)) == "No dated facts are recorded yet."
    with pytest.raises(ValueError, match="nothing to measure"):
        book.ruling_odds(Pyramid)


def test_what_a_class_cites_is_in_every_table():
    assert repr(book.timeline(Lucie)) == "1914: It is in print by 1914. (Documents, read by us)"
    assert [row[2].text for row in book.facts(Lucie).rows[1:]] == ["1", "2", ""]
    assert [row[1].text for row in book.sources("lucie").rows[1:]] == [CADOGAN.title, "PySolFC"]
    rulings = [ruling for rule in cards.rules(Lucie) for ruling in rule.rulings]
    assert len(rulings) == 3
    table, sheet = book.rules_table(Lucie), book.rules_sheet(Lucie).html
    assert {len(row) for row in table.rows} == {3}
    assert all(r.gap in repr(table) and r.decision in sheet for r in rulings)
    assert f"Source: {CADOGAN.title}." in sheet


def test_the_librarys_own_rules_are_not_credited_to_the_authors_source():
    added = [rule for rule in cards.rules(Lucie) if rule.source != CADOGAN]
    assert [rule.id for rule in added] == ["moving", "end"]
    table = book.rules_table(Lucie)
    assert all(rule.text in table.note and rule.text not in repr(table.rows) for rule in added)
    assert "The library adds rules 2 and " in book.rules_sheet(Lucie).html


def test_a_rewritten_rule_is_not_credited_to_the_parents_source():
    class Looser(Lucie):
        @cards.carry("fans", to="fans")
        def spaces(self, move):
            """Any card fills a space."""
            return True

    sources = {rule.id: rule.source for rule in cards.rules(Looser)}
    assert (sources["spaces"], sources["building"]) == ("own-game", CADOGAN)
    assert book.rules_table(Looser).rows[0][1].text == "Source"


@pytest.mark.parametrize("address", ["javascript:alert(1)", '"><script>', " data:text/html,x"])
def test_a_readers_text_stays_text(address):
    odd = '<script>"&'
    source = cards.Source(odd, "family", address=address, note=odd)

    @cards.cite(source, cards.Ruling(odd, odd, odd))
    class Odd(Pairs):
        title = odd
        facts = (cards.Fact(odd, source, when=odd, headline=odd),)

    shown = (book.timeline, book.evidence, book.rules_table, book.rules_sheet, book.questions)
    pages = [show(Odd)._repr_html_() for show in shown]
    pages.append(cards.walkthrough(book.ruling_pages(Odd))._page.value)
    for page in (BeautifulSoup(html, "html.parser") for html in pages):
        assert odd in page.text and not page.find("script")
        assert all(link["href"].startswith("https://") for link in page.find_all("a"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: cards.Source("A book", grade="good"), "'primary', 'secondary' or 'family'"),
        (lambda: cards.Fact("Old."), "needs a source"),
        (lambda: cards.Fact("Old.", "A book"), "a source is made with Source"),
        (lambda: cards.Fact("Old.", CADOGAN, when=1914), "when must be text"),
        (lambda: cards.Fact("Old.", [CADOGAN, cards.Source("Gran", "family")]), "give its grade"),
        (lambda: cards.cite(CADOGAN, "It stays empty."), "only Rulings"),
        (lambda: cards.cite(CADOGAN)(cards.Count(1)), "decorates a rule"),
        (lambda: cards.cite(CADOGAN)(Lucie.spaces), "cited twice"),
        (lambda: book.ruling_pages(ruled("Nobody")), "define that class first"),
        (lambda: book.ruling_pages(ruled(7)), "other is a class"),
        (lambda: book.ruling_pages(Pairs, {"space": ()}), "no ruling's page has the id 'space'"),
        (lambda: book.ruling_odds(Lucie, rule="building"), "rule must be 'spaces' or 'redeal'"),
    ],
)
def test_a_slip_is_named(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_a_reading_that_no_longer_fits_names_its_cell_in_one_line():
    class Spare(ruled("Stale")):
        extra = cards.Pile(at=(20, 20))

    Spare.__name__ = "Ruled"

    class Stale(Spare):
        @cards.action("extra")
        def tap(self):
            """Nothing happens."""

    with pytest.raises(ValueError, match=r"no piles 'extra'.*cell that has `class Stale`") as e:
        book.questions(ruled("Stale"))
    assert len(e.value._render_traceback_()) == 1


class Hidden(cards.Patience):
    @cards.set_up
    def hiding(self):
        """The first card is face down."""
        return self.put(self.piles[0], self.piles[0], face_down=1)


class NearlyAll(cards.Patience):
    def won(self):
        return len(self.discards) >= 10


class Turning(cards.Patience):
    @cards.automatic
    def turning(self):
        """A last card goes by itself."""
        return self.piles[0][:1] == self.piles[0] and self.turn(self.piles[0], to=self.discards)


class Passing(cards.Patience):
    @cards.action
    def bury(self):
        """Put the first pile's top card under it."""
        return self.put(self.piles[0], self.piles[0][-1:] + self.piles[0][:-1])


@pytest.mark.parametrize(
    ("other", "differs", "question"),
    [
        (Hidden, Differs.DEAL, "deal a game"),
        (NearlyAll, Differs.WIN, "is the game won"),
        (Turning, Differs.RESULT, "If I discard .* how do the cards lie"),
        (Passing, Differs.MOVES, "may I bury"),
    ],
)
def test_each_kind_of_parting_is_found_in_real_play_and_shown(other, differs, question):
    game = ruled(other)
    parting = PartingSearch(game.deal(1), cards.rules(game)[0].ruling).parting
    assert parting.differs == differs
    for state in (parting.ours, parting.other):
        assert replay(state.new_deal(state.number), parting.line)[-1] == state
    (page,) = book.ruling_pages(game)
    assert re.search(question, page.text) and re.search(question, repr(book.questions(game)))
    *_, ours, theirs = page.versions
    assert ours.text != theirs.text
    tour = cards.walkthrough(page)
    for at, version in enumerate(page.versions):
        tour.go(0, at)
        assert tour.game.state == version.state


def test_lucies_spaces_part_on_a_king_within_two_moves():
    spaces, early, odd_cards = book.ruling_pages(Lucie)
    assert [spaces.id, early.id, odd_cards.id] == ["spaces", "redeal", "redeal-2"]
    assert re.search(
        r"may I move K. to fan 18, or not\?” This is deal \d+, after 1 move", spaces.text
    )
    ours, other = spaces.versions
    assert isinstance(other.state, KingsFill) and other.state.step(other.shows)
    with pytest.raises(cards.IllegalMove) as refusal:
        ours.state.step(ours.refused)
    assert refusal.value.rule == "spaces"
    assert early.versions[1].refused == "redeal" and not odd_cards.versions


def test_a_subclass_keeps_its_own_rules_under_an_inherited_other_reading():
    class Grander(Lucie):
        redeals = cards.Count(5)

    other = book.ruling_pages(Grander)[1].versions[1]
    assert other.refused == "redeal" and other.state.redeals == 5


def test_readings_that_agree_say_how_far_they_were_tried():
    game = ruled(Pairs)
    search = PartingSearch(game.deal(1), cards.rules(game)[0].ruling, 300)
    assert not search.parting and search.deals > 1 and search.wins
    (page,) = book.ruling_pages(game, tries=300)
    assert f"all {search.positions} positions tried, from {search.deals} deals" in page.text


def test_an_author_may_choose_the_positions_as_our_chapters_do():
    mine = cards.Page("Mine", "Look.", Pairs.deal(3)), cards.Page("Yours", "No.", Pairs.deal(4))
    assert book.ruling_pages(ruled(Hidden), {"layout": mine})[0].versions == mine


def test_both_readings_are_measured_on_the_same_deals():
    game, quiet = ruled(NearlyAll), {"progress": False, "jobs": 1}
    (row,) = book.ruling_odds(game, "random", range(1, 21), **quiet).rows[1:]

    class Both(NearlyAll, Pairs):
        pass

    ours, other = (cards.survey(g, "random", range(1, 21), **quiet).rate for g in (game, Both))
    assert other > ours
    assert row[2].text.startswith(f"{ours:.1%}") and row[3].text.startswith(f"{other:.1%}")
    assert row[4].text.startswith(f"{100 * (other - ours):+.1f} points")


def test_odds_in_the_background_leave_the_kernel_free_and_come_to_the_same(monkeypatch):
    game, deals, shown = ruled(NearlyAll), range(1, 21), []
    handle = SimpleNamespace(update=lambda output, raw=False: shown.append(output))
    monkeypatch.setattr("IPython.display.display", lambda *_, **__: handle)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)

    async def cell():
        assert book.ruling_odds(game, "random", deals, background=True) is None
        assert not shown
        while LateOutput._latest._job.running:
            await asyncio.sleep(0.01)

    asyncio.run(cell())
    assert "1 of 20 deals" in shown[0]["text/plain"]
    assert repr(shown[-1]) == repr(book.ruling_odds(game, "random", deals, progress=False, jobs=1))


def test_our_own_other_readings_are_searched_in_the_same_way():
    asked = [each.ask for each in book.questions("crescent", tries=8_000).questions]
    assert asked[0].startswith("Will you play until this comes up")
    assert "may I move" in asked[1] and "may I rotate" in asked[2]


def test_the_manuals_example_gives_a_question(monkeypatch):
    monkeypatch.setitem(GAMES, "lucie", Lucie)  # the example takes this name
    manual, names = Path(__file__).parents[2] / "docs/provenance.md", {}
    exec(re.search(r"(?s)```python\n(.*?)```", manual.read_text(encoding="utf-8"))[1], names)
    assert "may I move K" in repr(book.questions(names["Lucie"]))


def test_a_recipe_called_cisco_does_not_get_ciscos_history():
    mine = cards.Recipe("Cisco", columns=9)
    assert not book.timeline(mine).events
    assert not any(page.versions for page in book.ruling_pages(mine))
    with pytest.raises(ValueError, match="no table to copy onto"):
        cards.enter(mine)
