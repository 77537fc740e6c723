"""The picture that goes with a widget into a notebook, for viewers that have no kernel."""

from __future__ import annotations

from typing import Any

from IPython.core.getipython import get_ipython

from cards.core.work import Work
from cards.view.scene import SHADE, Box, Label, Rect, Scene
from cards.view.sheet import DENSITY
from cards.widgets.background import Job

Bundle = tuple[dict[str, Any], dict[str, Any]]
UNSEEN = {"application/vnd.jupyter.widget-view+json": {"model_id": ""}}  # by JupyterLab


def is_live() -> bool:
    """Whether a reader is waiting for this cell in JupyterLab, which alone says `deletedCells`."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return "deletedCells" in request.get("metadata", {})


def with_still(live: dict[str, Any], scene: Scene, text: str, job: Job) -> Bundle:
    """A cell's own result is not held up: its still follows, as one more output."""
    shell: Any = get_ipython()
    is_result = is_live() and getattr(shell.displayhook, "msg", None)  # that it is writing now
    if not is_result:
        return _still(live, scene, text, 1 if is_live() else DENSITY)
    cell, outputs = shell.parent_header, shell.display_pub

    def paint() -> Work[Bundle]:
        yield
        return _still(UNSEEN, scene, text, 1)

    def send(bundle: Bundle) -> None:  # to this cell, whichever is running by then
        content = dict(zip(("data", "metadata"), bundle, strict=True))
        outputs.session.send(outputs.pub_socket, "display_data", content, cell, outputs.topic)

    Job.give_way()
    job.start(paint(), send)
    return live, {}


def _still(widget: dict[str, Any], scene: Scene, text: str, density: int) -> Bundle:
    from cards.view.still import bundle  # slow to load

    foot = Rect(0, scene.height, scene.width, 26)
    words = Label("A still picture, not a live table.", *foot.centre)
    shapes = [*scene.shapes, Box(foot, SHADE, radius=0), words]
    data, metadata = bundle(scene._replace(height=scene.height + 26, shapes=shapes), text, density)
    return widget | data, metadata | {"patience-notebooks": {"still": True}}
