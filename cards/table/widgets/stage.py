"""A canvas with the overlay that takes its input: scenes go out, and clicks and keys come in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from cards.table.view.scene import Rect, Scene, Shape
from cards.table.widgets.adapters import css_classes
from cards.table.widgets.background import Job, Ticker, kernel_loop
from cards.table.widgets.panel import Panel
from cards.table.widgets.surface import Surface


def _read(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Overlay(anywidget.AnyWidget):
    """The transparent layer over a canvas, and our scripts and stylesheet. See overlay.js."""

    _esm = _read("reload.js", "controls.js", "sizing.js", "overlay.js")
    _css = _read("style.css", "phone.css")

    label = traitlets.Unicode().tag(sync=True)
    hand = traitlets.Dict().tag(sync=True)
    passive = traitlets.Bool().tag(sync=True)


# When a view closes, the stage pings all pages. If none replies within this many seconds, it frees
# its canvas.
PING_TIMEOUT = 0.5


def _width(scene: Scene) -> str:
    """A CSS width at which the scene fits the height that sizing.js has measured."""
    return f"calc(var(--cards-room) * {scene.width / scene.height:.4f})"


class Stage(ipw.Box):
    """A `Surface` under an `Overlay`.

    `listen` gets overlay.js's messages. It also gets the event "asleep" when no page shows the
    stage any longer, and "awake" when one does again.
    """

    def __init__(
        self,
        owner: Panel,
        scene: Scene,
        label: str,
        listen: Callable[[dict[str, Any]], None],
        passive: bool = False,  # if True, it takes no clicks or keys
    ) -> None:
        self.surface = Surface(scene, owner.shared_layout)
        self.overlay = Overlay(label=label, passive=passive, layout=owner.shared_layout)
        self.reduced_motion = False  # the reader's system setting, as overlay.js reports it
        self.receive = owner.guarded(self._receive)
        self._listen = listen
        self._shown = False
        # The numbers of the last animation that was sent, and of the last that a page has drawn.
        self._last_sent = self._last_drawn = 0
        self._waiting: list[dict[str, Any]] = []
        self._ping_timer = Ticker(owner.guarded(self._sleep))
        parts = [self.surface.canvas, self.surface.lifted, self.overlay]
        layout = ipw.Layout(max_width=_width(scene))
        super().__init__(parts, layout=layout, **css_classes("cards-stage"))
        self.overlay.on_msg(lambda _, message, __: self.receive(message))
        self.surface.canvas.on_client_ready(owner.guarded(self._canvas_is_ready))
        owner.own(self)

    def show(
        self,
        scene: Scene,
        frames: Iterable[list[Shape]] = (),
        lifted: Sequence[Shape] = (),
        may_skip: bool = False,  # True for a scene that a later one is sure to replace
    ) -> None:
        """Show `scene`, after sliding through `frames`.

        Frames, and a scene that may be skipped, are animation. None is sent until the page has
        drawn the last, so a slow browser shows fewer frames and does not fall behind.
        """
        self.layout.max_width = _width(scene)
        if self._shown and self._last_drawn == self._last_sent:
            has_slid = self.surface.show(scene, frames, lifted)
            self._last_sent += bool(has_slid or may_skip)
        elif not may_skip:
            self.surface.show(scene, (), lifted)
        if self._last_drawn != self._last_sent:  # ask each time, since a reload can lose the answer
            self.overlay.send({"confirm": self._last_sent, "manager": self.surface.manager_id})

    def grip(self, rects: Iterable[Rect], is_holding: bool) -> None:
        """Tell overlay.js where the movable cards are, and whether one is held.

        A finger on a movable card drags it, and elsewhere scrolls the page. Esc puts back a held
        card, and otherwise closes a drawer.
        """
        width = self.surface.scene.width
        grips = [[round(side / width, 3) for side in rect] for rect in rects]
        self.overlay.hand = {"grips": grips, "holding": is_holding}

    def when_shown(self, message: dict[str, Any]) -> None:
        """Send overlay.js a message now, or as soon as a page shows this stage."""
        self.overlay.send(message) if self._shown else self._waiting.append(message)

    def close(self) -> None:
        if self.comm is not None:
            self._ping_timer.stop()
            for part in (self.surface, self.overlay, self.layout):
                part.close()
        super().close()

    def _receive(self, message: dict[str, Any]) -> None:
        if message["event"] == "drawn":
            self._last_drawn = max(self._last_drawn, message["number"])
            return
        if message["event"] == "hidden":  # one page closed its view, but another may still have one
            self.overlay.send({"ping": True})
            self._ping_timer.start(PING_TIMEOUT) if kernel_loop() else self._sleep()
            return
        Job.pause_all()
        self._ping_timer.stop()
        if not self.surface.awake:
            self.surface.repaint()
            self._listen({"event": "awake"})
        self.reduced_motion = message.get("reduced_motion", self.reduced_motion)
        self._shown = True
        while self._waiting:
            self.overlay.send(self._waiting.pop(0))
        self._listen(message)

    def _sleep(self) -> None:
        self._ping_timer.stop()
        self.surface.sleep()
        self._listen({"event": "asleep"})

    def _canvas_is_ready(self) -> None:
        if self.surface.awake:
            self.surface.repaint()
