"""The browser edition on a plain web server, under a sub-path, and a tab that visits it."""

import gzip
import json
import sys
import threading
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

from tests.browser.lab import PANEL, Lab

SUB_PATH = "/class/4b/"


@cache
def _zipped(data):
    return gzip.compress(data, 6)


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(SUB_PATH) and not any(part in path for part in self.server.missing)
        return super().translate_path(path[len(SUB_PATH) - 1 :]) if inside else ""

    def guess_type(self, path):
        known = self.server.compress or Path(path).suffix not in (".wasm", ".mjs")
        return super().guess_type(path) if known else "application/octet-stream"

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if not self.server.compress or not path.is_file() or self.headers["If-Modified-Since"]:
            return super().send_head()
        data = _zipped(path.read_bytes())
        self.server.sent += len(data)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(data))
        self.send_header("Last-Modified", self.date_time_string(path.stat().st_mtime))
        self.end_headers()
        return BytesIO(data)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        super().end_headers()

    def log_message(self, *_):
        pass


class WebServer(ThreadingHTTPServer):
    """A poor one, which knows no new file types; or with `compress`, a good one."""

    request_queue_size = 64

    def __init__(self, folder, compress=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.compress, self.sent, self.missing = folder, compress, 0, ()
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *request):
        if not isinstance(sys.exception(), ConnectionError):  # a page that is left hangs up
            super().handle_error(*request)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Visit(Lab):
    """JupyterLite has no socket to listen to, and its kernel ignores user expressions."""

    def __init__(self, browser, server, **context):
        super().__init__(browser, server, **context)
        self.asked = []
        self.context.on("request", lambda request: self.asked.append(request.url))

    @property
    def elsewhere(self):
        return [
            url for url in self.asked if not url.startswith((self.server.url, "blob:", "data:"))
        ]

    def close(self):
        self.context.close()

    def open(self, name):
        self.page.goto(f"{self.server.url}notebooks/index.html?path={name}")

    def wait_until_awake(self):
        notices = "[...document.querySelectorAll('.patience-first, .patience-waking')]"
        are_gone = f"{notices}.length == 2 && {notices}.every(n => n.hidden)"
        self.page.wait_for_function(are_gone, polling=100)
        self.settle()

    def settle(self, quiet_ms=350):
        self.page.evaluate(
            f"""() => {{
              window.hear ??= () => {{ lastHeard = performance.now(); }};
              {PANEL}.sessionContext.session.kernel.anyMessage.connect(hear);
              hear();
            }}"""
        )
        super().settle(quiet_ms)

    def read(self, name):
        """The JSON of a file that the browser keeps, or nothing."""
        file = "jupyterapp.serviceManager.contents.get(arg, {content: true})"
        return self._await(f"{file}.then(JSON.stringify, () => '')", name)

    def python(self, expression="None", code=""):
        words = self._await(
            f"""new Promise((resolve, reject) => {{
              const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code: arg}});
              let text = "";
              future.onIOPub = ({{content}}) =>
                content.ename ? reject(new Error(content.evalue)) : (text += content.text ?? "");
              future.done.then(() => resolve(text));
            }})""",
            f"{code}\nprint(__import__('json').dumps(({expression}), default=str))",
        )
        return json.loads(words)
