"""A tab that serves test after test, since loading JupyterLab and starting a kernel are slow."""

from tests.browser.lab import PANEL, Lab

# Takes a kernel back to how it started, except that its modules stay imported.
FORGET = """
from ipywidgets.widgets.widget import _instances
from cards.table.widgets.panel import Panel
for panel in [widget for widget in _instances.values() if isinstance(widget, Panel)]:
    panel.close()
get_ipython().reset()
"""
# The first cell stays, since Jupyter would put a new one in an empty notebook.
EMPTY = f"""() => {{
  const {{ cells, sharedModel }} = {PANEL}.model;
  sharedModel.deleteCellRange(1, cells.length);
  cells.get(0).clearExecution();
}}"""
FILL = f"""([first, ...rest]) => {{
  const {{ cells, sharedModel }} = {PANEL}.model;
  cells.get(0).sharedModel.setSource(first);
  sharedModel.insertCells(1, rest.map(source => ({{cell_type: 'code', source, metadata: {{}}}})));
}}"""
CLOSE = """Promise.all([...jupyterapp.shell.widgets('main')].map(async widget => {
  if (!widget.sessionContext) return;
  await widget.sessionContext.shutdown();
  widget.dispose();
}))"""


class SharedLab(Lab):
    """`open` and `write` give a new kernel. `run` may take over the kernel of the last `run`."""

    is_scratch = False  # the open notebook came from `run`

    def open(self, name):
        if self.page.url == "about:blank":
            super().open(name)
        else:
            self.close_notebooks()
            self.command("docmanager:open", path=name)
            self.wait_for_kernel()

    def run(self, *cells):
        if self.is_scratch:
            self.page.evaluate(FILL, list(cells))
        else:
            self.write(*cells)
        self.is_scratch = True
        self.run_all()

    def tidy(self):
        """Leave nothing of one test for the next."""
        if self.is_scratch:
            self._finish_drawing()
            self.page.evaluate(EMPTY)
            self.python(code=FORGET)
        else:
            self.close_notebooks()
        self.page.evaluate("localStorage.clear()")  # where a chapter keeps the reader's place

    def close_notebooks(self):
        self._finish_drawing()
        self._await(CLOSE, None)
        self.is_scratch = False
        # Jupyter fills an empty window with this, which must not come on top of the next notebook.
        self.page.locator(".jp-Launcher").wait_for()

    def _finish_drawing(self):
        """A canvas that is closed while it draws throws later, in the next test."""
        if self.has_kernel:
            self.settle(600)
