"""Has any Jupyter server give labextension/ the book's own chapters, to compare and restore."""

from __future__ import annotations

from jupyter_server.base.handlers import APIHandler, AuthenticatedFileHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from cards.environment import NOTEBOOKS
from cards.launch.chapters import contents


class Contents(APIHandler):
    @web.authenticated
    def get(self) -> None:
        self.finish(contents(sorted(NOTEBOOKS.glob("*.ipynb"))))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    book = url_path_join(server.base_url, "patience-notebooks")
    routes = [
        (f"{book}/contents.json", Contents),
        (rf"{book}/files/([^/]+\.ipynb)", AuthenticatedFileHandler, {"path": str(NOTEBOOKS)}),
    ]
    server.web_app.add_handlers(".*$", routes)  # type: ignore[no-untyped-call]
