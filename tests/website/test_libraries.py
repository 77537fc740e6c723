"""The site patches ipycanvas's source, which is not an interface that ipycanvas promises."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import ipycanvas

from cards.website.python import remove_numpy_and_pillow

DRAW = """
import sys
sys.modules["numpy"] = sys.modules["PIL"] = None
import ipycanvas
canvas = ipycanvas.Canvas()
with ipycanvas.hold_canvas():
    canvas.fill_rect(0, 0, 9, 9)
"""


def test_the_patched_ipycanvas_draws_without_numpy_or_pillow(tmp_path):
    with ZipFile(wheel := tmp_path / "ipycanvas.whl", "w") as archive:
        for path in Path(ipycanvas.__file__).parent.glob("*.py"):
            archive.write(path, f"ipycanvas/{path.name}")
    remove_numpy_and_pillow(wheel)
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    ran = subprocess.run([sys.executable, "-c", DRAW], cwd=tmp_path, capture_output=True, text=True)
    assert not ran.returncode, f"ipycanvas has changed: update our patch.\n{ran.stderr}"
