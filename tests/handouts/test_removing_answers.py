"""Answers are taken out by their structure, with nothing run."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_raw_cell as raw

from cards.environment import NOTEBOOKS
from cards.handouts.detection import words_of
from cards.handouts.removal import is_answer_title, remove_answers
from cards.handouts.running import ExportError

GAP = "# YOUR CODE HERE"


def left_of(*cells):
    cells = dict(enumerate(cells, 1))
    before = {number: cell.source for number, cell in cells.items() if cell.cell_type != "raw"}
    said = " ".join(remove_answers(cells, [words_of("1>2 1>F"), ("deal",)], "a.ipynb"))
    changed = {n for n, source in before.items() if n not in cells or cells[n].source != source}
    assert {*map(int, re.findall(r"cell (\d+)", said))} == changed
    return [cell.source.strip() for cell in cells.values()]


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ('Exercise(P, "A♠", solution="1>2 1>F")', 'Exercise(P, "A♠")'),
        ("cards.Exercise(P, solution=(f(x)), within=2)", "cards.Exercise(P, within=2)"),
        ('Exercise(\n    P,  # a,\n    solution="x"\n    "y",\n)', "Exercise(\n    P,  # a,\n)"),
        ('%time 1\nA = {"deal": "deal"}; A["deal"]', '%time 1\nA = {"deal": ""}; A["deal"]'),
        ('n = !ls\nA = "deal"', 'n = !ls\nA = ""'),
        ('ask("Dig", ("1>2", "1>F"), barred="deal")', 'ask("Dig", [], barred="deal")'),
        ('game.step("deal")', 'game.step("deal")'),
        ("total = 2 * 52  # SOLUTION\nx = 1", f"total = ...  {GAP}\nx = 1"),
        (
            "def f():\n    n = 1 # SOLUTION NO PROMPT\n    return n # SOLUTION",
            f"def f():\n    ...  {GAP}",
        ),
        ("x = max(1,\n        2)  # SOLUTION", GAP),
        ("# begin solution\nx = 1\n# end solution\nx", f"{GAP}\nx"),
        (
            "# BEGIN SOLUTION NO PROMPT\nx = 1\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\nx = ...\n"""; # END PROMPT',
            f"{GAP}\nx = ...",
        ),
        ("# Solution 2\nx = 1", GAP),
        ("#@title Solution\nx = 1\n\ny = 2\n", GAP),
        (
            "# Q1: add.\nimport math\n\n# --- SOLUTION ---\nx = 1\n\nx",
            f"# Q1: add.\nimport math\n\n{GAP}",
        ),
        (
            "def f():\n    # Solution\n    n = 1\n\n    return n\n\nf()",
            f"def f():\n    ...  {GAP}\n\nf()",
        ),
        ('P = 1\n# Solutions\nA = "deal"\nExercise(P)', 'P = 1\n# Solutions\nA = ""\nExercise(P)'),
        ('Exercise(\n    P,\n    solution="x",  # the eight first\n)', "Exercise(\n    P,\n)"),
        (" # Solution\nx = 1", GAP),
        ("# Solution\nx = 1\ny = 2  # SOLUTION", f"# Solution\nx = 1\ny = ...  {GAP}"),
        ("x = 1  # SOLUTION\n# Solution\ny = 2", f"x = ...  {GAP}\n{GAP}"),
        ("# Your answer\nx = 1", "# Your answer\nx = 1"),
        ("cards.walkthrough(work)", "cards.walkthrough(work, show_me=False)"),
        ("walkthrough(\n    [a, b],\n)", "walkthrough(\n    [a, b],\n show_me=False)"),
        (
            "walkthrough(\n    a  # one, only\n)",
            "walkthrough(\n    a  # one, only\n, show_me=False)",
        ),
        ("walkthrough(e for e in work)", "walkthrough((e for e in work), show_me=False)"),
        ("walkthrough(work, show_me=True)", "walkthrough(work, show_me=True)"),
        ("walkthrough('cisco')", "walkthrough('cisco')"),
    ],
)
def test_only_solutions_leave_the_code(source, left):
    assert left_of(code(source)) == [left]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("### BEGIN SOLUTION\nx = 1", "has ### BEGIN SOLUTION, and nothing to match"),
        ("from cards import walkthrough as tour", "gives `walkthrough` another name"),
        ("map(cards.walkthrough, work)", "gives `walkthrough` another name"),
    ],
)
def test_what_cannot_be_taken_out_is_refused(source, words):
    with pytest.raises(ExportError, match=f"cell 1 of a.ipynb {words}"):
        left_of(code(source))


