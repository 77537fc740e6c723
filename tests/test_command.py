import pytest

import cards
from cards import command
from cards.core import bundled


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
    assert "Copied 1 notebook " in capsys.readouterr().out
    assert not opened


def test_other_options_go_to_jupyterlab(tmp_path, opened):
    command.main(["--no-browser", "--port", "8890"])
    command.main(["--folder", str(tmp_path), "--no-browser"])
    assert opened == [
        (bundled.NOTEBOOKS, ["--no-browser", "--port", "8890"]),
        (tmp_path.resolve(), ["--no-browser"]),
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
