"""A canvas with its overlay: scenes go out, and clicks and keys come in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from cards.view.scene import Scene
from cards.widgets.overlay import Overlay
from cards.widgets.surface import Surface


class Stage(ipw.Box):
    def __init__(self, scene: Scene, label: str, listen: Callable[[dict[str, Any]], None]) -> None:
        self.surface = Surface(scene)
        self.overlay = Overlay(label=label)
        self.calm = False  # the reader's system asks for reduced motion
        self._listen = listen
        self._shown = False
        self._waiting: list[dict[str, Any]] = []
        super().__init__([self.surface.canvas, self.overlay], _dom_classes=["cards-stage"])
        self.overlay.on_msg(lambda _, message, __: self.receive(message))
        self.surface.canvas.on_client_ready(self._reloaded)

    def receive(self, message: dict[str, Any]) -> None:
        """A message from overlay.js."""
        if message["event"] == "hidden":
            self.surface.sleep()
            return
        if not self.surface.awake:
            self.surface.repaint()
        self.calm = message.get("calm", self.calm)
        self._shown = True
        while self._waiting:
            self.overlay.send(self._waiting.pop(0))
        self._listen(message)

    def when_shown(self, message: dict[str, Any]) -> None:
        """Send overlay.js a message, as soon as it is there to hear."""
        self.overlay.send(message) if self._shown else self._waiting.append(message)

    def _reloaded(self) -> None:
        if self.surface.awake:
            self.surface.repaint()
