"""What all our widgets are built from: controls whose handlers cannot fail unseen."""

from __future__ import annotations

import html
import traceback
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as ipw

from cards.view.scene import SHADE, Box, Label, Rect, Scene
from cards.view.still import Bundle, bundle

FAULTS: list[Exception] = []  # ipywidgets only logs a handler's exception; tests look here


def show(widget: ipw.Widget, shown: object) -> None:
    (widget.remove_class if shown else widget.add_class)("lm-mod-hidden")


def discard(widget: ipw.Widget) -> None:
    """Close a widget with all that it holds."""
    for child in getattr(widget, "children", ()):
        discard(child)
    for part in (widget, widget.layout, getattr(widget, "style", None)):
        if part is not None:
            part.close()


class Note(ipw.HTML):
    """A line of plain text for the reader. Nothing that it is given is taken as HTML."""

    text = ""

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.text = f"{heading} {text}".strip()
        bold = f"<b>{html.escape(heading)}</b> " if heading else ""
        self.value = f'<div class="cards-say cards-{tone}">{bold}{html.escape(text)}</div>'


class Panel(ipw.VBox):
    """A widget of ours. It carries a still picture for viewers that have no kernel."""

    children: tuple[ipw.Widget, ...]

    def __init__(self) -> None:
        super().__init__(_dom_classes=["cards-panel"])
        # Each Layout and Style is a widget too. Sharing them makes a board appear sooner.
        self._plain = ipw.Layout()
        self._button_style = ipw.ButtonStyle()

    @abstractmethod
    def say(self, text: str, tone: str = "plain", heading: str = "") -> None: ...

    @abstractmethod
    def still(self) -> tuple[Scene, str]:
        """The picture, and the same in words."""

    def guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        def run(*args: object) -> None:
            try:
                handler(*args)
            except Exception as error:
                FAULTS.append(error)
                where = traceback.extract_tb(error.__traceback__)[-1]
                cause = f"{type(error).__name__}: {error} (in {where.name}, line {where.lineno})"
                self.say(cause, "fault", "Something went wrong.")

        return run

    def button(
        self, title: str, press: Callable[[], object], tip: str = "", look: str = ""
    ) -> ipw.Button:
        shared = {"layout": self._plain, "style": self._button_style}
        button = ipw.Button(
            description=title, tooltip=tip or title, _dom_classes=look.split(), **shared
        )
        button.on_click(self.guarded(lambda _: press()))
        return button

    def field(
        self, kind: type, title: str, change: Callable[[Any], object], look: str = "", **traits: Any
    ) -> Any:
        """A labelled control. `change` gets each new value."""
        if kind is ipw.Text:
            traits.setdefault("continuous_update", False)
        if kind is ipw.Checkbox:
            traits["indent"] = False
        control = kind(description=title, layout=self._plain, _dom_classes=look.split(), **traits)
        control.observe(self.guarded(lambda event: change(event.new)), "value")
        return control

    def entry(self, title: str, enter: Callable[[str], bool], example: str) -> ipw.Text:
        """A text box that empties once `enter` has accepted what was typed."""

        def typed(text: str) -> None:
            if text.strip() and enter(text):
                box.value = ""

        box = self.field(ipw.Text, title, typed, placeholder=example)
        return box

    def words(self, look: str = "") -> ipw.HTML:
        return ipw.HTML(layout=self._plain, _dom_classes=look.split())

    def row(self, *children: ipw.Widget) -> ipw.HBox:
        return ipw.HBox(children, layout=self._plain, _dom_classes=["cards-row"])

    def column(self, children: Iterable[ipw.Widget], look: str = "") -> ipw.VBox:
        return ipw.VBox(tuple(children), layout=self._plain, _dom_classes=look.split())

    def drawer(
        self, title: str, fill: Callable[[], Iterable[ipw.Widget]], look: str = ""
    ) -> tuple[ipw.Button, ipw.VBox]:
        """A button, and the box that it opens and shuts. The box is filled when first opened."""
        box = self.column((), "cards-drawer lm-mod-hidden")

        def toggle() -> None:
            opening = "cards-open" not in handle._dom_classes
            box.children = box.children or tuple(fill())
            show(box, opening)
            (handle.add_class if opening else handle.remove_class)("cards-open")

        handle = self.button(title, toggle, look=look)
        return handle, box

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **kwargs: object) -> Bundle:
        scene, text = self.still()
        foot = Rect(0, scene.height, scene.width, 26)
        words = Label("A still picture. Run this cell in JupyterLab to play.", *foot.centre)
        shapes = [*scene.shapes, Box(foot, SHADE, radius=0), words]
        data, metadata = bundle(scene._replace(height=scene.height + 26, shapes=shapes), text)
        return super()._repr_mimebundle_(**kwargs) | data, metadata
