"""JupyterLab as `cards` starts it. Nothing here touches the reader's own Jupyter settings."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from jupyterlab.labapp import LabApp
from tornado import web

from cards.launch.chapters import why_not_ours
from cards.storage.folder import data_folder

NEWS = "@jupyterlab/apputils-extension:announcements"


class MayWake(APIHandler):
    """Tells labextension/ whether a notebook, as the browser holds it, may run unasked."""

    def initialize(self, folder: Path, wake: bool) -> None:
        self._folder, self._wake = folder, wake

    @web.authenticated
    def post(self) -> None:
        asked = self.get_json_body() or {}
        try:
            path = Path(self.contents_manager.root_dir, asked["path"])
            why = why_not_ours(self._folder, path, asked["cells"])
        except (LookupError, TypeError, ValueError):
            raise web.HTTPError(400, "give a notebook's path and cells") from None
        self.finish({"ours": why is None, "wake": why is None and self._wake, "why": why})


def open_lab(folder: Path, first: str, options: list[str], wake: bool) -> None:
    workspaces = data_folder().absolute() / "workspaces"  # where JupyterLab notes a closed sidebar
    os.chdir(folder)
    # A default URL, unlike a file to open, also gives the right address under --no-browser.
    usual = {
        "LabApp.default_url": f"/lab/tree/{first}",
        "LabApp.workspaces_dir": workspaces,
        "ServerApp.root_dir": folder,
    }
    given = {option.partition("=")[0].lstrip("-") for option in options}
    options = [*(f"--{name}={v}" for name, v in usual.items() if name not in given), *options]
    server = LabApp.initialize_server(argv=options)  # type: ignore[no-untyped-call]
    settings = server.web_app.settings
    theirs = settings.get("page_config_hook", lambda handler, config: config)

    def configure(handler: object, config: dict[str, Any]) -> dict[str, Any]:
        config = theirs(handler, config)
        disabled = [*config.get("disabledExtensions", ()), NEWS]
        return config | {"patienceBook": True, "disabledExtensions": disabled}

    settings["page_config_hook"] = configure
    route = url_path_join(server.base_url, "patience-notebooks", "may-wake")
    server.web_app.add_handlers(".*$", [(route, MayWake, {"folder": folder, "wake": wake})])
    server.start()
