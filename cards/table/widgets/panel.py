"""`Panel`, the base class of all our widgets, and the message line and drawer that they use."""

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
from cards.table.widgets.adapters import css_classes
from cards.table.widgets.background import Job, kernel_loop

FAULTS: list[Exception] = []  # ipywidgets only logs a handler's exception; tests look here
DRAWER_WIDTH = 302  # pixels beside a board, for a drawer or a lesson's text
# Jupyter's own class, so it hides a widget even before our stylesheet has loaded.
HIDDEN = "lm-mod-hidden"

WidgetType = TypeVar("WidgetType", bound=ipw.Widget)


def show(widget: ipw.Widget, shown: object) -> None:
    """Show or hide a widget."""
    (widget.remove_class if shown else widget.add_class)(HIDDEN)


class Message(NamedTuple):
    text: str
    tone: str = "plain"  # or "good", "tip", "refusal" or "fault"
    heading: str = ""

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


class MessageLine(ipw.HTML):
    """A line of plain text for the reader. HTML in the text is escaped."""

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
    """A container that makes controls, shows their handlers' errors, and closes them with itself.

    Its output includes a still picture, for viewers that have no kernel.
    """

    children: tuple[ipw.Widget, ...]

    def __init__(self, css: str = "") -> None:
        self._owned: list[ipw.Widget] = []
        super().__init__(**css_classes(f"cards-panel {css}"))
        self.own(self.layout)
        self._styles: dict[type, ipw.Widget] = {}
        self._is_setting = False

    @cached_property
    def shared_layout(self) -> ipw.Layout:
        """One ipywidgets Layout for all controls.

        Each Layout is itself a widget, so sharing one makes a board appear sooner.
        """
        return self.own(ipw.Layout())

    @abstractmethod
    def say(self, text: str, tone: str = "plain", heading: str = "") -> None:
        """Show the reader a message. `Message` lists the tones."""

    @abstractmethod
    def still(self) -> tuple[Scene | None, str]:
        """The picture to show without a kernel, if any, and its text alternative."""

    def own(self, widget: WidgetType) -> WidgetType:
        """Have a widget closed when this one is."""
        self._owned.append(widget)
        return widget

    def release(self, widget: ipw.Widget) -> None:
        """Close an owned widget now."""
        self._owned.remove(widget)
        widget.close()

    def stop(self) -> None:
        """End all timers and jobs, and stop watching games. `close` calls it, once."""

    def close(self) -> None:
        """Stop this widget, and close it and all the widgets that it owns."""
        # `__del__` also closes a widget whose constructor raised, which has nothing to stop.
        if self.comm is not None and self.children:
            self.stop()
        while getattr(self, "_owned", None):
            self._owned.pop().close()
        super().close()

    def guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Wrap a handler, to run on the kernel's main thread and show the reader any exception."""
        loop, thread = kernel_loop(), threading.get_ident()

        def run(*args: object) -> None:
            # Some kernels handle widget messages on a second thread.
            if loop and threading.get_ident() != thread:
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
        """Create a widget that this panel owns. `css` is its space-separated CSS classes."""
        if style := getattr(getattr(kind, "style", None), "klass", None):
            traits["style"] = self._styles[style] = self._styles.get(style) or self.own(style())
        widget: WidgetType = kind(layout=self.shared_layout, **css_classes(css), **traits)
        return self.own(widget)

    def button(
        self, title: str, press: Callable[[], object], tip: str = "", css: str = ""
    ) -> ipw.Button:
        """A button. A double-click presses it once, unless `css` includes "cards-repeat"."""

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
        """Set a field's traits in order, without calling its `change` handler."""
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
        """Show as display data, since Colab does not render a widget that is a cell's result."""
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)


class Offer:
    """A gold button, such as Carry on, that lasts only as long as the situation that made it.

    `situation` gives a value that describes the panel's state. Once that differs from what it was
    when the offer was made, the button does nothing, and `review` takes it away.
    """

    def __init__(self, panel: Panel, situation: Callable[[], object]) -> None:
        self._situation = situation
        self._made_in: object = None
        self._action: Callable[[], object] | None = None
        self.button = panel.button("Carry on", self._accept, css=f"cards-gold {HIDDEN}")

    def make(self, title: str, action: Callable[[], object]) -> None:
        self._made_in, self._action = self._situation(), action
        self.button.tooltip = self.button.description = title
        show(self.button, True)

    def review(self) -> None:
        if self._action and self._situation() != self._made_in:
            self._withdraw()

    def _withdraw(self) -> None:
        self._action = None
        show(self.button, False)

    def _accept(self) -> None:
        self.review()
        if action := self._action:
            self._withdraw()
            action()


class Drawer:
    """A button (`handle`) that opens and closes a `box`.

    `fill` makes the contents at the first opening, and `opened` is called at every opening.
    """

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
        """Have each of these drawers close the others when it opens."""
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
        """Close this drawer and the others in its group."""
        for drawer in self._group:
            drawer.is_open = False
            show(drawer.box, False)
            drawer.handle.remove_class("cards-open")
