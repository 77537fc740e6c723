"""Runs in Pyodide while the site is built, and compiles each module that a chapter loads.

Compiling them in the browser would be most of a reader's wait.
"""

import importlib
import pkgutil
import py_compile
import site
import sys
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

DESKTOP = (
    "cards.__main__", "cards.command", "cards.handouts", "cards.launch.extension",
    "cards.launch.server",
)  # fmt: skip


def compiled(source: bytes, name: str) -> bytes:
    Path("/tmp/module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/tmp/module.py", "/tmp/module.pyc", name, True, invalidation_mode=unchecked)
    return Path("/tmp/module.pyc").read_bytes()


for name in ("patience_page", "piplite.piplite", "pyodide_kernel"):
    importlib.import_module(name)
sys.stderr = sys.__stderr__  # the kernel redirected it, and would hide an error
comm: Any = importlib.import_module("comm")
comm.create_comm = comm.DummyComm  # importing ipycanvas makes a widget, but there is no page
for found in pkgutil.walk_packages(importlib.import_module("cards").__path__, "cards."):
    if not found.name.startswith(DESKTOP):
        importlib.import_module(found.name)
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
loaded = {spec.origin: spec.cached for spec in specs if spec and str(spec.origin).endswith(".py")}

packages = site.getsitepackages()[0]
with ZipFile("/edition/compiled.zip", "w", ZIP_DEFLATED) as target:
    for origin, cached in sorted(loaded.items()):
        if origin.startswith(packages):
            code = compiled(Path(origin).read_bytes(), origin)
            target.writestr(cached.removeprefix(f"{packages}/"), code)

library = next(path for path in sys.path if path.endswith(".zip"))
with ZipFile(library) as whole, ZipFile("/edition/library.zip", "w", ZIP_DEFLATED) as target:
    for name in whole.namelist():
        if (origin := f"{library}/{name}") in loaded:
            target.writestr(f"{name}c", compiled(whole.read(name), origin))
        else:
            target.writestr(name, whole.read(name))
