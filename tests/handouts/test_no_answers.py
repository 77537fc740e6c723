"""No answer reaches a `--no-answers` page or a students' copy."""

import re
import shutil
import warnings
from base64 import b64encode
from pathlib import Path

import nbformat
import pytest

import cards
from cards.command import main
from cards.handouts import leaks, markup, students
from cards.handouts.detection import AnswerDetector, words_of
from cards.handouts.export import ExportError
from cards.handouts.removal import is_answer_title
from cards.lessons.answer_lines import key_of
from tests.notebooks import cell, read, write

P = "game: cisco\n1: AS 8H\n2: 9C"
DIG = cards.Exercise(P, "Dig.", cards.goals.on_foundation("AS"), solution="8H on 9C, AS up")
PACK = cards.Exercise(P, "Pack.", cards.goals.lies_on("8H", "9C"), solution="1>2")
DEAL = cards.Exercise(P, "Cover.", lambda s: len(s.stock) < len(DIG.state.stock), solution="deal")
SETUP = f"import cards\nfrom cards import Exercise, goals\nP = {P!r}"
TEACHER = (
    "# Week 1\nType a move as `3>4`, or `deal`. Hand in your answer. Deal with care.",
    SETUP,
    'ANSWER = "8H on 9C, AS up"',
    'dig = Exercise(P, "Send A♠ up.", goals.on_foundation("AS"), solution=ANSWER)\n'
    'Exercise(P, "Again.", goals.on_foundation("AS"), rule="packng", solution="1>2 1>F")\n'
    'Exercise(P, "Slip.", goals.on_foundation("AS"), solution="1>2 1>F 1>F");',
    "def task(prompt, goal, moves):\n"
    "    return Exercise(P, prompt, goal, solution=moves, barred='deal')\n"
    "rows = [('Pack it.', goals.lies_on('8H', '9C'), '1>2'),\n"
    "        ('Bare it.', lambda s: 'AS' in s.cards_out(), ['1>2', '1>F'])]\n"
    "homework = [dig, *(task(*row) for row in rows)]",
    "cards.walkthrough(homework, show_me=False)",
    "dig",
    "print(homework[1].solution)",
    "print(dig.answer())",
    cell("dig.mark(ANSWER); print('PRIVATE')", "remove-cell"),
    cell("# PRIVATE", "remove_cell"),
    cell("print('PRIV' + 'ATE')", "remove-output"),
    cell("print('shown' * 2)", "remove-input"),
    "def twice(n):\n    ### BEGIN SOLUTION\n    return 'PRIVATE'\n    ### END SOLUTION",
    "assert twice(1)\n### BEGIN HIDDEN TESTS\nprint('PRIVATE')\n### END HIDDEN TESTS",
)
SECRETS = r"8H on 9C|AS up|1>F|Carry|PRIVATE|'1>2'"


@pytest.mark.parametrize(
    "text",
    [
        "8H on 9C, AS up",
        "1>2 1>F",
        "['1>2', '1>F']",
        "1. 1 -> 2\n2. 1 -> F",
        "**8♥** on 9♣, and after that send A♠ up",
        "Put the eight of hearts onto the 9 of clubs. The Ace of spades goes to its foundation.",
        "8♥ goes on 9♣ in column 2. A♠ goes to a foundation.",
        repr(DIG.worked[1]),
        r'"1>2\n1>F"',
    ],
)
def test_an_answer_is_found_in_any_spelling(text):
    assert AnswerDetector(DIG).is_in(words_of(f"Well now. {text} And so on."))


@pytest.mark.parametrize(
    ("exercise", "text", "found"),
    [
        (DIG, P, False),
        (DIG, "column 1: 8 of hearts, 9 of clubs. Ace of spades, 3", False),
        (DIG, "Moves look like 1>2, 3>4 or 1>F", False),
        (DIG, "1>F 1>2", False),
        (PACK, "Write your answer like this: 8H on 9C", False),
        (PACK, "| Pack | 1>2 |", True),
        (PACK, "The answer is 8♥ on 9♣.", True),
        (PACK, "Solution to 2: 1>2", True),
        (DEAL, "Hand in your answer. Deal again with cards.deal('cisco')", False),
        (DEAL, "The answer to question 3 is: deal", True),
        (DEAL, "Exercise(P, solution='deal')", True),
    ],
)
def test_one_move_counts_as_the_teacher_wrote_it_or_if_it_is_called_the_answer(
    exercise, text, found
):
    assert AnswerDetector(exercise).is_in(words_of(text)) == found


@pytest.mark.parametrize(
    "html",
    [
        '<img alt="1&gt;2 1&gt;F">',
        "<!-- 1>2 1>F -->",
        "<td>1&gt;2</td><td>1&gt;F</td>",
        "8<span>♥</span> on 9♣, A♠ up",
        markup.markdown("$1>2$ then $1>F$"),
        f'<img src="data:image/svg+xml;base64,{b64encode(b"<text>1>2 1>F</text>").decode()}">',
    ],
)
def test_all_of_a_page_is_read(html):
    assert AnswerDetector(DIG).is_in(words_of(leaks.text_of_html(html)))


