import io
import json

import nbformat
import pytest

import cards
from cards import command, environment
from cards.launch import chapters
from tests import STORED


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(command, "_open_lab", lambda *arguments: calls.append(arguments))
    return calls


def test_copying_never_replaces_a_readers_edits(tmp_path, capsys, opened):
    assert command.main(["notebooks", str(tmp_path / "book")]) == 0
    (tmp_path / "book" / command.FIRST).write_text("mine")
    (tmp_path / "book" / "2-cisco.ipynb").unlink()
    assert command.main(["notebooks", str(tmp_path / "book")]) == 0
    assert (tmp_path / "book" / command.FIRST).read_text() == "mine"
    assert "Copied 1 file " in capsys.readouterr().out
    assert not opened


def test_other_options_go_to_jupyterlab(tmp_path, opened, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    command.main(["--no-browser", "--port", "8890"])
    command.main(["--folder", str(tmp_path), "--no-wake", "--no-browser"])
    assert opened == [
        (tmp_path.resolve() / command.FOLDER, ["--no-browser", "--port", "8890"], True),
        (tmp_path.resolve(), ["--no-browser"], False),
    ]
    assert (tmp_path / command.FIRST).exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert command.main(["notebooks", str(tmp_path / "file")]) == 1
    assert "cannot copy the book to" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--version"], 0, cards.__version__),
        (["--help"], 0, "cards notebooks DIR"),
        (["notebooks"], 2, "takes one folder"),
        (["notebook", "x"], 2, "did you mean"),
    ],
)
def test_help_version_and_mistakes(arguments, code, words, capsys):
    with pytest.raises(SystemExit) as stop:
        command.main(arguments)
    assert stop.value.code == code
    assert words in "".join(capsys.readouterr())


@pytest.mark.parametrize("edited", [False, True])
def test_a_released_chapter_is_renewed_unless_its_text_was_edited(tmp_path, capsys, edited):
    old = nbformat.read(STORED / "chapters-v1" / command.FIRST, 4)
    old.cells[1].outputs = [nbformat.v4.new_output("stream", text="run since")]
    old.cells.append(nbformat.v4.new_code_cell("# my note" if edited else ""))
    nbformat.write(old, tmp_path / command.FIRST)
    before = (tmp_path / command.FIRST).read_bytes()
    command.main(["notebooks", str(tmp_path)])
    newest = (environment.NOTEBOOKS / command.FIRST).read_bytes()
    assert (tmp_path / command.FIRST).read_bytes() == (before if edited else newest)
    assert ("left 1 of yours" if edited else "brought 1 up to date") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "is_renewed"),
    [(b"old = 1\n", True), (b"old = 1\r\n", True), (b"old = 2\n", False), (b"\xff", False)],
)
def test_a_released_example_is_renewed_in_the_same_way(tmp_path, monkeypatch, text, is_renewed):
    chapters.copy_book(tmp_path)
    (copy := tmp_path / "examples" / "sly.py").write_bytes(b"old = 1\n")
    monkeypatch.setattr(chapters, "EDITIONS", tmp_path / "editions.json")
    chapters.EDITIONS.write_text(json.dumps({"examples/sly.py": [chapters.edition_of(copy)]}))
    copy.write_bytes(text)
    said = chapters.copy_book(tmp_path)
    assert ("brought 1 up to date" if is_renewed else "left 1 of yours") in said
    assert chapters.is_unedited(copy) if is_renewed else copy.read_bytes() == text


def test_a_name_that_a_pipe_cannot_spell_is_still_printed(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert command.main(["notebooks", str(tmp_path / "Łukasz")]) == 0
    assert rb"\u0141ukasz" in pipe.buffer.getvalue()
