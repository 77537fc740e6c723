"""The shape of the three games' chapters, and what editing must not lose."""

import html
import json
import random
import re
from pathlib import Path

import nbformat
import pytest

import cards
from cards.book.drawings import FRAMES, ROUND
from cards.core.game import replay
from cards.environment import NOTEBOOKS
from cards.handouts.python_code import with_show_me_off
from cards.lessons.games import lesson
from cards.table.layouts import lay_out
from cards.table.view.marks import pointer
from cards.table.view.scene import Label
from tests.support import MAIN, click_move, control

# What release 0.3 said of each topic: its claims and sources, and details from its prose.
RELEASED = json.loads((Path(__file__).parents[1] / "data" / "history-0.3.json").read_bytes())
each_game = pytest.mark.parametrize("name", MAIN)


def cells(topic):
    (path,) = NOTEBOOKS.glob("1-*.ipynb" if topic == "patience" else f"?-{topic}.ipynb")
    return nbformat.read(path, 4).cells


def shown(cell):
    """A cell's prose, or the HTML that it shows."""
    if cell.cell_type == "markdown":
        return cell.source
    return html.unescape("".join(out.get("data", {}).get("text/html", "") for out in cell.outputs))


@pytest.mark.parametrize("topic", RELEASED)
def test_no_released_fact_or_source_has_left_its_chapter(topic):
    page = "\n".join(map(shown, cells(topic)))
    assert [words for words in RELEASED[topic] if words not in page] == []


@each_game
def test_a_table_and_a_short_story_come_before_the_rules(name):
    title, table, story, timeline, evidence, learn = cells(name)[:6]
    assert title.source.startswith("# ") and "cards.play(" in table.source
    assert len(story.source.split()) < 140 and "timeline(" in timeline.source
    assert shown(evidence).count("<details>") == 1
    assert learn.source.startswith("## Learn it")


@each_game
def test_the_machines_cells_print_the_same_in_any_order_and_drive_its_table(name, capsys):
    code = [cell for cell in cells(name) if cell.cell_type == "code"]
    machine = [cell for cell in code if cell.id.startswith("machine-")]
    visible = [cell for cell in code if not cell.metadata.get("jupyter")]
    assert visible == machine[1:-1] and len(visible) in (5, 6)
    names = {"cards": cards}
    for cell in machine[:-1]:
        exec(cell.source, names)
    assert "cards.play(game)" in machine[-1].source
    table, chance = cards.play(names["game"]), random.Random(name)
    stepped = table.game.state
    assert stepped != names["start"]
    for _ in range(3):
        table.deal_out(cards.deal(name, 1))  # the reader has played on in the meantime
        for cell in chance.sample(visible * 2, 2 * len(visible)):
            capsys.readouterr()
            exec(cell.source, names)
            assert capsys.readouterr().out == "".join(out.text for out in cell.outputs)
        assert table.board.card_layout.state == stepped


@each_game
def test_the_machines_cells_run_on_another_deal_and_the_first_shows_it(name, capsys):
    code = [c.source for c in cells(name) if c.cell_type == "code" and c.id.startswith("machine-")]
    make_game, first, *rest, _ = code
    printed = set()
    for number in range(8, 20):
        names = {"cards": cards}
        exec(make_game, names)
        capsys.readouterr()
        exec(re.sub(r", \d+\)", f", {number})", first, count=1), names)
        printed.add(capsys.readouterr().out)
        exec("\n".join(rest), names)
    assert len(printed) == 12


@each_game
def test_the_other_cells_need_nothing_from_the_machine(name):
    for cell in cells(name):
        if cell.cell_type == "code" and not cell.id.startswith("machine-"):
            used = compile(cell.source, cell.id, "exec").co_names
            assert not {"game", "start", "state", "moves"} & set(used)


@each_game
def test_a_chapter_plays_every_ruling(name):
    (cell,) = (cell for cell in cells(name) if "ruling_pages" in cell.source)
    order = re.findall(r'"(.+?)"', cell.source.splitlines()[-2])
    assert sorted(order) == sorted(page.rule for page in cards.book.ruling_pages(name))


