"""Puts the site together: JupyterLite, Python, this edition of the book, and the front page."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path

from cards import environment
from cards.handouts.companions import Files
from cards.handouts.running import LIMIT
from cards.launch.chapters import contents
from cards.website import folder
from cards.website.front import write_front_page
from cards.website.lessons import write_lessons, write_opener
from cards.website.previews import write_previews
from cards.website.python import Python, own_wheel
from cards.website.tools import BuildError, run_module

HERE = Path(__file__).parent
FRONT_ENDS = ["@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas"]
SETTINGS = {
    "appUrl": "./tree",
    "exposeAppInBrowser": True,
    "disabledExtensions": [
        "@jupyterlite/application-extension:service-worker-manager",  # files.js keeps the files
        "@jupyter-notebook/notebook-extension:tab-icon",  # fetches an icon at every click
        # Badges that would only puzzle a reader.
        "@jupyter-notebook/notebook-extension:checkpoints",
        "@jupyter-notebook/notebook-extension:kernel-status",
        "@jupyter-notebook/notebook-extension:trusted",
    ],
}
# The files that name the present edition must not come from the browser's cache unasked.
FRESH = """<script>{
  const usual = fetch;
  const names = (url) => /\\.(json|ipynb|html)$/.test(url.url ?? url);
  window.fetch = (url, given) => usual(url, names(url) ? { ...given, cache: "no-cache" } : given);
}</script>"""


def build(
    target: Path,
    notebooks: Sequence[Path] = (),
    *,
    alone: bool = False,
    answers: bool = False,
    title: str = "Patience Notebooks",
    limit: int = LIMIT,
) -> list[str]:
    """The old site stays until the new one is whole. Gives the notebooks that have left it."""
    if not shutil.which("npm"):
        raise BuildError("npm is needed, to fetch Pyodide. It comes with Node.js.")
    folder.check(target, notebooks)
    book = [] if alone else sorted(environment.NOTEBOOKS.glob("*.ipynb"))
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        opener = write_opener(work, alone)
        lessons, files = write_lessons(work / "lessons", notebooks, [*book, opener], answers, limit)
        python, site, listed = Python(work / "python"), work / "site", [*lessons, *book]
        jupyterlite(site, python, [*listed, opener], SETTINGS | {"appName": title}, files)
        write_previews(site, _add_edition(site, python, [*files]), listed)
        _write(site / "contents.json", contents(listed))
        for page in site.glob("*/index.html"):
            page.write_text(page.read_text("utf-8").replace("<head>", f"<head>{FRESH}"), "utf-8")
        write_front_page(site, title, lessons, book)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
        return folder.put(site, target)


def jupyterlite(
    site: Path,
    python: Python,
    notebooks: list[Path],
    config: dict[str, Any],
    files: Files | None = None,
) -> None:
    """JupyterLite as it comes, with the widgets' front ends."""
    source = site.with_name(f"{site.name}-source")
    (source / "files").mkdir(parents=True)
    for path in notebooks:  # reading joins an output's lines; JupyterLite would put commas between
        _write(source / "files" / path.name, nbformat.read(path, 4))
    for name, data in (files or {}).items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / name).write_bytes(data)
    extensions = [python.extension, *map(_extension, FRONT_ENDS)]
    options = {
        "apps": ["notebooks", "tree", "edit"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_contents": [],  # or a lesson's lib/ or build/ would be left out
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    _write(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    _write(source / "jupyter-lite.json", {"jupyter-config-data": config})
    run_module("jupyterlite_core", "build", cwd=source)


def _add_edition(site: Path, python: Python, lesson_files: list[str]) -> Path:
    """All that is ours goes in a folder named for its contents, so no cache can mix two builds."""
    runtime, draft = site / f"pyodide-{python.version}", site / "extensions" / "patience-notebooks"
    wheels = python.lay_out(runtime)
    for source in (_extension("patience-notebooks"), HERE):  # our host.js wins
        shutil.copytree(source / "static", draft / "static", dirs_exist_ok=True)
    for pack in environment.PACKAGE.glob("table/view/packs/*-2x.png"):
        shutil.copy(pack, draft / "static")
    ours = own_wheel(draft / "static")
    files = [*wheels, *sorted((draft / "static").iterdir()), *sorted(HERE.glob("*.py"))]
    name = hashlib.sha256(
        b"".join([*map(Path.read_bytes, files), *map(str.encode, lesson_files)])
    ).hexdigest()[:12]
    edition = (draft / "static").rename(draft / name)

    wheels.append(edition / ours.name)
    lock = python.lock(wheels, site)
    fetched = [runtime / "pyodide.asm.wasm", *wheels, *python.compile(lock, site, edition)]
    sizes = {path.relative_to(site).as_posix(): path.stat().st_size for path in fetched}
    facts = {"runtime": runtime.name, "lock": lock, "sizes": sizes, "files": lesson_files}
    (edition / "edition.js").write_text(f"export default {json.dumps(facts)};\n")

    config = json.loads((site / "jupyter-lite.json").read_bytes())
    entry = {"name": draft.name, "load": f"{name}/entry.js", "extension": "./extension"}
    config["jupyter-config-data"]["federated_extensions"].append(entry)
    _write(site / "jupyter-lite.json", config)
    return edition


def _extension(name: str) -> Path:
    for found in filter(Path.is_dir, map(Path, jupyter_path("labextensions", name))):
        return found
    raise BuildError(f"the JupyterLab extension {name} is missing: install the book again")


def _write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=1))
