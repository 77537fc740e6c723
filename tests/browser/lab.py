"""One browser tab on a notebook, driven as a reader would drive it."""

import json
import secrets
import time

import nbformat
from playwright.sync_api import expect

from tests.browser.pixels import from_url

TIMEOUT_MS = 120_000  # only a failure waits so long, and a busy machine must not look like one
expect.set_options(timeout=TIMEOUT_MS)
LAB, NOTEBOOK_7 = "lab/workspaces/{}/tree", "notebooks"  # routes of one server
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"has_touch": True, "device_scale_factor": 2, "viewport": {"width": 390, "height": 720}}
PANEL = "window.jupyterapp.shell.currentWidget"
CLICKS = "__import__('cards.table.view.gestures').table.view.gestures.clicks"  # in the kernel
# Notes when the kernel's socket last spoke.
PROBE = """(() => {
  window.lastHeard = 0;
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      if (this.url.includes('/api/kernels/'))
        this.addEventListener('message', () => { lastHeard = performance.now(); });
    }
    send(data) { lastHeard = performance.now(); super.send(data); }
  };
})()"""
# The page's point for a point of a board, scrolled into view if it is hidden.
POINT = """async (canvas, [x, y]) => {
  const at = () => {
    const box = canvas.getBoundingClientRect();
    return [box.left + x * box.width, box.top + y * box.width];
  };
  for (const block of ['nearest', 'start', 'center', 'end', null]) {
    if (canvas.parentElement.contains(document.elementFromPoint(...at()))) return at();
    if (block) canvas.scrollIntoView({block});
    await new Promise(resolve => setTimeout(resolve, 200));
  }
  throw new Error(`the point ${x}, ${y} is covered or off the screen`);
}"""
AT_REST = """async canvas => {
  for (let tries = 0, last; tries < 100; tries++) {
    const now = canvas.toDataURL();
    if (now === last) return now;
    last = now;
    await new Promise(resolve => setTimeout(resolve, 200));
  }
  throw new Error('the canvas never came to rest');
}"""