def test_the_finer_rulings_are_folded_until_they_are_asked_for():
    pages = cards.book.ruling_pages("crescent")
    tour = cards.walkthrough(pages, fold_after=1)
    while not control(tour, "Next").disabled:
        control(tour, "Next").click()
    assert (tour.index, len(control(tour, "Step").options)) == (0, 1)
    control(tour, "Finer points").click()
    assert (tour.index, len(control(tour, "Step").options)) == (1, 3)
    assert not control(tour, "Finer points")
    later = cards.walkthrough(pages, fold_after=1)
    control(later, "Carry on at step 2").click()
    assert later.index == 1
    with pytest.raises(ValueError, match="fold_after"):
        cards.walkthrough(pages, fold_after=0)


def test_the_position_to_type_can_be_pasted():
    (cell,) = (cell for cell in cells("cisco") if cell.id == "typing")
    table = cards.play("cisco", 1)
    control(table, "Copy / Paste").click()
    control(table, "A code, a typed position or a saved game").value = cell.source.split("```")[1]
    control(table, "Paste").click()
    assert table.game.state.columns[0] == ("9C", "4H")


def test_each_frame_of_the_round_shows_its_move():
    moves, states = ROUND.split(), replay(cards.CrissCross.deal(7), ROUND)
    pair, slide, close, stuck, transpose, refill = (made for _, _, made, _ in FRAMES)
    assert states[pair + 1].waste == ("QC", "QD")
    assert (moves[slide - 1], states[slide].grid["a1"]) == ("a2>a1", "TC")
    assert [moves[at - 1] for at in (close, transpose, refill)] == ["close", "transpose", "refill"]
    assert len(states[close].grid) - len(states[stuck].grid) == 2 * 8 and not states[stuck].pairs()
    for _, _, made, ringed in (FRAMES[2], FRAMES[4]):
        pairs = [set(states[made].report(pair).moved) for pair in states[made].pairs()]
        assert set(ringed.split()) in pairs
    for _, _, made, ringed in FRAMES:
        assert set(ringed.split()) <= set(states[made].grid.values())


@each_game
def test_the_plot_of_the_tips_has_the_tables_figures(name):
    rows = cards.book.tips_table(name).rows[2:]
    drawn = [s.text for s in cards.book.tips_plot(name).scene.shapes if isinstance(s, Label)]
    assert [text for text in drawn if " to +" in text] == [row[2].text for row in rows]
    assert (rows[-1][0].text, rows[-1][3].text) == ("With no tip", "The tips help")


@each_game
def test_a_players_pages_have_no_python_and_the_last_says_what_to_do(name):
    for pages in (cards.book.tip_pages(name), cards.book.ruling_pages(name)):
        for shown_page in (version for page in pages for version in (page, *page.versions)):
            assert not re.search(r"\w=\w", shown_page.text)
        tour = cards.walkthrough(pages)
        while not control(tour, "Next").disabled:
            control(tour, "Next").click()
        assert "Press Next" not in tour.board.note.text
    assert "What next?" in lesson(name)[-1].text


def test_winning_the_whole_game_earns_a_tick_that_is_kept():
    tour = cards.walkthrough("criss-cross")
    tour.index = len(tour.steps) - 1
    for move in cards.solve(tour.game.state, nodes=100_000).moves:
        assert not tour.done
        click_move(tour.board, move)
    assert control(tour, "Step").label.endswith("A whole game ✓")
    assert cards.walkthrough("criss-cross").done == {"a-whole-game"}


def test_no_label_covers_the_top_card_that_crescents_third_step_explains():
    step = lesson("crescent")[2]
    shapes = [shape for what in step.marks for shape in pointer(lay_out(step.state), what)]
    assert shapes and not any(isinstance(shape, Label) for shape in shapes)


def test_the_tip_about_sliding_offers_no_choice_that_is_not_there():
    (page,) = (page for page in cards.book.tip_pages("criss-cross") if page.id == "slide")
    slides = [move for move in page.state.legal_moves() if ">" in str(move)]
    assert len(slides) > 1 or "Which" not in page.versions[0].text


def test_a_folded_walk_through_also_has_show_me_turned_off_in_a_handout():
    source = with_show_me_off("cards.walkthrough(steps, fold_after=2)")
    assert source == "cards.walkthrough(steps, fold_after=2, show_me=False)"
