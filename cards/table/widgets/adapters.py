"""The only code that uses private members of ipywidgets and ipycanvas.

tests/table/test_adapters.py fails if a new release of either changes what is used here.
overlay.js also reads the canvas manager's queue, which tests/browser/test_feel.py covers.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager


def css_classes(names: str) -> dict[str, Any]:
    """Constructor arguments that give a widget these space-separated CSS classes.

    The public `add_class` would send the browser one more message for each class of each widget.
    """
    return {"_dom_classes": names.split()}


class CanvasGroup:
    """Canvases that send their drawing commands in batches, through a manager of their own.

    By default ipycanvas has one manager for all canvases. That manager forgets its current canvas
    when the page reloads, and an error on one canvas stops it for all the others.
    """

    def __init__(self) -> None:
        self._manager = _CanvasManager(caching=True)

    @property
    def manager_id(self) -> str:
        """The id by which the page can find the manager, and wait for its queue of commands."""
        return str(self._manager.model_id)

    def new_canvas(self, **traits: Any) -> Canvas:
        return Canvas(_canvas_manager=self._manager, **traits)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Send everything drawn in the `with` block as one message, which names its canvas.

        This replaces the public `hold_canvas`, which works only with the default manager.
        """
        self._manager._current_canvas, self._manager._commands_cache = None, []
        yield
        self._manager.flush()

    def close(self) -> None:
        """Close the manager. The caller closes the canvases."""
        self._manager.close()
