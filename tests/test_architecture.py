import re
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

import cards

PACKAGE = Path(cards.__file__).parent
SMALL_LIBRARY = [*PACKAGE.glob("core/**/*.py"), *PACKAGE.glob("games/**/*.py")]
ALONE = """
import sys, cards
for name in ("cisco", "crescent", "criss-cross"):
    game = cards.Game(cards.deal(name, 7))
    for _ in range(3):
        assert game.step(str(game.state.legal_moves()[0])).caption
    assert cards.parse(str(game.state)) == game.state and game.state.rules
    game.save("game.json")
    assert cards.Game.load("game.json").states == cards.Game.from_code(game.code).states
    print(game.code)
print(*{name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names - {"__main__"})
"""


def test_the_small_library_runs_alone_on_the_standard_library(tmp_path):
    for folder in ("core", "games"):
        shutil.copytree(PACKAGE / folder, tmp_path / "cards" / folder)
    shutil.copy(PACKAGE / "__init__.py", tmp_path / "cards")
    printed = subprocess.check_output([sys.executable, "-SEc", ALONE], cwd=tmp_path, text=True)
    *codes, packages = printed.splitlines()
    assert packages == "cards"
    openings = [cards.deal(name, 7) for name in ("cisco", "crescent", "criss-cross")]
    assert [cards.Game.from_code(code).opening for code in codes] == openings


def test_the_small_library_names_none_of_its_clients():
    """`make lint` checks the imports; this checks the words."""
    clients = "nbgrader|scanner.*link|pyodide|browser|cousin|klondike|import_module"
    for path in SMALL_LIBRARY:
        assert not re.findall(clients, path.read_text(encoding="utf-8"), re.I), path


def test_the_small_library_is_small():
    assert sum(len(path.read_bytes().splitlines()) for path in SMALL_LIBRARY) <= 4000


def test_a_game_that_lacks_its_notation_is_told_so():
    class Unfinished(cards.State):
        pass

    Unfinished.__abstractmethods__ = frozenset()
    with pytest.raises(NotImplementedError, match="Unfinished has not registered its write_pos"):
        str(Unfinished())


def test_dealing_and_solving_load_no_widget_or_image_library():
    loaded = loaded_by("cards.solve(cards.deal('cisco', 1).step('deal'), nodes=9)")
    assert not {"ipywidgets", "ipycanvas", "PIL", "matplotlib", "numpy"} & set(loaded)


def test_every_public_name_loads():
    assert all(getattr(cards, name) for name in cards.__all__)


def loaded_by(program):
    program = f"import sys, cards; {program}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_dealing_stepping_and_reading_load_only_rules():
    program = "cards.Game(cards.parse(str(cards.deal(name, 1)))).step(move)"
    for_each = "[('cisco', 'deal'), ('klondike', 'deal'), ('crescent', 'rotate')]"
    ours = [name.split(".") for name in loaded_by(f"[{program} for name, move in {for_each}]")]
    layers = {path[1] for path in ours if path[0] == "cards" and path[1:]}
    assert layers == {"core", "games", "more_games", "plugins"}


def test_no_module_imports_in_a_circle():
    """Imports in a function or under TYPE_CHECKING count too."""
    graph = grimp.build_graph("cards", cache_dir=None)
    for module in sorted(graph.modules):
        for imported in graph.find_modules_directly_imported_by(module):
            back = graph.find_shortest_chain(imported, module)
            assert not back, " -> ".join([module, *back])
