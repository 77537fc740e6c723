"""A class's CSV file: no student is lost, and no two are taken for one."""

import csv
import tracemalloc
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cards
from tests.homework.test_homework import WEEK, line

R, W = line(), line("deal", "deal")
FORM = [
    ["Timestamp", "Email address", "Your name", "Paste your line"],
    ["1/5/2026 9:00:00", "a@example.org", "Student Á", line("deal")],
    ["1/5/2026 9:01:00", "b@example.org", "B, Student", f"Here:\n{line(build='1>F')}"],
    ["", "", "", ""],
    ["1/5/2026 9:02:00", "c@example.org", "Student C", "I forgot"],
    ["1/5/2026 9:03:00", "A@example.org", "student á", line()],
    ["1/5/2026 9:04:00", "d@example.org", "Student C", line("deal 1>F", "1>F")],
    ["1/5/2026 9:05:00", "a@example.org", "Student Á", line()[:-4]],
]
SCORES = {"Student Á": 2, "B, Student": 1, "Student C": 0, "Student C (d@example.org)": 0}


def written(tmp_path, rows, encoding="utf-8", **dialect):
    with open(path := tmp_path / "form.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


@pytest.mark.parametrize(
    ("encoding", "mark"), [("utf-8", ","), ("utf-8-sig", ";"), ("cp1252", ";"), ("utf-16", "\t")]
)
@pytest.mark.filterwarnings("ignore:.*not Unicode")
def test_a_form_is_marked_however_it_was_saved(tmp_path, encoding, mark):
    rows = [["Week 1: names and lines"], [], *FORM]
    marks = cards.mark_class(WEEK, written(tmp_path, rows, encoding, delimiter=mark))
    assert marks.scores == SCORES
    assert marks.notes.pop("Student C").startswith("Not marked: that is not a line")
    assert marks.notes == {
        "Student Á": "Row 8 counted, as the best of rows 4, 8 and 10. Row 10 is unreadable.",
        "Student C (d@example.org)": "Kept apart from row 7, which has the same name.",
    }
    assert "not a line of answers" in marks.results["Student C"][0]


def test_a_stray_quotation_mark_spoils_no_other_row(tmp_path):
    (path := tmp_path / "typed.csv").write_text(f'Name,Line\nAb,"{line()}\nCd,{line()}\n')
    assert cards.mark_class(WEEK, path).scores == {"Ab": 2, "Cd": 2}


def test_the_marks_show_what_was_hard_and_replay_an_answer(tmp_path):
    marks = cards.mark_class(WEEK, written(tmp_path, FORM))
    hardest = marks.hardest[0]
    assert (hardest.exercise, hardest.right, hardest.tried, hardest.made_by) == ("Build", 1, 3, 2)
    assert (
        "2♥ cannot go to a foundation" in hardest.mistake and hardest.mistake in marks._repr_html_()
    )
    assert [*map(str, cards.replay(marks.replay("Student Á", "Dig")).moves)] == ["1>2", "1>F"]
    assert [*map(str, marks.replay("Student C (d@example.org)", 1).history)] == ["deal"]

    marks.save(tmp_path / "marks.csv"), marks.save(tmp_path / "marks.csv")
    with pytest.raises(FileExistsError, match="not a table of marks"):
        marks.save(tmp_path / "form.csv")
    marks.save(tmp_path / "form.csv", replace=True)
    assert (tmp_path / "form.csv").read_bytes() == (tmp_path / "marks.csv").read_bytes()


def marked(tmp_path, text, saved_as="utf-8", **keywords):
    """Rows are parted by "/", and R and W are lines of right and of wrong answers."""
    rows = [[{"R": R, "W": W}.get(c, c) for c in row.split(",")] for row in text.split("/")]
    return cards.mark_class(WEEK, written(tmp_path, rows, saved_as), **keywords)


def saved(marks, tmp_path):
    marks.save(path := tmp_path / "marks.csv")
    return [*csv.DictReader(path.read_text("utf-8-sig").splitlines())]


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Name,Line/A,/B,no answer/C,R", {"A": 0, "B": 0, "C": 2}),
        ("Semaine 1//Élève,Ligne/A,/B,pas de réponse/C,R", {"A": 0, "B": 0, "C": 2}),
        (",Line/B,no answer/C,R", {"B": 0, "C": 2}),
        ("Homework A1.2/Student,Comments,Line (a2.)/s1,none,R/s2,none,W", {"s1": 2, "s2": 0}),
        ("R,A/W,B", {"A": 2, "B": 0}),
        ("A,a@x.org,I was ill/B,b@x.org,R", {"A": 0, "B": 2}),
        ("Name,Line/A,R/Name,Line/B,W", {"A": 2, "B": 0}),
        ("Name,School email,Line/S,a@x.org,R/S,b@x.org,W", {"S": 2, "S (b@x.org)": 0}),
        ("Name;Vorname;Zeile/Lee;Ann;R/Lee;Bob;W".replace(";", ","), {"Lee Ann": 2, "Lee Bob": 0}),
        ("Surname,first_name,Line/Lee,Ann,R/Lee,Bob,W", {"Ann Lee": 2, "Bob Lee": 0}),
        ("Name,Class name,Line/李,Blue,R/王,Blue,W", {"李": 2, "王": 0}),
        ("Classe,Nom,Ligne/4B,A,R/4B,B,W/4B,C,W", {"A": 2, "B": 0, "C": 0}),
        (
            "Number,Class,Line/1001,Blue,R/1002,Blue,W/1003,Blue,W",
            {"1001": 2, "1002": 0, "1003": 0},
        ),
        ("Name,Line,Comments/A,,R", {"A": 2}),
        ("Name,Line,Resubmission/A,W,R/B,R,", {"A": 2, "B": 2}),
        (
            f"Name,At,Line/Zoë,5.1. 9:00,W/{unicodedata.normalize('NFD', 'Zoë')},5.1. 9:05,R",
            {"Zoë": 2},
        ),
        ("Wer,Mail,Dauer,Zeile/A,a@x.org,2 Min. 3 Sek.,W/A,a@x.org,45 Sek.,R", {"A": 2}),
        ("ID,Mail,Name,Line/7,a@x.org,A,W/9,a@x.org,A,R", {"A": 2}),
        ("name,id,attempt,12: Line,1.0/A,101,1,R,0.0/B,102,1,W,0.0", {"A": 2, "B": 0}),
        ("A,none,4B,ill/B,102,4B,R", {"A": 0, "B": 2}),
        ("ID,Mail,Name,Line/1,a@x.org,A,W/2,a@x.org,A,R", {"A": 2}),
        ("Zeit,Wer,Zeile/2026-01-05T09:00:00Z,A,R/2026-01-05T09:10:00Z,A,W", {"A": 2}),
        ("Name,Line/anonymous,R/anonymous,W/,W", {"Row 2": 2, "Row 3": 0, "Row 4": 0}),
        ("Name,Dig,Build/A,8H on 9C; AS up,AH up 2H up/B,,2H up", {"A": 2, "B": 0}),
        ("Name,Build,Dig/A,2>F 1>F,1>2 1>F/B,ill,ill", {"A": 2, "B": 0}),
        ("# Exported: 2025-07-15/Name,Dig,Build/A,1>2 1>F,/---", {"A": 1}),
        ("Wer,Erste,Zweite/A,1>2 1>F,2>F 1>F", {"A": 2}),
    ],
)
def test_every_student_is_marked(tmp_path, text, scores):
    assert marked(tmp_path, text).scores == scores