def test_a_page_has_the_questions_and_no_answer(tmp_path, capsys):
    assert (
        main(["export", str(tmp_path), "--no-answers", write(tmp_path / "a.ipynb", *TEACHER)]) == 0
    )
    page = read(tmp_path / "a.html")
    assert not re.findall(SECRETS, page.main.text)
    assert page.main.text.count("3>4") == 1
    assert len(page.select(".exercise")) == 4
    assert "shownshown" in page.text
    assert "'shown'" not in page.text
    assert "YOUR CODE HERE" in page.text
    said = capsys.readouterr().out
    assert re.findall(r"solution out of cell (\d+)", said) == ["3", "4", "5", "14", "15"]
    assert re.findall(r"Took out a cell: cell (\d+)", said) == ["9"]


def test_the_students_copy_asks_the_same_and_tells_nothing(tmp_path):
    state = {"application/vnd.jupyter.widget-state+json": {"state": "1>2 1>F"}}
    note = cell("# A picture was here", note="1>2 1>F")
    note.attachments = {"answer.png": {"image/png": "PRIVATE"}}
    path = write(tmp_path / "a.ipynb", *TEACHER, note, widgets=state)
    assert main(["students", str(tmp_path / "out"), path]) == 0
    text = (tmp_path / "out" / "a.ipynb").read_text(encoding="utf-8")
    assert not re.findall(SECRETS, text)
    assert "widget-view" not in text
    copy = nbformat.reads(text, 4)
    nbformat.validate(copy)
    (still,) = copy.cells[5].outputs
    assert still.data["image/png"]
    assert still.metadata["patience-notebooks"] == {"still": True}

    def keys(sources):
        with warnings.catch_warnings(action="ignore"):
            exec("\n".join(sources), names := {})
        return [key_of(exercise) for exercise in names["homework"]]

    assert keys(c.source for c in copy.cells[1:5]) == keys(TEACHER[1:5])
    assert "dig.answer()" not in text


@pytest.mark.parametrize("command", [["students"], ["export", "--no-answers"]])
def test_an_answer_in_prose_is_refused(tmp_path, capsys, command):
    example = cell("# Worked: 1>2 1>F", "keep-answer")
    path = write(tmp_path / "a.ipynb", *TEACHER[1:4], example, "# Notes\n8♥ on 9♣, then A♠ up")
    assert main([*command, str(tmp_path / "out"), path]) == 1
    assert "cell 5 of a.ipynb gives away the answer to 'Send A♠ up.'" in capsys.readouterr().err
    assert not [*tmp_path.glob("out/*")]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["Exercise(P, 'Go.', G, **{'solution': '1' + '>2'});"], "solution cannot be taken out"),
        (
            ["A = '1>2'", "Exercise(P, 'Go.', G, solution=A, within=1 + len(A));"],
            "makes different exercises",
        ),
        (["# Week\n### Solution", "Exercise(P, 'Go.', G)"], "give it a heading of its own"),
        (
            ["Exercise(P, 'Go.', G, solution=open('a.txt').read()); open('a.txt')"],
            "a.txt would be published",
        ),
        (["if False: cards.mark_class([], 'a.txt')"], "cell 2 of a.ipynb marks a class"),
        (["# Look\n![](solution_1.png)"], "solution_1.png would be published .* its name suggests"),
    ],
)
def test_a_copy_that_would_tell_or_could_not_be_marked_is_refused(tmp_path, cells, words):
    for name in ("a.txt", "solution_1.png"):
        (tmp_path / name).write_text("1>2")
    path = write(tmp_path / "a.ipynb", f"{SETUP}\nG = goals.lies_on('8H', '9C')", *cells)
    with pytest.raises(ExportError, match=words):
        students.students_copy(path)


def test_the_teachers_copy_keeps_its_answers_and_names_a_cell_that_it_needs(tmp_path):
    path = Path(write(tmp_path / "a.ipynb", TEACHER[2], "print(ANSWER)", TEACHER[10]))
    copy = students.teachers_copy(path)
    assert [c.source for c in copy.cells] == [TEACHER[2], "print(ANSWER)"]
    assert copy.cells[1].outputs[0].text == "8H on 9C, AS up\n"
    write(path, cell("x = 1", "remove-cell"), "x")
    with pytest.raises(ExportError, match=r"(?s)cell 2 of a.ipynb raised NameError.*needs cell 1"):
        students.teachers_copy(path)


def test_a_copy_replaces_only_an_unedited_copy(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "# Mine")
    assert main(["students", str(tmp_path), path]) == 1
    assert "is your own notebook" in capsys.readouterr().err
    (tmp_path / "out").mkdir()
    for metadata in ({}, {students.FINGERPRINT_KEY: "of the text before it was edited"}):
        write(tmp_path / "out" / "a.ipynb", "# Theirs", **metadata)
        assert main(["students", str(tmp_path / "out"), path]) == 1
        assert "will not be replaced" in capsys.readouterr().err
        assert "Theirs" in (tmp_path / "out" / "a.ipynb").read_text()


