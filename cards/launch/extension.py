"""A Jupyter server extension that serves the book's original chapters and their titles.

The JupyterLab extension compares a reader's chapter with the original, and can restore it.
This also prepares the server's terminals and kernels for the `cards` command.
"""

from __future__ import annotations

import os

from jupyter_server.base.handlers import APIHandler, AuthenticatedFileHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from cards.environment import NOTEBOOKS, chapter_paths
from cards.launch.chapters import contents
from cards.launch.kernel import put_commands_on_path


class ContentsHandler(APIHandler):
    @web.authenticated
    def get(self) -> None:
        self.finish(contents(chapter_paths()))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    put_commands_on_path()
    os.environ["JUPYTER_SERVER_ROOT"] = server.root_dir  # Jupyter sets it only in terminals
    book = url_path_join(server.base_url, "patience-notebooks")
    routes = [
        (f"{book}/contents.json", ContentsHandler),
        (rf"{book}/files/([^/]+\.ipynb)", AuthenticatedFileHandler, {"path": str(NOTEBOOKS)}),
    ]
    server.web_app.add_handlers(".*$", routes)  # type: ignore[no-untyped-call]
