"""What all our widgets are built from: controls whose handlers cannot fail unseen."""

from __future__ import annotations

import os
import threading
from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape
from typing import Any, NamedTuple, TypeVar

import ipywidgets as ipw
from IPython.display import display
from traitlets import MetaHasTraits

from cards.core.errors import describe_exception
from cards.table.storage.folder import damage_news
from cards.table.view.scene import MimeBundle, Scene
from cards.table.view.still import placeholder
from cards.table.widgets.background import Job, kernel_loop

FAULTS: list[Exception] = []  # ipywidgets only logs a handler's exception; tests look here
DRAWER_WIDTH = 302  # pixels beside a board, for a drawer or a lesson's words
HIDDEN = (
    "lm-mod-hidden"  # Jupyter knows this class before our stylesheet, which has it too, arrives
)

WidgetType = TypeVar("WidgetType", bound=ipw.Widget)


def show(widget: ipw.Widget, shown: object) -> None:
    (widget.remove_class if shown else widget.add_class)(HIDDEN)


class Message(NamedTuple):
    text: str
    tone: str = "plain"  # or "good", "tip", "refusal" or "fault"
    heading: str = ""

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


class MessageLine(ipw.HTML):
    """A line of plain text for the reader. Nothing that it is given is taken as HTML."""

    message = Message("")

    @property
    def text(self) -> str:
        return str(self.message)

    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        self.message = Message(text, tone, heading)
        bold = f"<b>{escape(heading)}</b> " if heading else ""
        words = f"<span>{bold}{escape(text)}</span>"
        self.value = f'<div class="cards-say cards-{tone}">{words}</div>'


class _AbstractWidget(ABCMeta, MetaHasTraits):
    pass


