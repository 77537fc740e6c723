"""The product as a reader installs it: from a wheel, outside the checkout."""

import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from cards.command import FIRST
from tests.browser.lab import Lab
from tests.browser.pixels import shows_cards
from tests.browser.server import Server

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform == "win32", reason="it knows only the POSIX layout of a venv")
def test_the_installed_command_opens_a_playable_book(browser, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-n", "-w", "-o", tmp_path, ROOT], check=True)
    home = tmp_path / "venv"
    venv.create(home)
    install = ["--python", home / "bin" / "python", "install", "--no-deps", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *install, *tmp_path.glob("*.whl")], check=True)
    # Borrow the dependencies from this environment, rather than download them again.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(site.getsitepackages()[0])
    (home / "etc").symlink_to(Path(sys.prefix) / "etc")
    for folder in ("share/jupyter", "share/jupyter/labextensions"):  # ours comes from the wheel
        for theirs in (Path(sys.prefix) / folder).iterdir():
            if theirs.name not in ("labextensions", "patience-notebooks"):
                (home / folder / theirs.name).symlink_to(theirs)

    book = tmp_path / "book"
    with Server(tmp_path, [home / "bin" / "cards", "--folder", book]) as server:
        lab = Lab(browser, server)
        lab.page.goto(f"{server.url}/?token={server.token}")
        lab.wait_for_kernel()
        assert lab.page.url.endswith(FIRST)
        lab.wait_until_awake()
        assert shows_cards(lab.widget("", 1).picture())
        assert Path(lab.python("cards.__file__")).is_relative_to(home)
        assert lab.python("len(cards.book.odds_table('cisco').rows)") > 1
        lab.close()
    assert {p.name for p in book.glob("*.ipynb")} == {
        p.name for p in ROOT.glob("notebooks/*.ipynb")
    }
