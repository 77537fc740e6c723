"""The notebooks as they are stored, and the data that they are made from."""

import re
from statistics import median

import nbformat
import pytest
from nbconvert import HTMLExporter

import cards
from cards.book.provenance import FOOTINGS, seed
from cards.book.rules import surveys
from cards.coach.catalogue import entry
from cards.coach.results import from_record, stored_surveys
from cards.coach.tips import tip_surveys
from cards.environment import chapter_paths
from tests.own_games import Pyramid
from tests.support import MAIN

BOOK = chapter_paths()
CHAPTERS = range(1, len(BOOK) + 1)
SHOWS_A_BOARD = re.compile(
    r"cards\.(play|walkthrough|replay|rules_lab|variants|typed|explore|practice|enter|annotated|phase_diagram)\("
)


@pytest.mark.parametrize("path", BOOK, ids=lambda path: path.stem)
def test_a_notebook_reads_well_unrun(path):
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, 4)
    assert path.stat().st_size < 1_500_000
    assert "jupyter.widget" not in text
    assert "deal/s" not in text  # a progress bar, frozen at its start
    boards = [c for c in notebook.cells if c.cell_type == "code" and SHOWS_A_BOARD.search(c.source)]
    assert boards
    assert all(any("image/png" in out.get("data", {}) for out in c.outputs) for c in boards)
    assert HTMLExporter().from_notebook_node(notebook)[0].count("data:image/png") >= len(boards)
    links = re.findall(r"\]\(([\w-]+\.ipynb)", text)
    assert links
    assert set(links) <= {other.name for other in BOOK}


def test_the_books_tables_open_on_winnable_deals():
    code = "\n".join(cell.source for path in BOOK for cell in nbformat.read(path, 4).cells)
    tables = set(re.findall(r'cards\.play\("(cisco|crescent|criss-cross)", deal=(\d+)', code))
    assert {entry(name, int(number)).verdict for name, number in tables} == {"winnable"}


def test_every_claim_has_a_source_and_every_source_is_used():
    cited = {
        rule.source
        for game in [*MAIN, *cards.FAMILY, cards.Recipe(columns=9), Pyramid]
        for rule in cards.rules(game)
    }
    for fact in (fact for facts in seed("facts").values() for fact in facts):
        assert fact["grade"] in FOOTINGS
        assert bool(fact["sources"]) == (fact["grade"] != "not-found")
        assert (fact["grade"] == "family") == (fact["sources"] == ["family-account"])
        cited.update(fact["sources"])
    cited.update(key for table in seed("comparisons").values() for key in table["sources"])
    assert cited == set(seed("sources"))


@pytest.mark.parametrize("name", MAIN)
def test_the_table_and_the_sheet_come_from_the_rules(name):
    table, sheet = repr(cards.book.rules_table(name)), cards.book.rules_sheet(name)
    for rule in cards.rules(name):
        assert rule.text in table
        assert rule.text.replace("'", "&#x27;") in sheet.html
        assert not rule.ruling or (rule.ruling.gap in table and rule.ruling.why in table)


def test_memory_record_and_inference_are_kept_apart():
    footings = [row[0].lead for row in cards.book.facts("cisco").rows[1:]]
    assert list(dict.fromkeys(footings)) == [
        "Family memory",
        "Documents",
        "Our inference",
        "Not found",
    ]
    assert footings == sorted(footings, key=footings.index)


def test_a_readers_title_stays_text_on_the_sheet():
    assert "<script>" not in cards.book.rules_sheet(cards.Recipe("<script>"))._repr_html_()


