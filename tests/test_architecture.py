import ast
import subprocess
import sys
from pathlib import Path

import cards

PACKAGE = Path(cards.__file__).parent
LAYERS = {"core": 0, "games": 1, "search": 2, "view": 2, "lessons": 3, "book": 3, "widgets": 4}
LAYERS |= {"storage": 3, "launch": 4}


def imports():
    for path in PACKAGE.glob("*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                module = getattr(node, "module", None) or node.names[0].name
                yield path.relative_to(PACKAGE).as_posix(), module.split(".")


def test_imports_point_one_way():
    upwards = {
        (file, ".".join(module))
        for file, module in imports()
        if module[0] == "cards"
        and module[1] != file.split("/")[0]
        and LAYERS[module[1]] >= LAYERS[file.split("/")[0]]
    }
    assert upwards == {("core/state.py", "cards.view.still")}


def test_only_widgets_know_the_widget_libraries():
    users = {(file, module[0]) for file, module in imports()}
    assert {f.split("/")[0] for f, name in users if name in ("ipywidgets", "anywidget")} == {
        "widgets"
    }


def test_dealing_and_solving_load_no_widget_or_image_library():
    program = (
        "import sys, cards; cards.solve(cards.deal('cisco', 1).step('deal'), nodes=9);"
        "print({'ipywidgets', 'ipycanvas', 'PIL', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_every_public_name_loads():
    assert all(getattr(cards, name) for name in cards.__all__)
