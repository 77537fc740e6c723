"""How quick the table is in a real JupyterLab: `python -m benchmarks.table [light ...]`."""

from __future__ import annotations

import compileall
import gc
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest import mock

import cards
from benchmarks.kept_games import keep_games
from cards.command import FIRST
from cards.table.layouts import lay_out
from cards.table.view.scene import DENSITY, Sprite
from tests.browser.lab import CLICKS as CLICKS_FOR
from tests.browser.lab import POINT, Lab
from tests.browser.server import Server, chromium
from tests.support import MAIN

CLICKS, RERUNS, STARTS, KEPT = 30, 50, 15, 2000

# The floor: a canvas the size of a Cisco board that paints one rectangle when it is pressed.
FLOOR = """
import itertools, ipycanvas
floor = ipycanvas.Canvas(width=1760, height=1040, layout={"width": "880px"})
places = itertools.count()
floor.fill_rect(10, 10, 100, 100)
floor.on_mouse_down(lambda x, y: floor.fill_rect(400 + 20 * next(places), 400, 18, 100))
floor
"""
# ipycanvas ends every batch by copying its picture to the page with drawImage.
STOPWATCH = """(() => {
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (this.canvas.isConnected) window.painted?.(this.canvas);
  };
  window.digest = canvas => new Uint32Array(canvas.getContext('2d').getImageData(
    0, 0, canvas.width, canvas.height).data.buffer)
    .reduce((sum, p) => Math.imul(sum, 31) + p | 0, 0);
})()"""
ARM = """canvas => {
  const before = digest(canvas);
  let start;
  addEventListener('pointerdown', event => { start = event.timeStamp; },
    {capture: true, once: true});
  window.result = new Promise(resolve => window.painted = other => {
    if (other !== canvas || start === undefined) return;
    canvas.getContext('2d').getImageData(0, 0, 1, 1);  // so that the pixels really are drawn
    const took = performance.now() - start;
    if (digest(canvas) !== before) { window.painted = null; resolve(took); }
  });
}"""
# From running a cell until a new canvas is black or white, not felt, at a point; and until a
# table has its controls too.
FIRST_PAINT = """async ([x, y]) => {
  const pause = () => new Promise(resolve => setTimeout(resolve, 10));
  const canvases = () => [...document.querySelectorAll('.jp-OutputArea canvas')];
  const isPainted = canvas => {
    const [, green, , alpha] = canvas.getContext('2d').getImageData(x, y, 1, 1).data;
    return alpha && (green < 10 || green > 200);
  };
  jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
  const old = new Set(canvases()), start = performance.now();
  jupyterapp.commands.execute('notebook:run-cell');
  while (!canvases().some(canvas => !old.has(canvas) && isPainted(canvas))) await pause();
  const painted = performance.now() - start;
  while (document.querySelector('.cards-table:not(:has(select))')) await pause();
  return [painted, performance.now() - start];
}"""
# From opening a notebook until a press is answered. The floor's cell is run as soon as it can be.
FIRST_ANSWER = """async ([path, isFloor]) => {
  const pause = () => new Promise(resolve => setTimeout(resolve, 10));
  const until = async find => { for (let it; ; await pause()) if (it = find()) return it; };
  const start = performance.now();
  const panel = await jupyterapp.commands.execute('docmanager:open', {path});
  if (isFloor) {
    await panel.sessionContext.ready;
    jupyterapp.commands.execute('notebook:run-all-cells');
  }
  const target = await until(() => panel.node.querySelector(isFloor ? 'canvas' : '.cards-pad'));
  const canvas = panel.node.querySelector('canvas');
  const pixel = (x, y) => canvas.getContext('2d').getImageData(x, y, 1, 1).data.join();
  await until(() => !pixel(40, 40).endsWith(',0'));
  const box = target.getBoundingClientRect(), before = pixel(410, 440);
  const at = {clientX: box.left + box.width * 0.245, clientY: box.top + box.width * 0.25};
  for (const name of ['mousedown', 'mouseup'])
    target.dispatchEvent(new MouseEvent(name, {...at, bubbles: true, detail: 1}));
  await until(() => pixel(410, 440) !== before);
  return performance.now() - start;
}"""


def time_press(lab: Lab, canvas: Any, point: list[float], on_release: bool = False) -> float:
    lab.page.mouse.move(*point)
    lab.settle(450)
    canvas.evaluate(ARM)
    lab.page.mouse.down()
    if on_release:  # with a card in hand, a press may yet be a drag
        canvas.evaluate(ARM.replace("pointerdown", "pointerup"))
        lab.page.mouse.up()
    took: float = lab.page.evaluate("result")
    if not on_release:
        lab.page.mouse.up()
    return took


def clicks(lab: Lab, with_my_games: bool = False) -> None:
    """The floor and the board take turns, so that both meet the same load."""
    lab.run(
        FLOOR,
        "import cards\ntable = cards.play('cisco', 7)\ntable.game.step_all(['deal'] * 5)\ntable",
    )
    table, floor = lab.widget("table", 1), lab.cell(0).locator("canvas")
    if with_my_games:
        table.press("My games")
        lab.wait_for_python("len(table._games.games)", KEPT)
    times: dict[str, list[float]] = {"one rectangle": [], "pick up": [], "move": []}
    for _ in range(CLICKS):
        times["one rectangle"].append(time_press(lab, floor, floor.evaluate(POINT, [0.5, 0.3])))
        spots = lab.python(
            f"{CLICKS_FOR}(table.board.card_layout, table.game.state.legal_moves()[0])"
        )
        for kind, spot in zip(("pick up", "move"), spots, strict=True):
            times[kind].append(time_press(lab, table.canvas, table.point(*spot), kind == "move"))
        lab.python("table.game.undo()")
    report(f"press to first changed pixel{', with My games open' * with_my_games}", times)


