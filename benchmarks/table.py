"""How quick the table is in a real JupyterLab: `python -m benchmarks.table`."""

from __future__ import annotations

import gc
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import cards
from tests.browser.lab import POINT, Lab
from tests.browser.server import Server, chromium

CLICKS, RERUNS = 40, 50

# The floor: a canvas the size of a Cisco board that paints one rectangle when it is pressed.
FLOOR = """
import itertools, ipycanvas
floor = ipycanvas.Canvas(width=1760, height=1080, layout={"width": "880px"})
places = itertools.count()
floor.on_mouse_down(lambda x, y: floor.fill_rect(20 * next(places), 10, 18, 100))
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
FIRST_PAINT = """index => new Promise(resolve => {
  jupyterapp.shell.currentWidget.content.activeCellIndex = index;
  const old = new Set(document.querySelectorAll('.cards-stage > canvas'));
  const start = performance.now();
  const look = () => {
    const canvas = [...document.querySelectorAll('.cards-stage > canvas')].find(c => !old.has(c));
    if (canvas?.getContext('2d').getImageData(40, 40, 1, 1).data[3])
      resolve(performance.now() - start);
    else setTimeout(look, 4);
  };
  jupyterapp.commands.execute('notebook:run-cell');
  look();
})"""


def time_press(lab: Lab, canvas: Any, point: list[float]) -> float:
    lab.page.mouse.move(*point)
    lab.settle(450)
    canvas.evaluate(ARM)
    lab.page.mouse.down()
    took: float = lab.page.evaluate("result")
    lab.page.mouse.up()
    return took


def clicks(lab: Lab) -> None:
    """The floor and the board take turns, so that both meet the same load."""
    lab.run(
        FLOOR,
        "import cards\ntable = cards.play('cisco', 7)\ntable.game.step_all(['deal'] * 5)\ntable",
    )
    table, floor = lab.widget("table", 1), lab.cell(0).locator("canvas")
    times: dict[str, list[float]] = {"one rectangle": [], "pick up": [], "move": []}
    for _ in range(CLICKS):
        times["one rectangle"].append(time_press(lab, floor, floor.evaluate(POINT, [0.5, 0.3])))
        spots = lab.python("table.board.view.clicks(table.game.state.legal_moves()[0])")
        for kind, spot in zip(("pick up", "move"), spots, strict=True):
            times[kind].append(time_press(lab, table.canvas, table.point(*spot)))
        lab.python("table.game.undo()")
    least = statistics.median(times["one rectangle"])
    for kind, taken in times.items():
        middle = statistics.median(taken)
        print(f"press to first changed pixel, {kind}: {middle:.0f} ms ({middle / least:.2f}x)")


def first_paint(lab: Lab) -> None:
    for name in ("cisco", "crescent", "criss-cross"):
        lab.write(f"import cards\ncards.play('{name}', 7)")
        times = []
        for _ in range(8):
            times.append(lab.page.evaluate(FIRST_PAINT, 0))
            lab.settle()
        later = statistics.median(times[1:])
        print(f"first paint, {name}: {later:.0f} ms ({times[0]:.0f} ms in a new kernel)")
        lab.server.stop_kernels()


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
        lab.page.evaluate(FIRST_PAINT, 0)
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
    stepping()
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        for measure in (clicks, first_paint, reruns):
            with chromium() as browser:
                tab = Lab(browser, server)
                tab.context.add_init_script(STOPWATCH)
                measure(tab)
                tab.close()