def test_nbgraders_and_otters_cells():
    assert left_of(
        prose("Why?\n=== BEGIN MARK SCHEME ===\nBecause.\n=== END MARK SCHEME ===\nSay."),
        code("x = 1\n# answer\nx", metadata={"nbgrader": {"solution": True}}),
        code("x = 1", metadata={"tags": ["answer"]}),
        raw("# BEGIN QUESTION\nname: q1"),
        prose("Add."),
        *(raw("# BEGIN SOLUTION"), code("y = 2"), prose("It is two."), raw("# END SOLUTION")),
        *(raw("# BEGIN TESTS"), code("y == 2"), raw("# END TESTS"), raw("# END QUESTION")),
        code("# HIDDEN\ny == 2"),
        code("z = 3"),
    ) == ["Why?\nSay.", GAP, "Add.", GAP, "YOUR ANSWER HERE", "z = 3"]


@pytest.mark.parametrize(
    "title",
    ["Answers", "A worked answer", "Exercise 2: solution", "Week 1 solutions", "Answer key",
     "Solution to 3", "Solutions (do not hand out)", "Teacher's answers", "💡 Solution:"],
)  # fmt: skip
def test_titles_that_say_they_are_the_answer(title):
    assert is_answer_title(title)


@pytest.mark.parametrize(
    "title", ["Your answer", "Answer these questions", "Checking a solution", "Hand in answers"]
)
def test_titles_that_do_not(title):
    assert not is_answer_title(title)


def test_sections_and_folds():
    fold = "<details><summary>{}</summary>\n\n{}\n\n</details>".format
    hint = fold("Hint", "Look left.")
    assert left_of(
        prose(f"One {fold('Show the <b>answer</b>', hint + 'SECRET')}{hint}"),
        prose("Two\n\n**Solution**\n\nSECRET\n\n**Question 3**"),
        prose("Three\n\nSolution:"),
        code("SECRET"),
        code("four"),
        prose("```\n# Answers\n```\n\nAnswers\n---\nSECRET\n### Part one\nSECRET"),
        code("SECRET"),
        prose("<h2>Five</h2>"),
        prose("## Solution\nShown", metadata={"tags": ["keep-answer"]}),
        code("six"),
    ) == [
        f"One {hint}", "Two\n\n**Question 3**", "Three", "four", "```\n# Answers\n```",
        "<h2>Five</h2>", "## Solution\nShown", "six",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("How many?\nAnswer: SECRET\nSECRET", "How many?"),
        ("Name them.\nAnswer: SECRET", "Name them."),
        ("How many? **Answer:** SECRET", "How many?"),
        ("1. One?\n   - Answer: SECRET\n2. Two?\n   - Answer: SECRET", "1. One?\n2. Two?"),
        ("1. One?\n\n   **Answer:** SECRET\n\n   SECRET\n2. Two?", "1. One?\n\n2. Two?"),
        ("One?\n\n**Solution**\n\n- SECRET\n- **SECRET** too\n\nSECRET", "One?"),
        ("<!-- note -->One?<!-- Answer:\nSECRET --> Say.", "<!-- note -->One? Say."),
        ("<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->", "YOUR ANSWER HERE"),
        ("One?\n\nAnswer: ______\n\nTwo?", "One?\n\nAnswer: ______\n\nTwo?"),
        ("Print:\n\n    Answer: 4\n\nNow.", "Print:\n\n    Answer: 4\n\nNow."),
        ("Be brief. **Solutions** are short.", "Be brief. **Solutions** are short."),
    ],
)
def test_an_answer_leaves_its_question_behind(source, left):
    assert left_of(prose(source), code("x")) == [left, "x"]


@pytest.mark.parametrize(("name", "gone"), [("5-state-machines", 7), ("9-write-a-search", 5)])
def test_the_course_chapters_lose_their_worked_answers(name, gone):
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells
    left = left_of(*cells)
    assert len(left) == len(cells) - gone
    assert not re.search("worked answer|The same object marks", " ".join(left))