def my_games(lab: Lab) -> None:
    folder = lab.server.home / "kept"
    shutil.rmtree(folder, ignore_errors=True)
    with mock.patch.dict(os.environ, CARDS_DATA_DIR=str(folder)):
        keep_games(KEPT)
    clicks(lab, with_my_games=True)
    shutil.rmtree(folder)


def report(what: str, times: dict[str, list[float]]) -> None:
    """Medians, each against the first."""
    medians = {kind: statistics.median(taken) for kind, taken in times.items()}
    for kind, middle in medians.items():
        print(f"{what}, {kind}: {middle:.0f} ms ({middle / next(iter(medians.values())):.2f}x)")


def light(lab: Lab) -> None:
    """The solver cannot decide this deal, so the light is searching at every press."""
    lab.run("import cards\ntable = cards.play('crescent', 10)\ntable")
    table, times = lab.widget("table"), {"off": list[float](), "searching": list[float]()}
    for _ in range(CLICKS):
        for kind, taken in times.items():
            point = table.point("1")
            lab.python(f"table.coach.light({kind != 'off'})")
            taken.append(time_press(lab, table.canvas, point))
            assert table.ask("coach.verdict") == "thinking"
            table.click("1")
    report("pick up, with the light", times)


def last_card(name: str) -> list[float]:
    """A pixel in the white edge of the last card to be painted."""
    sprites = (shape for shape in lay_out(cards.deal(name, 7)).shapes() if type(shape) is Sprite)
    *_, last = (sprite for sprite in sprites if not sprite.face.startswith("slot"))
    return [DENSITY * (last.x + 2 * last.scale), DENSITY * last.bounds.centre[1]]


def first_board(lab: Lab) -> None:
    cells = {"one rectangle": (FLOOR, [40.0, 40.0])}
    cells |= {name: (f"import cards\ncards.play('{name}', 7)", last_card(name)) for name in MAIN}
    times: dict[str, list[list[float]]] = {kind: [] for kind in cells}
    for _ in range(STARTS):
        for kind, (cell, point) in cells.items():
            lab.write(cell)
            lab.settle(1000)
            times[kind].append(lab.page.evaluate(FIRST_PAINT, point))
            lab.server.stop_kernels()
    for at, what in enumerate(("a new kernel's first board", "the same with its controls")):
        report(what, {kind: [pair[at] for pair in pairs] for kind, pairs in times.items()})


def first_answer(lab: Lab) -> None:
    lab.write(FLOOR)
    paths = {"one rectangle": lab.page.url.rpartition("/")[2], "chapter 1": FIRST}
    times: dict[str, list[float]] = {kind: [] for kind in paths}
    for _ in range(STARTS):
        for kind, path in paths.items():
            lab.server.stop_kernels()
            lab.page.goto(f"{lab.server.url}/lab/workspaces/{time.time_ns()}")
            lab.page.locator(".jp-Launcher").wait_for()
            lab.page.wait_for_timeout(2000)
            times[kind].append(lab.page.evaluate(FIRST_ANSWER, [path, path != FIRST]))
    report("from opening to the first click answered", times)


def browser_megabytes(lab: Lab) -> float:
    """Proportional set size of all Chromium's processes, after collecting garbage. Linux only."""
    for _ in range(3):
        lab.context.new_cdp_session(lab.page).send("HeapProfiler.collectGarbage")
        time.sleep(2)
    processes = lab.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    rollups = (Path(f"/proc/{p['id']}/smaps_rollup").read_text() for p in processes["processInfo"])
    return sum(int(text.split("Pss:")[1].split()[0]) for text in rollups) / 1000


def reruns(lab: Lab) -> None:
    lab.run("import cards\ncards.play('cisco', 7)")
    before = browser_megabytes(lab)
    for _ in range(RERUNS):
        lab.page.evaluate(FIRST_PAINT, last_card("cisco"))
    lab.settle()
    print(f"browser growth over {RERUNS} re-runs: {browser_megabytes(lab) - before:.0f} MB")


def stepping() -> None:
    for name in ("cisco", "crescent", "criss-cross"):
        choose, times = random.Random(0).random, []
        gc.collect()
        for number in range(1, 101):
            state = cards.deal(name, number)
            for _ in range(150):
                start = time.perf_counter()
                if not (moves := state.legal_moves()):
                    break
                state = state.step(moves[int(choose() * len(moves))])
                times.append(time.perf_counter() - start)
        print(f"list the moves and make one, {name}: {statistics.mean(times) * 1e6:.0f} µs")


if __name__ == "__main__":
    compileall.compile_dir(Path(cards.__file__).parent, quiet=1)  # as installing does
    measures = clicks, my_games, light, first_board, first_answer, reruns
    chosen = [measure for measure in measures if measure.__name__ in sys.argv[1:]]
    if not chosen:
        stepping()
    command = [sys.executable, "-m", "cards", "--folder=."]
    with tempfile.TemporaryDirectory() as home, Server(Path(home), command) as server:
        for measure in chosen or measures:
            with chromium() as browser:
                tab = Lab(browser, server)
                tab.context.add_init_script(STOPWATCH)
                measure(tab)
                tab.close()
