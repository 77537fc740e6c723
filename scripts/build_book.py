"""Run the notebooks and store them with still pictures in place of widgets: `make book`."""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cards.core.bundled import NOTEBOOKS
from cards.core.files import write_whole

WIDGET = "application/vnd.jupyter.widget-view+json"


def build(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
        )
        client.execute(
            cwd=scratch, env=os.environ | {"CARDS_DATA_DIR": scratch, "TQDM_DISABLE": "1"}
        )
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)  # it would have no kernel behind it
    notebook.metadata.language_info = {"name": "python"}
    write_whole(path, nbformat.writes(notebook) + "\n")
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb")):
        build(Path(name))
