"""Still pictures: of a state, and of a widget where there is no kernel."""

from __future__ import annotations

from cards.core.state import State
from cards.table.layouts import COMPACT_HEIGHT, lay_out
from cards.table.view.layout import Viewport
from cards.table.view.pictures import bundle
from cards.table.view.scene import SHADE, Box, Label, MimeBundle, Rect, Scene


def state_scene(state: State) -> Scene:
    layout = lay_out(state, Viewport(COMPACT_HEIGHT))
    return Scene(layout.width, layout.height, list(layout.shapes()))


def state_bundle(state: State) -> MimeBundle:
    """What Jupyter shows for a bare state."""
    return bundle(state_scene(state), str(state.visible()))


def placeholder(scene: Scene, text: str, density: int) -> MimeBundle:
    """The picture that shows in place of a widget when no kernel is running.

    A footer says that it is not live, and its metadata lets our JupyterLab extension find it.
    """
    foot = Rect(0, scene.height, scene.width, 26)
    words = Label("A still picture, not a live table.", *foot.centre)
    shapes = [*scene.shapes, Box(foot, SHADE, radius=0), words]
    data, metadata = bundle(scene._replace(height=scene.height + 26, shapes=shapes), text, density)
    return data, metadata | {"patience-notebooks": {"still": True}}
