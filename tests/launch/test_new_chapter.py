import ast
import os

import nbformat
import pytest

import cards
from cards.command import main
from cards.handouts.running import ExportError, start_kernel
from cards.handouts.students import students_copy
from cards.launch.chapters import contents
from cards.website.pages import default_title, write_front_page


def new(title, folder):
    assert main(["new", title, "--folder", str(folder)]) == 0
    return next(folder.glob("*.ipynb"))


@pytest.mark.parametrize("title", ['Nana\'s "Best" <b> $1 *a*', "7 up", "None", "Żółw", "../a\\b"])
def test_any_title_stays_text(tmp_path, title):
    path = new(title, tmp_path)
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    code = ast.parse("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    assert title in [node.value for node in ast.walk(code) if isinstance(node, ast.Constant)]
    assert contents([path]) == {path.name: title}


def test_nothing_is_replaced_and_a_title_is_needed(tmp_path, capsys):
    path = new("Porch", tmp_path)
    path.write_text("mine")
    assert main(["new", "porch", "--folder", str(tmp_path)]) == 1
    assert path.read_text() == "mine"
    assert "porch.ipynb: File exists" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["new", "?", "--folder", str(tmp_path)])
    assert "needs a letter" in capsys.readouterr().err


def test_a_new_chapter_runs_and_is_published_under_its_title_as_no_homework(tmp_path):
    path, changes = new("Porch & Swing", tmp_path), []
    copy = students_copy(path, report=changes.append)
    assert not changes
    assert not any("To do" in cell.source or "show_me" in cell.source for cell in copy.cells)
    nbformat.write(copy, path)
    write_front_page(tmp_path, default_title([path]), [path], [])
    front = (tmp_path / "index.html").read_text("utf-8")
    assert "<h1>Porch &amp; Swing</h1>" in front
    assert 'src="lesson.png"' in front
    assert "hand it in" not in front


def test_a_chapter_whose_game_fails_its_check_is_not_published(tmp_path, capsys):
    path = new("Porch", tmp_path)
    path.write_text(path.read_text("utf-8").replace("deal_rule", "deal_rules"), "utf-8")
    assert main(["export", str(tmp_path / "pages"), str(path)]) == 1
    assert "If you meant 'deal_rule'" in capsys.readouterr().err
    assert not (tmp_path / "pages" / "porch.html").exists()
    with pytest.raises(ExportError, match="Porch has 1 fault"):
        students_copy(path)  # which is what a site publishes


def test_inside_jupyterlab_a_chapter_is_written_where_it_can_be_seen(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(tmp_path))
    assert main(["new", "Porch"]) == 0
    assert (tmp_path / "porch.ipynb").exists()


def test_a_cell_finds_the_command_in_an_environment_that_is_not_activated(tmp_path):
    cell = nbformat.v4.new_code_cell("!cards --version")
    with start_kernel(tmp_path / "any.ipynb", 60, {"PATH": os.defpath}) as kernel:
        kernel.run_cell(1, cell)
    assert cell.outputs[0].text.strip() == f"cards {cards.__version__}"