@pytest.mark.parametrize(
    ("column", "one", "other"),
    [
        ("Student ID", "1", "2"),
        ("Username", "s1", "s2"),
        ("Class", "4A", "4B"),
        ("Class", "Mon 9:00", "Tue 11:00"),
        ("Born", "2015-01-02 00:00:00", "2015-03-04 00:00:00"),
        ("Comments", "", "my second try"),
    ],
)
def test_a_doubt_is_a_question(tmp_path, column, one, other):
    text = f"Name,{column},Line/S,{one},R/S,{other},W"
    with pytest.raises(cards.ParseError, match=f"rows 2 and 3 .*'{column}'.* student="):
        marked(tmp_path, text)
    assert [*marked(tmp_path, text, student=["Name", column]).scores.values()] == [2, 0]
    marks = marked(tmp_path, text, student="name")
    assert marks.scores == {"S": 2} and column in marks.notes["S"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Line/S,R/T,W/S,W",
        "Name,Class,Line/T,4A,R/S,,R/U,4B,W/S,,W",  # merged cells
        "Nom,Prénom,Parent,Ligne/S,Zoé,p@x.org,R/S,Luc,p@x.org,W",
        "Name,ID,Tutor,Line/S,1,t@x.org,R/S,2,t@x.org,W/T,3,t@x.org,W",
    ],
)
def test_a_name_alone_does_not_make_rows_one_students(tmp_path, text):
    with pytest.raises(cards.ParseError, match="share the name 'S'"):
        marked(tmp_path, text)
    assert marked(tmp_path, text, student=1).scores["S"] == 2


