"""Python for the browser: Pyodide from npm, wheels from PyPI, and this copy of the library."""

from __future__ import annotations

import hashlib
import json
import re
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name, parse_wheel_filename

import cards
from cards import environment
from cards.handouts.running import ExportError

# It is downloaded for each build. If it were installed, JupyterLab would load it too.
KERNEL_WHEEL = "jupyterlite-pyodide-kernel>=0.8.8,<0.9"
# Pyodide's files, and their names on the site. Some servers do not know that .mjs is JavaScript.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}
# These, and their dependencies, have the versions that Pyodide lists.
AS_IN_PYODIDE = ["ipython", "micropip"]
# These have the versions that are installed here, so that widgets match their front ends.
AS_INSTALLED = [
    "anywidget", "beautifulsoup4", "comm", "ipycanvas", "ipywidgets", "platformdirs", "psygnal",
    "soupsieve", "typing-extensions",
]  # fmt: skip
NOT_FOR_THE_BROWSER = re.compile(
    r"^cards/(website|notebooks|launch/(labextension|jupyter))/|/__pycache__/|/\."
    r"|-1x\.png$|-(four|large)-2x\.png$"  # the page fetches these packs when they are chosen
)
STAND_INS = Path(__file__).with_name("stand_ins")


class BrowserPython:
    """Pyodide and JupyterLite's kernel for it. Creating one downloads both into `work`."""

    def __init__(self, work: Path) -> None:
        self._work = work
        run_module("pip", "download", "--no-deps", "--dest", work, KERNEL_WHEEL)
        shutil.unpack_archive(next(work.glob("*.whl")), work, "zip")
        self.extension = next(work.glob("*.data/**/pyodide-kernel-extension"))
        wanted = runpy.run_path(str(next(work.glob("*/constants.py"))))
        self.version: str = wanted["PYODIDE_VERSION"]
        run("npm", "install", "--prefix", work, "--ignore-scripts", f"pyodide@{self.version}")
        self._pyodide = work / "node_modules" / "pyodide"
        self._pyodide_lock = json.loads((self._pyodide / "pyodide-lock.json").read_bytes())

    def download(self, folder: Path, more: Iterable[str] = ()) -> list[Path]:
        """Put Pyodide and the other libraries' wheels in `folder`, and return the wheels."""
        known, names = self._pyodide_lock["packages"], [*AS_IN_PYODIDE, *more]
        for name in names:
            names += set(map(canonicalize_name, known[name]["depends"])) - set(names)
        run_module(
            "pip", "download", "--no-deps", "--dest", folder, "--platform", "any",
            "--python-version", self._pyodide_lock["info"]["python"],
            *(f"{name}=={known[name]['version']}" for name in names),
            *(f"{name}=={version(name)}" for name in AS_INSTALLED),
        )  # fmt: skip
        remove_numpy_and_pillow(next(folder.glob("ipycanvas-*.whl")))
        for name in ("ipykernel", "piplite", "pyodide_kernel"):
            shutil.copy(next(self.extension.glob(f"static/pypi/{name}-*.whl")), folder)
        for name, new_name in RUNTIME.items():
            shutil.copy(self._pyodide / name, folder / new_name)
        return sorted(folder.glob("*.whl"))

    def lock(self, wheels: Iterable[Path], site: Path) -> dict[str, Any]:
        """Return Pyodide's lock file. All wheels load at the start, so none lists dependencies."""
        packages = {}
        for wheel in wheels:
            name, release, *_ = parse_wheel_filename(wheel.name)
            packages[name] = {
                "name": name, "version": str(release), "imports": [], "depends": [],
                "file_name": wheel.relative_to(site).as_posix(), "install_dir": "site",
                "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            }  # fmt: skip
        return {"info": self._pyodide_lock["info"], "packages": packages}

    def compile(self, lock: dict[str, Any], site: Path, edition: Path) -> list[Path]:
        """Run compile.py, and return its two archives: the standard library's and the wheels'."""
        (listed := self._work / "lock.json").write_text(json.dumps(lock))
        script = Path(__file__).with_name("compile.mjs")
        run("node", script, self._pyodide, site, edition, listed)
        return [edition / "library.zip", edition / "compiled.zip"]


def own_wheel(folder: Path) -> Path:
    """Build a wheel of `cards` for the browser, without the files that only a desktop uses."""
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


def remove_numpy_and_pillow(wheel: Path) -> None:
    """Patch ipycanvas's wheel, which imports both for pictures that a board never sends.

    This edits ipycanvas's source, so test_libraries.py checks it against the installed version.
    """
    files = dict(_wheel_files(wheel)) | {
        "ipycanvas/arrays.py": (STAND_INS / "arrays.py").read_bytes()
    }
    for name in ("ipycanvas/canvas.py", "ipycanvas/utils.py"):
        source = files[name].replace(b"import numpy as np", b"from . import arrays as np")
        files[name] = source.replace(b"from PIL import Image as PILImage", b"")
    _repack(wheel, files)


def _wheel_files(wheel: Path) -> list[tuple[str, bytes]]:
    """Return a wheel's files, except its front ends, which the site serves separately."""
    with ZipFile(wheel) as source:
        names = (n for n in source.namelist() if not re.search(r"\.data/|/(lab|nb)extension/", n))
        return [(name, source.read(name)) for name in names]


def _repack(wheel: Path, files: dict[str, bytes]) -> Path:
    with ZipFile(wheel, "w") as target:
        for name, data in files.items():
            target.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, for a reproducible build
    return wheel


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Run a build tool. Its output is shown, in an ExportError, only if it fails."""
    program = shutil.which(command[0]) or command[0]  # on Windows, npm is npm.cmd
    done = subprocess.run([program, *command[1:]], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise ExportError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def run_module(*command: str | Path, cwd: Path | None = None) -> None:
    run(sys.executable, "-m", *command, cwd=cwd)
