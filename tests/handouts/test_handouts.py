import re
import time
from base64 import b64encode
from html import escape

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import cards
from cards.command import main
from cards.environment import NOTEBOOKS
from cards.handouts import markup
from cards.handouts.export import document, index_page, may_replace_index
from cards.handouts.paper import to_html
from cards.handouts.removal import has_tag
from tests.notebooks import cell, read, write
from tests.support import MAIN

LESSON = """import cards, ipywidgets
dig = cards.Exercise("game: cisco\\n1: AS 8H\\n2: 9C", "Send A♠ up <now>.",
                     cards.goals.on_foundation("AS"), within=2, solution="8H on 9C, AS up")
cards.walkthrough(dig)"""
DAMAGED = '{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{"source": ""}]}'
ANSWER = "8♥ goes on 9♣"
SCREEN = r"(?i)\b(?:press|click\w*|drag|(?<!Hint )button|show me)\b"


def test_a_chapter_reads_whole(tmp_path):
    other = write(tmp_path / "week 1.ipynb", "# Week 1")
    assert main(["export", str(tmp_path), str(NOTEBOOKS / "2-cisco.ipynb"), other]) == 0
    page, steps = read(tmp_path / "2-cisco.html"), cards.walkthrough("cisco").steps
    sections = page.select(".numbered")[0].select(".step")
    assert [section.p.text for section in sections] == [step.title for step in steps]
    for section, step in zip(sections, steps, strict=True):
        assert step.text.replace("*", "").replace("\n\n", "") in section.text
        assert "column 10" in section.svg["aria-label"]
        assert bool(section.select("details:not([open])")) == isinstance(step, cards.Exercise)
    assert all(stop.note in page.text for stop in cards.annotated("cisco").stops.values())
    assert all(len(p.get("alt") or p["aria-label"]) > 10 for p in page.select("img, .picture"))
    assert {use["href"] for use in page("use")} == {f"#{card['id']}" for card in page("symbol")}
    assert (tmp_path / "2-cisco.html").stat().st_size < 3_000_000
    assert not re.findall(SCREEN, page.main.text)
    assert [(a.text, a["href"]) for a in read(tmp_path / "index.html")("a")] == [
        ("Cisco", "2-cisco.html"), ("Week 1", "week%201.html"),
    ]  # fmt: skip
    assert not page.select('button, script, progress, [onload], a[href*=".ipynb"]')
    assert len(page.select(".input_area")) == 6  # the machine's cells, and no folded one
    assert page.select("details.aside[open]") and not page.select("details.aside:not([open])")
    assert not page.select("details:not([open]) table")


def test_a_teachers_notebooks(tmp_path):
    (tmp_path / "words.txt").write_text("From a file beside it")
    first = write(
        tmp_path / "week 1.ipynb",
        "# One\n[two](week%202.ipynb#Two) [gone](gone.ipynb) [far](https://example.org/a.ipynb)",
        LESSON,
        "print(open('words.txt').read()); cards.survey('cisco', 'greedy', [1], jobs=1)",
        "ipywidgets.VBox([ipywidgets.Button(), cards.rules_lab()])",
        "ipywidgets.IntSlider()",
    )
    second = write(tmp_path / "week 2.ipynb", "# Two")
    assert main(["export", str(tmp_path / "out"), first, second]) == 0
    page = read(tmp_path / "out" / "week 1.html")
    assert [a["href"] for a in page("a")] == ["week%202.html#Two", "https://example.org/a.ipynb"]
    assert ANSWER in page.details.text
    for words in ("Send A♠ up <now>.", "From a file beside it", "In this mix", "gone"):
        assert words in page.text
    assert "8H on 9C" not in page.text
    assert not page.select("script, .output_stderr")

    assert main(["export", str(tmp_path / "out"), "--no-answers", first]) == 0
    page = read(tmp_path / "out" / "week 1.html")
    assert "Send A♠ up" in page.text
    assert ANSWER not in page.text


def test_homework_never_has_its_answers():
    dig = cards.Exercise("game: cisco\n1: AS 8H\n2: 9C", "Dig.", cards.goals.on_foundation("AS"))
    assert ANSWER in to_html(cards.walkthrough(dig), True)
    assert ANSWER not in to_html(cards.walkthrough(dig, show_me=False), True)


def test_practice_gives_a_puzzle_of_each_theme():
    themes = list(cards.puzzles("crescent").themes)
    assert {p.theme for p in cards.practice("crescent").samples()} == set(themes)
    (only,) = (practice := cards.practice("crescent", themes[0])).samples()
    assert all(escape(part) in to_html(practice, True) for part in only.prompt.split("\n\n"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "No such file"),
        *((t, "is not a notebook") for t in ("", "[]", "{}", "print(1)", DAMAGED)),
    ],
)
def test_what_is_not_a_notebook_is_named(tmp_path, capsys, text, words):
    if text is not None:
        (tmp_path / "a.ipynb").write_text(text)
    assert main(["export", str(tmp_path / "out"), str(tmp_path / "a.ipynb")]) == 1
    error = capsys.readouterr().err
    assert words in error
    assert "a.ipynb" in error
    assert not (tmp_path / "out").exists()


