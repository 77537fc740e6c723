"""Run the notebooks and store them with still pictures in place of widgets: `make book`."""

from __future__ import annotations

import base64
import io
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from cards.core.files import write_atomically
from cards.environment import NOTEBOOKS

WIDGET = "application/vnd.jupyter.widget-view+json"


def squeeze(png: str) -> str:
    """A live table makes its still quickly; the stored book can wait for a smaller one."""
    image, file = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    image.convert("RGBA").quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def build(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
        )
        settings = {"CARDS_DATA_DIR": scratch, "CARDS_STILL_DENSITY": "2", "TQDM_DISABLE": "1"}
        client.execute(cwd=scratch, env=os.environ | settings)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for data in (output.get("data", {}) for output in cell.outputs):
            if data.pop(WIDGET, None) and "image/png" in data:  # no kernel would be behind it
                data["image/png"] = squeeze(data["image/png"])
    notebook.metadata.language_info = {"name": "python"}
    write_atomically(path, nbformat.writes(notebook) + "\n")
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb")):
        build(Path(name))