def test_the_advice_parts_namesakes_but_not_attempts(tmp_path):
    text = "name,id,attempt,line/S,101,1,W/S,101,2,R/S,102,1,W"
    with pytest.raises(cards.ParseError, match=r"student=\['name', 'id'\] keeps them apart"):
        marked(tmp_path, text)
    assert marked(tmp_path, text, student=["name", "id"]).scores == {"S 101": 2, "S 102": 0}


def test_two_lines_in_a_row_are_never_merged_silently(tmp_path):
    with pytest.raises(cards.ParseError, match="side by side"):
        marked(tmp_path, "Name,Line,,Name,Line/A,R,,B,W")
    marks = marked(tmp_path, "Name,First,Second/A,W,R/B,R,R")
    assert marks.notes == {"A": "The best cell in row 2 counted."}


def test_an_excuse_in_place_of_moves_is_not_a_score_of_0(tmp_path):
    marks = marked(tmp_path, "Name,Dig,Build/A,1>2 1>F,no idea/B,ill,/C,,2H up/D,,")
    assert marks.unreadable == ["B"] and "'ill'" in marks.notes["B"]
    path = written(tmp_path, [["Name", "Line"], ["A", R], ["B", "ill"]])
    assert cards.mark_class(WEEK[-1], path).unreadable == ["B"]


def test_saved_marks_can_be_imported(tmp_path):
    marks = marked(tmp_path, "Nom,Note,Ligne/A,12,R/B,9,absent")
    assert [*saved(marks, tmp_path)[0]] == ["Nom", "Note", "Right", "Dig", "Build", "Note (2)"]
    with pytest.raises(ValueError, match="saved as CSV"):
        marks.save(tmp_path / "marks.xlsx")


def test_rows_that_name_nobody_are_not_merged(tmp_path):
    with pytest.raises(cards.ParseError, match="student='Class'"):
        marked(tmp_path, "Class,Line/4B,R/4B,W/4B,W")
    assert len(marked(tmp_path, "Name,ID,Line/A,,R/B,,W/C,7,W", student="ID").scores) == 3


def test_one_address_with_two_names_has_a_note(tmp_path):
    marks = marked(tmp_path, "Name,Mail,Line/Ann,lee@x.org,R/Anne,lee@x.org,W")
    assert marks.notes == {"Anne": "Kept apart from Ann, who gave the same address."}


def test_columns_and_the_heading_can_be_chosen(tmp_path):
    text = "Who,Class,Week 1,Week 2/Ab,Blue,W,R"
    assert marked(tmp_path, text, names=2, lines="week 1").scores == {"Blue": 0}
    with pytest.raises(cards.ParseError, match="no column 'Name' for names=: try 'Who', 'Class'"):
        marked(tmp_path, text, names="Name")
    with pytest.raises(cards.ParseError, match="moves in 1 column, for 2 exercises"):
        marked(tmp_path, "Name,One,Two/A,1>2 1>F,")
    marks = marked(tmp_path, "Ann,<ill>/Bob,R")
    assert "Row 1 was taken for the headings: Ann | <ill>" in repr(marks)
    assert "Ann | &lt;ill&gt;" in marks._repr_html_()
    assert marked(tmp_path, "Ann,ill/Bob,R", heading=0).scores == {"Ann": 0, "Bob": 2}
    with pytest.raises(cards.ParseError, match="row 2 is blank, or is not above"):
        marked(tmp_path, "Ann,ill/Bob,R", heading=2)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Иван", "cp1251"), ("Zoë", "mac-roman")]
)
def test_a_code_page_is_given_or_named(tmp_path, monkeypatch, name, encoding):
    text = f"Name,Line/{name},R"
    assert marked(tmp_path, text, encoding, encoding=encoding).scores == {name: 2}
    with pytest.raises(cards.ParseError, match="cannot be read as utf-8"):
        marked(tmp_path, text, encoding, encoding="utf-8")
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    with pytest.warns(UserWarning, match="read as windows-1252.*encoding="):
        marked(tmp_path, text, encoding)
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    with pytest.warns(UserWarning, match=f"read as {encoding}"):
        assert marked(tmp_path, text, encoding).scores == {name: 2}