def test_nothing_is_lost_or_half_written(tmp_path, capsys):
    lesson = write(tmp_path / "a.ipynb", "# A", "1 / 0")
    assert main(["export", str(tmp_path), lesson]) == 1
    assert "cell 2 of a.ipynb raised ZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "a.html").exists()
    (tmp_path / "a.html").write_text("mine")
    assert main(["export", str(tmp_path), lesson]) == 1
    assert "a.html is not a handout" in capsys.readouterr().err
    assert (tmp_path / "a.html").read_text() == "mine"
    (tmp_path / "b").mkdir()
    assert main(["export", str(tmp_path / "out"), lesson, write(tmp_path / "b/a.ipynb")]) == 1
    assert "would both become a.html" in capsys.readouterr().err


def test_widgets_mathematics_and_pictures(tmp_path, capsys):
    (tmp_path / "week").mkdir()
    Image.new("RGB", (9, 9), "red").save(tmp_path / "a dot.png")
    Image.new("RGB", (9, 9), "blue").save(gif := tmp_path / "week" / "dot.gif")
    drawing = '<svg viewBox="0 0 9 9" width="9"><circle r="9"/></svg>'
    prose = cell(
        "# Odds\n$p < \\frac{1}{2}$, for \\$5 and `$x$`.\n\n$$\\sum_i x_i$$\n\n"
        "\\begin{align}a &= b \\\\ c &= d\\end{align}\n\n"
        '![up](../a%20dot.png) <img src="dot.gif"> ![](attachment:p.gif) '
        '<img src="attachment:p.gif" width=9> ![](gone.png)'
        "\n\n```mermaid\ngraph LR; A-->B\n```"
    )
    prose.attachments = {"p.gif": {"image/gif": b64encode(gif.read_bytes()).decode()}}
    path = write(
        tmp_path / "week" / "a.ipynb",
        prose,
        "import cards, ipywidgets as w\nfrom IPython.display import SVG, Image, Math",
        "out = w.Output(); out",
        "with out:\n    print('caught' * 2); display(cards.deal('cisco', 3))",
        "@w.interact(n=(1, 9))\ndef square(n=7):\n    print('square', n * n)",
        f"display(Image('dot.gif'), Image(url='dot.gif'), SVG({drawing!r}), Math('x^2'))",
    )
    assert main(["export", str(tmp_path / "out"), path]) == 0
    page = read(tmp_path / "out" / "a.html")
    for words in ("caughtcaught", "Cisco, deal 3", "n: 7", "square 49", "for $5 and $x$"):
        assert page.main.text.count(words) == 1
    assert [math["display"] for math in page("math")] == ["inline", "block", "block", "inline"]
    assert page.select("math mfrac") and len(page.select("math mtr")) == 2
    assert [img["src"].split(";")[0].removeprefix("data:image/") for img in page("img")] == [
        "png", "gif", "gif", "gif", "gone.png", "gif", "gif", "svg+xml",
    ]  # fmt: skip
    said = capsys.readouterr().out
    assert (
        "The picture gone.png in cell 1 of a.ipynb" in said and "Mermaid diagram in cell 1" in said
    )
    assert not page.select("script, link")


def test_an_output_widget_does_not_hold_a_cell_until_the_time_limit(tmp_path):
    caught = "with __import__('ipywidgets').Output():\n    for n in range(20): display(n)"
    path, limit = write(tmp_path / "a.ipynb", "# A", *[caught] * 10), 120
    began = time.monotonic()
    assert main(["export", str(tmp_path), path, "--timeout", str(limit)]) == 0
    assert time.monotonic() - began < limit


def test_a_cell_that_never_ends_is_named(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "# A", "while True: pass")
    assert main(["export", str(tmp_path), path, "--timeout", "1"]) == 1
    assert "cell 2 of a.ipynb was still running after 1 second." in capsys.readouterr().err


def test_the_index_lists_earlier_handouts_and_spares_another_page(tmp_path):
    for name in ("week 10", "week 2"):
        (tmp_path / f"{name}.html").write_text(document(f"<{name}>", ""), encoding="utf-8")
    (tmp_path / "index.html").write_text("<title>Mine</title>")
    assert not may_replace_index(tmp_path / "index.html")
    (tmp_path / "index.html").write_text(index_page(tmp_path), encoding="utf-8")
    assert may_replace_index(tmp_path / "index.html")
    assert [a.text for a in read(tmp_path / "index.html")("a")] == ["<week 2>", "<week 10>"]


def test_the_books_words_suit_paper():
    for path in NOTEBOOKS.glob("*.ipynb"):
        for part in nbformat.read(path, 4).cells:
            if part.cell_type == "markdown" and not has_tag(part, "screen-only"):
                prose = BeautifulSoup(markup.markdown(part.source), "html.parser")
                for words in prose.select(".screen-only, .patience-live"):
                    words.decompose()
                assert not re.findall(SCREEN, prose.text), path.name
    for name in MAIN:
        assert not re.findall(SCREEN, " ".join(s.text for s in cards.walkthrough(name).steps))


@pytest.mark.parametrize(
    ("tex", "tag", "text"),
    [
        (r"$\text{a<b}$", "math", "a<b"),
        (r"$\{\pi$", "math", "{π"),
        (r"$\frac{1$", "code", r"\frac{1"),
    ],
)
def test_a_formula_is_typeset_whole_or_left_as_it_is(tex, tag, text):
    assert BeautifulSoup(markup.markdown(tex), "html.parser").find(tag).text == text
