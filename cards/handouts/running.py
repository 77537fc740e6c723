"""Reading a notebook, and running it in a kernel that can then be asked about it."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import zmq
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode, ValidationError
from traitlets.config import Config

from cards.core.words import count
from cards.launch import kernel

LIMIT = 300  # seconds for one cell
WIDGET = "application/vnd.jupyter.widget-view+json"

Cells = dict[int, NotebookNode]  # by their numbers in the teacher's notebook


class ExportError(Exception):
    pass


class CellFailed(ExportError):
    pass


def read(path: Path) -> NotebookNode:
    try:
        stored = nbformat.reader.reads(path.read_text("utf-8-sig"))
        notebook: NotebookNode = nbformat.convert(stored, 4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, AssertionError, ValidationError) as error:
        why = str(error).partition("\n")[0][:120]
        raise ExportError(f"{path} is not a notebook, or is damaged: {why}") from None
    return notebook


class _Output(OutputWidget):
    def sync_state(self) -> None:
        # nbclient's send can swallow the signal that a cell has ended, and it then waits out the
        # whole time limit. Asking the socket for its events signals again.
        super().sync_state()
        self.kernel_client.shell_channel.socket.get(zmq.EVENTS)


class Run:
    """A notebook's kernel. Cells are known by their numbers in the teacher's file, from 1."""

    def __init__(self, client: NotebookClient, path: Path) -> None:
        self._client, self.path = client, path

    def name(self, number: int) -> str:
        return f"cell {number} of {self.path.name}"

    def cell(self, number: int, cell: NotebookNode) -> None:
        """Run a cell, which gets its outputs."""
        if cell.cell_type != "code":
            return
        cell.outputs, cell.execution_count = [], None
        try:
            self._execute(cell, store_history=True)
        except CellExecutionError as error:
            raise CellFailed(f"{self.name(number)} raised {error.ename}: {error.evalue}") from None
        except CellTimeoutError:
            limit = count(self._client.timeout or 0, "second")
            raise ExportError(
                f"{self.name(number)} was still running after {limit}. "
                "If it needs longer, give --timeout SECONDS."
            ) from None
        except DeadKernelError:
            raise ExportError(f"Python stopped in {self.name(number)}") from None

    def _execute(self, cell: NotebookNode, store_history: bool) -> None:
        cells = self._client.nb.cells
        cells.append(cell)  # a later cell may update its display
        self._client.execute_cell(cell, len(cells) - 1, store_history=store_history)

    def ask(self, function: str, *arguments: object) -> Any:
        """Call "module.function" of `cards.handouts` in the kernel."""
        module = f"__import__('cards.handouts.{function.partition('.')[0]}')"
        call = f"{module}.handouts.{function}(*{arguments!r})"
        show = "__import__('IPython').display.publish_display_data"
        cell = nbformat.v4.new_code_cell(f"{show}({{'text/x-reply': repr({call})}})")
        try:
            self._execute(cell, store_history=False)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            why = getattr(error, "evalue", "Python stopped")
            raise ExportError(f"{self.path.name} cannot be handed out: {why}") from None
        replies = (output.get("data", {}).get("text/x-reply") for output in cell.outputs)
        return ast.literal_eval(next(filter(None, replies)))

    def caught_by(self, widget: str) -> list[NotebookNode]:
        """What an `Output` widget holds, by its id."""
        outputs = self._client.widget_state.get(widget, {}).get("outputs", [])
        return [nbformat.from_dict(output) for output in outputs]


@contextmanager
def start(path: Path, limit: int, settings: Mapping[str, str] | None = None) -> Iterator[Run]:
    """With a data folder of its own, so that a handout neither shows nor changes kept games."""
    client = NotebookClient(
        nbformat.v4.new_notebook(), kernel_name=kernel.NAME, timeout=limit,
        coalesce_streams=True, record_timing=False,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
    )  # fmt: skip
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _Output
    with TemporaryDirectory() as scratch:
        env = {**os.environ, "CARDS_DATA_DIR": scratch, "TQDM_DISABLE": "1", **(settings or {})}
        with client.setup_kernel(cwd=path.parent, env=env):
            yield Run(client, path)


def run_all(run: Run, notebook: NotebookNode) -> Iterator[int]:
    """Yields each code cell's number once it has run."""
    for number, cell in enumerate(notebook.cells, 1):
        try:
            run.cell(number, cell)
        except CellFailed as error:
            advice = "If it is meant to fail, give it the tag raises-exception."
            raise ExportError(f"{error}\n{advice}") from None
        if cell.cell_type == "code":
            yield number
