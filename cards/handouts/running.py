"""Reads a notebook, and runs its cells in a kernel that can then be queried."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Iterator, Mapping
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
from cards.launch.kernel import KERNEL_NAME

TIMEOUT = 300  # seconds for one cell
CALL_TIMEOUT = 600  # seconds for our own calls, which a short --timeout should not cut off
WIDGET = "application/vnd.jupyter.widget-view+json"

Cells = dict[int, NotebookNode]  # by their numbers in the teacher's notebook, from 1
Reporter = Callable[[str], object]  # receives each message for the teacher


class ExportError(Exception):
    """A notebook cannot be handed out. The message names the cause, and the cell or file."""


class CellFailed(ExportError):
    """A cell raised an exception."""


def read_notebook(path: Path) -> NotebookNode:
    """Read and validate a notebook. Raises ExportError or OSError."""
    try:
        stored = nbformat.reader.reads(path.read_text("utf-8-sig"))
        notebook: NotebookNode = nbformat.convert(stored, 4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, AssertionError, ValidationError) as error:
        why = str(error).partition("\n")[0][:120]
        raise ExportError(f"{path} is not a notebook, or is damaged: {why}") from None
    return notebook


class _OutputWidget(OutputWidget):
    """Works round a hang in nbclient. This relies on its internals, which test_libraries.py pins.

    When nbclient sends an Output widget's state, the send can consume the socket's edge-triggered
    signal that the cell has ended, and nbclient then waits for the whole timeout. Reading the
    socket's events raises the signal again.
    """

    def sync_state(self) -> None:
        super().sync_state()
        self.kernel_client.shell_channel.socket.get(zmq.EVENTS)


class Kernel:
    """A notebook's kernel. Cells are known by their numbers in the teacher's file, from 1."""

    def __init__(self, client: NotebookClient, path: Path) -> None:
        self._client, self.path = client, path

    def cell_name(self, number: int) -> str:
        """What to call a cell in a message."""
        return f"cell {number} of {self.path.name}"

    def run_cell(self, number: int, cell: NotebookNode) -> None:
        """Run a cell and store its outputs in it. Raises CellFailed, or else ExportError."""
        if cell.cell_type != "code":
            return
        cell.outputs, cell.execution_count = [], None
        try:
            self._execute(cell, store_history=True)
        except CellExecutionError as error:
            raise CellFailed(
                f"{self.cell_name(number)} raised {error.ename}: {error.evalue}"
            ) from None
        except CellTimeoutError:
            limit = count(self._client.timeout or 0, "second")
            raise ExportError(
                f"{self.cell_name(number)} was still running after {limit}. "
                "If it needs longer, give --timeout SECONDS."
            ) from None
        except DeadKernelError:
            raise ExportError(f"Python stopped in {self.cell_name(number)}") from None

    def _execute(self, cell: NotebookNode, store_history: bool) -> None:
        cells = self._client.nb.cells
        cells.append(cell)  # a later cell may update its display
        self._client.execute_cell(cell, len(cells) - 1, store_history=store_history)

    def call(self, function: str, *arguments: object) -> Any:
        """Call "module.function" of `cards.handouts` in the kernel, and return its result.

        Arguments and result must be Python literals. No name is added to the notebook's namespace.
        """
        module = f"__import__('cards.handouts.{function.partition('.')[0]}')"
        call = f"{module}.handouts.{function}(*{arguments!r})"
        show = "__import__('IPython').display.publish_display_data"
        source = f"{show}({{'text/x-reply': repr({call})}})"
        cell = nbformat.v4.new_code_cell(source, metadata={"cards-timeout": CALL_TIMEOUT})
        try:
            self._execute(cell, store_history=False)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            why = getattr(error, "evalue", "Python stopped")
            raise ExportError(f"{self.path.name} cannot be handed out: {why}") from None
        replies = (output.get("data", {}).get("text/x-reply") for output in cell.outputs)
        return ast.literal_eval(next(filter(None, replies)))

    def captured_by(self, widget: str) -> list[NotebookNode]:
        """Return the outputs that an `Output` widget holds, given the widget's id."""
        outputs = self._client.widget_state.get(widget, {}).get("outputs", [])
        return [nbformat.from_dict(output) for output in outputs]


@contextmanager
def start_kernel(
    path: Path, timeout: int, variables: Mapping[str, str] | None = None
) -> Iterator[Kernel]:
    """Start a kernel in the folder of the notebook at `path`, with extra environment `variables`.

    It has an empty data folder of its own, so a handout neither shows nor changes kept games.
    """
    client = NotebookClient(
        nbformat.v4.new_notebook(), kernel_name=KERNEL_NAME, timeout=timeout,
        timeout_func=lambda cell: cell.metadata.get("cards-timeout", timeout),
        coalesce_streams=True, record_timing=False,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
    )  # fmt: skip
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _OutputWidget
    with TemporaryDirectory() as scratch:
        env = {**os.environ, "CARDS_DATA_DIR": scratch, "TQDM_DISABLE": "1", **(variables or {})}
        with client.setup_kernel(cwd=path.parent, env=env):
            yield Kernel(client, path)


def run_all(kernel: Kernel, notebook: NotebookNode) -> Iterator[int]:
    """Run every cell, and yield each code cell's number once it has run."""
    for number, cell in enumerate(notebook.cells, 1):
        try:
            kernel.run_cell(number, cell)
        except CellFailed as error:
            advice = "If it is meant to fail, give it the tag raises-exception."
            raise ExportError(f"{error}\n{advice}") from None
        if cell.cell_type == "code":
            yield number
