"""What the browser edition costs a reader: `python -m benchmarks.site`."""

from __future__ import annotations

import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Page

from benchmarks.table import CLICKS, STOPWATCH, report, time_press
from cards.command import FIRST
from cards.website.build import build, jupyterlite
from cards.website.python import BrowserPython
from tests.browser.lab import PANEL, Lab
from tests.browser.server import QUIET_CHROMIUM, Server, chromium, find_chromium
from tests.browser.site import Visit, WebServer

VISITS = 5


def build_bare(site: Path) -> None:
    """JupyterLite with its own start-up, and the same Pyodide and widgets as ours."""
    python, runtime = BrowserPython(site.with_name("python")), site.with_name("runtime")
    lock = python.lock(python.download(runtime, ["jedi"]), runtime)
    notebook = site.with_name("bare.ipynb")
    cell = nbformat.v4.new_code_cell("import ipywidgets\nprint('Imported' + '.')")
    kernel = {"kernelspec": {"name": "python", "display_name": "Python", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), notebook)
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock))
    options = {"packages": list(lock["packages"])}
    plugin = {"pyodideUrl": "./runtime/pyodide.js", "loadPyodideOptions": options}
    settings = {"@jupyterlite/pyodide-kernel-extension:kernel": plugin}
    jupyterlite(
        site, python, [notebook], {"exposeAppInBrowser": True, "litePluginSettings": settings}
    )
    (runtime / "pyodide.asm.js").rename(runtime / "pyodide.asm.mjs")
    runtime.rename(site / "runtime")


def run_bare(page: Page, url: str) -> None:
    page.goto(f"{url}notebooks/index.html?path=bare.ipynb")
    page.wait_for_function(f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.get_by_text("Imported.").wait_for()


def first_move(page: Page, url: str) -> None:
    page.goto(url)
    page.goto(f"{url}notebooks/index.html?path={FIRST}")
    pad = page.locator(".cards-pad").first
    for x in (225, 312):  # the 10 of diamonds, and then the Jack of clubs
        pad.click(position={"x": x, "y": 230})
    page.get_by_text("goes on J♣").first.wait_for()


def visits(browser: Any, folders: dict[str, Path]) -> None:
    """The two take turns, each in a new profile, which then comes back."""
    times, sent = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for _ in range(VISITS):
        for (kind, folder), visit in zip(folders.items(), (run_bare, first_move), strict=True):
            with tempfile.TemporaryDirectory() as profile, WebServer(folder, True) as server:
                for when in ("cold", "repeat"):
                    with browser.browser_type.launch_persistent_context(
                        profile, executable_path=find_chromium(), args=QUIET_CHROMIUM,
                        viewport={"width": 1366, "height": 768},
                    ) as context:  # fmt: skip
                        context.set_default_timeout(120_000)
                        server.sent, start = 0, time.perf_counter()
                        visit(context.pages[0], server.url)
                        times[when][kind].append(1000 * (time.perf_counter() - start))
                        sent[f"{when} visit, {kind}"].append(server.sent / 1e6)
    for when, taken in times.items():
        report(f"{when} visit", taken)
    for what, sizes in sent.items():
        print(f"{what}: {statistics.median(sizes):.1f} MB")


def clicks(browser: Any, site: Path, home: Path) -> None:
    command = [sys.executable, "-m", "cards", "--folder=."]
    with Server(home, command) as server, WebServer(site, True) as web:
        tabs = {"JupyterLab": Lab(browser, server), "the site": Visit(browser, web)}
        tables, times = {}, defaultdict(lambda: defaultdict(list))
        for kind, tab in tabs.items():
            tab.context.add_init_script(STOPWATCH)
            tab.open(FIRST)
            tab.wait_until_awake()
            tables[kind] = tab.widget("Out[1]", 1)
        for _ in range(CLICKS):
            for kind, table in tables.items():
                for what, pile in (("pick up", "3"), ("move", "4")):
                    took = time_press(table.lab, table.canvas, table.point(pile), what == "move")
                    times[what][kind].append(took)
                table.ask("game.undo()")
        for what, taken in times.items():
            report(f"press to first changed pixel, {what}", taken)
        for tab in tabs.values():
            tab.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, chromium() as running:
        work = Path(temporary)
        build(work / "site")
        build_bare(work / "bare")
        visits(running, {"bare JupyterLite": work / "bare", "the book": work / "site"})
        clicks(running, work / "site", work)