class Panel(ipw.VBox, metaclass=_AbstractWidget):
    """A widget of ours. It owns all that it makes, and carries a still picture for viewers that
    have no kernel."""

    children: tuple[ipw.Widget, ...]

    def __init__(self, css: str = "") -> None:
        self._owned: list[ipw.Widget] = []
        super().__init__(_dom_classes=["cards-panel", *css.split()])
        self.own(self.layout)
        self._styles: dict[type, ipw.Widget] = {}
        self._is_setting = False

    @cached_property
    def shared_layout(self) -> ipw.Layout:
        """Each Layout and Style is a widget too. Sharing them makes a board appear sooner."""
        return self.own(ipw.Layout())

    @abstractmethod
    def say(self, text: str, tone: str = "plain", heading: str = "") -> None: ...

    @abstractmethod
    def still(self) -> tuple[Scene | None, str]:
        """The picture, and the same in words."""

    def own(self, widget: WidgetType) -> WidgetType:
        """Have a widget closed when this one is."""
        self._owned.append(widget)
        return widget

    def release(self, widget: ipw.Widget) -> None:
        self._owned.remove(widget)
        widget.close()

    def stop(self) -> None:
        """End all timers and jobs, and stop watching games. `close` calls it, once."""

    def close(self) -> None:
        # Python also closes a widget whose arguments were refused, which has nothing to stop.
        if self.comm is not None and self.children:
            self.stop()
        while getattr(self, "_owned", None):
            self._owned.pop().close()
        super().close()

    def guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        loop, thread = kernel_loop(), threading.get_ident()

        def run(*args: object) -> None:
            if loop and threading.get_ident() != thread:  # some kernels take clicks on a subshell
                loop.call_soon_threadsafe(run, *args)
                return
            try:
                handler(*args)
                if news := damage_news():
                    self.say(news, "tip", "A file was damaged.")
            except Exception as error:
                FAULTS.append(error)
                self.say(describe_exception(error), "fault", "Something went wrong.")

        return run

    def make(self, kind: type[WidgetType], css: str = "", **traits: Any) -> WidgetType:
        if style := getattr(getattr(kind, "style", None), "klass", None):
            traits["style"] = self._styles[style] = self._styles.get(style) or self.own(style())
        widget: WidgetType = kind(layout=self.shared_layout, _dom_classes=css.split(), **traits)
        return self.own(widget)

    def button(
        self, title: str, press: Callable[[], object], tip: str = "", css: str = ""
    ) -> ipw.Button:
        """A double-click presses it once, unless its css includes "cards-repeat"."""

        def pressed(_: object) -> None:
            Job.pause_all()
            press()

        button = self.make(ipw.Button, css, description=title, tooltip=tip or title)
        button.on_click(self.guarded(pressed))
        return button

    def field(
        self, kind: type, title: str, change: Callable[[Any], object], css: str = "", **traits: Any
    ) -> Any:
        """A labelled control. `change` gets each new value that the reader gives it."""
        if kind is ipw.Checkbox:
            traits["indent"] = False
        control: Any = self.make(kind, css, description=title, **traits)
        heard = self.guarded(change)
        control.observe(lambda event: self._is_setting or heard(event.new), "value")
        return control

    def set(self, control: ipw.Widget, **traits: object) -> None:
        """Bring a field up to date, in order, without taking that for the reader's doing."""
        self._is_setting = True
        try:
            for name, value in traits.items():
                if getattr(control, name) != value:
                    setattr(control, name, value)
        finally:
            self._is_setting = False

    def form(
        self, title: str, verb: str, enter: Callable[[str], object], css: str = "", **traits: Any
    ) -> ipw.HBox:
        """A text box, and a button that Enter presses too. It empties if `enter` returns True."""
        box = self.make(ipw.Text, description=title, continuous_update=False, **traits)

        def submit() -> None:
            if enter(box.value) is True:
                box.value = ""

        children = box, self.button(verb, submit)
        return self.make(ipw.HBox, f"cards-row cards-form {css}", children=children)

    def html(self, css: str = "", value: str = "") -> ipw.HTML:
        return self.make(ipw.HTML, css, value=value)

    def row(self, *children: ipw.Widget, css: str = "") -> ipw.HBox:
        return self.make(ipw.HBox, f"cards-row {css}", children=children)

    def column(self, children: Iterable[ipw.Widget], css: str = "") -> ipw.VBox:
        return self.make(ipw.VBox, css, children=tuple(children))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **kwargs: object) -> MimeBundle:
        (scene, text), live = self.still(), super()._repr_mimebundle_(**kwargs)
        if scene is None:
            return live | {"text/plain": text}, {}
        data, metadata = placeholder(scene, text, int(os.environ.get("CARDS_STILL_DENSITY", 1)))
        return live | data, metadata

    def _ipython_display_(self) -> None:
        """As a display, and not a cell's result, which Colab does not give to its widgets."""
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)


# A button, and the box that it opens and shuts.


class Drawer:
    """`fill` makes its contents, when it is first opened. `opened` is called every time."""

    def __init__(
        self,
        panel: Panel,
        title: str,
        fill: Callable[[], Iterable[ipw.Widget]],
        opened: Callable[[], object],
    ) -> None:
        self._panel, self._title, self._fill, self._opened = panel, title, fill, opened
        self._group: Iterable[Drawer] = (self,)
        self.is_open = False
        self.handle = panel.button(title, self.toggle, css="cards-handle")
        self.box = panel.column((), f"cards-drawer {HIDDEN}")

    @staticmethod
    def make_exclusive(*drawers: Drawer) -> None:
        for drawer in drawers:
            drawer._group = drawers

    def toggle(self) -> None:
        panel, was_open = self._panel, self.is_open
        self.close_all()
        if was_open:
            return
        if not self.box.children:
            heading = panel.html("cards-grow", f"<b>{escape(self._title)}</b>")
            close = panel.button(
                "Close", self.close_all, f"Close {self._title} (Esc)", "cards-close"
            )
            self.box.children = (panel.row(heading, close), *self._fill())
        self.is_open = True
        self._opened()
        show(self.box, True)
        self.handle.add_class("cards-open")

    def close_all(self) -> None:
        """This one, and those that open in the same place."""
        for drawer in self._group:
            drawer.is_open = False
            show(drawer.box, False)
            drawer.handle.remove_class("cards-open")
