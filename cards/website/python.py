"""Python for the browser: Pyodide from npm, wheels from PyPI, and this copy of the library."""

from __future__ import annotations

import hashlib
import json
import re
import runpy
import shutil
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name, parse_wheel_filename

import cards
from cards import environment
from cards.website.tools import run, run_module

KERNEL = "jupyterlite-pyodide-kernel>=0.8.8,<0.9"  # not installed: JupyterLab would load it too
# Some servers do not know that .mjs is JavaScript.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}
AS_IN_PYODIDE = ["ipython", "micropip"]  # and what they depend on there
AS_INSTALLED = [
    "anywidget", "beautifulsoup4", "comm", "ipycanvas", "ipywidgets", "platformdirs", "psygnal",
    "soupsieve", "typing-extensions",
]  # fmt: skip
NOT_FOR_THE_BROWSER = re.compile(
    r"^cards/(website|notebooks|launch/(labextension|jupyter))/|/__pycache__/|/\.|-1x\.png$"
)
STAND_INS = Path(__file__).with_name("stand_ins")


class Python:
    """Downloads all of it into the folder `work`."""

    def __init__(self, work: Path) -> None:
        self._work = work
        run_module("pip", "download", "--no-deps", "--dest", work, KERNEL)
        shutil.unpack_archive(next(work.glob("*.whl")), work, "zip")
        self.extension = next(work.glob("*.data/**/pyodide-kernel-extension"))
        wanted = runpy.run_path(str(next(work.glob("*/constants.py"))))
        self.version: str = wanted["PYODIDE_VERSION"]
        run("npm", "install", "--prefix", work, "--ignore-scripts", f"pyodide@{self.version}")
        self._pyodide = work / "node_modules" / "pyodide"
        self._theirs = json.loads((self._pyodide / "pyodide-lock.json").read_bytes())

    def lay_out(self, folder: Path, more: Iterable[str] = ()) -> list[Path]:
        """Put Pyodide and other people's wheels in a folder, and give the wheels."""
        known, names = self._theirs["packages"], [*AS_IN_PYODIDE, *more]
        for name in names:
            names += set(map(canonicalize_name, known[name]["depends"])) - set(names)
        run_module(
            "pip", "download", "--no-deps", "--dest", folder, "--platform", "any",
            "--python-version", self._theirs["info"]["python"],
            *(f"{name}=={known[name]['version']}" for name in names),
            *(f"{name}=={version(name)}" for name in AS_INSTALLED),  # to match their front ends
        )  # fmt: skip
        _lighten_ipycanvas(next(folder.glob("ipycanvas-*.whl")))
        for name in ("ipykernel", "piplite", "pyodide_kernel"):
            shutil.copy(next(self.extension.glob(f"static/pypi/{name}-*.whl")), folder)
        for theirs, ours in RUNTIME.items():
            shutil.copy(self._pyodide / theirs, folder / ours)
        return sorted(folder.glob("*.whl"))

    def lock(self, wheels: Iterable[Path], site: Path) -> dict[str, Any]:
        """Pyodide's list of packages. All are loaded at the start, so none names another."""
        packages = {}
        for wheel in wheels:
            name, release, *_ = parse_wheel_filename(wheel.name)
            packages[name] = {
                "name": name, "version": str(release), "imports": [], "depends": [],
                "file_name": wheel.relative_to(site).as_posix(), "install_dir": "site",
                "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            }  # fmt: skip
        return {"info": self._theirs["info"], "packages": packages}

    def compile(self, lock: dict[str, Any], site: Path, edition: Path) -> list[Path]:
        """Give the archives of compiled modules: the standard library's, and the wheels'."""
        (listed := self._work / "lock.json").write_text(json.dumps(lock))
        script = Path(__file__).with_name("compile.mjs")
        run("node", script, self._pyodide, site, edition, listed)
        return [edition / "library.zip", edition / "compiled.zip"]


def own_wheel(folder: Path) -> Path:
    """Our wheel, less what the site has as files, and the small cards that only Pillow uses."""
    files = {}
    for prefix, root in (("cards", environment.PACKAGE), ("cards/seeds", environment.SEEDS)):
        for path in sorted(root.rglob("*")):
            name = f"{prefix}/{path.relative_to(root).as_posix()}"
            if path.is_file() and not NOT_FOR_THE_BROWSER.search(name):
                files[name] = path.read_bytes()
    for name in ("cards/table/view/pictures.py", "filelock.py"):
        files[name] = (STAND_INS / Path(name).name).read_bytes()
    release = f"patience_notebooks-{cards.__version__}"
    facts = f"Metadata-Version: 2.1\nName: patience-notebooks\nVersion: {cards.__version__}\n"
    files[f"{release}.dist-info/METADATA"] = facts.encode()
    return _repack(folder / f"{release}-py3-none-any.whl", files)


def _lighten_ipycanvas(wheel: Path) -> None:
    """It imports NumPy and Pillow, for pictures that a board never sends."""
    files = dict(_files(wheel)) | {"ipycanvas/arrays.py": (STAND_INS / "arrays.py").read_bytes()}
    for name in ("ipycanvas/canvas.py", "ipycanvas/utils.py"):
        source = files[name].replace(b"import numpy as np", b"from . import arrays as np")
        files[name] = source.replace(b"from PIL import Image as PILImage", b"")
    _repack(wheel, files)


def _files(wheel: Path) -> list[tuple[str, bytes]]:
    """Less the front ends, which the site has as files."""
    with ZipFile(wheel) as source:
        names = (n for n in source.namelist() if not re.search(r"\.data/|/(lab|nb)extension/", n))
        return [(name, source.read(name)) for name in names]


def _repack(wheel: Path, files: dict[str, bytes]) -> Path:
    with ZipFile(wheel, "w") as target:
        for name, data in files.items():
            target.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so that a build repeats
    return wheel
