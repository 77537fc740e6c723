"""What `cards site` refuses, and what it leaves alone. The browser tests build real ones."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cards.command import main
from cards.handouts.running import ExportError
from cards.website.build import MANIFEST, check_target, replace_site
from cards.website.lessons import check_needs


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cards.website.build.shutil.which", lambda name: name)


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    return root


def test_a_build_replaces_only_what_the_last_one_wrote(tmp_path):
    site = write(tmp_path / "site", ".git/HEAD")
    check_target(site, [])
    replace_site(write(tmp_path / "1", "index.html", "files/a.ipynb", "old/deep/x.js"), site)
    write(site, "CNAME", "files/mine.txt")
    check_target(site, [])
    assert replace_site(write(tmp_path / "2", "index.html", "files/b.ipynb"), site) == ["a.ipynb"]
    assert {path.relative_to(site).as_posix() for path in site.rglob("*")} == {
        ".git", ".git/HEAD", "CNAME", "files", "files/b.ipynb", "files/mine.txt", "index.html",
        MANIFEST,
    }  # fmt: skip
    with pytest.raises(ExportError, match=r"mine\.txt is not from an earlier build"):
        replace_site(write(tmp_path / "3", "files/mine.txt"), site)


@pytest.mark.parametrize(
    ("target", "name", "cell", "words"),
    [
        ("mine", "a.ipynb", new_code_cell("1"), "mine holds other files"),
        ("old", "old/a.ipynb", new_code_cell("1"), "would be published, answers and all"),
        ("new", "2-cisco.ipynb", new_code_cell("1"), "two notebooks called 2-cisco.ipynb"),
        ("new", "a#1.ipynb", new_code_cell("1"), "rename a#1.ipynb"),
        ("new", "a.ipynb", new_code_cell("import os, numpy as np"), "imports numpy"),
        ("new", "mine/a.ipynb", new_code_cell("open('../notes.txt')"), "needs ../notes.txt"),
        ("stale", "a.ipynb", new_code_cell("1"), "a-checkpoint.ipynb is not from a build"),
        ("new", "a.ipynb", new_markdown_cell("![](gone.png)"), "gone.png, which is not there"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, capsys, target, name, cell, words):
    write(tmp_path, "mine/notes.txt", "notes.txt", f"old/{MANIFEST}")
    write(tmp_path, "stale/.ipynb_checkpoints/a-checkpoint.ipynb")
    nbformat.write(new_notebook(cells=[cell]), tmp_path / name)
    before = {*tmp_path.rglob("*")}
    assert main(["site", target, name, "--with-answers"]) == 1
    assert words in capsys.readouterr().err
    assert {*tmp_path.rglob("*")} == before


@pytest.mark.parametrize(
    ("source", "words"),
    [("def f():\n    import numpy", "imports numpy"), ("!echo", "that a browser cannot run")],
)
def test_what_a_browser_lacks_is_found_in_the_code(source, words):
    with pytest.raises(ExportError, match=f"cell 1 of the copy of a.ipynb .*{words}"):
        check_needs(new_notebook(cells=[new_code_cell(source)]), {}, "a.ipynb")