def test_blank_rows_are_not_kept(tmp_path):
    (path := tmp_path / "long.csv").write_text("Name,Line\n" + ",\n" * 100_000 + f"A,{R}\n")
    cards.mark_class(WEEK, written(tmp_path, FORM))  # so that nothing is left to import
    tracemalloc.start()
    marks, (_, peak) = cards.mark_class(WEEK, path), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert marks.account[100_002] == "marked: A"
    assert peak < 20 * path.stat().st_size


def test_saved_marks_suit_a_gradebook(tmp_path):
    sent = ["007,A,W", "007,A,R", "007,A,W", f"8,B,{R[:-3]}", "9,C,"]
    text = "Time,ID,Name,Line/" + "/".join(f"5.1. 9:0{n},{row}" for n, row in enumerate(sent))
    rows = saved(marked(tmp_path, text), tmp_path)
    assert [[*row.values()][:4] for row in rows] == [
        ["5.1. 9:01", "007", "A", "2"], ["5.1. 9:03", "8", "B", ""], ["5.1. 9:04", "9", "C", "0"],
    ]  # fmt: skip
    assert [*rows[0]] == ["Time", "ID", "Name", "Right", "Dig", "Build", "Note"]
    assert saved(marked(tmp_path, "Line/R", heading=1), tmp_path)[0]["Student"] == "Row 2"


def test_marks_that_were_added_to_are_not_replaced(tmp_path):
    marks = marked(tmp_path, "Name,Line/A,R")
    marks.save(path := tmp_path / "marks.csv")
    path.write_bytes(edited := path.read_bytes() + b'"Late","1","",""\r\n')
    with pytest.raises(FileExistsError, match="replace=True"):
        marks.save(path)
    assert path.read_bytes() == edited


HEADINGS = [
    ("Name", "Line", "Email", "Class", "Timestamp"),
    ("Élève", "Ligne", "Courriel", "Classe", "Horodateur"),
    ("Имя", "Строка", "Почта", "Класс", "Время"),
    ("氏名", "解答", "メール", "組", "時刻"),
]
SENT = {R: 2, W: 0, f"Here it is:\n\n{R}": 2, "": 0, "no answer": None, R[:-3]: None}


@given(
    headings=st.sampled_from(HEADINGS),
    columns=st.sets(st.sampled_from([2, 3, 4])).flatmap(lambda s: st.permutations([0, 1, *s])),
    titles=st.lists(st.sampled_from([["Week 1: names and lines"], ["Devoir, 4B"], []]), max_size=3),
    sent=st.lists(st.lists(st.sampled_from([*SENT]), min_size=1, max_size=2), max_size=5),
    blanks=st.integers(0, 2),
    separator=st.sampled_from(",;\t"),
    chance=st.randoms(),
)
def test_every_row_is_accounted_for(
    tmp_path, headings, columns, titles, sent, blanks, separator, chance
):
    works = {f"Student {chr(65 + n)}": own for n, own in enumerate([*sent, [R], [W], [W]])}
    body = [(name, work) for name, own in works.items() for work in own] + [None] * blanks
    chance.shuffle(body)
    rows, owners = [*titles, [headings[at] for at in columns]], {}
    for entry in body:
        cells = entry and [*entry, f"{entry[0][-1]}@x.org", "4B", f"1/5/2026 9:{len(rows):02}"]
        rows.append([cells[at] if cells else "" for at in columns])
        owners |= {len(rows): entry[0]} if entry else {}
    student = None if {2, 4} & {*columns} else headings[0]  # else a repeated name is a question
    marks = cards.mark_class(WEEK, written(tmp_path, rows, delimiter=separator), student=student)

    assert marks.scores == {name: max(SENT[w] or 0 for w in own) for name, own in works.items()}
    assert [*marks.account] == [number for number, row in enumerate(rows, 1) if any(row)]
    for number, name in owners.items():
        fate, _, whose = marks.account[number].partition(": ")
        if fate.startswith("replaced by row"):
            fate, _, whose = marks.account[int(fate.split()[-1])].partition(": ")
        kinds = {SENT[work] for work in works[name] if work}
        assert (fate, whose) == ("unreadable" if kinds == {None} else "marked", name)