@pytest.mark.parametrize("text", ["Answer:1>2 1>F", "1–2, 1–F", "1=>2 1=>F"])
def test_an_answer_is_found_under_a_label_or_with_other_arrows(text):
    assert AnswerDetector(DIG).is_in(words_of(text))


def test_an_answer_in_pieces_is_not_let_through(tmp_path):
    made = (
        f"{SETUP}\nex = Exercise(P, 'Dig.', goals.on_foundation('AS'))\ngame = cards.Game(ex.state)"
    )
    shown = "for move in ex.answer(): display(str(move))"
    write(path := tmp_path / "week.ipynb", made, shown, "game.step('1>2')", "game.step('1>F')")
    assert main(["export", "--no-answers", str(tmp_path / "pages"), str(path)]) == 0
    said = leaks.text_of_html((tmp_path / "pages" / "week.html").read_text("utf-8"))
    assert "1>F" not in said


def test_nothing_that_was_computed_from_a_solution_is_on_the_page(tmp_path, capsys):
    path = write(
        tmp_path / "a.ipynb",
        f"{SETUP}\nex = Exercise(P, 'Pack.', goals.lies_on('8H', '9C'), solution='8H on 9C')",
        "### BEGIN SOLUTION\nleft = 6 * 7_000\n### END SOLUTION",
        "print(left)",
        "total = 2 * 52_000  # SOLUTION\nprint(total)",
        "g = cards.Game(ex.state)",
        "g.step('8H on 9C');",
        "print('made', g.moves_made)",
        "h = cards.Game(ex.state); h.step(ex.state.legal_moves()[0]); print(h.code)",
        "# Notes\n**Solution**\n\n8H on 9C\n\n## Answers\n| 1 | 8H on 9C |\n## More\nRead on.",
    )
    assert main(["export", "--no-answers", str(tmp_path / "out"), path]) == 0
    text, said = read(tmp_path / "out" / "a.html").main.text, capsys.readouterr().out
    assert not re.findall(r"42000|104000|52_000|8H on 9C|g1\.", text)
    assert "made 0" in text and "Read on." in text
    assert re.findall(r"Took out a cell: cell (\d+)", said) == ["6", "8"]
    assert "will see a warning in cell 1 of a.ipynb: in the exercise 'Pack.'" in said
    assert "Took 'Answers' out of cell 9" in said and "cell 3 of a.ipynb raised NameError" in said


def test_a_lessons_files_go_with_it_and_lose_their_answers(tmp_path):
    for name, text in {
        "week.py": f"{SETUP}\ndig = Exercise(P, 'Dig.', goals.exposed('AS'), solution='8H on 9C')",
        "later.py": "import extra",
        "extra.py": "",
        "data/deal1.txt": "7",
        "linked.csv": "a,b",
        "mine.txt": "PRIVATE",
        "notes.md": "# Notes\n## Solutions\nPRIVATE",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(Path(__file__).parents[2] / "docs" / "cisco.png", tmp_path / "a table.png")
    path = write(
        tmp_path / "a.ipynb",
        "# Week\n![](a%20table.png) [data](linked.csv) [notes](notes.md)",
        "import cards, week\nprint(open(f'data/deal{1}.txt').read())\ndef f(): import later",
        "cards.walkthrough([week.dig])",
        cell("open('mine.txt').read()", "answer"),
        "cards.Game(week.dig.state).save('game.json'); cards.Game.load('game.json');",
    )
    command, out = ["students", str(tmp_path / "out"), path], tmp_path / "out"
    assert main(command) == 0
    assert {file.relative_to(out).as_posix() for file in out.rglob("*.*")} == {
        "a.ipynb", "a table.png", "linked.csv", "data/deal1.txt", "week.py", "later.py", "extra.py",
        "notes.md",
    }  # fmt: skip
    assert (out / "notes.md").read_text() == "# Notes\n"
    assert "8H on 9C" not in (out / "week.py").read_text()
    assert "[week.dig], show_me=False)" in (out / "a.ipynb").read_text("utf-8")
    (tmp_path / "linked.csv").write_text("renewed")
    assert main(command) == 0 and (out / "linked.csv").read_text() == "renewed"
    (out / "linked.csv").write_text("theirs")
    assert main(command) == 1 and (out / "linked.csv").read_text() == "theirs"


def test_a_file_that_a_comment_names_or_a_solution_adds_to_stays_behind(tmp_path):
    (tmp_path / "marks.csv").write_text("PRIVATE")
    path = write(
        tmp_path / "a.ipynb",
        'x = 1  # marks.save("marks.csv")',
        "### BEGIN SOLUTION\nprint('PRIV' + 'ATE', file=open('log.txt', 'a'))\n### END SOLUTION",
        "print(open('log.txt').read())",
    )
    assert main(["students", str(tmp_path / "out"), str(path)]) == 0
    given = [file.read_text("utf-8") for file in (tmp_path / "out").iterdir()]
    assert given and not any("PRIVATE" in text for text in given)


def test_an_instruction_to_answer_is_no_answers_title():
    assert not is_answer_title("Homework 1: answer and explain")
    assert is_answer_title("Answers and notes")