class Lab:
    def __init__(self, browser, server, route=LAB, **context):
        self.server, self.route = server, route
        self.context = browser.new_context(**{"viewport": LAPTOP} | context)
        self.context.add_init_script(PROBE)
        self.context.set_default_timeout(TIMEOUT_MS)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def close(self):
        self.context.close()
        self.server.stop_kernels()

    @property
    def has_kernel(self):
        return self.page.evaluate(f"!!{PANEL}?.sessionContext?.session?.kernel")

    def write(self, *cells):
        """Open a new notebook of these code cells."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.server.folder / name)
        self.open(name)

    def run(self, *cells):
        self.write(*cells)
        self.run_all()

    def open(self, name):
        route = self.route.format(secrets.token_hex(4))
        self.page.goto(f"{self.server.url}/{route}/{name}?token={self.server.token}")
        self.wait_for_kernel()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell.currentWidget;
              return panel?.context?.isReady && !document.querySelector('#jupyterlab-splash')
                && panel.sessionContext?.session?.kernel?.connectionStatus === 'connected';
            }""",
            polling=100,
        )
        self.settle()

    def wait_until_awake(self):
        notice = f"{PANEL}?.node.querySelector('.patience-waking')"
        self.page.wait_for_function(f"{notice}?.hidden", polling=100)
        self.settle()

    def wait_for_still(self, cell=0):
        outputs = f"{PANEL}.model.cells.get({cell}).outputs.toJSON()"
        self.page.wait_for_function(f"{outputs}.some(output => output.data['image/png'])")

    def settle(self, quiet_ms=350):
        """Wait until the kernel is idle and has been silent for a while."""
        self.page.wait_for_function(
            f"""ms => {PANEL}.sessionContext.session?.kernel?.status === 'idle'
                  && performance.now() - lastHeard > ms""",
            arg=quiet_ms,
            polling=50,
        )

    def _await(self, promise, arg):
        # page.evaluate by itself would wait for ever.
        return self.page.evaluate(
            f"""arg => Promise.race([{promise}, new Promise((_, reject) =>
                  setTimeout(() => reject(new Error('no answer in time')), 120000))])""",
            arg,
        )

    def command(self, name, **args):
        self._await("jupyterapp.commands.execute(...arg).then(() => null)", [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.settle()
        outputs = [output for cell in self.cells() for output in cell.get("outputs", [])]
        failures = [output for output in outputs if output["output_type"] == "error"]
        assert not failures, "\n".join(failures[0]["traceback"])

    def run_cell(self, index):
        self.page.evaluate(f"i => {{ {PANEL}.content.activeCellIndex = i; }}", index)
        self.command("notebook:run-cell")

    def executions(self):
        """How many cells the kernel has run."""
        return self.python("get_ipython().execution_count") - 1

    def choose(self, title):
        """From a chapter's Contents menu."""
        self.page.locator(".patience-bar summary:visible").click()
        self.page.locator(".patience-menu").get_by_role("button", name=title).click()

    def edit(self, index, old, new):
        """Type over some words in a cell, and give the cell."""
        cell = self.cell(index)
        cell.locator(".cm-line", has_text=old).first.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(self.cells()[index]["source"].replace(old, new))
        return cell

    def drag_word(self, prose, target):
        """Double-click the first word of some prose, and drag it onto `target`."""
        box, mouse = prose.bounding_box(), self.page.mouse
        mouse.dblclick(box["x"] + 8, box["y"] + 10)
        self.page.wait_for_timeout(600)  # or the next press would be a triple click
        mouse.down()
        mouse.move(box["x"] + 30, box["y"] + 30, steps=2)
        box = target.bounding_box()
        mouse.move(box["x"] + 40, box["y"] + box["height"] / 2, steps=3)
        mouse.up()

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def count_cells(self):
        """Much quicker than `cells`, which fetches every stored picture."""
        return self.page.evaluate(f"{PANEL}.model.cells.length")

    def cell(self, index):
        """Scroll to a cell, and give a locator for it."""
        self._await(f"{PANEL}.content.scrollToItem(arg, 'start')", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def python(self, expression="None", code=""):
        """Run `code` in the kernel, after every click sent so far; give `expression` as JSON."""
        reply = self._await(
            f"""{PANEL}.sessionContext.session.kernel.requestExecute(
                  {{code: arg[0], silent: true, user_expressions: {{v: arg[1]}}}}
                ).done.then(reply => reply.content)""",
            [code, f"__import__('json').dumps({expression}, default=str).encode().hex()"],
        )
        result = reply["user_expressions"]["v"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", f"{result.get('ename')}: {result.get('evalue')}"
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def wait_for_python(self, expression, wanted):
        for _ in range(100):
            if (found := self.python(expression)) == wanted:
                return
            self.page.wait_for_timeout(200)
        raise AssertionError(f"{expression} is {found}, not {wanted}")

    def read(self, name):
        return (self.server.folder / name).read_text("utf-8")

    def wait_for_file(self, name, words):
        """Give a file's text once it has these words. A file that is being saved may be empty."""
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while words not in (text := self.read(name)):
            assert time.monotonic() < deadline, f"{name} lacks {words!r}"
            self.page.wait_for_timeout(100)
        return text

    def widget(self, name, cell=0):
        return Widget(self, name, cell)


class Widget:
    """A table, walk-through or replay: `name` in the kernel, inside `root` on the page."""

    def __init__(self, lab, name, index):
        self.lab, self.name, self.index = lab, name, index
        self.root = root = lab.cell(index)
        self.canvas = root.locator(".cards-stage > canvas:not(.cards-lifted):visible").first
        self.pad = root.locator(".cards-pad:visible").first
        self.canvas.wait_for()

    def ask(self, path):
        return self.lab.python(f"{self.name}.{path}")

    def press(self, title):
        self.root.get_by_role("button", name=title, exact=True).click()

    @property
    def note(self):
        self.lab.settle(120)
        return self.root.locator(".cards-say:visible").last.inner_text()

    @property
    def voice(self):
        self.lab.settle(120)
        return self.root.get_by_role("status").first.text_content()

    def _points(self, spots):
        """The middles of some spots, given as an expression of the board's layout, `view`."""
        middles = f"[[at / view.width for at in view.showing(s).centre] for s in {spots}]"
        return self.lab.python(f"(lambda view: {middles})({self.name}.board.card_layout)")

    def point(self, stack, at=None):
        top = f"view.stacks[{stack!r}].top" + ("" if at is None else f"._replace(at={at})")
        return self.canvas.evaluate(POINT, self._points(f"[{top}]")[0])

    def click(self, stack, at=None, **how):
        self.lab.page.mouse.click(*self.point(stack, at), **how)

    def play(self, move):
        """Make a move with the mouse."""
        points = self._points(f"{CLICKS}(view, view.state.read_move({str(move)!r}))")
        assert points, f"no click makes {move}"
        for point in points:
            self.lab.page.mouse.click(*self.canvas.evaluate(POINT, point))

    def picture(self):
        """The canvas, once the browser has stopped drawing on it."""
        self.lab.settle()
        return from_url(self.canvas.evaluate(AT_REST))
