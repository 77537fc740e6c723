"""Assembles the site from JupyterLite, Python, the notebooks and the front page.

A teacher may keep other files in the site's folder, such as `.git` and `CNAME`. So each build lists
its files in a manifest, and the next build replaces only those.
"""

from __future__ import annotations

import glob
import hashlib
import json
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path

from cards import environment
from cards.handouts.copier import Files
from cards.handouts.running import TIMEOUT, ExportError
from cards.launch.chapters import EXAMPLES, contents
from cards.website.lessons import write_lessons, write_opener
from cards.website.pages import default_title, write_front_page, write_previews
from cards.website.python import BrowserPython, own_wheel, run_module

HERE = Path(__file__).parent
MANIFEST = "patience-site.txt"
MANIFEST_HEADING = "Built by `cards site`. The next build replaces these files, and no others:"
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
# These files point to the current build, so the browser must check its cached copies of them.
REVALIDATE = """<script>{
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
    title: str = "",
    timeout: int = TIMEOUT,
) -> list[str]:
    """Build the site in `target`, and return the names of the files that it no longer publishes.

    `notebooks` are a teacher's lessons. `alone` leaves out the book, and `answers` leaves the
    lessons' solutions in. The old site is not touched until the new one is complete. Raises
    ExportError or OSError.
    """
    if not shutil.which("npm"):
        raise ExportError("npm is needed, to fetch Pyodide. It comes with Node.js.")
    check_target(target, notebooks)
    book = [] if alone else environment.chapter_paths()
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        opener = write_opener(work, alone)
        lessons, files = write_lessons(
            work / "lessons", notebooks, [*book, opener], answers, timeout
        )
        examples = [] if alone else sorted(EXAMPLES.glob("*.py"))
        files = {f"examples/{path.name}": path.read_bytes() for path in examples} | files
        python, site, listed = BrowserPython(work / "python"), work / "site", [*lessons, *book]
        title = title or default_title(listed)
        jupyterlite(site, python, [*listed, opener], SETTINGS | {"appName": title}, files)
        write_previews(site, _add_edition(site, python, [*files]), listed)
        _write_json(site / "contents.json", contents(listed))
        for page in site.glob("*/index.html"):
            page.write_text(
                page.read_text("utf-8").replace("<head>", f"<head>{REVALIDATE}"), "utf-8"
            )
        write_front_page(site, title, lessons, book)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
        return replace_site(site, target)


def jupyterlite(
    site: Path,
    python: BrowserPython,
    notebooks: list[Path],
    config: dict[str, Any],
    files: Files | None = None,
) -> None:
    """Build a plain JupyterLite in `site`, with the widgets' front ends and these notebooks."""
    source = site.with_name(f"{site.name}-source")
    (source / "files").mkdir(parents=True)
    # Reading joins the lines of each output. JupyterLite would put commas between them.
    for path in notebooks:
        _write_json(source / "files" / path.name, nbformat.read(path, 4))
    for name, data in (files or {}).items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / name).write_bytes(data)
    extensions = [python.extension, *map(_find_extension, FRONT_ENDS)]
    options = {
        "apps": ["notebooks", "tree", "edit"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_contents": [],  # or a lesson's lib/ or build/ would be left out
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    _write_json(source / "jupyter-lite.json", {"jupyter-config-data": config})
    run_module("jupyterlite_core", "build", cwd=source)


def _add_edition(site: Path, python: BrowserPython, lesson_files: list[str]) -> Path:
    """Add Python and all of our own code to the site, and return the folder of our code.

    The folder is named by a hash of its contents, so that no cache can mix two builds.
    """
    runtime, draft = site / f"pyodide-{python.version}", site / "extensions" / "patience-notebooks"
    wheels = python.download(runtime)
    # The site's host.js replaces the extension's own.
    for source in (environment.PACKAGE / "launch" / "labextension", HERE):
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
    _write_json(site / "jupyter-lite.json", config)
    return edition


def _find_extension(name: str) -> Path:
    for found in filter(Path.is_dir, map(Path, jupyter_path("labextensions", name))):
        return found
    raise ExportError(f"the JupyterLab extension {name} is missing: install the book again")


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=1))


def check_target(target: Path, sources: Iterable[Path]) -> None:
    """Raise ExportError if building in `target` could lose a file, or publish a private one."""
    if target.is_file() or (any(target.glob("[!.]*")) and not (target / MANIFEST).exists()):
        raise ExportError(f"{target} holds other files, and is not a site: choose a new folder")
    for source in sources:
        if source.resolve().is_relative_to(target.resolve()):
            raise ExportError(f"{source} is in {target}, so it would be published, answers and all")
    found = glob.glob("**/*.ipynb", root_dir=target, recursive=True, include_hidden=True)
    if strays := sorted({Path(name).as_posix() for name in found} - _read_manifest(target)):
        raise ExportError(
            f"{target / strays[0]} is not from a build, but would be published: move it out"
        )


def replace_site(site: Path, target: Path) -> list[str]:
    """Copy a new site over the old one. Return the lessons and files that only the old one had."""
    new, old = _file_names(site), _file_names(target) & _read_manifest(target)
    if taken := sorted(new & _file_names(target) - old):
        raise ExportError(
            f"{target / taken[0]} is not from an earlier build, so it will not be replaced"
        )
    target.mkdir(parents=True, exist_ok=True)
    _write_manifest(target, old | new)  # first, so that an interrupted build can be replaced
    shutil.copytree(site, target, dirs_exist_ok=True)
    for name in old - new:
        (target / name).unlink()
        with suppress(OSError):  # remove its folders, up to the first that is not empty
            for parent in Path(name).parents[:-1]:
                (target / parent).rmdir()
    _write_manifest(target, new)
    return sorted(name.removeprefix("files/") for name in old - new if name.startswith("files/"))


def _file_names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _read_manifest(target: Path) -> set[str]:
    mark = target / MANIFEST
    return set(mark.read_text("utf-8").splitlines()[1:]) if mark.exists() else set()


def _write_manifest(target: Path, names: set[str]) -> None:
    (target / MANIFEST).write_text("\n".join([MANIFEST_HEADING, *sorted(names), ""]), "utf-8")
