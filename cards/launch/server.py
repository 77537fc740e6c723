"""Starts JupyterLab for the `cards` command, without changing the reader's Jupyter settings."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from jupyterlab.labapp import LabApp
from tornado import web

from cards.launch.bundle import BundleError, pack, unpack
from cards.table.storage.folder import data_folder

# JupyterLab's pop-up that offers its news.
NEWS = "@jupyterlab/apputils-extension:announcements"


class BundleHandler(APIHandler):
    """GET downloads the reader's work as a bundle, and POST merges a bundle into it."""

    def initialize(self, folder: Path) -> None:
        self._folder = folder

    @web.authenticated
    def get(self) -> None:
        with self._reporting_errors():
            self.finish(pack(self._folder), set_content_type="application/zip")

    @web.authenticated
    def post(self) -> None:
        with self._reporting_errors():
            self.finish({"message": unpack(self.request.body, self._folder)})

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (BundleError, OSError) as error:
            self.set_status(400)
            self.finish({"message": str(error)})


def open_lab(folder: Path, first: str, options: list[str], wake: bool) -> None:
    """Serve `folder` until the server is stopped, and open the notebook `first`.

    `options` are JupyterLab's own. With `wake`, an unedited chapter runs when it is opened.
    """
    workspaces = data_folder().absolute() / "workspaces"  # where JupyterLab notes a closed sidebar
    os.chdir(folder)
    # A default URL, unlike a file to open, also gives the right address under --no-browser.
    defaults = {
        "LabApp.default_url": f"/lab/tree/{first}",
        "LabApp.workspaces_dir": workspaces,
        "ServerApp.root_dir": folder,
    }
    if shell := os.environ.get("SHELL"):  # Jupyter may choose a login shell, which can reset PATH
        defaults["ServerApp.terminado_settings"] = repr({"shell_command": [shell]})
    given = {option.partition("=")[0].lstrip("-") for option in options}
    options = [*(f"--{name}={v}" for name, v in defaults.items() if name not in given), *options]
    server = LabApp.initialize_server(argv=options)  # type: ignore[no-untyped-call]
    settings = server.web_app.settings
    earlier_hook = settings.get("page_config_hook", lambda handler, config: config)

    def configure(handler: object, config: dict[str, Any]) -> dict[str, Any]:
        config = earlier_hook(handler, config)
        disabled = [*config.get("disabledExtensions", ()), NEWS]
        ours = {"patienceBook": True, "patienceWakes": wake, "disabledExtensions": disabled}
        return config | ours

    settings["page_config_hook"] = configure
    route = url_path_join(server.base_url, "patience-notebooks", "work")
    server.web_app.add_handlers(".*$", [(route, BundleHandler, {"folder": folder})])
    server.start()