def prose(chapter):
    cells = nbformat.read(BOOK[chapter - 1], 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def headings(chapter):
    return {title.replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", prose(chapter))}


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_link_to_a_section_leads_to_a_heading(chapter):
    text = prose(chapter)
    links = set(re.findall(r"\]\(#(.+?)\)", text))
    assert links <= headings(chapter)
    assert ("Learn-it" in links) == ("Learn-it" in headings(chapter))
    for other, heading in re.findall(r"\]\((\d+)-[\w-]+\.ipynb#(.+?)\)", text):
        assert heading in headings(int(other))


def won(game, player, **options):
    stored = [s for s in stored_surveys() if (s.game, s.player) == (game, player)]
    return (surveys(game, options)[player] if options or not stored else stored[0]).rate


def gain(game, player, **options):
    """The least that an option is worth, at 95%."""
    return cards.compare(surveys(game, options)[player], surveys(game, {})[player]).interval[0]


def tips_that_help(game):
    """With what each is worth; "none" stands for all of them."""
    stored = {key: from_record(record) for key, record in tip_surveys(game).items()}
    found = {key: cards.compare(stored["all"], survey) for key, survey in stored.items()}
    return {key: worth.difference for key, worth in found.items() if worth.interval[0] > 0}


def typical_win(game):
    wins = (cards.solve(cards.deal(game, number), nodes=20_000).moves for number in range(1, 10))
    return median(len(moves) for moves in wins if moves)


def black_hole():
    """Chapter 9's stored rows: limit, won, lost, undecided, and the interval's ends."""
    (cell,) = (cell for cell in nbformat.read(BOOK[8], 4).cells if cell.id == "reproduced")
    rows = cell.outputs[0].text.splitlines()[1:]
    return [tuple(map(int, re.findall(r"\d+", row))) for row in rows]


def lucie_odds():
    """Chapter 10's stored row: deals, the share won each way, and the least that the lead is."""
    (cell,) = (cell for cell in nbformat.read(BOOK[9], 4).cells if cell.id == "odds")
    _, deals, ours, other, lead = cell.outputs[-1].data["text/plain"].splitlines()[1].split(" | ")
    shares = (float(share.partition("%")[0]) for share in (ours, other))
    return int(deals), *shares, float(re.search(r"interval (\S+)", lead)[1])


def without_undecided(row):
    return round(100 * row[1] / (row[1] + row[2]), 1)


def about(figure):
    return pytest.approx(figure, rel=0.15)


FIVE, FOUR = {"rotations": 5}, {"rotations": 4, "transfers": True}
MILLIGANS = "milligan-yukon", "lexington-harp"
# Every measured figure that the prose gives in words, with what makes it true.
FIGURES = {
    "about 200 moves": lambda: typical_win("cisco") == about(200),
    "about 150 moves": lambda: typical_win("crescent") == about(150),
    "about 60 moves": lambda: typical_win("criss-cross") == about(60),
    "kindest to a player who does not plan far ahead": lambda: (
        max(MAIN, key=lambda game: won(game, "greedy")) == "cisco"
    ),
    "think in chains: it is the only tip whose loss shows clearly": lambda: (
        set(tips_that_help("cisco")) == {"chains", "none"}
    ),
    "much better player than the one with only three habits": lambda: (
        won("cisco", "greedy") > won("cisco", "tips") - tips_that_help("cisco")["none"] + 0.2
    ),
    "earn their place: pouring runs, mending the worst pile and keeping your piles": lambda: (
        set(tips_that_help("crescent")) == {"runs", "breaks", "piles", "none"}
    ),
    "followed all five still lost most": lambda: won("crescent", "tips") < 0.5,
    "All four help, and sliding far more than the rest": lambda: (
        2 * max(tips_that_help("criss-cross")[tip] for tip in ("pairs", "turn", "ending"))
        < tips_that_help("criss-cross")["slide"]
    ),
    "Losing all five costs far more than losing chains alone": lambda: (
        tips_that_help("cisco")["none"] > 2 * tips_that_help("cisco")["chains"]
    ),
    "every tip helps, and sliding is most of the game": lambda: (
        len(helping := tips_that_help("criss-cross")) == 5
        and helping["slide"] > won("criss-cross", "tips") / 2
    ),
    "The first changes how often you will win": lambda: (
        gain("crescent", "tips", transfers=True) > 0
    ),
    "they change the odds a great deal": lambda: gain("crescent", "tips", **FIVE) > 0.3,
    "Deal 273 is one": lambda: not cards.deal("criss-cross", 273).legal_moves(),
    "the stock is one card short of fifty": lambda: len(cards.deal("cisco", 7).stock) == 49,
    "nearly every deal can be won": lambda: won("crescent", "all-seeing") > 0.95,
    "nearly every deal comes out under any of them": lambda: all(
        won("crescent", "hinted", **options) > 0.95
        for options in ({}, {"transfers": True}, FOUR, FIVE)
    ),
    "crossing between foundations helps, and more rotations help more": lambda: (
        gain("crescent", "tips", transfers=True) > 0
        and won("crescent", "tips", transfers=True)
        < min(won("crescent", "tips", **options) for options in (FOUR, FIVE))
    ),
    "86.9% lies inside every row's interval": lambda: all(
        low < 86.9 < high for *_, low, high in black_hole()
    ),
    "our answer is 70% to 93%": lambda: black_hole()[-1][4:] == (70, 93),
    "The last row would give 87.4%": lambda: without_undecided(black_hole()[-1]) == 87.4,
    "the first would give 67.2%": lambda: without_undecided(black_hole()[0]) == 67.2,
    "the 25 deals that are still undecided": lambda: black_hole()[-1][3] == 25,
    "only one game in four": lambda: (
        round(won("crescent", "hinted", transfers=True, face_down=True), 2) == 0.25
    ),
    "more than five times as often": lambda: lucie_odds()[2] > 5 * lucie_odds()[1],
    "in these 500 deals": lambda: lucie_odds()[0] == 500,
    "far too large to be luck": lambda: lucie_odds()[3] > 5,
    "it turns out to matter": lambda: (
        won("criss-cross", "tips") - won("criss-cross", "tips", refill="rows") > 0.1
    ),
    "the same 500 numbered deals": lambda: {s.played for s in stored_surveys()} == {500},
    "about one in a hundred at most": lambda: (
        round(100 * max(1 - won(game, "all-seeing") for game in MAIN)) == 1
    ),
    "greedy play wins about three games in four": lambda: abs(won("cisco", "greedy") - 0.75) < 0.04,
    "only about one game in a hundred": lambda: (
        round(100 * (won("cisco", "all-seeing") - won("cisco", "hinted"))) == 1
    ),
    "one move ahead almost never wins": lambda: won("crescent", "greedy") < 0.02,
    "win more than nine games in ten": lambda: won("criss-cross", "hinted") > 0.9,
    "lost a few games of Cisco, and not one game of either": lambda: (
        0.97 < won("cisco", "hinted") < 1 == min(won(game, "hinted") for game in MILLIGANS)
    ),
    "a little better at Solitaire.gg's Milligan Yukon than at Cisco, but clearly worse": lambda: (
        won(MILLIGANS[1], "greedy") + 0.1 < won("cisco", "greedy") < won(MILLIGANS[0], "greedy")
    ),
}


@pytest.mark.parametrize("words", FIGURES)
def test_a_figure_in_the_prose_is_said_once_and_is_true(words):
    assert sum(prose(chapter).count(words) for chapter in CHAPTERS) == 1
    assert FIGURES[words]()


def test_no_odds_are_typed_into_the_prose_unchecked():
    share = r"(games?|deals?|one|two|three|nine) ((in|of) \d+|in (three|four|five|ten|a hundred))"
    quoted = "rates its Crescent Four at 30%", "report that 86.9% of its deals"
    odds = rf"[\d.]+%|\b{share}\b"
    for chapter in CHAPTERS:
        text = prose(chapter)
        for words in (*FIGURES, "95% interval", *quoted):
            text = text.replace(words, "")
        assert not re.search(odds, text), BOOK[chapter - 1].name
